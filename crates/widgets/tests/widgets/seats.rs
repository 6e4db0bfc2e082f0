//! Several players at one screen.

use std::time::Duration;

use hitstop_core::*;
use hitstop_widgets::*;

use crate::{elements::Probe, rig::*, soak::random_event};

fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

fn with_players(count: usize, toml: &str) -> Rig {
    let mut rig = Rig::calm(toml);
    for seat in Seat::all().take(count) {
        rig.0.send_to(seat, Resource::health(100.0 - seat.index() as f64, 100.0));
    }
    rig.wait(0);
    rig
}

/// What a seat's screen reader entries are, with their bounds.
fn described(rig: &mut Rig, seat: Seat) -> Vec<(String, Rect)> {
    let all = rig.wait(0).0.describe().into_iter();
    all.filter(|said| rig.0.scene().seat_of(said.node) == Some(seat))
        .map(|said| (said.label, rig.bounds(said.node)))
        .collect()
}

fn bounds_of(rig: &mut Rig, seat: Seat, label: &str) -> Option<Rect> {
    described(rig, seat).into_iter().find(|(said, _)| said.starts_with(label)).map(|(_, bounds)| bounds)
}

fn actions(rig: &mut Rig) -> Vec<String> {
    let all = std::iter::from_fn(|| rig.0.next_action_with_seat());
    all.map(|(seat, action)| format!("{}: {action:?}", seat.index())).collect()
}

#[test]
fn each_seats_widgets_stay_in_its_own_part_of_the_screen() {
    for (count, viewport) in
        [2, 3, 4].into_iter().flat_map(|count| [(count, [1280, 720]), (count, [960, 720]), (count, [1680, 720])])
    {
        let mut rig = with_players(count, "");
        rig.0.scene_mut().set_viewport(Viewport::new(viewport[0], viewport[1]));
        let part = rig.0.scene().canvas_size() * vec2(0.5, if count == 2 { 1.0 } else { 0.5 });
        for seat in Seat::all().take(count) {
            for event in
                [Combo::new().count(12).into(), Streak::new(3, 9).into(), Status::new("haste").into(), cards(3)]
            {
                rig.0.send_to(seat, event);
            }
        }
        for seat in Seat::all().take(count) {
            let area = Rect::new(part * vec2((seat.index() % 2) as f32, (seat.index() / 2) as f32), part);
            let all = described(rig.wait(600), seat);
            assert_eq!(all.len(), 8, "a tag, health, the combo, a panel, the statuses and three cards");
            for (label, bounds) in all {
                assert!(area.grown(1.0).contains(bounds.at(anchor::CENTER)), "{label} of {seat:?} is at {bounds:?}");
            }
        }
    }
}

#[test]
fn the_theme_places_scales_and_mirrors_a_seat() {
    let theme =
        "seats.two = { scale = 0.5, seat_1 = { corner = [0.5, 0.5], size = [0.25, 0.5], mirror = [true, true] } }";
    let mut rig = with_players(2, theme);
    // The bar is 280×28, 24 from its corner.
    assert_eq!(bounds_of(&mut rig, seat(0), "VITALITY"), rect(12.0, 12.0, 140.0, 14.0));
    assert_eq!(bounds_of(&mut rig, seat(1), "VITALITY"), rect(960.0 - 152.0, 720.0 - 26.0, 140.0, 14.0));
}

#[test]
fn a_player_has_their_own_combo_statuses_rumble_tint_and_sounds() {
    let mut rig = with_players(3, "");
    rig.0.send_to(seat(1), Hit::new(MIDDLE, 5.0));
    rig.0.send_to(seat(1), Status::new("haste"));
    rig.0.send_to(seat(2), Hurt::new(40.0, 100.0));
    rig.0.send_to(seat(2), Event::dash([0.0; 2], MIDDLE, 0.3));
    let frame = rig.frame(16);
    let each = |read: &dyn Fn(Seat) -> bool| Seat::all().map(read).collect::<Vec<_>>();
    assert_eq!(each(&|seat| rig.0.combo_of(seat) == 1), [false, true, false, false]);
    assert_eq!(each(&|seat| frame.rumble_of(seat) > 0.0), [false, false, true, false]);
    assert_eq!(each(&|seat| rig.0.player_tint_of(seat) != Color::CLEAR), [false, false, true, false]);
    assert_eq!(each(&|seat| rig.0.ghosts_of(seat).count() > 0), [false, false, true, false]);
    assert_eq!((frame.rumble, frame.screen.motion_blur(), rig.0.combo()), (0.0, Vec2::ZERO, 0));
    assert_eq!(actions(&mut rig), ["1: Sound { name: \"hit_light\" }", "2: Sound { name: \"hurt\" }"]);
    assert_eq!([0, 1, 2].map(|index| bounds_of(&mut rig, seat(index), "Haste").is_some()), [false, true, false]);
}

