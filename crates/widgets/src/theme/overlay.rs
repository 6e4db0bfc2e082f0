//! Lays a user's TOML over a complete table, which also serves as its schema.

use std::ops::Range;

use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};

use super::units::check_range;
use crate::{FileError, builtin::DECLARED_SECTIONS, files};

const MOST_ENTRIES: usize = 256;
const MOST_LIST_ITEMS: usize = 64;
const MOST_KEYS: usize = 8192;
/// No number of a game's is larger, whatever its type, so that none is NaN or infinite.
const LARGEST_NUMBER: f64 = 1e15;
/// The sets whose entries other keys name, besides the colours and images.
const REFERRED_TO: [&str; 2] = ["emitters", "impacts"];

/// Which of a file's keys to read.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Everything,
    /// Only `game.NAME`, also in the palettes.
    GameSection(&'a str),
}

pub(super) struct Applied<T> {
    pub(super) table: Table,
    pub(super) read: T,
    /// What was passed over, each once.
    pub(super) unknown: Vec<UnknownSection>,
    pub(super) changes: Vec<Change>,
}

/// A `[game.NAME]` that the table does not have.
#[derive(Clone, Debug)]
pub(super) struct UnknownSection {
    pub(super) name: String,
    pub(super) key: Range<usize>,
}

/// One value that a file states.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub(super) path: Vec<String>,
    /// A table is empty here, and its keys follow.
    pub(super) value: Value,
    /// The bytes of its key, and of its value unless that is a table.
    pub(super) span: Range<usize>,
    /// What it had, or what its set's default has. `None` for a table.
    pub(super) before: Option<Value>,
    /// For a new entry of a set: an old one that it may be a misspelling of.
    pub(super) resembles: Option<String>,
}

/// Gives the changed table and what `read` makes of it. A fault is traced to the line that causes it.
pub(super) fn apply<T>(
    base: &Table,
    toml: &str,
    scope: Scope,
    read: impl Fn(&Table) -> Result<T, String>,
) -> Result<Applied<T>, FileError> {
    files::check_size(toml.len(), files::TOML_BYTES)?;
    let toml = toml.strip_prefix('\u{FEFF}').unwrap_or(toml);
    let mut root = resolved(base.clone());
    root.entry("game").or_insert(Table::new().into());
    let mut reader = Reader { toml, root: &root, scope, path: Vec::new(), changes: Vec::new(), unknown: Vec::new() };
    let document = DeTable::parse(toml).map_err(|fault| {
        let offset = fault.span().map_or(0, |span| span.start);
        let line = toml.lines().nth(files::line_at(toml, offset) - 1).unwrap_or_default();
        reader.fault(offset, files::foreign_mark(line).unwrap_or(fault.message()))
    })?;
    reader.table(document.get_ref(), &root)?;

    let Reader { mut changes, unknown, .. } = reader;
    // What others refer to comes first, so that each prefix of a sound file is sound.
    changes.sort_by_key(|change| {
        let set = change.path.get(if change.path[0] == "palettes" { 2 } else { 0 });
        let is_name = set.is_some_and(|set| ["colors", "images"].contains(&set.as_str()));
        let is_an_alias = change.path[0] == "colors" && change.value.as_str().is_some_and(super::names::is_name);
        let is_referred_to =
            REFERRED_TO.contains(&change.path[0].as_str()) && change.path.last().is_none_or(|key| key != "also");
        (!is_name, change.path[0] != "colors", is_an_alias, !is_referred_to, change.span.start)
    });
    let table = changed(base, &changes);
    match read(&table) {
        Ok(read) => Ok(Applied { table, read, unknown, changes }),
        Err(why) => Err(trace(toml, &changes, why, |changes| read(&changed(base, changes)).err())),
    }
}

fn changed(base: &Table, changes: &[Change]) -> Table {
    let mut table = base.clone();
    for change in changes {
        merge(&mut table, &nested(&change.path, change.value.clone()));
    }
    table
}

/// Finds the first change that makes the table faulty, by bisection.
fn trace(
    toml: &str,
    changes: &[Change],
    whole_fault: String,
    fault_of: impl Fn(&[Change]) -> Option<String>,
) -> FileError {
    let counts: Vec<usize> = (1..=changes.len()).collect();
    let sound = counts.partition_point(|&count| fault_of(&changes[..count]).is_none());
    let Some(change) = changes.get(sound) else { return FileError::new(whole_fault) };
    let why = files::friendlier(&fault_of(&changes[..=sound]).unwrap_or(whole_fault));
    // A range's message goes on from the key: "`size` is 0, but…".
    let joint = if why.starts_with("is ") { "" } else { ":" };
    FileError::over(toml, change.span.clone(), format!("`{}`{joint} {why}", change.path.join(".")))
}

