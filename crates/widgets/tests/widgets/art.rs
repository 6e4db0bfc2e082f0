//! A theme's own pictures and materials, and the folders that they come from.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use hitstop_core::{Color, Rect, Viewport};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{
    costs::{alone, bytes_held},
    rig::*,
};

pub(crate) fn svg(width: u32, height: u32, body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{body}</svg>")
}

pub(crate) fn theme_of(toml: &str, files: &[(&str, &[u8])]) -> Result<Theme, FileError> {
    Theme::from_files("mine", |path| {
        let all = files.iter().copied().chain([("theme.toml", toml.as_bytes())]);
        let mut found = all.filter(|(name, _)| path.strip_prefix("mine/") == Some(name));
        found.next().map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    })
}

/// A red square of 10, and a green one to its right.
fn pair() -> String {
    svg(20, 10, "<path d='M0 0H10V10H0Z' fill='#F00'/><path d='M10 0H20V10H10Z' fill='#0F0'/>")
}

fn plain(color: &str) -> String {
    svg(8, 8, &format!("<path d='M0 0H8V8H0Z' fill='{color}'/>"))
}

/// Health at (100, 100), 200 by 40, filled with the image `it`.
const SHOWING_IT: &str = "[bars.health]\nposition = [100, 100]\nshow_label = false
    bar = { size = [200, 40], border = 0, fill = 'it' }";

fn showing(image: &str) -> Rig {
    let files = [("pair.svg", pair()), ("swap.wgsl", SWAP.into())];
    let files = files.each_ref().map(|(name, text)| (*name, text.as_bytes()));
    let toml = format!("images.it = {{ file = 'pair.svg', nearest = true, {image} }}\n{SHOWING_IT}");
    let mut rig = Rig(Hud::new(theme_of(&toml, &files).unwrap()));
    rig.send(Resource::health(1.0, 1.0));
    rig
}

const SWAP: &str = "fn material(in: MaterialIn) -> vec4f { return in.color.bgra; }";

fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("art").join(name);
    _ = std::fs::remove_dir_all(&folder);
    for (file, text) in files {
        std::fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.join(file), text).unwrap();
    }
    folder
}

#[test]
fn an_image_is_stretched_cut_sliced_tiled_or_recoloured() {
    assert_eq!(showing("").extent(0xFF0000), rect(100.0, 100.0, 100.0, 40.0));
    assert_eq!(showing("region = [10, 0, 10, 10]").extent(0x00FF00), rect(100.0, 100.0, 200.0, 40.0));
    assert_eq!(showing("slice = [10, 0, 0, 0]").extent(0xFF0000), rect(100.0, 100.0, 10.0, 40.0));
    assert_eq!(showing("slice = [10, 0, 0, 0], scale = 3").extent(0xFF0000), rect(100.0, 100.0, 30.0, 40.0));
    assert_eq!(showing("tile = true").extent(0xFF0000), rect(100.0, 100.0, 190.0, 40.0));
    assert_eq!(count_near(&showing("tile = true").picture(), Color::hex(0xFF0000), 2), 100 * 40);
    assert_eq!(showing("tint = '#800000'").extent(0x800000), rect(100.0, 100.0, 100.0, 40.0));
    assert_eq!(showing("material = 'swap.wgsl'").extent(0x0000FF), rect(100.0, 100.0, 100.0, 40.0));
}

#[test]
fn a_flip_book_plays_by_the_clock_and_is_still_under_reduced_motion() {
    let mut rig = showing("frames = 2, frame_ms = 200");
    let whole = rect(100.0, 100.0, 200.0, 40.0);
    assert_eq!(rig.wait(100).extent(0xFF0000), whole);
    assert_eq!(rig.wait(200).extent(0x00FF00), whole);
    assert_eq!(rig.wait(200).extent(0xFF0000), whole);
    assert_eq!(rig.comfort(|comfort| comfort.reduced_motion = true).wait(200).extent(0xFF0000), whole);
}

