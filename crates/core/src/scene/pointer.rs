//! Hit testing, and the mouse and fingers.

use glam::Vec2;

use super::{
    NodeId, PointerButton, Scene, Seat, Sense, TouchPhase, UiEventKind,
    input_state::{Pointer, Press},
    resolved::Resolved,
};
use crate::{Image, Rect, content::Source};

/// In canvas units.
const DRAG_THRESHOLD: f32 = 4.0;
const MOST_POINTERS: usize = 32;

impl Scene {
    /// The topmost node at a point of the canvas that takes the pointer, as of the last update.
    pub fn hit_test(&self, at: impl Into<Vec2>) -> Option<NodeId> {
        self.topmost(Seat::FIRST, at.into(), Sense::HOVER)
    }

    /// The node under the mouse.
    pub fn hovered(&self) -> Option<NodeId> {
        self.input.pointers.iter().find(|pointer| pointer.finger.is_none())?.hover
    }

    /// Where the newest finger, or else the mouse, is on the canvas, if it is in the viewport.
    pub fn pointer(&self) -> Option<Vec2> {
        let inside = self.input.pointers.iter().filter(|pointer| pointer.is_inside);
        inside.max_by_key(|pointer| pointer.finger.is_some()).map(|pointer| pointer.at)
    }

    fn topmost(&self, seat: Seat, at: Vec2, sense: Sense) -> Option<NodeId> {
        let pixel = at * self.view.screen.scale;
        let is_hit = |&id: &NodeId| {
            let node = &self.nodes[id];
            node.sense.has(sense)
                && covers(&node.resolved, pixel, 0.0)
                && self.is_reachable(seat, id)
                && self.is_within_clips(id, pixel)
        };
        self.input.sensing.iter().copied().filter(is_hit).max_by(|&a, &b| self.paint_order(a, b))
    }

    fn is_within_clips(&self, id: NodeId, pixel: Vec2) -> bool {
        self.lineage(id).all(|ancestor| {
            let node = &self.nodes[ancestor];
            let is_let_through = |mask: &Image| match &mask.source {
                Source::Pixels(pixels) => pixels.alpha_at(node.resolved.local(pixel) / node.resolved.size) >= 128,
                Source::Host(_) => true,
            };
            node.place.clip.is_none_or(|radii| covers(&node.resolved, pixel, radii[0]))
                && node
                    .place
                    .rare()
                    .mask
                    .as_ref()
                    .is_none_or(|mask| covers(&node.resolved, pixel, 0.0) && is_let_through(mask))
        })
    }

    /// The topmost node that keeps a pointer from what is under it.
    fn blocker(&self, index: usize) -> Option<NodeId> {
        let pointer = &self.input.pointers[index];
        if pointer.is_inside { self.topmost(pointer.seat, pointer.at, Sense::BLOCK) } else { None }
    }

    /// The blocker, or its nearest ancestor, that has a sense.
    fn receiver(&self, index: usize, is_wanted: impl Fn(Sense) -> bool) -> Option<NodeId> {
        let receiver = self.lineage(self.blocker(index)?).find(|&id| is_wanted(self.nodes[id].sense))?;
        if self.is_reachable(self.input.pointers[index].seat, receiver) { Some(receiver) } else { None }
    }

    /// The index of the mouse or of a finger, which is this seat's from now on.
    pub(super) fn take_up_pointer(&mut self, seat: Seat, finger: Option<u64>) -> usize {
        let pointers = &mut self.input.pointers;
        if let Some(index) = pointers.iter().position(|pointer| pointer.finger == finger) {
            pointers[index].seat = seat;
            return index;
        }
        if pointers.len() == MOST_POINTERS {
            pointers.remove(0);
        }
        pointers.push(Pointer { finger, seat, ..Pointer::default() });
        pointers.len() - 1
    }

    pub(super) fn refresh_hover(&mut self, index: usize) {
        let Pointer { seat, at, is_inside, hover: before, press, .. } = self.input.pointers[index];
        if press.is_some_and(|press| !self.is_reachable(seat, press.node)) {
            self.abandon_press(index);
        }
        let now = match self.input.pointers[index].press {
            Some(press) if press.is_drag => Some(press.node),
            _ if is_inside => self.topmost(seat, at, Sense::HOVER),
            _ => None,
        };
        if now != before {
            self.input.pointers[index].hover = now;
            if let Some(node) = before {
                self.input.emit_from(index, node, UiEventKind::Leave);
            }
            if let Some(node) = now {
                self.input.emit_from(index, node, UiEventKind::Enter);
            }
        }
    }

    pub(super) fn move_pointer(&mut self, index: usize, pixel: Option<Vec2>) -> bool {
        if pixel.is_some_and(|pixel| !pixel.is_finite()) {
            return false;
        }
        let origin = self.view.viewport.origin.unwrap_or_default().as_vec2();
        let pointer = &mut self.input.pointers[index];
        pointer.is_inside = pixel.is_some_and(|pixel| Rect::new(origin, self.view.screen.pixels).contains(pixel));
        if let Some(pixel) = pixel {
            pointer.at = (pixel - origin) / self.view.screen.scale;
        }
        self.drag(index);
        self.refresh_hover(index);
        self.input.pointers[index].consumed != 0 || self.blocker(index).is_some()
    }

