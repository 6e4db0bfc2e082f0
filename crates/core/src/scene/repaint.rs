//! Paints the nodes whose content or size has changed, and puts their instances at the right place in the stream.

use glam::Vec2;

use super::{Body, NodeId, Scene};
use crate::{
    Error, Painter, Rect, limits,
    paint::instance::Instance,
    store::{
        stream::{Neighbours, SpanContents, SpanId},
        table::{RowId, ZERO_ROW},
    },
};

impl Scene {
    #[inline]
    pub(super) fn mark_unpainted(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if !node.is_unpainted {
            node.is_unpainted = true;
            self.pending.unpainted.push(id);
        }
    }

    /// The row of a node's material parameters. Its instances name that row, so a new one means a repaint.
    pub(super) fn parameters_row(&mut self, id: NodeId) -> RowId {
        if self.nodes[id].parameters == RowId::NONE {
            let row = self.store.table.allocate();
            self.nodes[id].parameters = self.report(row).unwrap_or_default();
            self.store.table.set(self.nodes[id].parameters, ZERO_ROW);
            self.mark_unpainted(id);
        }
        self.nodes[id].parameters
    }

    /// Paints what has changed, and then what was waiting for room, if that has made some.
    pub(super) fn paint_changes(&mut self) {
        self.paint_unpainted();
        if self.pending.starved.is_empty() {
            return;
        }
        let atlas_has_room = self.store.atlas.sweep();
        let stream_has_room = self.store.stream.has_shrunk();
        if atlas_has_room || stream_has_room {
            for id in std::mem::take(&mut self.pending.starved) {
                self.mark_unpainted(id);
            }
            self.paint_unpainted();
        }
    }

    /// Reports that the stream has no room for all of a node, and tries it again when there is more.
    pub(super) fn wait_for_instances(&mut self, id: NodeId) {
        self.pending.fault = Some(Error::limit("instances", limits::INSTANCES));
        self.pending.starved.insert(id);
        self.store.stream.note_refusal();
    }

    /// Lets `edit` change every instance that has been painted. Pool items cannot be painted again.
    pub(super) fn rewrite_instances(&mut self, edit: impl Fn(&mut Instance)) {
        self.store.stream.rewrite(&edit);
        for (_, node) in self.nodes.iter_mut() {
            if let Body::Pool(items) = &mut node.body {
                for instance in items.slots.instances_mut() {
                    edit(instance);
                }
            }
        }
    }

    fn paint_unpainted(&mut self) {
        let mut unpainted = std::mem::take(&mut self.pending.unpainted);
        unpainted.retain(|&id| !self.paint_in_place(id));

        // The rest need a place in the stream. In paint order, most follow the one before.
        let mut comparisons = 0;
        unpainted.sort_unstable_by(|&a, &b| {
            comparisons += 1;
            self.paint_order(a, b)
        });
        let mut last_place: Option<Neighbours> = None;
        for id in unpainted.drain(..) {
            let mut is_earlier = |other: NodeId| {
                comparisons += 1;
                self.paint_order(other, id).is_lt()
            };
            let mut place = match last_place {
                Some(place) if !place.later.is_some_and(&mut is_earlier) => place,
                _ => self.store.stream.neighbours(is_earlier),
            };
            if let Some(span) = self.paint(id, place.earlier) {
                place.earlier = Some(span);
            }
            last_place = Some(place);
        }
        self.counters.nodes_visited += comparisons;
        debug_assert!(self.pending.unpainted.is_empty(), "painting a node leaves no other unpainted");
        self.pending.unpainted = unpainted;
    }

    /// Deals with a node unless it needs a new span, and says whether it has.
    fn paint_in_place(&mut self, id: NodeId) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return true };
        node.is_unpainted = false;
        if !node.resolved.shown {
            return true;
        }
        if node.span.is_some() {
            self.paint(id, None);
            return true;
        }
        if let Body::Pool(items) = &mut node.body
            && items.is_empty()
        {
            // It needs no span, but may still hold dead items.
            items.clear(&mut self.store.table);
            return true;
        }
        false
    }

    /// Paints a node into its own span, or into a new one that follows `after`. One that draws nothing has no span.
    fn paint(&mut self, id: NodeId, after: Option<SpanId>) -> Option<SpanId> {
        debug_assert!(self.nodes[id].resolved.shown, "a hidden node has nothing in the stream");
        if matches!(self.nodes[id].body, Body::Pool(_)) {
            self.sync_pool(id, after);
        } else {
            self.draw_body(id);
            self.store_drawing(id, after);
        }
        let node = &self.nodes[id];
        let span = node.span?;
        self.store.stream.set_traits(span, node.traits(&self.view.screen));
        Some(span)
    }

    /// Moves what has been drawn into the node's span, as far as the stream has room.
    fn store_drawing(&mut self, id: NodeId, after: Option<SpanId>) {
        let node = &mut self.nodes[id];
        node.holds.clone_from(&self.paint_output.holds);
        let drawn = self.paint_output.instances.as_slice();
        let len = drawn.len().min(self.store.stream.room_for(node.span));
        self.store.stream.store(&mut node.span, after, id, SpanContents { instances: &drawn[..len], taken: len, len });
        if len < drawn.len() {
            self.wait_for_instances(id);
        }
        self.paint_output.clear();
        if let Some(fault) = self.paint_output.fault.take() {
            self.pending.fault = Some(fault);
            self.pending.starved.insert(id);
        }
    }

    fn draw_body(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        let size = node.resolved.size;
        let detail = node.detail;
        let mut painter = Painter {
            output: &mut self.paint_output,
            atlas: &mut self.store.atlas,
            row: node.row,
            parameters: node.parameters,
            detail,
            figure_detail: detail.is_finite().then_some(detail),
            grid: self.view.screen.grid,
            is_in_pool: false,
            materials: &self.assets.materials,
            host_slots: &self.assets.host_textures,
        };
        let rect = Rect::new(Vec2::ZERO, size);
        match &mut node.body {
            Body::Group | Body::Layer(_) | Body::Pool(_) => {}
            Body::Shape(shape) => painter.shape(shape, rect),
            Body::Picture(picture) => painter.picture(picture, rect),
            Body::Figure(figure) => painter.figure(figure, rect),
            Body::Text(label) => {
                label.bitmaps = None;
                painter.output.fault = label.shape(&mut self.assets.fonts, Some(size.x)).err();
                let Some(shaped) = &label.shaped else { return };
                let corner = (size - shaped.size) * Vec2::new(shaped.lean, 0.5);
                let style = &label.text.style;
                if style.is_display || painter.grid > 0.0 {
                    let (glyphs, outcome) = self.assets.fonts.display_glyphs(painter.atlas, shaped, style);
                    painter.output.fault = outcome.err();
                    painter.display_glyphs(
                        glyphs.iter().map(|glyph| (glyph, corner)),
                        style,
                        Rect::new(corner, shaped.size),
                    );
                } else {
                    let corner = ((corner + shaped.offset) * detail).round().clamp(Vec2::splat(-1e7), Vec2::splat(1e7));
                    self.counters.labels_painted += 1;
                    label.painting = self.counters.labels_painted;
                    label.bitmaps = painter.reading_glyphs(&mut self.assets.fonts, shaped, style.fill.ends[0], corner);
                }
            }
        }
    }
}
