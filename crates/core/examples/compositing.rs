//! A menu that blurs the game behind it and fades as one picture, and a portrait that is cut to a mask.
//! `cargo run --example compositing` draws `compositing.png`.

use hitstop_core::*;

const SIZE: [u32; 2] = [960, 360];

/// This stands in for the game's world.
fn tiles(scene: &mut Scene) -> Result<()> {
    for nth in 0..24 * 9 {
        let color = [0x2A6F4B, 0x3E8E5A, 0xC9A24B, 0x22405E, 0x3E8E5A][nth * 7 % 11 % 5];
        let corner = vec2((nth % 24) as f32, (nth / 24) as f32) * 40.0;
        scene
            .add(scene.root(), Shape::new(Color::hex(color)).border(1.0, Color::BLACK))?
            .position(corner)
            .size([40.0; 2]);
    }
    Ok(())
}

fn menu(scene: &mut Scene, left: f32) -> Result<NodeId> {
    let glass =
        Shape::new(Color::BLACK.faded(0.35)).backdrop_blur(10.0).radius(18.0).border(2.0, Color::WHITE.faded(0.6));
    let column = Layout::column().gap(14.0).padding(28.0).align(Align::Center);
    let menu = scene.add(scene.root(), glass)?.position([left, 45.0]).layout(column).id();
    scene.add(menu, Text::new("PAUSED", &TextStyle::display("Oswald", 44.0).outline(3.0, Color::BLACK)))?;
    for label in ["Resume", "Quit"] {
        let button = scene.add(menu, Shape::new(Color::hex(0xE04030)).radius(8.0))?.size([200.0, 56.0]).id();
        scene
            .add(button, Text::new(label, &TextStyle::display("Oswald", 26.0).outline(2.0, Color::BLACK)))?
            .align(anchor::CENTER);
    }
    Ok(menu)
}

/// A soft diamond.
fn diamond() -> Result<Image> {
    let alpha = |nth: i32| ((62 - (nth % 128 - 64).abs() - (nth / 128 - 64).abs()) * 40).clamp(0, 255) as u8;
    Image::from_rgba(128, 128, &(0..128 * 128).flat_map(|nth| [255, 255, 255, alpha(nth)]).collect::<Vec<u8>>())
}

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let mut world = Scene::new();
    tiles(&mut world)?;
    let mut world_picture = Offscreen::new(&gpu, SIZE[0], SIZE[1])?;
    world_picture.draw(&mut world, Color::BLACK)?;

    let mut scene = Scene::new();
    tiles(&mut scene)?;
    menu(&mut scene, 40.0)?;
    let fading = menu(&mut scene, 340.0)?;
    scene.edit(fading)?.isolate(true).opacity(0.6);
    let sunset = Shape::new(Fill::vertical(Color::hex(0xFFD060), Color::hex(0xA02060)));
    let portrait = scene.add(scene.root(), sunset)?.position([640.0, 40.0]).size([280.0; 2]).mask(&diamond()?).id();
    scene
        .add(portrait, Text::new("BOSS", &TextStyle::display("Oswald", 130.0).color(Color::hex(0x200818))))?
        .align(anchor::CENTER);

    let mut target = Offscreen::new(&gpu, SIZE[0], SIZE[1])?;
    target.renderer().set_backdrop(&world_picture.view())?;
    target.draw(&mut scene, Color::BLACK)?.save_png("compositing.png")
}
