//! Reads values and conditions, from where an instance is.

use std::cmp::Ordering;

use hitstop_core::{Seat, Vec3};

use super::{
    Stage, View,
    instance::{ButtonFlags, Site},
};
use crate::{
    ItemKey,
    builtin::declared::{
        plan::{ButtonFlag, Comparison, Condition, Facet, Operand, Origin, Source},
        values::{Datum, Declaration, Declarations, Item, List, Step, Value},
    },
    crowd::DistanceLook,
};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, 'b, 'c> {
    pub(super) stage: &'a Stage<'b, 'c>,
    seat: Seat,
    item: Option<InList<'a>>,
    outer: Option<InList<'a>>,
    button: ButtonFlags,
    /// The step in which a trigger must have fired to count.
    step: Option<Step>,
}

#[derive(Clone, Copy)]
pub(super) struct InList<'a> {
    pub(super) item: &'a Item,
    pub(super) fields: &'a Declarations,
    /// Among those that show, from 0.
    pub(super) place: usize,
}

impl View {
    pub(super) fn reader<'a, 'b, 'c>(&self, site: Site, stage: &'a Stage<'b, 'c>) -> Reader<'a, 'b, 'c> {
        let button = site.button.and_then(|button| self.instances.get(button)?.button.as_ref());
        let button = button.map(|button| button.flags).unwrap_or_default();
        let Some(row) = site.row.map(|row| &self.rows[row]) else {
            let seat = site.seat.unwrap_or_default();
            return Reader { stage, seat, item: None, outer: None, button, step: Some(stage.store.stamp.step) };
        };
        let around = self.reader(Site { row: row.outer, ..site }, stage);
        let item = around.list(row.list).and_then(|(list, fields)| {
            Some(InList {
                item: list.get(row.index).filter(|item| item.serial == row.serial)?,
                fields,
                place: row.place,
            })
        });
        Reader { item, outer: around.item, ..around }
    }
}

impl<'a> Reader<'a, '_, '_> {
    /// As one of a list's items would read.
    pub(super) fn within(self, item: InList<'a>) -> Self {
        Self { item: Some(item), outer: self.item, ..self }
    }

    /// In a row, while the flash limit keeps that from going.
    pub(super) fn has_lost_its_item(&self) -> bool {
        self.item.is_none()
    }

    /// To it, no trigger has fired.
    pub(super) fn lasting(self) -> Self {
        Self { step: None, ..self }
    }

    pub(super) fn list(&self, source: Source) -> Option<(&'a List, &'a Declarations)> {
        match self.value(source.origin)? {
            (Value::List(list), declaration) => Some((list, &declaration.fields)),
            _ => None,
        }
    }

    /// An item that has gone gives zero.
    pub(super) fn read(&self, source: Source) -> Datum {
        let datum = match source.origin {
            Origin::Value(_) | Origin::Field { .. } => {
                self.value(source.origin).map(|(value, declaration)| self.facet(value, declaration, source.facet))
            }
            Origin::Key { is_outer } => self.in_list(is_outer).map(|own| match &own.item.key {
                Some(ItemKey::Id(id)) => Datum::Number(*id as f64),
                Some(ItemKey::Name(name)) => Datum::Text(name.clone()),
                None => Datum::Text("".into()),
            }),
            Origin::Index { is_outer } => self.in_list(is_outer).map(|own| Datum::Number(own.place as f64 + 1.0)),
            Origin::Button(flag) => Some(Datum::Flag(match flag {
                ButtonFlag::Hovered => self.button.is_hovered,
                ButtonFlag::Pressed => self.button.is_pressed,
                ButtonFlag::Focused => self.button.is_focused,
                ButtonFlag::Enabled => self.button.is_enabled,
            })),
        };
        datum.unwrap_or(Datum::Number(0.0))
    }

    /// What tells a change of a value. A running timer changes only when it starts again.
    pub(super) fn mark(&self, source: Source) -> Datum {
        match self.value(source.origin) {
            Some((Value::Timer(timer), _)) if !matches!(source.facet, Facet::Ended | Facet::Duration) => {
                Datum::Fired(timer.started)
            }
            _ => self.read(source),
        }
    }

    /// A flag is 0 or 1.
    pub(super) fn number(&self, source: Source) -> f64 {
        match self.read(source) {
            Datum::Number(number) => number,
            other => self.is_true(&other).into(),
        }
    }

