use glam::Vec3;

use crate::{
    Scene,
    geometry::clamp_or,
    projector::{Lens, Projector},
};

/// How a label at a point of the world shrinks and fades with its [depth](Scene::depth). It does nothing unless the
/// camera has perspective.
///
/// ```
/// use hitstop_core::{Camera, Falloff, Scene};
/// let mut scene = Scene::new();
/// scene.set_camera(Some(Camera::perspective([0.0; 3], [0.0, 0.0, -1.0], 1.0)));
/// let falloff = Falloff::new(10.0, 0.4).fading(20.0, 60.0, 0.0);
/// assert_eq!(falloff.scale(&scene, [0.0, 0.0, -20.0]), 0.5);
/// assert_eq!(falloff.opacity(&scene, [0.0, 0.0, -30.0]), 0.75);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    full_within: f32,
    smallest: f32,
    fade_from: f32,
    fade_length: f32,
    faintest: f32,
}

impl Falloff {
    /// It keeps its size up to a depth. Further off it shrinks as things in the world do, but to no less than a share
    /// of its size, which is clamped to 0.01–1.
    pub fn new(full_within: f32, smallest: f32) -> Self {
        Self {
            full_within: clamp_or(full_within, 0.0, f32::MAX, f32::MAX),
            smallest: clamp_or(smallest, 0.01, 1.0, 1.0),
            fade_from: 0.0,
            fade_length: 1.0,
            faintest: 1.0,
        }
    }

    /// It also fades evenly between two depths, to an opacity that is clamped to 0–1.
    #[must_use]
    pub fn fading(self, from: f32, to: f32, faintest: f32) -> Self {
        Self {
            fade_from: clamp_or(from, 0.0, f32::MAX, f32::MAX),
            fade_length: clamp_or(to - from, 1e-6, f32::MAX, 1e-6),
            faintest: clamp_or(faintest, 0.0, 1.0, 1.0),
            ..self
        }
    }

    /// The scale of a label at a point.
    pub fn scale(self, scene: &Scene, point: impl Into<Vec3>) -> f32 {
        self.at(scene.projector(), point.into()).0
    }

    /// The opacity of a label at a point.
    pub fn opacity(self, scene: &Scene, point: impl Into<Vec3>) -> f32 {
        self.at(scene.projector(), point.into()).1
    }

    /// The scale and the opacity.
    #[inline]
    pub(crate) fn at(self, projector: &Projector, point: Vec3) -> (f32, f32) {
        if projector.lens != Lens::Perspective {
            return (1.0, 1.0);
        }
        let Some(depth) = projector.depth(point).filter(|&depth| depth > 0.0) else { return (1.0, 1.0) };
        let faded = ((depth - self.fade_from) / self.fade_length).clamp(0.0, 1.0);
        ((self.full_within / depth).clamp(self.smallest, 1.0), 1.0 + (self.faintest - 1.0) * faded)
    }
}
