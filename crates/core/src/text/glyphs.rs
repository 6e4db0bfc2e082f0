//! Puts glyphs into the atlas: distance fields for display text, and bitmaps for reading text and emoji.

use glam::{UVec2, Vec2};
use glyphon::{
    LayoutGlyph, SwashContent,
    cosmic_text::{CacheKey, CacheKeyFlags},
};

use super::{Fonts, Shaped, field, shaping::cell_padding};
use crate::{
    Color, Rect, Result,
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
    Missing,
}

impl Glyph {
    pub(crate) fn missing_rect(glyph: &LayoutGlyph, baseline: f32) -> Rect {
        let (width, height) = (glyph.w.max(glyph.font_size * 0.4), glyph.font_size * 0.7);
        Rect::new([glyph.x + width * 0.1, baseline - height], [width * 0.8, height])
    }
}

/// One glyph of reading text.
pub(crate) struct Bitmap {
    pub(crate) entry: Result<Hold>,
    /// In device pixels.
    pub(crate) pen: Vec2,
    /// Device pixels in one texel.
    pub(crate) enlarged: f32,
}

impl Fonts {
    /// The glyphs that found room, and an error if any did not.
    pub(crate) fn display_glyphs(&mut self, atlas: &mut Atlas, shaped: &Shaped) -> (Vec<Glyph>, Result<()>) {
        let (mut glyphs, mut outcome) = (Vec::new(), Ok(()));
        for run in shaped.buffer.layout_runs() {
            for glyph in run.glyphs {
                match self.display_glyph(atlas, glyph, run.line_y) {
                    Ok(made) => glyphs.extend(made.map(|made| Glyph { rect: made.rect.moved(shaped.offset), ..made })),
                    Err(fault) => outcome = Err(fault),
                }
            }
        }
        (glyphs, outcome)
    }

    fn display_glyph(&mut self, atlas: &mut Atlas, glyph: &LayoutGlyph, baseline: f32) -> Result<Option<Glyph>> {
        let color = glyph.color_opt.map(Color::from_glyphon);
        if glyph.glyph_id == 0 {
            return Ok(Some(Glyph {
                rect: Glyph::missing_rect(glyph, baseline),
                texel: 1.0,
                color,
                ink: Ink::Missing,
            }));
        }
        let flags = glyph.cache_key_flags | CacheKeyFlags::DISABLE_HINTING;
        let key_at = |em| CacheKey::new(glyph.font_id, glyph.glyph_id, em, (0.0, 0.0), glyph.font_weight, flags).0;
        let has_color = self.system.get_font(glyph.font_id, glyph.font_weight).is_some_and(|font| {
            font.as_swash().color_palettes().next().is_some() || font.as_swash().color_strikes().next().is_some()
        });
        let emoji = if has_color { Some(self.raster(atlas, key_at(EMOJI_EM))?) } else { None };
        let (entry, em, ink): (_, _, fn(Hold) -> Ink) = match emoji.filter(|entry| entry.texels.colored) {
            Some(entry) => (entry, EMOJI_EM, Ink::Colored),
            None => (self.field(atlas, key_at(field::EM))?, field::EM, Ink::Field),
        };
        let texel = glyph.font_size / em;
        let pen = Vec2::new(glyph.x + cell_padding(glyph) * 0.5, baseline + glyph.y)
            + Vec2::new(glyph.x_offset, -glyph.y_offset) * glyph.font_size;
        let rect = Rect { min: pen + entry.texels.ink.min * texel, max: pen + entry.texels.ink.max * texel };
        Ok((!entry.is_blank()).then(|| Glyph { rect, texel, color, ink: ink(entry) }))
    }

    /// Places a glyph exactly as glyphon does, for a buffer whose top left is at `corner`, in device pixels.
    pub(crate) fn bitmap(
        &mut self,
        atlas: &mut Atlas,
        glyph: &LayoutGlyph,
        baseline: f32,
        corner: Vec2,
        scale: f32,
    ) -> Bitmap {
        let placed = glyph.physical(corner.into(), scale);
        let enlarged = (glyph.font_size * scale / LARGEST_BITMAP_EM).max(1.0);
        let mut key = placed.cache_key;
        if enlarged > 1.0 {
            key.font_size_bits = LARGEST_BITMAP_EM.to_bits();
        }
        let pen = Vec2::new(placed.x as f32, placed.y as f32 + (baseline * scale).round());
        Bitmap { entry: self.raster(atlas, key), pen, enlarged }
    }

    fn field(&mut self, atlas: &mut Atlas, key: CacheKey) -> Result<Hold> {
        let mut new_outline = None;
        let entry = atlas.get_or_make(Key::Field(key), || {
            self.glyphs_made += 1;
            let commands = self.swash.get_outline_commands_uncached(&mut self.system, key);
            let (outline, texels) = commands.and_then(|commands| field::Outline::measure(&commands)).unzip();
            new_outline = outline;
            texels.unwrap_or_default()
        })?;
        if let Some(outline) = new_outline {
            self.pending_fields.push(&entry, outline);
        }
        Ok(entry)
    }

    /// With a clear texel all round, so that filtering at an angle reads nothing of a neighbour.
    fn raster(&mut self, atlas: &mut Atlas, key: CacheKey) -> Result<Hold> {
        atlas.get_or_make(Key::Bitmap(key), || {
            self.glyphs_made += 1;
            let image = self.swash.get_image_uncached(&mut self.system, key);
            let Some(image) = image.filter(|image| !image.data.is_empty()) else { return Texels::default() };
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
            Texels { size, bytes: texels.into_flattened().into(), ink, colored }
        })
    }
}
