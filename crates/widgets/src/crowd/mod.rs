//! What numbers and nameplates use to keep clear of each other.
//!
//! Places are chosen only at moments that do not depend on the frame rate: when events come, and at the steps of the
//! game clock. Between those, labels glide on springs, which have a closed form.

mod cover;
mod grid;
pub(crate) mod look;
mod motion;
mod players;
mod screen_hud;
mod search;

pub(crate) use cover::Cover;
pub(crate) use grid::Grid;
use hitstop_core::Rect;
pub(crate) use look::{DeclutterLook, DistanceLook};
pub(crate) use motion::{Course, Duck, Glide, passage};
pub(crate) use players::Players;
pub(crate) use screen_hud::ScreenHud;
pub(crate) use search::{Search, offsets_that_touch};

/// Lists of labels start with room for this many, so that a fight which grows busier seldom allocates.
pub(crate) const USUAL_LABELS: usize = 128;

/// A number or a nameplate as it was last drawn, for a game that places things of its own round them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownLabel {
    /// The rectangle round it, on the canvas.
    pub rect: Rect,
    /// From 0 to 1.
    pub opacity: f32,
    /// The enemy that it is about.
    pub target: Option<u64>,
    /// The damage that a number stands for. For a word or a nameplate it is 0.
    pub amount: f64,
}

/// Scales a rectangle round the origin.
#[inline]
pub(crate) fn scaled(rect: Rect, scale: f32) -> Rect {
    Rect { min: rect.min * scale, max: rect.max * scale }
}
