//! What a theme, a string table or a skin holds that loads, but is probably a mistake.

use std::sync::atomic::Ordering;

use hitstop_core::Scene;
use icu_plurals::PluralCategory;
use toml::{Table, Value};

use super::{
    Skin, Strings, Theme,
    art_files::ArtFile,
    overlay::{Change, is_color},
    written::Written,
};
use crate::{
    FileError,
    files::{MOST_WARNINGS, brief, shelf::inside, suggestion},
    wording::{Plurals, Selector, Token, check_template, has_right_to_left, names_in, tokens},
};

/// The art that a built-in widget looks for by name.
const BOSS_FRAME: &str = "boss_frame";
/// The templates that are put together from digits and words.
const COUNTERS: [&str; 6] = ["amount", "cost", "multiplier", "scaling", "seconds", "more"];

/// Codes of countries that are taken for their languages'.
const COUNTRIES: [(&str, &str); 8] =
    [("jp", "ja"), ("cn", "zh"), ("kr", "ko"), ("ua", "uk"), ("cz", "cs"), ("dk", "da"), ("gr", "el"), ("vn", "vi")];

/// The fonts and icons that files can name.
pub(super) struct Stock<'a> {
    /// With the bundled fonts, and those that the files bring.
    own: Scene,
    /// Of those files.
    families: Vec<String>,
    games: Option<&'a Scene>,
    icons: Vec<String>,
    font_names: Vec<String>,
}

impl Stock<'_> {
    pub(super) fn of(theme: &Theme, more_fonts: &[Vec<u8>]) -> Self {
        let mut own = Scene::new();
        let mut families = Vec::new();
        for font in theme.fonts.iter().chain(more_fonts) {
            // It was checked when it was read.
            families.extend(own.add_font(font.as_slice()));
        }
        let names = |set| theme.names_in(&[set]).into_iter().map(String::from).collect();
        let icons = ["icons", "images"].into_iter().flat_map(|set| theme.names_in(&[set])).map(String::from).collect();
        Self { own, families, games: None, icons, font_names: names("fonts") }
    }

    fn doubt_fonts(&self, families: &str) -> Option<String> {
        let has = |name: &str| self.own.has_font(name) || self.games.is_some_and(|scene| scene.has_font(name));
        let mut names = families.split(',').map(|name| name.trim().trim_matches(['"', '\'']));
        let name = brief(names.find(|name| !name.is_empty() && !has(name))?);
        let is_a_file = [".ttf", ".otf", ".ttc", ".woff"].iter().any(|ending| name.to_lowercase().contains(ending));
        Some(if is_a_file {
            format!("`{name}` is a file: list it in `font_files`, and write its family's name here")
        } else if !self.families.is_empty() {
            format!(
                "no font `{name}` is loaded, so another is used: `font_files` gives `{}`",
                self.families.join("`, `")
            )
        } else {
            format!(
                "no font `{name}` is loaded, so another is used: list its file in `font_files`, or load it in the game"
            )
        })
    }

    /// One of the theme's `[fonts]`, or else families.
    fn doubt_font(&self, font: &str) -> Option<String> {
        if self.font_names.contains(&font.to_ascii_lowercase()) {
            return None;
        }
        let why = self.doubt_fonts(font)?;
        let meant = crate::files::misspelt(font, self.font_names.iter().map(String::as_str));
        Some(meant.map_or(why, |meant| format!("there is no font `{}`: did you mean `{meant}`?", brief(font))))
    }

    fn doubt_icon(&self, name: &str) -> Option<String> {
        if name.is_empty() || self.icons.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return None;
        }
        let nearest = suggestion(name, self.icons.iter().map(String::as_str));
        Some(format!(
            "there is no icon `{}`, so unless the game has art of that name it shows the default{nearest}",
            brief(name)
        ))
    }
}

