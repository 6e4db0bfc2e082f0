//! The HUD under a perspective camera.

use hitstop_core::*;
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{
    crowds::{numbers, plates},
    rig::*,
};

/// From two units up, looking along the ground, so that a unit at a depth of 10 is 36 units of the canvas.
fn first_person(toml: &str) -> Rig {
    let mut rig = Rig::calm(toml);
    rig.send(Event::perspective_camera([0.0, 2.0, 0.0], [0.0, 2.0, -1.0], 90.0));
    rig
}

fn ahead(depth: f32) -> Vec3 {
    vec3(0.0, 2.0, -depth)
}

#[test]
fn a_circle_round_the_camera_and_a_lane_from_behind_it_cover_their_ground_and_no_sky() {
    let circle = Telegraph::circle([0.0, 0.0, 3.0], 13.0);
    let lane = Telegraph::rectangle([0.0, 0.0, 30.0], [0.0, -1.0], 40.0, 2.0);
    for (telegraph, is_wide) in [(circle, true), (lane, false)] {
        let mut rig = first_person("");
        let picture = rig.send(telegraph.duration(9.0)).wait(100).picture();
        // Both end ten ahead, which is 72 under the horizon.
        let lit = bounds_of(&picture, |color| color != Color::BLACK).unwrap();
        assert_near(lit.min.y, 432.0, 1.0);
        assert_eq!(lit.max.y, 720.0);
        assert_near(lit.size().x, if is_wide { 1280.0 } else { 360.0 }, 2.0);
        assert!(count_near(&picture, Color::hex(0xFF4444), 40) < 12_000, "its border is a line");
    }
}

#[test]
fn plates_and_numbers_shrink_and_fade_with_depth_but_not_as_far_as_the_player() {
    let theme = "distance = { full_within = 10, smallest = 0.25, fade_from = 2, fade_to = 6, faintest = 0 }\n";
    for toml in ["", "declutter.enabled = false"] {
        let seen = |depth: f32, player: f32| {
            let mut rig = first_person(&(theme.to_owned() + toml));
            rig.send(Event::player(ahead(player) - Vec3::X * player));
            rig.send(Enemy::new(1, ahead(depth), 1.0, 1.0).elite()).wait(100);
            let ink = rig.ink().unwrap();
            assert!(
                ink.size().distance(plates(&rig.0)[0].rect.size()) < 1.5
                    && ink.min.distance(plates(&rig.0)[0].rect.min) < 1.5
            );
            let bare = rig.send(Hit::new(ahead(depth), 77.0).without_combo().without_feel()).wait(300);
            [plates(&bare.0)[0], numbers(&bare.0)[0]].map(|label| vec2(label.rect.size().x, label.opacity))
        };
        let near = seen(5.0, 1.0);
        for (depth, player, scale, opacity) in
            [(10.0, 1.0, 1.0, 1.0), (20.0, 1.0, 0.5, 1.0), (50.0, 1.0, 0.25, 0.25), (50.0, 50.0, 1.0, 1.0)]
        {
            for (far, near) in seen(depth, player).into_iter().zip(near) {
                assert!((far / near).distance(vec2(scale, opacity)) < 0.01, "{toml}: {far} and {near} at {depth}");
            }
        }
    }
}

#[test]
fn the_nearer_plate_keeps_its_place_and_without_decluttering_lies_on_top() {
    let enemies = |rig: &mut Rig, [first, second]: [f32; 2]| {
        rig.send(Enemy::new(1, ahead(first), 1.0, 1.0).elite().name("One").color(Color::hex(0x00FF00)));
        rig.send(Enemy::new(2, ahead(second), 1.0, 1.0).elite().name("Two").color(Color::hex(0x0000FF)));
        rig.wait(1500);
    };
    let mut sorted = first_person("declutter.enabled = false");
    for (depths, nearer, color) in [([5.0, 9.0], 1, 0x00FF00), ([9.0, 5.0], 2, 0x0000FF), ([5.0, 9.0], 1, 0x00FF00)] {
        let mut stacked = first_person("");
        enemies(&mut stacked, depths);
        let at_home = plates(&stacked.0).into_iter().find(|label| label.rect.at(anchor::BOTTOM) == vec2(640.0, 310.0));
        assert_eq!(at_home.unwrap().target, Some(nearer));

        enemies(&mut sorted, depths);
        assert_pixel(&sorted.picture(), [640, 306], Color::hex(color), 70);
        assert_eq!(sorted.texts().last().unwrap(), ["One", "Two"][nearer as usize - 1]);
    }
}

