//! Reading the files that people write, and telling them what is wrong.

#[cfg(feature = "reload")]
mod reload;
mod script;

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

#[cfg(feature = "reload")]
pub use reload::Watched;
pub use script::{Playback, Script};

/// The largest theme or string table.
pub(crate) const TOML_BYTES: usize = 1 << 20;
const FORMAT_VERSION: f64 = 1.0;

pub(crate) type FontFiles = Arc<[Vec<u8>]>;

/// What is wrong with a theme, string table or fight script, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
}

impl FileError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { file: None, line: None, message: message.into() }
    }

    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    pub(crate) fn in_file(self, file: Option<PathBuf>) -> Self {
        Self { file, ..self }
    }

    /// The file, if the text came from one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line, from 1, if one line is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl From<FileError> for hitstop_core::Error {
    fn from(fault: FileError) -> Self {
        Self::widget(fault)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(out, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(out, "{}: ", file.display())?,
            (None, Some(line)) => write!(out, "line {line}: ")?,
            (None, None) => {}
        }
        out.write_str(&self.message)
    }
}

/// Reads a text file and parses it, naming the file in any error.
pub(crate) fn load<T>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<T, FileError> {
    read_bytes(path, limit)
        .and_then(decode)
        .and_then(|text| parse(&text))
        .map_err(|fault| fault.in_file(Some(path.into())))
}

/// The fonts that a file names, from its folder. Each is checked, so that a bad one is traced to its line.
pub(crate) fn read_fonts(beside: &Path, text: &str, names: &[String]) -> Result<FontFiles, FileError> {
    let read = |name: &String| {
        let refuse = |why: String| {
            FileError::at(line_at(text, text.find(name.as_str()).unwrap_or(0)), format!("`{name}`: {why}"))
        };
        let bytes = read_bytes(&beside.with_file_name("").join(name), hitstop_core::limits::FONT_BYTES)
            .map_err(|fault| refuse(fault.message))?;
        hitstop_core::Scene::new().add_font(bytes.as_slice()).map_err(|fault| refuse(fault.to_string()))?;
        Ok(bytes)
    };
    names.iter().map(read).collect()
}

fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause: std::io::Error| FileError::new(format!("cannot read the file: {cause}"));
    let file = std::fs::File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len().try_into().unwrap_or(usize::MAX), limit)?;
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len(), limit).map(|()| bytes)
}

/// UTF-8, or the UTF-16 that PowerShell writes, with or without a byte-order mark.
fn decode(bytes: Vec<u8>) -> Result<String, FileError> {
    let unit: fn([u8; 2]) -> u16 = match *bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes).map_err(|fault| {
                let sound = &fault.as_bytes()[..fault.utf8_error().valid_up_to()];
                FileError::at(
                    sound.split(|&byte| byte == b'\n').count(),
                    "the text is not UTF-8 or UTF-16: save it as UTF-8",
                )
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| FileError::new("the UTF-16 text is damaged"))
}

pub(crate) fn check_size(bytes: usize, limit: usize) -> Result<(), FileError> {
    if bytes <= limit {
        Ok(())
    } else {
        Err(FileError::new(format!("the file is too large: the limit is {} MiB", limit >> 20)))
    }
}

pub(crate) fn check_version(version: f64) -> Result<(), String> {
    if version == FORMAT_VERSION {
        Ok(())
    } else {
        Err(format!("`version` is {version}, but this hitstop reads version {FORMAT_VERSION}"))
    }
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Enough of a name to find it, on one line.
pub(crate) fn brief(name: &str) -> String {
    name.chars().take(60).map(|character| if character.is_control() { '\u{FFFD}' } else { character }).collect()
}

/// The end of an error message: the known name that is nearest.
pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = brief(name).to_lowercase();
    let nearness =
        |known: &&str| strsim::jaro_winkler(&name, known) + strsim::normalized_damerau_levenshtein(&name, known);
    known
        .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
        .map_or_else(String::new, |nearest| format!(": did you mean `{nearest}`?"))
}

/// Refuses a name that is not among the known ones, in any letter case.
pub(crate) fn known<'a>(what: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let names: Vec<&str> = names.collect();
    if names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        Ok(())
    } else {
        Err(format!("unknown {what} `{}`{}", brief(name), suggestion(name, names.into_iter())))
    }
}

/// Puts serde's messages in a designer's terms, with the nearest name in place of a list.
pub(crate) fn friendlier(message: &str) -> String {
    let unknown = [("unknown field `", "key"), ("unknown variant `", "name")];
    if let Some((rest, what)) = unknown.iter().find_map(|(start, what)| Some((message.strip_prefix(start)?, what))) {
        let (name, choices) = rest.rsplit_once("`, expected").or(rest.rsplit_once("`, there")).unwrap_or((rest, ""));
        return format!("unknown {what} `{}`{}", brief(name), suggestion(name, choices.split('`').skip(1).step_by(2)));
    }
    let plain = [
        ("f32", "a number"),
        ("f64", "a number"),
        ("u16", "a whole number from 0 to 65535"),
        ("u32", "a whole number from 0 to 4294967295"),
        ("u64", "a whole number from 0 to 18446744073709551615"),
        ("usize", "a whole number"),
        ("a boolean", "true or false"),
        ("a sequence of 2 f32 values", "[x, y]"),
        ("tuple struct Between", "[low, high]"),
        ("a sequence", "a list"),
    ];
    let message: String = message.chars().take(300).collect();
    let reworded = plain.iter().find_map(|(jargon, words)| {
        Some(format!("{}expected {words}", message.strip_suffix(&format!("expected {jargon}"))?))
    });
    reworded.unwrap_or(message).replace("missing field", "missing key")
}
