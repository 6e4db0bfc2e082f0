use hitstop_core::Color;
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn blow() -> Hit {
    Hit::new([-500.0, 0.0], 10.0).without_feel()
}

#[test]
fn hits_count_until_the_timer_ends() {
    let mut rig = Rig::new();
    rig.send(blow())
        .send(blow())
        .send(blow().kind("blocked"))
        .send(blow().kind("heal"))
        .send(blow().quiet())
        .wait(2999);
    assert_eq!((rig.0.combo(), rig.texts()), (2, vec!["COMBO".into(), "2".into()]));
    assert_eq!(rig.wait(1).0.combo(), 0);
    assert!(rig.wait(100).shows("2"), "it is still dropping");
    assert_eq!(rig.send(blow()).0.combo(), 1);
    assert_eq!(rig.wait(3200).texts(), [""; 0]);
}

#[test]
fn a_pause_stops_the_timer_and_a_hit_stop_does_not() {
    let mut rig = Rig::new();
    rig.send(blow()).send(Event::pause(true));
    assert_eq!((rig.frame(10_000).world_dt.as_nanos(), rig.0.combo()), (0, 1));
    rig.send(Event::pause(false)).wait(2950).send(Impact::new("critical"));
    assert_eq!((rig.frame(50).time_scale, rig.0.combo()), (0.0, 0));
}

#[test]
fn each_tier_has_its_colour_and_background() {
    for (count, color) in [(9, 0xFFFFFF), (10, 0xFFD700), (24, 0xFFD700), (25, 0xFF8800), (50, 0xFF2020)] {
        let picture = Rig::new().send(Combo::new().count(count)).wait(1000).picture();
        assert!(count_near(&picture, Color::hex(color), 0) > 600, "{count}");
    }
    let boxed = Rig::themed("combo = { softness = 0, tiers.warm.background = '#123456' }")
        .send(Combo::new().count(10))
        .wait(1000)
        .picture();
    assert!(count_near(&boxed, Color::hex(0x123456), 0) > 5000);
    let mut rig = Rig::new();
    let [first, second] = [1000, 100].map(|millis| rig.send(Combo::new().count(100)).wait(millis).picture());
    assert!(
        pixels(&first).zip(pixels(&second)).filter(|(a, b)| distance(a.2, b.2) > 16).count() > 1500,
        "the fire moves"
    );
}

#[test]
fn the_number_ends_100_from_the_right_edge_and_punches_to_1_3() {
    let mut rig = Rig::calm(
        "combo.tiers.warm = { background = '#0000', glow = '#0000', burst = '' }\ncombo.label.color = '#0F0'",
    );
    let punched = rig.send(Combo::new().count(20)).extent(0xFFD700).unwrap();
    let settled = rig.wait(150).extent(0xFFD700).unwrap();
    assert_near(punched.size().y / settled.size().y, 1.3, 0.04);
    assert_near(settled.max.x, 1180.0, 12.0);
    assert_near((settled.min.y + settled.max.y) * 0.5, 360.0, 1.0);
    assert!(
        rig.extent(0x00FF00).unwrap().max.y + 5.0 < punched.min.y,
        "the label and the punch are clear of each other's outlines"
    );
}

#[test]
fn it_shakes_from_25_and_pulses_in_its_last_second() {
    let sway = |count, start, span| {
        let mut rig = Rig::themed(
            "combo.punch.from = 1\ncombo.tiers = { warm.burst = '', hot = { burst = '', glow_pulse_ms = 0 } }",
        );
        let first = rig.send(Combo::new().count(count)).wait(start).picture();
        first != rig.wait(span).picture()
    };
    assert_eq!([sway(24, 10, 30), sway(25, 10, 30), sway(25, 100, 30)], [false, true, false]);
    assert_eq!([sway(5, 1800, 199), sway(5, 2010, 100), sway(5, 2010, 200)], [false, true, false]);
}

#[test]
fn the_multiplier_and_scaling_show_once_set_and_end_with_the_combo() {
    let mut rig = Rig::new();
    rig.send(Combo::new().multiplier(1.5)).send(blow().kind("normal")).wait(1000);
    assert_eq!(rig.texts(), ["COMBO", "1", "x1.5"]);
    assert_eq!(rig.send(Combo::new().count(7).scaling(50.0)).texts(), ["COMBO", "7", "x1.5", "DMG: 50%"]);
    assert_eq!(rig.wait(4000).send(Combo::new().count(2)).texts(), ["COMBO", "2"]);

    let mut preset = Rig::themed("combo.scaling_by_hits = [100, 90, 80, 70, 60, 50]");
    assert_eq!([5, 6, 40].map(|count| preset.send(Combo::new().count(count)).shows("DMG: 50%")), [false, true, true]);
}
