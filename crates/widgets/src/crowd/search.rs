//! The nearest free place for a label.

use std::ops::Range;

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
        let mut best = Best { offset: None, cost: f32::INFINITY };
        let middle = self.try_column(start, wanted, allowed, &mut best);
        // It walks outwards each way, past the columns that the same rectangles rule out.
        let is_worth_trying = |x: f32, best: &Best| {
            (allowed.min.x..=allowed.max.x).contains(&x) && (x - wanted.x).abs() * SIDEWAYS < best.cost
        };
        let mut right = middle.end;
        while is_worth_trying(right, &best) {
            right = self.try_column(start.with_x(right), wanted, allowed, &mut best).end;
        }
        let mut left = middle.start;
        while is_worth_trying(left, &best) {
            left = self.try_column(start.with_x(left), wanted, allowed, &mut best).start;
        }
        best.offset
    }

    /// Tries the first free offsets above and below one. It gives the columns between which no nearer ones are free.
    fn try_column(&mut self, start: Vec2, wanted: Vec2, allowed: Rect, best: &mut Best) -> Range<f32> {
        self.in_column.clear();
        self.in_column.extend(self.blocked.iter().filter(|rect| rect.min.x < start.x && start.x < rect.max.x));
        let heights = allowed.min.y..=allowed.max.y;
        let mut alike = f32::NEG_INFINITY..f32::INFINITY;
        for is_upward in [true, false] {
            let mut y = start.y;
            while heights.contains(&y)
                && let Some(rect) = self.in_column.iter().find(|rect| rect.min.y < y && y < rect.max.y)
            {
                y = if is_upward { rect.min.y } else { rect.max.y };
                alike = alike.start.max(rect.min.x)..alike.end.min(rect.max.x);
            }
            let cost = Self::cost(start.with_y(y) - wanted);
            if heights.contains(&y) && cost < best.cost && (allowed.min.x..=allowed.max.x).contains(&start.x) {
                *best = Best { offset: Some(start.with_y(y)), cost };
            }
        }
        alike
    }
}

struct Best {
    offset: Option<Vec2>,
    cost: f32,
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