    pub(super) fn amount(&self, operand: &Operand) -> f64 {
        match operand {
            Operand::Read(source) => self.number(*source),
            Operand::Part(share, whole) => share * self.number(*whole),
            Operand::Fixed(Datum::Number(number)) => *number,
            Operand::Fixed(_) => 0.0,
        }
    }

    pub(super) fn meets(&self, condition: &Condition) -> bool {
        let datum = |operand: &Operand| match operand {
            Operand::Read(source) => self.read(*source),
            Operand::Part(..) => Datum::Number(self.amount(operand)),
            Operand::Fixed(datum) => datum.clone(),
        };
        match condition {
            Condition::Is(operand) => self.is_true(&datum(operand)),
            Condition::Not(operand) => !self.is_true(&datum(operand)),
            Condition::Neither(any) => !any.iter().any(|one| self.meets(one)),
            Condition::All(all) => all.iter().all(|one| self.meets(one)),
            Condition::Any(any) => any.iter().any(|one| self.meets(one)),
            Condition::Compare(left, comparison, right) => {
                let order = order(&datum(left), &datum(right));
                match comparison {
                    Comparison::Equal => order.is_some_and(Ordering::is_eq),
                    Comparison::Unequal => !order.is_some_and(Ordering::is_eq),
                    Comparison::Less => order.is_some_and(Ordering::is_lt),
                    Comparison::AtMost => order.is_some_and(Ordering::is_le),
                    Comparison::Greater => order.is_some_and(Ordering::is_gt),
                    Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
                }
            }
        }
    }

    pub(super) fn has_just_fired(&self, datum: &Datum) -> bool {
        matches!(datum, Datum::Fired(step) if Some(*step) == self.step)
    }

    fn is_true(&self, datum: &Datum) -> bool {
        match datum {
            Datum::Number(number) => *number != 0.0,
            Datum::Text(text) => !text.is_empty(),
            Datum::Flag(flag) => *flag,
            Datum::Point(_) => true,
            Datum::Fired(_) => self.has_just_fired(datum),
        }
    }

    fn in_list(&self, is_outer: bool) -> Option<InList<'a>> {
        if is_outer { self.outer } else { self.item }
    }

    fn value(&self, origin: Origin) -> Option<(&'a Value, &'a Declaration)> {
        match origin {
            Origin::Value(index) => Some((self.stage.store.get(self.seat, index), &self.stage.plan.values[index])),
            Origin::Field { is_outer, index } => {
                self.in_list(is_outer).map(|own| (own.item.field(index, own.fields), &own.fields[index]))
            }
            _ => None,
        }
    }

    fn facet(&self, value: &Value, declaration: &Declaration, facet: Facet) -> Datum {
        let now = self.stage.store.stamp.times.on(declaration.clock);
        match (value, facet) {
            (Value::Timer(timer), Facet::Share) => Datum::Number(timer.share(now)),
            (Value::Timer(timer), Facet::Progress) => Datum::Number(timer.progress(now)),
            (Value::Timer(timer), Facet::Duration) => Datum::Number(timer.duration),
            (Value::Timer(timer), Facet::Ended) => Datum::Fired(timer.ended),
            (Value::Timer(timer), _) => Datum::Number(timer.left(now)),
            (Value::List(list), _) => Datum::Number(list.living().count() as f64),
            (&Value::Plain(Datum::Point(point)), Facet::Distance) => Datum::Number(self.distance_to(point).into()),
            (&Value::Plain(Datum::Point(point)), Facet::OffScreen { margin }) => {
                Datum::Flag(self.stage.context.scene().edge(point, margin).is_none_or(|edge| edge.direction.is_some()))
            }
            (Value::Plain(datum), _) => datum.clone(),
        }
    }

    /// From the player, or else from the camera.
    fn distance_to(&self, point: Vec3) -> f32 {
        let context = &self.stage.context;
        let units = match self.stage.facts.player(self.seat) {
            Some(player) => player.distance(point),
            None => context.scene().edge(point, 0.0).map_or(0.0, |edge| edge.distance),
        };
        units / context.skin().of::<DistanceLook>().unit.max(f32::MIN_POSITIVE)
    }
}

/// `None` for two of different types.
pub(super) fn order(one: &Datum, other: &Datum) -> Option<Ordering> {
    match (one, other) {
        (Datum::Number(one), Datum::Number(other)) => one.partial_cmp(other),
        (Datum::Text(one), Datum::Text(other)) => Some(one.as_str().cmp(other)),
        (Datum::Flag(one), Datum::Flag(other)) => Some(one.cmp(other)),
        _ => None,
    }
}
