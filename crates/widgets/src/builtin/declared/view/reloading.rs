//! Carries what is running over to a view that is built again, for another theme, language or seating.

use std::sync::Arc;

use hitstop_core::{Result, Scene, Seat};
use rustc_hash::FxHashMap;

use super::{
    InstanceId, View,
    instance::{Content, Switching},
    playing::{Playing, Role},
};
use crate::{builtin::declared::plan::Part, gauge::Gauge};

/// What makes an instance the same one in two plans.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Identity {
    path: Arc<str>,
    seat: Option<Seat>,
    /// Of the items that it is in.
    serials: Vec<u64>,
}

#[derive(Debug)]
struct Memory {
    visible: Switching,
    states: Vec<(Arc<str>, Switching)>,
    playing: Vec<Playing>,
    /// With its value and its maximum.
    gauge: Option<(Gauge, f64, f64)>,
    focusers: Vec<Seat>,
}

#[derive(Debug, Default)]
pub(super) struct Memories {
    all: FxHashMap<Identity, Memory>,
    focus: Vec<(Seat, InstanceId)>,
}

impl View {
    /// Has the instances of some seats start afresh when it is built again.
    pub(in crate::builtin::declared) fn forget(&mut self, is_chosen: impl Fn(Option<Seat>) -> bool) {
        for instance in self.instances.values_mut().filter(|instance| is_chosen(instance.site.seat)) {
            instance.is_live = false;
        }
    }

    pub(super) fn remember(&self, scene: &Scene) -> Memories {
        let mut memories = Memories::default();
        for (id, instance) in self.instances.iter().filter(|(_, instance)| instance.is_live) {
            let names = self.plan.parts[instance.part].states.iter().map(|state| state.name.clone());
            let memory = Memory {
                visible: instance.visible,
                states: names.zip(instance.states.iter().copied()).collect(),
                playing: instance.playing.clone(),
                gauge: if let Content::Level(filling) = &instance.content {
                    Some((filling.gauge, filling.value, filling.max))
                } else {
                    None
                },
                focusers: Seat::all().filter(|&seat| scene.focus_of(seat) == Some(instance.nodes.own)).collect(),
            };
            memories.all.insert(self.identity(id), memory);
        }
        memories
    }

    /// For an instance that has just been made.
    pub(super) fn recall(&mut self, id: InstanceId, part: &Part) {
        if self.memories.all.is_empty() {
            return;
        }
        let Some(memory) = self.memories.all.remove(&self.identity(id)) else { return };
        let instance = &mut self.instances[id];
        instance.is_remembered = true;
        instance.visible = memory.visible;
        for (switching, state) in instance.states.iter_mut().zip(&part.states) {
            if let Some((_, before)) = memory.states.iter().find(|(name, _)| *name == state.name) {
                *switching = *before;
            }
        }
        if let (Content::Level(filling), Some((gauge, value, max))) = (&mut instance.content, memory.gauge) {
            filling.gauge = gauge;
            filling.value = value;
            filling.max = max;
        }
        instance.playing = memory.playing;
        for playing in instance.playing.iter_mut().filter(|playing| matches!(playing.role, Role::Loop(_))) {
            playing.role = Role::Remembered;
        }
        let beats: Vec<_> = instance.playing.iter().filter_map(Playing::next_beat).collect();
        for due in beats {
            self.disturb_at(due, id);
        }
        self.memories.focus.extend(memory.focusers.into_iter().map(|seat| (seat, id)));
    }

    /// The last part of building.
    pub(super) fn restore_focus(&mut self, scene: &mut Scene) -> Result<()> {
        for (seat, id) in std::mem::take(&mut self.memories).focus {
            if let Some(instance) =
                self.instances.get(id).filter(|instance| instance.is_live && instance.button.is_some())
            {
                scene.settle();
                scene.set_focus_of(seat, Some(instance.nodes.own))?;
            }
        }
        Ok(())
    }

    fn identity(&self, id: InstanceId) -> Identity {
        let instance = &self.instances[id];
        let rows = std::iter::successors(instance.site.row, |&row| self.rows[row].outer);
        Identity {
            path: self.plan.parts[instance.part].path.clone(),
            seat: instance.site.seat,
            serials: rows.map(|row| self.rows[row].serial).collect(),
        }
    }
}
