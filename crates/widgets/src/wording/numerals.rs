//! How a language writes numbers, and which of its plural forms each takes.

use fixed_decimal::FixedDecimal;
use icu_decimal::FixedDecimalFormatter;
use icu_locid::{Locale, locale};
use icu_plurals::{PluralOperands, PluralRules};
use icu_provider::DataLocale;
use serde::Deserialize;

use crate::theme::looks;

const LARGEST: f64 = 1e15;
const MOST_DIGITS: usize = 16;
/// In a table, for a mark that the language decides.
const AUTO: &str = "auto";

looks! {
    #[derive(Clone, PartialEq)]
    NumberFormat { decimal: String, group: String, short: Vec<(f64, String)> as Amount }
}

/// A BCP 47 tag, or none.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub(crate) struct LanguageTag(Option<Locale>);

impl TryFrom<String> for LanguageTag {
    type Error = &'static str;

    fn try_from(tag: String) -> Result<Self, Self::Error> {
        if tag.is_empty() {
            return Ok(Self(None));
        }
        match tag.replace('_', "-").parse() {
            Ok(locale) => Ok(Self(Some(locale))),
            Err(_) => Err("expected a language tag, such as \"ru\", \"pt-BR\" or \"en-IN\""),
        }
    }
}

impl LanguageTag {
    /// Without any extensions, and empty if there is none.
    pub(crate) fn language(&self) -> String {
        self.0.as_ref().map_or_else(String::new, |locale| locale.id.to_string())
    }
}

/// How to write a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    Whole(f64),
    /// With one or two decimals.
    Fraction(f64),
    /// With so many decimals, up to two.
    Decimals(f64, u8),
    /// As 12.4K.
    Short(f64),
}

/// A number's size as it is shown.
struct Rounded {
    hundredths: u64,
    decimals: u8,
    /// An index into the short forms.
    unit: Option<usize>,
}

/// It is learnt once from ICU's formatter, so that writing a number is quick and allocates nothing.
#[derive(Debug)]
pub(crate) struct Numerals {
    pub(crate) digits: [char; 10],
    pub(crate) decimal: String,
    pub(crate) group: String,
    /// With any mark that keeps it on the left of its digits.
    pub(crate) minus: String,
    pub(crate) short: Vec<(f64, String)>,
    /// For each length of number, a bit for each digit that a group's mark follows. The last digit is bit 0.
    groups: [u16; MOST_DIGITS],
    pub(crate) plurals: PluralRules,
}

impl Numerals {
    pub(crate) fn new(tag: &LanguageTag, format: &NumberFormat) -> Result<Self, String> {
        let locale = tag.0.clone().unwrap_or(locale!("en"));
        let data = DataLocale::from(&locale);
        let formatter = FixedDecimalFormatter::try_new(&data, Default::default()).map_err(|fault| fault.to_string())?;
        let written = |number: u64| formatter.format(&number.into()).to_string();
        let digits = std::array::from_fn(|digit| written(digit as u64).chars().next().unwrap_or('0'));
        let mark_in =
            |sample: String| sample.split(digits).find(|mark| !mark.is_empty()).unwrap_or_default().to_owned();

        let mut groups = [0; MOST_DIGITS];
        for (power, marks) in (0..).zip(&mut groups) {
            let mut place = 0;
            for character in written(10u64.pow(power)).chars().rev() {
                if digits.contains(&character) {
                    place += 1;
                } else {
                    *marks |= 1 << place;
                }
            }
        }
        let mut half = FixedDecimal::from(5);
        half.multiply_pow10(-1);
        let decimal = match format.decimal.as_str() {
            AUTO => mark_in(formatter.format(&half).to_string()),
            stated => stated.to_owned(),
        };
        let group = match format.group.as_str() {
            AUTO if tag.0.is_some() => mark_in(written(1_000_000)),
            AUTO => String::new(),
            stated => stated.to_owned(),
        };
        let minus = mark_in(formatter.format(&(-1).into()).to_string());
        let plurals = PluralRules::try_new_cardinal(&data).map_err(|fault| fault.to_string())?;
        Ok(Self { digits, decimal, group, minus, short: format.short.clone(), groups, plurals })
    }

