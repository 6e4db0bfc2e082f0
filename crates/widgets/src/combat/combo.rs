use hitstop_core::{Group, NodeId, Result, Scene};
use hitstop_feel::{Millis, Moment};

use super::{Particles, combo_view::View, latch::BETWEEN_BLINKS};
use crate::{
    Combo, Description, Role, Skin, Widget,
    theme::{SkinChange, look::ComboLook},
    widget::{Base, Draw, widget},
};

/// The panel is large and bright. So under the flash limit, a fall to a lower tier or to nothing is put off if it comes
/// this soon after the last one that was seen.
const FALL_MEMORY: Millis = Millis(2000.0);
/// A fall that was put off is shown once there has been no other for this long.
const FALL_DELAY: Millis = Millis(1000.0);

/// Counts hits until a timer runs out, and grows fiercer by tiers.
///
/// ```
/// use hitstop_widgets::{ComboCounter, Skin, hitstop_core::Scene, hitstop_feel::{Millis, Moment}};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut combo = ComboCounter::new(&mut scene, root, &Skin::default())?;
/// combo.hit(Moment::ZERO);
/// assert_eq!(combo.count(Moment::ZERO + Millis(2999.0)), 1);
/// assert_eq!(combo.count(Moment::ZERO + Millis(3000.0)), 0);
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct ComboCounter {
    base: Base,
    state: State,
    sparks: Particles,
    stage: NodeId,
    sheets: [NodeId; 2],
    view: Option<View>,
}

#[derive(Debug)]
pub(super) struct State {
    /// What it shows, also while it drops.
    pub(super) count: u32,
    pub(super) hit_at: Moment,
    pub(super) ends_at: Moment,
    calm: Calm,
    pub(super) multiplier: Option<f64>,
    scaling: Option<f64>,
    /// Lines that the game set between combos, which the next one starts with.
    waiting: Combo,
}

/// What keeps the panel within the flash limit. It outlasts a combo.
#[derive(Clone, Copy, Debug)]
struct Calm {
    burst_at: Moment,
    fell_at: Moment,
    /// A higher count, whose panel stays until [`FALL_DELAY`] after the last fall. Zero if none does.
    held_count: u32,
}

impl Calm {
    const FRESH: Self = Self { burst_at: Moment::LONG_AGO, fell_at: Moment::LONG_AGO, held_count: 0 };
}

impl State {
    fn new(calm: Calm) -> Self {
        let long_ago = Moment::LONG_AGO;
        Self {
            count: 0,
            hit_at: long_ago,
            ends_at: long_ago,
            calm,
            multiplier: None,
            scaling: None,
            waiting: Combo::new(),
        }
    }

    pub(super) fn tier(&self, look: &ComboLook, now: Moment) -> usize {
        tier_of(look, self.panel_count(now))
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
        let table = &look.scaling_by_hits;
        let preset = table
            .get((self.count as usize).saturating_sub(1))
            .or(table.last())
            .filter(|_| self.count >= look.scaling_from);
        self.scaling.or(preset.map(|&percent| percent.into())).filter(|percent| *percent >= 0.0)
    }

    fn set_lines(&mut self, combo: Combo) {
        self.multiplier =
            combo.multiplier.filter(|value| !value.is_nan()).or(self.multiplier).filter(|value| *value > 0.0);
        self.scaling = combo.scaling.filter(|value| !value.is_nan()).or(self.scaling);
    }
}

fn tier_of(look: &ComboLook, count: u32) -> usize {
    let reached = look.tiers.values().enumerate().filter(|(_, tier)| tier.from <= count);
    reached.max_by_key(|(_, tier)| tier.from).map_or(0, |(index, _)| index)
}

