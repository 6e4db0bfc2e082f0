//! The player's settings, in their config folder.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use super::output::write_whole;
use crate::pages::Choices;

pub(super) struct Store {
    path: PathBuf,
    /// The file as it was read, so that saving keeps keys from a later version. `None` if it was damaged.
    found: Option<Value>,
}

impl Store {
    /// With the settings, or why they could not be read. There is no store where there is no config folder.
    pub(super) fn open() -> Option<(Self, Result<Choices>)> {
        let path = dirs::config_dir()?.join("hitstop").join("settings.json");
        let read = match std::fs::read(&path) {
            Err(fault) if fault.kind() == std::io::ErrorKind::NotFound => {
                Ok((serde_json::json!({}), Choices::default()))
            }
            bytes => bytes.map_err(Into::into).and_then(|bytes| parse(&bytes)),
        };
        for warning in read.iter().flat_map(|(_, choices)| choices.settings.warnings()) {
            eprintln!("warning: {}: {warning}", path.display());
        }
        if let Some(volume) = read.as_ref().ok().and_then(|(found, _)| found.get("volume"))
            && !volume.as_f64().is_some_and(|volume| (0.0..=1.0).contains(&volume))
        {
            eprintln!("warning: {}: `volume` is {volume}, and should be a number from 0 to 1", path.display());
        }
        let found = read.as_ref().ok().map(|(found, _)| found.clone());
        let settings = read
            .map(|(_, settings)| settings)
            .with_context(|| format!("{} is damaged, and is kept; using the defaults", path.display()));
        Some((Self { path, found }, settings))
    }

    pub(super) fn save(&mut self, choices: Choices) -> Result<()> {
        if self.found.is_none() {
            let free = (1..)
                .map(|number| self.path.with_extension(format!("damaged-{number}.json")))
                .find(|path| !path.exists());
            std::fs::rename(&self.path, free.context("no name is free")?)
                .context("cannot set the damaged settings aside")?;
        }
        let found = self.found.get_or_insert_with(|| serde_json::json!({}));
        // By way of text, so that 0.9 is not written as the f64 that is nearest to its f32.
        merge(found, serde_json::from_str(&serde_json::to_string(&choices.settings)?)?);
        found["volume"] = serde_json::from_str(&choices.volume.to_string())?;
        self.path.parent().map_or(Ok(()), std::fs::create_dir_all).context("cannot make the settings folder")?;
        write_whole(&self.path, |file| Ok(writeln!(file, "{found:#}")?))
    }
}

fn parse(bytes: &[u8]) -> Result<(Value, Choices)> {
    let found: Value = serde_json::from_slice(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes))?;
    anyhow::ensure!(found.is_object(), "it is not an object");
    let volume = found["volume"].as_f64().map_or(Choices::default().volume, |volume| volume.clamp(0.0, 1.0) as f32);
    Ok((found.clone(), Choices { settings: serde_json::from_value(found)?, volume }))
}

fn merge(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                merge(old.entry(key).or_insert(Value::Null), value);
            }
        }
        (old, new) => *old = new,
    }
}
