//! The items of one pool: dense, in birth order, and free of allocation once warm.

use slotmap::{DefaultKey, SlotMap};
use smallvec::SmallVec;

use super::{
    item_slots::ItemSlots,
    pose::{DeepPlacer, Placer, PoseKinds, PreparedPose},
    salt::Salt,
};
use crate::{
    Painter, Result,
    paint::{FineFigure, PaintOutput},
    projector::Projector,
    store::{
        atlas::Hold,
        table::{Row, RowId, Table, ZERO_ROW},
    },
};

/// Neighbours are placed again together, which is quicker than listing each.
const BATCH: usize = 32;
const INLINE_HOLDS: usize = 8;

/// A handle to an item of the pool that made it. Once the item is removed, it is refused as stale. So is the default,
/// and so is one from another pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(DefaultKey);

/// What every frame reads of an item. One that has been removed has no row.
#[derive(Clone, Copy)]
struct Placed {
    pose: PreparedPose,
    row: RowId,
}

/// What is read only when an item is painted, removed or compacted.
struct Drawing {
    key: DefaultKey,
    extras: Option<Box<Extras>>,
}

/// What an item keeps besides its instances. Emptied ones are reused, with their memory.
#[derive(Default)]
struct Extras {
    holds: SmallVec<[Hold; INLINE_HOLDS]>,
    text: SmallVec<[u8; 32]>,
    fine: Vec<FineFigure>,
    /// The row of its lift. It gets one when it first needs it, and keeps it.
    companion: RowId,
}

