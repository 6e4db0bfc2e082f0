use crate::{Millis, Moment, Seed};

/// Swings a second on each axis. They differ so that the path is not a line.
const RATES: [f32; 2] = [42.0, 35.0];

/// A shake: smooth noise over time that dies away to exactly zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shake {
    intensity: f32,
    length: Millis,
    horizontal: bool,
}

impl Shake {
    /// A shake whose peak offset is `intensity`. [`Feel`](crate::Feel) takes that as a fraction of the view's width
    /// and height; a widget can take it as pixels. An intensity that is negative or not finite counts as zero.
    pub fn new(intensity: f32, length: Millis) -> Self {
        Self { intensity: if intensity.is_finite() { intensity.max(0.0) } else { 0.0 }, length, horizontal: false }
    }

    /// Shakes from side to side only.
    #[must_use]
    pub fn horizontal(self) -> Self {
        Self { horizontal: true, ..self }
    }

    /// The offset at `now` of this shake, begun at `start`.
    pub fn offset(self, start: Moment, now: Moment, seed: Seed) -> [f32; 2] {
        let reach = self.reach(start, now);
        if reach == 0.0 {
            return [0.0; 2];
        }
        let axis = |axis: usize| reach * seed.with(axis as u64).swing(now.since(start).seconds() * RATES[axis]);
        [axis(0), if self.horizontal { 0.0 } else { axis(1) }]
    }

    pub(crate) fn reach(self, start: Moment, now: Moment) -> f32 {
        self.intensity * (1.0 - now.progress(start, self.length))
    }
}
