//! The wgpu that any host already has.

#![allow(dead_code, reason = "each example uses a part of this")]

use hitstop_core::{
    Gpu, TargetDesc,
    wgpu::{self, TextureUsages, util::DeviceExt},
};

pub(crate) const PLAIN: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const FRAME: std::time::Duration = std::time::Duration::from_millis(16);

pub(crate) fn plain_target() -> TargetDesc {
    TargetDesc::new(PLAIN)
}

pub(crate) fn texture(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    samples: u32,
    [width, height]: [u32; 2],
) -> wgpu::TextureView {
    let readable =
        if samples == 1 { TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC } else { TextureUsages::empty() };
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | readable,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// A pipeline for WGSL with `vertex` and `fragment` entry points and no vertex buffers. With several samples it also
/// tests depth.
pub(crate) fn pipeline(gpu: &Gpu, wgsl: &str, format: wgpu::TextureFormat, samples: u32) -> wgpu::RenderPipeline {
    let module = &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(wgsl.into()),
    });
    let (depth_write_enabled, depth_compare) = (Some(true), Some(wgpu::CompareFunction::Less));
    let depth = wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled,
        depth_compare,
        stencil: Default::default(),
        bias: Default::default(),
    };
    let target =
        wgpu::ColorTargetState { blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), ..format.into() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil: (samples > 1).then_some(depth),
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

pub(crate) fn uniform(gpu: &Gpu, numbers: &[f32]) -> wgpu::Buffer {
    let contents: Vec<u8> = numbers.iter().flat_map(|number| number.to_ne_bytes()).collect();
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: &contents,
        usage: wgpu::BufferUsages::UNIFORM,
    })
}

/// Sets a pipeline, with these resources as its group 0.
pub(crate) fn bind(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    resources: &[wgpu::BindingResource],
) {
    let entries: Vec<_> = (0..)
        .zip(resources.iter().cloned())
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    let layout = &pipeline.get_bind_group_layout(0);
    pass.set_pipeline(pipeline);
    pass.set_bind_group(
        0,
        &gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }),
        &[],
    );
}
