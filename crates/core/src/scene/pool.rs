//! Changing a pool's items, and bringing the table and the stream up to date with them.

use super::{
    Body, ItemId, NodeId, Pose, Scene,
    items::Items,
    pose::{DeepPlacer, Placer},
    resolved::Resolved,
    settle::fine_detail,
};
use crate::{
    Error, Painter, Result,
    store::{
        stream::SpanId,
        table::{RowId, Table},
    },
    viewport::Screen,
};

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
    fault: &'a mut Option<Error>,
}

impl PoolMut<'_> {
    /// Adds an item over the others.
    pub fn spawn(&mut self, pose: Pose, draw: impl FnOnce(&mut Painter)) -> Result<ItemId> {
        // A hidden pool is not synced, so it has to drop its dead here.
        if !self.is_shown && self.items.is_mostly_dead() {
            self.items.compact();
        }
        let (id, index) = self.items.push(pose.into(), self.table.allocate()?);
        self.draw(index, draw, true);
        Ok(id)
    }

    /// Moves an item. This writes no instances.
    #[inline(always)]
    pub fn set_pose(&mut self, id: ItemId, pose: Pose) -> Result<()> {
        let Some(index) = self.items.index_of(id) else { return Err(Error::Stale) };
        self.items.set_pose(index, pose.into());
        Ok(())
    }

    /// Draws an item afresh, at the same place in the order.
    pub fn repaint(&mut self, id: ItemId, draw: impl FnOnce(&mut Painter)) -> Result<()> {
        let Some(index) = self.items.index_of(id) else { return Err(Error::Stale) };
        self.draw(index, draw, false);
        Ok(())
    }

    /// Removes an item.
    pub fn remove(&mut self, id: ItemId) -> Result<()> {
        if self.items.remove(id, self.table) { Ok(()) } else { Err(Error::Stale) }
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.items.clear(self.table);
    }

    fn draw(&mut self, index: usize, draw: impl FnOnce(&mut Painter), is_new: bool) {
        self.painter.row = self.items.row(index);
        self.painter.figure_detail = self.items.figure_detail.filter(|_| self.items.is_unscaled(index));
        draw(&mut self.painter);
        if let Some(fault) = self.painter.output.fault.take() {
            *self.fault = Some(fault);
        }
        self.items.take_drawing(index, self.painter.output, is_new);
    }
}

impl Scene {
    /// Gives a pool's items to change.
    #[inline]
    pub fn pool(&mut self, id: NodeId) -> Result<PoolMut<'_>> {
        // A crowd asks for the same few pools hundreds of times in a frame.
        let node = self.find(id)?;
        if !node.is_unpainted || node.parameters == RowId::NONE {
            self.parameters_row(id);
            self.mark_unpainted(id);
        }
        let node = &mut self.nodes[id];
        let Body::Pool(items) = &mut node.body else { return Err(Error::WrongKind { wanted: "a pool" }) };
        if items.is_empty() {
            // One that is not shown may not have been placed yet. A wrong guess is mended when it is synced.
            let screen = &self.view.screen;
            items.figure_detail =
                if node.resolved.shown { figure_detail(&node.resolved, screen) } else { Some(screen.scale) };
        }
        let painter = Painter {
            output: &mut self.paint_output,
            atlas: &mut self.store.atlas,
            row: RowId::NONE,
            parameters: node.parameters,
            detail: self.view.screen.scale,
            figure_detail: None,
            grid: self.view.screen.grid,
            is_in_pool: true,
            materials: &self.assets.materials,
            host_slots: &self.assets.host_textures,
        };
        Ok(PoolMut {
            items,
            table: &mut self.store.table,
            painter,
            is_shown: node.resolved.shown,
            fault: &mut self.pending.fault,
        })
    }

    /// Copies a pool's changes to the table and the stream. Its span keeps spare room, so most births only append.
    pub(super) fn sync_pool(&mut self, id: NodeId, after: Option<SpanId>) {
        let node = &mut self.nodes[id];
        let Body::Pool(items) = &mut node.body else { return };
        let figure_detail = figure_detail(&node.resolved, &self.view.screen);
        if figure_detail != items.figure_detail {
            items.redraw_fine_figures(&mut Painter {
                output: &mut self.paint_output,
                atlas: &mut self.store.atlas,
                row: RowId::NONE,
                parameters: node.parameters,
                detail: self.view.screen.scale,
                figure_detail,
                grid: self.view.screen.grid,
                is_in_pool: true,
                materials: &self.assets.materials,
                host_slots: &self.assets.host_textures,
            });
        }
        let had_anchors = items.kinds.has_anchors();
        let (projector, rare) = (self.view.projector, node.place.rare());
        if rare.sorts_by_depth && projector.depth_order.is_some() {
            items.sort_by_depth(&projector);
        }
        if let Some(placer) = DeepPlacer::new(&node.resolved, projector, self.view.screen.scale, rare.falloff) {
            if let Err(fault) = items.write_deep_poses(&placer, &mut self.store.table) {
                self.pending.fault = Some(fault);
            }
        } else {
            items.write_poses(Placer::new(&node.resolved, projector), &mut self.store.table);
        }
        if items.kinds.has_anchors() && !had_anchors {
            self.view.pinned.insert(id);
        }
        let room = self.store.stream.room_for(node.span);
        let is_patched = match node.span {
            Some(span) if !items.is_mostly_dead() => items.slots.patch(&mut self.store.stream, span, room),
            _ => false,
        };
        if !is_patched {
            items.compact();
            let mut contents = items.slots.for_storing(room);
            let roomy = roomy_len(contents.len, self.store.stream.len_of(node.span));
            contents.len = roomy.min(self.store.stream.slots_for(node.span)).max(contents.len);
            self.store.stream.store(&mut node.span, after, id, contents);
        }
        if items.slots.left_out() > 0 {
            self.wait_for_instances(id);
        }
    }
}

/// On a plane a pixel has no one size.
fn figure_detail(pool: &Resolved, screen: &Screen) -> Option<f32> {
    pool.plane().is_none().then(|| fine_detail(pool, screen))
}

/// A length for a pool's span, with room to spare. One that is near enough stays, so that its neighbours need not move.
fn roomy_len(needed: usize, current: usize) -> usize {
    let wanted = needed * 3 / 2 + 8;
    if (wanted * 5 / 6..wanted * 4).contains(&current) { current } else { wanted }
}

impl std::fmt::Debug for PoolMut<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("PoolMut").finish_non_exhaustive()
    }
}
