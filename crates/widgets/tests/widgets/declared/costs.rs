use hitstop_widgets::*;

use crate::{
    costs::{allocations, alone},
    rig::*,
};

/// So many counters, each with a value of its own, and a list of as many.
fn counters(count: u64) -> Rig {
    let counter =
        |nth| format!("values.n{nth} = 10\nelements.e{nth} = {{ text = '{{n{nth}}}', position = [{nth}, 0] }}\n");
    let list =
        "values.rows = [{ n = 10 }]\nelements.rows = { each = 'rows', item = { text = '{item.n}', size = [40, 1] } }";
    let mut rig = Rig::themed(&((0..count).map(counter).collect::<String>() + list));
    rig.set("rows", (0..count).map(ListItem::keyed).collect::<Vec<_>>()).wait(1000);
    rig
}

#[test]
fn a_changed_value_touches_as_little_among_hundreds_as_among_two() {
    let work = |count| {
        let mut rig = counters(count);
        // The first change moves the stream's gaps about.
        let before = rig.set("n1", 12).set("rows", ListItem::keyed(1).with("n", 12)).wait(16).0.scene().stats();
        let after = rig.set("n1", 11).set("rows", ListItem::keyed(1).with("n", 11)).wait(16).0.scene().stats();
        (after.instances_written - before.instances_written, after.transforms_written - before.transforms_written)
    };
    assert_eq!(work(300), work(2));
    assert!(work(2).0 > 0);
}

#[test]
fn a_change_of_colour_lays_nothing_out() {
    let mut rig = Rig::themed(
        "values.low = false
        elements.e = { layout = 'row', children.t = { text = 'AMMO', transition = 200, states.low = { when = 'low', style.color = '#F00' } } }",
    );
    let before = rig.wait(16).0.scene().stats();
    let after = rig.set("low", true).wait(100).wait(200).0.scene().stats();
    assert_eq!(after.nodes_laid_out, before.nodes_laid_out);
    assert!(after.instances_written > before.instances_written);
}

#[test]
fn a_whole_theme_at_rest_does_nothing_though_its_values_are_sent_again() {
    alone(|| {
        for name in ["dungeon", "shooter"] {
            let theme = Theme::shipped(name).unwrap();
            let script = Script::preview(&theme).unwrap().unwrap();
            let mut rig = Rig(Hud::new(theme));
            script.play().update(&mut rig.0, script.duration());
            rig.set("gold", 5).set("ammo", 20).wait(300_000).wait(2000).wait(16).wait(16);
            assert!(rig.rests(), "{name}");
            let before = rig.0.scene().stats();
            assert_eq!(allocations(|| _ = rig.set("gold", 5).set("ammo", 20).wait(16)), 0);
            assert_eq!(rig.0.scene().stats(), before);
        }
    });
}

#[test]
fn the_layout_of_a_list_that_is_replaced_grows_only_as_the_list_does() {
    let work = |count: u64| {
        let mut rig = Rig::themed(
            "values.rows.type = 'list'
            elements.e = { each = 'rows', item = { text = '{item.key}', on_exit = 'fade_out', loop = 'blink' } }",
        );
        for page in 0..2 {
            rig.wait(1000).set("rows", (0..count).map(|nth| ListItem::keyed(page * count + nth)).collect::<Vec<_>>());
        }
        rig.wait(1000).0.scene().stats().nodes_laid_out
    };
    assert!(work(1000) < work(100) * 12);
}
