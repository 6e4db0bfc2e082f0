//! What the planner must know about a node besides its instances.

/// What a node's pose adds to, or takes from, the needs of its instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpanTraits {
    pub(crate) layer: u8,
    /// Its edges lie on whole pixels, so they need no antialiasing.
    pub(crate) snapped: bool,
    pub(crate) clipped: bool,
    /// It has perspective, depth or a mask.
    pub(crate) extra: bool,
    /// On a plane of the world, each of its square units covers about four to this power pixels.
    pub(crate) magnification: i8,
    /// glyphon could draw it in place of the instances.
    pub(crate) reading: bool,
}
