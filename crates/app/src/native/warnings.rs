//! Tells of what files hold that is probably a mistake, or that this program, which lacks the game's elements, can only
//! pass over.

use std::{collections::BTreeSet, path::Path};

use hitstop_widgets::{EventView, FileError, Script, Skin};

const MOST_NAMES: usize = 8;

pub(super) fn print(warnings: Vec<FileError>) {
    for warning in warnings {
        eprintln!("warning: {}", in_full(&warning));
    }
}

/// With the line that it is about.
pub(super) fn in_full(fault: &FileError) -> String {
    match fault.excerpt() {
        Some(excerpt) => format!("{fault}\n{excerpt}"),
        None => fault.to_string(),
    }
}

pub(super) fn about_skin(skin: &Skin) {
    print(skin.warnings());
}

pub(super) fn about_script(file: &Path, script: &Script) {
    print(script.warnings());
    let mut names = BTreeSet::new();
    for (_, event) in script.events() {
        if let EventView::Game { name, .. } = event.view() {
            names.insert(name);
        }
    }
    if names.is_empty() {
        return;
    }
    let mut listed: Vec<String> =
        names.iter().take(MOST_NAMES).map(|name| format!("`{:.40}`", name.escape_debug().to_string())).collect();
    if names.len() > MOST_NAMES {
        listed.push(format!("and {} more", names.len() - MOST_NAMES));
    }
    eprintln!(
        "warning: {}: this program has no element for `game` events, so these do nothing: {}",
        file.display(),
        listed.join(", ")
    );
}
