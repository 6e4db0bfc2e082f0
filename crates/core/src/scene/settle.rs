//! Works out each moved node's size, transform, opacity and clip, and writes its row of the table.

use glam::{Affine2, Mat2, Vec2};

use super::{
    Body, NodeId, Scene, Space,
    arrange::Arranged,
    node::ClipRows,
    placement::Pin,
    resolved::{Clip, Resolved},
    state::Moved,
};
use crate::{
    Rect, Result,
    error::within,
    limits,
    paint::pack_radii,
    store::table::{Row, RowId},
};

impl Scene {
    #[inline]
    pub(super) fn mark_moved(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if !node.is_moved {
            node.is_moved = true;
            self.pending.moved.push(Moved { id, depth: 0 });
        }
    }

    /// Brings sizes and places up to date without painting, so that they can be read at once.
    pub fn settle(&mut self) {
        if self.pending.moved.is_empty() && !self.input.is_stale {
            return;
        }
        let mut moved = std::mem::take(&mut self.pending.moved);
        moved.retain_mut(|entry| {
            let Some(node) = self.nodes.get(entry.id) else { return false };
            entry.depth = node.depth;
            true
        });
        // Parents come first, and resolve all that is under them, so no node is resolved twice.
        moved.sort_unstable_by_key(|entry| entry.depth);
        for Moved { id, .. } in moved.drain(..) {
            if self.nodes[id].is_moved {
                let parent = self.inherited(id);
                self.resolve(id, &parent);
            }
        }
        debug_assert!(self.pending.moved.is_empty(), "resolving a node moves no other");
        self.pending.moved = moved;
        self.refresh_input();
    }

    /// Takes a subtree out of the stream.
    pub(super) fn hide(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if !node.resolved.shown {
            debug_assert!(node.span.is_none(), "a hidden node has nothing in the stream");
            return;
        }
        node.resolved.shown = false;
        if let Some(span) = node.span.take() {
            self.store.stream.remove(span);
        }
        node.holds.clear();
        self.each_child(id, Self::hide);
    }

    /// What a node starts from. For a layer, that is its part of the screen.
    fn inherited(&self, id: NodeId) -> Resolved {
        let node = &self.nodes[id];
        let Body::Layer(space) = node.body else { return self.nodes[node.parent].resolved };
        let screen = &self.view.screen;
        let area = if space == Space::Screen { screen.safe } else { Rect::new(Vec2::ZERO, screen.pixels) };
        let to_pixels = Affine2::from_mat2_translation(Mat2::from_diagonal(Vec2::splat(screen.scale)), area.min);
        let size = if space == Space::World { Vec2::ZERO } else { area.size() / screen.scale };
        Resolved { to_pixels, size, shown: true, ..Resolved::HIDDEN }
    }

    /// Brings a node and all under it up to date.
    fn resolve(&mut self, id: NodeId, parent: &Resolved) {
        let node = &mut self.nodes[id];
        node.is_moved = false;
        self.counters.nodes_visited += 1;
        if !(parent.shown && node.place.visible) {
            self.hide(id);
            return;
        }
        let Arranged { corner, size } = self.arrange(id, parent.size);
        let mut resolved = self.place(id, parent, corner, size);
        resolved.clip = self.clip(id, &resolved);

        let scale = self.view.screen.scale;
        let node = &mut self.nodes[id];
        let detail = match &node.body {
            Body::Picture(_) => picture_detail(resolved.to_pixels.matrix2),
            Body::Text(label) if !label.text.style.is_display => scale,
            _ => 1.0,
        };
        let is_stale = node.detail != detail || !node.resolved.shown || node.resolved.size != size;
        node.resolved = resolved;
        node.detail = detail;
        match &mut node.body {
            Body::Group | Body::Layer(_) => {}
            Body::Pool(items) => items.mark_all_moved(),
            Body::Text(label) if !label.text.style.is_display && resolved.is_unscaled(scale) => {
                // Bitmaps are sharp only on whole pixels.
                let on_pixel = Affine2 { translation: resolved.to_pixels.translation.round(), ..resolved.to_pixels };
                self.store.table.set(node.row, Resolved { to_pixels: on_pixel, ..resolved }.row());
            }
            _ => self.store.table.set(node.row, resolved.row()),
        }
        if let Some(span) = node.span {
            self.store.stream.set_traits(span, node.traits(scale));
        }
        let is_leaf = node.children.is_empty();
        // A pool's rows are written when it is painted.
        if (is_stale && node.body.draws()) || matches!(node.body, Body::Pool(_)) {
            self.mark_unpainted(id);
        }
        if !is_leaf {
            self.each_child(id, |scene, child| scene.resolve(child, &resolved));
        }
    }

