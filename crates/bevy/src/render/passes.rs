//! Telegraphs are drawn among the world's passes, where its depth is. The rest comes after post-processing.

use bevy::{
    camera::CompositingSpace,
    core_pipeline::{
        Core2d, Core2dSystems, Core3d, Core3dSystems,
        core_3d::{main_opaque_pass_3d, main_transparent_pass_3d},
        upscaling::upscaling,
    },
    prelude::*,
    render::{
        renderer::{RenderContext, ViewQuery},
        view::{ExtractedView, ResolvedCompositingSpace, ViewDepthStencilTexture, ViewTarget},
    },
};
use hitstop_widgets::hitstop_core::{ScreenEffects, ScreenPass, wgpu};

use super::{
    View, Views,
    oklab::{Converter, Way},
};

pub(super) fn add(render_app: &mut SubApp) {
    let in_the_world =
        depth_pass.in_set(Core3dSystems::MainPass).after(main_opaque_pass_3d).before(main_transparent_pass_3d);
    let [flat, solid] = [hud_pass.after(Core2dSystems::PostProcess), hud_pass.after(Core3dSystems::PostProcess)];
    #[cfg(feature = "bevy_ui")]
    let [flat, solid] = [flat, solid].map(|pass| pass.before(bevy::ui_render::ui_pass));
    render_app.add_systems(Core2d, flat.before(upscaling)).add_systems(Core3d, (in_the_world, solid.before(upscaling)));
}

pub(super) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: wgpu::RenderPassColorAttachment,
    depth: Option<wgpu::RenderPassDepthStencilAttachment>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("hitstop"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: depth,
        ..Default::default()
    })
}

fn depth_pass(
    camera: ViewQuery<(&ViewTarget, &ViewDepthStencilTexture)>,
    views: Res<Views>,
    mut context: RenderContext,
) {
    let Some(view) = views.0.get(&camera.entity()).filter(|view| view.is_ready && view.renderer.has_depth_pass())
    else {
        return;
    };
    let (target, depth) = camera.into_inner();
    let depth = depth.get_attachment(wgpu::StoreOp::Store);
    view.renderer.render_depth_pass(&mut begin(context.command_encoder(), target.get_color_attachment(), Some(depth)));
}

fn hud_pass(
    camera: ViewQuery<(&ViewTarget, &ExtractedView, Option<&ResolvedCompositingSpace>)>,
    mut views: ResMut<Views>,
    mut context: RenderContext,
) {
    let Some(view) = views.0.get_mut(&camera.entity()).filter(|view| view.is_ready) else { return };
    let (target, extracted, space) = camera.into_inner();
    if view.renderer.stats().instances == 0 && view.effects == ScreenEffects::NONE {
        return;
    }
    let encoder = context.command_encoder();
    let is_oklab = ResolvedCompositingSpace::space(space) == Some(CompositingSpace::Oklab);
    if is_oklab {
        let converter = view.oklab.get_or_insert_with(|| Converter::new(&view.device, target.main_texture_format()));
        converter.convert(&view.device, encoder, target, Way::ToLinear);
    }
    if view.effects != ScreenEffects::NONE {
        distort(view, encoder, target, extracted.viewport);
    }
    if let Some(copy) = view.backdrop.as_ref().filter(|_| view.renderer.shows_backdrop())
        && target.main_texture().usage().contains(wgpu::TextureUsages::COPY_SRC)
    {
        encoder.copy_texture_to_texture(target.main_texture().as_image_copy(), copy.as_image_copy(), copy.size());
    }
    view.renderer.encode(encoder);
    view.renderer.render(&mut begin(encoder, target.get_unsampled_color_attachment(), None));
    if let Some(converter) = view.oklab.as_ref().filter(|_| is_oklab) {
        converter.convert(&view.device, encoder, target, Way::ToOklab);
    }
}

/// `viewport` is a corner and a size.
fn distort(view: &mut View, encoder: &mut wgpu::CommandEncoder, target: &ViewTarget, viewport: UVec4) {
    let [copying, distorting] =
        view.screen_passes.get_or_insert_with(|| std::array::from_fn(|_| ScreenPass::new(&view.device, view.target)));
    let pictures = target.post_process_write();
    let mut pass = begin(encoder, target.get_unsampled_color_attachment(), None);
    if [viewport.z, viewport.w] != [pictures.source_texture.width(), pictures.source_texture.height()] {
        copying.prepare(&view.device, &view.queue, pictures.source, ScreenEffects::NONE);
        copying.render(&mut pass);
        pass.set_scissor_rect(viewport.x, viewport.y, viewport.z, viewport.w);
    }
    distorting.prepare(&view.device, &view.queue, pictures.source, view.effects);
    distorting.render(&mut pass);
}
