use std::{path::Path, sync::Arc, time::Duration};

use serde_json::{Map, Value};

use super::{
    FileError, brief, check_size, check_version, decode, friendlier, known, load,
    script_doubts::{Doubts, key_in},
    shelf::Shelf,
};
use crate::{Event, Hud, HudFrame, Theme, builtin, event::Kind, limits};

const PREVIEW_FILE: &str = "preview.jsonl";

/// A fight as JSON Lines: one [`Event`] on each line, with its time `t` in seconds.
///
/// ```
/// use hitstop_widgets::{Hud, Script, Theme};
/// use std::time::Duration;
///
/// let script = Script::parse(r#"{"t": 0.5, "event": "hit", "pos": [640, 360], "damage": 37}"#, &Theme::default())?;
/// let mut hud = Hud::new(Theme::default());
/// script.play().update(&mut hud, Duration::from_millis(600));
/// hud.scene_mut().update().unwrap();
/// assert!(hud.scene().texts().contains(&"37"));
/// # Ok::<(), hitstop_widgets::FileError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Script {
    events: Arc<[(Duration, Event)]>,
    warnings: Arc<[FileError]>,
}

impl Script {
    /// Reads a script. Events may be in any order, and those at one time keep theirs. The kinds, impacts and emitters
    /// that it names must be in the theme.
    pub fn parse(text: &str, theme: &Theme) -> Result<Self, FileError> {
        check_size(text.len(), limits::SCRIPT_BYTES)?;
        let mut events = Vec::new();
        let mut doubts = Doubts::new(theme);
        for (number, line) in (1..).zip(text.lines()) {
            let line = line.trim_start_matches('\u{FEFF}').trim();
            if line.is_empty() {
                continue;
            }
            let refuse = |message: String| {
                let named = message.split('`').skip(1).step_by(2).filter_map(|name| key_in(line, name));
                let marked = named.take(2).last().unwrap_or(0..line.len());
                FileError::at(number, message).quoting(line, marked)
            };
            let mut fields = read_fields(line).map_err(refuse)?;
            doubts.consider(number, line, &fields);
            if let Some((time, event)) = read_line(&mut fields, theme).map_err(refuse)? {
                if let Some(why) = theme.looks.plan.check(&event).map_err(refuse)? {
                    doubts.add(number, line, "value", "name", &why);
                }
                events.push((time, event));
            }
        }
        events.sort_by_key(|(time, _)| *time);
        Ok(Self { events: events.into(), warnings: doubts.finish().into() })
    }

    /// Reads a script from a file, as [`parse`](Self::parse) does.
    pub fn load(path: impl AsRef<Path>, theme: &Theme) -> Result<Self, FileError> {
        let path = path.as_ref();
        let script = load(path, limits::SCRIPT_BYTES, |text| Self::parse(text, theme))?;
        Ok(script.in_file(path))
    }

    /// The script that shows a theme off: the `preview.jsonl` in its folder, or in that of a theme that it extends. It is
    /// read now, from the disk or from among the shipped themes.
    pub fn preview(theme: &Theme) -> Result<Option<Self>, FileError> {
        for source in theme.sources.iter() {
            let path = source.folder().join(PREVIEW_FILE);
            let in_file = |fault: FileError| fault.in_file(Some(path.clone()));
            let bytes = Shelf::default().read_inside(source, PREVIEW_FILE, limits::SCRIPT_BYTES);
            if let Some(bytes) = bytes.map_err(FileError::new).map_err(in_file)? {
                let script = decode(bytes).and_then(|text| Self::parse(&text, theme)).map_err(in_file)?;
                return Ok(Some(script.in_file(&path)));
            }
        }
        Ok(None)
    }

    fn in_file(self, path: &Path) -> Self {
        let warnings = self.warnings.iter().map(|warning| warning.clone().in_file(Some(path.into()))).collect();
        Self { warnings, ..self }
    }

    /// What loaded but is probably a mistake, such as a percentage where a share belongs. Each is told once, at the first
    /// line that has it.
    pub fn warnings(&self) -> Vec<FileError> {
        self.warnings.to_vec()
    }

    /// One line of a script, without its line end, for recording a fight. An event that holds NaN or infinity, or a
    /// name that the theme lacks, gives a line that [`parse`](Self::parse) refuses.
    pub fn line(time: Duration, event: &Event) -> String {
        let fields = serde_json::to_string(event).unwrap_or_default();
        format!("{{\"t\":{}.{:09},{}", time.as_secs(), time.subsec_nanos(), fields.get(1..).unwrap_or("}"))
    }

    /// The events with their times, in order.
    pub fn events(&self) -> impl ExactSizeIterator<Item = (Duration, &Event)> {
        self.events.iter().map(|(time, event)| (*time, event))
    }

    /// The time of the last event.
    pub fn duration(&self) -> Duration {
        self.events.last().map_or(Duration::ZERO, |(time, _)| *time)
    }

    /// Starts playing from time zero.
    pub fn play(&self) -> Playback {
        Playback { script: self.clone(), next: 0, time: Duration::ZERO }
    }
}

/// A [`Script`] being played.
#[derive(Clone, Debug)]
pub struct Playback {
    script: Script,
    next: usize,
    time: Duration,
}

impl Playback {
    /// Updates a HUD by `step`, sending each event on the way at exactly its time. It stands in for [`Hud::update`].
    pub fn update(&mut self, hud: &mut Hud, step: Duration) -> HudFrame {
        let end = self.time.saturating_add(step);
        while let Some((time, event)) = self.script.events.get(self.next).filter(|(time, _)| *time <= end) {
            hud.pass_time(*time - self.time);
            self.time = *time;
            hud.send(event.clone());
            self.next += 1;
        }
        let rest = end - self.time;
        self.time = end;
        hud.update(rest)
    }

