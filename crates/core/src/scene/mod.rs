//! The tree of nodes, and the half of a frame that needs no device.

mod edit;
mod flatten;
mod flow;
mod focus;
mod input;
mod input_routing;
mod input_state;
mod item_slots;
mod items;
mod layout;
mod materials;
mod node;
mod nodes;
mod pointer;
mod pool;
mod pose;
mod query;
mod repaint;
mod resources;
mod salt;
mod seat;
mod tree;

use std::sync::atomic::{AtomicU64, Ordering};

pub use edit::NodeMut;
use glam::{Mat2, Vec2, Vec3};
pub use input::{Direction, Input, PointerButton, Sense, TouchPhase, UiEvent, UiEventKind};
pub use items::ItemId;
pub use layout::{Align, Layout};
pub(crate) use node::{Body, Node};
pub use nodes::NodeId;
use nodes::Nodes;
pub use pool::PoolMut;
pub use pose::Pose;
pub use query::{NodeRef, SceneStats};
use rustc_hash::FxHashSet;
pub use seat::Seat;
pub use tree::Space;

use crate::{
    Camera, Canvas, Error, Result, Viewport,
    camera::Projector,
    content::HostSlots,
    limits,
    paint::Sheet,
    store::{atlas::Atlas, materials::Materials, plan::Planner, stream::Stream, table::Table},
    text::Fonts,
    viewport::Screen,
};

/// A tree of nodes that remembers what it has drawn, so that a frame costs only what changed.
///
/// Children draw over their parent, and siblings in order of z, then of age. A node inherits its parent's transform,
/// opacity, tint, clip and visibility. Opacity applies to each node alone, so overlapping children of a faded group
/// show through each other.
///
/// ```
/// use hitstop_core::{Color, Scene, Shape, Text, TextStyle, anchor};
///
/// let mut scene = Scene::new();
/// let panel = scene.add(scene.root(), Shape::new(Color::BLACK).radius(6.0))?.size([200.0, 60.0]).align(anchor::TOP).id();
/// let label = scene.add(panel, Text::new("WAVE 1", &TextStyle::display("Oswald", 32.0)))?.align(anchor::CENTER).id();
///
/// scene.edit(label)?.text("WAVE 2")?;
/// scene.edit(panel)?.opacity(0.5);
/// # Ok::<(), hitstop_core::Error>(())
/// ```
pub struct Scene {
    pub(crate) nodes: Nodes,
    /// The parent of the layers.
    top: NodeId,
    root: NodeId,
    births: u64,
    moved: Vec<(u8, NodeId)>,
    unpainted: Vec<NodeId>,
    /// Nodes that wait for room in the atlas or the stream.
    starved: FxHashSet<NodeId>,
    pinned: FxHashSet<NodeId>,
    walk: Vec<NodeId>,
    sheet: Sheet,
    fault: Option<Error>,
    laid_out: u64,
    nodes_visited: u64,
    is_protecting: bool,
    labels_painted: u64,
    input: input_state::InputState,

    viewport: Viewport,
    canvas: Canvas,
    camera: Option<Camera>,
    pub(crate) screen: Screen,
    projector: Projector,

