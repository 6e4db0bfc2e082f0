pub(super) mod events;
mod look;
mod swarm;

use std::f32::consts::FRAC_PI_2;

pub use events::Burst;
use hitstop_core::{NodeId, Pool, Rect, Result, Scene, Vec2, Vec3};
use hitstop_feel::{Moment, Seed};
use smallvec::SmallVec;

use self::{
    look::{EmitterLook, ParticleShape},
    swarm::{Particle, Swarm, Wave},
};
use super::BuiltIn;
use crate::{
    Clock, Context, Element, Event, HudLayer, Setup, Skin, Widget, WorldPos,
    base::{Base, Slot},
    crowd::Players,
    event::Kind,
    files, limits,
    theme::{Looks, Section, Set},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<Set<EmitterLook>>("emitters")],
    add: |hud| hud.add(HudLayer::Overhead, Particles::new).map(drop),
    check_theme,
    check_event,
    ..BuiltIn::NOTHING
};

/// The area of all of a burst's particles, from which it counts towards the flash limit. Sparks are far below it.
const BRIGHT_BURST: f32 = 2500.0;

/// Refuses a name that the theme has no emitter of. The empty name is none.
pub(crate) fn check_emitter(name: &str, looks: &Looks) -> Result<(), String> {
    if name.is_empty() { Ok(()) } else { files::known("emitter", name, looks.of::<Set<EmitterLook>>().names()) }
}

fn check_theme(looks: &Looks) -> Result<(), String> {
    for emitter in looks.of::<Set<EmitterLook>>().values() {
        for name in &emitter.also {
            check_emitter(name, looks)?;
        }
    }
    Ok(())
}

/// An emitter and those that play with it, by their indices.
fn with_companions<'a>(emitters: &'a Set<EmitterLook>, name: &str) -> impl Iterator<Item = usize> + 'a {
    let first = emitters.index_of(name);
    let companions = first.into_iter().flat_map(|first| &emitters.at(first).also);
    companions.filter_map(|name| emitters.index_of(name)).chain(first)
}

fn check_event(event: &Event, looks: &Looks) -> Result<(), String> {
    match &event.kind {
        Kind::Burst(burst) => files::known("emitter", &burst.name, looks.of::<Set<EmitterLook>>().names()),
        _ => Ok(()),
    }
}

/// Sparks, flames and explosions, from the theme's `[emitters]`. Under reduced motion there are none.
///
/// ```
/// use hitstop_widgets::{Particles, Skin, Widget, hitstop_core::Scene, hitstop_feel::Moment};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut particles = Particles::new(&mut scene, root, &Skin::default())?;
/// particles.burst(Moment::ZERO, "explosion", [300.0, 200.0], None);
/// particles.update(&mut scene, Moment::ZERO)?;
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Particles {
    base: Base,
    /// The ones that cover what is behind.
    solid: Swarm,
    /// The ones that add light.
    glowing: Swarm,
    births: u64,
    players: Players,
}