    /// How far it has played.
    pub fn time(&self) -> Duration {
        self.time
    }
}

fn read_fields(line: &str) -> Result<Map<String, Value>, String> {
    let value = serde_json::from_str(line).map_err(|fault| why_not_json(line, &fault))?;
    match tidied("", value)? {
        Value::Object(fields) => Ok(fields),
        Value::Array(_) => Err(NO_ARRAY.into()),
        _ => Err("each line must be one object, in { }".into()),
    }
}

const NO_ARRAY: &str =
    "a script is not a JSON array: put one object on each line, with no [ ] round them and no commas between";

fn why_not_json(line: &str, fault: &serde_json::Error) -> String {
    let rest = &line[line.floor_char_boundary(fault.column().saturating_sub(1))..];
    let message = fault.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    if let Some(cause) = super::foreign_mark(line) {
        cause.into()
    } else if ["//", "/*", "#"].iter().any(|start| rest.starts_with(start)) {
        "a script cannot have comments, since JSON has none".into()
    } else if line.starts_with('[') || message == "trailing characters" && rest.starts_with(',') {
        NO_ARRAY.into()
    } else if fault.is_eof() {
        format!("not JSON: {message} at column {}; each event must be whole on one line", fault.column())
    } else if rest.starts_with(['\'', '“', '”']) {
        format!("not JSON: strings go in straight double quotes, at column {}", fault.column())
    } else {
        format!("not JSON: {message} at column {}", fault.column())
    }
}

/// `None` for a line that only states the version.
fn read_line(fields: &mut Map<String, Value>, theme: &Theme) -> Result<Option<(Duration, Event)>, String> {
    if let Some(version) = fields.remove("version") {
        check_version(version.as_f64().ok_or("`version` must be a number")?)?;
        if fields.is_empty() {
            return Ok(None);
        }
    }
    let time = fields.remove("t");
    let name =
        fields.get("event").and_then(Value::as_str).ok_or("missing key `event`: the name of the event")?.to_owned();
    let event = read_event(&name, fields)?;
    for widget in builtin::ALL {
        (widget.check_event)(&event, &theme.looks.built_in)?;
    }
    // Stored settings allow keys from later versions, but in a script an unknown one is a slip.
    if let Kind::Settings(settings) = &event.kind {
        fields.remove("event");
        fields.remove("seat");
        check_keys(fields, &serde_json::to_value(settings).unwrap_or_default())?;
    }
    let seconds =
        time.ok_or("missing key `t`: the time in seconds")?.as_f64().ok_or("`t` must be a number of seconds")?;
    Ok(Some((Duration::from_nanos((seconds * 1e9).round() as u64), event)))
}

fn read_event(name: &str, fields: &Map<String, Value>) -> Result<Event, String> {
    let attempt =
        |fields: &Map<String, Value>| serde::Deserialize::deserialize(fields).map_err(|fault| fault.to_string());
    attempt(fields).map_err(|fault: String| {
        if fault.starts_with(&format!("unknown variant `{name}`")) {
            return friendlier(&fault).replacen("name", "event", 1);
        }
        // serde does not say which key held a bad value. It is the one without which the fault is another.
        let is_at_fault = |key: &&String| {
            let rest = fields.iter().filter(|(other, _)| other != key).map(|(key, value)| (key.clone(), value.clone()));
            *key != "event" && attempt(&rest.collect()).err().as_ref() != Some(&fault)
        };
        let is_named = ["unknown field", "missing field", "`"].iter().any(|start| fault.starts_with(start));
        let key = fields.keys().take(32).filter(|_| !is_named).find(is_at_fault);
        format!("`{name}`{}: {}", key.map_or_else(String::new, |key| format!(", `{}`", brief(key))), friendlier(&fault))
    })
}

/// Lowers the case of keys and names, drops nulls, turns 3.0 into 3, and checks ranges. A game's data is left alone.
fn tidied(key: &str, value: Value) -> Result<Value, String> {
    Ok(match value {
        data if ["data", "value"].contains(&key) => data,
        Value::Object(fields) => {
            let present = fields
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.to_lowercase(), value));
            Value::Object(
                present.map(|(key, value)| tidied(&key, value).map(|value| (key, value))).collect::<Result<_, _>>()?,
            )
        }
        Value::Array(items) => items.into_iter().map(|item| tidied(key, item)).collect::<Result<_, _>>()?,
        Value::String(name)
            if ["event", "kind", "weight", "rank", "shape", "palette", "input", "widget", "team", "importance"]
                .contains(&key) =>
        {
            name.to_ascii_lowercase().into()
        }
        Value::Number(number) => {
            let real = number.as_f64().unwrap_or_default();
            let range = match key {
                "t" | "duration" => Some(limits::SCRIPT_TIME.as_secs_f64()),
                "posture" | "progress" => Some(1.0),
                "seat" => Some((hitstop_core::limits::SEATS - 1) as f64),
                _ => None,
            };
            if let Some(most) = range.filter(|most| !(0.0..=*most).contains(&real)) {
                return Err(format!("`{key}` is {number}, but must be from 0 to {most}"));
            }
            if number.is_f64() && real.fract() == 0.0 && real.abs() < 9e15 {
                (real as i64).into()
            } else {
                number.into()
            }
        }
        other => other,
    })
}

fn check_keys(written: &Map<String, Value>, whole: &Value) -> Result<(), String> {
    for (key, value) in written {
        known("key", key, whole.as_object().into_iter().flat_map(Map::keys).map(String::as_str))?;
        if let Value::Object(inner) = value {
            check_keys(inner, &whole[key])?;
        }
    }
    Ok(())
}
