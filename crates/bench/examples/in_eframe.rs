//! The HUD in a paint callback of an eframe app. It lives here because only this workspace depends on egui.
//! `cargo run --manifest-path crates/bench/Cargo.toml --example in_eframe` opens it, and a click lands a hit.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};
use hitstop_core::{Renderer, TargetDesc, Viewport};
use hitstop_widgets::{Hit, Hud, Resource, Theme};

/// egui's callbacks outlive the call that makes them, so they share the HUD.
#[derive(Clone)]
struct HudView(Arc<Mutex<(Hud, Renderer)>>);

impl HudView {
    fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let mut hud = Hud::new(Theme::default());
        hud.send(Resource::health(80.0, 100.0));
        Self(Arc::new(Mutex::new((hud, Renderer::new(device, TargetDesc::new(format))))))
    }

    fn show(&self, ui: &mut egui::Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::click());
        let (hud, _) = &mut *self.0.lock().unwrap();
        if response.clicked() {
            hud.send(Hit::new([640.0, 360.0], 37.0).critical());
        }
        hud.update(Duration::from_secs_f32(ui.input(|input| input.stable_dt)));
        if !hud.is_at_rest() {
            ui.ctx().request_repaint();
        }
        let pixels = (rect.size() * ui.pixels_per_point()).round();
        let viewport = Viewport::new(pixels.x as u32, pixels.y as u32);
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(rect, Painting(self.clone(), viewport)));
    }
}

struct Painting(HudView, Viewport);

impl CallbackTrait for Painting {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let (hud, renderer) = &mut *self.0.0.lock().unwrap();
        if let Err(fault) = renderer.prepare(device, queue, hud.scene_mut(), self.1) {
            eprintln!("{fault}");
        }
        renderer.encode(encoder);
        Vec::new()
    }

    /// egui has set the pass's viewport to the callback's rectangle.
    fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        self.0.0.lock().unwrap().1.render(pass);
    }
}

impl eframe::App for HudView {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        ui.add_space(40.0);
        self.show(ui);
    }
}

fn main() -> eframe::Result {
    let start = |context: &eframe::CreationContext| {
        let gpu = context.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        Ok(Box::new(HudView::new(&gpu.device, gpu.target_format)) as Box<dyn eframe::App>)
    };
    eframe::run_native("hitstop in eframe", Default::default(), Box::new(start))
}

#[test]
fn the_hud_is_painted_in_its_part_of_the_window() {
    use hitstop_core::{Color, Gpu, Offscreen, Screenshot, begin_pass};

    let gpu = Gpu::headless().unwrap();
    let (format, target) = (wgpu::TextureFormat::Rgba8Unorm, Offscreen::new(&gpu, 1280, 760).unwrap());
    let (view, context) = (HudView::new(&gpu.device, format), egui::Context::default());
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 760.0)));
    let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
        ui.add_space(40.0);
        view.show(ui);
    });
    output.textures_delta.clear();
    let meshes = context.tessellate(output.shapes, 1.0);
    let screen = ScreenDescriptor { size_in_pixels: [1280, 760], pixels_per_point: 1.0 };
    let mut egui = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    egui.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes, &screen);
    egui.render(&mut begin_pass(&mut encoder, &target.view(), Color::BLACK).forget_lifetime(), &meshes, &screen);
    gpu.queue.submit([encoder.finish()]);

    // The health bar is 28 high, and 24 from the HUD's top.
    let picture = Screenshot::read(&gpu.device, &gpu.queue, target.view().texture()).unwrap();
    let is_red = |y| matches!(picture.pixel(100, y).unwrap().channels(), [200..=255, 0..40, 0..40, _]);
    assert_eq!([38, 78, 95].map(is_red), [false, true, false]);
}
