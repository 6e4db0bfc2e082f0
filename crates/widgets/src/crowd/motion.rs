//! How labels move out of the way, and where their enemies are heading.

use hitstop_core::{Rect, Vec2};
use hitstop_feel::{Millis, Moment, Spring};

/// An offset that moves smoothly to its target, however often that changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    x: Spring,
    y: Spring,
}

impl Glide {
    pub(crate) fn resting(offset: Vec2, hertz: f32) -> Self {
        Self { x: Spring::new(offset.x, hertz, 1.0), y: Spring::new(offset.y, hertz, 1.0) }
    }

    pub(crate) fn go(&mut self, now: Moment, target: Vec2) {
        self.x.go(now, target.x);
        self.y.go(now, target.y);
    }

    #[inline]
    pub(crate) fn at(&self, now: Moment) -> Vec2 {
        Vec2::new(self.x.at(now), self.y.at(now))
    }

    #[inline]
    pub(crate) fn target(&self) -> Vec2 {
        Vec2::new(self.x.target(), self.y.target())
    }

    #[inline]
    pub(crate) fn is_moving(&self, now: Moment) -> bool {
        now < self.x.end() || now < self.y.end()
    }
}

/// The rectangles that a label passes through on its way, from the one that it is in.
pub(crate) fn passage(from: Rect, step: Vec2) -> [Rect; 3] {
    [0.0, 0.35, 0.7].map(|share| from.moved(step * share).grown(-2.0))
}

/// Dims a label for as long as it takes to glide over another, so that the other can still be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Duck {
    from: Moment,
    until: Moment,
}

impl Duck {
    pub(crate) const NONE: Self = Self { from: Moment::LONG_AGO, until: Moment::LONG_AGO };
    const OPACITY: f32 = 0.35;
    const DIMMING: Millis = Millis(40.0);
    const RECOVERY: Millis = Millis(80.0);

    /// A glide is nine tenths over in this share of a swing.
    const SWING: f32 = 0.6;

    /// Dims it smoothly, from however dim it is.
    pub(crate) fn ease_in(&mut self, now: Moment, hertz: f32) {
        *self = Self { from: now + Millis(-Self::DIMMING.0 * self.depth(now)), ..Self::at_once(now, hertz) };
    }

    pub(crate) fn at_once(now: Moment, hertz: f32) -> Self {
        Self { from: Moment::LONG_AGO, until: now + Millis(1000.0 * Self::SWING / hertz) }
    }

    #[inline]
    fn depth(self, now: Moment) -> f32 {
        now.progress(self.from, Self::DIMMING).min(1.0 - now.progress(self.until, Self::RECOVERY))
    }

    #[inline]
    pub(crate) fn is_going(self, now: Moment) -> bool {
        now < self.until + Self::RECOVERY
    }

    #[inline]
    pub(crate) fn opacity(self, now: Moment) -> f32 {
        1.0 - (1.0 - Self::OPACITY) * self.depth(now)
    }
}

/// How a point has moved over the canvas in the last two steps of the game clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    /// The step, and where it was then.
    seen: Option<(i64, Vec2)>,
    last_move: Vec2,
    /// How far it is expected to move in the next step.
    pub(crate) per_step: Vec2,
}

impl Course {
    /// Only a move that is kept up counts, so a jump or a shake predicts nothing.
    pub(crate) fn observe(&mut self, step: i64, at: Vec2) {
        let moved = match self.seen {
            Some((last_step, _)) if last_step == step => return,
            Some((last_step, before)) if last_step + 1 == step => at - before,
            _ => Vec2::ZERO,
        };
        self.per_step = moved.clamp(self.last_move.min(Vec2::ZERO), self.last_move.max(Vec2::ZERO));
        self.last_move = moved;
        self.seen = Some((step, at));
    }
}
