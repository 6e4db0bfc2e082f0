//! Where a node ends up on screen, and how it looks there.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3Swizzles};

use crate::{
    Color, Rect,
    lift::Lift,
    store::table::{ROW_ADDITIVE, ROW_LIFTED, ROW_SNAP, ROW_TINT, Row, RowId, pose_row, strength},
};

/// What a node's ancestors and its own placement come to. Its children start from this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Resolved {
    /// On a plane of the world it gives the pixel times w.
    pub(crate) to_pixels: Affine2,
    pub(super) lift: Option<Lift>,
    /// It is in a layer that tests the host's depth, so it has a lift.
    pub(super) tests_depth: bool,
    /// The angle at which the edge marker that it is in points.
    pub(super) heading: f32,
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
    /// One of them lies on a plane, or has a mask.
    pub(super) is_extra: bool,
}

impl Resolved {
    pub(super) const HIDDEN: Self = Self {
        to_pixels: Affine2::IDENTITY,
        lift: None,
        tests_depth: false,
        heading: 0.0,
        size: Vec2::ZERO,
        opacity: 1.0,
        tint: Color::WHITE,
        snap: false,
        additive: false,
        shown: false,
        clip: Clip {
            row: RowId::NONE,
            bounds: Rect::EVERYTHING,
            nearest_shaped: RowId::NONE,
            shaped_count: 0,
            is_extra: false,
        },
    };

    /// Its lift, if it lies on a plane of the world.
    #[inline]
    pub(super) fn plane(&self) -> Option<Lift> {
        self.lift.filter(|lift| lift.is_plane)
    }

    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.to_pixels.matrix2.x_axis.y == 0.0 && self.to_pixels.matrix2.y_axis.x == 0.0 && self.plane().is_none()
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

    /// Takes its points to their pixels times w, and to w.
    pub(super) fn matrix(&self) -> Mat3 {
        self.lift.map_or(self.to_pixels.into(), |lift| lift.matrix(self.to_pixels))
    }

    #[inline]
    pub(super) fn strength(&self) -> f32 {
        let determinant =
            if self.lift.is_some() { self.matrix().determinant() } else { self.to_pixels.matrix2.determinant() };
        strength(self.opacity, self.tint, determinant)
    }

    /// Only one with a lift reads `companion`.
    #[inline]
    pub(super) fn row(&self, companion: RowId) -> Row {
        let style = self.tint.bits() & ROW_TINT | self.flags();
        match self.lift {
            None => pose_row(self.to_pixels, style, self.strength(), self.clip.row),
            Some(_) => pose_row(self.to_pixels, style | ROW_LIFTED, self.strength(), companion),
        }
    }

    /// Whether a bitmap made for `scale` lands on the pixels one for one.
    pub(super) fn is_unscaled(&self, scale: f32) -> bool {
        let axes = self.to_pixels.matrix2;
        self.is_upright() && axes.x_axis.x == scale && axes.y_axis.y == scale
    }

    /// The point of its own that is seen at a pixel. On a plane it is NaN if that is not in front of the camera.
    pub(super) fn local(&self, pixel: Vec2) -> Vec2 {
        let Some(lift) = self.plane() else { return self.to_pixels.inverse().transform_point2(pixel) };
        let found = self.matrix().as_dmat3().inverse() * pixel.extend(1.0).as_dvec3();
        Some((found.xy() / found.z).as_vec2()).filter(|&local| lift.shows(local)).unwrap_or(Vec2::NAN)
    }

    /// What one unit right and one down become in pixels. On a plane, that is in the middle of what the screen shows.
    pub(super) fn axes(&self, screen: Vec2) -> Mat2 {
        if self.plane().is_none() {
            return self.to_pixels.matrix2;
        }
        let seen = self.pixel_bounds().intersection(Rect::new(Vec2::ZERO, screen)).at([0.5; 2]);
        let local = Some(self.local(seen)).filter(|local| local.is_finite()).unwrap_or(self.size * 0.5);
        let matrix = self.matrix();
        let clip = matrix * local.max(Vec2::ZERO).min(self.size).extend(1.0);
        let [right, down] =
            [matrix.x_axis, matrix.y_axis].map(|step| (step.xy() - clip.xy() / clip.z * step.z) / clip.z);
        Mat2::from_cols(right, down)
    }

    /// The axes of a label that is pinned to the world from within it. `scale` is the canvas's.
    pub(super) fn facing_axes(&self, scale: f32) -> Mat2 {
        if self.plane().is_some() { Mat2::from_diagonal(Vec2::splat(scale)) } else { self.to_pixels.matrix2 }
    }

    /// Whether it lies on a plane, and the camera cuts all of it off.
    pub(super) fn is_cut_off(&self) -> bool {
        self.plane().is_some_and(|lift| lift.bounds(self.to_pixels, self.size).is_none())
    }

    pub(crate) fn pixel_bounds(&self) -> Rect {
        if let Some(lift) = self.plane() {
            return lift.bounds(self.to_pixels, self.size).unwrap_or_default();
        }
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Rect::around(corners.map(|corner| self.to_pixels.transform_point2(corner * self.size)))
    }
}
