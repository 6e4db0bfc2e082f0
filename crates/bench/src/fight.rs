//! The three fights, as plain functions of the frame, so that every renderer draws as much as the others.

use hitstop_core::Vec2;
use hitstop_widgets::hitstop_feel::Seed;

pub const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// 800 ms.
pub const NUMBER_FRAMES: u64 = 48;
pub const PARTICLE_FRAMES: u64 = 60;
pub const PARTICLE_SPEED: f32 = 100.0;

#[derive(Clone, Copy)]
pub struct Fight {
    pub name: &'static str,
    pub bars: u64,
    pub numbers: u64,
    pub particles: u64,
}

pub const FIGHTS: [Fight; 3] = [
    Fight { name: "duel", bars: 20, numbers: 50, particles: 100 },
    Fight { name: "horde", bars: 200, numbers: 500, particles: 1000 },
    Fight { name: "swarm", bars: 2000, numbers: 5000, particles: 10_000 },
];

/// One of `count` things that each live for `life` frames and are then replaced, evenly staggered.
#[derive(Clone, Copy)]
pub struct Life {
    dice: Seed,
    /// From 0 to 1.
    pub progress: f32,
}

fn somewhere(dice: Seed) -> Vec2 {
    Vec2::new(dice.between(0, 40.0, 1240.0), dice.between(1, 110.0, 700.0))
}

/// The serial numbers of what is born in a frame.
fn born_in(frame: u64, count: u64, life: u64) -> std::ops::Range<u64> {
    frame * count / life..(frame + 1) * count / life
}

fn lives(frame: u64, ages: std::ops::Range<u64>, count: u64, life: u64, kind: u64) -> impl Iterator<Item = Life> {
    ages.rev().filter(move |age| *age <= frame).flat_map(move |age| {
        born_in(frame - age, count, life)
            .map(move |serial| Life { dice: Seed(kind).with(serial), progress: age as f32 / life as f32 })
    })
}

impl Life {
    pub fn origin(self) -> Vec2 {
        somewhere(self.dice)
    }

    /// From 10 to 999.
    pub fn value(self) -> usize {
        self.dice.between(2, 10.0, 999.9) as usize
    }

    /// A number's centre and opacity.
    pub fn floated(self) -> (Vec2, f32) {
        let risen = 1.0 - (1.0 - self.progress).powi(3);
        (self.origin() - Vec2::Y * (30.0 + 60.0 * risen), ((1.0 - self.progress) * 800.0 / 300.0).min(1.0))
    }

    /// A particle's centre and opacity.
    pub fn flown(self) -> (Vec2, f32) {
        let heading = Vec2::new(self.dice.between(3, -1.0, 1.0), self.dice.between(4, -1.0, 1.0));
        (self.origin() + heading * PARTICLE_SPEED * self.progress, (2.0 - 2.0 * self.progress).min(1.0))
    }
}

impl Fight {
    /// Each enemy's place and its share of health.
    pub fn enemies(self, frame: u64) -> impl Iterator<Item = (Vec2, f32)> {
        (0..self.bars).map(move |index| {
            let swing = ((frame + index * 7) % 120).abs_diff(60) as f32;
            (somewhere(Seed(index)) + Vec2::new(swing * 0.7 - 21.0, swing * 0.3), (index % 9 + 1) as f32 / 10.0)
        })
    }

    pub fn numbers(self, frame: u64) -> impl Iterator<Item = Life> {
        lives(frame, 0..NUMBER_FRAMES, self.numbers, NUMBER_FRAMES, 1)
    }

    pub fn new_numbers(self, frame: u64) -> impl Iterator<Item = Life> {
        lives(frame, 0..1, self.numbers, NUMBER_FRAMES, 1)
    }

    pub fn particles(self, frame: u64) -> impl Iterator<Item = Life> {
        lives(frame, 0..PARTICLE_FRAMES, self.particles, PARTICLE_FRAMES, 2)
    }

    pub fn new_particles(self, frame: u64) -> impl Iterator<Item = Life> {
        lives(frame, 0..1, self.particles, PARTICLE_FRAMES, 2)
    }
}
