//! What differs between two skins, so that a widget rebuilds only for what it shows.

use std::sync::Arc;

use super::{ArtKind, Skin};

/// The skin that a widget had, and the one that it has now.
pub(crate) struct SkinChange<'a> {
    pub(crate) old: Skin,
    pub(crate) new: &'a Skin,
}

impl SkinChange<'_> {
    /// Another theme, palette or seating, or another way of writing. That reaches every widget.
    pub(crate) fn restyles(&self) -> bool {
        !Arc::ptr_eq(&self.old.looks.built_in, &self.new.looks.built_in)
            || self.old.seating != self.new.seating
            || self.old.has_seats != self.new.has_seats
            || self.old.strings.language.language != self.new.strings.language.language
            || self.art_in_words()
            || self.font_files()
            || self.images()
    }

    fn images(&self) -> bool {
        let is_stilled = self.old.motion() != self.new.motion();
        self.new.looks.images.iter().any(|(name, image)| self.art(name) || is_stilled && image.frames > 1)
    }

    fn art_in_words(&self) -> bool {
        let is_rescaled = self.old.settings().ui_scale != self.new.settings().ui_scale;
        if Arc::ptr_eq(&self.old.art, &self.new.art) && (self.new.art.is_empty() || !is_rescaled) {
            return false;
        }
        let tables = [&self.new.theme().written.table, &self.new.strings.written.table];
        tables.into_iter().flat_map(super::doubts::icons_in_words).any(|name| self.art(&name))
    }

    pub(crate) fn font_files(&self) -> bool {
        !self.old.font_files().map(std::ptr::from_ref).eq(self.new.font_files().map(std::ptr::from_ref))
    }

    pub(crate) fn number_format(&self) -> bool {
        self.old.strings.language.numbers != self.new.strings.language.numbers
    }

    pub(crate) fn words(&self, keys: &[&'static str]) -> bool {
        keys.iter().any(|key| self.old.word(key) != self.new.word(key))
    }

    pub(crate) fn any_words(&self) -> bool {
        !Arc::ptr_eq(&self.old.strings.language, &self.new.strings.language)
    }

    pub(crate) fn any_art(&self) -> bool {
        !Arc::ptr_eq(&self.old.art, &self.new.art)
    }

    pub(crate) fn label(&self, name: &str) -> bool {
        self.old.label(name) != self.new.label(name)
    }

    /// Whether the game's art of this name is other art, or has to be stored at another size.
    pub(crate) fn art(&self, name: &str) -> bool {
        let [old, new] =
            [&self.old, self.new].map(|skin| skin.art.get(&name.to_ascii_lowercase()).map(|named| &named.art.0));
        let is_rescaled = self.old.settings().ui_scale != self.new.settings().ui_scale;
        old != new || is_rescaled && matches!(new, Some(ArtKind::Picture(_)))
    }
}
