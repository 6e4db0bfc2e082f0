use std::{
    collections::BTreeMap,
    io,
    path::Path,
    sync::{Arc, LazyLock},
};

use toml::Table;

use super::{
    Set, doubts, looks, overlay,
    written::{Written, faulty_defaults, parse_defaults},
};
use crate::{
    FileError, RichText, builtin, files,
    wording::{
        Emphasis, Format, LanguageTag, NumberFormat, Numerals, Plurals, RIGHT_TO_LEFT_MARK, Token, check_template,
        choose, has_right_to_left, is_direction_control, isolated, tokens,
    },
};

/// Templates by their keys.
type Words = BTreeMap<String, String>;

looks! {
    #[derive(Clone)]
    Language {
        language: Writing, numbers: NumberFormat, words: Words, labels: Set<String>, texts: Set<String>,
        game: Option<BTreeMap<String, Words>>,
    }
    #[derive(Clone, PartialEq)]
    Writing {
        tag: LanguageTag, reading_order: bool, mirror: bool, letter_spacing: bool, least_size: f32 as Length,
        families: String, fallback: String,
        font_files: Vec<String>,
    }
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
    pub(super) written: Arc<Written>,
    /// The English table and the games' defaults, which say what placeholders each template may have.
    pub(super) originals: Arc<Language>,
    pub(crate) language: Arc<Language>,
    pub(crate) numerals: Arc<Numerals>,
    pub(crate) fonts: files::FontFiles,
}

impl Strings {
    /// The English table as commented TOML, which is also the reference for the format.
    pub const DEFAULT_TOML: &str = builtin::DEFAULT_STRINGS;

    /// This table with the changes that some TOML states. Font files are read only by [`load`](Self::load).
    pub fn with(&self, toml: &str) -> Result<Self, FileError> {
        let (written, language) = self.written.with(toml, None, |table| read_beside(table, &self.originals))?;
        let numerals = Numerals::new(&language.language.tag, &language.numbers).map_err(FileError::new)?;
        Ok(Self {
            written: Arc::new(written),
            language: Arc::new(language),
            numerals: Arc::new(numerals),
            ..self.clone()
        })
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

    /// As [`load`](Self::load), from files that a game has embedded or fetched. `resolver` is given `file`, and then the name of
    /// each font as the table has it, which is from the table's folder.
    pub fn from_files(file: &str, mut resolver: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self, FileError> {
        let mut read = |name: &str| resolver(name).map_err(|cause| format!("cannot read the file: {cause}"));
        let mut load = || {
            let text = files::decode(read(file).map_err(FileError::new)?)?;
            let mut strings = Self::default().with(&text)?;
            strings.fonts = files::check_fonts(&text, &strings.language.language.font_files, &mut read)?;
            Arc::make_mut(&mut strings.written).set_file(Path::new(file));
            Ok(strings)
        };
        load().map_err(|fault: FileError| fault.in_file(Some(file.into())))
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
            numerals: self.numerals.clone(),
            fonts: self.fonts.clone(),
        })
    }

    /// This table with one template changed, by its key as for [`text`](Self::text). It is checked as a file's is.
    pub fn with_word(&self, key: &str, template: &str) -> Result<Self, FileError> {
        let path = match key.split_once('.') {
            Some((section, key)) => vec!["game", section, key],
            None => vec!["words", key],
        };
        self.with(&overlay::nested(&path, template.into()).to_string()).map_err(|fault| FileError::new(fault.message()))
    }

    /// What loaded but is probably a mistake. [`Skin::warnings`](crate::Skin::warnings) can tell more.
    pub fn warnings(&self) -> Vec<FileError> {
        doubts::about_strings(self, &doubts::Stock::of(&Default::default(), &self.fonts))
    }

