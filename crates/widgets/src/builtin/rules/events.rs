use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, WorldPos, is_default, normal, payloads, setters, yes};

/// A blow that the player lands: a damage number, a step of the combo, and game feel.
///
/// ```
/// use hitstop_widgets::Hit;
/// let blow = Hit::new([400.0, 300.0], 37.0).target(7).heavy().critical();
/// let poison_tick = Hit::new([400.0, 300.0], 2.0).target(7).tick();
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub(crate) pos: WorldPos,
    pub(crate) damage: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<u64>,
    #[serde(default = "normal")]
    pub(crate) kind: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) weight: Weight,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) critical: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) kill: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub(crate) combo: bool,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub(crate) feel: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) id: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) importance: Importance,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Importance {
    #[default]
    Normal,
    Tick,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Weight {
    #[default]
    Light,
    Heavy,
}

impl Hit {
    /// A light, normal hit. Negative damage counts as zero.
    #[inline]
    pub fn new(pos: impl Into<WorldPos>, damage: f64) -> Self {
        Self {
            pos: pos.into(),
            damage,
            target: None,
            kind: normal(),
            weight: Weight::Light,
            critical: false,
            kill: false,
            combo: true,
            feel: true,
            id: None,
            importance: Importance::Normal,
        }
    }

    setters! {
        /// Where it landed, in place of where it was made with.
        at(pos: impl Into<WorldPos>) => pos = pos.into();
        /// Who was hit. Quick hits on one target merge, and later ones stack.
        target(id: u64) => target = Some(id);
        /// `"energy"`, `"blocked"`, `"heal"`, or a kind from the theme.
        kind(name: impl Into<Name>) => kind = name.into();
        /// A heavy blow.
        heavy() => weight = Weight::Heavy;
        /// A critical hit.
        critical() => critical = true;
        /// A killing blow. By default its hit-stop holds only the [`target`](Self::target), so give it one.
        kill() => kill = true;
        /// A tick of damage over time. Its number is smaller and fainter, and is the first to join a running total. By
        /// default it leaves the combo as it is and plays no feel.
        tick() => importance = Importance::Tick;
        /// Someone else's hit, such as an ally's. It is as quiet as a [`tick`](Self::tick), in a look of its own.
        by_other() => importance = Importance::Other;
        /// Leaves the combo as it is.
        without_combo() => combo = false;
        /// Causes no shake, flash, stop, particles, rumble or sound.
        without_feel() => feel = false;
        /// Names this very hit. Another with the same id, seat and target is ignored for the next
        /// [ten seconds](crate::limits::HIT_ID_MEMORY), so a hit that is sent again after a rollback shows once.
        id(id: u64) => id = Some(id);
    }

    /// Only a number: no combo and no feel.
    #[must_use]
    pub fn quiet(self) -> Self {
        self.without_combo().without_feel()
    }
}

/// The player's health, with the feedback of being hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hurt {
    pub(crate) current: f64,
    pub(crate) max: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) from: Option<WorldPos>,
}

impl Hurt {
    /// The health that is left.
    pub fn new(current: f64, max: f64) -> Self {
        Self { current, max, from: None }
    }

    setters! {
        /// Where the blow came from. An arc points there.
        coming_from(pos: impl Into<WorldPos>) => from = Some(pos.into());
    }
}

impl From<Hit> for Event {
    #[inline]
    fn from(event: Hit) -> Self {
        Kind::Hit(event).into()
    }
}

impl From<Hurt> for Event {
    #[inline]
    fn from(event: Hurt) -> Self {
        Kind::Hurt(event).into()
    }
}

payloads! {
    Block { #[serde(skip_serializing_if = "Option::is_none")] from: Option<WorldPos> }
    Stagger { id: u64 }
}

impl Event {
    /// An enemy's or boss's posture has broken.
    pub fn stagger(id: u64) -> Self {
        Kind::Stagger(Stagger { id }).into()
    }

    /// The player blocks a blow from this point.
    pub fn block(from: impl Into<WorldPos>) -> Self {
        Kind::Block(Block { from: Some(from.into()) }).into()
    }
}
