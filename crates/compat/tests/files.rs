//! What users stored with the release opens whole: every key that a file states keeps its value.

use std::{path::PathBuf, time::Duration};

use hitstop_widgets::{Hud, Script, Settings, Strings, Theme};
use serde_json::{Value, json};

fn path(name: &str) -> PathBuf {
    PathBuf::from("released/files").join(name)
}

fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

fn from_toml(text: &str) -> Value {
    serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap()
}

/// Every value that is not a table, with the keys that lead to it.
fn leaves(value: &Value) -> Vec<(Vec<String>, Value)> {
    let Some(table) = value.as_object() else { return vec![(Vec::new(), value.clone())] };
    let mut all = Vec::new();
    for (key, inner) in table {
        all.extend(leaves(inner).into_iter().map(|(keys, leaf)| ([vec![key.clone()], keys].concat(), leaf)));
    }
    all
}

/// A number may have been through an `f32`, and a colour may be spelt in another case.
fn holds(kept: &Value, stated: &Value) -> bool {
    match (kept, stated) {
        (Value::Object(kept), Value::Object(stated)) => {
            stated.iter().all(|(key, value)| kept.get(key).is_some_and(|own| holds(own, value)))
        }
        (Value::Array(kept), Value::Array(stated)) => {
            kept.len() == stated.len() && kept.iter().zip(stated).all(|(kept, stated)| holds(kept, stated))
        }
        (Value::Number(kept), Value::Number(stated)) => {
            kept.as_f64().map(|real| real as f32) == stated.as_f64().map(|real| real as f32)
        }
        (Value::String(kept), Value::String(stated)) if stated.starts_with('#') => kept.eq_ignore_ascii_case(stated),
        _ => kept == stated,
    }
}

/// Another value of the same type, which may be one that is refused.
fn other_than(value: &Value) -> Value {
    match value {
        Value::Bool(flag) => json!(!flag),
        Value::Number(number) => json!(if number.as_f64() == Some(1.0) { 0 } else { 1 }),
        Value::String(text) => json!(if text.starts_with('#') { "#01020304" } else { "other" }),
        Value::Array(items) if items.is_empty() => json!(["other"]),
        Value::Array(items) => items.iter().map(other_than).collect(),
        _ => unreachable!("{value}"),
    }
}

/// A key that is kept but no longer read would pass the first check, so changing each must change what is read.
fn assert_kept_and_read(name: &str, loaded: &str, read_with: impl Fn(&str, &str) -> Option<String>) {
    let stated = from_toml(&text(name));
    let (kept, all) = (from_toml(loaded), leaves(&stated));
    assert!(all.len() > 20, "{name}");
    for (keys, value) in all.iter().filter(|(keys, _)| keys != &["version"]) {
        let found = keys.iter().fold(&kept, |table, key| &table[key]);
        assert!(holds(found, value), "{name}: {keys:?} was {value}, and is {found}");

        let palette = if keys[0] == "palettes" { keys[1].as_str() } else { "standard" };
        let change = format!("{} = {}", keys.join("."), other_than(value));
        assert_ne!(read_with(&change, palette), read_with("", palette), "{name}: `{change}` changes nothing");
    }
}

#[test]
fn every_key_of_a_released_theme_keeps_its_value_and_is_read() {
    for name in ["default.toml", "neon.toml", "storybook.toml"] {
        let theme = Theme::load(path(name)).unwrap();
        assert_kept_and_read(name, &theme.kept_toml(), |change, palette| theme.as_read(change, palette));
    }
}

/// The least and the most that the release took for a key, which it told from the key's last word.
fn released_range(key: &str) -> [f64; 2] {
    match key.rsplit('_').next().unwrap() {
        _ if key == "shake_weight" => [0.0, 1.0],
        "ms" => [0.0, 600_000.0],
        "alpha" | "opacity" | "threshold" | "fraction" | "anchor" | "clear" | "drag" | "sheen" | "skew" => [0.0, 1.0],
        "count" => [0.0, 1000.0],
        "weight" => [1.0, 1000.0],
        "degrees" => [0.0, 360.0],
        "scale" => [0.0, 16.0],
        "hertz" => [0.1, 60.0],
        "damping" => [0.05, 10.0],
        "canvas" => [16.0, 16_384.0],
        "speed" => [1.0, 100_000.0],
        // Some of these are counts of 32 bits.
        "from" | "steps" | "sizes" | "short" => [0.0, 4e9],
        "position" | "offset" | "pitch" | "spacing" | "gravity" | "peek" | "rise" | "step" | "slide" => {
            [-10_000.0, 10_000.0]
        }
        _ => [0.0, 4096.0],
    }
}

fn with_numbers(value: &Value, number: f64) -> Value {
    match value {
        Value::Number(_) => json!(number),
        Value::Array(items) => items.iter().map(|item| with_numbers(item, number)).collect(),
        other => other.clone(),
    }
}

