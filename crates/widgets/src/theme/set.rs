use std::collections::BTreeMap;

use serde::Deserialize;

/// Named entries, one of which is `default`. Names match in any letter case.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "BTreeMap<String, T>")]
pub(crate) struct Set<T>(Vec<(String, T)>);

impl<T> From<BTreeMap<String, T>> for Set<T> {
    fn from(entries: BTreeMap<String, T>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(name, _)| name != "default");
        Self(entries)
    }
}

impl<T> Set<T> {
    #[inline]
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&T> {
        self.index_of(name).map(|index| self.at(index))
    }

    /// The entry of this name, or else the default.
    pub(crate) fn get(&self, name: &str) -> &T {
        self.at(self.index_of(name).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> &T {
        &self.0.get(index).unwrap_or(&self.0[0]).1
    }

    /// Where the entry at `index` is in another set, or else that set's default.
    pub(crate) fn index_in(&self, index: usize, other: &Self) -> usize {
        self.0.get(index).and_then(|(name, _)| other.index_of(name)).unwrap_or(0)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }
}
