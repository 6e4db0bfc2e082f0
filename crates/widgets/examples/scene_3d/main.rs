//! A 3D game with depth, 4× MSAA and an HDR target. Telegraphs lie in true perspective, under its characters and behind
//! its walls. Plates and numbers shrink with distance, and markers point to what is off screen.
//! `cargo run --example scene_3d` draws `scene_3d.png`.

mod markers;
#[path = "../support/mod.rs"]
mod support;

use hitstop_core::{glam::camera::rh, *};
use hitstop_widgets::*;
use markers::Marker;
use support::*;

const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const SIZE: [u32; 2] = [1280, 720];
const EYE: Vec3 = vec3(0.0, 5.0, 9.0);
const PLAYER: Vec3 = vec3(-1.0, 0.0, 1.0);
/// Where each stands, in x and z. The last is behind a wall.
const ENEMIES: [[f32; 2]; 11] = [
    [2.5, -1.5],
    [-4.0, -4.0],
    [-0.5, -7.0],
    [-3.0, -11.0],
    [1.0, -14.0],
    [-5.0, -19.0],
    [3.0, -24.0],
    [-1.5, -30.0],
    [-6.0, -38.0],
    [2.0, -46.0],
    [9.5, -12.0],
];
/// Each is its middle and its size.
const WALLS: [[Vec3; 2]; 3] = [
    [vec3(-8.5, 2.0, -14.0), vec3(1.0, 4.0, 30.0)],
    [vec3(8.0, 1.75, -7.0), vec3(7.0, 3.5, 1.0)],
    [vec3(8.0, 2.5, -32.0), vec3(1.0, 5.0, 24.0)],
];

fn feet(id: usize) -> Vec3 {
    vec3(ENEMIES[id][0], 0.0, ENEMIES[id][1])
}

fn view_projection() -> glam::Mat4 {
    rh::proj::directx::perspective(0.85, 16.0 / 9.0, 0.1, 200.0)
        * rh::view::look_at_mat4(EYE, vec3(0.0, 0.0, -6.0), Vec3::Y)
}

fn play(hud: &mut Hud, frame: u32) {
    let head = |id: usize| feet(id) + Vec3::Y * 1.4;
    match frame {
        0 => {
            hud.send(Resource::health(70.0, 100.0));
            hud.send(Event::player(PLAYER + Vec3::Y));
            for id in 0..ENEMIES.len() {
                let enemy =
                    Enemy::new(id as u64, head(id), 30.0 + (id * 37 % 70) as f64, 100.0).elite().name("Smelter");
                // The game casts a ray to know this.
                hud.send(enemy.hidden(id == ENEMIES.len() - 1));
            }
            hud.send(Telegraph::rectangle(feet(6), [-0.12, 1.0], 40.0, 2.2).duration(0.7));
            hud.send(Telegraph::cone(feet(1), [0.2, 1.0], 6.0, 1.1).duration(0.8));
            hud.send(Telegraph::circle(vec3(6.5, 0.0, -7.0), 4.0).duration(0.8));
        }
        12 => hud.send(Hit::new(head(7), 42.0).target(7)),
        15 => hud.send(Hit::new(head(3), 42.0).target(3)),
        18 => hud.send(Hit::new(head(0), 120.0).target(0).critical()),
        _ => {}
    }
}

/// What `world.wgsl` reads.
fn world_numbers(matrix: [[f32; 4]; 4]) -> Vec<f32> {
    let body = |feet: Vec3, color| [feet + Vec3::Y * 0.8, vec3(0.8, 1.6, 0.6), color];
    let mut blocks = vec![[vec3(0.0, -0.5, -40.0), vec3(200.0, 1.0, 120.0), vec3(0.07, 0.08, 0.1)]];
    blocks.extend(WALLS.map(|[middle, size]| [middle, size, vec3(0.25, 0.22, 0.2)]));
    blocks.extend((0..ENEMIES.len()).map(|id| body(feet(id), vec3(0.7, 0.25, 0.08))));
    blocks.push(body(PLAYER, vec3(0.1, 0.4, 1.0)));
    blocks.resize(40, [Vec3::ZERO; 3]);
    matrix.into_iter().chain(blocks.into_iter().flatten().map(|vector| vector.extend(0.0).into())).flatten().collect()
}

