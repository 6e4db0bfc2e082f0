//! Many short-lived items in one node: dense, drawn in birth order, and free of allocation once warm.

use std::ops::Range;

use slotmap::SlotMap;

use super::{Body, NodeId, Pose, Scene, node::Flat};
use crate::{
    Error, Painter, Result,
    camera::Projector,
    paint::{Sheet, instance::Instance},
    store::{
        atlas::Hold,
        dirty::Dirty,
        stream::SpanId,
        table::{RowId, Table},
    },
};

slotmap::new_key_type! {
    /// A handle to an item of the pool that made it. Once the item is removed, it is refused as stale.
    pub struct ItemId;
}

/// What an item keeps besides its instances. Emptied ones are reused, with their memory.
#[derive(Default)]
struct Extras {
    holds: Vec<Hold>,
    text: String,
}

struct Item {
    pose: Pose,
    row: RowId,
    slots: Range<u32>,
    is_moved: bool,
    extras: Option<Box<Extras>>,
}

impl Item {
    #[inline(always)]
    fn write_pose(&mut self, pool: &Flat, projector: &Projector, table: &mut Table) {
        self.is_moved = false;
        table.set(self.row, self.pose.within(pool, projector).row());
    }
}

#[derive(Default)]
pub(crate) struct Items {
    items: SlotMap<ItemId, Item>,
    /// In birth order, with the dead until the next compaction.
    order: Vec<ItemId>,
    instances: Vec<Instance>,
    /// A copy of `instances`, while they are put back in order.
    scrambled: Vec<Instance>,
    changed: Dirty<4>,
    /// An item has outgrown its slots, so `instances` is out of order.
    is_scrambled: bool,
    /// The node's span holds these items, and not what the node showed before.
    is_stored: bool,
    moved: Vec<ItemId>,
    all_moved: bool,
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare_extras: Vec<Box<Extras>>,
    /// Whether any item has ever been turned, and so needs antialiased edges.
    pub(super) has_turned: bool,
    has_anchors: bool,
}

impl Items {
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn mark_all_moved(&mut self) {
        self.all_moved = true;
    }

    pub(super) fn clear(&mut self, table: &mut Table) {
        while let Some(id) = self.order.pop() {
            self.remove(id, table);
        }
        self.instances.clear();
        self.moved.clear();
        self.changed.clear();
        self.is_stored = false;
    }

    /// The strings of the items that can be seen.
    pub(super) fn texts<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = &'a str> {
        let seen = self.order.iter().filter_map(|&id| self.items.get(id)).filter(|item| *table.get(item.row) != [0; 8]);
        seen.filter_map(|item| Some(item.extras.as_ref()?.text.as_str())).filter(|text| !text.is_empty())
    }

    fn remove(&mut self, id: ItemId, table: &mut Table) -> bool {
        let Some(item) = self.items.remove(id) else { return false };
        self.erase(item.slots);
        table.release(item.row);
        if let Some(mut extras) = item.extras {
            extras.holds.clear();
            self.spare_extras.push(extras);
        }
        true
    }

    fn erase(&mut self, slots: Range<u32>) {
        let slots = slots.start as usize..slots.end as usize;
        self.instances[slots.clone()].fill(Instance::GAP);
        self.changed.mark(slots);
    }

    fn take_drawing(&mut self, id: ItemId, sheet: &mut Sheet, is_new: bool) {
        let mut slots = self.items[id].slots.clone();
        self.erase(slots.clone());
        if sheet.instances.len() > slots.len() {
            self.is_scrambled |= !is_new;
            slots = self.instances.len() as u32..(self.instances.len() + sheet.instances.len()) as u32;
            self.changed.mark(self.instances.len()..slots.end as usize);
            self.instances.extend_from_slice(&sheet.instances);
        } else {
            self.instances[slots.start as usize..][..sheet.instances.len()].copy_from_slice(&sheet.instances);
        }
        let item = &mut self.items[id];
        item.slots = slots;
        if item.extras.is_some() || !sheet.holds.is_empty() || !sheet.text.is_empty() {
            let roomy = || Box::new(Extras { holds: Vec::with_capacity(8), text: String::with_capacity(16) });
            let extras = item.extras.get_or_insert_with(|| self.spare_extras.pop().unwrap_or_else(roomy));
            extras.holds.clear();
            extras.holds.append(&mut sheet.holds);
            extras.text.clone_from(&sheet.text);
        }
        sheet.clear();
    }

    fn compact(&mut self) {
        // Items that are in order only move down, so they need no copy.
        if std::mem::take(&mut self.is_scrambled) {
            self.scrambled.extend_from_slice(&self.instances);
        }
        let mut end = 0;
        self.order.retain(|&id| {
            let Some(item) = self.items.get_mut(id) else { return false };
            let (start, slots) = (end, item.slots.start as usize..item.slots.end as usize);
            end += slots.len();
            match self.scrambled.get(slots.clone()) {
                Some(instances) => self.instances[start..end].copy_from_slice(instances),
                None => self.instances.copy_within(slots, start),
            }
            item.slots = start as u32..end as u32;
            true
        });
        self.instances.truncate(end);
        self.scrambled.clear();
    }

    fn write_poses(&mut self, pool: &Flat, projector: &Projector, table: &mut Table) {
        // When most have moved, memory is read faster in order than by the list.
        if std::mem::take(&mut self.all_moved) || self.moved.len() * 2 > self.items.len() {
            self.items.values_mut().for_each(|item| item.write_pose(pool, projector, table));
        } else {
            self.moved.iter().for_each(|&id| {
                self.items.get_mut(id).into_iter().for_each(|item| item.write_pose(pool, projector, table))
            });
        }
        self.moved.clear();
    }
}

