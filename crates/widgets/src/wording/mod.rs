//! Putting words and numbers together as a language does.

mod numerals;
mod order;
mod plural;
mod rich;
mod template;

pub(crate) use numerals::{Format, LanguageTag, NumberFormat, Numerals};
pub(crate) use order::{Stretch, stretches};
pub(crate) use plural::{Plurals, Selector, choose};
pub(crate) use rich::Emphasis;
pub use rich::RichText;
pub(crate) use template::{
    LONGEST_TEMPLATE, RIGHT_TO_LEFT_MARK, Token, check_template, has_right_to_left, is_direction_control, isolated,
    names_in, tokens,
};
