//! What a script says that loads, but is probably a mistake.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::{Map, Value};

use super::{FileError, MOST_WARNINGS, brief, misspelt, suggestion};
use crate::{Settings, Theme};

/// No stun or telegraph lasts this many seconds, and no script is this still from its start.
const LONG: f64 = 100.0;

type Fields = Map<String, Value>;

pub(super) struct Doubts<'a> {
    theme: &'a Theme,
    warnings: Vec<FileError>,
    /// By event, key and any name.
    told: FxHashSet<String>,
    /// The earliest time after 0, and what to say if the script is still until then.
    earliest: Option<(f64, Option<FileError>)>,
}

impl<'a> Doubts<'a> {
    pub(super) fn new(theme: &'a Theme) -> Self {
        Self { theme, warnings: Vec::new(), told: FxHashSet::default(), earliest: None }
    }

    pub(super) fn consider(&mut self, number: usize, line: &str, fields: &Fields) {
        let event = fields.get("event").and_then(Value::as_str).unwrap_or_default();
        if let Some(time) = fields.get("t").and_then(Value::as_f64)
            && time > 0.0
            && self.earliest.as_ref().is_none_or(|(earliest, _)| time < *earliest)
        {
            let why =
                || format!("nothing happens until {time} seconds; if that is milliseconds, write {}", time / 1000.0);
            self.earliest = Some((time, (time >= LONG).then(|| warning(number, line, event, "t", &why()))));
        }
        for (key, why) in numbers(event, fields).into_iter().chain(self.names(event, fields)) {
            self.add(number, line, event, key, &why);
        }
    }

    /// Keeps a warning, unless it has one that differs only in its figures.
    pub(super) fn add(&mut self, number: usize, line: &str, event: &str, key: &str, why: &str) {
        let words = why.replace(|character: char| character.is_ascii_digit() || character == '.', "");
        if self.warnings.len() < MOST_WARNINGS && self.told.insert(format!("{event} {key} {words}")) {
            self.warnings.push(warning(number, line, event, key, why));
        }
    }

    pub(super) fn finish(mut self) -> Vec<FileError> {
        self.warnings.extend(self.earliest.and_then(|(_, warning)| warning));
        self.warnings.sort_by_key(FileError::line);
        self.warnings
    }

    fn names(&self, event: &str, fields: &Fields) -> Vec<(&'static str, String)> {
        let mut doubts = Vec::new();
        let (key, set): (_, &[&str]) = match event {
            "bar" | "remove_bar" | "label" => ("name", &["bars"]),
            "cost" => ("bar", &["bars"]),
            "status" => ("name", &["statuses", "kinds"]),
            _ => ("", &[]),
        };
        if let Some(name) = fields.get(key).and_then(Value::as_str)
            && !set.is_empty()
            && let Some(meant) = misspelt(name, self.theme.names_in(set).into_iter())
        {
            doubts.push((
                key,
                format!("the theme has no `{}`, so it takes the default look: did you mean `{meant}`?", brief(name)),
            ));
        }
        let mut ids = FxHashSet::default();
        for card in fields.get("cards").and_then(Value::as_array).into_iter().flatten() {
            if card["id"].as_u64().is_some_and(|id| !ids.insert(id)) {
                doubts.push(("cards", format!("two have the id {}, so only one shows", card["id"])));
            }
            let icons = self.theme.names_in(&["icons"]);
            if let Some(name) = card["icon"].as_str()
                && !icons.iter().any(|known| known.eq_ignore_ascii_case(name))
            {
                let unless = "so unless the game has art of that name it shows the default";
                doubts.push((
                    "icon",
                    format!("the theme has no icon `{}`, {unless}{}", brief(name), suggestion(name, icons.into_iter())),
                ));
            }
        }
        doubts
    }
}

fn warning(number: usize, line: &str, event: &str, key: &str, why: &str) -> FileError {
    FileError::at(number, format!("`{}`, `{key}`: {why}", brief(event)))
        .quoting(line, key_in(line, key).unwrap_or(0..0))
}

fn numbers(event: &str, fields: &Fields) -> Vec<(&'static str, String)> {
    let number = |key: &str| fields.get(key).and_then(Value::as_f64);
    let mut doubts = Vec::new();
    let mut doubt = |key: &'static str, is_odd: &dyn Fn(f64) -> bool, why: &dyn Fn(f64) -> String| {
        if let Some(value) = number(key).filter(|&value| is_odd(value)) {
            doubts.push((key, why(value)));
        }
    };
    let is_radians = |angle: f64| angle > 0.0 && angle < 6.3 && angle.fract() != 0.0;
    let in_degrees = |angle: f64| format!("{angle} is in degrees; if it is radians, write {:.0}", angle.to_degrees());
    let is_share = |value: f64| value > 0.0 && value < 1.0;
    doubt("degrees", &is_radians, &in_degrees);
    doubt("fov", &is_radians, &in_degrees);
    let is_heal = fields.get("kind").is_some_and(|kind| kind == "heal");
    doubt("damage", &|damage| damage < 0.0 && !is_heal, &|damage| {
        format!("{damage} shows as 0; if it heals, give it the kind `heal`")
    });
    doubt("scaling", &is_share, &|share| {
        format!("{share} is a percentage; if it is a share, write {:.0}", share * 100.0)
    });
    doubt("multiplier", &|times| times >= LONG, &|times| {
        format!("{times} is a factor; if it is a percentage, write {}", times / 100.0)
    });
    doubt("max", &|max| max <= 0.0, &|max| format!("with a maximum of {max}, it is always empty"));
    doubt("reach", &|reach| reach <= 0.0, &|reach| format!("with a reach of {reach}, nothing shows"));
    let longest = match event {
        "status" => 3600.0,
        "dash" | "world_step" => 10.0,
        "invulnerable" | "windup" => 45.0,
        _ => LONG,
    };
    doubt("duration", &|time| time > longest, &|time| {
        format!("{time} is in seconds; if it is milliseconds, write {}", time / 1000.0)
    });

    let thresholds = fields.get("phases").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_f64);
    if let Some(percent) = thresholds.into_iter().find(|threshold| !(0.0..=1.0).contains(threshold)) {
        let why = format!(
            "{percent} is left out, since thresholds run from 0 to 1; if it is a percentage, write {}, and for a count write one number",
            percent / 100.0
        );
        doubts.push(("phases", why));
    }
    if event == "settings"
        && let Ok(settings) = <Settings as serde::Deserialize>::deserialize(fields)
    {
        doubts.extend(settings.doubts());
    }
    doubts
}

/// Where a line has a string, such as a key, with its quotes.
pub(super) fn key_in(line: &str, key: &str) -> Option<Range<usize>> {
    let start = line.to_ascii_lowercase().find(&format!("\"{}\"", key.to_ascii_lowercase()))?;
    Some(start..start + key.len() + 2)
}
