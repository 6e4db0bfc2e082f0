//! Lays a user's TOML over a complete table, which also serves as its schema.

use std::ops::RangeInclusive;

use toml::{
    Spanned, Table, Value,
    de::{DeTable, DeValue},
};

use crate::{FileError, files};

const MOST_ENTRIES: usize = 256;
const MOST_LIST_ITEMS: usize = 64;
const MOST_KEYS: usize = 8192;

/// One value that a file states.
struct Change {
    path: Vec<String>,
    value: Value,
    offset: usize,
}

/// Returns the changed table and what `read` makes of it. A fault is traced to the line that causes it.
pub(super) fn apply<T>(
    base: &Table,
    toml: &str,
    read: impl Fn(&Table) -> Result<T, String>,
) -> Result<(Table, T), FileError> {
    files::check_size(toml.len(), files::TOML_BYTES)?;
    let toml = toml.strip_prefix('\u{FEFF}').unwrap_or(toml);
    let fault_at = |offset: usize, message: String| FileError::at(files::line_at(toml, offset), message);
    let document = DeTable::parse(toml)
        .map_err(|fault| fault_at(fault.span().map_or(0, |span| span.start), fault.message().into()))?;

    let mut reader = Reader { root: resolved(base), path: Vec::new(), changes: Vec::new() };
    reader.table(document.get_ref(), &reader.root.clone()).map_err(|(offset, message)| fault_at(offset, message))?;
    let mut changes = reader.changes;
    // What others refer to comes first, so that each prefix of a sound file is sound.
    changes.sort_by_key(|change| (!["emitters", "impacts"].contains(&change.path[0].as_str()), change.offset));

    let with = |changes: &[Change]| {
        let mut table = base.clone();
        for change in changes {
            let nested = change
                .path
                .iter()
                .rev()
                .fold(change.value.clone(), |value, key| Table::from_iter([(key.clone(), value)]).into());
            nested.as_table().inspect(|nested| merge(&mut table, nested));
        }
        read(&table).map(|made| (table, made))
    };
    with(&changes).map_err(|whole_fault| {
        let counts: Vec<usize> = (1..=changes.len()).collect();
        let sound = counts.partition_point(|&count| with(&changes[..count]).is_ok());
        let Some(change) = changes.get(sound) else { return FileError::new(whole_fault) };
        let message = with(&changes[..=sound]).err().unwrap_or(whole_fault);
        fault_at(change.offset, format!("`{}`: {}", change.path.join("."), files::friendlier(&message)))
    })
}

pub(super) fn merge(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match (base.get_mut(key), change) {
            (Some(Value::Table(inner)), Value::Table(change)) => merge(inner, change),
            _ => _ = base.insert(key.clone(), change.clone()),
        }
    }
}

/// Fills in what entries of open sets take from `default`, and what text takes from `[text]`.
pub(super) fn resolved(root: &Table) -> Table {
    fn fill(table: &mut Table, parent: Option<&Table>) {
        if let Some(parent) = parent {
            let own = std::mem::replace(table, parent.clone());
            merge(table, &own);
        }
    }
    fn visit(table: &mut Table, text: Option<&Table>) {
        fill(table, text.filter(|_| table.contains_key("font")));
        let default = table.get("default").and_then(Value::as_table).cloned();
        for inner in
            table.iter_mut().filter(|(key, _)| *key != "palettes").filter_map(|(_, value)| value.as_table_mut())
        {
            fill(inner, default.as_ref());
            visit(inner, text);
        }
    }
    let mut table = root.clone();
    visit(&mut table, root.get("text").and_then(Value::as_table));
    table
}

type Fault = (usize, String);

struct Reader {
    root: Table,
    path: Vec<String>,
    changes: Vec<Change>,
}

