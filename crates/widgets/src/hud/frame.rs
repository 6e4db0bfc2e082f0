//! What the HUD hands back to the game.

use std::time::Duration;

use hitstop_core::{Camera, Color, ScreenEffects, UiEvent, Vec2, Vec3};

use crate::Name;

/// The feel of one frame, for the game to apply to its camera, its clock and its gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HudFrame {
    /// How far the shake moves the picture of the world, y down, in the units of a flat world at a zoom of 1.
    pub offset: Vec2,
    /// What to multiply the camera's zoom by.
    pub zoom: f32,
    /// The speed of game time now: 0 in a hit-stop or a pause, and below 1 in slow motion.
    pub time_scale: f32,
    /// The game time that passed in this frame. Step the world by it.
    pub world_dt: Duration,
    /// How hard the gamepad should rumble, from 0 to 1.
    pub rumble: f32,
    /// Chromatic aberration and motion blur, for a [`ScreenPass`](hitstop_core::ScreenPass).
    pub screen: ScreenEffects,
    /// The offset, in clip space.
    pub(super) clip_offset: Vec2,
}

impl HudFrame {
    /// A view-projection matrix, by columns, with this frame's shake and zoom. Draw the world with it, and give it to
    /// [`Camera::from_view_projection`].
    pub fn shake_matrix(&self, columns: [[f32; 4]; 4]) -> [[f32; 4]; 4] {
        columns
            .map(|[x, y, z, w]| [x * self.zoom + self.clip_offset.x * w, y * self.zoom + self.clip_offset.y * w, z, w])
    }

    /// A camera with this frame's shake and zoom.
    pub fn shake(&self, camera: Camera) -> Camera {
        camera.shaken(self.offset, self.zoom)
    }
}

/// Something that the game should act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Play a sound. The theme names them: `hit_light`, `hit_critical`, `hurt` and so on.
    #[non_exhaustive]
    Sound {
        /// Its name.
        name: Name,
    },
    /// The player clicked or confirmed a card.
    #[non_exhaustive]
    CardClicked {
        /// The card.
        id: u64,
    },
    /// The player moved a card, by dragging or from its menu.
    #[non_exhaustive]
    CardMoved {
        /// The card.
        id: u64,
        /// Its place before, from 0 at the top.
        from: usize,
        /// Its place now.
        to: usize,
    },
    /// The player asked for a card's context menu.
    #[non_exhaustive]
    CardMenuOpened {
        /// The card.
        id: u64,
    },
    /// The player chose one of the game's own entries in a card's menu.
    #[non_exhaustive]
    CardMenuChosen {
        /// The card.
        id: u64,
        /// The entry's index in [`Card::menu`](crate::Card::menu).
        entry: usize,
    },
    /// Something happened to a node that the game added to the HUD's scene.
    Ui(UiEvent),
}

impl Action {
    /// A theme names no sound with an empty string.
    pub(crate) fn sound(name: &Name) -> Option<Self> {
        (!name.is_empty()).then(|| Self::Sound { name: name.clone() })
    }
}

/// A fading copy of the player that a dash leaves behind, for the game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ghost {
    /// Where it stands in the world.
    pub position: Vec3,
    /// Its tint. The alpha is its opacity.
    pub color: Color,
}

/// The HUD's layers, from the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HudLayer {
    /// Telegraphs. Draw it under the game's characters. Its z is −30.
    Ground,
    /// Enemy bars, particles and numbers. Its z is −20.
    Overhead,
    /// The flash and the vignette. Its z is −10.
    Flash,
    /// The bars, the combo, the cards and the panels. It is the scene's root, at z 0.
    Screen,
    /// Tooltips and menus. Its z is 100.
    Overlay,
}
