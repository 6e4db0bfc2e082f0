//! Reference pictures, and the promise that a picture follows from events and time alone.

use std::time::Duration;

use hitstop_core::{Color, Screenshot, Viewport};
use hitstop_testkit::*;
use hitstop_widgets::*;

use crate::rig::*;

const FLOOR: Color = Color::hex(0x171B27);

/// The demo fight, with everything else that can show at once.
pub(crate) fn everything() -> Script {
    let more = r#"
        {"t": 1, "event": "combo", "count": 120, "scaling": 50}
        {"t": 1, "event": "bar", "name": "stamina", "current": 3, "max": 5}
        {"t": 1.5, "event": "pointer", "pos": [40, 300]}
        {"t": 2.2, "event": "health", "current": 20, "max": 100, "shield": 30, "incoming": 15}
        {"t": 2.2, "event": "cost", "amount": 30}
        {"t": 2.3, "event": "boss", "id": 10, "name": "THE ASH QUEEN", "current": 6, "max": 10, "posture": 0.95}
        {"t": 2.3, "event": "hurt", "current": 18, "max": 100, "from": [300, 500]}
        {"t": 2.3, "event": "stun", "id": 3, "duration": 2}
        {"t": 2.3, "event": "windup", "id": 4, "duration": 1}
        {"t": 2.4, "event": "hit", "pos": [600, 250], "damage": 0, "kind": "blocked"}
        {"t": 2.4, "event": "hit", "pos": [560, 400], "damage": 12, "kind": "heal"}"#;
    Script::parse(&format!("{}{more}", hitstop_assets::DEMO_FIGHT), &Theme::default()).unwrap()
}

fn played(mut hud: Hud, rate: u32, millis: u64) -> (Screenshot, HudFrame, usize) {
    hud.scene_mut().set_viewport(Viewport::new(960, 540));
    let (mut playback, end) = (everything().play(), Duration::from_millis(millis));
    let mut frame = hud.update(Duration::ZERO);
    while playback.time() < end {
        frame = playback.update(&mut hud, (Duration::from_secs(1) / rate).min(end - playback.time()));
        hud.scene_mut().update().unwrap();
    }
    let mut target = offscreen(960, 540);
    (target.draw(hud.scene_mut(), FLOOR).unwrap(), frame, target.renderer().stats().draw_calls)
}

#[test]
fn the_full_hud_looks_right_and_is_within_budget() {
    let (picture, _, draws) = played(Hud::new(Theme::default()), 60, 2530);
    assert!(draws <= 40);
    assert_snapshot("everything", &picture);
}

#[test]
fn each_sample_theme_and_palette_looks_right() {
    let mut settings = Settings::default();
    (settings.palette, settings.ui_scale) = (Palette::HighContrast, 1.25);
    let themed = |toml| Skin::from(Theme::default().with(toml).unwrap());
    let russian = Strings::default().with(hitstop_assets::strings::RUSSIAN).unwrap();
    let skins = [
        ("neon", themed(hitstop_assets::themes::NEON)),
        ("storybook", themed(hitstop_assets::themes::STORYBOOK).with_strings(russian)),
        ("fighter", Theme::shipped("fighter").unwrap().into()),
        ("pixel", Theme::shipped("pixel").unwrap().into()),
        ("high-contrast", Skin::default().with_settings(settings)),
    ];
    let outcomes = skins.map(|(name, skin)| {
        let picture = played(Hud::new(skin), 60, 2150).0;
        std::panic::catch_unwind(|| assert_snapshot(name, &picture)).is_ok()
    });
    assert_eq!(outcomes, [true; 5]);
}

/// Filtering rounds differently from place to place in the atlas, so a HUD first puts every glyph at a known place.
fn warm() -> Hud {
    let mut rig = Rig::new();
    rig.0.scene_mut().set_viewport(Viewport::new(960, 540));
    let mut playback = everything().play();
    for _ in 0..40 {
        playback.update(&mut rig.0, Duration::from_millis(100));
        rig.wait(0);
    }
    rig.input(hitstop_core::Input::PointerLeft).send(Event::reset()).wait(2000);
    rig.0
}

