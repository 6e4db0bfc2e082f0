//! Where the instances of a pool's items sit. They are in birth order with a few gaps, so an item that grows pushes
//! only its neighbours along.

use std::ops::Range;

use crate::{
    paint::instance::Instance,
    store::{
        dirty::Dirty,
        stream::{SpanContents, SpanId, Stream},
    },
};

/// Past this many instances, a pool grows by a quarter at a time, since doubling would waste megabytes.
const LARGE_POOL: usize = 8192;

/// Slots for each gap: at first, and once the pool's items have shown that they grow.
const SLOTS_PER_GAP: usize = 32;
const SLOTS_PER_GAP_WHEN_GROWING: usize = 8;

/// One item's slots. They do not shrink, so a bar that gains and loses a trail moves nothing the second time.
#[derive(Clone)]
struct Allotment {
    slots: Range<u32>,
    /// A drawing that is too large for `slots`, in [`ItemSlots::waiting`].
    waiting: Range<u32>,
    is_alive: bool,
}

/// A pool's own copy of its instances, which is kept while it is hidden and copied to its span while it is shown.
pub(super) struct ItemSlots {
    /// One for each item, with the dead until the next compaction.
    items: Vec<Allotment>,
    /// The slots of the dead hold leftovers. Only the stream has gaps there.
    instances: Vec<Instance>,
    /// The slots of the living.
    taken: usize,
    gaps: Gaps,
    /// The items that have outgrown their slots, and their drawings.
    outgrown: Vec<u32>,
    waiting: Vec<Instance>,
    /// Slots that have been pushed along since the gaps were last shared out.
    pushed: usize,
    scratch: Vec<Instance>,
    /// What the span has yet to be told of.
    painted: Dirty<1>,
    erased: Dirty<1>,
    /// The node's span holds these items, and not what it showed before.
    is_stored: bool,
    left_out: LeftOut,
}

/// The oldest items, which the stream has no room for.
#[derive(Clone, Copy, Default)]
struct LeftOut {
    items: usize,
    /// Where their slots end, which is where the span starts.
    end: usize,
    /// The slots of the living among them.
    taken: usize,
}

/// How far items are laid out again.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Until the next item need not move.
    Neighbours,
    /// To the last item, with the gaps shared out afresh.
    End,
}

/// Says when a gap is due.
struct Gaps {
    every: usize,
    slots_since: usize,
}

impl Gaps {
    /// How many should follow an item of this many slots.
    fn after(&mut self, slots: usize) -> usize {
        self.slots_since += slots;
        if self.slots_since < self.every {
            return 0;
        }
        let due = self.slots_since / self.every;
        self.slots_since %= self.every;
        due
    }
}

fn widened(slots: &Range<u32>) -> Range<usize> {
    slots.start as usize..slots.end as usize
}

fn narrowed(start: usize, len: usize) -> Range<u32> {
    start as u32..(start + len) as u32
}

impl Default for ItemSlots {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            instances: Vec::new(),
            taken: 0,
            gaps: Gaps { every: SLOTS_PER_GAP, slots_since: 0 },
            outgrown: Vec::new(),
            waiting: Vec::new(),
            pushed: 0,
            scratch: Vec::new(),
            painted: Dirty::default(),
            erased: Dirty::default(),
            is_stored: false,
            left_out: LeftOut::default(),
        }
    }
}

impl ItemSlots {
    /// How many of the oldest items the stream has no room for.
    pub(super) fn left_out(&self) -> usize {
        self.left_out.items
    }

    pub(super) fn push(&mut self, drawing: &[Instance]) {
        let slots = narrowed(self.instances.len(), drawing.len());
        self.painted.mark(widened(&slots));
        self.items.push(Allotment { slots, waiting: 0..0, is_alive: true });
        let room = drawing.len() + self.gaps.after(drawing.len());
        let end = self.instances.len() + room;
        if end > self.instances.capacity().max(LARGE_POOL) {
            self.instances.reserve_exact(room + end / 4);
        }
        self.instances.extend_from_slice(drawing);
        self.instances.resize(end, Instance::GAP);
        self.taken += drawing.len();
    }

