//! `is_at_rest` is true when nothing would change, and only then.

use std::time::Duration;

use fastrand::Rng;
use hitstop_core::{Camera, Input, Offscreen, PointerButton, Viewport};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::{pictures::everything, rig::*};

/// Updates and prepares for as long as a host that sleeps at rest would, and says whether it came to rest.
fn settles(hud: &mut Hud, target: &mut Offscreen) -> bool {
    target.prepare(hud.scene_mut()).unwrap();
    (0..200).any(|_| {
        hud.is_at_rest() || {
            hud.update(Duration::from_millis(100));
            target.prepare(hud.scene_mut()).unwrap();
            false
        }
    })
}

#[track_caller]
fn assert_stays(hud: &mut Hud, what: &str) {
    for millis in [0, 16, 400, 5000] {
        let frame = hud.update(Duration::from_millis(millis));
        hud.scene_mut().update().unwrap();
        assert!(!hud.scene().needs_redraw() && frame.rumble == 0.0 && frame.zoom == 1.0, "{what}, after {millis} ms");
    }
}

#[test]
fn a_hud_that_says_it_is_at_rest_stays_as_it_is() {
    let (rng, mut target) = (&mut Rng::with_seed(9), offscreen(1280, 720));
    let mut rig = Rig::new();
    rig.send(cards(9)).send(Boss::new("King", 1.0, 2.0).id(9)).send(Streak::new(1, 9)).send(Status::new("rage"));
    rig.send(Enemy::new(1, MIDDLE, 1.0, 2.0).elite()).send(Status::new("burn").target(1));
    for step in 0..300 {
        let choice = rng.u8(..12);
        let hud = &mut rig.0;
        match choice {
            0 | 1 => target.resize(rng.u32(300..1400), rng.u32(200..900)).unwrap(),
            2 => hud.send(Event::pause(rng.bool())),
            3 => hud.send(Hit::new(MIDDLE, 9.0).target(1).critical()),
            4 => hud.send(Telegraph::circle(MIDDLE, 90.0)),
            5 => hud.send(Status::new("haste").duration(3.0)),
            6 => hud.set_camera(Camera::flat(MIDDLE, 0.5 + rng.f32() * 2.0)),
            7 => {
                let card = hud.strip().card_node(rng.u64(..12));
                _ = hud.scene_mut().set_focus(card);
            }
            8 => _ = hud.input(rng.choice([Input::Options, Input::Cancel, Input::PointerLeft]).unwrap()),
            9 => {
                let at = hud.scene().to_pixels(rng.choice([[20.0, 300.0], [340.0, 36.0], [640.0, 290.0]]).unwrap());
                hud.input(Input::PointerMoved(at));
            }
            10 => hud.send(Event::dash(MIDDLE, [0.0; 2], 0.3)),
            _ => hud.send(Hurt::new(50.0 + rng.f64() * 40.0, 100.0)),
        }
        assert!(settles(hud, &mut target), "step {step}, choice {choice}");
        assert_stays(hud, &format!("step {step}, choice {choice}"));
    }
}

#[test]
fn a_paused_fight_comes_to_rest_and_wakes_when_it_is_told_something() {
    let (mut rig, mut target) = (Rig::new(), offscreen(1280, 720));
    everything().play().update(&mut rig.0, Duration::from_millis(2530));
    // These three pulse on the UI clock for as long as they last.
    rig.send(Resource::health(90.0, 100.0)).send(Event::cost("energy", 0.0)).send(Event::enemy_gone(10));
    assert!(settles(&mut rig.send(Event::pause(true)).0, &mut target));
    assert!(rig.shows("128") && rig.shows("BLOCKED"));
    assert_stays(&mut rig.0, "in a pause");
    assert!(!rig.send(Event::enemy_moved(4, [9.0; 2])).0.is_at_rest());
    assert!(settles(&mut rig.0, &mut target));
    assert!(!rig.send(Event::pause(false)).0.is_at_rest());
}

#[test]
fn a_bar_that_pulses_for_ever_rests_while_it_is_hidden() {
    let (mut rig, mut target) = (Rig::new(), offscreen(1280, 720));
    rig.send(Resource::energy(1.0, 1.0));
    assert_eq!(
        [true, false].map(|is_shown| settles(&mut rig.send(Event::visible(is_shown)).0, &mut target)),
        [false, true]
    );
}

#[test]
fn a_resize_at_rest_fits_the_bosses_and_an_open_menu_to_the_new_canvas() {
    let (mut rig, mut target) = (Rig::new(), offscreen(1280, 720));
    rig.send(Boss::new("A", 1.0, 2.0).id(1)).send(Boss::new("B", 1.0, 2.0).id(2)).send(cards(5));
    rig.0.scene_mut().set_viewport(Viewport::new(720, 1280));
    let card = rig.wait(999).described(Role::Button, "Card 4").unwrap();
    let at = rig.0.scene().to_pixels([10.0, card.max.y - 20.0]);
    rig.point(at).click(PointerButton::Secondary);
    for [width, height] in [[1280, 720], [600, 720]] {
        target.resize(width, height).unwrap();
        assert!(settles(&mut rig.0, &mut target));
        let (canvas, described) = (rig.0.scene().canvas_size(), rig.0.describe());
        let placed = described.iter().filter(|part| matches!(part.role, Role::Meter | Role::Menu));
        assert_eq!(
            placed
                .filter(|part| rig.bounds(part.node).min.x >= 0.0 && rig.bounds(part.node).max.cmple(canvas).all())
                .count(),
            3
        );
    }
}
