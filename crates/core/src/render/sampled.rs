//! One of the host's views, which is bound only while the device can sample it.

use wgpu::{BindingResource, ShaderStages, TextureUsages, TextureView};

use super::{compile, trial::Trial, upload};
use crate::{Error, Result};

const NEEDS: &str = "the view must be 2D, filterable and single-sampled, with TEXTURE_BINDING";

#[derive(Debug)]
pub(super) struct Sampled {
    pub(super) view: TextureView,
    layout: wgpu::BindGroupLayout,
    /// The latest attempt to bind it.
    trial: Trial,
    has_passed: bool,
}

impl Sampled {
    pub(super) fn new(device: &wgpu::Device, view: &TextureView) -> Result<Self> {
        let texture = view.texture();
        let is_usable = texture.usage().contains(TextureUsages::TEXTURE_BINDING)
            && texture.sample_count() == 1
            && texture.dimension() == wgpu::TextureDimension::D2
            && texture.format().sample_type(None, Some(device.features())) == Some(compile::FILTERABLE);
        if !is_usable {
            return Err(Error::image(NEEDS));
        }
        let layout = compile::bindings(device, &[(ShaderStages::FRAGMENT, compile::PICTURE)]);
        let mut sampled =
            Self { view: view.clone(), trial: try_binding(device, &layout, view), layout, has_passed: false };
        sampled.hear().map(|()| sampled)
    }

    /// Call it in each frame that shows the view. Nothing tells of a destroyed texture, except an attempt to bind it.
    pub(super) fn check(&mut self, device: &wgpu::Device) -> Result<()> {
        self.hear()?;
        if !self.trial.is_waiting() {
            self.trial = try_binding(device, &self.layout, &self.view);
        }
        self.hear()
    }

    /// While a browser has yet to answer, a view of a texture with one layer is taken on trust. Others may be arrays.
    pub(super) fn is_ready(&self) -> bool {
        self.has_passed || self.view.texture().depth_or_array_layers() == 1
    }

    fn hear(&mut self) -> Result<()> {
        self.trial.poll();
        self.has_passed |= matches!(self.trial, Trial::Passed);
        self.trial.failure().map_or(Ok(()), |cause| Err(Error::image(format!("{NEEDS}, and not destroyed: {cause}"))))
    }
}

/// A view does not say what kind it is.
fn try_binding(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, view: &TextureView) -> Trial {
    Trial::of(device, || upload::bind_group(device, layout, [BindingResource::TextureView(view)])).1
}
