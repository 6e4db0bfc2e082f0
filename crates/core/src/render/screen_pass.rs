use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use hitstop_shaders::Source;
use wgpu::{BindingResource, ShaderStages};

use super::{
    TargetDesc,
    compile::{self, Compiled, Recipe},
    sampled::Sampled,
    upload,
};
use crate::{Error, Result, geometry::clamp_or};

/// How a [`ScreenPass`] distorts the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenEffects {
    aberration: f32,
    blur: Vec2,
}

impl ScreenEffects {
    /// No distortion.
    pub const NONE: Self = Self { aberration: 0.0, blur: Vec2::ZERO };

    /// Splits red from blue, by this fraction of the picture at its edges. Clamped to 0–0.1.
    #[must_use]
    pub fn with_aberration(self, fraction: f32) -> Self {
        Self { aberration: clamp_or(fraction, 0.0, 0.1, 0.0), ..self }
    }

    /// Smears the picture along this line, in fractions of its width and height. Each is clamped to ±0.25.
    #[must_use]
    pub fn with_motion_blur(self, line: impl Into<Vec2>) -> Self {
        Self { blur: line.into().map(|along| clamp_or(along, -0.25, 0.25, 0.0)), ..self }
    }

    /// The split of red from blue, for a post-process of the host's own.
    pub fn aberration(self) -> f32 {
        self.aberration
    }

    /// The line of the smear.
    pub fn motion_blur(self) -> Vec2 {
        self.blur
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Effects {
    pub(super) blur: [f32; 2],
    pub(super) aberration: f32,
    pub(super) samples: u32,
}

/// Copies the host's picture into a pass, with chromatic aberration and motion blur. Draw the HUD after it.
///
/// While the effects equal [`ScreenEffects::NONE`], a host can skip it and draw straight to the target.
#[derive(Debug)]
pub struct ScreenPass {
    target: TargetDesc,
    bindings: wgpu::BindGroupLayout,
    compiled: Compiled,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    picture: Option<Result<Sampled>>,
    group: Option<wgpu::BindGroup>,
}

impl ScreenPass {
    /// A screen pass that draws to this kind of target.
    pub fn new(device: &wgpu::Device, target: TargetDesc) -> Self {
        let kinds = [compile::UNIFORM, compile::PICTURE, compile::SAMPLER].map(|kind| (ShaderStages::FRAGMENT, kind));
        let bindings = compile::bindings(device, &kinds);
        let recipe = Recipe {
            name: "screen pass",
            source: &Source::screen_pass(),
            bindings: &[Some(&bindings)],
            buffers: &[],
            target,
            depth_test: None,
            blend: None,
        };
        Self {
            target,
            compiled: recipe.compile(device),
            bindings,
            uniform: upload::buffer(
                device,
                "hitstop screen effects",
                wgpu::BufferUsages::UNIFORM,
                size_of::<Effects>(),
            ),
            sampler: upload::smooth_sampler(device),
            picture: None,
            group: None,
        }
    }

    /// Sets the picture to copy and the effects. The picture must be a filterable 2D view, encoded as the target is.
    /// If it is not, nothing is drawn and [`error`](Self::error) says why.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        picture: &wgpu::TextureView,
        effects: ScreenEffects,
    ) {
        let samples = if effects.blur == Vec2::ZERO { 1 } else { 6 };
        let effects = Effects { blur: effects.blur.into(), aberration: effects.aberration, samples };
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&effects));
        self.compiled.trial.poll();
        let checked = match self.picture.take() {
            Some(Ok(mut known)) if known.view == *picture => known.check(device).map(|()| known),
            _ => {
                self.group = None;
                Sampled::new(device, picture)
            }
        };
        if self.group.is_none() && checked.as_ref().is_ok_and(Sampled::is_ready) {
            let resources = [
                self.uniform.as_entire_binding(),
                BindingResource::TextureView(picture),
                BindingResource::Sampler(&self.sampler),
            ];
            self.group = Some(upload::bind_group(device, &self.bindings, resources));
        }
        self.picture = Some(checked);
    }

    /// Why it draws nothing, if the device has refused its target or its picture.
    pub fn error(&self) -> Option<Error> {
        if let Some(cause) = self.compiled.trial.failure() {
            return Some(self.target.refused(cause));
        }
        self.picture.as_ref()?.as_ref().err().cloned()
    }

    /// Covers the pass's viewport with the picture, in one draw call.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let (Some(group), None) = (&self.group, self.error()) {
            pass.set_pipeline(&self.compiled.pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
