//! The health bar, the energy meter and the game's own bars.

use hitstop_core::Color;
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

/// The health bar is 280×28 at (24, 24), with a border of 3.
const INSIDE: f32 = 274.0;
/// Half white over the background of #1A1A1A.
const TRAIL: u32 = 0x8D8D8D;

fn fill_end(rig: &mut Rig, row: u32, is_fill: impl Fn([u8; 4]) -> bool) -> f32 {
    let picture = rig.picture();
    (0..320).rfind(|&x| is_fill(picture.pixel(x, row).unwrap().channels())).map_or(0.0, |x| x as f32 + 1.0)
}

fn health_end(rig: &mut Rig) -> f32 {
    fill_end(rig, 30, |[red, green, ..]| red > 120 && green < 60)
}

#[test]
fn the_health_bar_appears_at_its_value_with_its_gradient() {
    let mut rig = Rig::new();
    assert_eq!(rig.ink(), None);
    rig.send(Resource::health(50.0, 100.0));
    assert_eq!(
        (rig.extent(0x444444).map(|rect| rect.max), health_end(&mut rig)),
        (Some([304.0, 52.0].into()), 27.0 + INSIDE / 2.0)
    );
    assert_eq!(rig.texts(), ["VITALITY"]);
    let picture = rig.picture();
    assert_pixel(&picture, [27, 38], Color::hex(0xCC0000), 1);
    assert_pixel(&picture, [163, 38], Color::hex(0xFF2020), 1);
    assert_pixel(&picture, [164, 38], Color::hex(0x1A1A1A), 0);
}

#[test]
fn the_trail_waits_half_a_second_from_the_last_hit_then_runs_at_200() {
    let mut rig = Rig::new();
    let trail_end = |rig: &mut Rig| {
        fill_end(rig, 38, |color| distance(Color::rgba(color[0], color[1], color[2], 255), Color::hex(TRAIL)) <= 1)
    };
    rig.send(Resource::health(100.0, 100.0))
        .send(Resource::health(80.0, 100.0))
        .wait(400)
        .send(Resource::health(40.0, 100.0));
    assert_eq!(trail_end(rig.wait(500)), 301.0);
    assert_near(health_end(&mut rig), 27.0 + INSIDE * 0.4, 0.5);
    assert_eq!(trail_end(rig.wait(250)), 251.0);
    assert_eq!(trail_end(rig.wait(600)), 0.0);
}

#[test]
fn a_loss_flashes_and_only_a_tenth_or_more_shakes() {
    for (left, shakes) in [(95.0, false), (90.0, true)] {
        let mut rig = Rig::new();
        rig.send(Resource::health(100.0, 100.0)).send(Resource::health(left, 100.0));
        assert_pixel(&rig.picture(), [100, 38], Color::WHITE, 0);
        let corners: Vec<_> = (0..9).map(|_| rig.wait(10).extent(0x444444).unwrap().max).collect();
        assert!(corners.iter().all(|corner| (corner.x - 304.0).abs() <= 3.0 && (corner.y - 52.0).abs() <= 3.0));
        assert_eq!(corners.iter().any(|corner| corner.to_array() != [304.0, 52.0]), shakes);
    }
}

#[test]
fn low_health_pulses_in_step_with_a_vignette_that_leaves_the_centre_clear() {
    let mut rig = Rig::new();
    assert_pixel(&rig.send(Resource::health(26.0, 100.0)).picture(), [1279, 719], Color::BLACK, 0);
    let mut rig = Rig::new();
    let bright = rig.send(Resource::health(25.0, 100.0)).picture();
    let dim = rig.wait(250).picture();
    assert_pixel(&bright, [27, 38], Color::hex(0x880000), 2);
    assert_pixel(&bright, [1279, 719], Color::rgba(38, 0, 0, 255), 1);
    assert_pixel(&dim, [1279, 719], Color::rgba(23, 0, 0, 255), 1);
    assert!(dim.pixel(80, 38).unwrap().channels()[0] < bright.pixel(80, 38).unwrap().channels()[0] - 50);
    assert_pixel(&bright, [760, 400], Color::BLACK, 0);
    assert_same(&rig.wait(250).picture(), &bright, 0, "one pulse later");
}

#[test]
fn regeneration_a_shield_and_the_figures_can_be_shown() {
    let mut rig = Rig::themed("bars.health.numeric = true\nbars.default.shield = '#00F'");
    rig.send(Resource::health(49.2, 100.0).incoming(10.0).shield(25.0));
    // Three tenths of green over the background.
    assert_near(rig.extent(0x125F12).unwrap().size().x, INSIDE * 0.1, 1.0);
    // The shield's frame lies over the border, which is 3 wide.
    assert_eq!(rig.extent(0x0000FF).unwrap().size().round().to_array(), [(INSIDE * 0.25 + 6.0).round(), 28.0]);
    assert_eq!(rig.texts(), ["VITALITY", "50/100"]);
}

