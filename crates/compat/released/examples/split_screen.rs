//! Two players, each with a HUD, a renderer and half of one pass.
//! `cargo run --example split_screen` draws `split_screen.png`.

mod support;

use hitstop_core::*;
use hitstop_widgets::*;
use support::*;

fn draw() -> Result<Screenshot> {
    let gpu = Gpu::headless()?;
    let (view, mut encoder) =
        (texture(&gpu, PLAIN, 1, [1920, 720]), gpu.device.create_command_encoder(&Default::default()));
    let mut pass = begin_pass(&mut encoder, &view, Color::hex(0x171B27));
    for (left, health, combo) in [(0, 90.0, 12), (960, 40.0, 57)] {
        let (mut hud, mut renderer) = (Hud::new(Theme::default()), Renderer::new(&gpu.device, plain_target()));
        hud.send(Resource::health(health, 100.0));
        hud.send(Combo::new().count(combo));
        hud.update(FRAME * 20);
        renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(960, 720).origin(left, 0))?;
        renderer.render(&mut pass);
    }
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Screenshot::read(&gpu.device, &gpu.queue, view.texture())
}

fn main() -> Result<()> {
    draw()?.save_png("split_screen.png")
}

#[test]
fn each_half_shows_its_own_health() {
    let picture = draw().unwrap();
    assert_eq!(
        [100, 200, 1060, 1160].map(|x| picture.pixel(x, 38).unwrap().channels()[0] > 200),
        [true, true, true, false]
    );
}
