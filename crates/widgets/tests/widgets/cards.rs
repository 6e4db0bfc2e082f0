//! The trigger strip. Three cards are centred at y = 256, 360 and 464.

use hitstop_core::{Color, Direction, Image, Input, Picture, PointerButton, Rect, TouchPhase, anchor, vec2};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn three() -> Rig {
    let mut rig = Rig::new();
    rig.send(cards(3)).wait(0);
    rig
}

fn card(rig: &Rig, id: u64) -> Rect {
    rig.bounds(rig.0.strip().card_node(id).unwrap())
}

fn order(rig: &Rig) -> Vec<u64> {
    rig.0.strip().order().collect()
}

#[test]
fn cards_peek_from_the_left_and_the_wave_follows_a_cosine() {
    let mut rig = three();
    assert_eq!([0, 1, 2].map(|id| Some(card(&rig, id))), [214.0, 318.0, 422.0].map(|top| rect(-30.0, top, 60.0, 84.0)));
    rig.point([99.0, 360.0]).wait(3000);
    assert_eq!((Some(card(&rig, 1)), card(&rig, 0).min.x), (rect(2.5, 307.5, 75.0, 105.0), -30.0));
    rig.point([99.0, 320.0]).wait(3000);
    assert_near(card(&rig, 1).at(anchor::CENTER).x, 20.0, 0.01);
    assert_near(card(&rig, 0).at(anchor::CENTER).x, 20.0 * (1.0 + (0.8 * std::f32::consts::PI).cos()), 0.01);
    assert_eq!(card(rig.point([100.0, 360.0]).wait(3000), 1).min.x, -30.0);
}

#[test]
fn a_change_of_focus_jiggles_and_firing_flashes_and_pops() {
    let mut rig = three();
    let tilted = card(rig.point([50.0, 360.0]).wait(40), 1).size();
    assert!(tilted.x / tilted.y > 60.0 / 84.0 + 0.02);
    rig.input(Input::PointerLeft).wait(3000);
    let before = rig.picture().pixel(20, 380).unwrap();
    assert_near(card(rig.send(Event::trigger_fired(1)).wait(0), 1).size().y, 84.0 * 1.4, 0.01);
    assert!(rig.picture().pixel(20, 385).unwrap().channels()[0] > before.channels()[0] + 80);
    assert_eq!(rig.wait(3000).picture().pixel(20, 380), Some(before));
}

#[test]
fn the_pie_dims_clockwise_from_twelve_over_the_games_art() {
    let mut rig = Rig::themed("strip = { peek = 100, sheen = 0 }");
    rig.0.set_skin(rig.0.skin().with_art("white", Picture::new(&Image::from_rgba(1, 1, &[255; 4]).unwrap())));
    rig.send(Event::triggers([Card::new(1, "A").icon("white")]));
    for (progress, dimmed) in [(0.0, 0), (0.25, 1), (0.5, 2), (0.75, 3), (1.0, 4)] {
        let picture = rig.send(Event::cooldown(1, progress)).picture();
        for (quarter, at) in [[140, 340], [140, 380], [120, 380], [120, 340]].into_iter().enumerate() {
            assert_pixel(&picture, at, Color::hex(if quarter < dimmed { 0x999999 } else { 0xFFFFFF }), 1);
        }
    }
}

#[test]
fn the_tooltip_opens_after_300_ms_and_is_cancelled_with_its_card() {
    let mut rig = three();
    assert!(!rig.point([20.0, 360.0]).wait(299).shows("About 1") && rig.wait(1).shows("About 1"));
    assert!(rig.described(Role::Tooltip, "Card 1").unwrap().min.x > card(rig.wait(2000), 1).max.x);
    assert!(!rig.point([20.0, 464.0]).wait(200).shows("About 1") && !rig.shows("About 2"));
    assert!(!rig.send(Event::strip_visible(false)).wait(200).shows("About 2"));
    assert_eq!(rig.wait(2000).ink(), None);
    assert!(rig.send(Event::strip_visible(true)).wait(300).shows("About 2"));
    assert!(!rig.send(Event::triggers([Card::new(0, "Card 0")])).shows("About 2"));
}

#[test]
fn a_sync_keeps_identity_and_slides_cards_in_and_out() {
    let mut rig = three();
    let (kept, gone) = (rig.0.strip().card_node(2), rig.0.strip().card_node(0).unwrap());
    rig.send(Event::cooldown(2, 0.5))
        .send(Event::triggers([Card::new(2, "Two"), Card::new(7, "New"), Card::new(2, "Again")]))
        .wait(0);
    assert_eq!((order(&rig), rig.0.strip().card_node(2), card(&rig, 2).min.y), (vec![2, 7], kept, 422.0));
    assert!(card(&rig, 7).max.x < 0.0 && rig.bounds(gone).max.x == 30.0);
    rig.wait(3000);
    assert_eq!((Some(card(&rig, 7)), rig.0.scene().node(gone).is_ok()), (rect(-30.0, 370.0, 60.0, 84.0), false));
    assert_eq!(rig.0.describe()[0].detail, "cooldown 50%");
    assert_eq!(rig.send(cards(0)).wait(3000).ink(), None);
}

#[test]
fn forty_cards_fit_and_each_can_be_reached() {
    let mut rig = Rig::new();
    rig.send(cards(40)).wait(0);
    assert!(card(&rig, 0).min.y >= 0.0 && card(&rig, 39).max.y <= 720.0);
    for id in [0, 17, 39] {
        let center = card(rig.input(Input::PointerLeft).wait(3000), id).at(anchor::CENTER);
        assert_eq!(
            rig.point([20.0, center.y]).wait(3000).click(PointerButton::Primary).actions(),
            [format!("CardClicked {{ id: {id} }}")]
        );
    }
}

