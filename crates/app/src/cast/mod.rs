//! How the characters look and move, and the traces that they leave. This is where a game applies the HUD's tints and
//! ghosts to its own models.

mod knight;
mod monsters;
mod traces;

use hitstop_core::{Color, Seat, Vec2, Vec3};
use hitstop_widgets::Hud;
pub(crate) use monsters::paint_wisp;
pub(crate) use traces::{Trace, Traces, paint_fire, paint_fires};

use crate::world::{Coat, Ink, Mesh, Place, Solid, Wash, raised};

/// Of each player's cape and blade.
const SEAT_COLORS: [u32; 2] = [0x22C8DC, 0x8CD834];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Breed {
    Dummy,
    Imp,
    Warden,
    King,
}

impl Breed {
    pub(crate) fn radius(self) -> f32 {
        [0.45, 0.42, 0.62, 1.05][self as usize]
    }

    /// Where a blow lands.
    pub(crate) fn chest(self, at: Vec2) -> Vec3 {
        raised(at, [1.1, 0.8, 1.45, 1.9][self as usize])
    }

    /// The point that its plate is offset from.
    pub(crate) fn head(self, at: Vec2) -> Vec3 {
        raised(at, [1.7, 1.5, 2.5, 3.0][self as usize])
    }
}

/// An attack, each part from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) enum Stroke {
    #[default]
    None,
    WindUp(f32),
    /// It starts at the moment of contact, so that is what a hit-stop holds.
    FollowThrough(f32),
}

impl Stroke {
    /// From −1, drawn back, to a little over 1.
    fn arc(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::WindUp(progress) => -0.8 - 0.2 * progress,
            Self::FollowThrough(progress) => 1.1 - 0.7 * (1.0 - (progress * 3.0).min(1.0)).powi(2),
        }
    }

    /// How far it has taken the body from rest.
    fn weight(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::WindUp(progress) => 1.0 - (1.0 - progress.min(1.0)).powi(4),
            Self::FollowThrough(progress) => 1.0 - ((progress - 0.6) / 0.4).clamp(0.0, 1.0).powi(2),
        }
    }

    fn blend(self, rest: f32, moving: impl Fn(f32) -> f32) -> f32 {
        rest + (moving(self.arc()) - rest) * self.weight()
    }

    /// The arc that the weapon's trail starts at, and its strength.
    fn trail(self) -> Option<(f32, f32)> {
        let Self::FollowThrough(progress) = self else { return None };
        (progress < 0.6).then(|| (-1.0 + 2.0 * (progress / 0.6).powi(2), 1.0 - (progress / 0.6).powi(2)))
    }
}

/// All that shows of what a character is doing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stance {
    pub(crate) at: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) stroke: Stroke,
    pub(crate) is_heavy: bool,
    pub(crate) is_backhand: bool,
    pub(crate) is_blocking: bool,
    /// From 0, standing, to 1, running.
    pub(crate) pace: f32,
    /// From 1 when it is struck, down to 0.
    pub(crate) flinch: f32,
    /// From 0 to 1, lying down.
    pub(crate) fall: f32,
    /// From 1 as it comes in, down to 0.
    pub(crate) arrival: f32,
    /// Seconds, for breathing and walking.
    age: f32,
}

impl Stance {
    pub(crate) fn new(at: Vec2, facing: Vec2) -> Self {
        Self { at, facing, age: at.x, ..Self::default() }
    }

    /// `speed` is in metres a second.
    pub(crate) fn step(&mut self, dt: f32, speed: f32) {
        self.age = (self.age + dt) % (std::f32::consts::TAU * 100.0);
        self.pace += ((speed / 2.0).min(1.0) - self.pace) * (1.0 - (dt * -14.0).exp());
        self.flinch = (self.flinch - dt * 4.0).max(0.0);
        self.arrival = (self.arrival - dt * 2.5).max(0.0);
    }

    fn feet(&self) -> Place {
        let squash = self.flinch * 0.14 - self.arrival * 0.25;
        let size = Vec3::new(1.0 + squash, 1.0 - squash, 1.0 + squash) * (1.0 - self.arrival.powi(2) * 0.5);
        let standing = Place::WORLD.at(raised(self.at, self.fall * 0.3)).yaw(self.facing.x.atan2(self.facing.y));
        standing.pitch(self.fall * -1.45).scaled(size)
    }

