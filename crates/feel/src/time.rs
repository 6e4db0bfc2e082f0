use serde::{Deserialize, Serialize};
use std::ops::Add;
use std::time::Duration;

const NANOS_PER_MILLI: f64 = 1e6;

/// A length of time in milliseconds. Negative and NaN lengths count as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Millis(pub f32);

impl Millis {
    /// The length in seconds.
    #[inline]
    pub fn seconds(self) -> f32 {
        self.0 / 1000.0
    }

    #[inline]
    fn nanos(self) -> i64 {
        (f64::from(self.0) * NANOS_PER_MILLI + 0.5).max(0.0) as i64
    }
}

impl From<Duration> for Millis {
    fn from(length: Duration) -> Self {
        Self((length.as_secs_f64() * 1000.0) as f32)
    }
}

/// A point on a clock, in whole nanoseconds, so that the millionth second is as precise as the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(i64);

impl Moment {
    /// Where every clock starts.
    pub const ZERO: Self = Self(0);
    /// Earlier than any event: the start of something that never happened.
    pub const LONG_AGO: Self = Self(i64::MIN / 2);

    /// The time from `earlier` to this moment, negative if `earlier` is still to come.
    #[inline]
    pub fn since(self, earlier: Self) -> Millis {
        Millis((self.0.saturating_sub(earlier.0) as f64 * (1.0 / NANOS_PER_MILLI)) as f32)
    }

    /// How far this moment is through an animation, from 0 to 1. One of no length is over at once.
    #[inline]
    pub fn progress(self, start: Self, length: Millis) -> f32 {
        let elapsed = self.since(start).0;
        if elapsed < 0.0 {
            0.0
        } else if elapsed < length.0 {
            elapsed / length.0
        } else {
            1.0
        }
    }

    /// The position, from 0 to 1, within a cycle that began at `start` and repeats every `period`.
    pub fn phase(self, start: Self, period: Millis) -> f32 {
        let period = period.nanos().max(1);
        (self.0.saturating_sub(start.0).rem_euclid(period) as f64 / period as f64) as f32
    }

    /// A smooth wave that is 0 at `start`, 1 half a `period` later, and 0 again after a whole one.
    pub fn pulse(self, start: Self, period: Millis) -> f32 {
        0.5 - 0.5 * (self.phase(start, period) * std::f32::consts::TAU).cos()
    }

    /// Seconds since [`Moment::ZERO`].
    pub fn seconds(self) -> f64 {
        self.0 as f64 * 1e-9
    }

    pub(crate) fn duration_since(self, earlier: Self) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0).max(0) as u64)
    }
}

impl Add<Millis> for Moment {
    type Output = Self;

    #[inline]
    fn add(self, length: Millis) -> Self {
        Self(self.0.saturating_add(length.nanos()))
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, length: Duration) -> Self {
        Self(self.0.saturating_add(i64::try_from(length.as_nanos()).unwrap_or(i64::MAX)))
    }
}
