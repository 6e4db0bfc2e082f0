//! A game's own elements, and reaching the built-in ones.

use hitstop_core::*;
use hitstop_widgets::{hitstop_feel::Millis, parts::*, serde_json::json, *};

use crate::rig::*;

const GREEN: u32 = 0x00FF00;

/// A green square at (100, 200) that notes what it is told, and does what `game` events say.
#[derive(Default)]
pub(crate) struct Probe {
    node: NodeId,
    pub(crate) told: Vec<String>,
    ticks: usize,
    is_moving: bool,
}

impl Probe {
    pub(crate) fn new(scene: &mut Scene, parent: NodeId, _: &Skin) -> Result<Self> {
        let square = scene.add(parent, Shape::new(Color::hex(GREEN)))?.size([40.0; 2]).position([100.0, 200.0]);
        Ok(Self { node: square.sense(Sense::CLICK | Sense::FOCUS).id(), ..Self::default() })
    }
}

impl Widget for Probe {
    fn node(&self) -> NodeId {
        self.node
    }

    fn is_at_rest(&self) -> bool {
        !self.is_moving
    }

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(Description::new(self.node, Role::Button, "probe"));
    }
}

impl Element for Probe {
    fn setup() -> Setup {
        Setup::new().events(&["hit", "enemy_moved", "game"]).clock(Clock::Game)
    }

    fn tick(&mut self, _: &mut Context) -> Result<()> {
        self.ticks += 1;
        Ok(())
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match event.view() {
            EventView::Hit { damage, .. } => self.told.push(format!("hit {damage} at {}", context.now().seconds())),
            EventView::EnemyMoved { id, .. } => self.told.push(format!("moved {id}")),
            EventView::Game { name: "fail", .. } => return Err(Error::widget("it failed")),
            EventView::Game { name: "echo", .. } => context.send(event.clone()),
            EventView::Game { name: "vanish", .. } => context.scene_mut().remove(self.node)?,
            EventView::Game { name: "boom", .. } => context.send(Impact::new("critical")),
            EventView::Game { name, data, .. } => self.told.push(format!("{name} {data}")),
            _ => self.told.push("something that it did not ask for".into()),
        }
        Ok(())
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if event.kind == UiEventKind::Click(PointerButton::Primary) {
            context.report(Action::game("clicked", ()));
        }
        Ok(event.kind != UiEventKind::Click(PointerButton::Secondary))
    }

    fn tooltip(&mut self, _: NodeId, _: &Context) -> Option<Tip> {
        Some(Tip::new("Probe").line(&format!("told {}", self.told.len()), None))
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.told.clear();
        Ok(())
    }
}

fn with_probe() -> (Rig, Handle<Probe>) {
    let mut rig = Rig::calm("");
    let probe = rig.0.add(HudLayer::Screen, Probe::new).unwrap();
    (rig, probe)
}

fn button(hud: &mut Hud, place: impl Into<Place>, label: &str) -> Handle<Button> {
    hud.add(place, |scene, parent, skin| Button::new(scene, parent, skin, label)).unwrap()
}

#[test]
fn an_element_is_told_only_the_kinds_that_it_asks_for_until_a_reset() {
    let (mut rig, probe) = with_probe();
    rig.send(Enemy::new(7, MIDDLE, 1.0, 2.0)).send(Event::enemy_moved(7, [1.0, 2.0])).send(Hurt::new(1.0, 2.0));
    rig.wait(500).send(Event::pause(true)).wait(900).send(Hit::new(MIDDLE, 37.0)).send(Hit::new(MIDDLE, f64::NAN));
    assert_eq!(rig.0.get(probe).unwrap().told, ["moved 7", "hit 37 at 0.5"]);
    assert!(rig.send(Event::reset()).0.get(probe).unwrap().told.is_empty());
}

#[test]
fn a_games_event_survives_recording_untouched() {
    let data = json!({"Kind": "FIRE", "t": -3, "duration": 1e9, "seat": 9, "none": null, "list": [1.0, {"data": 2.5}]});
    let line = Script::line(std::time::Duration::ZERO, &Event::game("Ping", data.clone()));
    let (mut rig, probe) = with_probe();
    Script::parse(&line, &Theme::default()).unwrap().play().update(&mut rig.0, std::time::Duration::ZERO);
    assert_eq!(rig.0.get(probe).unwrap().told, [format!("Ping {data}")]);
}

