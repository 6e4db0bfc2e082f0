//! Nameplates in company: stacking, teams, the target, statuses and telegraphs.

use hitstop_core::*;
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{
    crowds::{numbers, plates},
    rig::*,
};

/// Where an elite's bar has its bottom edge, with its enemy in the middle.
const ELITE_HOME: Vec2 = vec2(640.0, 310.0);

fn elite(id: u64) -> Enemy {
    Enemy::new(id, MIDDLE, 50.0, 100.0).elite()
}

fn plate(rig: &mut Rig, id: u64) -> Rect {
    plates(&rig.wait(0).0).iter().find(|label| label.target == Some(id)).unwrap().rect
}

#[test]
fn plates_on_one_spot_stack_apart_by_priority_and_go_home_when_they_can() {
    let mut rig = Rig::new();
    rig.send(Enemy::new(1, [640.0, 350.0], 5.0, 9.0).look("neutral"))
        .send(elite(2).team(Team::Ally))
        .wait(1000)
        .send(elite(3));
    let [neutral, ally, enemy] = [1, 2, 3].map(|id| plate(rig.wait(400), id));
    assert_eq!(enemy.at(anchor::BOTTOM), ELITE_HOME);
    assert!(!enemy.overlaps(ally) && !enemy.overlaps(neutral) && !ally.overlaps(neutral));

    rig.send(Event::target(2)).wait(1000);
    assert_near(plate(&mut rig, 2).at(anchor::CENTER).y, ELITE_HOME.y - 4.0, 0.1);
    assert!(!plate(&mut rig, 2).overlaps(plate(&mut rig, 3)));
    rig.send(Event::enemy_gone(2)).wait(2000);
    assert_eq!(plate(&mut rig, 3).at(anchor::BOTTOM), ELITE_HOME);
}

#[test]
fn of_equals_the_nearer_to_the_player_keeps_its_place() {
    for (player_x, nearer) in [(100.0, 1), (1200.0, 2)] {
        let mut rig = Rig::new();
        rig.send(Event::player([player_x, 360.0]));
        for (id, x) in [(1, 630.0), (2, 650.0)] {
            rig.send(Enemy::new(id, [x, 360.0], 1.0, 2.0).elite());
        }
        assert_eq!(plate(&mut rig, nearer).max.y, ELITE_HOME.y);
        assert_ne!(plate(&mut rig, 3 - nearer).max.y, ELITE_HOME.y);
    }
}

#[test]
fn a_plate_that_has_moved_far_has_a_line_back_to_its_enemy() {
    let mut rig = Rig::themed("declutter.plates = { stem = '#0F0', reach = [0, 110] }");
    rig.send(Event::player([640.0, 300.0])).send(elite(1));
    let moved = plate(&mut rig, 1);
    let stem = bounds_of(&rig.picture(), |color| color.channels()[1] > 100 && color.channels()[0] < 30).unwrap();
    assert!(moved.max.y < 300.0 - 26.0);
    assert_near(stem.min.y, moved.max.y, 1.5);
    assert_near(stem.max.y, ELITE_HOME.y, 1.5);
}

#[test]
fn with_no_room_plates_drop_their_names_and_then_hide_but_the_target_and_warnings_show() {
    let mut rig = Rig::new();
    for id in 0..200 {
        rig.send(elite(id).name(format!("Foe {id}")));
    }
    rig.send(Event::target(199)).send(Event::windup(198, 9.0)).wait(500);
    let names = rig.texts();
    let shown = plates(&rig.0).len();
    assert!(
        names.contains(&"Foe 199".into()) && (5..shown).contains(&names.len()) && shown < 60,
        "{names:?} of {shown}"
    );
    assert!(rig.extent(0xFFFF00).is_some());
}

#[test]
fn a_team_a_named_look_or_a_colour_sets_one_plate_apart() {
    let theme =
        "enemies.looks.cursed = { color = '#123456', name_color = '#654321', always = true }\nenemies.name.size = 30";
    let cases = [
        (elite(1).team(Team::Ally), 0x35C46A),
        (elite(1).team(Team::Neutral), 0xD8D8D8),
        (elite(1).team(Team::Ally).look("Cursed"), 0x123456),
        (elite(1).look("cursed").name("Hex"), 0x654321),
        (elite(1).look("cursed").color(Color::hex(0xABCDEF)), 0xABCDEF),
        (Enemy::new(1, MIDDLE, 1.0, 1.0).look("cursed"), 0x123456),
    ];
    for (enemy, rgb) in cases {
        let mut rig = Rig::themed(theme);
        assert!(
            rig.send(enemy.clone()).send(Enemy::new(1, MIDDLE, 1.0, 1.0)).wait(500).extent(rgb).is_some(),
            "{enemy:?}"
        );
        rig.send(elite(1).team(Team::Enemy).look("").color(Color::CLEAR));
        assert!(rig.extent(rgb).is_none() && rig.extent(0xFF2020).is_some(), "{enemy:?}");
    }
    // Colour is not the only sign of a team.
    assert!(Rig::new().send(elite(1).team(Team::Ally)).ink().unwrap().min.x < 640.0 - 32.0 - 8.0);
}

