use glam::Vec2;

use super::{Painter, instance::*, painter::pack_form};
use crate::{
    Color, Error, Picture, Rect, Shape,
    content::{Level, Source, Spread},
};

/// Along one side of a picture. Past this its tiles are drawn larger.
const MOST_TILES: f32 = 64.0;

/// A stretch of a picture along one axis: where it is shown, and where it is stored.
#[derive(Clone, Copy)]
struct Stretch {
    shown: [f32; 2],
    stored: [f32; 2],
}

impl Painter<'_> {
    /// Draws a picture stretched over `rect`.
    pub fn picture(&mut self, picture: &Picture, rect: Rect) {
        let color = picture.tint.bits();
        self.slices(picture, rect, Instance { color, end_color: color, ..Instance::GAP });
    }

    /// Draws a picture through a shape: multiplied by its fill, cut to its outline and its sector or strip, and leaning as
    /// it does. The shape's largest corner stands for all four, and its border, blur and shadow are not drawn.
    ///
    /// The alpha of a `mask`, stretched over `rect`, takes the place of the outline, and the fill's first colour that of
    /// a gradient.
    pub fn picture_in(&mut self, picture: &Picture, shape: &Shape, mask: Option<&Picture>, rect: Rect) {
        let Some((part, form)) = pack_form(shape).filter(|_| rect.has_area()) else { return };
        let mut cut = Instance { b: [0, part, form, 0], ..Instance::GAP };
        if let Some(mask) = mask {
            let Some((layer @ ..FIRST_HOST_SOURCE, texels)) = self.source_of(mask, rect) else { return };
            let [corner, size] = [texels.min, texels.size()].map(|pair| pair.x as u32 | (pair.y as u32) << 12);
            cut.head = FLAG_MASKED;
            cut.edge_color = corner | layer << 24;
            cut.b[3] = size;
            self.apply_fill(&mut cut, &shape.fill.ends[0].into(), rect);
        } else {
            let reach = rect.size().min_element() * 0.5;
            cut.edge_color = pack_pair(shape.radii.into_iter().fold(0.0, f32::max) / reach, shape.ring / reach);
            cut.b[3] = pack_spread(shape.fill.spread);
            self.apply_fill(&mut cut, &shape.fill, rect);
        }
        let tinted = |color: u32| Color::from_bits(color).times(picture.tint).bits();
        cut.color = tinted(cut.color);
        if cut.head & FLAG_RAMP == 0 {
            cut.end_color = tinted(cut.end_color);
        }
        let material = picture.material.or(shape.material);
        self.slices(&Picture { material, ..picture.clone() }, rect, cut);
    }

    /// `look` has the colours and the cut that every slice shares.
    fn slices(&mut self, picture: &Picture, rect: Rect, look: Instance) {
        if !rect.has_area() || picture.frame_size().min_element() == 0 {
            return;
        }
        let Some((source, texels)) = self.source_of(picture, rect) else { return };
        let nearest = if picture.nearest { FLAG_NEAREST } else { 0 };
        let frames =
            picture.book.map_or(0, |book| (book.frames - 1) << 4 | (book.columns - 1) << 12 | book.millis << 20);
        let whole = Instance {
            head: look.head | self.head(KIND_PICTURE) | nearest | self.material_bits(picture.material),
            b: [source | frames, look.b[1], look.b[2] | self.parameters.0, look.b[3]],
            c: rect.edges(),
            ..look
        };
        if picture.book.is_some() {
            let first = Rect::new(texels.min, texels.size() * picture.frame_size().as_vec2() / picture.size.as_vec2());
            return self.output.instances.push(Instance {
                rect: rect.edges(),
                a: first.edges().map(f32::to_bits),
                ..whole
            });
        }

        // Without slices the outer bands are empty, and only the middle is drawn.
        let natural = picture.size.as_vec2();
        let slices = picture.slices.unwrap_or_default();
        let fit = (natural / (slices.near + slices.far).max(Vec2::splat(1e-6))).min(Vec2::ONE);
        let cuts = |bounds: Rect, scale: Vec2| {
            [bounds.min, bounds.min + slices.near * scale, bounds.max - slices.far * scale, bounds.max]
        };
        // As in CSS, corners that lack room shrink alike both ways, and so keep their shape.
        let border = (slices.near + slices.far) * fit;
        let scale = (rect.size() / border.max(Vec2::splat(1e-6))).min_element().min(picture.scale);
        let shown = cuts(rect, fit * scale);
        let stored = cuts(texels, fit * texels.size() / natural);
        let tile = (natural - border) * scale;
        let stretches = |axis: usize| {
            let band = move |at: usize| Stretch {
                shown: [shown[at][axis], shown[at + 1][axis]],
                stored: [stored[at][axis], stored[at + 1][axis]],
            };
            let middle = band(1).repeated(if picture.is_tiled { tile[axis] } else { 0.0 });
            [band(0)].into_iter().chain(middle).chain([band(2)]).filter(|band| band.shown[1] > band.shown[0])
        };
        // The shader samples half a texel inside a slice, which for a thinner one would be outside the image.
        let at_least_a_texel = |slice: Rect| {
            let min = slice.min.min(texels.max - 1.0);
            if source < FIRST_HOST_SOURCE { Rect { min, max: slice.max.max(min + 1.0) } } else { slice }
        };
        for line in stretches(1) {
            for column in stretches(0) {
                let [min, max] = [0, 1].map(|end| Vec2::new(column.stored[end], line.stored[end]));
                self.output.instances.push(Instance {
                    rect: [column.shown[0], line.shown[0], column.shown[1], line.shown[1]],
                    a: at_least_a_texel(Rect { min, max }).edges().map(f32::to_bits),
                    ..whole
                });
            }
        }
    }

    /// The atlas layer or host slot, and the picture's rectangle in it.
    fn source_of(&mut self, picture: &Picture, rect: Rect) -> Option<(u32, Rect)> {
        let (corner, size) = (picture.corner, picture.size);
        match &picture.image.source {
            _ if size.min_element() == 0 => None,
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
                let frames = size / picture.frame_size().max(glam::UVec2::ONE);
                let is_stretched = picture.slices.is_none() && !picture.is_tiled;
                let units = if is_stretched { rect.size() * frames.as_vec2() } else { size.as_vec2() * picture.scale };
                let in_a_scaled_pool = self.figure_detail.filter(|_| self.is_in_pool && self.grid == 0.0);
                let mut level =
                    Level::covering(corner, size, units * self.resolution().max(in_a_scaled_pool.unwrap_or(0.0)));
                // Each frame takes whole texels, or its neighbours would bleed in.
                level.stored = (level.stored / frames).max(glam::UVec2::ONE) * frames;
                let entry = self.atlas.image(picture.image.id, mipmap, level);
                self.keep(entry).map(|entry| (entry.layer, entry.rect()))
            }
        }
    }
}

impl Stretch {
    /// Tiles of this length, of which the last is cut short. With no length it is one piece.
    fn repeated(self, length: f32) -> impl Iterator<Item = Self> {
        let [start, end] = self.shown;
        let length = if length > 0.0 { length.max((end - start) / MOST_TILES) } else { end - start };
        let count = ((end - start) / length - 1e-3).ceil().max(1.0) as usize;
        (0..count).map(move |index| {
            let from = start + length * index as f32;
            let to = if index + 1 == count { end } else { start + length * (index + 1) as f32 };
            let unused = (self.stored[1] - self.stored[0]) * (1.0 - (to - from) / length);
            Self { shown: [from, to], stored: [self.stored[0], self.stored[1] - unused] }
        })
    }
}

/// A gradient's two points, or its centre and radius, in 128ths of the box.
fn pack_spread(spread: Spread) -> u32 {
    let numbers = match spread {
        Spread::Solid => return 0,
        Spread::Linear { from, to } => [from.x, from.y, to.x, to.y],
        Spread::Radial { center, radius } => [center.x, center.y, radius, 0.0],
    };
    u32::from_le_bytes(numbers.map(|number| (number * 128.0).round() as u8))
}
