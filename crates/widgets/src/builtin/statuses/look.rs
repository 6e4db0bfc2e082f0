use hitstop_core::{Color, Vec2};

use crate::theme::{
    Set, SkinChange,
    look::{Spot, TextLook},
    looks,
};

looks! {
    StatusesLook {
        anchor: Vec2 as Share, position: Vec2 as Offset, shared: Spot, size: f32 as Length,
        overhead_size: f32 as Length, gap: f32 as Length, radius: f32 as Length, border: f32 as Length,
        background: Color, spent: Color, stacks: TextLook, timer: TextLook, kinds: Set<StatusKind>,
    }
    StatusKind { icon: String, color: Color, harmful: bool }
}

impl StatusesLook {
    /// From one tile of this size to the next.
    pub(super) fn pitch(&self, size: f32) -> f32 {
        size + self.gap * size / self.size.max(1.0)
    }

    /// Whether a change of skin reaches what tiles show.
    pub(crate) fn is_changed_by(&self, change: &SkinChange) -> bool {
        change.number_format() || self.kinds.values().any(|kind| change.art(&kind.icon))
    }
}
