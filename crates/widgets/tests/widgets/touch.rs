//! Fingers, the wheel and the mouse, against a browser's habits.

use hitstop_core::{TouchPhase::*, *};
use hitstop_testkit::*;
use hitstop_widgets::{parts::*, *};

use crate::rig::*;

/// A list of 300 × 300 at the top left, that starts with a slider and a list of 100, and goes on with buttons.
struct Lists {
    rig: Rig,
    outer: Handle<ScrollList>,
    inner: Handle<ScrollList>,
    slider: Handle<Slider>,
}

impl Lists {
    fn new() -> Self {
        let mut rig = Rig::new();
        let hud = &mut rig.0;
        let outer = hud
            .add(hud.layer(HudLayer::Overlay), |scene: &mut Scene, parent, skin: &Skin| {
                ScrollList::new(scene, parent, skin, [300.0; 2])
            })
            .unwrap();
        let items = hud.get(outer).unwrap().content();
        let slider = hud
            .add(items, |scene: &mut Scene, parent, skin: &Skin| {
                Slider::new(scene, parent, skin, "Gain", 0.0..=1.0, 0.01)
            })
            .unwrap();
        let inner = hud
            .add(items, |scene: &mut Scene, parent, skin: &Skin| ScrollList::new(scene, parent, skin, [200.0, 100.0]))
            .unwrap();
        for (parent, count) in [(hud.get(inner).unwrap().content(), 5), (items, 80)] {
            for _ in 0..count {
                hud.add(parent, |scene: &mut Scene, parent, skin: &Skin| Button::new(scene, parent, skin, "Item"))
                    .unwrap();
            }
        }
        rig.wait(50).wait(50).actions();
        Self { rig, outer, inner, slider }
    }

    fn offsets(&self) -> [f32; 2] {
        [self.outer, self.inner].map(|list| self.rig.0.get(list).unwrap().offset())
    }

    fn shown_offset(&self) -> f32 {
        -self.rig.bounds(self.rig.0.get(self.outer).unwrap().content()).min.y
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, at: impl Into<Vec2>) -> &mut Self {
        self.rig.input(Input::Touch(finger, phase, at.into()));
        self
    }

    /// In ten frames of 10 ms. The finger then rests this long before it lifts.
    fn swipe(&mut self, from: impl Into<Vec2>, by: impl Into<Vec2>, rest: u64) -> &mut Self {
        let (from, by) = (from.into(), by.into());
        self.touch(1, Started, from);
        for step in 1..=10 {
            self.touch(1, Moved, from + by * step as f32 / 10.0).rig.wait(10);
        }
        self.rig.wait(rest);
        self.touch(1, Ended, from + by).rig.wait(0);
        self
    }

    fn presses(&mut self) -> usize {
        self.rig.actions().iter().filter(|action| action.starts_with("Pressed")).count()
    }

    fn first_button(&mut self) -> Vec2 {
        let inner = self.rig.bounds(self.rig.0.get(self.inner).unwrap().node());
        vec2(50.0, inner.max.y + 20.0)
    }
}

#[test]
fn a_tap_that_rolls_clicks_and_a_swipe_from_a_button_only_scrolls() {
    let mut lists = Lists::new();
    let button = lists.first_button();
    assert_eq!((lists.swipe(button, [6.0, 6.0], 0).presses(), lists.offsets()), (1, [0.0; 2]));
    assert_eq!((lists.swipe(button, [0.0, -100.0], 200).presses(), lists.offsets()), (0, [100.0, 0.0]));

    // The mouse does not drag a list by its buttons.
    lists.rig.point(button - Vec2::Y * 100.0).input(Input::PointerDown(PointerButton::Primary)).point([50.0, 5.0]);
    assert_eq!(lists.offsets(), [100.0, 0.0]);
}

#[test]
fn a_slider_takes_a_tap_or_a_swipe_along_it_and_leaves_one_across_it_to_the_list() {
    let mut lists = Lists::new();
    let track = lists.rig.described(Role::Slider, "Gain").unwrap().at(anchor::RIGHT) - Vec2::X * 70.0;
    let value = |lists: &Lists| lists.rig.0.get(lists.slider).unwrap().value();
    lists.swipe(track, [3.0, 40.0], 200);
    assert_eq!(value(&lists), 0.0);
    assert!(value(lists.swipe(track, Vec2::ZERO, 0)) > 0.2);
    assert_eq!((value(lists.swipe(track, [90.0, -10.0], 0)), lists.offsets()), (1.0, [0.0; 2]));
    assert_eq!((value(lists.swipe(track, [0.0, -14.0], 200)), lists.offsets()), (1.0, [14.0, 0.0]));
}

