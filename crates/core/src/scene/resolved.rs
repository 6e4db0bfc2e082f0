//! Where a node ends up on screen, and how it looks there.

use glam::{Affine2, Vec2};

use crate::{
    Color, Rect,
    store::table::{ROW_ADDITIVE, ROW_SNAP, ROW_TINT, Row, RowId, pose_row, strength},
};

/// What a node's ancestors and its own placement come to. Its children start from this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolved {
    pub(crate) to_pixels: Affine2,
    pub(crate) size: Vec2,
    pub(super) opacity: f32,
    pub(super) tint: Color,
    pub(super) snap: bool,
    pub(super) additive: bool,
    pub(super) shown: bool,
    pub(crate) clip: Clip,
}

/// What a node's own clip and those above it come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clip {
    /// The row of the nearest clip.
    pub(super) row: RowId,
    /// The upright rectangle that all the clips leave, in pixels.
    pub(crate) bounds: Rect,
    /// The nearest rounded or turned clip, which starts the chain that the shader walks.
    pub(super) nearest_shaped: RowId,
    /// The links in that chain.
    pub(super) shaped_count: u8,
}

impl Resolved {
    pub(super) const HIDDEN: Self = Self {
        to_pixels: Affine2::IDENTITY,
        size: Vec2::ZERO,
        opacity: 1.0,
        tint: Color::WHITE,
        snap: false,
        additive: false,
        shown: false,
        clip: Clip { row: RowId::NONE, bounds: Rect::EVERYTHING, nearest_shaped: RowId::NONE, shaped_count: 0 },
    };

    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.to_pixels.matrix2.x_axis.y == 0.0 && self.to_pixels.matrix2.y_axis.x == 0.0
    }

    #[inline]
    pub(super) fn snaps(&self) -> bool {
        self.snap && self.is_upright()
    }

    #[inline]
    pub(super) fn flags(&self) -> u32 {
        let snap = if self.snaps() { ROW_SNAP } else { 0 };
        let additive = if self.additive { ROW_ADDITIVE } else { 0 };
        snap | additive
    }

    #[inline]
    pub(super) fn row(&self) -> Row {
        let strength = strength(self.opacity, self.tint, self.to_pixels.matrix2.determinant());
        pose_row(self.to_pixels, self.tint.bits() & ROW_TINT | self.flags(), strength, self.clip.row)
    }

    /// Whether a bitmap made for `scale` lands on the pixels one for one.
    pub(super) fn is_unscaled(&self, scale: f32) -> bool {
        let axes = self.to_pixels.matrix2;
        self.is_upright() && axes.x_axis.x == scale && axes.y_axis.y == scale
    }

    pub(crate) fn pixel_bounds(&self) -> Rect {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Rect::around(corners.map(|corner| self.to_pixels.transform_point2(corner * self.size)))
    }
}
