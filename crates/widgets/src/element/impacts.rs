//! Plays the theme's impacts: one `Feel` for the screen, and a motor for each seat.

use hitstop_core::{Color, Seat, limits::SEATS};
use hitstop_feel::{Feel, Flash, Glare, Millis, Moment, Shake};

use crate::theme::look::{ImpactLook, TimedStrength, Wash};

#[derive(Debug, Default)]
pub(crate) struct Impacts {
    /// There is only one, or the flash limit would multiply with the seats.
    pub(crate) feel: Feel,
    /// As the feel last gave them.
    pub(crate) flash: Color,
    pub(crate) vignette: Color,
    /// For each seat. The strongest that is running wins.
    rumbles: [[Fade; 4]; SEATS],
    aberration: Fade,
}

/// A strength that fades evenly, on the UI clock.
#[derive(Clone, Copy, Debug)]
struct Fade {
    began: Moment,
    peak: f32,
    length: Millis,
}

impl Default for Fade {
    fn default() -> Self {
        Self { began: Moment::LONG_AGO, peak: 0.0, length: Millis(0.0) }
    }
}

impl Fade {
    fn at(self, now: Moment) -> f32 {
        if self.peak == 0.0 { 0.0 } else { self.peak * (1.0 - now.progress(self.began, self.length)) }
    }

    /// Starts again, unless it is stronger as it is.
    fn raise(&mut self, now: Moment, to: &TimedStrength) {
        if to.fraction > self.at(now) {
            *self = Self { began: now, peak: to.fraction, length: to.ms };
        }
    }
}

impl Impacts {
    pub(crate) fn play(&mut self, now: Moment, impact: &ImpactLook, seat: Seat, target: Option<u64>) {
        let feel = &mut self.feel;
        let flash = flash_of(&impact.flash);
        feel.flash(if impact.urgent { flash.urgent() } else { flash });
        if impact.vignette.alpha > 0.0 {
            feel.vignette(flash_of(&impact.vignette));
        }
        if impact.shake.fraction > 0.0 {
            let shake = Shake::new(impact.shake.fraction, impact.shake.ms);
            feel.shake(if impact.shake.horizontal { shake.horizontal() } else { shake });
        }
        if impact.target_only {
            if let Some(target) = target {
                feel.stop_target(target, impact.stop_ms);
            }
        } else if impact.stop_ms.0 > 0.0 {
            feel.hit_stop(impact.stop_ms);
        }
        if impact.zoom.scale != 1.0 {
            feel.zoom_punch(impact.zoom.scale, impact.zoom.ms, impact.zoom.ease);
        }
        if impact.slow.fraction < 1.0 {
            feel.slow_motion(impact.slow.fraction, impact.slow.ms);
        }
        self.aberration.raise(now, &impact.aberration);
        let rumbles = self.rumbles[seat.index()].iter_mut();
        if let Some(weakest) = rumbles.min_by(|a, b| a.at(now).total_cmp(&b.at(now))) {
            weakest.raise(now, &impact.rumble);
        }
    }

    pub(crate) fn set_glare(&mut self, flash: Glare, vignette: Glare) {
        let color_of = |glare: Glare| Color::rgba(glare.rgb[0], glare.rgb[1], glare.rgb[2], 255).faded(glare.alpha);
        self.flash = color_of(flash);
        self.vignette = color_of(vignette);
    }

    /// For each seat. A motor holds its strength to the end.
    pub(crate) fn rumbles(&self, now: Moment) -> [f32; SEATS] {
        self.rumbles.each_ref().map(|rumbles| {
            rumbles.iter().filter(|rumble| rumble.at(now) > 0.0).fold(0.0, |most, rumble| rumble.peak.max(most))
        })
    }

    pub(crate) fn aberration(&self, now: Moment) -> f32 {
        self.aberration.at(now)
    }

    pub(crate) fn stop_rumble(&mut self, seat: Seat) {
        self.rumbles[seat.index()] = Default::default();
    }

    /// The flash limit still remembers the flashes that were seen.
    pub(crate) fn clear(&mut self) {
        self.feel.clear();
        self.rumbles = Default::default();
        self.aberration = Fade::default();
    }

    pub(crate) fn is_at_rest(&self, now: Moment) -> bool {
        self.feel.is_at_rest() && self.rumbles(now) == [0.0; SEATS] && self.aberration(now) == 0.0
    }
}

fn flash_of(wash: &Wash) -> Flash {
    let [red, green, blue, alpha] = wash.color.channels();
    Flash::new([red, green, blue], wash.alpha * f32::from(alpha) / 255.0, wash.ms).ease(wash.ease)
}
