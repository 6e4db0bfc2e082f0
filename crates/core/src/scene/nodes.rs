//! Handles to nodes, and the store that they index.

use std::ops::{Index, IndexMut};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::{Node, salt::Salt};

/// A handle to a node of the scene that made it. Once the node is removed, it is refused as stale. So is the default,
/// and so is one from another scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(DefaultKey);

impl NodeId {
    /// The handle as a number that is never zero, for libraries that want one.
    pub fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    /// The handle that [`to_bits`](Self::to_bits) gave this number for. A number that names no node gives a stale one.
    pub fn from_bits(bits: u64) -> Self {
        Some(Self(KeyData::from_ffi(bits).into())).filter(|id| id.to_bits() == bits).unwrap_or_default()
    }
}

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
