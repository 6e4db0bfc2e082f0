//! The count and its timer, apart from how they are drawn.

use hitstop_feel::{Millis, Moment};

use super::{events::Combo, look::ComboLook};
use crate::{Settings, latch::BETWEEN_BLINKS};

/// The panel is large and bright. So under the flash limit, a fall to a lower tier or to nothing is put off if it comes
/// this soon after the last one that was seen.
const FALL_MEMORY: Millis = Millis(2000.0);
/// A fall that was put off is shown once there has been no other for this long.
const FALL_DELAY: Millis = Millis(1000.0);

#[derive(Debug)]
pub(super) struct State {
    /// What it shows, also while it drops.
    pub(super) count: u32,
    pub(super) hit_at: Moment,
    pub(super) ends_at: Moment,
    pub(super) multiplier: Option<f64>,
    scaling: Option<f64>,
    /// Lines that the game set between combos, which the next one starts with.
    waiting: Combo,
    calm: Calm,
}

/// What keeps the panel within the flash limit. It outlasts a combo.
#[derive(Clone, Copy, Debug)]
struct Calm {
    burst_at: Moment,
    fell_at: Moment,
    /// A higher count, whose panel stays until [`FALL_DELAY`] after the last fall. Zero if none does.
    held_count: u32,
}

impl Default for State {
    fn default() -> Self {
        Self {
            count: 0,
            hit_at: Moment::LONG_AGO,
            ends_at: Moment::LONG_AGO,
            multiplier: None,
            scaling: None,
            waiting: Combo::new(),
            calm: Calm { burst_at: Moment::LONG_AGO, fell_at: Moment::LONG_AGO, held_count: 0 },
        }
    }
}

impl State {
    /// Zero from the moment that the timer ends.
    pub(super) fn live_count(&self, now: Moment) -> u32 {
        if now < self.ends_at { self.count } else { 0 }
    }

    pub(super) fn tier(&self, look: &ComboLook, now: Moment) -> usize {
        look.tier_of(self.panel_count(now))
    }

    /// The count that the panel is made for.
    pub(super) fn panel_count(&self, now: Moment) -> u32 {
        if now < self.calm.fell_at + FALL_DELAY { self.count.max(self.calm.held_count) } else { self.count }
    }

    /// When it starts to leave the screen.
    pub(super) fn drops_at(&self) -> Moment {
        if self.calm.held_count > 0 { self.ends_at.max(self.calm.fell_at + FALL_DELAY) } else { self.ends_at }
    }

    pub(super) fn scaling(&self, look: &ComboLook) -> Option<f64> {
        let mut percent = self.scaling;
        if percent.is_none() && self.count >= look.scaling_from {
            let table = &look.scaling_by_hits;
            percent = table.get((self.count as usize).saturating_sub(1)).or(table.last()).map(|&preset| preset.into());
        }
        percent.filter(|percent| *percent >= 0.0)
    }

    /// Sets the multiplier and the scaling, for this combo or else for the next.
    pub(super) fn set_lines(&mut self, now: Moment, lines: &Combo) {
        if self.live_count(now) == 0 {
            self.waiting.multiplier = lines.multiplier.or(self.waiting.multiplier);
            self.waiting.scaling = lines.scaling.or(self.waiting.scaling);
        } else {
            self.show_lines(lines);
        }
    }

    /// Gives the emitter to play, if the count has risen and its tier has one.
    pub(super) fn set_count<'a>(
        &mut self,
        now: Moment,
        count: u32,
        look: &'a ComboLook,
        settings: Settings,
    ) -> Option<&'a str> {
        let before = self.live_count(now);
        let is_limited = settings.comfort.flash_limit;
        if count < before && look.tier_of(count.max(1)) != look.tier_of(before) {
            self.fall(now, is_limited);
        }
        if count == 0 {
            self.ends_at = self.ends_at.min(now);
            return None;
        }
        if before == 0 {
            let waiting = std::mem::take(&mut self.waiting);
            *self = Self { calm: self.calm, ..Self::default() };
            self.show_lines(&waiting);
        }
        self.count = count;
        self.ends_at = now + look.timeout_ms;
        if count <= before {
            return None;
        }

        // An enlarged panel fills more of the player's sight, so it bursts less often, and punches only then.
        let enlarged = settings.ui_scale.clamp(1.0, 1.5);
        let is_calm = !is_limited || now >= self.calm.burst_at + Millis(BETWEEN_BLINKS.0 * enlarged * enlarged);
        if is_calm || enlarged == 1.0 {
            self.hit_at = now;
        }
        let burst = &look.tiers.at(self.tier(look, now)).burst;
        if !is_calm || burst.is_empty() {
            return None;
        }
        self.calm.burst_at = now;
        Some(burst)
    }

    fn fall(&mut self, now: Moment, is_limited: bool) {
        let last_seen_at = if self.calm.held_count > 0 { self.calm.fell_at + FALL_DELAY } else { self.calm.fell_at };
        let is_too_soon = is_limited && now < last_seen_at + FALL_MEMORY;
        self.calm.held_count = if is_too_soon { self.panel_count(now) } else { 0 };
        self.calm.fell_at = now;
    }

    fn show_lines(&mut self, lines: &Combo) {
        self.multiplier =
            lines.multiplier.filter(|value| !value.is_nan()).or(self.multiplier).filter(|value| *value > 0.0);
        self.scaling = lines.scaling.filter(|value| !value.is_nan()).or(self.scaling);
    }
}
