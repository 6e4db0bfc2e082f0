//! The parts of a [`Scene`](crate::Scene), by job.

use rustc_hash::FxHashSet;

use super::{NodeId, isolation::FadingGroup};
use crate::{
    Camera, Canvas, Error, Viewport,
    content::HostSlots,
    limits,
    projector::{DepthOrder, Projector},
    store::{materials::Materials, plan::Planner},
    text::Fonts,
    viewport::Screen,
};

/// What it takes to add, remove and walk nodes.
#[derive(Default)]
pub(super) struct Tree {
    /// The parent of the layers. The game never sees it.
    pub(super) top: NodeId,
    pub(super) root: NodeId,
    /// Counts the times that a node has joined a parent.
    pub(super) births: u64,
    pub(super) is_protecting: bool,
    /// The children that each level of a walk has to visit. It is empty between walks, and kept for its memory.
    pub(super) walk: Vec<NodeId>,
}

/// What the next update has to do, and to report. The lists may name nodes that have since been removed.
#[derive(Default)]
pub(super) struct Pending {
    pub(super) moved: Vec<Moved>,
    pub(super) unpainted: Vec<NodeId>,
    /// Nodes that wait for room in the atlas or the stream. A node that is removed leaves this at once.
    pub(super) starved: FxHashSet<NodeId>,
    /// The latest reason why something could not be drawn.
    pub(super) fault: Option<Error>,
}

/// A node that waits to be settled.
pub(super) struct Moved {
    pub(super) id: NodeId,
    /// Filled in just before sorting, since the node may change parents until then.
    pub(super) depth: u8,
}

/// How the canvas and the world map to pixels.
pub(super) struct View {
    pub(super) viewport: Viewport,
    pub(super) canvas: Canvas,
    pub(super) camera: Option<Camera>,
    /// Follows from the viewport and the canvas.
    pub(super) screen: Screen,
    /// Follows from the screen and the camera.
    pub(super) projector: Projector,
    /// The nodes that move when the projector changes.
    pub(super) pinned: FxHashSet<NodeId>,
}

impl Default for View {
    fn default() -> Self {
        let viewport = Viewport::new(1280, 720);
        let canvas = Canvas::default();
        let screen = Screen::new(viewport, canvas);
        let projector = Projector::new(None, &screen);
        Self { viewport, canvas, camera: None, screen, projector, pinned: FxHashSet::default() }
    }
}

/// What the game has loaded for nodes to use.
#[derive(Default)]
pub(super) struct Assets {
    pub(super) fonts: Fonts,
    pub(super) materials: Materials,
    pub(super) host_textures: HostSlots,
}

/// How the stream is cut into draw calls.
pub(super) struct DrawPlan {
    pub(super) planner: Planner,
    pub(super) budget: usize,
    /// It must be made again, though the stream may be the same.
    pub(super) is_stale: bool,
    /// The layers that draw something, in paint order.
    pub(super) layer_starts: Vec<LayerStart>,
    /// The nodes that fade as one picture.
    pub(super) isolated: FxHashSet<NodeId>,
    /// Those of them that are faded now, in paint order.
    pub(super) fading: Vec<FadingGroup>,
    /// They are worked out here first. It is kept for its memory.
    pub(super) candidates: Vec<NodeId>,
}

impl Default for DrawPlan {
    fn default() -> Self {
        Self {
            planner: Planner::default(),
            budget: limits::DRAW_CALLS,
            is_stale: false,
            layer_starts: Vec::new(),
            isolated: FxHashSet::default(),
            fading: Vec::new(),
            candidates: Vec::new(),
        }
    }
}

/// Where a layer's instances begin in the stream.
#[derive(Clone, Copy)]
pub(crate) struct LayerStart {
    pub(crate) layer: NodeId,
    pub(crate) first_slot: usize,
    pub(crate) depth_test: Option<DepthOrder>,
}

/// How far the renderers have followed the scene.
#[derive(Default)]
pub(super) struct Progress {
    /// Counts the updates that changed something.
    pub(super) revision: u64,
    /// The revision at the last handoff. The lists of changes start from there.
    pub(super) handed_over: u64,
    /// The last frame left out a material that the device had yet to accept.
    pub(super) awaits_device: bool,
}

/// Work done since the scene was made.
#[derive(Default)]
pub(super) struct Counters {
    pub(super) nodes_laid_out: u64,
    pub(super) nodes_visited: u64,
    /// Also numbers each painting of a reading text.
    pub(super) labels_painted: u64,
}
