//! Hands each input to the pointers or the focus.

use super::{Input, NodeId, PointerButton, Scene, Seat, UiEvent, UiEventKind};

impl Scene {
    /// Gives the scene an input, and says whether the UI consumed it. If so, the game should ignore it.
    ///
    /// Arrows and the d-pad are consumed only while a node has the focus, so they stay the game's until it calls
    /// [`set_focus`](Self::set_focus) or the player presses tab.
    ///
    /// ```
    /// use hitstop_core::{PointerButton, Color, Input, Scene, Sense, Shape, UiEventKind, vec2};
    ///
    /// let mut scene = Scene::new();
    /// let card = scene.add(scene.root(), Shape::new(Color::WHITE))?.size([60.0, 84.0]).sense(Sense::CLICK).id();
    /// scene.input(Input::PointerMoved(vec2(30.0, 40.0)));
    /// assert!(scene.input(Input::PointerDown(PointerButton::Primary)));
    /// scene.input(Input::PointerUp(PointerButton::Primary));
    ///
    /// let last = std::iter::from_fn(|| scene.next_event()).last().unwrap();
    /// assert_eq!((last.node, last.kind), (card, UiEventKind::Click(PointerButton::Primary)));
    /// # Ok::<(), hitstop_core::Error>(())
    /// ```
    pub fn input(&mut self, input: Input) -> bool {
        self.input_from(Seat::FIRST, input)
    }

    /// Gives the scene one player's input. Keys and pads reach that seat's nodes and those that are everyone's. The
    /// mouse and fingers reach any seat's, since players share the screen.
    pub fn input_from(&mut self, seat: Seat, input: Input) -> bool {
        self.settle();
        match input {
            Input::PointerMoved(at) => self.with_mouse(seat, |scene, mouse| scene.move_pointer(mouse, Some(at))),
            Input::PointerLeft => self.with_mouse(seat, |scene, mouse| scene.move_pointer(mouse, None)),
            Input::PointerDown(button) => self.with_mouse(seat, |scene, mouse| scene.press(mouse, button)),
            Input::PointerUp(button) => self.with_mouse(seat, |scene, mouse| scene.release(mouse, button)),
            Input::Wheel(pixels) => self.with_mouse(seat, |scene, mouse| scene.turn_wheel(mouse, pixels)),
            Input::Touch(finger, phase, at) => self.touch(seat, finger, phase, at),
            Input::Navigate(direction) => self.navigate(seat, direction),
            Input::Confirm => self.tell_focus(seat, UiEventKind::Click(PointerButton::Primary)),
            Input::Options => self.tell_focus(seat, UiEventKind::Click(PointerButton::Secondary)),
            Input::SetValue(value) => self.tell_focus(seat, UiEventKind::SetValue(value)),
            Input::Cancel => self.cancel(seat),
            Input::Interrupted => self.interrupt(),
        }
    }

    /// Takes the oldest unread event.
    pub fn next_event(&mut self) -> Option<UiEvent> {
        self.input.events.pop_front()
    }

    /// Whether [`next_event`](Self::next_event) has one to give.
    pub fn has_events(&self) -> bool {
        !self.input.events.is_empty()
    }

    /// The seat that a node [belongs to](super::NodeMut::seat), or `None` if it is everyone's or the handle is stale.
    pub fn seat_of(&self, id: NodeId) -> Option<Seat> {
        self.lineage(id).find_map(|ancestor| self.nodes[ancestor].seat)
    }

    /// Things can move, hide or go under a pointer that is still.
    pub(super) fn refresh_input(&mut self) {
        self.input.is_stale = false;
        for seat in Seat::all() {
            self.drop_lost_focus(seat);
        }
        for pointer in 0..self.input.pointers.len() {
            self.refresh_hover(pointer);
        }
    }

    /// Whether a node can be seen, and is shut out by no modal node: neither the player's, nor that of the node's seat.
    pub(super) fn is_reachable(&self, seat: Seat, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.resolved.shown && node.resolved.opacity > 0.0)
            && self.is_within_modal(seat, id)
            && self.seat_of(id).is_none_or(|owner| self.is_within_modal(owner, id))
    }

    /// True if the seat has no modal node.
    pub(super) fn is_within_modal(&self, seat: Seat, id: NodeId) -> bool {
        self.modal_of(seat).is_none_or(|modal| self.lineage(id).any(|ancestor| ancestor == modal))
    }

    fn with_mouse(&mut self, seat: Seat, act: impl FnOnce(&mut Self, usize) -> bool) -> bool {
        let mouse = self.take_up_pointer(seat, None);
        act(self, mouse)
    }
}
