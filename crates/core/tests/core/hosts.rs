//! What hosts do to a renderer. Any wgpu validation error panics.

use hitstop_core::{
    wgpu::{self, TextureFormat as Format, TextureUsages as Usages},
    *,
};
use hitstop_testkit::*;

use crate::samples::*;

pub(crate) fn texture(gpu: &Gpu, format: Format, samples: u32, size: [u32; 2]) -> wgpu::Texture {
    let readable = if samples == 1 && format.has_color_aspect() {
        Usages::TEXTURE_BINDING | Usages::COPY_SRC
    } else {
        Usages::empty()
    };
    hitstop_testkit::texture(gpu, format, Usages::RENDER_ATTACHMENT | readable, samples, size)
}

/// Records one pass into a clear target of the host's kind, and returns the resolved texture.
pub(crate) fn host_pass(
    gpu: &Gpu,
    (format, samples, depth): (Format, u32, Option<Format>),
    size: [u32; 2],
    record: impl FnOnce(wgpu::RenderPass),
) -> wgpu::Texture {
    let view = |format, samples| texture(gpu, format, samples, size).create_view(&Default::default());
    let (resolved, sampled, depth_view) =
        (view(format, 1), view(format, samples), depth.map(|depth| view(depth, samples)));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    record(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: if samples > 1 { &sampled } else { &resolved },
            depth_slice: None,
            resolve_target: (samples > 1).then_some(&resolved),
            ops: Default::default(),
        })],
        // Read-only, so a pipeline that wrote depth or stencil would fail validation. It holds zero, the nearest depth.
        depth_stencil_attachment: depth_view.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: None,
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    gpu.queue.submit([encoder.finish()]);
    resolved.texture().clone()
}

/// Reads any format, by drawing it as a host texture.
pub(crate) fn as_seen(texture: &wgpu::Texture, background: Color) -> Screenshot {
    let mut scene = Scene::new();
    let image = scene.add_texture(texture.width(), texture.height()).unwrap();
    scene.add(scene.root(), Picture::new(&image)).unwrap();
    let mut target = offscreen(texture.width(), texture.height());
    target.renderer().set_texture(&image, &texture.create_view(&Default::default())).unwrap();
    target.draw(&mut scene, background).unwrap()
}

fn box_and_label(color: Color) -> Scene {
    let mut scene = Scene::new();
    put(&mut scene, Shape::new(color), [40.0, 0.0, 24.0, 80.0]);
    cover(&mut scene, 4, color);
    scene
}

#[test]
fn every_kind_of_target_works_and_can_change() {
    let (gpu, color) = (gpu(), Color::hex(0xC86432));
    let mut scene = box_and_label(color);
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(Format::Rgba8Unorm));
    let formats = [
        Format::Rgba8Unorm,
        Format::Rgba8UnormSrgb,
        Format::Bgra8Unorm,
        Format::Bgra8UnormSrgb,
        Format::Rgb10a2Unorm,
        Format::Rgba16Float,
    ];
    for format in formats {
        for samples in [1, 4] {
            for depth in [None, Some(Format::Depth32Float), Some(Format::Depth24PlusStencil8)] {
                renderer.set_target(TargetDesc::new(format).samples(samples).depth(depth));
                renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(64, 80)).unwrap();
                let drawn = host_pass(gpu, (format, samples, depth), [64, 80], |mut pass| renderer.render(&mut pass));
                let picture = as_seen(&drawn, Color::BLACK);
                assert_eq!(count_of(&renderer, "glyphon"), 1);
                assert_pixel(&picture, [20, 40], color, 1);
                assert_pixel(&picture, [50, 40], color, 1);
            }
        }
    }
}

#[test]
fn two_views_prepared_before_one_submit_keep_to_their_halves() {
    let gpu = gpu();
    let views = [(RED, 0), (GREEN, 64)].map(|(color, left)| {
        let mut scene = box_and_label(color);
        put(&mut scene, Shape::new(color), [-100.0, 76.0, 300.0, 4.0]);
        let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(Format::Rgba8Unorm));
        renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(64, 80).origin(left, 0)).unwrap();
        renderer
    });
    let drawn = host_pass(gpu, (Format::Rgba8Unorm, 1, None), [128, 80], |pass| {
        let mut pass: wgpu::RenderPass<'static> = pass.forget_lifetime();
        views.iter().for_each(|view| view.render(&mut pass));
    });
    let picture = Screenshot::read(&gpu.device, &gpu.queue, &drawn).unwrap();
    assert_eq!(bounds_of(&picture, |color| color == RED), Some(Rect::new([0.0, 0.0], [64.0, 80.0])));
    assert_eq!(bounds_of(&picture, |color| color == GREEN), Some(Rect::new([64.0, 0.0], [64.0, 80.0])));
    assert_pixel(&picture, [84, 40], GREEN, 0);
}

