//! Every instance in paint order, with gaps, so that an insertion moves only its neighbours.

use std::ops::Range;

use super::{
    dirty::Dirty,
    span_traits::SpanTraits,
    summary::{BLOCK, Summary, SummaryTree},
};
use crate::{NodeId, limits, paint::instance::Instance};

/// Names one node's stretch of the stream. Zero marks a free slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpanId(u32);

const FREE: SpanId = SpanId(0);
/// Room that is kept for moving instances. Moving more is rare.
const MOST_SCRATCH: usize = 8192;
/// The slots of all spans, with the spare room that pools keep. Only the slots in use count as instances.
const MOST_FILLED: usize = limits::INSTANCES * 2;
/// With the gaps between spans too. It is what fits the largest buffer that WebGL2's limits allow.
const MOST_SLOTS: usize = limits::INSTANCES * 3;

/// One node's stretch of the stream.
#[derive(Clone, Debug, Default)]
pub(crate) struct Span {
    pub(crate) slots: Range<usize>,
    pub(crate) node: NodeId,
    /// How many of the slots are in use.
    taken: usize,
    traits: SpanTraits,
}

/// The spans on either side of a place in the paint order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbours {
    pub(crate) earlier: Option<SpanId>,
    pub(crate) later: Option<NodeId>,
}

/// What a span is to hold.
#[derive(Clone, Copy)]
pub(crate) struct SpanContents<'a> {
    pub(crate) instances: &'a [Instance],
    /// How many of `instances` are in use. A pool has gaps among its own.
    pub(crate) taken: usize,
    /// The length of the span. The slots past `instances` are gaps.
    pub(crate) len: usize,
}

/// Spans never overlap, and lie in the paint order of their nodes. A slot that no span owns is a gap.
pub(crate) struct Stream {
    /// Ends with the last span.
    pub(crate) slots: Vec<Instance>,
    /// Slots that have been written since the last upload.
    pub(super) changed: Dirty<1>,
    /// Slots that have become gaps. They need no upload until a draw call covers them.
    pub(super) erased: Dirty<1>,
    /// Instances ever written.
    pub(crate) written: u64,
    /// The span that each of `slots` belongs to.
    owners: Vec<SpanId>,
    spans: Vec<Span>,
    free_spans: Vec<SpanId>,
    /// The slots of all spans together.
    filled: usize,
    /// How many of those are in use.
    taken: usize,
    /// The room that there was when something was last left out.
    room_when_refused: Option<usize>,
    /// Slots at the end that have not yet earned a gap.
    appended: usize,
    unsummarised: Dirty<BLOCK>,
    summaries: SummaryTree,
    lifted: Lifted,
}

/// The spans that [`Stream::spread`] is moving. It is empty between calls, and kept for its memory.
#[derive(Default)]
struct Lifted {
    ids: Vec<SpanId>,
    instances: Vec<Instance>,
}

impl Default for Stream {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            changed: Dirty::default(),
            erased: Dirty::default(),
            written: 0,
            owners: Vec::new(),
            spans: vec![Span::default()],
            free_spans: Vec::new(),
            filled: 0,
            taken: 0,
            room_when_refused: None,
            appended: 0,
            unsummarised: Dirty::default(),
            summaries: SummaryTree::default(),
            lifted: Lifted::default(),
        }
    }
}

impl Stream {
    /// The most instances that a span can hold, in place of what it has.
    pub(crate) fn room_for(&self, span: Option<SpanId>) -> usize {
        let own = span.map_or(0, |id| self.span(id).taken);
        // A pool's own gaps take slots too.
        (limits::INSTANCES - (self.taken - own)).min(self.slots_for(span) / 4 * 3)
    }

    /// The most slots that a span can have, in place of what it has.
    pub(crate) fn slots_for(&self, span: Option<SpanId>) -> usize {
        MOST_FILLED.saturating_sub(self.filled - self.len_of(span))
    }

    /// The slots that a span has now.
    pub(crate) fn len_of(&self, span: Option<SpanId>) -> usize {
        span.map_or(0, |id| self.span(id).slots.len())
    }