pub(crate) fn about_skin(skin: &Skin, scene: Option<&Scene>) -> Vec<FileError> {
    let mut stock = Stock { games: scene, ..Stock::of(skin.theme(), &skin.strings.fonts) };
    let tables = [&skin.theme().written.table, &skin.strings.written.table];
    let mut wanted: Vec<String> = tables.into_iter().flat_map(icons_in_words).chain([BOSS_FRAME.into()]).collect();
    wanted.extend(stock.icons.iter().cloned());
    each_string(&skin.theme().written.table, &mut |key, text| wanted.extend((key == "icon").then(|| text.to_owned())));
    stock.icons.extend(skin.art.keys().cloned());

    let mut warnings = about_theme(skin.theme(), &stock);
    warnings.extend(about_strings(&skin.strings, &stock));
    warnings.extend(about_texts(skin));
    warnings.extend(skin.settings().warnings());
    for (name, art) in skin.art.iter() {
        // An element may name it by a value.
        if !art.is_used.load(Ordering::Relaxed)
            && !skin.plan().names_images_by_values()
            && !wanted.iter().any(|known| known.eq_ignore_ascii_case(name))
        {
            warnings.push(FileError::new(format!(
                "nothing has asked for the art `{}`: it shows only as an `icon`, as `{BOSS_FRAME}`, or in place of a theme's image",
                brief(name)
            )));
        }
    }
    warnings
}

pub(super) fn about_theme(theme: &Theme, stock: &Stock) -> Vec<FileError> {
    let plan = &theme.looks.plan;
    let mut warnings = about_keys(theme, stock);
    warnings.extend(plan.doubts.iter().cloned());
    warnings.extend(plan.fonts.iter().filter_map(|(font, place)| Some(place.clone().and(&stock.doubt_font(font)?))));
    warnings
}

fn about_keys(theme: &Theme, stock: &Stock) -> Vec<FileError> {
    about(&theme.written, stock, |change| {
        let path = match change.path.as_slice() {
            [first, _, rest @ ..] if first == "palettes" => rest,
            whole => whole,
        };
        let key = path.last()?.as_str();
        match (&change.value, change.before.as_ref()?) {
            (Value::String(families), _) if path[0] == "fonts" => stock.doubt_fonts(families),
            (Value::String(font), _) if key == "font" => stock.doubt_font(font),
            (Value::String(file), _) if path[0] == "images" && key == "file" => match theme.art.get(file)? {
                ArtFile::Sheet(sheet) if !sheet.omissions.is_empty() => {
                    Some(format!("some of `{}` is not drawn: {}", brief(file), sheet.omissions.join("; ")))
                }
                _ => None,
            },
            (Value::Array(files), _) if key == "font_files" => {
                let outside = files.iter().filter_map(Value::as_str).find(|file| inside(file).is_err())?;
                Some(format!(
                    "`{}` is outside the theme's folder, so it will be missing when the theme is shared",
                    brief(outside)
                ))
            }
            (Value::String(name), _) if key == "icon" => stock.doubt_icon(name),
            (Value::String(template), _) if key == "format" => doubt_template(template, "{amount}"),
            (Value::String(template), _) if key == "numeric_format" && !template.is_empty() => {
                check_template(template, "{current}{max}").err().or(doubt_template(template, "{current}{max}"))
            }
            (Value::String(data), _) if path[0] == "icons" => doubt_sheet(data),
            (Value::Float(angle), _) if key == "degrees" && *angle < 6.3 || key == "slant" && angle.abs() < 1.0 => {
                Some(format!("{angle} is in degrees; if it is radians, write {:.0}", angle.to_degrees()))
            }
            (Value::Array(steps), _)
                if key == "scaling_by_hits" && steps.iter().filter_map(number).reduce(f64::max)? <= 1.0 =>
            {
                Some(
                    "these are percentages, so 0.9 is under one in a hundred; if they are shares, multiply them by 100"
                        .into(),
                )
            }
            (value, before) if is_color(before) => doubt_color(value),
            (value, before) if key == "ms" || key.ends_with("_ms") => doubt_time(number(value)?, number(before)?),
            _ => None,
        }
    })
}