    pub(super) fn repaint(&mut self, index: usize, drawing: &[Instance]) {
        let item = &mut self.items[index];
        if drawing.len() > item.slots.len().max(item.waiting.len()) {
            if item.waiting.is_empty() {
                self.outgrown.push(index as u32);
                // It could push others over the start of the span.
                if index < self.left_out.items {
                    self.is_stored = false;
                }
            }
            // An eighth more, so that an item which keeps growing seldom moves the others.
            item.waiting = narrowed(self.waiting.len(), drawing.len() + drawing.len() / 8);
            self.waiting.resize(item.waiting.end as usize, Instance::GAP);
        }
        let is_in_place = item.waiting.is_empty();
        let slots = if is_in_place {
            &mut self.instances[widened(&item.slots)]
        } else {
            &mut self.waiting[widened(&item.waiting)]
        };
        let (drawn, spare) = slots.split_at_mut(drawing.len());
        if drawn == drawing && spare.iter().all(Instance::is_gap) {
            return;
        }
        drawn.copy_from_slice(drawing);
        spare.fill(Instance::GAP);
        if is_in_place {
            self.painted.mark(widened(&item.slots));
        }
    }

    /// It may end in gaps.
    pub(super) fn drawing(&self, index: usize) -> &[Instance] {
        let item = &self.items[index];
        if item.waiting.is_empty() {
            &self.instances[widened(&item.slots)]
        } else {
            &self.waiting[widened(&item.waiting)]
        }
    }

    pub(super) fn vacate(&mut self, index: usize) {
        let item = &mut self.items[index];
        debug_assert!(item.is_alive, "an item dies once");
        item.is_alive = false;
        self.taken -= item.slots.len();
        if index < self.left_out.items {
            self.left_out.taken -= item.slots.len();
        }
        self.erased.mark(widened(&item.slots));
    }

    pub(super) fn instances_mut(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.instances.iter_mut().chain(&mut self.waiting)
    }

    /// Drops the dead. The span must then be stored afresh.
    pub(super) fn compact(&mut self) {
        self.place_outgrown();
        let mut end = 0;
        let mut gaps_due = 0;
        self.items.retain_mut(|item| {
            if !item.is_alive {
                return false;
            }
            let old = widened(&item.slots);
            // Nothing moves up, so nothing is overwritten before it has moved.
            let start = (end + gaps_due).min(old.start);
            self.instances[end..start].fill(Instance::GAP);
            self.instances.copy_within(old.clone(), start);
            item.slots = narrowed(start, old.len());
            gaps_due = gaps_due - (start - end) + self.gaps.after(old.len());
            end = start + old.len();
            true
        });
        self.instances.truncate(end);
        self.painted.clear();
        self.erased.clear();
        self.is_stored = false;
        self.left_out = LeftOut::default();
    }

