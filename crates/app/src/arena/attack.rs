//! A foe's attack, from its wind-up to its blow.

use hitstop_core::Vec2;
use hitstop_widgets::Telegraph;

use crate::{
    cast::{Breed, Stance},
    world::raised,
};

#[derive(Clone, Copy)]
pub(super) struct Attack {
    /// Seconds.
    pub(super) left: f32,
    pub(super) length: f32,
    pub(super) damage: f64,
    at: Vec2,
    direction: Vec2,
    zone: Zone,
}

#[derive(Clone, Copy)]
enum Zone {
    Circle { reach: f32 },
    Cone { reach: f32, degrees: f32 },
    Lane { reach: f32, width: f32 },
}

impl Attack {
    /// The one that a foe would start on a player at a point. The king gains one with each `phase`.
    pub(super) fn choose(breed: Breed, stance: &Stance, phase: u32, target: Vec2, dice: u32) -> Option<Self> {
        let distance = stance.at.distance(target);
        let (zone, length, damage) = match (breed, dice % (phase + 1)) {
            (Breed::Imp, _) if distance < 2.15 => (Zone::Cone { reach: 2.5, degrees: 50.0 }, 0.6, 5.0),
            (Breed::Warden, _) if distance < 2.8 => (Zone::Cone { reach: 3.6, degrees: 65.0 }, 0.85, 15.0),
            (Breed::Warden, _) if distance < 5.5 && dice.is_multiple_of(60) => {
                (Zone::Lane { reach: 6.4, width: 1.1 }, 0.9, 12.0)
            }
            (Breed::King, 0) if distance < 3.6 => (Zone::Cone { reach: 4.8, degrees: 90.0 }, 0.95, 20.0),
            (Breed::King, 1) => (Zone::Circle { reach: 2.0 }, 0.85, 16.0),
            (Breed::King, 2) => (Zone::Lane { reach: 9.0, width: 1.9 }, 0.75, 22.0),
            _ => return None,
        };
        let at = if matches!(zone, Zone::Circle { .. }) { target } else { stance.at };
        Some(Self { left: length, length, damage, at, direction: stance.facing, zone })
    }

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

    /// Where it meets the floor.
    pub(super) fn landing(&self) -> Vec2 {
        if matches!(self.zone, Zone::Circle { .. }) { self.at } else { self.at + self.direction * 2.6 }
    }

    pub(super) fn telegraph(&self) -> Telegraph {
        let at = raised(self.at, 0.0);
        let shape = match self.zone {
            Zone::Circle { reach } => Telegraph::circle(at, reach),
            Zone::Cone { reach, degrees } => Telegraph::cone(at, self.direction, reach, degrees.to_radians()),
            Zone::Lane { reach, width } => Telegraph::rectangle(at, self.direction, reach, width),
        };
        shape.duration(self.length)
    }
}
