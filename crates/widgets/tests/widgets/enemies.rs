//! Overhead stacks, bosses, telegraphs and statuses.

use hitstop_core::{Camera, Color, Image, Picture, anchor};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn minion(health: f64) -> Enemy {
    Enemy::new(1, [300.0, 300.0], health, 100.0)
}

#[test]
fn a_minions_bar_shows_for_three_seconds_after_damage_then_fades() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(minion(100.0)).ink(), None);
    assert_eq!(rig.send(minion(50.0)).wait(3000).ink(), rect(276.0, 254.0, 48.0, 6.0));
    assert_eq!(rig.extent(0xCC0000), rect(277.0, 255.0, 23.0, 4.0));
    let faded = rig.send(minion(50.0)).wait(250).picture().pixel(280, 256).unwrap().channels()[0];
    assert!((100..130).contains(&faded), "restating its health is no damage");
    assert_eq!(rig.wait(250).ink(), None);
    assert_eq!(rig.send(minion(40.0)).wait(100).send(minion(100.0)).wait(200).ink(), None);
}

#[test]
fn a_bar_follows_its_enemy_and_the_camera_in_the_same_frame() {
    let mut rig = Rig::new();
    rig.send(minion(50.0))
        .wait(16)
        .send(Event::enemy_moved(1, [5000.0, 300.0]))
        .send(Event::enemy_moved(99, MIDDLE))
        .wait(16);
    rig.0.set_camera(Camera::flat([5100.0, 300.0], 2.0));
    assert_eq!(
        bounds_of(&draw(rig.0.scene_mut(), 1280, 720), |color| color != Color::BLACK),
        rect(416.0, 314.0, 48.0, 6.0)
    );
}

#[test]
fn an_elites_stack_runs_posture_health_name_stars_mark() {
    let mut rig = Rig::themed("enemies = { name.color = '#0FF', stars.color = '#0F0', name.size = 20 }");
    rig.send(minion(100.0).elite().name("Warden").posture(0.5)).send(Event::stun(1, 0.499));
    assert_eq!((rig.extent(0x666666).map(|bar| bar.max), rig.extent(0x00FF00)), (Some([332.0, 250.0].into()), None));
    rig.wait(9000).send(Event::stun(1, 0.5)).send(Event::windup(1, 0.4)).wait(300);
    let stack = [0xFFD700, 0xFF2020, 0x00FFFF, 0x00FF00, 0xFFFF00].map(|rgb| rig.extent(rgb).unwrap());
    assert!(stack.windows(2).all(|pair| pair[1].max.y <= pair[0].min.y), "{stack:?}");
    assert_eq!(stack[0].size().to_array(), [32.0, 4.0]);
    assert_eq!(
        (rig.wait(200).extent(0x00FF00), rig.extent(0xFFFF00), rig.texts()),
        (None, None, vec!["Warden".into()])
    );
}

#[test]
fn posture_turns_orange_and_shakes_from_90_percent_and_a_stagger_pops_up() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(minion(100.0).elite().posture(0.89)).extent(0xFF8800), None);
    let lefts: Vec<_> =
        (0..8).map(|_| rig.send(minion(100.0).posture(0.9)).wait(13).extent(0xFF8800).unwrap().min.x).collect();
    assert!(lefts.iter().all(|left| (left - 268.0).abs() <= 2.0) && lefts.iter().any(|left| *left != lefts[0]));
    assert_eq!(rig.send(Event::stagger(1)).send(Event::stagger(55)).texts(), ["STAGGERED"]);
}

#[test]
fn a_target_removed_as_it_is_hit_leaves_only_its_number() {
    let mut rig = Rig::new();
    rig.send(minion(50.0).elite().name("Warden")).send(Status::new("burn").target(1).stacks(2)).wait(16);
    rig.send(Event::enemy_gone(1))
        .send(Hit::new([300.0; 2], 9.0).target(1).quiet())
        .send(Event::enemy_gone(1))
        .send(Event::windup(1, 1.0));
    assert_eq!((rig.texts(), rig.wait(800).ink()), (vec!["9".into()], None));
}

#[test]
fn the_boss_bar_has_its_place_phases_name_and_title() {
    let mut rig =
        Rig::themed("boss = { divider = '#0F0', bar.border_color = '#00F', title.color = '#0FF', title.size = 20 }");
    rig.send(Boss::new("King", 100.0, 100.0).title("The Last"));
    assert_eq!(
        (rig.extent(0x0000FF), rig.texts()),
        (rect(340.0, 660.0, 600.0, 20.0), vec!["The Last".into(), "King".into()])
    );
    let dividers = rig.extent(0x00FF00).unwrap();
    assert_near(dividers.min.x, 343.0 + 198.0 - 1.5, 0.6);
    assert_near(dividers.max.x, 343.0 + 396.0 + 1.5, 0.6);
    let [title, name] = [0x00FFFF, 0xFFD700].map(|rgb| rig.extent(rgb).unwrap());
    assert!(name.max.y < title.min.y && title.max.y < 654.0);
    assert_near(
        rig.send(Boss::new("King", 50.0, 100.0).thresholds([0.25])).extent(0x00FF00).unwrap().at(anchor::CENTER).x,
        343.0 + 148.5,
        0.6,
    );
}

