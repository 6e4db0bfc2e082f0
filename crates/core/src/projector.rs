//! A camera fitted to a screen.

use glam::{Affine2, Mat2, Mat3, Mat3A, Mat4, Vec2, Vec2Swizzles, Vec3, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles, vec3};

use crate::{Camera, Rect, camera::View, lift::Lift, viewport::Screen};

/// A point with a smaller w is behind the camera.
pub(crate) const LEAST_W: f32 = 1e-5;

/// Which end of the host's depth buffer is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DepthOrder {
    Standard,
    Reversed,
}

impl DepthOrder {
    pub(crate) fn nearest(self) -> f32 {
        if self == Self::Standard { 0.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lens {
    /// It looks straight along z.
    Flat,
    Orthographic,
    Perspective,
}

/// Takes world points to pixels. Each column gives x and y times w, then w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projector {
    columns: [Vec3A; 4],
    /// Gives z times w.
    depths: Vec4,
    pub(crate) ground: [Vec3; 2],
    pub(crate) lens: Lens,
    /// `None` for a camera with no matrix.
    pub(crate) depth_order: Option<DepthOrder>,
    /// The pixel that it looks at.
    middle: Vec2,
    /// What w grows by in one unit of depth.
    w_per_unit: f32,
}

impl Projector {
    pub(crate) fn new(camera: Option<Camera>, screen: &Screen) -> Self {
        let camera = camera.unwrap_or(Camera::flat(screen.world_center, 1.0));
        let half = screen.pixels * 0.5;
        let fitted = |matrix: Mat4, half: Vec2| {
            (matrix.to_cols_array_2d().map(|[x, y, _, w]| vec3(x * half.x, -y * half.y, w)), matrix.row(2))
        };
        let (from_middle, depths) = match camera.view {
            View::Flat { center, zoom } => {
                let scale = screen.world_scale * zoom;
                ([Vec3::X * scale, Vec3::Y * scale, Vec3::ZERO, (-center * scale).extend(1.0)], Vec4::ZERO)
            }
            View::Matrix(matrix) => fitted(matrix, half),
            View::Square(matrix) => fitted(matrix, half.yy()),
        };
        let middle = half + camera.offset * screen.world_scale;
        let columns =
            from_middle.map(|column| (column.xy() * camera.punch + middle * column.z).extend(column.z).into());

        let ws = Vec4::from(from_middle.map(|column| column.z));
        let w_per_unit = ws.xyz().length();
        let mut is_reversed = camera.is_depth_reversed;
        let lens = if w_per_unit > 0.0 {
            // z is a multiple of w plus a constant, which is positive if z / w falls with distance.
            is_reversed = depths.w - depths.xyz().dot(ws.xyz()) / (w_per_unit * w_per_unit) * ws.w > 0.0;
            Lens::Perspective
        } else if from_middle[2].length() > from_middle[0].length().max(from_middle[1].length()) * 1e-5 {
            Lens::Orthographic
        } else {
            Lens::Flat
        };
        let order = if is_reversed { DepthOrder::Reversed } else { DepthOrder::Standard };
        let depth_order = (depths.xyz() != Vec3::ZERO || lens == Lens::Perspective).then_some(order);
        Self { columns, depths, ground: camera.ground, lens, depth_order, middle, w_per_unit }
    }

    #[inline]
    fn along(&self, vector: Vec3) -> Vec3A {
        self.columns[0] * vector.x + self.columns[1] * vector.y + self.columns[2] * vector.z
    }

    /// `None` behind the camera.
    #[inline]
    pub(crate) fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.along(point) + self.columns[3];
        let is_cut_off = self.lens == Lens::Orthographic && !(-1e-5..=1.0 + 1e-5).contains(&self.buffer_depth(point));
        (clip.z > LEAST_W && !is_cut_off).then(|| clip.xy() / clip.z)
    }

    #[inline]
    fn w(&self, point: Vec3) -> f32 {
        (self.along(point) + self.columns[3]).z
    }

    /// What the host's depth buffer would hold for a point.
    #[inline]
    pub(crate) fn buffer_depth(&self, point: Vec3) -> f32 {
        self.depths.dot(point.extend(1.0)) / self.w(point)
    }

    /// How far ahead a point is, in world units: of the eye, or with no perspective of the near plane.
    #[inline]
    pub(crate) fn depth(&self, point: Vec3) -> Option<f32> {
        if self.lens == Lens::Perspective {
            return Some(self.w(point) / self.w_per_unit);
        }
        let past_near = self.buffer_depth(point) - self.depth_order?.nearest();
        let units = past_near * self.columns[3].z / self.depths.xyz().length();
        Some(if self.depth_order == Some(DepthOrder::Reversed) { -units } else { units })
    }

    /// The eye of a perspective camera. For any other, the point of the ground that it looks at.
    pub(crate) fn viewpoint(&self) -> Option<Vec3> {
        if self.lens != Lens::Perspective {
            return self.ground_at(self.middle);
        }
        let [x, y, z, shift] = self.columns;
        Some((Mat3A::from_cols(x, y, z).as_dmat3().try_inverse()? * -shift.as_dvec3()).as_vec3())
    }

    /// Takes a plane's points to their pixels times w, and to w.
    pub(crate) fn plane(&self, origin: Vec3, [right, down]: [Vec3; 2]) -> Mat3 {
        Mat3A::from_cols(self.along(right), self.along(down), self.along(origin) + self.columns[3]).into()
    }

    /// A plane as a node is placed in it. In a 2D game it needs no lift, unless its depth is tested.
    pub(crate) fn frame(&self, origin: Vec3, axes: [Vec3; 2], tests_depth: bool) -> Option<(Affine2, Option<Lift>)> {
        if self.lens == Lens::Flat && !tests_depth {
            let [right, down] = axes.map(|axis| self.along(axis).xy() / self.columns[3].z);
            return Some((Affine2::from_cols(right, down, self.pixel(origin)?), None));
        }
        let plane = self.plane(origin, axes);
        let [right, down] = axes.map(|axis| self.depths.xyz().dot(axis));
        let z = vec3(right, down, self.depths.dot(origin.extend(1.0)));
        Some((Affine2::from_mat3(plane), Some(Lift { w: plane.row(2), z, is_plane: true })))
    }

    /// The point of the ground that is drawn at a pixel.
    pub(crate) fn ground_at(&self, pixel: Vec2) -> Option<Vec3> {
        let [right, down] = self.ground;
        let to_pixels = Mat3A::from_cols(self.along(right), self.along(down), self.columns[3]).as_dmat3();
        let found = to_pixels.try_inverse()? * pixel.extend(1.0).as_dvec3();
        let steps = (found.xy() / found.z).as_vec2();
        Some(right * steps.x + down * steps.y).filter(|point| found.z > 0.0 && point.is_finite())
    }

    /// Whether it only scales and shifts x and y, as a 2D camera does.
    pub(crate) fn is_flat(&self) -> bool {
        let [x, y, z, shift] = self.columns;
        x.yz() == Vec2::ZERO && y.xz() == Vec2::ZERO && z == Vec3A::ZERO && shift.z == 1.0
    }

    /// What [`pixel`](Self::pixel) gives if the projector [`is_flat`](Self::is_flat).
    #[inline(always)]
    pub(crate) fn flat_pixel(&self, point: Vec3) -> Vec2 {
        // A z that is not finite still makes it NaN.
        point.xy() * Vec2::new(self.columns[0].x, self.columns[1].y) + (self.columns[3].xy() + point.z * 0.0)
    }

    /// Which way `to` lies from `from` on screen. Seen from the camera itself, ahead is up, as on a map.
    pub(crate) fn bearing(&self, from: Vec3, to: Vec3, screen: Vec2) -> Vec2 {
        let step = self.along(to - from);
        // At the eye itself a point's pixel is only rounding.
        let is_past_near = self.lens != Lens::Perspective || (0.0..=1.0).contains(&self.buffer_depth(from));
        let pixel =
            self.pixel(from).filter(|pixel| is_past_near && (*pixel - self.middle).abs().cmple(screen * 1.5).all());
        match pixel {
            Some(pixel) => step.xy() - pixel * step.z,
            None if self.lens != Lens::Perspective => step.xy(),
            None => {
                let [x, y, z, _] = self.columns.map(|column| column.xy() - self.middle * column.z);
                let right = vec3(x.x, y.x, z.x).normalize_or_zero();
                let forward = Vec3::from([0, 1, 2].map(|axis| self.columns[axis].z)) / self.w_per_unit;
                // However far it looks up or down, ahead lies along the ground. Straight down, it is the screen's up.
                let upward = self.ground[1].cross(self.ground[0]).normalize_or_zero();
                let level = |vector: Vec3| vector - upward * vector.dot(upward);
                let ahead = Some(level(forward)).filter(|ahead| ahead.length() > 1e-3);
                let ahead = ahead.unwrap_or(level(-vec3(x.y, y.y, z.y))).normalize_or_zero();
                Vec2::new(right.dot(to - from), -ahead.dot(to - from))
            }
        }
    }

    /// Where a marker for a point goes within `room`, and the way to turn to it if it is not there.
    pub(crate) fn edge(&self, point: Vec3, room: Rect) -> (Vec2, Option<Vec2>) {
        if let Some(pixel) = self.pixel(point).filter(|&pixel| room.contains(pixel)) {
            return (pixel, None);
        }
        // Without dividing by w, a point behind the camera stays on its own side.
        let clip = self.along(point) + self.columns[3];
        let mut aside = clip.xy() - self.middle * clip.z;
        if clip.z < 0.0 && aside.y < 0.0 {
            // The top edge reads as ahead, so what is behind goes there only if it is more above than behind.
            let downs = Vec3::from([0, 1, 2].map(|axis| self.columns[axis].y - self.middle.y * self.columns[axis].z));
            aside.y = (aside.y - clip.z * downs.length() / self.w_per_unit).min(0.0);
        }
        let is_dead_behind = aside.length() < clip.z.abs() * 0.5;
        let direction = aside.try_normalize().filter(|_| !is_dead_behind).unwrap_or(Vec2::Y);
        let middle = self.middle.max(room.min).min(room.max);
        let room_ahead = Vec2::select(direction.cmpgt(Vec2::ZERO), room.max - middle, middle - room.min);
        (middle + direction * (room_ahead / direction.abs().max(Vec2::splat(1e-9))).min_element(), Some(direction))
    }

    /// How the ground's two directions look on screen at a point, in pixels.
    pub(crate) fn ground_axes(&self, point: Vec3) -> Mat2 {
        let clip = self.along(point) + self.columns[3];
        let [right, down] = self.ground.map(|axis| {
            let step = self.along(axis);
            (step.xy() - clip.xy() / clip.z * step.z) / clip.z
        });
        Mat2::from_cols(right, down)
    }
}
