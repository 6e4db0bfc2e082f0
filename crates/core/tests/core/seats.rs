//! Several players at one scene.

use hitstop_core::*;

fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

/// A group of two buttons, one over the other.
fn column(scene: &mut Scene, x: f32, owner: Option<Seat>) -> [NodeId; 3] {
    let group = scene.add(scene.root(), Group).unwrap().position([x, 0.0]).seat(owner).id();
    let mut button = |y| {
        let node = scene.add(group, Shape::new(Color::WHITE)).unwrap();
        node.size([50.0; 2]).position([0.0, y]).sense(Sense::CLICK | Sense::FOCUS).id()
    };
    [group, button(0.0), button(100.0)]
}

fn clicks(scene: &mut Scene) -> Vec<(Seat, NodeId)> {
    let events = std::iter::from_fn(|| scene.next_event());
    events.filter(|event| matches!(event.kind, UiEventKind::Click(_))).map(|event| (event.seat, event.node)).collect()
}

fn click_at(scene: &mut Scene, x: f32) {
    scene.input(Input::PointerMoved(vec2(x + 10.0, 10.0)));
    scene.input(Input::PointerDown(PointerButton::Primary));
    scene.input(Input::PointerUp(PointerButton::Primary));
}

#[test]
fn there_are_four_seats() {
    assert_eq!(Seat::all().map(Seat::index).collect::<Vec<_>>(), [0, 1, 2, 3]);
    assert!(matches!(Seat::new(4), Err(Error::Limit { limit: 4, .. })));
}

#[test]
fn keys_walk_a_seats_own_nodes_and_the_shared_ones() {
    let mut scene = Scene::new();
    let [_, first_top, _] = column(&mut scene, 0.0, Some(seat(0)));
    let [_, second_top, second_bottom] = column(&mut scene, 100.0, Some(seat(1)));
    let [_, shared_top, shared_bottom] = column(&mut scene, 200.0, None);

    scene.input(Input::Navigate(Direction::Next));
    for wanted in [second_top, second_bottom, shared_top, shared_bottom, second_top] {
        assert!(scene.input_from(seat(1), Input::Navigate(Direction::Next)));
        assert_eq!(scene.focus_of(seat(1)), Some(wanted));
    }
    scene.input_from(seat(1), Input::Navigate(Direction::Left));
    assert_eq!((scene.focus(), scene.focus_of(seat(1))), (Some(first_top), Some(second_top)));
    assert!(!scene.input_from(seat(2), Input::Navigate(Direction::Down)));

    scene.input_from(seat(1), Input::Confirm);
    scene.input(Input::Confirm);
    assert_eq!(clicks(&mut scene), [(seat(1), second_top), (seat(0), first_top)]);
    assert!(scene.set_focus_of(seat(0), Some(second_top)).is_err());
}

#[test]
fn a_seats_modal_node_holds_only_that_seat() {
    let mut scene = Scene::new();
    let [_, first_top, _] = column(&mut scene, 0.0, Some(seat(0)));
    let [_, second_top, _] = column(&mut scene, 100.0, Some(seat(1)));
    let [menu, entry, _] = column(&mut scene, 200.0, Some(seat(1)));
    scene.set_focus(Some(second_top)).unwrap();
    scene.set_modal(menu).unwrap();
    scene.set_focus(Some(entry)).unwrap();
    assert_eq!((scene.modal(), scene.modal_of(seat(1)), scene.focus()), (None, Some(menu), None));

    // The first player's mouse neither closes the menu nor reaches behind it.
    click_at(&mut scene, 100.0);
    click_at(&mut scene, 0.0);
    assert!(!scene.input(Input::Cancel));
    let events: Vec<_> = std::iter::from_fn(|| scene.next_event()).collect();
    assert!(events.iter().all(|event| event.kind != UiEventKind::Dismiss));
    let clicked = events.iter().filter(|event| matches!(event.kind, UiEventKind::Click(_)));
    assert_eq!(clicked.map(|event| event.node).collect::<Vec<_>>(), [first_top]);

    scene.remove(menu).unwrap();
    scene.settle();
    assert_eq!(scene.focus_of(seat(1)), Some(second_top));
}

#[test]
fn a_shared_modal_node_holds_every_seat_and_gives_each_its_focus_back() {
    let mut scene = Scene::new();
    let own = [0, 1].map(|index| column(&mut scene, 100.0 * index as f32, Some(seat(index)))[1]);
    let [menu, entry, _] = column(&mut scene, 200.0, None);
    for node in own {
        scene.set_focus(Some(node)).unwrap();
    }
    scene.set_modal(menu).unwrap();
    assert!(Seat::all().all(|seat| scene.focus_of(seat).is_none()));
    scene.input_from(seat(1), Input::Navigate(Direction::Down));
    scene.input_from(seat(1), Input::Confirm);
    assert_eq!(clicks(&mut scene), [(seat(1), entry)]);

    scene.edit(menu).unwrap().visible(false);
    scene.settle();
    assert_eq!([0, 1].map(|index| scene.focus_of(seat(index))), own.map(Some));
}
