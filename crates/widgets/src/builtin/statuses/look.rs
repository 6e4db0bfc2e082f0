use hitstop_core::{Color, Vec2};

use crate::theme::{
    Set, SkinChange,
    brush::Brush,
    look::{Spot, TextLook},
    looks,
};

looks! {
    StatusesLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        anchor: Vec2 as Share, position: Vec2 as Offset, shared: Spot, size: f32 as Length,
        overhead_size: f32 as Length, icon_size: f32 as Share, gap: f32 as Length, radius: f32 as Length, border: f32 as Length,
        background: Brush, harmful_background: Brush, spent: Color, stacks: TextLook, timer: TextLook, kinds: Set<StatusKind>,
        wrap: Wrap, shared_wrap: Wrap, overhead_wrap: Wrap,
    }
    Wrap { columns: u32 as Count, rows: u32 as Count }
    StatusKind { icon: String, color: Color, harmful: bool, priority: i32 as Offset }
}

impl StatusesLook {
    /// Whether a change of skin reaches what tiles show.
    pub(crate) fn is_changed_by(&self, change: &SkinChange) -> bool {
        change.number_format() || change.words(&["more"]) || self.kinds.values().any(|kind| change.art(&kind.icon))
    }
}
