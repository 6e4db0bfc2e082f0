//! A 3D game with depth, 4× MSAA and an HDR target. Bars and numbers follow its cubes, and the feel moves its camera.
//! `cargo run --example scene_3d` draws `scene_3d.png`.

mod support;

use hitstop_core::{glam::camera::rh, *};
use hitstop_widgets::*;
use support::*;

const CUBES: &str = "
    struct View { matrix: mat4x4f, cubes: array<vec4f, 3> }
    @group(0) @binding(0) var<uniform> view: View;
    struct Face { @builtin(position) position: vec4f, @location(0) light: f32 }
    @vertex fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) cube: u32) -> Face {
        let corner = (0x321210u >> (index % 6u * 4u)) & 3u;
        let flat = vec3f(vec3u(corner & 1u, corner >> 1u, index / 18u)) - 0.5;
        let axis = index / 6u % 3u;
        let local = select(select(flat.zxy, flat.yzx, axis == 1u), flat, axis == 2u);
        return Face(view.matrix * vec4f(local + view.cubes[cube].xyz, 1.0), 0.15 + 0.35 * f32(axis == 1u) + 0.1 * f32(axis));
    }
    @fragment fn fragment(face: Face) -> @location(0) vec4f {
        return vec4f(vec3f(0.2, 0.5, 1.0) * face.light, 1.0);
    }";
const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const SIZE: [u32; 2] = [1280, 720];

/// The picture, and the pixel above the first cube.
fn draw() -> Result<(Screenshot, Vec2)> {
    let gpu = Gpu::headless()?;
    let [sampled, depth, resolved] =
        [(HDR, 4), (DEPTH, 4), (HDR, 1)].map(|(format, samples)| texture(&gpu, format, samples, SIZE));
    let cubes = pipeline(&gpu, CUBES, HDR, 4);
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(HDR).samples(4).depth(DEPTH));
    let mut hud = Hud::new(Theme::default());
    let (mut time, mut top) = (0.0, Vec2::ZERO);

    for frame in 0..12 {
        let places = [0.0f32, 2.1, 4.2].map(|angle| vec3((angle + time).cos(), 0.0, (angle + time).sin()) * 2.5);
        for (id, place) in (0..).zip(places) {
            hud.send(Enemy::new(id, place + Vec3::Y * 0.5, 70.0, 100.0).elite());
        }
        if frame == 5 {
            hud.send(Hit::new(places[1] + Vec3::Y, 120.0).target(1).critical());
            hud.send(Telegraph::circle(places[2] - Vec3::Y * 0.5, 1.2));
        }
        let feel = hud.update(FRAME);
        time += feel.world_dt.as_secs_f32();

        // The same shaken matrix goes to the game's shader and to the HUD.
        let projection = rh::proj::directx::perspective(0.9, 16.0 / 9.0, 0.1, 100.0);
        let steady = projection * rh::view::look_at_mat4(vec3(0.0, 4.5, 7.0), Vec3::ZERO, Vec3::Y);
        let matrix = feel.shake_matrix(steady.to_cols_array_2d());
        hud.set_camera(Camera::from_view_projection(matrix));
        renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(SIZE[0], SIZE[1]))?;
        top = (steady.project_point3(places[0] + Vec3::Y * 0.5).truncate() * feel.zoom * vec2(1.0, -1.0) + 1.0)
            * vec2(640.0, 360.0)
            + feel.offset;

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let color = wgpu::RenderPassColorAttachment {
            view: &sampled,
            depth_slice: None,
            resolve_target: Some(&resolved),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
        };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let numbers: Vec<f32> =
            matrix.into_iter().chain(places.map(|place| place.extend(1.0).into())).flatten().collect();
        renderer.render_layers(&mut pass, |layer| layer == hud.layer(HudLayer::Ground));
        bind(&gpu, &mut pass, &cubes, &[uniform(&gpu, &numbers).as_entire_binding()]);
        pass.draw(0..36, 0..3);
        renderer.render_layers(&mut pass, |layer| layer != hud.layer(HudLayer::Ground));
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    // This stands in for the game's tone mapping.
    let (shown, mut encoder) =
        (texture(&gpu, PLAIN.add_srgb_suffix(), 1, SIZE), gpu.device.create_command_encoder(&Default::default()));
    wgpu::util::TextureBlitter::new(&gpu.device, PLAIN.add_srgb_suffix()).copy(
        &gpu.device,
        &mut encoder,
        &resolved,
        &shown,
    );
    gpu.queue.submit([encoder.finish()]);
    Ok((Screenshot::read(&gpu.device, &gpu.queue, shown.texture())?, top))
}

fn main() -> Result<()> {
    draw()?.0.save_png("scene_3d.png")
}

#[test]
fn a_bar_floats_over_its_cube() {
    let (picture, top) = draw().unwrap();
    let at = |x, y| picture.pixel((top.x + x) as u32, (top.y + y) as u32).unwrap().channels();
    assert!(matches!(at(0.0, 10.0), [_, _, 150..=255, _]), "the cube");
    assert!(matches!(at(0.0, -54.0), [200..=255, 0..=60, 0..=60, _]), "the bar's fill");
}
