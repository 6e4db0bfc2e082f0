//! Gauges of every form. Expected areas and extents come from geometry.

use std::f32::consts::PI;

use hitstop_core::{Color, Rect, Vec2};
use hitstop_testkit::count_near;
use hitstop_widgets::*;

use crate::{art::*, rig::*};

const FILL: u32 = 0xFF0000;
const TRAIL: u32 = 0x00FF00;
const TRACK: u32 = 0x0000FF;
const COST: u32 = 0xFFFF00;
const LOW: u32 = 0xFF00FF;
const SHIELD: u32 = 0x00FFFF;

/// A bar named `gauge`, 200 square at (100, 100), with no border.
fn rig(form: &str) -> Rig {
    let toml = format!(
        "[images]\nhalf = 'half.svg'\ncyan.tint = '#0FF'
         [bars.gauge]\nposition = [100, 100]\nshow_label = false\nloss_flash.ms = 0\ncost.color = '#FF0'\nshield = 'cyan'
         cost_text.color = '#FFF'\nlow = {{ threshold = 0.2, fill = '#F0F' }}
         [bars.gauge.bar]\nsize = [200, 200]\nborder = 0\nbackground = '#00F'\nfill = '#F00'\ntrail = '#0F0'\n{form}"
    );
    let half = svg(20, 20, "<path d='M0 0H20V10H0Z' fill='#FFF'/>");
    Rig(Hud::new(theme_of(&toml, &[("half.svg", half.as_bytes())]).unwrap()))
}

fn at(level: f64) -> Resource {
    Resource::new("gauge", level, 100.0)
}

fn area(rig: &mut Rig, rgb: u32) -> f32 {
    count_near(&rig.picture(), Color::hex(rgb), 110) as f32
}

#[test]
fn a_bar_fills_in_each_direction() {
    for (direction, wanted) in [
        ("right", rect(100.0, 100.0, 50.0, 200.0)),
        ("left", rect(250.0, 100.0, 50.0, 200.0)),
        ("up", rect(100.0, 250.0, 200.0, 50.0)),
        ("down", rect(100.0, 100.0, 200.0, 50.0)),
        ("outward", rect(175.0, 100.0, 50.0, 200.0)),
        ("clockwise", rect(200.0, 100.0, 100.0, 100.0)),
        ("counterclockwise", rect(100.0, 100.0, 100.0, 100.0)),
    ] {
        assert_eq!(rig(&format!("direction = '{direction}'")).send(at(25.0)).extent(FILL), wanted, "{direction}");
    }
}

#[test]
fn a_leading_edge_ends_the_fill_unless_it_is_full_or_empty() {
    for (form, level, wanted) in [
        ("", 50.0, rect(194.0, 100.0, 6.0, 200.0)),
        ("direction = 'up'", 25.0, rect(100.0, 250.0, 200.0, 6.0)),
        ("", 1.0, rect(100.0, 100.0, 2.0, 200.0)),
        ("", 100.0, None),
        ("", 0.0, None),
    ] {
        let mut rig = rig(&format!("edge = '#F80'\nedge_width = 6\n{form}"));
        assert_eq!(rig.send(at(level)).extent(0xFF8800), wanted, "{form} at {level}");
    }
}

#[test]
fn a_chamfer_cuts_the_corners_of_a_panel_and_of_a_card() {
    let mut rig = Rig::themed("parts.menu = { background = '#F00', border = 0, chamfer = [40, 0, 20, 0] }");
    let panel = rig.0.add(HudLayer::Overlay, parts::Panel::solid).unwrap().node();
    rig.0.scene_mut().edit(panel).unwrap().size([200.0; 2]);
    assert_near(area(rig.wait(10), FILL), 40_000.0 - 800.0 - 200.0, 60.0);

    let card = |chamfer: u32| {
        let mut rig = Rig::themed(&format!(
            "strip = {{ face = '#F00', peek = 20, radius = 0, border = 0, sheen = 0, chamfer = {chamfer} }}"
        ));
        area(rig.send(Event::triggers([Card::new(1, "")])).wait(2000).wait(2000), FILL)
    };
    assert_near(card(0) - card(20), 4.0 * 200.0, 4.0 * 20.0);
}

#[test]
fn each_outline_has_its_area() {
    let ring = PI * (100.0 * 100.0 - 70.0 * 70.0);
    for (form, wanted) in [
        ("shape = 'orb'", PI * 100.0 * 100.0),
        ("shape = 'ring'\nthickness = 30", ring),
        ("shape = 'ring'\nthickness = 30\nstart = -120\ndegrees = 240", ring * 2.0 / 3.0),
        ("chamfer = [40, 0, 60, 0]", 40_000.0 - 800.0 - 1800.0),
        ("slant = 30", 40_000.0),
        ("mask = 'half'", 20_000.0),
    ] {
        assert_near(area(rig(form).send(at(100.0)), FILL), wanted, wanted * 0.015);
    }
    let leaning = rig("slant = 30").send(at(100.0)).extent(FILL).unwrap();
    assert_near(leaning.size().x, 200.0 + 200.0 * 30f32.to_radians().tan(), 3.0);
}

