use hitstop_shaders::{MaterialSource, Source, Variant};
use rustc_hash::FxHashMap;
use wgpu::{BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::{TargetDesc, target::holds_linear_light};
use crate::{limits, paint::instance::Instance, store::summary::Shader};

pub(super) struct Pipelines {
    pub(super) target: TargetDesc,
    pub(super) bindings: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    materials: Vec<MaterialSource>,
    compiled: FxHashMap<Shader, wgpu::RenderPipeline>,
    is_complete: bool,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device, target: TargetDesc) -> Self {
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let smooth = TextureSampleType::Float { filterable: true };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let fixed = [
            (ShaderStages::VERTEX_FRAGMENT, uniform),
            (ShaderStages::VERTEX_FRAGMENT, texture(TextureSampleType::Uint, TextureViewDimension::D2)),
            (ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            (ShaderStages::FRAGMENT, texture(smooth, TextureViewDimension::D2Array)),
        ];
        let hosts = [(ShaderStages::FRAGMENT, texture(smooth, TextureViewDimension::D2)); limits::HOST_TEXTURES];
        let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = (0..).zip(fixed.into_iter().chain(hosts)).map(entry).collect();
        let bindings = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("hitstop"), entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("hitstop"),
            bind_group_layouts: &[Some(&bindings)],
            ..Default::default()
        });
        Self { target, bindings, layout, materials: Vec::new(), compiled: FxHashMap::default(), is_complete: false }
    }

    /// Says whether the target differs.
    pub(super) fn retarget(&mut self, target: TargetDesc) -> bool {
        let differs = std::mem::replace(&mut self.target, target) != target;
        if differs {
            self.compiled.clear();
            self.is_complete = false;
        }
        differs
    }

    pub(super) fn use_materials(&mut self, materials: &[MaterialSource]) {
        if self.materials != materials {
            let is_same =
                |index: u8| self.materials.get(usize::from(index) - 1) == materials.get(usize::from(index) - 1);
            self.compiled.retain(|shader, _| match *shader {
                Shader::Plain(_) => true,
                Shader::Material(index) => is_same(index),
                Shader::General => false,
            });
            self.materials = materials.to_vec();
            self.is_complete = false;
        }
    }

    pub(super) fn get(&self, shader: Shader) -> Option<&wgpu::RenderPipeline> {
        self.compiled.get(&shader)
    }

    /// Compiles what the frame needs, and returns how many. A frame that needs none compiles one of the others, so
    /// that they are all ready before the fight calls for them.
    pub(super) fn compile(&mut self, device: &wgpu::Device, needed: impl Iterator<Item = Shader>) -> usize {
        let before = self.compiled.len();
        needed.for_each(|shader| self.ensure(device, shader));
        if self.compiled.len() == before && !self.is_complete {
            let plain = (0..Variant::PLAIN.len() as u8).map(Shader::Plain);
            let mut all = plain.chain((1..=self.materials.len() as u8).map(Shader::Material)).chain([Shader::General]);
            match all.find(|shader| !self.compiled.contains_key(shader)) {
                Some(shader) => self.ensure(device, shader),
                None => self.is_complete = true,
            }
        }
        self.compiled.len() - before
    }

    fn ensure(&mut self, device: &wgpu::Device, shader: Shader) {
        if self.compiled.contains_key(&shader) {
            return;
        }
        let is_included = |&(index, _): &(u32, _)| shader == Shader::General || shader == Shader::Material(index as u8);
        let materials: Vec<_> = (1..).zip(&self.materials).filter(is_included).collect();
        let source = Source::scene(shader.variant().features, holds_linear_light(self.target.format), &materials);
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &Instance::ATTRIBUTES,
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let label = format!("hitstop {}", shader.variant().name);
        self.compiled.insert(
            shader,
            create(device, &label, &source, Some(&self.layout), &[Some(instances)], self.target, blend),
        );
    }
}

pub(super) fn create(
    device: &wgpu::Device,
    label: &str,
    source: &Source,
    layout: Option<&wgpu::PipelineLayout>,
    buffers: &[Option<wgpu::VertexBufferLayout>],
    target: TargetDesc,
    blend: Option<wgpu::BlendState>,
) -> wgpu::RenderPipeline {
    let label = Some(label);
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label,
        source: wgpu::ShaderSource::Wgsl(source.text().into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: target.depth_stencil(),
        multisample: target.multisample(),
        multiview_mask: None,
        cache: None,
    })
}
