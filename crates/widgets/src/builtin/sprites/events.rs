use crate::event::{Event, Kind, WorldPos, lasting, payloads};

payloads! {
    Player { pos: WorldPos }
    Dash { from: WorldPos, to: WorldPos, duration: f32 }
    Invulnerable { duration: f32 }
}

impl Event {
    /// Where the player is. Damage arcs and block sparks start from here.
    pub fn player(pos: impl Into<WorldPos>) -> Self {
        Kind::Player(Player { pos: pos.into() }).into()
    }

    /// The player dashes, with ghosts, motion blur and invulnerability.
    pub fn dash(from: impl Into<WorldPos>, to: impl Into<WorldPos>, duration: f32) -> Self {
        Kind::Dash(Dash { from: from.into(), to: to.into(), duration: lasting(duration) }).into()
    }

    /// The player blinks for a while.
    pub fn invulnerable(duration: f32) -> Self {
        Kind::Invulnerable(Invulnerable { duration: lasting(duration) }).into()
    }
}