    /// Makes `span` hold `contents`. The caller has asked for the [room](Self::room_for).
    ///
    /// A new span follows `after`, or comes first of all. An empty one is taken out.
    pub(crate) fn store(
        &mut self,
        span: &mut Option<SpanId>,
        after: Option<SpanId>,
        node: NodeId,
        contents: SpanContents,
    ) {
        let SpanContents { instances, taken, len } = contents;
        debug_assert!(taken <= instances.len() && instances.len() <= len);
        match *span {
            None if len == 0 => {}
            Some(id) if len == 0 => {
                self.remove(id);
                *span = None;
            }
            Some(id) => self.replace(id, instances, len),
            None => *span = Some(self.insert(after, node, instances, len)),
        }
        if let Some(id) = *span {
            self.set_taken(id, taken);
        }
        debug_assert!(self.taken <= limits::INSTANCES, "the caller keeps to the room that it was given");
    }

    /// Notes that something was left out for want of room.
    pub(crate) fn note_refusal(&mut self) {
        self.room_when_refused = Some(self.room_for(None));
    }

    /// Whether there is more room than when something was last left out. It says so once.
    pub(crate) fn has_shrunk(&mut self) -> bool {
        let room = self.room_for(None);
        self.room_when_refused.take_if(|then| room > *then).is_some()
    }

    fn insert(&mut self, after: Option<SpanId>, node: NodeId, instances: &[Instance], len: usize) -> SpanId {
        let mut at = after.map_or(0, |before| self.span(before).slots.end);
        if at == self.slots.len() && at > 0 {
            // Leave a gap for every three slots, for later growth.
            self.appended += self.len_of(after).min(32);
            at += self.appended / 3;
            self.appended %= 3;
        }
        let id = self.free_spans.pop().unwrap_or_else(|| {
            self.spans.push(Span::default());
            // Removing a span must not allocate.
            self.free_spans.reserve(self.spans.capacity());
            SpanId(self.spans.len() as u32 - 1)
        });
        self.spans[id.0 as usize] = Span { slots: at..at, node, taken: 0, traits: SpanTraits::default() };
        self.occupy(id, at, instances, len);
        id
    }

    /// Gives a span new contents, at the same place in the order.
    fn replace(&mut self, id: SpanId, instances: &[Instance], len: usize) {
        let old = self.span(id).slots.clone();
        if old.len() == len && instances.len() == len {
            if self.slots[old] != *instances {
                self.patch(id, 0, instances);
            }
            return;
        }
        self.vacate(old.clone());
        self.filled -= old.len();
        self.occupy(id, old.start, instances, len);
        self.trim();
    }

    /// Overwrites part of a span.
    pub(crate) fn patch(&mut self, id: SpanId, offset: usize, instances: &[Instance]) {
        debug_assert!(offset + instances.len() <= self.span(id).slots.len(), "a patch stays inside its span");
        let start = self.span(id).slots.start + offset;
        self.slots[start..start + instances.len()].copy_from_slice(instances);
        self.touch(start..start + instances.len());
        self.written += instances.len() as u64;
    }

    /// Turns part of a span into gaps.
    pub(crate) fn erase(&mut self, id: SpanId, part: Range<usize>) {
        debug_assert!(part.end <= self.span(id).slots.len(), "an erasure stays inside its span");
        let start = self.span(id).slots.start;
        self.blank(start + part.start..start + part.end);
    }

    pub(crate) fn remove(&mut self, id: SpanId) {
        let old = self.span(id).slots.clone();
        self.filled -= old.len();
        self.set_taken(id, 0);
        self.vacate(old);
        self.free_spans.push(id);
        self.trim();
    }

    /// Says how many of a span's slots are in use.
    pub(crate) fn set_taken(&mut self, id: SpanId, taken: usize) {
        let span = &mut self.spans[id.0 as usize];
        self.taken = self.taken - span.taken + taken;
        span.taken = taken;
    }

    /// Lets `edit` change any instance.
    pub(crate) fn rewrite(&mut self, edit: impl Fn(&mut Instance)) {
        for slot in 0..self.slots.len() {
            let before = self.slots[slot];
            edit(&mut self.slots[slot]);
            if self.slots[slot] != before {
                self.touch(slot..slot + 1);
            }
        }
    }

