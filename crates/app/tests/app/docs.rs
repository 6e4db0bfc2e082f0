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
