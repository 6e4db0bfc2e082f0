//! What the scene remembers of the players' input.

use std::collections::VecDeque;

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::{NodeId, PointerButton, Seat, UiEvent, UiEventKind};
use crate::limits;

#[derive(Default)]
pub(super) struct InputState {
    /// The nodes that take any input. Hit tests and the focus look at no others.
    pub(super) sensing: FxHashSet<NodeId>,
    pub(super) pointers: Vec<Pointer>,
    pub(super) seats: [SeatInput; limits::SEATS],
    /// Hover and focus must be worked out again, though nothing has moved.
    pub(super) is_stale: bool,
    pub(super) events: VecDeque<UiEvent>,
}

#[derive(Default)]
pub(super) struct SeatInput {
    pub(super) focus: Option<NodeId>,
    /// The last holds the input. One that is everyone's is on every seat's stack.
    pub(super) modals: Vec<Modal>,
}

#[derive(Clone, Copy)]
pub(super) struct Modal {
    pub(super) node: NodeId,
    /// Where the focus goes back to when it closes.
    pub(super) focus_before: Option<NodeId>,
}

/// The mouse, or a finger.
#[derive(Clone, Copy, Default)]
pub(super) struct Pointer {
    /// `None` for the mouse.
    pub(super) finger: Option<u64>,
    /// Who used it last.
    pub(super) seat: Seat,
    /// On the target. `None` while it is outside the window.
    pub(super) pixel: Option<Vec2>,
    /// On the canvas.
    pub(super) at: Vec2,
    pub(super) is_inside: bool,
    pub(super) hover: Option<NodeId>,
    pub(super) press: Option<Press>,
    /// A bit for each button whose press the UI consumed. Only those have their release consumed.
    pub(super) consumed: u8,
}

impl Pointer {
    /// Whether it is in the window but not in the viewport, as in another player's half of a split screen.
    pub(super) fn is_elsewhere(&self) -> bool {
        self.pixel.is_some() && !self.is_inside
    }
}

#[derive(Clone, Copy)]
pub(super) struct Press {
    pub(super) node: NodeId,
    pub(super) button: PointerButton,
    pub(super) from: Vec2,
    pub(super) is_drag: bool,
}

impl InputState {
    pub(super) fn set_sensing(&mut self, id: NodeId, senses: bool) {
        self.is_stale |= if senses { self.sensing.insert(id) } else { self.sensing.remove(&id) };
    }

    /// For a node that has been removed. It may have been a modal one.
    pub(super) fn forget(&mut self, id: NodeId) {
        self.set_sensing(id, false);
        self.is_stale |= self.seats.iter().any(|seat| !seat.modals.is_empty());
    }

    /// An event of the keys or a pad.
    pub(super) fn emit(&mut self, seat: Seat, node: NodeId, kind: UiEventKind, at: Vec2) {
        self.push(UiEvent { node, kind, at, seat, finger: None });
    }

    /// An event of a pointer's, where that pointer is.
    pub(super) fn emit_from(&mut self, pointer: usize, node: NodeId, kind: UiEventKind) {
        self.emit_at(pointer, node, kind, self.pointers[pointer].at);
    }

    pub(super) fn emit_at(&mut self, pointer: usize, node: NodeId, kind: UiEventKind, at: Vec2) {
        let Pointer { seat, finger, .. } = self.pointers[pointer];
        self.push(UiEvent { node, kind, at, seat, finger });
    }

    fn push(&mut self, event: UiEvent) {
        if self.events.len() == limits::EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}
