use hitstop_core::*;
use hitstop_testkit::*;

use crate::samples::*;

fn level(picture: &Screenshot, x: u32, y: u32) -> u8 {
    picture.pixel(x, y).map_or(0, |color| color.channels()[0])
}

fn ink(picture: &Screenshot) -> Option<Rect> {
    bounds_of(picture, |color| color != Color::BLACK)
}

fn alone(string: &str, style: &TextStyle, size: [u32; 2]) -> Screenshot {
    let mut scene = Scene::new();
    write(&mut scene, string, style, [30.0, 20.0]);
    draw(&mut scene, size[0], size[1])
}

#[test]
fn a_pulsing_counter_rasterises_nothing_new() {
    let mut scene = Scene::new();
    let style = TextStyle::display("Orbitron", 72.0).weight(900).outline(2.0, RED).digit_cells();
    let _digits = scene.phrase("0123456789", &style.clone().size(12.0)).unwrap();
    let before = scene.stats();
    let id = write(&mut scene, "0", &style, [0.0, 0.0]);
    for frame in 0..10_000 {
        scene.edit(id).unwrap().scale(1.0 + (frame as f32 * 0.1).sin() * 0.3).text(&(frame / 10).to_string()).unwrap();
        scene.update().unwrap();
    }
    let after = scene.stats();
    assert_eq!((after.glyphs_made, after.atlas_bytes_used), (10, before.atlas_bytes_used));
}

#[test]
fn text_scaled_a_thousand_times_takes_bounded_memory() {
    let mut scene = Scene::new();
    scene.add_system_fonts();
    let ids = [TextStyle::reading("Oswald", 16.0), TextStyle::display("Oswald", 16.0)]
        .map(|style| write(&mut scene, "Hit 🔥", &style, [0.0; 2]));
    let mut target = offscreen(64, 64);
    target.prepare(&mut scene).unwrap();
    let before = scene.stats();
    for step in 1..=1000 {
        _ = ids.map(|id| scene.edit(id).unwrap().scale(step as f32).id());
        target.prepare(&mut scene).unwrap();
    }
    assert_eq!((scene.stats().glyphs_made, scene.stats().atlas_bytes), (before.glyphs_made, before.atlas_bytes));
}

#[test]
fn field_glyphs_match_a_plain_raster() {
    let fonts =
        [("Orbitron", 700), ("Orbitron", 900), ("Oswald", 400), ("Oswald", 600), ("Oswald", 700), ("Rajdhani", 600)];
    let ascii: Vec<String> = ('!'..='~').map(String::from).collect();
    let lines: Vec<String> = ascii.chunks(12).map(|line| line.join(" ")).collect();
    for (family, weight) in fonts {
        let [raster, field] = [TextStyle::reading(family, 96.0), TextStyle::display(family, 96.0)]
            .map(|style| alone(&lines.join("\n"), &style.weight(weight), [1500, 1020]));
        // Hinting moves an edge by up to a pixel, so only pixels well inside or outside are compared.
        let is_flat = |x: u32, y: u32, value: u8| {
            (0..25).all(|n| level(&raster, (x + n % 5).saturating_sub(2), (y + n / 5).saturating_sub(2)) == value)
        };
        let wrong = pixels(&field).find(|&(x, y, color)| {
            let wanted = level(&raster, x, y);
            color.channels()[0].abs_diff(wanted) > 64 && is_flat(x, y, wanted)
        });
        assert_eq!(wrong, None, "{family} {weight}");
        let [a, b] =
            [&raster, &field].map(|picture| pixels(picture).map(|pixel| f64::from(pixel.2.channels()[0])).sum::<f64>());
        assert!(a > 1e7 && (a / b - 1.0).abs() < 0.04, "{family} {weight}: ink {a} and {b}");
    }
}

#[test]
fn a_glow_fades_out_before_its_quad_ends_and_wide_outlines_clamp() {
    let plain = TextStyle::display("Orbitron", 48.0).weight(900);
    let letter = ink(&alone("O", &plain, [110, 110])).unwrap();
    let glowing = alone("O", &plain.clone().glow(12.0, Color::WHITE), [110, 110]);
    let halo = ink(&glowing).unwrap();
    assert!((9.0..=12.0).contains(&(letter.min.x - halo.min.x)));
    assert!(level(&glowing, halo.min.x as u32, halo.at(anchor::CENTER).y as u32) <= 4);

    let [widest, wider] = [15.0, 500.0].map(|width| alone("O", &plain.clone().outline(width, RED), [110, 110]));
    assert_same(&widest, &wider, 0, "too wide an outline");
    let outline = ink(&wider).unwrap();
    assert!((letter.min.x - outline.min.x - 15.0).abs() <= 1.0);
    assert_pixel(&wider, [outline.min.x as u32 + 1, outline.min.y as u32 + 1], Color::BLACK, 0);
}

