//! The particles of one pool, and how they fly.

use std::{collections::VecDeque, sync::LazyLock};

use hitstop_core::{
    Color, Figure, Fill, NodeId, Painter, Path, Picture, PoolMut, Pose, Rect, Result, Shape, Vec2, Vec3,
};
use hitstop_feel::{Millis, Moment};

use super::look::{EmitterLook, ParticleShape, RIM};
use crate::{Skin, base::Slot, theme::Set};

#[derive(Debug)]
pub(super) struct Swarm {
    pub(super) pool: NodeId,
    /// In birth order. Each takes the next stretch of `particles`.
    waves: VecDeque<Wave>,
    /// The first `ended` are dropped together now and then, so that each wave stays one slice.
    pub(super) particles: Vec<Particle>,
    ended: usize,
    retired: Vec<Slot>,
}

/// Particles that one emitter made at one moment. They age together, so most of their pose is worked out once.
#[derive(Debug)]
pub(super) struct Wave {
    pub(super) born: Moment,
    pub(super) life: Millis,
    pub(super) emitter: usize,
    pub(super) is_in_world: bool,
    pub(super) count: usize,
    /// Of its flip-book, as it was last painted.
    pub(super) frame: u32,
}

#[derive(Debug)]
pub(super) struct Particle {
    pub(super) world: Vec3,
    pub(super) start: Vec2,
    /// How far its speed would take it in its whole life.
    pub(super) flight: Vec2,
    pub(super) angle: f32,
    pub(super) slot: Slot,
}

impl Swarm {
    pub(super) fn new(pool: NodeId) -> Self {
        Self {
            pool,
            waves: VecDeque::with_capacity(16),
            particles: Vec::with_capacity(100),
            ended: 0,
            retired: Vec::new(),
        }
    }

    /// Whether it has nothing to draw, and nothing to take away.
    pub(super) fn is_idle(&self) -> bool {
        self.waves.is_empty() && self.retired.is_empty()
    }

    /// Points its waves at the emitters of the same names in another theme.
    pub(super) fn restyle(&mut self, old: &Set<EmitterLook>, new: &Set<EmitterLook>) {
        for wave in &mut self.waves {
            wave.emitter = old.index_in(wave.emitter, new);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.particles.len() - self.ended
    }

    pub(super) fn begin(&mut self, wave: Wave) {
        let kind = |wave: &Wave| (wave.born, wave.life, wave.emitter, wave.is_in_world);
        match self.waves.back_mut().filter(|last| kind(last) == kind(&wave)) {
            Some(last) => last.count += wave.count,
            None if wave.count > 0 => self.waves.push_back(wave),
            None => {}
        }
    }

    /// Ends the oldest particles.
    pub(super) fn retire(&mut self, mut count: usize) {
        while let Some(oldest) = self.waves.front_mut().filter(|_| count > 0) {
            let ended = count.min(oldest.count);
            let particles = &self.particles[self.ended..][..ended];
            self.retired.extend(particles.iter().filter_map(|particle| particle.slot.if_shown()));
            self.ended += ended;
            count -= ended;
            oldest.count -= ended;
            self.waves.pop_front_if(|oldest| oldest.count == 0);
        }
        if self.ended > self.len() / 4 {
            self.particles.drain(..std::mem::take(&mut self.ended));
        }
    }

    pub(super) fn draw(&mut self, pool: &mut PoolMut, skin: &Skin, now: Moment) -> Result<()> {
        let emitters = skin.of::<Set<EmitterLook>>();
        let is_over = |wave: &Wave| now.progress(wave.born, wave.life) >= 1.0;
        self.retire(self.waves.iter().take_while(|wave| is_over(wave)).map(|wave| wave.count).sum());
        for slot in self.retired.drain(..) {
            slot.hide(pool);
        }
        debug_assert_eq!(self.waves.iter().map(|wave| wave.count).sum::<usize>(), self.len());
        let mut younger = &mut self.particles[self.ended..];
        for wave in &mut self.waves {
            let (look, progress) = (emitters.at(wave.emitter), now.progress(wave.born, wave.life));
            let particles = younger.split_off_mut(..wave.count).unwrap_or_default();
            if progress >= 1.0 {
                for particle in particles {
                    particle.slot.hide(pool);
                }
                continue;
            }
            let flight = Flight::new(wave, look, progress);
            let picture = look.image.picture(skin).map(|picture| picture.clone().still(progress));
            let frames = look.image.name().and_then(|name| skin.theme_image(name)).map_or(1, |image| image.frames);
            let frame = (progress * frames as f32) as u32;
            let face = Face { look, picture, is_new: std::mem::replace(&mut wave.frame, frame) != frame };
            if wave.is_in_world {
                flight.draw(pool, particles, &face, |particle, offset| Pose::at_world(particle.world, offset))?;
            } else {
                flight.draw(pool, particles, &face, |_, offset| Pose::at(offset))?;
            }
        }
        Ok(())
    }
}

/// What a [`Wave`]'s particles show now.
struct Face<'a> {
    look: &'a EmitterLook,
    picture: Option<Picture>,
    is_new: bool,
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
        face: &Face,
        place: impl Fn(&Particle, Vec2) -> Pose,
    ) -> Result<()> {
        let pose = |particle: &Particle| {
            let pose = place(particle, particle.start + particle.flight * self.flown + self.fallen);
            pose.rotation(particle.angle).scale(self.scale).opacity(self.opacity).tint(self.tint)
        };
        let moved =
            particles.iter().take_while(|particle| !face.is_new && particle.slot.shift(pool, pose(particle))).count();
        for particle in &mut particles[moved..] {
            let pose = pose(particle);
            particle.slot.show(pool, pose, face.is_new, |painter| paint(painter, face))?;
        }
        Ok(())
    }
}

/// A tongue of fire, with its tip up.
static FLAME: LazyLock<Figure> = LazyLock::new(|| {
    let outline = Path::from_svg("M13 0Q13 9 18 15Q23 22 20 28Q17 34 11 34Q4 34 2 27Q1 22 5 17Q6 21 8 20Q6 9 13 0Z");
    outline.and_then(|path| Figure::new([24.0, 34.0]).fill(&path, Color::WHITE)).expect("it is a simple shape")
});

/// It is white, for its pose to tint. A dark rim stays dark under any tint.
fn paint(paint: &mut Painter, face: &Face) {
    let look = face.look;
    if let Some(picture) = &face.picture {
        let size = picture.natural_size();
        return paint.picture(picture, Rect::centered(size * look.size / size.max_element()));
    }
    let rect = Rect::centered(look.face());
    let fill = match look.shape {
        ParticleShape::Square => Color::WHITE.into(),
        ParticleShape::Streak => Fill::horizontal(Color::CLEAR, Color::WHITE),
        ParticleShape::Soft => Fill::radial([0.5; 2], 0.5, &[(0.0, Color::WHITE), (1.0, Color::CLEAR)]),
        ParticleShape::Flame => return paint.figure(&FLAME, rect),
    };
    if look.has_rim() {
        paint.shape(&Shape::new(Color::WHITE).border(RIM, look.rim).radius(look.size * 0.4), rect.grown(RIM));
    } else {
        paint.shape(&Shape::new(fill), rect);
    }
}
