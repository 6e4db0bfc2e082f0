//! Where the tiles of some statuses go.

use hitstop_core::{Rect, Vec2};

use super::look::{StatusesLook, Wrap};
use crate::Skin;

/// Rows of tiles, measured from the top left of them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    /// The side of a tile.
    pub(super) side: f32,
    /// From one column to the next, and from one row to the next.
    pitch: Vec2,
    columns: usize,
    /// Tiles, with the one that counts the hidden statuses.
    pub(super) tiles: usize,
    /// Statuses that have a tile of their own.
    pub(super) shown: usize,
    pub(super) hidden: usize,
    /// Where a short row stands, from 0 at the left to 1 at the right.
    align: f32,
    /// The first row is the lowest.
    is_upward: bool,
    /// The first tile of a row is on the right.
    is_leftward: bool,
}

impl Tiling {
    /// A player's, with room under each row for its timers.
    pub(super) fn of_player(skin: &Skin, count: usize, anchor: Vec2) -> Self {
        let look = skin.of::<StatusesLook>();
        let wrap = if skin.is_shared() { &look.shared_wrap } else { &look.wrap };
        let mut tiling = Self::new(look, look.size, wrap, count);
        tiling.pitch.y += look.timer.size + look.gap * 0.5;
        Self { align: anchor.x, is_upward: anchor.y > 0.5, is_leftward: skin.facing(look.mirror) < 0.0, ..tiling }
    }

    pub(crate) fn overhead(look: &StatusesLook, count: usize) -> Self {
        Self::new(look, look.overhead_size, &look.overhead_wrap, count)
    }

    pub(crate) fn size(&self) -> Vec2 {
        if self.tiles == 0 {
            return Vec2::ZERO;
        }
        let cells = Vec2::new(self.tiles.min(self.columns) as f32, self.tiles.div_ceil(self.columns) as f32);
        (cells - 1.0) * self.pitch + self.side
    }

    pub(crate) fn scaled(self, scale: f32) -> Self {
        Self { side: self.side * scale, pitch: self.pitch * scale, ..self }
    }

    pub(super) fn room_for_timers(&self) -> f32 {
        self.pitch.y - self.pitch.x
    }

    #[inline]
    pub(super) fn tile(&self, index: usize) -> Rect {
        // Nearly all are one row, which needs no division.
        if index < self.tiles && self.tiles <= self.columns {
            let column = if self.is_leftward { self.tiles - 1 - index } else { index };
            return Rect::new([column as f32 * self.pitch.x, 0.0], [self.side; 2]);
        }
        let row = index / self.columns;
        let in_row = self.tiles.saturating_sub(row * self.columns).clamp(1, self.columns);
        let empty_columns = self.tiles.min(self.columns).saturating_sub(in_row);
        let column =
            if self.is_leftward { (in_row - 1).saturating_sub(index % self.columns) } else { index % self.columns };
        let across = column as f32 + empty_columns as f32 * self.align;
        let down = if self.is_upward { self.tiles.div_ceil(self.columns) - 1 - row } else { row };
        Rect::new(Vec2::new(across, down as f32) * self.pitch, [self.side; 2])
    }

    fn new(look: &StatusesLook, side: f32, wrap: &Wrap, count: usize) -> Self {
        let columns = wrap.columns.max(1) as usize;
        let tiles = count.min(columns * wrap.rows.max(1) as usize);
        let shown = if tiles < count { tiles - 1 } else { count };
        let pitch = Vec2::splat(side + look.gap * side / look.size.max(1.0));
        Self {
            side,
            pitch,
            columns,
            tiles,
            shown,
            hidden: count - shown,
            align: 0.5,
            is_upward: true,
            is_leftward: false,
        }
    }
}
