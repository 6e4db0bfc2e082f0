//! A player: moving, striking, dashing, blocking and the two powers.

use std::f32::consts::TAU;

use hitstop_core::{Seat, Vec2, Vec3};
use hitstop_widgets::{Bonus, BonusKind, Combo, Event, Hit, HudWidget, Hurt, Impact, Resource, Status, Streak};

use super::{
    cards::{Deck, Trigger},
    fight::{Fight, News, on_the_floor},
    foes::{Blow, BlowKind, Foe},
};
use crate::{
    cast::{Stance, Stroke, Trace},
    controls::{Controls, Verb},
    stage::Stage,
    world::raised,
};

const SPEED: f32 = 4.8;
const DASH_REACH: f32 = 3.4;
const DASH_SECONDS: f32 = 0.18;
pub(super) const DASH_STAMINA: f64 = 30.0;
const STREAK_MAX: u32 = 30;
const HEAVY_SECONDS: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Power {
    pub(super) verb: Verb,
    pub(super) cost: f64,
    impact: &'static str,
    reach: f32,
    radians: f32,
    damage: f64,
    shove: f32,
}

pub(super) const POWERS: [Power; 2] = [
    Power { verb: Verb::Nova, cost: 45.0, impact: "energy", reach: 3.9, radians: TAU, damage: 38.0, shove: 6.0 },
    Power { verb: Verb::Push, cost: 25.0, impact: "push", reach: 5.4, radians: 1.3, damage: 16.0, shove: 18.0 },
];

pub(super) struct Player {
    pub(super) seat: Seat,
    pub(super) stance: Stance,
    pub(super) deck: Deck,
    pub(super) health: f64,
    pub(super) shield: f64,
    /// Health that is still to come back.
    pub(super) mending: f64,
    pub(super) energy: f64,
    pub(super) stamina: f64,
    /// The power that is held, and whose cost is shown.
    pub(super) charging: Option<Power>,
    act: Act,
    /// Seconds that the act has left.
    left: f32,
    /// Kills since they were last hurt.
    streak: u32,
    heavy_stacks: u32,
    heavy_left: f32,
    /// What the HUD was last told: health, shield, mending, energy and stamina.
    reported: [f64; 5],
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Free,
    /// Closing in, with the blade drawn back.
    Lunge {
        velocity: Vec2,
    },
    Swing,
    Dash {
        velocity: Vec2,
        has_dodged: bool,
    },
    Reeling {
        velocity: Vec2,
    },
}

impl Player {
    pub(super) fn new(stage: &mut Stage, seat: Seat) -> Self {
        let mut stance = Stance::new(Vec2::new(-1.2, -0.4) + Vec2::new(-1.4, 1.2) * seat.index() as f32, Vec2::X);
        stance.arrival = 1.0;
        let mut player = Self {
            seat,
            stance,
            deck: Deck::default(),
            health: 100.0,
            shield: 0.0,
            mending: 0.0,
            energy: 100.0,
            stamina: 100.0,
            charging: None,
            act: Act::Free,
            left: 0.0,
            streak: 0,
            heavy_stacks: 0,
            heavy_left: 0.0,
            reported: [f64::NAN; 5],
        };
        player.report(stage);
        stage.send_to(seat, Event::player(player.chest()));
        Deck::deal(stage, seat);
        player
    }

    pub(super) fn is_down(&self) -> bool {
        self.health <= 0.0
    }

    pub(super) fn rest(&mut self) {
        self.health = 100.0;
        self.energy = 100.0;
        self.stamina = 100.0;
    }

    pub(super) fn extend_streak(&mut self) {
        self.streak = (self.streak + 1).min(STREAK_MAX);
    }

    pub(super) fn mend(&mut self, stage: &mut Stage, amount: f64) {
        if self.health < 100.0 && !self.is_down() {
            self.mending += amount;
            stage.send_to(self.seat, Hit::new(self.chest(), amount).kind("heal"));
        }
    }

