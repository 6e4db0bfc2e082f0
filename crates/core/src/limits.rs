//! What a scene refuses to exceed. Passing one of these gives [`Error::Limit`](crate::Error::Limit).

/// Nodes in a scene.
pub const NODES: usize = 1 << 18;
/// Levels in the tree, a layer being the first.
pub const DEPTH: usize = 128;
/// Layers in a scene.
pub const LAYERS: usize = 32;
/// Transforms in a scene. A drawing node and a pool item each take one, and a clip takes two.
/// On a plane of the world, or in a layer that tests depth, each takes one more.
pub const TRANSFORMS: usize = 1 << 19;
/// Boxes, glyphs, image slices and path triangles shown at once.
pub const INSTANCES: usize = 1 << 20;
/// Bytes in one text.
pub const TEXT_BYTES: usize = 1 << 16;
/// Pixels along either side of an image.
pub const IMAGE_SIDE: usize = 4096;
/// Bytes in a font file.
pub const FONT_BYTES: usize = 256 << 20;
/// Segments in one path.
pub const PATH_SEGMENTS: usize = 10_000;
/// The host's own textures in a scene.
pub const HOST_TEXTURES: usize = 4;
/// Materials in a scene.
pub const MATERIALS: usize = 31;
/// Masks, and clips that are rounded, turned or on a plane of the world, above one node. Upright square clips are not counted.
pub const SHAPED_CLIPS: usize = 8;
/// Draw calls in a frame, unless the host asks for fewer.
pub const DRAW_CALLS: usize = 40;
/// Isolated groups that are faded at once. Past this the later ones fade node by node, with no error.
pub const FADING_GROUPS: usize = 4;
/// Players at one screen.
pub const SEATS: usize = 4;
/// Unread input events. Past this the oldest are dropped, with no error.
pub const EVENTS: usize = 4096;

/// Texels along a side of the atlas, and so of its largest entry. WebGL2 promises no more.
pub(crate) const ATLAS_SIDE: u32 = 2048;
