use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;

use crate::{
    gauge::{BarLook, Emblem},
    theme::{
        brush::Brush,
        look::{Between, Blink, TextLook},
        looks,
    },
};

looks! {
    ResourceLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        emblem: Emblem, show_label: bool, label_anchor: Vec2 as Share, label_position: Vec2 as Offset,
        numeric_anchor: Vec2 as Share, numeric_position: Vec2 as Offset, numeric_format: String,
        anchor: Vec2 as Share, position: Vec2 as Offset, pitch: Vec2 as Offset, bar: BarLook, label: TextLook,
        label_gap: f32 as Length, numeric: bool, numeric_text: TextLook, incoming: Brush, shield: Brush,
        loss_flash: Blink, loss_shake: LossShake, gain_edge: GainEdge, full_glow: FullGlow, cost: CostLook,
        cost_text: TextLook, segments: Segments, low: Low,
    }
    LossShake { threshold: f32 as Share, distance: f32 as Length, ms: Millis as Time }
    GainEdge { color: Color, width: f32 as Length, ms: Millis as Time }
    FullGlow { color: Color, blur: f32 as Length, ms: Millis as Time, opacity: Between as Share }
    CostLook { color: Color, blink_ms: Millis as Time, gap: f32 as Length }
    Segments { count: u32 as Count, gap: f32 as Length, filled: Brush, empty: Brush, partial: Brush }
    Low {
        threshold: f32 as Share, fill: Brush, pulse_ms: Millis as Time, opacity: Between as Share,
        scale: Between as Scale, vignette: Color, alarm: Color,
    }
}
