//! While a screen reader is running, each thing that a HUD describes is an entity in Bevy's accessibility tree.

use accesskit::{Action, ActionData, Node, Toggled};
use bevy::{
    a11y::{AccessibilityNode, AccessibilityRequested, ActionRequest},
    input_focus::{FocusCause, InputFocus},
    platform::collections::HashMap,
    prelude::*,
};
use hitstop_widgets::{
    Description, Role,
    hitstop_core::{Direction, Input, NodeId, Rect, Scene},
};

use crate::HudCamera;

/// The node of a HUD that an entity stands for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Described {
    camera: Entity,
    node: NodeId,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>();
}

pub(crate) fn describe(
    mut commands: Commands,
    requested: Option<Res<AccessibilityRequested>>,
    mut huds: Query<(Entity, &mut HudCamera, &Camera)>,
    mut nodes: Query<(Entity, &Described, &mut AccessibilityNode)>,
    mut focus: Option<ResMut<InputFocus>>,
) {
    if !requested.is_some_and(|requested| requested.get()) {
        return;
    }
    let mut unclaimed: HashMap<Described, Entity> = nodes.iter().map(|(entity, own, _)| (*own, entity)).collect();
    let mut focused = None;
    for (camera, mut hud, _) in huds.iter_mut().filter(|(.., camera)| camera.is_active) {
        hud.scene_mut().settle();
        for description in hud.describe() {
            let Some(node) = node_for(hud.scene(), &description) else { continue };
            let described = Described { camera, node: description.node };
            let entity = match unclaimed.remove(&described).and_then(|entity| nodes.get_mut(entity).ok()) {
                Some((entity, _, mut known)) => {
                    if known.0 != node {
                        known.0 = node;
                    }
                    entity
                }
                None => commands.spawn((described, AccessibilityNode(node))).id(),
            };
            if hud.scene().is_focused(description.node) {
                focused = Some(entity);
            }
        }
    }
    if let Some(focus) = &mut focus {
        match focused {
            Some(entity) if focus.get() != focused => focus.set(entity, FocusCause::Navigated),
            None if focus.get().is_some_and(|entity| nodes.contains(entity)) => focus.clear(),
            _ => {}
        }
    }
    for entity in unclaimed.into_values() {
        commands.entity(entity).despawn();
    }
}

pub(crate) fn obey(
    mut requests: MessageReader<ActionRequest>,
    nodes: Query<&Described>,
    mut huds: Query<&mut HudCamera>,
) {
    for request in requests.read() {
        let target = Entity::try_from_bits(request.target_node.0).and_then(|entity| nodes.get(entity).ok());
        let Some((node, mut hud)) = target.and_then(|target| Some((target.node, huds.get_mut(target.camera).ok()?)))
        else {
            continue;
        };
        let input = match (request.action, &request.data) {
            (Action::Focus, _) => None,
            (Action::Click, _) => Some(Input::Confirm),
            (Action::ShowContextMenu, _) => Some(Input::Options),
            (Action::Increment, _) => Some(Input::Navigate(Direction::Right)),
            (Action::Decrement, _) => Some(Input::Navigate(Direction::Left)),
            (Action::SetValue, Some(ActionData::NumericValue(value))) => Some(Input::SetValue(*value)),
            _ => continue,
        };
        if is_within_reach(hud.scene(), node)
            && hud.scene_mut().set_focus(Some(node)).is_ok()
            && let Some(input) = input
        {
            let seat = hud.scene().seat_of(node).unwrap_or_default();
            hud.input_from(seat, input);
        }
    }
}

fn is_within_reach(scene: &Scene, node: NodeId) -> bool {
    let modal = scene.modal_of(scene.seat_of(node).unwrap_or_default());
    modal.is_none_or(|modal| scene.lineage(node).any(|ancestor| ancestor == modal))
}

/// A node's box, or if it has none, that round what shows under it.
fn bounds_of(scene: &Scene, id: NodeId) -> Option<Rect> {
    let node = scene.node(id).ok().filter(|node| node.opacity() > 0.0)?;
    if node.bounds().size().min_element() > 0.0 {
        return Some(node.bounds());
    }
    node.children().filter_map(|child| bounds_of(scene, child)).reduce(Rect::union)
}

/// `None` for what is hidden, or is a control behind a menu.
fn node_for(scene: &Scene, described: &Description) -> Option<Node> {
    let (role, actions): (_, &[Action]) = match described.role {
        Role::Meter => (accesskit::Role::Meter, &[]),
        Role::Button => (accesskit::Role::Button, &[Action::Focus, Action::Click, Action::ShowContextMenu]),
        Role::Toggle => (accesskit::Role::Switch, &[Action::Focus, Action::Click]),
        Role::Slider => {
            (accesskit::Role::Slider, &[Action::Focus, Action::Increment, Action::Decrement, Action::SetValue])
        }
        Role::List => (accesskit::Role::List, &[]),
        Role::Menu => (accesskit::Role::Menu, &[]),
        Role::Tooltip => (accesskit::Role::Tooltip, &[]),
        _ => (accesskit::Role::Label, &[]),
    };
    let is_shown = scene.node(described.node).is_ok_and(|node| node.opacity() > 0.0);
    if !is_shown || !actions.is_empty() && !is_within_reach(scene, described.node) {
        return None;
    }
    let mut node = Node::new(role);
    if described.is_enabled {
        for &action in actions {
            node.add_action(action);
        }
    } else {
        node.set_disabled();
    }
    // AccessKit reads a label's text from its value.
    if role == accesskit::Role::Label {
        node.set_value(described.label.as_str());
    } else {
        node.set_label(described.label.as_str());
    }
    if !described.detail.is_empty() {
        node.set_description(described.detail.as_str());
    }
    match (described.role, described.value) {
        (Role::Toggle, Some(value)) => node.set_toggled(Toggled::from(value > 0.0)),
        (_, Some(value)) => {
            node.set_numeric_value(value);
            node.set_min_numeric_value(*described.range.start());
            node.set_max_numeric_value(*described.range.end());
        }
        _ => {}
    }
    if let Some(bounds) = bounds_of(scene, described.node) {
        let [min, max] = [bounds.min, bounds.max].map(|corner| scene.to_pixels(corner).as_dvec2());
        node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    }
    Some(node)
}
