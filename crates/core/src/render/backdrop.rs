//! The host's picture, blurred in levels that are each half as large as the last.

use glam::{UVec2, Vec2};
use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::{
    TargetDesc,
    copy::{Copier, Copy, Effect, Step},
    sampled::Sampled,
    upload,
};
use crate::{Color, Rect, Result, Viewport};

pub(super) const BACKDROP_LEVELS: u32 = 7;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Two filtered samples this many texels to either side weigh four texels as 1, 3, 3 and 1.
const SPREAD: f32 = 0.75;

#[derive(Default)]
pub(super) struct Backdrop {
    picture: Option<Sampled>,
    /// Copies it to the first level.
    first_step: Option<Step>,
    chain: Option<Chain>,
    /// Stands in while there is no picture.
    clear: Option<wgpu::BindGroup>,
    /// This frame shows it, and has all that takes.
    pub(super) is_due: bool,
}

struct Chain {
    /// Of the first level. It is padded, so that each level is exactly half of the last.
    size: UVec2,
    levels: Vec<TextureView>,
    /// Each copies a level to the next.
    steps: Vec<Step>,
    group: wgpu::BindGroup,
}

impl Backdrop {
    pub(super) fn target() -> TargetDesc {
        TargetDesc::new(FORMAT)
    }

    pub(super) fn set(&mut self, device: &wgpu::Device, view: Option<&TextureView>) -> Result<()> {
        if self.picture.as_ref().map(|picture| &picture.view) != view {
            self.is_due = false;
            self.first_step = None;
            self.picture = None;
            self.picture = view.map(|view| Sampled::new(device, view)).transpose()?;
        }
        Ok(())
    }

    pub(super) fn free(&mut self) {
        self.chain = None;
    }

    pub(super) fn bytes(&self) -> usize {
        let pixels = self.chain.as_ref().map_or(0, |chain| chain.size.element_product() as usize);
        (0..BACKDROP_LEVELS).map(|level| (pixels >> (level * 2)) * 4).sum()
    }

    pub(super) fn make_stand_in(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) {
        self.clear.get_or_insert_with(|| {
            let texture =
                upload::create_texture(device, "hitstop no backdrop", FORMAT, [1; 3], TextureUsages::TEXTURE_BINDING);
            upload::bind_group(
                device,
                layout,
                [BindingResource::TextureView(&texture.create_view(&Default::default()))],
            )
        });
    }

    /// For a frame that shows it. A picture that can no longer be used is dropped. Returns the bytes written.
    pub(super) fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        (viewport, is_linear): (Viewport, bool),
        (copier, layout): (&Copier, &wgpu::BindGroupLayout),
    ) -> Result<usize> {
        let Some(picture) = &mut self.picture else { return Ok(0) };
        if let Err(fault) = picture.check(device) {
            self.set(device, None)?;
            return Err(fault);
        }
        if !picture.is_ready() {
            return Ok(0);
        }
        let size = viewport.size.map(|side| side.div_ceil(2).next_multiple_of(1 << (BACKDROP_LEVELS - 1)));
        self.chain.take_if(|chain| chain.size != size);
        let chain = self.chain.get_or_insert_with(|| Chain::new(device, size, copier, layout));

        // A viewport with an origin is a part of the picture. Any other is all of it, whatever its size.
        let texels = UVec2::new(picture.view.texture().width(), picture.view.texture().height()).as_vec2();
        let seen = match viewport.origin {
            Some(origin) => Rect::new(origin.as_vec2() / texels, viewport.size.as_vec2() / texels),
            None => Rect::new(Vec2::ZERO, Vec2::ONE),
        };
        let pixel = seen.size() / viewport.size.as_vec2();
        let padded = size.as_vec2() * 2.0 * pixel;
        let first = Copy {
            source: [seen.min.x, seen.min.y, padded.x, padded.y],
            bounds: Rect { min: seen.min + pixel * 0.5, max: seen.max - pixel * 0.5 }.edges(),
            spread: (pixel * SPREAD).into(),
            is_linear: is_linear.into(),
            ..Copy::WHOLE
        };
        let mut bytes = self.first_step.get_or_insert_with(|| copier.step(device, &picture.view)).set(queue, first);
        for (level, step) in (0u32..).zip(&mut chain.steps) {
            bytes += step.set(queue, Copy { spread: (SPREAD / (size >> level).as_vec2()).into(), ..Copy::WHOLE });
        }
        self.is_due = true;
        Ok(bytes)
    }

    /// Returns how many passes that took.
    pub(super) fn encode(&self, encoder: &mut wgpu::CommandEncoder, copier: &Copier) -> usize {
        let (true, Some(first), Some(chain)) = (self.is_due, &self.first_step, &self.chain) else { return 0 };
        for (step, level) in [first].into_iter().chain(&chain.steps).zip(&chain.levels) {
            copier.draw(
                &mut Self::target().begin_pass(encoder, level, Color::CLEAR),
                step,
                Effect::Blur,
                Self::target(),
            );
        }
        chain.levels.len()
    }

    pub(super) fn group(&self, is_encoded: bool) -> Option<&wgpu::BindGroup> {
        match &self.chain {
            Some(chain) if self.is_due && is_encoded => Some(&chain.group),
            _ => self.clear.as_ref(),
        }
    }
}

impl Chain {
    fn new(device: &wgpu::Device, size: UVec2, copier: &Copier, layout: &wgpu::BindGroupLayout) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("hitstop backdrop"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: BACKDROP_LEVELS,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let levels: Vec<TextureView> = (0..BACKDROP_LEVELS).map(level).collect();
        let steps = levels[..levels.len() - 1].iter().map(|level| copier.step(device, level)).collect();
        let whole = texture.create_view(&Default::default());
        Self { size, levels, steps, group: upload::bind_group(device, layout, [BindingResource::TextureView(&whole)]) }
    }
}