pub(super) fn about_strings(strings: &Strings, stock: &Stock) -> Vec<FileError> {
    let is_order_stated =
        strings.written.stated.iter().any(|stated| stated.change.path == ["language", "reading_order"]);
    about(&strings.written, stock, |change| {
        let text = change.value.as_str()?;
        let path: Vec<&str> = change.path.iter().map(String::as_str).collect();
        let original = match path[..] {
            ["language", "families" | "fallback"] => return stock.doubt_fonts(text),
            ["numbers", "group" | "decimal"] if strings.numerals.group == strings.numerals.decimal => {
                return Some(format!(
                    "`{}` stands both between thousands and before decimals",
                    brief(&strings.numerals.group)
                ));
            }
            ["language", "tag"] => {
                let (_, meant) = COUNTRIES.iter().find(|(country, _)| country.eq_ignore_ascii_case(text))?;
                return Some(format!("`{text}` is a country's code: did you mean `{meant}`?"));
            }
            ["labels", _] => return check_template(text, "{name}").err().or(doubt_template(text, "")),
            ["words", key] if COUNTERS.contains(&key) && has_right_to_left(text) && !is_order_stated => {
                return Some("its number and words are shown from left to right; if it is written as it is read, set `language.reading_order = true`".into());
            }
            ["words", key] => strings.originals.words.get(key)?,
            ["game", section, key] => strings.originals.game.as_ref()?.get(section)?.get(key)?,
            _ => return None,
        };
        doubt_template(text, original).or_else(|| doubt_plurals(text, strings))
    })
}

/// Translations that do not fit the theme's own texts. A table may serve other themes too, so one that is not used is fine.
fn about_texts(skin: &Skin) -> impl Iterator<Item = FileError> {
    skin.strings.written.stated.iter().filter_map(|stated| {
        let [section, word] = stated.change.path.as_slice() else { return None };
        let translation = stated.change.value.as_str().filter(|_| section == "texts")?;
        let texts = &skin.plan().texts;
        let why = match texts.get(word) {
            Some(original) => {
                let bare = names_in(&Plurals::of(original))
                    .into_iter()
                    .filter_map(|name| Some(format!("{{{}}}", name.split_once(':')?.0)));
                let allowed: String = bare.chain([original.clone()]).collect();
                check_template(translation, &allowed)
                    .err()
                    .or_else(|| doubt_template(translation, original))
                    .or_else(|| doubt_plurals(translation, &skin.strings))
            }
            None => crate::files::misspelt(word, texts.keys().map(String::as_str))
                .map(|meant| format!("the theme has no such text: did you mean `{meant}`?")),
        };
        Some(stated.warning(&why?))
    })
}

/// What holds for any file, and whatever `doubt` says of each change.
fn about(written: &Written, stock: &Stock, doubt: impl Fn(&Change) -> Option<String>) -> Vec<FileError> {
    let mut warnings = written.unknown_sections();
    for stated in &written.stated {
        let change = &stated.change;
        let icons = change.value.as_str().map(icons_in).unwrap_or_default();
        let doubts = [
            stated.is_repeated.then(|| "it is stated twice, in different letter case, and this one counts".to_owned()),
            doubt_entry(change, &written.table),
            icons.iter().find_map(|name| stock.doubt_icon(name)),
            doubt(change),
        ];
        warnings.extend(doubts.into_iter().flatten().map(|why| stated.warning(&why)));
        if warnings.len() >= MOST_WARNINGS {
            break;
        }
    }
    warnings
}

fn doubt_entry(change: &Change, table: &Table) -> Option<String> {
    // Art comes in families, such as `heart` and `hearts`.
    let meant = change.resembles.as_ref().filter(|_| !["colors", "images"].contains(&change.path[0].as_str()))?;
    let name = change.path.last()?;
    let mut is_referred_to = false;
    each_string(table, &mut |_, text| is_referred_to |= text.eq_ignore_ascii_case(name));
    (!is_referred_to).then(|| format!("this adds an entry, and leaves `{meant}` as it is: did you mean `{meant}`?"))
}

