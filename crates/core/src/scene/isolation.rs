//! Groups that fade as one picture.
//!
//! Their rows keep the opacity that they inherit, so that a host which draws nothing off screen still sees them fade. A
//! renderer that does divides that opacity out again.

use std::ops::Range;

use super::{NodeId, Scene};
use crate::{limits, store::table::strength};

/// An isolated node that is neither opaque nor clear.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FadingGroup {
    node: NodeId,
    /// The stretch of the stream that holds it and all under it.
    pub(crate) slots: Range<usize>,
    /// With its ancestors', as a row would hold it.
    pub(crate) opacity: f32,
    /// The index of the fading group that it is in.
    pub(crate) parent: Option<usize>,
}

impl Scene {
    /// Lists the fading groups, and says whether their stretches of the stream have changed.
    pub(super) fn find_fading_groups(&mut self) -> bool {
        if self.plan.isolated.is_empty() && self.plan.fading.is_empty() {
            return false;
        }
        let mut candidates = std::mem::take(&mut self.plan.candidates);
        candidates.extend(self.plan.isolated.iter().filter(|&&id| {
            let resolved = &self.nodes[id].resolved;
            resolved.shown && !resolved.tests_depth && (f32::MIN_POSITIVE..1.0).contains(&self.row_opacity(id))
        }));
        candidates.sort_unstable_by(|&a, &b| self.paint_order(a, b));

        let mut fading = std::mem::take(&mut self.plan.fading);
        let mut has_changed = false;
        let mut count = 0;
        for node in candidates.drain(..) {
            let opacity = self.row_opacity(node);
            let parent = fading[..count].iter().rposition(|outer| self.lineage(node).any(|id| id == outer.node));
            let slots = self.slots_under(node);
            let is_faded_with_parent = parent.is_some_and(|parent| fading[parent].opacity == opacity);
            if count == limits::FADING_GROUPS || slots.is_empty() || is_faded_with_parent {
                continue;
            }
            has_changed |= fading.get(count).is_none_or(|old| old.slots != slots);
            let group = FadingGroup { node, slots, opacity, parent };
            match fading.get_mut(count) {
                Some(old) => *old = group,
                None => fading.push(group),
            }
            count += 1;
        }
        has_changed |= count < fading.len();
        fading.truncate(count);
        self.plan.fading = fading;
        self.plan.candidates = candidates;
        has_changed
    }

    fn row_opacity(&self, id: NodeId) -> f32 {
        let resolved = &self.nodes[id].resolved;
        (strength(resolved.opacity, resolved.tint, 1.0) * 4095.0).round_ties_even() / 4095.0
    }

    fn slots_under(&self, id: NodeId) -> Range<usize> {
        let stream = &self.store.stream;
        let is_before = |other: NodeId| self.paint_order(other, id).is_lt();
        let is_under = |other: NodeId| self.lineage(other).any(|ancestor| ancestor == id);
        let before = stream.neighbours(is_before).earlier;
        let last = stream.neighbours(|other| is_before(other) || is_under(other)).earlier;
        let [start, end] = [before, last].map(|span| span.map_or(0, |span| stream.span(span).slots.end));
        start..end
    }
}
