use std::{
    collections::BTreeMap,
    fmt::Write,
    path::Path,
    sync::{Arc, LazyLock},
};

use toml::Table;

use super::{
    Set, looks, overlay,
    written::{Written, faulty_defaults, parse_defaults},
};
use crate::{FileError, builtin, files};

/// Templates by their keys.
type Words = BTreeMap<String, String>;

looks! {
    #[derive(Clone)]
    Language {
        language: LanguageFonts, numbers: NumberFormat, words: Words, labels: Set<String>,
        game: Option<BTreeMap<String, Words>>,
    }
    #[derive(Clone)]
    LanguageFonts { families: String, fallback: String, font_files: Vec<String> }
    #[derive(Clone, PartialEq)]
    NumberFormat { decimal: String, group: String, short: Vec<(f64, String)> as Amount }
}

/// The HUD's words, number formats and fonts for one language. Clones are cheap.
///
/// ```
/// use hitstop_widgets::Strings;
/// let german = Strings::default().with("words.blocked = 'GEBLOCKT'\nnumbers = { decimal = ',', group = '.' }")?;
/// assert_eq!(german.number(1234567.0), "1.234.567");
/// assert_eq!(german.number(-1234.0), "-1.234");
/// # Ok::<(), hitstop_widgets::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strings {
    written: Arc<Written>,
    /// The English table and the games' defaults, which say what placeholders each template may have.
    originals: Arc<Language>,
    pub(crate) language: Arc<Language>,
    pub(crate) fonts: files::FontFiles,
}

/// How to write a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Whole(f64),
    /// With one or two decimals.
    Fraction(f64),
    /// As 12.4K.
    Short(f64),
}

impl Strings {
    /// The English table as commented TOML, which is also the reference for the format.
    pub const DEFAULT_TOML: &str = builtin::DEFAULT_STRINGS;

    /// This table with the changes that some TOML states. Font files are read only by [`load`](Self::load).
    pub fn with(&self, toml: &str) -> Result<Self, FileError> {
        let (written, language) = self.written.with(toml, |table| read_beside(table, &self.originals))?;
        Ok(Self { written: Arc::new(written), language: Arc::new(language), ..self.clone() })
    }

    /// The English table with a file's changes and fonts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        files::load(path, files::TOML_BYTES, |text| {
            let mut strings = Self::default().with(text)?;
            strings.fonts = files::read_fonts(path, text, &strings.language.language.font_files)?;
            Arc::make_mut(&mut strings.written).set_file(path);
            Ok(strings)
        })
    }

    /// This table with a game's words, `[game.NAME]`. A [`Hud`](crate::Hud) does this itself for its elements: see
    /// [`Setup::words`](crate::Setup::words). If the table has the section already, it stays as it is.
    ///
    /// What earlier files said of the section is checked now, and a fault names its file and line.
    ///
    /// ```
    /// use hitstop_widgets::Strings;
    /// let german = Strings::default().with("game.radar.contacts = '{count} Kontakte'")?;
    /// let german = german.with_section("radar", "contacts = '{count} contacts'")?;
    /// assert_eq!(german.text("radar.contacts", &[("count", "3")]), "3 Kontakte");
    /// # Ok::<(), hitstop_widgets::FileError>(())
    /// ```
    pub fn with_section(&self, name: &str, defaults: &str) -> Result<Self, FileError> {
        if self.originals.game.as_ref().is_some_and(|game| game.contains_key(name)) {
            return Ok(self.clone());
        }
        let own = parse_defaults(name, defaults)?;
        let words = own.clone().try_into().map_err(|fault: toml::de::Error| faulty_defaults(name, fault.message()))?;
        let mut originals = Language::clone(&self.originals);
        originals.game.get_or_insert_default().insert(name.into(), words);
        let placed = overlay::nested(&["game", name], own.into());
        let (written, language) = self.written.with_section(name, &placed, |table| read_beside(table, &originals))?;
        Ok(Self {
            written: Arc::new(written),
            originals: Arc::new(originals),
            language: Arc::new(language),
            fonts: self.fonts.clone(),
        })
    }

    /// What loaded but does nothing: each `[game.NAME]` that has not been [added](Self::with_section).
    pub fn warnings(&self) -> Vec<FileError> {
        self.written.warnings()
    }

    /// A template with its placeholders filled in. A game's key is `"NAME.key"`, and a built-in one is its key under
    /// `[words]`. An unknown key gives itself, so that it is seen.
    pub fn text(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.template(key).map_or_else(|| key.to_owned(), |template| fill(template, values))
    }

    /// A number, rounded and grouped as this language does.
    pub fn number(&self, value: f64) -> String {
        let mut text = String::from(if value.round() < 0.0 { "-" } else { "" });
        self.write(&mut text, Format::Whole(value));
        text
    }

    /// Every key as it is kept. This and `as_read` are for the tests of released files, and are no part of the API.
    #[doc(hidden)]
    pub fn kept_toml(&self) -> String {
        self.written.table.to_string()
    }

    /// What the widgets would be given after an unchecked change, or `None` if they could not read it.
    #[doc(hidden)]
    pub fn as_read(&self, change: &str) -> Option<String> {
        let mut written = self.written.table.clone();
        overlay::merge(&mut written, &change.parse().ok()?);
        Some(format!("{:?}", read(&written).ok()?))
    }

    pub(super) fn template(&self, key: &str) -> Option<&str> {
        let template = match key.split_once('.') {
            Some((section, key)) => self.language.game.as_ref()?.get(section)?.get(key),
            None => self.language.words.get(key),
        };
        template.map(String::as_str)
    }

    pub(crate) fn label(&self, name: &str) -> String {
        fill(self.language.labels.get(name), &[("name", name)])
    }

    /// Every character, besides digits, that [`write`](Self::write) can produce.
    pub(crate) fn number_marks(&self, with_short_forms: bool) -> impl Iterator<Item = char> {
        let NumberFormat { decimal, group, short } = &self.language.numbers;
        let suffixes = short.iter().filter(move |_| with_short_forms).flat_map(|(_, suffix)| suffix.chars());
        decimal.chars().chain(group.chars()).chain(suffixes)
    }

    /// Writes a number's size, without its sign. It stops at 10¹⁵.
    pub(crate) fn write(&self, out: &mut String, format: Format) {
        let NumberFormat { decimal, group, short } = &self.language.numbers;
        let (Format::Whole(value) | Format::Fraction(value) | Format::Short(value)) = format;
        let value = if value.is_nan() { 0.0 } else { value.abs().min(1e15) };
        let (hundredths, suffix) = match format {
            Format::Whole(_) => (value.round() as u64 * 100, ""),
            Format::Fraction(_) => ((value * 100.0).round() as u64, ""),
            Format::Short(_) => {
                // 999,960 is 1M, not 1000K.
                let units = short.iter().filter(|(unit, _)| *unit >= 1.0 && value >= unit * 0.99995);
                let (unit, suffix) =
                    units.max_by(|a, b| a.0.total_cmp(&b.0)).map_or((1.0, ""), |(unit, suffix)| (*unit, suffix));
                ((value / unit * 10.0).round() as u64 * 10, suffix)
            }
        };
        let whole = hundredths / 100;
        for place in (0..=whole.checked_ilog10().unwrap_or(0)).rev() {
            out.push(char::from(b'0' + (whole / 10u64.pow(place) % 10) as u8));
            if place % 3 == 0 && place > 0 {
                out.push_str(group);
            }
        }
        _ = match (hundredths % 100, format) {
            (0, Format::Whole(_) | Format::Short(_)) => Ok(()),
            (part, _) if part % 10 == 0 => write!(out, "{decimal}{}", part / 10),
            (part, _) => write!(out, "{decimal}{part:02}"),
        };
        out.push_str(suffix);
    }
}

