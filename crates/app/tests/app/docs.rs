//! The themes and scripts in the docs are sound.

use crate::{folder, run};

#[test]
fn the_docs_examples_pass_check() {
    let here = folder("docs");
    let pages = [
        ("toml", "theme.toml", include_str!("../../../../docs/themes.md")),
        ("toml", "seats.toml", include_str!("../../../../docs/seats.md")),
        ("toml", "elements.toml", include_str!("../../../../docs/elements.md")),
        ("toml", "distance.toml", include_str!("../../../../docs/3d.md")),
        ("toml", "strings.toml", include_str!("../../../../docs/languages.md")),
        ("json", "fight.jsonl", include_str!("../../../../docs/fight-scripts.md")),
    ];
    for (language, file, page) in pages {
        let example = page.split(&format!("```{language}")).nth(1).and_then(|rest| rest.split("```").next()).unwrap();
        std::fs::write(here.join(file), example).unwrap();
        assert!(run(&here, &format!("check {file}")).status.success(), "{file}");
    }
}

#[test]
fn every_example_on_the_themes_page_passes_check_with_no_warning() {
    let here = folder("themes_page");
    for art in ["heart.svg", "frame.svg", "stripes.svg"] {
        let gauges = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gauges/");
        std::fs::copy(format!("{gauges}{art}"), here.join(art)).unwrap();
    }
    let page = include_str!("../../../../docs/themes.md");
    std::fs::write(here.join("lava.wgsl"), blocks(page, "wgsl")[0]).unwrap();
    for example in blocks(page, "toml").into_iter().chain(["images.lava = { material = 'lava.wgsl' }"]) {
        std::fs::write(here.join("theme.toml"), example).unwrap();
        let checked = run(&here, "check .");
        assert!(checked.status.success() && checked.stderr.is_empty(), "{example}{checked:?}");
    }
}

#[test]
fn every_state_has_its_picture_and_a_script_with_no_warning() {
    let here = folder("states");
    let page = include_str!("../../../../docs/states.md");
    let pictures: Vec<&str> = page.split("](pictures/").skip(1).filter_map(|rest| rest.split(')').next()).collect();
    assert!(pictures.len() > 30 && pictures.len() == blocks(page, "json").len());
    for (picture, script) in pictures.iter().zip(blocks(page, "json")) {
        assert!(std::path::Path::new("../../docs/pictures").join(picture).is_file(), "{picture}");
        std::fs::write(here.join("state.jsonl"), script).unwrap();
        let checked = run(&here, "check state.jsonl");
        assert!(checked.status.success() && checked.stderr.is_empty(), "{script}{checked:?}");
    }
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).filter_map(|rest| rest.split("```").next()).collect()
}

#[test]
fn every_example_of_declared_elements_passes_check_with_no_warning() {
    let here = folder("declared_pages");
    let (declared, kit) = (include_str!("../../../../docs/declared.md"), include_str!("../../../../docs/kit.md"));
    for example in [blocks(declared, "toml"), blocks(kit, "toml")].concat() {
        std::fs::write(here.join("theme.toml"), example).unwrap();
        let script = if example.contains("squad") { blocks(declared, "json")[0] } else { "" };
        std::fs::write(here.join("preview.jsonl"), script).unwrap();
        let checked = run(&here, "check .");
        assert!(checked.status.success() && checked.stderr.is_empty(), "{example}{checked:?}");
    }
}

#[test]
fn the_tutorial_ends_in_a_counter_that_follows_its_preview() {
    let here = folder("tutorial");
    let page = include_str!("../../../../docs/tutorial.md");
    std::fs::write(here.join("theme.toml"), blocks(page, "toml").concat()).unwrap();
    std::fs::write(here.join("preview.jsonl"), blocks(page, "json").concat()).unwrap();
    let drawn = run(&here, "render --theme . --at 3.2 --out mine.png");
    assert!(drawn.stderr.is_empty(), "{drawn:?}");
    assert!(String::from_utf8_lossy(&drawn.stdout).contains(r#""texts":["3 / 120"]"#), "{drawn:?}");
}
