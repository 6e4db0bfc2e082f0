//! The nodes of a plan, kept in line with the values.
//!
//! Work goes in two kinds of pass. A *step* has each instance whose values have changed *decide*: read them, switch its
//! states and start its animations. That happens at the moment of the change, whatever the frame rate. Once a frame,
//! the instances that have changed or are moving then *draw*.

mod apart;
mod building;
mod buttons;
mod drawing;
mod flashing;
mod focus;
mod following;
mod glide;
mod instance;
mod playing;
mod presence;
mod reading;
mod reloading;
mod rows;
mod speech;
mod spelling;

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use hitstop_core::{Camera, NodeId, Rect, Result, Seat, Vec2, limits::SEATS};
use hitstop_feel::Moment;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use self::{
    flashing::{Cover, Glare},
    focus::Claim,
    instance::Instance,
    reloading::Memories,
    rows::Row,
};
use super::{
    plan::Plan,
    values::{Address, Facts, Store},
};
use crate::{Context, crowd::Players};

slotmap::new_key_type! {
    struct InstanceId;
    struct RowId;
}

/// All that an instance can reach.
pub(super) struct Stage<'a, 'b> {
    pub(super) context: &'a mut Context<'b>,
    pub(super) plan: &'a Plan,
    pub(super) store: &'a Store,
    pub(super) facts: &'a Facts,
    pub(super) players: &'a Players,
    /// On the UI's clock. In a step that catches up, it is before the context's.
    pub(super) now: Moment,
}

#[derive(Debug, Default)]
pub(super) struct View {
    /// The one that it was built from.
    plan: Arc<Plan>,
    instances: SlotMap<InstanceId, Instance>,
    rows: SlotMap<RowId, Row>,
    roots: Vec<InstanceId>,
    /// For each value and seat.
    readers: Vec<Vec<InstanceId>>,
    camera_readers: Vec<InstanceId>,
    buttons: FxHashMap<NodeId, InstanceId>,
    /// By their parts, so that each decides before those inside it.
    undecided: BinaryHeap<Reverse<(usize, InstanceId)>>,
    deadlines: BinaryHeap<Reverse<(Moment, InstanceId)>>,
    undrawn: Vec<InstanceId>,
    /// A layout or a parent may change their size.
    gauges: Vec<InstanceId>,
    /// As of the last step, with the canvas's size.
    camera: (Option<Camera>, Vec2),
    /// A host gives its camera after the update, so one more is needed to see where that stops.
    has_camera_moved: bool,
    /// It has moved since the last frame was drawn.
    is_camera_new: bool,
    glare: Glare,
    /// For each part: how many of its instances this step has measured, and what the last covered.
    measured: FxHashMap<usize, (usize, Option<Cover>)>,
    /// What has asked for the focus in this step.
    claims: Vec<Claim>,
    /// What was running, while the view is built again.
    memories: Memories,
    scratch: String,
    /// By the items of the list that is being kept apart.
    taken: Vec<Rect>,
}

impl View {
    pub(super) fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    pub(super) fn has_undecided(&self) -> bool {
        !self.undecided.is_empty()
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.undrawn.is_empty() && self.undecided.is_empty() && self.deadlines.is_empty() && !self.has_camera_moved
    }

    pub(super) fn next_deadline(&self) -> Option<Moment> {
        self.deadlines.peek().map(|&Reverse((due, _))| due)
    }

    /// One that fails does not stop the others.
    pub(super) fn step(&mut self, stage: &mut Stage) -> Result<()> {
        for &address in stage.store.changed() {
            for nth in 0..self.readers[Self::slot_of(address)].len() {
                self.disturb(self.readers[Self::slot_of(address)][nth]);
            }
        }
        while let Some(&Reverse((due, id))) = self.deadlines.peek()
            && due <= stage.now
        {
            self.deadlines.pop();
            self.disturb(id);
        }
        self.follow_camera(stage);

        let mut outcome = Ok(());
        while let Some(Reverse((_, id))) = self.undecided.pop() {
            if let Some(instance) = self.instances.get_mut(id) {
                instance.is_undecided = false;
                outcome = outcome.and(self.decide(id, stage));
            }
        }
        self.measured.clear();
        outcome.and(self.settle_claims(stage))
    }

    fn follow_camera(&mut self, stage: &Stage) {
        if self.camera_readers.is_empty() {
            return;
        }
        let scene = stage.context.scene();
        let camera = (scene.camera(), scene.canvas_size());
        if std::mem::replace(&mut self.camera, camera) != camera {
            for nth in 0..self.camera_readers.len() {
                let id = self.camera_readers[nth];
                self.has_camera_moved |= self.instances[id].is_live;
                self.is_camera_new = true;
                self.disturb(id);
            }
        }
    }

    fn slot_of(address: Address) -> usize {
        address.index * SEATS + address.seat.index()
    }

    /// Has an instance decide in this step, or in the next. It may have gone.
    fn disturb(&mut self, id: InstanceId) {
        if let Some(instance) = self.instances.get_mut(id)
            && !std::mem::replace(&mut instance.is_undecided, true)
        {
            self.undecided.push(Reverse((instance.part, id)));
        }
    }

    fn disturb_at(&mut self, due: Moment, id: InstanceId) {
        self.deadlines.push(Reverse((due, id)));
    }

    /// Has an instance draw in this frame.
    fn redraw(&mut self, id: InstanceId) {
        if !std::mem::replace(&mut self.instances[id].is_undrawn, true) {
            self.undrawn.push(id);
        }
    }

    fn seat_of(&self, id: InstanceId) -> Seat {
        self.instances[id].site.seat.unwrap_or_default()
    }
}
