use hitstop_shaders::{MaterialSource, Source, Variant};
use wgpu::{BindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::{TargetDesc, target::holds_linear_light};
use crate::{limits, paint::instance::Instance, store::summary::Shader};

pub(super) struct Pipelines {
    pub(super) target: TargetDesc,
    /// What every shader reads, then the host's textures. wgpu checks each binding in each pass, so those are bound
    /// only for a shader that reads them.
    pub(super) bindings: [wgpu::BindGroupLayout; 2],
    /// Without the host's textures, and with them.
    layouts: [wgpu::PipelineLayout; 2],
    /// The scene that `materials` came from.
    scene: u64,
    materials: Vec<MaterialSource>,
    /// By [`Shader::index`].
    compiled: [Option<wgpu::RenderPipeline>; Shader::COUNT],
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
        let bindings = [&fixed[..], &hosts[..]].map(|kinds| {
            let entries: Vec<_> = (0..).zip(kinds.iter().copied()).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some("hitstop"),
                entries: &entries,
            })
        });
        let layouts = [1, 2].map(|groups| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some("hitstop"),
                bind_group_layouts: &bindings.each_ref().map(Some)[..groups],
                ..Default::default()
            })
        });
        Self {
            target,
            bindings,
            layouts,
            scene: 0,
            materials: Vec::new(),
            compiled: [const { None }; Shader::COUNT],
            is_complete: false,
        }
    }

    /// Says whether the target differs.
    pub(super) fn retarget(&mut self, target: TargetDesc) -> bool {
        let differs = std::mem::replace(&mut self.target, target) != target;
        if differs {
            self.compiled.fill(None);
            self.is_complete = false;
        }
        differs
    }

    pub(super) fn use_materials(&mut self, scene: u64, materials: &[MaterialSource]) {
        // A scene only ever adds materials.
        let is_known = std::mem::replace(&mut self.scene, scene) == scene && self.materials.len() == materials.len();
        if !is_known && self.materials != materials {
            for index in (0..self.materials.len()).filter(|&index| self.materials.get(index) != materials.get(index)) {
                self.compiled[Shader::Material(index as u8 + 1).index()] = None;
            }
            self.compiled[Shader::General.index()] = None;
            self.materials = materials.to_vec();
            self.is_complete = false;
        }
    }

    pub(super) fn get(&self, shader: Shader) -> Option<&wgpu::RenderPipeline> {
        self.compiled[shader.index()].as_ref()
    }

    /// Compiles what the frame needs, and returns how many. A frame that needs none compiles one of the others, so
    /// that they are all ready before the fight calls for them.
    #[inline]
    pub(super) fn compile(&mut self, device: &wgpu::Device, needed: impl Iterator<Item = Shader>) -> usize {
        if self.is_complete {
            return 0;
        }
        let mut compiled = needed.filter(|&shader| self.ensure(device, shader)).count();
        if compiled == 0 {
            let plain = (0..Variant::PLAIN.len() as u8).map(Shader::Plain);
            let mut all = plain.chain((1..=self.materials.len() as u8).map(Shader::Material)).chain([Shader::General]);
            self.is_complete = !all.any(|shader| self.ensure(device, shader));
            compiled = usize::from(!self.is_complete);
        }
        compiled
    }

    /// Says whether it had to be compiled.
    fn ensure(&mut self, device: &wgpu::Device, shader: Shader) -> bool {
        if self.get(shader).is_some() {
            return false;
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
        self.compiled[shader.index()] = Some(create(
            device,
            &label,
            &source,
            Some(&self.layouts[usize::from(shader.reads_host_textures())]),
            &[Some(instances)],
            self.target,
            blend,
        ));
        true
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
