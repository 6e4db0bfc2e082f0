//! Text in many scripts, against Chromium and against Unicode's rules.

use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

const FONTS: [&str; 7] = [
    "NotoSans-Regular.ttf",
    "NotoSansArabic-Regular.ttf",
    "NotoSansThai-Regular.ttf",
    "NotoSansDevanagari-Regular.ttf",
    "NotoSansHebrew-Regular.ttf",
    "wqy-microhei.ttc",
    "NotoColorEmoji.ttf",
];
const ROOMS: [Option<f32>; 4] = [None, Some(90.0), Some(140.0), Some(220.0)];

/// A string, its letter spacing, and in each room its lines and the width of the widest, less any spacing after it.
type Measured = (&'static str, f32, [(u8, f32); 4]);

/// By Chromium 156, in those fonts at 20px, with `dir=auto`, `white-space: pre-wrap`, `overflow-wrap: anywhere` and no hinting.
#[rustfmt::skip]
const CHROMIUM: &[Measured] = &[
    ("The office's final affliction: AVATAR, To Wave", 0.0, [(1, 406.6), (6, 87.1), (4, 133.1), (3, 194.2)]),
    ("The office's final affliction", 3.0, [(1, 322.1), (5, 86.2), (3, 138.1), (2, 202.1)]),
    ("Un\u{AD}break\u{AD}able Schwert\u{AD}meis\u{AD}ter\u{AD}schaft", 0.0, [(1, 329.2), (5, 86.8), (3, 126.6), (2, 207.4)]),
    ("take 30\u{A0}HP and 12\u{202F}000 gold now\u{2060}-then", 0.0, [(1, 349.1), (6, 89.5), (3, 136.5), (2, 207.4)]),
    ("one\u{200B}two\u{200B}three\u{200B}four\u{200B}five\u{200B}six", 2.0, [(1, 261.2), (4, 87.1), (3, 105.6), (2, 188.4)]),
    ("well-known fire/ice (test) 3.5%, e.g. non\u{2011}stop", 0.0, [(1, 413.5), (6, 89.7), (4, 117.2), (3, 176.5)]),
    ("e\u{301}a\u{308}o\u{323}\u{302} Vie\u{323}\u{302}t Nam x\u{301}", 4.0, [(1, 193.6), (3, 76.9), (2, 103.5), (1, 193.6)]),
    ("اضغط على الزر (تأكيد) لإنفاق 30 من المانا", 0.0, [(1, 327.1), (4, 85.8), (3, 131.6), (2, 171.6)]),
    ("اضغط على الزر لإنفاق المانا", 3.0, [(1, 225.4), (3, 88.8), (2, 122.3), (2, 178.7)]),
    ("مُسْتَعِدٌّ لِلْقِتَالِ", 3.0, [(1, 112.5), (2, 56.0), (1, 112.5), (1, 112.5)]),
    ("לחץ [אישור] כדי להוציא 30 Mana Points עכשיו", 0.0, [(1, 401.2), (7, 86.4), (4, 133.9), (2, 198.7)]),
    ("Use שלום עולם now (א) ok", 2.0, [(1, 281.2), (5, 81.6), (3, 138.8), (2, 209.4)]),
    ("กดปุ่มยืนยันเพื่อใช้มานาและโจมตีศัตรูทั้งหมด", 0.0, [(1, 350.1), (5, 86.7), (3, 127.9), (2, 214.5)]),
    ("น้ำแข็งที่ผู้เล่น", 3.0, [(1, 131.7), (2, 77.4), (1, 131.7), (1, 131.7)]),
    ("शत्रु पर आक्रमण करने के लिए पुष्टि दबाएँ", 0.0, [(1, 288.5), (4, 90.0), (3, 123.4), (2, 211.9)]),
    ("क्षत्रिय किला स्वास्थ्य", 3.0, [(1, 172.7), (3, 60.1), (2, 101.4), (1, 172.7)]),
    ("「炎の剣」で攻撃すると、敵にちょっとしたダメージ（30％）を与えます。", 0.0, [(1, 682.9), (10, 82.9), (6, 140.0), (4, 220.0)]),
    ("会心の一撃！ファイアーボール", 2.0, [(1, 306.0), (4, 86.0), (3, 130.0), (2, 218.0)]),
    ("Fire 🔥 family 👨\u{200D}👩\u{200D}👧 flag 🇯🇵 key 1\u{FE0F}\u{20E3} ❤\u{FE0F} 👍🏽", 2.0, [(1, 417.9), (6, 75.7), (4, 120.7), (3, 189.0)]),
    ("a\u{200C}b f\u{200C}i f\u{200D}i ب\u{200D} \u{200D}ب می\u{200C}خواهم", 0.0, [(1, 174.8), (3, 73.9), (2, 95.7), (1, 174.8)]),
    ("Supercalifragilisticexpialidocious is long", 0.0, [(1, 372.0), (5, 85.9), (3, 139.7), (2, 210.1)]),
];

fn in_noto() -> (Scene, TextStyle) {
    let mut scene = Scene::new();
    let families = FONTS.map(|file| scene.add_font_file(system_font(file)).unwrap());
    (scene, TextStyle::reading(&families.join(","), 20.0).line_height(1.5))
}

fn picture_of(scene: &mut Scene, text: Text) -> Screenshot {
    scene.remove_children(scene.root()).unwrap();
    scene.add(scene.root(), text).unwrap().position([10.0, 10.0]).max_width(180.0);
    draw(scene, 200, 120)
}

fn extent(picture: &Screenshot, color: Color) -> Rect {
    bounds_of(picture, |found| distance(found, color) < 100).expect("something has this colour")
}

#[test]
fn lines_break_and_measure_as_in_chromium() {
    let (mut scene, style) = in_noto();
    for &(string, spacing, wanted) in CHROMIUM {
        let text = Text::new(string, &style.clone().letter_spacing(spacing)).wrap();
        for (room, (lines, width)) in ROOMS.into_iter().zip(wanted) {
            let size = scene.measure(&text, room).unwrap();
            assert!(size.distance(vec2(width, f32::from(lines) * 30.0)) < 0.5, "{string} in {room:?}: {size}");
        }
    }
    assert_eq!(scene.take_missing_glyphs(), []);
}

#[test]
fn spacing_leaves_marks_on_their_letters_and_joined_words_whole() {
    let (mut scene, style) = in_noto();
    for cluster in ["x\u{323}\u{302}", "ที่", "क्षि", "👨\u{200D}👩\u{200D}👧", "🇯🇵", "مُسْتَعِدٌّ"]
    {
        for style in [style.clone(), style.clone().outline(1.0, RED)] {
            let [plain, spaced] =
                [0.0, 6.0].map(|by| picture_of(&mut scene, Text::new(cluster, &style.clone().letter_spacing(by))));
            assert_same(&plain, &spaced, 0, cluster);
        }
    }
}

#[test]
fn letters_join_across_a_change_of_colour_or_size() {
    let (mut scene, style) = in_noto();
    let mut width = |text: Text| scene.measure(&text, None).unwrap().x;
    let whole = width(Text::new("ببب", &style));
    for span in [Span::new().color(RED), Span::new().size(20.001)] {
        assert!((width(Text::new("ب", &style).span("ب", span).span("ب", Span::new())) - whole).abs() < 0.01);
    }
    assert!(width(Text::new("ب\u{200C}ب\u{200C}ب", &style)) > whole * 1.5);
}

#[test]
fn paired_signs_are_mirrored_in_right_to_left_text_from_any_font() {
    let (mut scene, _) = in_noto();
    for families in ["Rajdhani", "Oswald, Noto Sans Hebrew", "Noto Sans Hebrew"] {
        let style = TextStyle::reading(families, 40.0);
        for [sign, mirrored] in [["(", ")"], ["]", "["], ["{", "}"], ["<", ">"], ["«", "»"]] {
            let found = picture_of(&mut scene, Text::new(format!("\u{200F}{sign}"), &style));
            assert_same(&found, &picture_of(&mut scene, Text::new(mirrored, &style)), 0, sign);
        }
    }
}

#[test]
fn a_selector_chooses_the_font_and_a_fallback_does_not_move_the_baseline() {
    let (mut scene, _) = in_noto();
    scene.add_font_file(system_font("DejaVuSans.ttf")).unwrap();
    let mut is_colored = |families: &str, string: &str| {
        let picture = picture_of(&mut scene, Text::new(string, &TextStyle::reading(families, 40.0)));
        pixels(&picture).any(|(.., color)| color.channels()[0].abs_diff(color.channels()[2]) > 60)
    };
    assert!(is_colored("DejaVu Sans", "❤\u{FE0F}") && !is_colored("DejaVu Sans", "❤"));
    assert!(!is_colored("Noto Color Emoji", "❤\u{FE0E}") && is_colored("Noto Color Emoji", "❤"));
    assert!(is_colored("Rajdhani", "⚡") && !is_colored("Rajdhani", "⚡\u{FE0E}") && !is_colored("Rajdhani", "☀"));

    scene.add_font_file("tests/fonts/variants.ttf").unwrap();
    let han = TextStyle::reading("WenQuanYi Micro Hei", 50.0);
    assert_eq!(extent(&picture_of(&mut scene, Text::new("葛\u{E0105}", &han)), Color::WHITE).size(), vec2(10.0, 35.0));

    let style = TextStyle::reading("Rajdhani", 30.0).color(RED);
    let [alone, beside] = ["", " ب会"]
        .map(|more| extent(&picture_of(&mut scene, Text::new("H", &style).span(more, Span::new().color(BLUE))), RED));
    assert_eq!(alone, beside);
}

#[test]
fn icons_wrap_and_align_as_words_do_in_both_kinds_of_text_and_in_pools() {
    let (mut scene, style) = in_noto();
    let wide = Picture::new(&image(8, 4, |_, _| RED));
    for style in [style.clone(), style.clone().outline(0.1, Color::WHITE)] {
        let with_icon =
            |before: &str| Text::new(before, &style).icon(wide.clone(), Span::new()).span("H", Span::new().color(BLUE));
        let picture = picture_of(&mut scene, with_icon("H"));
        let [icon, letter] = [RED, BLUE].map(|color| extent(&picture, color));
        assert!(icon.size().distance(vec2(40.0, 20.0)) <= 1.5, "{icon:?}");
        assert!((icon.at(anchor::CENTER).y - letter.at(anchor::CENTER).y).abs() <= 1.0);
        assert!((0.0..4.0).contains(&(letter.min.x - icon.max.x)));

        let wrapped = extent(&picture_of(&mut scene, with_icon("HHHH HHHHHH ").wrap()), RED);
        assert!(wrapped.min.distance(vec2(10.0, icon.min.y + 30.0)) <= 1.0, "{wrapped:?}");
        let hebrew = picture_of(&mut scene, Text::new("אש ", &style).icon(square(RED), Span::new()));
        assert!(extent(&hebrew, RED).max.x < extent(&hebrew, Color::WHITE).min.x);
        let large = Text::new("H", &style).icon(Shape::circle(RED), Span::new().size(64.0));
        assert_eq!(scene.measure(&large, None).unwrap().y, 64.0);
    }
    let phrase = scene.phrase_of(&Text::new("3", &style).icon(wide, Span::new())).unwrap();
    scene.remove_children(scene.root()).unwrap();
    let pool = scene.add(scene.root(), Pool).unwrap().id();
    scene.pool(pool).unwrap().spawn(Pose::at([50.0; 2]), |paint| paint.phrases([&phrase], Vec2::ZERO)).unwrap();
    assert!(extent(&draw(&mut scene, 100, 100), RED).size().distance(vec2(40.0, 20.0)) <= 1.5);
    assert_eq!(scene.take_missing_glyphs(), []);
}

#[test]
fn any_mix_of_scripts_and_controls_is_laid_out_within_its_room() {
    let (mut scene, style) = in_noto();
    let alphabet: Vec<char> = "ab 1(בبـาก\u{E49}कि\u{94D}会。🔥\u{301}\u{AD}\u{A0}\u{200B}\u{200D}\u{202E}\u{202C}\u{2067}\u{2069}\u{FE0F}\u{FFFC}\u{10FFFF}\n\r\u{2029}\0".chars().collect();
    let mut dice = fastrand::Rng::with_seed(16);
    for _ in 0..1500 {
        let mut text = Text::new("", &style.clone().letter_spacing(dice.u8(0..3).into()));
        for _ in 0..dice.u8(0..6) {
            let string: String = (0..dice.u8(0..9)).map(|_| alphabet[dice.usize(..alphabet.len())]).collect();
            text = text.span(&string, Span::new().size(dice.u8(10..20).into()));
            if dice.u8(0..5) == 0 {
                text = text.icon(Shape::new(RED), Span::new());
            }
        }
        let text = text.ellipsis(dice.usize(1..4));
        let size = scene.measure(&text, Some(90.0)).unwrap();
        assert!(size.is_finite() && size.x <= 92.1, "{text:?}: {size}");
    }
}

#[test]
fn digit_cells_hold_the_digits_of_any_script() {
    let (mut scene, style) = in_noto();
    for pair in [["١١١", "٨٨٨"], ["१११", "५५५"], ["๑๑๑", "๗๗๗"]] {
        let [narrow, wide] =
            pair.map(|digits| scene.measure(&Text::new(digits, &style.clone().digit_cells()), None).unwrap().x);
        assert!((narrow - wide).abs() < 0.01 && narrow > 20.0, "{pair:?}");
    }
}
