//! Reads the keys that a state or a value can change, and the tables that style text and gauges.

use hitstop_core::Color;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{
    Reader, keys,
    tree::{Checked, Data, Entry},
};
use crate::{
    builtin::declared::{
        plan::{FITS, Operand, Property, Setting, Shown, Track},
        values::{Datum, Type},
    },
    files::{self, brief, suggestion},
    theme::{
        brush::{Brush, Colors},
        names::{is_color, is_name},
        units::check_range,
    },
};

/// Each key, with the table that it is in before a dot.
const KEYS: [(&str, &[Property]); 24] = [
    ("position", &[Property::X, Property::Y]),
    ("size", &[Property::Width, Property::Height, Property::WidthShare, Property::HeightShare]),
    ("scale", &[Property::ScaleX, Property::ScaleY]),
    ("rotation", &[Property::Rotation]),
    ("opacity", &[Property::Opacity]),
    ("tint", &[Property::Tint]),
    ("background", &[Property::Background]),
    ("border", &[Property::Border]),
    ("border_color", &[Property::BorderColor]),
    ("radius", &[Property::Radius]),
    ("glow", &[Property::Glow]),
    ("glow_blur", &[Property::GlowBlur]),
    ("image", &[Property::Image]),
    ("image_tint", &[Property::ImageTint]),
    ("style.color", &[Property::TextColor]),
    ("style.size", &[Property::TextSize]),
    ("style.weight", &[Property::TextWeight]),
    ("style.stroke_color", &[Property::TextStroke]),
    ("style.glow", &[Property::TextGlow]),
    ("gauge.fill", &[Property::Fill]),
    ("gauge.trail", &[Property::Trail]),
    ("gauge.background", &[Property::GaugeBackground]),
    ("gauge.border_color", &[Property::GaugeBorder]),
    ("cooldown.color", &[Property::Fill]),
];

pub(super) fn properties_of(key: &str) -> Result<&'static [Property], String> {
    let found = KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(key));
    found.map(|(_, properties)| *properties).ok_or_else(|| {
        format!("`{}` is no key that can change{}", brief(key), suggestion(key, KEYS.iter().map(|(known, _)| *known)))
    })
}

/// Those of a table such as `style` that can change.
pub(super) fn changing_keys(table: &str) -> impl Iterator<Item = &'static str> + Clone {
    KEYS.iter().filter_map(move |(key, _)| key.strip_prefix(table)?.strip_prefix('.'))
}

/// An element's properties, while they are being read.
pub(super) struct Look {
    pub(super) fixed: Vec<Shown>,
    pub(super) tracks: Vec<Track>,
    stated: Vec<Property>,
}

impl Look {
    pub(super) fn new() -> Self {
        let mut look = Self { fixed: vec![Shown::NOTHING; Property::COUNT], tracks: Vec::new(), stated: Vec::new() };
        let zero = [Property::X, Property::Y, Property::Rotation, Property::WidthShare, Property::HeightShare];
        for property in
            zero.into_iter().chain([Property::Border, Property::Radius, Property::TextSize, Property::TextWeight])
        {
            look.start(property, Shown::Number(0.0));
        }
        for property in [Property::ScaleX, Property::ScaleY, Property::Opacity] {
            look.start(property, Shown::Number(1.0));
        }
        for property in [Property::Tint, Property::ImageTint, Property::BorderColor] {
            look.start(property, Shown::WHITE);
        }
        look.start(Property::Width, Shown::Number(FITS));
        look.start(Property::Height, Shown::Number(FITS));
        look.start(Property::GlowBlur, Shown::Number(8.0));
        look
    }

    /// Gives a property the value that it has unless a key says otherwise.
    pub(super) fn start(&mut self, property: Property, shown: Shown) {
        self.fixed[property as usize] = shown;
    }

    pub(super) fn states(&self, properties: &[Property]) -> bool {
        properties.iter().any(|property| self.stated.contains(property))
    }

    fn set(&mut self, property: Property, setting: Setting, state: Option<usize>) {
        self.stated.push(property);
        if let (None, Setting::Fixed(shown)) = (state, &setting) {
            return self.start(property, shown.clone());
        }
        let index = self.tracks.iter().position(|track| track.property == property).unwrap_or_else(|| {
            self.tracks.push(Track { property, usual: None, in_states: Vec::new() });
            self.tracks.len() - 1
        });
        match state {
            Some(state) => self.tracks[index].in_states.push((state, setting)),
            None => self.tracks[index].usual = Some(setting),
        }
    }
}

