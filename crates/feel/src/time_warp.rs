//! Hit-stop and slow motion, kept as deadlines so that nothing has to be restored when one ends.

use crate::{Millis, Moment, unit};
use std::time::Duration;

const BUDGET_WINDOW: Millis = Millis(1000.0);

#[derive(Clone, Debug)]
pub(crate) struct TimeWarp {
    pub(crate) budget: Millis,
    /// The stops of the last second, in order and apart.
    stops: Vec<(Moment, Moment)>,
    slowdowns: Vec<(f32, Moment)>,
}

impl Default for TimeWarp {
    fn default() -> Self {
        Self { budget: Millis(300.0), stops: Vec::with_capacity(32), slowdowns: Vec::with_capacity(8) }
    }
}

impl TimeWarp {
    pub(crate) fn stop(&mut self, now: Moment, length: Millis) {
        let from = self.stopped_until().max(now);
        self.stops.retain(|&(_, end)| end + BUDGET_WINDOW > from);
        let in_window = |&(start, end): &(Moment, Moment)| end.since(start).0.min((end + BUDGET_WINDOW).since(from).0);
        let spent: f32 = self.stops.iter().map(in_window).sum();
        let end = (now + length).min(from + Millis(self.budget.0 - spent));
        match self.stops.last_mut() {
            Some(last) if last.1 == from => last.1 = end.max(from),
            _ if end > from => self.stops.push((from, end)),
            _ => {}
        }
    }

    pub(crate) fn slow(&mut self, now: Moment, scale: f32, length: Millis) {
        let (scale, end) = (if scale.is_nan() { 1.0 } else { unit(scale) }, now + length);
        self.slowdowns.retain(|&(other, other_end)| other_end > now && (other < scale || other_end > end));
        self.slowdowns.push((scale, end));
    }

    pub(crate) fn scale(&self, now: Moment) -> f32 {
        if now < self.stopped_until() {
            return 0.0;
        }
        self.slowdowns.iter().filter(|(_, end)| now < *end).fold(1.0, |slowest, (scale, _)| slowest.min(*scale))
    }

    /// The game time that passes between two moments, exact across deadlines.
    pub(crate) fn integrate(&self, mut from: Moment, to: Moment) -> Duration {
        let mut passed = Duration::ZERO;
        while from < to {
            let deadlines = self.slowdowns.iter().map(|(_, end)| *end).chain([self.stopped_until()]);
            let next = deadlines.filter(|end| *end > from).fold(to, Moment::min);
            passed += next.duration_since(from).mul_f64(self.scale(from).into());
            from = next;
        }
        passed
    }

    pub(crate) fn clear(&mut self) {
        self.stops.clear();
        self.slowdowns.clear();
    }

    fn stopped_until(&self) -> Moment {
        self.stops.last().map_or(Moment::LONG_AGO, |stop| stop.1)
    }
}