    /// Draws two legs, and gives the hips. They sink into a wind-up, and are thrown forward with the blow.
    fn legs(&self, mesh: &mut Mesh, length: f32, width: f32, steps: f32, [leg, boot]: [Coat; 2]) -> Place {
        let (feet, braced) = (self.feet(), self.stroke.weight());
        if !mesh.ink.is_ghost {
            let dark = Wash::paint(Color::BLACK.faded(0.38));
            mesh.pool(Place::WORLD.at(raised(self.at, 0.0)), &[(0.0, dark), (width * 3.0, Wash::CLEAR)]);
        }
        let stride = self.age * steps;
        let bob = (stride * 2.0).cos() * 0.07 * self.pace + (self.age * 3.0).sin() * 0.025 - braced * 0.16;
        let hips = Vec3::new(0.0, length * (1.0 + bob), self.stroke.blend(0.0, |arc| arc * 0.3 * length));
        for side in [-1.0, 1.0] {
            let ahead = side * (stride.sin() * 0.6 * self.pace * (1.0 - braced) + 0.15 + braced * 0.45);
            let lift = (side * stride.cos()).max(0.0) * 0.3 * self.pace * (1.0 - braced);
            let foot = Vec3::new(side * width * 0.85, lift * length, ahead * length);
            mesh.limb(feet, [hips + Vec3::X * side * width * 0.6, foot + Vec3::Y * 0.1], Solid::Taper, width, leg);
            let shoe = feet.at(foot + Vec3::new(0.0, 0.4, 0.25) * width);
            mesh.solid(shoe, Solid::Taper, Vec3::new(1.05, 0.8, 1.7) * width, boot);
        }
        let lean = self.stroke.blend(self.pace * 0.2, |arc| 0.05 + arc * 0.27) - self.flinch * 0.5;
        feet.at(hips).pitch(lean)
    }
}

pub(crate) fn paint_player(mesh: &mut Mesh, hud: &Hud, seat: Seat, stance: &Stance) {
    let color = SEAT_COLORS[seat.index() % SEAT_COLORS.len()];
    let ring = Wash::paint(Color::hex(color).faded(0.75));
    let rings = [(0.6, Wash::CLEAR), (0.7, ring), (0.73, ring), (0.76, Wash::CLEAR)];
    mesh.pool(Place::WORLD.at(raised(stance.at, 0.0)), &rings);
    for ghost in hud.ghosts_of(seat) {
        mesh.ink = Ink { tint: ghost.color, is_ghost: true, ..Ink::default() };
        knight::paint(mesh, &Stance { at: Vec2::new(ghost.position.x, ghost.position.z), ..*stance }, color);
    }
    mesh.ink = Ink { tint: hud.player_tint_of(seat), silhouette: Some(Color::hex(color)), is_ghost: false };
    knight::paint(mesh, stance, color);
    mesh.ink = Ink::default();
}

pub(crate) fn paint_foe(mesh: &mut Mesh, hud: &Hud, id: u64, breed: Breed, stance: &Stance) {
    // A large body that turned white would be a large flash.
    let flash = if breed == Breed::King { Color::hex(0xFFA838).faded(0.35) } else { Color::WHITE.faded(0.92) };
    let struck = flash.faded(if stance.flinch > 0.82 { hud.skin().settings().comfort.flash_factor() } else { 0.0 });
    let asked = hud.enemy_tint(id).faded(0.4);
    let molten = Color::hex(0xFFA028).faded(stance.arrival * 1.5);
    mesh.ink.tint = [asked, struck, molten].into_iter().max_by_key(|tint| tint.alpha()).unwrap_or_default();
    if stance.arrival > 0.0 {
        let rings = [(0.0, Wash::light(molten.faded(0.8))), (breed.radius() * 3.0, Wash::CLEAR)];
        mesh.pool(Place::WORLD.at(raised(stance.at, 0.0)), &rings);
    }
    match breed {
        Breed::Dummy => monsters::dummy(mesh, stance),
        Breed::Imp => monsters::imp(mesh, stance),
        Breed::Warden => monsters::warden(mesh, stance),
        Breed::King => monsters::king(mesh, stance),
    }
    mesh.ink = Ink::default();
}
