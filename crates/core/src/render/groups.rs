//! The pictures that isolated groups are drawn to while they fade.

use glam::UVec2;
use wgpu::TextureUsages;

use super::{
    TargetDesc,
    copy::{Copier, Copy, Step},
    pipelines::Pipelines,
    upload::{self, Globals, Resources},
};
use crate::scene::FadingGroup;

#[derive(Default)]
pub(super) struct Groups {
    pub(super) fading: Vec<FadingGroup>,
    /// One for each of `fading`, and then some that are spare.
    pub(super) pictures: Vec<Picture>,
    /// What the pictures were made for.
    made_for: Option<(UVec2, TargetDesc)>,
}

pub(super) struct Picture {
    pub(super) view: wgpu::TextureView,
    pub(super) composite: Step,
    /// What the scene's shaders read while they draw to it.
    pub(super) bindings: Option<wgpu::BindGroup>,
    uniform: wgpu::Buffer,
    globals: Globals,
}

impl Groups {
    /// The index of the innermost group that holds a slot.
    pub(super) fn holding(&self, slot: usize) -> Option<usize> {
        self.fading.iter().rposition(|group| group.slots.contains(&slot))
    }

    /// Of the groups round a slot, the one that lies directly in `outer`, or with `None` in the host's pass.
    pub(super) fn directly_in(&self, outer: Option<usize>, slot: usize) -> Option<usize> {
        self.fading.iter().position(|group| group.parent == outer && group.slots.contains(&slot))
    }

    pub(super) fn bytes(&self) -> usize {
        self.made_for.map_or(0, |(size, _)| size.x as usize * size.y as usize * 4 * self.pictures.len())
    }

    /// Returns the bytes written.
    pub(super) fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        size: UVec2,
        (resources, pipelines, copier): (&Resources, &Pipelines, &Copier),
    ) -> usize {
        let target = pipelines.target.for_groups();
        if self.made_for.replace((size, target)) != Some((size, target)) {
            self.pictures.clear();
        }
        while self.pictures.len() < self.fading.len() {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let texture = upload::create_texture(device, "hitstop group", target.format, [size.x, size.y, 1], usage);
            let view = texture.create_view(&Default::default());
            self.pictures.push(Picture {
                composite: copier.step(device, &view),
                view,
                bindings: None,
                uniform: upload::buffer(device, "hitstop globals", wgpu::BufferUsages::UNIFORM, size_of::<Globals>()),
                globals: Globals::default(),
            });
        }
        let mut bytes = 0;
        for (group, picture) in self.fading.iter().zip(&mut self.pictures) {
            let globals = Globals { gain: group.opacity.recip(), ..resources.globals };
            if std::mem::replace(&mut picture.globals, globals) != globals {
                queue.write_buffer(&picture.uniform, 0, bytemuck::bytes_of(&globals));
                bytes += size_of::<Globals>();
            }
            // The table or the atlas may be a new texture by now.
            picture.bindings = Some(resources.group_with(device, &pipelines.shared_bindings, &picture.uniform));
            let outer_opacity = group.parent.map_or(1.0, |parent| self.fading[parent].opacity);
            bytes += picture.composite.set(queue, Copy { opacity: group.opacity / outer_opacity, ..Copy::WHOLE });
        }
        bytes
    }
}
