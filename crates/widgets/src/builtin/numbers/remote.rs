//! How numbers shrink and fade with distance, and while the world hides their targets.

use hitstop_core::{Falloff, Scene, Vec3};
use hitstop_feel::Moment;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    crowd::{Cover, DistanceLook},
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Remoteness {
    pub(super) scale: f32,
    pub(super) opacity: f32,
}

impl Remoteness {
    pub(super) const NONE: Self = Self { scale: 1.0, opacity: 1.0 };
}

/// The enemies that are hidden, or have just been.
#[derive(Debug, Default)]
pub(super) struct Covers {
    covers: FxHashMap<u64, Cover>,
    gone: FxHashSet<u64>,
}

impl Covers {
    pub(super) fn is_empty(&self) -> bool {
        self.covers.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.covers.clear();
        self.gone.clear();
    }

    pub(super) fn set(&mut self, now: Moment, id: u64, is_hidden: bool, look: &DistanceLook) {
        if let Some(cover) = self.covers.get_mut(&id) {
            cover.set(now, is_hidden, look);
        } else if is_hidden && self.covers.len() < limits::ENEMIES {
            self.covers.entry(id).or_default().set(now, true, look);
        }
    }

    /// One that has gone stays hidden until its numbers have gone too. Says whether it is such a one.
    pub(super) fn note_gone(&mut self, id: u64) -> bool {
        self.covers.contains_key(&id) && self.gone.insert(id)
    }

    /// Another enemy has taken an id, or the same has come back.
    pub(super) fn note_present(&mut self, id: u64) {
        if !self.gone.is_empty() && self.gone.remove(&id) {
            self.covers.remove(&id);
        }
    }

    /// Drops those that no number can need. `is_afloat` says whether a target has any.
    pub(super) fn tidy(&mut self, now: Moment, is_afloat: impl Fn(u64) -> bool) {
        for id in self.gone.extract_if(|&id| !is_afloat(id)) {
            self.covers.remove(&id);
        }
        self.covers.retain(|_, cover| cover.is_hidden() || cover.is_changing(now));
    }

    #[inline]
    pub(super) fn opacity(&self, target: Option<u64>, look: &DistanceLook, now: Moment) -> f32 {
        target.and_then(|id| self.covers.get(&id)).map_or(1.0, |cover| cover.opacity(look, now))
    }
}

/// All that decides a number's [`Remoteness`].
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    pub(super) falloff: Falloff,
    pub(super) covers: &'a Covers,
    pub(super) look: &'a DistanceLook,
}

impl Outlook<'_> {
    pub(super) fn of(&self, scene: &Scene, world: Vec3, target: Option<u64>, now: Moment) -> Remoteness {
        let opacity = self.falloff.opacity(scene, world) * self.covers.opacity(target, self.look, now);
        Remoteness { scale: self.falloff.scale(scene, world), opacity }
    }
}
