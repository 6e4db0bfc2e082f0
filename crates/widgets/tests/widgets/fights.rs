//! Seeded fights of different shapes, as timed events.

use std::time::Duration;

use fastrand::Rng;
use hitstop_core::{Vec2, Vec3, vec2, vec3};
use hitstop_widgets::*;

pub(crate) const SECONDS: u32 = 8;
/// The games that these stand for step 60 times a second, but for the one with sparse reports.
const STEP: Duration = Duration::from_nanos(16_666_667);
const STATUSES: [&str; 9] = ["burn", "poison", "chill", "haste", "guard", "rage", "hex", "mark", "slow"];

pub(crate) struct Fight {
    pub(crate) name: &'static str,
    pub(crate) events: Vec<(Duration, Event)>,
    rng: Rng,
    now: Duration,
}

impl Fight {
    pub(crate) fn all(seed: u64) -> [Self; 6] {
        [Self::melee(seed), Self::boss(seed), Self::packed(seed), Self::pan(seed), Self::sparse(seed), Self::deep(seed)]
    }

    pub(crate) fn script(&self, theme: &Theme) -> Script {
        let lines: Vec<String> = self.events.iter().map(|(time, event)| Script::line(*time, event)).collect();
        Script::parse(&lines.join("\n"), theme).unwrap()
    }

    /// With a full screen HUD. `each_step` is given the seconds that have passed.
    fn of(name: &'static str, seed: u64, mut each_step: impl FnMut(&mut Self, f32)) -> Self {
        let mut fight = Self { name, events: Vec::new(), rng: Rng::with_seed(seed), now: Duration::ZERO };
        fight.send(Resource::health(80.0, 100.0));
        fight.send(Resource::energy(50.0, 100.0));
        fight.send(Streak::new(3, 30));
        fight.send(Status::new("haste"));
        fight.send(Boss::new("The Cinder King", 80.0, 100.0));
        for step in 0..SECONDS * 60 {
            fight.now = STEP * step;
            let seconds = fight.now.as_secs_f32();
            each_step(&mut fight, seconds);
        }
        fight
    }

    fn send(&mut self, event: impl Into<Event>) {
        self.events.push((self.now, event.into()));
    }

    fn happens(&mut self, times_a_second: f32) -> bool {
        self.rng.f32() < times_a_second / 60.0
    }

    /// Amounts are whole, so that their sums are exact. There is no feel, whose shake would move all alike.
    fn hit(&mut self, id: u64, at: impl Into<WorldPos>, most: f64) -> Hit {
        let hit = Hit::new(at, most.powf(0.3 + 0.7 * self.rng.f64()).round()).target(id).without_feel();
        match self.rng.u8(..12) {
            0 => hit.critical(),
            1 => hit.kind("energy"),
            2 | 3 => hit.kind("heal"),
            _ => hit,
        }
    }

    /// Every third is a named elite.
    fn enemy(&mut self, id: u64, at: impl Into<WorldPos>) {
        let enemy = Enemy::new(id, at, self.rng.f64() * 90.0, 100.0);
        self.send(if id.is_multiple_of(3) { enemy.elite().name(format!("Warden {id}")).posture(0.4) } else { enemy });
    }

    fn afflict(&mut self, id: u64) {
        let status = Status::new(STATUSES[self.rng.usize(..9)]).target(id).stacks(self.rng.u32(1..4));
        let seconds = 1.0 + self.rng.f32() * 5.0;
        self.send(status.duration(seconds));
    }

    /// Enemies that walk, each hit and afflicted now and then.
    fn brawl<P: Into<WorldPos>>(&mut self, count: u64, hits_a_second: f32, place: impl Fn(u64) -> P) {
        for id in 0..count {
            if self.now.is_zero() {
                self.enemy(id, place(id));
            }
            self.send(Event::enemy_moved(id, place(id)));
            if self.happens(hits_a_second / count as f32) {
                let hit = self.hit(id, place(id), 2000.0);
                self.send(hit);
                self.enemy(id, place(id));
            }
            if id.is_multiple_of(3) && self.happens(0.8) {
                self.afflict(id);
            }
        }
    }

