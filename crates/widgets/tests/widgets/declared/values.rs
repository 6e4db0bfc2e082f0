use hitstop_core::Seat;
use hitstop_widgets::*;

use super::GREEN;
use crate::{art, rig::*};

#[test]
fn the_designs_example_loads_as_written_and_follows_its_value() {
    let toml = r##"
        [images]
        plate = { file = "art/plate.png", slice = 12 }
        bullet = "art/bullet.svg"

        [values]
        ammo = 30
        reserve = 120

        [elements.ammo]
        anchor = [1, 1]
        position = [-32, -32]
        size = [180, 56]
        image = "plate"

        [elements.ammo.children.count]
        text = "{ammo} / {reserve}"
        anchor = [0.5, 0.5]
        style = { font = "numbers", size = 32 }
        on_change = { ammo = "punch" }
        states.low = { when = "ammo < 5", style = { color = "#FF4444" } }"##;
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("plate.png");
    hitstop_testkit::offscreen(32, 32)
        .draw(&mut hitstop_core::Scene::new(), hitstop_core::Color::hex(GREEN))
        .unwrap()
        .save_png(&file)
        .unwrap();
    let (plate, bullet) = (std::fs::read(file).unwrap(), art::svg(4, 4, ""));
    let theme = art::theme_of(toml, &[("art/plate.png", &plate), ("art/bullet.svg", bullet.as_bytes())]).unwrap();
    let mut rig = Rig(Hud::new(theme));
    assert_eq!(rig.texts(), ["30 / 120"]);
    assert_eq!(rig.extent(GREEN), rect(1280.0 - 32.0 - 180.0, 720.0 - 32.0 - 56.0, 180.0, 56.0));
    assert_eq!(rig.set("ammo", 5).wait(500).extent(0xFF4444), None);
    assert!(rig.set("ammo", 4).wait(500).extent(0xFF4444).is_some() && rig.shows("4 / 120"));
}

#[test]
fn numbers_are_written_in_each_format() {
    let cases = [
        ("", 1250.0, "1250"),
        ("", 0.756, "0.76"),
        ("", -2.5, "-2.5"),
        ("", 16_777_217.0, "16777217"),
        (":0", 2.5, "3"),
        (":0", -0.2, "0"),
        (":0.0", 3.0, "3.0"),
        (":000", 7.0, "007"),
        (":up", 0.01, "1"),
        (":percent", 0.75, "75"),
        (":short", 12_400.0, "12.4K"),
        (":+0.0", 1.24, "+1.2"),
        (":clock.00", 83.456, "1:23.45"),
        (":clock.0", 65.3, "1:05.3"),
        (":clock", 263.0, "4:23"),
        (":clock", 3661.0, "1:01:01"),
    ];
    for (format, number, wanted) in cases {
        let mut rig = Rig::themed(&format!("values.n = 0\nelements.e.text = '{{n{format}}}'"));
        assert_eq!(rig.set("n", number).texts(), [wanted], "{format}");
    }
}

#[test]
fn a_games_names_and_texts_are_only_data() {
    let mut rig =
        Rig::themed("values = { Font = 'a', font = 'b', size_ms = -5e9 }\nelements.e.text = '{Font} {font} {size_ms}'");
    assert_eq!(rig.set("Font", "{icon:flame}{font}").texts(), ["{icon:flame}{font} b -5000000000"]);
}

#[test]
fn a_wrong_type_or_name_is_reported_and_changes_nothing() {
    let mut rig = Rig::themed(
        "values = { ammo = 30, team = [{ name = '' }] }\nelements.e.text = '{ammo}'\nelements.f.image = 'gem_{ammo}'",
    );
    rig.set("ammo", "many");
    assert!(rig.0.take_error().unwrap().to_string().contains("`ammo` is a number"));
    assert_eq!(rig.set("ammo", f64::NAN).set("amno", 3).set("team", ListItem::new().with("nane", "x")).texts(), ["30"]);
    let warnings = format!("{:?}", rig.0.warnings());
    assert!(warnings.contains("`gem_30`"), "{warnings}");
    assert!(warnings.contains("did you mean `ammo`") && warnings.contains("did you mean `name`"), "{warnings}");
}

#[test]
fn each_seat_has_its_own_values_unless_they_are_for_all() {
    let mut rig = Rig::themed(
        "values = { ammo = 30, wave = { default = 1, scope = 'all' } }
        elements.own.text = '{ammo} in {wave}'
        elements.common = { scope = 'all', text = 'wave {wave}' }",
    );
    let second = Seat::all().nth(1).unwrap();
    rig.send(Event::value("ammo", 8).for_seat(second)).send(Event::value("wave", 2).for_seat(second));
    let mut texts = rig.texts();
    texts.retain(|text| !text.starts_with('P'));
    texts.sort();
    assert_eq!(texts, ["30 in 2", "8 in 2", "wave 2"]);
    assert!(rig.described(Role::Label, "8 in").unwrap().min.x > 640.0);
    assert_eq!(rig.send(Event::leave(second)).texts().len(), 2);
    assert!(rig.send(Event::reset()).shows("30 in 1"));
}