#[test]
fn twin_bosses_share_the_width_and_a_frame_can_be_an_image() {
    let mut rig = Rig::new();
    let frame = Picture::new(&Image::from_rgba(1, 1, &[0, 255, 0, 255]).unwrap());
    rig.0.set_skin(rig.0.skin().with_art("boss_frame", frame));
    rig.send(Boss::new("A name that is much too long for half of the screen to hold", 1.0, 1.0).id(1))
        .send(Boss::new("Queen", 1.0, 1.0).id(2));
    let [frames, names] = [0x00FF00, 0xFFD700].map(|rgb| rig.extent(rgb).unwrap());
    assert!(frames.size().x > 900.0 && frames.min.x > 0.0 && names.min.x >= frames.min.x);
    assert_pixel(&rig.picture(), [640, 670], Color::BLACK, 0);
    assert_eq!(rig.send(Event::stagger(2)).actions(), [r#"Sound { name: "stagger" }"#]);
    assert_eq!(rig.send(Event::enemy_gone(1)).texts(), ["Queen"]);
}

#[test]
fn telegraphs_fill_over_their_charge_time() {
    let (circle, right) = (Telegraph::circle(MIDDLE, 100.0), [1.0, 0.0]);
    let shapes = [
        (circle, [540.0, 260.0, 200.0, 200.0], [590.0, 310.0, 100.0, 100.0]),
        (
            Telegraph::cone(MIDDLE, right, 100.0, 60f32.to_radians()),
            [640.0, 310.0, 100.0, 100.0],
            [640.0, 335.0, 50.0, 50.0],
        ),
        (Telegraph::rectangle(MIDDLE, right, 200.0, 40.0), [640.0, 340.0, 200.0, 40.0], [640.0, 340.0, 100.0, 40.0]),
    ];
    for (telegraph, whole, half) in shapes {
        let mut rig = Rig::themed("telegraph.fill = '#0F0'");
        rig.send(telegraph.attacker(4)).wait(250);
        for (found, wanted) in [(rig.ink().unwrap(), whole), (rig.extent(0x00FF00).unwrap(), half)] {
            [found.min.x, found.min.y, found.size().x, found.size().y]
                .into_iter()
                .zip(wanted)
                .for_each(|(found, wanted)| assert_near(found, wanted, 4.0));
        }
        assert_eq!(rig.send(Event::stun(4, 0.1)).wait(120).ink(), None);
    }
}

#[test]
fn statuses_show_stacks_and_timers_and_end() {
    let mut rig = Rig::new();
    rig.send(Status::new("rage").stacks(4)).send(Status::new("poison").duration(2.5).description("It stings."));
    assert_eq!([0, 600, 1900].map(|millis| rig.wait(millis).texts().join(" ")), ["4 3s", "4 2s", "4"]);
    assert_eq!(rig.send(Status::new("Rage").stacks(5)).texts(), ["5"]);
    assert_eq!(rig.point([1240.0, 40.0]).wait(300).texts(), ["5", "Rage"]);
    assert_eq!(rig.send(Status::new("rage").stacks(0)).wait(0).wait(0).ink(), None);

    rig.send(minion(50.0)).send(Status::new("burn").target(1).duration(9.0).description("It burns.")).wait(0);
    assert_eq!(rig.point([300.0, 242.0]).wait(300).texts(), ["Burning", "It burns."]);
}

#[test]
fn a_timer_reads_whole_seconds_exactly_and_removing_an_absent_status_changes_nothing() {
    let mut rig = Rig::new();
    rig.send(Status::new("rage").duration(15.0));
    for left in (1..15).rev() {
        assert_eq!(rig.wait(1000).texts(), [format!("{left}s")]);
    }
    (1..limits::STATUSES).for_each(|index| rig.0.send(Status::new(index.to_string())));
    assert_eq!(rig.send(Status::new("absent").stacks(0)).texts(), ["1s", "+17"]);
}

#[test]
fn a_boss_with_no_id_is_known_by_its_name() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(Boss::new("A", 1.0, 2.0).title("First")).send(Boss::new("B", 1.0, 1.0)).texts(), ["B"]);
    rig.send(Boss::new("B", 1.0, 1.0).id(3))
        .send(Event::enemy_moved(3, MIDDLE))
        .send(Status::new("burn").target(3).stacks(7));
    assert_eq!(rig.texts(), ["7", "B"]);
    assert_eq!(rig.send(Event::remove(HudWidget::Bosses)).ink(), None);
}
