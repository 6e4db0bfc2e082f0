//! Which emitters a hit plays, and which way they fly.

use hitstop_widgets::*;

use crate::rig::*;

/// Each emitter is one square of its own colour, which flies 100 units in 100 ms.
const SQUARES: &str = "
    numbers = { visible = false, kill_burst = 'green' }
    impacts.kill = { flash.alpha = 0, stop_ms = 0, shake.fraction = 0 }
    impacts.light.shake.fraction = 0
    [emitters]
    default = { shape = 'square', count = 1, size = 10, degrees = 0, speed = [1000, 1000], drag = 0, end_scale = 1, additive = false }
    hit = { count = 1, size = 10, speed = [1000, 1000], drag = 0, life_ms = 400, rim = '#0000', colors = ['#F00', '#F00'], turn = 180, also = ['blue'] }
    blue = { colors = ['#00F', '#00F'], turn = 90, also = ['hit'] }
    green.colors = ['#0F0', '#0F0']";

#[test]
fn a_hit_plays_its_companions_once_each_turned_from_the_player_and_a_kill_adds_its_own() {
    let hit = Hit::new([600.0, 300.0], 5.0).without_combo();
    for (hit, green) in [(hit.clone(), None), (hit.kill(), rect(495.0, 295.0, 10.0, 10.0))] {
        let mut rig = Rig::themed(SQUARES);
        rig.send(Event::player([200.0, 300.0])).send(hit).wait(100);
        assert_eq!(rig.extent(0xFF0000), rect(695.0, 295.0, 10.0, 10.0));
        assert_eq!(rig.extent(0x0000FF), rect(595.0, 195.0, 10.0, 10.0));
        assert_eq!(rig.extent(0x00FF00), green);
    }
}

#[test]
fn a_fault_is_found_where_it_is_though_an_emitter_names_a_later_one() {
    let fault = |toml| Theme::default().with(toml).unwrap_err().to_string();
    assert!(fault("emitters.hit.also = ['ring']\nemitters.ring.drag = 7").starts_with("line 2: `emitters.ring.drag`"));
    assert!(fault("emitters.hit.also = ['rnig']\nemitters.ring.drag = 1").contains("did you mean `ring`"));
    assert!(fault("numbers.kill_burst = 'nothing'").contains("unknown emitter"));
}
