//! The items of one pool: dense, in birth order, and free of allocation once warm.

use std::ops::Range;

use slotmap::{DefaultKey, SlotMap};
use smallvec::SmallVec;

use super::pose::{Placer, PoseKinds, Settled};
use crate::{
    paint::{Sheet, instance::Instance},
    store::{
        atlas::Hold,
        dirty::Dirty,
        stream::{SpanId, Stream},
        table::{RowId, Table},
    },
};

/// Neighbours are placed again together, which is quicker than listing each.
const BATCH: usize = 32;

/// A handle to an item of the pool that made it. Once the item is removed, it is refused as stale. So is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(DefaultKey);

/// What every frame reads of an item. One that has been removed has no row.
#[derive(Clone, Copy)]
struct Placed {
    pose: Settled,
    row: RowId,
}

/// What is read only when an item is painted, removed or compacted.
struct Drawing {
    id: ItemId,
    slots: Range<u32>,
    extras: Option<Box<Extras>>,
}

/// What an item keeps besides its instances. Emptied ones are reused, with their memory.
#[derive(Default)]
struct Extras {
    holds: SmallVec<[Hold; 8]>,
    text: SmallVec<[u8; 32]>,
}

#[derive(Default)]
pub(crate) struct Items {
    /// Where each live item is in `placed` and `drawings`.
    indices: SlotMap<DefaultKey, u32>,
    /// In birth order, with the dead until the next compaction.
    placed: Vec<Placed>,
    drawings: Vec<Drawing>,
    /// A flag for each `BATCH` of `placed`.
    moved: Vec<bool>,
    /// The slots of the dead hold leftovers. Only the stream has gaps there.
    instances: Vec<Instance>,
    /// A copy of `instances`, while they are put back in order.
    scrambled: Vec<Instance>,
    painted: Dirty<1>,
    erased: Dirty<1>,
    /// An item has outgrown its slots, so `instances` is out of order.
    is_scrambled: bool,
    /// The node's span holds these items, and not what the node showed before.
    is_stored: bool,
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare_extras: Vec<Box<Extras>>,
    /// What kinds of pose its items have ever been drawn in.
    pub(super) kinds: PoseKinds,
}

fn widened(slots: &Range<u32>) -> Range<usize> {
    slots.start as usize..slots.end as usize
}

impl Items {
    pub(super) fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub(super) fn is_mostly_dead(&self) -> bool {
        self.placed.len() > self.indices.len() * 2 + 64
    }

    #[inline]
    pub(super) fn index_of(&self, id: ItemId) -> Option<usize> {
        self.indices.get(id.0).map(|&index| index as usize)
    }

    pub(super) fn row(&self, index: usize) -> RowId {
        self.placed[index].row
    }

    /// The strings of the items that can be seen.
    pub(super) fn texts<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a str> {
        let seen = self.placed.iter().zip(&self.drawings).filter(|(placed, _)| *table.get(placed.row) != [0; 8]);
        seen.filter_map(|(_, drawing)| str::from_utf8(&drawing.extras.as_ref()?.text).ok())
            .filter(|text| !text.is_empty())
    }

    /// Adds an item with no drawing yet, and gives its handle and index.
    pub(super) fn push(&mut self, pose: Settled, row: RowId) -> (ItemId, usize) {
        let index = self.placed.len();
        let id = ItemId(self.indices.insert(index as u32));
        self.placed.push(Placed { pose, row });
        self.drawings.push(Drawing { id, slots: 0..0, extras: None });
        self.moved.resize(index / BATCH + 1, true);
        self.moved[index / BATCH] = true;
        (id, index)
    }

    #[inline]
    pub(super) fn set_pose(&mut self, index: usize, pose: Settled) {
        self.placed[index].pose = pose;
        self.moved[index / BATCH] = true;
    }

    pub(super) fn mark_all_moved(&mut self) {
        self.moved.fill(true);
    }

    pub(super) fn remove(&mut self, id: ItemId, table: &mut Table) -> bool {
        let Some(index) = self.indices.remove(id.0) else { return false };
        table.release(std::mem::take(&mut self.placed[index as usize].row));
        let drawing = &mut self.drawings[index as usize];
        self.erased.mark(widened(&drawing.slots));
        if let Some(mut extras) = drawing.extras.take() {
            extras.holds.clear();
            self.spare_extras.push(extras);
        }
        true
    }

