//! Local players.

use serde::{Deserialize, Serialize};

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
