//! Items that are known by their keys, and may expire.

use hitstop_feel::Moment;

use super::{Deadlines, Declaration, Declarations, Stamp, Times, Type, Value, record::Record};
use crate::{
    builtin::declared::events::{ItemKey, ListItem, Sent},
    limits,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    items: Vec<Item>,
    /// That of the newest item.
    serial: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) key: Option<ItemKey>,
    /// No other item of its list has had it, and a later one's is higher.
    pub(crate) serial: u64,
    /// A bit for each field that has changed in this step.
    pub(crate) changes: u64,
    pub(super) fields: Record,
    renewed_at: Times,
    /// It came in a whole list, which the game may send again. So when it expires it is only hidden.
    is_listed: bool,
    is_expired: bool,
}

impl Item {
    #[inline]
    pub(crate) fn field<'a>(&'a self, index: usize, fields: &'a Declarations) -> &'a Value {
        self.fields.get(index, fields)
    }

    /// Says whether that changes it.
    fn update(&mut self, fields: &Declarations, sent: &ListItem, stamp: Stamp) -> bool {
        let mut changes = 0;
        for (name, value) in &sent.fields {
            match fields.index_of(name) {
                Some(index) => changes |= u64::from(self.fields.set(index, fields, value, stamp)) << index,
                None => _ = self.fields.keep(name, value, stamp, limits::LIST_FIELDS),
            }
        }
        self.changes |= changes;
        changes != 0
    }

    /// Gives the fields that `sent` leaves out their defaults, and says whether any had another value.
    fn forget_others(&mut self, fields: &Declarations, sent: &ListItem) -> bool {
        let mut changes = 0;
        for (index, field) in fields.iter().enumerate().filter(|(_, field)| field.kind != Type::Trigger) {
            if self.fields.is_set(index) && sent.fields.iter().all(|(name, _)| *name != field.name) {
                self.fields.unset(index);
                changes |= 1 << index;
            }
        }
        self.changes |= changes;
        changes != 0
    }

    fn renew(&mut self, now: Times) {
        self.renewed_at = now;
        self.is_expired = false;
    }

    /// Adds when it will expire, unless it has.
    fn is_over(&self, list: &Declaration, now: Times, deadlines: &mut Deadlines) -> bool {
        if let Some(index) = list.expire_with
            && let Value::Timer(timer) = self.field(index, &list.fields)
            && timer.duration > 0.0
        {
            return timer.left(now.on(list.fields[index].clock)) == 0.0;
        }
        let Some(life) = list.expire_after else { return false };
        let end: Moment = self.renewed_at.on(list.clock) + life;
        if now.on(list.clock) < end {
            deadlines.add(list.clock, end);
        }
        now.on(list.clock) >= end
    }
}

impl List {
    /// An empty one, whose items will not be taken for those of a theme's default.
    pub(super) fn after_default() -> Self {
        Self { items: Vec::new(), serial: u64::from(u32::MAX) }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&Item> {
        self.items.get(index)
    }

    /// Those that have not expired, each with its index for [`get`](Self::get).
    pub(crate) fn living(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.items.iter().enumerate().filter(|(_, item)| !item.is_expired)
    }

    /// Says whether that changes it.
    pub(super) fn set(&mut self, declaration: &Declaration, sent: &Sent, stamp: Stamp) -> bool {
        match sent {
            Sent::Item(item) => self.upsert(declaration, item, stamp),
            Sent::Items(items) => self.replace(&declaration.fields, items, stamp),
            _ => false,
        }
    }

    /// Says whether it was there.
    pub(super) fn remove(&mut self, key: &ItemKey) -> bool {
        let found = self.items.iter().position(|item| item.key.as_ref() == Some(key));
        found.map(|index| self.items.remove(index)).is_some()
    }

    /// Runs its timers and lets its items expire. It says whether that changes it.
    pub(super) fn pass(&mut self, own: &Declaration, before: Times, stamp: Stamp, deadlines: &mut Deadlines) -> bool {
        let mut has_changed = false;
        self.items.retain_mut(|item| {
            if item.is_expired {
                return true;
            }
            for index in 0..own.fields.len() {
                item.changes |= u64::from(item.fields.pass(index, &own.fields, before, stamp, deadlines)) << index;
            }
            item.is_expired = item.is_over(own, stamp.times, deadlines);
            has_changed |= item.changes != 0 || item.is_expired;
            !item.is_expired || item.is_listed
        });
        has_changed
    }

    pub(super) fn forget_changes(&mut self) {
        for item in &mut self.items {
            if std::mem::take(&mut item.changes) != 0 {
                for list in item.fields.lists_mut() {
                    list.forget_changes();
                }
            }
        }
    }

    pub(super) fn redeclare(&mut self, old: &Declarations, new: &Declarations, stamp: Stamp) {
        for item in &mut self.items {
            item.fields.redeclare(old, new, stamp);
        }
    }

    /// Makes it a theme's default.
    pub(super) fn freeze(&mut self, fields: &Declarations) {
        for (serial, item) in (0..).zip(&mut self.items) {
            item.serial = serial;
            item.changes = 0;
            item.fields.freeze(fields);
        }
    }

    fn upsert(&mut self, declaration: &Declaration, sent: &ListItem, stamp: Stamp) -> bool {
        let known = self.items.iter().position(|item| sent.key.is_some() && item.key == sent.key);
        let index = known.unwrap_or_else(|| {
            if self.items.len() == limits::LIST_ITEMS {
                self.items.remove(0);
            }
            self.insert(self.items.len(), sent, stamp);
            self.items.len() - 1
        });
        let item = &mut self.items[index];
        item.renew(stamp.times);
        let can_expire = declaration.expire_after.is_some() || declaration.expire_with.is_some();
        item.update(&declaration.fields, sent, stamp) || known.is_none() || can_expire
    }

    /// Items with no keys are matched in their order.
    fn replace(&mut self, fields: &Declarations, all: &[ListItem], stamp: Stamp) -> bool {
        let mut has_changed = false;
        let mut placed = 0;
        for sent in all.iter().take(limits::LIST_ITEMS) {
            let is_it = |item: &Item| item.key == sent.key;
            let index = if let Some(ahead) = self.items[placed..].iter().position(is_it) {
                self.items[placed..=placed + ahead].rotate_right(1);
                has_changed |= ahead > 0;
                placed
            } else if let Some(twin) = self.items[..placed].iter().position(|item| item.key.is_some() && is_it(item)) {
                twin
            } else {
                self.insert(placed, sent, stamp);
                has_changed = true;
                placed
            };
            let item = &mut self.items[index];
            item.is_listed = true;
            if item.update(fields, sent, stamp) | (index == placed && item.forget_others(fields, sent)) {
                item.renew(stamp.times);
                has_changed = true;
            }
            placed += usize::from(index == placed);
        }
        has_changed |= placed < self.items.len();
        self.items.truncate(placed);
        has_changed
    }

    fn insert(&mut self, index: usize, sent: &ListItem, stamp: Stamp) {
        // A list that is made again must not repeat the last one's.
        self.serial = (self.serial + 1).max(stamp.step.first_serial());
        let item = Item {
            key: sent.key.clone(),
            serial: self.serial,
            changes: 0,
            fields: Record::default(),
            renewed_at: stamp.times,
            is_listed: false,
            is_expired: false,
        };
        self.items.insert(index, item);
    }
}
