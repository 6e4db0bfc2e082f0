use hitstop_core::Vec2;
use serde::{Deserialize, Serialize};

use super::{Name, WorldPos, is_default, setters};

/// Plays one of the theme's impacts: its shake, flash, stop, rumble and sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<u64>,
}

impl Impact {
    /// The impact of this name, such as `"energy"`, `"push"`, `"perfect_dodge"` or `"special_kill"`.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), target: None }
    }

    setters! {
        /// Who is held, if the impact stops only its target.
        target(id: u64) => target = Some(id);
    }
}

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
