//! Fonts that do not ship with hitstop. `tests/fonts/make.py` makes the small ones.

use hitstop_core::*;
use hitstop_testkit::*;
use swash::scale::{Render, ScaleContext, Source};

use crate::samples::*;

const EM: f32 = 96.0;
const CELL: u32 = 200;
const ACROSS: u32 = 10;

/// The characters whose display glyphs differ from swash's unhinted raster in more than two pixels, away from any edge.
fn wrong_glyphs(file: &std::path::Path, weight: u16, characters: &[char]) -> String {
    let bytes = std::fs::read(file).unwrap();
    let font = swash::FontRef::from_index(&bytes, 0).unwrap();
    let mut context = ScaleContext::new();
    let mut scaler = context.builder(font).size(EM).variations([("wght", f32::from(weight))]).build();
    let mut wrong = String::new();
    for sheet in characters.chunks((ACROSS * ACROSS) as usize) {
        let mut scene = Scene::new();
        let style = TextStyle::display(&scene.add_font(bytes.clone()).unwrap(), EM).weight(weight).trimmed();
        let pen = |index: u32| [index % ACROSS * CELL + 40, index / ACROSS * CELL + 140];
        for (index, character) in (0..).zip(sheet) {
            let text = scene.add(scene.root(), Text::new(character.to_string(), &style)).unwrap();
            text.pivot(anchor::BOTTOM_LEFT).position(pen(index).map(|at| at as f32));
        }
        let picture = draw(&mut scene, ACROSS * CELL, ACROSS * CELL);
        assert_eq!(scene.take_missing_glyphs(), []);
        for (index, &character) in (0..).zip(sheet) {
            let raster = Render::new(&[Source::Outline]).render(&mut scaler, font.charmap().map(character)).unwrap();
            let place = raster.placement;
            let [width, height] = [place.width as i32, place.height as i32];
            let wanted = |x: i32, y: i32| {
                let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                if is_inside { raster.data[(y * width + x) as usize] } else { 0 }
            };
            let [left, top] = [pen(index)[0] as i32 + place.left, pen(index)[1] as i32 - place.top];
            let drawn = |x: i32, y: i32| {
                picture.pixel((left + x) as u32, (top + y) as u32).map_or(0, |color| color.channels()[0])
            };
            // A pixel is wrong if neither picture has anything like the other's value round it.
            let is_unlike = |a: &dyn Fn(i32, i32) -> u8, b: u8, x: i32, y: i32| {
                let round = (0..9).map(|near| a(x + near % 3 - 1, y + near / 3 - 1));
                b.saturating_add(128) < round.clone().min().unwrap() || b.saturating_sub(128) > round.max().unwrap()
            };
            let places = (-3..height + 3).flat_map(|y| (-3..width + 3).map(move |x| (x, y)));
            let flaws = places.filter(|&(x, y)| {
                wanted(x, y).abs_diff(drawn(x, y)) > 128
                    && (is_unlike(&wanted, drawn(x, y), x, y) || is_unlike(&drawn, wanted(x, y), x, y))
            });
            if flaws.count() > 2 {
                wrong.push(character);
            }
        }
    }
    wrong
}

#[test]
fn display_glyphs_match_swash_where_contours_touch_cross_or_wind_backwards() {
    assert_eq!(wrong_glyphs("tests/fonts/awkward.ttf".as_ref(), 400, &Vec::from_iter('a'..='h')), "");
}

#[test]
fn display_glyphs_match_swash_in_a_variable_font_and_in_thai() {
    let latin: Vec<char> = ('!'..='~').chain('À'..='ÿ').collect();
    for weight in [100, 450, 900] {
        assert_eq!(wrong_glyphs(&system_font("Inter-roman.var.ttf"), weight, &latin), "", "at {weight}");
    }
    assert_eq!(wrong_glyphs(&system_font("NotoSansThai-Regular.ttf"), 400, &Vec::from_iter('ก'..='ฮ')), "");
}

