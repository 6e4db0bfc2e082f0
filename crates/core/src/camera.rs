use glam::{Mat2, Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec3Swizzles, vec3};

use crate::{geometry::clamp_or, viewport::Screen};

/// The host's camera, which nodes pinned to the world follow.
///
/// ```
/// use hitstop_core::{Camera, Scene, Viewport, vec3};
/// let mut scene = Scene::new();
/// scene.set_viewport(Viewport::new(800, 600));
/// scene.set_camera(Some(Camera::flat([1000.0, 0.0], 2.0)));
/// assert_eq!(scene.project(vec3(1010.0, 0.0, 0.0)).unwrap().to_array(), [420.0, 300.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    view: View,
    ground: [Vec3; 2],
    offset: Vec2,
    punch: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum View {
    Flat { center: Vec2, zoom: f32 },
    Matrix(Mat4),
}

impl Camera {
    /// A 2D camera, with y down, that looks at `center`. At a zoom of 1 a world unit is a canvas unit before any UI
    /// scale.
    pub fn flat(center: impl Into<Vec2>, zoom: f32) -> Self {
        let view = View::Flat { center: center.into(), zoom };
        Self { view, ground: [Vec3::X, Vec3::Y], offset: Vec2::ZERO, punch: 1.0 }
    }

    /// A camera from the matrix that takes the world to wgpu's clip space, given by columns. The ground lies along x
    /// and z.
    pub fn from_view_projection(columns: [[f32; 4]; 4]) -> Self {
        let view = View::Matrix(Mat4::from_cols_array_2d(&columns));
        Self { view, ground: [Vec3::X, Vec3::Z], offset: Vec2::ZERO, punch: 1.0 }
    }

    /// The world vectors that one unit right and one unit down become for a node that lies on the ground.
    #[must_use]
    pub fn ground(self, right: impl Into<Vec3>, down: impl Into<Vec3>) -> Self {
        Self { ground: [right.into(), down.into()], ..self }
    }

    /// Moves the picture by `offset`, in units of a flat world at a zoom of 1, and enlarges it by `zoom` round the
    /// middle, as game feel does.
    #[must_use]
    pub fn shaken(self, offset: impl Into<Vec2>, zoom: f32) -> Self {
        let offset = Some(offset.into()).filter(|offset| offset.is_finite()).unwrap_or_default();
        Self { offset, punch: clamp_or(zoom, 0.01, 100.0, 1.0), ..self }
    }

    pub(crate) fn is_finite(self) -> bool {
        let view = match self.view {
            View::Flat { center, zoom } => center.is_finite() && zoom.is_finite(),
            View::Matrix(matrix) => matrix.is_finite(),
        };
        view && self.ground.iter().all(|axis| axis.is_finite())
    }
}

/// Takes world points to pixels. Each column gives x and y times w, then w.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projector {
    columns: [Vec3A; 4],
    ground: [Vec3; 2],
}

impl Projector {
    pub(crate) fn new(camera: Option<Camera>, screen: &Screen) -> Self {
        let camera = camera.unwrap_or(Camera::flat(screen.world_center, 1.0));
        let from_middle = match camera.view {
            View::Flat { center, zoom } => {
                let scale = screen.world_scale * zoom;
                [Vec3::X * scale, Vec3::Y * scale, Vec3::ZERO, (-center * scale).extend(1.0)]
            }
            View::Matrix(matrix) => {
                let half = screen.pixels * 0.5;
                matrix.to_cols_array_2d().map(|[x, y, _, w]| vec3(x * half.x, -y * half.y, w))
            }
        };
        let middle = screen.pixels * 0.5 + camera.offset * screen.world_scale;
        let columns =
            from_middle.map(|column| (column.xy() * camera.punch + middle * column.z).extend(column.z).into());
        Self { columns, ground: camera.ground }
    }

    #[inline]
    fn along(&self, vector: Vec3) -> Vec3A {
        self.columns[0] * vector.x + self.columns[1] * vector.y + self.columns[2] * vector.z
    }

    /// `None` behind the camera.
    #[inline]
    pub(crate) fn pixel(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.along(point) + self.columns[3];
        (clip.z > 1e-5).then(|| clip.xy() / clip.z)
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

    /// Which way `to` lies from `from` on screen. Seen from the camera itself, ahead is up.
    pub(crate) fn bearing(&self, from: Vec3, to: Vec3, middle: Vec2) -> Vec2 {
        let step = self.along(to - from);
        match self.pixel(from).filter(|pixel| (*pixel - middle).abs().cmple(middle * 3.0).all()) {
            Some(pixel) => step.xy() - pixel * step.z,
            None => Vec2::new(step.x / middle.x - step.z, -step.z),
        }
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
