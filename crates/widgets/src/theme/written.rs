//! A theme or string table as TOML: every key with its value, and what files have said of sections that nobody knows yet.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustc_hash::FxHashSet;
use toml::{Table, Value};

use super::overlay::{self, Change, Scope, UnknownSection};
use crate::{FileError, files};

#[derive(Clone, Debug)]
pub(super) struct Written {
    /// It is also the schema: a file may state only what is here.
    pub(super) table: Table,
    /// Oldest first.
    waiting: Vec<Waiting>,
    /// What files have stated and no later one has replaced, for the warnings.
    pub(super) stated: Vec<Stated>,
}

#[derive(Clone, Debug)]
pub(super) struct Stated {
    pub(super) change: Change,
    /// Whether its file has stated the same key already, in other letter case.
    pub(super) is_repeated: bool,
    text: Arc<str>,
    file: Option<Arc<Path>>,
}

impl Stated {
    /// A warning about it.
    pub(super) fn warning(&self, why: &str) -> FileError {
        let message = format!("`{}`: {why}", files::brief(&self.change.path.join(".")));
        FileError::over(&self.text, self.change.span.clone(), message).in_file(self.file.as_deref().map(PathBuf::from))
    }
}

/// Adds a file's changes, in place of what earlier files said of the same keys.
fn restate(stated: &mut Vec<Stated>, changes: Vec<Change>, text: &Arc<str>, file: Option<&Path>) {
    let mut paths = FxHashSet::default();
    let mut newer = Vec::new();
    let file: Option<Arc<Path>> = file.map(Arc::from);
    for change in changes {
        let is_repeated = !paths.insert(change.path.clone()) && change.before.is_some();
        newer.push(Stated { change, is_repeated, text: text.clone(), file: file.clone() });
    }
    newer.sort_by_key(|stated| stated.change.span.start);
    stated.retain(|older| !paths.contains(&older.change.path));
    stated.append(&mut newer);
}

/// A file with a `[game.NAME]` that has not been added. Its text is kept, so that a fault can be traced to its line
/// when the section is added.
#[derive(Clone, Debug)]
struct Waiting {
    section: UnknownSection,
    text: Arc<str>,
    file: Option<PathBuf>,
}

impl Written {
    pub(super) fn new(table: Table) -> Self {
        Self { table, waiting: Vec::new(), stated: Vec::new() }
    }

    /// This with a file's changes, and what `read` makes of the result.
    pub(super) fn with<T>(
        &self,
        toml: &str,
        file: Option<&Path>,
        read: impl Fn(&Table) -> Result<T, String>,
    ) -> Result<(Self, T), FileError> {
        let applied = overlay::apply(&self.table, toml, Scope::Everything, read)?;
        let mut waiting = self.waiting.clone();
        let text: Arc<str> = toml.strip_prefix('\u{FEFF}').unwrap_or(toml).into();
        for section in applied.unknown {
            waiting.push(Waiting { section, text: text.clone(), file: file.map(PathBuf::from) });
        }
        let mut stated = self.stated.clone();
        restate(&mut stated, applied.changes, &text, file);
        Ok((Self { table: applied.table, waiting, stated }, applied.read))
    }

    /// This with a game's section: `defaults`, and over them what files have said of it.
    pub(super) fn with_section<T>(
        &self,
        name: &str,
        defaults: &Table,
        read: impl Fn(&Table) -> Result<T, String>,
    ) -> Result<(Self, T), FileError> {
        let mut table = self.table.clone();
        overlay::merge(&mut table, defaults);
        let mut made = read(&table).map_err(|why| faulty_defaults(name, &files::friendlier(&why)))?;
        let mut others = Vec::new();
        let mut stated = self.stated.clone();
        for waiting in &self.waiting {
            if waiting.section.name != name {
                others.push(waiting.clone());
                continue;
            }
            let applied = overlay::apply(&table, &waiting.text, Scope::GameSection(name), &read)
                .map_err(|fault| fault.in_file(waiting.file.clone()))?;
            table = applied.table;
            made = applied.read;
            restate(&mut stated, applied.changes, &waiting.text, waiting.file.as_deref());
        }
        Ok((Self { table, waiting: others, stated }, made))
    }

    /// Names the file that all of it was read from.
    pub(super) fn set_file(&mut self, file: &Path) {
        for waiting in &mut self.waiting {
            waiting.file = Some(file.into());
        }
        let file: Arc<Path> = file.into();
        for stated in &mut self.stated {
            stated.file = Some(file.clone());
        }
    }

    /// About each `[game.NAME]` that has not been added.
    pub(super) fn unknown_sections(&self) -> Vec<FileError> {
        let mut warnings = Vec::new();
        for Waiting { section, text, file } in &self.waiting {
            let known = self.table.get("game").and_then(Value::as_table).into_iter().flat_map(Table::keys);
            let message = format!(
                "`game.{}` belongs to no element that this program has, so it is neither checked nor used{}",
                files::brief(&section.name),
                files::suggestion(&section.name, known.map(String::as_str)),
            );
            warnings.push(FileError::over(text, section.key.clone(), message).in_file(file.clone()));
        }
        warnings
    }
}

/// Reads the defaults of a game's section, whose keys have no header.
pub(super) fn parse_defaults(name: &str, defaults: &str) -> Result<Table, FileError> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_';
    if ["", "default", "font", "palettes"].contains(&name) || !name.bytes().all(is_plain) {
        let why = "a section's name has only small letters, digits and `_`, and is not `default`, `font` or `palettes`";
        return Err(FileError::new(format!("`{}`: {why}", files::brief(name))));
    }
    let table: Table = defaults.trim_start_matches('\u{FEFF}').parse().map_err(|fault: toml::de::Error| {
        let line = files::line_at(defaults, fault.span().map_or(0, |span| span.start));
        faulty_defaults(name, &format!("line {line}: {}", fault.message()))
    })?;
    if table.contains_key("game") {
        return Err(faulty_defaults(name, "state the keys with no `[game]` header"));
    }
    Ok(table)
}

pub(super) fn faulty_defaults(name: &str, why: &str) -> FileError {
    FileError::new(format!("the defaults of `game.{name}`: {why}"))
}
