//! When something happens, on all three clocks.

use hitstop_feel::Moment;

use crate::{Clock, Context};

const CLOCKS: [Clock; 3] = [Clock::Ui, Clock::Game, Clock::World];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Times([Moment; 3]);

impl Times {
    pub(crate) fn of(context: &Context) -> Self {
        Self(CLOCKS.map(|clock| context.now_on(clock)))
    }

    #[inline]
    pub(crate) fn on(self, clock: Clock) -> Moment {
        self.0[clock as usize]
    }

    #[inline]
    pub(crate) fn ui(self) -> Moment {
        self.on(Clock::Ui)
    }
}

/// One round of deciding. A trigger holds only in the one in which it fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) struct Step(u64);

impl Step {
    pub(crate) const NEVER: Self = Self(0);

    /// Above any that a list has given out in an earlier step.
    pub(super) fn first_serial(self) -> u64 {
        u64::from(u32::MAX) + (self.0 << 20)
    }

    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) times: Times,
    pub(crate) step: Step,
}

impl Default for Stamp {
    fn default() -> Self {
        Self { times: Times::default(), step: Step::NEVER.next() }
    }
}

/// On each clock, the first moment at which something is due.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Deadlines([Option<Moment>; 3]);

impl Deadlines {
    pub(crate) fn add(&mut self, clock: Clock, due: Moment) {
        let first = &mut self.0[clock as usize];
        *first = Some(first.map_or(due, |first| first.min(due)));
    }

    pub(super) fn join(&mut self, other: Self) {
        for (clock, due) in other.each() {
            self.add(clock, due);
        }
    }

    /// In a pause, only the UI's clock brings anything nearer.
    pub(crate) fn are_nearing(self, is_paused: bool) -> bool {
        self.each().any(|(clock, _)| clock == Clock::Ui || !is_paused)
    }

    /// How the clocks stood at the first deadline before `now`, if there was one since `before`.
    pub(crate) fn first_between(self, before: Times, now: Times) -> Option<Times> {
        let passed = self.each().filter(|&(clock, due)| due < now.on(clock));
        let waits = passed.map(|(clock, due)| (due.since(before.on(clock)), clock, due));
        let (wait, clock, due) = waits.min_by(|one, other| one.0.0.total_cmp(&other.0.0))?;
        let mut times = Times(CLOCKS.map(|clock| (before.on(clock) + wait).min(now.on(clock))));
        times.0[clock as usize] = due.max(before.on(clock));
        Some(times)
    }

    fn each(self) -> impl Iterator<Item = (Clock, Moment)> {
        CLOCKS.into_iter().zip(self.0).filter_map(|(clock, due)| Some((clock, due?)))
    }
}
