//! A glyph's outline, made fit for a distance field. That needs every edge to have ink on its right and none on its
//! left, and fonts are full of contours that touch, cross or wind the other way.

use glam::Vec2;
use glyphon::cosmic_text::Command;
use glyphux::{Contour, Edge, FillRule, Shape};
use i_overlay::{core::fill_rule, float::simplify::SimplifyShape};

use crate::Rect;

/// How far a polygon may stray from a curve, in texels.
const TOLERANCE: f64 = 0.02;
/// In texels. Edges that are closer touch, and leave no line.
const HAIRLINE_WIDTHS: std::ops::Range<f32> = 0.05..1.2;
const LEAST_HAIRLINE_LENGTH: f32 = 3.0;
const MOST_STEPS_IN_A_CURVE: f64 = 64.0;

type Polygon = Vec<[f64; 2]>;

/// One edge of a polygon.
struct Side {
    from: Vec2,
    heading: Vec2,
    length: f32,
}

impl Side {
    /// Whether the other runs back past its middle, a hairline away.
    fn faces(&self, other: &Self) -> bool {
        let to_middle = self.from + self.heading * (self.length * 0.5) - other.from;
        self.heading.dot(other.heading) < -0.9
            && HAIRLINE_WIDTHS.contains(&to_middle.perp_dot(other.heading).abs())
            && (0.0..other.length).contains(&to_middle.dot(other.heading))
    }
}

/// In texels, with y up.
pub(super) struct Outline {
    shape: Shape,
    /// With y down.
    pub(super) ink: Rect,
}

impl Outline {
    pub(super) fn new(commands: &[Command], scale: f64) -> Self {
        let mut shape = Shape::new();
        for commands in commands.chunk_by(|_, next| !matches!(next, Command::MoveTo(_))) {
            let point = |x: f32, y: f32| glyphux::Vec2::new(f64::from(x) * scale, f64::from(y) * scale);
            let Command::MoveTo(start) = commands[0] else { continue };
            let start = point(start.x, start.y);
            let mut contour = Contour::new();
            let mut pen = start;
            for &command in commands[1..].iter().chain([&Command::Close]) {
                let edge = match command {
                    Command::LineTo(to) => Edge::line(pen, point(to.x, to.y)),
                    Command::QuadTo(by, to) => Edge::quadratic(pen, point(by.x, by.y), point(to.x, to.y)),
                    Command::CurveTo(a, b, to) => Edge::cubic(pen, point(a.x, a.y), point(b.x, b.y), point(to.x, to.y)),
                    Command::Close | Command::MoveTo(_) => Edge::line(pen, start),
                };
                pen = edge.end();
                if !edge.segment.is_degenerate() {
                    contour.add_edge(edge);
                }
            }
            if !contour.edges.is_empty() {
                shape.add_contour(contour);
            }
        }
        let bounds = shape.bounds();
        let ink = Rect {
            min: Vec2::new(bounds.left as f32, -bounds.top as f32),
            max: Vec2::new(bounds.right as f32, -bounds.bottom as f32),
        };
        Self { shape, ink }
    }

    /// Whether it has strokes or gaps that could fall between texels.
    pub(super) fn has_hairlines(&self) -> bool {
        let polygons = flattened(&self.shape);
        let point = |at: glyphux::Vec2| Vec2::new(at.x as f32, at.y as f32);
        let mut sides = Vec::new();
        for (from, to) in polygons.iter().flat_map(edges) {
            let (heading, length) = (point(to) - point(from)).normalize_and_length();
            sides.push(Side { from: point(from), heading, length });
        }
        let narrow = sides.iter().filter(|side| sides.iter().any(|other| side.faces(other)));
        narrow.map(|side| side.length).sum::<f32>() > LEAST_HAIRLINE_LENGTH
    }

    /// The border of the ink. That is the font's own curves if they are no more and no less, and otherwise polygons.
    pub(super) fn into_border(self) -> Shape {
        let mut shape = self.shape;
        let border: Vec<Polygon> =
            flattened(&shape).simplify_shape(fill_rule::FillRule::NonZero).into_iter().flatten().collect();
        shape.orient_contours(FillRule::NonZero);
        let own = flattened(&shape);
        // The polygons of `border` have the ink on their left, so the areas have opposite signs.
        let is_same =
            (length_of(&own) - length_of(&border)).abs() < 1e-3 && (area_of(&own) + area_of(&border)).abs() < 1e-3;
        if !is_same {
            shape = Shape::new();
            for polygon in &border {
                let mut contour = Contour::new();
                for (from, to) in edges(polygon).rev() {
                    contour.add_edge(Edge::line(to, from));
                }
                shape.add_contour(contour);
            }
        }
        shape.normalize();
        shape
    }
}

fn flattened(shape: &Shape) -> Vec<Polygon> {
    let polygon = |contour: &Contour| contour.edges.iter().flat_map(corners_along).map(|at| [at.x, at.y]).collect();
    shape.contours.iter().map(polygon).collect()
}

/// Where each of the straight sides that stand for an edge starts.
pub(super) fn corners_along(edge: &Edge) -> impl Iterator<Item = glyphux::Vec2> {
    let at = |along: f64| edge.segment.point(along);
    // An S-curve has its middle on its chord, so it is measured at its thirds.
    let stray = |along: f64| (at(along) - (at(0.0) * (1.0 - along) + at(1.0) * along)).length();
    let bulge = stray(1.0 / 3.0).max(stray(2.0 / 3.0));
    let steps = (bulge / TOLERANCE).sqrt().ceil().clamp(1.0, MOST_STEPS_IN_A_CURVE);
    (0..steps as u32).map(move |step| at(f64::from(step) / steps))
}

fn edges(polygon: &Polygon) -> impl DoubleEndedIterator<Item = (glyphux::Vec2, glyphux::Vec2)> {
    let corner = |index: usize| {
        let [x, y] = polygon[index % polygon.len()];
        glyphux::Vec2::new(x, y)
    };
    (0..polygon.len()).map(move |index| (corner(index), corner(index + 1)))
}

fn length_of(polygons: &[Polygon]) -> f64 {
    polygons.iter().flat_map(edges).map(|(from, to)| (to - from).length()).sum()
}

fn area_of(polygons: &[Polygon]) -> f64 {
    polygons.iter().flat_map(edges).map(|(from, to)| (from.x * to.y - from.y * to.x) * 0.5).sum()
}
