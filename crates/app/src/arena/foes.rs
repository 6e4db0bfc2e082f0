//! The foes: chasing, attacking, and taking blows.

use std::f32::consts::TAU;

use hitstop_core::{Seat, Vec2};
use hitstop_widgets::{Boss, Enemy, Event, Hit, Impact};

use super::{
    attack::Attack,
    cards::Trigger,
    fight::{Fight, MIDDLE, News, on_the_floor},
};
use crate::{
    cast::{Breed, Stance, Stroke, Trace},
    stage::Stage,
};

/// Where the training dummy stands in the first wave.
const DUMMY: Vec2 = Vec2::new(-4.8, -2.6);
/// The room that foes leave round a player, so that all of them can be seen.
const ELBOW_ROOM: f32 = 1.5;
/// An imp with less health than this dies, since its bar would look empty.
const SLIVER: f64 = 10.0;
const MOST_ATTACKERS: usize = 2;
const RECOVERY_SECONDS: f32 = 0.55;

pub(super) struct Foe {
    pub(super) id: u64,
    pub(super) breed: Breed,
    pub(super) stance: Stance,
    pub(super) health: f64,
    /// Seconds left, and who lit it.
    pub(super) burning: (f32, usize),
    pub(super) attack: Option<Attack>,
    /// Seconds until it can attack again, and until it can move again.
    resting: f32,
    stunned: f32,
    posture: f32,
    knocked: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlowKind {
    Light,
    Heavy,
    Energy,
    Burn,
}

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub(super) player: usize,
    pub(super) kind: BlowKind,
    pub(super) damage: f64,
    pub(super) is_critical: bool,
    /// Metres a second.
    pub(super) shove: f32,
}

/// The word for a breed.
pub(super) fn name_of(breed: Breed) -> &'static str {
    ["dummy", "imp", "warden", "king"][breed as usize]
}

fn full_health(breed: Breed) -> f64 {
    [600.0, 90.0, 460.0, 3600.0][breed as usize]
}

fn speed(breed: Breed) -> f32 {
    [0.0, 2.3, 1.6, 1.3][breed as usize]
}

impl Foe {
    pub(super) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub(super) fn report(&self, stage: &mut Stage) {
        let (health, full, at) =
            (self.health.max(0.0).ceil(), full_health(self.breed), self.breed.head(self.stance.at));
        let name = stage.word(name_of(self.breed));
        match self.breed {
            Breed::King => {
                let title = stage.word("king_title");
                stage.send(Boss::new(name, health, full).id(self.id).title(title).phases(3).posture(self.posture))
            }
            Breed::Warden => stage.send(Enemy::new(self.id, at, health, full).elite().name(name).posture(self.posture)),
            Breed::Dummy | Breed::Imp => stage.send(Enemy::new(self.id, at, health, full)),
        }
    }

    /// Gives an attack as it lands.
    fn swing(&mut self, dt: f32) -> Option<Attack> {
        self.stance.stroke = match (&mut self.attack, self.stance.stroke) {
            (Some(attack), _) if attack.left > dt => {
                attack.left -= dt;
                Stroke::WindUp(1.0 - attack.left / attack.length)
            }
            (Some(_), _) => {
                self.stance.stroke = Stroke::FollowThrough(0.0);
                return self.attack.take();
            }
            (None, Stroke::FollowThrough(done)) if done < 1.0 => Stroke::FollowThrough(done + dt / RECOVERY_SECONDS),
            (None, _) => Stroke::None,
        };
        None
    }

    /// Gives its speed.
    fn chase(&mut self, target: Vec2, dt: f32) -> f32 {
        let stance = &mut self.stance;
        stance.facing = stance.facing.rotate_towards(target - stance.at, dt * 7.0);
        let is_far = stance.at.distance(target) > self.breed.radius() + ELBOW_ROOM + 0.1;
        let speed = if is_far { speed(self.breed) } else { 0.0 };
        stance.at += stance.facing * speed * dt;
        // It circles to the player's side, where it neither hides them nor is hidden.
        let (out, distance) = (stance.at - target).normalize_and_length();
        let sidestep = if distance < 4.0 && out.y.abs() > 0.45 {
            -(out.x * out.y).signum() * self::speed(self.breed) * 0.8
        } else {
            0.0
        };
        stance.at += out.perp() * sidestep * dt;
        speed.max(sidestep.abs())
    }

    /// `others` are places, each with the room that it needs.
    fn make_room(&mut self, others: &[(Vec2, f32)], before: Vec2, dt: f32) {
        let overlap = |&(other, room): &(Vec2, f32)| {
            (before - other).normalize_or_zero() * (room + self.breed.radius() - before.distance(other)).max(0.0)
        };
        self.stance.at += (self.knocked + others.iter().map(overlap).sum::<Vec2>() * 9.0) * dt;
    }

