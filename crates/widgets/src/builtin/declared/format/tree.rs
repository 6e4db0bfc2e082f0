//! TOML that remembers where each key is from, so that a fault in merged themes still names its file and line.

use std::{
    fmt,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::de::DeserializeOwned;
use toml::{
    Spanned, Value,
    de::{DeTable, DeValue},
};

use crate::{FileError, files};

const MOST_ENTRIES: usize = 4096;
const DEEPEST: usize = 64;

pub(super) type Checked<T> = Result<T, FileError>;

struct File {
    text: Box<str>,
    path: Option<PathBuf>,
}

/// A key and its value. An entry of a list has the list's key.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) key: Arc<str>,
    pub(super) data: Data,
    file: Arc<File>,
    span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Data {
    Number(f64),
    Text(Arc<str>),
    Flag(bool),
    List(Vec<Entry>),
    Table(Vec<Entry>),
}

impl Entry {
    /// Those of a text's top-level keys that are wanted, also in its palettes. One that is not TOML has none.
    pub(super) fn parse(text: &str, path: Option<&Path>, wanted: &[&str]) -> Checked<Self> {
        let file = Arc::new(File { text: text.into(), path: path.map(PathBuf::from) });
        let root = Self { key: "".into(), data: Data::Table(Vec::new()), file, span: 0..0 };
        let Ok(document) = DeTable::parse(text) else { return Ok(root) };
        let is_wanted = |key: &str| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(key));

        let mut entries = root.entries_of(document.get_ref(), &is_wanted, 0)?;
        for (key, palettes) in
            document.get_ref().iter().filter(|(key, _)| key.get_ref().eq_ignore_ascii_case("palettes"))
        {
            let mut each = Vec::new();
            for (name, changes) in palettes.get_ref().as_table().into_iter().flatten() {
                let Some(changes) = changes.get_ref().as_table() else { continue };
                let changes = root.entries_of(changes, &is_wanted, 0)?;
                if !changes.is_empty() {
                    each.push(root.beside(name.get_ref(), name.span(), Data::Table(changes)));
                }
            }
            if !each.is_empty() {
                entries.push(root.beside("palettes", key.span(), Data::Table(each)));
            }
        }
        Ok(Self { data: Data::Table(entries), ..root })
    }

    fn beside(&self, key: &str, span: Range<usize>, data: Data) -> Self {
        Self { key: key.into(), data, file: self.file.clone(), span }
    }

    fn entries_of(&self, table: &DeTable, is_wanted: &dyn Fn(&str) -> bool, depth: usize) -> Checked<Vec<Self>> {
        let mut entries = Vec::new();
        for (key, value) in table.iter().filter(|(key, _)| is_wanted(key.get_ref())) {
            let end = if value.get_ref().is_table() { key.span().end } else { value.span().end };
            entries.push(self.beside(key.get_ref(), key.span().start..end, Data::Flag(false)).with(value, depth)?);
        }
        entries.sort_by_key(|entry| entry.span.start);
        Ok(entries)
    }

    fn with(self, value: &Spanned<DeValue>, depth: usize) -> Checked<Self> {
        let count = match value.get_ref() {
            DeValue::Array(items) => items.len(),
            DeValue::Table(table) => table.len(),
            _ => 0,
        };
        if count > MOST_ENTRIES || depth > DEEPEST {
            return Err(self.fault(format!("a table or list may have {MOST_ENTRIES} entries, {DEEPEST} levels down")));
        }
        let data = match value.get_ref() {
            DeValue::String(text) => Data::Text(text.as_ref().into()),
            DeValue::Boolean(flag) => Data::Flag(*flag),
            DeValue::Integer(whole) => {
                Data::Number(i64::from_str_radix(whole.as_str(), whole.radix()).map_or(f64::NAN, |whole| whole as f64))
            }
            DeValue::Float(real) => Data::Number(real.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Datetime(_) => return Err(self.fault("a date or time must be in quotes")),
            DeValue::Table(table) => Data::Table(self.entries_of(table, &|_| true, depth + 1)?),
            DeValue::Array(items) => {
                let item = |item: &Spanned<DeValue>| Self { span: item.span(), ..self.clone() }.with(item, depth + 1);
                Data::List(items.iter().map(item).collect::<Checked<_>>()?)
            }
        };
        if matches!(data, Data::Number(number) if !number.is_finite()) {
            return Err(self.fault("that is too large, or not a number"));
        }
        Ok(Self { data, ..self })
    }

    /// Lays another over it. Tables merge, and anything else is replaced.
    pub(super) fn merge(&mut self, newer: &Self) {
        self.merge_keys(newer, false);
    }

    /// The names of values are the game's, so their letter case counts.
    fn merge_keys(&mut self, newer: &Self, has_names_of_values: bool) {
        let (Data::Table(own), Data::Table(changes)) = (&mut self.data, &newer.data) else {
            *self = newer.clone();
            return;
        };
        for change in changes {
            let is_it = |own: &&mut Self| own.key == change.key || !has_names_of_values && own.is(&change.key);
            match own.iter_mut().find(is_it) {
                Some(own) => {
                    let names_values = ["values", "on_change", "on_rise", "on_fall", "on_trigger"];
                    own.merge_keys(change, has_names_of_values || names_values.iter().any(|key| change.is(key)));
                }
                None => own.push(change.clone()),
            }
        }
        // A fault in the table as a whole is likelier in the newer file.
        self.file = newer.file.clone();
        self.span = newer.span.clone();
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    /// `false` takes back what an earlier file said.
    pub(super) fn is_removed(&self) -> bool {
        matches!(self.data, Data::Flag(false))
    }

    /// Even one that is `false`.
    pub(super) fn stated(&self, key: &str) -> Option<&Self> {
        let Data::Table(entries) = &self.data else { return None };
        entries.iter().rfind(|entry| entry.is(key))
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.stated(key).filter(|entry| !entry.is_removed())
    }

    pub(super) fn remove(&mut self, key: &str) -> Option<Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        entries.extract_if(.., |entry| entry.is(key)).last().filter(|entry| !entry.is_removed())
    }

    pub(super) fn table(&self) -> Checked<&[Self]> {
        match &self.data {
            Data::Table(entries) => Ok(entries),
            Data::List(_) => Err(self.fault("expected a table whose entries have names, and not a list")),
            _ => Err(self.fault("expected a table")),
        }
    }

    /// The entries of one of its tables, but for those that are `false`.
    pub(super) fn named(&self, key: &str) -> Checked<impl Iterator<Item = &Self> + use<'_>> {
        let entries = self.get(key).map(Self::table).transpose()?.unwrap_or_default();
        Ok(entries.iter().filter(|entry| !entry.is_removed()))
    }

    /// A list's entries. Anything else stands for a list of one.
    pub(super) fn each(&self) -> &[Self] {
        if let Data::List(entries) = &self.data { entries } else { std::slice::from_ref(self) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    pub(super) fn text(&self) -> Checked<&str> {
        self.as_text().ok_or_else(|| self.fault("expected a string"))
    }

    pub(super) fn value<T: DeserializeOwned>(&self) -> Checked<T> {
        self.to_toml().try_into().map_err(|fault: toml::de::Error| self.fault(files::friendlier(fault.message())))
    }

    /// One of its keys.
    pub(super) fn read<T: DeserializeOwned>(&self, key: &str) -> Checked<Option<T>> {
        self.get(key).map(Self::value).transpose()
    }

    pub(super) fn flag(&self, key: &str) -> Checked<Option<bool>> {
        self.stated(key).map(Self::value).transpose()
    }

    pub(super) fn require(&self, key: &str) -> Checked<&Self> {
        self.get(key).ok_or_else(|| self.fault(format!("missing key `{key}`")))
    }

    /// Refuses any other key.
    pub(super) fn allow<'a>(&self, keys: impl Iterator<Item = &'a str> + Clone) -> Checked<()> {
        let Some(unknown) = self.table()?.iter().find(|entry| !keys.clone().any(|key| entry.is(key))) else {
            return Ok(());
        };
        let nearest = files::suggestion(&unknown.key, keys);
        let [key, table] = [&unknown.key, &self.key].map(|name| files::brief(name));
        Err(unknown.remark(format!("unknown key `{key}` in `{table}`{nearest}")))
    }

    pub(super) fn to_toml(&self) -> Value {
        match &self.data {
            Data::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => Value::Integer(*number as i64),
            Data::Number(number) => Value::Float(*number),
            Data::Text(text) => text.as_ref().into(),
            Data::Flag(flag) => (*flag).into(),
            Data::List(entries) => Value::Array(entries.iter().map(Self::to_toml).collect()),
            Data::Table(entries) => {
                Value::Table(entries.iter().map(|entry| (entry.key.to_string(), entry.to_toml())).collect())
            }
        }
    }

    pub(super) fn fault(&self, why: impl AsRef<str>) -> FileError {
        // A range's message goes on from the key: "`size` is 0, but…".
        let joint = if why.as_ref().starts_with("is ") { "" } else { ":" };
        self.remark(format!("`{}`{joint} {}", files::brief(&self.key), why.as_ref()))
    }

    /// Any message, at its line.
    pub(super) fn remark(&self, message: String) -> FileError {
        FileError::over(&self.file.text, self.span.clone(), message).in_file(self.file.path.clone())
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} = {:?}", self.key, self.data)
    }
}
