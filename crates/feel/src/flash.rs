use crate::{Ease, Millis, Moment, unit};

/// A colour that appears at once and fades: a full-screen flash or a vignette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    peak: Glare,
    length: Millis,
    ease: Ease,
    urgent: bool,
}

/// What a [`Flash`] looks like at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glare {
    /// The colour, in sRGB.
    pub rgb: [u8; 3],
    /// The opacity, 0 when nothing shows.
    pub alpha: f32,
}

impl Flash {
    /// A flash that fades evenly from `alpha`, which is clamped to 0..=1.
    pub fn new(rgb: [u8; 3], alpha: f32, length: Millis) -> Self {
        Self { peak: Glare { rgb, alpha: unit(alpha) }, length, ease: Ease::LINEAR, urgent: false }
    }

    /// Fades along `ease`.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Marks a flash that the player must see, such as being hurt. The flash limit keeps one place for these.
    #[must_use]
    pub fn urgent(self) -> Self {
        Self { urgent: true, ..self }
    }

    pub(crate) fn glare(self, start: Moment, now: Moment) -> Glare {
        let left = unit(1.0 - self.ease.at(now.progress(start, self.length)));
        Glare { alpha: self.peak.alpha * left, ..self.peak }
    }

    pub(crate) fn is_over(self, start: Moment, now: Moment) -> bool {
        self.peak.alpha == 0.0 || now.progress(start, self.length) >= 1.0
    }
}

/// Holds flashes to three in any second, the threshold of WCAG 2.3.1.
#[derive(Clone, Debug)]
pub(crate) struct FlashLimit {
    /// The latest starts, oldest first.
    starts: [Moment; 3],
}

impl Default for FlashLimit {
    fn default() -> Self {
        Self { starts: [Moment::LONG_AGO; 3] }
    }
}

impl FlashLimit {
    pub(crate) fn admit(&mut self, flash: Flash, now: Moment) -> bool {
        let must_have_left = self.starts[if flash.urgent { 0 } else { 1 }];
        let admitted = now >= must_have_left + Millis(1000.0);
        if admitted {
            self.starts = [self.starts[1], self.starts[2], now];
        }
        admitted
    }
}