#[test]
fn a_hidden_enemys_plate_and_numbers_fade_and_come_back() {
    for toml in ["", "declutter.enabled = false"] {
        let mut rig = first_person(&format!("numbers.kinds.default.life_ms = 9000\n{toml}"));
        let enemy = || Enemy::new(1, ahead(8.0), 1.0, 2.0).elite().name("Lurker");
        let opacities = |rig: &mut Rig| {
            [plates(&rig.0), numbers(&rig.0)].map(|labels| labels.first().map_or(0.0, |label| label.opacity))
        };
        rig.send(enemy()).send(Event::windup(1, 20.0));
        rig.send(Hit::new(ahead(8.0), 5.0).target(1).without_combo().without_feel()).wait(500);
        assert_eq!(opacities(rig.send(enemy().hidden(true)).wait(100)), [0.5; 2]);
        assert_eq!(rig.send(enemy()).wait(100).ink(), None);
        assert_eq!(opacities(rig.send(enemy().hidden(false)).wait(200)), [1.0; 2]);

        // One that dies behind a wall takes its secret with it, and leaves its id as new.
        rig.send(enemy().hidden(true)).wait(200).send(Event::enemy_gone(1)).wait(100);
        assert_eq!(rig.ink(), None);
        rig.wait(9000).send(enemy()).send(Hit::new(ahead(8.0), 5.0).target(1)).wait(100);
        assert_eq!(opacities(&mut rig), [1.0; 2]);
        rig.send(Event::reset()).send(enemy().hidden(true)).wait(0);
        assert_eq!(rig.ink(), None);
    }
}

#[test]
fn a_script_has_a_perspective_camera_in_place_of_a_flat_one() {
    let parse = |fields: &str| Script::parse(&format!(r#"{{"t": 0, "event": "camera", {fields}}}"#), &Theme::default());
    let mut rig = Rig::new();
    parse(r#""eye": [0, 2, 0], "target": [0, 2, -1], "fov": 90"#)
        .unwrap()
        .play()
        .update(&mut rig.0, Default::default());
    assert!(rig.0.scene().project([1.0, 0.0, -10.0]).unwrap().distance(vec2(676.0, 432.0)) < 0.01);
    for (fields, cause) in [
        (r#""eye": [0, 2, 0]"#, "`target`"),
        (r#""center": [0, 0], "fov": 50"#, "`center`"),
        (r#""eye": [1, 1, 1], "target": [1, 1, 1]"#, "same point"),
        (r#""eye": [1, 1, 1], "target": [0, 0, 0], "fov": 200"#, "degrees"),
    ] {
        let message = parse(fields).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn sparks_shrink_with_depth_and_do_not_give_away_a_hidden_enemy() {
    let sparks = |depth: f32, is_hidden: bool| {
        let mut rig =
            Rig::themed("distance.smallest = 0.25\nimpacts.critical = { flash.alpha = 0, vignette.alpha = 0 }");
        rig.send(Event::perspective_camera([0.0, 2.0, 0.0], [0.0, 2.0, -1.0], 90.0));
        rig.0.remove_all::<DamageNumbers>();
        rig.send(Enemy::new(1, ahead(depth), 1.0, 1.0).hidden(is_hidden)).wait(1000);
        rig.send(Hit::new(ahead(depth), 50.0).target(1).critical().without_combo()).wait(200);
        rig.ink().map_or(0.0, |ink| ink.size().y)
    };
    let near = sparks(5.0, false);
    assert!(near > 30.0 && sparks(60.0, false) < near * 0.4, "{near}");
    assert_eq!(sparks(5.0, true), 0.0);
}
