//! The markup of templates: `{name}`, `{icon:mana}`, `{color:#F80}`…`{/color}` and `{weight:700}`…`{/weight}`.

use hitstop_core::Color;
use unicode_bidi::{BidiClass, bidi_class};

use super::Plurals;
use crate::files;

pub(crate) const LONGEST_TEMPLATE: usize = 1024;
const START_ISOLATE: char = '\u{2068}';
const END_ISOLATE: char = '\u{2069}';
pub(crate) const RIGHT_TO_LEFT_MARK: &str = "\u{200F}";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Text(&'a str),
    Value(&'a str),
    Icon(&'a str),
    /// `None` goes back to the style's own.
    Color(Option<Color>),
    Weight(Option<u16>),
}

/// Of a template that has no plurals. A brace with no partner is text.
pub(crate) fn tokens(template: &str) -> impl Iterator<Item = Token<'_>> {
    let pairs = template.split_inclusive('}').map(|piece| {
        match piece.strip_suffix('}').and_then(|open| open.rsplit_once('{')) {
            Some((text, inside)) => [Token::Text(text), in_braces(inside)],
            None => [Token::Text(piece), Token::Text("")],
        }
    });
    pairs.flatten().filter(|token| *token != Token::Text(""))
}

fn in_braces(inside: &str) -> Token<'_> {
    let (kind, argument) = inside.split_once(':').unwrap_or((inside, ""));
    let argument = argument.trim();
    let markup = match kind.trim().to_ascii_lowercase().as_str() {
        "icon" if !argument.is_empty() => Some(Token::Icon(argument)),
        "color" => argument.parse().ok().map(|color| Token::Color(Some(color))),
        "weight" => {
            argument.parse().ok().filter(|weight| (1..=1000).contains(weight)).map(|weight| Token::Weight(Some(weight)))
        }
        "/color" => Some(Token::Color(None)),
        "/weight" => Some(Token::Weight(None)),
        _ => None,
    };
    markup.unwrap_or(Token::Value(inside))
}

pub(crate) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::{AL, R, RLE, RLI, RLO};
    !text.is_ascii() && text.chars().any(|character| matches!(bidi_class(character), R | AL | RLE | RLO | RLI))
}

/// Whether it opens or closes a stretch with a direction of its own.
pub(crate) fn is_direction_control(character: char) -> bool {
    matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..=END_ISOLATE)
}

/// Text whose direction has no effect on what is round it, even if its own controls do not pair up.
pub(crate) fn isolated(text: &str) -> String {
    let mut whole = String::from(START_ISOLATE);
    let mut open = 1;
    for character in text.chars() {
        match character {
            END_ISOLATE if open == 1 => continue,
            END_ISOLATE => open -= 1,
            '\u{2066}'..=START_ISOLATE => open += 1,
            _ => {}
        }
        whole.push(character);
    }
    whole.extend(std::iter::repeat_n(END_ISOLATE, open));
    whole
}

/// Refuses a faulty plural, and a name that the `original` template does not have.
pub(crate) fn check_template(template: &str, original: &str) -> Result<(), String> {
    if template.len() > LONGEST_TEMPLATE {
        return Err(format!("a template may be at most {LONGEST_TEMPLATE} bytes long"));
    }
    let known = names_in(&Plurals::of(original));
    let check = |name: &str| {
        if known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        if template.contains(", select") {
            return Err("ICU's `select` and `selectordinal` are not supported: use a template for each case".into());
        }
        if name.contains(':') {
            let markup = "{icon:NAME}, {color:#RRGGBB} and {weight:700}";
            return Err(format!("`{{{}}}` is not understood: the markup is {markup}", files::brief(name)));
        }
        files::known("placeholder", name, known.iter().map(String::as_str))
    };
    let as_plural =
        Plurals::parse(template).and_then(|plurals| names_in(&plurals).iter().try_for_each(|name| check(name)));
    // What only looks like a plural is text, as long as its placeholders are sound.
    let is_sound_as_text =
        || tokens(template).all(|token| !matches!(token, Token::Value(name) if check(name).is_err()));
    as_plural.or_else(|why| if is_sound_as_text() { Ok(()) } else { Err(why) })
}

/// The values that a template shows or counts.
pub(crate) fn names_in(plurals: &Plurals) -> Vec<String> {
    let mut names: Vec<String> = plurals.blocks.iter().map(|block| block.name.into()).collect();
    for index in 0..plurals.wordings() {
        for token in tokens(&plurals.wording(index)) {
            if let Token::Value(name) = token {
                names.push(name.into());
            }
        }
    }
    names.sort();
    names.dedup();
    names
}
