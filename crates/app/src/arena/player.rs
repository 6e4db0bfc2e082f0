//! The player: moving, striking, dashing, blocking and the two powers.

use std::f32::consts::TAU;

use hitstop_core::{Color, Vec2};
use hitstop_widgets::{Combo, Event, Hit, Hurt, Impact, Resource, Status};

use super::{BOUNDS, Fight, HEAVY_SECONDS, cards::Trigger, cast::Swing, foes::Blow};
use crate::{
    controls::{Controls, Verb},
    stage::Stage,
};

pub(super) const RADIUS: f32 = 20.0;
const SPEED: f32 = 270.0;
const DASH: (f32, f32) = (190.0, 0.18);
const DASH_STAMINA: f64 = 30.0;
const LUNGE_SECONDS: f32 = 0.07;
/// Each power's verb, cost, reach and sweep.
const POWERS: [(Verb, f64, f32, f32); 2] = [(Verb::Nova, 45.0, 230.0, TAU), (Verb::Push, 25.0, 320.0, 1.3)];

pub(super) struct Player {
    pub(super) at: Vec2,
    pub(super) facing: Vec2,
    pub(super) health: f64,
    pub(super) shield: f64,
    /// Health that is still to come back.
    pub(super) mending: f64,
    pub(super) energy: f64,
    pub(super) stamina: f64,
    pub(super) is_blocking: bool,
    pub(super) wave: Wave,
    act: Act,
    side: f32,
    /// The power that is held, and whose cost is shown.
    charging: Option<usize>,
    /// What the HUD was last told: health, shield, mending, energy and stamina.
    reported: [f64; 5],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Wave {
    pub(super) at: Vec2,
    pub(super) facing: Vec2,
    pub(super) reach: f32,
    pub(super) sweep: f32,
    pub(super) progress: f32,
}

/// Each `left` is in seconds.
#[derive(Clone, Copy, PartialEq)]
enum Act {
    Free,
    Lunge { velocity: Vec2, left: f32, is_heavy: bool },
    Swing { left: f32, is_heavy: bool },
    Dash { velocity: Vec2, left: f32, has_dodged: bool },
    Reeling { left: f32 },
}

/// A swing's seconds and reach.
fn swing_of(is_heavy: bool) -> (f32, f32) {
    if is_heavy { (0.4, 112.0) } else { (0.2, 88.0) }
}

impl Player {
    pub(super) fn new() -> Self {
        Self {
            at: Vec2::new(560.0, 380.0),
            facing: Vec2::X,
            health: 100.0,
            shield: 0.0,
            mending: 0.0,
            energy: 100.0,
            stamina: 100.0,
            is_blocking: false,
            wave: Wave { progress: 1.0, ..Wave::default() },
            act: Act::Free,
            side: 1.0,
            charging: None,
            reported: [f64::NAN; 5],
        }
    }

    pub(super) fn rest(&mut self) {
        *self = Self { at: self.at, facing: self.facing, ..Self::new() };
    }

    pub(super) fn swing(&self) -> Option<Swing> {
        let Act::Swing { left, is_heavy } = self.act else { return None };
        let ((length, reach), color) = (swing_of(is_heavy), Color::hex(if is_heavy { 0xFFC040 } else { 0x70E0FF }));
        Some(Swing { progress: 1.0 - left / length, side: self.side, reach, color })
    }

    fn report(&mut self, stage: &mut Stage) {
        let now @ [health, shield, mending, energy, stamina] =
            [self.health, self.shield, self.mending, self.energy, self.stamina].map(f64::ceil);
        let before = std::mem::replace(&mut self.reported, now);
        if now[..3] != before[..3] {
            stage.send(Resource::health(health, 100.0).shield(shield).incoming(mending));
        }
        if energy != before[3] {
            stage.send(Resource::energy(energy, 100.0));
        }
        if stamina != before[4] {
            stage.send(Resource::new("stamina", stamina, 100.0));
        }
    }
}

impl Fight {
    pub(super) fn step_player(&mut self, stage: &mut Stage, controls: &mut Controls, dt: f32) {
        let (before, player) = (self.player.at, &mut self.player);
        let mended = player.mending.min(f64::from(dt) * 8.0) * f64::from(player.health > 0.0);
        (player.health, player.mending) = ((player.health + mended).min(100.0), player.mending - mended);
        player.energy = (player.energy + f64::from(dt) * 7.0).min(100.0);
        player.stamina = (player.stamina + f64::from(dt) * 18.0).min(100.0);
        player.wave.progress += dt / 0.35;
        player.is_blocking = player.act == Act::Free && controls.is_held(Verb::Block);

        match &mut player.act {
            Act::Free if player.health > 0.0 => self.choose_act(stage, controls, dt),
            Act::Free => {}
            Act::Lunge { velocity, left, .. } | Act::Dash { velocity, left, .. } => {
                player.at += *velocity * left.min(dt)
            }
            Act::Swing { .. } | Act::Reeling { .. } => {}
        }
        if let Act::Lunge { left, .. } | Act::Dash { left, .. } | Act::Swing { left, .. } | Act::Reeling { left } =
            &mut self.player.act
        {
            *left -= dt;
            match (*left <= 0.0, self.player.act) {
                (true, Act::Lunge { is_heavy, .. }) => self.strike(stage, is_heavy),
                (true, _) => self.player.act = Act::Free,
                (false, _) => {}
            }
        }
        self.charge_powers(stage, controls);
        self.player.at = self.player.at.clamp(BOUNDS.min, BOUNDS.max);
        if self.player.at != before || self.player.reported[0].is_nan() {
            stage.send(Event::player(self.player.at));
        }
        self.player.report(stage);
    }

