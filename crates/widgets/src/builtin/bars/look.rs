use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;

use crate::theme::{
    look::{BarLook, Between, Blink, Gradient, TextLook},
    looks,
};

looks! {
    ResourceLook {
        anchor: Vec2 as Share, position: Vec2 as Offset, pitch: Vec2 as Offset, bar: BarLook, label: TextLook,
        label_gap: f32 as Length, numeric: bool, numeric_text: TextLook, incoming: Color, shield: Color,
        loss_flash: Blink, loss_shake: LossShake, gain_edge: GainEdge, full_glow: FullGlow, cost: CostLook,
        cost_text: TextLook, segments: Segments, low: Low,
    }
    LossShake { threshold: f32 as Share, distance: f32 as Length, ms: Millis as Time }
    GainEdge { color: Color, width: f32 as Length, ms: Millis as Time }
    FullGlow { color: Color, blur: f32 as Length, ms: Millis as Time, opacity: Between as Share }
    CostLook { color: Color, blink_ms: Millis as Time, gap: f32 as Length }
    Segments { count: u32 as Count, gap: f32 as Length, filled: Color, empty: Color, partial: Color }
    Low {
        threshold: f32 as Share, fill: Gradient, pulse_ms: Millis as Time, opacity: Between as Share,
        scale: Between as Scale, vignette: Color, alarm: Color,
    }
}
