use std::ops::Range;

/// Remembers which blocks of an array have changed, at a cost that follows the changes and not the array.
#[derive(Default)]
pub(crate) struct Dirty<const BLOCK: usize> {
    marked: Vec<bool>,
    blocks: Vec<u32>,
    gaps: Vec<u32>,
}

/// Each write has a fixed cost in wgpu, so scattered changes share this many.
const MOST_WRITES: usize = 8;

impl<const BLOCK: usize> Dirty<BLOCK> {
    #[inline]
    pub(crate) fn mark_one(&mut self, index: usize) {
        let block = index / BLOCK;
        if self.marked.get(block) != Some(&true) {
            self.add(block);
        }
    }

    pub(crate) fn mark(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            (range.start / BLOCK..range.end.div_ceil(BLOCK)).for_each(|block| self.mark_one(block * BLOCK));
        }
    }

    fn add(&mut self, block: usize) {
        if block >= self.marked.len() {
            let room = (block + 1).next_power_of_two();
            self.marked.resize(room, false);
            self.blocks.reserve(room - self.blocks.len());
            self.gaps.reserve(room);
        }
        self.marked[block] = true;
        self.blocks.push(block as u32);
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(crate) fn take_block(&mut self) -> Option<usize> {
        let block = self.blocks.pop()? as usize;
        self.marked[block] = false;
        Some(block)
    }

    pub(crate) fn clear(&mut self) {
        while self.take_block().is_some() {}
    }

    /// Hands over a few ranges, cut to `len`, that cover every change. Changes within `near` of each other share one.
    pub(crate) fn drain(&mut self, len: usize, near: usize, mut write: impl FnMut(Range<usize>)) {
        self.blocks.sort_unstable();
        let mut widest_bridged = (near / BLOCK + 1) as u32;
        self.gaps.clear();
        self.gaps.extend(self.blocks.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > widest_bridged));
        if let Some(surplus) = self.gaps.len().checked_sub(MOST_WRITES) {
            widest_bridged = *self.gaps.select_nth_unstable(surplus).1;
        }
        for run in self.blocks.chunk_by(|a, b| b - a <= widest_bridged) {
            let range = run[0] as usize * BLOCK..((run[run.len() - 1] as usize + 1) * BLOCK).min(len);
            if !range.is_empty() {
                write(range);
            }
        }
        self.clear();
    }
}
