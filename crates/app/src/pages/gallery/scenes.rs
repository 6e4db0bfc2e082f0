//! The characters that the gallery's exhibits are about, and the two scenes that run by themselves.

use fastrand::Rng;
use hitstop_core::{Color, Seat, Vec2, Vec3};
use hitstop_widgets::{Enemy, Event, EventView, Hit, Hud, Status, Telegraph};

use super::exhibits::{FOES, PLAYER, Scene};
use crate::{
    cast::{self, Breed, Stance, Stroke},
    screen::BACKGROUND,
    stage::Stage,
    world::{Coat, Lens, Mesh, Place, Solid, Wash, raised},
};

const CROWD_HITS_A_SECOND: f32 = 22.0;
const HALL_FOES: [(Breed, [f32; 2]); 7] = [
    (Breed::Warden, [2.0, -2.0]),
    (Breed::Imp, [-2.2, -3.0]),
    (Breed::Warden, [-5.6, -9.0]),
    (Breed::Imp, [0.8, -10.0]),
    (Breed::Warden, [5.8, -15.0]),
    (Breed::Warden, [-1.5, -22.0]),
    (Breed::Warden, [1.6, -38.0]),
];
const PILLAR_WIDTH: f32 = 1.1;
const TELEGRAPH_SECONDS: f32 = 2.4;

struct Extra {
    id: u64,
    breed: Breed,
    stance: Stance,
    health: f64,
}

pub(super) struct Troupe {
    pub(super) scene: Scene,
    player: Stance,
    extras: Vec<Extra>,
    seconds: f32,
    rng: Rng,
}

fn pillars() -> impl Iterator<Item = Vec2> {
    (0..7).flat_map(|row| [-4.0, 4.0].map(|x| Vec2::new(x, 1.0 - row as f32 * 7.0)))
}

impl Troupe {
    pub(super) fn new(scene: Scene) -> Self {
        let ring = |nth: u64| {
            let around = Vec2::from_angle(nth as f32 * 2.4) * (2.2 + nth as f32 * 0.13);
            (
                nth + 10,
                if nth % 3 == 2 { Breed::Warden } else { Breed::Imp },
                around * Vec2::new(1.4, 1.0) - Vec2::Y * 0.4,
            )
        };
        let (at, foes): (_, Vec<_>) = match scene {
            Scene::Crowd => (Vec2::new(0.0, -0.4), (0..12).map(ring).collect()),
            Scene::Hall => {
                (Vec2::new(-0.6, 1.6), (10..).zip(HALL_FOES).map(|(id, (breed, at))| (id, breed, at.into())).collect())
            }
            Scene::Pair | Scene::Court | Scene::Forge => (PLAYER, FOES.into()),
        };
        let extra = |(id, breed, place): (u64, Breed, Vec2)| Extra {
            id,
            breed,
            stance: Stance::new(place, (at - place).normalize()),
            health: 90.0,
        };
        let facing = if scene == Scene::Hall { Vec2::new(0.5, -0.87) } else { Vec2::new(0.96, 0.28) };
        Self {
            scene,
            player: Stance::new(at, facing),
            extras: foes.into_iter().map(extra).collect(),
            seconds: 0.0,
            rng: Rng::with_seed(2),
        }
    }

    /// Sends an event, and acts it out.
    pub(super) fn send(&mut self, stage: &mut Stage, event: Event) {
        match event.view() {
            EventView::Hit { target, is_heavy, has_feel, .. } => {
                for extra in self.extras.iter_mut().filter(|extra| Some(extra.id) == target && has_feel) {
                    extra.stance.flinch = 1.0;
                    self.player.facing = (extra.stance.at - self.player.at).normalize();
                    self.player.stroke = Stroke::FollowThrough(0.0);
                    self.player.is_heavy = is_heavy;
                    self.player.is_backhand = !self.player.is_backhand;
                }
            }
            EventView::Hurt { .. } => self.player.flinch = 1.0,
            _ => {}
        }
        stage.send(event);
    }

    pub(super) fn step(&mut self, stage: &mut Stage, dt: f32) {
        self.player.stroke = match self.player.stroke {
            Stroke::FollowThrough(done) if done < 1.0 => Stroke::FollowThrough(done + dt * 3.0),
            _ => Stroke::None,
        };
        for stance in self.extras.iter_mut().map(|extra| &mut extra.stance).chain([&mut self.player]) {
            stance.step(dt, 0.0);
        }
        let before = self.seconds;
        self.seconds += dt;
        let count = |rate: f32| ((self.seconds * rate).ceil() - (before * rate).ceil()) as u32;
        let (hits, telegraphs) = match self.scene {
            Scene::Crowd => (count(CROWD_HITS_A_SECOND), 0),
            Scene::Hall => (count(3.0), count(1.0 / TELEGRAPH_SECONDS)),
            Scene::Pair | Scene::Court | Scene::Forge => return,
        };
        stage.send(Event::player(raised(self.player.at, 1.1)));
        for _ in 0..hits {
            self.hit_one(stage);
        }
        if telegraphs > 0 {
            let lane = Telegraph::rectangle([0.3, 0.0, 3.0], [0.02, -1.0], 34.0, 2.0);
            let circle = Telegraph::circle([-4.0, 0.0, -6.0], 3.0).look("unblockable");
            let cone = Telegraph::cone([2.0, 0.0, -2.0], [0.6, 0.8], 5.0, 1.1);
            for telegraph in [lane, circle, cone] {
                stage.send(telegraph.duration(TELEGRAPH_SECONDS - 0.1));
            }
        }
        for extra in &self.extras {
            let enemy = Enemy::new(extra.id, extra.breed.head(extra.stance.at), extra.health, 100.0);
            let enemy = enemy.hidden(self.scene == Scene::Hall && self.is_behind_a_pillar(extra.stance.at));
            stage.send(if extra.breed == Breed::Warden { enemy.elite().name(stage.word("warden")) } else { enemy });
        }
    }