/// A table that holds only this value, at a path that is not empty.
pub(crate) fn nested(path: &[impl AsRef<str>], value: Value) -> Table {
    let inner = if path.len() == 1 { value } else { nested(&path[1..], value).into() };
    Table::from_iter([(path[0].as_ref().to_owned(), inner)])
}

pub(crate) fn merge(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        if let (Some(Value::Table(inner)), Value::Table(change)) = (base.get_mut(key), change) {
            merge(inner, change);
        } else {
            base.insert(key.clone(), change.clone());
        }
    }
}

/// Fills in what entries of open sets take from `default`, text from `[text]`, and gauges from `[gauge]`.
pub(super) fn resolved(mut table: Table) -> Table {
    let parents = ["text", "gauge"].into_iter().filter_map(|key| Some((key.into(), table.get(key)?.clone()))).collect();
    resolve(&mut table, &parents);
    table
}

fn resolve(table: &mut Table, root: &Table) {
    // A set's entries may have any names.
    let has = |key| table.contains_key(key) && !table.contains_key("default");
    let parent = if has("font") { root.get("text") } else { root.get("gauge").filter(|_| has("fill") && has("trail")) };
    if let Some(Value::Table(parent)) = parent {
        inherit(table, parent);
    }
    let default = table.get("default").and_then(Value::as_table).cloned();
    for (key, value) in table {
        if key != "palettes"
            && let Value::Table(inner) = value
        {
            if let Some(default) = &default {
                inherit(inner, default);
            }
            resolve(inner, root);
        }
    }
}

fn inherit(table: &mut Table, parent: &Table) {
    let own = std::mem::replace(table, parent.clone());
    merge(table, &own);
}

/// Walks a file beside the schema, and lists its changes.
struct Reader<'a> {
    toml: &'a str,
    root: &'a Table,
    scope: Scope<'a>,
    /// The keys that lead to where it is.
    path: Vec<String>,
    changes: Vec<Change>,
    unknown: Vec<UnknownSection>,
}

