//! The half of a frame that needs a device.

mod compile;
mod headless;
mod host_textures;
#[cfg(test)]
mod layout_tests;
mod pipelines;
mod reading;
mod sampled;
mod screen_pass;
mod target;
mod trial;
mod upload;

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering},
};

pub use compile::set_shader_compiler;
pub use headless::{Gpu, Offscreen, Screenshot};
pub use screen_pass::{ScreenEffects, ScreenPass};
pub use target::{ColorSpace, TargetDesc, begin_pass};

use self::{host_textures::HostTextures, pipelines::Pipelines, reading::Reading, upload::Resources};
use crate::{
    Error, Image, NodeId, Result, Scene, Viewport,
    content::Source,
    error::within,
    scene::{Handoff, LayerStart, Version},
    store::shader::Shader,
};

/// Draws a [`Scene`] into the host's render pass. It never submits. Give each view its own.
///
/// ```
/// # use hitstop_core::{wgpu, Renderer, Scene, TargetDesc, Viewport};
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, scene: &mut Scene) -> hitstop_core::Result<()> {
/// let mut renderer = Renderer::new(device, TargetDesc::new(wgpu::TextureFormat::Bgra8UnormSrgb));
/// // Every frame:
/// renderer.prepare(device, queue, scene, Viewport::new(1280, 720))?;
/// renderer.render(pass);
/// # Ok(()) }
/// ```
pub struct Renderer {
    device: wgpu::Device,
    host_textures: HostTextures,
    pipelines: Pipelines,
    resources: Resources,
    reading: Reading,
    /// What the GPU holds.
    synced: Option<Version>,
    /// `None` when there is nothing to draw into.
    viewport: Option<Viewport>,
    draws: Vec<Draw>,
    layers: Vec<LayerStart>,
    stats: FrameStats,
    draw_calls: AtomicUsize,
}

struct Draw {
    slots: Range<usize>,
    instances: usize,
    shader: Shader,
    /// The glyphon run that stands in for the instances.
    text: Option<usize>,
}

/// Figures for the frame since the last [`Renderer::prepare`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls recorded so far. A glyphon run is one.
    pub draw_calls: usize,
    /// Boxes, glyphs, image slices and path triangles.
    pub instances: usize,
    /// Bytes written to the GPU. Those that glyphon writes are counted for its glyph quads alone.
    pub upload_bytes: usize,
    /// Pipelines compiled, with glyphon's.
    pub pipelines_compiled: usize,
}

/// One planned draw call. It ends where the next instance needs another shader that is worth a call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawStats {
    /// The shader's name, such as `box`, `glyph` or `glyphon`.
    pub shader: &'static str,
    /// How many instances it draws.
    pub instances: usize,
}

impl Renderer {
    /// A renderer for passes that draw to this kind of target. If the device cannot blend into such a target,
    /// [`prepare`](Self::prepare) says so.
    pub fn new(device: &wgpu::Device, target: TargetDesc) -> Self {
        let pipelines = Pipelines::new(device, target);
        Self {
            device: device.clone(),
            host_textures: HostTextures::new(device, &pipelines.host_bindings),
            resources: Resources::new(device),
            reading: Reading::default(),
            pipelines,
            synced: None,
            viewport: None,
            draws: Vec::with_capacity(crate::limits::DRAW_CALLS),
            layers: Vec::new(),
            stats: FrameStats::default(),
            draw_calls: AtomicUsize::new(0),
        }
    }

    /// Changes the kind of target, from the next [`prepare`](Self::prepare). An equal one costs nothing.
    pub fn set_target(&mut self, target: TargetDesc) {
        if self.pipelines.retarget(target) {
            self.reading = Reading::default();
            self.draws.clear();
            self.synced = None;
        }
    }