    /// Shoves it, wears down its posture, and stuns it if that breaks or it has none.
    fn reel(&mut self, stage: &mut Stage, blow: Blow, away: Vec2) {
        self.stance.flinch = 1.0;
        self.knocked = away * blow.shove * (Breed::Imp.radius() / self.breed.radius()).powi(2);
        let has_posture = matches!(self.breed, Breed::Warden | Breed::King);
        if has_posture && self.stunned == 0.0 {
            let strain = if blow.kind == BlowKind::Heavy { 0.24 } else { 0.1 };
            self.posture = (self.posture + strain * if self.breed == Breed::King { 0.3 } else { 1.0 }).min(1.0);
        }
        let is_broken = self.posture == 1.0;
        if is_broken || !has_posture || !self.is_alive() {
            self.stunned = if is_broken { 2.0 } else { 0.25 };
            self.attack = None;
            self.posture = 0.0;
            stage.send(Event::stun(self.id, self.stunned));
        }
        if is_broken {
            stage.send(Event::stagger(self.id));
        }
    }
}

impl Fight {
    pub(super) fn spawn(&mut self, stage: &mut Stage, breed: Breed) {
        let around = Vec2::from_angle(self.rng.f32() * TAU);
        let at = match breed {
            Breed::Dummy => DUMMY,
            Breed::King => Vec2::new(1.6, -1.2),
            Breed::Imp | Breed::Warden => on_the_floor(MIDDLE + around * Vec2::new(6.0, 3.3)),
        };
        let mut stance = Stance::new(at, if breed == Breed::Dummy { Vec2::new(0.6, 0.8) } else { -around });
        stance.arrival = 1.0;
        self.next_id += 1;
        let foe = Foe {
            id: self.next_id,
            breed,
            stance,
            health: full_health(breed),
            burning: (0.0, 0),
            attack: None,
            resting: 1.0,
            stunned: 0.0,
            posture: 0.0,
            knocked: Vec2::ZERO,
        };
        foe.report(stage);
        self.foes.push(foe);
    }

    pub(super) fn foes_within(&self, from: Vec2, facing: Vec2, reach: f32, sweep: f32) -> Vec<u64> {
        let is_within = |foe: &&Foe| {
            let offset = foe.stance.at - from;
            foe.is_alive()
                && offset.length() < reach + foe.breed.radius()
                && offset.angle_to(facing).abs() <= sweep * 0.5
        };
        self.foes.iter().filter(is_within).map(|foe| foe.id).collect()
    }

    pub(super) fn step_foes(&mut self, stage: &mut Stage, dt: f32) {
        let targets: Vec<Vec2> =
            self.players.iter().filter(|player| !player.is_down()).map(|player| player.stance.at).collect();
        let bodies = self.foes.iter().map(|foe| (foe.stance.at, foe.breed.radius() + 0.85));
        let crowd: Vec<_> = bodies.chain(targets.iter().map(|&at| (at, ELBOW_ROOM))).collect();
        let mut attackers = self.foes.iter().filter(|foe| foe.attack.is_some()).count();
        let (mut landed, mut burns) = (Vec::new(), Vec::new());
        // A kill's hit-stop holds only the one that was killed, which bursts when it is let go.
        for foe in self.foes.iter_mut().filter(|foe| foe.is_alive()) {
            let before = foe.stance.at;
            let (burning, lit_by) = foe.burning;
            foe.burning.0 = (burning - dt).max(0.0);
            if (burning * 2.0).ceil() > (foe.burning.0 * 2.0).ceil() {
                burns.push((
                    foe.id,
                    Blow { player: lit_by, kind: BlowKind::Burn, damage: 6.0, is_critical: false, shove: 0.0 },
                ));
            }
            foe.resting = (foe.resting - dt).max(0.0);
            foe.stunned = (foe.stunned - dt).max(0.0);
            if let Some(attack) = foe.swing(dt) {
                landed.push((foe.breed, before, attack));
                foe.resting = 1.2 + self.rng.f32();
            }
            let is_free = matches!(foe.stance.stroke, Stroke::None) && foe.stunned == 0.0 && foe.breed != Breed::Dummy;
            let nearest = targets.iter().min_by(|a, b| a.distance(before).total_cmp(&b.distance(before)));
            let mut speed = 0.0;
            if let Some(&target) = nearest.filter(|_| is_free) {
                speed = foe.chase(target, dt);
                let phase = ((1.0 - foe.health / full_health(foe.breed)) * 3.0).clamp(0.0, 2.0) as u32;
                let may_attack = foe.resting == 0.0 && (attackers < MOST_ATTACKERS || foe.breed != Breed::Imp);
                foe.attack =
                    Attack::choose(foe.breed, &foe.stance, phase, target, self.rng.u32(..)).filter(|_| may_attack);
                if let Some(attack) = foe.attack {
                    attackers += 1;
                    stage.send(Event::windup(foe.id, attack.length));
                    // An imp's raised blade is warning enough. Every telegraph counts towards the flash limit.
                    if foe.breed != Breed::Imp {
                        stage.send(attack.telegraph().attacker(foe.id));
                    }
                }
            }
            if foe.attack.is_none() && foe.breed != Breed::Dummy {
                foe.make_room(&crowd, before, dt);
            }
            foe.knocked *= (dt * -7.0).exp();
            foe.stance.at = on_the_floor(foe.stance.at);
            if foe.breed == Breed::King {
                // Further out, he would be behind the HUD.
                foe.stance.at = foe.stance.at.clamp(Vec2::new(-2.6, -1.3), Vec2::new(2.2, 2.0));
            }
            foe.stance.step(dt, speed);
            if foe.stance.at != before {
                stage.send(Event::enemy_moved(foe.id, foe.breed.head(foe.stance.at)));
            }
        }
        for (breed, from, attack) in landed {
            self.land(stage, breed, from, attack);
        }
        for (id, blow) in burns {
            self.hit_foe(stage, id, blow);
        }
        let fallen: Vec<_> = self.foes.extract_if(.., |foe| !foe.is_alive() && !stage.hud.is_stopped(foe.id)).collect();
        for foe in fallen {
            self.traces.leave(Trace::Remains(foe.breed), foe.stance.at, foe.knocked.normalize_or(-foe.stance.facing));
            stage.send(Event::enemy_gone(foe.id));
        }
    }

