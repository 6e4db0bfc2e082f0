//! The host's own textures. Only those that a frame shows are bound, so the host may destroy the others.

use std::sync::Arc;

use wgpu::{BindingResource, TextureFormat, TextureUsages, TextureView};

use super::{trial::Trial, upload};
use crate::{Error, Result, content::HostSlot, limits};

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
    view: TextureView,
    is_linear: bool,
    trial: Trial,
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
        let trial = try_binding(device, &self.layout, view);
        if let Some(cause) = trial.failure() {
            return Err(refused(cause));
        }
        if self.given[slot.index].as_ref().is_none_or(|old| old.view != *view) {
            self.grouped = None;
        }
        self.given[slot.index] = Some(Given { slot: slot.clone(), view: view.clone(), is_linear, trial });
        Ok(())
    }

    /// A bit for each texture whose samples are linear light.
    pub(super) fn linear(&self) -> u32 {
        self.given.iter().flatten().fold(0, |bits, given| bits | u32::from(given.is_linear) << given.slot.index)
    }

    /// Binds the textures that have a bit in `shown`. One that can no longer be used is dropped, and shows as clear.
    pub(super) fn bind(&mut self, device: &wgpu::Device, shown: u8) -> Result<()> {
        let is_shown = |given: &Given| shown >> given.slot.index & 1 == 1;
        let mut outcome = Ok(());
        for place in &mut self.given {
            let Some(given) = place else { continue };
            given.trial.poll();
            // Nothing tells of a texture that has been destroyed, except an attempt to bind it.
            if is_shown(given) && matches!(given.trial, Trial::Passed) {
                given.trial = try_binding(device, &self.layout, &given.view);
            }
            if let Some(cause) = given.trial.failure() {
                outcome = Err(refused(cause));
            }
            if given.trial.failure().is_some() || given.slot.is_released() {
                *place = None;
                self.grouped = None;
            }
        }
        if self.grouped.replace(shown) != Some(shown) {
            let views = self.given.iter().map(|given| match given {
                Some(given) if is_shown(given) => BindingResource::TextureView(&given.view),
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

/// A view does not say what kind it is.
fn try_binding(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, view: &TextureView) -> Trial {
    let views = std::iter::repeat_n(BindingResource::TextureView(view), limits::HOST_TEXTURES);
    Trial::of(device, || upload::bind_group(device, layout, views)).1
}

fn refused(cause: &str) -> Error {
    let needs = "a host texture must be a 2D view of one layer, filterable and single-sampled, with TEXTURE_BINDING";
    Error::image(format!("{needs}, and not destroyed: {cause}"))
}