impl Default for Strings {
    fn default() -> Self {
        static ENGLISH: LazyLock<Strings> = LazyLock::new(|| {
            let written: Table = Strings::DEFAULT_TOML.parse().expect("the English table is TOML");
            let language = Arc::new(read(&written).expect("the English table is whole"));
            Strings {
                written: Arc::new(Written::new(written)),
                originals: language.clone(),
                language,
                fonts: Arc::default(),
            }
        });
        ENGLISH.clone()
    }
}

fn read(written: &Table) -> Result<Language, String> {
    written.clone().try_into().map_err(|fault: toml::de::Error| fault.message().to_owned())
}

/// Reads a table whose templates may have only the placeholders of the originals.
fn read_beside(written: &Table, originals: &Language) -> Result<Language, String> {
    let language = read(written)?;
    check_words(&language.words, &originals.words)?;
    for (name, words) in language.game.iter().flatten() {
        if let Some(originals) = originals.game.as_ref().and_then(|game| game.get(name)) {
            check_words(words, originals)?;
        }
    }
    Ok(language)
}

fn check_words(words: &Words, originals: &Words) -> Result<(), String> {
    for (key, template) in words {
        check_template(template, originals.get(key).or(originals.get("default")).map_or("", String::as_str))?;
    }
    Ok(())
}

/// A template as stretches of plain text, each followed by the name in the braces after it, if any.
pub(crate) fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    template.split_inclusive('}').map(|piece| match piece.strip_suffix('}').and_then(|open| open.rsplit_once('{')) {
        Some((text, name)) => (text, Some(name)),
        None => (piece, None),
    })
}

/// Fills in a template in one pass, so that braces in a value stay as they are.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let value_of =
        |name: &str| values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| *value);
    pieces(template).flat_map(|(text, name)| [text, name.and_then(value_of).unwrap_or_default()]).collect()
}

/// Refuses a name that the `original` template does not have.
pub(crate) fn check_template(template: &str, original: &str) -> Result<(), String> {
    if template.len() > 1024 {
        return Err("a template may be at most 1024 bytes long".into());
    }
    let names = |text| pieces(text).filter_map(|(_, name)| name);
    for name in names(template) {
        files::known("placeholder", name, names(original))?;
    }
    Ok(())
}
