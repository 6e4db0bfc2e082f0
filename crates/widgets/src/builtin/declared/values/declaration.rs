//! What a theme says of a value, and whether what a game sends fits that.

use std::{fmt, ops::Deref, sync::Arc};

use hitstop_core::Vec3;
use hitstop_feel::Millis;
use rustc_hash::FxHashMap;

use super::{DEVICE, Datum, Fact, List, Stamp, Step, Timer, Value, record::Record};
use crate::{
    Clock, Name,
    builtin::declared::events::{Change, ListItem, Sent},
    files::{brief, suggestion},
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Type {
    Number,
    Text,
    Flag,
    Point,
    Trigger,
    Timer,
    List,
    /// An item's key, which is a number or a text.
    #[serde(skip)]
    Key,
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a {}", format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub(crate) name: Name,
    pub(crate) kind: Type,
    pub(crate) default: Value,
    /// It is everyone's, and not a seat's.
    pub(crate) is_shared: bool,
    /// That a timer runs on, or that a list's items expire on.
    pub(crate) clock: Clock,
    pub(crate) fields: Arc<Declarations>,
    pub(crate) expire_after: Option<Millis>,
    /// A timer among the fields.
    pub(crate) expire_with: Option<usize>,
    /// What the HUD itself fills it with.
    pub(crate) fact: Option<Fact>,
}

impl Declaration {
    /// With nothing in it: zero, false or empty.
    pub(crate) fn new(name: impl Into<Name>, kind: Type) -> Self {
        let default = match kind {
            Type::Number => Value::Plain(Datum::Number(0.0)),
            Type::Text | Type::Key => Value::Plain(Datum::Text(Name::default())),
            Type::Flag => Value::Plain(Datum::Flag(false)),
            Type::Point => Value::Plain(Datum::Point(Vec3::ZERO)),
            Type::Trigger => Value::Plain(Datum::Fired(Step::NEVER)),
            Type::Timer => Value::Timer(Timer::still(0.0, 0.0)),
            Type::List => Value::List(List::default()),
        };
        Self {
            name: name.into(),
            kind,
            default,
            is_shared: false,
            clock: if kind == Type::Timer { Clock::World } else { Clock::Game },
            fields: Arc::default(),
            expire_after: None,
            expire_with: None,
            fact: None,
        }
    }

    /// Its timers stand still, and its items do not expire.
    pub(crate) fn set_default(&mut self, sent: &Sent) -> Result<(), String> {
        self.check(sent)?;
        let mut record = Record::default();
        let own = Declarations::of([self.clone()]);
        record.set(0, &own, sent, Stamp::default());
        record.freeze(&own);
        self.default = record.get(0, &own).clone();
        Ok(())
    }

    pub(super) fn check(&self, sent: &Sent) -> Result<(), String> {
        let found = match (self.kind, sent) {
            (Type::Number | Type::Timer, Sent::Number(_))
            | (Type::Text, Sent::Text(_))
            | (Type::Flag | Type::Trigger, Sent::Flag(_))
            | (Type::Trigger, Sent::Nothing)
            | (Type::Point | Type::Timer, Sent::Pair(_))
            | (Type::Point, Sent::Triple(_)) => return Ok(()),
            (Type::List, Sent::Item(item)) => return self.check_items(std::slice::from_ref(item)),
            (Type::List, Sent::Items(items)) => return self.check_items(items),
            (_, Sent::Nothing) => "no value",
            (_, Sent::Number(_)) => "a number",
            (_, Sent::Text(_)) => "a text",
            (_, Sent::Flag(_)) => "true or false",
            (_, Sent::Pair(_)) => "two numbers",
            (_, Sent::Triple(_)) => "three numbers",
            (_, Sent::Item(_)) => "an item of a list",
            (_, Sent::Items(_)) => "a list",
        };
        Err(format!("`{}` is {}, but was given {found}", brief(&self.name), self.kind))
    }

    fn check_items(&self, items: &[ListItem]) -> Result<(), String> {
        let within = |why: String| format!("in `{}`, {why}", brief(&self.name));
        if items.len() > limits::LIST_ITEMS {
            return Err(within(format!("there are too many items: the limit is {}", limits::LIST_ITEMS)));
        }
        for (name, sent) in items.iter().flat_map(|item| &item.fields) {
            if let Some(index) = self.fields.index_of(name) {
                self.fields[index].check(sent).map_err(within)?;
            }
        }
        Ok(())
    }
}

/// A theme's values, or the fields of a list's items.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declarations {
    all: Vec<Declaration>,
    indices: FxHashMap<Box<str>, usize>,
}

impl Declarations {
    pub(crate) fn of(all: impl IntoIterator<Item = Declaration>) -> Self {
        let mut declarations = Self::default();
        for declaration in all {
            declarations.push(declaration);
        }
        declarations
    }

    /// Gives its index.
    pub(crate) fn push(&mut self, declaration: Declaration) -> usize {
        self.indices.insert(declaration.name.as_str().into(), self.all.len());
        self.all.push(declaration);
        self.all.len() - 1
    }

    #[inline]
    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|declaration| declaration.name.as_str())
    }

    /// Refuses a change of the wrong type. It gives the value's index, if it is declared.
    pub(crate) fn check(&self, name: &str, change: &Change) -> Result<Option<usize>, String> {
        if name == DEVICE && !matches!(change, Change::Set(Sent::Text(_))) {
            return Err(format!("`{DEVICE}` is a text, such as \"keyboard\", \"gamepad\" or \"touch\""));
        }
        if name.starts_with("hud.") && name != DEVICE {
            return Err(format!("`{}`: of the HUD's own values, a game sets only `{DEVICE}`", brief(name)));
        }
        let Some(index) = self.index_of(name) else { return Ok(None) };
        match (change, self.all[index].kind) {
            (Change::Set(sent), _) => self.all[index].check(sent)?,
            (Change::Remove(_), Type::List) => {}
            (Change::Remove(_), kind) => return Err(format!("`{}` is {kind}, so it has no items", brief(name))),
        }
        Ok(Some(index))
    }

    /// About the first name that it lacks: the value's own, or a field's.
    pub(crate) fn doubt(&self, name: &str, sent: &Sent) -> Option<String> {
        let Some(index) = self.index_of(name) else {
            let own = self.names().filter(|known| !known.starts_with("hud."));
            let nearest = suggestion(name, own);
            return (name != DEVICE)
                .then(|| format!("the theme has no `{}`, so nothing shows it{nearest}", brief(name)));
        };
        let items = match sent {
            Sent::Item(item) => std::slice::from_ref(item),
            Sent::Items(items) => items,
            _ => return None,
        };
        let mut fields = items.iter().flat_map(|item| &item.fields);
        let why = fields.find_map(|(field, sent)| self.all[index].fields.doubt(field, sent))?;
        Some(format!("in `{}`, {why}", brief(name)))
    }
}

impl Deref for Declarations {
    type Target = [Declaration];

    #[inline]
    fn deref(&self) -> &[Declaration] {
        &self.all
    }
}
