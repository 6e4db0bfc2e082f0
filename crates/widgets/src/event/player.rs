use serde::{Deserialize, Serialize};

use super::{Name, WorldPos, is_default, lasting, setters};

/// The level of one of the player's bars. The bar shows 0 to `max`, and is empty if `max` is not above zero.
///
/// ```
/// use hitstop_widgets::Resource;
/// let health = Resource::health(80.0, 100.0).shield(25.0).incoming(10.0);
/// let stamina = Resource::new("stamina", 40.0, 50.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) name: Name,
    pub(crate) current: f64,
    pub(crate) max: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) shield: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) incoming: Option<f64>,
}

impl Resource {
    /// A bar of any name. The theme's `[bars]` and the string table's `[labels]` can say how it looks.
    pub fn new(name: impl Into<Name>, current: f64, max: f64) -> Self {
        Self { name: name.into(), current, max, shield: None, incoming: None }
    }

    /// The health bar.
    pub fn health(current: f64, max: f64) -> Self {
        Self::new("health", current, max)
    }

    /// The energy meter.
    pub fn energy(current: f64, max: f64) -> Self {
        Self::new("energy", current, max)
    }

    setters! {
        /// A shield over the bar, in the bar's units. It stays until it is set again.
        shield(amount: f64) => shield = Some(amount);
        /// What regeneration is about to add. It stays until it is set again.
        incoming(amount: f64) => incoming = Some(amount);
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

/// Sets parts of the combo counter, which otherwise counts hits itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) count: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) multiplier: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) scaling: Option<f64>,
}

impl Combo {
    /// Changes nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The count, which restarts the timer. Zero drops the combo.
        count(count: u32) => count = Some(count);
        /// The multiplier's line, until the combo ends. Zero hides it.
        multiplier(multiplier: f64) => multiplier = Some(multiplier);
        /// The line that shows damage as a percentage, until the combo ends. A negative one hides it.
        scaling(percent: f64) => scaling = Some(percent);
    }
}

/// Applies a buff or debuff, on the player unless it has a target. It replaces one of the same name, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stacks: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) duration: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) description: Name,
}

impl Status {
    /// One stack that lasts until it is removed. The theme's `[statuses.kinds]` gives its icon.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), target: None, stacks: None, duration: None, description: Name::default() }
    }

    setters! {
        /// Puts it over an enemy.
        target(id: u64) => target = Some(id);
        /// The number on its icon. Zero removes it.
        stacks(stacks: u32) => stacks = Some(stacks);
        /// Seconds until it ends. Infinity is never.
        duration(seconds: f32) => duration = (seconds != f32::INFINITY).then(|| lasting(seconds));
        /// The text of its tooltip.
        description(text: impl Into<Name>) => description = text.into();
    }
}
