//! Values by their names: a seat's, or the fields of one item.

use std::sync::LazyLock;

use hitstop_core::Vec3;
use rustc_hash::FxHashMap;

use super::{Deadlines, Declaration, Declarations, List, Stamp, Step, Timer, Times, Type};
use crate::{
    Name,
    builtin::declared::events::{ItemKey, Sent},
    files::brief,
};

/// What a list is kept as while no theme declares it.
static UNDECLARED_LIST: LazyLock<Declaration> = LazyLock::new(|| Declaration::new("", Type::List));

/// What an element can read at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Number(f64),
    Text(Name),
    Flag(bool),
    Point(Vec3),
    /// A trigger, and when it last fired.
    Fired(Step),
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Plain(Datum),
    Timer(Timer),
    List(List),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// In the order of their declarations. One that is `None`, or past the end, has its default.
    declared: Vec<Option<Value>>,
    /// What the theme does not declare, for one that will.
    others: FxHashMap<Name, Kept>,
}

#[derive(Clone, Debug)]
enum Kept {
    /// Only a declaration can tell a timer from a number.
    AsSent(Sent, Times),
    Typed(Value, Box<Declaration>),
}

impl Record {
    #[inline]
    pub(super) fn get<'a>(&'a self, index: usize, declarations: &'a Declarations) -> &'a Value {
        self.declared.get(index).and_then(Option::as_ref).unwrap_or(&declarations[index].default)
    }

    pub(super) fn is_set(&self, index: usize) -> bool {
        matches!(self.declared.get(index), Some(Some(_)))
    }

    /// For one that [is set](Self::is_set).
    pub(super) fn unset(&mut self, index: usize) {
        self.declared[index] = None;
    }

    /// `None` while it has its default.
    pub(super) fn list_mut(&mut self, index: usize) -> Option<&mut List> {
        if let Some(Some(Value::List(list))) = self.declared.get_mut(index) { Some(list) } else { None }
    }

    pub(super) fn lists_mut(&mut self) -> impl Iterator<Item = &mut List> {
        self.declared.iter_mut().filter_map(|value| if let Some(Value::List(list)) = value { Some(list) } else { None })
    }

    /// Says whether that changes it. `sent` is of the right type.
    pub(super) fn set(&mut self, index: usize, declarations: &Declarations, sent: &Sent, stamp: Stamp) -> bool {
        let declaration = &declarations[index];
        self.declared.resize(declarations.len(), None);
        let value = &mut self.declared[index];
        let datum = match (declaration.kind, sent) {
            (Type::List, _) => {
                // The default's items are a preview, which the game's do not join.
                let is_first = value.is_none();
                let Value::List(list) = value.get_or_insert_with(|| Value::List(List::after_default())) else {
                    return false;
                };
                return list.set(declaration, sent, stamp) || is_first;
            }
            (_, Sent::Number(number)) if number.is_nan() => return false,
            (_, Sent::Pair(numbers)) if numbers.iter().any(|number| number.is_nan()) => return false,
            (Type::Timer, _) => {
                let is_first = value.is_none();
                let Value::Timer(timer) = value.get_or_insert(Value::Timer(Timer::still(0.0, 0.0))) else {
                    return false;
                };
                let (left, duration) = match *sent {
                    Sent::Pair([left, duration]) => (left, Some(duration)),
                    Sent::Number(left) => (left, None),
                    _ => return false,
                };
                return timer.set(left, duration, stamp.times.on(declaration.clock), stamp.step) || is_first;
            }
            (Type::Trigger, Sent::Flag(false)) => return false,
            (Type::Trigger, _) => Datum::Fired(stamp.step),
            (_, Sent::Number(number)) => Datum::Number(number.clamp(f64::MIN, f64::MAX)),
            (_, Sent::Text(text)) => Datum::Text(text.clone()),
            (_, Sent::Flag(flag)) => Datum::Flag(*flag),
            (_, &Sent::Pair([x, y])) => Datum::Point(Vec3::new(x as f32, y as f32, 0.0)),
            (_, &Sent::Triple(point)) => Datum::Point(point.map(|along| along as f32).into()),
            (_, Sent::Nothing | Sent::Item(_) | Sent::Items(_)) => return false,
        };
        if matches!(datum, Datum::Point(point) if !point.is_finite()) {
            return false;
        }
        let is_same = matches!(value.as_ref().unwrap_or(&declaration.default), Value::Plain(old) if *old == datum);
        *value = Some(Value::Plain(datum));
        !is_same
    }