    /// Finds a place by bisection. `is_earlier` says whether a node is painted before it.
    pub(crate) fn neighbours(&self, mut is_earlier: impl FnMut(NodeId) -> bool) -> Neighbours {
        let mut found = Neighbours::default();
        let mut low = 0;
        let mut high = self.slots.len();
        while low < high {
            let middle = low.midpoint(high);
            match self.spans_in(middle..high).next() {
                Some(span) if is_earlier(span.node) => {
                    found.earlier = Some(self.owners[span.slots.start]);
                    low = span.slots.end;
                }
                Some(span) => {
                    found.later = Some(span.node);
                    high = middle.min(span.slots.start);
                }
                None => high = middle,
            }
        }
        found
    }

    pub(crate) fn set_traits(&mut self, id: SpanId, traits: SpanTraits) {
        let span = &mut self.spans[id.0 as usize];
        if span.traits != traits {
            span.traits = traits;
            self.unsummarised.mark(span.slots.clone());
        }
    }

    pub(crate) fn span(&self, id: SpanId) -> &Span {
        &self.spans[id.0 as usize]
    }

    /// The spans that reach into a range, in order.
    pub(crate) fn spans_in(&self, mut range: Range<usize>) -> impl Iterator<Item = &Span> + Clone {
        std::iter::from_fn(move || {
            let owner = self.owners.get(range.clone())?.iter().find(|&&owner| owner != FREE)?;
            range.start = self.span(*owner).slots.end;
            Some(self.span(*owner))
        })
    }

    /// Whether the summaries are out of date. Unlike `changed`, this also sees a removal.
    pub(crate) fn is_stale(&self) -> bool {
        !self.unsummarised.is_clean()
    }

    /// Brings the summaries up to date, and says whether any was stale.
    pub(crate) fn summarise(&mut self) -> bool {
        // A stream that is mostly gaps is closed up.
        if self.slots.len() > (self.filled * 3 + 1024).min(MOST_SLOTS) {
            self.spread(0..self.slots.len(), self.filled + self.filled / 3, 0, 0);
            self.trim();
        }
        let stale = self.is_stale();
        self.summaries.cover(self.slots.len());
        let mut unsummarised = std::mem::take(&mut self.unsummarised);
        let mut summaries = std::mem::take(&mut self.summaries);
        unsummarised.drain(summaries.slots(), |slots| summaries.refresh(slots, |block| self.scan(block)));
        self.unsummarised = unsummarised;
        self.summaries = summaries;
        stale
    }

    /// The slots that [`summary`](Self::summary) covers: a power of two.
    pub(crate) fn whole(&self) -> Range<usize> {
        0..self.summaries.slots()
    }

    /// Sums up a range that was reached by halving [`whole`](Self::whole).
    pub(crate) fn summary(&self, range: Range<usize>) -> Summary {
        if range.len() >= BLOCK { self.summaries.get(range) } else { self.scan(range) }
    }

    /// Sums up any range.
    pub(crate) fn summary_within(&self, range: Range<usize>) -> Summary {
        let mut sum = Summary::EMPTY;
        let mut start = range.start;
        while start < range.end {
            // The longest stretch from here that halving would reach.
            let len = 1 << start.trailing_zeros().min((range.end - start).ilog2());
            sum = sum.join(self.summary(start..start + len));
            start += len;
        }
        sum
    }

    /// Where the first instance of a layer lies.
    pub(crate) fn layer_start(&self, layer: u8) -> Option<usize> {
        let holds_layer = |range: Range<usize>| self.summary(range).layers >> layer & 1 == 1;
        let mut range = self.whole();
        if !holds_layer(range.clone()) {
            return None;
        }
        while range.len() > 1 {
            let middle = range.start + range.len() / 2;
            range = if holds_layer(range.start..middle) { range.start..middle } else { middle..range.end };
        }
        Some(range.start)
    }

    fn scan(&self, range: Range<usize>) -> Summary {
        let range = range.start..range.end.min(self.slots.len());
        let mut sum = Summary::EMPTY;
        for span in self.spans_in(range.clone()) {
            let part = span.slots.start.max(range.start)..span.slots.end.min(range.end);
            sum = sum.join(Summary::of(&self.slots[part.clone()], span.traits, part.start));
        }
        sum
    }

    /// Gives a span `len` slots at `at`, and moves its neighbours aside if they are in the way.
    fn occupy(&mut self, id: SpanId, mut at: usize, instances: &[Instance], len: usize) {
        if self.owners.iter().skip(at).take(len).any(|&owner| owner != FREE) {
            at = self.make_room(at, len);
        }
        self.put(id, at..at + len, instances);
        self.filled += len;
    }

