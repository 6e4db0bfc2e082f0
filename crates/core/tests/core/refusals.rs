//! What wgpu would panic over is an error here, and the frame goes on. Any wgpu validation error fails a test.

use hitstop_core::{
    wgpu::{self, TextureFormat as Format, TextureUsages as Usages},
    *,
};
use hitstop_testkit::*;

use crate::{
    hosts::{self, host_pass},
    samples::*,
};

const PLAIN: (Format, u32, Option<Format>) = (Format::Rgba8Unorm, 1, None);

fn custom_texture(format: Format, layers: u32, view_formats: &[Format]) -> wgpu::Texture {
    gpu().device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 4, height: 4, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats,
    })
}

pub(crate) fn filled(color: Color) -> wgpu::TextureView {
    let view = hosts::texture(gpu(), Format::Rgba8Unorm, 1, [4, 4]).create_view(&Default::default());
    clear(TargetDesc::new(Format::Rgba8Unorm), &view, color);
    view
}

fn clear(kind: TargetDesc, view: &wgpu::TextureView, color: Color) {
    let mut encoder = gpu().device.create_command_encoder(&Default::default());
    drop(kind.begin_pass(&mut encoder, view, color));
    gpu().queue.submit([encoder.finish()]);
}

fn every_kind() -> Scene {
    let mut scene = Scene::new();
    (0..6).for_each(|kind| _ = cover(&mut scene, kind, RED));
    scene
}

#[test]
fn the_host_can_state_a_views_format_and_colour_space() {
    let (gpu, floor, grey) = (gpu(), Color::hex(0x171B27), Color::hex(0x808080));
    // The texture's format, the view's, what it holds, and the byte that stands for sRGB's 0x80 there.
    let cases = [
        (Format::Rgba8Unorm, Format::Rgba8UnormSrgb, ColorSpace::Srgb, Some(0x80)),
        (Format::Rgba8UnormSrgb, Format::Rgba8Unorm, ColorSpace::Srgb, Some(0x80)),
        (Format::Rgba8Unorm, Format::Rgba8Unorm, ColorSpace::Linear, Some(0x37)),
        (Format::Rgba16Float, Format::Rgba16Float, ColorSpace::Srgb, None),
    ];
    for (stored, format, space, byte) in cases {
        let texture = custom_texture(stored, 1, &[format]);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let kind = TargetDesc::new(format).color_space(space);
        let (mut scene, mut renderer) = (Scene::new(), Renderer::new(&gpu.device, kind));
        put(&mut scene, Shape::new(grey), [0.0, 0.0, 2.0, 4.0]);
        renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(4, 4)).unwrap();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.render(&mut kind.begin_pass(&mut encoder, &view, floor));
        gpu.queue.submit([encoder.finish()]);
        if let Some(byte) = byte {
            let stored = Screenshot::read(&gpu.device, &gpu.queue, &texture).unwrap();
            assert_pixel(&stored, [0, 0], Color::rgba(byte, byte, byte, 255), 1);
        }

        let (mut viewer, mut target) = (Scene::new(), offscreen(4, 4));
        let image = viewer.add_texture(4, 4).unwrap();
        viewer.add(viewer.root(), Picture::new(&image)).unwrap();
        target.renderer().set_texture_as(&image, &view, format, space).unwrap();
        let seen = target.draw(&mut viewer, Color::BLACK).unwrap();
        assert_pixel(&seen, [0, 0], grey, 1);
        // Eight bits of linear light are coarse in the dark.
        assert_pixel(&seen, [3, 0], floor, if space == ColorSpace::Linear { 3 } else { 1 });
    }
}

#[test]
fn a_view_that_cannot_be_sampled_is_refused() {
    let (mut scene, mut target) = (Scene::new(), Offscreen::new(gpu(), 4, 4).unwrap());
    let image = scene.add_texture(4, 4).unwrap();
    scene.add(scene.root(), Picture::new(&image)).unwrap();
    target.renderer().set_texture(&image, &filled(GREEN)).unwrap();
    let as_array =
        wgpu::TextureViewDescriptor { dimension: Some(wgpu::TextureViewDimension::D2Array), ..Default::default() };
    let only_drawn_to = wgpu::TextureViewDescriptor { usage: Some(Usages::RENDER_ATTACHMENT), ..Default::default() };
    let destroyed = filled(RED);
    destroyed.texture().destroy();
    let bad = [
        custom_texture(Format::Rgba8Unorm, 3, &[]).create_view(&Default::default()),
        custom_texture(Format::Rgba8Unorm, 1, &[]).create_view(&as_array),
        custom_texture(Format::Rgba8Unorm, 1, &[]).create_view(&only_drawn_to),
        custom_texture(Format::Rgba8Uint, 1, &[]).create_view(&Default::default()),
        hosts::texture(gpu(), Format::Rgba8Unorm, 4, [4, 4]).create_view(&Default::default()),
        destroyed,
    ];
    let mut screen = ScreenPass::new(&gpu().device, TargetDesc::new(Format::Rgba8Unorm));
    for view in &bad {
        assert!(matches!(target.renderer().set_texture(&image, view), Err(Error::Image { .. })));
        assert_pixel(&target.draw(&mut scene, Color::BLACK).unwrap(), [1, 1], GREEN, 0);
        screen.prepare(&gpu().device, &gpu().queue, view, ScreenEffects::NONE);
        assert!(matches!(screen.error(), Some(Error::Image { .. })));
        assert_pixel(&target.capture(BLUE, |_, pass| screen.render(pass)).unwrap(), [1, 1], BLUE, 0);
    }
    assert!(Screenshot::read(&gpu().device, &gpu().queue, bad[5].texture()).is_err());
}

