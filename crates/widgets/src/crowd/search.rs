//! The nearest free place for a label.

use hitstop_core::{Rect, Vec2};

use super::USUAL_LABELS;

/// What a step each way costs, where one upwards costs 1. Above its enemy a label reads as that enemy's, and below it
/// covers the enemy.
const SIDEWAYS: f32 = 1.25;
const DOWNWARDS: f32 = 1.8;

/// The offsets by which `moving` would come within `gap` of `fixed`.
#[inline]
pub(crate) fn offsets_that_touch(moving: Rect, fixed: Rect, gap: Vec2) -> Rect {
    Rect { min: fixed.min - moving.max - gap, max: fixed.max - moving.min + gap }
}

/// A search among a label's offsets. Each neighbour rules out a rectangle of them, so the best offset is the wanted one
/// or lies on the edge of such a rectangle.
#[derive(Debug)]
pub(crate) struct Search {
    blocked: Vec<Rect>,
    /// Those of `blocked` that cross the column which is being tried.
    in_column: Vec<Rect>,
}

impl Default for Search {
    fn default() -> Self {
        Self { blocked: Vec::with_capacity(USUAL_LABELS), in_column: Vec::with_capacity(USUAL_LABELS) }
    }
}

impl Search {
    pub(crate) fn clear(&mut self) {
        self.blocked.clear();
    }

    /// Rules out the offsets inside a rectangle. Its edges stay free.
    #[inline]
    pub(crate) fn block(&mut self, offsets: Rect) {
        self.blocked.push(offsets);
    }

    pub(crate) fn cost(step: Vec2) -> f32 {
        (step * Vec2::new(SIDEWAYS, if step.y > 0.0 { DOWNWARDS } else { 1.0 })).length()
    }

    /// The free offset within `allowed` that costs least to reach from `wanted`.
    pub(crate) fn nearest(&mut self, wanted: Vec2, allowed: Rect) -> Option<Vec2> {
        let within = allowed.grown(0.01);
        self.blocked.retain(|blocked| blocked.overlaps(within));
        let start = wanted.max(allowed.min).min(allowed.max);
        let mut best = None;
        let mut least_cost = f32::INFINITY;
        let edges = self.blocked.iter().flat_map(|blocked| [blocked.max.x, blocked.min.x]);
        for x in [start.x].into_iter().chain(edges) {
            if x < allowed.min.x || x > allowed.max.x || (x - wanted.x).abs() * SIDEWAYS >= least_cost {
                continue;
            }
            self.in_column.clear();
            self.in_column.extend(self.blocked.iter().filter(|blocked| blocked.min.x < x && x < blocked.max.x));
            for y in [
                escape(&self.in_column, start.y, |rect| rect.min.y),
                escape(&self.in_column, start.y, |rect| rect.max.y),
            ] {
                let cost = Self::cost(Vec2::new(x, y) - wanted);
                if (allowed.min.y..=allowed.max.y).contains(&y) && cost < least_cost {
                    best = Some(Vec2::new(x, y));
                    least_cost = cost;
                }
            }
        }
        best
    }
}

/// Leaves each rectangle that `y` is in by the same edge, until it is in none.
fn escape(rects: &[Rect], mut y: f32, edge: impl Fn(&Rect) -> f32) -> f32 {
    while let Some(rect) = rects.iter().find(|rect| rect.min.y < y && y < rect.max.y) {
        y = edge(rect);
    }
    y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_point_of_a_fine_lattice_is_free_and_cheaper() {
        let mut rng = fastrand::Rng::with_seed(14);
        let allowed = Rect::new([-40.0, -50.0], [80.0, 70.0]);
        for _ in 0..300 {
            let mut whole = |from: i8, to: i8| Vec2::new(rng.i8(from..to).into(), rng.i8(from..to).into());
            let blocked: Vec<Rect> = (0..14).map(|_| Rect::new(whole(-70, 30), whole(10, 60))).collect();
            let wanted = whole(-45, 45);
            let is_free = |at: &Vec2| !blocked.iter().any(|rect| at.cmpgt(rect.min).all() && at.cmplt(rect.max).all());
            let lattice = (-40..=40).flat_map(|x| (-50..=20).map(move |y| Vec2::new(x as f32, y as f32)));
            let least = lattice.filter(is_free).map(|at| Search::cost(at - wanted)).reduce(f32::min);

            let found = Search { blocked: blocked.clone(), in_column: Vec::new() }.nearest(wanted, allowed);
            assert!(found.iter().all(is_free));
            assert_eq!(found.map(|at| Search::cost(at - wanted)), least);
        }
    }
}
