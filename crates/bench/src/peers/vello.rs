use std::sync::Arc;

use anyhow::Result;
use glifo::Glyph;
use hitstop_core::Rect;
use vello_common::{
    kurbo::{self, Affine},
    peniko::{Blob, Color, FontData},
};
use vello_gpu::{RenderSize, RenderTargetConfig, Renderer, Resources, Scene, TargetInit, TextureBindings};

use super::{COPIES, FONT, FONT_SIZE, PARTICLE, alpha, bar, glyphon::shaped_numbers};
use crate::{
    fight::Fight,
    harness::{Bench, Contender, FORMAT},
};

const SIZE: RenderSize = RenderSize { width: 1280, height: 720 };

pub struct Vello {
    scene: Scene,
    renderer: Renderer,
    resources: Resources,
    depth: wgpu::TextureView,
    font: FontData,
    numbers: Vec<Vec<Glyph>>,
    fight: Fight,
}

impl Vello {
    pub fn new(bench: &Bench, fight: Fight) -> Self {
        let (renderer, resources) =
            Renderer::new(&bench.device, &RenderTargetConfig { format: FORMAT, width: 1280, height: 720 });
        let glyphs_of = |buffer: &glyphon::Buffer| {
            let glyphs = buffer.layout_runs().flat_map(|run| run.glyphs);
            glyphs.map(|glyph| Glyph { id: glyph.glyph_id.into(), x: glyph.x.round(), y: 0.0 }).collect()
        };
        Self {
            scene: Scene::new(1280, 720),
            renderer,
            resources,
            depth: Renderer::create_depth_texture_view(&bench.device, &SIZE),
            font: FontData::new(Blob::new(Arc::new(FONT)), 0),
            numbers: shaped_numbers().1.iter().map(glyphs_of).collect(),
            fight,
        }
    }

    fn fill(&mut self, rect: Rect, [red, green, blue]: [u8; 3], opacity: f32) {
        self.scene.set_paint(Color::from_rgba8(red, green, blue, alpha(opacity)));
        self.scene.fill_rect(&kurbo::Rect::new(
            rect.min.x.into(),
            rect.min.y.into(),
            rect.max.x.into(),
            rect.max.y.into(),
        ));
    }
}

impl Contender for Vello {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        self.scene.reset();
        self.fight
            .enemies(frame)
            .flat_map(|(at, health)| bar(at, health))
            .for_each(|(rect, color)| self.fill(rect, color, 1.0));
        self.fight
            .particles(frame)
            .map(|particle| particle.flown())
            .for_each(|(at, opacity)| self.fill(Rect::centered([4.0; 2]).moved(at), PARTICLE, opacity));
        // Cached copies take it a fifth of the CPU time that a true stroke does.
        for number in self.fight.numbers(frame) {
            let ((at, opacity), glyphs) = (number.floated(), &self.numbers[number.value()]);
            for (by, level) in COPIES {
                self.scene.set_transform(Affine::translate((
                    f64::from((at.x + by.x).round() - 24.0),
                    f64::from((at.y + by.y).round() + 13.0),
                )));
                self.scene.set_paint(Color::from_rgba8(level, level, level, alpha(opacity)));
                let run = self.scene.glyph_run(&mut self.resources, &self.font).font_size(FONT_SIZE).atlas_cache(true);
                run.fill_glyphs(glyphs.iter().copied()).map_err(|fault| anyhow::anyhow!("{fault:?}"))?;
            }
        }
        drop(bench.pass(encoder));
        let (device, queue) = (&bench.device, &bench.queue);
        Ok(self.renderer.render(
            &self.scene,
            &mut self.resources,
            device,
            queue,
            encoder,
            &SIZE,
            &bench.view,
            Some(&self.depth),
            &TextureBindings::new(),
            TargetInit::SrcOver,
        )?)
    }
}
