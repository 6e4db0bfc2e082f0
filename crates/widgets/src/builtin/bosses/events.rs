use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, is_default, setters};

/// Creates or updates a boss's bar. Bosses with different ids stand side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub(crate) name: Name,
    pub(crate) current: f64,
    pub(crate) max: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) id: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) title: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) phases: Option<Phases>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) posture: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a count, or a list of thresholds from 0 to 1")]
pub(crate) enum Phases {
    Count(u32),
    Thresholds(Vec<f32>),
}

impl Boss {
    /// A boss and its health. Without an id, it is the one boss that has none.
    pub fn new(name: impl Into<Name>, current: f64, max: f64) -> Self {
        Self { name: name.into(), current, max, id: None, title: None, phases: None, posture: None }
    }

    setters! {
        /// The id that hits and other events know it by.
        id(id: u64) => id = Some(id);
        /// The line under its name.
        title(title: impl Into<Name>) => title = Some(title.into());
        /// Divides the bar evenly, into at most 64 phases.
        phases(count: u32) => phases = Some(Phases::Count(count));
        /// Divides the bar at these fractions of full health.
        thresholds(fractions: impl Into<Vec<f32>>) => phases = Some(Phases::Thresholds(fractions.into()));
        /// How near its guard is to breaking, clamped to 0–1.
        posture(fraction: f32) => posture = Some(fraction.clamp(0.0, 1.0));
    }
}

impl From<Boss> for Event {
    #[inline]
    fn from(event: Boss) -> Self {
        Kind::Boss(event).into()
    }
}
