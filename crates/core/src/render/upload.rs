//! The GPU's copy of a scene.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::TargetDesc;
use crate::{
    paint::instance::Instance,
    scene::{Handoff, Version},
    store::{
        atlas::Extent,
        delta::Delta,
        table::{ROWS_PER_LINE, Row},
    },
};

/// Changes closer than this go in one write, which is cheaper than two.
const NEAR_BYTES: usize = 16 << 10;

#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub(super) struct Globals {
    pub(super) size: [f32; 2],
    pub(super) atlas_texel: [f32; 2],
    pub(super) margin: f32,
    pub(super) time: f32,
    pub(super) linear_textures: u32,
    pub(super) gain: f32,
    pub(super) grid: f32,
    // WebGL2 wants a multiple of sixteen bytes.
    pub(super) spare_0: f32,
    pub(super) spare_1: f32,
    pub(super) spare_2: f32,
}

pub(super) struct Resources {
    pub(super) globals: Globals,
    uniform: wgpu::Buffer,
    instances: wgpu::Buffer,
    table: wgpu::Texture,
    atlas: wgpu::Texture,
    /// `None` while the atlas is blank.
    atlas_holds: Option<Version>,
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
            atlas_holds: None,
            sampler: smooth_sampler(device),
            group: None,
        }
    }

    /// Uploads the entries that the atlas lacks. Returns the bytes written.
    pub(super) fn upload_atlas(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, handoff: &Handoff) -> usize {
        let extent = Extent {
            width: self.atlas.width(),
            height: self.atlas.height(),
            layers: self.atlas.depth_or_array_layers(),
        };
        if extent != handoff.atlas.extent() {
            self.atlas = atlas_texture(device, handoff.atlas.extent());
            self.atlas_holds = None;
            self.group = None;
        }
        let wanted = handoff.atlas_version();
        let held = self.atlas_holds.replace(wanted);
        if held == Some(wanted) {
            return 0;
        }
        let is_held = |serial| held.is_some_and(|held| held.scene == wanted.scene && serial <= held.revision);
        let mut bytes = 0;
        for entry in handoff.atlas.entries().filter(|entry| !is_held(entry.serial)) {
            let Some(texels) = entry.texels.bytes.get() else { continue };
            let corner = [entry.corner.x, entry.corner.y, entry.layer];
            bytes += write_texels(queue, &self.atlas, corner, entry.texels.size.into(), texels);
        }
        bytes
    }

    /// Returns the bytes written.
    pub(super) fn upload_globals(
        &mut self,
        queue: &wgpu::Queue,
        handoff: &Handoff,
        target: TargetDesc,
        linear_textures: u32,
    ) -> usize {
        let extent = handoff.atlas.extent();
        let globals = Globals {
            size: handoff.screen.pixels.into(),
            atlas_texel: [1.0 / extent.width as f32, 1.0 / extent.height as f32],
            // With several samples a pixel is shaded at its centre, but kept only where the quad reaches.
            margin: if target.samples > 1 { 1.25 } else { 0.5 },
            time: handoff.time.unwrap_or(self.globals.time),
            linear_textures,
            gain: 1.0,
            grid: handoff.screen.grid,
            ..Globals::default()
        };
        if globals == self.globals {
            return 0;
        }
        self.globals = globals;
        queue.write_buffer(&self.uniform, 0, bytes_of(&globals));
        size_of::<Globals>()
    }

    /// Returns the bytes written.
    pub(super) fn upload_instances(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, delta: &mut Delta) -> usize {
        let needed = delta.stream().slots.len();
        if needed > self.slots() && self.slots() < most_slots(device) {
            self.instances = instance_buffer(device, needed * 3 / 2);
            delta.include_all_instances();
        }
        let mut bytes = 0;
        delta.drain_instances(self.slots(), NEAR_BYTES / size_of::<Instance>(), |first_slot, instances| {
            queue.write_buffer(&self.instances, (first_slot * size_of::<Instance>()) as u64, cast_slice(instances));
            bytes += size_of_val(instances);
        });
        bytes
    }

    /// Returns the bytes written.
    pub(super) fn upload_rows(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, delta: &mut Delta) -> usize {
        let lines = (delta.row_count() / ROWS_PER_LINE) as u32;
        if lines > self.table.height() {
            self.table = table_texture(device, lines.next_power_of_two());
            self.group = None;
            delta.include_all_rows();
        }
        let mut bytes = 0;
        delta.drain_rows(NEAR_BYTES / size_of::<Row>(), |all, changed| {
            bytes += write_rows(queue, &self.table, all, changed);
        });
        bytes
    }

    /// The slots that the instance buffer holds. A device with small buffers may have fewer than the stream.
    pub(super) fn slots(&self) -> usize {
        self.instances.size() as usize / size_of::<Instance>()
    }

    pub(super) fn bind(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) {
        if self.group.is_none() {
            self.group = Some(self.group_with(device, layout, &self.uniform));
        }
    }

    /// What every shader reads, with these globals.
    pub(super) fn group_with(
        &self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        globals: &wgpu::Buffer,
    ) -> wgpu::BindGroup {
        let [table, atlas] = [&self.table, &self.atlas].map(|texture| texture.create_view(&Default::default()));
        let resources = [
            globals.as_entire_binding(),
            BindingResource::TextureView(&table),
            BindingResource::Sampler(&self.sampler),
            BindingResource::TextureView(&atlas),
        ];
        bind_group(device, layout, resources)
    }

    /// With no `group`, it sets its own.
    pub(super) fn set_on(&self, pass: &mut wgpu::RenderPass<'_>, group: Option<&wgpu::BindGroup>) {
        pass.set_bind_group(0, group.or(self.group.as_ref()), &[]);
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
