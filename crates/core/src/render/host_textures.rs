//! The host's own textures. Only those that a frame shows are bound, so the host may destroy the others.

use std::sync::Arc;

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::{sampled::Sampled, upload};
use crate::{
    Error, Result,
    content::{HostSlot, HostSlots},
    limits,
};

pub(super) struct HostTextures {
    layout: wgpu::BindGroupLayout,
    clear: TextureView,
    given: [Option<Given>; limits::HOST_TEXTURES],
    group: Option<wgpu::BindGroup>,
    /// A bit for each texture that the group holds. `None` once one of them is another.
    grouped: Option<u8>,
}

struct Given {
    slot: Arc<HostSlot>,
    sampled: Sampled,
    is_linear: bool,
}

impl HostTextures {
    pub(super) fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING;
        let clear = upload::create_texture(device, "hitstop unbound texture", TextureFormat::Rgba8Unorm, [1; 3], usage);
        Self {
            layout: layout.clone(),
            clear: clear.create_view(&Default::default()),
            given: Default::default(),
            group: None,
            grouped: None,
        }
    }

    pub(super) fn set(
        &mut self,
        device: &wgpu::Device,
        slot: &Arc<HostSlot>,
        view: &TextureView,
        is_linear: bool,
    ) -> Result<()> {
        if slot.is_released() {
            return Err(Error::Stale);
        }
        match &mut self.given[slot.index] {
            Some(old) if old.sampled.view == *view && Arc::ptr_eq(&old.slot, slot) => old.is_linear = is_linear,
            place => {
                *place = Some(Given { slot: slot.clone(), sampled: Sampled::new(device, view)?, is_linear });
                self.grouped = None;
            }
        }
        Ok(())
    }

    /// A bit for each texture whose samples are linear light.
    pub(super) fn linear(&self) -> u32 {
        self.given.iter().flatten().fold(0, |bits, given| bits | u32::from(given.is_linear) << given.slot.index)
    }

    /// Binds the textures that have a bit in `shown`. One that can no longer be used is dropped, and shows as clear.
    pub(super) fn bind(&mut self, device: &wgpu::Device, slots: &HostSlots, shown: u8) -> Result<()> {
        let (mut outcome, mut ready) = (Ok(()), 0);
        for place in &mut self.given {
            let Some(given) = place else { continue };
            let bit = if given.slot.is_displaced_in(slots) { 0 } else { shown & 1 << given.slot.index };
            let checked = if bit != 0 { given.sampled.check(device) } else { Ok(()) };
            if checked.is_err() || given.slot.is_released() {
                *place = None;
                outcome = outcome.and(checked);
            } else if given.sampled.is_ready() {
                ready |= bit;
            }
        }
        if self.grouped.replace(ready) != Some(ready) {
            let views = self.given.iter().map(|given| match given {
                Some(given) if ready >> given.slot.index & 1 == 1 => BindingResource::TextureView(&given.sampled.view),
                _ => BindingResource::TextureView(&self.clear),
            });
            self.group = Some(upload::bind_group(device, &self.layout, views));
        }
        outcome
    }

    pub(super) fn group(&self) -> Option<&wgpu::BindGroup> {
        self.group.as_ref()
    }
}
