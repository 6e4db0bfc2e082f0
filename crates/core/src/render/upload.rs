//! The GPU's copy of a scene.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::TargetDesc;
use crate::{
    Scene,
    paint::instance::Instance,
    store::{
        atlas::Extent,
        summary::Summary,
        table::{ROWS_PER_LINE, Row},
    },
};

/// Changes closer than this go in one write, which is cheaper than two.
const NEAR_BYTES: usize = 8192;

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub(super) struct Globals {
    pub(super) size: [f32; 2],
    pub(super) atlas_texel: [f32; 2],
    pub(super) margin: f32,
    pub(super) time: f32,
    pub(super) linear_textures: u32,
    pub(super) padding: u32,
}

pub(super) struct Resources {
    globals: Globals,
    uniform: wgpu::Buffer,
    instances: wgpu::Buffer,
    table: wgpu::Texture,
    atlas: wgpu::Texture,
    /// The scene that the atlas came from, and the newest entry that it has.
    atlas_holds: (u64, u64),
    sampler: wgpu::Sampler,
    group: Option<wgpu::BindGroup>,
}

impl Resources {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        Self {
            globals: Globals::default(),
            uniform: buffer(device, "hitstop globals", BufferUsages::UNIFORM, size_of::<Globals>()),
            instances: instance_buffer(device, 256),
            table: table_texture(device, 1),
            atlas: atlas_texture(device, Extent { width: 1, height: 1, layers: 2 }),
            atlas_holds: (0, 0),
            sampler: smooth_sampler(device),
            group: None,
        }
    }

    /// Uploads the globals and the atlas, which need no list of changes. Returns the bytes written.
    pub(super) fn upload_shared(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        scene: &Scene,
        target: TargetDesc,
        linear_textures: u32,
    ) -> usize {
        let mut bytes = 0;
        let extent = scene.atlas.extent();
        let held = Extent {
            width: self.atlas.width(),
            height: self.atlas.height(),
            layers: self.atlas.depth_or_array_layers(),
        };
        if held != extent {
            self.atlas = atlas_texture(device, extent);
            self.atlas_holds = (0, 0);
            self.group = None;
        }
        let (from, newest) = std::mem::replace(&mut self.atlas_holds, (scene.id, scene.atlas.newest));
        if (from, newest) != self.atlas_holds {
            let is_new = |serial| from != scene.id || serial > newest;
            for entry in scene.atlas.entries().filter(|entry| is_new(entry.serial)) {
                let Some(texels) = entry.texels.bytes.get() else { continue };
                let corner = [entry.corner.x, entry.corner.y, entry.layer];
                bytes += write_texels(queue, &self.atlas, corner, entry.texels.size.into(), texels);
            }
        }

        let globals = Globals {
            size: scene.screen.pixels.into(),
            atlas_texel: [1.0 / extent.width as f32, 1.0 / extent.height as f32],
            // With several samples a pixel is shaded at its centre, but kept only where the quad reaches.
            margin: if target.samples > 1 { 1.25 } else { 0.5 },
            time: if scene.shows_time() { scene.time } else { self.globals.time },
            linear_textures,
            padding: 0,
        };
        if std::mem::replace(&mut self.globals, globals) != globals {
            queue.write_buffer(&self.uniform, 0, bytes_of(&globals));
            bytes += size_of::<Globals>();
        }
        bytes
    }

    /// Uploads the stream and the table: only their changes if the GPU's copy `follows_on` from the last upload.
    pub(super) fn upload_changes(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        scene: &mut Scene,
        follows_on: bool,
    ) -> usize {
        let (stream, table, mut bytes) = (&mut scene.stream, &mut scene.table, 0);

        let outgrown = stream.slots.len() > self.slots() && self.slots() < most_slots(device);
        if outgrown {
            self.instances = instance_buffer(device, stream.slots.len() * 3 / 2);
        }
        if outgrown || !follows_on {
            stream.changed.mark(0..stream.slots.len());
        }
        stream.erased.move_into(&mut stream.changed, scene.planner.runs.iter().map(Summary::slots));
        stream.changed.drain_into_writes(
            stream.slots.len().min(self.slots()),
            NEAR_BYTES / size_of::<Instance>(),
            |slots| {
                queue.write_buffer(
                    &self.instances,
                    (slots.start * size_of::<Instance>()) as u64,
                    cast_slice(&stream.slots[slots.clone()]),
                );
                bytes += slots.len() * size_of::<Instance>();
            },
        );

        let lines = (table.rows.len() / ROWS_PER_LINE) as u32;
        let outgrown = lines > self.table.height();
        if outgrown {
            self.table = table_texture(device, lines.next_power_of_two());
            self.group = None;
        }
        if outgrown || !follows_on {
            table.changed.mark(0..table.rows.len());
        }
        table.changed.drain_into_writes(table.rows.len(), NEAR_BYTES / size_of::<Row>(), |rows| {
            bytes += write_rows(queue, &self.table, &table.rows, rows);
        });
        bytes
    }

    /// The slots that the instance buffer holds. A device with small buffers may have fewer than the stream.
    pub(super) fn slots(&self) -> usize {
        self.instances.size() as usize / size_of::<Instance>()
    }

    pub(super) fn bind(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) {
        if self.group.is_none() {
            let [table, atlas] = [&self.table, &self.atlas].map(|texture| texture.create_view(&Default::default()));
            let resources = [
                self.uniform.as_entire_binding(),
                BindingResource::TextureView(&table),
                BindingResource::Sampler(&self.sampler),
                BindingResource::TextureView(&atlas),
            ];
            self.group = Some(bind_group(device, layout, resources));
        }
    }

    pub(super) fn set_on(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_bind_group(0, self.group.as_ref(), &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
    }
}