#[test]
fn the_picture_does_not_depend_on_the_frame_rate() {
    for millis in [1620, 2530, 3400] {
        let (wanted, feel, _) = played(warm(), 60, millis);
        for rate in [1, 30, 144, 240] {
            let (picture, frame, _) = played(warm(), rate, millis);
            assert_eq!((frame.offset, frame.zoom, frame.time_scale), (feel.offset, feel.zoom, feel.time_scale));
            assert_same(&picture, &wanted, 0, &format!("{rate} frames a second, at {millis} ms"));
        }
    }
}

#[test]
fn a_reset_hud_plays_like_a_new_one_with_its_atlas_warm() {
    let mut rig = Rig::new();
    everything().play().update(&mut rig.0, Duration::from_millis(2530));
    let (texts, glyphs) = (rig.texts(), rig.0.scene().stats().glyphs_made);
    assert_eq!(rig.input(hitstop_core::Input::PointerLeft).send(Event::reset()).ink(), None);
    assert_eq!((rig.0.combo(), rig.actions().len(), rig.wait(0).0.is_at_rest()), (0, 0, true));
    everything().play().update(&mut rig.0, Duration::from_millis(2530));
    assert_eq!(rig.texts(), texts);
    // A cold atlas would make them all again. A warm one has swept out only a few that were not in use.
    assert!(rig.0.scene().stats().glyphs_made - glyphs < glyphs / 20);
}

#[test]
fn a_hidden_hud_keeps_track_and_a_new_theme_keeps_the_fight() {
    let mut rig = Rig::new();
    everything().play().update(&mut rig.0, Duration::from_millis(2530));
    let before = rig.texts();
    rig.0.set_theme(Theme::default().with(hitstop_assets::themes::NEON).unwrap());
    rig.0.set_theme(Theme::default());
    assert_eq!(rig.texts(), before);
    assert_eq!(rig.send(Event::visible(false)).send(Combo::new().count(777)).ink(), None);
    assert!(rig.send(Event::visible(true)).shows("777"));
}

#[test]
fn nor_does_the_frame_rate_change_returning_cards_or_a_panel_under_a_still_pointer() {
    let lines = r#"
        {"t": 0, "event": "pointer", "pos": [340, 36]}
        {"t": 1.577, "event": "triggers", "cards": [{"id": 3, "name": "A"}, {"id": 4, "name": "B"}]}
        {"t": 1.6, "event": "cooldown", "id": 4, "progress": 0.5}
        {"t": 1.7, "event": "triggers", "cards": []}
        {"t": 2.839, "event": "triggers", "cards": [{"id": 4, "name": "B"}]}
        {"t": 2.951, "event": "streak", "count": 1, "max": 9}"#;
    let [slow, fast] = [1, 300].map(|frames| {
        let (mut rig, mut playback) = (Rig(warm()), Script::parse(lines, &Theme::default()).unwrap().play());
        (0..frames).for_each(|_| _ = playback.update(&mut rig.0, Duration::from_secs(3) / frames));
        assert!(rig.shows("Active Bonuses"));
        rig.picture()
    });
    assert_same(&slow, &fast, 0, "in one frame and in 300");
}

#[test]
fn a_game_that_removes_all_it_can_removes_only_its_own_nodes() {
    use hitstop_core::{Group, Shape};
    let [mut tidied, mut untouched] = [0; 2].map(|_| Rig::new());
    let mut playbacks = [0; 2].map(|_| everything().play());
    for _ in 0..6 {
        for (playback, rig) in playbacks.iter_mut().zip([&mut tidied, &mut untouched]) {
            playback.update(&mut rig.0, Duration::from_millis(450));
            rig.wait(0);
        }
        let scene = tidied.0.scene_mut();
        let mut all: Vec<_> = scene.layers().collect();
        for index in 0.. {
            let Some(&node) = all.get(index) else { break };
            all.extend(scene.node(node).unwrap().children());
        }
        for node in all {
            let own = scene.add(node, Shape::new(Color::WHITE)).unwrap().size([9.0; 2]).id();
            scene.remove_children(node).and(scene.remove(node)).unwrap();
            assert!(scene.node(own).is_err() && scene.node(node).is_ok());
        }
        assert_same(&tidied.picture(), &untouched.picture(), 0, "after removing everything");
    }
    let (strip, scene) = (tidied.0.strip().node(), tidied.0.scene_mut());
    let own = scene.add(scene.root(), Group).unwrap().id();
    scene.set_parent(strip, own).and(scene.remove(own)).unwrap();
    assert!(tidied.send(cards(2)).wait(999).described(Role::Button, "Card 1").is_some());
}
