//! Draws a frame of the showcase, through the screen pass while it has something to do.

use hitstop_core::{Color, Gpu, Renderer, Result, ScreenEffects, ScreenPass, TargetDesc, Viewport, begin_pass, wgpu};

use crate::showcase::Showcase;

pub(crate) const BACKGROUND: Color = Color::hex(0x171B27);

pub(crate) struct Screen {
    gpu: Gpu,
    pub(crate) renderer: Renderer,
    pass: ScreenPass,
    world: Option<wgpu::TextureView>,
}

impl Screen {
    pub(crate) fn new(gpu: &Gpu, target: TargetDesc) -> Self {
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(&gpu.device, target),
            pass: ScreenPass::new(&gpu.device, target),
            world: None,
        }
    }

    pub(crate) fn draw(
        &mut self,
        showcase: &mut Showcase,
        effects: ScreenEffects,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        viewport: Viewport,
    ) -> Result<()> {
        let Gpu { device, queue, .. } = &self.gpu;
        let outcome = self.renderer.prepare(device, queue, showcase.stage.scene(), viewport);
        if effects == ScreenEffects::NONE {
            self.renderer.render(&mut begin_pass(encoder, view, BACKGROUND));
            return outcome;
        }
        let target = view.texture();
        self.world.take_if(|world| world.texture().size() != target.size());
        let world = self
            .world
            .get_or_insert_with(|| texture(device, target.size(), target.format()).create_view(&Default::default()));
        let layers = showcase.world_layers();
        self.renderer.render_layers(&mut begin_pass(encoder, world, BACKGROUND), |layer| layers.contains(&layer));
        self.pass.prepare(device, queue, world, effects);
        let mut pass = begin_pass(encoder, view, BACKGROUND);
        self.pass.render(&mut pass);
        self.renderer.render_layers(&mut pass, |layer| !layers.contains(&layer));
        self.pass.error().map_or(outcome, Err)
    }
}

/// A texture to draw to, and then to sample or read back.
pub(crate) fn texture(device: &wgpu::Device, size: wgpu::Extent3d, format: wgpu::TextureFormat) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("showcase picture"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}
