//! The scene as the GPU sees it: the instance stream, the transform table and the atlas.

pub(crate) mod atlas;
pub(crate) mod dirty;
pub(crate) mod materials;
pub(crate) mod plan;
pub(crate) mod shader;
pub(crate) mod span_traits;
pub(crate) mod stream;
pub(crate) mod summary;
pub(crate) mod table;