    fn hit_one(&mut self, stage: &mut Stage) {
        let index = self.rng.usize(..self.extras.len());
        let extra = &mut self.extras[index];
        extra.health = (extra.health - 7.0).rem_euclid(95.0);
        extra.stance.flinch = 0.6;
        let hit = Hit::new(extra.breed.chest(extra.stance.at), (10.0 * 60f64.powf(self.rng.f64().powi(2))).floor());
        let hit = hit.target(extra.id).quiet();
        stage.send(if self.rng.f32() < 0.12 { hit.critical() } else { hit });
        if self.rng.f32() < 0.15 {
            stage.send(Status::new(["burn", "poison", "chill"][self.rng.usize(..3)]).target(extra.id).duration(3.0));
        }
    }

    /// The hall's camera, which swings from side to side.
    pub(super) fn lens(&self, aspect: f32) -> Lens {
        let eye = Vec3::new((self.seconds * 0.35).sin() * 3.0, 5.6, 11.5);
        let half_height = (0.72 / aspect).max(0.42);
        Lens {
            eye,
            target: Vec3::new(1.6 * f32::from(aspect > 1.0), 1.0, -4.0),
            degrees: (half_height.atan() * 2.0).to_degrees(),
        }
    }

    fn is_behind_a_pillar(&self, at: Vec2) -> bool {
        let eye = self.lens(1.0).eye;
        let eye = Vec2::new(eye.x, eye.z);
        let (way, distance) = (at - eye).normalize_and_length();
        pillars()
            .any(|pillar| (pillar - eye).dot(way) < distance && (pillar - eye).perp_dot(way).abs() < PILLAR_WIDTH * 0.5)
    }

    pub(super) fn paint(&self, hud: &Hud, mesh: &mut Mesh) {
        if self.scene == Scene::Hall {
            paint_hall(mesh, hud.ui_now().seconds());
        } else {
            cast::paint_fires(mesh, hud.ui_now().seconds());
        }
        for extra in &self.extras {
            cast::paint_foe(mesh, hud, extra.id, extra.breed, &extra.stance);
        }
        cast::paint_player(mesh, hud, Seat::FIRST, &self.player);
    }
}

fn paint_hall(mesh: &mut Mesh, seconds: f64) {
    let gloom = |at: Vec2| ((at - Vec2::new(0.0, -4.0)) / Vec2::new(19.0, 50.0)).length().min(1.0);
    let mut dice = Rng::with_seed(4);
    for row in -27..6 {
        for column in -10..10 {
            let corner = Vec2::new(column as f32 * 2.0 + (row & 1) as f32, row as f32 * 2.0);
            let stone = Color::hex(0x545878).mix(Color::hex(0x40425E), dice.f32());
            mesh.patch([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|side| {
                let at = corner + side * 1.94;
                (raised(at, 0.0), Wash::paint(stone.mix(BACKGROUND, gloom(at))))
            }));
        }
    }
    for at in pillars() {
        let foot = Place::WORLD.at(raised(at, 0.0));
        let light = Wash::light(Color::hex(0xFF7828).faded(0.35 * (1.0 - gloom(at))));
        mesh.pool(foot, &[(0.0, light), (3.2, Wash::CLEAR)]);
        mesh.ink.tint = BACKGROUND.faded(gloom(at));
        mesh.solid(foot.at([0.0, 0.25, 0.0]), Solid::Block, [1.5, 0.5, 1.5], Coat::Lit(0x70748C));
        for (course, stone) in [0x847C90, 0x746C84, 0x8C8498, 0x7C7488].into_iter().enumerate() {
            let drum = foot.at([0.0, 0.92 + course as f32 * 0.85, 0.0]).yaw(course as f32);
            mesh.solid(drum, Solid::Drum, [PILLAR_WIDTH, 0.83, PILLAR_WIDTH], Coat::Lit(stone));
        }
        let inwards = foot.at([at.x.signum() * -0.45, 2.9, 0.45]).yaw(at.x.signum() * -0.8);
        mesh.solid(inwards.roll(std::f32::consts::PI), Solid::Blade, [0.85, 1.9, 0.08], Coat::Lit(0xA01C28));
        mesh.solid(foot.at([0.0, 4.0, 0.0]), Solid::Block, [1.35, 0.22, 1.35], Coat::Lit(0xC89040));
        cast::paint_fire(mesh, raised(at, 4.3), seconds);
    }
    mesh.ink = Default::default();
}
