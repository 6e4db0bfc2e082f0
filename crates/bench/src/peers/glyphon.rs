use anyhow::Result;
use glyphon::{
    Attrs, Buffer, Cache, Color, ColorMode, Family, FontSystem, Metrics, Resolution, Shaping, SwashCache, TextArea,
    TextAtlas, TextBounds, TextRenderer, Viewport, Weight, fontdb,
};

use super::{COPIES, FONT, FONT_SIZE, alpha};
use crate::{
    fight::Fight,
    harness::{Bench, Contender, FORMAT},
};

/// Draws the numbers alone.
pub struct Glyphon {
    fonts: FontSystem,
    swash: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    renderer: TextRenderer,
    buffers: Vec<Buffer>,
    fight: Fight,
}

/// Every number from 0 to 999, shaped.
pub(super) fn shaped_numbers() -> (FontSystem, Vec<Buffer>) {
    let mut database = fontdb::Database::new();
    database.load_font_data(FONT.into());
    let mut fonts = FontSystem::new_with_locale_and_db("en-US".into(), database);
    let shape = |value: u32| {
        let mut buffer = Buffer::new_empty(Metrics::new(FONT_SIZE, FONT_SIZE));
        buffer.set_text(
            &value.to_string(),
            &Attrs::new().family(Family::Name("Oswald")).weight(Weight::BOLD),
            Shaping::Advanced,
            None,
        );
        buffer.shape_until_scroll(&mut fonts, false);
        buffer
    };
    let buffers = (0..1000).map(shape).collect();
    (fonts, buffers)
}

impl Glyphon {
    pub fn new(bench: &Bench, fight: Fight) -> Self {
        let ((fonts, buffers), cache) = (shaped_numbers(), Cache::new(&bench.device));
        let mut atlas = TextAtlas::with_color_mode(&bench.device, &bench.queue, &cache, FORMAT, ColorMode::Web);
        let mut viewport = Viewport::new(&bench.device, &cache);
        viewport.update(&bench.queue, Resolution { width: 1280, height: 720 });
        let renderer = TextRenderer::new(&mut atlas, &bench.device, Default::default(), None);
        Self { fonts, swash: SwashCache::new(), atlas, viewport, renderer, buffers, fight }
    }
}

impl Contender for Glyphon {
    fn frame(&mut self, bench: &Bench, frame: u64, encoder: &mut wgpu::CommandEncoder) -> Result<()> {
        let areas = self.fight.numbers(frame).flat_map(|number| {
            let (buffer, (at, opacity)) = (&self.buffers[number.value()], number.floated());
            COPIES.map(|(by, level)| TextArea {
                buffer,
                left: (at.x + by.x - 24.0).round(),
                top: (at.y + by.y - 16.0).round(),
                scale: 1.0,
                bounds: TextBounds::default(),
                default_color: Color::rgba(level, level, level, alpha(opacity)),
                custom_glyphs: &[],
            })
        });
        self.renderer.prepare(
            &bench.device,
            &bench.queue,
            &mut self.fonts,
            &mut self.atlas,
            &self.viewport,
            areas,
            &mut self.swash,
        )?;
        Ok(self.renderer.render(&self.atlas, &self.viewport, &mut bench.pass(encoder))?)
    }
}
