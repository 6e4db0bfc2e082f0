//! The focus, and moving it by keyboard or gamepad.

use glam::Vec2;

use super::{Direction, NodeId, Scene, Sense, UiEventKind};
use crate::{Error, Result, anchor};

impl Scene {
    /// The node that keys and pads act on.
    pub fn focus(&self) -> Option<NodeId> {
        self.input.focus
    }

    /// Gives the focus to a node with [`Sense::FOCUS`], or drops it. A node that hides loses it.
    pub fn set_focus(&mut self, id: Option<NodeId>) -> Result<()> {
        if let Some(id) = id
            && !self.find(id)?.sense.has(Sense::FOCUS)
        {
            return Err(Error::WrongKind { wanted: "focusable" });
        }
        self.settle();
        self.move_focus(id);
        Ok(())
    }

    /// Keeps all input inside a node until it is hidden or removed. The focus then goes back to where it was.
    pub fn set_modal(&mut self, id: NodeId) -> Result<()> {
        self.find(id)?;
        self.settle();
        if self.input.modals.iter().all(|modal| modal.0 != id) {
            self.input.modals.push((id, self.input.focus));
            self.refresh_input();
        }
        Ok(())
    }

    /// The node that keeps all input, if any.
    pub fn modal(&self) -> Option<NodeId> {
        self.input.modals.last().map(|modal| modal.0)
    }

    pub(super) fn drop_lost_focus(&mut self) {
        let mut focus = self.input.focus;
        while let Some((_, before)) =
            self.input.modals.pop_if(|modal| self.nodes.get(modal.0).is_none_or(|node| !node.flat.shown))
        {
            focus = before;
        }
        let can_keep = |&id: &NodeId| {
            let is_inside_modal =
                || self.input.modals.last().is_none_or(|modal| self.lineage(id).any(|up| up == modal.0));
            self.nodes.get(id).is_some_and(|node| node.flat.shown && node.sense.has(Sense::FOCUS)) && is_inside_modal()
        };
        self.move_focus(focus.filter(can_keep));
    }

    pub(super) fn move_focus(&mut self, to: Option<NodeId>) {
        if self.input.focus != to {
            self.tell_focus(UiEventKind::Blur);
            self.input.focus = to;
            self.tell_focus(UiEventKind::Focus);
        }
    }

    pub(super) fn tell_focus(&mut self, kind: UiEventKind) -> bool {
        if let Some(focus) = self.input.focus {
            self.input.emit(focus, kind, self.center_of(focus));
        }
        self.input.focus.is_some() || !self.input.modals.is_empty()
    }

    pub(super) fn cancel(&mut self) -> bool {
        if let Some(&(modal, _)) = self.input.modals.last() {
            self.input.emit(modal, UiEventKind::Dismiss, self.center_of(modal));
            return true;
        }
        let had_focus = self.input.focus.is_some();
        self.move_focus(None);
        had_focus
    }

    pub(super) fn navigate(&mut self, direction: Direction) -> bool {
        let heading = match direction {
            Direction::Up => Some(Vec2::NEG_Y),
            Direction::Down => Some(Vec2::Y),
            Direction::Left => Some(Vec2::NEG_X),
            Direction::Right => Some(Vec2::X),
            Direction::Next | Direction::Previous => None,
        };
        let next = match (self.input.focus, heading) {
            (Some(from), Some(heading)) if heading.y == 0.0 && self.nodes[from].sense.has(Sense::STEP) => {
                return self.tell_focus(UiEventKind::Step(direction));
            }
            (Some(from), Some(heading)) => self.nearest(from, heading),
            (None, Some(_)) if self.input.modals.is_empty() => return false,
            (from, _) => self.in_order(from, matches!(direction, Direction::Previous | Direction::Up)),
        };
        self.move_focus(next.or(self.input.focus));
        self.input.focus.is_some() || !self.input.modals.is_empty()
    }

    fn focusable(&self) -> impl Iterator<Item = NodeId> {
        self.input.sensing.iter().copied().filter(|&id| self.nodes[id].sense.has(Sense::FOCUS) && self.is_reachable(id))
    }

    fn in_order(&self, from: Option<NodeId>, backwards: bool) -> Option<NodeId> {
        let forwards = |a, b| self.tree_order(a, b, |node| (node.tab_order.unwrap_or(node.order.0), node.order.1));
        let order = |a: NodeId, b: NodeId| if backwards { forwards(b, a) } else { forwards(a, b) };
        let wraps = |id: NodeId| from.is_some_and(|from| order(id, from).is_le());
        self.focusable().min_by(|&a, &b| wraps(a).cmp(&wraps(b)).then(order(a, b)))
    }

    /// Straying to the side counts for more than distance, so a grid is walked along its lines.
    fn nearest(&self, from: NodeId, heading: Vec2) -> Option<NodeId> {
        let start = self.nodes[from].flat.pixel_bounds();
        let distance = |id: NodeId| {
            let end = self.nodes[id].flat.pixel_bounds();
            let step = end.at(anchor::CENTER) - start.at(anchor::CENTER);
            let apart = (step.abs() - (start.size() + end.size()) * 0.5).dot(heading.perp().abs()).max(0.0);
            let (ahead, aside) = (step.dot(heading), step.perp_dot(heading).abs());
            (ahead > start.size().dot(heading.abs()) * 0.25).then_some((ahead + apart * 4.0 + aside * 0.1, id))
        };
        let candidates = self.focusable().filter_map(distance);
        candidates.min_by(|a, b| a.0.total_cmp(&b.0).then(self.paint_order(a.1, b.1))).map(|(_, id)| id)
    }

    fn center_of(&self, id: NodeId) -> Vec2 {
        self.nodes.get(id).map_or(Vec2::ZERO, |node| node.flat.pixel_bounds().at(anchor::CENTER) / self.screen.scale)
    }
}
