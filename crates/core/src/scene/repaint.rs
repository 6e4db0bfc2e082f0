//! Paints the nodes whose content or size has changed, and puts their instances at the right place in the stream.

use glam::Vec2;

use super::{Body, NodeId, Scene};
use crate::{
    Painter, Rect,
    store::{stream::SpanId, table::RowId},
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

    /// Whether something has been freed since a node was refused.
    pub(super) fn has_room_again(&mut self) -> bool {
        self.atlas.sweep() | self.stream.has_shrunk()
    }

    pub(super) fn paint_unpainted(&mut self) {
        let mut unpainted = std::mem::take(&mut self.unpainted);
        for id in unpainted.drain(..) {
            match self.nodes.get_mut(id) {
                Some(node) if node.is_unpainted && !node.flat.shown => node.is_unpainted = false,
                Some(node) if node.is_unpainted && node.span.is_some() => _ = self.paint(id, None),
                Some(node) if node.is_unpainted => self.paint_new(id),
                _ => {}
            }
        }
        self.unpainted = unpainted;
    }

    /// Looks back for the span to follow, and paints the new nodes passed on the way, so each is passed only once.
    fn paint_new(&mut self, id: NodeId) {
        if let Body::Pool(items) = &mut self.nodes[id].body
            && items.is_empty()
        {
            items.clear(&mut self.table);
            self.nodes[id].is_unpainted = false;
            return;
        }
        let (mut cursor, mut after) = (Some(id), None);
        while let (Some(at), None) = (cursor, after) {
            after = self.nodes[at].span;
            if after.is_none() && self.nodes[at].is_unpainted && self.nodes[at].flat.shown {
                self.walk.push(at);
            }
            cursor = self.painted_before(at);
        }
        while let Some(next) = self.walk.pop() {
            after = self.paint(next, after).or(after);
        }
    }

    fn painted_before(&self, id: NodeId) -> Option<NodeId> {
        let node = &self.nodes[id];
        let Some((_, &(mut before))) = self.nodes[node.parent].children.range(..node.order).next_back() else {
            return Some(node.parent).filter(|&parent| parent != self.top);
        };
        while let Some((_, &last)) =
            self.nodes[before].children.last_key_value().filter(|_| self.nodes[before].flat.shown)
        {
            before = last;
        }
        Some(before)
    }

    /// Paints a node into its own span, or into a new one that follows `after`.
    fn paint(&mut self, id: NodeId, after: Option<SpanId>) -> Option<SpanId> {
        self.nodes[id].is_unpainted = false;
        if matches!(self.nodes[id].body, Body::Pool(_)) {
            self.sync_pool(id, after);
        } else {
            self.draw_on_sheet(id);
            let node = &mut self.nodes[id];
            node.holds.clone_from(&self.sheet.holds);
            let stored =
                self.stream.store(&mut node.span, after, id, &self.sheet.instances, self.sheet.instances.len());
            self.sheet.clear();
            if let Some(fault) = self.sheet.fault.take().or(stored.err()) {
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
            materials: self.materials.len(),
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
