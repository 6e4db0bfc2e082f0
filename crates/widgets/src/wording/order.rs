//! Cuts a template into the fixed words and the numbers that a counter puts side by side.

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{Emphasis, RIGHT_TO_LEFT_MARK, RichText, Token, has_right_to_left, tokens};

const ICON: char = '\u{FFFC}';

pub(crate) enum Stretch<'a> {
    Words(RichText),
    Value(&'a str),
}

/// From left to right, for a template with no plurals. One that `is_right_to_left` is ordered by Unicode's algorithm, with
/// `digit` standing for each value. Any other keeps its order.
pub(crate) fn stretches(template: &str, is_right_to_left: bool, digit: char) -> Vec<Stretch<'_>> {
    let mut sample = String::new();
    for token in tokens(template) {
        match token {
            Token::Text(words) => sample.push_str(words),
            Token::Value(_) => sample.push(digit),
            Token::Icon(_) => sample.push(ICON),
            Token::Color(_) | Token::Weight(_) => {}
        }
    }
    let levels = if is_right_to_left {
        ParagraphBidiInfo::new(&sample, Some(Level::rtl())).levels
    } else {
        vec![Level::ltr(); sample.len()]
    };

    let mut read = Reading::default();
    let mut emphasis = Emphasis::default();
    let mut at = 0;
    for token in tokens(template) {
        match token {
            Token::Text(words) => {
                for character in words.matches(|_| true) {
                    read.push(levels[at], character, emphasis, false);
                    at += character.len();
                }
            }
            Token::Icon(name) => {
                read.push(levels[at], name, emphasis, true);
                at += ICON.len_utf8();
            }
            Token::Value(name) => {
                read.stretches.push(Some(Stretch::Value(name)));
                read.levels.push(levels[at]);
                at += digit.len_utf8();
            }
            Token::Color(color) => emphasis.color = color,
            Token::Weight(weight) => emphasis.weight = weight,
        }
    }
    ParagraphBidiInfo::reorder_visual(&read.levels)
        .into_iter()
        .filter_map(|index| read.stretches[index].take())
        .collect()
}

/// Stretches in reading order, each of one direction.
#[derive(Default)]
struct Reading<'a> {
    stretches: Vec<Option<Stretch<'a>>>,
    levels: Vec<Level>,
}

impl Reading<'_> {
    fn push(&mut self, level: Level, text: &str, emphasis: Emphasis, is_icon: bool) {
        if let Some(Some(Stretch::Words(words))) = self.stretches.last_mut()
            && self.levels.last() == Some(&level)
        {
            return words.push(text, emphasis, is_icon);
        }
        // It is shaped alone, so a bracket or a colon has to be told which way it runs.
        let mut words =
            RichText::from(if level.is_rtl() && !has_right_to_left(text) { RIGHT_TO_LEFT_MARK } else { "" });
        words.push(text, emphasis, is_icon);
        self.stretches.push(Some(Stretch::Words(words)));
        self.levels.push(level);
    }
}
