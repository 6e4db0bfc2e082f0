use std::sync::Arc;

use anyhow::Result;
use egui::{Color32, Context, FontFamily, FontId, Galley, LayerId, RawInput, Shape, pos2};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use hitstop_core::{Rect, Vec2};

use super::{COPIES, FONT, FONT_SIZE, PARTICLE, alpha, bar};
use crate::{
    fight::Fight,
    harness::{Bench, Contender, FORMAT},
};

pub struct Egui {
    context: Context,
    renderer: Renderer,
    galleys: Vec<Arc<Galley>>,
    fight: Fight,
}

impl Egui {
    pub fn new(bench: &Bench, fight: Fight) -> Self {
        let (context, mut fonts) = (Context::default(), egui::FontDefinitions::empty());
        fonts.font_data.insert("Oswald".into(), Arc::new(egui::FontData::from_static(FONT)));
        fonts.families.values_mut().for_each(|family| family.push("Oswald".into()));
        context.set_fonts(fonts);
        let renderer = Renderer::new(&bench.device, FORMAT, RendererOptions { dithering: false, ..Default::default() });
        Self { context, renderer, galleys: Vec::new(), fight }
    }
}

fn filled(rect: Rect, [red, green, blue]: [u8; 3], opacity: f32) -> Shape {
    let rect = egui::Rect::from_min_max(pos2(rect.min.x, rect.min.y), pos2(rect.max.x, rect.max.y));
    Shape::rect_filled(rect, 0.0, Color32::from_rgba_unmultiplied(red, green, blue, alpha(opacity)))
}

impl Contender for Egui {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        let screen_rect = Some(egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0)));
        self.context.begin_pass(RawInput { screen_rect, ..Default::default() });
        let painter = self.context.layer_painter(LayerId::background());
        if self.galleys.is_empty() {
            let font = FontId::new(FONT_SIZE, FontFamily::Proportional);
            self.galleys = (0..1000)
                .map(|value| painter.layout_no_wrap(value.to_string(), font.clone(), Color32::PLACEHOLDER))
                .collect();
        }
        painter.extend(
            self.fight
                .enemies(frame)
                .flat_map(|(at, health)| bar(at, health))
                .map(|(rect, color)| filled(rect, color, 1.0)),
        );
        painter.extend(self.fight.particles(frame).map(|particle| {
            let (at, opacity) = particle.flown();
            filled(Rect::centered([4.0; 2]).moved(at), PARTICLE, opacity)
        }));
        painter.extend(self.fight.numbers(frame).flat_map(|number| {
            let (galley, (at, opacity)) = (&self.galleys[number.value()], number.floated());
            let corner = at - Vec2::new(galley.size().x, galley.size().y) * 0.5;
            COPIES.map(|(by, level)| {
                Shape::galley(
                    pos2(corner.x + by.x, corner.y + by.y),
                    galley.clone(),
                    Color32::from_gray(level).gamma_multiply(opacity),
                )
            })
        }));

        let mut output = self.context.end_pass();
        let meshes = self.context.tessellate(output.shapes, 1.0);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&bench.device, &bench.queue, id, delta));
        }
        let screen = ScreenDescriptor { size_in_pixels: [1280, 720], pixels_per_point: 1.0 };
        self.renderer.update_buffers(&bench.device, &bench.queue, encoder, &meshes, &screen);
        self.renderer.render(&mut bench.pass(encoder).forget_lifetime(), &meshes, &screen);
        Ok(())
    }
}
