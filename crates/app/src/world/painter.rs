//! Draws a [`Mesh`] into a pass.

use std::ops::Range;

use hitstop_core::{
    Error, Gpu, Result,
    wgpu::{self, BlendState, CompareFunction, util::DeviceExt},
};

use super::{
    Mesh, Setting,
    mesh::{Batch, Vertex},
};

pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Painter {
    gpu: Gpu,
    /// One for each batch.
    pipelines: [wgpu::RenderPipeline; 8],
    vertices: wgpu::Buffer,
    ranges: [Range<u32>; 8],
    pictures: Vec<(Setting, wgpu::BindGroup)>,
    setting: Setting,
}

impl Painter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("world.wgsl"));
        let pipeline = |entry_point, blend, compare, writes_depth| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("showcase world"),
                layout: None,
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: size_of::<Vertex>() as u64,
                        step_mode: wgpu::VertexStepMode::Vertex,
                        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Float32x2],
                    })],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                }),
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(writes_depth),
                    depth_compare: Some(compare),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                primitive: Default::default(),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let solid = pipeline("plain", None, CompareFunction::Less, true);
        let glaze = pipeline("line_or_wash", over, CompareFunction::Less, false);
        let pipelines = [
            pipeline("stage", None, CompareFunction::Always, false),
            glaze.clone(),
            pipeline("plain", over, CompareFunction::Less, true),
            solid.clone(),
            pipeline("plain", None, CompareFunction::Greater, false),
            solid,
            glaze.clone(),
            glaze,
        ];
        Self {
            gpu: gpu.clone(),
            pipelines,
            vertices: buffer(&gpu.device, 1 << 20),
            ranges: Default::default(),
            pictures: Vec::new(),
            setting: Setting::Hall,
        }
    }

    pub(crate) fn prepare(&mut self, setting: Setting, mesh: &Mesh) -> Result<()> {
        self.setting = setting;
        if let Some(jpeg) = setting.picture().filter(|_| self.picture().is_none()) {
            self.pictures.push((setting, self.load(jpeg)?));
        }
        let vertices = mesh.batches.concat();
        let bytes: &[u8] = bytemuck::cast_slice(&vertices);
        if bytes.len() as u64 > self.vertices.size() {
            self.vertices = buffer(&self.gpu.device, (bytes.len() as u64).next_power_of_two());
        }
        self.gpu.queue.write_buffer(&self.vertices, 0, bytes);
        let mut start = 0;
        for (range, batch) in self.ranges.iter_mut().zip(&mesh.batches) {
            *range = start..start + batch.len() as u32;
            start = range.end;
        }
        Ok(())
    }

    /// The stage, and all that stands on it and so can hide a telegraph.
    pub(crate) fn draw_solids(&self, pass: &mut wgpu::RenderPass) {
        if let Some(picture) = self.picture() {
            pass.set_bind_group(0, picture, &[]);
            self.draw(pass, Batch::Stage);
        }
        for batch in [Batch::Floor, Batch::Shadows, Batch::Solids, Batch::Silhouettes, Batch::Players] {
            self.draw(pass, batch);
        }
    }

    pub(crate) fn draw_glaze(&self, pass: &mut wgpu::RenderPass) {
        self.draw(pass, Batch::Glaze);
        self.draw(pass, Batch::Sparkle);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, batch: Batch) {
        let range = self.ranges[batch as usize].clone();
        if !range.is_empty() {
            pass.set_pipeline(&self.pipelines[batch as usize]);
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.draw(range, 0..1);
        }
    }

    fn picture(&self) -> Option<&wgpu::BindGroup> {
        self.pictures.iter().find(|(setting, _)| *setting == self.setting).map(|(_, picture)| picture)
    }

    fn load(&self, jpeg: &[u8]) -> Result<wgpu::BindGroup> {
        let Gpu { device, queue, .. } = &self.gpu;
        let image =
            image::load_from_memory_with_format(jpeg, image::ImageFormat::Jpeg).map_err(Error::widget)?.into_rgba8();
        let descriptor = wgpu::TextureDescriptor {
            label: Some("showcase stage"),
            size: wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let view = device
            .create_texture_with_data(queue, &descriptor, Default::default(), &image)
            .create_view(&Default::default());
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("showcase stage"),
            layout: &self.pipelines[Batch::Stage as usize].get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        }))
    }
}

fn buffer(device: &wgpu::Device, size: u64) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("showcase world"),
        size,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