impl Reader<'_> {
    fn table(&mut self, written: &DeTable, schema: &Table) -> Result<(), FileError> {
        for (key, value) in written {
            let offset = key.span().start;
            if written.len() > MOST_ENTRIES || self.changes.len() >= MOST_KEYS {
                let why = format!("too many keys: the limit is {MOST_ENTRIES} in a table and {MOST_KEYS} in all");
                return Err(self.fault(offset, why));
            }
            self.path.push(key.get_ref().to_ascii_lowercase());
            if self.is_in_scope() {
                self.entry(key.get_ref(), offset, value, schema)?;
            }
            self.path.pop();
        }
        Ok(())
    }

    /// Reads the key at the end of the path. `spelling` is that key as the file has it.
    fn entry(
        &mut self,
        spelling: &str,
        offset: usize,
        value: &Spanned<DeValue>,
        schema: &Table,
    ) -> Result<(), FileError> {
        let name = self.path[self.path.len() - 1].clone();
        let is_game_section = matches!(self.path_in_theme(), [game, _] if game == "game");
        let is_palette_in_palette = self.path.len() == 3 && self.path_in_theme() == ["palettes"];
        let known = schema.get(&name).or(schema.get("default"));
        let resembles =
            if schema.contains_key(&name) { None } else { files::misspelt(&name, schema.keys().map(String::as_str)) };
        let resembles = resembles.map(String::from);
        let path = self.path.clone();
        match (value.get_ref(), known) {
            (DeValue::Table(_), None) if is_game_section => {
                if self.unknown.iter().all(|section| section.name != name) {
                    self.unknown.push(UnknownSection { key: offset..offset + name.len(), name });
                }
                Ok(())
            }
            (_, None) if is_game_section => {
                Err(self.refuse(offset, "must be a table: a game's keys go in `[game.NAME]`"))
            }
            (_, None) => Err(self.unknown_key(spelling, offset, schema)),
            _ if is_palette_in_palette => Err(self.unknown_key(spelling, offset, schema)),
            (DeValue::Table(inner), Some(Value::Table(known))) => {
                self.changes.push(Change {
                    path,
                    value: Table::new().into(),
                    span: offset..offset + name.len(),
                    before: None,
                    resembles,
                });
                // A palette holds any of the theme's keys.
                let is_palette = self.path.len() == 2 && self.path[0] == "palettes";
                self.table(inner, if is_palette { self.root } else { known })
            }
            (DeValue::String(file), Some(Value::Table(_))) if matches!(self.path_in_theme(), [set, _] if set == "images") =>
            {
                let path = [path, vec!["file".into()]].concat();
                let span = offset..value.span().end;
                self.changes.push(Change {
                    path,
                    value: file.as_ref().into(),
                    span,
                    before: Some("".into()),
                    resembles: None,
                });
                Ok(())
            }
            (_, Some(Value::Table(_))) => Err(self.refuse(offset, "must be a table")),
            (_, Some(known)) => {
                let span = offset..value.span().end;
                let value = self.value(value, is_color(known) || self.is_named(known))?;
                self.changes.push(Change { path, value, span, before: Some(known.clone()), resembles });
                Ok(())
            }
        }
    }

    fn value(&self, written: &Spanned<DeValue>, takes_color: bool) -> Result<Value, FileError> {
        let offset = written.span().start;
        let number = match written.get_ref() {
            DeValue::String(text) => return Ok(text.as_ref().into()),
            DeValue::Boolean(flag) => return Ok((*flag).into()),
            DeValue::Array(items) if items.len() > MOST_LIST_ITEMS => {
                return Err(self.refuse(offset, &format!("has more than {MOST_LIST_ITEMS} items")));
            }
            DeValue::Array(items) => {
                return items
                    .iter()
                    .map(|item| self.value(item, takes_color))
                    .collect::<Result<_, _>>()
                    .map(Value::Array);
            }
            DeValue::Table(_) | DeValue::Datetime(_) => {
                return Err(self.refuse(offset, "must be a number, a string, a flag or a list"));
            }
            DeValue::Integer(whole) if whole.radix() == 16 && takes_color => {
                return Ok(format!("0x{:0>6}", whole.as_str()).into());
            }
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).unwrap_or(i64::MAX) as f64,
            DeValue::Float(real) => real.as_str().parse().unwrap_or(f64::NAN),
        };
        if self.path == ["version"] {
            files::check_version(number).map_err(|why| self.fault(offset, why))?;
        }
        if self.path_in_theme()[0] == "game" {
            check_range(&number.into(), -LARGEST_NUMBER, LARGEST_NUMBER).map_err(|why| self.refuse(offset, &why))?;
        }
        let is_whole = number.fract() == 0.0 && number.abs() <= LARGEST_NUMBER;
        Ok(if is_whole { Value::Integer(number as i64) } else { Value::Float(number) })
    }

    /// Whether an earlier file has put the name of a colour or an image there.
    fn is_named(&self, known: &Value) -> bool {
        let name = known.get(0).unwrap_or(known).as_str().unwrap_or_default().to_ascii_lowercase();
        name != "default"
            && ["colors", "images"].iter().any(|set| self.root.get(*set).is_some_and(|set| set.get(&name).is_some()))
    }

    /// The path, less any `palettes.NAME` that it starts with.
    fn path_in_theme(&self) -> &[String] {
        match self.path.as_slice() {
            [first, rest @ ..] if first == "palettes" => rest.get(1..).unwrap_or_default(),
            whole => whole,
        }
    }

    fn is_in_scope(&self) -> bool {
        match self.scope {
            // Those sections have a reader of their own. A string table has none of them.
            Scope::Everything => {
                let is_declared =
                    matches!(self.path_in_theme(), [section] if DECLARED_SECTIONS.contains(&section.as_str()));
                !(is_declared && self.root.contains_key("hud"))
            }
            Scope::GameSection(name) => {
                self.path_in_theme().iter().zip(["game", name]).all(|(key, wanted)| key == wanted)
            }
        }
    }

    fn unknown_key(&self, spelling: &str, offset: usize, schema: &Table) -> FileError {
        let (tables, name) = self.path.split_at(self.path.len() - 1);
        let place = if tables.is_empty() { String::new() } else { format!(" in `{}`", tables.join(".")) };
        let declared = DECLARED_SECTIONS.into_iter().filter(|_| tables.is_empty() && schema.contains_key("hud"));
        let others = schema.keys().map(String::as_str).chain(declared).filter(|other| *other != name[0]);
        self.fault(
            offset,
            format!("unknown key `{}`{place}{}", files::brief(spelling), files::suggestion(spelling, others)),
        )
    }

    fn refuse(&self, offset: usize, why: &str) -> FileError {
        self.fault(offset, format!("`{}` {why}", self.path.join(".")))
    }

    fn fault(&self, offset: usize, message: impl Into<String>) -> FileError {
        let word = self.toml.get(offset..).and_then(|rest| rest.split([' ', '=', '.', ']', ',', '\r', '\n']).next());
        FileError::over(self.toml, offset..offset + word.map_or(0, str::len), message)
    }
}

/// Whether a key holds a colour or a list of them, so that a hexadecimal number there is one.
pub(super) fn is_color(known: &Value) -> bool {
    known.get(0).unwrap_or(known).as_str().is_some_and(|text| text.starts_with(['#', '0']))
}