    /// Starts a drag or goes on with it, if the pointer holds something that can be dragged.
    fn drag(&mut self, index: usize) {
        let Pointer { seat, at, press: Some(press), .. } = self.input.pointers[index] else { return };
        let can_drag = press.button == PointerButton::Primary
            && self.nodes.get(press.node).is_some_and(|node| node.sense.has(Sense::DRAG));
        if can_drag && (press.is_drag || press.from.distance(at) >= DRAG_THRESHOLD) {
            if !press.is_drag {
                self.input.pointers[index].press = Some(Press { is_drag: true, ..press });
                self.input.emit(seat, press.node, UiEventKind::DragStart, press.from);
            }
            self.input.emit_from(index, press.node, UiEventKind::Drag(at - press.from));
        }
    }

    pub(super) fn press(&mut self, index: usize, button: PointerButton) -> bool {
        let Pointer { seat, at, press, .. } = self.input.pointers[index];
        let receiver = self.receiver(index, |sense| sense.has(Sense::CLICK) || sense.has(Sense::DRAG));
        let is_blocked = self.blocker(index).is_some();
        let modal = self.modal_of(seat);
        if let Some(node) = receiver
            && press.is_none()
        {
            self.input.pointers[index].press = Some(Press { node, button, from: at, is_drag: false });
            self.input.emit_from(index, node, UiEventKind::Press(button));
        } else if let Some(modal) = modal
            && !is_blocked
        {
            self.input.emit_from(index, modal, UiEventKind::Dismiss);
        }
        if modal.is_none() {
            // The player has gone back to the pointer, so the arrows are the game's again.
            self.move_focus(seat, None);
        }
        let is_consumed = is_blocked || modal.is_some();
        let consumed = &mut self.input.pointers[index].consumed;
        if is_consumed {
            *consumed |= bit_of(button);
        } else {
            *consumed &= !bit_of(button);
        }
        is_consumed
    }

    pub(super) fn release(&mut self, index: usize, button: PointerButton) -> bool {
        let pointer = &mut self.input.pointers[index];
        let is_consumed = pointer.consumed & bit_of(button) != 0;
        pointer.consumed &= !bit_of(button);
        if let Some(Press { node, is_drag, .. }) = pointer.press.take_if(|press| press.button == button) {
            self.input.emit_from(index, node, UiEventKind::Release(button));
            if is_drag {
                self.input.emit_from(index, node, UiEventKind::DragEnd);
            } else if self.receiver(index, |sense| sense.has(Sense::CLICK)) == Some(node) {
                self.input.emit_from(index, node, UiEventKind::Click(button));
            }
            self.refresh_hover(index);
        }
        is_consumed
    }

    pub(super) fn turn_wheel(&mut self, index: usize, pixels: Vec2) -> bool {
        if let Some(node) = self.receiver(index, |sense| sense.has(Sense::WHEEL))
            && pixels.is_finite()
        {
            self.input.emit_from(index, node, UiEventKind::Wheel(pixels / self.view.screen.scale));
        }
        self.blocker(index).is_some() || self.modal_of(self.input.pointers[index].seat).is_some()
    }

    pub(super) fn touch(&mut self, seat: Seat, finger: u64, phase: TouchPhase, pixel: Vec2) -> bool {
        let index = self.take_up_pointer(seat, Some(finger));
        self.move_pointer(index, Some(pixel));
        if phase == TouchPhase::Started {
            return self.press(index, PointerButton::Primary);
        }
        let is_consumed = self.input.pointers[index].consumed != 0;
        if phase == TouchPhase::Cancelled {
            self.abandon_press(index);
        }
        if phase != TouchPhase::Moved {
            self.release(index, PointerButton::Primary);
            self.move_pointer(index, None);
            self.input.pointers.remove(index);
        }
        is_consumed
    }

    pub(super) fn interrupt(&mut self) -> bool {
        for index in 0..self.input.pointers.len() {
            self.abandon_press(index);
            self.input.pointers[index].consumed = 0;
        }
        false
    }

    fn abandon_press(&mut self, index: usize) {
        if let Some(Press { node, button, is_drag, .. }) = self.input.pointers[index].press.take() {
            self.input.emit_from(index, node, UiEventKind::Release(button));
            if is_drag {
                self.input.emit_from(index, node, UiEventKind::DragCancel);
            }
        }
    }
}

fn bit_of(button: PointerButton) -> u8 {
    1 << button as u8
}

/// Whether a pixel lies in a node's box, with corners of this radius.
fn covers(resolved: &Resolved, pixel: Vec2, radius: f32) -> bool {
    let local = resolved.local(pixel);
    let radius = radius.min(resolved.size.min_element() * 0.5);
    let past_corner = ((local - resolved.size * 0.5).abs() - resolved.size * 0.5 + radius).max(Vec2::ZERO);
    Rect::new(Vec2::ZERO, resolved.size).contains(local) && (radius == 0.0 || past_corner.length() <= radius)
}
