//! Keyboards and pads move a HUD's focus.

use std::time::Duration;

use bevy::{
    ecs::entity::EntityHashMap,
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
};
use hitstop_widgets::{
    Event, Name, Seat,
    hitstop_core::{Direction, Input},
};

use crate::{
    HudCamera, HudInput, HudPad,
    access::Described,
    input::{Taken, owner_of},
};

const FIRST_REPEAT: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(110);
/// How far a stick must lean to count as a direction.
const LEAN: f32 = 0.6;

const BUTTONS: [(GamepadButton, Input); 4] = [
    (GamepadButton::South, Input::Confirm),
    (GamepadButton::East, Input::Cancel),
    (GamepadButton::North, Input::Options),
    (GamepadButton::Select, Input::Navigate(Direction::Next)),
];

fn has_keys(hud: &HudCamera, seat: Seat) -> bool {
    hud.scene().focus_of(seat).is_some() || hud.scene().modal_of(seat).is_some()
}

fn note_device(hud: &mut HudCamera, seat: Seat, device: &'static str) {
    hud.send_to(seat, Event::value("hud.device", Name::from(device)));
}

/// The keyboard is the first seat's, of the HUD that has the focus, or else of the first.
pub(crate) fn follow_keyboard(
    mut keys: MessageReader<KeyboardInput>,
    held: Option<Res<ButtonInput<KeyCode>>>,
    focus: Option<Res<InputFocus>>,
    not_of_the_game: Query<(), Or<(With<Window>, With<Described>)>>,
    mut huds: Query<(Entity, &mut HudCamera, &HudInput, &Camera)>,
    mut taken: ResMut<Taken>,
) {
    // Before the keys, so that the escape which closes a menu is not the game's as well.
    taken.keys = huds.iter().any(|(_, hud, _, camera)| camera.is_active && Seat::all().any(|seat| has_keys(hud, seat)));
    let is_in_a_field = focus.and_then(|focus| focus.get()).is_some_and(|entity| !not_of_the_game.contains(entity));
    let listening = huds.iter_mut().filter(|(_, _, wanted, camera)| wanted.keyboard && camera.is_active);
    let first = listening
        .min_by_key(|(entity, hud, _, camera)| (!has_keys(hud, Seat::FIRST), camera.order, entity.index_u32()));
    let Some((_, mut hud, ..)) = first else { return keys.clear() };
    let is_shifted = held.is_some_and(|held| held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]));
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        note_device(&mut hud, Seat::FIRST, "keyboard");
        let input = match key.logical_key {
            _ if is_in_a_field => continue,
            Key::ArrowUp => Input::Navigate(Direction::Up),
            Key::ArrowDown => Input::Navigate(Direction::Down),
            Key::ArrowLeft => Input::Navigate(Direction::Left),
            Key::ArrowRight => Input::Navigate(Direction::Right),
            Key::Tab => Input::Navigate(if is_shifted { Direction::Previous } else { Direction::Next }),
            _ if key.repeat => continue,
            Key::Enter | Key::Space => Input::Confirm,
            Key::Escape => Input::Cancel,
            Key::ContextMenu => Input::Options,
            _ => continue,
        };
        taken.keys |= hud.input(input);
    }
}

pub(crate) fn follow_pads(
    pads: Query<(Entity, &Gamepad, Option<&HudPad>)>,
    cameras: Query<(Entity, &Camera), With<HudCamera>>,
    mut huds: Query<(&mut HudCamera, &HudInput)>,
    time: Res<Time<Real>>,
    mut taken: ResMut<Taken>,
    mut leaning: Local<EntityHashMap<(Direction, Duration)>>,
) {
    leaning.retain(|&pad, _| pads.contains(pad));
    for (entity, pad, assigned) in &pads {
        let Some((camera, seat)) = owner_of(assigned, &cameras) else { continue };
        let Ok((mut hud, HudInput { pads: true, .. })) = huds.get_mut(camera) else { continue };
        let now = time.elapsed();
        let step = match (direction_of(pad), leaning.get(&entity)) {
            (None, _) => {
                leaning.remove(&entity);
                None
            }
            (Some(direction), Some(&(held, due))) if held == direction => (now >= due).then_some((direction, REPEAT)),
            (Some(direction), _) => Some((direction, FIRST_REPEAT)),
        };
        if step.is_some() || pad.get_just_pressed().next().is_some() {
            note_device(&mut hud, seat, "gamepad");
        }
        if let Some((direction, wait)) = step {
            leaning.insert(entity, (direction, now + wait));
            taken.keys |= hud.input_from(seat, Input::Navigate(direction));
        }
        for (_, input) in BUTTONS.into_iter().filter(|(button, _)| pad.just_pressed(*button)) {
            taken.keys |= hud.input_from(seat, input);
        }
    }
}

fn direction_of(pad: &Gamepad) -> Option<Direction> {
    let lean = pad.dpad() + pad.left_stick();
    if lean.abs().max_element() < LEAN {
        return None;
    }
    Some(match (lean.x.abs() > lean.y.abs(), lean.x > 0.0, lean.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Up,
        (false, _, false) => Direction::Down,
    })
}
