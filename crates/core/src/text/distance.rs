//! Measures a glyph's distance field. glyphux's own generators solve each curve for each texel, which a frame with a few
//! new letters would show. Against straight sides, a tile at a time, the same sums run four texels abreast.

use glam::{UVec2, Vec2, Vec4};
use glyphux::{Bitmap, Shape};

use super::outline::corners_along;
use crate::paint::instance::FIELD_NARROW;

/// Texels along a side of a tile.
const TILE: u32 = 8;
const LANES: u32 = 4;
const GROUPS_IN_A_TILE: usize = (TILE * TILE / LANES) as usize;
/// Past a corner, two sides are equally near. Counting the way along them a little more picks the one that is faced
/// more squarely, which is the one that knows inside from outside.
const SQUARELY: f32 = 1.001;
/// A colour has a bit for each of red, green and blue.
const COLORS: usize = 8;

/// A straight piece of the border.
#[derive(Clone, Copy)]
struct Side {
    middle: Vec2,
    heading: Vec2,
    half_length: f32,
}

/// The nearest side so far, for each of four texels.
#[derive(Clone, Copy)]
struct Nearest {
    squared: Vec4,
    /// From the side's line, which goes on past its ends and so keeps corners sharp. It is positive on the ink's side.
    across: Vec4,
}

impl Nearest {
    const NONE: Self = Self { squared: Vec4::MAX, across: Vec4::MIN };

    #[inline(always)]
    fn or_nearer(self, other: Self) -> Self {
        let is_nearer = other.squared.cmplt(self.squared);
        Self {
            squared: Vec4::select(is_nearer, other.squared, self.squared),
            across: Vec4::select(is_nearer, other.across, self.across),
        }
    }
}

impl Side {
    #[inline(always)]
    fn measure(self, xs: Vec4, y: f32) -> Nearest {
        let (right, down) = (xs - self.middle.x, y - self.middle.y);
        let along = right * self.heading.x + down * self.heading.y;
        let across = down * self.heading.x - right * self.heading.y;
        let beyond = (along.abs() - self.half_length).max(Vec4::ZERO);
        Nearest { squared: beyond * beyond * SQUARELY + across * across, across }
    }
}

/// A glyph's border in texels, with y down, listed by colour.
pub(super) struct Border([Vec<Side>; COLORS]);

impl Border {
    /// The shape's edges must have their colours.
    pub(super) fn new(shape: &Shape) -> Self {
        let mut by_color: [Vec<Side>; COLORS] = Default::default();
        let point = |at: glyphux::Vec2| Vec2::new(at.x as f32, -at.y as f32);
        for edge in shape.contours.iter().flat_map(|contour| &contour.edges) {
            let mut from = point(edge.start());
            for to in corners_along(edge).skip(1).chain([edge.end()]).map(point) {
                let (heading, length) = (to - from).normalize_and_length();
                if length > 0.0 {
                    let side = Side { middle: from.midpoint(to), heading, half_length: length * 0.5 };
                    by_color[usize::from(edge.color.bits()) % COLORS].push(side);
                }
                from = to;
            }
        }
        Self(by_color)
    }

    /// A field whose top left is at `corner`, with a sample every `step` texels. Its fourth channel is the true distance.
    /// Each is 0.5 on the border, and 1 at [`FIELD_NARROW`] texels inside.
    pub(super) fn field(&self, corner: Vec2, size: UVec2, step: f32) -> Bitmap<4> {
        let mut field = Bitmap::new(size.x, size.y);
        let mut scratch = Vec::new();
        for top in (0..size.y).step_by(TILE as usize) {
            for left in (0..size.x).step_by(TILE as usize) {
                let first = corner + (UVec2::new(left, top).as_vec2() + 0.5) * step;
                let tile = self.tile(first, step, &mut scratch);
                for y in 0..TILE.min(size.y - top) {
                    for x in 0..TILE.min(size.x - left) {
                        let channels = tile[((y * TILE + x) / LANES) as usize];
                        let texel = channels.map(|four| four[(x % LANES) as usize]);
                        field.pixel_mut(left + x, top + y).copy_from_slice(&texel);
                    }
                }
            }
        }
        field
    }