#[test]
fn arcs_ring_the_player_who_was_hurt() {
    let mut rig = with_players(2, "arcs.color = '#0f0'\nimpacts.hurt.shake.fraction = 0");
    rig.0.send_to(seat(0), Event::player([300.0, 400.0]));
    rig.0.send_to(seat(1), Event::player([500.0, 500.0]));
    rig.0.send_to(seat(1), Hurt::new(50.0, 100.0).coming_from([900.0, 500.0]));
    let arc = rig.wait(100).extent(0x00FF00).unwrap();
    // Its radius is 100 and it is 8 thick, at three quarters of its size.
    assert_near(arc.max.x, 500.0 + 104.0 * 0.75, 1.5);
    assert_near(arc.at(anchor::CENTER).y, 500.0, 1.0);
}

#[test]
fn one_players_menu_holds_only_that_player() {
    let mut rig = with_players(2, "");
    for seat in [seat(0), seat(1)] {
        rig.0.send_to(seat, cards(3));
    }
    let mut press = |index, inputs: &[Input]| {
        for &input in inputs {
            rig.wait(0).0.input_from(seat(index), input);
        }
        actions(&mut rig)
    };
    let [next, down] = [Direction::Next, Direction::Down].map(Input::Navigate);
    assert_eq!(press(1, &[next, Input::Options]), ["1: CardMenuOpened { id: 0 }"]);
    assert_eq!(press(0, &[next, down, Input::Confirm]), ["0: CardClicked { id: 1 }"]);
    assert_eq!(press(0, &[Input::Options]), ["0: CardMenuOpened { id: 1 }"]);
    assert_eq!(press(1, &[Input::Confirm]), ["1: CardMoved { id: 0, from: 0, to: 1 }"]);
    assert_eq!(press(0, &[down, Input::Confirm]), ["0: CardMoved { id: 1, from: 1, to: 2 }"]);
    let order =
        |index| rig.0.get(rig.0.find::<TriggerStrip>(seat(index)).unwrap()).unwrap().order().collect::<Vec<_>>();
    assert_eq!([order(0), order(1)], [[0, 2, 1], [1, 0, 2]]);
    let texts = rig.wait(400).texts();
    assert!(texts.contains(&"About 1".into()) && texts.contains(&"About 0".into()), "each has a tooltip");
}

#[test]
fn the_mouse_drags_a_card_in_a_scaled_and_mirrored_seat() {
    let mut rig = with_players(2, "");
    rig.0.send_to(seat(1), cards(3));
    let first = bounds_of(&mut rig, seat(1), "Card 0").unwrap();
    assert_near(first.at(anchor::CENTER).x, 1280.0, 0.1);
    let start = vec2(1270.0, first.at(anchor::CENTER).y);
    let held = bounds_of(rig.point(start).wait(1000), seat(1), "Card 0").unwrap().at(anchor::CENTER);
    assert_near(held.x, 1280.0 - 40.0 * 0.75, 0.5);
    let by = vec2(-50.0, 104.0 * 0.75);
    rig.input(Input::PointerDown(PointerButton::Primary)).point(start + by);
    assert_near(bounds_of(&mut rig, seat(1), "Card 0").unwrap().at(anchor::CENTER).distance(held + by), 0.0, 0.5);
    rig.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(actions(&mut rig), ["1: CardMoved { id: 0, from: 0, to: 1 }"]);
}

#[test]
fn a_seats_own_element_hears_of_its_player_and_of_the_world() {
    let mut rig = Rig::new();
    rig.0.add_to_each_seat(HudLayer::Screen, Probe::new).unwrap();
    rig.0.send_to(seat(2), Hit::new(MIDDLE, 2.0));
    rig.send(Hit::new(MIDDLE, 1.0)).send(Event::enemy_moved(7, MIDDLE));
    let told = |index| Some(rig.0.get(rig.0.find::<Probe>(seat(index))?).unwrap().told.join(", "));
    assert_eq!([0, 1, 2].map(told), [Some("hit 1 at 0, moved 7".into()), None, Some("hit 2 at 0, moved 7".into())]);
}

#[test]
fn when_the_others_leave_the_first_player_has_the_screen_as_before() {
    let mut rig = with_players(1, "");
    rig.send(cards(3)).send(Status::new("haste")).send(Streak::new(1, 2)).send(Boss::new("King", 1.0, 2.0)).wait(9000);
    let (alone, nodes) = (rig.picture(), rig.0.scene().stats().nodes);
    for seat in Seat::all().skip(1) {
        rig.0.send_to(seat, cards(2));
    }
    assert!(rig.wait(500).picture() != alone && rig.shows("P4"));
    assert_eq!(rig.send(Event::leave(seat(1))).0.seats().collect::<Vec<_>>(), [seat(0), seat(2), seat(3)]);
    rig.send(Event::leave(seat(2))).send(Event::leave(seat(3))).wait(2000);
    assert!(rig.picture() == alone);
    assert_eq!(rig.0.scene().stats().nodes, nodes);
}