const TIMER: &str = "values.t.type = 'timer'
    elements.e = { text = '{t:0.0} {t.progress:percent}', on_trigger.'t.ended'.sound = 'done' }";

#[test]
fn a_timer_follows_the_world_and_ends_once() {
    let mut rig = Rig::themed(TIMER);
    assert_eq!(rig.set("t", 2).wait(500).texts(), ["1.5 25"]);
    assert_eq!(rig.send(Event::pause(true)).wait(5000).texts(), ["1.5 25"]);
    assert!(rig.rests());
    // A game that sends what is left does not start it again.
    assert_eq!(rig.send(Event::pause(false)).set("t", HudValue::timer(1.0, 2.0)).texts(), ["1.0 50"]);
    assert_eq!(rig.wait(999).actions().len(), 0);
    assert_eq!(rig.wait(5000).texts(), ["0.0 100"]);
    // Nor does one that lags a little end it twice.
    assert_eq!(rig.set("t", HudValue::timer(0.05, 2.0)).wait(100).set("t", 0).wait(100).actions().len(), 1);
    assert!(rig.rests());
    assert_eq!(rig.set("t", 5).wait(500).set("t", 1).wait(100).texts(), ["0.9 10"]);
}

#[test]
fn a_reload_keeps_values_and_timers_even_through_a_theme_that_lacks_them() {
    let mut rig = Rig::new();
    rig.set("t", 4).wait(1000);
    assert_eq!(rig.reload(TIMER).texts(), ["3.0 25"]);
    rig.reload("values.t = 'a slip'").wait(1000);
    assert_eq!(rig.reload(TIMER).texts(), ["2.0 50"]);
}

#[test]
fn what_the_hud_knows_can_be_bound_while_its_widgets_are_hidden() {
    let mut rig = Rig::calm(
        "bars.health.visible = false
        elements.a.text = 'hp {hud.bars.health}/{hud.bars.health.max}+{hud.bars.health.shield} x{hud.combo}'
        elements.b = { visible = 'hud.target', text = 'at {hud.target.name} {hud.target.share}' }
        elements.c = { each = 'hud.statuses', item.text = 'has {item.key} {item.stacks} {item.time}' }",
    );
    rig.send(Resource::health(80.0, 120.0).shield(5.0)).send(Combo::new().count(7));
    rig.send(Enemy::new(3, MIDDLE, 25.0, 100.0).name("Ghoul")).send(Event::target(3));
    rig.send(Status::new("haste").stacks(2).duration(3.0)).wait(1100);
    assert!(
        rig.shows("hp 80/120+5 x7") && rig.shows("at Ghoul 0.25") && rig.shows("has haste 2 2"),
        "{:?}",
        rig.texts()
    );
    let later = rig.send(Event::enemy_gone(3)).wait(4000).texts();
    assert_eq!(later, ["hp 80/120+5 x0"]);
}

#[test]
fn a_string_table_translates_words_with_its_own_plurals_and_numerals() {
    let theme = Theme::default().with("values.n = 1.5\nelements.e.text = { word = 'left', default = '{n} left' }");
    let russian = "language.tag = 'ru'\ntexts.left = '{n, plural, one {# a} few {# b} many {# c} other {# d}}'";
    let mut rig = Rig(Hud::new(Skin::from(theme.unwrap()).with_strings(Strings::default().with(russian).unwrap())));
    assert_eq!(rig.texts(), ["1,5 d"]);
    assert_eq!([1, 2, 5].map(|count| rig.set("n", count).texts().remove(0)), ["1 a", "2 b", "5 c"]);
}

#[test]
fn every_kind_of_value_survives_a_script() {
    let inner = vec![ListItem::keyed("burn").with("time", HudValue::timer(1.0, 2.0))];
    let events = [
        Event::value("A.b", 0.1),
        Event::value("text", "MiXed \"case\""),
        Event::value("flag", false),
        Event::value("point", [1.0, 2.0, 3.0]),
        Event::value("list", Vec::<ListItem>::new()),
        Event::value("list", ListItem::keyed(u64::MAX).with("Name", "x").with("inner", inner)),
        Event::remove_item("list", "Key"),
    ];
    for event in events {
        let script = Script::parse(&Script::line(Default::default(), &event), &Theme::default()).unwrap();
        assert_eq!(script.events().next().unwrap().1, &event);
    }
}
