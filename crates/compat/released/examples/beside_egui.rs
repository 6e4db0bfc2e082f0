//! The HUD with an egui debug window over it, in one pass. It lives here because only this workspace depends on egui.
//! `cargo run --manifest-path crates/bench/Cargo.toml --example beside_egui` draws `beside_egui.png`.

use std::{sync::Arc, time::Duration};

use hitstop_core::{Color, Gpu, Offscreen, Result, Screenshot};
use hitstop_widgets::{Combo, Hud, Resource, Theme};

fn draw() -> Result<Screenshot> {
    let gpu = Gpu::headless()?;
    let (mut hud, mut target) = (Hud::new(Theme::default()), Offscreen::new(&gpu, 1280, 720)?);
    hud.send(Resource::health(100.0, 100.0));
    hud.send(Combo::new().count(27));
    hud.update(Duration::from_millis(300));
    target.prepare(hud.scene_mut())?;

    let (context, mut fonts) = (egui::Context::default(), egui::FontDefinitions::empty());
    fonts
        .font_data
        .insert("body".into(), Arc::new(egui::FontData::from_static(hitstop_assets::fonts::RAJDHANI_SEMI_BOLD)));
    fonts.families.values_mut().for_each(|family| family.push("body".into()));
    context.set_fonts(fonts);
    let mut output = context.run_ui(Default::default(), |ui| {
        let place = egui::UiBuilder::new()
            .max_rect(egui::Rect::from_min_size(egui::pos2(200.0, 10.0), egui::vec2(200.0, 80.0)));
        ui.scope_builder(place, |ui| {
            egui::Frame::window(ui.style()).show(ui, |ui| ui.heading(format!("Debug\nCombo: {}", hud.combo())))
        });
    });
    let meshes = context.tessellate(output.shapes, 1.0);
    let mut egui = egui_wgpu::Renderer::new(&gpu.device, wgpu::TextureFormat::Rgba8Unorm, Default::default());
    for (id, deltas) in output.textures_delta.set.drain() {
        deltas.iter().for_each(|delta| egui.update_texture(&gpu.device, &gpu.queue, id, delta));
    }
    let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: [1280, 720], pixels_per_point: 1.0 };
    let (view, mut encoder) = (target.view(), gpu.device.create_command_encoder(&Default::default()));
    egui.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);

    // Each sets all the state that it needs, so either can go first. egui wants a pass with no lifetime.
    let mut pass = hitstop_core::begin_pass(&mut encoder, &view, Color::BLACK).forget_lifetime();
    target.renderer().render(&mut pass);
    egui.render(&mut pass, &meshes, &screen);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Screenshot::read(&gpu.device, &gpu.queue, view.texture())
}

fn main() -> Result<()> {
    draw()?.save_png("beside_egui.png")
}

#[test]
fn the_window_covers_part_of_the_health_bar() {
    let picture = draw().unwrap();
    assert_eq!(
        [100, 203].map(|x| matches!(picture.pixel(x, 38).unwrap().channels(), [200..=255, 0..=40, 0..=40, _])),
        [true, false]
    );
    assert_ne!(picture.pixel(203, 20), Some(Color::BLACK));
}
