//! One font at one weight.

use std::sync::Arc;

use glyphon::{
    Font, FontSystem, Weight,
    cosmic_text::{
        CacheKey, fontdb,
        skrifa::{
            self, MetadataProvider, Tag,
            instance::Size,
            outline::pen::NullPen,
            raw::{FontData, FontRead, tables::cmap::Cmap},
        },
    },
};

use super::unicode;

/// Its measures are in ems.
#[derive(Debug)]
pub(super) struct Face {
    pub(super) font: Arc<Font>,
    pub(super) weight: Weight,
    pub(super) units_per_em: f32,
    /// How far the baseline is below the middle of a line.
    pub(super) drop: f32,
    pub(super) cap_height: f32,
    pub(super) space: u16,
    pub(super) has_color: bool,
    /// It has outlines, and no other kind of glyph. Of another font's glyphs, some may be of a kind that cannot be drawn.
    pub(super) is_plain: bool,
    /// A bit for each ASCII character that it has.
    ascii: u128,
    /// Where it is on each axis of a variable font.
    axes: Vec<i16>,
}

impl Face {
    /// `None` if the font is damaged.
    pub(super) fn load(system: &mut FontSystem, id: fontdb::ID, weight: Weight) -> Option<Self> {
        let font = system.get_font(id, weight)?;
        let tables = font.as_swash();
        let axes: Vec<i16> = font.shaper().coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        let metrics = tables.metrics(&axes);
        if metrics.units_per_em == 0 || metrics.glyph_count == 0 {
            return None;
        }
        let units_per_em = f32::from(metrics.units_per_em);
        let characters = tables.charmap();
        let has_any = |names: &[&str]| names.iter().any(|name| tables.table(swash::tag_from_str_lossy(name)).is_some());
        let has_color = has_any(&["COLR", "CBDT", "sbix", "SVG "]);
        let mut ascii = 0;
        for code in 0..128u8 {
            ascii |= u128::from(characters.map(code) != 0) << code;
        }
        Some(Self {
            weight,
            units_per_em,
            drop: (font.metrics().ascent + font.metrics().descent) * 0.5 / units_per_em,
            cap_height: if metrics.cap_height > 0.0 { metrics.cap_height / units_per_em } else { 0.7 },
            space: characters.map(' '),
            has_color,
            is_plain: !has_color && has_any(&["glyf", "CFF ", "CFF2"]) && !has_any(&["EBDT", "VARC"]),
            ascii,
            axes,
            font,
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        if character.is_ascii() {
            self.ascii >> u32::from(character) & 1 == 1
        } else {
            self.font.as_swash().charmap().map(character) != 0
        }
    }

    /// The width of the widest digit in the script of this one.
    pub(super) fn widest_digit(&self, like: char) -> f32 {
        let tables = self.font.as_swash();
        let characters = tables.charmap();
        let advances = tables.glyph_metrics(&self.axes);
        // Unicode keeps each script's ten digits within one row of sixteen.
        let row = (0..16).filter_map(|column| char::from_u32(u32::from(like) & !15 | column));
        let widths =
            row.filter(|&digit| unicode::is_digit(digit)).map(|digit| advances.advance_width(characters.map(digit)));
        widths.fold(0.0, f32::max) / self.units_per_em
    }

    /// Whether it lists this form of a character, such as the form of a Han character in someone's name.
    pub(super) fn has_variant(&self, character: char, selector: char) -> bool {
        let Some(bytes) = self.font.as_swash().table(swash::tag_from_bytes(b"cmap")) else { return false };
        let variants = Cmap::read(FontData::new(bytes)).ok().and_then(|cmap| cmap.uvs_subtable());
        variants.is_some_and(|(_, variants)| variants.map_variant(character, selector).is_some())
    }
}

/// The weight nearest to `wanted` that a font can take.
pub(super) fn nearest_weight(database: &fontdb::Database, face: &fontdb::FaceInfo, wanted: u16) -> Weight {
    let on_axis = database.with_face_data(face.id, |bytes, index| {
        let axis = skrifa::FontRef::from_index(bytes, index).ok()?.axes().get_by_tag(Tag::new(b"wght"))?;
        Some(f32::from(wanted).max(axis.min_value()).min(axis.max_value()).round() as u16)
    });
    on_axis.flatten().map_or(face.weight, Weight)
}

/// swash gives such a glyph as a blank one.
pub(super) fn has_damaged_outline(database: &fontdb::Database, glyph: CacheKey) -> bool {
    let drawn = database.with_face_data(glyph.font_id, |bytes, index| {
        let outlines = skrifa::FontRef::from_index(bytes, index).ok()?.outline_glyphs();
        let is_sound = |outline: skrifa::OutlineGlyph| outline.draw(Size::unscaled(), &mut NullPen).is_ok();
        Some(outlines.format().is_none() || outlines.get(glyph.glyph_id.into()).is_some_and(is_sound))
    });
    drawn.flatten() == Some(false)
}