#[test]
fn every_number_of_a_theme_may_be_as_small_and_as_large_as_in_the_release() {
    for end in 0..2 {
        let mut extreme = String::new();
        for (keys, value) in leaves(&from_toml(&text("default.toml"))).iter().filter(|(keys, _)| keys != &["version"]) {
            let number = released_range(keys.last().unwrap())[end];
            extreme += &format!("{} = {}\n", keys.join("."), with_numbers(value, number));
        }
        assert_eq!(Theme::default().with(&extreme).err(), None);
    }
}

#[test]
fn every_key_of_a_released_string_table_keeps_its_value_and_is_read() {
    for name in ["english.toml", "ru.toml"] {
        let strings = Strings::load(path(name)).unwrap();
        assert_kept_and_read(name, &strings.kept_toml(), |change, _| strings.as_read(change));
    }
}

#[test]
fn every_field_of_a_released_fight_keeps_its_value() {
    for name in ["demo.jsonl", "cards.jsonl", "every-event.jsonl", "../../formats/new-events.jsonl"] {
        let text = text(name);
        let lines = text.lines().filter(|line| !line.trim().is_empty()).map(|line| serde_json::from_str(line).unwrap());
        let mut stated: Vec<Value> = lines.filter(|line: &Value| line.get("event").is_some()).collect();
        stated.sort_by_key(|line| Duration::from_secs_f64(line["t"].as_f64().unwrap()));
        let script = Script::load(path(name), &Theme::default()).unwrap();
        assert_eq!(script.events().len(), stated.len(), "{name}");
        for ((time, event), stated) in script.events().zip(stated) {
            let kept = serde_json::from_str(&Script::line(time, event)).unwrap();
            assert!(holds(&kept, &stated), "{name}: {stated} became {kept}");
        }
    }
}

#[test]
fn every_released_setting_keeps_its_value() {
    let settings: Settings = serde_json::from_str(&text("settings.json")).unwrap();
    let (kept, stated) =
        (serde_json::to_value(settings).unwrap(), serde_json::from_str(&text("settings.json")).unwrap());
    assert!(holds(&kept, &stated), "{stated} became {kept}");
}

fn sample(name: &str) -> PathBuf {
    PathBuf::from("formats").join(name)
}

#[test]
fn every_key_that_was_added_since_keeps_its_value() {
    let theme = |name| (name, Theme::load(sample(name)).unwrap().kept_toml());
    let table = |name| (name, Strings::load(sample(name)).unwrap().kept_toml());
    for (name, kept) in
        [theme("default.toml"), theme("fighter/theme.toml"), theme("pixel/theme.toml"), table("english.toml")]
    {
        let kept = from_toml(&kept);
        for (keys, stated) in leaves(&from_toml(&std::fs::read_to_string(sample(name)).unwrap())) {
            // An image that is only a file's name is kept as its table.
            let found = keys.iter().fold(&kept, |table, key| &table[key]);
            assert!(
                holds(found, &stated) || holds(&found["file"], &stated) || keys == ["version"],
                "{name}: {keys:?} is {found}"
            );
        }
    }
}

fn texts_after(hud: &mut Hud, script: &Script, seconds: f32) -> Vec<String> {
    script.play().update(hud, Duration::from_secs_f32(seconds));
    hud.update(Duration::from_millis(500));
    hud.scene_mut().update().unwrap();
    assert!(hud.take_error().is_none());
    hud.scene().texts().into_iter().map(String::from).collect()
}

#[test]
fn declared_elements_the_kit_and_a_rich_string_table_still_show_what_they_say() {
    let declared = Theme::load(sample("declared.toml")).unwrap();
    let script = Script::load(sample("new-events.jsonl"), &declared).unwrap();
    let mut hud = Hud::new(declared);
    let mut shown = texts_after(&mut hud, &script, 0.0);
    let russian = Strings::load(sample("russian.toml")).unwrap().with_section("radar", "contacts = '{count}'").unwrap();
    shown.push(russian.text("radar.contacts", &[("count", "3")]));
    hud.set_skin(hud.skin().with_strings(russian));
    shown.extend(texts_after(&mut hud, &Script::default(), 0.0));
    for name in ["shooter", "kit"] {
        let theme = Theme::load(sample(name)).unwrap();
        let preview = Script::preview(&theme).unwrap().unwrap();
        assert!(theme.warnings().is_empty() && preview.warnings().is_empty(), "{name}");
        shown.extend(texts_after(&mut Hud::new(theme), &preview, 2.0));
    }
    let english =
        ["Carbine: 007", "JAMMED", "in stock", "1.0 s", "1. Ash 75%", "2. Wren 50%", "KESTREL", "VK-9 CARBINE"];
    for wanted in english.into_iter().chain(["Carbine, патронов: 007", "22 удара", "Целей: 3"]) {
        assert!(shown.iter().any(|text| text.contains(wanted)), "{wanted} is not among {shown:?}");
    }
}
