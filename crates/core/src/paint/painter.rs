use std::hash::{Hash, Hasher};

use glam::{UVec2, Vec2};

use super::instance::*;
use crate::{
    Color, Error, Fill, Material, Rect, Result, Shape,
    content::{HostSlots, Part, Spread, color_among},
    store::{
        atlas::{Atlas, Hold, Key, Texels},
        materials::Materials,
        table::RowId,
    },
};

/// What a painter has drawn.
#[derive(Default)]
pub(crate) struct PaintOutput {
    pub(crate) instances: Vec<Instance>,
    pub(crate) holds: Vec<Hold>,
    pub(crate) text: String,
    pub(crate) fine: Vec<super::FineFigure>,
    pub(crate) fault: Option<Error>,
}

impl PaintOutput {
    pub(crate) fn clear(&mut self) {
        self.instances.clear();
        self.holds.clear();
        self.text.clear();
        self.fine.clear();
    }
}

/// Draws one item of a [`Pool`](crate::Pool), round the item's own origin. Later calls draw over earlier ones, and an
/// empty or non-finite rectangle draws nothing.
pub struct Painter<'a> {
    pub(crate) output: &'a mut PaintOutput,
    pub(crate) atlas: &'a mut Atlas,
    pub(crate) row: RowId,
    pub(crate) parameters: RowId,
    /// Device pixels in a unit, which decides how finely images are stored.
    pub(crate) detail: f32,
    /// The same for figures, if it is known well enough that their fine parts can be drawn for it.
    pub(crate) figure_detail: Option<f32>,
    /// Device pixels along a side of one pixel of art, or 0 with no grid.
    pub(crate) grid: f32,
    pub(crate) is_in_pool: bool,
    pub(crate) materials: &'a Materials,
    pub(crate) host_slots: &'a HostSlots,
}

