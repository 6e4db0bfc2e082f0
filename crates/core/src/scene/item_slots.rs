//! Where the instances of a pool's items sit. They are in birth order with a few gaps, so an item that grows pushes
//! only its neighbours along.

use std::ops::Range;

use crate::{
    paint::instance::Instance,
    store::{
        dirty::Dirty,
        stream::{SpanId, Stream},
    },
};

/// Slots for each gap: at first, and once the pool's items have shown that they grow.
const TIGHT: usize = 32;
const LOOSE: usize = 8;

/// One item's slots. They do not shrink, so a bar that gains and loses a trail moves nothing the second time.
#[derive(Clone)]
struct Seat {
    slots: Range<u32>,
    /// A drawing that is too large for `slots`, in [`Seats::waiting`].
    waiting: Range<u32>,
    is_taken: bool,
}

pub(super) struct Seats {
    /// One for each item, with the dead until the next compaction.
    seats: Vec<Seat>,
    /// The slots of the dead hold leftovers. Only the stream has gaps there.
    instances: Vec<Instance>,
    /// The slots of the living.
    taken: usize,
    gaps: Gaps,
    /// The items that have outgrown their seats, and their drawings.
    outgrown: Vec<u32>,
    waiting: Vec<Instance>,
    /// Slots that have been pushed along since the gaps were last shared out.
    pushed: usize,
    scratch: Vec<Instance>,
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
    taken: usize,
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

impl Default for Seats {
    fn default() -> Self {
        Self {
            seats: Vec::new(),
            instances: Vec::new(),
            taken: 0,
            gaps: Gaps { every: TIGHT, slots_since: 0 },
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

impl Seats {
    /// How many of the oldest items the stream has no room for.
    pub(super) fn left_out(&self) -> usize {
        self.left_out.items
    }

    pub(super) fn push(&mut self, drawing: &[Instance]) {
        let slots = narrowed(self.instances.len(), drawing.len());
        self.painted.mark(widened(&slots));
        self.seats.push(Seat { slots, waiting: 0..0, is_taken: true });
        self.instances.extend_from_slice(drawing);
        self.instances.resize(self.instances.len() + self.gaps.after(drawing.len()), Instance::GAP);
        self.taken += drawing.len();
    }

    pub(super) fn repaint(&mut self, index: usize, drawing: &[Instance]) {
        let seat = &mut self.seats[index];
        if drawing.len() > seat.slots.len().max(seat.waiting.len()) {
            if seat.waiting.is_empty() {
                self.outgrown.push(index as u32);
                // It could push others over the start of the span.
                self.is_stored &= index >= self.left_out.items;
            }
            // An eighth more, so that an item which keeps growing seldom moves the others.
            seat.waiting = narrowed(self.waiting.len(), drawing.len() + drawing.len() / 8);
            self.waiting.resize(seat.waiting.end as usize, Instance::GAP);
        }
        let is_seated = seat.waiting.is_empty();
        let slots = match is_seated {
            true => &mut self.instances[widened(&seat.slots)],
            false => &mut self.waiting[widened(&seat.waiting)],
        };
        let (drawn, spare) = slots.split_at_mut(drawing.len());
        if drawn == drawing && spare.iter().all(Instance::is_gap) {
            return;
        }
        drawn.copy_from_slice(drawing);
        spare.fill(Instance::GAP);
        if is_seated {
            self.painted.mark(widened(&seat.slots));
        }
    }

    pub(super) fn vacate(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        seat.is_taken = false;
        self.taken -= seat.slots.len();
        if index < self.left_out.items {
            self.left_out.taken -= seat.slots.len();
        }
        self.erased.mark(widened(&seat.slots));
    }

    pub(super) fn instances_mut(&mut self) -> impl Iterator<Item = &mut Instance> {
        self.instances.iter_mut().chain(&mut self.waiting)
    }

    /// Drops the dead. The span must then be stored afresh.
    pub(super) fn compact(&mut self) {
        self.seat_outgrown();
        let (mut end, mut gaps_due) = (0, 0);
        self.seats.retain_mut(|seat| {
            if seat.is_taken {
                // Nothing moves up, so nothing is overwritten before it has moved.
                let (old, start) = (widened(&seat.slots), (end + gaps_due).min(seat.slots.start as usize));
                self.instances[end..start].fill(Instance::GAP);
                self.instances.copy_within(old.clone(), start);
                seat.slots = narrowed(start, old.len());
                gaps_due = gaps_due - (start - end) + self.gaps.after(old.len());
                end = start + old.len();
            }
            seat.is_taken
        });
        self.instances.truncate(end);
        self.painted.clear();
        self.erased.clear();
        self.is_stored = false;
        self.left_out = LeftOut::default();
    }

    /// Copies the changes into a span that already holds these items, or says that it must be stored afresh. The
    /// stream has `room` for that many of their instances.
    pub(super) fn patch(&mut self, stream: &mut Stream, span: SpanId, room: usize) -> bool {
        // Seating comes second, since it may put the living where the dead have yet to be erased.
        if !self.is_stored || !self.write_changes(stream, span, room) {
            return false;
        }
        self.seat_outgrown();
        self.write_changes(stream, span, room)
    }

    /// The slots to store after a compaction, and how many are taken. If those are more than `room`, it gives the newest
    /// items, and leaves a sixteenth of the room for them and the rest of the scene to grow into.
    pub(super) fn for_storing(&mut self, room: usize) -> (&[Instance], usize) {
        let (most, out) = (if self.taken <= room { room } else { room - room / 16 }, &mut self.left_out);
        while self.taken - out.taken > most {
            out.taken += self.seats[out.items].slots.len();
            out.end = self.seats[out.items].slots.end as usize;
            out.items += 1;
        }
        self.is_stored = true;
        (&self.instances[out.end..], self.taken - out.taken)
    }

    fn write_changes(&mut self, stream: &mut Stream, span: SpanId, room: usize) -> bool {
        let (len, start, shown) = (self.instances.len(), self.left_out.end, self.taken - self.left_out.taken);
        let suits_the_room = match self.left_out.items {
            0 => shown <= room,
            _ => self.taken > room && (room - room / 8..=room - room / 32).contains(&shown),
        };
        if !suits_the_room || len - start > stream.span(span).slots.len() {
            return false;
        }
        let stored = |slots: Range<usize>| slots.start.max(start)..slots.end.max(start);
        self.painted.drain(len, |slots| {
            stream.patch(span, stored(slots.clone()).start - start, &self.instances[stored(slots)])
        });
        self.erased
            .drain(len, |slots| stream.erase(span, stored(slots.clone()).start - start..stored(slots).end - start));
        stream.set_taken(span, shown);
        true
    }

    fn seat_outgrown(&mut self) {
        if self.outgrown.is_empty() {
            return;
        }
        // When pushing has cost as much as moving everything would, the gaps have run out.
        if self.pushed > self.instances.len() && self.left_out.items < self.seats.len() {
            self.gaps.every = LOOSE;
            self.reseat(self.left_out.items, true);
            self.pushed = 0;
        }
        self.outgrown.sort_unstable();
        for nth in 0..self.outgrown.len() {
            let index = self.outgrown[nth] as usize;
            if !self.seats[index].waiting.is_empty() {
                self.reseat(index, false);
            }
        }
        self.outgrown.clear();
        self.waiting.clear();
    }

    /// Lays items out again from `first` on: until the next need not move, or else to the end and with new gaps.
    fn reseat(&mut self, first: usize, shares_out_gaps: bool) {
        let start = self.seats[first].slots.start as usize;
        for (nth, seat) in self.seats[first..].iter_mut().enumerate() {
            let next = start + self.scratch.len();
            if nth > 0 && seat.slots.start as usize >= next && !shares_out_gaps {
                break;
            }
            let waiting = std::mem::take(&mut seat.waiting);
            let drawing = match (seat.is_taken, waiting.is_empty()) {
                (false, _) => &[],
                (true, true) => &self.instances[widened(&seat.slots)],
                (true, false) => &self.waiting[widened(&waiting)],
            };
            if seat.is_taken {
                self.taken += drawing.len() - seat.slots.len();
            }
            seat.slots = narrowed(next, drawing.len());
            self.scratch.extend_from_slice(drawing);
            if shares_out_gaps {
                self.scratch.resize(self.scratch.len() + self.gaps.after(drawing.len()), Instance::GAP);
            }
        }
        if shares_out_gaps {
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
