//! Gives each item of a list its instance, in order, and slides them to new places.

use std::cmp::Ordering;

use hitstop_core::{Result, Vec2};
use smallvec::SmallVec;

use super::{
    InstanceId, RowId, Stage, View,
    building::Berth,
    instance::{Presence, Site},
    presence::Manner,
    reading::{InList, Reader, order},
};
use crate::{
    ItemKey,
    builtin::declared::{
        plan::{Listing, Reads, Sort, Source},
        values::Datum,
    },
};

/// One item's instance, and what that reads from.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) list: Source,
    pub(super) outer: Option<RowId>,
    pub(super) root: InstanceId,
    pub(super) key: Option<ItemKey>,
    pub(super) serial: u64,
    /// In the list of values.
    pub(super) index: usize,
    /// Among those that show, from 0.
    pub(super) place: usize,
    /// Each with a bit for the fields that it reads.
    pub(super) readers: Vec<(InstanceId, u64)>,
    pub(super) is_leaving: bool,
}

/// An item that should show.
#[derive(Clone, Copy)]
struct Wanted {
    index: usize,
    serial: u64,
    changes: u64,
}

type AllWanted = SmallVec<[Wanted; 64]>;

impl View {
    pub(super) fn follow_list(
        &mut self,
        id: InstanceId,
        listing: &Listing,
        manner: Manner,
        stage: &mut Stage,
    ) -> Result<()> {
        let wanted = choose(listing, self.reader(self.instances[id].site, stage));
        let rows = self.instances[id].rows.iter().map(|&row| &self.rows[row]);
        let staying = rows.clone().filter(|row| !row.is_leaving).map(|row| row.serial);
        let is_as_it_was =
            staying.eq(wanted.iter().map(|item| item.serial)) && !rows.clone().any(|row| self.has_left(row, stage));

        let mut outcome = Ok(());
        if is_as_it_was && manner == Manner::Following {
            self.tell_rows(id, listing, &wanted);
        } else {
            outcome = self.rearrange(id, listing, &wanted, manner, stage);
        }
        if listing.apart.is_some() {
            self.instances[id].stale.spacing = true;
            self.redraw(id);
        }
        outcome
    }

    fn has_left(&self, row: &Row, stage: &Stage) -> bool {
        row.is_leaving && !matches!(self.instances[row.root].presence, Presence::Leaving { until } if stage.now < until)
    }

    /// Points the rows that stay at their items, and disturbs what reads a field that has changed.
    fn tell_rows(&mut self, id: InstanceId, listing: &Listing, wanted: &[Wanted]) {
        let mut wanted = wanted
            .iter()
            .enumerate()
            .map(|(nth, item)| (if listing.is_reversed { wanted.len() - 1 - nth } else { nth }, item));
        for nth in 0..self.instances[id].rows.len() {
            let key = self.instances[id].rows[nth];
            let row = &mut self.rows[key];
            let Some((place, item)) = (!row.is_leaving).then(|| wanted.next()).flatten() else { continue };
            row.index = item.index;
            let changes =
                item.changes | if std::mem::replace(&mut row.place, place) == place { 0 } else { Reads::INDEX };
            for nth in 0..if changes == 0 { 0 } else { row.readers.len() } {
                let (reader, fields) = self.rows[key].readers[nth];
                if fields & changes != 0 {
                    self.disturb(reader);
                }
            }
        }
    }

    fn rearrange(
        &mut self,
        id: InstanceId,
        listing: &Listing,
        wanted: &[Wanted],
        manner: Manner,
        stage: &mut Stage,
    ) -> Result<()> {
        let is_laid_out = stage.plan.parts[self.instances[id].part].arrangement.is_some();
        let slide =
            listing.slide.filter(|_| manner == Manner::Following && is_laid_out && stage.context.skin().motion() > 0.0);
        let places_before = if slide.is_some() { self.places(id, stage)? } else { Vec::new() };

        let mut old: Vec<Option<RowId>> = self.instances[id].rows.iter().copied().map(Some).collect();
        let mut rows = Vec::with_capacity(wanted.len());
        let mut added = Vec::new();
        let mut outcome = Ok(());
        for item in wanted {
            let is_it = |row: &mut RowId| self.rows[*row].serial == item.serial && !self.rows[*row].is_leaving;
            if let Some(row) = old.iter_mut().find_map(|row| row.take_if(is_it)) {
                rows.push(row);
            } else if outcome.is_ok() {
                outcome = self.add_row(id, listing, *item, stage).map(|row| {
                    rows.push(row);
                    added.push(row);
                });
            }
        }
        let shown: AllWanted = if outcome.is_ok() {
            wanted.into()
        } else {
            wanted.iter().copied().filter(|item| rows.iter().any(|&row| self.rows[row].serial == item.serial)).collect()
        };
        self.retire(id, &old, &mut rows, manner, stage)?;
        self.instances[id].rows = rows;
        self.tell_rows(id, listing, &shown);

        for nth in 0..self.instances[id].rows.len() {
            let row = self.instances[id].rows[nth];
            let root = self.rows[row].root;
            self.put_in_order(root, (self.instances[id].children.len() + nth + 1) as i32, stage)?;
            if manner != Manner::Following {
                outcome = outcome.and(self.resume(root, manner, stage));
            } else if added.contains(&row) {
                outcome = outcome.and(self.decide(root, stage));
            }
        }
        if let Some(curve) = slide {
            for (root, now_at) in self.places(id, stage)? {
                let Some(&(_, was_at)) = places_before.iter().find(|(known, _)| *known == root) else { continue };
                let list = stage.context.scene().node(self.instances[id].nodes.own)?;
                let jump = list.to_local(was_at) - list.to_local(now_at);
                if jump.is_finite() && jump.length_squared() > 0.01 {
                    self.instances[root].slide.displace(curve, stage.now, jump);
                    self.instances[root].stale.pose = true;
                    self.redraw(root);
                }
            }
        }
        outcome
    }

