//! Hands runs of reading text to glyphon. The stream holds the same bitmaps, so any run can be left to it.

use std::hash::{Hash, Hasher};

use glam::Vec2;
use glyphon::{
    Buffer, Cache, ColorMode, CustomGlyph, Metrics, Resolution, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport,
};

use super::{TargetDesc, reading_bitmaps::KnownBitmaps, trial::Trial};
use crate::{
    scene::{Body, Handoff, Node, Version},
    store::summary::Summary,
    text::Bitmap,
};

/// glyphon rewrites a whole run when any of it changes.
const LONGEST_RUN: u32 = 512;
/// glyphon's atlas only grows until it is trimmed, and a trim means preparing every run again. So it is trimmed when
/// more has been rasterised since the last time than is likely to be on screen, and now and then besides.
const TEXELS_BETWEEN_TRIMS: u64 = 128 * 256;
const TEXELS_PER_GLYPH: u64 = 128;
const PREPARES_BETWEEN_TRIMS: u32 = 512;
const BYTES_PER_GLYPH: usize = 28;

#[derive(Default)]
pub(super) struct Reading {
    /// Made when first needed or in a frame with nothing else to compile.
    shared: Option<Shared>,
    runs: Vec<Run>,
    in_use: usize,
    glyphs_in_use: u64,
    /// The fonts that the atlas was filled from.
    fonts: Option<Version>,
    last_trim: Trim,
    known: KnownBitmaps,
    /// Those of the run that is being prepared.
    glyphs: Vec<CustomGlyph>,
}

struct Shared {
    cache: Cache,
    atlas: TextAtlas,
    viewport: Viewport,
    /// Of the pipeline.
    trial: Trial,
}

#[derive(Default)]
struct Trim {
    /// What the scene had rasterised by then. glyphon is given the same bitmaps.
    texels: u64,
    prepares_since: u32,
}

struct Run {
    renderer: TextRenderer,
    /// A hash of all that it was prepared from.
    holds: Option<u64>,
    most_glyphs: usize,
}

impl Run {
    fn new(atlas: &mut TextAtlas, device: &wgpu::Device, target: TargetDesc) -> Self {
        let renderer = TextRenderer::new(atlas, device, target.multisample(), target.depth_stencil(None));
        Self { renderer, holds: None, most_glyphs: 0 }
    }
}

impl Reading {
    pub(super) fn is_compiled(&self) -> bool {
        self.shared.is_some()
    }

    /// Compiles glyphon's pipeline.
    pub(super) fn compile(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, target: TargetDesc) {
        let cache = Cache::new(device);
        let mut atlas = new_atlas(device, queue, &cache, target);
        let (first, trial) = Trial::of(device, || Run::new(&mut atlas, device, target));
        self.runs.push(first);
        self.shared = Some(Shared { atlas, viewport: Viewport::new(device, &cache), cache, trial });
    }

    pub(super) fn begin(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, handoff: &Handoff, target: TargetDesc) {
        let fonts = Some(handoff.fonts_version());
        let are_fonts_others = self.fonts != fonts;
        self.fonts = fonts;
        let texels = handoff.fonts.texels_rasterised;
        let on_screen = std::mem::take(&mut self.glyphs_in_use) * TEXELS_PER_GLYPH;
        self.in_use = 0;
        let Some(shared) = &mut self.shared else { return };
        shared.trial.poll();
        if are_fonts_others || self.known.is_nearly_full() {
            self.known = KnownBitmaps::default();
            shared.atlas = new_atlas(device, queue, &shared.cache, target);
        } else if texels - self.last_trim.texels > on_screen.max(TEXELS_BETWEEN_TRIMS)
            || self.last_trim.prepares_since >= PREPARES_BETWEEN_TRIMS
        {
            shared.atlas.trim();
        } else {
            return;
        }
        for run in &mut self.runs {
            run.holds = None;
        }
        self.last_trim = Trim { texels, prepares_since: 0 };
    }