    fn choose_act(&mut self, stage: &mut Stage, controls: &mut Controls, dt: f32) {
        let (heading, cost) = (controls.heading(), DASH_STAMINA * self.stamina_drain());
        let player = &mut self.player;
        player.facing = heading.try_normalize().unwrap_or(player.facing);
        player.at += heading * SPEED * dt * if player.is_blocking { 0.35 } else { 1.0 };
        let is_heavy = controls.take_press(Verb::Heavy);
        if controls.take_press(Verb::Dash) && player.stamina >= cost {
            player.stamina -= cost;
            player.act = Act::Dash { velocity: player.facing * DASH.0 / DASH.1, left: DASH.1, has_dodged: false };
            stage.send(Event::dash(
                player.at,
                (player.at + player.facing * DASH.0).clamp(BOUNDS.min, BOUNDS.max),
                DASH.1,
            ));
        } else if is_heavy || controls.take_press(Verb::Strike) || controls.is_held(Verb::Strike) {
            // A click goes for the foe under it from anywhere. A key or a pad goes for the nearest one in range.
            let aim = controls.aim.take();
            let (from, range) = aim.map_or((player.at + player.facing * 30.0, 260.0), |aim| (aim, 30.0));
            let gap = |foe: &&super::Foe| foe.at.distance(from) - foe.breed.radius();
            let prey = self
                .foes
                .iter()
                .filter(|foe| foe.health > 0.0 && gap(foe) < range)
                .min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let goal = prey.map(|foe| foe.at).or(aim).unwrap_or(player.at);
            player.facing = (goal - player.at).try_normalize().unwrap_or(player.facing);
            let distance = prey.map_or(16.0, |foe| (foe.at.distance(player.at) - foe.breed.radius() - 44.0).max(0.0));
            player.act =
                Act::Lunge { velocity: player.facing * distance / LUNGE_SECONDS, left: LUNGE_SECONDS + dt, is_heavy };
        }
    }

    fn strike(&mut self, stage: &mut Stage, is_heavy: bool) {
        let (length, reach) = swing_of(is_heavy);
        (self.player.act, self.player.side) = (Act::Swing { left: length, is_heavy }, -self.player.side);
        let multiplier = 1.0 + f64::from((stage.hud.combo() / 10).min(10)) * 0.1;
        let struck = self.foes_within(self.player.at, self.player.facing, reach, 2.4);
        for &id in &struck {
            let is_critical = self.rng.f32() < 0.12;
            let damage = if is_heavy { 42.0 + self.rng.f64() * 16.0 } else { 15.0 + self.rng.f64() * 9.0 }
                * multiplier
                * if is_critical { 2.4 } else { 1.0 };
            let shove = if is_heavy { 520.0 } else { 170.0 } * self.knockback() as f32;
            self.hit_foe(stage, id, Blow { damage, kind: "normal", is_heavy, is_critical, shove });
            self.trigger(stage, if is_critical { Trigger::Critical } else { Trigger::Hit }, Some(id));
        }
        if !struck.is_empty() && multiplier > 1.0 {
            stage.send(Combo::new().multiplier(multiplier));
        }
        if !struck.is_empty() && is_heavy {
            self.heavy = ((self.heavy.0 + 1).min(8), HEAVY_SECONDS);
            self.report_panels(stage);
        }
    }

    /// Holding a power shows its cost, and letting go casts it.
    fn charge_powers(&mut self, stage: &mut Stage, controls: &mut Controls) {
        let held = POWERS.iter().position(|power| controls.take_press(power.0) | controls.is_held(power.0));
        let released = std::mem::replace(&mut self.player.charging, held);
        if held == released {
            return;
        }
        stage.send(Event::cost("energy", held.map_or(0.0, |index| POWERS[index].1)));
        let Some((verb, cost, reach, sweep)) = released.map(|index| POWERS[index]) else { return };
        if self.player.energy < cost || self.player.health <= 0.0 {
            return;
        }
        self.player.energy -= cost;
        self.player.wave = Wave { at: self.player.at, facing: self.player.facing, reach, sweep, progress: 0.0 };
        stage.send(Impact::new(if verb == Verb::Nova { "energy" } else { "push" }));
        let (damage, shove) = if verb == Verb::Nova { (38.0, 300.0) } else { (16.0, 1100.0) };
        for id in self.foes_within(self.player.at, self.player.facing, reach, sweep) {
            let damage = damage * (0.85 + 0.3 * self.rng.f64());
            self.hit_foe(stage, id, Blow { damage, kind: "energy", is_heavy: false, is_critical: false, shove });
        }
    }

    pub(super) fn hit_player(&mut self, stage: &mut Stage, from: Vec2, damage: f64) {
        let player = &mut self.player;
        if let Act::Dash { has_dodged, .. } = &mut player.act {
            if !std::mem::replace(has_dodged, true) {
                stage.send(Impact::new("perfect_dodge"));
                stage.send(Status::new("haste").duration(4.0).description("A perfect dodge restored your stamina."));
                player.stamina = 100.0;
            }
        } else if player.is_blocking {
            stage.send(Event::block(from));
        } else if player.health > 0.0 {
            let absorbed = damage.min(player.shield);
            (player.shield, player.health) = (player.shield - absorbed, (player.health - damage + absorbed).max(0.0));
            stage.send(Hurt::new(player.health.ceil(), 100.0).coming_from(from));
            if damage >= 15.0 {
                player.act = Act::Reeling { left: 0.3 };
                stage.send(Event::player_stun(0.3));
            }
            self.streak = 0;
            self.report_panels(stage);
            self.trigger(stage, Trigger::Hurt, None);
        }
    }

    pub(super) fn mend_player(&mut self, stage: &mut Stage, amount: f64) {
        self.player.mending += amount;
        stage.send(Hit::new(self.player.at, amount).kind("heal"));
    }
}
