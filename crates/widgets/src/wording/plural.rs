//! The plural forms of a template, written as in ICU's messages: `{count, plural, one {# hit} other {# hits}}`.

use icu_plurals::{PluralCategory, PluralOperands, PluralRules};

use crate::files;

/// A counter shapes every wording of its template beforehand.
const MOST_WORDINGS: usize = 64;

/// When a form is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selector {
    Exactly(u64),
    Category(PluralCategory),
}

/// A template, cut at its plurals.
pub(crate) struct Plurals<'a> {
    pub(crate) blocks: Vec<Block<'a>>,
    tail: &'a str,
}

pub(crate) struct Block<'a> {
    before: &'a str,
    /// Of the value that it counts.
    pub(crate) name: &'a str,
    pub(crate) selectors: Vec<Selector>,
    /// One for each selector.
    forms: Vec<&'a str>,
}

impl<'a> Plurals<'a> {
    /// A faulty plural counts as none.
    pub(crate) fn of(template: &'a str) -> Self {
        Self::parse(template).unwrap_or(Self { blocks: Vec::new(), tail: template })
    }

    pub(crate) fn parse(template: &'a str) -> Result<Self, String> {
        let mut plurals = Self { blocks: Vec::new(), tail: template };
        while let Some((before, name, mut rest)) = next_header(plurals.tail) {
            let mut block = Block { before, name, selectors: Vec::new(), forms: Vec::new() };
            while !rest.trim_start().starts_with('}') {
                let unclosed = || format!("the plural of `{name}` lacks a `{{` or a `}}`");
                let (selector, after) = rest.split_once('{').ok_or_else(unclosed)?;
                let (form, after) = up_to_closing_brace(after).ok_or_else(unclosed)?;
                if next_header(form).is_some() {
                    return Err("a plural cannot be inside another".into());
                }
                let read = read_selector(selector.trim())?;
                if block.selectors.contains(&read) {
                    return Err(format!("the form `{}` is stated twice", selector.trim()));
                }
                block.selectors.push(read);
                block.forms.push(form);
                rest = after;
            }
            if !block.selectors.contains(&Selector::Category(PluralCategory::Other)) {
                return Err(format!("the plural of `{name}` needs an `other` form"));
            }
            plurals.blocks.push(block);
            plurals.tail = &rest.trim_start()[1..];
            if plurals.wordings() > MOST_WORDINGS {
                return Err(format!("its plurals give more than {MOST_WORDINGS} wordings"));
            }
        }
        Ok(plurals)
    }

    /// How many ways there are to choose a form of each plural.
    pub(crate) fn wordings(&self) -> usize {
        self.blocks.iter().map(|block| block.forms.len()).product()
    }

    /// One of them, as a template with no plurals.
    pub(crate) fn wording(&self, mut index: usize) -> String {
        let mut template = String::new();
        for Block { before, name, forms, .. } in &self.blocks {
            template.push_str(before);
            // A colour has a `#` of its own.
            let mut is_in_braces = false;
            for character in forms[index % forms.len()].chars() {
                is_in_braces = character == '{' || is_in_braces && character != '}';
                if character == '#' && !is_in_braces {
                    template.extend(["{", name, "}"]);
                } else {
                    template.push(character);
                }
            }
            index /= forms.len();
        }
        template + self.tail
    }
}

/// The index of the [wording](Plurals::wording) for these selectors and numbers, one pair for each plural.
pub(crate) fn choose<'a>(
    rules: &PluralRules,
    blocks: impl DoubleEndedIterator<Item = (&'a [Selector], Option<PluralOperands>)>,
) -> usize {
    let mut index = 0;
    for (selectors, number) in blocks.rev() {
        let find =
            |wanted: PluralCategory| selectors.iter().position(|&selector| selector == Selector::Category(wanted));
        let is_exact =
            |selector: &Selector| matches!(*selector, Selector::Exactly(whole) if number == Some(whole.into()));
        let form = (selectors.iter().position(is_exact))
            .or_else(|| find(rules.category_for(number?)))
            .or_else(|| find(PluralCategory::Other));
        index = index * selectors.len() + form.unwrap_or(0);
    }
    index
}

/// What comes before the first `{name, plural,`, that name, and what comes after.
fn next_header(template: &str) -> Option<(&str, &str, &str)> {
    template.match_indices('{').find_map(|(at, _)| {
        let (name, rest) = template[at + 1..].split_once(',')?;
        let (kind, rest) = rest.split_once(',')?;
        let is_header = kind.trim().eq_ignore_ascii_case("plural") && !name.contains(['{', '}']);
        is_header.then_some((&template[..at], name.trim(), rest))
    })
}

fn up_to_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn read_selector(written: &str) -> Result<Selector, String> {
    if let Some(Ok(whole)) = written.strip_prefix('=').map(str::parse) {
        return Ok(Selector::Exactly(whole));
    }
    let category = PluralCategory::get_for_cldr_string(&written.to_ascii_lowercase());
    category.map(Selector::Category).ok_or_else(|| {
        format!(
            "`{}` is no plural form: use zero, one, two, few, many, other, or one such as =0",
            files::brief(written)
        )
    })
}