    /// The streak unlocks with the second wave, and the heavy stacks with the third.
    pub(super) fn report_panels(&self, stage: &mut Stage, wave: u32) {
        if wave >= 2 {
            let streak = Streak::new(self.streak, STREAK_MAX).into();
            stage.send_to(self.seat, if self.streak > 0 { streak } else { Event::remove(HudWidget::Streak) });
            let drain = Bonus::new(stage.word("stamina_drain"), self.stamina_drain(wave));
            let knockback = Bonus::new(stage.word("knockback"), self.knockback(wave).into()).kind(BonusKind::Mass);
            stage.send_to(self.seat, Event::bonuses(vec![drain, knockback]));
        }
        if wave >= 3 {
            stage.send_to(self.seat, Event::heavy(self.heavy_stacks, self.heavy_left, HEAVY_SECONDS));
        }
    }

    fn chest(&self) -> Vec3 {
        raised(self.stance.at, 1.1)
    }

    fn stamina_drain(&self, wave: u32) -> f64 {
        if wave >= 2 { 1.0 - 0.015 * f64::from(self.streak) } else { 1.0 }
    }

    fn knockback(&self, wave: u32) -> f32 {
        if wave >= 3 { 1.0 + 0.15 * self.heavy_stacks as f32 } else { 1.0 }
    }

    /// The seconds of a strike's lunge and of its swing.
    fn timing(&self) -> [f32; 2] {
        if self.stance.is_heavy { [0.2, 0.38] } else { [0.09, 0.22] }
    }

    fn begin(&mut self, act: Act, seconds: f32) {
        self.act = act;
        self.left = seconds;
    }

    fn recover(&mut self, stage: &mut Stage, wave: u32, dt: f32) {
        let mended = if self.is_down() { 0.0 } else { self.mending.min(f64::from(dt) * 8.0) };
        self.health = (self.health + mended).min(100.0);
        self.mending -= mended;
        self.energy = (self.energy + f64::from(dt) * 7.0).min(100.0);
        self.stamina = (self.stamina + f64::from(dt) * 18.0).min(100.0);
        self.heavy_left = (self.heavy_left - dt).max(0.0);
        if self.heavy_left == 0.0 && std::mem::take(&mut self.heavy_stacks) > 0 {
            self.report_panels(stage, wave);
        }
        self.deck.cool(stage, self.seat, dt);
    }

    fn pose(&mut self, moved: f32, dt: f32) {
        let [lunge, swing] = self.timing();
        self.stance.stroke = match self.act {
            Act::Lunge { .. } => Stroke::WindUp(1.0 - self.left / lunge),
            Act::Swing => Stroke::FollowThrough(1.0 - self.left / swing),
            _ if self.charging.is_some() => Stroke::WindUp(0.3),
            _ => Stroke::None,
        };
        self.stance.fall = if self.is_down() { (self.stance.fall + dt * 4.0).min(1.0) } else { 0.0 };
        self.stance.step(dt, moved / dt);
    }

    fn report(&mut self, stage: &mut Stage) {
        let now = [self.health, self.shield, self.mending, self.energy, self.stamina].map(f64::ceil);
        let [health, shield, mending, energy, stamina] = now;
        let before = std::mem::replace(&mut self.reported, now);
        if now[..3] != before[..3] {
            stage.send_to(self.seat, Resource::health(health, 100.0).shield(shield).incoming(mending));
        }
        if energy != before[3] {
            stage.send_to(self.seat, Resource::energy(energy, 100.0));
        }
        if stamina != before[4] {
            stage.send_to(self.seat, Resource::new("stamina", stamina, 100.0));
        }
    }
}

/// The foe that a strike goes for: the one that was clicked, from anywhere, or else the nearest in range.
fn prey<'a>(stage: &Stage, foes: &'a [Foe], stance: &Stance, aim: Option<Vec2>) -> Option<&'a Foe> {
    let scene = stage.hud.scene();
    let miss = |foe: &Foe| match aim {
        Some(aim) => {
            let chest = foe.breed.chest(foe.stance.at);
            let seen = scene.project(chest)?;
            let metre = scene.project(chest + Vec3::X)?.distance(seen);
            Some(seen.distance(aim) / metre - foe.breed.radius()).filter(|miss| *miss < 0.7)
        }
        None => {
            Some(foe.stance.at.distance(stance.at + stance.facing * 0.5) - foe.breed.radius()).filter(|gap| *gap < 4.2)
        }
    };
    let candidates = foes.iter().filter(|foe| foe.is_alive()).filter_map(|foe| Some((foe, miss(foe)?)));
    candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(foe, _)| foe)
}

