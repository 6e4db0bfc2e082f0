use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;
use serde::Deserialize;

use crate::theme::{look::Between, looks};

looks! {
    EmitterLook {
        count: u32 as Count, shape: ParticleShape as Choice, size: f32 as Length, colors: [Color; 2], additive: bool,
        degrees: f32 as Degrees, speed: Between as Speed, life_ms: Millis as Time, drag: f32 as Share,
        gravity: f32 as Offset, scatter: Vec2 as Length, end_scale: f32 as Scale,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ParticleShape {
    Streak,
    Square,
    Soft,
}
