//! Turns a shader's source into a pipeline.

use std::cell::Cell;

use hitstop_shaders::Source;
use wgpu::{BindingType, ShaderStages};

use super::{TargetDesc, trial::Trial};
use crate::projector::DepthOrder;

/// Makes the vertex and the fragment module of some WGSL.
type Compiler = fn(&wgpu::Device, &str) -> [wgpu::ShaderModule; 2];

thread_local!(static COMPILER: Cell<Option<Compiler>> = const { Cell::new(None) });

/// Replaces wgpu's own compiler on this thread, for the tests that draw with a translation. It is no part of the API.
#[doc(hidden)]
pub fn set_shader_compiler(compiler: Option<Compiler>) {
    COMPILER.set(compiler);
}

pub(super) const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
pub(super) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(super) const PICTURE: BindingType = texture(FILTERABLE, wgpu::TextureViewDimension::D2);
pub(super) const FILTERABLE: wgpu::TextureSampleType = wgpu::TextureSampleType::Float { filterable: true };

pub(super) const fn texture(sample_type: wgpu::TextureSampleType, view: wgpu::TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: view, multisampled: false }
}

/// A layout whose bindings are numbered from 0.
pub(super) fn bindings(device: &wgpu::Device, kinds: &[(ShaderStages, BindingType)]) -> wgpu::BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(kinds).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("hitstop"), entries: &entries })
}

pub(super) struct Recipe<'a> {
    pub(super) name: &'a str,
    pub(super) source: &'a Source,
    pub(super) bindings: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub(super) buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub(super) target: TargetDesc,
    pub(super) depth_test: Option<DepthOrder>,
    pub(super) blend: Option<wgpu::BlendState>,
}

/// A pipeline, and what the device says of it. Using one that has failed would spoil the host's whole pass.
#[derive(Debug)]
pub(super) struct Compiled {
    pub(super) pipeline: wgpu::RenderPipeline,
    pub(super) trial: Trial,
}

impl Recipe<'_> {
    pub(super) fn compile(self, device: &wgpu::Device) -> Compiled {
        let (pipeline, trial) = Trial::of(device, || {
            let pipeline = self.pipeline(device);
            // This fails for a pipeline that is unusable for any reason, also one that the trial cannot hear of.
            pipeline.get_bind_group_layout(0);
            pipeline
        });
        Compiled { pipeline, trial }
    }

    fn pipeline(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let label = format!("hitstop {}", self.name);
        let label = Some(label.as_str());
        let [vertex, fragment] = match COMPILER.get() {
            Some(compiler) => compiler(device, self.source.text()),
            None => {
                let source = wgpu::ShaderSource::Wgsl(self.source.text().into());
                let both = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
                [both.clone(), both]
            }
        };
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: self.bindings, ..Default::default() };
        let target = wgpu::ColorTargetState {
            format: self.target.format,
            blend: self.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: Some("fragment"),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: self.target.depth_stencil(self.depth_test),
            multisample: self.target.multisample(),
            multiview_mask: None,
            cache: None,
        })
    }
}
