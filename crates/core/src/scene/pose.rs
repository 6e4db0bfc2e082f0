use glam::{Affine2, Vec2, Vec3};

use super::{flatten::turned, node::Flat};
use crate::{Color, camera::Projector};

/// Where a pool item is. One that holds NaN hides the item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub(super) world: Option<Vec3>,
    position: Vec2,
    scale: Vec2,
    pub(super) rotation: f32,
    opacity: f32,
    tint: Color,
}

impl Pose {
    /// At a position in the pool's node.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            world: None,
            position: position.into(),
            scale: Vec2::ONE,
            rotation: 0.0,
            opacity: 1.0,
            tint: Color::WHITE,
        }
    }

    /// At a world point, moved by `offset` in the pool's units. It keeps its size, and hides behind the camera.
    #[inline]
    pub fn at_world(point: impl Into<Vec3>, offset: impl Into<Vec2>) -> Self {
        Self { world: Some(point.into()), ..Self::at(offset) }
    }

    /// Scales both axes round the item's origin.
    #[inline]
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy([scale; 2])
    }

    /// Scales each axis.
    #[inline]
    #[must_use]
    pub fn scale_xy(self, scale: impl Into<Vec2>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Turns the item clockwise, in radians.
    #[inline]
    #[must_use]
    pub fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Fades the item. Clamped to 0–1.
    #[inline]
    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// Multiplies the item's colours.
    #[inline]
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    #[inline]
    pub(super) fn within(&self, pool: &Flat, projector: &Projector) -> Flat {
        let origin = self.world.map_or(Some(pool.to_pixels.translation), |point| projector.pixel(point));
        let axes = pool.to_pixels.matrix2;
        let translation = origin.unwrap_or(Vec2::NAN) + axes * self.position;
        let to_pixels = Affine2 { matrix2: axes * turned(self.scale, self.rotation), translation };
        Flat { to_pixels, opacity: pool.opacity * self.opacity, tint: pool.tint.times(self.tint), ..*pool }
    }
}
