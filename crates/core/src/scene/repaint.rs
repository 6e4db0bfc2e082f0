//! Paints the nodes whose content or size has changed, and puts their instances at the right place in the stream.

use glam::Vec2;

use super::{Body, NodeId, Scene};
use crate::{
    Error, Painter, Rect, limits,
    paint::instance::Instance,
    store::{
        stream::{Neighbours, SpanContents, SpanId},
        table::RowId,
    },
};

impl Scene {
    #[inline]
    pub(super) fn mark_unpainted(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.nodes[id].is_unpainted, true) {
            self.unpainted.push(id);
        }
    }

    pub(super) fn parameters_row(&mut self, id: NodeId) -> RowId {
        if self.nodes[id].parameters == RowId::NONE {
            let row = self.table.allocate();
            self.nodes[id].parameters = self.report(row).unwrap_or_default();
            self.table.set(self.nodes[id].parameters, [0; 8]);
            self.mark_unpainted(id);
        }
        self.nodes[id].parameters
    }

    /// Paints what has changed, and then what was waiting for room, if that has made some.
    pub(super) fn paint_changes(&mut self) {
        self.paint_unpainted();
        if !self.starved.is_empty() && self.atlas.sweep() | self.stream.has_shrunk() {
            for id in std::mem::take(&mut self.starved) {
                self.mark_unpainted(id);
            }
            self.paint_unpainted();
        }
    }

    /// Reports that the stream has no room for all of a node, and tries it again when there is more.
    pub(super) fn wait_for_instances(&mut self, id: NodeId) {
        self.fault = Some(Error::limit("instances", limits::INSTANCES));
        self.starved.insert(id);
        self.stream.note_refusal();
    }

    /// Lets `edit` change every instance that has been painted. Pool items cannot be painted again.
    pub(super) fn rewrite_instances(&mut self, edit: impl Fn(&mut Instance)) {
        self.stream.rewrite(&edit);
        for (_, node) in self.nodes.iter_mut() {
            if let Body::Pool(items) = &mut node.body {
                items.seats.instances_mut().for_each(&edit);
            }
        }
    }

    fn paint_unpainted(&mut self) {
        let mut unpainted = std::mem::take(&mut self.unpainted);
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
                _ => self.stream.neighbours(is_earlier),
            };
            place.earlier = self.paint(id, place.earlier).or(place.earlier);
            last_place = Some(place);
        }
        self.nodes_visited += comparisons;
        self.unpainted = unpainted;
    }

    /// Deals with a node unless it needs a new span, and says whether it has.
    fn paint_in_place(&mut self, id: NodeId) -> bool {
        let Some(node) = self.nodes.get_mut(id) else { return true };
        node.is_unpainted = false;
        match &mut node.body {
            _ if !node.flat.shown => {}
            _ if node.span.is_some() => _ = self.paint(id, None),
            Body::Pool(items) if items.is_empty() => items.clear(&mut self.table),
            _ => return false,
        }
        true
    }

    /// Paints a node into its own span, or into a new one that follows `after`.
    fn paint(&mut self, id: NodeId, after: Option<SpanId>) -> Option<SpanId> {
        if matches!(self.nodes[id].body, Body::Pool(_)) {
            self.sync_pool(id, after);
        } else {
            self.draw_on_sheet(id);
            let node = &mut self.nodes[id];
            node.holds.clone_from(&self.sheet.holds);
            let drawn = self.sheet.instances.as_slice();
            let fitting = &drawn[..drawn.len().min(self.stream.room_for(node.span))];
            let contents = SpanContents { instances: fitting, taken: fitting.len(), len: fitting.len() };
            self.stream.store(&mut node.span, after, id, contents);
            if fitting.len() < drawn.len() {
                self.wait_for_instances(id);
            }
            self.sheet.clear();
            if let Some(fault) = self.sheet.fault.take() {
                self.fault = Some(fault);
                self.starved.insert(id);
            }
        }
        let node = &self.nodes[id];
        node.span.inspect(|&span| self.stream.set_traits(span, node.traits(self.screen.scale)))
    }

    fn draw_on_sheet(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        let (size, detail) = (node.flat.size, node.detail);
        let mut painter = Painter {
            sheet: &mut self.sheet,
            atlas: &mut self.atlas,
            row: node.row,
            parameters: node.parameters,
            detail,
            materials: &self.materials,
            host_slots: &self.host_textures,
        };
        let rect = Rect::new(Vec2::ZERO, size);
        match &mut node.body {
            Body::Group | Body::Layer(_) | Body::Pool(_) => {}
            Body::Shape(shape) => painter.shape(shape, rect),
            Body::Picture(picture) => painter.picture(picture, rect),
            Body::Figure(figure) => painter.figure(figure, rect),
            Body::Text(label) => {
                painter.sheet.fault = label.shape(&mut self.fonts, Some(size.x)).err();
                let Some(shaped) = &label.shaped else { return };
                let corner = (size - shaped.size) * Vec2::new(shaped.lean, 0.5);
                let style = &label.text.style;
                if style.is_display {
                    let (glyphs, outcome) = self.fonts.display_glyphs(painter.atlas, shaped);
                    painter.sheet.fault = outcome.err();
                    painter.display_glyphs(
                        glyphs.iter().map(|glyph| (glyph, corner)),
                        style,
                        Rect::new(corner, shaped.size),
                    );
                } else {
                    label.corner =
                        ((corner + shaped.offset) * detail).round().clamp(Vec2::splat(-1e7), Vec2::splat(1e7));
                    self.labels_painted += 1;
                    label.painting = self.labels_painted;
                    painter.reading_glyphs(&mut self.fonts, shaped, style.fill.ends[0], label.corner);
                }
            }
        }
    }
}