/// Writes part of one line, or whole lines.
fn write_rows(queue: &wgpu::Queue, texture: &wgpu::Texture, all: &[Row], mut rows: Range<usize>) -> usize {
    let lines = rows.start / ROWS_PER_LINE..rows.end.div_ceil(ROWS_PER_LINE);
    if lines.len() > 1 {
        rows = lines.start * ROWS_PER_LINE..lines.end * ROWS_PER_LINE;
    }
    let corner = [(rows.start % ROWS_PER_LINE * 2) as u32, lines.start as u32, 0];
    write_texels(
        queue,
        texture,
        corner,
        [(rows.len() / lines.len() * 2) as u32, lines.len() as u32],
        cast_slice(&all[rows]),
    )
}

fn write_texels(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    [x, y, z]: [u32; 3],
    [width, height]: [u32; 2],
    bytes: &[u8],
) -> usize {
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / height),
            rows_per_image: None,
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
    bytes.len()
}

pub(super) fn bind_group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("hitstop"), layout, entries: &entries })
}

pub(super) fn smooth_sampler(device: &wgpu::Device) -> wgpu::Sampler {
    let smooth = wgpu::FilterMode::Linear;
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("hitstop"),
        mag_filter: smooth,
        min_filter: smooth,
        ..Default::default()
    })
}

pub(super) fn buffer(device: &wgpu::Device, label: &str, usage: BufferUsages, size: usize) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn instance_buffer(device: &wgpu::Device, slots: usize) -> wgpu::Buffer {
    buffer(device, "hitstop instances", BufferUsages::VERTEX, slots.min(most_slots(device)) * size_of::<Instance>())
}

fn most_slots(device: &wgpu::Device) -> usize {
    (device.limits().max_buffer_size.min(u32::MAX.into()) / size_of::<Instance>() as u64) as usize
}

fn table_texture(device: &wgpu::Device, lines: u32) -> wgpu::Texture {
    texture(device, "hitstop transforms", TextureFormat::Rgba32Uint, [ROWS_PER_LINE as u32 * 2, lines, 1])
}

fn atlas_texture(device: &wgpu::Device, extent: Extent) -> wgpu::Texture {
    texture(device, "hitstop atlas", TextureFormat::Rgba8Unorm, [extent.width, extent.height, extent.layers])
}

fn texture(device: &wgpu::Device, label: &str, format: TextureFormat, size: [u32; 3]) -> wgpu::Texture {
    create_texture(device, label, format, size, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
}

pub(super) fn create_texture(
    device: &wgpu::Device,
    label: &str,
    format: TextureFormat,
    [width, height, depth_or_array_layers]: [u32; 3],
    usage: TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}
