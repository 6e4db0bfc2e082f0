pub(super) mod events;
mod look;
mod single;
mod state;
mod view;

pub use events::Resource;
use hitstop_core::{Color, Error, Group, NodeId, Result, Scene, Vec2};
use hitstop_feel::Moment;
pub use single::ResourceBar;

use self::look::ResourceLook;
use super::BuiltIn;
use crate::{
    Context, Description, Element, Event, HudLayer, Setup, Skin, Widget,
    event::Kind,
    limits,
    theme::{Looks, Section, Set},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<Set<ResourceLook>>("bars")],
    words: include_str!("words.toml"),
    add: |hud| hud.add_to_each_seat(HudLayer::Screen, ResourceBars::new),
    check_event,
    ..BuiltIn::NOTHING
};

/// These come first, and are kept ready even while they do not show.
const ALWAYS_READY: [&str; 2] = ["health", "energy"];

fn check_event(event: &Event, _: &Looks) -> Result<(), String> {
    match &event.kind {
        Kind::Bar(bar) if bar.name.is_empty() => Err("`bar`: missing key `name`".into()),
        Kind::Health(bar) | Kind::Energy(bar) if !bar.name.is_empty() => Err("only a `bar` event has a `name`".into()),
        _ => Ok(()),
    }
}

/// All of one player's [`ResourceBar`]s. Those that the theme does not place stand in a row from the default bar's
/// position.
#[derive(Debug)]
pub struct ResourceBars {
    root: NodeId,
    skin: Skin,
    bars: Vec<ResourceBar>,
    reach: f32,
}

impl ResourceBars {
    /// No bar shows yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let root = scene.add(parent, Group)?.stretch([1.0; 2]).id();
        let mut bars = Vec::new();
        for name in ALWAYS_READY {
            bars.push(ResourceBar::new(scene, root, skin, name)?);
        }
        Ok(Self { root, skin: skin.clone(), bars, reach: 0.0 })
    }

    /// Sets the bar of the resource's name, and adds it if it is new. Passing [`limits::BARS`] is an error.
    pub fn set(&mut self, scene: &mut Scene, now: Moment, resource: &Resource) -> Result<()> {
        self.set_named(scene, now, &resource.name, resource)
    }

    /// The bar of this name, in any letter case.
    pub fn bar_mut(&mut self, name: &str) -> Option<&mut ResourceBar> {
        self.bars.iter_mut().find(|bar| bar.name().eq_ignore_ascii_case(name))
    }

    /// Takes a bar away until its next value.
    pub fn remove(&mut self, scene: &mut Scene, name: &str) -> Result<()> {
        if let Some(bar) = self.bar_mut(name) {
            bar.clear();
        }
        self.drop_unused(scene)
    }

    /// Takes them all away.
    pub fn clear(&mut self, scene: &mut Scene) -> Result<()> {
        for bar in &mut self.bars {
            bar.clear();
        }
        self.drop_unused(scene)
    }

    /// How far down the bars in the top left corner reach, for others to keep clear.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The strongest of the bars' [vignettes](ResourceBar::vignette).
    pub fn vignette(&self, now: Moment) -> Color {
        self.bars.iter().map(|bar| bar.vignette(now)).max_by_key(|color| color.alpha()).unwrap_or_default()
    }

    /// A bar's level, maximum and shield.
    pub(crate) fn amounts(&self, name: &str) -> Option<[f64; 3]> {
        self.bars.iter().find(|bar| bar.name().eq_ignore_ascii_case(name))?.amounts()
    }

    fn set_named(&mut self, scene: &mut Scene, now: Moment, name: &str, resource: &Resource) -> Result<()> {
        if self.bar_mut(name).is_none() {
            if self.bars.len() == limits::BARS {
                return Err(Error::limit("bars", limits::BARS));
            }
            self.bars.push(ResourceBar::new(scene, self.root, &self.skin, name)?);
        }
        let Some(bar) = self.bar_mut(name) else { return Ok(()) };
        let was_shown = bar.is_shown();
        bar.set(now, resource);
        if !was_shown {
            self.stack();
        }
        Ok(())
    }

    fn drop_unused(&mut self, scene: &mut Scene) -> Result<()> {
        for unused in self.bars.extract_if(ALWAYS_READY.len().., |bar| !bar.is_shown()) {
            scene.remove(unused.node())?;
        }
        self.stack();
        Ok(())
    }

    fn stack(&mut self) {
        let looks = self.skin.of::<Set<ResourceLook>>();
        let mut next_row = 0;
        self.reach = 0.0;
        for bar in &mut self.bars {
            let look = looks.get(bar.name());
            let is_stacked = look.position == looks.at(0).position;
            let row = if is_stacked { next_row } else { 0 };
            bar.set_row(row);
            if !bar.is_shown() || !look.visible {
                continue;
            }
            next_row += usize::from(is_stacked);
            if look.anchor == Vec2::ZERO {
                // Upside down, a bar's label is on the far side of it.
                let label = if self.skin.mirror().y < 0.0 { look.label.size * 1.5 } else { 0.0 };
                let top = look.position.y + look.pitch.y * row as f32 * look.scale;
                self.reach = self.reach.max(top + (look.bar.size.y + look.label_gap + label) * look.scale);
            }
        }
    }
}

impl Widget for ResourceBars {
    fn node(&self) -> NodeId {
        self.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.skin = skin.clone();
        for bar in &mut self.bars {
            bar.set_skin(skin);
        }
        self.stack();
    }

    /// A bar that fails does not stop the others.
    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let mut outcome = Ok(());
        for bar in &mut self.bars {
            if let Err(fault) = bar.update(scene, now) {
                outcome = Err(fault);
            }
        }
        outcome
    }

    fn is_at_rest(&self) -> bool {
        self.bars.iter().all(Widget::is_at_rest)
    }

    fn describe(&self, out: &mut Vec<Description>) {
        for bar in &self.bars {
            bar.describe(out);
        }
    }
}

impl Element for ResourceBars {
    fn setup() -> Setup {
        Setup::new().events(&["health", "energy", "bar", "hurt", "cost", "remove_bar"])
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        let reach_before = self.reach;
        let scene = context.scene_mut();
        match &event.kind {
            Kind::Health(resource) => self.set_named(scene, now, "health", resource)?,
            Kind::Energy(resource) => self.set_named(scene, now, "energy", resource)?,
            Kind::Bar(resource) => self.set(scene, now, resource)?,
            Kind::Hurt(hurt) => self.set(scene, now, &Resource::health(hurt.current, hurt.max))?,
            Kind::Cost(cost) => {
                if let Some(bar) = self.bar_mut(&cost.bar) {
                    bar.preview_cost(now, cost.amount);
                }
            }
            Kind::RemoveBar(remove) => self.remove(scene, &remove.name)?,
            _ => {}
        }
        if self.reach != reach_before {
            context.refresh();
        }
        Ok(())
    }

    fn reset(&mut self, context: &mut Context) -> Result<()> {
        self.clear(context.scene_mut())?;
        Ok(())
    }
}