impl ComboCounter {
    /// A counter at zero, which shows nothing.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let stage = scene.add(base.root, Group)?.id();
        // Sparks fly over the panel and under the number, which must stay readable.
        let back = scene.add(stage, Group)?.id();
        let sparks = Particles::new(scene, stage, skin)?;
        let sheets = [back, scene.add(stage, Group)?.id()];
        Ok(Self { base, state: State::new(Calm::FRESH), sparks, stage, sheets, view: None })
    }

    /// Counts a hit, and restarts the timer.
    pub fn hit(&mut self, now: Moment) {
        self.set_count(now, self.count(now).saturating_add(1));
    }

    /// Sets the count, the multiplier or the scaling.
    pub fn set(&mut self, now: Moment, combo: Combo) {
        if let Some(count) = combo.count {
            self.set_count(now, count);
        }
        let waiting = &self.state.waiting;
        match self.count(now) {
            0 => {
                self.state.waiting = Combo {
                    multiplier: combo.multiplier.or(waiting.multiplier),
                    scaling: combo.scaling.or(waiting.scaling),
                    count: None,
                }
            }
            _ => self.state.set_lines(combo),
        }
        self.base.wake();
    }

    /// The count, which is zero from the moment that the timer ends.
    pub fn count(&self, now: Moment) -> u32 {
        if now < self.state.ends_at { self.state.count } else { 0 }
    }

    /// Ends the combo, with no drop.
    pub fn clear(&mut self) {
        self.state = State::new(Calm::FRESH);
        self.sparks.clear();
        self.base.wake();
    }

    fn set_count(&mut self, now: Moment, count: u32) {
        let (before, look) = (self.count(now), &self.base.skin.look.combo);
        let (state, is_limited) = (&mut self.state, self.base.skin.comfort().flash_limit);
        if count < before && tier_of(look, count.max(1)) != tier_of(look, before) {
            let last_seen_at =
                if state.calm.held_count > 0 { state.calm.fell_at + FALL_DELAY } else { state.calm.fell_at };
            let is_too_soon = is_limited && now < last_seen_at + FALL_MEMORY;
            state.calm.held_count = if is_too_soon { state.panel_count(now) } else { 0 };
            state.calm.fell_at = now;
        }
        if count == 0 {
            state.ends_at = state.ends_at.min(now);
        } else {
            if before == 0 {
                let waiting = std::mem::replace(state, State::new(state.calm)).waiting;
                state.set_lines(waiting);
            }
            state.count = count;
            state.ends_at = now + look.timeout_ms;
        }
        if count > before {
            let burst = &look.tiers.at(state.tier(look, now)).burst;
            // An enlarged panel fills more of the player's sight, so it bursts less often, and punches only then.
            let enlarged = self.base.skin.settings().ui_scale.clamp(1.0, 1.5);
            let is_calm = !is_limited || now >= state.calm.burst_at + Millis(BETWEEN_BLINKS.0 * enlarged * enlarged);
            if is_calm || enlarged == 1.0 {
                state.hit_at = now;
            }
            if is_calm && !burst.is_empty() {
                state.calm.burst_at = now;
                self.sparks.burst_here(now, burst, [0.0, 0.0], None);
            }
        }
        self.base.is_awake = true;
    }
}

impl Draw for ComboCounter {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.sheets.into_iter().try_for_each(|sheet| scene.remove_children(sheet))?;
        self.view = Some(View::new(scene, self.stage, self.sheets, &self.base.skin)?);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = &self.base.skin.look.combo;
        let is_shown = self.state.count > 0 && now.progress(self.state.drops_at(), look.drop.ms) < 1.0;
        scene.edit(self.base.root)?.anchor(look.anchor).position(look.position);
        scene.edit(self.stage)?.visible(is_shown);
        if let Some(view) = self.view.as_mut().filter(|_| is_shown) {
            let center = view.draw(scene, &self.base.skin, &self.state, now)?;
            scene.edit(self.stage)?.position(center);
        }
        self.sparks.update(scene, now)?;
        Ok(is_shown || !self.sparks.is_at_rest())
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        self.sparks.set_skin(change.new);
        change.number_format() || change.words(|words| [&words.combo, &words.multiplier, &words.scaling])
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let (skin, is_shown) = (&self.base.skin, self.state.count > 0 && self.base.is_awake);
        let detail = skin.strings.number(self.state.count.into());
        out.extend(
            is_shown.then(|| Description { detail, ..Description::new(self.stage, Role::Label, &skin.words().combo) }),
        );
    }
}

widget!(ComboCounter);
