use hitstop_core::Color;
use hitstop_feel::Millis;

use crate::theme::{look::Blink, looks};

looks! {
    SpritesLook {
        windup: WindupLook, stunned: Color, invulnerable: Blink, block: Blink, ghosts: GhostsLook,
        dash_blur: f32 as Factor,
    }
    WindupLook { color: Color, ms: Millis as Time, count: u32 as Count }
    GhostsLook { color: Color, opacity: Vec<f32> as Share, every_ms: Millis as Time, fade_ms: Millis as Time }
}

impl WindupLook {
    /// Of all its pulses.
    pub(super) fn length(&self) -> Millis {
        Millis(self.ms.0 * self.count as f32)
    }
}

/// A share of a tint. One too faint to show is clear, so that a game can test for that.
pub(super) fn shown(color: Color, amount: f32) -> Color {
    let faded = color.faded(amount);
    if faded.alpha() > 0 { faded } else { Color::CLEAR }
}
