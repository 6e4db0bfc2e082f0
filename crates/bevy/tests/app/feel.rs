use std::time::Duration;

use bevy::{input::gamepad::GamepadRumbleRequest, prelude::*};
use bevy_hitstop::prelude::*;

use crate::rig::*;

/// The virtual milliseconds of a real second that starts with an impact.
fn second_after(impact: &'static str, speed: f32, feel: HudFeel) -> u128 {
    let mut rig = Rig::blind();
    rig.camera((Camera2d, HudCamera::default(), feel));
    rig.world().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
    rig.app.add_systems(Update, move |time: Res<Time<Virtual>>| assert_eq!(time.relative_speed(), speed));
    let before = rig.frames(3).world().resource::<Time<Virtual>>().elapsed();
    let after = rig.write(HudEvent::new(Impact::new(impact))).frames(100).world().resource::<Time<Virtual>>().elapsed();
    (after - before + Duration::from_micros(500)).as_millis()
}

#[test]
fn hit_stop_and_slow_motion_multiply_the_games_own_speed() {
    // A critical stops for 80 ms, and a special kill runs at 0.3 for 300 ms.
    assert_eq!(second_after("critical", 1.0, default()), 920);
    assert_eq!(second_after("critical", 0.5, default()), 460);
    assert_eq!(second_after("special_kill", 2.0, default()), 2 * (700 + 90));
    assert_eq!(second_after("critical", 1.0, HudFeel::default().with_time(false)), 1000);
}

#[test]
fn the_huds_timers_follow_virtual_time_through_a_pause() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, themed("values.t.type = 'timer'\nelements.e.text = '{t:0.00}'")));
    rig.world().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    assert_eq!(rig.frames(2).write(HudEvent::value("t", 3)).frames(1).frames(100).texts(camera), ["2.50"]);
    rig.world().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(rig.frames(100).texts(camera), ["2.50"]);
    rig.world().resource_mut::<Time<Virtual>>().unpause();
    assert_eq!(rig.frames(100).texts(camera), ["2.00"]);
}

#[test]
fn a_kill_marks_its_target_for_120_ms_and_rumbles_its_players_pad() {
    let mut rig = Rig::blind();
    let camera = rig.camera((Camera2d, HudCamera::default()));
    let ogre = rig.world().spawn(Plate::new(1.0, 1.0)).id();
    let second = Seat::new(1).unwrap();
    let pads = [HudPad::default(), HudPad::default().seat(second)]
        .map(|own| rig.world().spawn((Gamepad::default(), own)).id());
    rig.frames(2).write(HudHit::new(ogre, 9.0).kill().seat(second)).frames(1);
    let requests = rig.drain::<GamepadRumbleRequest>();
    assert!(matches!(requests[..], [GamepadRumbleRequest::Add { gamepad, .. }] if gamepad == pads[1]));
    assert!(rig.frames(10).world().entity(ogre).contains::<HitStopped>());
    assert_eq!(rig.world().resource::<Time>().delta(), FRAME);
    assert!(!rig.frames(1).world().entity(ogre).contains::<HitStopped>());

    rig.world().entity_mut(camera).insert(HudFeel::default().with_stopped(false).with_rumble(false));
    rig.frames(200).drain::<GamepadRumbleRequest>();
    assert!(rig.write(HudHit::new(ogre, 9.0).kill()).frames(1).drain::<GamepadRumbleRequest>().is_empty());
    assert!(!rig.world().entity(ogre).contains::<HitStopped>());
}