fn doubt_color(value: &Value) -> Option<String> {
    let Value::Array(items) = value else {
        let level = value.as_integer()?;
        if (100_000..=999_999).contains(&level) {
            return Some(format!("{level} is read as 0x{level:06X}; if it is hexadecimal, write \"#{level}\""));
        }
        let level = Some(level).filter(|level| (1..=255).contains(level))?;
        return Some(format!("{level} is read as 0x{level:06X}, which is blue; write a colour as \"#RRGGBB\""));
    };
    let channels: Vec<u8> = items.iter().map(|item| item.as_integer()?.try_into().ok()).collect::<Option<_>>()?;
    let full = if channels.iter().all(|&channel| channel <= 1) { 255 } else { 1 };
    let hex: String = channels.iter().map(|channel| format!("{:02X}", channel * full)).collect();
    matches!(channels.len(), 3 | 4).then(|| {
        format!("each number is read as a colour of its own; if they are red, green and blue, write \"#{hex}\"")
    })
}

fn doubt_sheet(path: &str) -> Option<String> {
    let numbers = path.split(|character: char| !character.is_ascii_digit() && character != '.');
    let largest = numbers.filter_map(|number| number.parse::<f64>().ok()).take(2).reduce(f64::max)?;
    (largest > 48.0)
        .then(|| format!("it starts at {largest}, but icons are drawn on a sheet of 24×24: scale the path to that"))
}

fn doubt_time(time: f64, before: f64) -> Option<String> {
    let is_too_short = time > 0.0 && time < 10.0 && (time.fract() != 0.0 || before >= 500.0);
    is_too_short.then(|| format!("{time} is in milliseconds; if it is seconds, write {:.0}", time * 1000.0))
}

pub(crate) fn doubt_template(template: &str, original: &str) -> Option<String> {
    let plurals = match Plurals::parse(template) {
        Ok(plurals) => plurals,
        Err(why) => return Some(why),
    };
    let wording = plurals.wording(0);
    let has_in_text = |marks: &[&str]| {
        tokens(&wording).any(|token| matches!(token, Token::Text(text) if marks.iter().any(|mark| text.contains(mark))))
    };
    let wanted = names_in(&Plurals::of(original));
    if wording.contains("{{") && wording.contains("}}") {
        Some("the outer braces are shown as they are: a value takes one pair".into())
    } else if has_in_text(&["{", "}"]) {
        Some("a brace has no partner, so it is shown as it is".into())
    } else if has_in_text(&["[color=", "<color=", "<b>", "[b]", "<sprite", "[img]"]) {
        Some("that markup is shown as it is: ours is {icon:NAME}, {color:#RRGGBB} and {weight:700}".into())
    } else if !wanted.is_empty()
        && names_in(&plurals).is_empty()
        && (has_in_text(&["%d", "%s", "%1", "$"]) || wanted.iter().any(|name| has_in_text(&[name])))
    {
        Some(format!("it shows no value: write {{{}}}", wanted.join("} and {")))
    } else {
        None
    }
}

fn doubt_plurals(template: &str, strings: &Strings) -> Option<String> {
    let used: Vec<PluralCategory> = strings.numerals.plurals.categories().collect();
    let name = |category: PluralCategory| format!("{category:?}").to_lowercase();
    for block in Plurals::of(template).blocks {
        for category in PluralCategory::all() {
            let is_stated = block.selectors.contains(&Selector::Category(category));
            // Some languages have a form for millions alone, which nobody misses.
            let is_common = (0..200u32).any(|count| strings.numerals.plurals.category_for(count) == category);
            if is_stated && !used.contains(&category) {
                return Some(format!("this language never uses the form `{}`; is `language.tag` set?", name(category)));
            } else if !is_stated && is_common {
                return Some(format!(
                    "this language also needs the form `{}`, and `other` stands in for it",
                    name(category)
                ));
            }
        }
    }
    None
}

/// The icons that the templates of a theme or string table name.
pub(super) fn icons_in_words(table: &Table) -> Vec<String> {
    let mut icons = Vec::new();
    each_string(table, &mut |_, text| icons.extend(icons_in(text)));
    icons
}

fn icons_in(template: &str) -> Vec<String> {
    let names = tokens(template).filter_map(|token| if let Token::Icon(name) = token { Some(name) } else { None });
    names.map(String::from).collect()
}

/// Visits every string that is a key's value, with that key.
fn each_string(table: &Table, visit: &mut impl FnMut(&str, &str)) {
    for (key, value) in table {
        match value {
            Value::String(text) => visit(key, text),
            Value::Table(inner) => each_string(inner, visit),
            _ => {}
        }
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
