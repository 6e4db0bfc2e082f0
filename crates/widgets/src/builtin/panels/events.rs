use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, is_default, lasting, payloads, setters};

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

impl From<Streak> for Event {
    #[inline]
    fn from(event: Streak) -> Self {
        Kind::Streak(event).into()
    }
}

payloads! {
    Heavy { stacks: u32, remaining: f32, duration: f32 }
    Bonuses { list: Vec<Bonus> }
}

impl Event {
    /// The heavy stacks and their timer, which unlocks their panel.
    pub fn heavy(stacks: u32, remaining: f32, duration: f32) -> Self {
        Kind::Heavy(Heavy { stacks, remaining, duration: lasting(duration) }).into()
    }

    /// What the combo panels' tooltip lists.
    pub fn bonuses(list: impl IntoIterator<Item = Bonus>) -> Self {
        Kind::Bonuses(Bonuses { list: list.into_iter().collect() }).into()
    }
}
