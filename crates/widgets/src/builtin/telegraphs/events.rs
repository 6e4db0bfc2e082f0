use hitstop_core::{Color, Vec2};
use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, WorldPos, is_default, lasting, setters};

/// A warning on the ground, which fills until the attack lands. Lengths are in world units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Telegraph {
    #[serde(default)]
    pub(crate) shape: TelegraphShape,
    pub(crate) pos: WorldPos,
    pub(crate) reach: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) degrees: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) width: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) direction: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) duration: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) attacker: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) look: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) color: Option<Color>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TelegraphShape {
    #[default]
    Circle,
    Cone,
    Rectangle,
}

impl Telegraph {
    /// A circle.
    pub fn circle(center: impl Into<WorldPos>, radius: f32) -> Self {
        Self {
            shape: TelegraphShape::Circle,
            pos: center.into(),
            reach: radius,
            degrees: None,
            width: None,
            direction: Vec2::ZERO,
            duration: None,
            attacker: None,
            look: None,
            color: None,
        }
    }

    /// A cone that opens by `radians` round a direction on the ground.
    pub fn cone(tip: impl Into<WorldPos>, direction: impl Into<Vec2>, reach: f32, radians: f32) -> Self {
        Self {
            shape: TelegraphShape::Cone,
            degrees: Some(radians.to_degrees()),
            direction: direction.into(),
            ..Self::circle(tip, reach)
        }
    }

    /// A lane that runs from a point along a direction on the ground.
    pub fn rectangle(start: impl Into<WorldPos>, direction: impl Into<Vec2>, reach: f32, width: f32) -> Self {
        Self {
            shape: TelegraphShape::Rectangle,
            width: Some(width),
            direction: direction.into(),
            ..Self::circle(start, reach)
        }
    }

    setters! {
        /// How many seconds it takes to fill.
        duration(seconds: f32) => duration = Some(lasting(seconds));
        /// Whose attack it is. The telegraph ends if the attacker is stunned, staggered or gone.
        attacker(id: u64) => attacker = Some(id);
        /// One of the theme's `[telegraph.looks]`, such as `"ally"`. An unknown name is the default.
        look(name: impl Into<Name>) => look = Some(name.into());
        /// Its colour. Its fill and border are as clear as its look has them, and clearer if this is.
        color(color: Color) => color = Some(color);
    }
}

impl From<Telegraph> for Event {
    #[inline]
    fn from(event: Telegraph) -> Self {
        Kind::Telegraph(event).into()
    }
}
