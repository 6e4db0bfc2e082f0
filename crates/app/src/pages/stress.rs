//! The benchmark's fights, from `duel` to `swarm`, on a slider.

use fastrand::Rng;
use hitstop_core::{Align, Group, Layout, NodeId, Result, Vec2, Vec3, anchor};
use hitstop_widgets::{
    Burst, Enemy, Event, Handle, Hit, Hud,
    parts::{Label, Panel, Slider},
};

use crate::{
    cast::{self, Breed, Stance},
    furniture,
    page::{Page, Turn},
    prompts::Prompt,
    stage::Stage,
    world::{Mesh, Place, Setting, raised},
};

/// What `duel` keeps on screen. `horde` is ten times this, and `swarm` a hundred.
const ENEMIES: f32 = 20.0;
const NUMBERS: f32 = 50.0;
const PARTICLES: f32 = 100.0;
/// How long the default theme's numbers last, and what one of its bursts of sparks adds, in particle-seconds.
const NUMBER_LIFE: f32 = 0.8;
const BURST_WORTH: f32 = 6.0 * 0.4;
/// The rest are only plates, so that the page measures the HUD.
const MOST_BODIES: usize = 20;
const MOST_HEADS: usize = 200;

pub(super) struct Stress {
    slider: Handle<Slider>,
    tally: Handle<Label>,
    prompt: NodeId,
    revision: Option<u32>,
    /// Each enemy's home and health.
    enemies: Vec<(Vec2, f64)>,
    owed_numbers: f32,
    owed_bursts: f32,
    time: f32,
    /// An upright window shows this share of the floor's width.
    width: f32,
    rng: Rng,
}

impl Stress {
    pub(super) fn new(stage: &mut Stage, layer: NodeId) -> Result<Self> {
        let panel = stage.hud.add(layer, Panel::solid)?.node();
        stage.scene().edit(panel)?.align(anchor::BOTTOM).position([0.0, -24.0]).width(560.0);
        let slider =
            stage.hud.add(panel, |scene, parent, skin| Slider::new(scene, parent, skin, "", 0.0..=2.0, 0.1))?;
        let row = Layout::row().gap(12.0).align(Align::Center);
        let line = stage.scene().add(panel, Group)?.layout(row.clone()).id();
        let tally = stage.add_label(line, "")?;
        stage.scene().edit(tally.node())?.grow(1.0);
        let prompt = stage.scene().add(line, Group)?.layout(row).id();
        let (enemies, rng) = (Vec::new(), Rng::with_seed(1));
        Ok(Self {
            slider,
            tally,
            prompt,
            revision: None,
            enemies,
            owed_numbers: 0.0,
            owed_bursts: 0.0,
            time: 0.0,
            width: 1.0,
            rng,
        })
    }

    fn position(&self, id: usize) -> Vec3 {
        raised(self.enemies[id].0 * Vec2::new(self.width, 1.0) + Vec2::from_angle(self.time + id as f32) * 0.4, 1.0)
    }
}

impl Page for Stress {
    fn step(&mut self, stage: &mut Stage, turn: Turn) -> Result<()> {
        let dt = turn.real_dt.as_secs_f32();
        let exponent = stage.hud.get(self.slider)?.value();
        let [enemies, numbers, particles] =
            [ENEMIES, NUMBERS, PARTICLES].map(|count| (count * 10f32.powf(exponent)).round());
        let hits = numbers / NUMBER_LIFE;
        let name = stage.word(["duel", "horde", "swarm"][exponent.round() as usize]);
        stage.hud.get_mut(self.slider)?.set_label(&name);
        let figures = [enemies, hits, particles].map(|count| stage.hud.skin().strings().number(count.into()));
        let tally =
            stage.filled("load", &[("enemies", &figures[0]), ("hits", &figures[1]), ("particles", &figures[2])]);
        stage.hud.get_mut(self.tally)?.set(&tally);

        self.time = (self.time + dt) % std::f32::consts::TAU;
        for id in enemies as usize..self.enemies.len() {
            stage.send(Event::enemy_gone(id as u64));
        }
        self.enemies.resize_with(enemies as usize, || {
            (Vec2::new(self.rng.f32() * 14.4 - 7.2, self.rng.f32() * 7.6 - 5.2), 90.0)
        });
        for id in 0..self.enemies.len() {
            stage.send(Enemy::new(id as u64, self.position(id), self.enemies[id].1, 100.0));
        }

        self.owed_numbers += hits * dt;
        self.owed_bursts += particles / BURST_WORTH * dt;
        for _ in 0..self.owed_numbers as usize {
            let id = self.rng.usize(..self.enemies.len());
            self.enemies[id].1 = (self.enemies[id].1 - 7.0).rem_euclid(95.0);
            stage.send(Hit::new(self.position(id), (10.0 * 99.9f64.powf(self.rng.f64().powi(3))).floor()).quiet());
        }
        for _ in 0..self.owed_bursts as usize {
            let id = self.rng.usize(..self.enemies.len());
            stage.send(Burst::new("sparks", self.position(id)));
        }
        self.owed_numbers = self.owed_numbers.fract();
        self.owed_bursts = self.owed_bursts.fract();
        Ok(())
    }

    fn arrange(&mut self, stage: &mut Stage, _: f32) -> Result<()> {
        if self.revision.replace(stage.revision()) != Some(stage.revision()) {
            stage.scene().remove_children(self.prompt)?;
            furniture::add_prompt(stage, self.prompt, Prompt::Inspector, &stage.word("inspector"))?;
        }
        self.width = if furniture::is_upright(stage.scene().canvas_size()) { 0.45 } else { 1.0 };
        stage.show_stage(Setting::Forge, Vec3::ZERO, Vec2::ZERO)
    }

    fn paint(&self, hud: &Hud, mesh: &mut Mesh) {
        cast::paint_fires(mesh, hud.ui_now().seconds());
        for id in 0..self.enemies.len().min(MOST_HEADS) {
            let (at, facing) = (self.position(id), Vec2::from_angle(self.time + id as f32).perp());
            if id < MOST_BODIES {
                let mut stance = Stance::new(Vec2::new(at.x, at.z), facing);
                stance.pace = 0.5;
                cast::paint_foe(mesh, hud, id as u64, Breed::Imp, &stance);
            } else {
                cast::paint_wisp(mesh, Place::WORLD.at(at));
            }
        }
    }
}