    /// Nine circle a player who walks about, and cross each other.
    fn melee(seed: u64) -> Self {
        Self::of("melee", seed, |fight, seconds| {
            let player = vec2(640.0, 380.0) + Vec2::from_angle(seconds * 0.6) * vec2(200.0, 60.0);
            fight.send(Event::player(player));
            fight.brawl(9, 14.0, |id| {
                let angle = (id + seed) as f32 * 0.7 + seconds * if id.is_multiple_of(2) { 0.3 } else { -0.2 };
                player + Vec2::from_angle(angle) * (70.0 + (id % 3) as f32 * 45.0)
            });
        })
    }

    /// One target under ninety hits a second, most of them ticks or other people's.
    fn boss(seed: u64) -> Self {
        Self::of("boss", seed, |fight, seconds| {
            let at = vec2(640.0 + (seconds * 0.8).sin() * 120.0, 340.0);
            fight.send(Event::player([560.0, 440.0]));
            fight.brawl(1, 8.0, |_| at);
            for (rate, quieten) in [(50.0, Hit::tick as fn(Hit) -> Hit), (32.0, Hit::by_other)] {
                if fight.happens(rate) {
                    let hit = fight.hit(0, at, 300.0);
                    fight.send(quieten(hit));
                }
            }
        })
    }

    /// Sixty in a knot, all hit at once twice a second.
    fn packed(seed: u64) -> Self {
        Self::of("packed", seed, |fight, seconds| {
            let place = |id: u64| {
                let spiral = Vec2::from_angle(id as f32 * 2.4 + seconds * 0.1) * (id as f32).sqrt();
                vec2(600.0, 360.0) + spiral * vec2(30.0, 20.0)
            };
            fight.brawl(60, 4.0, place);
            if (seconds * 60.0).round() as u32 % 30 == 10 {
                for id in 0..60 {
                    let hit = fight.hit(id, place(id), 400.0);
                    fight.send(hit.without_combo());
                }
            }
        })
    }

    /// The camera sweeps to and fro over a line of skirmishes, at up to 1,400 units a second.
    fn pan(seed: u64) -> Self {
        Self::of("pan", seed, |fight, seconds| {
            fight.send(Event::camera(
                [640.0 + (seconds * 2.0).sin() * 700.0, 360.0 + (seconds * 3.0).sin() * 120.0],
                1.0,
            ));
            fight.brawl(24, 30.0, |id| {
                vec2((id / 3) as f32 * 260.0 - 300.0 + (id % 3) as f32 * 30.0, 180.0 + (id * 67 % 380) as f32)
            });
        })
    }

    /// Thirty at all depths, under a perspective camera that follows the player and swings round.
    fn deep(seed: u64) -> Self {
        Self::of("deep", seed, |fight, seconds| {
            let player = vec3((seconds * 0.5).sin() * 3.0, 1.0, 0.0);
            fight.send(Event::player(player));
            fight.send(Event::perspective_camera(
                player + vec3((seconds * 0.4).sin() * 3.0, 4.0, 9.0),
                player + Vec3::NEG_Z * 6.0,
                55.0,
            ));
            fight.brawl(30, 25.0, |id| {
                let stroll = Vec2::from_angle(id as f32 + seconds * 0.5) * 1.5;
                vec3((id * 7 % 11) as f32 * 1.4 - 7.0 + stroll.x, 1.6, stroll.y - 4.0 - id as f32 * 1.7)
            });
        })
    }

    /// Positions come only with hits, as from a log or a slow network, so enemies jump.
    fn sparse(seed: u64) -> Self {
        let mut places = [vec2(640.0, 360.0); 6];
        Self::of("sparse", seed, move |fight, _| {
            for (id, at) in (0..).step_by(3).zip(&mut places) {
                if fight.happens(2.0) {
                    let jump = vec2(fight.rng.f32() - 0.5, fight.rng.f32() - 0.5) * 160.0;
                    *at = (*at + jump).clamp(vec2(400.0, 200.0), vec2(880.0, 520.0));
                    fight.enemy(id, *at);
                    let hit = fight.hit(id, *at, 3000.0);
                    fight.send(hit);
                    fight.afflict(id);
                }
            }
        })
    }
}