/// `placed`, `drawings` and `slots` list the same items in the same order.
#[derive(Default)]
pub(crate) struct Items {
    /// Where each live item is in `placed`, `drawings` and `slots`.
    indices: SlotMap<DefaultKey, u32>,
    salt: Salt,
    /// In birth order unless they have been sorted, with the dead until the next compaction.
    placed: Vec<Placed>,
    drawings: Vec<Drawing>,
    pub(super) slots: ItemSlots,
    /// A flag for each `BATCH` of `placed`.
    moved: Vec<bool>,
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare_extras: Vec<Box<Extras>>,
    /// Those whose holds have outgrown their box. They are kept for long texts, or each in turn would have to grow.
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare_large_extras: Vec<Box<Extras>>,
    /// Each item's depth and index while they are sorted. It is kept for its memory.
    order: Vec<(f32, u32)>,
    /// What kinds of pose its items have ever been drawn in.
    pub(super) kinds: PoseKinds,
    /// The pixels in a unit that its fine figures are drawn for, if that is known.
    pub(super) figure_detail: Option<f32>,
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
        self.indices.get(self.salt.flip(id.0)).map(|&index| index as usize)
    }

    pub(super) fn is_unscaled(&self, index: usize) -> bool {
        self.placed[index].pose.is_unscaled()
    }

    pub(super) fn row(&self, index: usize) -> RowId {
        self.placed[index].row
    }

    /// The strings of the items that can be seen.
    pub(super) fn texts<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a str> {
        let stored = self.placed.iter().zip(&self.drawings).skip(self.slots.left_out());
        let seen = stored.filter(|(placed, _)| *table.get(placed.row) != ZERO_ROW);
        seen.filter_map(|(_, drawing)| str::from_utf8(&drawing.extras.as_ref()?.text).ok())
            .filter(|text| !text.is_empty())
    }

    /// Adds an item with no drawing yet, and gives its handle and index.
    pub(super) fn push(&mut self, pose: PreparedPose, row: RowId) -> (ItemId, usize) {
        let index = self.placed.len();
        let key = self.indices.insert(index as u32);
        self.placed.push(Placed { pose, row });
        self.drawings.push(Drawing { key, extras: None });
        self.moved.resize(index / BATCH + 1, true);
        self.moved[index / BATCH] = true;
        (ItemId(self.salt.flip(key)), index)
    }

    #[inline]
    pub(super) fn set_pose(&mut self, index: usize, pose: PreparedPose) {
        self.placed[index].pose = pose;
        self.moved[index / BATCH] = true;
    }

    pub(super) fn mark_all_moved(&mut self) {
        self.moved.fill(true);
    }

    /// Says whether there was such an item.
    pub(super) fn remove(&mut self, id: ItemId, table: &mut Table) -> bool {
        let Some(index) = self.indices.remove(self.salt.flip(id.0)) else { return false };
        table.release(std::mem::take(&mut self.placed[index as usize].row));
        self.slots.vacate(index as usize);
        if let Some(mut extras) = self.drawings[index as usize].extras.take() {
            table.release(std::mem::take(&mut extras.companion));
            extras.holds.clear();
            extras.fine.clear();
            let is_large = extras.holds.spilled() || extras.fine.capacity() > 0;
            if is_large { self.spare_large_extras.push(extras) } else { self.spare_extras.push(extras) }
        }
        true
    }

    pub(super) fn clear(&mut self, table: &mut Table) {
        for index in (0..self.drawings.len()).rev() {
            self.remove(ItemId(self.salt.flip(self.drawings[index].key)), table);
        }
        self.compact();
    }

    /// Gives an item what the painter has drawn, and clears that.
    pub(super) fn take_drawing(&mut self, index: usize, output: &mut PaintOutput, is_new: bool) {
        if is_new {
            self.slots.push(&output.instances);
        } else {
            self.slots.repaint(index, &output.instances);
        }
        let drawing = &mut self.drawings[index];
        if drawing.extras.is_some() || !output.holds.is_empty() || !output.text.is_empty() {
            let is_large = output.holds.len() > INLINE_HOLDS || !output.fine.is_empty();
            let spares = if is_large { &mut self.spare_large_extras } else { &mut self.spare_extras };
            let extras = drawing.extras.get_or_insert_with(|| spares.pop().unwrap_or_default());
            extras.holds.clear();
            extras.holds.extend(output.holds.drain(..));
            extras.fine.clear();
            extras.fine.append(&mut output.fine);
            extras.text.clear();
            extras.text.extend_from_slice(output.text.as_bytes());
        }
        output.clear();
    }

    /// Draws the figures that were too fine for triangles again, for the painter's detail.
    pub(super) fn redraw_fine_figures(&mut self, painter: &mut Painter) {
        self.figure_detail = painter.figure_detail;
        for (index, drawing) in self.drawings.iter_mut().enumerate() {
            let Some(extras) = drawing.extras.as_mut().filter(|extras| !extras.fine.is_empty()) else { continue };
            let old = self.slots.drawing(index);
            let mut copied = 0;
            painter.row = self.placed[index].row;
            for fine in &mut extras.fine {
                painter.output.instances.extend_from_slice(&old[copied..fine.instances.start]);
                copied = fine.instances.end;
                let start = painter.output.instances.len();
                painter.figure(&fine.figure, fine.rect);
                fine.instances = start..painter.output.instances.len();
                fine.holds.clone_from(&painter.output.holds);
                painter.output.holds.clear();
            }
            painter.output.instances.extend(old[copied..].iter().filter(|instance| !instance.is_gap()));
            self.slots.repaint(index, &painter.output.instances);
            painter.output.clear();
        }
    }

    /// Drops the dead. The span must then be stored afresh.
    pub(super) fn compact(&mut self) {
        debug_assert_eq!(self.placed.len(), self.drawings.len());
        self.slots.compact();
        let mut kept = 0;
        self.drawings.retain(|drawing| {
            let Some(index) = self.indices.get_mut(drawing.key) else { return false };
            self.placed[kept] = self.placed[*index as usize];
            *index = kept as u32;
            kept += 1;
            true
        });
        debug_assert_eq!(kept, self.indices.len(), "each live item has one drawing");
        self.placed.truncate(kept);
        // The items that moved may be in other batches now.
        if self.moved.contains(&true) {
            self.mark_all_moved();
        }
        self.moved.truncate(kept.div_ceil(BATCH));
    }

    /// Writes the rows of the items that have moved. The usual cases have loops of their own.
    pub(super) fn write_poses(&mut self, placer: Placer, table: &mut Table) {
        match (placer.is_plain(), placer.has_flat_camera()) {
            (true, true) => self.write_rows::<true, true>(placer, table),
            (true, false) => self.write_rows::<true, false>(placer, table),
            (false, _) => self.write_rows::<false, false>(placer, table),
        }
    }

    /// As [`write_poses`](Self::write_poses). An item for which the table has no room is hidden.
    pub(super) fn write_deep_poses(&mut self, placer: &DeepPlacer, table: &mut Table) -> Result<()> {
        if !placer.needs_companions() {
            self.write_facing_rows(placer, table);
            return Ok(());
        }
        let mut outcome = Ok(());
        let batches = self.placed.chunks(BATCH).zip(self.drawings.chunks_mut(BATCH));
        for ((batch, drawings), is_moved) in batches.zip(&mut self.moved) {
            if !std::mem::take(is_moved) {
                continue;
            }
            for (Placed { pose, row }, drawing) in batch.iter().zip(drawings) {
                if *row == RowId::NONE {
                    continue;
                }
                self.kinds.include(pose);
                let extras = drawing.extras.get_or_insert_with(|| self.spare_extras.pop().unwrap_or_default());
                if let Err(fault) = table.ensure(&mut extras.companion) {
                    outcome = Err(fault);
                    table.set(*row, ZERO_ROW);
                    continue;
                }
                let (own, lifted) = placer.rows(pose, extras.companion);
                table.set(*row, own);
                if let Some(lifted) = lifted {
                    table.set(extras.companion, lifted);
                }
            }
        }
        outcome
    }

    /// Puts the furthest first. If that changes their order, the span must be stored afresh.
    pub(super) fn sort_by_depth(&mut self, projector: &Projector) {
        let depth = |placed: &Placed| {
            placed
                .pose
                .world()
                .and_then(|world| projector.depth(world))
                .filter(|depth| !depth.is_nan())
                .unwrap_or(f32::MIN)
        };
        if self.placed.iter().filter(|placed| placed.row != RowId::NONE).map(depth).is_sorted_by(|a, b| a >= b) {
            return;
        }
        self.compact();
        self.order.clear();
        self.order.extend(self.placed.iter().map(depth).zip(0..));
        self.order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // Each cycle of the permutation is followed once, and its entries are then marked as in place.
        for start in 0..self.order.len() {
            let mut index = start;
            loop {
                let from = std::mem::replace(&mut self.order[index].1, index as u32) as usize;
                if from == start {
                    break;
                }
                self.placed.swap(index, from);
                self.drawings.swap(index, from);
                self.slots.swap(index, from);
                index = from;
            }
            self.indices[self.drawings[start].key] = start as u32;
        }
        self.slots.lay_out_in_order();
        self.mark_all_moved();
    }

    /// For items that fall off with distance, and have no lift.
    fn write_facing_rows(&mut self, placer: &DeepPlacer, table: &mut Table) {
        // Neighbours often share a point: the parts of a plate, or the particles of a burst.
        let mut last_world = None;
        let mut footing = placer.footing(last_world);
        self.write_each_moved(table, |pose| {
            if pose.world() != last_world {
                last_world = pose.world();
                footing = placer.footing(last_world);
            }
            placer.row(pose, footing)
        });
    }

    #[inline(never)]
    fn write_rows<const IS_PLAIN: bool, const HAS_FLAT_CAMERA: bool>(&mut self, placer: Placer, table: &mut Table) {
        self.write_each_moved(table, |pose| placer.row::<IS_PLAIN, HAS_FLAT_CAMERA>(pose));
    }

    #[inline(always)]
    fn write_each_moved(&mut self, table: &mut Table, mut row_of: impl FnMut(&PreparedPose) -> Row) {
        let mut kinds = self.kinds;
        let mut writer = table.writer();
        for (batch, is_moved) in self.placed.chunks(BATCH).zip(&mut self.moved) {
            if std::mem::take(is_moved) {
                for Placed { pose, row } in batch.iter().filter(|placed| placed.row != RowId::NONE) {
                    kinds.include(pose);
                    writer.set(*row, row_of(pose));
                }
            }
        }
        self.kinds = kinds;
    }
}
