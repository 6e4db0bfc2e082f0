//! A camera that composites in Oklab has its picture turned into linear light for the HUD, and back.

use bevy::render::view::ViewTarget;
use hitstop_widgets::hitstop_core::wgpu;

use super::passes::begin;

#[derive(Clone, Copy)]
pub(super) enum Way {
    ToLinear,
    ToOklab,
}

/// A pipeline for each [`Way`].
pub(super) struct Converter([wgpu::RenderPipeline; 2]);

impl Converter {
    pub(super) fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = device.create_shader_module(wgpu::include_wgsl!("oklab.wgsl"));
        Self(["to_linear", "to_oklab"].map(|entry| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("hitstop's Oklab"),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        }))
    }

    pub(super) fn convert(
        &self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        target: &ViewTarget,
        way: Way,
    ) {
        let pipeline = &self.0[way as usize];
        let source = target.post_process_write().source;
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(source) }],
        });
        let mut pass = begin(encoder, target.get_unsampled_color_attachment(), None);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
