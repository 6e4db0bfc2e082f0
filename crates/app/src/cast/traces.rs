//! What a fight leaves behind, and the fires that light it.

use std::f32::consts::TAU;

use fastrand::Rng;
use hitstop_core::{Color, Vec2, Vec3};

use super::Breed;
use crate::world::{Coat, Mesh, Place, Solid, Wash, raised};

const MOST: usize = 28;
/// Seconds that a mark stays, and that it takes to fade.
const LIFE: f32 = 24.0;
const FADE: f32 = 4.0;
const SOOT: Color = Color::hex(0x140A0C);
const EMBER: Color = Color::hex(0xFF7820);
/// As in `assets/art/arenas.py`.
const BRAZIERS: [[f32; 2]; 4] = [[-2.0, -6.2], [2.0, -6.2], [-8.5, 1.6], [8.5, 1.6]];

#[derive(Clone, Copy)]
pub(crate) enum Trace {
    /// A foe bursts, and scorches the floor.
    Remains(Breed),
    /// A blow glints where it lands, this high and this large, and lights the floor.
    Glint { height: f32, reach: f32 },
    /// A heavy blow cuts the floor.
    Gash,
    /// A hammer cracks it.
    Crater,
    /// A power or a slam spreads through an angle.
    Wave { reach: f32, radians: f32, color: u32 },
}

impl Trace {
    fn life(self) -> f32 {
        match self {
            Self::Glint { .. } => 0.13,
            Self::Wave { .. } => 0.4,
            Self::Remains(_) | Self::Gash | Self::Crater => LIFE,
        }
    }
}

struct Left {
    trace: Trace,
    place: Place,
    age: f32,
    seed: u64,
}

#[derive(Default)]
pub(crate) struct Traces {
    all: Vec<Left>,
    count: u64,
}

impl Traces {
    pub(crate) fn leave(&mut self, trace: Trace, at: Vec2, facing: Vec2) {
        self.count += 1;
        let place = Place::WORLD.at(raised(at, 0.0)).yaw(facing.x.atan2(facing.y));
        self.all.push(Left { trace, place, age: 0.0, seed: self.count });
        if self.all.len() > MOST {
            self.all.remove(0);
        }
    }

    /// A sweep through several foes needs only one.
    pub(crate) fn has_new_glint(&self) -> bool {
        self.all.iter().any(|left| matches!(left.trace, Trace::Glint { .. }) && left.age == 0.0)
    }

    pub(crate) fn step(&mut self, dt: f32) {
        for left in &mut self.all {
            left.age += dt;
        }
        self.all.retain(|left| left.age < left.trace.life());
    }

    /// `flash` is how strong the player wants flashes, from 0 to 1.
    pub(crate) fn paint(&self, mesh: &mut Mesh, flash: f32) {
        for &Left { trace, place, age, seed } in &self.all {
            let mut dice = Rng::with_seed(seed);
            let heat = (1.0 - age / 1.4).max(0.0);
            let opacity = ((LIFE - age) / FADE).min(1.0);
            let scar = SOOT.faded(0.42).mix(EMBER, heat).faded(opacity);
            match trace {
                Trace::Remains(breed) => {
                    let soot = SOOT.faded(0.34).mix(EMBER.faded(0.5), heat * heat).faded(opacity);
                    let rings = [
                        (0.0, Wash::paint(soot)),
                        (breed.radius() * 1.1, Wash::paint(soot)),
                        (breed.radius() * 1.9, Wash::CLEAR),
                    ];
                    mesh.pool(place, &rings);
                    let cinder = SOOT.faded(0.5).mix(EMBER, 1.0 - age / 5.0).faded((LIFE - age) / FADE);
                    for _ in 0..7 {
                        let spot = place.yaw(dice.f32() * TAU).at([0.0, 0.0, breed.radius() * dice.f32() * 1.6]);
                        streak(mesh, spot.yaw(dice.f32() * TAU), 0.13, 0.07, cinder);
                    }
                    if age < 0.6 {
                        shards(mesh, place, breed, age, &mut dice);
                    }
                }
                Trace::Glint { height, reach } => {
                    let left = 1.0 - age / trace.life();
                    let glow = Wash::light(Color::hex(0xFFA040).faded(0.28 * left * flash));
                    mesh.pool(place, &[(0.0, glow), (reach * 1.7, Wash::CLEAR)]);
                    let washes = [0xFFFFFF, 0xFFB020].map(|rgb| Wash::paint(Color::hex(rgb).faded(flash * left * 3.0)));
                    mesh.star(place.point([0.0, height, 0.0]), reach * (0.4 + 0.6 * left), dice.f32() * TAU, washes);
                }
                Trace::Gash => streak(mesh, place.yaw(1.3).at([0.0, 0.0, -0.9]), 1.8, 0.075, scar),
                Trace::Crater => {
                    for crack in 0..7 {
                        streak(mesh, place.yaw((crack as f32 + dice.f32()) * TAU / 7.0), 0.7 + dice.f32(), 0.08, scar);
                    }
                }
                Trace::Wave { reach, radians, color } => {
                    let left = 1.0 - age / trace.life();
                    let radius = reach * (1.0 - 0.6 * left.powi(3));
                    let [glow, edge] = [0.0, 0.75].map(|paler| Color::hex(color).mix(Color::WHITE, paler).faded(left));
                    let rings = [
                        (radius - 0.9 * left, Wash::CLEAR),
                        (radius - 0.14 * left, Wash::paint(glow.faded(0.6))),
                        (radius, Wash::paint(edge)),
                        (radius + 0.04, Wash::CLEAR),
                    ];
                    mesh.wave(place.at([0.0, 0.3, 0.0]), radians, &rings);
                }
            }
        }
    }
}

