//! Hands the HUDs Bevy's pointers, and is the picking backend that keeps those from what lies under a HUD.

use bevy::{
    camera::RenderTarget,
    input::mouse::MouseScrollUnit,
    picking::{
        backend::{HitData, PointerHits},
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
    window::{PrimaryWindow, WindowFocused},
};
use hitstop_widgets::hitstop_core::{self as core, Input, TouchPhase};

use crate::{HudCamera, HudInput, input::Taken};

/// What one notch of a wheel scrolls, in logical pixels.
const LINE: f32 = 40.0;
/// Over the camera's world, and under its bevy_ui, which is at 0.5.
const OVER_THE_WORLD: f32 = 0.25;

/// A pointer that a HUD follows.
pub(crate) struct Followed {
    pointer: PointerId,
    camera: Entity,
    /// A finger is the HUD's from its start to its end, or not at all.
    is_taken: bool,
}

pub(crate) fn follow(
    mut inputs: MessageReader<PointerInput>,
    mut hits: ParamSet<(MessageReader<PointerHits>, MessageWriter<PointerHits>)>,
    mut cursor_left: MessageReader<CursorLeft>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut huds: Query<(Entity, &mut HudCamera, &HudInput, &Camera, &RenderTarget)>,
    primary_window: Query<Entity, With<PrimaryWindow>>,
    pickables: Query<&Pickable>,
    mut taken: ResMut<Taken>,
    mut followed: Local<Vec<Followed>>,
) {
    let blocks = |entity| pickables.get(entity).ok().is_none_or(|pickable| pickable.should_block_lower);
    let mut blockers: Vec<(PointerId, f32)> = Vec::new();
    for hit in
        hits.p0().read().filter(|hit| hit.picks.iter().any(|(entity, _)| !huds.contains(*entity) && blocks(*entity)))
    {
        blockers.push((hit.pointer, hit.order));
    }
    let inputs: Vec<&PointerInput> = inputs.read().collect();
    let has_left = cursor_left.read().count() > 0;
    let is_interrupted = focus_changes.read().filter(|change| !change.focused).count() > 0;
    followed.retain(|one| huds.contains(one.camera));
    taken.pointer = false;

    // From the front, so that a HUD which takes a pointer keeps it from those behind.
    for (entity, mut hud, wanted, camera, target) in huds.iter_mut().sort_by_key::<&Camera, _>(|camera| -camera.order) {
        let order = camera.order as f32 + OVER_THE_WORLD;
        let target = target.normalize(primary_window.single().ok());
        let scale = camera.target_scaling_factor().unwrap_or(1.0);
        let is_listening = wanted.pointer && camera.is_active;
        let is_covered = |pointer| blockers.iter().any(|&(blocked, over)| blocked == pointer && over > order);
        let mut held = Vec::new();
        for input in inputs.iter().filter(|input| is_listening && Some(&input.location.target) == target.as_ref()) {
            let pointer = input.pointer_id;
            let is_it = |one: &Followed| one.pointer == pointer && one.camera == entity;
            let is_new_press = matches!(input.action, PointerAction::Press(_) | PointerAction::Scroll { .. });
            let is_taken = !(is_new_press && is_covered(pointer))
                && translated(input, scale).into_iter().flatten().fold(false, |_, input| hud.input(input));
            if is_taken && !matches!(input.action, PointerAction::Move { .. }) {
                held.push(pointer);
            }
            let has_ended =
                pointer.is_touch() && matches!(input.action, PointerAction::Release(_) | PointerAction::Cancel);
            followed.retain(|one| !is_it(one));
            if !has_ended {
                followed.push(Followed { pointer, camera: entity, is_taken });
            }
        }
        if is_interrupted {
            hud.input(Input::Interrupted);
        }
        followed.retain(|one| {
            let is_lost = !is_listening || !one.pointer.is_touch() && (has_left || is_covered(one.pointer));
            if one.camera != entity {
                return true;
            }
            if is_lost {
                hud.input(Input::PointerLeft);
            } else if if one.pointer.is_touch() { one.is_taken } else { hud.scene().has_mouse() } {
                held.push(one.pointer);
            }
            !is_lost
        });
        held.dedup();
        for pointer in held {
            taken.pointer = true;
            blockers.push((pointer, order));
            hits.p1().write(PointerHits::new(pointer, vec![(entity, HitData::new(entity, 0.0, None, None))], order));
        }
    }
}

/// A press comes after a move to its place, since the HUD may not have been following that pointer.
fn translated(input: &PointerInput, scale: f32) -> [Option<Input>; 2] {
    let pixels = |logical: Vec2| core::Vec2::from((logical * scale).to_array());
    let at = pixels(input.location.position);
    if let PointerId::Touch(finger) = input.pointer_id {
        let phase = match input.action {
            PointerAction::Press(_) => TouchPhase::Started,
            PointerAction::Release(_) => TouchPhase::Ended,
            PointerAction::Cancel => TouchPhase::Cancelled,
            PointerAction::Move { .. } | PointerAction::Scroll { .. } => TouchPhase::Moved,
        };
        return [None, Some(Input::Touch(finger, phase, at))];
    }
    let button = |button| match button {
        PointerButton::Primary => core::PointerButton::Primary,
        PointerButton::Secondary => core::PointerButton::Secondary,
        PointerButton::Middle => core::PointerButton::Middle,
    };
    let action = match input.action {
        PointerAction::Move { .. } => None,
        PointerAction::Press(which) => Some(Input::PointerDown(button(which))),
        PointerAction::Release(which) => Some(Input::PointerUp(button(which))),
        PointerAction::Scroll { unit, x, y, .. } => Some(Input::Wheel(match unit {
            MouseScrollUnit::Line => pixels(Vec2::new(x, y) * LINE),
            MouseScrollUnit::Pixel => core::Vec2::new(x, y),
        })),
        PointerAction::Cancel => Some(Input::Interrupted),
    };
    [Some(Input::PointerMoved(at)), action]
}
