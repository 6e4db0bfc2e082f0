use crate::{Ease, Millis, Moment};

/// A number on its way from one value to another.
///
/// ```
/// use hitstop_feel::{Ease, Millis, Moment, Tween};
///
/// let mut width = Tween::resting(100.0);
/// width.go(Moment::ZERO, 50.0, Millis(200.0), Ease::LINEAR);
/// assert_eq!(width.at(Moment::ZERO + Millis(100.0)), 75.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween {
    from: f32,
    to: f32,
    start: Moment,
    length: Millis,
    ease: Ease,
}

impl Tween {
    /// A tween that stays at `value`.
    pub fn resting(value: f32) -> Self {
        Self { from: value, to: value, start: Moment::LONG_AGO, length: Millis(0.0), ease: Ease::LINEAR }
    }

    /// Heads for `target` from wherever the tween is at `now`. The current target, or one that is not finite, changes
    /// nothing.
    pub fn go(&mut self, now: Moment, target: f32, length: Millis, ease: Ease) {
        if target != self.to && target.is_finite() {
            *self = Self { from: self.at(now), to: target, start: now, length, ease };
        }
    }

    /// The value at `now`.
    #[inline]
    pub fn at(&self, now: Moment) -> f32 {
        let progress = now.progress(self.start, self.length);
        if progress >= 1.0 { self.to } else { self.from + (self.to - self.from) * self.ease.at(progress) }
    }

    /// The value it ends at.
    pub fn target(&self) -> f32 {
        self.to
    }

    /// When it comes to rest.
    pub fn end(&self) -> Moment {
        self.start + self.length
    }
}
