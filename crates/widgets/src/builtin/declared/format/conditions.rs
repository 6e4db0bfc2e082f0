//! Reads conditions: a value, its negation, one comparison, or a list of those.

use super::{
    names::{Names, bare},
    tree::{Checked, Data, Entry},
};
use crate::{
    Name,
    builtin::declared::{
        plan::{Comparison, Condition, Operand, Switch},
        values::{Datum, Type},
    },
    files::brief,
    theme::units::Time,
};

/// The longer signs come first, since the others start them.
const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

const ONE_AT_A_TIME: &str = "a condition is a value, `!value` or one comparison, with no arithmetic: for all of several write [\"a\", \"b\"], and for any { any = [\"a\", \"b\"] }";

impl Names {
    /// `owner` is the table that has the condition, and perhaps a `hold_ms`.
    pub(super) fn switch(&mut self, condition: &Entry, owner: &Entry) -> Checked<Switch> {
        let when = self.any_condition(condition)?;
        let hold = owner.read("hold_ms")?.map(|Time(hold)| hold);
        let has_trigger = when.reads(&|source| source.kind == Type::Trigger);
        if has_trigger && hold.is_none() {
            return Err(condition.fault("a trigger lasts no time, so say for how long it counts, in `hold_ms`"));
        }
        Ok(Switch { when, hold: hold.unwrap_or_default(), has_trigger })
    }

    /// One that has no trigger.
    pub(super) fn condition(&mut self, entry: &Entry) -> Checked<Condition> {
        let condition = self.any_condition(entry)?;
        if condition.reads(&|source| source.kind == Type::Trigger) {
            return Err(entry.fault("a trigger lasts no time, so it cannot be used here"));
        }
        Ok(condition)
    }

    /// A number, or the name of one.
    pub(super) fn amount(&mut self, entry: &Entry) -> Checked<Operand> {
        match entry.data {
            Data::Number(number) => Ok(Operand::Fixed(Datum::Number(number))),
            _ => self.source_of(entry, &[Type::Number, Type::Timer]).map(Operand::Read),
        }
    }

    fn any_condition(&mut self, entry: &Entry) -> Checked<Condition> {
        match &entry.data {
            Data::Flag(flag) => Ok(Condition::Is(Operand::Fixed(Datum::Flag(*flag)))),
            Data::Text(text) => self.simple(bare_whole(text)).map_err(|why| entry.fault(why)),
            Data::List(all) => {
                all.iter().map(|one| self.any_condition(one)).collect::<Checked<_>>().map(Condition::All)
            }
            Data::Table(_) => {
                entry.allow(["any", "all", "none"].into_iter())?;
                let [group] = entry.table()? else {
                    return Err(entry.fault("expected one of `any`, `all` and `none`"));
                };
                let members = group.each().iter().map(|one| self.any_condition(one)).collect::<Checked<_>>()?;
                Ok(match group.key.to_ascii_lowercase().as_str() {
                    "any" => Condition::Any(members),
                    "all" => Condition::All(members),
                    _ => Condition::Neither(members),
                })
            }
            Data::Number(_) => Err(entry.fault(ONE_AT_A_TIME)),
        }
    }

    fn simple(&mut self, text: &str) -> Result<Condition, String> {
        let unquoted = &text[..text.find(['\'', '"']).unwrap_or(text.len())];
        let found = COMPARISONS.iter().find_map(|&(sign, comparison)| Some((unquoted.find(sign)?, sign, comparison)));
        let Some((at, sign, comparison)) = found else {
            if unquoted.contains('=') {
                return Err("to compare, write `==`".into());
            }
            let (operand, kind) = self.operand(text.strip_prefix('!').unwrap_or(text))?;
            if kind == Type::Point {
                return Err(format!("`{}` is a point, which is neither true nor false", brief(text)));
            }
            return Ok(if text.starts_with('!') { Condition::Not(operand) } else { Condition::Is(operand) });
        };
        let sides = [&text[..at], &text[at + sign.len()..]].map(str::trim);
        let (left, left_kind) = self.operand(sides[0])?;
        let (right, right_kind) = self.operand(sides[1]).map_err(|why| match left_kind {
            Type::Text | Type::Key if !sides[1].contains(['\'', '"']) => {
                format!("a text goes in quotes, as in \"{} {sign} '{}'\"", brief(sides[0]), brief(sides[1]))
            }
            _ => why,
        })?;

        let is_ordered = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let both_are = |kinds: &[Type]| kinds.contains(&left_kind) && kinds.contains(&right_kind);
        let can_be_equal = both_are(&[Type::Text, Type::Key]) || both_are(&[Type::Flag]);
        if both_are(&[Type::Number, Type::Timer, Type::Key]) || can_be_equal && !is_ordered {
            return Ok(Condition::Compare(left, comparison, right));
        }
        let [left, right] = sides.map(brief);
        Err(format!("`{left}` is {left_kind} and `{right}` is {right_kind}, which `{sign}` cannot compare"))
    }

    fn operand(&mut self, text: &str) -> Result<(Operand, Type), String> {
        let text = bare(text);
        let quoted = ['\'', '"']
            .into_iter()
            .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote)));
        if let Some((percent, whole)) = text.split_once("% of ")
            && let Some(percent) = percent.trim().parse::<f64>().ok().filter(|percent| percent.is_finite())
        {
            return Ok((
                Operand::Part(percent / 100.0, self.typed(whole, &[Type::Number, Type::Timer])?),
                Type::Number,
            ));
        }
        let is_numeral = text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
        let (datum, kind) = if let Some(inside) = quoted {
            (Datum::Text(Name::new(inside)), Type::Text)
        } else if let Ok(flag) = text.parse() {
            (Datum::Flag(flag), Type::Flag)
        } else if let Some(number) = text.parse::<f64>().ok().filter(|number| is_numeral && number.is_finite()) {
            (Datum::Number(number), Type::Number)
        } else if text.is_empty()
            || text.contains(|character: char| character.is_whitespace() || "&|<>=*+(".contains(character))
        {
            return Err(ONE_AT_A_TIME.into());
        } else if text.ends_with('%') {
            return Err(format!("`{0}`: write a share from 0 to 1, or `{0} of` a value", brief(text)));
        } else {
            let source = self.source(text)?;
            return Ok((Operand::Read(source), source.kind));
        };
        Ok((Operand::Fixed(datum), kind))
    }
}

/// Without braces round the whole of it.
fn bare_whole(text: &str) -> &str {
    if bare(text).contains(['{', '}']) { text.trim() } else { bare(text) }
}
