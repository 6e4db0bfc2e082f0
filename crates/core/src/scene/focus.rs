//! Each seat's focus and modal nodes, and moving the focus by keyboard or gamepad.

use glam::Vec2;

use super::{
    Direction, NodeId, Scene, Seat, Sense, UiEventKind,
    input_state::Modal,
    node::{Node, SiblingOrder},
};
use crate::{Error, Result, anchor};

/// A node that the focus could move to.
struct Candidate {
    id: NodeId,
    distance: f32,
}

impl Scene {
    /// The node that the first seat's keys and pad act on.
    pub fn focus(&self) -> Option<NodeId> {
        self.focus_of(Seat::FIRST)
    }

    /// The node that one seat's keys and pad act on.
    pub fn focus_of(&self, seat: Seat) -> Option<NodeId> {
        self.input.seats[seat.index()].focus
    }

    /// Whether any seat's focus is on a node.
    pub fn is_focused(&self, id: NodeId) -> bool {
        self.input.seats.iter().any(|seat| seat.focus == Some(id))
    }

    /// Gives the focus to a node with [`Sense::FOCUS`], or drops it. A node that hides loses it.
    ///
    /// It is the focus of the seat that the node belongs to, and otherwise the first seat's. A node behind a modal one
    /// gets it only when that closes.
    pub fn set_focus(&mut self, id: Option<NodeId>) -> Result<()> {
        let owner = id.and_then(|id| self.seat_of(id));
        self.set_focus_of(owner.unwrap_or(Seat::FIRST), id)
    }

    /// Moves or drops one seat's focus. Another seat's node is refused.
    pub fn set_focus_of(&mut self, seat: Seat, id: Option<NodeId>) -> Result<()> {
        if let Some(id) = id {
            self.find(id)?;
            if !self.can_focus(seat, id) {
                return Err(Error::WrongKind { wanted: "focusable" });
            }
        }
        self.settle();
        if let Some(id) = id
            && !self.is_within_modal(seat, id)
        {
            let modals = &self.input.seats[seat.index()].modals;
            let is_round_it = |modal: &Modal| self.lineage(id).any(|ancestor| ancestor == modal.node);
            let first_over_it = modals.iter().rposition(is_round_it).map_or(0, |index| index + 1);
            self.input.seats[seat.index()].modals[first_over_it].focus_before = Some(id);
        } else {
            self.move_focus(seat, id);
        }
        Ok(())
    }

    /// Keeps all input inside a node until it is hidden or removed. The focus then goes back to where it was.
    ///
    /// A node that belongs to a seat holds only that seat, and any other holds them all.
    pub fn set_modal(&mut self, id: NodeId) -> Result<()> {
        self.find(id)?;
        self.settle();
        let owner = self.seat_of(id);
        for (seat, input) in Seat::all().zip(&mut self.input.seats) {
            let is_held = owner.is_none_or(|owner| owner == seat);
            if is_held && input.modals.iter().all(|modal| modal.node != id) {
                input.modals.push(Modal { node: id, focus_before: input.focus });
            }
        }
        self.refresh_input();
        Ok(())
    }

    /// The node that keeps all of the first seat's input, if any.
    pub fn modal(&self) -> Option<NodeId> {
        self.modal_of(Seat::FIRST)
    }

    /// The node that keeps all of one seat's input, if any.
    pub fn modal_of(&self, seat: Seat) -> Option<NodeId> {
        self.input.seats[seat.index()].modals.last().map(|modal| modal.node)
    }

    /// Whether a node holds any seat's input, or will again when those opened after it have closed.
    pub fn is_modal(&self, id: NodeId) -> bool {
        self.input.seats.iter().any(|seat| seat.modals.iter().any(|modal| modal.node == id))
    }

    /// Closes the modal nodes that have gone, and drops a focus that its node can no longer hold.
    pub(super) fn drop_lost_focus(&mut self, seat: Seat) {
        let is_shown = |id| self.nodes.get(id).is_some_and(|node| node.resolved.shown);
        let input = &mut self.input.seats[seat.index()];
        let mut focus = input.focus;
        while let Some(closed) = input.modals.pop_if(|modal| !is_shown(modal.node)) {
            focus = closed.focus_before;
        }
        let kept = focus.filter(|&id| is_shown(id) && self.can_focus(seat, id) && self.is_within_modal(seat, id));
        self.move_focus(seat, kept);
    }

