//! The mouse and fingers.

use glam::Vec2;

use super::{
    NodeId, PointerButton, Scene, Seat, Sense, TouchPhase, UiEventKind,
    input_state::{Pointer, Press},
};
use crate::Rect;

const MOST_POINTERS: usize = 32;

impl Scene {
    /// The node under the mouse.
    pub fn hovered(&self) -> Option<NodeId> {
        self.input.pointers.iter().find(|pointer| pointer.finger.is_none())?.hover
    }

    /// Where the newest finger, or else the mouse, is on the canvas, if it is in the viewport.
    pub fn pointer(&self) -> Option<Vec2> {
        let inside = self.input.pointers.iter().filter(|pointer| pointer.is_inside);
        inside.max_by_key(|pointer| pointer.finger.is_some()).map(|pointer| pointer.at)
    }

    /// Whether the scene would consume a click now: the mouse is on a node that takes it, was pressed on one, or is held by a
    /// modal node.
    pub fn has_mouse(&self) -> bool {
        let Some(index) = self.input.pointers.iter().position(|pointer| pointer.finger.is_none()) else { return false };
        let pointer = &self.input.pointers[index];
        let is_held = !pointer.is_elsewhere() && self.modal_of(pointer.seat).is_some();
        pointer.consumed != 0 || is_held || self.blocker(index).is_some()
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
        if let Some(index) = self.input.pointers.iter().position(|pointer| pointer.finger == finger) {
            self.input.pointers[index].seat = seat;
            return index;
        }
        if self.input.pointers.len() == MOST_POINTERS {
            self.abandon_press(0);
            self.move_pointer(0, None);
            self.input.pointers.remove(0);
        }
        self.input.pointers.push(Pointer { finger, seat, ..Pointer::default() });
        self.input.pointers.len() - 1
    }

    pub(super) fn refresh_hover(&mut self, index: usize) {
        let Pointer { seat, finger, at, is_inside, hover: before, press, .. } = self.input.pointers[index];
        if let Some(press) = press
            && !self.is_reachable(seat, press.node)
        {
            self.abandon_press(index);
            // A row may go from under a finger that is about to scroll its list.
            if finger.is_some()
                && !press.is_drag
                && let Some(list) = self.receiver(index, |sense| sense.has(Sense::DRAG | Sense::WHEEL))
            {
                self.input.pointers[index].press = Some(Press { node: list, ..press });
                self.input.emit_from(index, list, UiEventKind::Press(press.button));
            }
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
        self.input.pointers[index].pixel = pixel;
        self.map_pointer(index);
        self.drag(index);
        self.refresh_hover(index);
        self.input.pointers[index].consumed != 0 || self.blocker(index).is_some()
    }

    /// Follows a change of the viewport or the canvas, under pointers that are still. The canvas was at `old_scale`.
    pub(super) fn map_pointers(&mut self, old_scale: f32) {
        for index in 0..self.input.pointers.len() {
            self.map_pointer(index);
            if let Some(press) = &mut self.input.pointers[index].press {
                press.from *= old_scale / self.view.screen.scale;
            }
            self.input.is_stale = true;
        }
    }

    fn map_pointer(&mut self, index: usize) {
        let origin = self.view.viewport.origin.unwrap_or_default().as_vec2();
        let pointer = &mut self.input.pointers[index];
        let view = Rect::new(origin, self.view.screen.pixels);
        pointer.is_inside = pointer.pixel.is_some_and(|pixel| view.contains(pixel));
        if let Some(pixel) = pointer.pixel {
            pointer.at = (pixel - origin) / self.view.screen.scale;
        }
    }

    pub(super) fn press(&mut self, index: usize, button: PointerButton) -> bool {
        if self.input.pointers[index].is_elsewhere() {
            self.input.pointers[index].consumed &= !bit_of(button);
            return false;
        }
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
        if self.input.pointers[index].is_elsewhere() {
            return false;
        }
        if let Some(nearest) = self.receiver(index, |sense| sense.has(Sense::WHEEL))
            && pixels.is_finite()
        {
            let node = self.scroller(self.input.pointers[index].seat, nearest, Sense::WHEEL, pixels).unwrap_or(nearest);
            self.input.emit_from(index, node, UiEventKind::Wheel(pixels / self.view.screen.scale));
        }
        self.blocker(index).is_some() || self.modal_of(self.input.pointers[index].seat).is_some()
    }

    pub(super) fn touch(&mut self, seat: Seat, finger: u64, phase: TouchPhase, pixel: Vec2) -> bool {
        let index = self.take_up_pointer(seat, Some(finger));
        if phase == TouchPhase::Started {
            // The end of its last touch may have been lost.
            self.abandon_press(index);
        }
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
