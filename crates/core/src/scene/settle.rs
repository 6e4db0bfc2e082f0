//! Works out each moved node's size, transform, opacity and clip, and writes its row of the table.

use glam::{Affine2, Mat2, Vec2, Vec3};

use super::{
    Body, NodeId, Scene, Space,
    arrange::Arranged,
    placement::Pin,
    resolved::Resolved,
    state::{Moved, View},
};
use crate::{
    Falloff, Rect,
    lift::Lift,
    store::table::{RowId, ZERO_ROW},
    viewport::Screen,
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
        node.mask_hold = None;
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
        // What is not pinned to the world lies on the near plane, so nothing hides it.
        let lift = self.depth_test(id).map(|order| Lift::facing(order.nearest()));
        Resolved { to_pixels, lift, tests_depth: lift.is_some(), size, shown: true, ..Resolved::HIDDEN }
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
            Body::Text(_) | Body::Figure(_) if self.view.screen.grid > 0.0 => fine_detail(&resolved, &self.view.screen),
            Body::Picture(_) => picture_detail(resolved.axes(self.view.screen.pixels)),
            Body::Text(label) if !label.text.style.is_display && resolved.plane().is_some() => {
                picture_detail(resolved.axes(self.view.screen.pixels))
            }
            Body::Text(label) if !label.text.style.is_display => scale,
            Body::Text(label) if label.text.has_icons() => fine_detail(&resolved, &self.view.screen),
            Body::Figure(figure) => {
                let detail = fine_detail(&resolved, &self.view.screen);
                let is_fine = resolved.plane().is_none() && figure.is_too_fine_for(resolved.size * detail);
                // Triangles suit every other scale, so scaling them paints nothing.
                if is_fine { detail } else { f32::INFINITY }
            }
            _ => 1.0,
        };
        let is_stale = node.detail != detail || !node.resolved.shown || node.resolved.size != size;
        node.resolved = resolved;
        node.detail = detail;
        let mut has_rows = true;
        if let Some(lift) = resolved.lift
            && node.row != RowId::NONE
        {
            if let Err(fault) = self.store.table.ensure(&mut node.companion) {
                self.pending.fault = Some(fault);
                has_rows = false;
            }
            self.store.table.set(node.companion, lift.companion_row(Some(size), resolved.clip.row));
        }
        match &mut node.body {
            Body::Group | Body::Layer(_) => {}
            Body::Pool(items) => items.mark_all_moved(),
            _ if !has_rows => self.store.table.set(node.row, ZERO_ROW),
            Body::Text(label) if !label.text.style.is_display && resolved.is_unscaled(scale) => {
                // Bitmaps are sharp only on whole pixels.
                let on_pixel = Affine2 { translation: resolved.to_pixels.translation.round(), ..resolved.to_pixels };
                self.store.table.set(node.row, Resolved { to_pixels: on_pixel, ..resolved }.row(node.companion));
            }
            _ => self.store.table.set(node.row, resolved.row(node.companion)),
        }
        if let Some(span) = node.span {
            self.store.stream.set_traits(span, node.traits(&self.view.screen));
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
        let pinned = place.pin.map(|pin| self.pinned(pin, place.rare().falloff, parent));
        let parent = pinned.as_ref().unwrap_or(parent);
        let start = match (place.pin, corner) {
            (Some(_), _) => Vec2::ZERO,
            (None, Some(corner)) => corner + place.pivot * size,
            (None, None) => place.anchor * parent.size,
        };
        let heading = if place.rare().is_pointing { parent.heading } else { 0.0 };
        let axes = turned(place.scale, place.rotation + heading);
        let local = Affine2::from_mat2_translation(axes, start + place.position - axes * (place.pivot * size));
        Resolved {
            to_pixels: parent.to_pixels * local,
            lift: parent.lift.map(|lift| lift.of_child(local)),
            size,
            opacity: parent.opacity * place.opacity,
            tint: parent.tint.times(place.tint),
            snap: place.snap.unwrap_or(parent.snap),
            additive: parent.additive || place.additive,
            ..*parent
        }
    }

    /// What a pinned node is placed in, in place of its parent.
    fn pinned(&self, pin: Pin, falloff: Option<Falloff>, parent: &Resolved) -> Resolved {
        let View { projector, screen, .. } = &self.view;
        let facing = |point: Vec3, pixel: Vec2| {
            let (scale, opacity) = falloff.map_or((1.0, 1.0), |falloff| falloff.at(projector, point));
            Resolved {
                to_pixels: Affine2::from_mat2_translation(parent.facing_axes(screen.scale) * scale, pixel),
                lift: parent.tests_depth.then(|| Lift::facing(projector.buffer_depth(point))),
                opacity: parent.opacity * opacity,
                ..*parent
            }
        };
        let lying = |origin: Vec3, axes: [Vec3; 2]| {
            let (to_pixels, lift) = projector.frame(origin, axes, parent.tests_depth)?;
            Some(Resolved { to_pixels, lift, ..*parent })
        };
        let placed = match pin {
            Pin::Facing(point) => projector.pixel(point).map(|pixel| facing(point, pixel)),
            Pin::Ground(origin) => lying(origin, projector.ground),
            Pin::Plane(origin, axes) => lying(origin, axes),
            Pin::Edge(point, margin) => {
                let (pixel, direction) = projector.edge(point, screen.room_inside(margin));
                // A marker is for what cannot be seen, so nothing hides it.
                let lift =
                    projector.depth_order.filter(|_| parent.tests_depth).map(|order| Lift::facing(order.nearest()));
                Some(Resolved { heading: direction.unwrap_or(Vec2::Y).to_angle(), lift, ..facing(point, pixel) })
            }
        };
        let lift = parent.tests_depth.then_some(Lift::facing(0.0));
        placed.unwrap_or(Resolved { to_pixels: Affine2::IDENTITY, lift, opacity: 0.0, ..*parent })
    }
}

fn turned(scale: Vec2, radians: f32) -> Mat2 {
    if radians == 0.0 { Mat2::from_diagonal(scale) } else { Mat2::from_scale_angle(scale, radians) }
}

/// As [`picture_detail`], but exact for a node that is not scaled, so that a bitmap lies on the pixels.
pub(super) fn fine_detail(resolved: &Resolved, screen: &Screen) -> f32 {
    if resolved.is_unscaled(screen.scale) { screen.scale } else { picture_detail(resolved.axes(screen.pixels)) }
}

/// The scale, rounded up to a power of √2, so that a picture that grows or shrinks is stored again only now and then.
pub(super) fn picture_detail(axes: Mat2) -> f32 {
    let scale = axes.x_axis.length().max(axes.y_axis.length());
    if scale > 0.0 { ((scale.log2() * 2.0 - 0.01).ceil().clamp(-24.0, 24.0) * 0.5).exp2() } else { 1.0 }
}