impl Reader<'_> {
    /// Reads those keys of an element, or of one of its states.
    pub(super) fn read_look(&mut self, table: &Entry, state: Option<usize>, look: &mut Look) -> Checked<()> {
        for (key, properties) in KEYS {
            let Some(entry) = key.split('.').try_fold(table, Entry::get) else { continue };
            let sides = match (properties, entry.each()) {
                (&[property], _) => {
                    let is_a_number = matches!(look.fixed[property as usize], Shown::Number(_));
                    look.set(property, self.setting(entry, property, is_a_number)?, state);
                    continue;
                }
                (_, [across, down]) => [across, down],
                (_, [both]) if key != "position" => [both, both],
                _ => return Err(entry.fault("expected [x, y]")),
            };
            for (axis, side) in sides.into_iter().enumerate() {
                match properties.get(axis + 2) {
                    Some(&share) => {
                        let [length, part] = self.side(side, properties[axis], share)?;
                        look.set(properties[axis], length, state);
                        look.set(share, part, state);
                    }
                    None => look.set(properties[axis], self.setting(side, properties[axis], true)?, state),
                }
            }
        }
        Ok(())
    }

    /// A width or a height, as a length and as a share of the parent's.
    fn side(&mut self, entry: &Entry, length: Property, share: Property) -> Checked<[Setting; 2]> {
        let fixed = |number| Setting::Fixed(Shown::Number(number));
        let first_step = entry.get("to").and_then(|steps| steps.each().first()).unwrap_or(entry);
        Ok(match first_step.as_text() {
            Some(word) if word.eq_ignore_ascii_case("fit") => [fixed(FITS), fixed(0.0)],
            Some(percentage) if percentage.ends_with('%') => [fixed(0.0), self.setting(entry, share, true)?],
            _ => [self.setting(entry, length, true)?, fixed(0.0)],
        })
    }

    fn setting(&mut self, entry: &Entry, property: Property, is_a_number: bool) -> Checked<Setting> {
        let fixed = |reader: &Self, step: &Entry| {
            if is_a_number {
                number(step, property).map(Shown::Number)
            } else {
                reader.brush(step, property).map(Shown::Paint)
            }
        };
        match &entry.data {
            Data::Table(_) => {
                entry.allow(keys::of("range"))?;
                let value = self.names.source_of(entry.require("value")?, &[Type::Number, Type::Timer, Type::Flag])?;
                let from = match entry.get("from").map(|from| (from, from.each())) {
                    None => [0.0, 1.0].map(|end| Operand::Fixed(Datum::Number(end))),
                    Some((_, [low, high])) => [self.names.amount(low)?, self.names.amount(high)?],
                    Some((from, _)) => return Err(from.fault("expected [low, high]")),
                };
                let steps = entry.require("to")?;
                if steps.each().len() < 2 {
                    return Err(steps.fault("expected a list of at least two"));
                }
                let to = steps.each().iter().map(|step| fixed(self, step)).collect::<Checked<_>>()?;
                Ok(Setting::Range { value, from, to })
            }
            Data::Text(text) if is_a_number && text.contains('{') => {
                self.names.source_of(entry, &[Type::Number, Type::Timer]).map(Setting::Number)
            }
            Data::Text(text) if text.contains('{') => self.wording(entry).map(Setting::Named),
            _ => fixed(self, entry).map(Setting::Fixed),
        }
    }

    pub(super) fn color(&self, entry: &Entry) -> Checked<Color> {
        let Some(written) = entry.as_text().filter(|text| is_name(text)) else { return entry.value() };
        self.plan.colors.get(&written.to_ascii_lowercase()).copied().ok_or_else(|| {
            let nearest = if self.names.values.index_of(written).is_some() || written.starts_with("item.") {
                format!(": for the value, write \"{{{}}}\"", brief(written))
            } else {
                suggestion(written, self.plan.colors.keys().map(String::as_str))
            };
            entry.fault(format!(
                "`{}` is not a colour such as \"#FF2020\", nor a name under `[colors]`{nearest}",
                brief(written)
            ))
        })
    }

    pub(super) fn brush(&self, entry: &Entry, property: Property) -> Checked<Brush> {
        let name = entry.as_text().unwrap_or_default().to_ascii_lowercase();
        if entry.as_text() == Some("") {
            return Ok(Color::CLEAR.into());
        }
        if property == Property::Image {
            if self.stock.has_icon(&name) || self.plan.icons.contains_key(&name) {
                return Ok(Brush::Image(name.into()));
            }
            return Err(entry.fault(self.no_image(entry.text()?)));
        }
        if property.takes_images() && self.stock.has_image(&name) {
            return Ok(Brush::Image(name.into()));
        }
        if !property.takes_gradients() || entry.each().len() == 1 {
            return self.color(entry).map(Brush::from);
        }
        let colors = entry.each().iter().map(|step| self.color(step)).collect::<Checked<Vec<_>>>()?;
        Colors::of(colors).map(|colors| colors.0).map_err(|why| entry.fault(why))
    }

    fn no_image(&self, name: &str) -> String {
        let hint = if self.names.values.index_of(name).is_some() || name.starts_with("item.") {
            format!(": for the value, write \"{{{}}}\"", brief(name))
        } else if name.contains('.') {
            ": give the file a name under `[images]`, and write that here".into()
        } else {
            suggestion(name, self.stock.names_in("images").chain(self.stock.names_in("icons")))
        };
        format!("there is no image `{}` under `[images]` or `[icons]`{hint}", brief(name))
    }

    /// Reads a table over its defaults, as the built-in widgets' are. `skipped` keys are read elsewhere.
    pub(super) fn over<T: DeserializeOwned>(&self, defaults: &Table, entry: &Entry, skipped: &[&str]) -> Checked<T> {
        let read = |table: Table| {
            Value::Table(table).try_into().map_err(|fault: toml::de::Error| files::friendlier(fault.message()))
        };
        let mut changes = Vec::new();
        self.gather_changes(defaults, entry, skipped, &mut Vec::new(), &mut changes)?;
        let changed = |changes: &[(Table, &Entry)]| {
            let mut table = defaults.clone();
            for (change, _) in changes {
                crate::theme::overlay::merge(&mut table, change);
            }
            table
        };
        read(changed(&changes)).map_err(|why| {
            let culprit = changes.chunks(1).find_map(|one| Some((one[0].1, read(changed(one)).err()?)));
            let (entry, why) = culprit.unwrap_or((entry, why));
            entry.fault(why)
        })
    }

    fn gather_changes<'e>(
        &self,
        defaults: &Table,
        entry: &'e Entry,
        skipped: &[&str],
        path: &mut Vec<String>,
        changes: &mut Vec<(Table, &'e Entry)>,
    ) -> Checked<()> {
        let mut known: Vec<&str> = defaults.keys().map(String::as_str).collect();
        known.extend(skipped.iter().filter(|key| !defaults.contains_key(**key)));
        entry.allow(known.into_iter())?;
        for (key, default) in defaults.iter().filter(|(key, _)| !skipped.contains(&key.as_str())) {
            let stated = if default.is_bool() { entry.stated(key) } else { entry.get(key) };
            let Some(stated) = stated else { continue };
            path.push(key.clone());
            let value = match default {
                Value::Table(inner) => {
                    self.gather_changes(inner, stated, &[], path, changes)?;
                    None
                }
                _ if is_color(default) => {
                    Some(format!("#{:08X}", u32::from_be_bytes(self.color(stated)?.channels())).into())
                }
                _ if ["mask", "overlay"].contains(&key.as_str()) => {
                    let name = stated.text()?;
                    if !name.is_empty() && !self.stock.has_image(&name.to_ascii_lowercase()) {
                        return Err(stated.fault(self.no_image(name)));
                    }
                    Some(name.into())
                }
                _ => Some(stated.to_toml()),
            };
            changes.extend(value.map(|value| (crate::theme::overlay::nested(path, value), stated)));
            path.pop();
        }
        Ok(())
    }
}

fn number(entry: &Entry, property: Property) -> Checked<f32> {
    let is_a_share = matches!(property, Property::WidthShare | Property::HeightShare);
    let number = match (&entry.data, is_a_share) {
        (Data::Text(text), true) => {
            text.strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok()).map(|percent| percent / 100.0)
        }
        (Data::Number(number), false) => Some(*number),
        _ => None,
    };
    let expected = if is_a_share {
        "expected a percentage, such as \"50%\""
    } else if matches!(property, Property::Width | Property::Height) {
        "expected a number, \"fit\", a percentage, or a value in braces"
    } else {
        "expected a number, or a value in braces, such as \"{ammo}\""
    };
    let number = number.ok_or_else(|| entry.fault(expected))?;
    let (least, most) = property.range().into_inner();
    check_range(&number.into(), least.into(), most.into()).map_err(|why| entry.fault(why))?;
    Ok(number as f32)
}