#[test]
fn every_place_for_an_image_shows_it() {
    let elite = || Event::from(Enemy::new(1, MIDDLE, 5.0, 9.0).elite().posture(0.5));
    let health = || Event::from(Resource::health(5.0, 9.0));
    let boss = || Event::from(Boss::new("Boss", 5.0, 9.0));
    let combo = || Event::from(Combo::new().count(2));
    let status = || Event::from(Status::new("burn"));
    let places = [
        ("bars.health.bar.background", vec![health()]),
        ("bars.health.bar.overlay", vec![health()]),
        ("bars.health.emblem.image", vec![health()]),
        ("bars.health.bar.trail", vec![health(), Resource::health(3.0, 9.0).into()]),
        ("boss.frame", vec![boss()]),
        ("boss.emblem.image", vec![boss()]),
        ("enemies.elite.bar.fill", vec![elite()]),
        ("enemies.posture.fill", vec![elite()]),
        ("enemies.target.image", vec![elite(), Event::target(1)]),
        ("combo.tiers.default.background", vec![combo()]),
        ("combo.tiers.default.image", vec![combo()]),
        ("statuses.harmful_background", vec![status()]),
        ("statuses.kinds.burn.icon", vec![status()]),
        ("strip.overlay", vec![cards(1)]),
        ("strip.face", vec![Event::triggers([Card::new(1, "")])]),
        ("parts.panel.background", vec![Streak::new(1, 9).into()]),
        (
            "emitters.block.life_ms = 900\nemitters.block.colors = ['#FFF', '#FFF']\nemitters.block.image",
            vec![Burst::new("block", MIDDLE).into()],
        ),
        ("telegraph.image", vec![Telegraph::circle(MIDDLE, 80.0).into()]),
        ("arcs.image", vec![Hurt::new(5.0, 9.0).coming_from([0.0, 0.0]).into()]),
    ];
    for (key, events) in places {
        let toml =
            format!("impacts.hurt = {{ flash.alpha = 0, vignette.alpha = 0 }}\nimages.it = 'it.svg'\n{key} = 'it'");
        let mut rig = Rig(Hud::new(theme_of(&toml, &[("it.svg", plain("#12E0C4").as_bytes())]).unwrap()));
        for event in events {
            rig.send(event);
        }
        assert!(rig.wait(150).extent(0x12E0C4).is_some(), "{key}");
    }
}

#[test]
fn a_button_shows_an_image_for_each_state() {
    let toml = "[images]\nred.tint = '#F00'\ngreen.tint = '#0F0'\nblue.tint = '#00F'
        [parts]\ncontrol.background = 'red'\nhover = 'green'\npressed = 'blue'";
    let mut rig = Rig::themed(toml);
    rig.0.add(HudLayer::Screen, |scene, parent, skin| parts::Button::new(scene, parent, skin, "Go")).unwrap();
    assert!(rig.extent(0xFF0000).is_some());
    assert!(rig.point([5.0, 5.0]).extent(0x00FF00).is_some());
    assert!(
        rig.input(hitstop_core::Input::PointerDown(hitstop_core::PointerButton::Primary)).extent(0x0000FF).is_some()
    );
}

#[test]
fn a_named_colour_follows_the_palette_and_a_stock_palette_spares_an_image() {
    let toml = "colors.life = '#102030'\npalettes.protanopia.colors.life = '#405060'\nimages.it.tint = '#708090'
        bars.mana.bar.border_color = 'Life'\nbars.health.bar.fill = 'it'";
    let mut rig = Rig::themed(toml);
    rig.send(Resource::new("mana", 1.0, 1.0)).send(Resource::health(1.0, 1.0));
    assert!(rig.extent(0x102030).is_some());
    let mut settings = Settings::default();
    settings.palette = Palette::Protanopia;
    assert!(rig.send(Event::settings(settings)).extent(0x405060).is_some() && rig.extent(0x708090).is_some());
}

#[test]
fn a_faulty_file_names_itself_and_its_line() {
    let huge =
        [b"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR".as_slice(), &60_000u32.to_be_bytes(), &60_000u32.to_be_bytes()].concat();
    let sheet = hitstop_assets::themes::file("pixel/sprites.png").unwrap();
    let levels = (1..30).map(|nth| format!("<g id='a{nth}'><use href='#a{0}'/><use href='#a{0}'/></g>", nth - 1));
    let doubling = svg(9, 9, &format!("<path id='a0' d='M0 0H9V9Z'/>{}", String::from_iter(levels)));
    let deep = svg(9, 9, &"<g>".repeat(50_000));
    let wide = svg(100_000, 9, "");
    let faults: [(&str, &[u8], &str); 11] = [
        ("other.png", b"", "no such file"),
        ("a.png", &huge, "60000×60000"),
        ("a.png", &sheet[..200], ""),
        ("a.png", b"\xFF\xD8\xFF", "holds something else"),
        ("a.jpg", b"", ".png or an .svg"),
        ("a.svg", b"<svg", "not SVG"),
        ("a.svg", wide.as_bytes(), "too large"),
        ("a.svg", doubling.as_bytes(), "too many elements"),
        ("a.svg", deep.as_bytes(), "deep"),
        ("../a.png", sheet, "only inside its own folder"),
        ("/a.png", sheet, "only inside its own folder"),
    ];
    for (name, bytes, cause) in faults {
        let stored = if name.starts_with("other") { "a.png" } else { name };
        let fault = theme_of(&format!("version = 1\nimages.it = '{name}'"), &[(stored, bytes)]).unwrap_err();
        assert!(fault.message().contains(name) && fault.message().contains(cause), "{fault}");
        assert_eq!((fault.file(), fault.line()), (Some(Path::new("mine/theme.toml")), Some(2)), "{fault}");
    }
    let fault = theme_of("images.it.material = 'a.wgsl'", &[("a.wgsl", b"fn material(")]).unwrap_err();
    assert!(fault.message().contains("a.wgsl"), "{fault}");
    let fault = Theme::default().with("images.heart.tint = '#F00'\nbars.health.bar.fill = 'haert'").unwrap_err();
    assert!(fault.line() == Some(2) && fault.message().contains("did you mean `heart`"), "{fault}");
}