    /// Binds the texture that an image from [`Scene::add_texture`] stands for, from the next [`prepare`](Self::prepare).
    /// It must be a filterable 2D view with premultiplied alpha.
    ///
    /// The view is taken to have its texture's format, and a float format to hold linear light. If that is not so, use
    /// [`set_texture_as`](Self::set_texture_as).
    pub fn set_texture(&mut self, image: &Image, view: &wgpu::TextureView) -> Result<()> {
        let format = view.texture().format();
        self.set_texture_as(image, view, format, ColorSpace::usual_in(format))
    }

    /// As [`set_texture`](Self::set_texture), given the view's own format and what its texture holds.
    pub fn set_texture_as(
        &mut self,
        image: &Image,
        view: &wgpu::TextureView,
        format: wgpu::TextureFormat,
        space: ColorSpace,
    ) -> Result<()> {
        let Source::Host(slot) = &image.source else {
            return Err(Error::image("only an image from `Scene::add_texture` can be bound to a texture"));
        };
        self.host_textures.set(&self.device, slot, view, space.is_linear_through(format))
    }

    /// Updates the scene and uploads what has changed. Call it before the pass is submitted.
    ///
    /// An error, such as a full atlas, means that something is left out. The rest is ready to render. If the fault is
    /// in the target, the viewport or the device, everything is left out, and rendering records nothing.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        scene: &mut Scene,
        viewport: Viewport,
    ) -> Result<()> {
        self.viewport = None;
        self.stats = FrameStats::default();
        self.draw_calls.store(0, Ordering::Relaxed);
        if *device != self.device {
            return Err(Error::gpu("the renderer was made for another device; make a new one"));
        }
        viewport.check(device)?;
        scene.set_viewport(viewport);
        let updated = scene.update();
        let mut handoff = scene.hand_over(self.synced);

        let had_glyphon = self.reading.is_compiled();
        let upload_bytes = self.upload(device, queue, &mut handoff);
        let shown = handoff.runs.iter().fold(0, |bits, run| bits | run.host_textures);
        let bound = self.host_textures.bind(device, handoff.host_textures, shown);
        let mut pipelines_compiled = usize::from(self.reading.is_compiled() != had_glyphon);
        self.pipelines.use_materials(device, &handoff);
        pipelines_compiled += self.pipelines.compile_needed(device, needed_shaders(&self.draws));
        handoff.finish(self.awaits_device());
        if pipelines_compiled == 0 {
            pipelines_compiled = usize::from(self.compile_ahead(device, queue));
        }
        let instances = self.draws.iter().map(|draw| draw.instances).sum();
        self.stats = FrameStats { draw_calls: 0, instances, upload_bytes, pipelines_compiled };

        let material_fault = self.pipelines.material_fault.take();
        if let Some(fault) = &self.pipelines.target_fault {
            return Err(fault.clone());
        }
        if !viewport.is_empty() {
            self.viewport = Some(viewport);
        }
        let slots = self.draws.last().map_or(0, |draw| draw.slots.end);
        let uploaded = within(slots, self.resources.slots(), "instances for this device's largest buffer");
        if let Some(fault) = material_fault {
            return Err(fault);
        }
        bound?;
        updated?;
        uploaded
    }

    /// Records the prepared frame.
    ///
    /// It leaves the pass's pipeline, bind groups 0 and 1 and vertex buffer 0 changed, and also its viewport if the
    /// [`Viewport`] has an origin. It neither tests nor writes depth or stencil.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.record(pass, 0..usize::MAX);
    }

    /// Records only the chosen layers, so that the host can draw its own things between them. If each layer is drawn
    /// once, the calls together keep to the budget, or to one for each layer if that is more.
    pub fn render_layers(&self, pass: &mut wgpu::RenderPass<'_>, mut is_chosen: impl FnMut(NodeId) -> bool) {
        let mut start = None;
        for &LayerStart { layer, first_slot } in &self.layers {
            match (is_chosen(layer), start) {
                (true, None) => start = Some(first_slot),
                (false, Some(from)) => {
                    self.record(pass, from..first_slot);
                    start = None;
                }
                _ => {}
            }
        }
        if let Some(start) = start {
            self.record(pass, start..usize::MAX);
        }
    }

    /// Figures for the current frame.
    pub fn stats(&self) -> FrameStats {
        FrameStats { draw_calls: self.draw_calls.load(Ordering::Relaxed), ..self.stats }
    }

    /// The planned draw calls, in order.
    pub fn draws(&self) -> impl Iterator<Item = DrawStats> {
        self.draws.iter().map(|draw| DrawStats {
            shader: if draw.text.is_some() { "glyphon" } else { self.pipelines.usable(draw.shader).variant().name },
            instances: draw.instances,
        })
    }

    /// Returns the bytes written.
    fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, handoff: &mut Handoff) -> usize {
        let mut bytes = self.resources.upload_atlas(device, queue, handoff);
        bytes += self.resources.upload_globals(queue, handoff, self.pipelines.target, self.host_textures.linear());
        if self.synced != Some(handoff.version) {
            self.synced = Some(handoff.version);
            bytes += self.resources.upload_instances(device, queue, &mut handoff.delta);
            bytes += self.resources.upload_rows(device, queue, &mut handoff.delta);
            bytes += self.list_draws(device, queue, handoff);
        }
        self.resources.bind(device, &self.pipelines.shared_bindings);
        bytes
    }

    /// Whether a stand-in draws for a shader that the device has yet to answer for.
    fn awaits_device(&self) -> bool {
        self.pipelines.is_waiting() && needed_shaders(&self.draws).any(|shader| self.pipelines.usable(shader) != shader)
    }

    /// Says whether there was a pipeline left to compile.
    fn compile_ahead(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> bool {
        if self.pipelines.compile_ahead(device) {
            return true;
        }
        let is_missing = !self.reading.is_compiled() && self.pipelines.target_fault.is_none();
        if is_missing {
            self.reading.compile(device, queue, self.pipelines.target);
        }
        is_missing
    }

    /// Returns the bytes that glyphon wrote.
    fn list_draws(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, handoff: &mut Handoff) -> usize {
        handoff.layer_starts.clone_into(&mut self.layers);
        self.draws.clear();
        self.reading.begin(device, queue, handoff, self.pipelines.target);
        let mut bytes = 0;
        for run in handoff.runs {
            let text = self.reading.prepare(device, queue, handoff, run, self.pipelines.target, &mut bytes);
            self.draws.push(Draw { slots: run.slots(), instances: run.count as usize, shader: run.shader(), text });
        }
        bytes
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>, within: Range<usize>) {
        let Some(viewport) = self.viewport else { return };
        let within = within.start..within.end.min(self.resources.slots());
        if let Some(origin) = viewport.origin {
            let origin = origin.as_vec2();
            let size = viewport.size.as_vec2();
            pass.set_viewport(origin.x, origin.y, size.x, size.y, 0.0, 1.0);
        }
        let mut is_bound = false;
        for draw in &self.draws {
            let slots = draw.slots.start.max(within.start)..draw.slots.end.min(within.end);
            if slots.is_empty() {
                continue;
            }
            let shader = self.pipelines.usable(draw.shader);
            if let Some(text) = draw.text {
                self.reading.render(text, pass);
                is_bound = false;
            } else if let Some(pipeline) = self.pipelines.get(shader) {
                pass.set_pipeline(pipeline);
                if !is_bound {
                    is_bound = true;
                    self.resources.set_on(pass);
                }
                if shader.reads_host_textures() {
                    pass.set_bind_group(1, self.host_textures.group(), &[]);
                }
                pass.draw(0..4, slots.start as u32..slots.end as u32);
            }
            self.draw_calls.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// The shader of each draw that is not glyphon's.
fn needed_shaders(draws: &[Draw]) -> impl Iterator<Item = Shader> + Clone {
    draws.iter().filter(|draw| draw.text.is_none()).map(|draw| draw.shader)
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Renderer").field(&self.pipelines.target).field(&self.stats()).finish()
    }
}
