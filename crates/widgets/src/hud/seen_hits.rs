//! The ids of recent hits, so that one which is sent again after a rollback shows once.

use std::collections::VecDeque;

use hitstop_core::Seat;
use hitstop_feel::Moment;
use rustc_hash::FxHashSet;

use crate::limits;

/// Players may count their hits apart, and one blow may land on several targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct HitId {
    pub(super) seat: Seat,
    pub(super) target: Option<u64>,
    pub(super) id: u64,
}

#[derive(Debug, Default)]
pub(super) struct SeenHits {
    /// Oldest first, each with when it is forgotten. It holds the same ids as `known`.
    queue: VecDeque<(Moment, HitId)>,
    known: FxHashSet<HitId>,
}

impl SeenHits {
    /// Remembers a hit, and says whether it is new.
    pub(super) fn admit(&mut self, now: Moment, id: HitId) -> bool {
        while self.queue.front().is_some_and(|(expires, _)| *expires <= now) {
            self.forget_oldest();
        }
        if !self.known.insert(id) {
            return false;
        }
        if self.queue.len() == limits::HIT_IDS {
            self.forget_oldest();
        }
        self.queue.push_back((now + limits::HIT_ID_MEMORY, id));
        debug_assert_eq!(self.queue.len(), self.known.len());
        true
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.known.clear();
    }

    fn forget_oldest(&mut self) {
        if let Some((_, id)) = self.queue.pop_front() {
            self.known.remove(&id);
        }
    }
}
