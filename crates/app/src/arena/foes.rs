//! The foes: chasing, winding up, attacking, and taking blows.

use hitstop_core::{Vec2, anchor};
use hitstop_widgets::{Boss, Burst, Enemy, Event, Hit, Impact, Telegraph};

use super::{BOUNDS, Fight, STREAK_MAX, cards::Trigger, player};
use crate::stage::Stage;

/// Where the training dummy stands in the first wave.
const DUMMY: Vec2 = Vec2::new(760.0, 380.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Breed {
    Dummy,
    Minion,
    Elite,
    Boss,
}

impl Breed {
    pub(super) const ALL: [Self; 4] = [Self::Dummy, Self::Minion, Self::Elite, Self::Boss];

    pub(super) fn radius(self) -> f32 {
        [20.0, 18.0, 26.0, 48.0][self as usize]
    }

    fn full_health(self) -> f64 {
        [600.0, 90.0, 420.0, 3600.0][self as usize]
    }

    fn speed(self) -> f32 {
        [0.0, 120.0, 85.0, 70.0][self as usize]
    }
}

pub(super) struct Foe {
    pub(super) id: u64,
    pub(super) breed: Breed,
    pub(super) at: Vec2,
    pub(super) facing: Vec2,
    pub(super) health: f64,
    /// From 1 when it is struck, down to 0.
    pub(super) flash: f32,
    /// Seconds left.
    pub(super) burning: f32,
    pub(super) attack: Option<Attack>,
    /// Seconds until it can attack again, and until it can move again.
    resting: f32,
    stunned: f32,
    posture: f32,
    knocked: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub(super) left: f32,
    at: Vec2,
    direction: Vec2,
    zone: Zone,
    damage: f64,
}

#[derive(Clone, Copy)]
enum Zone {
    Circle { reach: f32 },
    Cone { reach: f32, degrees: f32 },
    Lane { reach: f32, width: f32 },
}

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub(super) damage: f64,
    pub(super) kind: &'static str,
    pub(super) is_heavy: bool,
    pub(super) is_critical: bool,
    pub(super) shove: f32,
}

impl Attack {
    pub(super) fn covers(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        match self.zone {
            Zone::Circle { reach } => offset.length() < reach,
            Zone::Cone { reach, degrees } => {
                offset.length() < reach && offset.angle_to(self.direction).abs() < degrees.to_radians() * 0.5
            }
            Zone::Lane { reach, width } => {
                (0.0..reach).contains(&offset.dot(self.direction))
                    && offset.perp_dot(self.direction).abs() < width * 0.5
            }
        }
    }

    fn telegraph(&self) -> Telegraph {
        match self.zone {
            Zone::Circle { reach } => Telegraph::circle(self.at, reach),
            Zone::Cone { reach, degrees } => Telegraph::cone(self.at, self.direction, reach, degrees.to_radians()),
            Zone::Lane { reach, width } => Telegraph::rectangle(self.at, self.direction, reach, width),
        }
    }
}

impl Foe {
    /// From 0 to 2.
    fn phase(&self) -> u32 {
        ((1.0 - self.health / self.breed.full_health()) * 3.0).clamp(0.0, 2.0) as u32
    }

    fn report(&self, stage: &mut Stage) {
        let (health, full) = (self.health.max(0.0).ceil(), self.breed.full_health());
        match self.breed {
            Breed::Boss => stage.send(
                Boss::new("THE CINDER KING", health, full)
                    .id(self.id)
                    .title("Last of the Furnace Lords")
                    .phases(3)
                    .posture(self.posture),
            ),
            Breed::Elite => {
                stage.send(Enemy::new(self.id, self.at, health, full).elite().name("WARDEN").posture(self.posture))
            }
            _ => stage.send(Enemy::new(self.id, self.at, health, full)),
        }
    }

