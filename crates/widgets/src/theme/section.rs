//! The sections of a theme, each of which is read into a type of its own.

use std::{
    any::{Any, TypeId},
    fmt::{self, Debug},
    hash::BuildHasher,
    panic::AssertUnwindSafe,
};

use rustc_hash::FxBuildHasher;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

type AnyLook = dyn Any + Send + Sync;

/// A table of a theme, and the type that it is read into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub(crate) name: &'static str,
    pub(crate) look_type: TypeId,
    read: fn(Value) -> Result<Box<AnyLook>, toml::de::Error>,
    print: fn(&AnyLook) -> String,
}

impl Section {
    /// A game's section, whose type need not be `Debug`.
    pub(crate) const fn opaque<L: DeserializeOwned + Any + Send + Sync>(name: &'static str) -> Self {
        Self {
            name,
            look_type: TypeId::of::<L>(),
            read: |value| Ok(Box::new(value.try_into::<L>()?)),
            print: |_| "..".into(),
        }
    }

    pub(crate) const fn of<L: DeserializeOwned + Debug + Any + Send + Sync>(name: &'static str) -> Self {
        Self { print: |look| format!("{:?}", look.downcast_ref::<L>()), ..Self::opaque::<L>(name) }
    }
}

/// Sections that have been read, found by their types. No two have the same type.
#[derive(Default)]
pub(crate) struct Looks {
    /// Where the last of `read` with each [`hash_of`] is. Sections are looked for thousands of times in a frame.
    by_hash: Vec<u8>,
    // A look is never changed, so a panic cannot leave one half changed.
    read: AssertUnwindSafe<Vec<(Section, Box<AnyLook>)>>,
}

const HASHES: usize = 512;

/// For a type that is known, the compiler works it out.
#[inline(always)]
fn hash_of(look_type: TypeId) -> usize {
    FxBuildHasher.hash_one(look_type) as usize % HASHES
}

impl Looks {
    /// `tables` has each section under its name.
    pub(super) fn read(mut tables: Table, sections: impl IntoIterator<Item = Section>) -> Result<Self, String> {
        let mut looks = Self { by_hash: vec![0; HASHES], ..Self::default() };
        for section in sections {
            debug_assert!(looks.read.iter().all(|(known, _)| known.look_type != section.look_type));
            let table = tables.remove(section.name).unwrap_or_else(|| Table::new().into());
            let look = (section.read)(table).map_err(|fault| fault.message().to_owned())?;
            looks.by_hash[hash_of(section.look_type)] = looks.read.len() as u8;
            looks.read.push((section, look));
        }
        Ok(looks)
    }

    #[inline]
    pub(crate) fn find<L: Any>(&self) -> Option<&L> {
        let (_, likely) = self.read.get(usize::from(*self.by_hash.get(hash_of(TypeId::of::<L>()))?))?;
        likely.downcast_ref().or_else(|| self.search(TypeId::of::<L>())?.downcast_ref())
    }

    /// For a type whose hash another has too.
    #[cold]
    fn search(&self, look_type: TypeId) -> Option<&AnyLook> {
        self.read.iter().find(|(section, _)| section.look_type == look_type).map(|(_, look)| look.as_ref())
    }

    /// A built-in section, which every theme has.
    #[inline]
    pub(crate) fn of<L: Any>(&self) -> &L {
        self.find().expect("a built-in widget registers its sections")
    }
}

impl Debug for Looks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printed = self.read.iter().map(|(section, look)| (section.name, (section.print)(look.as_ref())));
        out.debug_map().entries(printed).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sections_whose_hashes_collide_are_still_found() {
        let sections = [Section::of::<i64>("count"), Section::of::<bool>("flag")];
        let mut looks = Looks::read("count = 7\nflag = true".parse().unwrap(), sections).unwrap();
        looks.by_hash.fill(0);
        assert_eq!((looks.find::<i64>(), looks.find::<bool>(), looks.find::<f32>()), (Some(&7), Some(&true), None));
    }
}
