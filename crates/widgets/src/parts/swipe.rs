//! The fingers that drag a list, and the fling that the last one leaves.

use std::collections::VecDeque;

use hitstop_feel::{Millis, Moment};
use smallvec::SmallVec;

/// A fling's speed is the finger's over this long before it lifts.
const MEMORY: Millis = Millis(100.0);
/// A finger that has been still for longer throws nothing.
const REST: Millis = Millis(60.0);
/// A fling's speed falls to 1/e in this many seconds.
const SLOWING: f32 = 0.325;
/// In units a second. A slower lift is no fling, and a fling ends here.
const SLOWEST: f32 = 60.0;
const FASTEST: f32 = 8000.0;

/// The mouse or fingers that are dragging. As on a phone, the newest leads.
#[derive(Debug, Default)]
pub(super) struct Swipe {
    holders: SmallVec<[Holder; 2]>,
    /// How far they have pulled in all.
    pulled: f32,
    /// That, at the recent updates in which it had changed.
    trail: VecDeque<(Moment, f32)>,
    was_thrown: bool,
}

#[derive(Debug)]
struct Holder {
    finger: Option<u64>,
    /// Where it last was. `None` for one that joins, so that the list does not jump by its slop.
    at: Option<f32>,
}

impl Swipe {
    pub(super) fn is_held(&self) -> bool {
        !self.holders.is_empty()
    }

    pub(super) fn is_touched(&self) -> bool {
        self.holders.iter().any(|holder| holder.finger.is_some())
    }

    pub(super) fn grab(&mut self, finger: Option<u64>) {
        self.holders.retain(|holder| holder.finger != finger);
        let is_first = self.holders.is_empty();
        if is_first {
            self.trail.clear();
        }
        self.holders.push(Holder { finger, at: is_first.then_some(0.0) });
    }

    /// A pointer is now `by` from where it came down. Gives how far the content moves.
    pub(super) fn pull(&mut self, finger: Option<u64>, by: f32) -> f32 {
        let leads = self.holders.last().is_some_and(|holder| holder.finger == finger);
        let Some(holder) = self.holders.iter_mut().find(|holder| holder.finger == finger) else { return 0.0 };
        let before = holder.at.replace(by).unwrap_or(by);
        let step = if leads { by - before } else { 0.0 };
        if let (Some(&(_, first)), Some(&(_, last))) = (self.trail.front(), self.trail.back())
            && (last - first) * step < 0.0
        {
            // It has turned round, and only its way back counts.
            self.trail.drain(..self.trail.len() - 1);
        }
        self.pulled += step;
        step
    }

    pub(super) fn let_go(&mut self, finger: Option<u64>, may_throw: bool) {
        self.holders.retain(|holder| holder.finger != finger);
        self.was_thrown = may_throw && finger.is_some() && self.holders.is_empty();
    }

    /// Call it in each update. Events carry no time, so that is when the speed is measured. If the last finger has just
    /// lifted on the move, it gives the content's speed.
    pub(super) fn take_throw(&mut self, now: Moment) -> Option<f32> {
        while self.trail.pop_front_if(|(then, _)| now > *then + MEMORY).is_some() {}
        if (self.is_held() || self.was_thrown) && self.trail.back().is_none_or(|&(_, pulled)| pulled != self.pulled) {
            self.trail.pop_back_if(|(then, _)| *then == now);
            self.trail.push_back((now, self.pulled));
        }
        if !std::mem::take(&mut self.was_thrown) {
            return None;
        }
        let (&(began, from), &(ended, to)) = self.trail.front().zip(self.trail.back())?;
        let speed = (to - from) / ended.since(began).seconds();
        (speed.abs() > SLOWEST && speed.is_finite() && now <= ended + REST).then(|| speed.clamp(-FASTEST, FASTEST))
    }
}

/// A list that coasts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fling {
    pub(super) began: Moment,
    pub(super) from: f32,
    pub(super) speed: f32,
}

impl Fling {
    /// The offset at which it stops.
    pub(super) fn end(self) -> f32 {
        self.from + (self.speed - SLOWEST.copysign(self.speed)) * SLOWING
    }

    /// The offset, while it still moves.
    pub(super) fn at(self, now: Moment) -> Option<f32> {
        let speed = self.speed * (-now.since(self.began).seconds() / SLOWING).exp();
        (speed.abs() > SLOWEST).then_some(self.from + (self.speed - speed) * SLOWING)
    }
}
