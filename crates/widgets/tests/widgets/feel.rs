//! Flashes, shakes, stops, arcs and the states that a game applies to its sprites.

use std::time::Duration;

use hitstop_core::{Color, ScreenEffects, anchor};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn hit() -> Hit {
    Hit::new([-500.0, 0.0], 10.0).target(7).without_combo()
}

#[test]
fn each_preset_has_its_flash_shake_and_stop() {
    let impact = |name| Impact::new(name).into();
    // The flash's colour and alpha, the shake's intensity and length, and the stop.
    let presets: [(Event, u32, f32, f32, u64, u128); 10] = [
        (hit().into(), 0xFFFFFF, 0.0, 0.003, 50, 0),
        (hit().heavy().into(), 0xFFFFFF, 0.2, 0.008, 100, 50),
        (hit().heavy().critical().into(), 0xFF8800, 0.25, 0.012, 120, 80),
        (hit().critical().kill().into(), 0xFF0044, 0.3, 0.02, 200, 0),
        (hit().heavy().kind("energy").into(), 0xFFFFFF, 0.0, 0.003, 50, 0),
        (hit().heavy().critical().without_feel().into(), 0, 0.0, 0.0, 0, 0),
        (Hurt::new(90.0, 100.0).into(), 0xFF0000, 0.4, 0.015, 100, 0),
        (impact("energy"), 0x4488FF, 0.2, 0.0, 0, 0),
        (impact("boss_stagger"), 0, 0.0, 0.025, 300, 0),
        (Event::block([0.0; 2]), 0, 0.0, 0.002, 30, 0),
    ];
    for (event, rgb, alpha, intensity, shake_ms, stop_ms) in presets {
        let mut rig = Rig::new();
        assert_pixel(&rig.send(event.clone()).picture(), [700, 400], Color::BLACK.mix(Color::hex(rgb), alpha), 1);
        let frames: Vec<_> = (0..400).map(|_| rig.frame(1)).collect();
        let peak = frames
            .iter()
            .map(|frame| (frame.offset.x.abs() / 1280.0).max(frame.offset.y.abs() / 720.0))
            .fold(0.0, f32::max);
        assert!(peak <= intensity && peak >= intensity * 0.3, "{event:?}: {peak}");
        assert_eq!(
            frames.iter().rposition(|frame| frame.offset.length() > 0.0).map_or(0, |last| last as u64 + 2),
            shake_ms,
            "{event:?}"
        );
        assert_eq!(400 - frames.iter().map(|frame| frame.world_dt).sum::<Duration>().as_millis(), stop_ms, "{event:?}");
    }
}

#[test]
fn a_kill_stops_only_its_target_a_critical_zooms_and_a_push_shakes_sideways() {
    let mut rig = Rig::new();
    assert_eq!(
        (rig.send(hit().kill()).frame(119).time_scale, rig.0.is_stopped(7), rig.0.is_stopped(8)),
        (1.0, true, false)
    );
    assert!(!rig.wait(1).0.is_stopped(7));
    assert_near(rig.wait(999).send(hit().critical()).frame(40).zoom, 1.02, 1e-4);
    let offset = rig.wait(999).send(Impact::new("push")).frame(30).offset;
    assert!(offset.x != 0.0 && offset.y == 0.0);
    let dodge = rig.wait(999).send(Impact::new("perfect_dodge")).frame(400);
    assert_near(dodge.world_dt.as_secs_f32(), 0.3 * 0.3 + 0.1, 1e-4);
}

