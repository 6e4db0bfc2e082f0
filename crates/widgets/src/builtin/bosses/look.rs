use hitstop_core::{Color, Vec2};

use crate::{
    gauge::{BarLook, Emblem},
    theme::{
        brush::Brush,
        look::{Motion, Spot, TextLook},
        looks,
    },
};

looks! {
    BossLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        shared: Spot, emblem: Emblem, name_anchor: Vec2 as Share, name_position: Vec2 as Offset,
        trail_height: f32 as Share, trail_pace: f32 as Factor,
        anchor: Vec2 as Share, position: Vec2 as Offset, bar: BarLook, shared_width: f32 as Length,
        between: f32 as Length, frame: Brush, frame_trim: Color, frame_margin: Vec2 as Length,
        phase_count: u32 as Count, divider: Color, divider_width: f32 as Length, name: TextLook, title: TextLook,
        gap: f32 as Length,
    }
}

impl BossLook {
    pub(super) fn motion(&self, usual: &Motion) -> Motion {
        Motion { trail_speed: (usual.trail_speed * self.trail_pace).max(1.0), ..*usual }
    }
}
