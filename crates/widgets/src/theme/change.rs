//! What differs between two skins, so that a widget rebuilds only for what it shows.

use std::sync::Arc;

use super::{ArtKind, Skin, Words};

#[derive(Clone, Copy)]
pub(crate) struct SkinChange<'a> {
    pub(crate) old: &'a Skin,
    pub(crate) new: &'a Skin,
}

impl SkinChange<'_> {
    /// Another theme or palette, or other fonts. That reaches every widget.
    pub(crate) fn restyles(self) -> bool {
        let [old, new] = [self.old, self.new].map(|skin| &skin.strings.language.language);
        !Arc::ptr_eq(&self.old.look, &self.new.look)
            || (&old.families, &old.fallback) != (&new.families, &new.fallback)
            || self.font_files()
    }

    pub(crate) fn font_files(self) -> bool {
        !self.old.font_files().map(std::ptr::from_ref).eq(self.new.font_files().map(std::ptr::from_ref))
    }

    pub(crate) fn number_format(self) -> bool {
        let [old, new] = [self.old, self.new].map(|skin| &skin.strings.language.numbers);
        (&old.decimal, &old.group, &old.short) != (&new.decimal, &new.group, &new.short)
    }

    pub(crate) fn words<const N: usize>(self, which: impl Fn(&Words) -> [&String; N]) -> bool {
        which(self.old.words()) != which(self.new.words())
    }

    pub(crate) fn label(self, name: &str) -> bool {
        self.old.strings.label(name) != self.new.strings.label(name)
    }

    /// Whether the game's art of this name is other art, or has to be stored at another size.
    pub(crate) fn art(self, name: &str) -> bool {
        let [old, new] = [self.old, self.new].map(|skin| skin.own_art(name).map(|art| &art.0));
        let is_rescaled = self.old.settings().ui_scale != self.new.settings().ui_scale;
        old != new || is_rescaled && matches!(new, Some(ArtKind::Picture(_)))
    }

    pub(crate) fn status_icons(self) -> bool {
        self.new.look.statuses.kinds.values().any(|kind| self.art(&kind.icon))
    }
}
