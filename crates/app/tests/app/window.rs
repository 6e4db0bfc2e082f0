//! The real window, under Xvfb.

use std::{fs, path::Path, process::Command};

use hitstop_core::Color;
use hitstop_testkit::{Desktop, wait_until};
use serde_json::{Value, json};

use crate::{folder, hitstop, render};

fn read(path: impl AsRef<Path>) -> Value {
    fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

fn texts(report: &Value) -> Vec<String> {
    report["texts"].as_array().into_iter().flatten().filter_map(|text| text.as_str().map(String::from)).collect()
}

#[test]
fn a_player_attacks_hovers_changes_a_setting_resizes_and_edits_the_theme() {
    let here = folder("window");
    let desktop = Desktop::start(&here);
    let settings = here.join("hitstop/settings.json");
    fs::create_dir(here.join("hitstop"))
        .and(fs::write(&settings, "{ broken"))
        .and(fs::write(here.join("theme.toml"), ""))
        .unwrap();
    let _game =
        desktop.launch(&mut hitstop(&here, "--theme theme.toml --report report.json --record fight.jsonl"), "hitstop");
    let report = || read(here.join("report.json"));
    let shows = |wanted: &str| texts(&report()).iter().any(|text| text.contains(wanted));
    wait_until("the damaged settings are reported", || shows("settings.json is damaged"));

    // Starting the arena again, by hand, leaves a dummy at (340, 240) and no numbers.
    desktop.xdotool("key w key 1");
    wait_until("the player has taken over", || report()["playing_itself"] == false && report()["combo"] == 0);
    wait_until("a click on the dummy shows a damage number over it", || {
        desktop.xdotool("mousemove 340 240 click 1 sleep 0.3");
        desktop.count([250, 110, 190, 130], |color| color == Color::WHITE) > 100 && report()["combo"] != 0
    });

    desktop.xdotool("mousemove 15 204");
    wait_until("the first card's tooltip opens", || shows("sets its target alight"));

    desktop.xdotool("click 4 key 4");
    wait_until("the settings open", || shows("Screen shake"));
    desktop.xdotool("key Left key Left");
    wait_until("the setting is saved", || {
        read(&settings)["comfort"]["shake"].as_f64().is_some_and(|shake| (shake - 0.9).abs() < 1e-6)
    });
    assert_eq!(fs::read_to_string(here.join("hitstop/settings.damaged-1.json")).unwrap(), "{ broken");

    // The settings have paused the fight, so its HUD can be compared with a replay's.
    let live = report();
    fs::copy(here.join("fight.jsonl"), here.join("copy.jsonl")).unwrap();
    let replayed = texts(&render(&here, &format!("copy.jsonl --at {} --out replay.png", live["seconds"])));
    let numbers = |texts: Vec<String>| {
        texts
            .into_iter()
            .take_while(|text| text != "PAUSED")
            .filter(|text| text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' '))
            .collect::<Vec<_>>()
    };
    assert!(fs::read_to_string(here.join("copy.jsonl")).unwrap().contains(r#""event":"wheel""#));
    assert!(replayed.contains(&"STAMINA".into()));
    assert_eq!(numbers(replayed), numbers(texts(&live)));

    fs::write(here.join("draft"), "bars.health.bar.border_color = '#0F0'\nparts.focus = '#0F0'")
        .and(fs::rename(here.join("draft"), here.join("theme.toml")))
        .unwrap();
    let green_in = |area| desktop.count(area, |color| color == Color::hex(0x00FF00));
    wait_until("the edited theme shows in the menu", || green_in([0, 100, 640, 400]) > 800);
    fs::write(here.join("theme.toml"), "\nbars.health.bar.border_colour = '#00F'").unwrap();
    wait_until("the faulty theme is reported", || shows("theme.toml:2: unknown key `border_colour`"));
    assert!(report()["combo"] == live["combo"]);

    desktop.xdotool("key 2");
    wait_until("the last good theme stays", || green_in([0, 60, 320, 50]) > 1500);
    desktop.xdotool("search --name ^hitstop$ windowsize 640 360");
    wait_until("the HUD shrinks with the window", || {
        report()["size"] == json!([640, 360]) && green_in([160, 30, 160, 80]) == 0 && green_in([0, 30, 160, 25]) > 300
    });
}

#[test]
fn prompts_name_a_french_keyboards_keys_and_the_theme_and_the_volume_can_be_changed() {
    let here = folder("french");
    let desktop = Desktop::start(&here);
    assert!(Command::new("setxkbmap").args(["-display", desktop.display(), "fr"]).status().unwrap().success());
    let _game = desktop.launch(&mut hitstop(&here, "--report report.json"), "hitstop");
    let report = || read(here.join("report.json"));
    wait_until("it plays itself", || report()["playing_itself"] == true && report()["theme"] == "ember");
    // No letter has been pressed, so the names can only have come from the system.
    desktop.xdotool("mousemove 640 600 click 1");
    wait_until("the prompts show", || texts(&report()).windows(5).any(|caps| caps == ["Z", "Q", "S", "D", "Move"]));
    desktop.xdotool("key t");
    wait_until("the next theme is on", || report()["theme"] == "dungeon");
    desktop.xdotool("key Escape");
    wait_until("it pauses", || texts(&report()).windows(2).any(|row| row == ["Volume", "80%"]));
    desktop.xdotool("key Down key Down key Down key Down key Left");
    wait_until("the volume is saved", || read(here.join("hitstop/settings.json"))["volume"] == 0.75);
}

#[test]
fn play_shows_a_script_in_a_window() {
    let here = folder("play");
    let desktop = Desktop::start(&here);
    fs::write(here.join("fight.jsonl"), r#"{"t": 0.2, "event": "boss", "name": "TEST DRAKE", "current": 1, "max": 1}"#)
        .unwrap();
    let _game = desktop.launch(&mut hitstop(&here, "play fight.jsonl --report report.json"), "hitstop");
    wait_until("the boss shows", || {
        texts(&read(here.join("report.json"))).contains(&"TEST DRAKE".into())
            && desktop.count([340, 600, 600, 60], |color| color == Color::hex(0xFFD700)) > 500
    });
}

#[test]
fn play_previews_a_theme_and_follows_it_and_its_script_as_they_are_saved() {
    let here = folder("preview");
    let desktop = Desktop::start(&here);
    let theme = |words: &str| format!("values.ammo = 30\nelements.count.text = '{{ammo}} {words}'");
    fs::write(here.join("theme.toml"), theme("left")).unwrap();
    let _game = desktop.launch(&mut hitstop(&here, "play --theme . --report report.json"), "hitstop");
    let shows = |text: &str| texts(&read(here.join("report.json"))).contains(&text.into());
    wait_until("the sample fight shows the default", || shows("30 left") && shows("THE CINDER KING"));
    fs::write(here.join("preview.jsonl"), r#"{"t": 1, "event": "value", "name": "ammo", "value": 7}"#).unwrap();
    wait_until("the preview takes over", || shows("7 left") && !shows("THE CINDER KING"));
    fs::write(here.join("theme.toml"), theme("rounds")).unwrap();
    wait_until("the value is kept", || shows("7 rounds"));
    wait_until("it starts again", || shows("30 rounds"));
}

#[test]
fn the_fight_survives_a_lost_device_and_stops_rumbling_while_it_is_hidden() {
    let here = folder("lost");
    let desktop = Desktop::start(&here);
    let fight = r#"{"t": 0, "event": "boss", "name": "TEST DRAKE", "current": 1, "max": 1}
        {"t": 0, "event": "impact", "name": "quake"}
        {"t": 600, "event": "reset"}"#;
    fs::write(here.join("fight.jsonl"), fight).unwrap();
    fs::write(here.join("theme.toml"), "impacts.quake.rumble = { fraction = 1, ms = 60000 }").unwrap();
    let _game =
        desktop.launch(&mut hitstop(&here, "play fight.jsonl --theme theme.toml --report report.json"), "hitstop");
    let report = || read(here.join("report.json"));
    wait_until("the pads rumble", || report()["rumble"] == 1.0 && report()["seconds"].as_f64() > Some(1.0));

    desktop.xdotool("key F9");
    wait_until("the device is lost", || report()["devices_lost"] == 1);
    let lost_at = report()["seconds"].as_f64().unwrap();
    assert!(lost_at > 1.0);
    desktop.xdotool("search --name ^hitstop$ windowsize 640 360");
    wait_until("a new device draws the same fight, at the new size", || {
        report()["seconds"].as_f64() > Some(lost_at)
            && desktop.count([170, 300, 300, 30], |color| color == Color::hex(0xFFD700)) > 60
    });

    let cover = desktop.launch(&mut hitstop(&here, "play fight.jsonl --theme theme.toml"), "hitstop");
    wait_until("a covered window stills the pads", || report()["rumble"] == 0.0);
    drop(cover);
    wait_until("it goes on when it is seen again", || report()["rumble"] == 1.0);
}
