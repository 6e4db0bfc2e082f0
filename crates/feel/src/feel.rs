use crate::flash_limit::FlashLimit;
use crate::time_warp::TimeWarp;
use crate::{Comfort, Ease, Flash, Glare, Millis, Moment, Seed, Shake, unit};
use std::time::Duration;

/// Effects of one kind that run at once. One more replaces the weakest, which is not the one that shows.
const MAX_RUNNING: usize = 16;
/// Under the flash limit, vignettes that follow each other this closely join into one that holds steady.
const VIGNETTE_REPEAT: Millis = Millis(500.0);

/// Runs the screen's effects, and gives the host their sum each frame.
#[derive(Clone, Debug)]
pub struct Feel {
    now: Moment,
    comfort: Comfort,
    view: [f32; 2],
    shakes_begun: u64,
    shakes: Running<(Shake, Seed)>,
    flashes: Running<Flash>,
    vignettes: Running<Flash>,
    last_vignette: Moment,
    zooms: Running<ZoomPunch>,
    flash_limit: FlashLimit,
    warp: TimeWarp,
    stopped_targets: Vec<(u64, Moment)>,
}

/// What the host applies to its camera and its clock for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FeelFrame {
    /// How far the shake moves the picture, in the units of [`Feel::set_view`], y down.
    pub offset: [f32; 2],
    /// What to multiply the camera's own zoom by.
    pub zoom: f32,
    /// The speed of game time now: 0 in a hit-stop, below 1 in slow motion.
    pub time_scale: f32,
    /// The game time that passed in this frame. Step the world by it.
    pub world_dt: Duration,
    /// The full-screen flash.
    pub flash: Glare,
    /// The colour at the screen's edges.
    pub vignette: Glare,
}

#[derive(Clone, Copy, Debug)]
struct ZoomPunch {
    extra: f32,
    length: Millis,
    ease: Ease,
}

impl ZoomPunch {
    /// In for the first half, and back the same way.
    fn extra(self, start: Moment, now: Moment) -> f32 {
        self.extra * self.ease.at(1.0 - (2.0 * now.progress(start, self.length) - 1.0).abs())
    }
}

#[derive(Clone, Debug)]
struct Running<T>(Vec<(Moment, T)>);

impl<T: Copy> Running<T> {
    fn new() -> Self {
        Self(Vec::with_capacity(MAX_RUNNING))
    }

    fn start(&mut self, now: Moment, effect: T, strength: impl Fn(Moment, T) -> f32) {
        if self.0.len() == MAX_RUNNING {
            self.0.sort_unstable_by(|a, b| strength(b.0, b.1).total_cmp(&strength(a.0, a.1)));
            self.0.pop();
        }
        self.0.push((now, effect));
    }

    fn strongest(&self, strength: impl Fn(Moment, T) -> f32) -> Option<(Moment, T)> {
        self.0.iter().copied().max_by(|a, b| strength(a.0, a.1).total_cmp(&strength(b.0, b.1)))
    }
}

impl Running<Flash> {
    fn glare(&mut self, now: Moment, strength: f32) -> Glare {
        self.0.retain(|(start, flash)| !flash.is_over(*start, now));
        let brightest = self.strongest(|start, flash| flash.glare(start, now).alpha);
        let glare = brightest.map(|(start, flash)| flash.glare(start, now)).unwrap_or_default();
        Glare { alpha: glare.alpha * strength, ..glare }
    }
}

impl Default for Feel {
    fn default() -> Self {
        Self {
            now: Moment::ZERO,
            comfort: Comfort::default(),
            view: [1280.0, 720.0],
            shakes_begun: 0,
            shakes: Running::new(),
            flashes: Running::new(),
            vignettes: Running::new(),
            last_vignette: Moment::LONG_AGO,
            zooms: Running::new(),
            flash_limit: FlashLimit::default(),
            warp: TimeWarp::default(),
            stopped_targets: Vec::with_capacity(MAX_RUNNING),
        }
    }
}

