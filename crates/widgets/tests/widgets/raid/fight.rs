//! The events of the raid. The benchmark plays this same file.

use std::time::Duration;

use hitstop_core::{Camera, Vec2, Vec3};
use hitstop_widgets::{hitstop_feel::Seed, *};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const TELEGRAPHS: u64 = 10;
const STATUSES: [&str; 3] = ["burn", "poison", "chill"];
/// Each status is applied again this often, shortly before it would end.
const STATUS_FRAMES: u64 = 300;

/// They circle their homes, which are spread over a little more than the camera sees. It is in metres.
fn position(id: u64, frame: u64) -> Vec3 {
    let dice = Seed(id);
    let home = Vec2::new(dice.between(0, -26.0, 26.0), dice.between(1, -30.0, 8.0));
    on_ground(home + Vec2::from_angle(frame as f32 * FRAME_SECONDS * dice.between(2, -1.5, 1.5) + id as f32))
}

fn on_ground(at: Vec2) -> Vec3 {
    Vec3::new(at.x, 0.0, at.y)
}

pub(super) fn start(elites: u64) -> Hud {
    let mut hud = Hud::new(Theme::default());
    hud.send(Resource::health(80.0, 100.0));
    hud.send(Resource::energy(60.0, 100.0));
    hud.send(Boss::new("The Cinder King", 70.0, 100.0).title("Last of the Furnace Lords"));
    hud.send(Event::triggers((0..4).map(|id| Card::new(id, "Ember").icon("flame"))));
    hud.send(Streak::new(12, 30));
    hud.send(Event::heavy(3, 600.0, 600.0));
    for id in 0..elites {
        hud.send(Enemy::new(id, position(id, 0), 100.0, 100.0).elite().name(format!("Warden {id}")).posture(0.3));
        for name in STATUSES {
            hud.send(Status::new(name).target(id).duration(5.5));
        }
    }
    hud
}

/// Each elite is hit about once a second.
pub(super) fn play_frame(hud: &mut Hud, elites: u64, frame: u64) {
    let due = |each: u64, frames: u64| frame * each / frames..(frame + 1) * each / frames;
    let seconds = frame as f32 * FRAME_SECONDS;
    let center = on_ground(Vec2::from_angle(seconds * 0.5) * 2.0);
    hud.send(Event::player(center));
    for id in 0..elites {
        hud.send(Event::enemy_moved(id, position(id, frame)));
    }
    for serial in due(elites, 60) {
        let dice = Seed(serial).with(1);
        let id = dice.0 % elites;
        let hit = Hit::new(position(id, frame), dice.between(0, 10.0, 999.0).round().into()).target(id);
        hud.send(if serial % 10 == 0 { hit.critical() } else { hit });
        hud.send(
            Enemy::new(id, position(id, frame), dice.between(1, 5.0, 100.0).into(), 100.0)
                .posture(dice.between(2, 0.0, 0.85)),
        );
    }
    for serial in due(elites * 3, STATUS_FRAMES) {
        hud.send(Status::new(STATUSES[serial as usize % 3]).target(serial / 3 % elites).duration(5.5));
    }
    // Each lasts two seconds. A hit-stop would hold them, and pile them up.
    hud.send(Event::world_step(Duration::from_secs_f32(FRAME_SECONDS)));
    for serial in due(TELEGRAPHS, 120) {
        hud.send(Telegraph::circle(position(serial, frame), 3.0).duration(2.0));
    }
    hud.send(Event::cooldown(0, 1.0 - (seconds / 4.0).fract()));

    let feel = hud.update(Duration::from_secs_f32(FRAME_SECONDS));
    hud.set_camera(feel.shake(Camera::perspective(center + Vec3::new(0.0, 14.0, 16.0), center, 0.9)));
    while hud.next_action().is_some() {}
}