#[test]
fn empty_and_tiny_viewports_leave_no_trace() {
    let (gpu, mut scene) = (gpu(), box_and_label(RED));
    scene.set_canvas(Canvas::design(64.0, 80.0));
    let mut target = offscreen(64, 80);
    let before = target.draw(&mut scene, Color::BLACK).unwrap();
    for [width, height] in [[800, 0], [0, 0], [1, 1], [0, 600]] {
        target.renderer().prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(width, height)).unwrap();
        target.capture(Color::BLACK, |renderer, pass| renderer.render(pass)).unwrap();
        assert!(scene.canvas_size().is_finite());
    }
    assert_same(&target.draw(&mut scene, Color::BLACK).unwrap(), &before, 0, "after empty viewports");
}

#[test]
fn a_new_device_shows_the_same_picture() {
    let mut scene = crate::model::Model::new(3, 60).scene;
    let [first, second] = [0; 2].map(|_| {
        let gpu = Gpu::headless().unwrap();
        let picture = Offscreen::new(&gpu, 192, 144).unwrap().draw(&mut scene, Color::BLACK).unwrap();
        gpu.device.destroy();
        picture
    });
    assert!(count_near(&first, Color::BLACK, 0) < 192 * 144 * 3 / 4);
    assert_same(&first, &second, 0, "before and after losing the device");
}

#[test]
fn the_scale_factor_can_change_and_snapped_edges_stay_sharp() {
    let (gpu, mut scene) = (gpu(), Scene::new());
    let id = put(&mut scene, Shape::new(RED).border(1.0, GREEN), [3.3, 2.6, 10.5, 7.2]);
    scene.edit(id).unwrap().snap(true);
    let mut target = offscreen(48, 32);
    for factor in [1.0, 1.25, 1.5, 2.0, 3.0, 1.0] {
        target
            .renderer()
            .prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(48, 32).scale_factor(factor))
            .unwrap();
        let picture = target.capture(Color::BLACK, |renderer, pass| renderer.render(pass)).unwrap();
        assert!(pixels(&picture).all(|pixel| [RED, GREEN, Color::BLACK].contains(&pixel.2)), "blurred at {factor}");
        let wanted = Rect { min: (vec2(3.3, 2.6) * factor).round(), max: (vec2(13.8, 9.8) * factor).round() };
        assert_eq!(bounds_of(&picture, |color| color == GREEN), Some(wanted));
    }
}

#[test]
fn the_screen_pass_copies_splits_and_smears() {
    let (gpu, mut scene) = (gpu(), Scene::new());
    put(&mut scene, Shape::new(Color::WHITE), [80.0, 0.0, 10.0, 8.0]);
    let kind = TargetDesc::new(Format::Rgba8Unorm);
    let mut renderer = Renderer::new(&gpu.device, kind);
    renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(100, 8)).unwrap();
    let world = host_pass(gpu, (Format::Rgba8Unorm, 1, None), [100, 8], |mut pass| renderer.render(&mut pass));
    let mut screen = ScreenPass::new(&gpu.device, kind);
    let mut reach = |effects, channel: usize| {
        screen.prepare(&gpu.device, &gpu.queue, &world.create_view(&Default::default()), effects);
        let picture = offscreen(100, 8).capture(Color::BLACK, |_, pass| screen.render(pass)).unwrap();
        bounds_of(&picture, |color| color.channels()[channel] > 20).map(|rect| [rect.min.x, rect.max.x]).unwrap()
    };
    assert_eq!(reach(ScreenEffects::NONE, 0), [80.0, 90.0]);
    let split = ScreenEffects::NONE.with_aberration(0.05);
    assert_eq!(reach(split, 1), [80.0, 90.0]);
    assert!(reach(split, 0)[0] < 79.0 && reach(split, 2)[1] > 91.0);
    let [left, right] = reach(ScreenEffects::NONE.with_motion_blur([0.12, 0.0]), 1);
    assert!((74.0..=76.0).contains(&left) && (94.0..=96.0).contains(&right));
}

#[cfg(target_os = "linux")]
#[test]
fn opengl_with_only_webgl2s_limits_draws_what_vulkan_does() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut gl =
        pollster::block_on(Gpu::open(&instance, None)).expect("this test needs Mesa's EGL: run `cargo xtask test`");
    let strictest =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_webgl2_defaults(), ..Default::default() };
    (gl.device, gl.queue) = pollster::block_on(gl.adapter.request_device(&strictest)).unwrap();
    let mut target = Offscreen::new(&gl, 192, 144).unwrap();
    for (seed, budget) in [(20, 40), (21, 40), (22, 1)] {
        let mut scene = crate::model::Model::new(seed, 120).scene;
        scene.set_draw_budget(budget);
        let (found, wanted) = (target.draw(&mut scene, Color::BLACK).unwrap(), draw(&mut scene, 192, 144));
        // GL draws upside down, so a pixel that lies exactly on an edge can fall the other way.
        let differing = pixels(&found).zip(pixels(&wanted)).filter(|(a, b)| distance(a.2, b.2) > 16).count();
        assert!(differing < 40, "seed {seed}: {differing} pixels differ");
    }
}
