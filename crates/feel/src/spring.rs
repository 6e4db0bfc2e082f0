use crate::{Millis, Moment};
use std::f32::consts::TAU;

/// A spring is at rest once it swings less than this far from its target.
const AT_REST: f32 = 1e-3;

/// A damped spring, solved in closed form so that it moves alike at any frame rate.
///
/// ```
/// use hitstop_feel::{Millis, Moment, Spring};
///
/// let mut x = Spring::new(0.0, 6.0, 0.7);
/// x.go(Moment::ZERO, 40.0);
/// assert_eq!(x.at(Moment::ZERO + Millis(2000.0)), 40.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    decay: f32,
    swing: f32,
    target: f32,
    /// The weights of the cosine and the sine in the displacement.
    weights: [f32; 2],
    start: Moment,
    end: Moment,
}

impl Spring {
    /// A spring resting at `value`. `hertz` (clamped to 0.1..=100) is how fast it swings, and `damping` (0.05..=1) how
    /// soon it stops: 1 does not overshoot.
    pub fn new(value: f32, hertz: f32, damping: f32) -> Self {
        let speed = TAU * (100.0 * crate::unit(hertz / 100.0)).max(0.1);
        // Just under critical damping, so that one formula serves.
        let damping = crate::unit(damping).clamp(0.05, 0.999);
        Self {
            decay: speed * damping,
            swing: speed * (1.0 - damping * damping).sqrt(),
            target: if value.is_finite() { value } else { 0.0 },
            weights: [0.0; 2],
            start: Moment::LONG_AGO,
            end: Moment::LONG_AGO,
        }
    }

    /// Pulls towards `target` from `now` on, keeping the current speed. A target that is not finite is ignored.
    pub fn go(&mut self, now: Moment, target: f32) {
        if target != self.target && target.is_finite() {
            self.restart(now, self.at(now), self.velocity(now), target);
        }
    }

    /// Adds `velocity`, in units a second. One that is not finite is ignored.
    pub fn kick(&mut self, now: Moment, velocity: f32) {
        if velocity.is_finite() && velocity != 0.0 {
            self.restart(now, self.at(now), self.velocity(now) + velocity, self.target);
        }
    }

    /// Rests at `value` at once. One that is not finite is ignored.
    pub fn jump(&mut self, value: f32) {
        if value.is_finite() {
            self.target = value;
            self.end = Moment::LONG_AGO;
        }
    }

    /// The value at `now`.
    pub fn at(&self, now: Moment) -> f32 {
        self.target + self.oscillation(now, self.weights)
    }

    /// The value it settles at.
    pub fn target(&self) -> f32 {
        self.target
    }

    /// When it comes to rest.
    pub fn end(&self) -> Moment {
        self.end
    }

    fn velocity(&self, now: Moment) -> f32 {
        let [cos, sin] = self.weights;
        self.oscillation(now, [sin * self.swing - cos * self.decay, -cos * self.swing - sin * self.decay])
    }

    fn oscillation(&self, now: Moment, [cos_weight, sin_weight]: [f32; 2]) -> f32 {
        if now >= self.end {
            return 0.0;
        }
        let t = now.since(self.start).seconds().max(0.0);
        let (sin, cos) = (self.swing * t).sin_cos();
        (-self.decay * t).exp() * (cos_weight * cos + sin_weight * sin)
    }

    fn restart(&mut self, now: Moment, value: f32, velocity: f32, target: f32) {
        let offset = value - target;
        self.weights = [offset, (velocity + self.decay * offset) / self.swing];
        let reach = self.weights[0].hypot(self.weights[1]);
        let seconds = if reach.is_finite() { (reach / AT_REST).ln() / self.decay } else { 0.0 };
        (self.target, self.start, self.end) = (target, now, now + Millis(seconds * 1000.0));
    }
}
