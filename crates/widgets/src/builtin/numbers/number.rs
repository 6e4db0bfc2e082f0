//! One floating number, and how it moves.

use std::f32::consts::TAU;

use hitstop_core::{Pose, Vec2, Vec3};
use hitstop_feel::Moment;

use super::look::NumbersLook;
use crate::{Name, base::Slot};

/// Indices into the theme's kinds. They differ for a critical hit of a kind that has colours of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kinds {
    /// Colours and moves the number.
    pub(super) own: u16,
    /// Scales and punches it.
    pub(super) punched: u16,
}

impl Kinds {
    pub(super) fn only(kind: u16) -> Self {
        Self { own: kind, punched: kind }
    }
}

#[derive(Debug)]
pub(super) struct Number {
    pub(super) life: Life,
    pub(super) world: Vec3,
    pub(super) offset: Vec2,
    pub(super) drift: f32,
    pub(super) has_changed: bool,
    pub(super) slot: Slot,
}

/// What a [`Number`] says.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) amount: f64,
    pub(super) text: Option<Word>,
    pub(super) target: Option<u64>,
    /// How many steps above its target's first number it starts.
    pub(super) stack: u16,
}

/// What floats in place of an amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Word {
    Blocked,
    Staggered,
    Own(Name),
}

/// Numbers that share this move alike, as those of one sweeping blow do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Life {
    pub(super) born: Moment,
    pub(super) kinds: Kinds,
    /// It has ended, and waits only for older numbers to leave the queue.
    pub(super) is_over: bool,
}

/// Where a [`Life`] has got to.
pub(super) struct Progress {
    shift: Vec2,
    /// The share of its own drift that each number has made.
    drifted: f32,
    opacity: f32,
    scale: f32,
}

impl Life {
    #[inline]
    pub(super) fn is_going(self, look: &NumbersLook, now: Moment) -> bool {
        !self.is_over && now < self.born + look.kind(self.kinds.own).life_ms
    }

    /// `None` once it is over. `motion` is 0 under reduced motion.
    #[inline]
    pub(super) fn progress(self, look: &NumbersLook, motion: f32, now: Moment) -> Option<Progress> {
        if !self.is_going(look, now) {
            return None;
        }
        let kind = look.kind(self.kinds.own);
        let age = now.since(self.born).0;
        let lived = age / kind.life_ms.0;
        let wobble =
            if kind.wobble > 0.0 { kind.wobble * (now.phase(self.born, kind.wobble_ms) * TAU).sin() } else { 0.0 };
        Some(Progress {
            shift: Vec2::new(wobble * motion, -kind.rise * kind.ease.at(lived)),
            drifted: kind.drift_ease.at(lived) * motion,
            opacity: (kind.life_ms.0 - age) / kind.fade_ms.0.max(1e-3),
            scale: look.kind(self.kinds.punched).punch.scale(self.born, now, motion),
        })
    }
}

impl Progress {
    #[inline(always)]
    pub(super) fn pose(&self, number: &Number) -> Pose {
        let offset = number.offset + self.shift + Vec2::new(number.drift * self.drifted, 0.0);
        Pose::at_world(number.world, offset).opacity(self.opacity).scale(self.scale)
    }
}