#[test]
fn a_bound_texture_may_be_destroyed_with_or_without_its_node() {
    let (mut scene, mut target) = (Scene::new(), Offscreen::new(gpu(), 12, 4).unwrap());
    let shown = [(RED, 0.0), (GREEN, 4.0), (BLUE, 8.0)].map(|(color, left)| {
        let (image, view) = (scene.add_texture(4, 4).unwrap(), filled(color));
        target.renderer().set_texture(&image, &view).unwrap();
        (put(&mut scene, Picture::new(&image), [left, 0.0, 4.0, 4.0]), view)
    });
    let colors = |picture: Screenshot| [1, 5, 9].map(|x| picture.pixel(x, 1).unwrap());
    assert_eq!(colors(target.draw(&mut scene, Color::BLACK).unwrap()), [RED, GREEN, BLUE]);

    scene.remove(shown[0].0).unwrap();
    shown[0].1.texture().destroy();
    assert_eq!(colors(target.draw(&mut scene, Color::BLACK).unwrap()), [Color::BLACK, GREEN, BLUE]);
    shown[1].1.texture().destroy();
    assert!(matches!(target.prepare(&mut scene), Err(Error::Image { .. })));
    assert_eq!(colors(target.draw(&mut scene, Color::BLACK).unwrap()), [Color::BLACK, Color::BLACK, BLUE]);
}

#[test]
fn a_target_or_viewport_that_the_device_cannot_have_is_an_error_and_draws_nothing() {
    let (gpu, mut scene) = (gpu(), every_kind());
    let (good, whole) = (TargetDesc::new(Format::Rgba8Unorm), Viewport::new(64, 80));
    let bad_targets = [
        TargetDesc::new(Format::Rgba8Uint),
        TargetDesc::new(Format::Depth32Float),
        TargetDesc::new(Format::Bc1RgbaUnorm),
        good.samples(3),
        good.samples(u32::MAX),
        good.depth(Format::Rgba8Unorm),
        TargetDesc::new(Format::Rgba32Float),
    ];
    let bad_viewports =
        [whole.origin(40_000_000, 0), whole.origin(0, u32::MAX), Viewport::new(1 << 20, 9).origin(0, 0)];
    let cases = bad_targets.map(|kind| (kind, whole)).into_iter().chain(bad_viewports.map(|viewport| (good, viewport)));
    let mut renderer = Renderer::new(&gpu.device, good);
    let mut frame = |kind, viewport| {
        renderer.set_target(kind);
        let outcome = renderer.prepare(&gpu.device, &gpu.queue, &mut scene, viewport);
        host_pass(gpu, PLAIN, [64, 80], |mut pass| renderer.render(&mut pass));
        (outcome.is_ok(), renderer.stats().draw_calls > 0)
    };
    for (kind, viewport) in cases {
        assert_eq!([frame(kind, viewport), frame(kind, viewport)], [(false, false); 2], "{kind:?}, {viewport:?}");
    }
    assert_eq!(frame(good, whole), (true, true));
    // The screen pass does not blend, so it can draw to the last of them.
    assert!(bad_targets[..6].iter().all(|&kind| ScreenPass::new(&gpu.device, kind).error().is_some()));
}

