//! The combo panels and their tooltip.

use hitstop_core::{Color, Direction, Input, anchor};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

const WHITE: u32 = 0xFFFFFF;
const GREEN: u32 = 0x66CC66;
const GOLD: u32 = 0xFFCC33;

fn both() -> Rig {
    let mut rig = Rig::new();
    rig.send(Streak::new(0, 20)).send(Event::heavy(0, 0.0, 5.0)).wait(0);
    rig
}

fn tooltip(rig: &mut Rig) -> Vec<String> {
    rig.texts().into_iter().skip_while(|text| text != "Active Bonuses").skip(1).collect()
}

#[test]
fn each_panel_shows_once_unlocked_even_at_zero() {
    let mut rig = Rig::new();
    assert_eq!(rig.send(Event::bonuses([Bonus::new("XP", 2.0)])).ink(), None);
    assert_eq!(rig.send(Event::heavy(0, 0.0, 5.0)).texts(), ["Heavy: 0"]);
    assert_eq!(rig.ink().unwrap().min.to_array(), [328.0, 24.0]);
    assert_eq!(rig.send(Streak::new(0, 20)).texts(), ["Streak: 0/20", "Heavy: 0"]);
    assert_eq!(rig.send(Streak::new(15, 30).charges(2)).texts(), ["Streak: 15/30", "[2]", "Heavy: 0"]);
    assert!(count_near(&rig.picture(), Color::hex(0xB3B3B3), 24) > 5, "the charges are dim");
    let [streak, heavy] = ["Streak", "Heavy"].map(|label| rig.described(Role::Label, label).unwrap());
    assert_eq!(heavy.min.y - streak.max.y, 6.0);
    assert_eq!(
        rig.send(Streak::new(0, 30).charges(3)).send(Event::remove(HudWidget::Heavy)).texts(),
        ["Streak: 0/30", "[3]"]
    );
}

#[test]
fn colours_change_at_their_thresholds_with_a_sound_and_a_pulse() {
    let streaks =
        [(4, WHITE), (5, GREEN), (9, GREEN), (10, GOLD)].map(|(count, rgb)| (Event::from(Streak::new(count, 30)), rgb));
    let heavies = [(0, WHITE), (2, WHITE), (3, GREEN), (4, GREEN), (5, GOLD)]
        .map(|(stacks, rgb)| (Event::heavy(stacks, 0.0, 5.0), rgb));
    for steps in [streaks.to_vec(), heavies.to_vec()] {
        let (mut rig, mut before) = (Rig::new(), None);
        for (event, rgb) in steps {
            let (pulsing, settled) = (rig.send(event).picture(), rig.wait(200).picture());
            assert_eq!(
                [WHITE, GREEN, GOLD].map(|known| count_near(&settled, Color::hex(known), 0) > 20),
                [WHITE, GREEN, GOLD].map(|known| known == rgb)
            );
            assert_eq!(
                (rig.actions().len(), pulsing != settled),
                (usize::from(before.is_some_and(|before| before != rgb)), before.is_some())
            );
            before = Some(rgb);
        }
    }
}

#[test]
fn the_timer_runs_down_then_hides_and_the_panel_keeps_its_width() {
    let mut rig = Rig::themed("panels.timer = { size = [102, 8], fill = '#00F' }");
    let width = rig.send(Event::heavy(1, 4.0, 5.0)).ink().unwrap().size().x;
    assert_eq!([0, 1500, 2000].map(|millis| rig.wait(millis).extent(0x0000FF).unwrap().size().x), [80.0, 50.0, 10.0]);
    assert_eq!(
        (
            rig.wait(500).extent(0x0000FF),
            rig.extent(0x4D4D4D).filter(|bar| bar.size().x > 100.0),
            rig.ink().unwrap().size().x
        ),
        (None, None, width)
    );
    assert_eq!(rig.send(Event::heavy(1, -3.0, 5.0)).extent(0x0000FF), None);
}

#[test]
fn one_tooltip_stands_beside_the_hovered_panel_and_survives_the_gap() {
    let mut rig = both();
    assert!(!rig.shows("Active Bonuses"));
    let [streak, heavy] = ["Streak", "Heavy"].map(|label| rig.described(Role::Label, label).unwrap());
    let plain = rig.picture().pixel(380, 24);
    for y in streak.min.y as u32..heavy.max.y as u32 {
        assert_eq!(tooltip(rig.point([340.0, y as f32])), ["Combo System Active: (no bonuses yet)"], "at {y}");
    }
    for panel in [streak, heavy] {
        assert_eq!(
            rig.point(panel.at(anchor::CENTER)).described(Role::Tooltip, "").unwrap().min,
            panel.at(anchor::TOP_RIGHT) + hitstop_core::vec2(8.0, 0.0)
        );
        assert_eq!(rig.picture().pixel(380, 24) != plain, panel == streak, "the hovered panel is highlighted");
    }
    assert!(
        !rig.point([heavy.max.x + 20.0, heavy.min.y + 10.0]).shows("Active Bonuses"),
        "the tooltip never takes the hover"
    );
    assert!(rig.input(Input::Navigate(Direction::Next)).shows("Active Bonuses"));
}

#[test]
fn bonuses_are_rounded_coloured_by_kind_and_left_out_at_zero() {
    let mut rig = both();
    let list = [
        Bonus::new("Stamina Drain", 0.55),
        Bonus::new("XP {label}", 2.8),
        Bonus::new("Nil", 1.004),
        Bonus::new("Odd", f64::NAN),
        Bonus::new("Mass", 1.35).kind(BonusKind::Mass),
    ];
    assert_eq!(
        tooltip(rig.send(Event::bonuses(list)).point([340.0, 30.0])),
        ["Stamina Drain: -45%", "XP {label}: +180%", "Mass: +35%"]
    );
    let picture = rig.wait(200).picture();
    let tops = [GREEN, GOLD, 0x66CCCC]
        .map(|rgb| bounds_of(&picture, |color| distance(color, Color::hex(rgb)) < 24).unwrap().min.y);
    assert!(tops.is_sorted());
}

#[test]
fn the_tooltip_is_rebuilt_only_when_the_bonuses_change_and_hovering_leaks_nothing() {
    let mut rig = both();
    let xp = |multiplier| Event::bonuses([Bonus::new("XP", multiplier)]);
    let line = |rig: &mut Rig| {
        let tooltip = rig.wait(0).0.describe().pop().unwrap().node;
        rig.0.scene().node(tooltip).unwrap().children().next_back()
    };
    let first = line(rig.send(xp(2.0)).point([340.0, 30.0]));
    assert_eq!(line(rig.send(xp(2.0)).send(Streak::new(3, 20)).point([340.0, 80.0])), first);
    assert_eq!(tooltip(rig.send(xp(3.0))), ["XP: +200%"]);
    let nodes = rig.0.scene().stats().nodes;
    (0..200).for_each(|_| _ = rig.point([900.0, 30.0]).point([340.0, 30.0]));
    assert_eq!(rig.0.scene().stats().nodes, nodes);
}