    pub(crate) fonts: Fonts,
    pub(crate) atlas: Atlas,
    pub(crate) table: Table,
    pub(crate) stream: Stream,
    pub(crate) planner: Planner,
    pub(crate) materials: Materials,
    pub(crate) host_textures: HostSlots,
    budget: usize,
    replan: bool,
    /// The layers that draw something, each with its first slot.
    pub(crate) layer_starts: Vec<(NodeId, usize)>,
    pub(crate) time: f32,
    pub(crate) id: u64,
    /// Counts the updates that changed something. A renderer that missed one uploads everything.
    pub(crate) revision: u64,
    /// The revision at which the lists of changes were last emptied.
    pub(crate) drained_at: u64,
    /// The last frame left out a material that the device had yet to accept.
    pub(crate) awaits_device: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene with one layer, its [`root`](Self::root), in a viewport of 1280×720.
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        let (viewport, canvas) = (Viewport::new(1280, 720), Canvas::default());
        let screen = Screen::new(viewport, canvas);
        let mut nodes = Nodes::default();
        let top = nodes.insert(Node::new(Body::Group));
        let mut scene = Self {
            nodes,
            top,
            root: top,
            births: 0,
            moved: Vec::new(),
            unpainted: Vec::new(),
            starved: FxHashSet::default(),
            pinned: FxHashSet::default(),
            walk: Vec::new(),
            sheet: Sheet::default(),
            fault: None,
            laid_out: 0,
            nodes_visited: 0,
            is_protecting: false,
            labels_painted: 0,
            input: input_state::InputState::default(),
            viewport,
            canvas,
            camera: None,
            screen,
            projector: Projector::new(None, &screen),
            fonts: Fonts::default(),
            atlas: Atlas::new(id),
            table: Table::default(),
            stream: Stream::default(),
            planner: Planner::default(),
            materials: Materials::default(),
            host_textures: Default::default(),
            budget: limits::DRAW_CALLS,
            replan: false,
            layer_starts: Vec::new(),
            time: 0.0,
            id,
            revision: 0,
            drained_at: 0,
            awaits_device: false,
        };
        scene.root = scene.insert_layer(Space::Screen, 0, 0);
        scene
    }

    /// The layer that every scene has: [`Space::Screen`] at z 0.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Sets where the scene is drawn. [`Renderer::prepare`](crate::Renderer::prepare) does this too. An empty viewport
    /// leaves the layout as it was.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        if !viewport.is_empty() && self.viewport != viewport {
            self.viewport = viewport;
            self.fit_screen();
        }
    }

    /// Sets how units map to pixels.
    pub fn set_canvas(&mut self, canvas: Canvas) {
        self.canvas = canvas;
        self.fit_screen();
    }

    /// The whole viewport, in canvas units.
    pub fn canvas_size(&self) -> Vec2 {
        self.screen.pixels / self.screen.scale
    }

    /// The whole viewport, in units of a flat world at a zoom of 1. It is the canvas's size before any UI scale.
    pub fn world_size(&self) -> Vec2 {
        self.screen.pixels / self.screen.world_scale
    }

    /// Device pixels in one canvas unit.
    pub fn canvas_scale(&self) -> f32 {
        self.screen.scale
    }

    /// A point of the canvas, in device pixels of the target.
    pub fn to_pixels(&self, at: impl Into<Vec2>) -> Vec2 {
        at.into() * self.screen.scale + self.viewport.origin.unwrap_or_default().as_vec2()
    }

    /// Sets the camera that world layers and pinned nodes follow. With none, the world is the
    /// [design](Canvas::design) of the canvas, in the middle of the viewport. A camera that holds NaN is ignored.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        if camera.is_none_or(Camera::is_finite) {
            self.camera = camera;
            self.aim();
        }
    }

    /// Where a world point is on the canvas, or `None` if it is behind the camera.
    pub fn project(&self, point: impl Into<Vec3>) -> Option<Vec2> {
        Some(self.projector.pixel(point.into())? / self.screen.scale).filter(|at| at.is_finite())
    }

    /// The point of the ground that is seen at a point of the canvas, such as the [`pointer`](Self::pointer), or `None`
    /// above the horizon. The [ground](Camera::ground) passes through the world's origin.
    pub fn unproject(&self, at: impl Into<Vec2>) -> Option<Vec3> {
        self.projector.ground_at(at.into() * self.screen.scale)
    }

    /// The direction on the canvas from one world point to another, even one behind the camera, as a unit vector. From
    /// a point that is not in view, as in first person, straight ahead is up.
    pub fn bearing(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Option<Vec2> {
        self.projector.bearing(from.into(), to.into(), self.screen.pixels * 0.5).try_normalize()
    }

    /// About how many canvas units one world unit of the ground covers at a point, if the point is in view.
    pub fn ground_scale(&self, point: impl Into<Vec3>) -> Option<f32> {
        let axes = self.ground_axes(point)?;
        Some(axes.x_axis.length().max(axes.y_axis.length())).filter(|scale| scale.is_normal())
    }

    /// What one world unit right and one down along the ground become on the canvas at a point, if it is in view.
    pub fn ground_axes(&self, point: impl Into<Vec3>) -> Option<Mat2> {
        let point = point.into();
        self.projector.pixel(point).map(|_| self.projector.ground_axes(point) / self.screen.scale)
    }

    /// Sets the time that materials read. They see it wrap to zero every hour, so it stays precise.
    pub fn set_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.time = seconds.rem_euclid(3600.0) as f32;
        }
    }

    /// Sets the most draw calls that a frame may take, clamped to 1–40. The picture is the same at any budget.
    pub fn set_draw_budget(&mut self, calls: usize) {
        self.budget = calls.clamp(1, limits::DRAW_CALLS);
        self.replan = true;
    }

    /// The most draw calls that a frame may take.
    pub fn draw_budget(&self) -> usize {
        self.budget
    }

    /// Whether the picture may differ from the one last prepared. While this is false, a host need not redraw.
    pub fn needs_redraw(&self) -> bool {
        self.has_edits() || self.revision != self.drained_at || self.shows_time() || self.awaits_device
    }

    /// Lays out, places and paints what has changed. [`Renderer::prepare`](crate::Renderer::prepare) does this too.
    ///
    /// An error means that something could not be drawn. Everything else has been, and the scene is sound.
    pub fn update(&mut self) -> Result<()> {
        self.settle();
        self.paint_changes();
        self.fonts.pending_fields.generate();
        if self.stream.summarise() | std::mem::take(&mut self.replan) {
            self.plan();
            self.revision += 1;
        } else if !self.table.changed.is_clean() && self.revision == self.drained_at {
            self.revision += 1;
        }
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Whether a material that reads the time is on a node that is not hidden.
    pub(crate) fn shows_time(&self) -> bool {
        self.planner.runs.iter().any(|run| run.materials & self.materials.timed != 0)
    }

    fn has_edits(&self) -> bool {
        let has_writes = self.stream.is_stale() || !self.stream.changed.is_clean() || !self.table.changed.is_clean();
        self.replan || has_writes || !self.moved.is_empty() || !self.unpainted.is_empty()
    }

    /// Each boundary between layers may cost a call, when the host draws them apart.
    fn plan(&mut self) {
        self.layer_starts.clear();
        let layers = self.nodes[self.top].children.values();
        self.layer_starts.extend(layers.filter_map(|&id| Some((id, self.stream.layer_start(self.nodes[id].layer)?))));
        self.planner.plan(&self.stream, self.budget.saturating_sub(self.layer_starts.len().saturating_sub(1)));
    }

    fn fit_screen(&mut self) {
        let screen = Screen::new(self.viewport, self.canvas);
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.replan = true;
            self.aim();
            let layers: Vec<NodeId> = self.nodes[self.top].children.values().copied().collect();
            for layer in layers {
                self.mark_moved(layer);
            }
        }
    }

    fn aim(&mut self) {
        let projector = Projector::new(self.camera, &self.screen);
        if std::mem::replace(&mut self.projector, projector) != projector {
            let pinned = std::mem::take(&mut self.pinned);
            pinned.iter().for_each(|&id| self.mark_moved(id));
            self.pinned = pinned;
        }
    }

    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|fault| self.fault = Some(fault)).ok()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Scene").field(&self.stats()).finish()
    }
}