#[test]
fn an_element_is_ticked_only_while_it_has_something_to_do() {
    let (mut rig, probe) = with_probe();
    let mut ticks_after = |change: &dyn Fn(&mut Rig)| {
        let before = rig.0.get(probe).unwrap().ticks;
        change(&mut rig);
        rig.wait(16).wait(16).wait(16);
        rig.0.get(probe).unwrap().ticks - before
    };
    assert_eq!(ticks_after(&|_| {}), 1);
    assert_eq!(ticks_after(&|rig| _ = rig.send(Resource::health(1.0, 2.0))), 0);
    assert_eq!(ticks_after(&|rig| _ = rig.send(Event::game("a", ())).send(Event::game("b", ()))), 1);
    assert_eq!(ticks_after(&|rig| rig.0.set_theme(Theme::default())), 1);
    assert_eq!(ticks_after(&|rig| rig.0.scene_mut().set_viewport(Viewport::new(800, 600))), 1);
    assert_eq!(ticks_after(&|rig| rig.0.get_mut(probe).unwrap().is_moving = true), 3);
}

#[test]
fn the_hud_rests_when_its_elements_do() {
    let (mut rig, probe) = with_probe();
    let mut target = hitstop_testkit::offscreen(1280, 720);
    let mut rests = |rig: &mut Rig| {
        target.prepare(rig.wait(16).0.scene_mut()).unwrap();
        rig.0.is_at_rest()
    };
    assert!(rests(&mut rig));
    assert!(!rig.send(Event::game("a", ())).0.is_at_rest(), "it has yet to draw what it was told");
    assert!(rests(&mut rig));
    rig.0.get_mut(probe).unwrap().is_moving = true;
    assert!(!rests(&mut rig));
    assert!(rests(rig.send(Event::pause(true))), "its clock has stopped");
}

#[test]
fn an_element_hides_with_the_hud_unless_it_is_under_a_layers_own_node() {
    let (mut rig, _) = with_probe();
    let overlay = rig.0.layer(HudLayer::Overlay);
    button(&mut rig.0, overlay, "Resume");
    assert_eq!(rig.extent(GREEN), rect(100.0, 200.0, 40.0, 40.0));
    assert!(rig.point([120.0, 220.0]).wait(400).shows("Probe"));
    rig.send(Event::visible(false));
    assert_eq!((rig.extent(GREEN), rig.texts()), (None, vec!["Resume".to_owned()]));
    assert_eq!(rig.0.describe().iter().map(|said| said.label.as_str()).collect::<Vec<_>>(), ["Resume"]);
    assert!(!rig.0.input(Input::PointerDown(PointerButton::Primary)));
}

#[test]
fn an_element_takes_input_and_what_it_leaves_goes_to_the_game() {
    let (mut rig, _) = with_probe();
    assert_eq!(
        rig.point([120.0, 220.0]).click(PointerButton::Primary).actions(),
        ["Game { name: \"clicked\", data: Null }"]
    );
    let left = rig.click(PointerButton::Secondary).actions();
    assert!(left.len() == 1 && left[0].contains("Click(Secondary)"), "{left:?}");
    rig.input(Input::PointerLeft).input(Input::Navigate(Direction::Next)).input(Input::Confirm);
    assert_eq!(rig.actions().len(), 1);
}

#[test]
fn a_tooltip_opens_after_the_delay_for_hover_or_focus_and_follows_its_element() {
    for input in [Input::PointerMoved(vec2(120.0, 220.0)), Input::Navigate(Direction::Next)] {
        let (mut rig, _) = with_probe();
        assert!(!rig.input(input).wait(299).shows("Probe"));
        assert_eq!(rig.wait(1).described(Role::Tooltip, "Probe").unwrap().min, vec2(148.0, 200.0));
        assert!(rig.wait(500).send(Event::game("a", ())).shows("told 1"));
    }
}

#[test]
fn an_element_can_play_an_impact() {
    let (mut rig, _) = with_probe();
    assert_eq!(rig.send(Event::game("boom", ())).frame(16).time_scale, 0.0);
    assert_eq!(rig.actions(), ["Sound { name: \"hit_critical\" }"]);
}

#[test]
fn a_faulty_element_stops_nothing_else() {
    let (mut rig, _) = with_probe();
    let second = rig.0.add(HudLayer::Screen, Probe::new).unwrap();
    assert_eq!(rig.send(Event::game("fail", ())).0.take_error().unwrap().to_string(), "it failed");
    let endless = rig.send(Event::game("echo", ())).0.take_error().unwrap().to_string();
    assert!(endless.contains("65536") || endless.contains("65,536"), "{endless}");
    assert!(rig.send(Hit::new(MIDDLE, 37.0)).shows("37"));
    assert_eq!(rig.0.get(second).unwrap().told.len(), 1);
}

