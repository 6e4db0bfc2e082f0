use glam::Vec2;

use super::{Painter, instance::*};
use crate::{
    Color, Error, Phrase, Rect, Shape, TextStyle, anchor,
    content::Kind,
    store::atlas::Entry,
    text::{Bitmap, Fonts, Glyph, Ink, Shaped, Symbol},
};

impl Painter<'_> {
    /// Draws phrases side by side, centred on `center`, in the style of the first. With one from another scene,
    /// nothing is drawn, and the next update gives [`Error::Stale`].
    pub fn phrases<'p>(
        &mut self,
        phrases: impl IntoIterator<Item = &'p Phrase, IntoIter: Clone>,
        center: impl Into<Vec2>,
    ) {
        let (phrases, center) = (phrases.into_iter(), center.into());
        let Some(first) = phrases.clone().next().filter(|_| center.is_finite()) else { return };
        if phrases.clone().any(|phrase| phrase.0.atlas != self.atlas.id) {
            self.output.fault = Some(Error::Stale);
            return;
        }
        let width: f32 = phrases.clone().map(|phrase| phrase.0.advance).sum::<f32>() - first.0.style.letter_spacing;
        let bounds = Rect::centered([width, first.0.size.y]).moved(center);
        phrases.clone().for_each(|phrase| self.output.text.push_str(&phrase.0.text));
        let glyphs = phrases.scan(bounds.min, |pen, phrase| {
            let origin = *pen;
            pen.x += phrase.0.advance;
            Some(phrase.0.glyphs.iter().map(move |glyph| (glyph, origin)))
        });
        self.display_glyphs(glyphs.flatten(), &first.0.style, bounds);
    }

    /// Draws each effect for the whole text before the next, so that no letter's effect covers another letter.
    pub(crate) fn display_glyphs<'g>(
        &mut self,
        glyphs: impl Iterator<Item = (&'g Glyph, Vec2)> + Clone,
        style: &TextStyle,
        bounds: Rect,
    ) {
        let (outline, outline_color) = style.outline;
        let first = self.output.instances.len();
        for halo in [style.shadow, style.glow].into_iter().flatten() {
            for (glyph, origin) in glyphs.clone() {
                if let Ink::Field(entry) = &glyph.ink {
                    let quad =
                        self.field_quad(glyph, entry, origin + halo.offset, outline + halo.spread, halo.blur.max(1e-3));
                    self.output.instances.push(Instance { edge_color: halo.color.bits(), ..quad });
                }
            }
        }

        let mut filled = Instance::GAP;
        self.apply_fill(&mut filled, &style.fill, bounds);
        let colored = |glyph: &Glyph, quad: Instance| {
            let quad = Instance { edge_color: outline_color.bits(), ..quad };
            match glyph.color.map(Color::bits) {
                Some(color) => Instance { color, end_color: color, ..quad },
                None => Instance {
                    head: quad.head | filled.head,
                    color: filled.color,
                    end_color: filled.end_color,
                    c: filled.c,
                    ..quad
                },
            }
        };

        let mut inks = glyphs.clone().map(|(glyph, origin)| (glyph.rect.min.x + origin.x, glyph.rect.max.x + origin.x));
        let mut reached = f32::NEG_INFINITY;
        let outlines_bite =
            outline > 0.0 && inks.any(|(left, right)| left - outline < std::mem::replace(&mut reached, right));
        if outlines_bite {
            for (glyph, origin) in glyphs.clone() {
                if let Ink::Field(entry) = &glyph.ink {
                    let quad = colored(glyph, self.field_quad(glyph, entry, origin, outline, 0.0));
                    self.output.instances.push(Instance { head: quad.head | FLAG_UNDER, ..quad });
                }
            }
        }
        for (glyph, origin) in glyphs {
            match &glyph.ink {
                Ink::Field(entry) => {
                    let quad = self.field_quad(glyph, entry, origin, if outlines_bite { 0.0 } else { outline }, 0.0);
                    self.output.instances.push(colored(glyph, quad));
                    self.output.holds.push(entry.clone());
                }
                Ink::Colored(entry) => {
                    self.bitmap_quad(entry, glyph.rect.moved(origin), Color::WHITE);
                    self.output.holds.push(entry.clone());
                }
                Ink::Icon(art) => self.icon(art, glyph.rect.moved(origin)),
                Ink::Missing => self.missing_box(glyph.rect.moved(origin), glyph.color.unwrap_or(style.fill.ends[0])),
            }
        }
        if style.slant != 0.0 {
            lean(&mut self.output.instances[first..], style, bounds);
        }
    }

    /// Draws reading text with the top left of its first line at `corner`, in device pixels. If it is all glyphs, it
    /// gives them, so that glyphon can draw them instead.
    pub(crate) fn reading_glyphs(
        &mut self,
        fonts: &mut Fonts,
        shaped: &Shaped,
        color: Color,
        corner: Vec2,
    ) -> Option<Vec<Bitmap>> {
        let scale = self.detail;
        let mut bitmaps = Vec::with_capacity(shaped.marks.len());
        let mut is_all_glyphs = true;
        for mark in &shaped.marks {
            let color = mark.color.unwrap_or(color);
            let pen = corner + mark.pen * scale + Vec2::new(0.0, (mark.baseline * scale).round());
            match fonts.bitmap(self.atlas, mark, pen, scale, color) {
                Ok(Some(bitmap)) => {
                    self.output.holds.push(bitmap.entry.clone());
                    if !bitmap.entry.is_blank() {
                        let rect = Rect { min: bitmap.rect.min / scale, max: bitmap.rect.max / scale };
                        self.bitmap_quad(&bitmap.entry, rect, bitmap.color);
                        bitmaps.push(bitmap);
                    }
                    continue;
                }
                Ok(None) => match &mark.symbol {
                    Symbol::Icon { art, rect } => {
                        let on_pixel = (pen + rect.min * scale).round() / scale;
                        self.icon(art, Rect::new(on_pixel, rect.size()));
                    }
                    _ => self.missing_box(mark.missing_rect().moved(pen / scale), color),
                },
                Err(fault) => self.output.fault = Some(fault),
            }
            is_all_glyphs = false;
        }
        is_all_glyphs.then_some(bitmaps)
    }

    fn icon(&mut self, art: &Kind, rect: Rect) {
        match art {
            Kind::Shape(shape) => self.shape(shape, rect),
            Kind::Picture(picture) => self.picture(picture, rect),
            Kind::Figure(figure) => self.figure(figure, rect),
            Kind::Group | Kind::Pool | Kind::Text(_) => {}
        }
    }

    /// Effects that would reach past the glyph's field are narrowed together until they fit.
    #[inline]
    fn field_quad(&self, glyph: &Glyph, entry: &Entry, origin: Vec2, outline: f32, blur: f32) -> Instance {
        let fit = ((FIELD_WIDE - 1.0) * glyph.texel / (outline + blur)).min(1.0);
        let (outline, blur) = (outline * fit, blur * fit);
        let ink = glyph.rect.moved(origin);
        let texels = Rect::new(entry.corner.as_vec2() + FIELD_WIDE, entry.texels.ink.size());
        Instance {
            rect: ink.moved(self.to_grid(ink.at(anchor::BOTTOM_LEFT))).grown(outline + blur).edges(),
            head: self.head(KIND_GLYPH),
            a: texels.grown((outline + blur) / glyph.texel).edges().map(f32::to_bits),
            b: [entry.layer, glyph.texel.to_bits(), outline.to_bits(), blur.to_bits()],
            ..Instance::GAP
        }
    }

    pub(super) fn bitmap_quad(&mut self, entry: &Entry, rect: Rect, color: Color) {
        self.output.instances.push(Instance {
            rect: rect.edges(),
            head: self.head(KIND_PICTURE) | FLAG_LOOSE,
            color: color.bits(),
            end_color: color.bits(),
            a: entry.rect().edges().map(f32::to_bits),
            b: [entry.layer, 0, 0, 0],
            // A bitmap has its own clear border, so the picture's antialiased edge is put out of reach.
            c: rect.grown(entry.size().max_element() + 64.0).edges(),
            ..Instance::GAP
        });
    }

    fn missing_box(&mut self, rect: Rect, color: Color) {
        self.shape(&Shape::new(Color::CLEAR).border((rect.size().y / 12.0).max(1.0), color), rect);
    }
}

/// The shader leans each glyph about its own middle, so this moves them to lean about one line.
fn lean(instances: &mut [Instance], style: &TextStyle, bounds: Rect) {
    let line = style.size * style.line_height;
    let is_one_line = bounds.size().y < line * 1.5;
    for glyph in instances.iter_mut().filter(|instance| instance.kind() == KIND_GLYPH) {
        let down = (glyph.rect[1] + glyph.rect[3]) * 0.5 - bounds.min.y;
        let middle = if is_one_line { bounds.size().y * 0.5 } else { ((down / line).floor() + 0.5) * line };
        let shift = (middle - down) * style.slant;
        glyph.rect[0] += shift;
        glyph.rect[2] += shift;
        glyph.b[0] |= pack_slant(style.slant);
    }
}
