//! Puts glyphs into the atlas: distance fields for display text, and bitmaps for reading text and emoji.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use glyphon::{
    SwashContent,
    cosmic_text::{CacheKey, CacheKeyFlags},
};

use super::{
    Fonts, Shaped,
    clusters::{Mark, Symbol},
    face::has_damaged_outline,
    field,
    outline::Outline,
};
use crate::{
    Color, Rect, Result, TextStyle,
    content::Kind,
    store::atlas::{Atlas, Hold, Key, Texels},
};

/// Larger reading text is enlarged from bitmaps of this size.
pub(crate) const LARGEST_BITMAP_EM: f32 = 256.0;
/// The one size at which display text keeps an emoji.
const EMOJI_EM: f32 = 96.0;

/// One glyph of display text.
#[derive(Debug)]
pub(crate) struct Glyph {
    /// Its ink, in the text's own box.
    pub(crate) rect: Rect,
    /// Units in one texel.
    pub(crate) texel: f32,
    pub(crate) color: Option<Color>,
    pub(crate) ink: Ink,
}

#[derive(Debug)]
pub(crate) enum Ink {
    Field(Hold),
    Colored(Hold),
    Icon(Arc<Kind>),
    Missing,
}

/// One glyph of reading text.
pub(crate) struct Bitmap {
    pub(crate) entry: Hold,
    /// In device pixels.
    pub(crate) rect: Rect,
    pub(crate) color: Color,
}

impl Fonts {
    /// The glyphs that found room, and an error if any did not.
    pub(crate) fn display_glyphs(
        &mut self,
        atlas: &mut Atlas,
        shaped: &Shaped,
        style: &TextStyle,
    ) -> (Vec<Glyph>, Result<()>) {
        let mut glyphs = Vec::new();
        let mut outcome = Ok(());
        for mark in &shaped.marks {
            let pen = shaped.offset + mark.pen + Vec2::new(0.0, mark.baseline);
            match self.display_glyph(atlas, mark, style.reach()) {
                Ok(made) => glyphs.extend(made.map(|made| Glyph { rect: made.rect.moved(pen), ..made })),
                Err(fault) => outcome = Err(fault),
            }
        }
        (glyphs, outcome)
    }

    /// Its rectangle is from the pen. `None` if it is blank. `reach` is how far its effects go.
    fn display_glyph(&mut self, atlas: &mut Atlas, mark: &Mark, reach: f32) -> Result<Option<Glyph>> {
        let missing = Glyph { rect: mark.missing_rect(), texel: 1.0, color: mark.color, ink: Ink::Missing };
        let (font, weight, id, character) = match mark.symbol {
            Symbol::Glyph { font, weight, id, character } => (font, weight, id, character),
            Symbol::Icon { ref art, rect } => return Ok(Some(Glyph { rect, ink: Ink::Icon(art.clone()), ..missing })),
            Symbol::Missing => return Ok(Some(missing)),
        };
        let key_at = |em| CacheKey::new(font, id, em, (0.0, 0.0), weight, CacheKeyFlags::DISABLE_HINTING).0;
        let has_color = self.system.get_font(font, weight).is_some_and(|font| {
            font.as_swash().color_palettes().next().is_some() || font.as_swash().color_strikes().next().is_some()
        });
        let emoji = if has_color { Some(self.raster(atlas, key_at(EMOJI_EM))?) } else { None };
        let (entry, em, ink): (_, _, fn(Hold) -> Ink) = match emoji.filter(|entry| entry.texels.colored) {
            Some(entry) => (entry, EMOJI_EM, Ink::Colored),
            None => {
                let usual = self.field(atlas, key_at(field::EM))?;
                if usual.texels.has_hairlines
                    && mark.size >= field::LEAST_FINE_SIZE
                    && reach / mark.size <= field::FINE_REACH
                {
                    (self.field(atlas, key_at(field::FINE_EM))?, field::FINE_EM, Ink::Field)
                } else {
                    (usual, field::EM, Ink::Field)
                }
            }
        };
        if entry.texels.is_damaged {
            self.note_missing([character]);
            return Ok(Some(missing));
        }
        let texel = mark.size / em;
        let rect = Rect { min: entry.texels.ink.min * texel, max: entry.texels.ink.max * texel };
        Ok((!entry.is_blank()).then(|| Glyph { rect, texel, color: mark.color, ink: ink(entry) }))
    }

