//! All that a number must keep clear of, over the next moments.

use hitstop_core::{Rect, Vec2};

use crate::{
    crowd::{Grid, Search, USUAL_LABELS, offsets_that_touch},
    element::STEP,
};

/// The moments ahead, in milliseconds, at which paths are compared. A number moves fastest at first.
pub(super) const AHEAD: [f32; 6] = [0.0, 60.0, 140.0, 260.0, 420.0, 640.0];
/// How many of those count when asking whether a number has to move now.
const SOON: usize = 3;
/// A course is trusted for this many milliseconds.
const FORESIGHT: f32 = 200.0;
/// Numbers side by side keep this share of their height apart, so that they do not read as one.
const WORD_SPACE: f32 = 0.3;

/// A rectangle at each of [`AHEAD`], until it has faded.
pub(super) type Path = [Option<Rect>; AHEAD.len()];

/// How far something on a course will have moved at the nth of [`AHEAD`].
#[inline]
pub(super) fn lead(per_step: Vec2, nth: usize) -> Vec2 {
    per_step * (AHEAD[nth].min(FORESIGHT) / STEP.as_millis() as f32)
}

pub(super) fn envelope(path: &Path) -> Option<Rect> {
    path.iter().flatten().copied().reduce(Rect::union)
}

/// How hard something is to push aside, from the easiest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    /// A number that has been on show for long enough.
    Read,
    Number,
    Plate,
    Critical,
    /// The newest number, and the plate of a player's target.
    Foremost,
    /// A player, or the screen HUD.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    /// By its index.
    Number(usize),
    /// By its enemy.
    Plate(u64),
    Scenery,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub(super) what: What,
    pub(super) firmness: Firmness,
    pub(super) path: Path,
    /// The grid has it in all the cells of this.
    listed: Option<Rect>,
}

/// The obstacles of one moment, and those of them that are near the number which is being placed.
#[derive(Debug)]
pub(super) struct Field {
    pub(super) obstacles: Vec<Obstacle>,
    grid: Grid,
    pub(super) near: Vec<usize>,
    search: Search,
}

impl Default for Field {
    fn default() -> Self {
        Self {
            obstacles: Vec::with_capacity(USUAL_LABELS),
            grid: Grid::default(),
            near: Vec::with_capacity(USUAL_LABELS),
            search: Search::default(),
        }
    }
}

impl Field {
    pub(super) fn reset(&mut self, canvas: Vec2) {
        self.obstacles.clear();
        self.grid.reset(canvas);
    }

    /// Gives its index.
    pub(super) fn add(&mut self, what: What, firmness: Firmness, path: Path) -> usize {
        self.obstacles.push(Obstacle { what, firmness, path: [None; AHEAD.len()], listed: None });
        self.set_path(self.obstacles.len() - 1, path);
        self.obstacles.len() - 1
    }

    pub(super) fn add_steady(&mut self, what: What, firmness: Firmness, rect: Rect, per_step: Vec2) {
        self.add(what, firmness, std::array::from_fn(|nth| Some(rect.moved(lead(per_step, nth)))));
    }

    pub(super) fn set_path(&mut self, index: usize, path: Path) {
        let obstacle = &mut self.obstacles[index];
        obstacle.path = path;
        if let Some(rect) = envelope(&path)
            && obstacle.listed.is_none_or(|listed| listed.union(rect) != listed)
        {
            obstacle.listed = Some(rect);
            self.grid.add(index, rect);
        }
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.obstacles[index].path = [None; AHEAD.len()];
    }

    /// Makes `near` the obstacles that may touch a rectangle, but for one.
    pub(super) fn look_at(&mut self, rect: Rect, own: usize) {
        self.grid.near(rect, &mut self.near);
        self.near.retain(|&index| index != own && self.obstacles[index].path[0].is_some());
    }

    /// Whether a path meets anything near, now or soon.
    pub(super) fn is_met_soon(&self, path: &Path) -> bool {
        self.near.iter().any(|&index| meets(&path[..SOON], &self.obstacles[index].path))
    }

    /// Whether anything near is on a rectangle now.
    pub(super) fn is_covered(&self, rect: Rect) -> bool {
        self.near.iter().any(|&index| meets(&[Some(rect)], &self.obstacles[index].path))
    }

    pub(super) fn is_met_by(&self, path: &Path, index: usize) -> bool {
        meets(path, &self.obstacles[index].path)
    }

    /// The offset nearest to `wanted` at which a path keeps clear of all that is near and that `is_firm`.
    pub(super) fn nearest(
        &mut self,
        path: &Path,
        wanted: Vec2,
        allowed: Rect,
        gap: f32,
        is_firm: impl Fn(&Obstacle) -> bool,
    ) -> Option<Vec2> {
        self.search.clear();
        for obstacle in self.near.iter().map(|&index| &self.obstacles[index]).filter(|obstacle| is_firm(obstacle)) {
            let space = if matches!(obstacle.what, What::Number(_)) { WORD_SPACE } else { 0.0 };
            let at_each_moment = path.iter().zip(&obstacle.path).filter_map(|(&own, &other)| {
                let (own, other) = (own?, other?);
                let beside = own.size().y.min(other.size().y) * space;
                Some(offsets_that_touch(own, other, Vec2::new(gap + beside, gap)))
            });
            if let Some(offsets) = at_each_moment.reduce(Rect::union) {
                self.search.block(offsets);
            }
        }
        self.search.nearest(wanted, allowed)
    }
}

fn meets(own: &[Option<Rect>], other: &Path) -> bool {
    own.iter().zip(other).any(|pair| matches!(pair, (Some(own), Some(other)) if own.overlaps(*other)))
}