#[test]
fn a_fling_coasts_alike_at_any_frame_rate_and_a_touch_stops_it_without_a_click() {
    let [slow, quick] = [100, 4].map(|frame| {
        let mut lists = Lists::new();
        lists.swipe([50.0, 280.0], [0.0, -200.0], 0);
        for _ in 0..300 / frame {
            lists.rig.wait(frame);
        }
        // It left the finger at 2,000 a second, and slows to 1/e in 325 ms.
        assert_near(lists.shown_offset(), 200.0 + 650.0 * (1.0 - f32::exp(-300.0 / 325.0)), 1.0);
        lists
    });
    let mut left_alone = slow;
    left_alone.rig.wait(2000).wait(10).wait(10);
    assert_near(left_alone.shown_offset(), 830.5, 1.0);
    assert!(left_alone.rig.0.get(left_alone.outer).unwrap().is_at_rest());

    let mut stopped = quick;
    let caught = stopped.shown_offset();
    assert_eq!(stopped.swipe([50.0, 100.0], Vec2::ZERO, 0).presses(), 0);
    stopped.rig.wait(500);
    assert_near(stopped.shown_offset(), caught, 0.01);
}

#[test]
fn two_fingers_move_a_list_once_and_either_can_lift_without_a_jump() {
    for first_to_lift in [1, 2] {
        let mut lists = Lists::new();
        let at = |finger: u64, moved: u32| [finger as f32 * 60.0, 280.0 - moved as f32];
        lists.touch(1, Started, at(1, 0)).touch(2, Started, at(2, 0));
        for moved in [20, 40, 60] {
            lists.touch(1, Moved, at(1, moved)).touch(2, Moved, at(2, moved));
        }
        assert_eq!(lists.offsets(), [60.0, 0.0]);
        let other = 3 - first_to_lift;
        lists.touch(first_to_lift, Ended, at(first_to_lift, 60)).touch(other, Moved, at(other, 75));
        assert_eq!((lists.presses(), lists.offsets()), (0, [75.0, 0.0]));
    }
}

#[test]
fn an_inner_list_scrolls_first_and_at_its_end_passes_the_next_swipe_or_turn_outwards() {
    for by_wheel in [false, true] {
        let mut lists = Lists::new();
        let start = lists.first_button() - Vec2::Y * 40.0;
        let mut scroll = |by: f32| {
            if by_wheel {
                lists.rig.point(start).input(Input::Wheel(vec2(0.0, by))).wait(300);
            } else {
                lists.swipe(start, [0.0, by], 200);
            }
            lists.offsets()
        };
        assert_eq!(scroll(-20.0), [0.0, 20.0]);
        let [outer, end] = scroll(-500.0);
        assert!(outer == 0.0 && end > 40.0);
        assert_eq!(scroll(-15.0), [15.0, end]);
    }
}

#[test]
fn a_still_pointer_follows_a_change_of_scale_or_viewport() {
    let mut scene = Scene::new();
    scene.set_viewport(Viewport::new(400, 400));
    let rows = [0.0, 50.0].map(|top| {
        scene.add(scene.root(), Group).unwrap().position([0.0, top]).size([100.0, 50.0]).sense(Sense::CLICK).id()
    });
    scene.input(Input::PointerMoved(vec2(20.0, 80.0)));
    assert_eq!(scene.hovered(), Some(rows[1]));
    scene.set_canvas(Canvas::default().ui_scale(2.0));
    scene.update().unwrap();
    assert_eq!((scene.pointer(), scene.hovered()), (Some(vec2(10.0, 40.0)), Some(rows[0])));
    scene.set_viewport(Viewport::new(400, 400).origin(200, 0));
    scene.update().unwrap();
    assert_eq!((scene.pointer(), scene.hovered()), (None, None));
}

#[test]
fn input_outside_a_view_leaves_its_menu_open_and_is_not_consumed() {
    let mut rig = Rig::new();
    rig.0.scene_mut().set_viewport(Viewport::new(640, 720).origin(640, 0));
    let menu = rig.0.add(rig.0.layer(HudLayer::Overlay), Menu::new).unwrap();
    rig.0.with(menu, |menu, context| menu.open(context.scene_mut(), [10.0, 10.0], ["Quit"])).unwrap().unwrap();
    let elsewhere = vec2(100.0, 600.0);
    let inputs = [
        Input::PointerMoved(elsewhere),
        Input::PointerDown(PointerButton::Primary),
        Input::PointerUp(PointerButton::Primary),
        Input::Wheel(Vec2::Y),
        Input::Touch(1, Started, elsewhere),
        Input::Touch(1, Ended, elsewhere),
    ];
    assert_eq!(inputs.map(|input| rig.0.input(input)), [false; 6]);
    assert!(rig.0.get(menu).unwrap().is_open());
    assert!(rig.0.input(Input::Touch(1, Started, elsewhere + Vec2::X * 640.0)) && !rig.0.get(menu).unwrap().is_open());
}

#[test]
fn a_panel_over_the_strip_keeps_the_pointer_from_it() {
    let mut rig = Rig::new();
    rig.send(cards(3)).wait(2000);
    let resting = rig.described(Role::Button, "Card 1").unwrap();
    let overlay = rig.0.layer(HudLayer::Overlay);
    let panel = rig.0.scene_mut().add(overlay, Group).unwrap().size([300.0, 720.0]).sense(Sense::BLOCK).id();
    rig.point([10.0, resting.at(anchor::CENTER).y]).wait(2000);
    assert_eq!(rig.described(Role::Button, "Card 1"), Some(resting));
    rig.0.scene_mut().remove(panel).unwrap();
    rig.wait(10).wait(2000);
    assert!(rig.described(Role::Button, "Card 1").unwrap().max.x > resting.max.x + 10.0);
}

