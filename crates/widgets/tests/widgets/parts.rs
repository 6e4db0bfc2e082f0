//! The pieces of menus, in a scene of their own.

use hitstop_core::{Direction::*, PointerButton::Primary, *};
use hitstop_testkit::*;
use hitstop_widgets::{
    hitstop_feel::{Millis, Moment},
    parts::{self, *},
    *,
};

use crate::rig::assert_near;

struct Form {
    scene: Scene,
    now: Moment,
    panel: Panel,
    label: Label,
    button: parts::Button,
    toggle: Toggle,
    slider: Slider,
    progress: ProgressBar,
    list: ScrollList,
    rows: Vec<parts::Button>,
    clicks: u32,
}

impl Form {
    fn new() -> Result<Self> {
        let (mut scene, skin) = (Scene::new(), &Skin::default());
        let root = scene.root();
        let panel = Panel::solid(&mut scene, root, skin)?;
        let (on, node) = (&mut scene, panel.node());
        let (label, button) =
            (Label::heading(on, node, skin, "OPTIONS")?, parts::Button::new(on, node, skin, "Apply")?);
        let (toggle, slider) =
            (Toggle::new(on, node, skin, "Subtitles", false)?, Slider::new(on, node, skin, "Volume", 0.0..=10.0, 1.0)?);
        let (progress, list) =
            (ProgressBar::new(on, node, skin, "Loading")?, ScrollList::new(on, node, skin, [236.0, 100.0])?);
        let rows = (1..=10)
            .map(|index| parts::Button::new(on, list.content(), skin, &format!("Save {index}")))
            .collect::<Result<_>>()?;
        let mut form =
            Self { scene, now: Moment::ZERO, panel, label, button, toggle, slider, progress, list, rows, clicks: 0 };
        form.progress.set(Moment::ZERO, 0.6);
        form.give(&[Input::PointerLeft]);
        Ok(form)
    }

    fn widgets(&mut self) -> (&mut Scene, Vec<&mut dyn Widget>) {
        let single: [&mut dyn Widget; 7] = [
            &mut self.panel,
            &mut self.label,
            &mut self.button,
            &mut self.toggle,
            &mut self.slider,
            &mut self.progress,
            &mut self.list,
        ];
        (&mut self.scene, single.into_iter().chain(self.rows.iter_mut().map(|row| row as &mut dyn Widget)).collect())
    }

    fn give(&mut self, inputs: &[Input]) -> &mut Self {
        for &input in inputs {
            self.scene.input(input);
            while let Some(event) = self.scene.next_event() {
                self.clicks += u32::from(self.button.handle(&event));
                self.toggle.handle(&event);
                self.slider.handle(&self.scene, &event);
                self.list.handle(&self.scene, &event);
                self.rows.iter_mut().for_each(|row| _ = row.handle(&event));
            }
            for _ in 0..3 {
                self.now = self.now + Millis(500.0);
                let now = self.now;
                let (scene, widgets) = self.widgets();
                widgets.into_iter().try_for_each(|widget| widget.update(scene, now)).and(scene.update()).unwrap();
            }
        }
        self
    }

    fn bounds(&self, node: NodeId) -> Rect {
        self.scene.node(node).unwrap().bounds()
    }

    fn over(&self, node: NodeId, place: Vec2) -> Input {
        Input::PointerMoved(self.bounds(node).grown(-2.0).at(place))
    }
}

const DOWN: Input = Input::PointerDown(Primary);
const UP: Input = Input::PointerUp(Primary);

#[test]
fn controls_work_by_pointer() {
    let mut form = Form::new().unwrap();
    let [button, toggle, label_of_slider] =
        [form.button.node(), form.toggle.node(), form.slider.node()].map(|node| form.over(node, anchor::LEFT));
    form.give(&[button, DOWN, UP, DOWN, toggle, UP, DOWN, UP, label_of_slider, DOWN, UP]);
    assert_eq!((form.clicks, form.toggle.is_on(), form.slider.value()), (1, true, 0.0));

    // The track is 140 long and ends 12 from the edge.
    let middle = Input::PointerMoved(form.bounds(form.slider.node()).at(anchor::RIGHT) - vec2(12.0 + 70.0, 0.0));
    assert_eq!(form.give(&[middle, DOWN]).slider.value(), 5.0);
    assert_eq!(form.give(&[Input::PointerMoved(vec2(1200.0, 700.0)), UP]).slider.value(), 10.0);
    form.button.set_enabled(false);
    assert_eq!(form.give(&[button, DOWN, UP]).clicks, 1);
    assert!(
        form.scene.input(form.over(form.panel.node(), anchor::TOP_LEFT)),
        "the panel keeps the pointer from the game"
    );
}

#[test]
fn controls_work_by_keys_with_a_visible_focus() {
    let mut form = Form::new().unwrap();
    let go = Input::Navigate;
    form.give(&[
        go(Next),
        Input::Confirm,
        go(Down),
        Input::Confirm,
        go(Down),
        go(Right),
        go(Right),
        go(Right),
        go(Left),
    ]);
    assert_eq!((form.clicks, form.toggle.is_on(), form.slider.value()), (1, true, 2.0));
    assert_focus_is_ringed(&mut form);
    for _ in 0..10 {
        let (row, window) = (form.give(&[go(Down)]).scene.focus().unwrap(), form.bounds(form.list.node()).grown(0.1));
        assert!(
            window.contains(form.bounds(row).min) && window.contains(form.bounds(row).max),
            "the list keeps the focus in view"
        );
    }
    assert_eq!(form.scene.focus(), Some(form.rows[9].node()));
    (0..10).for_each(|_| _ = form.give(&[go(Up)]));
    assert_eq!(form.scene.focus(), Some(form.slider.node()));
}

