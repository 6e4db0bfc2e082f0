//! What an update hands back to the game.

use std::time::Duration;

use hitstop_core::{Camera, ScreenEffects, Seat, Vec2, limits::SEATS};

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
    ///
    /// It depends on the player's comfort settings, which shorten hit-stop. So a networked game must not step a shared
    /// simulation by it: see [`Event::world_step`](crate::Event::world_step).
    pub world_dt: Duration,
    /// How hard the first seat's gamepad should rumble, from 0 to 1.
    pub rumble: f32,
    /// Chromatic aberration and motion blur, for a [`ScreenPass`](hitstop_core::ScreenPass).
    pub screen: ScreenEffects,
    /// The offset, in clip space.
    pub(super) clip_offset: Vec2,
    pub(super) rumbles: [f32; SEATS],
}

impl HudFrame {
    /// How hard one seat's gamepad should rumble, from 0 to 1.
    pub fn rumble_of(&self, seat: Seat) -> f32 {
        if seat == Seat::FIRST { self.rumble } else { self.rumbles[seat.index()] }
    }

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
