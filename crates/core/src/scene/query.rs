//! Reading a scene.

use glam::Vec2;

use super::{Body, Node, NodeId, Scene};
use crate::{Color, Rect, Result};

/// Reads one node. Sizes and places are those of the last [`Scene::update`] or [`Scene::settle`].
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    scene: &'a Scene,
    node: &'a Node,
}

impl<'a> NodeRef<'a> {
    /// Its width and height, before scaling.
    pub fn size(self) -> Vec2 {
        self.node.resolved.size
    }

    /// The upright rectangle round it, on the canvas.
    pub fn bounds(self) -> Rect {
        let Rect { min, max } = self.node.resolved.pixel_bounds();
        Rect { min: min / self.scene.view.screen.scale, max: max / self.scene.view.screen.scale }
    }

    /// A point of the canvas, measured in the node's own units from its top left. On a plane of the world, it is NaN
    /// above the horizon.
    pub fn to_local(self, at: impl Into<Vec2>) -> Vec2 {
        self.node.resolved.local(at.into() * self.scene.view.screen.scale)
    }

    /// Its opacity with its ancestors'. Zero if it is hidden or behind the camera.
    pub fn opacity(self) -> f32 {
        if self.node.resolved.shown && !self.node.resolved.is_cut_off() { self.node.resolved.opacity } else { 0.0 }
    }

    /// Its tint with its ancestors'.
    pub fn tint(self) -> Color {
        self.node.resolved.tint
    }

    /// Its string, if it is a text.
    pub fn text(self) -> Option<&'a str> {
        if let Body::Text(label) = &self.node.body { Some(&label.text.string) } else { None }
    }

    /// Whether it is more than a group or a layer.
    pub fn has_content(self) -> bool {
        !matches!(self.node.body, Body::Group | Body::Layer(_))
    }

    /// How it arranges its children, if it does.
    pub fn layout(self) -> Option<&'a crate::Layout> {
        self.node.layout_state.as_ref()?.layout.as_ref()
    }

    /// Its parent. A layer has none.
    pub fn parent(self) -> Option<NodeId> {
        if self.node.parent == self.scene.tree.top { None } else { Some(self.node.parent) }
    }

    /// Its children, in paint order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = NodeId> + 'a {
        self.node.children.values().copied()
    }
}

/// What a scene holds, and how much work it has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneStats {
    /// Nodes now, with the layers.
    pub nodes: usize,
    /// Glyphs, images and gradients in the atlas now.
    pub atlas_entries: usize,
    /// Bytes of the atlas that those take.
    pub atlas_bytes_used: usize,
    /// Bytes of the whole atlas texture.
    pub atlas_bytes: usize,
    /// Bytes of the instance stream and the transform table.
    pub buffer_bytes: usize,
    /// Instances ever written.
    pub instances_written: u64,
    /// Transforms ever written.
    pub transforms_written: u64,
    /// Times that a node has been measured or arranged for a layout.
    pub nodes_laid_out: u64,
    /// Glyphs ever rasterised or made into distance fields.
    pub glyphs_made: u64,
    /// Times that a node has been placed, told of a new size, or compared with another for its order.
    pub nodes_visited: u64,
    /// Pixels ever worked out for smaller copies of images.
    pub pixels_resampled: u64,
}

impl Scene {
    /// Gives a node to read.
    pub fn node(&self, id: NodeId) -> Result<NodeRef<'_>> {
        Ok(NodeRef { scene: self, node: self.find(id)? })
    }

    /// The layers, in paint order.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.nodes[self.tree.top].children.values().copied()
    }

    /// The string of every text node and pool item that could be seen at the last update, in paint order.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::new();
        let mut waiting: Vec<NodeId> = self.layers().rev().collect();
        while let Some(id) = waiting.pop() {
            let node = &self.nodes[id];
            if !node.resolved.shown || node.resolved.opacity == 0.0 {
                continue;
            }
            match &node.body {
                Body::Text(label) if !label.text.string.is_empty() && !node.resolved.is_cut_off() => {
                    texts.push(label.text.as_str())
                }
                Body::Pool(items) => texts.extend(items.texts(&self.store.table)),
                _ => {}
            }
            waiting.extend(node.children.values().rev());
        }
        texts
    }

    /// What the scene holds, and how much work it has done.
    pub fn stats(&self) -> SceneStats {
        SceneStats {
            nodes: self.nodes.len() - 1,
            atlas_entries: self.store.atlas.len(),
            atlas_bytes_used: self.store.atlas.texels_in_use() * 4,
            atlas_bytes: self.store.atlas.bytes(),
            buffer_bytes: size_of_val(&*self.store.stream.slots) + size_of_val(&*self.store.table.rows),
            instances_written: self.store.stream.written,
            transforms_written: self.store.table.written,
            nodes_laid_out: self.counters.nodes_laid_out,
            glyphs_made: self.assets.fonts.glyphs_made,
            nodes_visited: self.counters.nodes_visited,
            pixels_resampled: self.store.atlas.pixels_resampled,
        }
    }
}

impl std::fmt::Debug for NodeRef<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("NodeRef").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}
