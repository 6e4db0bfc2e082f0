//! Which parts of an array have changed.

use std::ops::Range;

/// Remembers which blocks of an array have changed, at a cost that follows the changes and not the array.
#[derive(Default)]
pub(crate) struct Dirty<const BLOCK: usize> {
    /// A bit for each block.
    bits: Vec<u64>,
    /// The words of `bits` that are not zero.
    words: Vec<u32>,
}

const WORD: usize = u64::BITS as usize;

/// The bits of a word that stand for these blocks.
#[inline]
fn mask(word: usize, blocks: &Range<usize>) -> u64 {
    let from = |block: usize| u64::MAX.checked_shl(block.saturating_sub(word * WORD).min(WORD) as u32).unwrap_or(0);
    from(blocks.start) & !from(blocks.end)
}

impl<const BLOCK: usize> Dirty<BLOCK> {
    #[inline]
    pub(crate) fn mark_one(&mut self, index: usize) {
        self.set(index / BLOCK / WORD, 1 << (index / BLOCK % WORD));
    }

    #[inline]
    pub(crate) fn mark(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            let blocks = range.start / BLOCK..range.end.div_ceil(BLOCK);
            for word in blocks.start / WORD..blocks.end.div_ceil(WORD) {
                self.set(word, mask(word, &blocks));
            }
        }
    }

    #[inline]
    fn set(&mut self, word: usize, mask: u64) {
        match self.bits.get_mut(word) {
            Some(bits) if *bits != 0 => *bits |= mask,
            _ => self.add(word, mask),
        }
    }

    #[cold]
    fn add(&mut self, word: usize, mask: u64) {
        if word >= self.bits.len() {
            let room = (word + 1).next_power_of_two();
            self.bits.resize(room, 0);
            self.words.reserve(room - self.words.len());
        }
        debug_assert!(self.bits[word] == 0 && mask != 0, "`words` lists each word that is not zero, once");
        self.bits[word] = mask;
        self.words.push(word as u32);
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.words.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        for word in self.words.drain(..) {
            self.bits[word as usize] = 0;
        }
    }

    /// Hands over each stretch of changes in order, cut to `len`.
    #[inline]
    pub(crate) fn drain(&mut self, len: usize, visit: impl FnMut(Range<usize>)) {
        self.drain_into_writes(len, 0, visit);
    }

    /// Hands over ranges, cut to `len`, that cover every change. Changes within `near` of each other share one.
    #[inline]
    pub(crate) fn drain_into_writes(&mut self, len: usize, near: usize, mut write: impl FnMut(Range<usize>)) {
        self.words.sort_unstable();
        for stretch in self.stretches(len, near) {
            write(stretch);
        }
        self.clear();
    }

    /// Moves the changes that lie in some ranges to another set. The ranges are in order, and do not overlap.
    pub(crate) fn move_into<T>(&mut self, other: &mut Self, ranges: &[T], range_of: impl Fn(&T) -> Range<usize>) {
        let blocks_of = |item: &T| range_of(item).start / BLOCK..range_of(item).end.div_ceil(BLOCK);
        self.words.retain(|&word| {
            let word = word as usize;
            let bits = &mut self.bits[word];
            let first = ranges.partition_point(|item| blocks_of(item).end <= word * WORD);
            let touching = ranges[first..].iter().map(blocks_of).take_while(|blocks| blocks.start < (word + 1) * WORD);
            let moved = *bits & touching.fold(0, |all, blocks| all | mask(word, &blocks));
            if moved != 0 {
                other.set(word, moved);
            }
            *bits &= !moved;
            *bits != 0
        });
    }

    /// The changes, joined across gaps of at most `bridged`. `words` must be in order.
    #[inline]
    fn stretches(&self, len: usize, bridged: usize) -> impl Iterator<Item = Range<usize>> {
        let mut words = self.words.iter();
        // The first block of the word that is being read, and its bits that are still to be read.
        let mut base = 0;
        let mut bits = 0u64;
        let pieces = std::iter::from_fn(move || {
            if bits == 0 {
                let word = *words.next()? as usize;
                base = word * WORD;
                bits = self.bits[word];
            }
            let start = bits.trailing_zeros();
            let end = start + (bits >> start).trailing_ones();
            bits &= u64::MAX.checked_shl(end).unwrap_or(0);
            let piece = (base + start as usize) * BLOCK..((base + end as usize) * BLOCK).min(len);
            if piece.is_empty() { None } else { Some(piece) }
        });
        let mut pieces = pieces.fuse().peekable();
        std::iter::from_fn(move || {
            let mut stretch = pieces.next()?;
            while let Some(next) = pieces.next_if(|next| next.start - stretch.end <= bridged) {
                stretch.end = next.end;
            }
            Some(stretch)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEN: usize = 1000;

    /// Random marks, with a plain list of which indices their blocks cover.
    fn marked<const BLOCK: usize>(rng: &mut fastrand::Rng) -> (Dirty<BLOCK>, Vec<bool>) {
        let mut dirty = Dirty::default();
        let mut plain = vec![false; LEN * 2];
        for _ in 0..rng.usize(..30) {
            let start = rng.usize(..LEN + 100);
            let longest = if rng.u8(..10) == 0 { 300 } else { 5 };
            let range = start..start + rng.usize(..longest);
            if range.len() == 1 {
                dirty.mark_one(start)
            } else {
                dirty.mark(range.clone())
            }
            for index in range {
                plain[index / BLOCK * BLOCK..][..BLOCK].fill(true);
            }
        }
        plain.truncate(LEN);
        (dirty, plain)
    }

    fn drained<const BLOCK: usize>(dirty: &mut Dirty<BLOCK>) -> Vec<bool> {
        let mut found = vec![false; LEN];
        dirty.drain(LEN, |range| found[range].fill(true));
        assert!(dirty.is_clean());
        found
    }

    #[test]
    fn it_gives_back_exactly_what_was_marked() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (mut dirty, plain) = marked::<4>(rng);
            assert_eq!(drained(&mut dirty), plain);
        }
    }

    #[test]
    fn writes_cover_every_change_and_bridge_only_short_gaps() {
        let rng = &mut fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let (mut dirty, mut left) = marked::<1>(rng);
            let mut writes = Vec::new();
            dirty.drain_into_writes(LEN, 10, |range| writes.push(range));
            assert!(writes.windows(2).all(|pair| pair[1].start > pair[0].end + 10));
            assert!(writes.iter().all(|range| left[range.clone()].windows(11).all(|stretch| stretch.contains(&true))));
            assert!(writes.iter().all(|range| left[range.start] && left[range.end - 1]));
            for range in writes {
                left[range].fill(false);
            }
            assert!(!left.contains(&true));
        }
    }

    #[test]
    fn a_move_takes_only_what_lies_in_its_ranges() {
        let rng = &mut fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let (mut dirty, plain) = marked::<1>(rng);
            let mut other = Dirty::default();
            let ranges = [rng.usize(..300)..rng.usize(300..500), rng.usize(500..700)..rng.usize(700..LEN)];
            dirty.move_into(&mut other, &ranges, Range::clone);
            let is_inside = |index: &usize| ranges.iter().any(|range| range.contains(index));
            let part = |inside| (0..LEN).map(|index| plain[index] && is_inside(&index) == inside).collect::<Vec<_>>();
            assert_eq!([drained(&mut other), drained(&mut dirty)], [part(true), part(false)]);
        }
    }
}
