//! Draws one picture over a whole pass, for isolated groups and the backdrop.

use bytemuck::{Pod, Zeroable};
use hitstop_shaders::Source;
use wgpu::{BindingResource, ShaderStages};

use super::{
    TargetDesc,
    compile::{self, Compiled, Recipe},
    upload,
};

/// `copy.wgsl` says what each means.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(super) struct Copy {
    pub(super) source: [f32; 4],
    pub(super) bounds: [f32; 4],
    pub(super) spread: [f32; 2],
    pub(super) opacity: f32,
    pub(super) is_linear: u32,
}

impl Copy {
    pub(super) const WHOLE: Self = Self {
        source: [0.0, 0.0, 1.0, 1.0],
        bounds: [0.0, 0.0, 1.0, 1.0],
        spread: [0.0; 2],
        opacity: 1.0,
        is_linear: 0,
    };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    /// Blends the picture over what is there.
    Fade,
    Blur,
}

/// The pipelines, each compiled when it is first asked for.
pub(super) struct Copier {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    compiled: Vec<(Effect, TargetDesc, Compiled)>,
}

/// One picture to copy, and how.
pub(super) struct Step {
    uniform: wgpu::Buffer,
    group: wgpu::BindGroup,
    written: Option<Copy>,
}

impl Copier {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let kinds = [compile::UNIFORM, compile::PICTURE, compile::SAMPLER].map(|kind| (ShaderStages::FRAGMENT, kind));
        Self {
            layout: compile::bindings(device, &kinds),
            sampler: upload::smooth_sampler(device),
            compiled: Vec::new(),
        }
    }

    /// Says whether it was missing.
    pub(super) fn compile(&mut self, device: &wgpu::Device, effect: Effect, target: TargetDesc) -> bool {
        if let Some((.., compiled)) = self.compiled.iter_mut().find(|known| (known.0, known.1) == (effect, target)) {
            compiled.trial.poll();
            return false;
        }
        let (name, source, blend) = match effect {
            Effect::Fade => ("composite", Source::composite(), Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            Effect::Blur => ("blur", Source::blur(), None),
        };
        let bindings = &[Some(&self.layout)];
        let recipe = Recipe { name, source: &source, bindings, buffers: &[], target, depth_test: None, blend };
        self.compiled.push((effect, target, recipe.compile(device)));
        true
    }

    pub(super) fn step(&self, device: &wgpu::Device, picture: &wgpu::TextureView) -> Step {
        let uniform = upload::buffer(device, "hitstop copy", wgpu::BufferUsages::UNIFORM, size_of::<Copy>());
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(picture),
            BindingResource::Sampler(&self.sampler),
        ];
        Step { group: upload::bind_group(device, &self.layout, resources), uniform, written: None }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, step: &Step, effect: Effect, target: TargetDesc) {
        if let Some((.., compiled)) = self.compiled.iter().find(|known| (known.0, known.1) == (effect, target))
            && compiled.trial.failure().is_none()
        {
            pass.set_pipeline(&compiled.pipeline);
            pass.set_bind_group(0, &step.group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl Step {
    /// Returns the bytes written.
    pub(super) fn set(&mut self, queue: &wgpu::Queue, copy: Copy) -> usize {
        if self.written.replace(copy) == Some(copy) {
            return 0;
        }
        queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&copy));
        size_of::<Copy>()
    }
}
