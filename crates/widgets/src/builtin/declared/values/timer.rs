//! A value that counts down by itself.

use std::time::Duration;

use hitstop_feel::Moment;

use super::Step;
use crate::limits;

/// A game that sends the time left and the duration in every frame may lag this many seconds behind the timer.
const SLACK: f64 = 0.25;
/// A correction of fewer seconds is none.
const SAME: f64 = 0.001;

/// Its lengths are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    pub(crate) duration: f64,
    run: Run,
    pub(crate) started: Step,
    pub(crate) ended: Step,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Run {
    Until(Moment),
    Still { left: f64, progress: f64 },
}

impl Timer {
    /// One that does not run, as a theme's default shows it.
    pub(crate) fn still(left: f64, duration: f64) -> Self {
        let duration = duration.max(left);
        let progress = if left > 0.0 { 1.0 - left / duration } else { 0.0 };
        Self { duration, run: Run::Still { left, progress }, started: Step::NEVER, ended: Step::NEVER }
    }

    pub(crate) fn left(&self, now: Moment) -> f64 {
        match self.run {
            // Whole microseconds, so that a timer of 3 s is not found to have a hair more.
            Run::Until(end) => ((end.seconds() - now.seconds()) * 1e6).round().max(0.0) / 1e6,
            Run::Still { left, .. } => left,
        }
    }

    /// From 1 down to 0.
    pub(crate) fn share(&self, now: Moment) -> f64 {
        if self.duration > 0.0 { (self.left(now) / self.duration).min(1.0) } else { 0.0 }
    }

    /// From 0 up to 1. One that was stopped early stays where it was.
    pub(crate) fn progress(&self, now: Moment) -> f64 {
        match self.run {
            Run::Until(_) => 1.0 - self.share(now),
            Run::Still { progress, .. } => progress,
        }
    }

    pub(super) fn end(&self) -> Option<Moment> {
        if let Run::Until(end) = self.run { Some(end) } else { None }
    }

    /// Says whether that changes it.
    pub(super) fn set(&mut self, left: f64, duration: Option<f64>, now: Moment, step: Step) -> bool {
        let longest = limits::SCRIPT_TIME.as_secs_f64();
        let left = left.clamp(0.0, longest);
        let before = *self;
        let is_running = self.end().is_some();
        let is_a_correction = duration == Some(self.duration) && left < self.duration && left <= self.left(now) + SLACK;
        if is_a_correction && self.ended != Step::NEVER && !is_running {
            // It has ended here a moment before it does in the game.
            return false;
        }
        let goes_on = is_running && (is_a_correction || duration.is_some() && (left - self.left(now)).abs() <= SAME);
        let duration = duration.unwrap_or(if left == 0.0 { self.duration } else { left });
        self.duration = duration.clamp(left, longest);
        if left == 0.0 {
            self.run = Run::Still { left, progress: before.progress(now) };
            if is_running {
                self.ended = step;
            }
        } else if !goes_on || (left - before.left(now)).abs() > SAME {
            self.run = Run::Until(now + Duration::from_secs_f64(left));
            if !goes_on {
                self.started = step;
            }
        }
        *self != before
    }

    pub(super) fn end_if_due(&mut self, now: Moment, step: Step) {
        if self.end().is_some_and(|end| end <= now) {
            self.run = Run::Still { left: 0.0, progress: 1.0 };
            self.ended = step;
        }
    }
}