#[test]
fn what_of_an_svg_is_not_drawn_is_warned_of() {
    let drawing = svg(9, 9, "<text>Hi</text><image href='/other.png'/><path d='M0 0H9V9Z'/>");
    let warnings = theme_of("images.it = 'a.svg'", &[("a.svg", drawing.as_bytes())]).unwrap().warnings();
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(["a.svg", "text", "pictures inside"].iter().all(|words| warning.message().contains(words)), "{warning}");
}

#[cfg(unix)]
#[test]
fn only_fonts_reach_out_of_the_folder_and_with_a_warning() {
    let shelf = folder("reach", &[("mine/theme.toml", "images.it = 'link.svg'"), ("outside.svg", &plain("red"))]);
    std::os::unix::fs::symlink("../outside.svg", shelf.join("mine/link.svg")).unwrap();
    assert!(Theme::load(shelf.join("mine")).unwrap_err().message().contains("leads out"));

    std::fs::write(shelf.join("font.ttf"), hitstop_assets::themes::file("pixel/small.ttf").unwrap()).unwrap();
    std::fs::write(shelf.join("mine/theme.toml"), "hud.font_files = ['../font.ttf']").unwrap();
    assert!(Theme::load(shelf.join("mine")).unwrap().warnings()[0].message().contains("outside the theme's folder"));
}

#[test]
fn a_theme_extends_another_and_replaces_its_files() {
    let base = format!("images.it = 'it.svg'\n{SHOWING_IT}");
    let shelf = folder(
        "extends",
        &[
            ("base/theme.toml", &base),
            ("base/it.svg", &plain("#F00")),
            ("moved/theme.toml", "extends = 'base'\nbars.health.position = [0, 0]"),
            ("green/theme.toml", "extends = 'moved'"),
            ("green/it.svg", &plain("#0F0")),
            ("a/theme.toml", "extends = 'b'"),
            ("b/theme.toml", "extends = 'a'"),
            ("lost/theme.toml", "\nextends = 'pixle'"),
        ],
    );
    for (name, rgb) in [("moved", 0xFF0000), ("green", 0x00FF00)] {
        let mut rig = Rig(Hud::new(Theme::load(shelf.join(name)).unwrap()));
        assert_eq!(rig.send(Resource::health(1.0, 1.0)).extent(rgb), rect(0.0, 0.0, 200.0, 40.0));
    }
    assert!(Theme::load(shelf.join("a")).unwrap_err().message().contains("would extend itself"));
    let fault = Theme::load(shelf.join("lost")).unwrap_err();
    assert!(fault.line() == Some(2) && fault.message().contains("did you mean `pixel`"), "{fault}");
}

#[test]
fn a_resolver_hears_of_every_picture_before_one_is_missed() {
    let mut asked = Vec::new();
    let outcome = Theme::from_files("mine", |path| {
        asked.push(path.to_owned());
        let toml = b"[images]\na = 'a.png'\nb = 'art\\b.svg'";
        if path == "mine/theme.toml" { Ok(toml.to_vec()) } else { Err(ErrorKind::NotFound.into()) }
    });
    assert!(outcome.is_err());
    assert_eq!(asked, ["mine/theme.toml", "mine/a.png", "mine/art/b.svg"]);
}

#[cfg(feature = "reload")]
#[test]
fn saving_any_file_reloads_the_theme() {
    let base = format!("images.it = 'it.svg'\n{SHOWING_IT}");
    let shelf = folder("watched", &[("base/theme.toml", &base), ("mine/theme.toml", "extends = 'base'")]);
    let mut watched = Watched::theme(shelf.join("mine"));
    let mut rig = Rig::new();
    rig.send(Resource::health(1.0, 1.0));
    assert!(watched.poll().unwrap().is_err());
    for (file, text, rgb) in [
        ("base/it.svg", plain("#F00"), 0xFF0000),
        ("base/it.svg", "<svg".into(), 0xFF0000),
        ("mine/it.svg", plain("#00FF00"), 0x00FF00),
        ("base/theme.toml", base.replace("'it' }", "'#00F' }"), 0x0000FF),
    ] {
        std::fs::write(shelf.join(file), &text).unwrap();
        let loaded = (0..3).find_map(|_| watched.poll()).unwrap();
        assert_eq!(loaded.is_err(), text == "<svg");
        if let Ok(theme) = loaded {
            rig.0.set_theme(theme);
        }
        assert_eq!(rig.extent(rgb), rect(100.0, 100.0, 200.0, 40.0), "{file}");
    }
}

