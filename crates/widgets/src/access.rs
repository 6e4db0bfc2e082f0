//! An AccessKit tree of what widgets describe.

use accesskit::{Action, ActionData, ActionRequest, Node, Toggled, TreeId, TreeInfo, TreeUpdate};
use hitstop_core::{Direction, Input, NodeId, Rect, Scene};

use crate::{Description, Role};

const ROOT: accesskit::NodeId = accesskit::NodeId(0);

fn access_id(node: NodeId) -> accesskit::NodeId {
    accesskit::NodeId(node.to_bits())
}

/// The whole tree for an AccessKit adapter, from [`Hud::describe`](crate::Hud::describe) and any
/// [`Widget::describe`](crate::Widget::describe). What is hidden is left out. Bounds are in device pixels.
/// A tree has one focus, which is the first seat's.
pub fn access_tree(scene: &Scene, descriptions: &[Description]) -> TreeUpdate {
    let shown: Vec<&Description> = descriptions
        .iter()
        .filter(|described| scene.node(described.node).is_ok_and(|node| node.opacity() > 0.0))
        .collect();
    let mut nodes = vec![(ROOT, Node::new(accesskit::Role::Window))];
    nodes.extend(shown.iter().map(|described| (access_id(described.node), access_node(scene, described))));
    for described in &shown {
        let mut ancestors = scene.lineage(described.node).skip(1);
        let parent = ancestors.find_map(|id| shown.iter().position(|other| other.node == id));
        nodes[parent.map_or(0, |index| index + 1)].1.push_child(access_id(described.node));
    }
    let focus = scene.focus().filter(|&id| shown.iter().any(|described| described.node == id)).map_or(ROOT, access_id);
    TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT)), tree_id: TreeId::ROOT, focus }
}

/// Focuses the node that a screen reader asks for, and gives the input that stands for the rest of its request.
/// If the node [is a seat's](Scene::seat_of), so is that input. A node that is hidden or behind a modal one gives none.
pub fn access_action(scene: &mut Scene, request: &ActionRequest) -> Option<Input> {
    let input = match request.action {
        Action::Focus | Action::ScrollIntoView => None,
        Action::Click => Some(Input::Confirm),
        Action::ShowContextMenu => Some(Input::Options),
        Action::Increment => Some(Input::Navigate(Direction::Right)),
        Action::Decrement => Some(Input::Navigate(Direction::Left)),
        Action::SetValue => Some(Input::SetValue(match request.data.as_ref()? {
            ActionData::NumericValue(value) => *value,
            ActionData::Value(text) => text.trim().parse().ok()?,
            _ => return None,
        })),
        _ => return None,
    };
    let target = NodeId::from_bits(request.target_node.0);
    scene.settle();
    if !is_within_reach(scene, target) {
        return None;
    }
    scene.set_focus(Some(target)).ok().and(input)
}

fn is_within_reach(scene: &Scene, id: NodeId) -> bool {
    let modal = scene.modal_of(scene.seat_of(id).unwrap_or_default());
    scene.node(id).is_ok_and(|node| node.opacity() > 0.0)
        && modal.is_none_or(|modal| scene.lineage(id).any(|ancestor| ancestor == modal))
}

/// A node's box, or if it has none, that round what shows under it.
fn bounds_of(scene: &Scene, id: NodeId) -> Option<Rect> {
    let node = scene.node(id).ok().filter(|node| node.opacity() > 0.0)?;
    if node.bounds().size().min_element() > 0.0 {
        return Some(node.bounds());
    }
    let parts = node.children().filter_map(|child| bounds_of(scene, child));
    parts.reduce(|a, b| Rect { min: a.min.min(b.min), max: a.max.max(b.max) })
}

fn access_node(scene: &Scene, described: &Description) -> Node {
    let (role, actions): (_, &[Action]) = match described.role {
        Role::Label => (accesskit::Role::Label, &[]),
        Role::Meter => (accesskit::Role::Meter, &[]),
        Role::Button => (accesskit::Role::Button, &[Action::Focus, Action::Click, Action::ShowContextMenu]),
        Role::Toggle => (accesskit::Role::Switch, &[Action::Focus, Action::Click]),
        Role::Slider => {
            (accesskit::Role::Slider, &[Action::Focus, Action::Increment, Action::Decrement, Action::SetValue])
        }
        Role::List => (accesskit::Role::List, &[]),
        Role::Menu => (accesskit::Role::Menu, &[]),
        Role::Tooltip => (accesskit::Role::Tooltip, &[]),
    };
    let mut node = Node::new(role);
    if !described.is_enabled {
        node.set_disabled();
    } else if is_within_reach(scene, described.node) {
        for &action in actions {
            node.add_action(action);
        }
    } else if !actions.is_empty() {
        // A browser takes the controls behind a modal dialog out of its tree.
        node.set_hidden();
    }
    if scene.is_modal(described.node) {
        node.set_modal();
    }
    match described.role {
        // AccessKit reads a label's text from its value.
        Role::Label => node.set_value(described.label.as_str()),
        _ => node.set_label(described.label.as_str()),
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
    node
}