#[test]
fn turned_glyphs_show_nothing_of_their_neighbours_in_the_atlas() {
    for style in [TextStyle::reading("Oswald", 30.0), TextStyle::display("Oswald", 30.0).glow(9.0, RED)] {
        let [lonely, crowded] = [false, true].map(|is_crowded| {
            let mut scene = Scene::new();
            write(&mut scene, if is_crowded { "MWHg#@B8NKHIgUD" } else { "" }, &style, [0.0, -500.0]);
            let id = write(&mut scene, "HIg", &style, [50.0, 5.0]);
            scene.edit(id).unwrap().rotation(0.6).scale(1.7);
            draw(&mut scene, 128, 128)
        });
        assert!(ink(&lonely).is_some());
        // The filter rounds to eight bits, differently in another part of the atlas. One step is 1.7 levels of this glow.
        assert_same(&lonely, &crowded, 2, "with and without neighbours");
    }
}

#[test]
fn an_outline_neither_bites_the_letter_before_nor_darkens_a_fading_fill() {
    let style = TextStyle::display("Oswald", 60.0).weight(700).letter_spacing(-3.0);
    let (plain, outlined) =
        (alone("HHH", &style, [160, 110]), alone("HHH", &style.clone().outline(6.0, BLUE), [160, 110]));
    assert_eq!(count_near(&outlined, Color::WHITE, 0), count_near(&plain, Color::WHITE, 0));

    let mut scene = Scene::new();
    let id = write(&mut scene, "I I", &style.letter_spacing(-10.0).outline(9.0, BLUE), [8.0, 0.0]);
    scene.edit(id).unwrap().opacity(0.5);
    assert_pixel(&draw(&mut scene, 64, 80), [14, 40], Color::hex(0x808080), 1);
}

#[test]
fn centred_strings_are_equally_sharp_at_odd_and_even_widths() {
    let levels = |width: f32| {
        let mut scene = Scene::new();
        let text = Text::new("Illicit", &TextStyle::reading("Rajdhani", 12.0)).align(Align::Center);
        scene.add(scene.root(), text).unwrap().width(width).align(anchor::CENTER);
        let mut levels: Vec<u8> = pixels(&draw(&mut scene, 80, 30)).map(|pixel| pixel.2.channels()[0]).collect();
        levels.sort_unstable();
        levels
    };
    assert_eq!(levels(60.0), levels(61.0));
    assert_eq!(levels(60.0), levels(60.37));
}

#[test]
fn bitmaps_in_the_stream_agree_with_glyphon() {
    let mut scene = Scene::new();
    scene.add_system_fonts();
    scene.set_canvas(Canvas::default().ui_scale(1.25));
    let window = put(&mut scene, Shape::new(Color::hex(0x202040)), [3.0, 3.0, 150.0, 50.0]);
    scene.edit(window).unwrap().clip(0.0);
    let text = Text::new("Quick brown 🦊 jumps ", &TextStyle::reading("Rajdhani", 17.0))
        .span("over the lazy dog, twice", Span::new().color(RED).size(22.0));
    scene.add(window, text.wrap().align(Align::End)).unwrap().position([-4.4, 2.7]).width(160.0);
    let mut target = offscreen(220, 90);
    let by_glyphon = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!(count_of(target.renderer(), "glyphon"), 1);
    scene.set_draw_budget(1);
    assert_same(&target.draw(&mut scene, Color::BLACK).unwrap(), &by_glyphon, 2, "stream and glyphon");
    assert_eq!(count_of(target.renderer(), "glyphon"), 0);
}

#[test]
fn an_unchanged_label_survives_glyphons_trims() {
    let mut scene = Scene::new();
    write(&mut scene, "Steady", &TextStyle::reading("Oswald", 20.0), [2.0, 2.0]);
    put(&mut scene, Shape::new(BLUE), [0.0, 30.0, 80.0, 2.0]);
    let busy = write(&mut scene, "", &TextStyle::reading("Oswald", 20.0), [2.0, 34.0]);
    let mut target = offscreen(80, 64);
    let before = target.draw(&mut scene, Color::BLACK).unwrap();
    for frame in 0..1200 {
        scene
            .edit(busy)
            .unwrap()
            .content(Text::new("Wx", &TextStyle::reading("Oswald", 10.0 + frame as f32 * 0.05)))
            .unwrap();
        target.prepare(&mut scene).unwrap();
    }
    scene.edit(busy).unwrap().text("").unwrap();
    assert_same(&target.draw(&mut scene, Color::BLACK).unwrap(), &before, 0, "after many other glyphs");
}

#[test]
fn other_scripts_and_emoji_work_in_both_kinds_given_a_font() {
    let mut scene = Scene::new();
    scene.add_system_fonts();
    for style in [TextStyle::reading("Rajdhani", 32.0), TextStyle::display("Rajdhani", 32.0)] {
        let mut show = |string: &str| {
            scene.remove_children(scene.root()).unwrap();
            scene.add(scene.root(), Text::new(string, &style)).unwrap().width(200.0);
            let picture = draw(&mut scene, 200, 48);
            assert_eq!(scene.take_missing_glyphs(), [], "install fonts for {string}: `cargo xtask test` does");
            picture
        };
        assert!(ink(&show("Удар")).unwrap().size().x > 50.0);
        assert!(ink(&show("会心一击")).unwrap().size().x > 110.0);
        assert!(pixels(&show("🔥")).any(|pixel| pixel.2.channels()[0] > 200 && pixel.2.channels()[2] < 80));
        let [(joined, is_unbroken), (_, is_apart_unbroken)] = ["ببب", "ددد"].map(|word| {
            let picture = show(word);
            let reach = ink(&picture).unwrap();
            (reach, (reach.min.x as u32..reach.max.x as u32).all(|x| (0..48).any(|y| level(&picture, x, y) > 0)))
        });
        assert!(is_unbroken && !is_apart_unbroken, "beh joins the next letter, and dal does not");
        assert!(joined.min.x > 100.0, "right-to-left text starts on the right");
    }
}