#[test]
fn a_variable_font_follows_the_weight_in_spans_in_cells_and_as_a_fallback() {
    let mut scene = Scene::new();
    scene.remove_font("Oswald");
    let inter = scene.add_font_file(system_font("Inter-roman.var.ttf")).unwrap();
    for families in [inter.as_str(), "Orbitron"] {
        let inks = [100, 250, 400, 650, 900, 1000].map(|weight| {
            scene.remove_children(scene.root()).unwrap();
            let text = Text::new("", &TextStyle::reading(families, 40.0)).span("Ж", Span::new().weight(weight));
            scene.add(scene.root(), text).unwrap();
            pixels(&draw(&mut scene, 64, 64)).map(|pixel| u32::from(pixel.2.channels()[0])).sum::<u32>()
        });
        assert!(inks[..5].is_sorted_by(|a, b| a < b) && inks[4] == inks[5], "{families}: {inks:?}");
    }
    let counter = TextStyle::display(&inter, 40.0).weight(900).digit_cells();
    let [ones, fours] = ["111", "444"].map(|digits| scene.measure(&Text::new(digits, &counter), None).unwrap().x);
    let natural = scene.measure(&Text::new("4", &TextStyle::display(&inter, 40.0).weight(900)), None).unwrap().x;
    assert!((ones - fours).abs() < 0.01 && fours >= natural * 3.0 - 0.01);
}

#[test]
fn web_fonts_draw_as_the_font_that_they_pack_and_damaged_ones_are_named() {
    let picture = |bytes: Vec<u8>| {
        let mut scene = Scene::new();
        let family = scene.add_font(bytes)?;
        write(&mut scene, "abcd", &TextStyle::reading(&family, 16.0), [0.0; 2]);
        Ok::<_, Error>(draw(&mut scene, 64, 24))
    };
    let read = |ending: &str| std::fs::read(format!("tests/fonts/awkward.{ending}")).unwrap();
    for (ending, format) in [("woff", "damaged WOFF font"), ("woff2", "damaged WOFF2 font")] {
        let bytes = read(ending);
        assert_eq!(picture(bytes.clone()), picture(read("ttf")));
        assert!(picture(bytes[..bytes.len() / 2].to_vec()).unwrap_err().to_string().contains(format));
        let mut dice = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut damaged = bytes.clone();
            damaged[dice.usize(4..200)] = dice.u8(..);
            let outcome = Scene::new().add_font(damaged);
            assert!(matches!(outcome, Ok(_) | Err(Error::Font { .. } | Error::Limit { .. })));
        }
    }
}

#[test]
fn an_emoji_that_cannot_be_drawn_comes_from_another_font_or_is_reported() {
    for file in ["colr1.ttf", "svg.ttf"] {
        for kind in [TextStyle::reading, TextStyle::display] {
            let mut scene = Scene::new();
            let family = scene.add_font_file(format!("tests/fonts/{file}")).unwrap();
            write(&mut scene, "🔥", &kind(&family, 40.0), [0.0; 2]);
            assert!(count_near(&draw(&mut scene, 64, 64), Color::WHITE, 0) > 50, "a box");
            assert_eq!(scene.take_missing_glyphs(), ['🔥']);
            scene.add_font_file(system_font("NotoColorEmoji.ttf")).unwrap();
            assert!(count_near(&draw(&mut scene, 64, 64), Color::hex(0xFF8000), 60) > 50, "a flame");
        }
    }
}

#[test]
fn a_glyph_whose_outline_is_damaged_is_reported() {
    let mut bytes = std::fs::read("tests/fonts/awkward.ttf").unwrap();
    let outlines = swash::FontRef::from_index(&bytes, 0).unwrap().table(swash::tag_from_bytes(b"glyf")).unwrap();
    let start = outlines.as_ptr().addr() - bytes.as_ptr().addr();
    // The first glyph, which is `a`, now claims far more contours than it has bytes for.
    bytes[start] = 0x70;
    for kind in [TextStyle::reading, TextStyle::display] {
        let mut scene = Scene::new();
        let family = scene.add_font(bytes.clone()).unwrap();
        write(&mut scene, "ab", &kind(&family, 20.0), [0.0; 2]);
        scene.update().unwrap();
        assert_eq!(scene.take_missing_glyphs(), ['a']);
    }
}