    /// A mark's glyph, with its pen at a place in device pixels. `None` if it has no glyph that can be drawn.
    pub(crate) fn bitmap(
        &mut self,
        atlas: &mut Atlas,
        mark: &Mark,
        pen: Vec2,
        scale: f32,
        color: Color,
    ) -> Result<Option<Bitmap>> {
        let Symbol::Glyph { font, weight, id, character } = mark.symbol else { return Ok(None) };
        let em = (mark.size * scale).min(LARGEST_BITMAP_EM);
        let enlarged = mark.size * scale / em;
        // Hinting fits a glyph to whole rows of pixels, so only its place across is kept finer than that.
        let (key, x, y) = CacheKey::new(font, id, em, (pen.x, pen.y.round()), weight, CacheKeyFlags::empty());
        let entry = self.raster(atlas, key)?;
        if entry.texels.is_damaged {
            self.note_missing([character]);
            return Ok(None);
        }
        let Rect { min, max } = entry.texels.ink;
        let rect = Rect { min: min * enlarged, max: max * enlarged }.moved(Vec2::new(x as f32, y as f32));
        let color = if entry.texels.colored { Color::WHITE } else { color };
        Ok(Some(Bitmap { entry, rect, color }))
    }

    fn field(&mut self, atlas: &mut Atlas, key: CacheKey) -> Result<Hold> {
        let mut new_outline = None;
        let entry = atlas.get_or_make(Key::Field(key), || {
            self.glyphs_made += 1;
            new_outline = self.outline(key);
            new_outline.as_ref().map_or_else(Texels::damaged, field::texels_for)
        })?;
        if let Some(outline) = new_outline
            && !entry.is_blank()
        {
            self.pending_fields.push(&entry, outline);
        }
        Ok(entry)
    }

    /// It is read in the font's own units, since scaling rounds, and could part two contours that touch.
    fn outline(&mut self, key: CacheKey) -> Option<Outline> {
        let units_per_em = f32::from(self.system.get_font(key.font_id, key.font_weight)?.metrics().units_per_em);
        let unscaled = CacheKey { font_size_bits: units_per_em.to_bits(), ..key };
        let commands = self.swash.get_outline_commands_uncached(&mut self.system, unscaled)?;
        if commands.is_empty() && has_damaged_outline(self.system.db(), key) {
            return None;
        }
        Some(Outline::new(&commands, f64::from(f32::from_bits(key.font_size_bits)) / f64::from(units_per_em)))
    }

    /// With a clear texel all round, so that filtering at an angle reads nothing of a neighbour.
    fn raster(&mut self, atlas: &mut Atlas, key: CacheKey) -> Result<Hold> {
        atlas.get_or_make(Key::Bitmap(key), || {
            self.glyphs_made += 1;
            let Some(image) = self.swash.get_image_uncached(&mut self.system, key) else { return Texels::damaged() };
            if image.data.is_empty() {
                return Texels { is_damaged: has_damaged_outline(self.system.db(), key), ..Texels::default() };
            }
            let (place, colored) = (image.placement, image.content != SwashContent::Mask);
            let size = UVec2::new(place.width, place.height) + 2;
            self.texels_rasterised += u64::from(size.element_product());
            let mut texels = vec![[0u8; 4]; size.element_product() as usize];
            let pixels =
                image.data.chunks_exact(if colored { 4 } else { 1 }).take((place.width * place.height) as usize);
            for (index, pixel) in (0u32..).zip(pixels) {
                texels[((index / place.width + 1) * size.x + index % place.width + 1) as usize] = match *pixel {
                    [red, green, blue, alpha] => Color::rgba(red, green, blue, alpha).premultiplied(),
                    _ => [pixel[0]; 4],
                };
            }
            let ink = Rect::new([place.left as f32 - 1.0, -place.top as f32 - 1.0], size.as_vec2());
            Texels { size, bytes: texels.into_flattened().into(), ink, colored, ..Texels::default() }
        })
    }
}
