//! Who a HUD takes input from, and what it has kept from the game.

use bevy::{
    input::keyboard::KeyboardInput,
    picking::{backend::PointerHits, pointer::PointerInput},
    prelude::*,
    window::WindowFocused,
};
use hitstop_widgets::Seat;

use crate::HudCamera;

/// Which input a [`HudCamera`] is given. By default it is all. A game that turns some off can call `Hud::input` itself.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HudInput {
    /// The mouse, fingers, and any other pointer of Bevy's picking.
    pub pointer: bool,
    /// Tab, the arrows, enter, space, escape and the menu key.
    pub keyboard: bool,
    /// Gamepads.
    pub pads: bool,
}

impl HudInput {
    /// No input at all.
    pub const NONE: Self = Self { pointer: false, keyboard: false, pads: false };
}

impl Default for HudInput {
    fn default() -> Self {
        Self { pointer: true, keyboard: true, pads: true }
    }
}

/// On a gamepad's entity: whose pad it is. One without it is the first player's, of the HUD with the lowest camera order.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HudPad {
    seat: Seat,
    camera: Option<Entity>,
}

impl HudPad {
    /// Another player's than the first, at the same screen.
    #[must_use]
    pub fn seat(self, seat: Seat) -> Self {
        Self { seat, ..self }
    }

    /// In split screen: that of this camera's player.
    #[must_use]
    pub fn camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// What any HUD has taken, as of this frame's input.
#[doc(hidden)]
#[derive(Resource, Debug, Default)]
pub struct Taken {
    pub(crate) pointer: bool,
    pub(crate) keys: bool,
}

/// A run condition: a pointer is on a HUD's button, panel or menu, or was pressed there.
///
/// Picking is blocked already. For a system that reads the mouse itself, use `.run_if(not(hud_has_pointer))`.
pub fn hud_has_pointer(taken: Res<Taken>) -> bool {
    taken.pointer
}

/// A run condition: a HUD has the focus or a menu open, so that keys and pads are working it.
pub fn hud_has_keys(taken: Res<Taken>) -> bool {
    taken.keys
}

pub(crate) fn plugin(app: &mut App) {
    // An app with no window or no picking has none of these.
    app.add_message::<PointerInput>().add_message::<PointerHits>().add_message::<KeyboardInput>();
    app.add_message::<CursorLeft>().add_message::<WindowFocused>().init_resource::<Taken>();
}

/// The camera and the seat that a pad belongs to.
pub(crate) fn owner_of(
    pad: Option<&HudPad>,
    cameras: &Query<(Entity, &Camera), With<HudCamera>>,
) -> Option<(Entity, Seat)> {
    let pad = pad.copied().unwrap_or_default();
    let active = cameras.iter().filter(|(_, camera)| camera.is_active);
    let first = || active.min_by_key(|(entity, camera)| (camera.order, entity.index_u32())).map(|(entity, _)| entity);
    Some((pad.camera.or_else(first)?, pad.seat))
}
