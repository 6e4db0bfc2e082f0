//! WCAG 2.3.1: no large part of the screen may flash more than three times in a second.

use crate::{Glare, Millis, Moment};

const SECOND: Millis = Millis(1000.0);
/// A patch that lasts longer than this changes too slowly to matter.
const LONGEST_PATCH: Millis = Millis(5000.0);

/// The share of the screen that two patches must have in common to count as lying on each other.
const LEAST_OVERLAP: f32 = 0.008;

/// Who may take the last of a second's three places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Urgency {
    Ordinary,
    Urgent,
}

impl Urgency {
    fn places(self) -> usize {
        if self == Self::Urgent { 3 } else { 2 }
    }
}

/// Keeps count of what has lit the screen.
#[derive(Clone, Debug, Default)]
pub(crate) struct FlashLimit {
    /// Every flash and vignette, however faint.
    all: Starts,
    /// Those that are strong enough for WCAG to count. Only these compete with patches.
    strong: Starts,
    last_flash: Option<Moment>,
    patches: Vec<Patch>,
}

/// The three latest, oldest first.
#[derive(Clone, Debug)]
struct Starts([Moment; 3]);

/// A part of the screen that is lit, or was within the last second.
#[derive(Clone, Copy, Debug)]
struct Patch {
    edges: [f32; 4],
    counts_until: Moment,
    /// With itself, the most patches that may lie on one of its points.
    depth: usize,
}

impl Default for Starts {
    fn default() -> Self {
        Self([Moment::LONG_AGO; 3])
    }
}

impl Starts {
    fn recent(&self, now: Moment) -> usize {
        self.0.iter().filter(|&&start| now < start + SECOND).count()
    }

    fn push(&mut self, now: Moment) {
        self.0 = [self.0[1], self.0[2], now];
    }
}

impl FlashLimit {
    /// What may be shown of a flash.
    pub(crate) fn admit_flash(&mut self, peak: Glare, urgency: Urgency, now: Moment) -> Option<Glare> {
        let admitted = self.admit(peak, urgency, self.last_flash != Some(now), now)?;
        self.last_flash = Some(now);
        Some(admitted)
    }

    /// A vignette always says something about the player, so it is urgent.
    pub(crate) fn admit_vignette(&mut self, peak: Glare, now: Moment) -> Option<Glare> {
        self.admit(peak, Urgency::Urgent, true, now)
    }

    /// A patch warns the player of something, so it is urgent too.
    pub(crate) fn admit_patch(&mut self, edges: [f32; 4], length: Millis, now: Moment) -> bool {
        self.patches.retain(|patch| now < patch.counts_until);
        let under = self.patches.iter().filter(|patch| shared_area(patch.edges, edges) >= LEAST_OVERLAP).count();
        let is_admitted = self.strong.recent(now) + under < Urgency::Urgent.places();
        if is_admitted {
            let counts_until = (now + length).min(now + LONGEST_PATCH) + SECOND;
            self.patches.push(Patch { edges, counts_until, depth: under + 1 });
        }
        is_admitted
    }

    /// They still count for the second in which they were seen.
    pub(crate) fn end_patches(&mut self, now: Moment) {
        for patch in &mut self.patches {
            patch.counts_until = patch.counts_until.min(now + SECOND);
        }
    }

    /// A flash and a vignette that start together are seen as one, so they `may_share` a place.
    fn admit(&mut self, mut peak: Glare, urgency: Urgency, may_share: bool, now: Moment) -> Option<Glare> {
        let needs_a_place = |starts: &Starts| !(may_share && starts.0[2] == now);
        if needs_a_place(&self.all) {
            if self.all.recent(now) >= urgency.places() {
                return None;
            }
            self.all.push(now);
        }
        if needs_a_place(&self.strong) && can_flash(peak.rgb, peak.alpha, 0.0) {
            let patches = self.patches.iter().filter(|patch| now < patch.counts_until);
            if self.strong.recent(now) + patches.map(|patch| patch.depth).max().unwrap_or(0) < urgency.places() {
                self.strong.push(now);
            } else {
                // Patches have taken its place, so it is shown too faintly to count.
                while can_flash(peak.rgb, peak.alpha, 0.0) {
                    peak.alpha *= 0.8;
                }
            }
        }
        Some(peak)
    }
}

fn shared_area([left, top, right, bottom]: [f32; 4], other: [f32; 4]) -> f32 {
    let width = right.min(other[2]).min(1.0) - left.max(other[0]).max(0.0);
    let height = bottom.min(other[3]).min(1.0) - top.max(other[1]).max(0.0);
    width.max(0.0) * height.max(0.0)
}

/// Whether a colour that goes between two opacities makes a general or a red flash over some grey, black and white
/// included. The thresholds are WCAG's 0.1 and 20, less a margin for rounding to eight bits.
pub(crate) fn can_flash(rgb: [u8; 3], first: f32, second: f32) -> bool {
    let luminance = |[red, green, blue]: [f32; 3]| 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    let redness = |[red, green, blue]: [f32; 3]| (red - green - blue).max(0.0) * 320.0;
    let is_saturated_red = |[red, green, blue]: [f32; 3]| red >= 0.8 * (red + green + blue);
    (0..=8u8).any(|eighths| {
        let grey = f32::from(eighths) / 8.0;
        let over_grey = |alpha: f32| rgb.map(|level| to_linear(grey + (f32::from(level) / 255.0 - grey) * alpha));
        let (first, second) = (over_grey(first), over_grey(second));
        (luminance(first) - luminance(second)).abs() >= 0.093
            || (is_saturated_red(first) || is_saturated_red(second)) && (redness(first) - redness(second)).abs() > 18.0
    })
}

fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
