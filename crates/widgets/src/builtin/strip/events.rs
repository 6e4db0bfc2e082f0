use hitstop_core::Color;
use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, is_default, payloads, setters};

/// A card of the trigger strip.
///
/// ```
/// let card = hitstop_widgets::Card::new(1, "Ember").description("Burns on every third hit.").icon("flame").menu(["Discard"]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub(crate) id: u64,
    pub(crate) name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) description: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) color: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) icon: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) menu: Vec<Name>,
}

impl Card {
    /// A card with a plain face.
    pub fn new(id: u64, name: impl Into<Name>) -> Self {
        Self { id, name: name.into(), description: Name::default(), color: None, icon: None, menu: Vec::new() }
    }

    setters! {
        /// The text of its tooltip.
        description(text: impl Into<Name>) => description = text.into();
        /// The colour of its face.
        color(color: Color) => color = Some(color);
        /// One of the theme's icons, or art from [`Skin::with_art`](crate::Skin::with_art). A picture covers the face.
        icon(name: impl Into<Name>) => icon = Some(name.into());
        /// The game's own entries in its context menu.
        menu(entries: impl IntoIterator<Item = impl Into<Name>>) => menu = entries.into_iter().map(Into::into).collect();
    }
}

payloads! {
    Triggers { cards: Vec<Card> }
    Cooldown { id: u64, progress: f32 }
    TriggerFired { id: u64 }
    Strip {
        #[serde(skip_serializing_if = "Option::is_none")] visible: Option<bool>,
        #[serde(skip_serializing_if = "Option::is_none")] interactive: Option<bool>,
    }
}

impl Event {
    /// The trigger cards, in order. This shows the strip.
    pub fn triggers(cards: impl IntoIterator<Item = Card>) -> Self {
        Kind::Triggers(Triggers { cards: cards.into_iter().collect() }).into()
    }

    /// A card's cooldown, from 1 (just used) to 0 (ready).
    pub fn cooldown(id: u64, progress: f32) -> Self {
        Kind::Cooldown(Cooldown { id, progress: progress.clamp(0.0, 1.0) }).into()
    }

    /// A card has fired.
    pub fn trigger_fired(id: u64) -> Self {
        Kind::TriggerFired(TriggerFired { id }).into()
    }

    /// Slides the strip in or out.
    pub fn strip_visible(visible: bool) -> Self {
        Kind::Strip(Strip { visible: Some(visible), interactive: None }).into()
    }

    /// Whether the strip takes clicks, drags and the focus. A game that aims with the mouse may not want it to.
    pub fn strip_interactive(interactive: bool) -> Self {
        Kind::Strip(Strip { visible: None, interactive: Some(interactive) }).into()
    }
}
