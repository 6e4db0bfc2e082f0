use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    camera::{ImageRenderTarget, NormalizedRenderTarget, RenderTarget, Viewport},
    ecs::system::RunSystemOnce,
    input::{
        ButtonState,
        gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardInput},
    },
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        hover::HoverMap,
        pointer::{Location, PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};
use bevy_hitstop::prelude::*;

use crate::rig::*;

const BUTTONS: &str = "
    elements.buy = { size = [200, 100], text = '{hud.device}', spoken = 'Buy', action = 'buy' }
    elements.sell = { position = [0, 100], size = [200, 100], action = 'sell' }";

fn pressed(rig: &mut Rig) -> Vec<String> {
    let name = |one: HudAction| if let Action::Named { name, .. } = one.action { Some(name.to_string()) } else { None };
    rig.frames(1).drain::<HudAction>().into_iter().filter_map(name).collect()
}

#[derive(Resource)]
struct Under(Entity, f32);

#[test]
fn a_click_on_the_hud_is_kept_from_the_world_and_one_on_bevy_ui_from_the_hud() {
    let mut rig = Rig::blind();
    let target = ImageRenderTarget { handle: rig.image.clone(), scale_factor: 2.0 };
    let viewport = Viewport { physical_position: UVec2::new(160, 0), physical_size: UVec2::new(480, 360), ..default() };
    let camera = Camera { viewport: Some(viewport), ..default() };
    let camera = rig.camera((Camera2d, camera, themed(BUTTONS), RenderTarget::Image(target.clone())));
    let other = rig.world().spawn_empty().id();
    let backend = move |under: Res<Under>, mut hits: MessageWriter<PointerHits>| {
        hits.write(PointerHits::new(PointerId::Mouse, vec![(under.0, HitData::new(camera, 1.0, None, None))], under.1));
    };
    rig.app.insert_resource(Under(other, 0.0)).add_systems(PreUpdate, backend.in_set(PickingSystems::Backend));
    let click = |rig: &mut Rig, pointer, x: f32| {
        let location = Location { target: NormalizedRenderTarget::Image(target.clone()), position: Vec2::new(x, 10.0) };
        for action in [PointerAction::Press(PointerButton::Primary), PointerAction::Release(PointerButton::Primary)] {
            rig.write(PointerInput::new(pointer, location.clone(), action));
        }
        let pressed = pressed(rig);
        let is_other_hovered = rig.frames(2).world().resource::<HoverMap>()[&PointerId::Mouse].contains_key(&other);
        (pressed, is_other_hovered, rig.world().run_system_once(hud_has_pointer).unwrap())
    };
    // The button is at pixels 160 to 260.
    assert_eq!(click(rig.frames(3), PointerId::Mouse, 125.0), (vec!["buy".into()], false, true));
    assert_eq!(click(&mut rig, PointerId::Mouse, 135.0), (vec![], true, false));
    assert_eq!(click(&mut rig, PointerId::Touch(4), 125.0).0, ["buy"]);
    assert_eq!(rig.texts(camera), ["touch"]);
    rig.app.insert_resource(Under(other, 0.5));
    assert_eq!(click(&mut rig, PointerId::Mouse, 125.0), (vec![], true, false));
}

#[test]
fn keys_and_pads_work_the_buttons_and_name_the_device() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, themed(BUTTONS)));
    let key = |logical_key| {
        let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
        KeyboardInput { key_code: KeyCode::F13, logical_key, state, text: None, repeat: false, window }
    };
    assert!(pressed(rig.frames(3).write(key(Key::Enter))).is_empty());
    assert!(!rig.world().run_system_once(hud_has_keys).unwrap());
    assert_eq!(pressed(rig.write(key(Key::Tab)).write(key(Key::Enter))), ["buy"]);
    assert!(rig.world().run_system_once(hud_has_keys).unwrap());

    let pad = rig.world().spawn(Gamepad::default()).id();
    let press = |button| RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, 1.0));
    assert_eq!(
        pressed(rig.write(press(GamepadButton::DPadDown)).frames(1).write(press(GamepadButton::South))),
        ["sell"]
    );
    assert_eq!(rig.texts(camera), ["gamepad"]);
    rig.world().entity_mut(camera).insert(HudInput::NONE);
    assert!(pressed(rig.write(key(Key::Enter))).is_empty());
}

#[test]
fn a_screen_reader_finds_health_and_presses_a_button() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, themed(BUTTONS)));
    let nodes = |rig: &mut Rig| {
        let mut query = rig.world().query::<(Entity, &AccessibilityNode)>();
        query.iter(rig.app.world()).map(|(entity, node)| (entity, node.0.clone())).collect::<Vec<_>>()
    };
    assert!(nodes(rig.write(HudEvent::bar("health", 80.0, 100.0)).frames(3)).is_empty());
    rig.world().resource::<AccessibilityRequested>().set(true);
    let told = nodes(rig.frames(2));
    assert!(told.iter().any(|(_, node)| node.role() == accesskit::Role::Meter && node.numeric_value() == Some(80.0)));
    let (button, _) = told.iter().find(|(_, node)| node.label() == Some("Buy")).unwrap();
    let (action, target_node) = (accesskit::Action::Click, accesskit::NodeId(button.to_bits()));
    let request = accesskit::ActionRequest { action, target_tree: accesskit::TreeId::ROOT, target_node, data: None };
    assert_eq!(pressed(rig.write(ActionRequest(request))), ["buy"]);
    rig.world().despawn(camera);
    assert!(nodes(rig.frames(2)).is_empty());
}
