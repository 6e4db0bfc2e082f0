//! What the game has said about where a node is and how it looks.

use glam::{Vec2, Vec3};

use crate::{Color, Falloff, Image, Insets};

/// Indices into whatever is kept for each axis.
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// Ties a node to a point of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pin {
    /// Keeps its size on screen.
    Facing(Vec3),
    /// Is drawn in world units, on the ground.
    Ground(Vec3),
    /// Is drawn on the plane through a point that has these vectors for right and down.
    Plane(Vec3, [Vec3; 2]),
    /// Faces the camera, and stays this far inside the safe area.
    Edge(Vec3, f32),
}

/// The settings that few nodes have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rare {
    pub(super) mask: Option<Image>,
    pub(super) falloff: Option<Falloff>,
    pub(super) scroll_room: Option<Insets>,
    pub(super) is_pointing: bool,
    pub(super) sorts_by_depth: bool,
    /// Of a layer.
    pub(super) tests_depth: bool,
}

/// A node's own settings, before anything is inherited.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placement {
    pub(super) position: Vec2,
    pub(super) anchor: Vec2,
    pub(super) pivot: Vec2,
    pub(super) scale: Vec2,
    pub(super) rotation: f32,
    pub(super) pin: Option<Pin>,
    pub(super) opacity: f32,
    pub(super) tint: Color,
    /// `None` takes its parent's.
    pub(super) snap: Option<bool>,
    pub(super) additive: bool,
    pub(super) visible: bool,
    /// The radius of each corner, if it clips.
    pub(super) clip: Option<[f32; 4]>,
    /// Its size along each axis, where one is given.
    pub(super) fixed: [Option<f32>; 2],
    /// The share of its parent's size that is added to that.
    pub(super) fraction: Vec2,
    pub(super) max_width: Option<f32>,
    pub(super) grow: f32,
    pub(super) floating: bool,
    pub(super) rare: Option<Box<Rare>>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            anchor: Vec2::ZERO,
            pivot: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            pin: None,
            opacity: 1.0,
            tint: Color::WHITE,
            snap: None,
            additive: false,
            visible: true,
            clip: None,
            fixed: [None; 2],
            fraction: Vec2::ZERO,
            max_width: None,
            grow: 0.0,
            floating: false,
            rare: None,
        }
    }
}

impl Placement {
    #[inline]
    pub(super) fn rare(&self) -> &Rare {
        static NONE: Rare = Rare {
            mask: None,
            falloff: None,
            scroll_room: None,
            is_pointing: false,
            sorts_by_depth: false,
            tests_depth: false,
        };
        self.rare.as_deref().unwrap_or(&NONE)
    }

    /// The size along one axis, if the game has set it.
    pub(super) fn extent(&self, axis: usize, parent: Vec2) -> Option<f32> {
        if self.fixed[axis].is_none() && self.fraction[axis] <= 0.0 {
            return None;
        }
        Some((self.fixed[axis].unwrap_or(0.0) + self.fraction[axis] * parent[axis]).max(0.0))
    }
}
