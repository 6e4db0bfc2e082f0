use hitstop_core::{Color, Vec2};
use hitstop_feel::{Ease, Millis};

use crate::{
    gauge::BarLook,
    theme::{
        Set,
        brush::{Brush, Colors, ImageName},
        look::{Between, Blink, Punch, Spot, TextLook},
        looks,
    },
};

looks! {
    ComboLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        show_label: bool, rank_text: TextLook, rank_anchor: Vec2 as Share, rank_position: Vec2 as Offset,
        show_timer: bool, timer: BarLook, timer_position: Vec2 as Offset,
        anchor: Vec2 as Share, position: Vec2 as Offset, shared: Spot, timeout_ms: Millis as Time, gap: f32 as Length,
        padding: Vec2 as Length, radius: f32 as Length, softness: f32 as Length, label: TextLook, number: TextLook, multiplier: TextLook,
        scaling: TextLook, scaling_by_hits: Vec<f32> as Factor, scaling_from: u32 as Amount, punch: Punch,
        shake: ComboShake, warning: ComboWarning, drop: ComboDrop, fire: [Color; 2], lightning: Blink,
        tiers: Set<Tier>,
    }
    ComboShake { from: u32 as Amount, distance: f32 as Length, ms: Millis as Time }
    ComboWarning {
        last_ms: Millis as Time, pulse_ms: Millis as Time, scale: Between as Scale, opacity: Between as Share,
    }
    ComboDrop { scale: f32 as Scale, ms: Millis as Time, ease: Ease }
    Tier {
        from: u32 as Amount, color: Colors, stroke_color: Color, background: Brush, rank: String, image: ImageName,
        glow: Color,
        glow_blur: f32 as Length, glow_pulse_ms: Millis as Time, burst: String, fire: bool, lightning: bool,
    }
}

impl ComboLook {
    /// The index of the tier that a count has reached.
    pub(super) fn tier_of(&self, count: u32) -> usize {
        let reached = self.tiers.values().enumerate().filter(|(_, tier)| tier.from <= count);
        reached.max_by_key(|(_, tier)| tier.from).map_or(0, |(index, _)| index)
    }
}