/// Changes the items of a [`Pool`](crate::Pool).
///
/// An item is a small drawing with a [`Pose`]. It has no children, layout or input, and costs far less than a node.
///
/// ```
/// use hitstop_core::{Color, Pool, Pose, Rect, Scene, Shape};
///
/// let mut scene = Scene::new();
/// let sparks = scene.add(scene.root(), Pool)?.id();
/// let mut pool = scene.pool(sparks)?;
/// let spark = pool.spawn(Pose::at([10.0, 10.0]), |paint| paint.shape(&Shape::new(Color::WHITE), Rect::centered([4.0, 4.0])))?;
/// pool.set_pose(spark, Pose::at([12.0, 9.0]).opacity(0.5))?;
/// pool.remove(spark)?;
/// # Ok::<(), hitstop_core::Error>(())
/// ```
pub struct PoolMut<'a> {
    items: &'a mut Items,
    table: &'a mut Table,
    painter: Painter<'a>,
    is_shown: bool,
    pin: (&'a mut rustc_hash::FxHashSet<NodeId>, NodeId),
    fault: &'a mut Option<Error>,
}

impl PoolMut<'_> {
    /// Adds an item over the others.
    pub fn spawn(&mut self, pose: Pose, draw: impl FnOnce(&mut Painter)) -> Result<ItemId> {
        // A hidden pool is not synced, so it has to drop its dead here.
        if !self.is_shown && self.items.order.len() > self.items.items.len() * 2 + 64 {
            self.items.compact();
        }
        let row = self.table.allocate()?;
        let id = self.items.items.insert(Item { pose, row, slots: 0..0, is_moved: false, extras: None });
        self.items.order.push(id);
        self.set_pose(id, pose)?;
        self.draw(id, draw, true);
        Ok(id)
    }

    /// Moves an item. This writes no instances.
    #[inline]
    pub fn set_pose(&mut self, id: ItemId, pose: Pose) -> Result<()> {
        let item = self.items.items.get_mut(id).ok_or(Error::Stale)?;
        item.pose = pose;
        self.items.has_turned |= pose.rotation != 0.0;
        if pose.world.is_some() && !std::mem::replace(&mut self.items.has_anchors, true) {
            self.pin.0.insert(self.pin.1);
        }
        if self.is_shown && !std::mem::replace(&mut item.is_moved, true) {
            self.items.moved.push(id);
        }
        Ok(())
    }

    /// Draws an item afresh, at the same place in the order.
    pub fn repaint(&mut self, id: ItemId, draw: impl FnOnce(&mut Painter)) -> Result<()> {
        self.items.items.get(id).ok_or(Error::Stale)?;
        self.draw(id, draw, false);
        Ok(())
    }

    /// Removes an item.
    pub fn remove(&mut self, id: ItemId) -> Result<()> {
        self.items.remove(id, self.table).then_some(()).ok_or(Error::Stale)
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.items.clear(self.table);
    }

    fn draw(&mut self, id: ItemId, draw: impl FnOnce(&mut Painter), is_new: bool) {
        self.painter.row = self.items.items[id].row;
        draw(&mut self.painter);
        if let Some(fault) = self.painter.sheet.fault.take() {
            *self.fault = Some(fault);
        }
        self.items.take_drawing(id, self.painter.sheet, is_new);
    }
}

impl Scene {
    /// Gives a pool's items to change.
    pub fn pool(&mut self, id: NodeId) -> Result<PoolMut<'_>> {
        self.find(id)?;
        let parameters = self.parameters_row(id);
        self.mark_unpainted(id);
        let node = &mut self.nodes[id];
        let Body::Pool(items) = &mut node.body else { return Err(Error::WrongKind("a pool")) };
        let painter = Painter {
            sheet: &mut self.sheet,
            atlas: &mut self.atlas,
            row: RowId::NONE,
            parameters,
            detail: self.screen.scale,
            materials: self.materials.len(),
        };
        let pin = (&mut self.pinned, id);
        Ok(PoolMut { items, table: &mut self.table, painter, is_shown: node.flat.shown, pin, fault: &mut self.fault })
    }

    /// Copies a pool's changes to the table and the stream. Its span keeps spare room, so most births only append.
    pub(super) fn sync_pool(&mut self, id: NodeId, after: Option<SpanId>) {
        let node = &mut self.nodes[id];
        let Body::Pool(items) = &mut node.body else { return };
        items.write_poses(&node.flat, &self.projector, &mut self.table);

        let room = node.span.map_or(0, |span| self.stream.span(span).slots.len());
        let mostly_dead = items.order.len() > items.items.len() * 2 + 64;
        match node
            .span
            .filter(|_| items.instances.len() <= room && !items.is_scrambled && !mostly_dead && items.is_stored)
        {
            Some(span) => items
                .changed
                .drain(items.instances.len(), 0, |slots| self.stream.patch(span, slots.start, &items.instances[slots])),
            None => {
                items.compact();
                items.changed.clear();
                let wanted = items.instances.len() * 3 / 2 + 8;
                let len = if (wanted * 5 / 6..wanted * 4).contains(&room) { room } else { wanted };
                let stored = self.stream.store(&mut node.span, after, id, &items.instances, len);
                items.is_stored = true;
                if self.report(stored).is_none() {
                    self.starved.insert(id);
                }
            }
        }
    }
}