    /// Has the `old` rows that are left start their exits, and puts them among `rows` where they stood.
    fn retire(
        &mut self,
        id: InstanceId,
        old: &[Option<RowId>],
        rows: &mut Vec<RowId>,
        manner: Manner,
        stage: &mut Stage,
    ) -> Result<()> {
        for (nth, row) in old.iter().enumerate().rev() {
            let Some(row) = *row else { continue };
            let root = self.rows[row].root;
            if !std::mem::replace(&mut self.rows[row].is_leaving, true)
                && manner == Manner::Following
                && let Some(until) = self.leave(root, stage)?
            {
                self.disturb_at(until, id);
            }
            if manner != Manner::Following || self.has_left(&self.rows[row], stage) {
                self.destroy(root, stage);
                self.rows.remove(row);
                continue;
            }
            // It keeps to the neighbour that came before it, or else stays first.
            let mut before = self.instances[id].rows[..nth].iter().rev();
            let place = before.find_map(|neighbour| rows.iter().position(|row| row == neighbour));
            rows.insert(place.map_or(0, |place| place + 1), row);
        }
        Ok(())
    }

    fn add_row(&mut self, id: InstanceId, listing: &Listing, wanted: Wanted, stage: &mut Stage) -> Result<RowId> {
        let berth = self.berth_in(id);
        let list = self.reader(berth.site, stage).list(listing.list);
        let row = self.rows.insert(Row {
            list: listing.list,
            outer: berth.site.row,
            root: InstanceId::default(),
            key: list.and_then(|(list, _)| list.get(wanted.index)?.key.clone()),
            serial: wanted.serial,
            index: wanted.index,
            place: 0,
            readers: Vec::new(),
            is_leaving: false,
        });
        let site = Site { row: Some(row), ..berth.site };
        self.rows[row].root =
            self.create(listing.item, Berth { site, ..berth }, stage).inspect_err(|_| _ = self.rows.remove(row))?;
        Ok(row)
    }

    /// The middle of each row that shows, on the canvas.
    fn places(&mut self, id: InstanceId, stage: &mut Stage) -> Result<Vec<(InstanceId, Vec2)>> {
        self.draw_all_of(id, stage)?;
        stage.context.scene_mut().settle();
        let roots = self.instances[id].rows.iter().map(|&row| self.rows[row].root);
        let shown = roots.filter(|&root| self.instances[root].presence != Presence::Hidden);
        shown
            .map(|root| Ok((root, stage.context.scene().node(self.instances[root].nodes.own)?.bounds().at([0.5; 2]))))
            .collect()
    }
}

fn choose(listing: &Listing, reader: Reader) -> AllWanted {
    let Some((list, fields)) = reader.list(listing.list) else { return AllWanted::new() };
    let reader_of =
        |index: usize| list.get(index).map_or(reader, |item| reader.within(InList { item, fields, place: index }));
    let living = list.living().map(|(index, item)| Wanted { index, serial: item.serial, changes: item.changes });
    let mut wanted: AllWanted = living
        .filter(|item| listing.filter.as_ref().is_none_or(|filter| reader_of(item.index).meets(filter)))
        .collect();
    if !listing.sort.is_empty() {
        wanted.sort_unstable_by(|one, other| {
            let by = |source: Source| {
                let [one, other] = [one, other].map(|item| reader_of(item.index).read(source));
                // Among keys, numbers come before names.
                let is_text = |datum| matches!(datum, &Datum::Text(_));
                order(&one, &other).unwrap_or_else(|| is_text(&one).cmp(&is_text(&other)))
            };
            let mut orders = listing.sort.iter().map(|sort| match *sort {
                Sort::Newest => other.serial.cmp(&one.serial),
                Sort::Rising(source) => by(source),
                Sort::Falling(source) => by(source).reverse(),
            });
            orders.find(|order| *order != Ordering::Equal).unwrap_or(one.index.cmp(&other.index))
        });
    }
    wanted.truncate(listing.most);
    if listing.is_reversed {
        wanted.reverse();
    }
    wanted
}
