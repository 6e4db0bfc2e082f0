//! Gives the focus to a menu that opens, and to the neighbour of an item that goes.

use hitstop_core::{NodeId, Result, Seat};

use super::{InstanceId, Stage, View};

#[derive(Clone, Copy, Debug)]
pub(super) enum Claim {
    /// It has appeared, and is `modal` or has `autofocus`.
    Within(InstanceId),
    /// The item that had a seat's focus has gone from this place.
    Beside { list: InstanceId, place: usize, seat: Seat },
}

impl View {
    /// At the end of a step, when all that will show does.
    pub(super) fn settle_claims(&mut self, stage: &mut Stage) -> Result<()> {
        for claim in std::mem::take(&mut self.claims) {
            let (Claim::Within(id) | Claim::Beside { list: id, .. }) = claim;
            let Some(instance) = self.instances.get(id).filter(|instance| instance.is_live) else { continue };
            let scene = stage.context.scene_mut();
            let (seat, wanted) = match claim {
                Claim::Within(_) => {
                    let (own, seat) = (instance.nodes.own, self.seat_of(id));
                    if self.plan.parts[instance.part].is_modal {
                        scene.set_modal(own)?;
                    }
                    let has_it = scene.focus_of(seat).is_some_and(|node| scene.lineage(node).any(|node| node == own));
                    (seat, self.first_focusable(id).filter(|_| !has_it))
                }
                Claim::Beside { place, seat, .. } => {
                    let staying = instance.rows.iter().map(|&row| &self.rows[row]).filter(|row| !row.is_leaving);
                    let nearest = staying.min_by_key(|row| row.place.abs_diff(place));
                    (seat, nearest.and_then(|row| self.first_focusable(row.root)))
                }
            };
            if wanted.is_some() {
                scene.settle();
                scene.set_focus_of(seat, wanted)?;
            }
        }
        Ok(())
    }

    fn first_focusable(&self, id: InstanceId) -> Option<NodeId> {
        let instance = self.instances.get(id).filter(|instance| instance.is_live)?;
        if self.plan.parts[instance.part].button.as_ref().is_some_and(|button| button.is_focusable) {
            return Some(instance.nodes.own);
        }
        (0..self.count_inside(id)).find_map(|nth| self.first_focusable(self.inside(id, nth)))
    }
}
