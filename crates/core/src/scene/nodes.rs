//! The nodes of a scene, by handle.

use std::ops::{Index, IndexMut};

use slotmap::{DefaultKey, SlotMap};

use super::{Node, NodeId, salt::Salt};

/// It keeps slotmap's traits out of the public [`NodeId`].
#[derive(Default)]
pub(crate) struct Nodes {
    all: SlotMap<DefaultKey, Node>,
    salt: Salt,
}

impl Nodes {
    pub(super) fn insert(&mut self, node: Node) -> NodeId {
        NodeId(self.salt.flip(self.all.insert(node)))
    }

    pub(super) fn remove(&mut self, id: NodeId) -> Option<Node> {
        self.all.remove(self.salt.flip(id.0))
    }

    #[inline]
    pub(super) fn get(&self, id: NodeId) -> Option<&Node> {
        self.all.get(self.salt.flip(id.0))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.all.get_mut(self.salt.flip(id.0))
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (NodeId, &mut Node)> {
        self.all.iter_mut().map(|(key, node)| (NodeId(self.salt.flip(key)), node))
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.all[self.salt.flip(id.0)]
    }
}

impl IndexMut<NodeId> for Nodes {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.all[self.salt.flip(id.0)]
    }
}
