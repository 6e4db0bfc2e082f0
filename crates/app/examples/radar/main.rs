//! Adds a game's own widget to a HUD, restyles it, translates it and plays a script to it. The widget is `radar.rs`.
//! `cargo run --example radar` draws `radar.png`.

mod radar;

use std::time::Duration;

use hitstop_widgets::{hitstop_core::*, *};

fn start() -> Result<(Hud, Playback)> {
    let theme = Theme::default().with(include_str!("theme.toml"))?;
    let strings = Strings::default().with(include_str!("de.toml"))?;
    let script = Script::parse(include_str!("fight.jsonl"), &theme)?;
    let mut hud = Hud::new(Skin::from(theme).with_strings(strings));
    hud.add(HudLayer::Screen, radar::Radar::new)?;
    Ok((hud, script.play()))
}

fn draw(hud: &mut Hud) -> Result<Screenshot> {
    Offscreen::new(&Gpu::headless()?, 1280, 720)?.draw(hud.scene_mut(), Color::hex(0x171B27))
}

fn main() -> Result<()> {
    let (mut hud, mut playback) = start()?;
    playback.update(&mut hud, Duration::from_secs(1));
    draw(&mut hud)?.save_png("radar.png")
}

#[test]
fn every_hook_does_its_part() {
    const BLIP: Option<Color> = Some(Color::hex(0x3CFF9A));
    let (mut hud, mut playback) = start().unwrap();
    playback.update(&mut hud, Duration::from_secs(1));
    // The dish is centred on (1156, 596), and the first enemy is a quarter of a screen to the right.
    assert_eq!(draw(&mut hud).unwrap().pixel(1206, 596), BLIP);
    assert_eq!(hud.scene().texts(), ["LEBEN", "Kontakte: 3", "Kontakte: 3"], "its label and its tooltip");
    assert!(hud.describe().iter().any(|said| said.role == Role::Button && said.label == "Kontakte: 3"));

    hud.set_camera(Camera::flat([960.0, 360.0], 1.0));
    playback.update(&mut hud, Duration::from_millis(700));
    assert_eq!(draw(&mut hud).unwrap().pixel(1156, 596), BLIP);
    assert_eq!(hud.next_action(), Some(Action::game("open_map", 3)));

    playback.update(&mut hud, Duration::from_secs(1));
    assert!(hud.describe().iter().any(|said| said.label == "Kontakte: 0"));
    hud.send(Enemy::new(4, [0.0, 0.0], 1.0, 1.0));
    hud.send(Event::reset());
    hud.update(Duration::ZERO);
    assert!(hud.describe().iter().any(|said| said.label == "Kontakte: 0"));
    assert_eq!(hud.take_error(), None);
}
