use std::{collections::VecDeque, f32::consts::FRAC_PI_2};

use hitstop_core::{Color, Fill, NodeId, Painter, Pool, Pose, Rect, Result, Scene, Shape, Vec2, Vec3};
use hitstop_feel::{Millis, Moment, Seed};

use crate::{
    Skin, WorldPos,
    theme::look::{EmitterLook, ParticleShape},
    widget::{Base, Draw, Slot, widget},
};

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
    /// The ones that cover what is behind, then the ones that add light.
    swarms: [Swarm; 2],
    births: u64,
}

#[derive(Debug)]
struct Swarm {
    pool: NodeId,
    particles: VecDeque<Particle>,
    retired: Vec<Slot>,
}

#[derive(Debug)]
struct Particle {
    born: Moment,
    /// The share of its life that passes in a millisecond.
    pace: f32,
    emitter: u32,
    world: Option<Vec3>,
    start: Vec2,
    /// How far its speed would take it in its whole life.
    flight: Vec2,
    angle: f32,
    slot: Slot,
}

impl Particles {
    /// How many of each blend can fly at once. One more takes the place of the oldest.
    pub const MOST: usize = 100_000;

    /// No particles yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let mut swarm = |additive| {
            let pool = scene.add(base.root, Pool)?.additive(additive).id();
            Ok(Swarm { pool, particles: VecDeque::with_capacity(100), retired: Vec::new() })
        };
        Ok(Self { swarms: [swarm(false)?, swarm(true)?], base, births: 0 })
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
        for swarm in &mut self.swarms {
            swarm.retired.extend(swarm.particles.drain(..).filter_map(|particle| particle.slot.if_shown()));
        }
        self.births = 0;
        self.base.wake();
    }

    fn emit(&mut self, now: Moment, name: &str, world: Option<Vec3>, origin: Vec2, direction: Option<Vec2>) {
        let emitters = &self.base.skin.look.emitters;
        let Some(index) = emitters.index_of(name).filter(|_| self.base.skin.motion() > 0.0) else { return };
        let look = emitters.at(index);
        let swarm = &mut self.swarms[usize::from(look.additive)];
        let aim = direction.and_then(Vec2::try_normalize).map_or(-FRAC_PI_2, Vec2::to_angle);
        for nth in 0..look.count {
            if swarm.particles.len() == Self::MOST {
                swarm.retired.extend(swarm.particles.pop_front().and_then(|oldest| oldest.slot.if_shown()));
            }
            self.births += 1;
            let dice = Seed(self.births);
            // Each takes its own share of the spread, so a burst has no bald side.
            let angle =
                aim + look.degrees.to_radians() * ((nth as f32 + dice.between(0, 0.0, 1.0)) / look.count as f32 - 0.5);
            swarm.particles.push_back(Particle {
                born: now,
                pace: 1.0 / look.life_ms.0.max(1e-3),
                emitter: index as u32,
                world,
                start: origin + look.scatter * Vec2::new(dice.between(1, -1.0, 1.0), dice.between(2, -1.0, 1.0)),
                flight: Vec2::from_angle(angle) * look.speed.at(dice.between(3, 0.0, 1.0)) * look.life_ms.seconds(),
                angle: if look.shape == ParticleShape::Streak { angle } else { 0.0 },
                slot: Slot::default(),
            });
        }
        self.base.is_awake = true;
    }
}

impl Particle {
    #[inline]
    fn progress(&self, now: Moment) -> f32 {
        now.since(self.born).0 * self.pace
    }

    #[inline]
    fn pose(&self, look: &EmitterLook, progress: f32) -> Pose {
        let seconds = Millis(progress / self.pace).seconds();
        let flown = progress * (1.0 - look.drag * progress * 0.5);
        let offset = self.start + self.flight * flown + Vec2::Y * (0.5 * look.gravity * seconds * seconds);
        let [first, last] = look.colors;
        let pose = self.world.map_or(Pose::at(offset), |world| Pose::at_world(world, offset));
        let pose =
            pose.rotation(self.angle).scale(1.0 + (look.end_scale - 1.0) * progress).opacity(2.0 - 2.0 * progress);
        pose.tint(if first == last { first } else { first.mix(last, progress) })
    }
}

fn paint(paint: &mut Painter, look: &EmitterLook) {
    let (shape, size) = match look.shape {
        ParticleShape::Square => (Shape::new(Color::WHITE), Vec2::ONE),
        ParticleShape::Streak => (Shape::new(Fill::horizontal(Color::CLEAR, Color::WHITE)), Vec2::new(4.0, 0.75)),
        ParticleShape::Soft => {
            (Shape::new(Fill::radial([0.5; 2], 0.5, &[(0.0, Color::WHITE), (1.0, Color::CLEAR)])), Vec2::ONE)
        }
    };
    paint.shape(&shape, Rect::centered(size * look.size));
}

impl Draw for Particles {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.swarms.iter().try_for_each(|swarm| scene.pool(swarm.pool).map(|mut pool| pool.clear()))
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let emitters = &self.base.skin.look.emitters;
        for swarm in self.swarms.iter_mut().filter(|swarm| !swarm.particles.is_empty() || !swarm.retired.is_empty()) {
            let pool = &mut scene.pool(swarm.pool)?;
            swarm.retired.drain(..).for_each(|slot| slot.hide(pool));
            for particle in &mut swarm.particles {
                let (look, progress) = (emitters.at(particle.emitter as usize), particle.progress(now));
                match progress < 1.0 {
                    true => particle
                        .slot
                        .show(pool, particle.pose(look, progress), false, |painter| paint(painter, look))?,
                    false => std::mem::take(&mut particle.slot).hide(pool),
                }
            }
            while swarm.particles.pop_front_if(|particle| particle.progress(now) >= 1.0).is_some() {}
        }
        Ok(self.swarms.iter().any(|swarm| !swarm.particles.is_empty()))
    }

    fn adapt(&mut self, new: &Skin) {
        let old = &self.base.skin.look.emitters;
        for particle in self.swarms.iter_mut().flat_map(|swarm| &mut swarm.particles) {
            particle.emitter = old.index_in(particle.emitter as usize, &new.look.emitters) as u32;
        }
    }
}

widget!(Particles);