#[test]
fn a_device_that_is_another_or_lost_or_small_causes_no_panic() {
    let open = |max_buffer_size| {
        let required_limits = wgpu::Limits { max_buffer_size, ..wgpu::Limits::downlevel_webgl2_defaults() };
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(gpu().adapter.request_device(&wanted)).unwrap();
        Gpu::new(gpu().adapter.clone(), device, queue)
    };
    let (small, mut scene) = (open(80_000), every_kind());
    let mut target = Offscreen::new(&small, 64, 80).unwrap();
    let other = target.renderer().prepare(&gpu().device, &gpu().queue, &mut scene, Viewport::new(64, 80));
    assert!(matches!(other, Err(Error::Gpu { .. })));

    let crowd: Vec<_> = (0..1000).map(|_| put(&mut scene, Shape::new(BLUE), [0.0, 0.0, 4.0, 4.0])).collect();
    assert!(matches!(target.prepare(&mut scene), Err(Error::Limit { limit: 1000, .. })));
    assert_pixel(&target.capture(Color::BLACK, |renderer, pass| renderer.render(pass)).unwrap(), [1, 1], BLUE, 0);
    for id in crowd {
        scene.remove(id).unwrap();
    }

    small.device.destroy();
    _ = small.device.poll(wgpu::PollType::wait_indefinitely());
    write(&mut scene, &"word ".repeat(60), &TextStyle::reading("Oswald", 2.0), [0.0; 2]);
    assert!(target.draw(&mut scene, Color::BLACK).is_err());
}

/// Stands for a driver that cannot compile one of the materials.
fn refusing_tangents(device: &wgpu::Device, wgsl: &str) -> [wgpu::ShaderModule; 2] {
    let source = wgpu::ShaderSource::Wgsl(wgsl.replace("tanh(", "no_such_function(").into());
    let both = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    [both.clone(), both]
}

#[test]
fn a_material_that_the_device_refuses_is_left_off_and_reported_once() {
    set_shader_compiler(Some(refusing_tangents));
    for budget in [1, 40] {
        let (mut scene, mut target) = (Scene::new(), Offscreen::new(gpu(), 400, 200).unwrap());
        for (left, value) in [(0.0, "tanh(in.a.x)"), (200.0, "in.a.x")] {
            let wgsl = format!("fn material(in: MaterialIn) -> vec4f {{ return vec4f({value}, 1.0, 0.0, 1.0); }}");
            let material = scene.add_material(&wgsl).unwrap();
            put(&mut scene, Shape::new(RED).material(material), [left, 0.0, 200.0, 200.0]);
        }
        scene.set_draw_budget(budget);
        assert!(matches!(target.prepare(&mut scene), Err(Error::Material { .. })));
        for _ in 0..20 {
            let picture = target.draw(&mut scene, Color::BLACK).unwrap();
            assert_eq!([100, 300].map(|x| picture.pixel(x, 100).unwrap()), [RED, GREEN]);
        }
        assert!(!scene.needs_redraw() && target.renderer().stats().pipelines_compiled == 0);
    }
}

#[test]
fn a_handle_from_another_scene_or_pool_is_stale() {
    let [(mut own, own_pool, _), (mut other, other_pool, other_item)] = [0; 2].map(|_| {
        let mut scene = Scene::new();
        let pool = scene.add(scene.root(), Pool).unwrap().id();
        let item = scene.pool(pool).unwrap().spawn(Pose::at([0.0; 2]), |_| {}).unwrap();
        (scene, pool, item)
    });
    for foreign in [other_pool, other.root(), NodeId::from_bits(other_pool.to_bits())] {
        assert_eq!([own.edit(foreign).err(), own.remove(foreign).err()], [const { Some(Error::Stale) }; 2]);
    }
    assert_eq!(own.pool(own_pool).unwrap().remove(other_item), Err(Error::Stale));

    let phrase = other.phrase("7", &TextStyle::display("Oswald", 20.0)).unwrap();
    own.pool(own_pool).unwrap().spawn(Pose::at([0.0; 2]), |paint| paint.phrases([&phrase], [0.0; 2])).unwrap();
    assert_eq!((own.update(), own.texts().len()), (Err(Error::Stale), 0));

    let black = "fn material(in: MaterialIn) -> vec4f { return vec4f(0.0, 0.0, 0.0, 1.0); }";
    let (_, foreign) = (own.add_material(black).unwrap(), other.add_material(STRIPES).unwrap());
    put(&mut own, Shape::new(RED).material(foreign), [0.0, 0.0, 4.0, 4.0]);
    assert_pixel(&draw(&mut own, 4, 4), [1, 1], RED, 0);
    let [foreign_image, image] = [&mut other, &mut own].map(|scene| scene.add_texture(1, 1).unwrap());
    put(&mut own, Picture::new(&foreign_image), [0.0, 0.0, 4.0, 4.0]);
    put(&mut other, Picture::new(&foreign_image), [0.0, 0.0, 4.0, 4.0]);
    let mut target = Offscreen::new(gpu(), 4, 4).unwrap();
    target.renderer().set_texture(&image, &filled(GREEN)).unwrap();
    assert_eq!(target.prepare(&mut own), Err(Error::Stale));
    assert_pixel(&target.draw(&mut other, Color::BLACK).unwrap(), [1, 1], Color::BLACK, 0);
    assert_eq!([own.remove_material(foreign), other.remove_texture(&image)], [const { Err(Error::Stale) }; 2]);
}
