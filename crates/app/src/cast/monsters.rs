//! The foes.

use std::f32::consts::{FRAC_PI_2, PI};

use hitstop_core::{Color, Vec2, Vec3};

use super::Stance;
use crate::world::{
    Coat::{self, Glowing, Lit},
    Mesh, Place,
    Solid::{Ball, Blade, Block, Drum, Spike, Taper},
    Wash,
};

const BONE: Coat = Lit(0xF4E6C8);
const WOOD: Coat = Lit(0x8A5A34);
const GOLD: Coat = Lit(0xE8A838);
const SEAM: Coat = Glowing(0xFF6A14);
const FIRE: Coat = Glowing(0xFFA028);

/// Draws an arm that strikes from over the head, and gives its hand, with the weapon along y.
fn striking_arm(mesh: &mut Mesh, stance: &Stance, shoulder: Place, length: f32, coat: Coat) -> Place {
    let pitch_at = |arc: f32| 0.5 + arc * 1.25;
    let arm = shoulder.roll(stance.stroke.blend(0.45, |_| 0.1)).pitch(stance.stroke.blend(2.0, pitch_at));
    mesh.solid(arm.at([0.0, length * 0.5, 0.0]), Block, [length * 0.32, length, length * 0.32], coat);
    if let Some((tail, strength)) = stance.stroke.trail() {
        let (reach, glow) = (length * 3.0, Wash::paint(Color::hex(0xFF7838).faded(strength * 0.8)));
        let sweep = FRAC_PI_2 - pitch_at(tail)..FRAC_PI_2 - pitch_at(stance.stroke.arc());
        mesh.crescent(
            shoulder.roll(FRAC_PI_2),
            sweep,
            &[(reach * 0.55, Wash::CLEAR), (reach, glow), (reach + 0.04, Wash::CLEAR)],
        );
    }
    arm.at([0.0, length, 0.0]).pitch(stance.stroke.blend(-1.5, |arc| arc * 0.3 - 0.35))
}

pub(super) fn dummy(mesh: &mut Mesh, stance: &Stance) {
    mesh.solid(stance.feet().at([0.0, 0.08, 0.0]), Drum, [0.8, 0.16, 0.8], WOOD);
    let post = stance.feet().pitch((stance.flinch * 9.0).cos() * stance.flinch * 0.4);
    mesh.solid(post.at([0.0, 0.5, 0.0]), Block, [0.16, 0.9, 0.16], WOOD);
    mesh.solid(post.at([0.0, 1.3, 0.0]), Block, [1.4, 0.14, 0.14], WOOD);
    mesh.solid(post.at([0.0, 1.08, 0.0]), Ball, [0.76, 0.86, 0.6], Lit(0xE0BC68));
    mesh.solid(post.at([0.0, 1.72, 0.0]), Ball, [0.46; 3], Lit(0xD8C8A0));
    for (width, ahead, coat) in [(0.46, 0.28, Lit(0xD83828)), (0.22, 0.33, BONE)] {
        mesh.solid(post.at([0.0, 1.1, ahead]).pitch(FRAC_PI_2), Drum, [width, 0.06, width], coat);
    }
}

pub(super) fn imp(mesh: &mut Mesh, stance: &Stance) {
    let (skin, dark) = (Lit(0xE23C34), Lit(0x6A1424));
    let body = stance.legs(mesh, 0.4, 0.18, 15.0, [dark, dark]).pitch(0.15);
    mesh.solid(body.at([0.0, 0.24, 0.0]), Ball, [0.64, 0.62, 0.56], skin);
    mesh.solid(body.at([0.0, 0.12, -0.5]).pitch(-1.1 + (stance.age * 6.0).sin() * 0.2), Spike, [0.18, 0.7, 0.18], dark);
    let head = body.at([0.0, 0.72, 0.12]).pitch(-0.55);
    mesh.solid(head, Ball, [0.72, 0.58, 0.62], skin);
    mesh.solid(head.at([0.0, -0.05, 0.24]).roll(PI), Taper, [0.56, 0.42, 0.2], BONE);
    for side in [-1.0, 1.0] {
        mesh.solid(head.at([side * 0.13, 0.0, 0.33]).roll(side * 0.4), Block, [0.15, 0.07, 0.06], Lit(0x200408));
        mesh.solid(head.at([side * 0.34, 0.38, 0.02]).roll(side * -0.5), Spike, [0.22, 0.52, 0.22], Lit(0x3A1420));
    }
    mesh.limb(body, [Vec3::new(0.28, 0.42, 0.0), Vec3::new(0.5, 0.1, 0.22)], Taper, 0.17, skin);
    let hand = striking_arm(mesh, stance, body.at([-0.32, 0.42, 0.0]), 0.42, skin);
    mesh.solid(hand.at([0.0, 0.36, 0.0]), Blade, [0.1, 0.85, 0.3], Lit(0xB8BCCC));
}

