//! When a press becomes a drag, and which node gets it.

use glam::Vec2;

use super::{
    NodeId, PointerButton, Scene, Seat, Sense, UiEventKind,
    input_state::{Pointer, Press},
};

/// How far a press may stray and still be a click, in canvas units.
const MOUSE_SLOP: f32 = 4.0;
/// A finger rolls as it taps. Its slop is also at least this many of the system's points, however small the UI is.
const FINGER_SLOP: f32 = 12.0;

impl Scene {
    /// Starts a drag or goes on with it, if the pointer holds something that can be dragged.
    pub(super) fn drag(&mut self, index: usize) {
        let Pointer { seat, finger, at, press: Some(mut press), .. } = self.input.pointers[index] else { return };
        if press.button != PointerButton::Primary || self.nodes.get(press.node).is_none() {
            return;
        }
        let moved = at - press.from;
        if !press.is_drag {
            let dragged = match finger {
                Some(_) => self.swiped(seat, press.node, moved),
                None => self.draggable(press.node).filter(|_| moved.length() >= MOUSE_SLOP),
            };
            let Some(node) = dragged else { return };
            if node != press.node {
                self.input.emit_from(index, press.node, UiEventKind::Release(press.button));
                self.input.emit_at(index, node, UiEventKind::Press(press.button), press.from);
            }
            press = Press { node, is_drag: true, ..press };
            self.input.pointers[index].press = Some(press);
            self.input.emit_at(index, node, UiEventKind::DragStart, press.from);
        }
        self.input.emit_from(index, press.node, UiEventKind::Drag(moved));
    }

    fn draggable(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].sense.has(Sense::DRAG).then_some(id)
    }

    /// The node that a finger drags, once it has moved far enough from the one that it came down on.
    fn swiped(&self, seat: Seat, pressed: NodeId, moved: Vec2) -> Option<NodeId> {
        let points = self.view.viewport.scale_factor / self.view.screen.scale;
        if moved.length() < FINGER_SLOP * points.max(1.0) {
            return None;
        }
        let sense = self.nodes[pressed].sense;
        let is_across_a_slider = sense.has(Sense::STEP) && moved.y.abs() > moved.x.abs();
        if sense.has(Sense::DRAG) && !sense.has(Sense::WHEEL) && !is_across_a_slider {
            return Some(pressed);
        }
        self.scroller(seat, pressed, Sense::DRAG | Sense::WHEEL, moved).or(self.draggable(pressed))
    }

    /// Of a node and its ancestors that have a sense: the nearest whose content can move this way, or else the nearest.
    pub(super) fn scroller(&self, seat: Seat, from: NodeId, sense: Sense, movement: Vec2) -> Option<NodeId> {
        let axis = movement.abs().max_position();
        let mut nearest = None;
        for id in self.lineage(from) {
            let node = &self.nodes[id];
            if !node.sense.has(sense) || !self.is_reachable(seat, id) {
                continue;
            }
            let Some(room) = node.place.rare().scroll_room else { return Some(id) };
            let hidden = if movement[axis] > 0.0 { room.near } else { room.far };
            if hidden[axis] > 0.0 {
                return Some(id);
            }
            nearest.get_or_insert(id);
        }
        nearest
    }
}
