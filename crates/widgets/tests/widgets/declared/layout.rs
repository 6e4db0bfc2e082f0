use hitstop_widgets::*;

use super::{GREEN, RED};
use crate::rig::*;

#[test]
fn boxes_stand_where_their_keys_say() {
    let cases = [
        ("anchor = [1, 0.5], size = [20, 10]", rect(280.0, 145.0, 20.0, 10.0)),
        ("anchor = [1, 1], pivot = [0, 0], position = [5, 6], size = 10", rect(305.0, 206.0, 10.0, 10.0)),
        ("inset = [10, 20]", rect(110.0, 120.0, 180.0, 60.0)),
        ("size = ['25%', '100%']", rect(100.0, 100.0, 50.0, 100.0)),
        ("anchor = [0.5, 0.5], size = [40, 10], rotation = 90, scale = 2", rect(190.0, 110.0, 20.0, 80.0)),
        ("size = [{ value = 'n', from = [0, 4], to = ['0%', '100%'] }, '{n}']", rect(100.0, 100.0, 150.0, 3.0)),
    ];
    for (keys, wanted) in cases {
        let toml = format!(
            "values.n = 3
            elements.e = {{ position = [100, 100], size = [200, 100], children.c = {{ background = '#F00', {keys} }} }}"
        );
        assert_eq!(Rig::themed(&toml).extent(RED), wanted, "{keys}");
    }
}

const THREE: &str = "[templates.cell]
    params = { color = '#00F' }
    size = [30, 20]
    background = '$color'
    [elements.e.children]
    z = { use = 'cell', with.color = '#F00' }
    y.use = 'cell'
    x = { use = 'cell', with.color = '#0F0' }";

#[test]
fn rows_columns_and_grids_keep_the_order_that_is_written() {
    let cases = [
        ("layout = 'row'", [5.0, 5.0], [73.0, 5.0]),
        ("layout = 'column'", [5.0, 5.0], [5.0, 53.0]),
        ("layout = 'grid'\ncolumns = 2", [5.0, 5.0], [5.0, 29.0]),
        ("layout = 'row'\nmirror = true", [73.0, 5.0], [5.0, 5.0]),
    ];
    for (keys, first, last) in cases {
        let mut rig = Rig::themed(&format!("[elements.e]\ngap = 4\npadding = 5\n{keys}\n{THREE}"));
        let wanted = [first, last].map(|[left, top]| rect(left, top, 30.0, 20.0));
        assert_eq!([rig.extent(RED), rig.extent(GREEN)], wanted, "{keys}");
    }
}

#[test]
fn a_later_file_changes_keys_and_takes_elements_away() {
    let base = Theme::default().with(&format!("[elements.e]\nlayout = 'row'\n{THREE}")).unwrap();
    let mut rig = Rig(Hud::new(base.with("templates.cell.size = 10\nelements.e.children.z = false").unwrap()));
    assert_eq!([rig.extent(RED), rig.extent(GREEN)], [None, rect(10.0, 0.0, 10.0, 10.0)]);
}

#[test]
fn a_gauge_fills_by_its_maximum_and_a_cooldown_is_swept_clockwise() {
    let mut rig = Rig::themed(
        "values = { heat = 30, 'heat.max' = 120, dash.type = 'timer' }
        elements.heat = { size = [200, 10], gauge = { value = 'heat', fill = '#F00' } }
        elements.dash = { position = [100, 100], size = 80, cooldown = { value = 'dash', color = '#0F0' } }",
    );
    assert_eq!([rig.extent(RED), rig.extent(GREEN)], [rect(0.0, 0.0, 50.0, 10.0), None]);
    assert_eq!(rig.set("heat", 500).set("dash", 4).wait(2000).extent(RED), rect(0.0, 0.0, 200.0, 10.0));
    assert_eq!(rig.extent(GREEN), rect(100.0, 100.0, 40.0, 80.0));
    assert_eq!(rig.wait(1000).extent(GREEN), rect(100.0, 100.0, 40.0, 40.0));
}

#[test]
fn a_marker_follows_the_camera_and_waits_at_the_edge() {
    let mut rig = Rig::themed(
        "values.exit = [700, 360]
        distance.unit = 10
        [elements.exit]
        at = 'exit'
        edge_margin = 40
        size = 20
        background = '#F00'
        children.far = { visible = 'exit.off_screen', anchor = [0.5, 1], pivot = [0.5, 0], text = '{exit.distance} m' }",
    );
    assert_eq!(rig.send(Event::player([600.0, 360.0])).extent(RED), rect(690.0, 350.0, 20.0, 20.0));
    assert!(rig.texts().is_empty());
    assert_eq!(rig.send(Event::camera([-500.0, 360.0], 1.0)).wait(16).extent(RED), rect(1230.0, 350.0, 20.0, 20.0));
    assert_eq!(rig.texts(), ["10 m"]);
}

#[test]
fn particles_play_on_their_trigger_and_then_rest() {
    let mut rig = Rig::themed(
        "values.go.type = 'trigger'\nelements.e = { anchor = [0.5, 0.5], particles = { emitter = 'sparks', on = 'go' } }",
    );
    assert_eq!(rig.wait(100).ink(), None);
    assert!(rig.set("go", true).wait(100).ink().unwrap().contains(MIDDLE));
    assert_eq!(rig.wait(1000).ink(), None);
    assert!(rig.rests());
}

#[test]
fn a_box_fits_its_children_and_text_wraps_at_its_width() {
    let mut rig =
        Rig::themed("elements.e = { background = '#F00', padding = 5, children = { a.size = [30, 10], b.size = 20 } }");
    assert_eq!(rig.extent(RED), rect(0.0, 0.0, 40.0, 40.0));
    let mut rig = Rig::themed(
        "elements.e = { position = [200, 9], size = [90, 'fit'], text = 'many words that need several lines' }",
    );
    let ink = rig.ink().unwrap();
    assert!(ink.min.x >= 200.0 && ink.max.x <= 290.0 && ink.size().y > 25.0, "{ink:?}");
}
