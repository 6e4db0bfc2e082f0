use hitstop_core::Vec2;
use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, WorldPos, is_default, setters};

/// Plays one of the theme's emitters of particles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub(crate) name: Name,
    pub(crate) pos: WorldPos,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) direction: Option<Vec2>,
}

impl Burst {
    /// The emitter of this name, such as `"sparks"`, `"flames"` or `"explosion"`.
    #[inline]
    pub fn new(name: impl Into<Name>, pos: impl Into<WorldPos>) -> Self {
        Self { name: name.into(), pos: pos.into(), direction: None }
    }

    setters! {
        /// Aims it along a direction on the canvas. Otherwise it aims up.
        direction(direction: impl Into<Vec2>) => direction = Some(direction.into());
    }
}

impl From<Burst> for Event {
    #[inline]
    fn from(event: Burst) -> Self {
        Kind::Burst(event).into()
    }
}
