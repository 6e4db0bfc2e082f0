//! The keys of each kind of table. `keys.toml` lists them, with what an editor says of each.

use std::sync::LazyLock;

use toml::{Table, Value};

static KEYS: LazyLock<Table> = LazyLock::new(|| include_str!("keys.toml").parse().expect("it is TOML"));

pub(super) fn described(table: &str) -> impl Iterator<Item = (&'static str, &'static str)> + Clone + use<> {
    let keys: Vec<_> = KEYS.get(table).and_then(Value::as_table).into_iter().flatten().collect();
    keys.into_iter().map(|(key, description)| (key.as_str(), description.as_str().unwrap_or_default()))
}

pub(super) fn of(table: &str) -> impl Iterator<Item = &'static str> + Clone + use<> {
    described(table).map(|(key, _)| key)
}
