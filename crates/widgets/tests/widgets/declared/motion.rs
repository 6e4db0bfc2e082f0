use hitstop_widgets::ListItem;

use super::{GREEN, RED};
use crate::{flashes::worst_share, rig::*};

fn square(keys: &str) -> String {
    format!(
        "values = {{ n = 0, on = true, go.type = 'trigger', word = '', rows.type = 'list' }}
        [elements.e]
        position = [100, 100]
        size = 20
        background = '#F00'
        {keys}"
    )
}

fn left(rig: &mut Rig) -> Option<f32> {
    rig.extent(RED).map(|rect| rect.min.x)
}

#[test]
fn conditions_hold_as_they_read() {
    let cases = [
        ("'n'", true),
        ("'!n'", false),
        ("'n >= 3'", true),
        ("'n != 3'", false),
        ("'1 < 50% of n'", true),
        ("\"word == 'a < b'\"", true),
        ("['on', 'n < 3']", false),
        ("{ none = ['!on', 'n > 3'] }", true),
        ("{ any = ['!on', ['word', 'n']] }", true),
    ];
    for (condition, holds) in cases {
        let mut rig = Rig::themed(&square(&format!("visible = {condition}")));
        assert_eq!(rig.set("n", 3).set("word", "a < b").ink().is_some(), holds, "{condition}");
    }
}

#[test]
fn a_transition_runs_to_a_state_and_back_and_the_later_state_counts() {
    let mut rig = Rig::themed(&square(
        "transition = { ms = 400, ease = 'linear', only = ['position'] }
        states.far = { when = 'n > 0', position = [300, 100], background = '#0F0' }
        states.again = { when = 'n > 1', background = '#F00' }",
    ));
    assert_eq!(rig.wait(16).set("n", 1).wait(100).extent(GREEN), rect(150.0, 100.0, 20.0, 20.0));
    assert_eq!(left(rig.set("n", 2).wait(300)), Some(300.0));
    assert_eq!(left(rig.set("n", 0).wait(200)), Some(200.0));
}

#[test]
fn a_rotation_that_wraps_takes_the_shorter_way() {
    let keys = "rotation = '{n}'\npivot = [0, 0]\ntransition = { ms = 1000, ease = 'linear', wrap = true }";
    let mut rig = Rig::themed(&square(keys));
    assert_eq!(rig.set("n", 350).wait(16).set("n", 10).wait(500).extent(RED), rect(100.0, 100.0, 20.0, 20.0));
}

#[test]
fn an_element_enters_holds_and_goes_only_after_its_exit() {
    let mut rig = Rig::themed(&square(
        "visible = 'go'
        hold_ms = 1000
        on_enter = { ms = 100, ease = 'linear', x = [-40, 0] }
        on_exit = { ms = 200, ease = 'linear', x = [0, 80] }",
    ));
    assert_eq!(left(rig.wait(16)), None);
    rig.set("go", true);
    let seen = [50, 900, 150, 101].map(|millis| left(rig.wait(millis)));
    assert_eq!(seen, [Some(80.0), Some(100.0), Some(140.0), None]);
    assert!(rig.rests());
}

#[test]
fn changes_play_their_sounds_and_impacts_once_each() {
    let mut rig = Rig::themed(&square(
        "on_rise.n.sound = 'up'
        on_fall.n.sound = 'down'
        on_trigger.go = { delay_ms = 100, impact = 'heavy' }",
    ));
    rig.wait(16).set("n", 1).wait(200).set("n", 1).wait(200).set("n", -1).wait(200);
    let heard = rig.actions();
    assert!(heard.len() == 2 && heard[0].contains("up") && heard[1].contains("down"), "{heard:?}");
    assert_eq!(rig.set("go", true).frame(90).time_scale, 1.0);
    assert_eq!(rig.wait(10).frame(20).time_scale, 0.0);
}

#[test]
fn a_reload_keeps_an_animation_running_and_does_not_enter_again() {
    let toml = square("on_enter.sound = 'hello'\non_trigger.go = { ms = 400, ease = 'linear', x = [200, 0] }");
    let mut rig = Rig::themed(&toml);
    assert_eq!(rig.wait(16).actions().len(), 1);
    rig.set("go", true).wait(100).reload(&toml.replace("size = 20", "size = 30"));
    assert_eq!(rig.wait(100).extent(RED), rect(200.0, 100.0, 30.0, 30.0));
    assert_eq!(rig.actions().len(), 0);
}

#[test]
fn reduced_motion_moves_nothing_and_rests() {
    let mut rig = Rig::themed(&square(
        "loop = 'spin'
        on_change.n = ['shake', 'punch']
        transition = 500
        states.far = { when = 'n', position = [300, 100] }",
    ));
    rig.comfort(|comfort| comfort.reduced_motion = true).wait(500);
    assert_eq!(rig.set("n", 1).wait(50).extent(RED), rect(300.0, 100.0, 20.0, 20.0));
    assert!(rig.wait(300).rests());
}

#[test]
fn no_way_of_strobing_gets_past_the_flash_limit() {
    let ways = [
        "loop = { ms = 100, opacity = [1, 0, 1] }",
        "visible = 'on'",
        "opacity = '{n}'",
        "states.dark = { when = 'on', background = '#000' }",
        "states.away = { when = 'on', position = [2000, 0] }",
        "on_trigger.go = { ms = 60, scale = [0, 1] }",
        "gauge = { value = 'n', fill = '#000', smooth = false }",
        "children.c = { background = '#000', size = { value = 'n', to = ['0%', '100%'] } }",
        "children.c = { text = '{word}', padding = [0, 400], background = '#000', style.size = 300 }",
        "layout = 'row'\nchildren = { gap = { visible = 'on', size = [700, 1] }, c = { size = [600, 900], background = '#000' } }",
        "each = 'rows'\nitem = { size = [1280, 900], background = '#000' }",
    ];
    let strobe = |keys: &str, is_limited| {
        let toml = square(keys).replace("size = 20", "size = '100%'").replace("#F00", "#FFF");
        let mut rig = Rig::themed(&toml);
        rig.comfort(|comfort| comfort.flash_limit = is_limited);
        worst_share(&mut rig, if is_limited { 2 } else { 1 }, |rig, frame| {
            let is_on = frame % 8 < 4;
            rig.set("on", is_on).set("n", u8::from(is_on)).set("go", frame % 8 == 0);
            rig.set("word", if is_on { "IIIIIIII" } else { "" }).set("rows", vec![ListItem::new(); usize::from(is_on)]);
        })
    };
    for keys in ways {
        assert!(strobe(keys, true).iter().all(|share| *share <= 25), "{keys}");
        assert!(strobe(keys, false)[0] > 25, "{keys}");
    }
}