#[test]
fn a_missing_glyph_shows_a_box_and_is_reported_once() {
    let mut scene = Scene::new();
    for style in [TextStyle::reading("Oswald", 40.0), TextStyle::display("Oswald", 40.0)] {
        scene.remove_children(scene.root()).unwrap();
        write(&mut scene, "会", &style, [4.0, 0.0]);
        let picture = draw(&mut scene, 48, 56);
        let frame = ink(&picture).unwrap();
        let middle = frame.at(anchor::CENTER).as_uvec2();
        assert_eq!((level(&picture, frame.min.x as u32 + 1, middle.y), level(&picture, middle.x, middle.y)), (255, 0));
    }
    assert_eq!(scene.take_missing_glyphs(), ['会']);
    write(&mut scene, "会会", &TextStyle::reading("Oswald", 12.0), [0.0; 2]);
    scene.update().unwrap();
    assert_eq!(scene.take_missing_glyphs(), []);
}

#[test]
fn text_wraps_ends_with_an_ellipsis_and_is_measured() {
    let mut scene = Scene::new();
    let style = TextStyle::reading("Rajdhani", 20.0).line_height(1.5);
    let mut size = |text: Text, width| scene.measure(&text, width).unwrap();
    let word = size(Text::new("parry", &style), None);
    assert_eq!(word.y, 30.0);
    let three = Text::new("parry parry parry", &style);
    assert_eq!(size(three.clone(), Some(word.x)).y, 30.0);
    assert_eq!(size(three.clone().wrap(), Some(word.x * 1.5)), vec2(word.x, 90.0));
    let cut = size(three.ellipsis(1), Some(word.x * 1.5));
    assert!(cut.y == 30.0 && cut.x <= word.x * 1.5 + 0.1 && cut.x > word.x);
    assert!((size(Text::new("parry", &style.clone().letter_spacing(3.0)), None).x - word.x - 12.0).abs() < 0.01);

    let counter = TextStyle::display("Orbitron", 40.0);
    assert!(size(Text::new("111", &counter), None).x < size(Text::new("808", &counter), None).x - 10.0);
    let cells = counter.digit_cells();
    assert!((size(Text::new("117", &cells), None).x - size(Text::new("808", &cells), None).x).abs() < 0.01);
}

#[test]
fn a_family_list_falls_back_and_a_missing_weight_takes_the_nearest() {
    let picture = |families: &str, weight| alone("Ag", &TextStyle::reading(families, 30.0).weight(weight), [100, 70]);
    assert_eq!(picture("Nowhere, 'oswald'", 900), picture("Oswald", 700));
    assert_ne!(picture("Oswald", 400), picture("Oswald", 700));
    assert_ne!(picture("Orbitron, Oswald", 700), picture("Oswald", 700));
}

#[test]
fn a_font_loads_from_a_file() {
    let mut scene = Scene::new();
    assert_eq!(scene.add_font_file("../../assets/fonts/Oswald_400Regular.ttf").as_deref(), Ok("Oswald"));
    assert!(
        matches!(scene.add_font_file("no-such-font.ttf"), Err(Error::Font { message, .. }) if message.contains("no-such-font.ttf"))
    );
}

#[test]
fn phrases_in_a_pool_look_like_the_same_text_in_a_node() {
    let style = TextStyle::display("Oswald", 32.0).weight(700).outline(1.5, RED).letter_spacing(2.0);
    let mut scene = Scene::new();
    let digits = ["8", "0", "3"].map(|digit| scene.phrase(digit, &style).unwrap());
    let pool = scene.add(scene.root(), Pool).unwrap().id();
    scene.pool(pool).unwrap().spawn(Pose::at([40.0, 30.0]), |paint| paint.phrases(&digits, Vec2::ZERO)).unwrap();
    let mut target = offscreen(80, 60);
    let pooled = target.draw(&mut scene, Color::BLACK).unwrap();
    assert_eq!((scene.texts(), target.renderer().stats().instances), (vec!["803"], 3));

    scene.edit(pool).unwrap().content(Text::new("803", &style.digit_cells())).unwrap().align(anchor::CENTER);
    let [a, b] = [&pooled, &target.draw(&mut scene, Color::BLACK).unwrap()].map(|picture| ink(picture).unwrap());
    assert!(a.min.distance(b.min) <= 2.0 && a.max.distance(b.max) <= 2.0, "{a:?} and {b:?}");
}
