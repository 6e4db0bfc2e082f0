use hitstop_core::Vec2;
use serde::{Deserialize, Serialize};

use super::{Name, WorldPos, is_default, lasting, normal, setters, yes};

/// A blow that the player lands: a damage number, a step of the combo, and game feel.
///
/// ```
/// use hitstop_widgets::Hit;
/// let blow = Hit::new([400.0, 300.0], 37.0).target(7).heavy().critical();
/// let poison_tick = Hit::new([400.0, 300.0], 2.0).target(7).quiet();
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
        let (pos, weight) = (pos.into(), Weight::Light);
        Self {
            pos,
            damage,
            target: None,
            kind: normal(),
            weight,
            critical: false,
            kill: false,
            combo: true,
            feel: true,
        }
    }

    setters! {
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
        /// Leaves the combo as it is.
        without_combo() => combo = false;
        /// Causes no shake, flash, stop, particles, rumble or sound.
        without_feel() => feel = false;
    }

    /// Only a number: no combo and no feel.
    #[must_use]
    pub fn quiet(self) -> Self {
        self.without_combo().without_feel()
    }
}

/// Creates or updates an enemy's overhead bars. What an update leaves unsaid stays as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    pub(crate) id: u64,
    pub(crate) pos: WorldPos,
    pub(crate) current: f64,
    pub(crate) max: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) rank: Option<Rank>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) name: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) posture: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rank {
    #[default]
    Minion,
    Elite,
}

impl Enemy {
    /// An enemy and its health. A new one is a minion, whose bar shows for a while after damage.
    #[inline]
    pub fn new(id: u64, pos: impl Into<WorldPos>, current: f64, max: f64) -> Self {
        Self { id, pos: pos.into(), current, max, rank: None, name: None, posture: None }
    }

    setters! {
        /// Makes it an elite, whose larger bar always shows.
        elite() => rank = Some(Rank::Elite);
        /// Makes it a minion again.
        minion() => rank = Some(Rank::Minion);
        /// The name over its bar.
        name(name: impl Into<Name>) => name = Some(name.into());
        /// How near its guard is to breaking, clamped to 0–1.
        posture(fraction: f32) => posture = Some(fraction.clamp(0.0, 1.0));
    }
}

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
        let shape = TelegraphShape::Circle;
        Self {
            shape,
            pos: center.into(),
            reach: radius,
            degrees: None,
            width: None,
            direction: Vec2::ZERO,
            duration: None,
            attacker: None,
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
    }
}
