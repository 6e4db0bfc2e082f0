use std::{collections::VecDeque, f32::consts::FRAC_PI_2};

use hitstop_core::{Color, Fill, NodeId, Painter, Pool, PoolMut, Pose, Rect, Result, Scene, Shape, Vec2, Vec3};
use hitstop_feel::{Millis, Moment, Seed};

use crate::{
    Skin, WorldPos, limits,
    theme::{
        SkinChange,
        look::{EmitterLook, ParticleShape, Set},
    },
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
    /// In birth order. Each takes the next stretch of `particles`.
    waves: VecDeque<Wave>,
    /// The first `ended` are dropped together now and then, so that each wave stays one slice.
    particles: Vec<Particle>,
    ended: usize,
    retired: Vec<Slot>,
}

/// Particles that one emitter made at one moment. They age together, so most of their pose is worked out once.
#[derive(Debug)]
struct Wave {
    born: Moment,
    life: Millis,
    emitter: usize,
    is_in_world: bool,
    count: usize,
}

#[derive(Debug)]
struct Particle {
    world: Vec3,
    start: Vec2,
    /// How far its speed would take it in its whole life.
    flight: Vec2,
    angle: f32,
    slot: Slot,
}

impl Particles {
    /// No particles yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let mut swarm = |additive| {
            let pool = scene.add(base.root, Pool)?.additive(additive).id();
            Ok(Swarm {
                pool,
                waves: VecDeque::with_capacity(16),
                particles: Vec::with_capacity(100),
                ended: 0,
                retired: Vec::new(),
            })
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
            swarm.retire(swarm.len());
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
        swarm.retire((swarm.len() + look.count as usize).saturating_sub(limits::PARTICLES));
        swarm.begin(Wave {
            born: now,
            life: look.life_ms,
            emitter: index,
            is_in_world: world.is_some(),
            count: look.count as usize,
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
        self.base.is_awake = true;
    }
}

impl Swarm {
    fn len(&self) -> usize {
        self.particles.len() - self.ended
    }

    fn begin(&mut self, wave: Wave) {
        let kind = |wave: &Wave| (wave.born, wave.life, wave.emitter, wave.is_in_world);
        match self.waves.back_mut().filter(|last| kind(last) == kind(&wave)) {
            Some(last) => last.count += wave.count,
            None if wave.count > 0 => self.waves.push_back(wave),
            None => {}
        }
    }

    /// Ends the oldest particles.
    fn retire(&mut self, mut count: usize) {
        while let Some(oldest) = self.waves.front_mut().filter(|_| count > 0) {
            let ended = count.min(oldest.count);
            let particles = &self.particles[self.ended..][..ended];
            self.retired.extend(particles.iter().filter_map(|particle| particle.slot.if_shown()));
            self.ended += ended;
            (count, oldest.count) = (count - ended, oldest.count - ended);
            self.waves.pop_front_if(|oldest| oldest.count == 0);
        }
        if self.ended > self.len() / 4 {
            self.particles.drain(..std::mem::take(&mut self.ended));
        }
    }

    fn draw(&mut self, pool: &mut PoolMut, emitters: &Set<EmitterLook>, now: Moment) -> Result<()> {
        let is_over = |wave: &Wave| now.progress(wave.born, wave.life) >= 1.0;
        self.retire(self.waves.iter().take_while(|wave| is_over(wave)).map(|wave| wave.count).sum());
        self.retired.drain(..).for_each(|slot| slot.hide(pool));
        let mut younger = &mut self.particles[self.ended..];
        for wave in &self.waves {
            let (look, progress) = (emitters.at(wave.emitter), now.progress(wave.born, wave.life));
            let particles = younger.split_off_mut(..wave.count).unwrap_or_default();
            if progress >= 1.0 {
                particles.iter().for_each(|particle| particle.slot.hide(pool));
                continue;
            }
            let flight = Flight::new(wave, look, progress);
            match wave.is_in_world {
                true => {
                    flight.draw(pool, particles, look, |particle, offset| Pose::at_world(particle.world, offset))?
                }
                false => flight.draw(pool, particles, look, |_, offset| Pose::at(offset))?,
            }
        }
        Ok(())
    }
}

/// Where a [`Wave`] has got to.
#[derive(Clone, Copy)]
struct Flight {
    /// The share of its own flight that each particle has made.
    flown: f32,
    fallen: Vec2,
    scale: f32,
    opacity: f32,
    tint: Color,
}

impl Flight {
    #[inline]
    fn new(wave: &Wave, look: &EmitterLook, progress: f32) -> Self {
        let [first, last] = look.colors;
        Self {
            flown: progress * (1.0 - look.drag * progress * 0.5),
            fallen: Vec2::Y * (0.5 * look.gravity * (progress * wave.life.seconds()).powi(2)),
            scale: 1.0 + (look.end_scale - 1.0) * progress,
            opacity: 2.0 - 2.0 * progress,
            tint: if first == last { first } else { first.mix(last, progress) },
        }
    }

    #[inline(always)]
    fn draw(
        self,
        pool: &mut PoolMut,
        particles: &mut [Particle],
        look: &EmitterLook,
        place: impl Fn(&Particle, Vec2) -> Pose,
    ) -> Result<()> {
        let pose = |particle: &Particle| {
            let pose = place(particle, particle.start + particle.flight * self.flown + self.fallen);
            pose.rotation(particle.angle).scale(self.scale).opacity(self.opacity).tint(self.tint)
        };
        let moved = particles.iter().take_while(|particle| particle.slot.shift(pool, pose(particle))).count();
        for particle in &mut particles[moved..] {
            let pose = pose(particle);
            particle.slot.show(pool, pose, false, |painter| paint(painter, look))?;
        }
        Ok(())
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
        for swarm in self.swarms.iter_mut().filter(|swarm| !swarm.waves.is_empty() || !swarm.retired.is_empty()) {
            swarm.draw(&mut scene.pool(swarm.pool)?, emitters, now)?;
        }
        Ok(self.swarms.iter().any(|swarm| !swarm.waves.is_empty()))
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        if change.restyles() {
            for wave in self.swarms.iter_mut().flat_map(|swarm| &mut swarm.waves) {
                wave.emitter = change.old.look.emitters.index_in(wave.emitter, &change.new.look.emitters);
            }
        }
        false
    }
}

widget!(Particles);
