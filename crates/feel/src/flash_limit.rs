//! WCAG 2.3.1: no large part of the screen may flash more than three times in a second.

use crate::{Glare, Millis, Moment};

const SECOND: Millis = Millis(1000.0);
/// Patches that come and go within this of each other are seen as one.
const TOGETHER: Millis = Millis(50.0);
/// The share of the screen that two large patches must have in common to lie on each other. Small ones need only a
/// quarter of the smaller.
const LEAST_OVERLAP: f32 = 0.008;
/// Patches that together cover less of the screen than this may flash with it. WCAG allows a thirty-sixth.
const LEAST_COVER: f32 = 0.025;
/// Bounds the work of counting them.
const MOST_PATCHES: usize = 1024;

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

/// A part of the screen that is lit for a while. From its start to its end it changes only one way, which is no flash,
/// so it counts for the second after it starts, and the second on either side of its end.
#[derive(Clone, Copy, Debug)]
struct Patch {
    edges: [f32; 4],
    starts: Moment,
    ends: Moment,
}

impl Patch {
    fn counts_at(&self, now: Moment) -> bool {
        now < self.starts + SECOND || are_within(SECOND, now, self.ends)
    }

    fn lies_on(&self, other: &Self) -> bool {
        let smaller = self.area_within(self.edges).min(other.area_within(other.edges));
        self.area_within(other.edges) >= LEAST_OVERLAP.min(smaller * 0.25)
    }

    fn cover(&self) -> f32 {
        self.area_within([0.0, 0.0, 1.0, 1.0])
    }

    fn area_within(&self, [left, top, right, bottom]: [f32; 4]) -> f32 {
        let width = right.min(self.edges[2]) - left.max(self.edges[0]);
        let height = bottom.min(self.edges[3]) - top.max(self.edges[1]);
        width.max(0.0) * height.max(0.0)
    }

    fn take_in(&mut self, other: &Self) {
        let ([left, top, right, bottom], other) = (self.edges, other.edges);
        self.edges = [left.min(other[0]), top.min(other[1]), right.max(other[2]), bottom.max(other[3])];
    }
}

fn are_within(length: Millis, a: Moment, b: Moment) -> bool {
    a < b + length && b < a + length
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
        self.patches.retain(|patch| now < patch.ends + SECOND);
        let new = Patch { edges, starts: now, ends: now + length };
        let is_twin = |old: &&mut Patch| {
            old.lies_on(&new)
                && are_within(TOGETHER, old.starts, new.starts)
                && are_within(TOGETHER, old.ends, new.ends)
        };
        if let Some(twin) = self.patches.iter_mut().find(is_twin) {
            twin.take_in(&new);
            return true;
        }
        let is_rival =
            |old: &&Patch| old.lies_on(&new) && (old.counts_at(now) || are_within(SECOND, old.ends, new.ends));
        let rivals = self.patches.iter().filter(is_rival).count();
        // A few small patches may flash along with the screen.
        let small = self.patches.iter().filter(|old| old.counts_at(now) && old.cover() < LEAST_COVER);
        let is_large = new.cover() + small.map(Patch::cover).sum::<f32>() >= LEAST_COVER;
        let flashes = if is_large { self.strong.recent(now) } else { 0 };
        let is_admitted = self.patches.len() < MOST_PATCHES && flashes + rivals < Urgency::Urgent.places();
        if is_admitted {
            self.patches.push(new);
        }
        is_admitted
    }

    /// They still count for the second in which they were seen.
    pub(crate) fn end_patches(&mut self, now: Moment) {
        for patch in &mut self.patches {
            patch.ends = patch.ends.min(now);
        }
    }

    /// At least as many patches as count on any one point now.
    fn deepest_patches(&self, now: Moment) -> usize {
        let counting = || self.patches.iter().filter(|patch| patch.counts_at(now));
        if counting().map(Patch::cover).sum::<f32>() < LEAST_COVER {
            return 0;
        }
        counting().map(|patch| counting().filter(|other| other.lies_on(patch)).take(3).count()).max().unwrap_or(0)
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
            if self.strong.recent(now) + self.deepest_patches(now) < urgency.places() {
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