#[test]
fn clicks_and_taps_are_consumed_unless_the_strip_is_display_only() {
    let mut rig = three();
    assert!(rig.point([10.0, 360.0]).0.input(Input::PointerDown(PointerButton::Primary)));
    rig.input(Input::PointerUp(PointerButton::Primary)).input(Input::PointerLeft);
    _ = [TouchPhase::Started, TouchPhase::Ended].map(|phase| rig.0.input(Input::Touch(1, phase, vec2(10.0, 256.0))));
    assert_eq!(rig.actions(), ["CardClicked { id: 1 }", "CardClicked { id: 0 }"]);

    assert!(
        !rig.send(Event::strip_interactive(false))
            .point([10.0, 360.0])
            .0
            .input(Input::PointerDown(PointerButton::Primary))
    );
    assert!(rig.input(Input::PointerUp(PointerButton::Primary)).actions().is_empty() && rig.wait(300).shows("About 1"));
}

#[test]
fn a_drag_reorders_and_survives_interruption_and_removal() {
    let mut rig = three();
    let drag = |rig: &mut Rig, from: f32, to: f32| {
        _ = rig.wait(3000).point([10.0, from]).input(Input::PointerDown(PointerButton::Primary)).point([200.0, to])
    };
    drag(&mut rig, 256.0, 470.0);
    assert_near(card(&rig, 0).at(anchor::CENTER).y, 470.0, 0.1);
    assert_eq!(
        (rig.input(Input::PointerUp(PointerButton::Primary)).actions(), order(&rig)),
        (vec!["CardMoved { id: 0, from: 0, to: 2 }".into()], vec![1, 2, 0])
    );

    drag(&mut rig, 256.0, 470.0);
    assert_eq!((rig.input(Input::Interrupted).actions().len(), order(&rig)), (0, vec![1, 2, 0]));

    drag(&mut rig, 256.0, 360.0);
    rig.send(Event::triggers([Card::new(2, "B"), Card::new(0, "A")]))
        .point([200.0, 600.0])
        .input(Input::PointerUp(PointerButton::Primary));
    assert_eq!((rig.actions().len(), order(&rig), rig.wait(3000).texts().len()), (0, vec![2, 0], 2));
}

#[test]
fn a_right_click_opens_a_modal_menu() {
    let mut rig = Rig::new();
    rig.send(Event::triggers([Card::new(5, "A").menu(["Sell", "Burn"]), Card::new(6, "B")]));
    assert_eq!(rig.point([10.0, 308.0]).click(PointerButton::Secondary).actions(), ["CardMenuOpened { id: 5 }"]);
    assert_eq!(rig.wait(500).texts()[2..], ["Sell", "Burn", "Move down"]);
    let entry = rig.described(Role::Button, "Burn").unwrap().at(anchor::CENTER);
    assert_eq!(rig.point(entry).click(PointerButton::Primary).actions(), ["CardMenuChosen { id: 5, entry: 1 }"]);

    rig.point([10.0, 308.0]).click(PointerButton::Secondary).actions();
    assert!(
        rig.point([900.0, 300.0]).0.input(Input::PointerDown(PointerButton::Primary)),
        "the click that dismisses it is not the game's"
    );
    assert!(!rig.input(Input::PointerUp(PointerButton::Primary)).shows("Sell") && rig.actions().is_empty());
    assert!(!rig.wait(3000).point([10.0, 308.0]).click(PointerButton::Secondary).send(cards(1)).shows("Sell"));
}

#[test]
fn a_d_pad_walks_the_cards_with_the_tooltip_and_reorders_them() {
    let mut rig = three();
    assert!(!rig.0.input(Input::Navigate(Direction::Down)), "the d-pad is the game's until a card has the focus");
    for (direction, id) in [
        (Direction::Next, 0),
        (Direction::Down, 1),
        (Direction::Down, 2),
        (Direction::Down, 2),
        (Direction::Up, 1),
        (Direction::Next, 2),
        (Direction::Previous, 1),
    ] {
        assert!(rig.input(Input::Navigate(direction)).wait(3000).shows(&format!("About {id}")), "{direction:?}");
        assert_near(rig.extent(0xFFD700).unwrap().at(anchor::CENTER).y, 256.0 + 104.0 * id as f32, 1.0);
    }
    rig.input(Input::Confirm).input(Input::Options).input(Input::Navigate(Direction::Down)).input(Input::Confirm);
    assert_eq!(
        rig.actions(),
        ["CardClicked { id: 1 }", "CardMenuOpened { id: 1 }", "CardMoved { id: 1, from: 1, to: 2 }"]
    );
    assert_eq!(rig.0.scene().focus(), rig.0.strip().card_node(1));
    assert_eq!(rig.input(Input::Cancel).0.scene().focus(), None);
}

#[test]
fn a_menu_closes_when_its_entries_change_and_stays_when_they_do_not() {
    let mut rig = Rig::new();
    let deck =
        |entries: &[&'static str]| Event::triggers([Card::new(5, "A").menu(entries.to_vec()), Card::new(6, "B")]);
    rig.send(deck(&["Sell"])).point([10.0, 308.0]).click(PointerButton::Secondary).actions();
    assert!(rig.send(deck(&["Sell"])).shows("Sell") && !rig.send(deck(&[])).shows("Sell"));
    assert_eq!((rig.input(Input::Confirm).actions().len(), order(&rig)), (0, vec![5, 6]));
}