    fn land(&mut self, stage: &mut Stage, breed: Breed, from: Vec2, attack: Attack) {
        if breed != Breed::Imp {
            let at = on_the_floor(attack.landing());
            self.traces.leave(Trace::Crater, at, Vec2::X);
            self.traces.leave(Trace::Wave { reach: breed.radius() * 2.2, radians: TAU, color: 0xFF5818 }, at, Vec2::X);
            stage.play("slam", Seat::FIRST);
        }
        for index in 0..self.players.len() {
            if attack.covers(self.players[index].stance.at) {
                self.hit_player(stage, index, from, attack.damage);
            }
        }
    }

    pub(super) fn hit_foe(&mut self, stage: &mut Stage, id: u64, blow: Blow) {
        let Some(foe) = self.foes.iter_mut().find(|foe| foe.id == id && foe.is_alive()) else { return };
        // The player whose fire it was may have left.
        let by = blow.player.min(self.players.len() - 1);
        let player = &mut self.players[by];
        let is_guarding = foe.breed == Breed::Warden && foe.stunned == 0.0 && foe.attack.is_none();
        let is_blocked = is_guarding && blow.kind == BlowKind::Light && !blow.is_critical && self.rng.f32() < 0.3;
        let damage = if is_blocked { 0.0 } else { blow.damage.round() };
        foe.health -= damage;
        if foe.breed == Breed::Imp && foe.health < SLIVER {
            foe.health = 0.0;
        }

        let hit = Hit::new(foe.breed.chest(foe.stance.at), damage).target(id);
        let hit = match blow.kind {
            _ if is_blocked => hit.kind("blocked"),
            BlowKind::Light => hit,
            BlowKind::Heavy => hit.heavy(),
            BlowKind::Energy => hit.kind("energy"),
            BlowKind::Burn => hit.tick(),
        };
        let hit = if blow.is_critical { hit.critical() } else { hit };
        stage.send_to(player.seat, if foe.is_alive() { hit } else { hit.kill() });
        if blow.kind != BlowKind::Burn || !foe.is_alive() {
            foe.reel(stage, blow, (foe.stance.at - player.stance.at).normalize_or_zero());
            foe.stance.flinch *= if is_blocked { 0.4 } else { 1.0 };
        }
        if !is_blocked && matches!(blow.kind, BlowKind::Light | BlowKind::Heavy) && !self.traces.has_new_glint() {
            let reach = if blow.is_critical || !foe.is_alive() { 1.5 } else { 1.0 };
            let near_side = foe.stance.at.move_towards(player.stance.at, foe.breed.radius());
            self.traces.leave(Trace::Glint { height: foe.breed.chest(near_side).y, reach }, near_side, Vec2::X);
        }
        foe.report(stage);
        if foe.is_alive() {
            return;
        }
        if matches!(foe.breed, Breed::Warden | Breed::King) {
            stage.send(Impact::new("special_kill"));
        }
        self.tally.kills += u32::from(foe.breed != Breed::Dummy);
        self.news.push(News::Killed { player: by, breed: foe.breed, at: foe.stance.at });
        player.extend_streak();
        player.report_panels(stage, self.wave);
        self.trigger(stage, by, Trigger::Kill, None);
    }
}
