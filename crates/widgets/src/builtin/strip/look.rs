use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;

use crate::theme::{
    look::{Blink, Punch, TextLook},
    looks,
};

looks! {
    StripLook {
        card: Vec2 as Length, gap: f32 as Length, peek: f32 as Offset, margin: f32 as Length,
        hover_zone: f32 as Length, wave_radius: f32 as Length, wave_slide: f32 as Offset, wave_scale: f32 as Scale,
        spring: SpringLook, jiggle: Jiggle, pop: Punch, flash: Blink, cooldown: Color, skew: f32 as Share,
        sheen: f32 as Share, radius: f32 as Length, border: f32 as Length, face: Color, border_color: Color,
        icon_color: Color, shadow: Color, name: TextLook, tooltip_delay_ms: Millis as Time,
        smallest: f32 as Share, meter: Color,
    }
    SpringLook { hertz: f32 as Hertz, damping: f32 as Damping }
    Jiggle { hertz: f32 as Hertz, damping: f32 as Damping, focus: f32 as Factor, fired: f32 as Factor }
}

impl StripLook {
    /// How far from the edge a resting card's centre is.
    pub(super) fn resting(&self) -> f32 {
        self.peek + self.card.x * 0.5
    }

    /// The same for a card that is off screen.
    pub(super) fn away(&self) -> f32 {
        -self.card.x * 1.5
    }
}
