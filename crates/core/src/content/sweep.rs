//! Predicts what filling a path will cost. lyon sweeps a line down the path, and at every corner and crossing it looks
//! at each edge that the line meets, so a tangled or very wide path can take minutes.

use glam::{Vec2, Vec2Swizzles};
use lyon::path::{Event, Path, iterator::PathIterator};

/// Edges looked at. Under this a fill takes a few milliseconds, whichever way it is swept.
const LITTLE_WORK: u64 = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sweep {
    Down,
    /// Quicker for a chart, whose edges stand side by side.
    Across,
}

#[derive(Clone, Copy)]
struct Edge {
    top: Vec2,
    bottom: Vec2,
}

impl Edge {
    fn between(a: Vec2, b: Vec2) -> Self {
        if a.y <= b.y { Self { top: a, bottom: b } } else { Self { top: b, bottom: a } }
    }

    fn crosses(self, other: Self) -> bool {
        self.separates(other) && other.separates(self)
    }

    fn separates(self, other: Self) -> bool {
        let side = |point: Vec2| (self.bottom - self.top).perp_dot(point - self.top);
        side(other.top) * side(other.bottom) < 0.0
    }
}

/// The cheaper way to sweep a path, or `None` if both ways would look at more than `most_work` edges.
pub(super) fn cheapest(path: &Path, tolerance: f32, most_work: u64) -> Option<Sweep> {
    let mut edges = Vec::new();
    for event in path.iter().flattened(tolerance) {
        if let Event::Line { from, to } | Event::End { last: from, first: to, .. } = event {
            edges.push(Edge::between(from.to_array().into(), to.to_array().into()));
        }
    }
    if work(&mut edges, LITTLE_WORK).is_some() {
        return Some(Sweep::Down);
    }
    let mut turned: Vec<Edge> = edges.iter().map(|edge| Edge::between(edge.top.yx(), edge.bottom.yx())).collect();
    let across = work(&mut turned, most_work);
    match work(&mut edges, across.unwrap_or(most_work)) {
        Some(_) => Some(Sweep::Down),
        None => across.map(|_| Sweep::Across),
    }
}

/// The edges that a sweep down would look at. It stops counting, with `None`, past `most`.
fn work(edges: &mut [Edge], most: u64) -> Option<u64> {
    edges.sort_unstable_by(|a, b| a.top.y.total_cmp(&b.top.y));
    let (mut met, mut total) = (Vec::<Edge>::new(), 0);
    for &edge in &*edges {
        met.retain(|earlier| earlier.bottom.y > edge.top.y);
        let crossings = met.iter().filter(|earlier| earlier.crosses(edge)).count();
        total += met.len() as u64 * (1 + crossings as u64);
        if total > most {
            return None;
        }
        met.push(edge);
    }
    Some(total)
}
