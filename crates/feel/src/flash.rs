use crate::flash_limit::Urgency;
use crate::{Ease, Millis, Moment, unit};

/// A colour that appears at once and fades: a full-screen flash or a vignette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    pub(crate) peak: Glare,
    /// How long it stays at its peak before it starts to fade.
    pub(crate) hold: Millis,
    length: Millis,
    ease: Ease,
    pub(crate) urgency: Urgency,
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
        Self {
            peak: Glare { rgb, alpha: unit(alpha) },
            hold: Millis(0.0),
            length,
            ease: Ease::LINEAR,
            urgency: Urgency::Ordinary,
        }
    }

    /// Fades along `ease`.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Marks a flash that the player must see, such as being hurt. The flash limit keeps one place for these.
    #[must_use]
    pub fn urgent(self) -> Self {
        Self { urgency: Urgency::Urgent, ..self }
    }

    pub(crate) fn glare(self, start: Moment, now: Moment) -> Glare {
        let left = unit(1.0 - self.ease.at(now.progress(start + self.hold, self.length)));
        Glare { alpha: self.peak.alpha * left, ..self.peak }
    }

    pub(crate) fn is_over(self, start: Moment, now: Moment) -> bool {
        self.peak.alpha == 0.0 || now.progress(start + self.hold, self.length) >= 1.0
    }
}
