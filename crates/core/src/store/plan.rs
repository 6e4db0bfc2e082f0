//! Spends the draw budget: cuts the stream where a cheaper shader pays for another call, and merges until it fits.

use std::{collections::BinaryHeap, ops::Range};

use super::{stream::Stream, summary::Summary};

/// What one more draw call costs, in flat pixels.
const DRAW_COST: f32 = 6000.0;
/// Bounds the planner's own time, whatever the size of the scene.
const MOST_SPLITS: usize = 192;

#[derive(Default)]
pub(crate) struct Planner {
    /// One for each draw call, in the order of the stream.
    pub(crate) runs: Vec<Summary>,
    wasteful: BinaryHeap<Stretch>,
    /// What it would cost to merge each run with the next.
    merge_costs: Vec<f32>,
}

/// Slots that are still worth splitting. `waste` comes first, so that the heap gives the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    waste: u64,
    start: usize,
    len: usize,
}

/// Reading text is given its own run, which glyphon draws, whenever the budget has room.
fn mixed_text_cost(run: &Summary) -> f32 {
    if run.reading > 0 && run.reading < run.count { DRAW_COST * 1.5 } else { 0.0 }
}

fn merge_cost(left: &Summary, right: &Summary) -> f32 {
    let merged = left.join(*right);
    let spoils_text = left.reading == left.count || right.reading == right.count;
    merged.cost() - left.cost() - right.cost() + if spoils_text { mixed_text_cost(&merged) } else { 0.0 }
}

impl Planner {
    pub(crate) fn plan(&mut self, stream: &Stream, budget: usize) {
        self.runs.clear();
        self.runs.reserve(MOST_SPLITS + 1);
        self.wasteful.reserve(MOST_SPLITS + 1);
        self.merge_costs.reserve(MOST_SPLITS + 1);
        self.split(stream);
        self.runs.sort_unstable_by_key(|run| run.start);
        self.runs.dedup_by(|next, run| {
            let free = run.shader() == next.shader()
                && run.is_extra() == next.is_extra()
                && merge_cost(run, next) < DRAW_COST * 0.25;
            if free {
                *run = run.join(*next);
            }
            free
        });
        self.merge(budget.max(1));
    }

    /// Makes sure that no run goes on across a slot. That takes at most one more call.
    pub(crate) fn cut_at(&mut self, stream: &Stream, slot: usize) {
        if let Some(index) = self.runs.iter().position(|run| run.slots().start < slot && slot < run.slots().end) {
            let whole = self.runs[index].slots();
            self.runs[index] = stream.summary_within(whole.start..slot);
            self.runs.insert(index + 1, stream.summary_within(slot..whole.end));
        }
    }

    fn split(&mut self, stream: &Stream) {
        self.consider(stream, stream.whole());
        for _ in 0..MOST_SPLITS {
            let Some(Stretch { start, len, .. }) = self.wasteful.pop() else { break };
            self.consider(stream, start..start + len / 2);
            self.consider(stream, start + len / 2..start + len);
        }
        self.runs.extend(self.wasteful.drain().map(|Stretch { start, len, .. }| stream.summary(start..start + len)));
    }

    /// Makes a range a run, or queues it to be split.
    fn consider(&mut self, stream: &Stream, range: Range<usize>) {
        let summary = stream.summary(range.clone());
        if summary.count == 0 {
            return;
        }
        let shader_waste = summary.waste();
        let waste = shader_waste + mixed_text_cost(&summary);
        // One stray instance wastes little here, but would drag a long neighbour into a dearer shader.
        let is_mixed = shader_waste > summary.least_cost * 0.5;
        if summary.count > 1 && (waste > DRAW_COST || is_mixed && waste > DRAW_COST * 0.1) {
            self.wasteful.push(Stretch { waste: waste as u64, start: range.start, len: range.len() });
        } else {
            self.runs.push(summary);
        }
    }

    /// Merges the cheapest pair of neighbours, until the runs fit the budget and each is worth its call.
    fn merge(&mut self, budget: usize) {
        let Self { runs, merge_costs, .. } = self;
        merge_costs.clear();
        merge_costs.extend(runs.windows(2).map(|pair| merge_cost(&pair[0], &pair[1])));
        while let Some((at, &cost)) = merge_costs.iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1)) {
            if cost > DRAW_COST && runs.len() <= budget {
                break;
            }
            let right = runs.remove(at + 1);
            runs[at] = runs[at].join(right);
            merge_costs.remove(at);
            for pair in at.saturating_sub(1)..(at + 1).min(merge_costs.len()) {
                merge_costs[pair] = merge_cost(&runs[pair], &runs[pair + 1]);
            }
        }
        debug_assert!(runs.len() <= budget);
    }
}
