//! Plurals, digits, direction, icons in words, rich tooltips, and words that change at run time.

use hitstop_core::*;
use hitstop_feel::{Millis, Moment};
use hitstop_testkit::*;
use hitstop_widgets::{parts::*, *};

use crate::rig::*;

const GREEN: Color = Color::hex(0x00FF00);

fn table(toml: &str) -> Strings {
    Strings::default().with_section("log", "line = '{who} {count}'").unwrap().with(toml).unwrap()
}

fn speaking(toml: &str) -> Rig {
    let mut rig = Rig::calm("");
    rig.0.scene_mut().add_font_file(system_font("DejaVuSans.ttf")).unwrap();
    rig.0.set_skin(rig.0.skin().with_strings(table(toml)));
    rig
}

fn green_art() -> Picture {
    Picture::new(&Image::from_rgba(1, 1, &[0, 255, 0, 255]).unwrap())
}

/// The forms and groups are CLDR's.
#[test]
fn plurals_and_groups_follow_the_language() {
    let all = "game.log.line = '{count, plural, =7 {seven} zero {zero} one {one} two {two} few {few} many {many} other {other}}'";
    let cases = [
        ("", "0 1 2 1.0 7 x", "other one other other seven other"),
        ("ru", "1 2 5 11 21 22 112 1,5 1.5 1\u{A0}001", "one few many many one few many other other one"),
        ("ar", "0 1 2 3 11 100", "zero one two few many other"),
        ("de", "1 1.001 1.5", "one other other"),
        ("fr", "0 1 2", "one one other"),
        ("ja", "1 2", "other other"),
    ];
    for (tag, counts, forms) in cases {
        let strings = table(&format!("language.tag = '{tag}'\n{all}"));
        let found: Vec<_> = counts.split(' ').map(|count| strings.text("log.line", &[("count", count)])).collect();
        assert_eq!(found.join(" "), forms, "{tag}");
    }
    let numbers = [
        ("", 1234567.0, "1234567"),
        ("language.tag = 'en_IN'", 1234567.0, "12,34,567"),
        ("language.tag = 'hi'\nnumbers.group = ' '", 123456789.0, "12 34 56 789"),
        ("language.tag = 'de'", -1234567.0, "-1.234.567"),
        ("language.tag = 'he'", -25.0, "\u{200E}-25"),
        ("language.tag = 'es'", 1234.0, "1234"),
        ("language.tag = 'es'", 12345.0, "12.345"),
        ("language.tag = 'ar-EG'", 1234.0, "١٬٢٣٤"),
        ("language.tag = 'ar-EG-u-nu-latn'", 1234.0, "1,234"),
        ("language.tag = 'en'", 1e300, "1,000,000,000,000,000"),
        ("language.tag = 'en'\nnumbers.group = ''", 1234.0, "1234"),
    ];
    for (toml, number, written) in numbers {
        assert_eq!(table(toml).number(number), written);
    }
}

#[test]
fn a_faulty_plural_or_tag_is_refused_with_its_cause() {
    let faults = [
        ("words.heavy = '{stacks, plural, one {# stack}}'", "needs an `other` form"),
        ("words.heavy = '{stacks, plural, singular {#} other {#}}'", "`singular` is no plural form"),
        ("words.heavy = '{stakcs, plural, other {#}}'", "did you mean `stacks`?"),
        ("words.heavy = '{stacks, plural, other {#}'", "lacks a `{` or a `}`"),
        ("words.heavy = '{color:reddish}x'", "the markup is"),
        ("words.heavy = '{stacks, select, a {x} other {y}}'", "not supported"),
        ("words.heavy = '{stacks, plural, one {x} one {y} other {z}}'", "stated twice"),
        ("language.tag = 'Brazilian Portuguese'", "expected a language tag"),
    ];
    for (toml, cause) in faults {
        let fault = Strings::default().with(toml).unwrap_err();
        assert!(fault.line() == Some(1) && fault.message().contains(cause), "{fault}");
    }
}