impl Fight {
    pub(super) fn step_player(&mut self, stage: &mut Stage, index: usize, controls: &mut Controls, dt: f32) {
        let player = &mut self.players[index];
        let before = player.stance.at;
        player.recover(stage, self.wave, dt);
        player.stance.is_blocking = player.act == Act::Free && controls.is_held(Verb::Block);
        if let Act::Lunge { velocity } | Act::Dash { velocity, .. } | Act::Reeling { velocity } = player.act {
            player.stance.at += velocity * player.left.min(dt);
        }
        player.left = (player.left - dt).max(0.0);
        match player.act {
            _ if player.left > 0.0 => {}
            Act::Lunge { .. } => self.strike(stage, index),
            Act::Free if !player.is_down() => self.choose_act(stage, index, controls, dt),
            _ => player.act = Act::Free,
        }
        self.charge_powers(stage, index, controls);

        let partner = self.players.get(index ^ 1).map(|partner| (partner.stance.at, 1.5));
        let bodies = self.foes.iter().map(|foe| (foe.stance.at, foe.breed.radius() * 1.4 + 0.8)).chain(partner);
        let player = &mut self.players[index];
        // Only a dash goes through anyone.
        for (body, room) in bodies.filter(|_| !matches!(player.act, Act::Dash { .. })) {
            let away = player.stance.at - body;
            player.stance.at += away.normalize_or_zero() * (room - away.length()).max(0.0) * (dt * 20.0).min(1.0);
        }
        player.stance.at = on_the_floor(player.stance.at);
        player.pose(player.stance.at.distance(before), dt);
        if player.stance.at != before {
            stage.send_to(player.seat, Event::player(player.chest()));
        }
        player.report(stage);
    }

    fn choose_act(&mut self, stage: &mut Stage, index: usize, controls: &mut Controls, dt: f32) {
        let player = &mut self.players[index];
        let (heading, cost) = (controls.heading(), DASH_STAMINA * player.stamina_drain(self.wave));
        let stance = &mut player.stance;
        if heading.length() > 0.15 {
            stance.facing = stance.facing.rotate_towards(heading, dt * 22.0);
            stance.at += heading * SPEED * dt * if stance.is_blocking { 0.35 } else { 1.0 };
        }
        let is_heavy = controls.take_press(Verb::Heavy);
        if controls.take_press(Verb::Dash) && player.stamina >= cost {
            stance.facing = heading.normalize_or(stance.facing);
            let (way, from) = (stance.facing * DASH_REACH, stance.at);
            player.stamina -= cost;
            player.begin(Act::Dash { velocity: way / DASH_SECONDS, has_dodged: false }, DASH_SECONDS);
            stage
                .send_to(player.seat, Event::dash(player.chest(), raised(on_the_floor(from + way), 1.1), DASH_SECONDS));
            stage.play("dash", player.seat);
            self.news.push(News::Used { player: index, verb: Verb::Dash, seconds: DASH_SECONDS });
        } else if is_heavy || controls.take_press(Verb::Strike) || controls.is_held(Verb::Strike) {
            let aim = controls.aim.take();
            let prey = prey(stage, &self.foes, stance, aim);
            let clicked = aim.and_then(|aim| stage.hud.scene().unproject(aim)).map(|at| Vec2::new(at.x, at.z));
            let way = prey.map(|foe| foe.stance.at).or(clicked).unwrap_or(stance.at) - stance.at;
            // A tap on the floor is also how a finger moves.
            let distance =
                prey.map_or(way.length().clamp(0.3, 2.0), |foe| (way.length() - foe.breed.radius() - 1.5).max(0.0));
            stance.facing = way.normalize_or(stance.facing);
            stance.is_heavy = is_heavy;
            stance.is_backhand = !stance.is_backhand;
            let [lunge, swing] = player.timing();
            player.begin(Act::Lunge { velocity: player.stance.facing * distance / lunge }, lunge);
            stage.play("swing", player.seat);
            let verb = if is_heavy { Verb::Heavy } else { Verb::Strike };
            self.news.push(News::Used { player: index, verb, seconds: lunge + swing });
        }
    }