    /// Writes a span into slots that are free.
    fn put(&mut self, id: SpanId, slots: Range<usize>, instances: &[Instance]) {
        self.touch(slots.start..slots.start + instances.len());
        if slots.end > self.slots.len() {
            // What the buffer holds here is not known.
            self.erased.mark(self.slots.len()..slots.end);
            self.slots.resize(slots.end, Instance::GAP);
            self.owners.resize(slots.end, FREE);
        }
        self.slots[slots.start..][..instances.len()].copy_from_slice(instances);
        self.owners[slots.clone()].fill(id);
        self.spans[id.0 as usize].slots = slots;
        self.written += instances.len() as u64;
    }

    /// Widens a window round `at` until it is sparse enough, then spreads it out. Wider windows must be sparser, which
    /// keeps the cost of an insertion near the square of the logarithm of the stream's length.
    fn make_room(&mut self, at: usize, len: usize) -> usize {
        let mut reach = (len * 2).max(16);
        let mut fullest = 0.98f32;
        loop {
            // The window holds only whole spans.
            let mut window = at.saturating_sub(reach)..at + reach;
            if let Some(cut) = self.span_cut_at(window.start) {
                window.start = cut.slots.end;
            }
            if let Some(cut) = self.span_cut_at(window.end) {
                window.end = cut.slots.start;
            }
            let present = window.start..window.end.min(self.slots.len());
            let filled: usize = self.spans_in(present.clone()).map(|span| span.slots.len()).sum();
            if (filled + len) as f32 <= window.len() as f32 * fullest {
                return self.spread(present, window.len(), at, len);
            }
            reach *= 2;
            fullest = (fullest - 0.012).max(0.8);
        }
    }

    /// The span that holds both this slot and the one before it.
    fn span_cut_at(&self, slot: usize) -> Option<&Span> {
        let owner = *self.owners.get(slot)?;
        let span = self.span(owner);
        if owner != FREE && span.slots.start < slot { Some(span) } else { None }
    }

    /// Spaces a window's spans over `room` slots, and returns the start of `len` free ones where `at` was.
    fn spread(&mut self, window: Range<usize>, room: usize, at: usize, len: usize) -> usize {
        let Lifted { mut ids, mut instances } = std::mem::take(&mut self.lifted);
        debug_assert!(ids.is_empty() && instances.is_empty());
        for span in self.spans_in(window.clone()) {
            ids.push(self.owners[span.slots.start]);
            instances.extend_from_slice(&self.slots[span.slots.clone()]);
        }
        self.vacate(window.clone());

        // Insertions cluster, so half of the slack stays beside this one.
        let slack = room - instances.len() - len;
        let opening = if len > 0 { len + slack / 2 } else { 0 };
        let shared = (room - instances.len() - opening) as u64;
        let start_of =
            |before: usize| window.start + before + (shared * before as u64 / instances.len().max(1) as u64) as usize;
        let mut placed = 0;
        let mut before_opening = 0;
        for id in ids.drain(..) {
            let old = self.span(id).slots.clone();
            let start = start_of(placed) + if old.start >= at { opening } else { 0 };
            self.put(id, start..start + old.len(), &instances[placed..][..old.len()]);
            placed += old.len();
            if old.start < at {
                before_opening = placed;
            }
        }
        let opening_start = start_of(before_opening);
        instances.clear();
        instances.shrink_to(MOST_SCRATCH);
        self.lifted = Lifted { ids, instances };
        opening_start
    }

    fn vacate(&mut self, range: Range<usize>) {
        self.owners[range.clone()].fill(FREE);
        self.blank(range);
    }

    fn blank(&mut self, range: Range<usize>) {
        self.slots[range.clone()].fill(Instance::GAP);
        self.erased.mark(range.clone());
        self.unsummarised.mark(range);
    }

    /// Drops the gaps after the last span.
    fn trim(&mut self) {
        debug_assert_eq!(self.owners.len(), self.slots.len());
        let len = self.owners.iter().rposition(|&owner| owner != FREE).map_or(0, |last| last + 1);
        self.owners.truncate(len);
        self.slots.truncate(len);
    }

    fn touch(&mut self, range: Range<usize>) {
        self.changed.mark(range.clone());
        self.unsummarised.mark(range);
    }
}
