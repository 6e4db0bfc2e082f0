use hitstop_core::{Color, Vec2};

use crate::theme::{
    look::{BarLook, TextLook},
    looks,
};

looks! {
    BossLook {
        anchor: Vec2 as Share, position: Vec2 as Offset, bar: BarLook, shared_width: f32 as Length,
        between: f32 as Length, frame: Color, frame_trim: Color, frame_margin: Vec2 as Length,
        phase_count: u32 as Count, divider: Color, divider_width: f32 as Length, name: TextLook, title: TextLook,
        gap: f32 as Length,
    }
}
