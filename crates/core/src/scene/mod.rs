//! The tree of nodes, and the half of a frame that needs no device.
//!
//! An edit only marks its node. [`Scene::update`] then settles what has moved, paints what looks different, and plans
//! the draw calls. A renderer gets the result as a [`Handoff`].

mod arrange;
mod body;
mod clips;
mod drag;
mod edit;
mod focus;
mod handoff;
mod hit;
mod input;
mod input_routing;
mod input_state;
mod isolation;
mod item_slots;
mod items;
mod layout;
mod materials;
mod node;
mod node_id;
mod nodes;
mod placement;
mod pointer;
mod pool;
mod pose;
mod query;
mod repaint;
mod resolved;
mod resources;
mod salt;
mod seat;
mod settle;
mod space;
mod state;
mod tree;
mod view;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use body::Body;
pub use edit::NodeMut;
pub(crate) use handoff::{Handoff, Outlook, Version};
pub use input::{Direction, Input, PointerButton, Sense, TouchPhase, UiEvent, UiEventKind};
use input_state::InputState;
pub(crate) use isolation::FadingGroup;
pub use items::ItemId;
pub use layout::{Align, Layout};
pub(crate) use node::Node;
pub use node_id::NodeId;
use nodes::Nodes;
pub use pool::PoolMut;
pub use pose::Pose;
pub use query::{NodeRef, SceneStats};
pub use seat::Seat;
pub use space::Space;
pub(crate) use state::LayerStart;
use state::{Assets, Counters, DrawPlan, Pending, Progress, Tree, View};
pub use view::Edge;

use crate::{Result, limits, paint::PaintOutput, store::Store};

/// A tree of nodes that remembers what it has drawn, so that a frame costs only what changed.
///
/// Children draw over their parent, and siblings in order of z, then of age. A node inherits its parent's transform,
/// opacity, tint, clip and visibility. Opacity applies to each node alone, so overlapping children of a faded group
/// show through each other, unless it is [isolated](NodeMut::isolate).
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
    /// No two scenes share one.
    id: u64,
    nodes: Nodes,
    tree: Tree,
    view: View,
    input: InputState,
    assets: Assets,
    /// The seconds that materials read.
    time: f32,

    pending: Pending,
    /// What is being painted. It is empty between paintings, and kept for its memory.
    paint_output: PaintOutput,
    store: Store,
    plan: DrawPlan,
    progress: Progress,
    counters: Counters,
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
        let mut nodes = Nodes::default();
        let top = nodes.insert(Node::new(Body::Group));
        let mut scene = Self {
            id,
            nodes,
            tree: Tree { top, ..Tree::default() },
            view: View::default(),
            input: InputState::default(),
            assets: Assets::default(),
            time: 0.0,
            pending: Pending::default(),
            paint_output: PaintOutput::default(),
            store: Store::new(id),
            plan: DrawPlan::default(),
            progress: Progress::default(),
            counters: Counters::default(),
        };
        scene.tree.root = scene.insert_layer(Space::Screen, 0, 0);
        scene
    }

    /// The layer that every scene has: [`Space::Screen`] at z 0.
    pub fn root(&self) -> NodeId {
        self.tree.root
    }

    /// Sets the time that materials read. They see it wrap to zero every hour, so it stays precise.
    pub fn set_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.time = seconds.rem_euclid(3600.0) as f32;
        }
    }

    /// Sets the most draw calls that a frame may take, clamped to 1–40. The picture is the same at any budget, so a
    /// very small one gives way: a layer that tests depth, and a group that fades, each start a call and end one.
    pub fn set_draw_budget(&mut self, calls: usize) {
        self.plan.budget = calls.clamp(1, limits::DRAW_CALLS);
        self.plan.is_stale = true;
    }

    /// The most draw calls that a frame may take.
    pub fn draw_budget(&self) -> usize {
        self.plan.budget
    }

    /// Whether the picture may differ from the one last prepared. While this is false, a host need not redraw.
    pub fn needs_redraw(&self) -> bool {
        self.has_edits() || !self.is_handed_over() || self.shows_time() || self.progress.awaits_device
    }

    /// Lays out, places and paints what has changed. [`Renderer::prepare`](crate::Renderer::prepare) does this too.
    ///
    /// An error means that something could not be drawn. Everything else has been, and the scene is sound.
    pub fn update(&mut self) -> Result<()> {
        self.settle();
        self.paint_changes();
        self.assets.fonts.pending_fields.generate();
        let has_stream_changed = self.store.stream.summarise();
        let have_groups_changed = self.find_fading_groups();
        if has_stream_changed || have_groups_changed || self.plan.is_stale {
            self.plan_draws();
            self.progress.revision += 1;
        } else if self.store.table.has_changes() && self.is_handed_over() {
            // Rows stay marked until a handoff, so they count as one revision however many updates see them.
            self.progress.revision += 1;
        }
        match self.pending.fault.take() {
            Some(fault) => Err(fault),
            None => Ok(()),
        }
    }

    fn is_handed_over(&self) -> bool {
        self.progress.revision == self.progress.handed_over
    }

    /// Whether a flip-book, or a material that reads the time, is on a node that is not hidden.
    fn shows_time(&self) -> bool {
        self.plan
            .planner
            .runs
            .iter()
            .any(|run| run.materials & self.assets.materials.timed != 0 || run.has_flip_books())
    }

    fn has_edits(&self) -> bool {
        self.plan.is_stale
            || self.store.has_changes()
            || !self.pending.moved.is_empty()
            || !self.pending.unpainted.is_empty()
    }

    fn plan_draws(&mut self) {
        self.plan.is_stale = false;
        self.plan.layer_starts.clear();
        for &layer in self.nodes[self.tree.top].children.values() {
            if let Some(first_slot) = self.store.stream.layer_start(self.nodes[layer].layer) {
                self.plan.layer_starts.push(LayerStart { layer, first_slot, depth_test: self.depth_test(layer) });
            }
        }
        // Each boundary between layers may cost a call, when the host draws them apart. So may each end of a group.
        let DrawPlan { planner, layer_starts, fading, budget, .. } = &mut self.plan;
        let boundaries = layer_starts.len().saturating_sub(1) + fading.len() * 2;
        let stream = &self.store.stream;
        planner.plan(stream, budget.saturating_sub(boundaries));
        for [below, above] in layer_starts.array_windows() {
            if below.depth_test != above.depth_test {
                planner.cut_at(stream, above.first_slot);
            }
        }
        for group in fading {
            planner.cut_at(stream, group.slots.start);
            planner.cut_at(stream, group.slots.end);
        }
    }

    /// Keeps an error for the next update to return.
    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match outcome {
            Ok(value) => Some(value),
            Err(fault) => {
                self.pending.fault = Some(fault);
                None
            }
        }
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Scene").field(&self.stats()).finish()
    }
}