/// A pointed mark that runs ahead from a place, and fades at its sides.
fn streak(mesh: &mut Mesh, place: Place, length: f32, width: f32, color: Color) {
    let middle = (place.point([0.0, 0.0, length * 0.4]), Wash::paint(color));
    let [start, end] = [0.0, length].map(|along| (place.point([0.0, 0.0, along]), Wash::paint(color.faded(0.5))));
    for side in [-width, width] {
        mesh.patch([middle, start, (place.point([side, 0.0, length * 0.4]), Wash::CLEAR), end]);
    }
}

fn shards(mesh: &mut Mesh, place: Place, breed: Breed, age: f32, dice: &mut Rng) {
    let color = [0xE0BC68, 0xE23C34, 0x8A5CE0, 0x585060][breed as usize];
    for shard in 0..(breed.radius() * 28.0) as u32 {
        let flight = Vec3::new((dice.f32() - 0.5) * 6.0, 2.0 + dice.f32() * 4.0, dice.f32() * 7.0);
        let at = breed.chest(Vec2::ZERO) + flight * age - Vec3::Y * 11.0 * age * age;
        let size = (0.22 + dice.f32() * 0.22) * (1.0 - (age / 0.6).powi(3));
        let coat =
            if shard % 3 == 0 { Coat::Glowing([0xFFB038, 0xFF6418][shard as usize % 2]) } else { Coat::Lit(color) };
        let tumbling = place.at(at.with_y(at.y.max(0.08))).yaw(flight.x * 4.0).pitch(age * flight.y * 3.0);
        mesh.solid(tumbling, Solid::Spike, [size * 0.7, size * 1.5, size * 0.7], coat);
    }
}

/// The flames in a painted stage's braziers.
pub(crate) fn paint_fires(mesh: &mut Mesh, seconds: f64) {
    for at in BRAZIERS {
        paint_fire(mesh, raised(at.into(), 1.3), seconds);
    }
}

pub(crate) fn paint_fire(mesh: &mut Mesh, at: Vec3, seconds: f64) {
    for tongue in 0..7 {
        let phase = (seconds * 1.4 + f64::from(tongue) / 7.0 + f64::from(at.x + at.z).abs() * 0.37).fract() as f32;
        let aside = Vec2::from_angle(tongue as f32 * 2.4 + phase * 3.0) * 0.22 * (1.0 - phase * 0.4);
        let size = (phase * 8.0).min(1.0) * (1.0 - phase).powf(1.4);
        let color = Color::hex(0xFFEC90).mix(Color::hex(0xFF4408), phase * 1.5).channels();
        let place = Place::WORLD.at(at + raised(aside, phase * 1.5 - 0.1)).yaw(tongue as f32).roll(aside.x);
        let size = Vec3::new(0.62, 0.8 + phase * 1.2, 0.62) * size;
        mesh.solid(place, Solid::Ball, size, Coat::Glowing(u32::from_be_bytes(color) >> 8));
    }
    let glow = Wash::light(Color::hex(0xFF6018).faded(0.35));
    mesh.wave(Place::WORLD.at(at + Vec3::new(0.0, 0.6, 0.5)).pitch(0.8), TAU, &[(0.0, glow), (1.1, Wash::CLEAR)]);
}