    /// A template with its placeholders filled in and its plurals chosen. A game's key is `"NAME.key"`, and a built-in
    /// one is its key under `[words]`. An unknown key gives itself, so that it is seen.
    ///
    /// ```
    /// use hitstop_widgets::Strings;
    /// let russian = Strings::default().with_section("log", "hits = '{count} hits'")?.with(
    ///     "language.tag = 'ru'
    ///      game.log.hits = '{count, plural, one {# удар} few {# удара} many {# ударов} other {# удара}}'",
    /// )?;
    /// assert_eq!(russian.text("log.hits", &[("count", &russian.number(22.0))]), "22 удара");
    /// # Ok::<(), hitstop_widgets::FileError>(())
    /// ```
    pub fn text(&self, key: &str, values: &[(&str, &str)]) -> String {
        self.rich(key, values).plain().into()
    }

    /// As [`text`](Self::text), with the template's icons, colours and weights. The values are only ever text.
    pub fn rich(&self, key: &str, values: &[(&str, &str)]) -> RichText {
        self.template(key).map_or_else(|| key.into(), |template| self.fill(template, values))
    }

    /// Its language's tag without extensions, such as `pt-BR`. It is empty if the table states none.
    pub fn language(&self) -> String {
        self.language.language.tag.language()
    }

    /// A number, rounded and grouped as this language does.
    pub fn number(&self, value: f64) -> String {
        let mut text = String::from(if value.round() < 0.0 { self.numerals.minus.as_str() } else { "" });
        self.numerals.write(&mut text, Format::Whole(value));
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

    /// Whether a template is laid out from the right, whatever it starts with.
    pub(crate) fn runs_right_to_left(&self, template: &str) -> bool {
        self.language.language.reading_order && has_right_to_left(template)
    }

    /// Fills in a template in one pass, so that braces in a value stay as they are.
    pub(crate) fn fill(&self, template: &str, values: &[(&str, &str)]) -> RichText {
        let value_of = |name: &str| {
            let exact = values.iter().find(|(known, _)| *known == name);
            exact.or(values.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))).map_or("", |(_, value)| *value)
        };
        let plurals = Plurals::of(template);
        let counts =
            plurals.blocks.iter().map(|block| (&*block.selectors, self.numerals.operands_in(value_of(block.name))));
        let template = plurals.wording(choose(&self.numerals.plurals, counts));
        let is_right_to_left = self.runs_right_to_left(&template);
        let is_one_value = tokens(&template).count() == 1;

        let mut text = RichText::default();
        let mut emphasis = Emphasis::default();
        let first_letter = tokens(&template).find_map(|token| match token {
            Token::Text(words) => words.matches(char::is_alphabetic).next(),
            _ => None,
        });
        if is_right_to_left && !first_letter.is_some_and(has_right_to_left) {
            text.push(RIGHT_TO_LEFT_MARK, emphasis, false);
        }
        for token in tokens(&template) {
            match token {
                Token::Text(words) => text.push(words, emphasis, false),
                Token::Icon(name) => text.push(name, emphasis, true),
                Token::Color(color) => emphasis.color = color,
                Token::Weight(weight) => emphasis.weight = weight,
                Token::Value(name) => {
                    let value = value_of(name);
                    // A name that runs the other way must not take the words round it along.
                    let may_mislead = has_right_to_left(value)
                        || value.contains(is_direction_control)
                        || is_right_to_left && value.contains(char::is_alphabetic);
                    if may_mislead && !is_one_value {
                        text.push(&isolated(value), emphasis, false);
                    } else {
                        text.push(value, emphasis, false);
                    }
                }
            }
        }
        text
    }
}

impl Default for Strings {
    fn default() -> Self {
        static ENGLISH: LazyLock<Strings> = LazyLock::new(|| {
            let written: Table = Strings::DEFAULT_TOML.parse().expect("the English table is TOML");
            let language = Arc::new(read(&written).expect("the English table is whole"));
            Strings {
                written: Arc::new(Written::new(written)),
                numerals: Arc::new(Numerals::new(&language.language.tag, &language.numbers).expect("ICU has English")),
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
