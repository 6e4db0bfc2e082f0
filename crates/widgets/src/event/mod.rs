//! What a game tells the HUD. The serde form of these is the fight script format.
//!
//! A widget's events are in its own folder. The list of built-in widgets makes [`Kind`] of them all.

pub(crate) mod camera;
mod gesture;
mod name;
pub(crate) mod own;
mod position;
mod seated;
mod view;

use hitstop_core::{Error, Result, Seat};
pub use name::Name;
pub use own::{HudWidget, Impact};
pub use position::WorldPos;
use serde::{Deserialize, de::value::StrDeserializer};
pub use view::EventView;

pub(crate) use crate::builtin::{Kind, Topic};
use crate::{files, limits};

/// Something that happened in the game, for [`Hud::send`](crate::Hud::send).
///
/// Those with optional parts are types that turn into events: [`Hit`](crate::Hit), [`Hurt`](crate::Hurt),
/// [`Enemy`](crate::Enemy), [`Boss`](crate::Boss), [`Resource`](crate::Resource), [`Combo`](crate::Combo),
/// [`Streak`](crate::Streak), [`Status`](crate::Status), [`Telegraph`](crate::Telegraph), [`Impact`] and
/// [`Burst`](crate::Burst). The functions here make the rest.
/// Durations are in seconds, clamped to a day. A NaN leaves what it would have changed as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub(crate) kind: Kind,
    /// The first, unless its kind is about a player.
    seat: Seat,
}

impl From<Kind> for Event {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self { kind, seat: Seat::FIRST }
    }
}

impl Event {
    /// This event, about one of several players. An event about the world or the whole HUD, such as an enemy or a
    /// pause, has no seat and stays as it is. See also [`Hud::send_to`](crate::Hud::send_to).
    #[inline]
    #[must_use]
    pub fn for_seat(mut self, seat: Seat) -> Self {
        if self.kind.topic().is_about_a_player() {
            self.seat = seat;
        }
        self
    }

    /// The player that it is about. That is the first, unless it [names another](Self::for_seat).
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Whether it shows that its player is in the game. A spare pad may work a menu without joining, and a player who
    /// has left may still have an arrow in the air.
    pub(crate) fn takes_its_seat(&self, has_left: bool) -> bool {
        if has_left {
            return matches!(self.kind, Kind::Health(_) | Kind::Energy(_) | Kind::Bar(_));
        }
        if let Kind::Value(value) = &self.kind {
            return value.name != crate::builtin::DEVICE;
        }
        let is_input =
            matches!(self.kind, Kind::Pointer(_) | Kind::Input(_) | Kind::Wheel(_) | Kind::Touch(_) | Kind::Adjust(_));
        !is_input && !matches!(self.kind, Kind::Leave(_) | Kind::Remove(_) | Kind::RemoveBar(_))
    }
}

impl Topic {
    /// The topics of these names in a script, each once.
    pub(crate) fn named(names: &[&str]) -> Result<Vec<Self>> {
        let mut topics = Vec::new();
        for name in names {
            let topic = Self::deserialize(StrDeserializer::new(name)).map_err(|fault: serde::de::value::Error| {
                Error::widget(files::friendlier(&fault.to_string()).replacen("name", "event", 1))
            })?;
            if !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        Ok(topics)
    }
}

pub(crate) fn normal() -> Name {
    "normal".into()
}

pub(crate) fn yes() -> bool {
    true
}

/// A duration as a script can hold it. NaN stays NaN.
pub(crate) fn lasting(seconds: f32) -> f32 {
    seconds.clamp(0.0, limits::SCRIPT_TIME.as_secs_f32())
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Defines what events hold, for those that are made by one function and have no public type.
macro_rules! payloads {
    ($($(#[$doc:meta])* $name:ident { $($(#[$serde:meta])* $field:ident: $kind:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$serde])* pub(crate) $field: $kind),* }
    )*};
}
pub(crate) use payloads;

/// Defines setters that take the value and give it back.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($($input:ident: $kind:ty)?) => $field:ident = $value:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self $(, $input: $kind)?) -> Self {
            self.$field = $value;
            self
        }
    )*};
}
pub(crate) use setters;
