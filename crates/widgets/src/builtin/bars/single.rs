use hitstop_core::{Color, NodeId, Result, Scene};
use hitstop_feel::{Millis, Moment};

use super::{events::Resource, look::ResourceLook, state::State, view::View};
use crate::{Context, Description, Element, Role, Skin, Widget, base::Base, gauge::fraction, latch::Latch, theme::Set};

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
        let skin = &self.base.skin;
        let look = skin.of::<Set<ResourceLook>>().get(&self.name);
        let state = self.state.get_or_insert(State::new(now, resource, level));
        state.set(now, resource, level, skin, look);
        let least_stay = Millis(if skin.comfort().flash_limit { 1000.0 } else { 0.0 });
        self.edges.set(now, state.is_low(look), least_stay);
        self.base.wake();
    }

    /// Its level, its maximum and its shield, once it has them.
    pub(super) fn amounts(&self) -> Option<[f64; 3]> {
        self.state.map(|state| [state.current, state.max, state.shield])
    }

    /// Marks what an ability would take, and blinks if there is not enough. Zero ends the preview.
    pub fn preview_cost(&mut self, now: Moment, cost: f64) {
        if !cost.is_nan() && cost != self.cost {
            self.cost = cost;
            if let Some(state) = &mut self.state {
                state.cost_since = now;
            }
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
        let (Some(state), true) = (&self.state, self.edges.is_on(now)) else { return Color::CLEAR };
        let look = self.look();
        let comfort = self.base.skin.comfort();
        let [red, green, blue, alpha] = look.low.vignette.channels();
        let opacity_at = |pulse| f32::from(alpha) / 255.0 * look.low.opacity.at(pulse) * comfort.flash_factor();
        let peak = opacity_at(1.0);
        let trough = comfort.pulse_trough([red, green, blue], peak, opacity_at(0.0));
        Color::rgba(red, green, blue, 255).faded(trough + (peak - trough) * state.low_pulse(look, now).unwrap_or(1.0))
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    fn look(&self) -> &ResourceLook {
        self.base.skin.of::<Set<ResourceLook>>().get(&self.name)
    }

    pub(super) fn is_shown(&self) -> bool {
        self.state.is_some()
    }

    pub(super) fn set_row(&mut self, row: usize) {
        self.base.is_awake |= self.row != row;
        self.row = row;
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        scene.remove_children(self.base.root)?;
        self.base.present(scene, true, self.look().scale)?;
        self.view = Some(View::new(scene, self.base.root, &self.base.skin, &self.name, self.look())?);
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let skin = &self.base.skin;
        let look = skin.of::<Set<ResourceLook>>().get(&self.name);
        let root = scene.edit(self.base.root)?.visible(self.state.is_some() && look.visible).size(look.bar.size);
        skin.place(root, look.anchor, look.position + look.pitch * look.scale * self.row as f32);
        let (Some(view), Some(state)) = (&mut self.view, &self.state) else { return Ok(false) };
        Ok(view.draw(scene, skin, look, state, self.cost, now)? || self.edges.is_waiting(now))
    }
}

impl Widget for ResourceBar {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        self.base.is_stale |= change.label(&self.name) || change.number_format() || change.words(&["amount", "cost"]);
        self.edges.force(self.state.is_some_and(|state| state.is_low(self.look())));
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        if let Some(state) = &self.state {
            let meter = Description::new(self.base.root, Role::Meter, self.base.skin.label(&self.name).plain());
            out.push(meter.with_value(state.current, 0.0..=state.max));
        }
    }
}

/// It takes no events: a game that adds one sets it itself.
impl Element for ResourceBar {
    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