    /// `corner` is where the parent's layout put the node, if it has one.
    fn place(&self, id: NodeId, parent: &Resolved, corner: Option<Vec2>, size: Vec2) -> Resolved {
        let place = &self.nodes[id].place;
        let mut opacity = parent.opacity * place.opacity;
        let base = match place.pin {
            None => Some(parent.to_pixels),
            Some(pin) => self.pinned_frame(pin, parent),
        };
        if base.is_none() {
            opacity = 0.0;
        }
        let start = match (place.pin, corner) {
            (Some(_), _) => Vec2::ZERO,
            (None, Some(corner)) => corner + place.pivot * size,
            (None, None) => place.anchor * parent.size,
        };
        let axes = turned(place.scale, place.rotation);
        let local = Affine2::from_mat2_translation(axes, start + place.position - axes * (place.pivot * size));
        Resolved {
            to_pixels: base.unwrap_or(Affine2::IDENTITY) * local,
            size,
            opacity,
            tint: parent.tint.times(place.tint),
            snap: place.snap.unwrap_or(parent.snap),
            additive: parent.additive || place.additive,
            ..*parent
        }
    }

    /// What a pinned node is placed in, in place of its parent. `None` behind the camera.
    fn pinned_frame(&self, pin: Pin, parent: &Resolved) -> Option<Affine2> {
        let (point, axes) = match pin {
            Pin::Facing(point) => (point, parent.to_pixels.matrix2),
            Pin::Ground(point) => (point, self.view.projector.ground_axes(point)),
        };
        Some(Affine2::from_mat2_translation(axes, self.view.projector.pixel(point)?))
    }

    /// Upright square clips become one rectangle. The others also join a chain that the shader walks.
    fn clip(&mut self, id: NodeId, resolved: &Resolved) -> Clip {
        let above = resolved.clip;
        let Some(radii) = self.nodes[id].place.clip else { return above };
        let rows = self.clip_rows(id);
        let Some(rows) = self.report(rows) else { return above };

        let mut reach = resolved.pixel_bounds();
        let mut is_shaped = false;
        if !reach.has_area() {
            reach = Rect::default();
        } else if radii != [0.0; 4] || !resolved.is_upright() {
            let links = usize::from(above.shaped_count) + 1;
            is_shaped = self.report(within(links, limits::SHAPED_CLIPS, "nested rounded or turned clips")).is_some();
        }
        if is_shaped {
            // Its edge is antialiased, so the rectangle must not cut it.
            reach = reach.grown(1.0);
        }
        let on_pixels = |corner: Vec2| (corner + 0.501).floor();
        let bounds = above.bounds.intersection(Rect { min: on_pixels(reach.min), max: on_pixels(reach.max) });

        if is_shaped {
            self.store.table.set(rows.frame, frame_row(resolved));
        }
        let [left, top, right, bottom] = bounds.edges().map(f32::to_bits);
        let [upper, lower] = pack_radii(radii, resolved.size);
        let frame = if is_shaped { rows.frame } else { RowId::NONE };
        self.store.table.set(rows.clip, [left, top, right, bottom, upper, lower, frame.0, above.nearest_shaped.0]);
        if is_shaped {
            Clip { row: rows.clip, bounds, nearest_shaped: rows.clip, shaped_count: above.shaped_count + 1 }
        } else {
            Clip { row: rows.clip, bounds, ..above }
        }
    }

    /// A node gets these when it first clips, and keeps them.
    fn clip_rows(&mut self, id: NodeId) -> Result<ClipRows> {
        let rows = &mut self.nodes[id].clip_rows;
        self.store.table.ensure(&mut rows.clip)?;
        self.store.table.ensure(&mut rows.frame)?;
        Ok(*rows)
    }
}

/// The transform from pixels to a node's own units, measured from its centre, and then half of its size.
fn frame_row(resolved: &Resolved) -> Row {
    let half = resolved.size * 0.5;
    let to_centered = Affine2::from_translation(-half) * resolved.to_pixels.inverse();
    let [a, b, c, d, x, y] = to_centered.to_cols_array();
    [a, b, c, d, x, y, half.x, half.y].map(f32::to_bits)
}

fn turned(scale: Vec2, radians: f32) -> Mat2 {
    if radians == 0.0 { Mat2::from_diagonal(scale) } else { Mat2::from_scale_angle(scale, radians) }
}

/// The scale, rounded up to a power of √2, so that a picture that grows or shrinks is stored again only now and then.
fn picture_detail(axes: Mat2) -> f32 {
    let scale = axes.x_axis.length().max(axes.y_axis.length());
    if scale > 0.0 { ((scale.log2() * 2.0 - 0.01).ceil().clamp(-24.0, 24.0) * 0.5).exp2() } else { 1.0 }
}
