//! Works out each moved node's size, transform, opacity and clip, and writes its row of the table.

use glam::{Affine2, Mat2, Vec2};

use super::{
    Body, NodeId, Scene, Space,
    node::{Clip, Flat, Pin},
};
use crate::{Rect, error::within, limits, paint::pack_radii, store::table::RowId};

impl Scene {
    #[inline]
    pub(super) fn mark_moved(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if !std::mem::replace(&mut node.is_moved, true) {
            self.moved.push((0, id));
        }
    }

    /// Brings sizes and places up to date without painting, so that they can be read at once.
    pub fn settle(&mut self) {
        if self.moved.is_empty() && !self.input.is_stale {
            return;
        }
        let mut moved = std::mem::take(&mut self.moved);
        moved.retain_mut(|(depth, id)| self.nodes.get(*id).map(|node| *depth = node.depth).is_some());
        moved.sort_unstable_by_key(|&(depth, _)| depth);
        for (_, id) in moved.drain(..) {
            if self.nodes[id].is_moved {
                let parent = self.parent_flat(id);
                self.flatten(id, &parent);
            }
        }
        self.moved = moved;
        self.refresh_input();
    }

    /// Takes a subtree out of the stream.
    pub(super) fn hide(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        if std::mem::replace(&mut node.flat.shown, false) {
            if let Some(span) = node.span.take() {
                self.stream.remove(span);
            }
            node.holds.clear();
            self.each_child(id, Self::hide);
        }
    }

    fn parent_flat(&self, id: NodeId) -> Flat {
        let node = &self.nodes[id];
        let Body::Layer(space) = node.body else { return self.nodes[node.parent].flat };
        let area = if space == Space::Screen { self.screen.safe } else { Rect::new(Vec2::ZERO, self.screen.pixels) };
        let to_pixels = Affine2::from_mat2_translation(Mat2::from_diagonal(Vec2::splat(self.screen.scale)), area.min);
        let size = if space == Space::World { Vec2::ZERO } else { area.size() / self.screen.scale };
        Flat { to_pixels, size, shown: true, ..Flat::HIDDEN }
    }

    fn flatten(&mut self, id: NodeId, parent: &Flat) {
        let node = &mut self.nodes[id];
        node.is_moved = false;
        self.nodes_visited += 1;
        if !(parent.shown && node.place.visible) {
            return self.hide(id);
        }
        let (slot, size) = self.arrange(id, parent.size);
        let mut flat = self.place(id, parent, slot, size);
        flat.clip = self.clip(id, &flat);

        let scale = self.screen.scale;
        let node = &mut self.nodes[id];
        let detail = match &node.body {
            Body::Picture(_) => picture_detail(flat.to_pixels.matrix2),
            Body::Text(label) if !label.text.style.is_display => scale,
            _ => 1.0,
        };
        let old = std::mem::replace(&mut node.flat, flat);
        let is_stale = std::mem::replace(&mut node.detail, detail) != detail || !old.shown || old.size != size;
        match &mut node.body {
            Body::Group | Body::Layer(_) => {}
            Body::Pool(items) => items.mark_all_moved(),
            Body::Text(label) if !label.text.style.is_display && flat.is_unscaled(scale) => {
                let on_pixel = Affine2 { translation: flat.to_pixels.translation.round(), ..flat.to_pixels };
                self.table.set(node.row, Flat { to_pixels: on_pixel, ..flat }.row());
            }
            _ => self.table.set(node.row, flat.row()),
        }
        if let Some(span) = node.span {
            self.stream.set_traits(span, node.traits(scale));
        }
        let is_leaf = node.children.is_empty();
        if is_stale && node.body.draws() || matches!(node.body, Body::Pool(_)) {
            self.mark_unpainted(id);
        }
        if !is_leaf {
            self.each_child(id, |scene, child| scene.flatten(child, &flat));
        }
    }

