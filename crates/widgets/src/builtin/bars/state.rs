//! A bar's level and what has lately happened to it, apart from how that is drawn.

use hitstop_feel::Moment;

use super::{events::Resource, look::ResourceLook};
use crate::{Skin, gauge::Gauge, latch::BETWEEN_BLINKS, theme::look::Motion};

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) current: f64,
    pub(super) max: f64,
    pub(super) shield: f64,
    pub(super) incoming: f64,
    pub(super) gauge: Gauge,
    pub(super) lost_at: Moment,
    pub(super) jolted_at: Moment,
    pub(super) gained_at: Moment,
    /// When it last became low or full. Its pulses start from there.
    pub(super) mood_since: Moment,
    pub(super) cost_since: Moment,
}

impl State {
    /// Already at its first level.
    pub(super) fn new(now: Moment, resource: &Resource, level: f32) -> Self {
        Self {
            current: resource.current,
            max: resource.max,
            shield: 0.0,
            incoming: 0.0,
            gauge: Gauge::resting(level),
            lost_at: Moment::LONG_AGO,
            jolted_at: Moment::LONG_AGO,
            gained_at: Moment::LONG_AGO,
            mood_since: now,
            cost_since: now,
        }
    }

    /// `level` is the share of the bar that the resource fills.
    pub(super) fn set(&mut self, now: Moment, resource: &Resource, level: f32, skin: &Skin, look: &ResourceLook) {
        let before = *self;
        let change = level - before.gauge.target();
        self.gauge.set(now, level, skin.of::<Motion>(), &look.bar);
        if resource.current < before.current && change < 0.0 {
            if !skin.comfort().flash_limit || now >= self.lost_at + BETWEEN_BLINKS {
                self.lost_at = now;
            }
            if -change >= look.loss_shake.threshold - 1e-6 {
                self.jolted_at = now;
            }
        } else if resource.current > before.current && change > 0.0 {
            self.gained_at = now;
        } else if resource.current >= before.current && change < 0.0 {
            // The maximum grew. Nothing was lost, so there is no trail.
            self.gauge = Gauge::resting(level);
        }
        if self.is_low(look) != before.is_low(look) || level == 1.0 && change > 0.0 {
            self.mood_since = now;
        }
        self.current = resource.current;
        self.max = resource.max.max(0.0);
        self.shield = resource.shield.filter(|amount| !amount.is_nan()).unwrap_or(self.shield);
        self.incoming = resource.incoming.filter(|amount| !amount.is_nan()).unwrap_or(self.incoming);
    }

    pub(super) fn is_low(&self, look: &ResourceLook) -> bool {
        look.low.threshold > 0.0 && self.gauge.target() <= look.low.threshold
    }

    /// From 1 down to 0 and back while it is low. An empty bar is still: the fight is over.
    pub(super) fn low_pulse(&self, look: &ResourceLook, now: Moment) -> Option<f32> {
        let pulses = self.is_low(look) && look.low.pulse_ms.0 > 0.0 && self.gauge.target() > 0.0;
        pulses.then(|| 1.0 - now.pulse(self.mood_since, look.low.pulse_ms))
    }
}
