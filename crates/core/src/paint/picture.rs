use glam::Vec2;

use super::{Painter, instance::*};
use crate::{
    Error, Picture, Rect,
    content::{Level, Source},
};

impl Painter<'_> {
    /// Draws a picture stretched over `rect`.
    pub fn picture(&mut self, picture: &Picture, rect: Rect) {
        if !rect.has_area() || picture.size.min_element() == 0 {
            return;
        }
        let natural = picture.size.as_vec2();
        let Some((source, texels)) = self.source_of(picture, rect) else { return };
        let nearest = if picture.nearest { FLAG_NEAREST } else { 0 };
        let whole = Instance {
            head: self.head(KIND_PICTURE) | nearest | self.material_bits(picture.material),
            color: picture.tint.bits(),
            end_color: picture.tint.bits(),
            b: [source, 0, self.parameters.0, 0],
            c: rect.edges(),
            ..Instance::GAP
        };

        // Without slices the outer bands are empty, and only the middle is drawn.
        let slices = picture.slices.unwrap_or_default();
        let fit = |room: Vec2| (room / (slices.near + slices.far).max(Vec2::splat(1e-6))).min(Vec2::ONE);
        let cuts = |bounds: Rect, scale: Vec2| {
            [bounds.min, bounds.min + slices.near * scale, bounds.max - slices.far * scale, bounds.max]
        };
        // As in CSS, corners that lack room shrink alike both ways, and so keep their shape.
        let border = (slices.near + slices.far) * fit(natural);
        let shrunk = (rect.size() / border.max(Vec2::splat(1e-6))).min_element().min(1.0);
        let shown = cuts(rect, fit(natural) * shrunk);
        let stored = cuts(texels, fit(natural) * texels.size() / natural);
        // The shader samples half a texel inside a slice, which for a thinner one would be outside the image.
        let at_least_a_texel = |slice: Rect| {
            let min = slice.min.min(texels.max - 1.0);
            if source < FIRST_HOST_SOURCE { Rect { min, max: slice.max.max(min + 1.0) } } else { slice }
        };
        for (column, line) in (0..9).map(|cell| (cell % 3, cell / 3)) {
            let cell = |cuts: [Vec2; 4]| Rect {
                min: Vec2::new(cuts[column].x, cuts[line].y),
                max: Vec2::new(cuts[column + 1].x, cuts[line + 1].y),
            };
            if cell(shown).has_area() {
                let a = at_least_a_texel(cell(stored)).edges().map(f32::to_bits);
                self.output.instances.push(Instance { rect: cell(shown).edges(), a, ..whole });
            }
        }
    }

    /// The atlas layer or host slot, and the picture's rectangle in it.
    fn source_of(&mut self, picture: &Picture, rect: Rect) -> Option<(u32, Rect)> {
        let (corner, size) = (picture.corner, picture.size);
        match &picture.image.source {
            Source::Host(slot) if slot.is_released() => None,
            Source::Host(slot) if slot.is_displaced_in(self.host_slots) => {
                self.output.fault = Some(Error::Stale);
                None
            }
            Source::Host(slot) => {
                let whole = picture.image.size.as_vec2();
                Some((
                    FIRST_HOST_SOURCE + slot.index as u32,
                    Rect::new(corner.as_vec2() / whole, size.as_vec2() / whole),
                ))
            }
            Source::Pixels(mipmap) => {
                let units = if picture.slices.is_some() { size.as_vec2() } else { rect.size() };
                let entry =
                    self.atlas.image(picture.image.id, mipmap, Level::covering(corner, size, units * self.detail));
                self.keep(entry).map(|entry| (entry.layer, entry.rect()))
            }
        }
    }
}
