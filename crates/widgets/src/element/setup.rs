use std::any::Any;

use serde::de::DeserializeOwned;

use super::Clock;
use crate::{FileError, Skin, theme::Section};

/// What a kind of [`Element`](crate::Element) asks of the HUD. At first it asks for nothing, and follows the UI clock.
///
/// ```
/// # #[derive(serde::Deserialize)] struct RadarLook {}
/// use hitstop_widgets::{Clock, Setup};
/// let setup = Setup::new()
///     .section::<RadarLook>("radar", "size = 160\npalettes.high_contrast.size = 200")
///     .words("radar", "contacts = '{count} contacts'")
///     .events(&["enemy", "enemy_moved", "enemy_gone", "game"])
///     .clock(Clock::World);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    /// Each with its defaults.
    sections: Vec<(Section, &'static str)>,
    words: Vec<(&'static str, &'static str)>,
    pub(crate) events: Vec<&'static str>,
    pub(crate) clock: Clock,
    pub(crate) is_watching: bool,
    pub(crate) is_arranging: bool,
    pub(crate) has_tooltips_anywhere: bool,
}

impl Setup {
    /// Asks for nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives themes a section `[game.NAME]`, which [`Skin::look`] reads as an `L`.
    ///
    /// `defaults` is TOML with every key, in small letters and with no header. It is also what a theme is checked
    /// against: any other key is refused. Under `palettes.deuteranopia`, `protanopia` or `high_contrast` it can state
    /// what a palette changes. The types in [`look`](crate::look) give numbers their ranges. As in the built-in
    /// sections, a table with a `font` is text, and one with a `default` takes entries of any name.
    pub fn section<L: DeserializeOwned + Any + Send + Sync>(
        mut self,
        name: &'static str,
        defaults: &'static str,
    ) -> Self {
        self.sections.push((Section::opaque::<L>(name), defaults));
        self
    }

    /// Gives string tables a section `[game.NAME]`, for [`Strings::text`](crate::Strings::text).
    ///
    /// `defaults` is TOML with a template for every key, in small letters and with no header. A translation may use
    /// only the placeholders that its default has.
    pub fn words(mut self, name: &'static str, defaults: &'static str) -> Self {
        self.words.push((name, defaults));
        self
    }

    /// The kinds of event for [`on_event`](crate::Element::on_event), by their names in a fight script. `"game"` is
    /// all of the game's own. An unknown name is an error when the element is added.
    pub fn events(mut self, names: &[&'static str]) -> Self {
        self.events.extend(names);
        self
    }

    /// The clock that [`Context::now`](crate::Context::now) gives it. If that stops in a pause, so that the element
    /// cannot move, the HUD can rest meanwhile.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Has [`watch`](crate::Element::watch) called.
    pub fn watching(self) -> Self {
        Self { is_watching: true, ..self }
    }

    /// Has [`arrange`](crate::Element::arrange) called.
    pub fn arranging(self) -> Self {
        Self { is_arranging: true, ..self }
    }

    /// Has [`tooltip`](crate::Element::tooltip) asked wherever the pointer is, for things that are not nodes. It is
    /// given the element's own node, and is asked only if no hovered or focused element has a tooltip.
    pub fn tooltips_anywhere(self) -> Self {
        Self { has_tooltips_anywhere: true, ..self }
    }

    /// A skin with these sections and words, checked. A [`Hud`](crate::Hud) does this itself. Use it for an element
    /// that works alone, or to check a designer's files in a test.
    pub fn extend(&self, skin: &Skin) -> Result<Skin, FileError> {
        let mut skin = skin.clone();
        for (section, defaults) in &self.sections {
            skin.add_section(*section, defaults)?;
        }
        for (name, defaults) in &self.words {
            skin.strings = skin.strings.with_section(name, defaults)?;
        }
        Ok(skin)
    }

    pub(crate) fn extends_skins(&self) -> bool {
        !self.sections.is_empty() || !self.words.is_empty()
    }
}