    /// Exchanges two items after a compaction. [`lay_out_in_order`](Self::lay_out_in_order) must follow.
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
    }

    pub(super) fn lay_out_in_order(&mut self) {
        debug_assert!(!self.is_stored && self.outgrown.is_empty(), "a compaction comes first");
        for item in &mut self.items {
            let drawing = &self.instances[widened(&item.slots)];
            item.slots = narrowed(self.scratch.len(), drawing.len());
            self.scratch.extend_from_slice(drawing);
            self.scratch.resize(self.scratch.len() + self.gaps.after(drawing.len()), Instance::GAP);
        }
        std::mem::swap(&mut self.instances, &mut self.scratch);
        self.scratch.clear();
    }

    /// Copies the changes into a span that already holds these items, or says that it must be stored afresh. The
    /// stream has `room` for that many of their instances.
    pub(super) fn patch(&mut self, stream: &mut Stream, span: SpanId, room: usize) -> bool {
        // The outgrown come second, since they may push the living where the dead have yet to be erased.
        if !self.is_stored || !self.write_changes(stream, span, room) {
            return false;
        }
        self.place_outgrown();
        self.write_changes(stream, span, room)
    }

    /// What to store after a compaction. If more than `room` slots are taken, it gives the newest items, and
    /// leaves a sixteenth of the room for them and the rest of the scene to grow into.
    pub(super) fn for_storing(&mut self, room: usize) -> SpanContents<'_> {
        debug_assert!(!self.is_stored && self.outgrown.is_empty(), "a compaction comes first");
        let most = if self.taken <= room { room } else { room - room / 16 };
        let out = &mut self.left_out;
        while self.taken - out.taken > most {
            out.taken += self.items[out.items].slots.len();
            out.end = self.items[out.items].slots.end as usize;
            out.items += 1;
        }
        self.is_stored = true;
        let instances = &self.instances[out.end..];
        SpanContents { instances, taken: self.taken - out.taken, len: instances.len() }
    }

    /// Writes nothing and says so if the span or the room no longer suits the items.
    fn write_changes(&mut self, stream: &mut Stream, span: SpanId, room: usize) -> bool {
        let len = self.instances.len();
        let start = self.left_out.end;
        let shown = self.taken - self.left_out.taken;
        let suits_the_room = if self.left_out.items == 0 {
            shown <= room
        } else {
            // Which items are left out is chosen again only when the spare room has doubled or halved.
            self.taken > room && (room - room / 8..=room - room / 32).contains(&shown)
        };
        if !suits_the_room || len - start > stream.span(span).slots.len() {
            return false;
        }
        let stored = |slots: Range<usize>| slots.start.max(start)..slots.end.max(start);
        self.painted.drain(len, |slots| {
            let slots = stored(slots);
            stream.patch(span, slots.start - start, &self.instances[slots]);
        });
        self.erased.drain(len, |slots| {
            let slots = stored(slots);
            stream.erase(span, slots.start - start..slots.end - start);
        });
        stream.set_taken(span, shown);
        true
    }

    /// Moves the drawings that wait into slots that are large enough.
    fn place_outgrown(&mut self) {
        if self.outgrown.is_empty() {
            return;
        }
        // When pushing has cost as much as moving everything would, the gaps have run out.
        if self.pushed > self.instances.len() && self.left_out.items < self.items.len() {
            self.gaps.every = SLOTS_PER_GAP_WHEN_GROWING;
            self.lay_out_from(self.left_out.items, Reach::End);
            self.pushed = 0;
        }
        self.outgrown.sort_unstable();
        for nth in 0..self.outgrown.len() {
            let index = self.outgrown[nth] as usize;
            if !self.items[index].waiting.is_empty() {
                self.lay_out_from(index, Reach::Neighbours);
            }
        }
        self.outgrown.clear();
        self.waiting.clear();
    }

    /// Lays items out again from `first` on.
    fn lay_out_from(&mut self, first: usize, reach: Reach) {
        let start = self.items[first].slots.start as usize;
        for (nth, item) in self.items[first..].iter_mut().enumerate() {
            let next = start + self.scratch.len();
            if nth > 0 && item.slots.start as usize >= next && reach == Reach::Neighbours {
                break;
            }
            let waiting = std::mem::take(&mut item.waiting);
            let drawing = if !item.is_alive {
                &[]
            } else if waiting.is_empty() {
                &self.instances[widened(&item.slots)]
            } else {
                &self.waiting[widened(&waiting)]
            };
            if item.is_alive {
                self.taken += drawing.len() - item.slots.len();
            }
            item.slots = narrowed(next, drawing.len());
            self.scratch.extend_from_slice(drawing);
            if reach == Reach::End {
                self.scratch.resize(self.scratch.len() + self.gaps.after(drawing.len()), Instance::GAP);
            }
        }
        if reach == Reach::End {
            // With the dead gone the items may end sooner than they did.
            self.scratch.resize(self.scratch.len().max(self.instances.len() - start), Instance::GAP);
        }
        let slots = start..start + self.scratch.len();
        self.instances.resize(self.instances.len().max(slots.end), Instance::GAP);
        self.instances[slots.clone()].copy_from_slice(&self.scratch);
        self.pushed += slots.len();
        self.painted.mark(slots);
        self.scratch.clear();
    }
}