#[test]
fn an_element_that_cannot_be_made_leaves_no_nodes() {
    let mut rig = Rig::new();
    let before = rig.wait(0).0.scene().stats().nodes;
    let fails_late =
        |scene: &mut Scene, parent, skin: &Skin| Probe::new(scene, parent, skin).and(Err::<Probe, _>(Error::Stale));
    assert_eq!(rig.0.add(HudLayer::Screen, fails_late), Err(Error::Stale));
    let borrows_its_parent = |_: &mut Scene, parent, _: &Skin| Ok(Probe { node: parent, ..Probe::default() });
    assert!(rig.0.add(HudLayer::Screen, borrows_its_parent).unwrap_err().to_string().contains("a node of its own"));
    assert_eq!(rig.wait(0).0.scene().stats().nodes, before);
}

#[test]
fn an_unknown_kind_of_event_is_refused_with_the_nearest() {
    struct Deaf(NodeId);
    impl Widget for Deaf {
        fn node(&self) -> NodeId {
            self.0
        }
    }
    impl Element for Deaf {
        fn setup() -> Setup {
            Setup::new().events(&["enemy_move"])
        }
    }
    let added = Rig::new().0.add(HudLayer::Screen, |scene, parent, _| Ok(Deaf(scene.add(parent, Group)?.id())));
    assert_eq!(added.unwrap_err().to_string(), "unknown event `enemy_move`: did you mean `enemy_moved`?");
}

#[test]
fn a_handle_is_stale_once_its_element_has_gone_and_in_another_hud() {
    let (mut rig, probe) = with_probe();
    assert!(with_probe().0.0.get(probe).is_err());
    let screen = rig.0.layer(HudLayer::Screen);
    let own_node = rig.0.scene_mut().add(screen, Group).unwrap().id();
    let under_own_node = rig.0.add(own_node, Probe::new).unwrap();
    let inner = button(&mut rig.0, probe.node(), "Inner");

    rig.0.scene_mut().remove_children(screen).unwrap();
    assert!(rig.0.get(probe).is_ok() && rig.0.get(inner).is_ok(), "the HUD's own are safe from the scene");
    assert_eq!(rig.0.get_mut(under_own_node).err(), Some(Error::Stale));
    rig.0.remove(probe).unwrap();
    assert_eq!(
        [rig.0.remove(probe), rig.0.remove(inner), rig.0.with(probe, |_, _| ())],
        [const { Err(Error::Stale) }; 3]
    );
    assert_eq!(rig.send(Event::game("fail", ())).ink(), None);
}

#[test]
fn adding_and_removing_elements_leaves_nothing_behind() {
    let mut rig = Rig::new();
    let before = rig.wait(0).0.scene().stats().nodes;
    for _ in 0..=hitstop_widgets::limits::ELEMENTS {
        let probe = rig.0.add(HudLayer::Screen, Probe::new).unwrap();
        rig.0.remove(probe).unwrap();
    }
    assert_eq!(rig.wait(0).0.scene().stats().nodes, before);
}

