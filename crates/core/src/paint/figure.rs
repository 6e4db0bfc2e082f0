//! A figure is drawn as triangles, unless it has parts thinner than a pixel. Then a small one is drawn from a bitmap,
//! and a large one's thin layers are made fainter.

use glam::{UVec2, Vec2, Vec4};
use swash::zeno::{Command, Mask, PathBuilder};

use super::{Painter, instance::*};
use crate::{
    Color, Figure, Rect,
    content::{Facet, Layer},
    store::atlas::{Hold, Key, Texels},
};

/// In pixels. A larger bitmap would take too long for a figure that changes in every frame.
const LARGEST_BITMAP: f32 = 256.0 * 256.0;
const LONGEST_BITMAP: f32 = 1024.0;

/// A pool's item that is smaller than this, in pixels, is probably drawn in other units, for its pose to enlarge.
const SMALLEST_IN_A_POOL: f32 = 8.0;

/// A figure that was drawn from a bitmap. A pool keeps it, to draw it again when its scale changes.
pub(crate) struct FineFigure {
    pub(crate) figure: Figure,
    pub(crate) rect: Rect,
    /// Among those of its item.
    pub(crate) instances: std::ops::Range<usize>,
    /// What its latest drawing needs, if that is not the first.
    pub(crate) holds: Vec<Hold>,
}

impl Painter<'_> {
    /// Draws a figure stretched over `rect`.
    pub fn figure(&mut self, figure: &Figure, rect: Rect) {
        if !rect.has_area() {
            return;
        }
        if self.grid > 0.0 && self.figure_bitmap(figure, rect.moved(self.to_grid(rect.min)), self.resolution()) {
            return;
        }
        let detail = self.figure_detail.filter(|&detail| {
            let pixels = rect.size() * detail;
            figure.is_too_fine_for(pixels) && !(self.is_in_pool && pixels.max_element() < SMALLEST_IN_A_POOL)
        });
        if let Some(detail) = detail
            && self.figure_bitmap(figure, rect, detail)
        {
            let end = self.output.instances.len();
            self.output.fine.push(FineFigure {
                figure: figure.clone(),
                rect,
                instances: end - 1..end,
                holds: Vec::new(),
            });
            return;
        }
        let scale = rect.size() / figure.size;
        for Layer { fill, facets, thinness } in figure.layers.iter() {
            let mut filled = Instance { head: self.head(KIND_MESH), ..Instance::GAP };
            self.apply_fill(&mut filled, fill, rect);
            let width = detail.map_or(1.0, |detail| thinness.mean_width * detail * scale.element_product().sqrt());
            if width < 1.0 {
                // Its fringes and its inverted middle lay down about this much ink, where it should have `width`.
                let drawn = 1.0 + (1.0 - width).powi(2);
                fade(&mut filled, width / drawn);
            }
            self.output.instances.extend(facets.iter().map(|&Facet { corners, normals, fringe }| {
                let [p0, p1, p2, p3] = corners.map(|corner| rect.min + corner * scale);
                Instance {
                    rect: [p0.x, p0.y, p1.x, p1.y],
                    head: filled.head | if fringe { FLAG_FRINGE } else { 0 },
                    a: [p2.x, p2.y, p3.x, p3.y].map(f32::to_bits),
                    b: normals.map(|normal| {
                        let packed = (normal * (32767.0 / MITER_LIMIT) + 32768.5).as_uvec2();
                        packed.x | packed.y << 16
                    }),
                    ..filled
                }
            }));
        }
    }

    /// Says whether it was small enough, and found room.
    fn figure_bitmap(&mut self, figure: &Figure, rect: Rect, detail: f32) -> bool {
        let pixels = rect.size() * detail;
        let scale = pixels / figure.size;
        // Paths may leave the sheet. A clear pixel all round keeps filtering from reading a neighbour.
        let [low, high] = [figure.ink.min * scale, figure.ink.max * scale];
        let ink = Rect { min: low.floor(), max: high.ceil() }.grown(1.0);
        if !ink.has_area() || ink.size().element_product() > LARGEST_BITMAP || ink.size().max_element() > LONGEST_BITMAP
        {
            return false;
        }
        let is_hard = self.grid > 0.0;
        let key = Key::Figure { id: figure.id, pixels: pixels.to_array().map(f32::to_bits), is_hard };
        let Ok(entry) = self.atlas.get_or_make(key, || rasterised(figure, pixels, ink, is_hard)) else { return false };
        self.bitmap_quad(&entry, Rect { min: ink.min / detail, max: ink.max / detail }.moved(rect.min), Color::WHITE);
        self.output.holds.push(entry);
        true
    }
}

fn fade(instance: &mut Instance, share: f32) {
    let faded = |color: u32| {
        let [red, green, blue, alpha] = color.to_le_bytes();
        Color::rgba(red, green, blue, alpha).faded(share).bits()
    };
    instance.color = faded(instance.color);
    if instance.head & FLAG_RAMP == 0 {
        instance.end_color = faded(instance.end_color);
    }
}

/// Each pixel takes the area that a layer's triangles cover of it. `ink` is in pixels from the sheet's corner.
fn rasterised(figure: &Figure, pixels: Vec2, ink: Rect, is_hard: bool) -> Texels {
    let size: UVec2 = ink.size().as_uvec2();
    let mut colors = vec![Vec4::ZERO; size.element_product() as usize];
    for layer in figure.layers.iter() {
        let mut triangles: Vec<Command> = Vec::new();
        for facet in layer.facets.iter().filter(|facet| !facet.fringe) {
            let [a, b, c, _] = facet.corners.map(|corner| (corner * pixels / figure.size - ink.min).to_array());
            triangles.move_to(a).line_to(b).line_to(c).close();
        }
        let (coverage, _) = Mask::new(&triangles).size(size.x, size.y).render();
        for ((index, color), covered) in (0u32..).zip(&mut colors).zip(coverage) {
            let covered = if is_hard { u8::from(covered >= 128) * 255 } else { covered };
            if covered > 0 {
                let middle = ink.min + UVec2::new(index % size.x, index / size.x).as_vec2() + 0.5;
                let over = layer.fill.at(middle / pixels) * (f32::from(covered) / 255.0);
                *color = over + *color * (1.0 - over.w / 255.0);
            }
        }
    }
    let bytes: Vec<u8> =
        colors.iter().flat_map(|color| color.to_array().map(|channel| (channel + 0.5) as u8)).collect();
    Texels { size, bytes: bytes.into(), ..Texels::default() }
}
