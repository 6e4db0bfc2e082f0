//! Puts a theme's named colours where its keys name them, and checks the names of its images.

use hitstop_core::Color;
use toml::{Table, Value};

use crate::files::{brief, suggestion};

/// The keys that take an image's name, or a list of them, and nothing else.
pub(super) const IMAGE_KEYS: [&str; 3] = ["image", "mask", "overlay"];

const LONGEST_CHAIN: usize = 8;

struct Names {
    colors: Table,
    images: Vec<String>,
}

/// A key takes a colour if its default is one. `defaults` has every key that `table` has.
pub(super) fn resolve(table: &mut Table, defaults: &Table) -> Result<(), String> {
    let set = |name: &str| table.get(name).and_then(Value::as_table).cloned().unwrap_or_default();
    let mut names = Names { colors: set("colors"), images: set("images").into_iter().map(|(name, _)| name).collect() };
    names.images.retain(|name| name != "default");
    let written = names.colors.clone();
    for (name, color) in &mut names.colors {
        *color = through_aliases(color, &written)?.clone();
        color.clone().try_into::<Color>().map_err(|fault| fault.message().to_owned())?;
        if names.images.contains(name) {
            return Err(format!("`{}` names both a colour and an image", brief(name)));
        }
    }
    for (section, value) in table {
        if let (Value::Table(inner), Some(Value::Table(defaults))) = (value, defaults.get(section)) {
            names.table(inner, defaults, section != "game")?;
        }
    }
    Ok(())
}

/// One of `[colors]` may be another's name.
fn through_aliases<'a>(mut color: &'a Value, colors: &'a Table) -> Result<&'a Value, String> {
    for _ in 0..LONGEST_CHAIN {
        match color.as_str().and_then(|name| colors.get(&name.to_ascii_lowercase())) {
            Some(named) => color = named,
            None => return Ok(color),
        }
    }
    Err(format!("colours name each other in a circle, or more than {LONGEST_CHAIN} deep"))
}

/// Takes from a palette the `stock` colours, which the default theme put there, wherever the theme has an image.
pub(super) fn spare_images(palette: &mut Table, stock: &Table, theme: &Table, images: Option<&Table>) {
    palette.retain(|key, value| match (value, stock.get(key), theme.get(key)) {
        (Value::Table(inner), Some(Value::Table(stock)), Some(Value::Table(theme))) => {
            spare_images(inner, stock, theme, images);
            true
        }
        (value, Some(stock), Some(Value::String(name))) if value == stock => {
            !images.is_some_and(|images| images.contains_key(&name.to_ascii_lowercase()))
        }
        _ => true,
    });
}

impl Names {
    fn table(&self, table: &mut Table, defaults: &Table, is_built_in: bool) -> Result<(), String> {
        for (key, value) in table {
            match (value, defaults.get(key).or(defaults.get("default"))) {
                (Value::Table(inner), Some(Value::Table(defaults))) => self.table(inner, defaults, is_built_in)?,
                (value, Some(default)) if is_color(default) => self.color(value)?,
                (value, _) if is_built_in && defaults.contains_key(key) && IMAGE_KEYS.contains(&key.as_str()) => {
                    self.image(value)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The name of an image is left for the key's type to take or refuse.
    fn color(&self, value: &mut Value) -> Result<(), String> {
        match value {
            Value::Array(items) => {
                for item in items {
                    self.color(item)?;
                }
            }
            Value::String(written) if is_name(written) => {
                let name = written.to_ascii_lowercase();
                if let Some(color) = self.colors.get(&name) {
                    *value = color.clone();
                } else if !self.images.contains(&name) {
                    let known = self.colors.keys().filter(|name| *name != "default").chain(&self.images);
                    let hint = hint(&name, known.map(String::as_str));
                    return Err(format!(
                        "`{}` is not a colour such as \"#FF2020\", nor a name under `[colors]` or `[images]`{hint}",
                        brief(written)
                    ));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn image(&self, value: &Value) -> Result<(), String> {
        let listed = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for name in listed.iter().filter_map(Value::as_str) {
            if !name.is_empty() && !self.images.contains(&name.to_ascii_lowercase()) {
                let hint = hint(name, self.images.iter().map(String::as_str));
                return Err(format!("there is no image `{}` under `[images]`{hint}", brief(name)));
            }
        }
        Ok(())
    }
}

fn hint<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    if name.contains('.') {
        ": give the file a name under `[images]`, and write that here".into()
    } else {
        suggestion(name, known)
    }
}

/// Whether a string, where a colour goes, is meant as a name.
pub(crate) fn is_name(text: &str) -> bool {
    !["#", "0x", "0X"].iter().any(|mark| text.trim().starts_with(mark))
}

pub(crate) fn is_color(default: &Value) -> bool {
    default.get(0).unwrap_or(default).as_str().is_some_and(|text| text.parse::<Color>().is_ok())
}
