//! The one gauge that the player's, the enemies', the bosses' and the menus' bars are all made of.

mod bar;
mod cell;
mod emblem;
mod look;
mod pips;

pub(crate) use bar::Bar;
pub(crate) use emblem::Emblem;
use hitstop_feel::{Millis, Moment, Tween};
pub(crate) use look::{BarLook, Form};

use crate::theme::look::Motion;

/// The share of a bar that is filled, or `None` if the game sent NaN.
pub(crate) fn fraction(current: f64, max: f64) -> Option<f32> {
    let share = if max > 0.0 { current / max } else { 0.0 };
    (!current.is_nan() && !max.is_nan() && !share.is_nan()).then(|| share.clamp(0.0, 1.0) as f32)
}

/// A level that eases to its value, and the trail that a loss leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    level: Tween,
    /// The amount that fills it, which pips count.
    pub(crate) max: f32,
    trail_from: f32,
    trail_leaves: Moment,
}

/// A [`Gauge`] at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels {
    pub(crate) value: f32,
    pub(crate) trail: f32,
}

impl Gauge {
    pub(crate) fn resting(value: f32) -> Self {
        Self { level: Tween::resting(value), max: 1.0, trail_from: 0.0, trail_leaves: Moment::LONG_AGO }
    }

    pub(crate) fn target(&self) -> f32 {
        self.level.target()
    }

    pub(crate) fn set(&mut self, now: Moment, value: f32, motion: &Motion, look: &BarLook) {
        if value < self.target() {
            self.trail_from = self.at(now, motion, look).trail;
            self.trail_leaves = now + motion.trail_delay_ms;
        }
        if value != self.target() {
            // A level that is sent in every frame, as a cast's is, is always still easing. It must not end short.
            let has_run_out = (value == 0.0 || value == 1.0) && now < self.level.end();
            let length = if has_run_out || !look.form.smooth { Millis(0.0) } else { motion.change_ms };
            self.level.go(now, value, length, motion.change_ease);
        }
    }

    #[inline]
    pub(crate) fn at(&self, now: Moment, motion: &Motion, look: &BarLook) -> Levels {
        let value = self.level.at(now).clamp(0.0, 1.0);
        let travelled = now.since(self.trail_leaves).seconds().max(0.0) * motion.trail_speed;
        let trail = self.trail_from - travelled / look.length(look.size);
        Levels { value, trail: trail.max(value) }
    }

    #[inline]
    pub(crate) fn is_moving(&self, now: Moment, levels: Levels) -> bool {
        now < self.level.end() || levels.trail > levels.value
    }
}