#[test]
fn sounds_and_rumble_are_handed_to_the_host() {
    let mut rig = Rig::new();
    rig.send(hit().critical()).send(hit().kind("blocked")).send(hit().quiet());
    assert_eq!(rig.actions(), [r#"Sound { name: "hit_critical" }"#, r#"Sound { name: "clash" }"#]);
    let stunned = rig.wait(999).send(Event::player_stun(0.5)).frame(0);
    assert_eq!((stunned.rumble, stunned.screen), (0.5, ScreenEffects::NONE.with_aberration(0.01)));
    assert_eq!([rig.frame(149).rumble, rig.frame(1).rumble], [0.5, 0.0]);
    assert_eq!(rig.frame(50).screen, ScreenEffects::NONE);
}

#[test]
fn an_arc_points_from_the_player_at_the_attacker() {
    for (placement, reach) in [("ring", 104.0), ("edge", 594.0)] {
        let mut rig = Rig::calm(&format!("arcs.placement = '{placement}'\nbars.health.position = [0, -500]"));
        rig.send(Event::player([100.0, 100.0])).send(Hurt::new(90.0, 100.0).coming_from([300.0, 100.0]));
        let arc = rig.wait(50).extent(0xCC0000).unwrap();
        assert_near(arc.max.x, 640.0 + reach, 1.5);
        // Sixty degrees of a circle are as tall as its radius.
        assert_near(arc.size().y, 104.0, 3.0);
        assert_near(arc.at(anchor::CENTER).y, 360.0, 1.0);
        assert!(
            rig.wait(200).extent(0xCC0000).is_some()
                && rig.wait(75).extent(0x660000).is_some()
                && rig.wait(75).ink().is_none()
        );
    }
}

#[test]
fn continuous_damage_keeps_one_arc_up_and_pulses_it() {
    let mut rig = Rig::calm("");
    let mut red = |millis| {
        rig.send(Hurt::new(90.0, 100.0).coming_from([640.0, 0.0]))
            .wait(millis)
            .picture()
            .pixel(640, 260)
            .unwrap()
            .channels()[0]
    };
    let levels = [200, 200, 50, 50].map(&mut red);
    assert!(levels[..2] == [204; 2] && levels[2] < 130 && levels[3] == 204, "{levels:?}");
}

#[test]
fn enemies_are_tinted_for_wind_up_and_hitstun() {
    let mut rig = Rig::new();
    rig.send(Event::windup(3, 1.0));
    let yellow = Color::hex(0xFFFF00).faded(0.6);
    assert_eq!(
        [100, 100, 100, 100].map(|millis| rig.wait(millis).0.enemy_tint(3)),
        [yellow, Color::CLEAR, yellow, Color::CLEAR]
    );
    rig.send(Event::stun(3, 0.2));
    assert_eq!(
        [199, 2].map(|millis| rig.wait(millis).0.enemy_tint(3)),
        [Color::hex(0xFF8888).faded(0.5), Color::CLEAR]
    );
}

#[test]
fn a_dash_leaves_three_ghosts_blurs_and_blinks() {
    let mut rig = Rig::new();
    assert_ne!(rig.send(Event::dash([0.0; 2], [200.0, 0.0], 0.2)).frame(100).screen, ScreenEffects::NONE);
    let ghosts: Vec<_> = rig.0.ghosts().map(|ghost| (ghost.position.x, ghost.color)).collect();
    assert_eq!(
        ghosts,
        [(0.0, 0.3), (50.0, 0.3), (100.0, 0.2)].map(|(x, opacity)| (x, Color::hex(0x4444FF).faded(opacity)))
    );
    let blue = Color::hex(0x8888FF).faded(0.3);
    assert_eq!([1, 50, 50].map(|millis| rig.wait(millis).0.player_tint()), [blue, Color::CLEAR, Color::CLEAR]);
    assert_eq!((rig.frame(100).screen, rig.0.ghosts().count()), (ScreenEffects::NONE, 0));
}

#[test]
fn a_block_flashes_the_player_and_throws_sparks_at_the_attacker() {
    let mut rig = Rig::new();
    assert_eq!(
        rig.send(Event::player([300.0, 300.0])).send(Event::block([600.0, 300.0])).0.player_tint(),
        Color::WHITE
    );
    let sparks = rig.wait(120).ink().unwrap();
    assert!(sparks.min.x > 305.0 && sparks.min.y > 280.0 && sparks.max.y < 320.0, "{sparks:?}");
    assert_eq!(rig.0.player_tint(), Color::CLEAR);
}

#[test]
fn the_screen_hud_holds_still_unless_the_theme_gives_it_weight() {
    for weight in [0.0, 0.5] {
        let mut rig = Rig::themed(&format!("hud.shake_weight = {weight}"));
        let offset = rig.send(Resource::health(1.0, 2.0)).send(Impact::new("boss_stagger")).frame(40).offset;
        assert_near(rig.described(Role::Meter, "VITALITY").unwrap().min.x, 24.0 + offset.x * weight, 1e-3);
    }
}

#[test]
fn the_player_can_turn_the_rumble_down() {
    for (strength, wanted) in [(0.5, 0.25), (0.0, 0.0)] {
        let mut rig = Rig::new();
        rig.comfort(|comfort| comfort.rumble = strength).send(Hurt::new(90.0, 100.0));
        assert_eq!(rig.frame(10).rumble, wanted);
    }
}

#[test]
fn a_shorter_or_nan_effect_does_not_end_a_longer_one() {
    let dash = |seconds| Event::dash([0.0; 2], [9.0; 2], seconds);
    let cases = [
        (Event::invulnerable(2.0), dash(0.1)),
        (Event::invulnerable(2.0), Event::invulnerable(f32::NAN)),
        (Event::player_stun(2.0), Event::player_stun(0.1)),
    ];
    for (long, short) in cases {
        let mut rig = Rig::new();
        rig.comfort(|comfort| comfort.flash = 0.0).send(long).send(short);
        assert_eq!([1900, 200].map(|millis| rig.wait(millis).0.player_tint() == Color::CLEAR), [false, true]);
    }
}

#[test]
fn a_nan_camera_leaves_the_last_one_shaking() {
    let mut rig = Rig::new();
    rig.send(Event::camera([0.0; 2], 1.0)).send(Event::camera([f32::NAN; 2], 1.0));
    let offset = rig.send(Impact::new("boss_stagger")).frame(40).offset;
    let origin = rig.0.scene().project([0.0; 3]).unwrap();
    assert!(offset.length() > 1.0 && origin.abs_diff_eq(offset + hitstop_core::Vec2::from(MIDDLE), 1e-3));
}

#[test]
fn a_burst_flies_where_it_is_aimed() {
    let sparks = Rig::new().send(Burst::new("block", MIDDLE).direction([-1.0, 0.0])).wait(120).ink().unwrap();
    assert!(sparks.max.x < 635.0, "{sparks:?}");
}

#[test]
fn a_new_theme_keeps_the_players_settings() {
    let mut rig = Rig::new();
    rig.comfort(|comfort| comfort.shake = 0.0).0.set_theme(Theme::default());
    assert_eq!(rig.send(Impact::new("boss_stagger")).frame(40).offset.length(), 0.0);
}
