//! What lifts a node off the screen and into the world: its depth, and on a plane its perspective.

use glam::{Affine2, Mat3, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

use crate::{
    Rect,
    projector::LEAST_W,
    store::table::{Row, RowId},
};

/// It goes with an affine transform, which then gives the pixel times w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lift {
    /// The dot product of each with (x, y, 1) gives w, and z times w.
    pub(crate) w: Vec3,
    pub(crate) z: Vec3,
    /// Otherwise it faces the camera, and w is 1.
    pub(crate) is_plane: bool,
}

impl Lift {
    /// At one value of the depth buffer.
    pub(crate) fn facing(depth: f32) -> Self {
        Self { w: Vec3::Z, z: Vec3::Z * depth.clamp(0.0, 1.0), is_plane: false }
    }

    /// For a child that is placed in it.
    pub(crate) fn of_child(self, local: Affine2) -> Self {
        let carried =
            |line: Vec3| (local.matrix2.transpose() * line.xy()).extend(line.xy().dot(local.translation) + line.z);
        Self { w: carried(self.w), z: carried(self.z), ..self }
    }

    pub(crate) fn matrix(self, to_pixels: Affine2) -> Mat3 {
        let Affine2 { matrix2, translation } = to_pixels;
        Mat3::from_cols(matrix2.x_axis.extend(self.w.x), matrix2.y_axis.extend(self.w.y), translation.extend(self.w.z))
    }

    /// For something of this size, if that is known.
    pub(crate) fn companion_row(self, size: Option<Vec2>, clip: RowId) -> Row {
        let passes_camera =
            size.is_none_or(|size| self.w.z + (self.w.xy() * size).min(Vec2::ZERO).element_sum() <= 0.0);
        let [[wx, wy, w], [zx, zy, z]] = [self.w, self.z].map(|line| line.to_array().map(f32::to_bits));
        [wx, wy, w, clip.0, zx, zy, z, u32::from(self.is_plane) | u32::from(passes_camera) << 1]
    }

    /// Whether a point lies between the near and the far plane.
    pub(crate) fn shows(self, local: Vec2) -> bool {
        let [w, z] = [self.w, self.z].map(|line| line.dot(local.extend(1.0)));
        w > LEAST_W && (0.0..=w).contains(&z)
    }

    /// The rectangle of pixels round the part of a box that lies between the near and the far plane.
    pub(crate) fn bounds(self, to_pixels: Affine2, size: Vec2) -> Option<Rect> {
        let in_clip_space = |corner: Vec2| {
            let point = (corner * size).extend(1.0);
            to_pixels.transform_point2(point.xy()).extend(self.z.dot(point)).extend(self.w.dot(point))
        };
        let mut outline: SmallVec<[Vec4; 8]> =
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(in_clip_space).into_iter().collect();
        let sides: [fn(Vec4) -> f32; 3] = [|point| point.z, |point| point.w - point.z, |point| point.w - LEAST_W];
        for inside in sides {
            let mut kept = SmallVec::new();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                if inside(from) >= 0.0 {
                    kept.push(from);
                }
                if (inside(from) >= 0.0) != (inside(to) >= 0.0) {
                    kept.push(from.lerp(to, inside(from) / (inside(from) - inside(to))));
                }
            }
            outline = kept;
        }
        (!outline.is_empty()).then(|| Rect::around(outline.iter().map(|point| point.xy() / point.w.max(LEAST_W))))
    }
}
