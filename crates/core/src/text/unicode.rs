//! What Unicode and CSS say of single characters and scripts.

use icu_properties::{GeneralCategory, bidi_data, maps, sets};
use unicode_script::{Script, UnicodeScript};

pub(super) const SOFT_HYPHEN: char = '\u{AD}';
pub(super) const TEXT_SELECTOR: char = '\u{FE0E}';
pub(super) const EMOJI_SELECTOR: char = '\u{FE0F}';

/// Every kind of line end becomes `\n`, and other control characters but the tab are dropped.
pub(super) fn tamed(character: char) -> Option<char> {
    match character {
        '\n' | '\r' | '\u{1C}'..='\u{1E}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' => Some('\t'),
        _ => Some(character).filter(|character| !character.is_control()),
    }
}

/// Whether it only steers breaking, joining, direction or presentation, and so needs no glyph.
pub(super) fn is_invisible(character: char) -> bool {
    // Unicode lists Hangul's fillers too, but they take room.
    !character.is_ascii()
        && sets::default_ignorable_code_point().contains(character)
        && !matches!(character, '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}')
}

/// Whether it is a space that may stick out past the end of a line.
pub(super) fn hangs(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

pub(super) fn is_digit(character: char) -> bool {
    maps::general_category().get(character) == GeneralCategory::DecimalNumber
}

pub(super) fn is_selector(character: char) -> bool {
    sets::variation_selector().contains(character)
}

/// Whether it is an emoji unless told otherwise.
pub(super) fn is_emoji(character: char) -> bool {
    sets::emoji_presentation().contains(character)
}

pub(super) fn is_skin_tone(character: char) -> bool {
    sets::emoji_modifier().contains(character)
}

/// What it is drawn as in right-to-left text, if that is another character.
pub(super) fn mirrored(character: char) -> Option<char> {
    bidi_data::bidi_auxiliary_properties().get32_mirroring_props(character.into()).mirroring_glyph
}

/// `None` for digits, punctuation and marks, which belong to the script round them.
pub(super) fn script_of(character: char) -> Option<Script> {
    match character.script() {
        Script::Common | Script::Inherited | Script::Unknown => None,
        script => Some(script),
    }
}

/// Whether its letters join, so that they cannot be spaced.
pub(super) fn is_cursive(script: Script) -> bool {
    use Script::*;
    matches!(script, Adlam | Arabic | Hanifi_Rohingya | Mandaic | Mongolian | Nko | Phags_Pa | Syriac)
}