pub(super) fn warden(mesh: &mut Mesh, stance: &Stance) {
    let (armor, dark, eye) = (Lit(0x8A5CE0), Lit(0x34244E), Glowing(0xFF70E0));
    let hips = stance.legs(mesh, 0.85, 0.32, 8.0, [dark, armor]);
    let body = hips.yaw(stance.stroke.blend(-0.2, |arc| arc * 0.4));
    mesh.solid(hips.at([0.0, 0.0, 0.0]), Taper, [0.98, 0.56, 0.76], dark);
    mesh.solid(body.at([0.0, 0.66, 0.0]), Ball, [1.14, 0.96, 0.82], armor);
    for side in [-1.0, 1.0] {
        let shoulder = body.at([side * 0.66, 0.98, 0.0]).roll(side * -0.45);
        mesh.solid(shoulder, Ball, [0.66, 0.48, 0.62], dark);
        mesh.solid(shoulder.at([0.0, 0.38, 0.0]), Spike, [0.22, 0.42, 0.22], GOLD);
    }
    let head = body.at([0.0, 1.36, 0.1]).pitch(-0.25);
    mesh.solid(head, Drum, [0.52, 0.58, 0.54], armor);
    mesh.solid(head.at([0.0, 0.04, 0.24]), Block, [0.36, 0.07, 0.1], eye);
    mesh.solid(head.at([0.0, 0.44, -0.04]), Blade, [0.12, 0.5, 0.5], GOLD);

    let open = stance.stroke.weight().max(stance.flinch * 0.5);
    let shield = body.at([0.0, 0.5, 0.0]).yaw(0.6 + open * 0.8).at([0.0, 0.0, 0.78]).pitch(-0.15).roll(PI);
    mesh.solid(shield, Taper, [0.98, 1.3, 0.12], GOLD);
    mesh.solid(shield.at([0.0, -0.01, 0.05]), Taper, [0.78, 1.1, 0.12], dark);
    mesh.solid(shield.at([0.0, -0.1, 0.11]).roll(PI / 4.0), Block, [0.22, 0.22, 0.06], eye);

    let hand = striking_arm(mesh, stance, body.at([-0.68, 0.84, 0.0]), 0.7, dark);
    mesh.solid(hand.at([0.0, 0.45, 0.0]), Block, [0.1, 1.9, 0.1], WOOD);
    for end in [-1.0, 1.0] {
        let horn = hand.at([0.0, 1.08 + end * 0.26, 0.42]).pitch(FRAC_PI_2 + end * -1.9);
        mesh.solid(horn, Spike, [0.12, 0.66, 0.46], Lit(0xB8BCD4));
    }
    mesh.solid(hand.at([0.0, 1.08, 0.12]), Block, [0.14, 0.26, 0.6], GOLD);
    mesh.solid(hand.at([0.0, 1.6, 0.0]), Spike, [0.16, 0.45, 0.16], GOLD);
}

