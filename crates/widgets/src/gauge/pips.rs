//! How many pips a gauge has, where each is, and how much of it a level fills.

use hitstop_core::{Rect, Vec2};

use super::look::{Direction, Form};
use crate::limits;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pips {
    pub(super) count: usize,
    /// How many the full gauge fills. The last may hold less than the others.
    filled_by_all: f32,
    steps: f32,
    columns: usize,
    size: Vec2,
    pitch: Vec2,
    align: f32,
    area: Rect,
    direction: Direction,
}

impl Pips {
    pub(super) fn new(form: &Form, area: Rect, max: f32) -> Self {
        let look = &form.pips;
        let wanted = if look.worth > 0.0 { max / look.worth } else { look.count as f32 };
        let filled_by_all = if wanted > 0.0 { wanted.min(limits::PIPS as f32) } else { 1.0 };
        let count = ((filled_by_all - 1e-4).ceil() as usize).max(1);
        let room = area.size();
        let size = if look.size.min_element() > 0.0 { look.size } else { Vec2::splat(room.min_element().max(1.0)) };
        let pitch = (size + look.gap).max(size * 0.1);

        // Of the ways to wrap them, the longest rows that shrink them least.
        let mut best = (1, 0.0);
        for columns in 1..=count {
            let cells = Vec2::new(columns as f32, count.div_ceil(columns) as f32);
            let scale = (room / ((cells - 1.0) * pitch + size)).min_element().min(1.0);
            if scale >= best.1 - 1e-4 {
                best = (columns, scale);
            }
        }
        let (columns, scale) = best;
        Self {
            count,
            filled_by_all,
            steps: look.steps as f32,
            columns,
            size: size * scale,
            pitch: pitch * scale,
            align: look.align,
            area,
            direction: form.direction,
        }
    }

    pub(super) fn rect(&self, index: usize) -> Rect {
        let row = index / self.columns;
        let in_row = (self.count - row * self.columns).min(self.columns);
        let spare = self.area.size() - self.size;
        let mut corner = Vec2::new((index % self.columns) as f32, row as f32) * self.pitch;
        corner.x += (spare.x - (in_row - 1) as f32 * self.pitch.x) * self.align;
        match self.direction {
            Direction::Left => corner.x = spare.x - corner.x,
            Direction::Up => corner.y = spare.y - corner.y,
            _ => {}
        }
        Rect::new(self.area.min + corner, self.size)
    }

    /// The share of one pip that is under a level of the whole gauge. A step shows for as long as any of it is left.
    pub(super) fn share(&self, index: usize, level: f32) -> f32 {
        let mut filled = level.clamp(0.0, 1.0) * self.filled_by_all;
        if self.steps > 0.0 && filled > 0.0 {
            filled = (filled * self.steps - 1e-3).ceil().max(1.0) / self.steps;
        }
        (filled - index as f32).clamp(0.0, 1.0)
    }
}
