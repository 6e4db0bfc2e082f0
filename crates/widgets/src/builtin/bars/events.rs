use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, is_default, payloads, setters};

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

// These two leave the name out.
pub(crate) type Health = Resource;
pub(crate) type Energy = Resource;
pub(crate) type Bar = Resource;

impl From<Resource> for Event {
    fn from(resource: Resource) -> Self {
        match resource.name.as_str() {
            "health" => Kind::Health(Resource { name: Name::default(), ..resource }).into(),
            "energy" => Kind::Energy(Resource { name: Name::default(), ..resource }).into(),
            _ => Kind::Bar(resource).into(),
        }
    }
}

payloads! {
    Cost { amount: f64, #[serde(default = "energy")] bar: Name }
    RemoveBar { name: Name }
}

fn energy() -> Name {
    "energy".into()
}

impl Event {
    /// Previews what an ability would take from a bar, such as `"energy"`. Zero ends the preview.
    pub fn cost(bar: impl Into<Name>, amount: f64) -> Self {
        Kind::Cost(Cost { amount, bar: bar.into() }).into()
    }

    /// Takes one of the player's bars away until its next event.
    pub fn remove_bar(name: impl Into<Name>) -> Self {
        Kind::RemoveBar(RemoveBar { name: name.into() }).into()
    }
}
