//! Finds what is at a point.

use glam::Vec2;

use super::{Body, Node, NodeId, Scene, Seat, Sense, resolved::Resolved};
use crate::{
    Image, Rect,
    content::{Source, depth_in_box},
};

impl Scene {
    /// The topmost node at a point of the canvas that takes the pointer, as of the last update. A shape takes it
    /// within its outline, and any other node within its box.
    pub fn hit_test(&self, at: impl Into<Vec2>) -> Option<NodeId> {
        self.topmost(Seat::FIRST, at.into(), Sense::HOVER)
    }

    /// Whether something over a node keeps the pointer from it at a point of the canvas. This is for a widget that
    /// follows the [`pointer`](Self::pointer) itself.
    pub fn is_covered(&self, id: NodeId, at: impl Into<Vec2>) -> bool {
        let Some(blocker) = self.topmost(self.seat_of(id).unwrap_or_default(), at.into(), Sense::BLOCK) else {
            return false;
        };
        self.find(id).is_ok()
            && self.lineage(blocker).all(|ancestor| ancestor != id)
            && self.paint_order(blocker, id).is_gt()
    }

    pub(super) fn topmost(&self, seat: Seat, at: Vec2, sense: Sense) -> Option<NodeId> {
        let pixel = at * self.view.screen.scale;
        let is_hit = |&id: &NodeId| {
            let node = &self.nodes[id];
            node.sense.has(sense)
                && is_on(node, pixel)
                && self.is_reachable(seat, id)
                && self.is_within_clips(id, pixel)
        };
        self.input.sensing.iter().copied().filter(is_hit).max_by(|&a, &b| self.paint_order(a, b))
    }

    fn is_within_clips(&self, id: NodeId, pixel: Vec2) -> bool {
        self.lineage(id).all(|ancestor| {
            let node = &self.nodes[ancestor];
            let is_let_through = |mask: &Image| match &mask.source {
                Source::Pixels(pixels) => pixels.alpha_at(node.resolved.local(pixel) / node.resolved.size) >= 128,
                Source::Host(_) => true,
            };
            node.place.clip.is_none_or(|radii| covers(&node.resolved, pixel, radii))
                && node
                    .place
                    .rare()
                    .mask
                    .as_ref()
                    .is_none_or(|mask| covers(&node.resolved, pixel, [0.0; 4]) && is_let_through(mask))
        })
    }
}

fn is_on(node: &Node, pixel: Vec2) -> bool {
    let resolved = &node.resolved;
    match &node.body {
        _ if !covers(resolved, pixel, [0.0; 4]) => false,
        Body::Shape(shape) => shape.contains(resolved.size, resolved.local(pixel)),
        _ => true,
    }
}

/// Whether a pixel lies in a node's box, with corners of these radii.
fn covers(resolved: &Resolved, pixel: Vec2, radii: [f32; 4]) -> bool {
    let local = resolved.local(pixel);
    Rect::new(Vec2::ZERO, resolved.size).contains(local) && depth_in_box(resolved.size, radii, local) >= 0.0
}