#[test]
fn bosses_keep_clear_of_the_bottom_row() {
    let mut rig = with_players(4, "");
    for id in 0..2 {
        rig.send(Boss::new(format!("Twin {id}"), 1.0, 2.0).id(id));
    }
    for seat in [seat(2), seat(3)] {
        rig.0.send_to(seat, Event::heavy(1, 9.0, 9.0));
    }
    let [left, right] = [2, 3].map(|index| bounds_of(&mut rig, seat(index), "Heavy").unwrap());
    assert!(left.max.x < rig.described(Role::Meter, "Twin 0").unwrap().min.x);
    assert!(right.min.x > rig.described(Role::Meter, "Twin 1").unwrap().max.x);
}

#[test]
fn a_script_names_seats_and_refuses_one_that_makes_no_sense() {
    let event = Event::from(Hit::new(MIDDLE, 5.0)).for_seat(seat(3));
    let line = Script::line(Duration::ZERO, &event);
    assert!(line.ends_with(r#","seat":3}"#) && !Script::line(Duration::ZERO, &Event::reset()).contains("seat"));
    assert_eq!(Script::parse(&line, &Theme::default()).unwrap().events().next().unwrap().1, &event);
    let fault = |line: &str| Script::parse(line, &Theme::default()).unwrap_err().to_string();
    assert!(fault(&line.replace(":3}", ":4}")).contains("must be from 0 to 3"));
    assert!(fault(r#"{"t":0,"event":"enemy_gone","id":1,"seat":1}"#).contains("only an event about a player"));
    assert!(Seat::new(4).is_err());
}

#[test]
fn an_event_is_still_read_from_a_compact_format() {
    assert_eq!(serde_json::from_str::<Event>(r#"["enemy_gone", 7]"#).unwrap(), Event::enemy_gone(7));
}

#[test]
fn four_players_in_a_wild_fight_stay_within_the_budget() {
    let mut rig = Rig::new();
    let mut rng = fastrand::Rng::with_seed(4);
    let mut target = hitstop_testkit::offscreen(320, 180);
    let inputs = [Input::Navigate(Direction::Next), Input::Options, Input::Confirm, Input::Cancel];
    for step in 0..3000 {
        let seat = seat(rng.usize(..4));
        match rng.u8(..100) {
            0 => rig.0.send(Event::leave(seat)),
            1..12 => _ = rig.0.input_from(seat, inputs[rng.usize(..4)]),
            12..16 => _ = rig.0.input(Input::PointerMoved(vec2(rng.f32() * 320.0, rng.f32() * 180.0))),
            _ => rig.0.send_to(seat, random_event(&mut rng, true)),
        }
        if step % 5 == 0 {
            target.prepare(rig.wait(rng.u64(..40)).0.scene_mut()).unwrap();
            assert!(target.renderer().stats().draw_calls <= 40);
        }
    }
}

#[test]
fn a_menu_in_a_seat_opens_where_it_is_asked_to_and_is_dismissed_when_the_hud_hides() {
    let mut rig = with_players(4, "");
    let menu = rig.0.add((HudLayer::Screen, seat(3)), parts::Menu::new).unwrap();
    let mut open_at = |at: [f32; 2]| {
        rig.0.with(menu, |menu, context| menu.open(context.scene_mut(), at, ["A", "B"])).unwrap().unwrap();
        rig.described(Role::Menu, "").unwrap()
    };
    assert_near(open_at([900.0, 500.0]).min.distance(vec2(900.0, 500.0)), 0.0, 1.0);
    assert_near(open_at([5000.0; 2]).max.distance(vec2(1280.0, 720.0)), 0.0, 1.0);
    rig.send(Event::visible(false));
    assert!(actions(&mut rig)[0].ends_with("outcome: Dismissed }") && !rig.0.get(menu).unwrap().is_open());
}

#[test]
fn a_late_hit_shows_but_does_not_bring_back_a_player_who_has_left() {
    let mut rig = with_players(2, "");
    rig.send(Event::leave(seat(1))).0.send_to(seat(1), Hit::new(MIDDLE, 37.0));
    assert_eq!((rig.texts(), rig.0.seats().count()), (vec!["37".into(), "VITALITY".into()], 1));
    rig.0.send_to(seat(1), Resource::health(1.0, 1.0));
    assert_eq!(rig.0.seats().count(), 2);
}

#[test]
fn seats_keep_apart_and_clear_of_the_boss_in_an_enlarged_ui_on_a_narrow_screen() {
    let mut rig = with_players(4, "");
    let mut settings = Settings::default();
    settings.ui_scale = 1.5;
    rig.send(Event::settings(settings)).send(Boss::new("King", 1.0, 2.0));
    rig.0.scene_mut().set_viewport(Viewport::new(1024, 768));
    for seat in [seat(2), seat(3)] {
        rig.0.send_to(seat, Event::heavy(1, 9.0, 9.0));
    }
    let [left, right] = [2, 3].map(|index| bounds_of(&mut rig, seat(index), "Heavy").unwrap());
    let boss = rig.described(Role::Meter, "King").unwrap();
    assert!(left.max.x < boss.min.x && boss.min.x < right.min.x, "{left:?} {boss:?} {right:?}");
}
