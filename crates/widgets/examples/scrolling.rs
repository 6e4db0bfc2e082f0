//! A 2D game with its own scrolling camera and its own pass. Telegraphs go under its monster, and the rest over.
//! `cargo run --example scrolling` draws `scrolling.png`.

mod support;

use hitstop_core::*;
use hitstop_widgets::*;
use support::*;

const WORLD: &str = "
    struct View { center: vec2f, shake: vec2f, monster: vec2f, zoom: f32, draws_monster: f32 }
    @group(0) @binding(0) var<uniform> view: View;
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        let world = (pixel.xy - vec2f(640.0, 360.0) - view.shake) / view.zoom + view.center;
        let tile = (floor(world.x / 80.0) + floor(world.y / 80.0)) % 2.0;
        let monster = vec4f(0.2, 0.6, 0.2, 1.0) * saturate(24.0 - distance(world, view.monster));
        return select(vec4f(vec3f(0.1 + 0.03 * abs(tile)), 1.0), monster, view.draws_monster > 0.0);
    }";

/// The picture, and where the game drew its monster.
fn draw() -> Result<(Screenshot, Vec2)> {
    let gpu = Gpu::headless()?;
    let (view, world) = (texture(&gpu, PLAIN, 1, [1280, 720]), pipeline(&gpu, WORLD, PLAIN, 1));
    let mut renderer = Renderer::new(&gpu.device, plain_target());
    let mut hud = Hud::new(Theme::default());
    let (mut center, mut monster, mut on_screen) = (vec2(5000.0, 0.0), vec2(5200.0, 60.0), Vec2::ZERO);
    hud.send(Resource::health(80.0, 100.0));
    hud.send(Enemy::new(1, monster, 100.0, 100.0).elite().name("SLIME"));

    for frame in 0..16 {
        if frame == 4 {
            hud.send(Telegraph::circle(monster, 120.0).duration(0.2));
        }
        if frame == 9 {
            hud.send(Hit::new(monster, 64.0).target(1).critical());
            hud.send(Enemy::new(1, monster, 36.0, 100.0));
        }
        hud.send(Event::enemy_moved(1, monster));
        let feel = hud.update(FRAME);
        hud.set_camera(feel.shake(Camera::flat(center, 1.0)));
        renderer.prepare(&gpu.device, &gpu.queue, hud.scene_mut(), Viewport::new(1280, 720))?;

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = begin_pass(&mut encoder, &view, Color::BLACK);
        for is_floor in [true, false] {
            let numbers = [center.to_array(), feel.offset.into(), monster.into(), [feel.zoom, f32::from(!is_floor)]];
            bind(&gpu, &mut pass, &world, &[uniform(&gpu, numbers.as_flattened()).as_entire_binding()]);
            pass.draw(0..3, 0..1);
            renderer.render_layers(&mut pass, |layer| (layer == hud.layer(HudLayer::Ground)) == is_floor);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);

        on_screen = (monster - center) * feel.zoom + feel.offset + vec2(640.0, 360.0);
        // The world's clock stands still in a hit-stop.
        center.x += 900.0 * feel.world_dt.as_secs_f32();
        monster.x += 200.0 * feel.world_dt.as_secs_f32();
    }
    Ok((Screenshot::read(&gpu.device, &gpu.queue, view.texture())?, on_screen))
}

fn main() -> Result<()> {
    draw()?.0.save_png("scrolling.png")
}

#[test]
fn the_bar_rides_on_the_monster_and_the_telegraph_lies_under_it() {
    let (picture, monster) = draw().unwrap();
    let at = |x, y| picture.pixel((monster.x + x) as u32, (monster.y + y) as u32).unwrap().channels();
    assert_eq!(at(0.0, 21.0), [51, 153, 51, 255], "the monster, below the hit's sparks");
    assert!(at(0.0, 40.0)[0] > 80, "the telegraph");
    assert_eq!([at(-31.0, -51.0), at(31.0, -51.0)], [[0x66, 0x66, 0x66, 255]; 2], "the bar's corners");
}