    /// `slot` is the corner that the parent's layout gave, if it has one.
    fn place(&self, id: NodeId, parent: &Flat, slot: Option<Vec2>, size: Vec2) -> Flat {
        let place = &self.nodes[id].place;
        let mut opacity = parent.opacity * place.opacity;
        let (base, start) = match place.pin {
            None => (parent.to_pixels, slot.map_or(place.anchor * parent.size, |corner| corner + place.pivot * size)),
            Some(pin @ (Pin::Facing(point) | Pin::Ground(point))) => {
                let axes = if pin == Pin::Facing(point) {
                    parent.to_pixels.matrix2
                } else {
                    self.projector.ground_axes(point)
                };
                let origin = self.projector.pixel(point);
                opacity *= f32::from(origin.is_some());
                (origin.map_or(Affine2::IDENTITY, |origin| Affine2::from_mat2_translation(axes, origin)), Vec2::ZERO)
            }
        };
        let axes = turned(place.scale, place.rotation);
        let local = Affine2::from_mat2_translation(axes, start + place.position - axes * (place.pivot * size));
        Flat {
            to_pixels: base * local,
            size,
            opacity,
            tint: parent.tint.times(place.tint),
            snap: place.snap.unwrap_or(parent.snap),
            additive: parent.additive || place.additive,
            ..*parent
        }
    }

    /// Upright square clips become one rectangle. The others also join a chain that the shader walks.
    fn clip(&mut self, id: NodeId, flat: &Flat) -> Clip {
        let Some(radii) = self.nodes[id].place.clip else { return flat.clip };
        let mut rows = self.nodes[id].clip_rows;
        let allocated = rows.iter_mut().try_for_each(|row| self.table.ensure(row));
        self.nodes[id].clip_rows = rows;
        if self.report(allocated).is_none() {
            return flat.clip;
        }

        let (above, links) = flat.clip.shaped;
        let reach = Some(flat.pixel_bounds()).filter(|reach| reach.has_area());
        let is_shaped = reach.is_some()
            && (radii != [0.0; 4] || !flat.is_upright())
            && self
                .report(within(usize::from(links) + 1, limits::SHAPED_CLIPS, "nested rounded or turned clips"))
                .is_some();
        let reach = reach.unwrap_or_default().grown(f32::from(is_shaped));
        let on_pixels = |corner: Vec2| (corner + 0.501).floor();
        let bounds = flat.clip.bounds.intersection(Rect { min: on_pixels(reach.min), max: on_pixels(reach.max) });

        let [row, frame] = rows;
        if is_shaped {
            let to_centered = Affine2::from_translation(flat.size * -0.5) * flat.to_pixels.inverse();
            let [a, b, c, d, x, y] = to_centered.to_cols_array();
            self.table.set(frame, [a, b, c, d, x, y, flat.size.x * 0.5, flat.size.y * 0.5].map(f32::to_bits));
        }
        let [left, top, right, bottom] = bounds.edges().map(f32::to_bits);
        let [upper, lower] = pack_radii(radii, flat.size);
        let frame = if is_shaped { frame } else { RowId::NONE };
        self.table.set(row, [left, top, right, bottom, upper, lower, frame.0, above.0]);
        Clip { row, bounds, shaped: if is_shaped { (row, links + 1) } else { (above, links) } }
    }
}

fn turned(scale: Vec2, radians: f32) -> Mat2 {
    if radians == 0.0 { Mat2::from_diagonal(scale) } else { Mat2::from_scale_angle(scale, radians) }
}

/// The scale, rounded up to a power of √2, so that a picture that grows or shrinks is stored again only now and then.
fn picture_detail(axes: Mat2) -> f32 {
    let scale = axes.x_axis.length().max(axes.y_axis.length());
    if scale > 0.0 { ((scale.log2() * 2.0 - 0.01).ceil().clamp(-24.0, 24.0) * 0.5).exp2() } else { 1.0 }
}
