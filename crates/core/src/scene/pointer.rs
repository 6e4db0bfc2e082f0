//! Hit testing, and the mouse and fingers.

use glam::Vec2;

use super::{NodeId, PointerButton, Scene, Sense, TouchPhase, UiEventKind, node::Flat};

/// In canvas units.
const DRAG_THRESHOLD: f32 = 4.0;
const MOST_POINTERS: usize = 32;

#[derive(Default)]
pub(super) struct Pointer {
    /// `None` for the mouse.
    finger: Option<u64>,
    /// On the canvas.
    at: Vec2,
    is_inside: bool,
    hover: Option<NodeId>,
    press: Option<Press>,
    /// A bit for each button whose press the UI consumed. Only those have their release consumed.
    consumed: u8,
}

#[derive(Clone, Copy)]
struct Press {
    node: NodeId,
    button: PointerButton,
    from: Vec2,
    is_drag: bool,
}

impl Scene {
    /// The topmost node at a point of the canvas that takes the pointer, as of the last update.
    pub fn hit_test(&self, at: impl Into<Vec2>) -> Option<NodeId> {
        self.topmost(at.into(), Sense::HOVER)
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

    fn topmost(&self, at: Vec2, sense: Sense) -> Option<NodeId> {
        let pixel = at * self.screen.scale;
        let is_hit = |&id: &NodeId| {
            let node = &self.nodes[id];
            node.sense.has(sense)
                && covers(&node.flat, pixel, 0.0)
                && self.is_reachable(id)
                && self
                    .lineage(id)
                    .map(|id| &self.nodes[id])
                    .all(|up| up.place.clip.is_none_or(|radii| covers(&up.flat, pixel, radii[0])))
        };
        self.input.sensing.iter().copied().filter(is_hit).max_by(|&a, &b| self.paint_order(a, b))
    }

    /// The node that blocks the pointer, or its nearest ancestor, that has a sense.
    fn receiver(&self, index: usize, wanted: impl Fn(Sense) -> bool) -> (Option<NodeId>, bool) {
        let pointer = &self.input.pointers[index];
        let blocker = self.topmost(pointer.at, Sense::BLOCK).filter(|_| pointer.is_inside);
        let receiver = blocker.and_then(|blocker| self.lineage(blocker).find(|&id| wanted(self.nodes[id].sense)));
        (receiver.filter(|&id| self.is_reachable(id)), blocker.is_some())
    }

    fn index_of(&mut self, finger: Option<u64>) -> usize {
        let pointers = &mut self.input.pointers;
        pointers.iter().position(|pointer| pointer.finger == finger).unwrap_or_else(|| {
            if pointers.len() == MOST_POINTERS {
                pointers.remove(0);
            }
            pointers.push(Pointer { finger, ..Pointer::default() });
            pointers.len() - 1
        })
    }

    pub(super) fn refresh_hover(&mut self, index: usize) {
        if self.input.pointers[index].press.is_some_and(|press| !self.is_reachable(press.node)) {
            self.abandon_press(index);
        }
        let Pointer { at, is_inside, hover, press, .. } = self.input.pointers[index];
        let now = match press {
            Some(press) if press.is_drag => Some(press.node),
            _ => self.hit_test(at).filter(|_| is_inside),
        };
        if now != hover {
            self.input.pointers[index].hover = now;
            if let Some(node) = hover {
                self.input.emit(node, UiEventKind::Leave, at);
            }
            if let Some(node) = now {
                self.input.emit(node, UiEventKind::Enter, at);
            }
        }
    }

    pub(super) fn move_pointer(&mut self, finger: Option<u64>, pixel: Option<Vec2>) -> bool {
        if pixel.is_some_and(|pixel| !pixel.is_finite()) {
            return false;
        }
        let index = self.index_of(finger);
        let origin = self.viewport.origin.unwrap_or_default().as_vec2();
        let pointer = &mut self.input.pointers[index];
        pointer.is_inside = pixel.is_some_and(|pixel| crate::Rect::new(origin, self.screen.pixels).contains(pixel));
        pointer.at = pixel.map_or(pointer.at, |pixel| (pixel - origin) / self.screen.scale);

        let at = pointer.at;
        let can_drag = |press: &&mut Press| {
            press.button == PointerButton::Primary
                && self.nodes.get(press.node).is_some_and(|node| node.sense.has(Sense::DRAG))
        };
        if let Some(press) = pointer.press.as_mut().filter(can_drag)
            && (press.is_drag || press.from.distance(at) >= DRAG_THRESHOLD)
        {
            let Press { node, from, is_drag, .. } = std::mem::replace(press, Press { is_drag: true, ..*press });
            if !is_drag {
                self.input.emit(node, UiEventKind::DragStart, from);
            }
            self.input.emit(node, UiEventKind::Drag(at - from), at);
        }
        self.refresh_hover(index);
        self.input.pointers[index].consumed != 0 || self.receiver(index, |_| false).1
    }

    pub(super) fn press(&mut self, finger: Option<u64>, button: PointerButton) -> bool {
        let index = self.index_of(finger);
        let at = self.input.pointers[index].at;
        let (receiver, is_blocked) = self.receiver(index, |sense| sense.has(Sense::CLICK) || sense.has(Sense::DRAG));
        let modal = self.input.modals.last().map(|modal| modal.0);
        if let (Some(node), None) = (receiver, self.input.pointers[index].press) {
            self.input.pointers[index].press = Some(Press { node, button, from: at, is_drag: false });
            self.input.emit(node, UiEventKind::Press(button), at);
        } else if let (Some(modal), false) = (modal, is_blocked) {
            self.input.emit(modal, UiEventKind::Dismiss, at);
        }
        if modal.is_none() {
            // The player has gone back to the pointer, so the arrows are the game's again.
            self.move_focus(None);
        }
        let is_consumed = is_blocked || modal.is_some();
        let consumed = &mut self.input.pointers[index].consumed;
        *consumed = *consumed & !(1 << button as u8) | u8::from(is_consumed) << button as u8;
        is_consumed
    }

    pub(super) fn release(&mut self, finger: Option<u64>, button: PointerButton) -> bool {
        let index = self.index_of(finger);
        let pointer = &mut self.input.pointers[index];
        let (at, is_consumed) = (pointer.at, pointer.consumed >> button as u8 & 1 == 1);
        pointer.consumed &= !(1 << button as u8);
        if let Some(Press { node, is_drag, .. }) = pointer.press.take_if(|press| press.button == button) {
            self.input.emit(node, UiEventKind::Release(button), at);
            if is_drag {
                self.input.emit(node, UiEventKind::DragEnd, at);
            } else if self.receiver(index, |sense| sense.has(Sense::CLICK)).0 == Some(node) {
                self.input.emit(node, UiEventKind::Click(button), at);
            }
            self.refresh_hover(index);
        }
        is_consumed
    }

    pub(super) fn turn_wheel(&mut self, pixels: Vec2) -> bool {
        let index = self.index_of(None);
        let (receiver, is_blocked) = self.receiver(index, |sense| sense.has(Sense::WHEEL));
        if let Some(node) = receiver.filter(|_| pixels.is_finite()) {
            self.input.emit(node, UiEventKind::Wheel(pixels / self.screen.scale), self.input.pointers[index].at);
        }
        is_blocked || !self.input.modals.is_empty()
    }

    pub(super) fn touch(&mut self, finger: u64, phase: TouchPhase, pixel: Vec2) -> bool {
        let finger = Some(finger);
        self.move_pointer(finger, Some(pixel));
        if phase == TouchPhase::Started {
            return self.press(finger, PointerButton::Primary);
        }
        let index = self.index_of(finger);
        let is_consumed = self.input.pointers[index].consumed != 0;
        if phase == TouchPhase::Cancelled {
            self.abandon_press(index);
        }
        if phase != TouchPhase::Moved {
            self.release(finger, PointerButton::Primary);
            self.move_pointer(finger, None);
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
        let at = self.input.pointers[index].at;
        if let Some(Press { node, button, is_drag, .. }) = self.input.pointers[index].press.take() {
            self.input.emit(node, UiEventKind::Release(button), at);
            if is_drag {
                self.input.emit(node, UiEventKind::DragCancel, at);
            }
        }
    }
}

fn covers(flat: &Flat, pixel: Vec2, radius: f32) -> bool {
    let local = flat.to_pixels.inverse().transform_point2(pixel);
    let radius = radius.min(flat.size.min_element() * 0.5);
    let past_corner = ((local - flat.size * 0.5).abs() - flat.size * 0.5 + radius).max(Vec2::ZERO);
    crate::Rect::new(Vec2::ZERO, flat.size).contains(local) && (radius == 0.0 || past_corner.length() <= radius)
}
