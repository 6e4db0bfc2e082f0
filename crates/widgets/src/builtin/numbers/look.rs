use hitstop_core::Vec2;
use hitstop_feel::{Ease, Millis};

use crate::{
    Hit, Name,
    builtin::Importance,
    theme::{
        Set,
        look::{Punch, TextLook},
        looks,
    },
};

looks! {
    NumbersLook {
        visible: bool, scale: f32 as WidgetScale,
        offset: Vec2 as Offset, scatter: f32 as Length, merge_ms: Millis as Time, stack_step: f32 as Offset,
        stack_count: u32 as Count, short_from: f64 as Amount, typical_amount: f64 as Amount,
        total_line: f32 as Length, kill_burst: Name,
        tick: ImportanceLook, other: ImportanceLook, kinds: Set<NumberKind>,
    }
    ImportanceLook { scale: f32 as Scale, opacity: f32 as Share, combo: bool, feel: bool }
    /// Each of `sizes` is an amount, and the font size from that amount up.
    NumberKind {
        text: TextLook, sizes: Vec<(f64, f32)> as Amount, scale: f32 as Scale, format: String, rise: f32 as Offset,
        life_ms: Millis as Time, ease: Ease, fade_ms: Millis as Time, drift: f32 as Length, drift_ease: Ease,
        wobble: f32 as Length, wobble_ms: Millis as Time, punch: Punch, burst: Name, combo: bool, impact: Name,
    }
}

impl NumbersLook {
    #[inline]
    pub(crate) fn importance(&self, importance: Importance) -> &ImportanceLook {
        match importance {
            Importance::Normal => &ImportanceLook { scale: 1.0, opacity: 1.0, combo: true, feel: true },
            Importance::Tick => &self.tick,
            Importance::Other => &self.other,
        }
    }

    pub(crate) fn counts_for_combo(&self, hit: &Hit) -> bool {
        self.kinds.get(&hit.kind).combo && self.importance(hit.importance).combo
    }

    /// The index of the kind of this name, or else of the default.
    #[inline]
    pub(super) fn index_of(&self, kind: &str) -> u16 {
        self.kinds.index_of(kind).unwrap_or(0) as u16
    }

    #[inline]
    pub(super) fn kind(&self, index: u16) -> &NumberKind {
        self.kinds.at(index.into())
    }
}