    /// The attack that it would start on a player at this point. The boss gains one with each phase.
    fn choose_attack(&self, target: Vec2, dice: u32) -> Option<Attack> {
        let (distance, direction) = (self.at.distance(target), self.facing);
        let (at, zone, left, damage) = match (self.breed, dice % (self.phase() + 1)) {
            (Breed::Minion, _) if distance < 64.0 => (self.at, Zone::Cone { reach: 78.0, degrees: 80.0 }, 0.55, 5.0),
            (Breed::Elite, _) if distance < 150.0 => (self.at, Zone::Cone { reach: 190.0, degrees: 70.0 }, 0.8, 15.0),
            (Breed::Elite, _) if distance < 320.0 && dice.is_multiple_of(60) => {
                (self.at, Zone::Lane { reach: 380.0, width: 56.0 }, 0.9, 12.0)
            }
            (Breed::Boss, 0) if distance < 200.0 => (self.at, Zone::Cone { reach: 270.0, degrees: 110.0 }, 0.9, 20.0),
            (Breed::Boss, 1) => (target, Zone::Circle { reach: 120.0 }, 0.8, 16.0),
            (Breed::Boss, 2) => (self.at, Zone::Lane { reach: 620.0, width: 110.0 }, 0.7, 22.0),
            _ => return None,
        };
        Some(Attack { left, at, direction, zone, damage })
    }
}

impl Fight {
    pub(super) fn spawn(&mut self, stage: &mut Stage, breed: Breed) {
        let around =
            BOUNDS.at(anchor::CENTER) + Vec2::from_angle(self.rng.f32() * std::f32::consts::TAU) * BOUNDS.size() * 0.48;
        self.next_id += 1;
        let foe = Foe {
            id: self.next_id,
            breed,
            at: if breed == Breed::Dummy { DUMMY } else { around },
            facing: Vec2::NEG_X,
            health: breed.full_health(),
            flash: 1.0,
            burning: 0.0,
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
            foe.at.distance(from) < reach + foe.breed.radius() && (foe.at - from).angle_to(facing).abs() <= sweep * 0.5
        };
        self.foes.iter().filter(|foe| foe.health > 0.0).filter(is_within).map(|foe| foe.id).collect()
    }

    pub(super) fn step_foes(&mut self, stage: &mut Stage, dt: f32) {
        let (target, crowd): (_, Vec<_>) =
            (self.player.at, self.foes.iter().map(|foe| (foe.at, foe.breed.radius())).collect());
        let (mut landed, mut burnt) = (Vec::new(), Vec::new());
        // A kill's hit-stop holds only the one that was killed, which falls when it is let go.
        for foe in self.foes.iter_mut().filter(|foe| foe.health > 0.0) {
            let before = foe.at;
            if (foe.burning * 2.0).ceil() > ((foe.burning - dt).max(0.0) * 2.0).ceil() {
                burnt.push(foe.id);
            }
            [foe.flash, foe.burning, foe.resting, foe.stunned] =
                [foe.flash - dt * 9.0, foe.burning - dt, foe.resting - dt, foe.stunned - dt].map(|left| left.max(0.0));
            match &mut foe.attack {
                Some(attack) if attack.left > dt => attack.left -= dt,
                Some(_) => {
                    landed.extend(
                        foe.attack.take().filter(|attack| attack.covers(target)).map(|attack| (foe.at, attack.damage)),
                    );
                    foe.resting = 1.0 + self.rng.f32();
                }
                None if foe.stunned > 0.0 || foe.breed == Breed::Dummy => {}
                None => {
                    foe.facing = foe.facing.rotate_towards(target - foe.at, dt * 7.0);
                    let is_far = foe.at.distance(target) > foe.breed.radius() + player::RADIUS + 16.0;
                    foe.at += foe.facing * foe.breed.speed() * dt * f32::from(is_far);
                    foe.attack = foe.choose_attack(target, self.rng.u32(..)).filter(|_| foe.resting == 0.0);
                    if let Some(attack) = foe.attack {
                        stage.send(Event::windup(foe.id, attack.left));
                        stage.send(attack.telegraph().duration(attack.left).attacker(foe.id));
                    }
                }
            }
            if foe.attack.is_none() && foe.breed != Breed::Dummy {
                let overlap = |&(other, radius): &(Vec2, f32)| {
                    (before - other).normalize_or_zero()
                        * (radius + foe.breed.radius() + 8.0 - before.distance(other)).max(0.0)
                };
                foe.at += (foe.knocked + crowd.iter().map(overlap).sum::<Vec2>() * 6.0) * dt;
            }
            (foe.at, foe.knocked) = (foe.at.clamp(BOUNDS.min, BOUNDS.max), foe.knocked * (-dt * 7.0).exp());
            if foe.at != before {
                stage.send(Event::enemy_moved(foe.id, foe.at));
            }
        }
        for (from, damage) in landed {
            self.hit_player(stage, from, damage);
        }
        for id in burnt {
            let burn = Blow { damage: 6.0, kind: "burn", is_heavy: false, is_critical: false, shove: 0.0 };
            self.hit_foe(stage, id, burn);
        }
        let fallen: Vec<_> =
            self.foes.extract_if(.., |foe| foe.health <= 0.0 && !stage.hud.is_stopped(foe.id)).collect();
        for foe in fallen {
            stage.send(Burst::new(if foe.breed == Breed::Minion { "flames" } else { "explosion" }, foe.at));
            stage.send(Event::enemy_gone(foe.id));
        }
    }