    /// Writes a number's size, without its sign or its short form, whose index it gives. It stops at 10¹⁵.
    #[inline]
    pub(crate) fn write(&self, out: &mut String, format: Format) -> Option<usize> {
        let Rounded { hundredths, decimals, unit } = self.round(format);
        let digit = |place: u32| self.digits[(hundredths / 10u64.pow(place) % 10) as usize];
        let highest = (hundredths / 100).checked_ilog10().unwrap_or(0);
        for place in (0..=highest).rev() {
            out.push(digit(place + 2));
            if self.groups[highest as usize] >> place & 1 == 1 {
                out.push_str(&self.group);
            }
        }
        if decimals > 0 {
            out.push_str(&self.decimal);
            out.extend([digit(1), digit(0)].into_iter().take(decimals.into()));
        }
        unit
    }

    /// What chooses the plural form of a number as it is shown: English has "1 second", but "1.0 seconds".
    pub(crate) fn operands(&self, format: Format) -> PluralOperands {
        let Rounded { hundredths, decimals, unit } = self.round(format);
        match (unit, decimals) {
            (Some(unit), _) => ((hundredths as f64 * self.short[unit].0 / 100.0).round() as u64).into(),
            (None, 0) => (hundredths / 100).into(),
            (None, _) => {
                let mut shown = FixedDecimal::from(if decimals == 1 { hundredths / 10 } else { hundredths });
                shown.multiply_pow10(-i16::from(decimals));
                (&shown).into()
            }
        }
    }

    /// The same for a number that a game has written, in this language's way or as Rust does. `None` if it is no number.
    pub(crate) fn operands_in(&self, text: &str) -> Option<PluralOperands> {
        let mut plain =
            text.trim_start_matches(&self.minus).trim_start_matches(['+', '-']).replace(char::is_whitespace, "");
        // In German, 1.500 is a whole number, and 1.5 has come from `to_string`.
        let is_grouped = |(_, last): (&str, &str)| last.chars().take_while(|digit| digit.is_numeric()).count() == 3;
        if !self.group.is_empty() && plain.rsplit_once(&self.group).is_some_and(is_grouped) {
            plain = plain.replace(&self.group, "");
        }
        if !self.decimal.is_empty() {
            plain = plain.replace(&self.decimal, ".");
        }
        for (own, ascii) in self.digits.into_iter().zip('0'..='9') {
            plain = plain.replace(own, ascii.encode_utf8(&mut [0; 4]));
        }
        Some((&plain.parse::<FixedDecimal>().ok()?).into())
    }

    #[inline]
    fn round(&self, format: Format) -> Rounded {
        let (Format::Whole(value) | Format::Fraction(value) | Format::Decimals(value, _) | Format::Short(value)) =
            format;
        let value = if value.is_nan() { 0.0 } else { value.abs().min(LARGEST) };
        match format {
            Format::Whole(_) => Rounded { hundredths: value.round() as u64 * 100, decimals: 0, unit: None },
            Format::Fraction(_) => {
                let hundredths = (value * 100.0).round() as u64;
                Rounded { hundredths, decimals: if hundredths.is_multiple_of(10) { 1 } else { 2 }, unit: None }
            }
            Format::Decimals(_, decimals) => {
                Rounded { hundredths: (value * 100.0).round() as u64, decimals, unit: None }
            }
            Format::Short(_) => {
                // 999,960 is 1M, not 1000K.
                let sizes = self.short.iter().map(|(size, _)| *size).enumerate();
                let reached = sizes.filter(|&(_, size)| size >= 1.0 && value >= size * 0.99995);
                let (unit, size) = reached.max_by(|a, b| a.1.total_cmp(&b.1)).unzip();
                let tenths = (value / size.unwrap_or(1.0) * 10.0).round() as u64;
                Rounded { hundredths: tenths * 10, decimals: u8::from(!tenths.is_multiple_of(10)), unit }
            }
        }
    }
}
