//! Gives each item of a list its instance, in order, and slides them to new places.

use std::cmp::Ordering;

use hitstop_core::{Result, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    InstanceId, RowId, Stage, View,
    building::Berth,
    flashing::RETRY,
    instance::{Presence, Site},
    presence::Manner,
    reading::{InList, Reader, order},
};
use crate::{
    ItemKey,
    builtin::declared::{
        plan::{Curve, Listing, Reads, Sort, Source},
        values::Datum,
    },
};

/// One item's instance, and what that reads from.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) list: Source,
    pub(super) outer: Option<RowId>,
    /// The instance that has the list.
    pub(super) owner: InstanceId,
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
    /// It may have missed a change of any field.
    is_behind: bool,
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
            let known = self.match_rows(id, listing, &wanted, stage);
            let newcomers = known.iter().filter(|row| row.is_none_or(|row| self.rows[row].is_leaving)).count();
            if manner == Manner::Following && !self.may_add_rows(id, newcomers, stage) {
                // It stays as it is, since a list that only lost items would blink.
                for &row in &self.instances[id].rows {
                    self.rows[row].is_behind = true;
                }
                self.disturb_at(stage.now + RETRY, id);
                return Ok(());
            }
            outcome = self.rearrange(id, listing, &wanted, &known, manner, stage);
        }
        if listing.apart.is_some() {
            self.instances[id].stale.spacing = true;
            self.redraw(id);
        }
        outcome
    }

    /// For each wanted item, the row that it has already, which is pointed at it. One that comes back has its old one.
    fn match_rows(
        &mut self,
        id: InstanceId,
        listing: &Listing,
        wanted: &[Wanted],
        stage: &Stage,
    ) -> Vec<Option<RowId>> {
        let identity = |key: &Option<ItemKey>, serial: u64| key.clone().ok_or(serial);
        let rows = self.instances[id].rows.iter();
        let rows: FxHashMap<_, _> =
            rows.map(|&row| (identity(&self.rows[row].key, self.rows[row].serial), row)).collect();
        let list = self.reader(self.instances[id].site, stage).list(listing.list);
        let mut known = Vec::with_capacity(wanted.len());
        for wanted in wanted {
            let item = list.and_then(|(list, _)| list.get(wanted.index));
            let found = item.and_then(|item| rows.get(&identity(&item.key, item.serial)).copied());
            if let Some(row) = found.map(|row| &mut self.rows[row]) {
                row.is_behind |= std::mem::replace(&mut row.serial, wanted.serial) != wanted.serial;
                row.index = wanted.index;
            }
            known.push(found);
        }
        known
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
            let mut changes = if std::mem::take(&mut row.is_behind) { u64::MAX } else { item.changes };
            if std::mem::replace(&mut row.place, place) != place {
                changes |= Reads::INDEX;
            }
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
        known: &[Option<RowId>],
        manner: Manner,
        stage: &mut Stage,
    ) -> Result<()> {
        let is_laid_out = stage.plan.parts[self.instances[id].part].arrangement.is_some();
        let slide =
            listing.slide.filter(|_| manner == Manner::Following && is_laid_out && stage.context.skin().motion() > 0.0);
        let places_before = if slide.is_some() { self.places(id, stage)? } else { Vec::new() };

        let mut rows = Vec::with_capacity(wanted.len());
        let mut shown = AllWanted::new();
        let mut added = FxHashSet::default();
        let mut outcome = Ok(());
        for (item, known) in wanted.iter().zip(known) {
            let row = match *known {
                Some(row) => row,
                None if outcome.is_err() => continue,
                None => match self.add_row(id, listing, *item, stage) {
                    Ok(row) => row,
                    Err(fault) => {
                        outcome = Err(fault);
                        continue;
                    }
                },
            };
            if std::mem::take(&mut self.rows[row].is_leaving) || known.is_none() {
                added.insert(row);
            }
            rows.push(row);
            shown.push(*item);
        }
        self.instances[id].rows = self.with_leaving_rows(id, rows, manner, stage)?;
        self.tell_rows(id, listing, &shown);

        for nth in 0..self.instances[id].rows.len() {
            let row = self.instances[id].rows[nth];
            let root = self.rows[row].root;
            self.put_in_order(root, (self.instances[id].children.len() + nth + 1) as i32, stage)?;
            if manner != Manner::Following {
                outcome = outcome.and(self.resume(root, manner, stage));
            } else if added.contains(&row) {
                outcome = outcome.and(self.enter_row(root, stage));
            }
        }
        if manner == Manner::Following && !added.is_empty() {
            self.note_size_of_rows(id, stage)?;
        }
        if let Some(curve) = slide {
            self.slide_from(places_before.into_iter().collect(), id, curve, stage)?;
        }
        outcome
    }

    fn slide_from(
        &mut self,
        before: FxHashMap<InstanceId, Vec2>,
        id: InstanceId,
        curve: Curve,
        stage: &mut Stage,
    ) -> Result<()> {
        for (root, now_at) in self.places(id, stage)? {
            let Some(&was_at) = before.get(&root) else { continue };
            let list = stage.context.scene().node(self.instances[id].nodes.own)?;
            let jump = list.to_local(was_at) - list.to_local(now_at);
            if jump.is_finite() && jump.length_squared() > 0.01 {
                self.instances[root].slide.displace(curve, stage.now, jump);
                self.instances[root].stale.pose = true;
                self.redraw(root);
            }
        }
        Ok(())
    }

    /// Has the rows that are not `staying` start their exits. Each keeps to the neighbour that came before it.
    fn with_leaving_rows(
        &mut self,
        id: InstanceId,
        staying: Vec<RowId>,
        manner: Manner,
        stage: &mut Stage,
    ) -> Result<Vec<RowId>> {
        let mut followers: FxHashMap<RowId, Vec<RowId>> = staying.iter().map(|&row| (row, Vec::new())).collect();
        let mut rows = Vec::with_capacity(staying.len());
        let mut neighbour = None;
        for row in self.instances[id].rows.clone() {
            if followers.contains_key(&row) {
                neighbour = Some(row);
                continue;
            }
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
            } else {
                neighbour.and_then(|neighbour| followers.get_mut(&neighbour)).unwrap_or(&mut rows).push(row);
            }
        }
        for row in staying {
            rows.push(row);
            rows.extend(followers.remove(&row).unwrap_or_default());
        }
        Ok(rows)
    }

    fn add_row(&mut self, id: InstanceId, listing: &Listing, wanted: Wanted, stage: &mut Stage) -> Result<RowId> {
        let berth = self.berth_in(id);
        let list = self.reader(berth.site, stage).list(listing.list);
        let row = self.rows.insert(Row {
            list: listing.list,
            outer: berth.site.row,
            owner: id,
            root: InstanceId::default(),
            key: list.and_then(|(list, _)| list.get(wanted.index)?.key.clone()),
            serial: wanted.serial,
            index: wanted.index,
            place: 0,
            readers: Vec::new(),
            is_leaving: false,
            is_behind: false,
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
                if let (Datum::Text(one), Datum::Text(other)) = (&one, &other) {
                    let [one, other] = [one, other].map(|text| text.chars().flat_map(char::to_lowercase));
                    return one.cmp(other);
                }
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
