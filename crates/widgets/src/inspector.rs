use std::{fmt::Write, time::Duration};

use hitstop_core::{
    Color, Group, Layout, NodeId, Pool, Pose, Rect, Renderer, Result, Scene, Shape, Text, Vec2, anchor,
};
use hitstop_feel::{Millis, Moment};

use crate::{
    Element, Skin, Widget,
    base::{Base, Slot},
    parts::{PartsLook, TooltipLook},
    theme::brush::Brush,
};

const FRAMES: usize = 120;
const GRAPH: Vec2 = Vec2::new(240.0, 40.0);
/// The frame time at the top of the graph.
const GRAPH_TOP: Duration = Duration::from_millis(50);
/// Figures that changed every frame could not be read.
const REFRESH: Millis = Millis(250.0);
const MOST_DRAWS: usize = 14;
const MOST_BOUNDS: usize = 2000;

/// Shows what a frame costs: draws against the budget and why each was cut, uploads, the atlas, and frame times. It
/// can also outline every node. Its own nodes are part of what it counts.
#[derive(Debug)]
pub struct Inspector {
    base: Base,
    panel: NodeId,
    text: NodeId,
    graph: NodeId,
    graph_slot: Slot,
    bounds: NodeId,
    bounds_slot: Slot,
    shows_bounds: bool,
    times: [Duration; FRAMES],
    report: String,
    shown_at: Moment,
}

impl Inspector {
    /// An inspector in the bottom right corner. Its parent should be a full-screen layer over the others.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.stretch([1.0; 2]).snap(true);
        let bounds = scene.add(base.root, Pool)?.id();
        let panel = scene.add(base.root, Group)?.align(anchor::BOTTOM_RIGHT).position([-8.0; 2]).id();
        let text = scene.add(panel, Group)?.id();
        let graph = scene.add(panel, Pool)?.size(GRAPH).id();
        Ok(Self {
            base,
            panel,
            text,
            graph,
            graph_slot: Slot::default(),
            bounds,
            bounds_slot: Slot::default(),
            shows_bounds: false,
            times: [Duration::ZERO; FRAMES],
            report: String::new(),
            shown_at: Moment::LONG_AGO,
        })
    }

    /// Outlines every node that is shown, up to 2,000.
    pub fn set_bounds_visible(&mut self, shows_bounds: bool) {
        self.shows_bounds = shows_bounds;
        self.base.wake();
    }

    /// Takes the figures of a frame that has been rendered, and how long the host says it took.
    pub fn record(&mut self, scene: &Scene, renderer: &Renderer, frame_time: Duration) {
        self.times.rotate_left(1);
        self.times[FRAMES - 1] = frame_time;
        let stats = renderer.stats();
        let held = scene.stats();
        let report = &mut self.report;
        let recent = &self.times[FRAMES - 30..];
        let mean = recent.iter().map(Duration::as_secs_f32).sum::<f32>() / recent.len() as f32;
        report.clear();
        _ = writeln!(report, "{:.1} ms a frame", mean * 1000.0);
        _ = writeln!(report, "{} of {} draws, {} instances", stats.draw_calls, scene.draw_budget(), stats.instances);
        _ = writeln!(report, "{} bytes uploaded, {} nodes", stats.upload_bytes, held.nodes);
        _ = write!(
            report,
            "atlas: {} of {} KiB, {} entries",
            held.atlas_bytes_used >> 10,
            held.atlas_bytes >> 10,
            held.atlas_entries
        );
        let next_shaders = renderer.draws().skip(1).map(|next| Some(next.shader)).chain([None]);
        for (draw, next) in renderer.draws().zip(next_shaders).take(MOST_DRAWS) {
            _ = write!(report, "\n{} × {}: ", draw.instances, draw.shader);
            _ = match next {
                Some("glyphon") => write!(report, "reading text follows"),
                Some(next) if next == draw.shader => write!(report, "skips a gap, or changes material"),
                Some(next) => write!(report, "the next needs {next}"),
                None => write!(report, "the last"),
            };
        }
        let draws = renderer.draws().count();
        if draws > MOST_DRAWS {
            _ = write!(report, "\nand {} more", draws - MOST_DRAWS);
        }
        self.base.wake();
    }

    fn outlines(&self, scene: &Scene) -> Vec<Rect> {
        let mut outlines = Vec::new();
        if !self.shows_bounds {
            return outlines;
        }
        let mut waiting: Vec<NodeId> = scene.layers().collect();
        while outlines.len() < MOST_BOUNDS
            && let Some(id) = waiting.pop()
        {
            if id != self.base.root
                && let Ok(node) = scene.node(id)
                && node.opacity() > 0.0
            {
                if node.parent().is_some() {
                    outlines.push(node.bounds());
                }
                waiting.extend(node.children().take(MOST_BOUNDS));
            }
        }
        outlines
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        let look = skin.of::<TooltipLook>();
        let column = Layout::column().gap(look.panel.padding).padding(look.panel.padding);
        scene.edit(self.panel)?.content(skin.panel())?.layout(column);
        self.shown_at = Moment::LONG_AGO;
        scene.edit(self.text)?.content(Text::new("", &skin.style(&look.text).line_height(1.1)))?;
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        if now.since(self.shown_at) >= REFRESH && !self.report.is_empty() {
            self.shown_at = now;
            scene.edit(self.text)?.text(&self.report)?;
        }
        let look = self.base.skin.of::<PartsLook>();
        self.graph_slot.show(&mut scene.pool(self.graph)?, Pose::at(Vec2::ZERO), true, |paint| {
            let height_of = |time: Duration| time.div_duration_f32(GRAPH_TOP).min(1.0) * GRAPH.y;
            paint.shape(&Shape::new(look.track.color()), Rect::new(Vec2::ZERO, GRAPH));
            for (index, &time) in self.times.iter().enumerate() {
                let size = Vec2::new(GRAPH.x / FRAMES as f32, height_of(time));
                paint.shape(
                    &Shape::new(if let Brush::Color(accent) = look.accent { accent } else { look.focus }),
                    Rect::new([size.x * index as f32, GRAPH.y - size.y], size),
                );
            }
            for rate in [60, 30] {
                paint.shape(
                    &Shape::new(look.text.color.color().faded(0.4)),
                    Rect::new([0.0, GRAPH.y - height_of(Duration::from_secs(1) / rate)], [GRAPH.x, 1.0]),
                );
            }
        })?;
        let outlines = self.outlines(scene);
        let line = Shape::new(Color::CLEAR).border(1.0, look.focus.faded(0.6));
        self.bounds_slot.show(&mut scene.pool(self.bounds)?, Pose::at(Vec2::ZERO), true, |paint| {
            for &rect in &outlines {
                paint.shape(&line, rect);
            }
        })?;
        Ok(false)
    }
}

impl Widget for Inspector {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

impl Element for Inspector {}
