//! Reading the files that people write, and telling them what is wrong.

mod error;
#[cfg(feature = "reload")]
mod reload;
mod script;
mod script_doubts;
pub(crate) mod shelf;

use std::{io::Read, path::Path, sync::Arc, time::SystemTime};

pub use error::FileError;
#[cfg(feature = "reload")]
pub use reload::Watched;
pub use script::{Playback, Script};

/// The largest theme or string table.
pub(crate) const TOML_BYTES: usize = 1 << 20;
/// For one file.
pub(crate) const MOST_WARNINGS: usize = 100;
/// A longer list of names is not shown.
const MOST_NAMES_LISTED: usize = 16;
const FORMAT_VERSION: f64 = 1.0;

pub(crate) type FontFiles = Arc<[Vec<u8>]>;

/// When a file was saved and how long it is, or `None` if it is not there.
pub(crate) type Stamp = Option<(Option<SystemTime>, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|facts| (facts.modified().ok(), facts.len()))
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
    check_fonts(text, names, |name| {
        read_bytes(&beside.with_file_name("").join(name), hitstop_core::limits::FONT_BYTES)
            .map_err(|fault| fault.message().into())
    })
}

pub(crate) fn check_fonts(
    text: &str,
    names: &[String],
    mut bytes_of: impl FnMut(&str) -> Result<Vec<u8>, String>,
) -> Result<FontFiles, FileError> {
    let read = |name: &String| {
        let refuse = |why: String| {
            let at = text.find(name.as_str()).unwrap_or(0);
            FileError::over(text, at..at + name.len(), format!("`{name}`: {why}"))
        };
        let bytes = bytes_of(name).map_err(refuse)?;
        hitstop_core::Scene::new().add_font(bytes.as_slice()).map_err(|fault| refuse(fault.to_string()))?;
        Ok(bytes)
    };
    names.iter().map(read).collect()
}

pub(crate) fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause: std::io::Error| FileError::new(format!("cannot read the file: {cause}"));
    let file = std::fs::File::open(path).map_err(unreadable)?;
    check_size(file.metadata().map_err(unreadable)?.len().try_into().unwrap_or(usize::MAX), limit)?;
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len(), limit).map(|()| bytes)
}

/// UTF-8, or the UTF-16 that PowerShell writes, with or without a byte-order mark.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String, FileError> {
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

/// What a line that does not parse may have picked up on its way through a chat or a word processor.
pub(crate) fn foreign_mark(line: &str) -> Option<&'static str> {
    if line.trim_start().starts_with("```") {
        Some("this line is Markdown's fence round code: remove it")
    } else if line.trim_end().contains('\r') {
        Some("its lines end in a carriage return alone: save it with LF or CRLF")
    } else if line.split(['"', '\'', '#']).next().is_some_and(|start| start.contains('\u{A0}')) {
        Some("this line has a no-break space: use a plain one")
    } else {
        None
    }
}

/// Enough of a name to find it, on one line.
pub(crate) fn brief(name: &str) -> String {
    name.chars().take(60).map(|character| if character.is_control() { '\u{FFFD}' } else { character }).collect()
}

/// The end of an error message: the known name that is nearest, or if none is near, what they are.
pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = brief(name).to_lowercase();
    let known: Vec<&str> = known.collect();
    let is_near = |other: &&str| {
        let is_part = |part: &str, whole: &str| part.len() >= 3 && whole.contains(part);
        strsim::damerau_levenshtein(&name, other) <= (name.len().max(other.len()) / 3).max(1)
            || is_part(&name, other)
            || is_part(other, &name)
    };
    let nearness =
        |other: &&str| strsim::jaro_winkler(&name, other) + strsim::normalized_damerau_levenshtein(&name, other);
    match known.iter().copied().filter(is_near).max_by(|a, b| nearness(a).total_cmp(&nearness(b))) {
        Some(nearest) => format!(": did you mean `{nearest}`?"),
        None if (1..=MOST_NAMES_LISTED).contains(&known.len()) => {
            format!(": the known ones are `{}`", known.join("`, `"))
        }
        None => String::new(),
    }
}

/// The known name that a new one would be but for a slip of the finger. Numbered names, such as `tier4`, differ on purpose.
pub(crate) fn misspelt<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let known: Vec<&str> = known.collect();
    let name = brief(name).to_lowercase();
    let letters = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    if known.iter().any(|other| letters(other) == letters(&name)) {
        return None;
    }
    let is_slip_of = |other: &&str| {
        // Short words that differ in one letter, or any that differ in the first, are usually other words.
        let is_other_word =
            name.chars().next() != other.chars().next() || other.len() <= 5 && strsim::hamming(&name, other) == Ok(1);
        let is_mistyped = !is_other_word && strsim::damerau_levenshtein(&name, other) <= 1 + other.len() / 8;
        let is_shortened = name.len() >= 4 && other.starts_with(&name) && !other.contains('_');
        let is_inflected = name.strip_prefix(other).is_some_and(|ending| ["ing", "ed"].contains(&ending));
        other.len() >= 4 && (is_mistyped || is_shortened || is_inflected)
    };
    known.into_iter().find(is_slip_of)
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
    let mut message: String = message.chars().take(300).collect();
    if message.contains("floating point") && message.contains("colour") {
        message += ", and not its channels";
    } else if message.contains("bad path") {
        message += "; an icon is the `d` of an SVG path on a sheet of 24×24, and a file goes under `[images]`";
    }
    let reworded = plain.iter().find_map(|(jargon, words)| {
        Some(format!("{}expected {words}", message.strip_suffix(&format!("expected {jargon}"))?))
    });
    reworded.unwrap_or(message).replace("missing field", "missing key")
}
