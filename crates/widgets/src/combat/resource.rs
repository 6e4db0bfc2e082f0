use hitstop_core::{Color, NodeId, Result, Scene};
use hitstop_feel::{Millis, Moment};

use super::{
    bar::{Gauge, fraction},
    latch::{BETWEEN_BLINKS, Latch},
    resource_view::View,
};
use crate::{
    Description, Resource, Role, Skin,
    theme::{SkinChange, look::ResourceLook},
    widget::{Base, Draw, widget},
};

/// The health bar, the energy meter, or any other of the player's bars. It shows from its first value.
///
/// ```
/// use hitstop_widgets::{Resource, ResourceBar, Skin, Widget, hitstop_core::Scene, hitstop_feel::Moment};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut health = ResourceBar::new(&mut scene, root, &Skin::default(), "health")?;
/// health.set(Moment::ZERO, &Resource::health(80.0, 100.0));
/// health.update(&mut scene, Moment::ZERO)?;
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct ResourceBar {
    base: Base,
    name: String,
    /// How many steps of the theme's `pitch` it stands from its position.
    row: usize,
    state: Option<State>,
    /// Whether the screen's edges show that it is low.
    edges: Latch,
    cost: f64,
    view: Option<View>,
}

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
    pub(super) fn is_low(&self, look: &ResourceLook) -> bool {
        look.low.threshold > 0.0 && self.gauge.target() <= look.low.threshold
    }

    /// From 1 down to 0 and back while it is low. An empty bar is still: the fight is over.
    pub(super) fn low_pulse(&self, look: &ResourceLook, now: Moment) -> Option<f32> {
        let pulses = self.is_low(look) && look.low.pulse_ms.0 > 0.0 && self.gauge.target() > 0.0;
        pulses.then(|| 1.0 - now.pulse(self.mood_since, look.low.pulse_ms))
    }
}

impl ResourceBar {
    /// A bar that takes its look from the theme's `[bars]`, and its label from the string table, by name.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, name: &str) -> Result<Self> {
        Ok(Self {
            base: Base::new(scene, parent, skin)?,
            name: name.into(),
            row: 0,
            state: None,
            edges: Latch::OFF,
            cost: 0.0,
            view: None,
        })
    }

    /// Sets its level. The resource's own name is not looked at.
    pub fn set(&mut self, now: Moment, resource: &Resource) {
        let Some(level) = fraction(resource.current, resource.max) else { return };
        let look = &self.base.skin.look;
        let (own, long_ago) = (look.bars.get(&self.name), Moment::LONG_AGO);
        let state = self.state.get_or_insert(State {
            current: resource.current,
            max: resource.max,
            shield: 0.0,
            incoming: 0.0,
            gauge: Gauge::resting(level),
            lost_at: long_ago,
            jolted_at: long_ago,
            gained_at: long_ago,
            mood_since: now,
            cost_since: now,
        });
        let before = *state;
        state.gauge.set(now, level, &look.motion, &own.bar);
        let change = level - before.gauge.target();
        if resource.current < before.current && change < 0.0 {
            if !self.base.skin.comfort().flash_limit || now >= state.lost_at + BETWEEN_BLINKS {
                state.lost_at = now;
            }
            if -change >= own.loss_shake.threshold - 1e-6 {
                state.jolted_at = now;
            }
        } else if resource.current > before.current && change > 0.0 {
            state.gained_at = now;
        } else if resource.current >= before.current && change < 0.0 {
            // The maximum grew. Nothing was lost, so there is no trail.
            state.gauge = Gauge::resting(level);
        }
        if state.is_low(own) != before.is_low(own) || level == 1.0 && change > 0.0 {
            state.mood_since = now;
        }
        let least_stay = Millis(if self.base.skin.comfort().flash_limit { 1000.0 } else { 0.0 });
        self.edges.set(now, state.is_low(own), least_stay);
        (state.current, state.max) = (resource.current, resource.max.max(0.0));
        state.shield = resource.shield.filter(|amount| !amount.is_nan()).unwrap_or(state.shield);
        state.incoming = resource.incoming.filter(|amount| !amount.is_nan()).unwrap_or(state.incoming);
        self.base.wake();
    }

    /// Marks what an ability would take, and blinks if there is not enough. Zero ends the preview.
    pub fn preview_cost(&mut self, now: Moment, cost: f64) {
        if !cost.is_nan() && cost != self.cost {
            self.cost = cost;
            self.state.iter_mut().for_each(|state| state.cost_since = now);
            self.base.wake();
        }
    }

    /// Hides it until its next value.
    pub fn clear(&mut self) {
        self.state = None;
        self.edges.force(false);
        self.cost = 0.0;
        self.base.wake();
    }

    /// The colour that it wants at the screen's edges, for a [`ScreenFlash`](crate::ScreenFlash). It pulses with the
    /// bar while that is low, and is otherwise clear. Under the flash limit it comes or goes at most once a second, and
    /// its pulse is kept shallow.
    pub fn vignette(&self, now: Moment) -> Color {
        let Some(state) = self.state.as_ref().filter(|_| self.edges.is_on(now)) else { return Color::CLEAR };
        let (look, comfort) = (self.base.skin.look.bars.get(&self.name), self.base.skin.comfort());
        let [red, green, blue, alpha] = look.low.vignette.channels();
        let opacity_at = |pulse| f32::from(alpha) / 255.0 * look.low.opacity.at(pulse) * comfort.flash_factor();
        let peak = opacity_at(1.0);
        let trough = comfort.pulse_trough([red, green, blue], peak, opacity_at(0.0));
        Color::rgba(red, green, blue, 255).faded(trough + (peak - trough) * state.low_pulse(look, now).unwrap_or(1.0))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.state.is_some()
    }

    pub(crate) fn set_row(&mut self, row: usize) {
        self.base.is_awake |= std::mem::replace(&mut self.row, row) != row;
    }
}

impl Draw for ResourceBar {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        scene.remove_children(self.base.root)?;
        self.view = Some(View::new(scene, &self.base, &self.name)?);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let look = self.base.skin.look.bars.get(&self.name);
        let place = look.position + look.pitch * self.row as f32;
        scene
            .edit(self.base.root)?
            .visible(self.state.is_some())
            .size(look.bar.size)
            .align(look.anchor)
            .position(place);
        match (&mut self.view, &self.state) {
            (Some(view), Some(state)) => {
                Ok(view.draw(scene, &self.base.skin, look, state, self.cost, now)? || self.edges.is_waiting(now))
            }
            _ => Ok(false),
        }
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        let is_low = self.state.is_some_and(|state| state.is_low(change.new.look.bars.get(&self.name)));
        self.edges.force(is_low);
        change.label(&self.name) || change.number_format() || change.words(|words| [&words.amount, &words.cost])
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let label = || self.base.skin.strings.label(&self.name);
        out.extend(self.state.map(|state| {
            Description::new(self.base.root, Role::Meter, label()).with_value(state.current, 0.0..=state.max)
        }));
    }
}

widget!(ResourceBar);