impl Particles {
    /// No particles yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let solid = Swarm::new(scene.add(base.root, Pool)?.id());
        let glowing = Swarm::new(scene.add(base.root, Pool)?.additive(true).id());
        Ok(Self { base, solid, glowing, births: 0, players: Players::default() })
    }

    /// Plays an emitter at a world point. It aims along a direction on the canvas, or else up. An unknown name plays
    /// nothing.
    pub fn burst(&mut self, now: Moment, emitter: &str, pos: impl Into<WorldPos>, direction: Option<Vec2>) {
        self.emit(now, emitter, Some(pos.into().0), Vec2::ZERO, direction);
    }

    /// Plays an emitter at a position in the widget's own node.
    pub fn burst_here(&mut self, now: Moment, emitter: &str, position: impl Into<Vec2>, direction: Option<Vec2>) {
        self.emit(now, emitter, None, position.into(), direction);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        for swarm in [&mut self.solid, &mut self.glowing] {
            swarm.retire(swarm.len());
        }
        self.births = 0;
        self.base.wake();
    }

    fn emit(&mut self, now: Moment, name: &str, world: Option<Vec3>, origin: Vec2, direction: Option<Vec2>) {
        if self.base.skin.motion() > 0.0 {
            let indices: SmallVec<[usize; 4]> = with_companions(self.base.skin.of(), name).collect();
            for index in indices {
                self.emit_one(now, index, world, origin, direction);
            }
        }
    }

    fn emit_one(&mut self, now: Moment, index: usize, world: Option<Vec3>, origin: Vec2, direction: Option<Vec2>) {
        let look = self.base.skin.of::<Set<EmitterLook>>().at(index);
        let swarm = if look.additive { &mut self.glowing } else { &mut self.solid };
        let aim = direction.and_then(Vec2::try_normalize).map_or(-FRAC_PI_2, Vec2::to_angle) + look.turn.to_radians();
        swarm.retire((swarm.len() + look.count as usize).saturating_sub(limits::PARTICLES));
        swarm.begin(Wave {
            born: now,
            life: look.life_ms,
            emitter: index,
            is_in_world: world.is_some(),
            count: look.count as usize,
            frame: 0,
        });
        for nth in 0..look.count {
            self.births += 1;
            let dice = Seed(self.births);
            // Each takes its own share of the spread, so a burst has no bald side.
            let angle =
                aim + look.degrees.to_radians() * ((nth as f32 + dice.between(0, 0.0, 1.0)) / look.count as f32 - 0.5);
            swarm.particles.push(Particle {
                world: world.unwrap_or_default(),
                start: origin + look.scatter * Vec2::new(dice.between(1, -1.0, 1.0), dice.between(2, -1.0, 1.0)),
                flight: Vec2::from_angle(angle) * look.speed.at(dice.between(3, 0.0, 1.0)) * look.life_ms.seconds(),
                angle: if look.shape == ParticleShape::Streak { angle } else { 0.0 },
                slot: Slot::default(),
            });
        }
        self.base.wake();
    }

    /// Whether the flash limit lets a burst play at a point of the canvas. It counts one that is bright enough to flash.
    pub(crate) fn may_burst(&self, emitter: &str, center: Option<Vec2>, context: &mut Context) -> bool {
        let skin = &self.base.skin;
        let emitters = skin.of::<Set<EmitterLook>>();
        let Some(look) = emitters.find(emitter) else { return false };
        let ink: f32 = with_companions(emitters, emitter).map(|index| emitters.at(index).ink(skin)).sum();
        if ink >= BRIGHT_BURST
            && skin.motion() > 0.0
            && let Some(center) = center
        {
            context.may_light(Rect::centered([ink.sqrt(); 2]).moved(center), look.life_ms)
        } else {
            true
        }
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        for swarm in [&mut self.solid, &mut self.glowing] {
            if !swarm.is_idle() {
                let falloff = self.players.falloff(scene, self.base.skin.of());
                scene.edit(swarm.pool)?.falloff(falloff);
                swarm.draw(&mut scene.pool(swarm.pool)?, &self.base.skin, now)?;
            }
        }
        Ok(!self.solid.is_idle() || !self.glowing.is_idle())
    }
}

impl Widget for Particles {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        if change.restyles() {
            self.solid.restyle(change.old.of(), skin.of());
            self.glowing.restyle(change.old.of(), skin.of());
        }
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            scene.pool(self.solid.pool)?.clear();
            scene.pool(self.glowing.pool)?.clear();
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
}

impl Element for Particles {
    fn setup() -> Setup {
        Setup::new().events(&["burst", "player", "leave"]).clock(Clock::Game)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        self.players.follow(event);
        if let Kind::Burst(burst) = &event.kind
            && self.may_burst(&burst.name, context.scene().project(burst.pos.0), context)
        {
            self.burst(context.now(), &burst.name, burst.pos, burst.direction);
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        self.players = Players::default();
        Ok(())
    }
}
