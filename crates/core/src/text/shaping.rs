use std::{ops::Range, sync::Arc};

use glam::Vec2;
use glyphon::{
    Attrs, Buffer, Family, Metrics, Shaping, Wrap,
    cosmic_text::{self, Ellipsize, EllipsizeHeightLimit},
};
use unicode_script::{Script, UnicodeScript};

use super::{Fonts, Span, Text, fonts::Face};
use crate::{Align, Result};

/// Text broken into lines of positioned glyphs.
pub(crate) struct Shaped {
    pub(crate) buffer: Buffer,
    pub(crate) size: Vec2,
    /// From the text's own box to the buffer's top left.
    pub(crate) offset: Vec2,
    /// The share of a wider node's spare room that goes on the left.
    pub(crate) lean: f32,
    pub(crate) has_missing: bool,
    /// The width it was fitted to.
    pub(crate) room: Option<f32>,
}

/// A stretch of text that is shaped with one set of attributes.
struct Piece {
    bytes: Range<usize>,
    faces: Arc<[Face]>,
    face: usize,
    span: Span,
    /// In ems: what a digit lacks of a whole cell.
    cell_padding: f32,
}

/// A digit's padding rides through shaping in the glyph's metadata.
pub(super) fn cell_padding(glyph: &cosmic_text::LayoutGlyph) -> f32 {
    f32::from_bits(glyph.metadata as u32) * glyph.font_size
}

impl Fonts {
    pub(crate) fn shape(&mut self, text: &Text, room: Option<f32>) -> Result<Shaped> {
        let style = &text.style;
        let room = room.filter(|_| text.wraps);
        let (string, pieces) = self.cut(text)?;
        let faces = self.resolve(&style.families, style.weight)?;
        let plain = Attrs::new().family(Family::Name(&faces[0].family)).weight(faces[0].weight);

        let mut buffer = Buffer::new_empty(Metrics::relative(style.size, style.line_height));
        buffer.set_wrap(if room.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        if let (Some(lines), Some(_)) = (text.most_lines, room) {
            buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines)));
        }
        // A little extra, or text given exactly its own width could wrap by rounding.
        buffer.set_size(room.map(|width| width + style.letter_spacing.max(0.0) + 0.01), None);
        let spans = pieces.iter().map(|piece| (&string[piece.bytes.clone()], piece.attributes(text)));
        buffer.set_rich_text(spans, &plain, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(&mut self.system, false);

        let widest = buffer.layout_runs().fold(0.0f32, |widest, run| widest.max(run.line_w));
        let right_to_left = buffer.layout_runs().next().is_some_and(|run| run.rtl);
        let (align, lean) = match (text.align, right_to_left) {
            (Align::Center, _) => (cosmic_text::Align::Center, 0.5),
            (Align::End, false) | (Align::Start, true) => (cosmic_text::Align::Right, 1.0),
            _ => (cosmic_text::Align::Left, 0.0),
        };
        // Lines are aligned within the widest, and the block is placed later, on a whole pixel.
        let mut inset = 0.0;
        if lean > 0.0 && buffer.layout_runs().nth(1).is_some() {
            let width = buffer.size().0.unwrap_or(widest);
            buffer.set_size(Some(width), None);
            buffer.lines.iter_mut().for_each(|line| _ = line.set_align(Some(align)));
            buffer.shape_until_scroll(&mut self.system, false);
            inset = (width - widest) * lean;
        }

        let (mut top, mut bottom, mut has_missing) = (None, 0.0, false);
        for run in buffer.layout_runs() {
            top.get_or_insert(if style.trimmed { run.line_y - faces[0].cap_height * style.size } else { 0.0 });
            bottom = if style.trimmed { run.line_y } else { run.line_top + run.line_height };
            for glyph in run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0) {
                has_missing = true;
                run.text
                    .get(glyph.start..glyph.end)
                    .into_iter()
                    .flat_map(str::chars)
                    .for_each(|c| self.note_missing(c));
            }
        }
        let top = top.unwrap_or(0.0);
        let size = Vec2::new(widest - style.letter_spacing, bottom - top).max(Vec2::ZERO);
        Ok(Shaped { buffer, size, offset: Vec2::new(-inset, -top), lean, has_missing, room })
    }

    /// Cuts the text wherever its span, its font or its digit padding changes.
    fn cut(&mut self, text: &Text) -> Result<(String, Vec<Piece>)> {
        let mut string = String::with_capacity(text.string.len());
        let mut pieces: Vec<Piece> = Vec::new();
        let starts = std::iter::once((0, Span::new())).chain(text.spans.iter().cloned());
        let ends = text.spans.iter().map(|span| span.0).chain([text.string.len()]);
        for ((start, span), end) in starts.zip(ends) {
            let faces = self.resolve(&text.style.families, span.weight.unwrap_or(text.style.weight))?;
            let (mut face, first_piece) = (0, pieces.len());
            for character in text.string[start..end].replace("\r\n", "\n").chars().filter_map(tamed) {
                let follows_base = character.script() == Script::Inherited || character.is_whitespace();
                if faces.len() > 1 && !follows_base {
                    face = faces.iter().position(|face| self.covers(face, character)).unwrap_or(face);
                }
                let widths = faces[face].digit_widths;
                let digit = character.to_digit(10).filter(|_| text.style.digit_cells);
                let cell_padding =
                    digit.map_or(0.0, |digit| widths.into_iter().fold(0.0, f32::max) - widths[digit as usize]);
                let at = string.len();
                string.push(character);
                match pieces[first_piece..].last_mut() {
                    Some(last) if last.face == face && last.cell_padding == cell_padding => {
                        last.bytes.end = string.len()
                    }
                    _ => pieces.push(Piece {
                        bytes: at..string.len(),
                        faces: faces.clone(),
                        face,
                        span: span.clone(),
                        cell_padding,
                    }),
                }
            }
        }
        Ok((string, pieces))
    }
}

impl Piece {
    fn attributes(&self, text: &Text) -> Attrs<'_> {
        let (style, face) = (&text.style, &self.faces[self.face]);
        let size = self.span.size.unwrap_or(style.size);
        let mut attributes = Attrs::new()
            .family(Family::Name(&face.family))
            .weight(face.weight)
            .metrics(Metrics::relative(size, style.line_height))
            .letter_spacing(style.letter_spacing / size + self.cell_padding)
            .metadata(self.cell_padding.to_bits() as usize);
        if style.digit_cells {
            attributes.font_features.disable(cosmic_text::FeatureTag::KERNING);
        }
        if let Some(color) = self.span.color {
            attributes = attributes.color(color.to_glyphon());
        }
        attributes
    }
}

/// cosmic-text panics on paragraph separators between opposite directions, so they all become line ends.
fn tamed(character: char) -> Option<char> {
    match character {
        '\n' | '\r' | '\u{1C}'..='\u{1E}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\t' => Some('\t'),
        _ => Some(character).filter(|character| !character.is_control()),
    }
}