fn assert_focus_is_ringed(form: &mut Form) {
    let picture = draw(&mut form.scene, 300, 320);
    let (focused, heading) = (form.bounds(form.scene.focus().unwrap()), form.bounds(form.label.node()));
    let ring: Vec<_> =
        pixels(&picture).filter(|pixel| pixel.2 == Color::hex(0xFFD700) && pixel.1 as f32 > heading.max.y).collect();
    assert!(ring.len() > 500 && ring.iter().all(|&(x, y, _)| focused.grown(1.0).contains(vec2(x as f32, y as f32))));
}

#[test]
fn a_list_scrolls_by_wheel_and_by_its_bar_and_stops_at_its_ends() {
    let mut form = Form::new().unwrap();
    let reach = form.bounds(form.list.content()).size().y - 100.0;
    let [inside, thumb] = [anchor::CENTER, anchor::TOP_RIGHT].map(|place| form.over(form.list.node(), place));
    let wheel = |by| Input::Wheel(vec2(0.0, by));
    assert_eq!(
        [-40.0, 500.0, -9000.0, 9000.0].map(|by| form.give(&[inside, wheel(by)]).list.offset()),
        [40.0, 0.0, reach, 0.0]
    );
    let lower = Input::PointerMoved(form.bounds(form.list.node()).grown(-2.0).at(anchor::TOP_RIGHT) + vec2(0.0, 20.0));
    assert_near(form.give(&[thumb, DOWN, lower, UP]).list.offset(), (reach + 100.0) * 0.2, 0.01);
    assert_eq!(
        form.scene.hit_test(form.bounds(form.rows[9].node()).at(anchor::CENTER)),
        None,
        "what is scrolled out takes no clicks"
    );
}

#[test]
fn a_form_of_every_part_looks_right() {
    let mut form = Form::new().unwrap();
    form.slider.set(7.0);
    form.give(&[Input::Navigate(Next), Input::Navigate(Down), Input::Confirm]);
    assert_snapshot("parts", &offscreen(262, 284).draw(&mut form.scene, Color::hex(0x171B27)).unwrap());
}

#[test]
fn a_tooltip_and_a_menu_are_whole_in_all_four_corners() {
    let (mut scene, skin) = (Scene::new(), Skin::default());
    let overlay = scene.add_layer(Space::FullScreen, 1).unwrap();
    let (mut tooltip, mut menu) =
        (Tooltip::new(&mut scene, overlay, &skin).unwrap(), Menu::new(&mut scene, overlay, &skin).unwrap());
    let screen = Rect::new([0.0; 2], [1280.0, 720.0]);
    for (key, corner) in (0..).zip([anchor::TOP_LEFT, anchor::TOP_RIGHT, anchor::BOTTOM_LEFT, anchor::BOTTOM_RIGHT]) {
        let subject = Rect::centered([40.0; 2]).moved(screen.grown(-20.0).at(corner));
        tooltip.show(Moment::ZERO, key, subject, Millis(0.0), || {
            Tip::new("Title").line(&"Long words wrap. ".repeat(12), None)
        });
        tooltip.update(&mut scene, Moment::ZERO).unwrap();
        menu.open(&mut scene, subject.max, ["One", "Two"]).unwrap();
        scene.update().unwrap();
        let [tip, choices] = [tooltip.node(), scene.modal().unwrap()].map(|node| scene.node(node).unwrap().bounds());
        assert!(
            [tip.min, tip.max, choices.min, choices.max].iter().all(|point| screen.grown(0.01).contains(*point)),
            "{tip:?}, {choices:?}"
        );
        assert!(tip.size().x <= 260.0 && tip.size().y > 80.0);
        assert!(tip.min.x >= subject.max.x || tip.max.x <= subject.min.x, "it does not cover its subject");
    }
}

#[cfg(feature = "accesskit")]
#[test]
fn a_screen_reader_gets_values_and_the_focus_and_can_act() {
    use accesskit::{Action, ActionRequest, Role, Toggled, TreeId};
    let mut form = Form::new().unwrap();
    let mut descriptions = Vec::new();
    form.widgets().1.iter().for_each(|widget| widget.describe(&mut descriptions));
    let tree = access_tree(&form.scene, &descriptions);
    let find = |role| tree.nodes.iter().find(|(_, node)| node.role() == role).unwrap();
    assert_eq!((find(Role::Switch).1.toggled(), find(Role::List).1.children().len()), (Some(Toggled::False), 10));

    let (slider, node) = find(Role::Slider);
    assert_eq!((node.label(), node.max_numeric_value()), (Some("Volume"), Some(10.0)));
    let request =
        ActionRequest { action: Action::Increment, target_tree: TreeId::ROOT, target_node: *slider, data: None };
    let input = access_action(&mut form.scene, &request).unwrap();
    assert_eq!((form.give(&[input]).slider.value(), access_tree(&form.scene, &descriptions).focus), (1.0, *slider));

    let mut rig = crate::rig::Rig::new();
    rig.send(Resource::health(30.0, 80.0))
        .send(crate::rig::cards(1))
        .send(Event::cooldown(0, 0.25))
        .input(Input::Navigate(Next));
    let tree = access_tree(rig.0.scene(), &rig.0.describe());
    let [(_, bar), (focused, card)] = [&tree.nodes[1], &tree.nodes[2]];
    assert_eq!(
        (bar.label(), bar.numeric_value(), bar.bounds().map(|bounds| bounds.x1)),
        (Some("VITALITY"), Some(30.0), Some(304.0))
    );
    assert_eq!((card.label(), card.description(), tree.focus), (Some("Card 0"), Some("cooldown 25%"), *focused));
}
