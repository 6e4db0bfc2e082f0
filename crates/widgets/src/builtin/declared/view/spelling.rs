//! Writes out the values of a wording. They are kept in one string, which shows cheaply whether any has changed.

use std::fmt::Write;

use super::reading::Reader;
use crate::{
    RichText, Skin,
    base::clipped,
    builtin::declared::{
        plan::{NumberStyle, Wording},
        values::Datum,
    },
    wording::{Format, Numerals, Token, tokens},
};

/// After each value. No text shows it.
const END: char = '\0';

impl Reader<'_, '_, '_> {
    /// Replaces `values` with those of the wording, and says whether they were others.
    pub(super) fn spell(&self, wording: &Wording, values: &mut String, scratch: &mut String) -> bool {
        scratch.clear();
        for blank in &wording.blanks {
            match self.read(blank.source) {
                Datum::Number(number) => {
                    if blank.is_signed && number > 0.0 {
                        scratch.push('+');
                    }
                    write(scratch, number, blank.style, &self.stage.context.skin().strings.numerals)
                }
                Datum::Text(text) => scratch.extend(clipped(&text).split(END)),
                _ => {}
            }
            scratch.push(END);
        }
        let has_changed = scratch != values;
        if has_changed {
            values.clone_from(scratch);
        }
        has_changed
    }

    /// The name of a colour or an image. Numbers in it are as Rust writes them, in any language.
    pub(super) fn spell_name(&self, wording: &Wording, name: &mut String) {
        name.clear();
        for token in tokens(&wording.template) {
            match token {
                Token::Text(text) => name.push_str(text),
                Token::Value(written) => {
                    let blank = wording.blanks.iter().find(|blank| blank.written == written);
                    match blank.map(|blank| (self.read(blank.source), blank.style)) {
                        Some((Datum::Text(text), _)) => name.push_str(clipped(&text)),
                        Some((Datum::Number(number), NumberStyle::Up)) => _ = write!(name, "{}", number.ceil()),
                        Some((Datum::Number(number), _)) => _ = write!(name, "{}", number.round()),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        name.make_ascii_lowercase();
    }
}

/// The wording in the skin's language, with its values.
pub(super) fn say(wording: &Wording, values: &str, skin: &Skin) -> RichText {
    let translation =
        wording.word.as_ref().and_then(|word| skin.strings.language.texts.find(word)).filter(|own| !own.is_empty());
    let names = wording.blanks.iter().map(|blank| blank.written.as_str());
    let mut values: Vec<(&str, &str)> = names.zip(values.split(END)).collect();
    if translation.is_some() {
        // A translation can count a value, or show it, without knowing its format.
        for nth in 0..values.len() {
            values.extend(values[nth].0.split_once(':').map(|(name, _)| (name, values[nth].1)));
        }
    }
    skin.strings.fill(translation.unwrap_or(&wording.template), &values).clipped()
}

fn write(out: &mut String, number: f64, style: NumberStyle, numerals: &Numerals) {
    let (number, digits, decimals) = match style {
        NumberStyle::Natural => {
            let hundredths = (number * 100.0).round();
            (
                number,
                1,
                if hundredths % 100.0 == 0.0 {
                    0
                } else if hundredths % 10.0 == 0.0 {
                    1
                } else {
                    2
                },
            )
        }
        NumberStyle::Fixed { digits, decimals } => (number, digits, decimals),
        // A hair over, as an `f32` leaves, is not one more.
        NumberStyle::Up | NumberStyle::Clock => ((number - number.abs().min(1.0) * 1e-5).ceil(), 1, 0),
        NumberStyle::Stopwatch(decimals) => {
            let scale = 10f64.powi(decimals.into());
            ((number * scale + 1e-3 * number.signum()).trunc() / scale, 1, decimals)
        }
        NumberStyle::Percent => (number * 100.0, 1, 0),
        NumberStyle::Short => (number, 1, 1),
    };
    let scale = 10f64.powi(decimals.into());
    let size = (number.abs() * scale).round() / scale;
    if number < 0.0 && size > 0.0 {
        out.push_str(&numerals.minus);
    }
    let padded = |out: &mut String, size: f64, digits: u8, decimals: u8| {
        let length = (size as u64).checked_ilog10().unwrap_or(0) + 1;
        out.extend(std::iter::repeat_n(numerals.digits[0], usize::from(digits).saturating_sub(length as usize)));
        numerals.write(out, Format::Decimals(size, decimals));
    };
    match style {
        NumberStyle::Short => {
            if let Some(unit) = numerals.write(out, Format::Short(size)) {
                out.push_str(&numerals.short[unit].1);
            }
        }
        NumberStyle::Clock | NumberStyle::Stopwatch(_) => {
            let has_hours = size >= 3600.0;
            if has_hours {
                padded(out, (size / 3600.0).floor(), 1, 0);
                out.push(':');
            }
            padded(out, (size % 3600.0 / 60.0).floor(), if has_hours { 2 } else { 1 }, 0);
            out.push(':');
            padded(out, size % 60.0, 2, decimals);
        }
        _ => padded(out, size, digits, decimals),
    }
}
