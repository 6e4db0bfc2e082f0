//! Local players, and which nodes are whose.

use serde::{Deserialize, Serialize};

use super::{NodeId, NodeMut, Scene};
use crate::{Error, limits};

/// One of up to four players at one screen. Each has a focus and modal nodes of their own.
///
/// Whatever names no seat means [`FIRST`](Self::FIRST). In a file, a seat is its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Seat(u8);

impl Seat {
    /// Seat 0.
    pub const FIRST: Self = Self(0);

    /// The seat of this index, or an error if that is not below [`limits::SEATS`].
    pub fn new(index: usize) -> Result<Self, Error> {
        Self::all().nth(index).ok_or(Error::limit("seats, counted from 0", limits::SEATS))
    }

    /// Every seat, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..limits::SEATS as u8).map(Self)
    }

    /// Its index, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<usize> for Seat {
    type Error = Error;

    fn try_from(index: usize) -> Result<Self, Error> {
        Self::new(index)
    }
}

impl NodeMut<'_> {
    /// Gives the node and all under it to one seat: only that seat's keys and pad reach it, and if it is modal it holds
    /// only that seat. With `None`, as at first, it is its parent's, or else everyone's.
    pub fn seat(self, seat: impl Into<Option<Seat>>) -> Self {
        let seat = seat.into();
        let node = &mut self.scene.nodes[self.id];
        self.scene.input.is_stale |= node.seat != seat;
        node.seat = seat;
        self
    }
}

impl Scene {
    /// The seat that a node [belongs to](NodeMut::seat), or `None` if it is everyone's or the handle is stale.
    pub fn seat_of(&self, id: NodeId) -> Option<Seat> {
        self.lineage(id).find_map(|ancestor| self.nodes[ancestor].seat)
    }
}
