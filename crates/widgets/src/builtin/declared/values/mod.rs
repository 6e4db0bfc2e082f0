//! The values that elements are bound to, as they stand.

mod declaration;
mod facts;
mod list;
mod record;
mod timer;
mod times;

use std::{collections::BTreeSet, sync::Arc};

pub(super) use declaration::{Declaration, Declarations, Type};
pub(crate) use facts::{DEVICE, StatusFacts, TargetFacts};
pub(super) use facts::{Fact, Facts, PLAYER_POS};
use hitstop_core::{Seat, limits::SEATS};
pub(super) use list::{Item, List};
pub(super) use record::{Datum, Value};
pub(super) use timer::Timer;
pub(super) use times::{Deadlines, Stamp, Step, Times};

use self::record::Record;
use super::events::{Change, Sent};
use crate::{Name, files::MOST_WARNINGS, limits};

/// One seat's copy of a declared value. A value that is everyone's has only the first seat's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) seat: Seat,
    pub(super) index: usize,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    declarations: Arc<Declarations>,
    seats: [Record; SEATS],
    pub(super) stamp: Stamp,
    /// In this step, each once.
    changed: Vec<Address>,
    /// The timers that run, and the lists in which something runs or will expire.
    ticking: Vec<Address>,
    /// As of the last [`pass`](Self::pass).
    pub(super) deadlines: Deadlines,
}

impl Store {
    #[inline]
    pub(super) fn address(&self, seat: Seat, index: usize) -> Address {
        Address { seat: if self.declarations[index].is_shared { Seat::FIRST } else { seat }, index }
    }

    #[inline]
    pub(super) fn get(&self, seat: Seat, index: usize) -> &Value {
        self.seats[self.address(seat, index).seat.index()].get(index, &self.declarations)
    }

    pub(super) fn changed(&self) -> &[Address] {
        &self.changed
    }

    /// Takes what a game has sent. A value of the wrong type changes nothing.
    pub(super) fn apply(&mut self, seat: Seat, name: &Name, change: &Change) -> Result<(), String> {
        let index = self.declarations.check(name, change)?;
        match (index, change) {
            (Some(index), Change::Set(sent)) => self.set(seat, index, sent),
            (Some(index), Change::Remove(key)) => {
                let address = self.address(seat, index);
                if self.seats[address.seat.index()].list_mut(index).is_some_and(|list| list.remove(key)) {
                    self.note_change(address);
                }
            }
            (None, Change::Set(sent)) => {
                if !self.seats[seat.index()].keep(name, sent, self.stamp, limits::VALUES) {
                    return Err(format!("too many values that the theme lacks: the limit is {}", limits::VALUES));
                }
            }
            (None, Change::Remove(key)) => self.seats[seat.index()].remove_kept_item(name, key),
        }
        Ok(())
    }

    /// `sent` is of the right type.
    pub(super) fn set(&mut self, seat: Seat, index: usize, sent: &Sent) {
        let address = self.address(seat, index);
        if self.seats[address.seat.index()].set(index, &self.declarations, sent, self.stamp) {
            self.note_change(address);
            let can_tick = matches!(self.declarations[index].kind, Type::Timer | Type::List);
            if can_tick && !self.ticking.contains(&address) {
                self.ticking.push(address);
            }
        }
    }

    /// Runs the timers from `before` up to its stamp, and drops what has expired.
    pub(super) fn pass(&mut self, before: Times) {
        self.deadlines = Deadlines::default();
        let mut ticking = std::mem::take(&mut self.ticking);
        ticking.retain(|&address| {
            let mut own = Deadlines::default();
            let record = &mut self.seats[address.seat.index()];
            if record.pass(address.index, &self.declarations, before, self.stamp, &mut own) {
                self.note_change(address);
            }
            self.deadlines.join(own);
            own != Deadlines::default()
        });
        self.ticking = ticking;
    }

    /// Forgets what has changed, once the elements have seen it.
    pub(super) fn end_step(&mut self) {
        for address in self.changed.drain(..) {
            if let Some(list) = self.seats[address.seat.index()].list_mut(address.index) {
                list.forget_changes();
            }
        }
        self.stamp.step = self.stamp.step.next();
    }

    /// Takes another theme's declarations. What the game has sent stays, and the rest has the new defaults.
    pub(super) fn redeclare(&mut self, declarations: &Arc<Declarations>) {
        let old = std::mem::replace(&mut self.declarations, declarations.clone());
        self.changed.clear();
        self.ticking.clear();
        for seat in Seat::all() {
            self.seats[seat.index()].redeclare(&old, declarations, self.stamp);
            self.ticking.extend((0..declarations.len()).map(|index| Address { seat, index }));
        }
    }

    /// Gives a seat its defaults again. What is everyone's stays, and so does the device that the player holds.
    pub(super) fn clear_seat(&mut self, seat: Seat) {
        let record = &mut self.seats[seat.index()];
        record.retain(&self.declarations, |name, declaration| {
            name == DEVICE || declaration.is_some_and(|declaration| declaration.is_shared)
        });
    }

    pub(super) fn clear(&mut self) {
        for record in &mut self.seats {
            record.retain(&self.declarations, |name, _| name == DEVICE);
        }
    }

    pub(super) fn doubts(&self) -> Vec<String> {
        let all: BTreeSet<String> = self.seats.iter().flat_map(|record| record.doubts(&self.declarations)).collect();
        all.into_iter().take(MOST_WARNINGS).collect()
    }

    fn note_change(&mut self, address: Address) {
        if !self.changed.contains(&address) {
            self.changed.push(address);
        }
    }
}
