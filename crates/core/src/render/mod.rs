//! The half of a frame that needs a device.

mod backdrop;
mod compile;
mod copy;
mod depth_pass;
mod family;
mod groups;
mod headless;
mod host_textures;
#[cfg(test)]
mod layout_tests;
mod offscreen_work;
mod pipelines;
mod reading;
mod reading_bitmaps;
mod record;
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

use self::{
    family::Family, host_textures::HostTextures, offscreen_work::OffscreenWork, pipelines::Pipelines, reading::Reading,
    upload::Resources,
};
use crate::{
    Error, Image, Result, Scene, Viewport,
    content::Source,
    error::within,
    scene::{Handoff, LayerStart, Version},
    store::{shader::Shader, summary::Summary},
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
    offscreen: OffscreenWork,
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
    family: Family,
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
    /// Passes that [`Renderer::encode`] has recorded.
    pub offscreen_passes: usize,
    /// Draw calls in those. They are not among `draw_calls`.
    pub offscreen_draw_calls: usize,
    /// Bytes of the textures that are held for them.
    pub offscreen_bytes: usize,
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
            offscreen: OffscreenWork::default(),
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
        self.offscreen.begin_frame();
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
        let others = self.compile_other_families(&mut pipelines_compiled);
        let outlook = handoff.outlook;
        handoff.finish(self.awaits_device());
        if pipelines_compiled == 0 {
            let has_compiled =
                self.compile_ahead(device, queue) || self.pipelines.compile_others_ahead(device, outlook);
            pipelines_compiled = usize::from(has_compiled);
        }
        let instances = self.draws.iter().map(|draw| draw.instances).sum();
        self.stats = FrameStats { instances, upload_bytes, pipelines_compiled, ..FrameStats::default() };

        let material_fault = self.pipelines.material_fault.take();
        if let Some(fault) = &self.pipelines.target_fault {
            return Err(fault.clone());
        }
        let mut offscreen = Ok(());
        if !viewport.is_empty() {
            self.viewport = Some(viewport);
            offscreen = self.prepare_offscreen_work(queue, viewport);
        }
        let slots = self.draws.last().map_or(0, |draw| draw.slots.end);
        let uploaded = within(slots, self.resources.slots(), "instances for this device's largest buffer");
        if let Some(fault) = material_fault {
            return Err(fault);
        }
        bound?;
        others?;
        offscreen?;
        updated?;
        uploaded
    }

    /// Figures for the current frame.
    pub fn stats(&self) -> FrameStats {
        FrameStats {
            draw_calls: self.draw_calls.load(Ordering::Relaxed),
            offscreen_passes: self.offscreen.passes.load(Ordering::Relaxed),
            offscreen_draw_calls: self.offscreen.draw_calls.load(Ordering::Relaxed),
            offscreen_bytes: self.offscreen.groups.bytes() + self.offscreen.backdrop.bytes(),
            ..self.stats
        }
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

    /// Compiles what the frame needs beyond the usual family. A run whose pipeline is refused is left out.
    fn compile_other_families(&mut self, count: &mut usize) -> Result<()> {
        let mut outcome = Ok(());
        for draw in &self.draws {
            if draw.family.is_extra {
                self.offscreen.backdrop.make_stand_in(&self.device, &self.pipelines.backdrop_bindings);
            }
            // Whether the host will encode the groups is not known yet.
            let in_group =
                self.offscreen.groups.holding(draw.slots.start).map(|_| draw.family.in_group(self.pipelines.target));
            for family in [draw.family].into_iter().chain(in_group).filter(|&family| family != Family::default()) {
                match self.pipelines.compile_other(&self.device, draw.shader, family) {
                    Ok(was_missing) => *count += usize::from(was_missing),
                    Err(fault) => outcome = Err(fault),
                }
            }
        }
        outcome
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
        handoff.fading.clone_into(&mut self.offscreen.groups.fading);
        self.offscreen.shows_backdrop = handoff.runs.iter().any(Summary::has_backdrop);
        let tests_depth = self.pipelines.depth_target().has_depth() && handoff.outlook.depth_test.is_some();
        self.draws.clear();
        self.reading.begin(device, queue, handoff, self.pipelines.target);
        let mut bytes = 0;
        for run in handoff.runs {
            let mut family = Family { is_extra: run.is_extra(), ..Family::default() };
            if tests_depth && let Some(layer) = self.layers.iter().rfind(|layer| layer.first_slot <= run.slots().start)
            {
                family.depth_test = layer.depth_test;
            }
            // glyphon's pipeline is for the usual pass alone.
            let text = if family.depth_test.is_some() && self.pipelines.depth_pass.is_some() {
                None
            } else {
                self.reading.prepare(device, queue, handoff, run, self.pipelines.target, &mut bytes)
            };
            self.draws.push(Draw {
                slots: run.slots(),
                instances: run.count as usize,
                shader: run.shader(),
                family,
                text,
            });
        }
        bytes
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