#[test]
fn a_script_names_teams_looks_importance_and_the_target_and_refuses_a_slip() {
    let parse = |line: &str| {
        Script::parse(&format!("{{\"t\":0,{line}}}"), &Theme::default())
            .map(|script| script.events().next().unwrap().1.clone())
    };
    let enemy = r#""event":"enemy","id":1,"pos":[640,360],"current":50,"max":100,"rank":"elite""#;
    assert_eq!(
        parse(&format!(r##"{enemy},"team":"ALLY","color":"#f00""##)).unwrap(),
        elite(1).team(Team::Ally).color(Color::hex(0xFF0000)).into()
    );
    assert_eq!(
        parse(r#""event":"hit","pos":[640,360],"damage":1,"importance":"Tick""#).unwrap(),
        Hit::new(MIDDLE, 1.0).tick().into()
    );
    assert_eq!(parse(r#""event":"target""#).unwrap(), Event::target(None));
    assert!(parse(&format!(r#"{enemy},"look":"aly""#)).unwrap_err().to_string().ends_with("did you mean `ally`?"));
    assert!(parse(r#""event":"telegraph","pos":[0,0],"reach":9,"look":"x""#).is_err());
}

#[test]
fn the_target_is_framed_and_shows_even_at_full_health() {
    let mut rig = Rig::themed("enemies.target.color = '#0FF'");
    rig.send(Event::target(1)).send(Enemy::new(1, MIDDLE, 9.0, 9.0));
    assert!(rig.wait(9000).extent(0x00FFFF).unwrap().size().x > 48.0 + 16.0);
    assert_eq!(rig.send(Event::target(None)).ink(), None);
}

#[test]
fn statuses_wrap_to_their_plate_and_the_least_important_become_a_count() {
    let mut rig = Rig::themed("statuses.kinds.doom = { priority = 5, color = '#0F0' }");
    rig.send(elite(1));
    for nth in 0..6 {
        rig.send(Status::new(format!("minor {nth}")).target(1).stacks(10 + nth));
    }
    assert!(plate(&mut rig, 1).size().x <= 64.0 && rig.texts().len() == 6);
    rig.send(Status::new("doom").target(1).stacks(66)).send(Status::new("late").target(1).stacks(77).priority(9));
    let mut texts = rig.texts();
    texts.sort();
    assert_eq!(texts, ["+3", "10", "11", "12", "66", "77"]);
    let top = plate(&mut rig, 1).min.y;
    assert_eq!(
        rig.point([650.0, top + 9.0]).point([661.0, top + 9.0]).wait(300).texts()[6..],
        ["+3", "minor 3", "minor 4", "minor 5"]
    );
    rig.send(Status::new("doom").target(1).stacks(0)).send(Status::new("late").target(1).stacks(0));
    assert!(rig.input(Input::PointerLeft).shows("15") && !rig.shows("+3"));
}

#[test]
fn the_players_statuses_wrap_too() {
    let mut rig = Rig::new();
    for nth in 0..20 {
        rig.send(Status::new(nth.to_string()));
    }
    assert_eq!((rig.texts(), rig.ink().unwrap().size().x), (vec!["+5".into()], 8.0 * 42.0 - 6.0));
}

#[test]
fn numbers_and_plates_keep_off_a_player_and_the_combo_fades_over_one() {
    let mut rig = Rig::new();
    rig.send(Event::player([640.0, 310.0]))
        .send(elite(1).name("Warden"))
        .send(Hit::new([640.0, 330.0], 250.0).target(1).quiet());
    for _ in 0..8 {
        let player = Rect::centered([48.0, 52.0]).moved([640.0, 310.0]);
        assert!(numbers(&rig.wait(90).0).iter().chain(&plates(&rig.0)).all(|label| !label.rect.overlaps(player)));
    }
    rig.send(Combo::new().count(5)).wait(200);
    let digit = rig.extent(0xFFFFFF).unwrap();
    assert_eq!(rig.send(Event::player(digit.at(anchor::CENTER))).extent(0xFFFFFF), None);
    assert_eq!(rig.send(Event::player([1000.0, 360.0])).extent(0xFFFFFF), Some(digit));
}

#[test]
fn numbers_keep_off_a_games_own_nodes_on_the_screen_layer() {
    let mut rig = Rig::new();
    let screen = rig.0.layer(HudLayer::Screen);
    let map = Rect::new([560.0, 220.0], [160.0, 120.0]);
    rig.0.scene_mut().add(screen, Shape::new(Color::BLACK)).unwrap().position(map.min).size(map.size());
    rig.send(Hit::new(MIDDLE, 250.0).quiet());
    for _ in 0..5 {
        assert!(!numbers(&rig.wait(100).0)[0].rect.overlaps(map));
    }
}

#[test]
fn a_pile_of_telegraphs_leaves_the_ground_in_sight() {
    let red_of = |count: u32, toml: &str| {
        let mut rig = Rig::themed(toml);
        rig.comfort(|comfort| comfort.flash_limit = false).send(Telegraph::circle([200.0, 200.0], 60.0).duration(1.0));
        for nth in 0..count {
            let from = vec2(640.0, 360.0) - Vec2::from_angle(nth as f32) * 40.0;
            let heading = vec2(640.0, 360.0) - from;
            let shapes = [
                Telegraph::circle(from, 90.0),
                Telegraph::cone(from, heading, 200.0, 1.0),
                Telegraph::rectangle(from, heading, 200.0, 50.0),
            ];
            rig.send(shapes[nth as usize % 3].clone().duration(1.0));
        }
        let picture = rig.wait(990).picture();
        [[640, 360], [200, 200]].map(|[x, y]| f32::from(picture.pixel(x, y).unwrap().channels()[0]) / 255.0)
    };
    // Alone, a fill of 30% over one of 10% covers 37%.
    for count in [2, 5, 30] {
        let [pile, alone] = red_of(count, "");
        assert!((0.37..0.58).contains(&pile) && (alone - 0.37).abs() < 0.01, "{pile} of {count}, {alone}");
    }
    assert!(red_of(30, "declutter.enabled = false")[0] > 0.95);
}

#[test]
fn a_telegraph_can_have_a_look_or_a_colour_of_its_own() {
    let circle = Telegraph::circle(MIDDLE, 90.0);
    for (telegraph, rgb) in
        [(circle.clone().look("unblockable"), 0xD070FF), (circle.color(Color::hex(0x00FF80)), 0x00FF80)]
    {
        let mut rig = Rig::new();
        assert!(rig.send(telegraph).extent(rgb).is_some() && rig.extent(0xFF4444).is_none());
    }
}

#[test]
fn plates_keep_off_the_screen_hud_and_those_that_must_show_stay_on_the_screen() {
    let mut rig = Rig::new();
    rig.send(Resource::health(80.0, 100.0)).send(Event::target(1)).wait(100);
    for (id, pos) in [(1, [150.0, 90.0]), (2, [800.0, 40.0]), (3, [310.0, 95.0])] {
        rig.send(Enemy::new(id, pos, 1.0, 2.0).elite());
    }
    rig.send(Event::windup(2, 5.0)).wait(600);
    let health = Rect::new([24.0, 24.0], [280.0, 28.0]);
    for id in 1..=3 {
        let rect = plate(&mut rig, id);
        assert!(rect.min.y >= 0.0 && !rect.overlaps(health), "{id}: {rect:?}");
    }
}

#[test]
fn plates_follow_a_camera_that_moves_in_a_pause() {
    let mut rig = Rig::new();
    for id in 0..3 {
        rig.send(Enemy::new(id, [500.0 + id as f32 * 140.0, 360.0], 1.0, 2.0).elite());
    }
    rig.wait(500).send(Event::pause(true)).wait(100).send(Event::camera(MIDDLE, 0.1)).wait(16).wait(16);
    let [a, b, c] = [0, 1, 2].map(|id| plate(&mut rig, id));
    assert!(!a.overlaps(b) && !b.overlaps(c) && !a.overlaps(c));
}

#[test]
fn a_great_blow_among_small_ones_is_at_once_at_full_strength_and_size() {
    let blow = |earlier: &[f64], gap_ms| {
        let mut rig = Rig::new();
        rig.send(elite(1));
        for &damage in earlier {
            rig.send(Hit::new(MIDDLE, damage).target(1)).wait(gap_ms);
        }
        rig.send(Hit::new(MIDDLE, 5000.0).target(1)).wait(60);
        numbers(&rig.0).into_iter().find(|label| label.amount >= 5000.0).unwrap()
    };
    let alone = blow(&[], 0);
    for label in [blow(&[100.0; 3], 120), blow(&[9.0], 80)] {
        assert_eq!(label.opacity, 1.0);
        assert_near(label.rect.size().y, alone.rect.size().y, 0.1);
    }
}