#[test]
fn a_thousand_reloads_leave_memory_flat() {
    alone(|| {
        let toml =
            format!("hud.font_files = ['a.ttf']\nimages.it = {{ file = 'a.svg', material = 'a.wgsl' }}\n{SHOWING_IT}");
        let font = hitstop_assets::themes::file("pixel/small.ttf").unwrap();
        let mut rig = Rig::new();
        rig.send(Resource::health(1.0, 1.0));
        let mut marks = Vec::new();
        for nth in 1..=1000 {
            let [drawing, wgsl] = [plain(&format!("#{nth:06}")), format!("{SWAP} // {nth}")];
            let files = [("a.svg", drawing.as_bytes()), ("a.wgsl", wgsl.as_bytes()), ("a.ttf", font)];
            rig.0.set_theme(theme_of(&toml, &files).unwrap());
            let stats = rig.wait(16).0.scene().stats();
            marks.push([bytes_held() - stats.atlas_bytes_used, stats.atlas_bytes, stats.nodes]);
        }
        let most = |marks: &[[usize; 3]], at: usize| marks.iter().map(|mark| mark[at]).max().unwrap() as f64;
        for (at, slack) in [1.05, 1.0, 1.0].into_iter().enumerate() {
            let [earlier, later] = [most(&marks[..300], at), most(&marks[300..], at)];
            assert!(later <= earlier * slack, "measure {at} grew from {earlier} to {later}");
        }
    });
}

#[test]
fn the_shipped_themes_are_their_folders_and_have_no_warnings() {
    let shelf = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/themes");
    for name in hitstop_assets::themes::NAMES {
        assert!(Theme::shipped(name).unwrap().warnings().is_empty(), "{name}");
    }
    for name in ["fighter", "pixel"] {
        assert_eq!(Theme::shipped(name).unwrap().kept_toml(), Theme::load(shelf.join(name)).unwrap().kept_toml());
    }
}

#[test]
fn in_pixel_mode_a_whole_fight_is_on_the_grid_at_any_size() {
    // The side of a pixel is the most that leaves room for 320×180.
    for (width, height, side) in [(1280, 720, 4), (1000, 700, 3), (1720, 720, 4), (1920, 1080, 6)] {
        let mut hud = Hud::new(Theme::shipped("pixel").unwrap());
        hud.scene_mut().set_viewport(Viewport::new(width, height));
        let mut playback = crate::pictures::everything().play();
        for _ in 0..51 {
            playback.update(&mut hud, std::time::Duration::from_millis(50));
        }
        let picture = draw(hud.scene_mut(), width, height);
        let is_off_the_grid = |&(x, y, color): &(u32, u32, Color)| {
            distance(color, picture.pixel(x - x % side, y - y % side).unwrap()) > 1
        };
        assert_eq!(pixels(&picture).find(is_off_the_grid), None, "at {width}×{height}");
        let drawn: Rect = bounds_of(&picture, |color| color != Color::BLACK).unwrap();
        assert!(drawn.size().x > width as f32 * 0.9);
    }
}

#[test]
fn a_pixel_font_has_hard_edges_and_a_square_outline() {
    let toml = "extends = 'pixel'\n[bars.mana]\nbar.overlay = ''\nlabel = { color = '#F00', stroke_color = '#0F0' }";
    let mut rig = Rig(Hud::new(theme_of(toml, &[]).unwrap()));
    let picture = rig.send(Event::label("mana", "I")).send(Resource::new("mana", 0.0, 1.0)).picture();
    // The letter has 9 pixels in a box of 3 by 5, and its outline fills a box of 5 by 7.
    let counts = [0xFF0000, 0x00FF00].map(|rgb| count_near(&picture, Color::hex(rgb), 0));
    assert_eq!(counts, [9 * 16, (35 - 2 - 9) * 16]);
}

#[test]
fn the_schema_explains_every_key_and_offers_only_names_that_load() {
    fn check(schema: &serde_json::Value, path: &str, keys: &mut usize) {
        for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
            let path = format!("{path}{key}");
            let is_explained = inner["description"].as_str().is_some_and(|words| words.ends_with('.'));
            assert!(is_explained || inner["$ref"].is_string(), "{path}");
            for name in inner["enum"].as_array().or(inner["examples"].as_array()).into_iter().flatten() {
                Theme::default().with(&format!("{path} = {name}")).unwrap();
            }
            *keys += 1;
            check(inner, &format!("{path}."), keys);
        }
    }
    let mut keys = 0;
    check(&serde_json::from_str(&Theme::schema()).unwrap(), "", &mut keys);
    assert!(keys > 1000);
}
