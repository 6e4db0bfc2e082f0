//! Adding, removing and reordering nodes.

use std::cmp::Ordering;

use glam::Vec3;

use super::{
    Body, Node, NodeId, NodeMut, Scene, Space,
    node::{ClipRows, SiblingOrder},
    placement::Pin,
};
use crate::{Content, Error, Result, error::within, limits};

impl Scene {
    /// Adds a layer: a node at the top of the tree, which the host can render on its own. Higher z draws later.
    pub fn add_layer(&mut self, space: Space, z: i32) -> Result<NodeId> {
        let mut taken = 0u32;
        for id in self.layers() {
            taken |= 1 << self.nodes[id].layer;
        }
        within(taken.count_ones() as usize + 1, limits::LAYERS, "layers")?;
        Ok(self.insert_layer(space, z, taken.trailing_ones() as u8))
    }

    /// Adds a node over its siblings of the same z, and returns it for setting up.
    pub fn add(&mut self, parent: NodeId, content: impl Into<Content>) -> Result<NodeMut<'_>> {
        within(usize::from(self.find(parent)?.depth) + 1, limits::DEPTH, "levels in the tree")?;
        within(self.nodes.len(), limits::NODES, "nodes")?;
        let mut node = Node { is_protected: self.tree.is_protecting, ..Node::new(Body::new(content.into())?) };
        if node.body.draws() {
            self.store.table.ensure(&mut node.row)?;
        }
        let id = self.nodes.insert(node);
        self.attach(id, parent, 0);
        Ok(NodeMut { scene: self, id })
    }

    /// Gives a node to change.
    #[inline]
    pub fn edit(&mut self, id: NodeId) -> Result<NodeMut<'_>> {
        self.find(id)?;
        Ok(NodeMut { scene: self, id })
    }

    /// Removes a node and all under it. The root, and a HUD's own layers and elements, stay, and are emptied.
    pub fn remove(&mut self, id: NodeId) -> Result<()> {
        self.find(id)?;
        if id == self.tree.root || self.is_out_of_reach(id) {
            return self.remove_children(id);
        }
        self.detach(id);
        self.destroy(id);
        Ok(())
    }

    /// Removes everything under a node, except a HUD's own layers and elements.
    pub fn remove_children(&mut self, id: NodeId) -> Result<()> {
        let children: Vec<NodeId> = self.find(id)?.children.values().copied().collect();
        for child in children {
            self.remove(child)?;
        }
        Ok(())
    }

    /// Protects the nodes and layers that are added while this is on. While it is off, they cannot be removed.
    ///
    /// It is for code that owns a scene and lends it out, as a `Hud` does: on for its own work, and off for the game's.
    #[inline]
    #[doc(hidden)]
    pub fn set_protecting(&mut self, is_on: bool) {
        self.tree.is_protecting = is_on;
    }

    /// Moves a node under another, over its new siblings of the same z.
    pub fn set_parent(&mut self, id: NodeId, parent: NodeId) -> Result<()> {
        let node = self.find(id)?;
        let depth = usize::from(self.find(parent)?.depth);
        if node.parent == self.tree.top {
            return Err(Error::WrongKind { wanted: "movable: a layer has no parent" });
        }
        if self.lineage(parent).any(|ancestor| ancestor == id) {
            return Err(Error::Cycle);
        }
        if node.parent != parent {
            within(depth + self.height(id), limits::DEPTH, "levels in the tree")?;
            let order = self.newest_at(node.order.z);
            self.reorder(id, parent, order);
        }
        Ok(())
    }

    /// The node that a handle from the game names. The top of the tree is out of its reach.
    #[inline]
    pub(super) fn find(&self, id: NodeId) -> Result<&Node> {
        match self.nodes.get(id) {
            Some(node) if id != self.tree.top => Ok(node),
            _ => Err(Error::Stale),
        }
    }

    /// The node, then each ancestor up to its layer. A stale handle gives none.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.nodes.get(id)?.parent)).take_while(|&id| self.find(id).is_ok())
    }

    pub(super) fn paint_order(&self, a: NodeId, b: NodeId) -> Ordering {
        self.tree_order(a, b, |node| node.order)
    }

    /// Parents come before their children, and siblings in order of `key`.
    pub(super) fn tree_order(&self, mut a: NodeId, mut b: NodeId, key: fn(&Node) -> SiblingOrder) -> Ordering {
        let deeper_is_later = self.nodes[a].depth.cmp(&self.nodes[b].depth);
        while a != b {
            let first = &self.nodes[a];
            let second = &self.nodes[b];
            if first.parent == second.parent {
                return key(first).cmp(&key(second));
            }
            if first.depth >= second.depth { a = first.parent } else { b = second.parent }
        }
        deeper_is_later
    }

    pub(super) fn insert_layer(&mut self, space: Space, z: i32, layer: u8) -> NodeId {
        let id =
            self.nodes.insert(Node { layer, is_protected: self.tree.is_protecting, ..Node::new(Body::Layer(space)) });
        self.attach(id, self.tree.top, z);
        if space == Space::World {
            self.nodes[id].place.pin = Some(Pin::Ground(Vec3::ZERO));
            self.view.pinned.insert(id);
        }
        id
    }

    /// Takes the subtree out of the stream, to be painted again at its new place.
    pub(super) fn reorder(&mut self, id: NodeId, parent: NodeId, order: SiblingOrder) {
        self.detach(id);
        self.hide(id);
        self.link(id, parent, order);
    }

    /// Calls `visit` for each child in paint order. It may change anything but the shape of the tree.
    pub(super) fn each_child(&mut self, id: NodeId, mut visit: impl FnMut(&mut Self, NodeId)) {
        let start = self.tree.walk.len();
        self.tree.walk.extend(self.nodes[id].children.values());
        for index in start..self.tree.walk.len() {
            visit(self, self.tree.walk[index]);
        }
        self.tree.walk.truncate(start);
    }

    fn is_out_of_reach(&self, id: NodeId) -> bool {
        self.nodes[id].is_protected && !self.tree.is_protecting
    }

    /// The levels in a subtree.
    fn height(&self, id: NodeId) -> usize {
        1 + self.nodes[id].children.values().map(|&child| self.height(child)).max().unwrap_or(0)
    }

    /// A key that comes after every other of this z.
    fn newest_at(&mut self, z: i32) -> SiblingOrder {
        self.tree.births += 1;
        SiblingOrder { z, birth: self.tree.births }
    }

    fn attach(&mut self, id: NodeId, parent: NodeId, z: i32) {
        let order = self.newest_at(z);
        self.link(id, parent, order);
    }

    fn link(&mut self, id: NodeId, parent: NodeId, order: SiblingOrder) {
        let displaced = self.nodes[parent].children.insert(order, id);
        debug_assert!(displaced.is_none(), "no two siblings share a key");
        let node = &mut self.nodes[id];
        node.parent = parent;
        node.order = order;
        self.inherit_depth(id);
        self.mark_resized(id);
    }

    fn inherit_depth(&mut self, id: NodeId) {
        let Node { depth: parent_depth, layer, .. } = self.nodes[self.nodes[id].parent];
        let node = &mut self.nodes[id];
        node.depth = parent_depth + 1;
        // A layer keeps its own number.
        if node.depth > 1 {
            node.layer = layer;
        }
        self.each_child(id, Self::inherit_depth);
    }

    fn detach(&mut self, id: NodeId) {
        self.mark_resized(id);
        let Node { parent, order, .. } = self.nodes[id];
        let removed = self.nodes[parent].children.remove(&order);
        debug_assert_eq!(removed, Some(id), "a parent lists its child under the child's own key");
    }

    fn destroy(&mut self, id: NodeId) {
        let Some(mut node) = self.nodes.remove(id) else { return };
        if let Some(span) = node.span {
            self.store.stream.remove(span);
        }
        let ClipRows { clip, frame, extra } = node.clip_rows;
        for row in [node.row, node.companion, node.parameters, clip, frame, extra] {
            self.store.table.release(row);
        }
        if let Body::Pool(items) = &mut node.body {
            items.clear(&mut self.store.table);
        }
        self.view.pinned.remove(&id);
        self.plan.isolated.remove(&id);
        self.pending.starved.remove(&id);
        self.input.forget(id);
        for child in node.children.into_values() {
            if self.is_out_of_reach(child) {
                // It was moved under a node of the game's, and outlives that.
                self.hide(child);
                self.attach(child, self.tree.root, 0);
            } else {
                self.destroy(child);
            }
        }
    }
}
