//! What the planner must know about a node besides its instances.

/// What a node's pose adds to, or takes from, the needs of its instances.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpanTraits {
    pub(crate) layer: u8,
    /// Its edges lie on whole pixels, so they need no antialiasing.
    pub(crate) snapped: bool,
    pub(crate) clipped: bool,
    /// glyphon could draw it in place of the instances.
    pub(crate) reading: bool,
}
