//! The HUD on a texture, shown on a slanted screen inside the game's world.
//! `cargo run --example in_world` draws `in_world.png`.

mod support;

use hitstop_core::*;
use hitstop_widgets::*;
use support::*;

const SCREEN: &str = "
    @group(0) @binding(0) var hud: texture_2d<f32>;
    @group(0) @binding(1) var smoothly: sampler;
    struct Corner { @builtin(position) position: vec4f, @location(0) uv: vec2f }
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
        let corner = (0x321210u >> (index * 4u)) & 3u;
        let uv = vec2f(vec2u(corner & 1u, corner >> 1u));
        return Corner(vec4f((uv - 0.5) * vec2f(1.8, -1.8), 0.0, 1.0 + uv.x * 0.5), uv);
    }
    @fragment fn fragment(corner: Corner) -> @location(0) vec4f {
        return textureSample(hud, smoothly, corner.uv);
    }";

fn draw() -> Result<Screenshot> {
    let gpu = Gpu::headless()?;
    let [panel, view] = [0; 2].map(|_| texture(&gpu, PLAIN, 1, [1280, 720]));
    let (mut hud, mut renderer) = (Hud::new(Theme::default()), Renderer::new(&gpu.device, plain_target()));
    hud.send(Resource::health(100.0, 100.0));
    hud.send(Boss::new("REACTOR", 60.0, 100.0));
    hud.update(FRAME);
    renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(1280, 720))?;

    // The texture gets premultiplied alpha, so the screen can be translucent.
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    renderer.render(&mut begin_pass(&mut encoder, &panel, Color::hex(0x0080FF).faded(0.2)));
    let mut pass = begin_pass(&mut encoder, &view, Color::BLACK);
    let smooth = wgpu::FilterMode::Linear;
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: smooth,
        min_filter: smooth,
        ..Default::default()
    });
    let resources = [wgpu::BindingResource::TextureView(&panel), wgpu::BindingResource::Sampler(&sampler)];
    bind(&gpu, &mut pass, &pipeline(&gpu, SCREEN, PLAIN, 1), &resources);
    pass.draw(0..6, 0..1);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Screenshot::read(&gpu.device, &gpu.queue, view.texture())
}

fn main() -> Result<()> {
    draw()?.save_png("in_world.png")
}

#[test]
fn the_health_bar_is_on_the_screen_in_perspective() {
    // The bar's point (160, 38) is at uv (0.125, 0.053), which the shader takes to (233, 87).
    let picture = draw().unwrap();
    assert!(matches!(picture.pixel(233, 87).unwrap().channels(), [200..=255, 0..=40, 0..=40, _]));
    assert!(matches!(picture.pixel(640, 360).unwrap().channels(), [0, 25..=26, 51, 255]));
}
