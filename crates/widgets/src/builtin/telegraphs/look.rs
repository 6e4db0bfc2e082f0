use hitstop_core::Color;
use hitstop_feel::{Ease, Millis};

use crate::theme::looks;

looks! {
    TelegraphLook {
        fill: Color, waiting: Color, border_color: Color, border: f32 as Length, ease: Ease,
        default_ms: Millis as Time, fade_ms: Millis as Time,
    }
}