    /// Returns the glyphon run that will draw these instances, if glyphon can.
    pub(super) fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        handoff: &mut Handoff,
        run: &Summary,
        target: TargetDesc,
        bytes: &mut usize,
    ) -> Option<usize> {
        if run.reading != run.count || !run.layers.is_power_of_two() {
            return None;
        }
        let spans = handoff.delta.stream().spans_in(run.slots());
        let first = spans.clone().next()?;
        if first.slots != run.slots() && run.count > LONGEST_RUN {
            return None;
        }
        let pixels = handoff.screen.pixels.as_uvec2();
        let labels = spans.clone().filter_map(|span| placed_label(&handoff.nodes[span.node], pixels));
        let glyphs = spans.map(|span| span.slots.len()).sum::<usize>();
        let is_on_screen = labels.clone().any(|label| label.is_on_screen);
        if glyphs != run.count as usize || !is_on_screen {
            return None;
        }

        if !self.is_compiled() {
            self.compile(device, queue, target);
        }
        let Shared { atlas, viewport, .. } = self.shared.as_mut().filter(|shared| shared.trial.failure().is_none())?;
        if self.in_use == self.runs.len() {
            self.runs.push(Run::new(atlas, device, target));
        }

        let mut hasher = std::hash::DefaultHasher::new();
        for PlacedLabel { corner, bounds, painting, .. } in labels.clone() {
            (painting, corner.as_ivec2(), bounds.left, bounds.top, bounds.right, bounds.bottom).hash(&mut hasher);
        }
        pixels.hash(&mut hasher);
        let wanted = Some(hasher.finish());
        let ready = self.runs[self.in_use..].iter().position(|run| run.holds == wanted);
        self.runs[self.in_use..].swap(0, ready.unwrap_or(0));

        let Run { renderer, holds, most_glyphs } = &mut self.runs[self.in_use];
        if ready.is_none() {
            *holds = None;
            if glyphs > *most_glyphs && !can_map_buffers(device) {
                return None;
            }
            *most_glyphs = glyphs.max(*most_glyphs);
            self.last_trim.prepares_since += 1;
            viewport.update(queue, Resolution { width: pixels.x, height: pixels.y });
            self.glyphs.clear();
            for bitmap in labels.clone().flat_map(|label| label.bitmaps) {
                self.glyphs.push(self.known.glyph(bitmap)?);
            }
            let no_text = Buffer::new_empty(Metrics::new(1.0, 1.0));
            let mut rest = self.glyphs.as_slice();
            let areas = labels.map(|label| TextArea {
                buffer: &no_text,
                left: label.corner.x,
                top: label.corner.y,
                scale: 1.0,
                bounds: label.bounds,
                default_color: glyphon::Color(0),
                custom_glyphs: rest.split_off(..label.bitmaps.len()).unwrap_or_default(),
            });
            let fonts = &mut *handoff.fonts;
            let pixels_of = |request| self.known.pixels(request);
            renderer
                .prepare_with_custom(
                    device,
                    queue,
                    &mut fonts.system,
                    atlas,
                    viewport,
                    areas,
                    &mut fonts.swash,
                    pixels_of,
                )
                .ok()?;
            *holds = wanted;
            *bytes += glyphs * BYTES_PER_GLYPH;
        }
        self.in_use += 1;
        self.glyphs_in_use += glyphs as u64;
        Some(self.in_use - 1)
    }

    pub(super) fn render(&self, run: usize, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(Shared { atlas, viewport, .. }) = &self.shared {
            // glyphon declares errors here, but returns none.
            _ = self.runs[run].renderer.render(atlas, viewport, pass);
        }
    }
}

fn new_atlas(device: &wgpu::Device, queue: &wgpu::Queue, cache: &Cache, target: TargetDesc) -> TextAtlas {
    let mode = if target.takes_linear_light() { ColorMode::Accurate } else { ColorMode::Web };
    TextAtlas::with_color_mode(device, queue, cache, target.format, mode)
}

/// A lost device cannot, and glyphon would panic when it enlarged its buffer.
fn can_map_buffers(device: &wgpu::Device) -> bool {
    let probe =
        wgpu::BufferDescriptor { label: None, size: 4, usage: wgpu::BufferUsages::VERTEX, mapped_at_creation: true };
    device.create_buffer(&probe).get_mapped_range_mut(..).is_ok()
}

/// A text node as glyphon takes it.
struct PlacedLabel<'a> {
    bitmaps: &'a [Bitmap],
    /// Of the node, on a whole pixel.
    corner: Vec2,
    bounds: TextBounds,
    is_on_screen: bool,
    /// Differs after each repaint of the node.
    painting: u64,
}

fn placed_label(node: &Node, pixels: glam::UVec2) -> Option<PlacedLabel<'_>> {
    let Body::Text(label) = &node.body else { return None };
    let corner = node.resolved.to_pixels.translation.round();
    let clip = node.resolved.clip.bounds.intersection(crate::Rect::new(Vec2::ZERO, pixels.as_vec2()));
    let [left, top, right, bottom] = clip.edges().map(|edge| edge as i32);
    let bounds = TextBounds { left, top, right: right.max(left), bottom: bottom.max(top) };
    let is_on_screen = clip.intersection(node.resolved.pixel_bounds()).has_area();
    Some(PlacedLabel { bitmaps: label.bitmaps.as_ref()?, corner, bounds, is_on_screen, painting: label.painting })
}
