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
    let blocks = |language| page.split(language).skip(1).filter_map(|rest| rest.split("```").next());
    std::fs::write(here.join("lava.wgsl"), blocks("```wgsl").next().unwrap()).unwrap();
    for example in blocks("```toml").chain(["images.lava = { material = 'lava.wgsl' }"]) {
        std::fs::write(here.join("theme.toml"), example).unwrap();
        let checked = run(&here, "check .");
        assert!(checked.status.success() && checked.stderr.is_empty(), "{example}{checked:?}");
    }
}
