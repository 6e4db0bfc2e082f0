//! The game's own picture: a painted stage, and characters made of a few solids. It stands for your renderer, and shares
//! only a pass and a camera with the HUD.

mod lens;
mod mesh;
mod painter;
mod solids;

use hitstop_core::{Color, Vec2, Vec3};
pub(crate) use lens::{Framing, Lens};
pub(crate) use mesh::{Coat, Ink, Mesh, Place, Wash};
pub(crate) use painter::{DEPTH, Painter};
pub(crate) use solids::Solid;

/// A point of the floor, in metres, as a point of the world at some height.
pub(crate) fn raised(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Forge,
    Court,
    /// It has no picture, so its camera can move.
    Hall,
}

/// How a setting lights what stands in it. Each colour multiplies.
#[derive(Clone, Copy)]
struct Lighting {
    towards_lamp: Vec3,
    lamp: Vec3,
    sky: Vec3,
    /// From behind and to the right.
    rim: Vec3,
    shadow: Color,
}

impl Setting {
    /// A JPEG that `assets/art/arenas.py` drew.
    fn picture(self) -> Option<&'static [u8]> {
        match self {
            Self::Forge => Some(include_bytes!("../../art/forge.jpg")),
            Self::Court => Some(include_bytes!("../../art/court.jpg")),
            Self::Hall => None,
        }
    }

    fn lighting(self) -> Lighting {
        match self {
            Self::Forge | Self::Hall => Lighting {
                towards_lamp: Vec3::new(-0.42, 0.8, 0.43).normalize(),
                lamp: Vec3::new(0.58, 0.6, 0.62),
                sky: Vec3::new(0.48, 0.46, 0.58),
                rim: Vec3::new(1.2, 0.5, 0.1),
                shadow: Color::hex(0x080414).faded(0.42),
            },
            Self::Court => Lighting {
                towards_lamp: Vec3::new(-42.0, 60.0, 18.0).normalize(),
                lamp: Vec3::new(0.6, 0.54, 0.42),
                sky: Vec3::new(0.6, 0.62, 0.72),
                rim: Vec3::new(0.1, 0.2, 0.26),
                shadow: Color::hex(0x282448).faded(0.36),
            },
        }
    }
}
