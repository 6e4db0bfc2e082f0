use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::Vec2;

use crate::{
    Color, Fill, Material,
    geometry::{clamp_or, length, slope},
};

/// A box, circle, ring, arc or wedge that fills its node. Negative and NaN lengths count as zero.
///
/// ```
/// use hitstop_core::{Color, Shape};
/// let card = Shape::new(Color::hex(0x1A1A2E)).radius(6.0).border(2.0, Color::WHITE).glow(8.0, Color::hex(0x00AAFF));
/// let cooldown = Shape::circle(Color::WHITE).ring(3.0).sector(0.0, std::f32::consts::PI);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) fill: Fill,
    pub(crate) radii: [f32; 4],
    pub(crate) border: f32,
    pub(crate) border_color: Color,
    pub(crate) ring: f32,
    pub(crate) part: Part,
    /// Its radii cut its corners straight.
    pub(crate) is_chamfered: bool,
    /// How far it moves to the right for each unit up.
    pub(crate) slant: f32,
    pub(crate) blur: f32,
    pub(crate) backdrop_blur: f32,
    pub(crate) shadow: Option<Shadow>,
    pub(crate) material: Option<Material>,
}

/// How much of a shape is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Whole,
    /// In turns.
    Sector {
        start: f32,
        sweep: f32,
    },
    /// In shares of its width, or of its height.
    Strip {
        start: f32,
        width: f32,
        is_down: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shadow {
    pub(crate) offset: Vec2,
    pub(crate) blur: f32,
    pub(crate) color: Color,
}

impl Shape {
    /// A box with square corners.
    #[inline]
    pub fn new(fill: impl Into<Fill>) -> Self {
        Self {
            fill: fill.into(),
            radii: [0.0; 4],
            border: 0.0,
            border_color: Color::CLEAR,
            ring: 0.0,
            part: Part::Whole,
            is_chamfered: false,
            slant: 0.0,
            blur: 0.0,
            backdrop_blur: 0.0,
            shadow: None,
            material: None,
        }
    }

    /// A circle in a square node, and a capsule in any other.
    pub fn circle(fill: impl Into<Fill>) -> Self {
        Self::new(fill).radius(f32::INFINITY)
    }

    /// Rounds every corner. A radius stops at half the shorter side.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        self.radii([radius; 4])
    }

    /// Rounds each corner, clockwise from the top left.
    #[must_use]
    pub fn radii(self, radii: [f32; 4]) -> Self {
        Self { radii: radii.map(length), is_chamfered: false, ..self }
    }

    /// Cuts each corner straight, this far along both of its sides, clockwise from the top left. It replaces the radii.
    #[must_use]
    pub fn chamfer(self, cuts: [f32; 4]) -> Self {
        Self { is_chamfered: cuts.iter().any(|&cut| cut > 0.0), ..self.radii(cuts) }
    }

    /// Leans it to the right about its middle, as italics do, by up to 60° either way. Its corners pass its node.
    #[must_use]
    pub fn slant(self, radians: f32) -> Self {
        Self { slant: slope(radians), ..self }
    }

    /// A border inside the edge. On a plane of the world it is never thinner than 1.5 pixels.
    #[must_use]
    pub fn border(self, width: f32, color: Color) -> Self {
        Self { border: length(width), border_color: color, ..self }
    }

    /// Keeps only a band this thick inside the edge.
    #[must_use]
    pub fn ring(self, thickness: f32) -> Self {
        Self { ring: length(thickness), ..self }
    }

    /// Keeps only a wedge, from `start` through `sweep` radians, clockwise from twelve o'clock.
    #[must_use]
    pub fn sector(self, start: f32, sweep: f32) -> Self {
        let sweep = clamp_or(sweep / TAU, -1.0, 1.0, 0.0);
        let start = clamp_or((start / TAU + sweep.min(0.0)).rem_euclid(1.0), 0.0, 1.0, 0.0);
        let part = if sweep.abs() < 1.0 { Part::Sector { start, sweep: sweep.abs() } } else { Part::Whole };
        Self { part, ..self }
    }

    /// Keeps only what lies between two shares of its width, as a bar's fill is cut by its track. It replaces a sector.
    #[must_use]
    pub fn strip(self, from: f32, to: f32) -> Self {
        let start = clamp_or(from, 0.0, 1.0, 0.0);
        Self { part: Part::Strip { start, width: clamp_or(to, start, 1.0, 1.0) - start, is_down: false }, ..self }
    }

    /// As [`strip`](Self::strip), between two shares of its height from the top.
    #[must_use]
    pub fn band(self, from: f32, to: f32) -> Self {
        let start = clamp_or(from, 0.0, 1.0, 0.0);
        Self { part: Part::Strip { start, width: clamp_or(to, start, 1.0, 1.0) - start, is_down: true }, ..self }
    }

    /// Softens the edge over this distance on either side.
    #[must_use]
    pub fn blur(self, distance: f32) -> Self {
        Self { blur: length(distance), ..self }
    }

    /// Shows the host's picture under the fill, blurred as CSS's `blur(distance)` would, up to 96 pixels. It needs
    /// [`Renderer::set_backdrop`](crate::Renderer::set_backdrop); without that, only the fill shows.
    #[must_use]
    pub fn backdrop_blur(self, distance: f32) -> Self {
        Self { backdrop_blur: length(distance), ..self }
    }

    /// A soft copy under the shape. It replaces a glow.
    #[must_use]
    pub fn shadow(self, offset: impl Into<Vec2>, blur: f32, color: Color) -> Self {
        let offset = Some(offset.into()).filter(|offset| offset.is_finite()).unwrap_or_default();
        Self { shadow: Some(Shadow { offset, blur: length(blur), color }), ..self }
    }

    /// A halo that reaches this far past the edge. It replaces a shadow.
    #[must_use]
    pub fn glow(self, reach: f32, color: Color) -> Self {
        self.shadow(Vec2::ZERO, reach, color)
    }

    /// Colours the inside with a material, which is given the fill's colour.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { material: Some(material), ..self }
    }

    /// Whether a point, from the top left of a node of this size, is within its outline.
    pub(crate) fn contains(&self, size: Vec2, point: Vec2) -> bool {
        let point = point + Vec2::X * (point.y - size.y * 0.5) * self.slant;
        let depth = if self.is_chamfered {
            let inside = size * 0.5 - (point - size * 0.5).abs();
            inside.min_element().min((inside.element_sum() - radius_near(size, self.radii, point)) * FRAC_1_SQRT_2)
        } else {
            depth_in_box(size, self.radii, point)
        };
        let is_in_part = match self.part {
            Part::Whole => true,
            Part::Sector { start, sweep } => {
                let from_middle = point - size * 0.5;
                (from_middle.x.atan2(-from_middle.y) / TAU - start).rem_euclid(1.0) < sweep
            }
            Part::Strip { start, width, is_down } => {
                (start..start + width).contains(&(point / size)[usize::from(is_down)])
            }
        };
        depth >= 0.0 && (self.ring == 0.0 || depth <= self.ring) && is_in_part
    }
}

/// How far a point is inside a box with round corners. Outside, it is negative.
pub(crate) fn depth_in_box(size: Vec2, radii: [f32; 4], point: Vec2) -> f32 {
    let radius = radius_near(size, radii, point);
    let beyond = (point - size * 0.5).abs() - size * 0.5 + radius;
    radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

fn radius_near(size: Vec2, radii: [f32; 4], point: Vec2) -> f32 {
    let half = size * 0.5;
    let corner = match (point.x > half.x, point.y > half.y) {
        (false, false) => 0,
        (true, false) => 1,
        (true, true) => 2,
        (false, true) => 3,
    };
    radii[corner].min(half.min_element())
}