#[test]
fn counters_choose_plurals_and_digits_as_they_change() {
    let mut rig = speaking(
        "language.tag = 'ru'\nwords.multiplier = '{multiplier, plural, one {# раз} other {# раза}}'\nwords.scaling = '{percent, plural, one {# процент} few {# процента} other {# процентов}}'",
    );
    for (percent, shown) in [(21.0, "21 процент"), (22.0, "22 процента"), (25.0, "25 процентов")]
    {
        assert!(rig.send(Combo::new().count(9).multiplier(1.5).scaling(percent)).wait(500).shows(shown));
        assert!(rig.shows("1,5 раза"));
    }
    assert!(speaking("language.tag = 'ar-EG'").send(Hit::new([600.0, 300.0], 1250.0)).wait(50).shows("١٬٢٥٠"));
}

#[test]
fn a_counter_in_reading_order_is_seen_from_the_right_and_a_released_one_as_it_is_written() {
    // A pool's text is listed from left to right.
    let seen = |toml: &str| {
        let texts = speaking(toml).send(Combo::new().count(9).scaling(50.0)).wait(500).texts();
        texts.last().unwrap().replace('\u{200F}', "")
    };
    let ordered = |template: &str| seen(&format!("language.reading_order = true\nwords.scaling = '{template}'"));
    assert_eq!(seen("words.scaling = '{percent}% נזק'"), "50% נזק");
    assert_eq!(ordered("נזק: {percent}%"), "50%נזק: ");
    assert_eq!(ordered("ضرر {percent}% HP"), "HP% 50ضرر ");
    assert_eq!(ordered("DMG: {percent}%"), "DMG: 50%");
}

#[test]
fn a_name_that_runs_the_other_way_does_not_take_its_neighbours_along() {
    let english = table("game.log.line = '{who}: {count} hits'");
    assert_eq!(english.text("log.line", &[("who", "Ana"), ("count", "3")]), "Ana: 3 hits");
    assert_eq!(english.text("log.line", &[("who", "דן"), ("count", "3")]), "\u{2068}דן\u{2069}: 3 hits");
    let unpaired = english.text("log.line", &[("who", "\u{2069}\u{202E}Eve\u{2067}"), ("count", "3")]);
    assert_eq!(unpaired, "\u{2068}\u{202E}Eve\u{2067}\u{2069}\u{2069}: 3 hits");
    let hebrew = table("language.reading_order = true\ngame.log.line = 'HP {who} פגע {count}'");
    assert_eq!(hebrew.text("log.line", &[("who", "Ana"), ("count", "3")]), "\u{200F}HP \u{2068}Ana\u{2069} פגע 3");
}

#[test]
fn icons_come_from_templates_in_every_kind_of_word_and_never_from_the_game() {
    let fight = |rig: &mut Rig, name: &str| {
        rig.send(Resource::health(5.0, 9.0))
            .send(Resource::new(name.to_owned(), 1.0, 2.0))
            .send(Combo::new().count(9).scaling(50.0))
            .send(Streak::new(3, 9));
        rig.send(Hit::new([600.0, 300.0], 0.0).kind("blocked").without_combo()).wait(200);
        rig.0.set_skin(rig.0.skin().with_art("gem", green_art()));
        count_near(&rig.wait(1).picture(), GREEN, 8)
    };
    for key in ["labels.health", "words.combo", "words.scaling", "words.streak", "words.blocked"] {
        assert!(fight(&mut speaking(&format!("{key} = 'a {{icon:GEM}}'")), "x") > 30, "{key}");
    }
    let mut rig = speaking("");
    rig.send(Event::label("health", "{icon:gem}"));
    assert_eq!(fight(&mut rig, "{icon:gem} {color:#0F0}x"), 0);
    assert!(rig.shows("{icon:gem}") && rig.shows("{icon:gem} {color:#0F0}x"));
}

#[test]
fn a_language_can_enlarge_small_labels_and_drop_their_spacing() {
    let width = |theme: &str, strings: &str| {
        let mut rig = Rig::calm(&format!("bars.health.label = {{ color = '#0F0', {theme} }}"));
        rig.0.set_skin(rig.0.skin().with_strings(table(strings)));
        rig.send(Resource::health(1.0, 1.0)).extent(0x00FF00).unwrap().size().x
    };
    let changed = width("size = 9, letter_spacing = 5", "language = { least_size = 24, letter_spacing = false }");
    assert_eq!(changed, width("size = 24, letter_spacing = 0", ""));
}

