//! The player.

use std::f32::consts::{FRAC_PI_2, PI};

use hitstop_core::{Color, Vec3};

use super::Stance;
use crate::world::{
    Coat::{self, Glowing, Lit},
    Mesh, Place,
    Solid::{Ball, Blade, Block, Spike, Taper},
    Wash,
};

const STEEL: Coat = Lit(0xE6EAF4);
const MAIL: Coat = Lit(0x4A5274);
const GOLD: Coat = Lit(0xF0B840);
/// The radians to either side that a stroke reaches.
const SWEEP: f32 = 1.55;

pub(super) fn paint(mesh: &mut Mesh, stance: &Stance, color: u32) {
    let side = if stance.is_backhand { -1.0 } else { 1.0 };
    let hips = stance.legs(mesh, 0.7, 0.25, 13.0, [MAIL, STEEL]);
    let body = hips.yaw(stance.stroke.blend(-0.25, |arc| arc * side * 0.7));
    mesh.solid(hips.at([0.0, 0.02, 0.0]), Taper, [0.7, 0.36, 0.54], Lit(color));
    mesh.solid(body.at([0.0, 0.46, 0.02]), Ball, [0.78, 0.68, 0.58], STEEL);
    mesh.solid(body.at([0.0, 0.2, 0.0]), Block, [0.52, 0.1, 0.44], GOLD);
    for side in [-1.0, 1.0] {
        mesh.solid(body.at([side * 0.45, 0.68, 0.0]).roll(side * -0.4), Ball, [0.46, 0.32, 0.44], GOLD);
    }
    // The head looks up a little, since the camera is over it.
    helm(mesh, hips.at([0.0, 1.04, 0.05]).pitch(-0.3), color);
    cape(mesh, body.at([0.0, 0.76, -0.24]), stance, color);

    let shoulders = hips.at([0.0, 0.45, 0.0]);
    let rest = if stance.is_blocking { -0.3 } else { -1.15 };
    let arm = shoulders.yaw(stance.stroke.blend(rest, |arc| arc * side * SWEEP)).at([0.0, 0.0, 0.68]);
    let hand = if stance.is_blocking {
        arm.roll(-1.1)
    } else {
        arm.pitch(stance.stroke.blend(0.75, |arc| FRAC_PI_2 + arc.min(0.0) * 0.6))
    };
    mesh.limb(Place::WORLD, [body.point([-0.44, 0.6, 0.0]), hand.point(Vec3::ZERO)], Block, 0.17, MAIL);
    mesh.limb(body, [Vec3::new(0.46, 0.6, 0.0), Vec3::new(0.56, 0.16, 0.2)], Block, 0.18, MAIL);
    mesh.solid(hand, Block, [0.22; 3], STEEL);
    mesh.solid(hand.at([0.0, 0.17, 0.0]), Block, [0.56, 0.1, 0.13], GOLD);
    mesh.solid(hand.at([0.0, 0.97, 0.0]), Blade, [0.3, 1.5, 0.08], Glowing(0xC8F8FF));

    if mesh.ink.is_ghost {
        return;
    }
    let level = stance.feet().at([0.0, 1.0, 0.15]);
    if let Some((tail, strength)) = stance.stroke.trail() {
        let (glow, reach) = if stance.is_heavy { (0xFF9418, 2.9) } else { (color, 2.55) };
        let [glow, edge] = [Color::hex(glow).faded(0.9), Color::WHITE].map(|color| Wash::paint(color.faded(strength)));
        let rings = [
            (reach - 1.1, Wash::CLEAR),
            (reach - 0.3, glow),
            (reach - 0.16, edge),
            (reach - 0.03, edge),
            (reach, Wash::CLEAR),
        ];
        mesh.crescent(level.roll(side * -0.14), tail * side * SWEEP..stance.stroke.arc() * side * SWEEP, &rings);
    }
    if stance.is_blocking {
        let guard = Wash::paint(Color::hex(color).mix(Color::WHITE, 0.5).faded(0.8));
        mesh.wave(level, 2.4, &[(0.7, Wash::CLEAR), (1.08, guard), (1.12, Wash::CLEAR)]);
    }
}

fn helm(mesh: &mut Mesh, head: Place, color: u32) {
    let slit = Glowing(0x10A8D0);
    mesh.solid(head.at([0.0, 0.1, 0.0]), Ball, [0.58, 0.56, 0.6], STEEL);
    mesh.solid(head.at([0.0, -0.1, 0.02]).roll(PI).yaw(PI / 4.0), Taper, [0.46, 0.46, 0.46], STEEL);
    for side in [-1.0, 1.0] {
        let cheek = head.yaw(side * 0.5).at([0.0, 0.02, 0.27]).roll(side * 0.25);
        mesh.solid(cheek, Block, [0.24, 0.07, 0.04], slit);
    }
    mesh.solid(head.at([0.0, 0.2, 0.27]).pitch(-0.35).roll(PI), Blade, [0.13, 0.44, 0.1], GOLD);
    mesh.solid(head.at([0.0, 0.42, -0.22]).pitch(-1.0), Blade, [0.16, 0.8, 0.3], Lit(color));
    for side in [-1.0, 1.0] {
        mesh.solid(head.at([side * 0.37, 0.24, -0.04]).roll(side * -0.55), Spike, [0.17, 0.5, 0.24], GOLD);
    }
}

/// Each fold hangs from the last, and streams out in a run or a blow.
fn cape(mesh: &mut Mesh, neck: Place, stance: &Stance, color: u32) {
    let wind = stance.pace.max(stance.stroke.weight() * 0.7);
    let mut hinge = neck.pitch(0.22 + wind * 0.35);
    for (fold, width) in [0.56, 0.74, 0.92].into_iter().enumerate() {
        hinge = hinge.pitch(wind * 0.16 + (stance.age * 9.0 - fold as f32 * 1.3).sin() * (0.04 + wind * 0.14));
        if fold < 2 {
            mesh.solid(hinge.at([0.0, -0.22, 0.0]), Block, [width, 0.46, 0.07], Lit(color));
        } else {
            // It ends in two tails.
            for side in [-1.0, 1.0] {
                mesh.solid(
                    hinge.at([side * 0.21, -0.3, 0.0]).roll(PI + side * 0.14),
                    Spike,
                    [width * 0.5, 0.62, 0.1],
                    Lit(color),
                );
            }
        }
        hinge = hinge.at([0.0, -0.37, 0.0]);
    }
}
