use hitstop_core::Color;
use serde::{Deserialize, Serialize};

use super::{Name, is_default, setters};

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

/// The streak, which shows its panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Streak {
    pub(crate) count: u32,
    pub(crate) max: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) charges: Option<u32>,
}

impl Streak {
    /// The count, and the most that it can be.
    pub fn new(count: u32, max: u32) -> Self {
        Self { count, max, charges: None }
    }

    setters! {
        /// The charges that protect it, shown beside the count.
        charges(charges: u32) => charges = Some(charges);
    }
}

/// A line of the combo panels' tooltip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub(crate) label: Name,
    pub(crate) multiplier: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) kind: Option<BonusKind>,
}

/// What colours a [`Bonus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BonusKind {
    /// Less of a cost. The default for a multiplier under 1.
    Reduction,
    /// More of a reward. The default otherwise.
    Bonus,
    /// More weight or capacity.
    Mass,
}

impl Bonus {
    /// 0.55 shows as `Label: -45%`, and 2.8 as `Label: +180%`. One that rounds to no change is left out.
    pub fn new(label: impl Into<Name>, multiplier: f64) -> Self {
        Self { label: label.into(), multiplier, kind: None }
    }

    setters! {
        /// Chooses its colour.
        kind(kind: BonusKind) => kind = Some(kind);
    }
}