#[test]
fn a_rounded_bar_is_filled_inside_its_track_at_any_level() {
    let theme = "[bars.health]\nlow.threshold = 0\nbar = { size = [300, 40], radius = 20, border = 0, background = '#00F', fill = '#F00' }";
    let picture = |health: f64| Rig::calm(theme).send(Resource::health(health, 100.0)).wait(3000).picture();
    let track = picture(0.0);
    for health in [1.0, 3.0, 8.0, 13.0] {
        let filled = picture(health);
        let is_red = |color: Color| distance(color, Color::hex(0xFF0000)) < 128;
        let red: Vec<_> = pixels(&filled).filter(|&(.., color)| is_red(color)).collect();
        assert!(red.iter().all(|&(x, y, _)| track.pixel(x, y).unwrap().channels()[2] > 100), "at {health}");
        // The area of a circle's segment.
        let angle = 2.0 * (1.0 - health * 3.0 / 20.0).acos();
        assert_near(red.len() as f32, (200.0 * (angle - angle.sin())) as f32, 14.0);
    }
}

#[test]
fn a_finger_that_rests_throws_nothing_and_one_that_turns_round_throws_backwards() {
    assert_eq!(Lists::new().swipe([50.0, 280.0], [0.0, -200.0], 80).offsets(), [200.0, 0.0]);
    let mut lists = Lists::new();
    lists.touch(1, Started, [50.0, 280.0]);
    for y in [200.0, 120.0, 40.0, 45.0, 50.0] {
        lists.touch(1, Moved, [50.0, y]).rig.wait(10);
    }
    assert!(lists.touch(1, Ended, [50.0, 50.0]).offsets()[0] < 230.0);
}

#[test]
fn a_second_finger_neither_clicks_in_a_moving_list_nor_disturbs_a_slider() {
    let mut lists = Lists::new();
    let row = lists.rig.described(Role::Slider, "Gain").unwrap();
    let track = row.at(anchor::RIGHT) - Vec2::X * 70.0;
    let label = row.at(anchor::LEFT) + Vec2::X * 5.0;
    lists
        .touch(1, Started, track)
        .touch(1, Moved, track - Vec2::X * 20.0)
        .touch(2, Started, label)
        .touch(2, Ended, label);
    lists.touch(1, Moved, track + Vec2::X * 90.0).touch(1, Ended, track + Vec2::X * 90.0);
    assert_eq!(lists.rig.0.get(lists.slider).unwrap().value(), 1.0);

    let button = lists.first_button();
    lists.touch(1, Started, button).touch(1, Moved, button - Vec2::Y * 50.0);
    assert_eq!(lists.touch(2, Started, button - Vec2::Y * 50.0).touch(2, Ended, button - Vec2::Y * 50.0).presses(), 0);
}

#[test]
fn a_swipe_goes_on_when_the_row_under_it_is_removed() {
    let mut lists = Lists::new();
    let button = lists.first_button();
    lists.touch(1, Started, button);
    let row = lists.rig.0.scene().hit_test(button).unwrap();
    lists.rig.0.scene_mut().edit(row).unwrap().visible(false);
    assert_eq!(
        lists.touch(1, Moved, button - Vec2::Y * 5.0).touch(1, Moved, button - Vec2::Y * 100.0).offsets(),
        [100.0, 0.0]
    );
}

#[test]
fn a_recording_replays_every_input_in_a_window_of_another_size() {
    let mut live = Lists::new();
    live.rig.0.scene_mut().set_viewport(Viewport::new(2560, 1440));
    live.rig.wait(50);
    let inputs = [
        Input::PointerMoved(vec2(100.0, 160.0)),
        Input::Wheel(vec2(0.0, -60.0)),
        Input::PointerDown(PointerButton::Middle),
        Input::PointerUp(PointerButton::Middle),
        Input::Navigate(Direction::Next),
        Input::SetValue(0.4),
        Input::Touch(3, Started, vec2(500.0, 560.0)),
        Input::Touch(3, Moved, vec2(500.0, 500.0)),
        Input::Touch(3, Moved, vec2(500.0, 300.0)),
        Input::Touch(3, Cancelled, vec2(500.0, 300.0)),
    ];
    let mut replay = Lists::new();
    for input in inputs {
        live.rig.0.input(input);
        let line = Script::line(std::time::Duration::ZERO, &Event::replaying(input, live.rig.0.scene()).unwrap());
        for (_, event) in Script::parse(&line, &Theme::default()).unwrap().events() {
            replay.rig.send(event.clone());
        }
        live.rig.wait(100);
        replay.rig.wait(100);
    }
    assert_eq!(replay.offsets(), live.offsets());
    assert!(live.offsets()[0] >= 100.0 && live.offsets()[1] == 30.0, "{:?}", live.offsets());
    assert_near(replay.rig.0.get(replay.slider).unwrap().value(), 0.4, 1e-6);
}