impl Reader {
    fn table(&mut self, written: &DeTable, schema: &Table) -> Result<(), Fault> {
        for (key, value) in written {
            let (name, offset) = (key.get_ref().to_ascii_lowercase(), key.span().start);
            if written.len() > MOST_ENTRIES || self.changes.len() >= MOST_KEYS {
                return Err((
                    offset,
                    format!("too many keys: the limit is {MOST_ENTRIES} in a table and {MOST_KEYS} in all"),
                ));
            }
            let is_in_palette = self.path.len() == 2 && self.path[0] == "palettes";
            let known = schema.get(&name).or(schema.get("default")).filter(|_| !(is_in_palette && name == "palettes"));
            let Some(known) = known else {
                let place = if self.path.is_empty() { String::new() } else { format!(" in `{}`", self.path.join(".")) };
                let others = schema.keys().map(String::as_str).filter(|other| *other != name);
                return Err((
                    offset,
                    format!("unknown key `{}`{place}{}", files::brief(key.get_ref()), files::suggestion(&name, others)),
                ));
            };
            self.path.push(name);
            match (value.get_ref(), known) {
                (DeValue::Table(inner), Value::Table(known)) => {
                    self.changes.push(Change { path: self.path.clone(), value: Table::new().into(), offset });
                    let root = (self.path.len() == 2 && self.path[0] == "palettes").then(|| self.root.clone());
                    self.table(inner, root.as_ref().unwrap_or(known))?;
                }
                (_, Value::Table(_)) => return Err((offset, format!("`{}` must be a table", self.path.join(".")))),
                _ => {
                    let value = self.value(value)?;
                    self.changes.push(Change { path: self.path.clone(), value, offset });
                }
            }
            self.path.pop();
        }
        Ok(())
    }

    fn value(&self, written: &Spanned<DeValue>) -> Result<Value, Fault> {
        let refuse = |why: String| (written.span().start, format!("`{}` {why}", self.path.join(".")));
        let key = self.path.last().map_or("", String::as_str);
        let number = match written.get_ref() {
            DeValue::String(text) if ["placement", "shape"].contains(&key) => return Ok(text.to_lowercase().into()),
            DeValue::String(text) => return Ok(text.as_ref().into()),
            DeValue::Boolean(flag) => return Ok((*flag).into()),
            DeValue::Array(items) if items.len() > MOST_LIST_ITEMS => {
                return Err(refuse(format!("has more than {MOST_LIST_ITEMS} items")));
            }
            DeValue::Array(items) => {
                return items.iter().map(|item| self.value(item)).collect::<Result<_, _>>().map(Value::Array);
            }
            DeValue::Table(_) | DeValue::Datetime(_) => {
                return Err(refuse("must be a number, a string, a flag or a list".into()));
            }
            DeValue::Integer(whole) => {
                let value = i64::from_str_radix(whole.as_str(), whole.radix()).unwrap_or(i64::MAX);
                if whole.radix() == 16 && self.takes_color() {
                    return Ok(format!("0x{:0>6}", whole.as_str()).into());
                }
                value as f64
            }
            DeValue::Float(real) => real.as_str().parse().unwrap_or(f64::NAN),
        };
        if key == "version" && self.path.len() == 1 {
            files::check_version(number).map_err(|why| (written.span().start, why))?;
        }
        let range = range_of(key);
        if !range.contains(&number) && !self.takes_color() {
            return Err(refuse(format!("is {number}, but must be from {} to {}", range.start(), range.end())));
        }
        Ok(if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) })
    }

    fn takes_color(&self) -> bool {
        let path = &self.path[if self.path[0] == "palettes" { 2 } else { 0 }..];
        let mut known = path.first().and_then(|key| self.root.get(key));
        for key in path.iter().skip(1) {
            known = known.and_then(|table| table.get(key).or(table.get("default")));
        }
        known.and_then(|value| value.get(0).unwrap_or(value).as_str()).is_some_and(|text| text.starts_with(['#', '0']))
    }
}

/// A key's name says what kind of number it is.
fn range_of(key: &str) -> RangeInclusive<f64> {
    match key.rsplit('_').next().unwrap_or(key) {
        _ if key == "shake_weight" => 0.0..=1.0,
        "ms" => 0.0..=600_000.0,
        "alpha" | "opacity" | "threshold" | "fraction" | "anchor" | "clear" | "drag" | "sheen" | "skew" => 0.0..=1.0,
        "count" => 0.0..=1000.0,
        "weight" => 1.0..=1000.0,
        "degrees" => 0.0..=360.0,
        "scale" => 0.0..=16.0,
        "hertz" => 0.1..=60.0,
        "damping" => 0.05..=10.0,
        "canvas" => 16.0..=16_384.0,
        "speed" => 1.0..=100_000.0,
        "from" | "steps" | "sizes" | "short" => 0.0..=1e15,
        "position" | "offset" | "pitch" | "spacing" | "gravity" | "peek" | "rise" | "step" | "slide" => {
            -10_000.0..=10_000.0
        }
        _ => 0.0..=4096.0,
    }
}