    fn strike(&mut self, stage: &mut Stage, index: usize) {
        let player = &mut self.players[index];
        player.begin(Act::Swing, player.timing()[1]);
        let (Stance { at, facing, is_heavy, .. }, seat, knockback) =
            (player.stance, player.seat, player.knockback(self.wave));
        let multiplier = 1.0 + f64::from((stage.hud.combo_of(seat) / 10).min(10)) * 0.1;
        let (kind, reach, least, spread, shove) =
            if is_heavy { (BlowKind::Heavy, 2.6, 42.0, 16.0, 11.0) } else { (BlowKind::Light, 2.25, 15.0, 9.0, 4.5) };
        let struck = self.foes_within(at, facing, reach, 2.4);
        for &id in &struck {
            let is_critical = self.rng.f32() < 0.14;
            let damage = (least + self.rng.f64() * spread) * multiplier * if is_critical { 2.4 } else { 1.0 };
            self.hit_foe(stage, id, Blow { player: index, kind, damage, is_critical, shove: shove * knockback });
            self.trigger(stage, index, if is_critical { Trigger::Critical } else { Trigger::Hit }, Some(id));
        }
        if is_heavy {
            self.traces.leave(Trace::Gash, on_the_floor(at + facing * 1.7), facing);
        }
        if !struck.is_empty() && multiplier > 1.0 {
            stage.send_to(seat, Combo::new().multiplier(multiplier));
        }
        if !struck.is_empty() && is_heavy {
            let player = &mut self.players[index];
            player.heavy_stacks = (player.heavy_stacks + 1).min(8);
            player.heavy_left = HEAVY_SECONDS;
            player.report_panels(stage, self.wave);
        }
    }

    /// Holding a power shows its cost, and letting go casts it.
    fn charge_powers(&mut self, stage: &mut Stage, index: usize, controls: &mut Controls) {
        let player = &mut self.players[index];
        let held = POWERS.into_iter().find(|power| controls.take_press(power.verb) | controls.is_held(power.verb));
        let released = std::mem::replace(&mut player.charging, held);
        if held == released {
            return;
        }
        stage.send_to(player.seat, Event::cost("energy", held.map_or(0.0, |power| power.cost)));
        let Some(power) = released.filter(|power| player.energy >= power.cost && !player.is_down()) else { return };
        player.energy -= power.cost;
        let Stance { at, facing, .. } = player.stance;
        stage.send_to(player.seat, Impact::new(power.impact));
        if power.verb == Verb::Push {
            stage.play("energy", player.seat);
        }
        self.traces.leave(Trace::Wave { reach: power.reach, radians: power.radians, color: 0x2890FF }, at, facing);
        let seconds = ((power.cost - player.energy) / 7.0).max(0.4) as f32;
        self.news.push(News::Used { player: index, verb: power.verb, seconds });
        for id in self.foes_within(at, facing, power.reach, power.radians) {
            let damage = power.damage * (0.85 + 0.3 * self.rng.f64());
            self.hit_foe(
                stage,
                id,
                Blow { player: index, kind: BlowKind::Energy, damage, is_critical: false, shove: power.shove },
            );
        }
    }

    pub(super) fn hit_player(&mut self, stage: &mut Stage, index: usize, from: Vec2, damage: f64) {
        let player = &mut self.players[index];
        let away = (player.stance.at - from).normalize_or_zero();
        let (seat, from) = (player.seat, raised(from, 1.1));
        if let Act::Dash { has_dodged, .. } = &mut player.act {
            if !std::mem::replace(has_dodged, true) {
                let description = stage.word("haste_text");
                stage.send_to(seat, Impact::new("perfect_dodge"));
                stage.send_to(seat, Status::new("haste").duration(4.0).description(description));
                player.stamina = 100.0;
            }
        } else if player.stance.is_blocking {
            stage.send_to(seat, Event::block(from));
        } else if !player.is_down() {
            let absorbed = damage.min(player.shield);
            player.shield -= absorbed;
            player.health = (player.health - damage + absorbed).max(0.0);
            player.stance.flinch = 1.0;
            stage.send_to(seat, Hurt::new(player.health.ceil(), 100.0).coming_from(from));
            if damage >= 15.0 {
                player.begin(Act::Reeling { velocity: away * 4.5 }, 0.3);
                stage.send_to(seat, Event::player_stun(0.3));
            }
            player.streak = 0;
            player.report_panels(stage, self.wave);
            self.tally.hurts += 1;
            self.trigger(stage, index, Trigger::Hurt, None);
        }
    }
}