#[test]
fn trail_shield_cost_and_low_take_their_shares_of_every_form() {
    for form in [
        "direction = 'up'",
        "direction = 'outward'",
        "slant = -20",
        "shape = 'orb'\ndirection = 'clockwise'",
        "shape = 'ring'\nthickness = 40",
        "shape = 'ring'\nthickness = 40\ndegrees = 180\ndirection = 'counterclockwise'",
        "mask = 'half'",
        "pips = { count = 10, size = [40, 40], gap = 0 }",
    ] {
        let mut rig = rig(form);
        let whole = area(rig.send(at(100.0)), FILL);
        let mut assert_shares = |event: Event, shares: &[(u32, f32)]| {
            let picture = rig.send(event).wait(150).picture();
            for &(rgb, wanted) in shares {
                let found = count_near(&picture, Color::hex(rgb), 110) as f32 / whole;
                assert!((found - wanted).abs() < 0.015, "{form}: {rgb:06X} has {found}, not {wanted}");
            }
        };
        assert_shares(at(60.0).into(), &[(FILL, 0.6), (TRAIL, 0.4), (TRACK, 0.0)]);
        assert_shares(Event::cost("gauge", 20.0), &[(FILL, 0.4), (COST, 0.2)]);
        assert_shares(Event::cost("gauge", 0.0), &[(COST, 0.0)]);
        assert_shares(at(60.0).shield(30.0).into(), &[(FILL, 0.3), (SHIELD, 0.3)]);
        assert_shares(at(10.0).shield(0.0).into(), &[(FILL, 0.0), (LOW, 0.1)]);
    }
}

#[test]
fn pips_follow_the_maximum_and_show_quarters() {
    let mut rig = rig("smooth = false\npips = { worth = 4, size = [20, 20], gap = 5, steps = 4 }");
    assert_eq!(rig.send(Resource::new("gauge", 12.0, 12.0)).extent(FILL), rect(100.0, 100.0, 70.0, 20.0));
    assert_eq!(rig.send(Resource::new("gauge", 20.0, 20.0)).extent(FILL), rect(100.0, 100.0, 120.0, 20.0));
    // A quarter shows for as long as any of it is left.
    for (current, quarters) in [(10.0, 10.0), (9.0, 9.0), (8.1, 9.0), (8.0, 8.0)] {
        assert_eq!(area(rig.send(Resource::new("gauge", current, 20.0)), FILL), quarters * 100.0, "{current}");
    }
    // Eight fit in a row, and a thousand still stay inside.
    assert_eq!(rig.send(Resource::new("gauge", 40.0, 40.0)).extent(FILL), rect(100.0, 100.0, 195.0, 45.0));
    let all = rig.send(Resource::new("gauge", 4000.0, 4000.0)).ink().unwrap();
    assert_eq!(all.union(Rect::new([100.0; 2], [200.0; 2])).size(), Vec2::splat(200.0));
}

#[test]
fn a_cast_bar_that_is_set_in_every_frame_ends_exactly_full() {
    for form in ["", "smooth = false"] {
        let mut rig = rig(form);
        for frame in 0..60 {
            rig.send(at(f64::from(frame) / 0.6)).wait(16);
        }
        assert_eq!(rig.send(at(100.0)).extent(FILL), rect(100.0, 100.0, 200.0, 200.0), "{form}");
    }
}

#[test]
fn enemies_bosses_and_menus_take_the_same_forms() {
    let hearts = "size = [200, 20], border = 0, fill = '#F00', pips = { worth = 10, gap = 5 }";
    let mut rig = Rig::calm(&format!("enemies.elite.bar = {{ {hearts} }}"));
    assert_eq!(area(rig.send(Enemy::new(1, MIDDLE, 30.0, 30.0).elite()), FILL), 3.0 * 400.0);
    assert_eq!(area(rig.send(Enemy::new(1, MIDDLE, 50.0, 50.0)), FILL), 5.0 * 400.0);
    let mut rig = Rig::calm(&format!("boss.bar = {{ {hearts} }}"));
    assert_eq!(area(rig.send(Boss::new("", 40.0, 40.0)), FILL), 4.0 * 400.0);

    let mut rig = Rig::calm("parts.progress = { size = [100, 100], shape = 'orb', border = 0, fill = '#F00' }");
    let bar =
        rig.0.add(HudLayer::Screen, |scene, parent, skin| parts::ProgressBar::new(scene, parent, skin, "")).unwrap();
    rig.0.get_mut(bar).unwrap().set(hitstop_feel::Moment::ZERO, 0.5);
    assert_near(area(&mut rig, FILL), PI * 2500.0 / 2.0, 60.0);
}
