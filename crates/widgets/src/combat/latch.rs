use hitstop_feel::{Millis, Moment};

/// A switch that turns at once, but then stays as it is for a while, so that it cannot flicker.
#[derive(Clone, Copy, Debug)]
pub(super) struct Latch {
    wanted: bool,
    /// When it becomes, or became, what is wanted.
    turns_at: Moment,
    turned_before_at: Moment,
}

impl Latch {
    pub(super) fn resting(is_on: bool) -> Self {
        Self { wanted: is_on, turns_at: Moment::LONG_AGO, turned_before_at: Moment::LONG_AGO }
    }

    pub(super) fn wanted(self) -> bool {
        self.wanted
    }

    pub(super) fn set(&mut self, now: Moment, wanted: bool, least_stay: Millis) {
        if std::mem::replace(&mut self.wanted, wanted) == wanted {
            return;
        }
        if self.is_waiting(now) {
            self.turns_at = self.turned_before_at;
        } else {
            self.turned_before_at = self.turns_at;
            self.turns_at = now.max(self.turns_at + least_stay);
        }
    }

    pub(super) fn is_waiting(self, now: Moment) -> bool {
        now < self.turns_at
    }

    pub(super) fn is_on(self, now: Moment) -> bool {
        self.wanted != self.is_waiting(now)
    }
}
