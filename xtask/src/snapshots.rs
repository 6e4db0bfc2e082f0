//! Reviewing and replacing the reference pictures.

use crate::{
    Result, cargo, root,
    setup::{self, Need},
};

pub(crate) fn review(accepts: bool) -> Result {
    setup::ensure(&[Need::Build, Need::Draw])?;
    // Every snapshot test has this in its name. One that fails leaves its picture beside the reference.
    let has_passed = cargo(&["test", "--tests", "--no-fail-fast", "looks_right"]).status()?.success();
    let folders =
        std::fs::read_dir(root().join("crates"))?.flatten().map(|member| member.path().join("tests/snapshots"));
    let files = folders
        .filter_map(|folder| std::fs::read_dir(folder).ok())
        .flatten()
        .flatten()
        .map(|file| file.path().display().to_string());
    let mut changed: Vec<String> = files.filter_map(|file| file.strip_suffix(".new.png").map(String::from)).collect();
    changed.sort();

    for stem in &changed {
        if accepts {
            std::fs::rename(format!("{stem}.new.png"), format!("{stem}.png"))?;
            _ = std::fs::remove_file(format!("{stem}.diff.png"));
            println!("replaced {stem}.png");
        } else {
            println!("{stem}.new.png differs from its reference; {stem}.diff.png marks where");
        }
    }
    match (changed.len(), has_passed) {
        (0, false) => {
            Err("the tests failed and left no new picture. Only lavapipe, Mesa's software driver, makes references"
                .into())
        }
        (1.., _) if !accepts => Err("look at each picture, then run `cargo xtask snapshots --accept`".into()),
        _ => Ok(()),
    }
}
