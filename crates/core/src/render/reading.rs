//! Hands runs of reading text to glyphon. The stream holds the same bitmaps, so any run can be left to it.

use std::hash::{Hash, Hasher};

use glyphon::{Cache, ColorMode, Resolution, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};

use super::{TargetDesc, target::holds_linear_light};
use crate::{
    Scene,
    scene::{Body, Node},
    store::summary::Summary,
};

/// glyphon rewrites a whole run when any of it changes.
const LONGEST_RUN: u32 = 512;
/// glyphon's atlas only grows until it is trimmed, and a trim means preparing every run again.
const PREPARES_BETWEEN_TRIMS: u32 = 512;
const BYTES_PER_GLYPH: usize = 28;

#[derive(Default)]
pub(super) struct Reading {
    /// Made when first needed, since it compiles a pipeline.
    shared: Option<Shared>,
    runs: Vec<Run>,
    in_use: usize,
    scene: u64,
    prepares: u32,
}

struct Shared {
    atlas: TextAtlas,
    viewport: Viewport,
}

struct Run {
    renderer: TextRenderer,
    /// A hash of all that it was prepared from.
    holds: Option<u64>,
}

impl Reading {
    pub(super) fn begin(&mut self, scene: &Scene) {
        // Glyphs are cached by font id, and those mean nothing in another scene.
        if self.scene != scene.id {
            *self = Self { scene: scene.id, ..Self::default() };
        }
        self.in_use = 0;
        if let Some(shared) = self.shared.as_mut().filter(|_| self.prepares >= PREPARES_BETWEEN_TRIMS) {
            shared.atlas.trim();
            self.runs.iter_mut().for_each(|run| run.holds = None);
            self.prepares = 0;
        }
    }

    /// Returns the glyphon run that will draw these instances, if glyphon can.
    pub(super) fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        scene: &mut Scene,
        run: &Summary,
        target: TargetDesc,
        bytes: &mut usize,
    ) -> Option<usize> {
        if run.reading != run.count || !run.layers.is_power_of_two() {
            return None;
        }
        let spans = scene.stream.spans_in(run.slots());
        let first = spans.clone().next()?;
        if first.slots != run.slots() && run.count > LONGEST_RUN {
            return None;
        }
        let (scale, pixels) = (scene.screen.scale, scene.screen.pixels.as_uvec2());
        let areas = spans.clone().filter_map(|span| area(&scene.nodes[span.node], scale, pixels));
        let glyphs = spans.map(|span| span.slots.len()).sum::<usize>();
        let is_on_screen = areas.clone().any(|(_, is_on_screen, _)| is_on_screen);
        if glyphs != run.count as usize || !is_on_screen {
            return None;
        }

        let Shared { atlas, viewport } = self.shared.get_or_insert_with(|| {
            let cache = Cache::new(device);
            let mode = if holds_linear_light(target.format) { ColorMode::Accurate } else { ColorMode::Web };
            Shared {
                atlas: TextAtlas::with_color_mode(device, queue, &cache, target.format, mode),
                viewport: Viewport::new(device, &cache),
            }
        });
        if self.in_use == self.runs.len() {
            let renderer = TextRenderer::new(atlas, device, target.multisample(), target.depth_stencil());
            self.runs.push(Run { renderer, holds: None });
        }

        let mut hasher = std::hash::DefaultHasher::new();
        for (TextArea { left, top, bounds, .. }, _, painting) in areas.clone() {
            (painting, left as i32, top as i32, bounds.left, bounds.top, bounds.right, bounds.bottom).hash(&mut hasher);
        }
        pixels.hash(&mut hasher);
        let wanted = Some(hasher.finish());
        let ready = self.runs[self.in_use..].iter().position(|run| run.holds == wanted);
        self.runs[self.in_use..].swap(0, ready.unwrap_or(0));

        let Run { renderer, holds } = &mut self.runs[self.in_use];
        if ready.is_none() {
            *holds = None;
            self.prepares += 1;
            viewport.update(queue, Resolution { width: pixels.x, height: pixels.y });
            let (fonts, areas) = (&mut scene.fonts, areas.map(|(area, ..)| area));
            renderer.prepare(device, queue, &mut fonts.system, atlas, viewport, areas, &mut fonts.swash).ok()?;
            *holds = wanted;
            *bytes += glyphs * BYTES_PER_GLYPH;
        }
        self.in_use += 1;
        Some(self.in_use - 1)
    }

    pub(super) fn render(&self, run: usize, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(Shared { atlas, viewport }) = &self.shared {
            // glyphon declares errors here, but returns none.
            _ = self.runs[run].renderer.render(atlas, viewport, pass);
        }
    }
}

/// A node as glyphon takes it, whether it is on screen, and which painting of it this is.
fn area(node: &Node, scale: f32, pixels: glam::UVec2) -> Option<(TextArea<'_>, bool, u64)> {
    let Body::Text(label) = &node.body else { return None };
    let corner = node.flat.to_pixels.translation.round() + label.corner;
    let clip = node.flat.clip.bounds.intersection(crate::Rect::new(glam::Vec2::ZERO, pixels.as_vec2()));
    let [left, top, right, bottom] = clip.edges().map(|edge| edge as i32);
    let shaped = label.shaped.as_ref()?;
    let area = TextArea {
        buffer: &shaped.buffer,
        left: corner.x,
        top: corner.y,
        scale,
        bounds: TextBounds { left, top, right: right.max(left), bottom: bottom.max(top) },
        default_color: label.text.style.fill.ends[0].to_glyphon(),
        custom_glyphs: &[],
    };
    Some((area, clip.intersection(node.flat.pixel_bounds()).has_area(), label.painting))
}