    pub(super) fn clear(&mut self, table: &mut Table) {
        for index in (0..self.drawings.len()).rev() {
            self.remove(self.drawings[index].id, table);
        }
        self.compact();
    }

    /// Gives an item what is on the sheet, and clears that.
    pub(super) fn take_drawing(&mut self, index: usize, sheet: &mut Sheet, is_new: bool) {
        let drawing = &mut self.drawings[index];
        if sheet.instances.len() > drawing.slots.len() {
            self.is_scrambled |= !is_new;
            drawing.slots = self.instances.len() as u32..(self.instances.len() + sheet.instances.len()) as u32;
            self.instances.extend_from_slice(&sheet.instances);
        } else {
            let (drawn, spare) = self.instances[widened(&drawing.slots)].split_at_mut(sheet.instances.len());
            drawn.copy_from_slice(&sheet.instances);
            spare.fill(Instance::GAP);
        }
        self.painted.mark(widened(&drawing.slots));
        if drawing.extras.is_some() || !sheet.holds.is_empty() || !sheet.text.is_empty() {
            let extras = drawing.extras.get_or_insert_with(|| self.spare_extras.pop().unwrap_or_default());
            extras.holds.clear();
            extras.holds.extend(sheet.holds.drain(..));
            extras.text.clear();
            extras.text.extend_from_slice(sheet.text.as_bytes());
        }
        sheet.clear();
    }

    /// Drops the dead. The span must then be stored afresh.
    pub(super) fn compact(&mut self) {
        // Items that are in order only move down, so they need no copy.
        if std::mem::take(&mut self.is_scrambled) {
            self.scrambled.extend_from_slice(&self.instances);
        }
        let (mut kept, mut end) = (0, 0);
        self.drawings.retain_mut(|drawing| {
            let Some(index) = self.indices.get_mut(drawing.id.0) else { return false };
            self.placed[kept] = self.placed[std::mem::replace(index, kept as u32) as usize];
            kept += 1;
            let (start, slots) = (end, widened(&drawing.slots));
            end += slots.len();
            match self.scrambled.get(slots.clone()) {
                Some(instances) => self.instances[start..end].copy_from_slice(instances),
                None => self.instances.copy_within(slots, start),
            }
            drawing.slots = start as u32..end as u32;
            true
        });
        self.placed.truncate(kept);
        self.instances.truncate(end);
        self.scrambled.clear();
        self.painted.clear();
        self.erased.clear();
        self.is_stored = false;
        if self.moved.contains(&true) {
            self.mark_all_moved();
        }
        self.moved.truncate(kept.div_ceil(BATCH));
    }

    pub(super) fn write_poses(&mut self, placer: Placer, table: &mut Table) {
        match (placer.is_plain(), placer.has_flat_camera()) {
            (true, true) => self.write_rows::<true, true>(placer, table),
            (true, false) => self.write_rows::<true, false>(placer, table),
            (false, _) => self.write_rows::<false, false>(placer, table),
        }
    }

    #[inline(never)]
    fn write_rows<const IS_PLAIN: bool, const HAS_FLAT_CAMERA: bool>(&mut self, placer: Placer, table: &mut Table) {
        let (mut kinds, mut writer) = (self.kinds, table.writer());
        for (batch, is_moved) in self.placed.chunks(BATCH).zip(&mut self.moved) {
            if std::mem::take(is_moved) {
                for Placed { pose, row } in batch.iter().filter(|placed| placed.row != RowId::NONE) {
                    kinds.include(pose);
                    writer.set(*row, placer.row::<IS_PLAIN, HAS_FLAT_CAMERA>(pose));
                }
            }
        }
        self.kinds = kinds;
    }

    /// Copies the changes into a span that already holds these items, or says that it must be stored afresh.
    pub(super) fn patch(&mut self, stream: &mut Stream, span: SpanId) -> bool {
        let len = self.instances.len();
        let fits =
            self.is_stored && !self.is_scrambled && !self.is_mostly_dead() && len <= stream.span(span).slots.len();
        if fits {
            self.painted.drain(len, |slots| stream.patch(span, slots.start, &self.instances[slots]));
            self.erased.drain(len, |slots| stream.erase(span, slots));
        }
        fits
    }

    /// Compacts the items, and gives their instances to be stored.
    pub(super) fn compacted(&mut self) -> &[Instance] {
        self.compact();
        self.is_stored = true;
        &self.instances
    }
}
