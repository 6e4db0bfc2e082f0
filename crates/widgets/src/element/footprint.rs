//! The parts of the canvas that some nodes cover.

use hitstop_core::{NodeId, Rect, Scene};

/// Anything fainter hides nothing.
const FAINT: f32 = 0.1;
/// Anything that covers more of the canvas is a backdrop, which cannot be avoided.
const BACKDROP: f32 = 0.25;
/// A screen of more pieces than this is a menu, and no longer a HUD.
const MOST_RECTS: usize = 256;

/// Adds the rectangles of a node and all under it. One widget's nodes come together, so those that touch are joined.
pub(super) fn gather(scene: &Scene, id: NodeId, rects: &mut Vec<Rect>) {
    let Ok(node) = scene.node(id) else { return };
    if node.opacity() < FAINT || rects.len() == MOST_RECTS {
        return;
    }
    let bounds = node.bounds();
    let area = bounds.size().element_product();
    if node.has_content() && area > 0.0 && area < scene.canvas_size().element_product() * BACKDROP {
        match rects.last_mut() {
            Some(last) if last.overlaps(bounds) => *last = last.union(bounds),
            _ => rects.push(bounds),
        }
    }
    for child in node.children() {
        gather(scene, child, rects);
    }
}
