//! The transform table: rows of a texture, which instances refer to by number.

use glam::Affine2;

use super::dirty::Dirty;
use crate::{Color, Result, error::within, limits};

pub(crate) const ROWS_PER_LINE: usize = 256;
pub(crate) const ROW_TINT: u32 = 0xFF_FFFF;
pub(crate) const ROW_SNAP: u32 = 0x100_0000;
pub(crate) const ROW_ADDITIVE: u32 = 0x200_0000;
/// The row names a companion in place of its clip. That holds its depth, and the clip.
pub(crate) const ROW_LIFTED: u32 = 0x400_0000;
/// Marks a clip's frame that lies on a plane or has a mask.
pub(crate) const FRAME_EXTRA: u32 = 0x8000_0000;

/// Two texels of the table: a pose, its companion, a clip, a clip's frame, or a material's parameters.
pub(crate) type Row = [u32; 8];

/// As a pose, it hides its instances.
pub(crate) const ZERO_ROW: Row = [0; 8];
/// The word of a [`pose_row`] that holds the y of its translation.
const POSE_Y: usize = 5;

/// Row 0 stays zero. It hides the instances that point to it, and stands for "no clip" and "no parameters".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowId(pub(crate) u32);

impl RowId {
    pub(crate) const NONE: Self = Self(0);
}

pub(crate) struct Table {
    /// Always whole lines of the texture.
    pub(crate) rows: Vec<Row>,
    /// Rows that have been written since the last upload.
    pub(super) changed: Dirty<8>,
    /// Rows ever written.
    pub(crate) written: u64,
    /// No row from here on has been handed out.
    unused_from: usize,
    free: Vec<RowId>,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            rows: vec![ZERO_ROW; ROWS_PER_LINE],
            changed: Dirty::default(),
            written: 0,
            unused_from: 1,
            free: Vec::new(),
        }
    }
}

impl Table {
    pub(crate) fn allocate(&mut self) -> Result<RowId> {
        if let Some(row) = self.free.pop() {
            return Ok(row);
        }
        within(self.unused_from + 1, limits::TRANSFORMS, "transforms")?;
        if self.unused_from == self.rows.len() {
            self.rows.resize(self.rows.len() + ROWS_PER_LINE, ZERO_ROW);
            // What the texture holds here is not known.
            self.changed.mark(self.unused_from..self.rows.len());
        }
        // Releasing a row must not allocate.
        self.free.reserve(self.rows.len());
        self.unused_from += 1;
        Ok(RowId(self.unused_from as u32 - 1))
    }

    /// Allocates a row unless there is one already.
    pub(crate) fn ensure(&mut self, row: &mut RowId) -> Result<()> {
        if *row == RowId::NONE {
            *row = self.allocate()?;
        }
        Ok(())
    }

    pub(crate) fn release(&mut self, row: RowId) {
        debug_assert!((row.0 as usize) < self.unused_from, "only a row that was handed out comes back");
        if row != RowId::NONE {
            self.free.push(row);
        }
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changed.is_clean()
    }

    #[inline]
    pub(crate) fn get(&self, row: RowId) -> &Row {
        &self.rows[row.0 as usize]
    }

    #[inline]
    pub(crate) fn set(&mut self, row: RowId, value: Row) {
        if row != RowId::NONE {
            self.writer().set(row, value);
        }
    }

    #[inline(always)]
    pub(crate) fn writer(&mut self) -> Writer<'_> {
        Writer { rows: &mut self.rows, changed: &mut self.changed, written: &mut self.written }
    }
}

/// The parts of a [`Table`] that a loop over many rows can keep in registers.
pub(crate) struct Writer<'a> {
    rows: &'a mut [Row],
    changed: &'a mut Dirty<8>,
    written: &'a mut u64,
}

impl Writer<'_> {
    /// The row must not be [`RowId::NONE`].
    #[inline(always)]
    pub(crate) fn set(&mut self, row: RowId, value: Row) {
        debug_assert!(row != RowId::NONE, "row 0 stays zero");
        let slot = &mut self.rows[row.0 as usize];
        // Most rows that differ have moved up or down, and that is quicker to see.
        if slot[POSE_Y] != value[POSE_Y] || slot.iter().zip(value).fold(0, |bits, (old, new)| bits | old ^ new) != 0 {
            *slot = value;
            self.changed.mark_one(row.0 as usize);
            *self.written += 1;
        }
    }
}

/// An opacity with its tint's alpha, or zero under a transform whose `determinant` the shaders could not work with.
#[inline(always)]
pub(crate) fn strength(opacity: f32, tint: Color, determinant: f32) -> f32 {
    if (1e-12..1e18).contains(&determinant.abs()) { opacity * (f32::from(tint.alpha()) * (1.0 / 255.0)) } else { 0.0 }
}

/// The row that places instances. One that cannot be seen is all zero, so that hidden things cost no uploads.
///
/// `style` is the tint and the flags, and `strength` is at most 1.
#[inline(always)]
pub(crate) fn pose_row(to_pixels: Affine2, style: u32, strength: f32, clip: RowId) -> Row {
    /// From here up a float has no fraction, so adding it rounds, and leaves the whole number in the lowest bits.
    const WHOLE: f32 = (1 << 23) as f32;
    // Zero times what is not finite is NaN, so one comparison does for all three.
    let opacity = strength * 4095.0 + to_pixels.translation.element_sum() * 0.0 + WHOLE;
    let [a, b, c, d, x, y] = to_pixels.to_cols_array().map(f32::to_bits);
    if opacity > WHOLE { [a, b, c, d, x, y, style, opacity.to_bits() << 20 | clip.0] } else { ZERO_ROW }
}
