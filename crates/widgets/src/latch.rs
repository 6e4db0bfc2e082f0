//! What keeps a widget from flickering.

use hitstop_feel::{Millis, Moment};

/// Under the flash limit, something bright blinks no sooner than this after the last time.
pub(crate) const BETWEEN_BLINKS: Millis = Millis(350.0);

/// A switch that turns at once, but then stays as it is for a while.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Latch {
    wanted: bool,
    /// When it becomes what is wanted, if that had to be put off.
    due: Option<Moment>,
    next_turn: Moment,
}

impl Latch {
    pub(crate) const OFF: Self = Self { wanted: false, due: None, next_turn: Moment::LONG_AGO };

    pub(crate) fn set(&mut self, now: Moment, wanted: bool, least_stay: Millis) {
        if self.is_waiting(now) {
            // What was put off never happens.
            self.force(wanted);
        } else if self.wanted != wanted {
            self.wanted = wanted;
            self.due = (now < self.next_turn).then_some(self.next_turn);
            self.next_turn = now.max(self.next_turn) + least_stay;
        }
    }

    /// Turns it with no delay, unless that is wanted already.
    pub(crate) fn force(&mut self, wanted: bool) {
        if self.wanted != wanted {
            self.wanted = wanted;
            self.next_turn = self.due.take().unwrap_or(self.next_turn);
        }
    }

    pub(crate) fn is_waiting(self, now: Moment) -> bool {
        self.due.is_some_and(|due| now < due)
    }

    pub(crate) fn is_on(self, now: Moment) -> bool {
        self.wanted != self.is_waiting(now)
    }
}
