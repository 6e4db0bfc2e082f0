//! What a renderer's copy of the stream and the table lacks.

use std::ops::Range;

use super::{
    stream::Stream,
    summary::Summary,
    table::{Row, Table},
};
use crate::paint::instance::Instance;

/// The slots and rows that have been written, and the slots that have been freed. Draining them forgets them.
pub(crate) struct Delta<'a> {
    stream: &'a mut Stream,
    table: &'a mut Table,
    /// The frame's draw calls, which decide the freed slots that matter.
    runs: &'a [Summary],
}

impl<'a> Delta<'a> {
    pub(crate) fn new(stream: &'a mut Stream, table: &'a mut Table, runs: &'a [Summary]) -> Self {
        Self { stream, table, runs }
    }

    pub(crate) fn stream(&self) -> &Stream {
        self.stream
    }

    pub(crate) fn row_count(&self) -> usize {
        self.table.rows.len()
    }

    /// Whether nothing that has been written is left to drain.
    pub(crate) fn is_empty(&self) -> bool {
        self.stream.changed.is_clean() && self.table.changed.is_clean()
    }

    /// For a buffer whose contents are not known.
    pub(crate) fn include_all_instances(&mut self) {
        self.stream.changed.mark(0..self.stream.slots.len());
    }

    /// For a texture whose contents are not known.
    pub(crate) fn include_all_rows(&mut self) {
        self.table.changed.mark(0..self.table.rows.len());
    }

    /// Gives `write` each stretch below `capacity` with its first slot. Changes within `near` slots share a stretch.
    ///
    /// Freed slots come as gaps, but only once a draw call covers them. Until then their leftovers do no harm.
    #[inline]
    pub(crate) fn drain_instances(&mut self, capacity: usize, near: usize, mut write: impl FnMut(usize, &[Instance])) {
        let Stream { slots, changed, erased, .. } = &mut *self.stream;
        erased.move_into(changed, self.runs, Summary::slots);
        changed.drain_into_writes(slots.len().min(capacity), near, |stretch| write(stretch.start, &slots[stretch]));
    }

    /// Gives `write` all the rows with each stretch of them that changed, since a texture is written by whole lines.
    #[inline]
    pub(crate) fn drain_rows(&mut self, near: usize, mut write: impl FnMut(&[Row], Range<usize>)) {
        let Table { rows, changed, .. } = &mut *self.table;
        changed.drain_into_writes(rows.len(), near, |stretch| write(rows, stretch));
    }
}
