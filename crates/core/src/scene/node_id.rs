//! The handle to a node.

use slotmap::{DefaultKey, Key, KeyData};

/// A handle to a node of the scene that made it. Once the node is removed, it is refused as stale. So is the default,
/// and so is one from another scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) DefaultKey);

impl NodeId {
    /// The handle as a number that is never zero, for libraries that want one.
    pub fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    /// The handle that [`to_bits`](Self::to_bits) gave this number for. A number that names no node gives a stale one.
    pub fn from_bits(bits: u64) -> Self {
        let id = Self(KeyData::from_ffi(bits).into());
        // slotmap sets a bit of the version, which would let two numbers name one node.
        if id.to_bits() == bits { id } else { Self::default() }
    }
}
