//! The cameras that an event can give.

use hitstop_core::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Event, Kind};

const USUAL_DEGREES: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Fields", into = "Fields")]
pub(crate) enum Camera {
    Flat { center: Vec2, zoom: f32 },
    Perspective { eye: Vec3, target: Vec3, degrees: f32 },
}

/// As a script has it.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    center: Option<Vec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zoom: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eye: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fov: Option<f32>,
}

impl TryFrom<Fields> for Camera {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        match fields {
            Fields { center: Some(center), zoom, eye: None, target: None, fov: None } => {
                Ok(Self::Flat { center, zoom: zoom.unwrap_or(1.0) })
            }
            Fields { center: None, zoom: None, eye: Some(eye), target: Some(target), fov } => {
                let degrees = fov.unwrap_or(USUAL_DEGREES);
                if eye == target {
                    Err("`eye` and `target` are the same point")
                } else if !(1.0..=170.0).contains(&degrees) {
                    Err("`fov` must be from 1 to 170 degrees")
                } else {
                    Ok(Self::Perspective { eye, target, degrees })
                }
            }
            _ => Err("a camera has `center` and perhaps `zoom`, or else `eye`, `target` and perhaps `fov`"),
        }
    }
}

impl From<Camera> for Fields {
    fn from(camera: Camera) -> Self {
        match camera {
            Camera::Flat { center, zoom } => Self { center: Some(center), zoom: Some(zoom), ..Self::default() },
            Camera::Perspective { eye, target, degrees } => {
                Self { eye: Some(eye), target: Some(target), fov: Some(degrees), ..Self::default() }
            }
        }
    }
}

impl Camera {
    /// `None` if it looks nowhere.
    pub(crate) fn for_scene(self) -> Option<hitstop_core::Camera> {
        match self {
            Self::Flat { center, zoom } => {
                (center.is_finite() && zoom.is_finite()).then(|| hitstop_core::Camera::flat(center, zoom))
            }
            Self::Perspective { eye, target, degrees } => (eye.distance(target).is_normal() && !degrees.is_nan())
                .then(|| hitstop_core::Camera::perspective(eye, target, degrees.to_radians())),
        }
    }
}

impl Event {
    /// A 2D camera that the HUD shakes and zooms itself. For one that the game draws with, use [`Hud::set_camera`](crate::Hud::set_camera).
    pub fn camera(center: impl Into<Vec2>, zoom: f32) -> Self {
        Kind::Camera(Camera::Flat { center: center.into(), zoom }).into()
    }

    /// As [`camera`](Self::camera), with perspective and y up. `degrees` is the angle from the top of the screen to the
    /// bottom, clamped to 1–170.
    pub fn perspective_camera(eye: impl Into<Vec3>, target: impl Into<Vec3>, degrees: f32) -> Self {
        let degrees = degrees.clamp(1.0, 170.0);
        Kind::Camera(Camera::Perspective { eye: eye.into(), target: target.into(), degrees }).into()
    }
}
