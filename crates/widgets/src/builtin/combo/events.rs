use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, is_default, setters};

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

impl From<Combo> for Event {
    #[inline]
    fn from(event: Combo) -> Self {
        Kind::Combo(event).into()
    }
}