#[test]
fn odd_values_fill_the_bar_sensibly() {
    let mut rig = Rig::themed("bars.health.low.threshold = 0");
    let cases = [
        (150.0, 100.0, 1.0),
        (-20.0, 100.0, 0.0),
        (50.0, 100.0, 0.5),
        (f64::NAN, 100.0, 0.5),
        (50.0, 200.0, 0.25),
        (5.0, 0.0, 0.0),
        (3e12, 4e12, 0.75),
    ];
    for (current, max, share) in cases {
        let end = health_end(rig.send(Resource::health(current, max)).wait(3_600_000));
        assert_near(end, if share > 0.0 { 27.0 + INSIDE * share } else { 0.0 }, 0.5);
    }
}

#[test]
fn the_energy_meter_glows_when_full_dims_when_low_and_has_an_edge_as_it_refills() {
    let mut rig = Rig::new();
    let blue_beside = |rig: &mut Rig| rig.picture().pixel(130, 94).unwrap().channels()[2];
    rig.send(Resource::energy(100.0, 100.0));
    assert_eq!(rig.described(Role::Meter, "ENERGY"), rect(24.0, 72.0, 220.0, 20.0));
    let (least, most) = (blue_beside(&mut rig), blue_beside(rig.wait(1000)));
    assert_near(f32::from(most) / f32::from(least), 2.0, 0.1);

    rig.send(Resource::energy(20.0, 100.0));
    assert_pixel(&rig.picture(), [40, 82], Color::WHITE, 0);
    assert_eq!(blue_beside(rig.wait(100)), 0);
    assert_pixel(&rig.picture(), [66, 82], Color::hex(0x2244AA), 0);
    assert_eq!(
        rig.wait(400).send(Resource::energy(50.0, 100.0)).wait(500).extent(0x88AAFF),
        rect(130.0, 74.0, 4.0, 16.0)
    );
}

#[test]
fn a_cost_is_marked_and_blinks_when_it_cannot_be_paid() {
    let mut rig = Rig::themed("bars.default.cost.color = '#0F0'");
    rig.send(Resource::energy(50.0, 100.0)).send(Event::cost("energy", 25.0));
    assert_eq!((rig.wait(300).extent(0x00FF00), rig.shows("-25")), (rect(80.0, 74.0, 54.0, 16.0), true));
    assert!(rig.extent(0xFF4444).unwrap().min.x > 244.0);
    rig.send(Event::cost("energy", 75.0));
    let blinks = [299, 2, 300].map(|millis| rig.wait(millis).extent(0x00FF00));
    assert_eq!(blinks, [rect(26.0, 74.0, 162.0, 16.0), None, rect(26.0, 74.0, 162.0, 16.0)]);
    assert_eq!(rig.send(Event::cost("energy", 0.0)).texts(), ["ENERGY"]);
}

#[test]
fn segments_are_filled_partial_or_empty() {
    let picture = Rig::themed("bars.energy.segments.count = 5").send(Resource::energy(50.0, 100.0)).picture();
    for (x, rgb) in [(40, 0x4488FF), (68, 0x0A0A1A), (90, 0x4488FF), (120, 0x223366), (148, 0x1A1A2A), (220, 0x1A1A2A)]
    {
        assert_pixel(&picture, [x, 82], Color::hex(rgb), 0);
    }
}

#[test]
fn the_games_own_bars_stack_and_can_be_removed() {
    let mut rig = Rig::new();
    rig.send(Resource::new("stamina", 1.0, 2.0)).send(Resource::new("Heat", 1.0, 2.0));
    let [first, second] = ["STAMINA", "Heat"].map(|label| rig.described(Role::Meter, label).unwrap());
    assert!(first.min.y > 92.0 && second.min.y > first.max.y + 10.0);
    assert_eq!(rig.send(Event::remove_bar("stamina")).described(Role::Meter, "Heat"), Some(first));
    (0..20).for_each(|index| {
        _ = rig.send(Resource::new(index.to_string(), 1.0, 2.0)).send(Event::remove_bar(index.to_string())).wait(0)
    });
    (0..20).for_each(|index| rig.0.send(Resource::new(index.to_string(), 1.0, 2.0)));
    assert!(matches!(rig.0.take_error(), Some(hitstop_core::Error::Limit { limit: limits::BARS, .. })));
}