#[test]
fn each_built_in_widget_can_be_switched_off_alone() {
    let switches: [fn(&mut Hud); 18] = [
        Hud::remove_all::<SeatTag>,
        Hud::remove_all::<ResourceBars>,
        Hud::remove_all::<Telegraphs>,
        Hud::remove_all::<EnemyBars>,
        Hud::remove_all::<Particles>,
        Hud::remove_all::<DamageNumbers>,
        Hud::remove_all::<ComboCounter>,
        Hud::remove_all::<StatusRow>,
        Hud::remove_all::<ComboPanels>,
        Hud::remove_all::<ScreenFlash>,
        Hud::remove_all::<DamageArcs>,
        Hud::remove_all::<BossBars>,
        Hud::remove_all::<EnemyEffects>,
        Hud::remove_all::<PlayerEffects>,
        Hud::remove_all::<CombatRules>,
        Hud::remove_all::<TriggerStrip>,
        Hud::remove_all::<CardMenu>,
        Hud::remove_all::<Tooltips>,
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    let mut bare = Rig::new();
    for switch_off in switches {
        let mut rig = Rig::new();
        let before = rig.0.scene().stats().nodes;
        switch_off(&mut rig.0);
        switch_off(&mut bare.0);
        assert!(rig.0.scene().stats().nodes < before);
        for _ in 0..150 {
            rig.send(crate::soak::random_event(&mut rng, false)).wait(rng.u64(..30));
        }
    }
    for _ in 0..300 {
        bare.send(crate::soak::random_event(&mut rng, false)).wait(rng.u64(..30));
    }
    bare.send(Event::visible(true)).send(Hurt::new(1.0, 2.0));
    assert_eq!((bare.ink(), bare.0.describe().len(), bare.0.strip().order().count()), (None, 0, 0));
}

#[test]
fn a_built_in_widget_that_a_game_adds_again_works_as_it_did() {
    let [built_in, again] = [false, true].map(|is_replaced| {
        let mut rig = Rig::new();
        if is_replaced {
            rig.0.remove_all::<ComboCounter>();
            rig.0.add_to_each_seat(HudLayer::Screen, ComboCounter::new).unwrap();
        }
        rig.send(Combo::new().count(24)).send(Hit::new(MIDDLE, 5.0)).wait(200);
        assert_eq!(rig.0.combo(), 25);
        rig.picture()
    });
    assert!(built_in == again);
}

#[test]
fn without_the_combat_rules_a_hit_shows_and_plays_nothing() {
    let mut rig = Rig::new();
    rig.0.remove_all::<CombatRules>();
    let frame = rig.send(Hit::new(MIDDLE, 37.0).critical()).frame(16);
    assert_eq!((frame.time_scale, frame.offset, rig.actions().len()), (1.0, Vec2::ZERO, 0));
    assert!(rig.shows("37"));
}

#[test]
fn menu_parts_in_a_hud_are_drawn_restyled_and_report_what_the_player_does() {
    let mut rig = Rig::new();
    let hud = &mut rig.0;
    let panel = hud.add(HudLayer::Overlay, Panel::solid).unwrap().node();
    let go = button(hud, panel, "Go").node();
    let toggle = hud.add(panel, |scene, parent, skin| Toggle::new(scene, parent, skin, "Aim", false)).unwrap();
    let slider = hud.add(panel, |scene, parent, skin| Slider::new(scene, parent, skin, "Volume", 0.0..=4.0, 1.0));
    let slider = slider.unwrap().node();
    let next = Input::Navigate(Direction::Next);
    for input in [next, Input::Confirm, next, Input::Confirm, next, Input::Navigate(Direction::Right)] {
        rig.input(input);
    }
    assert!(matches!(rig.0.next_action(), Some(Action::Pressed { node, .. }) if node == go));
    assert!(matches!(rig.0.next_action(), Some(Action::Toggled { node, is_on: true, .. }) if node == toggle.node()));
    assert!(matches!(rig.0.next_action(), Some(Action::Slid { node, value: 1.0, .. }) if node == slider));
    assert_eq!((rig.0.next_action(), rig.0.get(toggle).unwrap().is_on()), (None, true));

    let menu = rig.0.add(HudLayer::Overlay, Menu::new).unwrap();
    rig.0.with(menu, |menu, context| menu.open(context.scene_mut(), MIDDLE, ["Keep", "Drop"])).unwrap().unwrap();
    rig.input(next).input(Input::Confirm);
    assert!(matches!(rig.0.next_action(), Some(Action::MenuClosed { outcome: MenuOutcome::Chosen(1), .. })));

    assert_eq!(rig.extent(GREEN), None);
    rig.0.set_theme(Theme::default().with("parts.menu.background = '#0f0'").unwrap());
    assert!(rig.extent(GREEN).is_some());
}

#[test]
fn a_tip_can_choose_its_place_and_delay() {
    let tip = Tip::new("Potion")
        .line("Heals.", None)
        .with_subject(3)
        .with_place(Rect::new([300.0; 2], [10.0; 2]))
        .with_delay(Millis(0.0));
    let mut rig = Rig::new();
    let tooltip = rig.0.add(HudLayer::Overlay, Tooltip::new).unwrap();
    rig.0.with(tooltip, |tooltip, context| tooltip.follow(context.now(), Some(tip))).unwrap();
    assert_eq!(rig.described(Role::Tooltip, "Potion").unwrap().min, vec2(318.0, 300.0));
}

#[test]
fn an_element_that_removes_its_own_node_has_gone() {
    let (mut rig, probe) = with_probe();
    rig.0.get_mut(probe).unwrap().is_moving = true;
    rig.wait(0).send(Event::game("vanish", ())).send(Event::game("fail", ()));
    assert!(rig.0.describe().is_empty());
    hitstop_testkit::offscreen(1280, 720).prepare(rig.wait(16).0.scene_mut()).unwrap();
    assert!(rig.0.is_at_rest() && !format!("{:?}", rig.0).contains("Probe"));
}

#[test]
fn a_menu_takes_input_before_its_first_update() {
    let mut rig = Rig::new();
    let panel = rig.wait(0).0.add(HudLayer::Overlay, Panel::solid).unwrap().node();
    let [first, second] = ["One", "Two"].map(|label| button(&mut rig.0, panel, label).node());
    rig.0.scene_mut().set_focus(Some(first)).unwrap();
    rig.0.input(Input::Navigate(Direction::Down));
    assert_eq!(rig.0.scene().focus(), Some(second));
}
