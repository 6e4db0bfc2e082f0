//! How elements refer to values: alone, in conditions, and in text.

use crate::builtin::declared::values::{Datum, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub(crate) origin: Origin,
    pub(crate) facet: Facet,
    /// Of what is read, which the facet decides.
    pub(crate) kind: Type,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Value(usize),
    Field { is_outer: bool, index: usize },
    Key { is_outer: bool },
    Index { is_outer: bool },
    Button(ButtonFlag),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ButtonFlag {
    Hovered,
    Pressed,
    Focused,
    Enabled,
}

/// What is read of a timer, a list or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Facet {
    Itself,
    Share,
    Progress,
    Duration,
    Ended,
    Count,
    Distance,
    OffScreen { margin: f32 },
}

/// All that can make an element change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    pub(crate) values: Vec<usize>,
    /// A bit for each field, and [`INDEX`](Self::INDEX).
    pub(crate) item: u64,
    pub(crate) outer: u64,
    pub(crate) button: bool,
    pub(crate) camera: bool,
}

impl Reads {
    pub(crate) const INDEX: u64 = 1 << 63;

    pub(crate) fn add_value(&mut self, index: usize) {
        if !self.values.contains(&index) {
            self.values.push(index);
        }
    }
}

#[derive(Debug)]
pub(crate) enum Condition {
    Is(Operand),
    Not(Operand),
    Compare(Operand, Comparison, Operand),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Neither(Vec<Condition>),
}

#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Read(Source),
    /// A share of a number, as in `25% of magazine`.
    Part(f64, Source),
    Fixed(Datum),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Condition {
    pub(crate) fn reads(&self, is_wanted: &impl Fn(&Source) -> bool) -> bool {
        let reads = |operand: &Operand| matches!(operand, Operand::Read(source) | Operand::Part(_, source) if is_wanted(source));
        match self {
            Self::Is(operand) | Self::Not(operand) => reads(operand),
            Self::Compare(left, _, right) => reads(left) || reads(right),
            Self::All(all) | Self::Any(all) | Self::Neither(all) => {
                all.iter().any(|condition| condition.reads(is_wanted))
            }
        }
    }
}

/// A template, and the values that it shows.
#[derive(Debug)]
pub(crate) struct Wording {
    pub(crate) template: String,
    /// Its key under a string table's `[texts]`.
    pub(crate) word: Option<String>,
    pub(crate) blanks: Vec<Blank>,
}

#[derive(Debug)]
pub(crate) struct Blank {
    /// All that stands between its braces.
    pub(crate) written: String,
    pub(crate) source: Source,
    pub(crate) style: NumberStyle,
    /// A number above 0 has a plus.
    pub(crate) is_signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NumberStyle {
    /// With the decimals that it has, up to two.
    Natural,
    Fixed {
        digits: u8,
        decimals: u8,
    },
    Up,
    Percent,
    Short,
    Clock,
    /// A clock with so many decimals, which is rounded down.
    Stopwatch(u8),
}
