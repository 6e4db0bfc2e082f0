//! How many telegraphs lie on each other, so that each can be thinned to keep the ground in sight.

use std::ops::Range;

use hitstop_core::{Rect, Scene, Vec2, glam::Mat3};

use super::{
    events::{Telegraph, TelegraphShape},
    mark::{USUAL_DEGREES, USUAL_WIDTH, extent},
};

const COLUMNS: usize = 48;
const ROWS: usize = 27;

/// A coarse picture of the canvas, whose cells count the telegraphs over them. Edges count in part, so the counts change
/// smoothly as the camera moves.
#[derive(Debug, Default)]
pub(super) struct Pile {
    depths: Vec<f32>,
    cell: Vec2,
    /// The cells that the patches touch, and how fully, in the order that they were added.
    touched: Vec<(usize, f32)>,
}

/// A telegraph as it lies on the canvas.
pub(super) struct Patch {
    shape: TelegraphShape,
    /// From the canvas to the ground, with x along the telegraph.
    to_ground: Mat3,
    /// How much that magnifies an area, before perspective.
    ground_area: f32,
    reach: f32,
    half_width: f32,
    /// The direction of a cone's edge.
    edge: Vec2,
    extent: Rect,
}

impl Patch {
    pub(super) fn of(scene: &Scene, telegraph: &Telegraph) -> Option<Self> {
        let heading = telegraph.direction.try_normalize().unwrap_or(Vec2::X);
        let to_canvas = scene.ground_projection(telegraph.pos.0) * Mat3::from_angle(heading.to_angle());
        let to_ground = Some(to_canvas.inverse()).filter(Mat3::is_finite)?;
        Some(Self {
            shape: telegraph.shape,
            to_ground,
            ground_area: to_ground.determinant().abs(),
            reach: telegraph.reach,
            half_width: telegraph.width.unwrap_or(telegraph.reach * USUAL_WIDTH) * 0.5,
            edge: Vec2::from_angle(telegraph.degrees.unwrap_or(USUAL_DEGREES).abs().min(360.0).to_radians() * 0.5),
            extent: extent(scene, telegraph)?,
        })
    }

    /// About how far a point of the canvas is outside it. Inside, that is negative.
    fn distance(&self, point: Vec2) -> f32 {
        let found = self.to_ground * point.extend(1.0);
        if found.z <= 0.0 {
            return f32::INFINITY;
        }
        let at = Vec2::new(found.x, found.y.abs()) / found.z;
        let canvas_units = (found.z.powi(3) / self.ground_area).sqrt();
        let on_ground = match self.shape {
            TelegraphShape::Circle => at.length() - self.reach,
            TelegraphShape::Rectangle => (-at.x).max(at.x - self.reach).max(at.y - self.half_width),
            TelegraphShape::Cone if self.edge.perp_dot(at) <= 0.0 => at.length() - self.reach,
            TelegraphShape::Cone => at.distance(self.edge * at.dot(self.edge).clamp(0.0, self.reach)),
        };
        on_ground * canvas_units
    }
}

impl Pile {
    pub(super) fn reset(&mut self, canvas: Vec2) {
        self.touched.clear();
        self.depths.clear();
        self.depths.resize(COLUMNS * ROWS, 0.0);
        self.cell = canvas / Vec2::new(COLUMNS as f32, ROWS as f32);
    }

    /// Gives what [`depth`](Self::depth) knows the patch by.
    pub(super) fn add(&mut self, patch: &Patch, weight: f32) -> Range<usize> {
        let start = self.touched.len();
        for (index, share) in covered(self.cell, patch).filter(|&(_, share)| share > 0.0) {
            self.depths[index] += share * weight;
            self.touched.push((index, share));
        }
        start..self.touched.len()
    }

    /// The most that lie on each other anywhere in a patch that has been added.
    pub(super) fn depth(&self, added: Range<usize>) -> f32 {
        self.touched[added].iter().map(|&(index, share)| self.depths[index] * share).fold(0.0, f32::max)
    }
}

/// The cells that a patch touches, and how fully. However small it is, it has most of one cell.
fn covered(cell: Vec2, patch: &Patch) -> impl Iterator<Item = (usize, f32)> {
    let reach = cell.length() * 0.5;
    let first = (patch.extent.min - reach * 2.0) / cell;
    let end = ((patch.extent.max + reach * 2.0) / cell).ceil();
    let columns = first.x as usize..(end.x as usize).min(COLUMNS);
    let rows = first.y as usize..(end.y as usize).min(ROWS);
    let cells = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
    cells.map(move |(column, row)| {
        let distance = patch.distance((Vec2::new(column as f32, row as f32) + 0.5) * cell);
        (row * COLUMNS + column, (1.5 - distance / reach).clamp(0.0, 1.0))
    })
}