pub(super) fn king(mesh: &mut Mesh, stance: &Stance) {
    let (iron, dark, cloth) = (Lit(0x5C5668), Lit(0x302A38), Lit(0x8A1822));
    // He is too heavy to be rocked, and between blows he turns a little to the camera.
    let facing = (stance.facing + Vec2::Y * (0.9 - stance.stroke.weight() * 0.65)).normalize_or(stance.facing);
    let stance = &Stance { facing, flinch: stance.flinch * 0.35, ..*stance };
    let hips = stance.legs(mesh, 1.05, 0.52, 6.0, [dark, iron]);
    let body = hips.yaw(stance.stroke.blend(-0.15, |arc| arc * 0.4));
    mesh.solid(hips, Taper, [1.5, 0.7, 1.15], cloth);
    mesh.solid(hips.at([0.0, 0.34, 0.0]), Drum, [1.25, 0.22, 1.0], GOLD);
    mesh.solid(body.at([0.0, 1.0, 0.0]), Ball, [1.9, 1.4, 1.35], iron);
    mesh.solid(body.at([0.0, 0.98, 0.58]).pitch(FRAC_PI_2), Drum, [0.72, 0.2, 0.72], FIRE);
    for bar in [-0.15, 0.15] {
        mesh.solid(body.at([bar, 0.98, 0.7]), Block, [0.08, 0.72, 0.08], dark);
    }
    for strip in [-1.0f32, 0.0, 1.0] {
        let sway = 0.16 + stance.pace * 0.12 + (stance.age * 3.0 + strip * 2.0).sin() * 0.05;
        let hinge = body.at([0.0, 1.5, 0.0]).yaw(strip * 0.7).at([0.0, 0.0, -0.7]).pitch(sway);
        mesh.solid(hinge.at([0.0, -1.1, 0.0]).roll(PI), Blade, [0.95, 2.3, 0.14], cloth);
    }
    for side in [-1.0, 1.0] {
        let shoulder = body.at([side * 1.1, 1.5, 0.0]).roll(side * -0.45);
        mesh.solid(shoulder, Ball, [1.05, 0.8, 1.0], dark);
        mesh.solid(shoulder.at([0.0, -0.14, 0.0]), Drum, [1.12, 0.1, 1.08], SEAM);
        for rib in [0.0, 0.3] {
            mesh.solid(
                body.at([0.0, 0.72 + rib, 0.0]).yaw(side * 0.95).at([0.0, 0.0, 0.76]).roll(side * 0.3),
                Block,
                [0.42, 0.07, 0.1],
                SEAM,
            );
        }
        mesh.solid(shoulder.at([0.0, 0.62, 0.0]), Spike, [0.36, 0.66, 0.36], BONE);
    }
    mesh.limb(body, [Vec3::new(1.15, 1.3, 0.0), Vec3::new(1.35, 0.45, 0.3)], Block, 0.4, dark);
    mesh.solid(body.at([1.37, 0.3, 0.36]), Ball, [0.62; 3], iron);

    let head = body.at([0.0, 1.98, 0.3]).pitch(-0.42).scaled([1.15; 3]);
    mesh.solid(head, Ball, [0.76, 0.8, 0.76], iron);
    mesh.solid(head.at([0.0, -0.2, 0.31]), Block, [0.3, 0.08, 0.1], SEAM);
    mesh.solid(head.at([0.0, 0.3, 0.0]), Drum, [0.78, 0.16, 0.78], GOLD);
    for side in [-1.0, 1.0] {
        mesh.solid(head.at([side * 0.15, 0.03, 0.35]).roll(side * 0.35), Block, [0.22, 0.1, 0.12], Glowing(0xFFE060));
    }
    for point in 0..5 {
        let flicker = 0.58 + (stance.age * 9.0 + point as f32 * 2.4).sin() * 0.12;
        let tip = head.yaw(point as f32 * PI * 0.4).at([0.0, 0.36 + flicker * 0.5, 0.33]).pitch(0.2);
        mesh.solid(tip, Spike, [0.26, flicker, 0.2], FIRE);
    }

    let hand = striking_arm(mesh, stance, body.at([-1.15, 1.3, 0.0]), 1.1, dark);
    mesh.solid(hand, Ball, [0.6; 3], iron);
    mesh.solid(hand.at([0.0, 0.6, 0.0]), Block, [0.17, 2.2, 0.17], WOOD);
    mesh.solid(hand.at([0.0, 1.75, 0.0]), Block, [0.72, 0.72, 1.25], iron);
    for end in [-0.42, 0.42] {
        mesh.solid(hand.at([0.0, 1.75, end]), Block, [0.78, 0.78, 0.12], FIRE);
    }
}

/// An imp's head alone, for a crowd too large for bodies.
pub(crate) fn paint_wisp(mesh: &mut Mesh, place: Place) {
    mesh.solid(place, Ball, [0.5, 0.42, 0.46], Lit(0xE23C34));
    for side in [-1.0, 1.0] {
        mesh.solid(place.at([side * 0.24, 0.26, 0.0]).roll(side * -0.5), Spike, [0.16, 0.36, 0.16], BONE);
    }
}