impl Painter<'_> {
    /// Draws a shape that fills `rect`.
    pub fn shape(&mut self, shape: &Shape, rect: Rect) {
        let Some((part, form)) = pack_form(shape).filter(|_| rect.has_area()) else { return };
        let [top, bottom] = pack_radii(shape.radii, rect.size());
        let outline = Instance {
            rect: rect.edges(),
            head: self.head(KIND_SHAPE),
            a: [shape.ring.to_bits(), part, form | self.parameters.0, 0],
            b: [top, bottom, 0, 0],
            ..Instance::GAP
        };
        if let Some(shadow) = shape.shadow.filter(|shadow| shadow.color.alpha() > 0) {
            self.output.instances.push(Instance {
                rect: rect.moved(shadow.offset).edges(),
                color: shadow.color.bits(),
                end_color: shadow.color.bits(),
                b: [top, bottom, 0, shadow.blur.to_bits()],
                ..outline
            });
        }
        if shape.backdrop_blur > 0.0 {
            self.output.instances.push(Instance {
                head: outline.head | FLAG_BACKDROP,
                color: Color::WHITE.bits(),
                end_color: Color::WHITE.bits(),
                a: [outline.a[0], outline.a[1], form, shape.backdrop_blur.to_bits()],
                b: [top, bottom, 0, shape.blur.to_bits()],
                ..outline
            });
        }
        let mut body = Instance {
            head: outline.head | self.material_bits(shape.material),
            edge_color: shape.border_color.bits(),
            b: [top, bottom, shape.border.to_bits(), shape.blur.to_bits()],
            ..outline
        };
        match (shape.fill.spread, shape.fill.stops.as_deref()) {
            // A vignette is this, and the whole screen should not pay for an atlas read.
            (Spread::Radial { .. }, Some(&[(inner, _), (1.0, _)])) if inner < 1.0 => {
                self.apply_fill(&mut body, &Fill { stops: None, ..shape.fill }, rect);
                body.a[3] = inner.to_bits();
            }
            _ => self.apply_fill(&mut body, &shape.fill, rect),
        }
        self.output.instances.push(body);
    }

    #[inline]
    pub(super) fn head(&self, kind: u32) -> u32 {
        self.row.0 | kind << KIND_SHIFT
    }

    /// A material that the scene does not have is left off.
    #[inline]
    pub(super) fn material_bits(&self, material: Option<Material>) -> u32 {
        material
            .and_then(|material| self.materials.find(material))
            .map_or(0, |own| u32::from(own.slot) << MATERIAL_SHIFT)
    }

    /// The pixels that are drawn in a unit: the device's, or on a grid those of the art.
    pub(super) fn resolution(&self) -> f32 {
        self.detail / self.grid.max(1.0)
    }

    /// The way from a point to the nearest corner of the grid, if there is one.
    #[inline]
    pub(super) fn to_grid(&self, point: Vec2) -> Vec2 {
        if self.grid > 0.0 {
            (point * self.resolution() + 0.51).floor() / self.resolution() - point
        } else {
            Vec2::ZERO
        }
    }

    /// Keeps an entry for as long as this drawing lasts, or notes why there is none.
    pub(super) fn keep(&mut self, entry: Result<Hold>) -> Option<Hold> {
        let entry = entry.map_err(|fault| self.output.fault = Some(fault)).ok()?;
        self.output.holds.push(entry.clone());
        Some(entry)
    }

    #[inline]
    pub(super) fn apply_fill(&mut self, instance: &mut Instance, fill: &Fill, bounds: Rect) {
        [instance.color, instance.end_color] = fill.ends.map(Color::bits);
        let size = bounds.size().max(Vec2::splat(1e-3));
        match fill.spread {
            Spread::Solid => return,
            Spread::Linear { from, to } => {
                let slope = (to - from) / (to - from).length_squared() / size;
                instance.c = [slope.x, slope.y, -slope.dot(bounds.at(from)), 0.0];
            }
            Spread::Radial { center, radius } => {
                instance.head |= FLAG_RADIAL;
                instance.c = Rect { min: bounds.at(center), max: (size * radius).recip() }.edges();
            }
        }
        if let Some(stops) = &fill.stops {
            let mut hasher = std::hash::DefaultHasher::new();
            stops.iter().for_each(|(at, color)| (at.to_bits(), color).hash(&mut hasher));
            let entry = self.atlas.get_or_make(Key::Ramp(hasher.finish()), || ramp(stops));
            if let Some(entry) = self.keep(entry) {
                instance.head |= FLAG_RAMP;
                instance.color = Color::WHITE.bits();
                instance.end_color = entry.corner.x | entry.corner.y << 12 | entry.layer << 24;
            }
        }
    }
}

/// A shape's `part` word, and its flags and slant. `None` if nothing of it is kept.
#[inline]
pub(super) fn pack_form(shape: &Shape) -> Option<(u32, u32)> {
    let form = pack_slant(shape.slant) | if shape.is_chamfered { FORM_CHAMFER } else { 0 };
    let (part, flags) = match shape.part {
        Part::Whole => return Some((0, form)),
        Part::Sector { start, sweep } => (pack_pair(start, sweep), 0),
        Part::Strip { start, width, is_down } => {
            (pack_pair(start, width), FORM_STRIP | if is_down { FORM_DOWN } else { 0 })
        }
    };
    (part >> 16 != 0).then_some((part, form | flags))
}

/// Radii as fractions of half the shorter side.
#[inline]
pub(crate) fn pack_radii(radii: [f32; 4], size: Vec2) -> [u32; 2] {
    if radii == [0.0; 4] {
        return [0; 2];
    }
    let [a, b, c, d] = radii.map(|radius| radius * 2.0 / size.min_element());
    [pack_pair(a, b), pack_pair(c, d)]
}

fn ramp(stops: &[(f32, Color)]) -> Texels {
    let texel = |index: u32| {
        let color = color_among(stops, index as f32 / (RAMP_WIDTH - 1.0));
        color.to_array().map(|channel| (channel + 0.5) as u8)
    };
    let width = RAMP_WIDTH as u32;
    Texels { size: UVec2::new(width, 1), bytes: Vec::from_iter((0..width).flat_map(texel)).into(), ..Texels::default() }
}

impl std::fmt::Debug for Painter<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Painter").finish_non_exhaustive()
    }
}