    /// Keeps what is not declared, unless it has `most` of those already.
    pub(super) fn keep(&mut self, name: &Name, sent: &Sent, stamp: Stamp, most: usize) -> bool {
        let is_for_a_list = matches!(sent, Sent::Item(_) | Sent::Items(_));
        let count = self.others.len();
        match self.others.get_mut(name) {
            Some(Kept::Typed(Value::List(list), declaration)) if is_for_a_list && declaration.check(sent).is_ok() => {
                list.set(declaration, sent, stamp);
            }
            None if count >= most => return false,
            _ if is_for_a_list => {
                let mut list = List::after_default();
                list.set(&UNDECLARED_LIST, sent, stamp);
                self.others.insert(name.clone(), Kept::Typed(Value::List(list), Box::new(UNDECLARED_LIST.clone())));
            }
            _ => _ = self.others.insert(name.clone(), Kept::AsSent(sent.clone(), stamp.times)),
        }
        true
    }

    pub(super) fn remove_kept_item(&mut self, name: &Name, key: &ItemKey) {
        if let Some(Kept::Typed(Value::List(list), _)) = self.others.get_mut(name) {
            list.remove(key);
        }
    }

    /// Lets time pass for one value, and says whether that changes it.
    pub(super) fn pass(
        &mut self,
        index: usize,
        declarations: &Declarations,
        before: Times,
        stamp: Stamp,
        deadlines: &mut Deadlines,
    ) -> bool {
        let declaration = &declarations[index];
        match self.declared.get_mut(index) {
            Some(Some(Value::Timer(timer))) if timer.end().is_some() => {
                let now = stamp.times.on(declaration.clock);
                timer.end_if_due(now, stamp.step);
                let Some(end) = timer.end() else { return true };
                deadlines.add(declaration.clock, end);
                now != before.on(declaration.clock)
            }
            Some(Some(Value::List(list))) => list.pass(declaration, before, stamp, deadlines),
            _ => false,
        }
    }

    pub(super) fn redeclare(&mut self, old: &Declarations, new: &Declarations, stamp: Stamp) {
        for (value, declaration) in self.declared.drain(..).zip(old.iter()) {
            if let Some(value) = value {
                self.others.insert(declaration.name.clone(), Kept::Typed(value, Box::new(declaration.clone())));
            }
        }
        self.declared.resize(new.len(), None);
        for (index, declaration) in new.iter().enumerate() {
            match self.others.remove(&declaration.name) {
                Some(Kept::AsSent(sent, times)) if declaration.check(&sent).is_ok() => {
                    // What fired while nothing showed it is over.
                    self.set(index, new, &sent, Stamp { times, step: Step::NEVER });
                }
                Some(Kept::Typed(mut value, before)) if before.kind == declaration.kind => {
                    match &mut value {
                        Value::List(list) => list.redeclare(&before.fields, &declaration.fields, stamp),
                        Value::Timer(timer) if before.clock != declaration.clock && timer.end().is_some() => {
                            let left = timer.left(stamp.times.on(before.clock));
                            let duration = std::mem::replace(timer, Timer::still(0.0, 0.0)).duration;
                            timer.set(left, Some(duration), stamp.times.on(declaration.clock), Step::NEVER);
                        }
                        _ => {}
                    }
                    self.declared[index] = Some(value);
                }
                // A slip in a theme that is being edited must not lose it.
                Some(unfit) => _ = self.others.insert(declaration.name.clone(), unfit),
                None => {}
            }
        }
    }

    /// Stops the timers that were set at time zero, and forgets that triggers fired.
    pub(super) fn freeze(&mut self, declarations: &Declarations) {
        for (value, declaration) in self.declared.iter_mut().zip(declarations.iter()) {
            match value {
                Some(Value::Timer(timer)) => *timer = Timer::still(timer.left(Default::default()), timer.duration),
                Some(Value::List(list)) => list.freeze(&declaration.fields),
                Some(Value::Plain(Datum::Fired(step))) => *step = Step::NEVER,
                _ => {}
            }
        }
    }

    /// About what it keeps that is not declared, or is declared as another type.
    pub(super) fn doubts(&self, declarations: &Declarations) -> Vec<String> {
        let mut doubts = Vec::new();
        for name in self.others.keys().filter(|name| !name.starts_with("hud.")) {
            doubts.push(match declarations.index_of(name) {
                Some(index) => {
                    format!("`{}` is {}, but was sent as another type", brief(name), declarations[index].kind)
                }
                None => declarations.doubt(name, &Sent::Nothing).unwrap_or_default(),
            });
        }
        for (value, declaration) in self.declared.iter().zip(declarations.iter()) {
            if let Some(Value::List(list)) = value {
                let inner = list.living().flat_map(|(_, item)| item.fields.doubts(&declaration.fields));
                doubts.extend(inner.map(|why| format!("in `{}`, {why}", brief(&declaration.name))));
            }
        }
        doubts
    }

    /// Gives the rest their defaults.
    pub(super) fn retain(&mut self, declarations: &Declarations, stays: impl Fn(&str, Option<&Declaration>) -> bool) {
        self.others.retain(|name, _| stays(name, None));
        for (value, declaration) in self.declared.iter_mut().zip(declarations.iter()) {
            if !stays(&declaration.name, Some(declaration)) {
                *value = None;
            }
        }
    }
}