    pub(super) fn hit_foe(&mut self, stage: &mut Stage, id: u64, blow: Blow) {
        let Some(foe) = self.foes.iter_mut().find(|foe| foe.id == id && foe.health > 0.0) else { return };
        let (is_tick, has_posture) = (blow.kind == "burn", matches!(foe.breed, Breed::Elite | Breed::Boss));
        let is_guarding = foe.breed == Breed::Elite && foe.stunned == 0.0 && foe.attack.is_none();
        let is_blocked = is_guarding && blow.kind == "normal" && !blow.is_heavy && !blow.is_critical && self.rng.bool();
        let damage = if is_blocked { 0.0 } else { blow.damage.round() };
        foe.health -= damage;
        let is_kill = foe.health <= 0.0;

        let mut hit = Hit::new(foe.at, damage).target(id).kind(if is_blocked {
            "blocked"
        } else if is_tick {
            "normal"
        } else {
            blow.kind
        });
        for (applies, change) in [
            (blow.is_heavy, Hit::heavy as fn(Hit) -> Hit),
            (blow.is_critical, Hit::critical),
            (is_kill, Hit::kill),
            (is_tick, Hit::quiet),
        ] {
            hit = if applies { change(hit) } else { hit };
        }
        stage.send(hit);
        if !is_tick {
            foe.flash = f32::from(!is_blocked);
            foe.knocked =
                (foe.at - self.player.at).normalize_or_zero() * blow.shove * (18.0 / foe.breed.radius()).powi(2);
            let strain = if blow.is_heavy { 0.24 } else { 0.1 } * if foe.breed == Breed::Boss { 0.3 } else { 1.0 };
            foe.posture = if has_posture && foe.stunned == 0.0 { (foe.posture + strain).min(1.0) } else { foe.posture };
            let is_broken = foe.posture == 1.0;
            if is_broken || !has_posture || is_kill {
                (foe.stunned, foe.attack, foe.posture) = (if is_broken { 2.0 } else { 0.25 }, None, 0.0);
                stage.send(Event::stun(id, foe.stunned));
            }
            if is_broken {
                stage.send(Event::stagger(id));
            }
        }
        foe.report(stage);
        if is_kill {
            if has_posture {
                stage.send(Impact::new("special_kill"));
            }
            self.streak = (self.streak + 1).min(STREAK_MAX);
            self.report_panels(stage);
            self.trigger(stage, Trigger::Kill, None);
        }
    }
}