    pub(super) fn move_focus(&mut self, seat: Seat, to: Option<NodeId>) {
        if self.focus_of(seat) != to {
            self.tell_focus(seat, UiEventKind::Blur);
            self.input.seats[seat.index()].focus = to;
            self.tell_focus(seat, UiEventKind::Focus);
        }
    }

    /// Says whether the UI has the seat's keys.
    pub(super) fn tell_focus(&mut self, seat: Seat, kind: UiEventKind) -> bool {
        if let Some(focus) = self.focus_of(seat) {
            self.input.emit(seat, focus, kind, self.center_of(focus));
        }
        self.has_keys_of(seat)
    }

    pub(super) fn cancel(&mut self, seat: Seat) -> bool {
        let is_consumed = self.has_keys_of(seat);
        match self.modal_of(seat) {
            Some(modal) => self.input.emit(seat, modal, UiEventKind::Dismiss, self.center_of(modal)),
            None => self.move_focus(seat, None),
        }
        is_consumed
    }

    pub(super) fn navigate(&mut self, seat: Seat, direction: Direction) -> bool {
        let heading = match direction {
            Direction::Up => Some(Vec2::NEG_Y),
            Direction::Down => Some(Vec2::Y),
            Direction::Left => Some(Vec2::NEG_X),
            Direction::Right => Some(Vec2::X),
            Direction::Next | Direction::Previous => None,
        };
        let next = match (self.focus_of(seat), heading) {
            (Some(from), Some(heading)) if heading.y == 0.0 && self.nodes[from].sense.has(Sense::STEP) => {
                return self.tell_focus(seat, UiEventKind::Step(direction));
            }
            (Some(from), Some(heading)) => self.nearest(seat, from, heading),
            (None, Some(_)) if self.modal_of(seat).is_none() => return false,
            (from, _) => self.in_order(seat, from, matches!(direction, Direction::Previous | Direction::Up)),
        };
        if next.is_some() {
            self.move_focus(seat, next);
        }
        self.has_keys_of(seat)
    }

    fn has_keys_of(&self, seat: Seat) -> bool {
        self.focus_of(seat).is_some() || self.modal_of(seat).is_some()
    }

    fn can_focus(&self, seat: Seat, id: NodeId) -> bool {
        self.nodes[id].sense.has(Sense::FOCUS) && self.seat_of(id).is_none_or(|owner| owner == seat)
    }

    fn focusable(&self, seat: Seat) -> impl Iterator<Item = NodeId> {
        self.input.sensing.iter().copied().filter(move |&id| self.can_focus(seat, id) && self.is_reachable(seat, id))
    }

    /// The next node in tab order, wrapping round.
    fn in_order(&self, seat: Seat, from: Option<NodeId>, backwards: bool) -> Option<NodeId> {
        let tab_key = |node: &Node| SiblingOrder { z: node.tab_order.unwrap_or(node.order.z), ..node.order };
        let forwards = |a, b| self.tree_order(a, b, tab_key);
        let order = |a: NodeId, b: NodeId| if backwards { forwards(b, a) } else { forwards(a, b) };
        let wraps = |id: NodeId| from.is_some_and(|from| order(id, from).is_le());
        self.focusable(seat).min_by(|&a, &b| wraps(a).cmp(&wraps(b)).then(order(a, b)))
    }

    /// Straying to the side counts for more than distance, so a grid is walked along its lines.
    fn nearest(&self, seat: Seat, from: NodeId, heading: Vec2) -> Option<NodeId> {
        let start = self.nodes[from].resolved.pixel_bounds();
        let distance = |id: NodeId| {
            let end = self.nodes[id].resolved.pixel_bounds();
            let step = end.at(anchor::CENTER) - start.at(anchor::CENTER);
            let apart = (step.abs() - (start.size() + end.size()) * 0.5).dot(heading.perp().abs()).max(0.0);
            let ahead = step.dot(heading);
            let aside = step.perp_dot(heading).abs();
            let is_ahead = ahead > start.size().dot(heading.abs()) * 0.25;
            if is_ahead { Some(ahead + apart * 4.0 + aside * 0.1) } else { None }
        };
        let candidates = self.focusable(seat).filter_map(|id| Some(Candidate { id, distance: distance(id)? }));
        let nearest = candidates.min_by(|a, b| a.distance.total_cmp(&b.distance).then(self.paint_order(a.id, b.id)))?;
        Some(nearest.id)
    }

    fn center_of(&self, id: NodeId) -> Vec2 {
        self.nodes
            .get(id)
            .map_or(Vec2::ZERO, |node| node.resolved.pixel_bounds().at(anchor::CENTER) / self.view.screen.scale)
    }
}