    /// The four channels of each group of texels.
    fn tile(&self, first: Vec2, step: f32, scratch: &mut Vec<f32>) -> [[Vec4; 4]; GROUPS_IN_A_TILE] {
        let mut channels = [[Nearest::NONE; 4]; GROUPS_IN_A_TILE];
        for (color, sides) in self.0.iter().enumerate().filter(|(_, sides)| !sides.is_empty()) {
            for (group, nearest) in channels.iter_mut().zip(nearest_in_tile(sides, first, step, scratch)) {
                for (channel, known) in group.iter_mut().enumerate() {
                    if channel == 3 || color >> channel & 1 == 1 {
                        *known = known.or_nearer(nearest);
                    }
                }
            }
        }
        channels.map(|[red, green, blue, any]| {
            let true_distance = any.squared.map(f32::sqrt).copysign(any.across);
            [red.across, green.across, blue.across, true_distance].map(|texels| texels * (0.5 / FIELD_NARROW) + 0.5)
        })
    }
}

fn nearest_in_tile(sides: &[Side], first: Vec2, step: f32, from_middle: &mut Vec<f32>) -> [Nearest; GROUPS_IN_A_TILE] {
    // A side can be nearest somewhere only if it is within the tile's diagonal of being nearest to its middle.
    let span = Vec2::splat((TILE - 1) as f32 * step);
    let middle = first + span * 0.5;
    from_middle.clear();
    from_middle.extend(sides.iter().map(|side| side.measure(Vec4::splat(middle.x), middle.y).squared.x));
    let reach = from_middle.iter().copied().fold(f32::MAX, f32::min).sqrt() + span.length() * SQUARELY;

    let left = Vec4::new(0.0, 1.0, 2.0, 3.0) * step + first.x;
    let right = left + LANES as f32 * step;
    let mut nearest = [Nearest::NONE; GROUPS_IN_A_TILE];
    for (side, _) in sides.iter().zip(&*from_middle).filter(|(_, squared)| **squared <= reach * reach) {
        for (row, [on_left, on_right]) in nearest.as_chunks_mut().0.iter_mut().enumerate() {
            let y = first.y + row as f32 * step;
            *on_left = on_left.or_nearer(side.measure(left, y));
            *on_right = on_right.or_nearer(side.measure(right, y));
        }
    }
    nearest
}

#[cfg(test)]
mod tests {
    use glyphux::{Contour, Edge, ErrorCorrectionConfig, GeneratorConfig, median};

    use super::*;
    use crate::text::field::window;

    /// A clockwise blob round (20, 20), with spikes, dents and curves.
    fn blob(rng: &mut fastrand::Rng) -> Shape {
        let count = rng.usize(5..14);
        let mut round = |turn: f64| {
            let (sine, cosine) = (turn / count as f64 * std::f64::consts::TAU).sin_cos();
            glyphux::Vec2::new(sine, cosine) * (7.0 + rng.f64() * 11.0) + glyphux::Vec2::new(20.0, 20.0)
        };
        let points: Vec<_> = (0..count).map(|nth| [round(nth as f64), round(nth as f64 + 0.5)]).collect();
        let mut contour = Contour::new();
        for (nth, &[from, by]) in points.iter().enumerate() {
            let [to, _] = points[(nth + 1) % count];
            contour.add_edge(if nth % 2 == 0 { Edge::quadratic(from, by, to) } else { Edge::line(from, to) });
        }
        let mut shape = Shape::new();
        shape.add_contour(contour);
        glyphux::edge_coloring_simple(&mut shape, glyphux::DEFAULT_ANGLE_THRESHOLD, 0);
        shape
    }

    #[test]
    fn it_agrees_with_the_exact_curves() {
        let mut rng = fastrand::Rng::with_seed(21);
        let (corner, size) = (Vec2::new(-1.3, -41.6), UVec2::new(43, 45));
        let config = GeneratorConfig::default().with_error_correction(ErrorCorrectionConfig::DISABLED);
        let in_texels = |value: f32| (value - 0.5) * 2.0 * FIELD_NARROW;
        for _ in 0..20 {
            let shape = blob(&mut rng);
            let found = Border::new(&shape).field(corner, size, 1.0);
            let mut exact = Bitmap::<4>::new(size.x, size.y);
            glyphux::generate_mtsdf(&mut exact, &shape, &window(corner, size), &config);
            for (x, y) in (0..size.x).flat_map(|x| (0..size.y).map(move |y| (x, y))) {
                let [found, exact] = [&found, &exact].map(|field| field.pixel(x, y));
                let distance = in_texels(exact[3]);
                assert!((in_texels(found[3]) - distance).abs() < 0.04, "({x}, {y}) is {found:?}, not {exact:?}");
                let sharp = in_texels(median(found[0], found[1], found[2]));
                assert!(distance.abs() < 0.04 || sharp * distance > 0.0, "({x}, {y}) is on the wrong side");
            }
        }
    }
}