fn draw() -> Result<Screenshot> {
    let gpu = Gpu::headless()?;
    let [sampled, depth, resolved] =
        [(HDR, 4), (DEPTH, 4), (HDR, 1)].map(|(format, samples)| texture(&gpu, format, samples, SIZE));
    let world = pipeline(&gpu, include_str!("world.wgsl"), HDR, 4);
    let mut renderer = Renderer::new(&gpu.device, TargetDesc::new(HDR).samples(4).depth(DEPTH));

    let mut hud = Hud::new(Theme::default());
    let [ground, overhead] = [HudLayer::Ground, HudLayer::Overhead].map(|layer| hud.layer(layer));
    let scene = hud.scene_mut();
    scene.set_depth_test(ground, true)?;
    markers::sign(scene, ground, vec3(-8.0, 2.4, -7.0))?;
    let places = [("Gate", vec3(60.0, 3.0, -30.0)), ("Camp", vec3(-6.0, 0.0, 40.0)), ("Well", vec3(-30.0, 0.0, 0.0))];
    let mut markers = Vec::new();
    for (name, point) in places {
        markers.push(Marker::new(scene, overhead, name, point)?);
    }

    let mut matrix = view_projection().to_cols_array_2d();
    hud.set_camera(Camera::from_view_projection(matrix));
    for frame in 0..32 {
        play(&mut hud, frame);
        // The same shaken matrix goes to the game's shader and to the HUD.
        matrix = hud.update(FRAME).shake_matrix(view_projection().to_cols_array_2d());
        hud.set_camera(Camera::from_view_projection(matrix));
        for marker in &markers {
            marker.update(hud.scene_mut())?;
        }
    }
    renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(SIZE[0], SIZE[1]))?;

    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    renderer.encode(&mut encoder);
    let night = wgpu::Color { r: 0.02, g: 0.03, b: 0.06, a: 1.0 };
    let color = wgpu::RenderPassColorAttachment {
        view: &sampled,
        depth_slice: None,
        resolve_target: Some(&resolved),
        ops: wgpu::Operations { load: wgpu::LoadOp::Clear(night), store: wgpu::StoreOp::Store },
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
    bind(&gpu, &mut pass, &world, &[uniform(&gpu, &world_numbers(matrix)).as_entire_binding()]);
    pass.draw(0..36, 0..40);
    renderer.render(&mut pass);
    drop(pass);

    // This stands in for the game's tone mapping.
    let shown = texture(&gpu, PLAIN.add_srgb_suffix(), 1, SIZE);
    wgpu::util::TextureBlitter::new(&gpu.device, PLAIN.add_srgb_suffix()).copy(
        &gpu.device,
        &mut encoder,
        &resolved,
        &shown,
    );
    gpu.queue.submit([encoder.finish()]);
    Screenshot::read(&gpu.device, &gpu.queue, shown.texture())
}

fn main() -> Result<()> {
    draw()?.save_png("scene_3d.png")
}

#[test]
fn it_looks_right_and_a_wall_hides_the_circle() {
    let picture = draw().unwrap();
    let redness = |point: Vec3| {
        let pixel = (view_projection().project_point3(point).truncate() * vec2(1.0, -1.0) + 1.0) * vec2(640.0, 360.0);
        let [red, green, ..] = picture.pixel(pixel.x as u32, pixel.y as u32).unwrap().channels();
        i32::from(red) - i32::from(green)
    };
    assert!(redness(vec3(6.5, 0.0, -5.5)) > 40 && redness(vec3(6.5, 0.0, -8.5)) < 15);
    hitstop_testkit::assert_snapshot("scene_3d", &picture);
}
