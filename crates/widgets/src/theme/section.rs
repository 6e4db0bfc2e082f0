//! The sections of a theme, each of which is read into a type of its own.

use std::{
    any::{Any, TypeId},
    fmt::{self, Debug},
    panic::AssertUnwindSafe,
};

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
    /// The type of each of `read`. They are apart because they are searched many times in every frame.
    types: Vec<TypeId>,
    // A look is never changed, so a panic cannot leave one half changed.
    read: AssertUnwindSafe<Vec<(Section, Box<AnyLook>)>>,
}

impl Looks {
    /// `tables` has each section under its name.
    pub(super) fn read(mut tables: Table, sections: impl IntoIterator<Item = Section>) -> Result<Self, String> {
        let mut looks = Self::default();
        for section in sections {
            debug_assert!(!looks.types.contains(&section.look_type));
            let table = tables.remove(section.name).unwrap_or_else(|| Table::new().into());
            let look = (section.read)(table).map_err(|fault| fault.message().to_owned())?;
            looks.types.push(section.look_type);
            looks.read.push((section, look));
        }
        Ok(looks)
    }

    #[inline]
    pub(crate) fn find<L: Any>(&self) -> Option<&L> {
        let (_, look) = &self.read[self.types.iter().position(|&known| known == TypeId::of::<L>())?];
        look.downcast_ref()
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
