//! Finds the labels near a rectangle, at a cost that does not grow with the others.

use hitstop_core::{Rect, Vec2};

use super::USUAL_LABELS;

const SIDE: usize = 24;
const SMALLEST_CELL: f32 = 64.0;
const NO_LINK: u32 = u32::MAX;

/// Square cells over the canvas, each with a list of the items that touch it. What is outside counts for the edge.
#[derive(Debug)]
pub(crate) struct Grid {
    cell: f32,
    /// The first link of each cell, by rows.
    heads: Vec<u32>,
    links: Vec<Link>,
    /// For each item, the last query that found it.
    found_by: Vec<u32>,
    queries: u32,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            cell: SMALLEST_CELL,
            heads: Vec::new(),
            links: Vec::with_capacity(USUAL_LABELS * 16),
            found_by: Vec::with_capacity(USUAL_LABELS),
            queries: 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    next: u32,
}

impl Grid {
    /// Empties it, and keeps its memory.
    pub(crate) fn reset(&mut self, canvas: Vec2) {
        self.cell = (canvas.max_element() / SIDE as f32).max(SMALLEST_CELL);
        self.heads.clear();
        self.heads.resize(SIDE * SIDE, NO_LINK);
        self.links.clear();
        self.found_by.clear();
        self.queries = 0;
    }

    /// An item that moves is simply added again. Its old cells then find it needlessly, which does no harm.
    pub(crate) fn add(&mut self, item: usize, rect: Rect) {
        if self.found_by.len() <= item {
            self.found_by.resize(item + 1, 0);
        }
        for cell in self.cells(rect) {
            self.links.push(Link { item: item as u32, next: self.heads[cell] });
            self.heads[cell] = self.links.len() as u32 - 1;
        }
    }

    /// Replaces `found` with the items that may touch a rectangle, each once.
    pub(crate) fn near(&mut self, rect: Rect, found: &mut Vec<usize>) {
        found.clear();
        self.queries += 1;
        for cell in self.cells(rect) {
            let mut next = self.heads[cell];
            while let Some(link) = self.links.get(next as usize) {
                let item = link.item as usize;
                if self.found_by[item] != self.queries {
                    self.found_by[item] = self.queries;
                    found.push(item);
                }
                next = link.next;
            }
        }
    }

    fn cells(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let line = |along: f32| ((along / self.cell) as usize).min(SIDE - 1);
        let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(line);
        (top..=bottom).flat_map(move |row| row * SIDE + left..=row * SIDE + right)
    }
}
