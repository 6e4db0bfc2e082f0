//! Draws a frame of the showcase: the world and the HUD in one pass, or in two while the HUD needs the world's picture.

use hitstop_core::{Color, Gpu, NodeId, Renderer, Result, ScreenEffects, ScreenPass, TargetDesc, Vec2, wgpu};
use hitstop_widgets::{HudFrame, HudLayer};

use crate::{
    showcase::Showcase,
    world::{DEPTH, Mesh, Painter},
};

pub(crate) const BACKGROUND: Color = Color::hex(0x171B27);

pub(crate) struct Screen {
    gpu: Gpu,
    pub(crate) renderer: Renderer,
    painter: Painter,
    pass: ScreenPass,
    buffers: Option<Buffers>,
}

/// As large as the window.
struct Buffers {
    world: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Screen {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let target = TargetDesc::new(format).depth(DEPTH);
        Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(&gpu.device, target),
            painter: Painter::new(gpu, format),
            pass: ScreenPass::new(&gpu.device, target),
            buffers: None,
        }
    }

    pub(crate) fn draw(
        &mut self,
        showcase: &mut Showcase,
        feel: &HudFrame,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
    ) -> Result<()> {
        let Gpu { device, queue, .. } = &self.gpu;
        let size = view.texture().size();
        self.buffers.take_if(|buffers| buffers.world.texture().size() != size);
        let buffers = match &self.buffers {
            Some(buffers) => buffers,
            None => {
                let make = |format| texture(device, size, format).create_view(&Default::default());
                let buffers = self.buffers.insert(Buffers { world: make(view.texture().format()), depth: make(DEPTH) });
                self.renderer.set_backdrop(&buffers.world)?;
                buffers
            }
        };
        let scenery = showcase.stage.scenery();
        if let Some((setting, lens)) = scenery {
            let mut mesh = Mesh::new(setting, lens, feel, Vec2::new(size.width as f32, size.height as f32));
            showcase.paint(&mut mesh);
            self.painter.prepare(setting, &mesh)?;
        }
        let viewport = showcase.viewport();
        let outcome = self.renderer.prepare(device, queue, showcase.stage.scene(), viewport);

        let hud = &showcase.stage.hud;
        let of_the_world: Vec<NodeId> =
            hud.scene().layers().take_while(|&layer| layer != hud.layer(HudLayer::Overhead)).collect();
        let painter = scenery.map(|_| &self.painter);
        let draw_world = |pass: &mut wgpu::RenderPass| {
            if let Some(painter) = painter {
                painter.draw_solids(pass);
            }
            self.renderer.render_layers(pass, |layer| of_the_world.contains(&layer));
            if let Some(painter) = painter {
                pass.set_viewport(0.0, 0.0, size.width as f32, size.height as f32, 0.0, 1.0);
                pass.set_scissor_rect(0, 0, size.width, size.height);
                painter.draw_glaze(pass);
            }
        };
        let is_direct = feel.screen == ScreenEffects::NONE && !self.renderer.shows_backdrop();
        if !is_direct {
            draw_world(&mut begin_pass(encoder, &buffers.world, &buffers.depth));
            self.pass.prepare(device, queue, &buffers.world, feel.screen);
        }
        self.renderer.encode(encoder);
        let mut pass = begin_pass(encoder, view, &buffers.depth);
        if is_direct {
            draw_world(&mut pass);
        } else {
            self.pass.render(&mut pass);
        }
        self.renderer.render_layers(&mut pass, |layer| !of_the_world.contains(&layer));
        self.pass.error().map_or(outcome, Err)
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = BACKGROUND.channels().map(|level| f64::from(level) / 255.0);
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("showcase"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// A texture to draw to, and then to sample or read back.
pub(crate) fn texture(device: &wgpu::Device, size: wgpu::Extent3d, format: wgpu::TextureFormat) -> wgpu::Texture {
    let reading = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC;
    let reading = if format == DEPTH { wgpu::TextureUsages::empty() } else { reading };
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("showcase picture"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | reading,
        view_formats: &[],
    })
}
