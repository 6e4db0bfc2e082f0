use hitstop_core::{wgpu::TextureFormat, *};
use hitstop_testkit::*;

use crate::{hosts::host_pass, samples::*};

#[test]
fn one_opaque_colour_reads_back_alike_from_every_kind() {
    let (gpu, color) = (gpu(), Color::hex(0x4488C0));
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(format));
        for kind in 0..6 {
            let mut scene = Scene::new();
            cover(&mut scene, kind, color);
            renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(64, 80)).unwrap();
            let drawn = host_pass(gpu, (format, 1, None), [64, 80], |mut pass| renderer.render(&mut pass));
            assert_pixel(&Screenshot::read(&gpu.device, &gpu.queue, &drawn).unwrap(), [20, 40], color, 1);
        }
    }
}

#[test]
fn compositing_a_transparent_texture_equals_drawing_directly() {
    let (gpu, background, mut scene) = (gpu(), Color::hex(0x306090), Scene::new());
    for (kind, color) in [RED, GREEN, BLUE, Color::WHITE, RED, GREEN].into_iter().enumerate() {
        let id = cover(&mut scene, kind, color.faded(0.5));
        scene.edit(id).unwrap().position([kind as f32 * 12.5, 0.0]);
    }
    let direct = offscreen(128, 80).draw(&mut scene, background).unwrap();
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(TextureFormat::Rgba8Unorm));
    renderer.prepare(&gpu.device, &gpu.queue, &mut scene, Viewport::new(128, 80)).unwrap();
    let layer = host_pass(gpu, (TextureFormat::Rgba8Unorm, 1, None), [128, 80], |mut pass| renderer.render(&mut pass));
    assert_same(&crate::hosts::as_seen(&layer, background), &direct, 2, "composited and direct");
}

#[test]
fn opacity_and_tint_multiply_down_the_tree_and_additive_adds() {
    let mut scene = Scene::new();
    let group = scene.add(scene.root(), Group).unwrap().opacity(0.5).tint(Color::hex(0xFF8000)).id();
    scene.add(group, Shape::new(Color::WHITE)).unwrap().size([4.0, 4.0]).opacity(0.5);
    let light = put(&mut scene, Shape::new(Color::hex(0x402010)), [4.0, 0.0, 4.0, 4.0]);
    scene.edit(light).unwrap().additive(true);
    let picture = offscreen(8, 4).draw(&mut scene, Color::hex(0x000080)).unwrap();
    assert_pixel(&picture, [1, 1], Color::rgba(64, 32, 96, 255), 1);
    assert_pixel(&picture, [5, 1], Color::hex(0x402090), 0);
}

#[test]
fn colours_parse_as_people_write_them() {
    for written in ["#f00", "#FF0000", "#ff0000FF", "0xFF0000", " #F00F "] {
        assert_eq!(written.parse(), Ok(RED), "{written}");
    }
    for wrong in ["", "red", "#12", "#12345", "#ff00zz", "#é00", "#+1+1+1", "#123456789"] {
        assert!(matches!(wrong.parse::<Color>(), Err(Error::Color { .. })), "{wrong}");
    }
}
