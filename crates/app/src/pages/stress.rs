//! The benchmark's fights, from `duel` to `swarm`, on a slider.

use std::time::Duration;

use fastrand::Rng;
use hitstop_core::{Result, Vec2, anchor};
use hitstop_widgets::{
    Burst, Enemy, Event, Handle, Hit,
    parts::{Label, Panel, Slider},
};

use crate::{
    controls::Controls,
    page::{Page, Venue},
    stage::Stage,
};

/// What `duel` keeps on screen. `horde` is ten times this, and `swarm` a hundred.
const ENEMIES: f32 = 20.0;
const NUMBERS: f32 = 50.0;
const PARTICLES: f32 = 100.0;
/// How long the default theme's numbers last, and what one of its critical bursts adds, in particle-seconds.
const NUMBER_LIFE: f32 = 0.8;
const BURST_WORTH: f32 = 8.0 * 0.6;

pub(super) struct Stress {
    slider: Handle<Slider>,
    tally: Handle<Label>,
    /// Each enemy's home and health.
    enemies: Vec<(Vec2, f64)>,
    /// Numbers and bursts that are due.
    owed: [f32; 2],
    time: f32,
    rng: Rng,
}

impl Stress {
    pub(super) fn new(stage: &mut Stage, venue: Venue) -> Result<Self> {
        let panel = stage.hud.add(venue.ui, Panel::solid)?.node();
        stage.scene().edit(panel)?.align(anchor::BOTTOM).position([0.0, -24.0]).width(440.0);
        let slider =
            stage.hud.add(panel, |scene, parent, skin| Slider::new(scene, parent, skin, "", 0.0..=2.0, 0.1))?;
        let tally = stage.add_label(panel, "")?;
        Ok(Self { slider, tally, enemies: Vec::new(), owed: [0.0; 2], time: 0.0, rng: Rng::with_seed(1) })
    }

    fn position(&self, id: usize) -> Vec2 {
        self.enemies[id].0 + Vec2::from_angle(self.time + id as f32) * 24.0
    }
}

impl Page for Stress {
    fn step(&mut self, stage: &mut Stage, _: Option<&mut Controls>, real_dt: Duration, _: Duration) -> Result<()> {
        let dt = real_dt.as_secs_f32();
        let slider = stage.hud.get_mut(self.slider)?;
        let scale = 10f32.powf(slider.value());
        let [enemies, numbers, particles] = [ENEMIES, NUMBERS, PARTICLES].map(|count| (count * scale).round());
        let hits = numbers / NUMBER_LIFE;
        slider.set_label(["Duel", "Horde", "Swarm"][slider.value().round() as usize]);
        stage
            .hud
            .get_mut(self.tally)?
            .set(&format!("{enemies} enemies, {hits:.0} hits a second, {particles} particles. I: inspector"));

        self.time = (self.time + dt) % std::f32::consts::TAU;
        for id in enemies as usize..self.enemies.len() {
            stage.send(Event::enemy_gone(id as u64));
        }
        self.enemies.resize_with(enemies as usize, || {
            (Vec2::new(40.0 + self.rng.f32() * 1200.0, 130.0 + self.rng.f32() * 560.0), 90.0)
        });
        for id in 0..self.enemies.len() {
            stage.send(Enemy::new(id as u64, self.position(id), self.enemies[id].1, 100.0));
        }

        self.owed = [self.owed[0] + numbers / NUMBER_LIFE * dt, self.owed[1] + particles / BURST_WORTH * dt];
        for _ in 0..self.owed[0] as usize {
            let id = self.rng.usize(..self.enemies.len());
            self.enemies[id].1 = (self.enemies[id].1 - 7.0).rem_euclid(95.0);
            stage.send(Hit::new(self.position(id), (10.0 * 99.9f64.powf(self.rng.f64().powi(3))).floor()).quiet());
        }
        for _ in 0..self.owed[1] as usize {
            let id = self.rng.usize(..self.enemies.len());
            stage.send(Burst::new("critical", self.position(id)));
        }
        self.owed = self.owed.map(f32::fract);
        Ok(())
    }
}
