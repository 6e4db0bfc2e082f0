use hitstop_core::{PointerButton::*, UiEventKind::*, *};

use crate::samples::*;

fn sensing(scene: &mut Scene, sense: Sense, rect: [f32; 4]) -> NodeId {
    let id = put(scene, Shape::new(RED), rect);
    scene.edit(id).unwrap().sense(sense).id()
}

fn events(scene: &mut Scene) -> Vec<(NodeId, UiEventKind)> {
    std::iter::from_fn(|| scene.next_event()).map(|event| (event.node, event.kind)).collect()
}

fn point(scene: &mut Scene, x: f32, y: f32) -> bool {
    scene.input(Input::PointerMoved(vec2(x, y)))
}

#[test]
fn a_click_on_a_card_is_consumed_and_one_beside_it_is_not() {
    let mut scene = Scene::new();
    let card = sensing(&mut scene, Sense::CLICK, [10.0, 10.0, 20.0, 20.0]);
    assert!(
        point(&mut scene, 15.0, 15.0)
            && scene.input(Input::PointerDown(Primary))
            && scene.input(Input::PointerUp(Primary))
    );
    assert!(!point(&mut scene, 50.0, 15.0));
    assert_eq!(
        events(&mut scene),
        [Enter, Press(Primary), Release(Primary), Click(Primary), Leave].map(|kind| (card, kind))
    );

    // The game saw this press, so it must see the release.
    assert!(!scene.input(Input::PointerDown(Primary)));
    point(&mut scene, 15.0, 15.0);
    assert!(!scene.input(Input::PointerUp(Primary)));
    assert_eq!(events(&mut scene), [(card, Enter)]);

    scene.edit(card).unwrap().sense(Sense::HOVER);
    assert!(!scene.input(Input::PointerDown(Primary)));
}

#[test]
fn hits_go_through_transforms_and_clips_to_the_topmost() {
    let mut scene = Scene::new();
    let under = sensing(&mut scene, Sense::CLICK, [0.0, 0.0, 200.0, 200.0]);
    let window = scene.add(scene.root(), Group).unwrap().size([100.0, 100.0]).clip(50.0).id();
    let bar = scene
        .add(window, Shape::new(RED))
        .unwrap()
        .size([300.0, 10.0])
        .align(anchor::CENTER)
        .sense(Sense::CLICK)
        .rotation(std::f32::consts::FRAC_PI_4)
        .id();
    scene.update().unwrap();
    let hits = [[70.0, 70.0], [70.0, 50.0], [95.0, 95.0], [300.0, 0.0]].map(|at| scene.hit_test(at));
    assert_eq!(hits, [Some(bar), Some(under), Some(under), None]);
}

#[test]
fn a_drag_is_captured_and_ends_when_its_node_goes() {
    let mut scene = Scene::new();
    let card = sensing(&mut scene, Sense::CLICK | Sense::DRAG, [0.0, 0.0, 20.0, 20.0]);
    sensing(&mut scene, Sense::CLICK, [100.0, 0.0, 20.0, 20.0]);
    for ending in [DragEnd, DragCancel] {
        point(&mut scene, 5.0, 5.0);
        events(&mut scene);
        scene.input(Input::PointerDown(Primary));
        point(&mut scene, 7.0, 5.0);
        assert!(point(&mut scene, 105.0, 5.0) && point(&mut scene, 505.0, 5.0));
        if ending == DragCancel {
            scene.remove(card).unwrap();
        }
        assert!(scene.input(Input::PointerUp(Primary)));
        let wanted = [
            Press(Primary),
            DragStart,
            Drag(vec2(100.0, 0.0)),
            Drag(vec2(500.0, 0.0)),
            Release(Primary),
            ending,
            Leave,
        ];
        assert_eq!(events(&mut scene), wanted.map(|kind| (card, kind)));
    }
}

#[test]
fn a_node_that_moves_under_a_still_pointer_is_entered() {
    let mut scene = Scene::new();
    let card = sensing(&mut scene, Sense::HOVER, [50.0, 0.0, 20.0, 20.0]);
    point(&mut scene, 5.0, 5.0);
    scene.edit(card).unwrap().position([0.0, 0.0]);
    scene.update().unwrap();
    assert_eq!((events(&mut scene), scene.hovered()), (vec![(card, Enter)], Some(card)));
}

#[test]
fn the_wheel_goes_to_the_list_that_holds_the_item() {
    let mut scene = Scene::new();
    scene.set_viewport(Viewport::new(400, 400).scale_factor(2.0).origin(100, 0));
    let list = sensing(&mut scene, Sense::WHEEL, [0.0, 0.0, 50.0, 50.0]);
    let item = scene.add(list, Shape::new(RED)).unwrap().size([50.0, 10.0]).sense(Sense::CLICK).id();
    point(&mut scene, 190.0, 18.0);
    assert!(scene.input(Input::Wheel(vec2(0.0, -40.0))));
    assert_eq!(events(&mut scene), [(item, Enter), (list, Wheel(vec2(0.0, -20.0)))]);
}

#[test]
fn one_finger_taps_while_another_is_the_games() {
    let mut scene = Scene::new();
    let button = sensing(&mut scene, Sense::CLICK, [0.0, 0.0, 20.0, 20.0]);
    assert!(!scene.input(Input::Touch(1, TouchPhase::Started, vec2(300.0, 300.0))));
    for (ending, clicks) in [(TouchPhase::Ended, true), (TouchPhase::Cancelled, false)] {
        assert!(scene.input(Input::Touch(2, TouchPhase::Started, vec2(5.0, 5.0))));
        assert!(!scene.input(Input::Touch(1, TouchPhase::Moved, vec2(310.0, 300.0))));
        assert!(scene.input(Input::Touch(2, ending, vec2(6.0, 5.0))));
        let seen = events(&mut scene);
        assert_eq!((seen.contains(&(button, Click(Primary))), seen.last()), (clicks, Some(&(button, Leave))));
    }
}

#[test]
fn the_focus_walks_a_grid_and_a_modal_keeps_it() {
    let mut scene = Scene::new();
    let cells: Vec<_> = (0..9)
        .map(|n| sensing(&mut scene, Sense::FOCUS, [(n % 3) as f32 * 100.0, (n / 3) as f32 * 22.0, 90.0, 20.0]))
        .collect();
    assert!(!scene.input(Input::Navigate(Direction::Down)) && !scene.input(Input::Confirm));
    use Direction::*;
    for (direction, cell) in [(Next, 0), (Right, 1), (Down, 4), (Down, 7), (Down, 7), (Left, 6), (Up, 3), (Previous, 2)]
    {
        assert!(scene.input(Input::Navigate(direction)));
        assert_eq!(scene.focus(), Some(cells[cell]), "{direction:?}");
    }

    let menu = sensing(&mut scene, Sense::BLOCK, [500.0, 0.0, 50.0, 50.0]);
    let slider = scene.add(menu, Group).unwrap().size([50.0, 10.0]).sense(Sense::STEP).id();
    scene.set_modal(menu).unwrap();
    scene.input(Input::Navigate(Down));
    events(&mut scene);
    _ = [Input::Navigate(Next), Input::Navigate(Left), Input::Confirm, Input::Cancel].map(|input| scene.input(input));
    assert_eq!(events(&mut scene), [(slider, Step(Left)), (slider, Click(Primary)), (menu, Dismiss)]);
    scene.remove(menu).unwrap();
    scene.update().unwrap();
    assert_eq!(scene.focus(), Some(cells[2]));
}