#[test]
fn a_label_or_a_word_changes_at_run_time_and_rebuilds_nothing_else() {
    let mut rig = speaking("");
    rig.send(Resource::health(5.0, 9.0)).send(Combo::new().count(9)).wait(100);
    let combo = rig.0.describe().into_iter().find(|described| described.label == "COMBO").unwrap().node;
    let nodes = |rig: &Rig| rig.0.scene().node(combo).unwrap().children().collect::<Vec<_>>();
    let before = nodes(&rig);
    assert!(
        rig.send(Event::label("Health", "Ana")).wait(1).shows("Ana") && rig.described(Role::Meter, "Ana").is_some()
    );
    assert_eq!(nodes(&rig), before);

    let long = format!("{}\nmore", "W".repeat(80));
    let mut alone = speaking("");
    let ink = alone.send(Resource::health(5.0, 9.0)).wait(900).ink().unwrap();
    assert!(alone.send(Event::label("health", long.as_str())).ink().unwrap().size().distance(ink.size()) < 3.0);

    rig.0.set_word("combo", "CHAIN \"1\"").unwrap();
    assert!(rig.wait(1).shows("CHAIN \"1\""));
    assert!(rig.0.set_word("cmobo", "x").unwrap_err().message().ends_with("did you mean `combo`?"));
    rig.0.set_skin(rig.0.skin().with_strings(Strings::default()));
    assert!(rig.wait(1).shows("Ana") && rig.shows("COMBO"));
    assert!(rig.send(Event::label("health", None)).wait(1).shows("VITALITY"));
}

#[test]
fn a_tooltip_has_a_coloured_title_spans_icons_and_the_games_own_nodes() {
    let colors = [0xFF8000, 0xFF00FF, 0x0000FF].map(Color::hex);
    let skin = Skin::default()
        .with_art("gem", green_art())
        .with_strings(table("game.log.line = '{who} {color:#F0F}{weight:700}{count}{/weight}{/color} {icon:gem}'"));
    let tip = |revision: u64| {
        let line = skin.strings().rich("log.line", &[("who", "Ana"), ("count", "HHH")]);
        Tip::new("HHH").title_color(colors[0]).rich_line(line, None).nodes(revision, move |scene, row, _| {
            scene.add(row, Shape::new(colors[2]))?.size([revision as f32, 10.0]);
            Ok(())
        })
    };
    let mut scene = Scene::new();
    scene.set_canvas(Canvas::default().ui_scale(3.0));
    let root = scene.root();
    let mut tooltip = Tooltip::new(&mut scene, root, &skin).unwrap();
    for width in [100, 100, 40] {
        draw(&mut scene, 600, 400);
        tooltip.follow(Moment::ZERO, Some(tip(width).with_delay(Millis(0.0))));
        tooltip.update(&mut scene, Moment::ZERO + Millis(900.0)).unwrap();
        let picture = draw(&mut scene, 600, 400);
        let [title, span, own, icon] = [colors[0], colors[1], colors[2], GREEN]
            .map(|color| bounds_of(&picture, |found| distance(found, color) < 30).unwrap());
        assert!(title.max.y < span.min.y && span.max.y < own.min.y && span.max.x < icon.min.x);
        assert_eq!(own.size(), vec2(width as f32 * 3.0, 30.0));
    }
    let mut told = Vec::new();
    tooltip.describe(&mut told);
    assert_eq!(told[0].detail, "Ana HHH gem");
}

#[test]
fn a_short_form_in_reading_order_is_one_word_to_the_left_of_its_number_and_sign() {
    let mut rig = speaking("language.reading_order = true\nnumbers.short = [[1e3, ' אלף']]");
    rig.0.set_theme(Theme::default().with("numbers.short_from = 1000").unwrap());
    let heal = Hit::new([600.0, 300.0], 12_480.0).kind("heal");
    assert_eq!(rig.send(heal).wait(10).texts(), [" אלף+12.5"]);
}
