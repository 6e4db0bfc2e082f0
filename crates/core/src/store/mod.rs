//! The scene as the GPU sees it: the instance stream, the transform table and the atlas.

pub(crate) mod atlas;
pub(crate) mod delta;
pub(crate) mod dirty;
pub(crate) mod materials;
pub(crate) mod plan;
pub(crate) mod shader;
pub(crate) mod span_traits;
pub(crate) mod stream;
pub(crate) mod summary;
pub(crate) mod table;

use self::{atlas::Atlas, stream::Stream, table::Table};

/// All that a renderer keeps a copy of.
pub(crate) struct Store {
    pub(crate) stream: Stream,
    pub(crate) table: Table,
    pub(crate) atlas: Atlas,
}

impl Store {
    pub(crate) fn new(scene_id: u64) -> Self {
        Self { stream: Stream::default(), table: Table::default(), atlas: Atlas::new(scene_id) }
    }

    /// Whether the stream or the table has changes that are yet to be planned or uploaded.
    pub(crate) fn has_changes(&self) -> bool {
        self.stream.is_stale() || !self.stream.changed.is_clean() || self.table.has_changes()
    }
}
