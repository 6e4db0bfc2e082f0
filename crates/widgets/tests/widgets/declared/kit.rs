use std::time::Duration;

use hitstop_core::{Color, Input, PointerButton, Screenshot, Viewport};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

fn previewed(theme: &Theme, rate: u32, millis: u64) -> (Screenshot, usize) {
    let mut playback = Script::preview(theme).unwrap().unwrap().play();
    let mut hud = Hud::new(theme.clone());
    hud.scene_mut().set_viewport(Viewport::new(960, 540));
    let end = Duration::from_millis(millis);
    while playback.time() < end {
        playback.update(&mut hud, (Duration::from_secs(1) / rate).min(end - playback.time()));
        hud.scene_mut().update().unwrap();
    }
    assert_eq!((hud.take_error(), hud.warnings()), (None, Vec::new()));
    let mut target = offscreen(960, 540);
    (target.draw(hud.scene_mut(), Color::hex(0x3A4450)).unwrap(), target.renderer().stats().draw_calls)
}

#[test]
fn the_kit_and_its_themes_look_right_at_any_frame_rate() {
    let kit = Theme::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/kit"));
    let themes = [
        ("kit", kit, 2000),
        ("dungeon", Theme::shipped("dungeon"), 2620),
        ("shooter", Theme::shipped("shooter"), 2360),
    ];
    let outcomes = themes.map(|(name, theme, millis)| {
        let theme = theme.unwrap();
        let (picture, draws) = previewed(&theme, 60, millis);
        assert!(draws <= 40);
        for rate in [7, 144] {
            assert_same(&previewed(&theme, rate, millis).0, &picture, 3, &format!("{name} at {rate} frames a second"));
        }
        std::panic::catch_unwind(|| assert_snapshot(name, &picture)).is_ok()
    });
    assert_eq!(outcomes, [true; 3]);
}

#[test]
fn each_piece_loads_alone_with_no_warning() {
    for name in hitstop_assets::kit::names() {
        let mut rig = Rig::themed(&format!("include = ['{name}']"));
        assert_eq!(rig.0.warnings(), [], "{name}");
        assert_eq!(rig.ink().is_some(), name == "crosshair", "{name}");
    }
}

#[test]
fn a_heap_of_loot_has_no_label_over_another() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut rig = Rig::themed("include = ['loot']");
    for key in 0..20 {
        let pos = [500.0 + rng.f32() * 250.0, 550.0 + rng.f32() * 60.0];
        rig.set("loot", ListItem::keyed(key).with("name", "Sword ".repeat(rng.usize(1..4))).with("pos", pos)).wait(30);
    }
    let described = rig.wait(2000).0.describe();
    let labels: Vec<_> = described.iter().map(|one| rig.bounds(one.node)).collect();
    assert_eq!(labels.len(), 20);
    for (nth, label) in labels.iter().enumerate() {
        assert!(labels[..nth].iter().all(|other| !other.overlaps(*label)));
    }
}

#[test]
fn loot_keeps_inside_the_screen_and_clear_of_the_hud_along_its_bottom() {
    let mut rig =
        Rig::themed("include = ['loot']\nelements.bar = { anchor = [0, 1], size = [400, 100], background = '#F00' }");
    rig.set("loot", ListItem::new().with("name", "A long sword").with("pos", [5.0, 700.0]));
    let label = rig.wait(1000).described(Role::Button, "A long").unwrap();
    assert!(label.min.x >= 0.0 && (610.0..=620.0).contains(&label.max.y), "{label:?}");
}

#[test]
fn prompts_follow_the_last_device() {
    let mut rig = Rig::themed("include = ['prompts']");
    rig.set("prompts", ListItem::keyed("open").with("label", "Open").with("button", "E").with("pad", "A")).wait(500);
    assert_eq!(rig.texts(), ["E", "Open"]);
    assert_eq!(rig.set("hud.device", "gamepad").texts(), ["A", "Open"]);
    assert_eq!(rig.input(Input::PointerDown(PointerButton::Primary)).texts(), ["E", "Open"]);
}

#[test]
fn the_lock_on_closes_once_on_each_target_while_labels_are_being_placed() {
    let mut rig = Rig::calm("include = ['lock_on']\nanimations.lock.sound = 'lock'\nimpacts.light.sound = ''");
    for id in [1, 2] {
        let pos = [300.0 * id as f32, 300.0];
        rig.send(Enemy::new(id, pos, 5.0, 9.0).name("Ghoul")).send(Event::target(id));
        for _ in 0..20 {
            rig.send(Hit::new(pos, 1.0).quiet()).wait(30);
        }
        assert_eq!(rig.actions().iter().filter(|action| action.contains("lock")).count(), 1);
        assert_eq!(rig.described(Role::Label, "Target"), rect(pos[0] - 28.0, 272.0, 56.0, 56.0));
    }
}
