use hitstop_core::Color;
use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, WorldPos, is_default, lasting, payloads, setters};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) team: Option<Team>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) look: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) color: Option<Color>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hidden: Option<bool>,
}

/// Whose side an [`Enemy`] is on. Allies and neutrals have the theme's looks of those names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Team {
    /// Against the player.
    #[default]
    Enemy,
    /// With the player.
    Ally,
    /// Neither.
    Neutral,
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
        Self {
            id,
            pos: pos.into(),
            current,
            max,
            rank: None,
            name: None,
            posture: None,
            team: None,
            look: None,
            color: None,
            hidden: None,
        }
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
        /// Whose side it is on.
        team(team: Team) => team = Some(team);
        /// One of the theme's `[enemies.looks]`, in place of its team's. An empty or unknown name is none.
        look(name: impl Into<Name>) => look = Some(name.into());
        /// The colour of its bar, over that of its look. [`Color::CLEAR`] is none.
        color(color: Color) => color = Some(color);
        /// Whether the world hides it, as a wall does. Its plate and its numbers then fade.
        hidden(is_hidden: bool) => hidden = Some(is_hidden);
    }
}

impl From<Enemy> for Event {
    #[inline]
    fn from(event: Enemy) -> Self {
        Kind::Enemy(event).into()
    }
}

payloads! {
    EnemyMoved { id: u64, pos: WorldPos }
    EnemyGone { id: u64 }
    Windup { id: u64, duration: f32 }
    Target { #[serde(skip_serializing_if = "Option::is_none")] id: Option<u64> }
    /// With no id, it is the player's.
    Stun { #[serde(skip_serializing_if = "Option::is_none")] id: Option<u64>, duration: f32 }
}

impl Event {
    /// Moves an enemy or boss, and changes nothing else.
    #[inline]
    pub fn enemy_moved(id: u64, pos: impl Into<WorldPos>) -> Self {
        Kind::EnemyMoved(EnemyMoved { id, pos: pos.into() }).into()
    }

    /// Removes an enemy or boss, with its telegraphs. Its numbers float on.
    pub fn enemy_gone(id: u64) -> Self {
        Kind::EnemyGone(EnemyGone { id }).into()
    }

    /// An enemy is about to attack: it flashes, and shows a warning mark.
    pub fn windup(id: u64, duration: f32) -> Self {
        Kind::Windup(Windup { id, duration: lasting(duration) }).into()
    }

    /// An enemy is in hitstun, which ends its wind-up and telegraphs. A long one shows stars.
    pub fn stun(id: u64, duration: f32) -> Self {
        Kind::Stun(Stun { id: Some(id), duration: lasting(duration) }).into()
    }

    /// The player's current target, or none. Its plate is marked, always shows, and has the first choice of place.
    pub fn target(id: impl Into<Option<u64>>) -> Self {
        Kind::Target(Target { id: id.into() }).into()
    }

    /// The player is in hitstun.
    pub fn player_stun(duration: f32) -> Self {
        Kind::Stun(Stun { id: None, duration: lasting(duration) }).into()
    }
}
