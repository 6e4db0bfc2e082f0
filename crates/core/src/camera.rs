use glam::{Mat4, Vec2, Vec3, camera::rh};

use crate::geometry::clamp_or;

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
    pub(crate) view: View,
    pub(crate) ground: [Vec3; 2],
    pub(crate) offset: Vec2,
    pub(crate) punch: f32,
    pub(crate) is_depth_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum View {
    Flat {
        center: Vec2,
        zoom: f32,
    },
    Matrix(Mat4),
    /// Its matrix is for a square viewport, and is widened to fit.
    Square(Mat4),
}

impl Camera {
    /// A 2D camera, with y down, that looks at `center`. At a zoom of 1 a world unit is a canvas unit before any UI
    /// scale.
    pub fn flat(center: impl Into<Vec2>, zoom: f32) -> Self {
        Self::new(View::Flat { center: center.into(), zoom }, Vec3::Y)
    }

    /// A camera from the matrix that takes the world to wgpu's clip space, given by columns. The ground lies along x
    /// and z.
    ///
    /// An orthographic one hides what is outside its range of depths, as the host's own pass does. One that looks
    /// straight along z is taken for a 2D game's, and hides nothing.
    pub fn from_view_projection(columns: [[f32; 4]; 4]) -> Self {
        Self::new(View::Matrix(Mat4::from_cols_array_2d(&columns)), Vec3::Z)
    }

    /// A right-handed camera with y up, for a host that has no matrix. `fov` is the angle from the top of the viewport
    /// to the bottom, in radians, clamped to 0.01–3. Its near plane is 0.05 ahead, or a thousandth of the way to `target`
    /// if that is less, and it has no far one.
    pub fn perspective(eye: impl Into<Vec3>, target: impl Into<Vec3>, fov: f32) -> Self {
        let eye = eye.into();
        let (ahead, distance) = (target.into() - eye).normalize_and_length();
        let up = if ahead.cross(Vec3::Y).length() > 1e-4 { Vec3::Y } else { Vec3::NEG_Z };
        let lens = rh::proj::directx::perspective_infinite(fov.clamp(0.01, 3.0), 1.0, (distance * 1e-3).min(0.05));
        let matrix = if distance > 0.0 { lens * rh::view::look_to_mat4(eye, ahead, up) } else { Mat4::NAN };
        Self::new(View::Square(matrix), Vec3::Z)
    }

    /// Says that an orthographic matrix gives 1 at the near plane and 0 at the far one, as Bevy's does. A perspective
    /// matrix shows that by itself.
    #[must_use]
    pub fn reversed_depth(self) -> Self {
        Self { is_depth_reversed: true, ..self }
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

    fn new(view: View, down: Vec3) -> Self {
        Self { view, ground: [Vec3::X, down], offset: Vec2::ZERO, punch: 1.0, is_depth_reversed: false }
    }

    pub(crate) fn is_finite(self) -> bool {
        let view = match self.view {
            View::Flat { center, zoom } => center.is_finite() && zoom.is_finite(),
            View::Matrix(matrix) | View::Square(matrix) => matrix.is_finite(),
        };
        view && self.ground.iter().all(|axis| axis.is_finite())
    }
}