impl Feel {
    /// Applies the player's settings, to running effects too.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        self.comfort = comfort;
        if unit(comfort.hit_stop) == 0.0 {
            self.warp.clear();
            self.stopped_targets.clear();
        }
    }

    /// Sets the size that a shake's intensity is a fraction of: 1280×720 at first. One that is not finite is ignored.
    pub fn set_view(&mut self, size: [f32; 2]) {
        if size.iter().all(|side| side.is_finite()) {
            self.view = size;
        }
    }

    /// Sets how much of any second hit-stops may take: 300 ms at first.
    pub fn set_stop_budget(&mut self, budget: Millis) {
        self.warp.budget = budget;
    }

    /// Shakes the camera. Of several shakes, the strongest at each moment wins.
    pub fn shake(&mut self, shake: Shake) {
        let (now, seed) = (self.now, Seed(0).with(self.shakes_begun));
        self.shakes_begun += 1;
        self.shakes.start(now, (shake, seed), |start, (shake, _)| shake.reach(start, now));
    }

    /// Flashes the screen, unless the flash limit forbids it. Returns whether it does.
    pub fn flash(&mut self, mut flash: Flash) -> bool {
        let now = self.now;
        if flash.is_over(now, now) {
            return false;
        }
        if self.comfort.flash_limit {
            let Some(peak) = self.flash_limit.admit_flash(flash.peak, flash.urgency, now) else { return false };
            flash.peak = peak;
        }
        self.flashes.start(now, flash, |start, flash| flash.glare(start, now).alpha);
        true
    }

    /// Colours the screen's edges.
    ///
    /// Under the flash limit it counts as an urgent flash, or as part of one that starts with it. Vignettes within half
    /// a second of each other hold the edges steady, and one that the limit forbids only keeps them from fading.
    pub fn vignette(&mut self, mut flash: Flash) {
        let now = self.now;
        if self.comfort.flash_limit && !flash.is_over(now, now) {
            let last = std::mem::replace(&mut self.last_vignette, now);
            if last < now && now < last + VIGNETTE_REPEAT {
                flash.hold = VIGNETTE_REPEAT;
            }
            let shown = self.vignettes.glare(now, 1.0);
            let is_shown_already = shown.rgb == flash.peak.rgb && shown.alpha >= flash.peak.alpha;
            if !is_shown_already {
                flash.peak = self.flash_limit.admit_vignette(flash.peak, now).unwrap_or(shown);
            }
        }
        self.vignettes.start(now, flash, |start, flash| flash.glare(start, now).alpha);
    }

    /// Asks the flash limit whether a part of the screen may be lit for `length`, as by a telegraph, and counts it
    /// if so. The edges are left, top, right and bottom, as shares of the screen. While it counts, a flash that would
    /// be the fourth in a second there is shown faintly.
    pub fn may_light(&mut self, edges: [f32; 4], length: Millis) -> bool {
        !self.comfort.flash_limit || self.flash_limit.admit_patch(edges, length, self.now)
    }

    /// Zooms to `scale` (clamped to 0.25..=4) and back within `length`. Punches never compound.
    pub fn zoom_punch(&mut self, scale: f32, length: Millis, ease: Ease) {
        let now = self.now;
        let extra = if scale.is_nan() { 0.0 } else { scale.clamp(0.25, 4.0) - 1.0 };
        self.zooms.start(now, ZoomPunch { extra, length, ease }, |start, punch| punch.extra(start, now).abs());
    }

    /// Stops game time. Overlapping stops end at the latest deadline, as far as the budget allows.
    pub fn hit_stop(&mut self, length: Millis) {
        self.warp.stop(self.now, self.eased_length(length));
    }

    /// Stops one entity and leaves the world running. The host asks [`is_stopped`](Self::is_stopped).
    pub fn stop_target(&mut self, target: u64, length: Millis) {
        let end = self.now + self.eased_length(length);
        match self.stopped_targets.iter_mut().find(|(id, _)| *id == target) {
            Some((_, until)) => *until = end.max(*until),
            None if end > self.now => self.stopped_targets.push((target, end)),
            None => {}
        }
    }

    /// Runs game time at `scale` (clamped to 0..=1) for `length` of real time. The slowest running one wins.
    pub fn slow_motion(&mut self, scale: f32, length: Millis) {
        self.warp.slow(self.now, scale, self.eased_length(length));
    }

    /// Whether a target-only stop holds this entity now.
    pub fn is_stopped(&self, target: u64) -> bool {
        self.stopped_targets().any(|id| id == target)
    }

    /// The entities that target-only stops hold now.
    pub fn stopped_targets(&self) -> impl Iterator<Item = u64> + '_ {
        self.stopped_targets.iter().map(|(id, _)| *id)
    }

    /// Whether no effect was running at the last [`update`](Self::update), and none has begun since.
    pub fn is_at_rest(&self) -> bool {
        self.shakes.0.is_empty()
            && self.flashes.0.is_empty()
            && self.vignettes.0.is_empty()
            && self.zooms.0.is_empty()
            && self.stopped_targets.is_empty()
            && self.warp.scale(self.now) == 1.0
    }

    /// Ends every effect. The flash limit still remembers the flashes that were seen.
    pub fn clear(&mut self) {
        self.shakes_begun = 0;
        self.shakes.0.clear();
        self.flashes.0.clear();
        self.vignettes.0.clear();
        self.last_vignette = Moment::LONG_AGO;
        self.flash_limit.end_patches(self.now);
        self.zooms.0.clear();
        self.stopped_targets.clear();
        self.warp.clear();
    }

    /// Lets `real_dt` pass and returns the effects as they then stand.
    pub fn update(&mut self, real_dt: Duration) -> FeelFrame {
        let now = self.now + real_dt;
        let world_dt = self.warp.integrate(self.now, now);
        self.now = now;
        self.stopped_targets.retain(|(_, end)| now < *end);
        self.shakes.0.retain(|(start, (shake, _))| shake.reach(*start, now) > 0.0);
        self.zooms.0.retain(|(start, punch)| now.progress(*start, punch.length) < 1.0);

        let strength = self.comfort.shake_factor();
        let shake = self.shakes.strongest(|start, (shake, _)| shake.reach(start, now));
        let offset = shake.map_or([0.0; 2], |(start, (shake, seed))| shake.offset(start, now, seed));
        let punch = self.zooms.strongest(|start, punch| punch.extra(start, now).abs());
        FeelFrame {
            // Adding zero turns -0.0 into 0.0.
            offset: [0, 1].map(|axis| offset[axis].clamp(-1.0, 1.0) * self.view[axis] * strength + 0.0),
            zoom: 1.0 + strength * punch.map_or(0.0, |(start, punch)| punch.extra(start, now)),
            time_scale: self.warp.scale(now),
            world_dt,
            flash: self.flashes.glare(now, self.comfort.flash_factor()),
            vignette: self.vignettes.glare(now, self.comfort.flash_factor()),
        }
    }

    fn eased_length(&self, length: Millis) -> Millis {
        Millis(length.0 * unit(self.comfort.hit_stop))
    }
}
