//! What a number says, and how it moves. Both ways of placing numbers share this.

use std::f32::consts::TAU;

use hitstop_core::{Vec2, Vec3};
use hitstop_feel::{Millis, Moment};

use super::look::NumbersLook;
use crate::{Name, builtin::Importance};

/// Numbers of one style look alike, and may be added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Style {
    /// The theme's kind that colours and moves the number.
    pub(super) kind: u16,
    /// The kind that scales and punches it. It is another for a critical hit that has colours of its own.
    pub(super) punched: u16,
    pub(super) importance: Importance,
    pub(super) is_critical: bool,
}

impl Style {
    pub(super) fn of_kind(kind: u16) -> Self {
        Self { kind, punched: kind, importance: Importance::Normal, is_critical: false }
    }

    /// With the kinds of the same names in another theme.
    pub(super) fn carried(self, old: &NumbersLook, new: &NumbersLook) -> Self {
        let carry = |kind: u16| old.kinds.index_in(kind.into(), &new.kinds) as u16;
        Self { kind: carry(self.kind), punched: carry(self.punched), ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub(super) amount: f64,
    /// What the amount is multiplied by before it is compared with the theme's `sizes`.
    pub(super) weight: f64,
    pub(super) text: Option<Word>,
    pub(super) target: Option<u64>,
}

/// What floats in place of an amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Word {
    Blocked,
    Staggered,
    Own(Name),
}

/// A number that has been sent.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    pub(super) born: Moment,
    pub(super) world: Vec3,
    pub(super) style: Style,
    pub(super) caption: Caption,
}

/// Where a number has got to on its way up.
pub(super) struct Flight {
    pub(super) shift: Vec2,
    /// The share of its own drift that it has made.
    pub(super) drifted: f32,
    pub(super) scale: f32,
}

impl Flight {
    /// `motion` is 0 under reduced motion.
    #[inline]
    pub(super) fn at(look: &NumbersLook, style: Style, motion: f32, born: Moment, now: Moment) -> Self {
        let kind = look.kind(style.kind);
        let lived = now.progress(born, kind.life_ms);
        let wobble = if kind.wobble > 0.0 { kind.wobble * (now.phase(born, kind.wobble_ms) * TAU).sin() } else { 0.0 };
        Self {
            shift: Vec2::new(wobble * motion, -kind.rise * kind.ease.at(lived)),
            drifted: kind.drift_ease.at(lived) * motion,
            scale: look.kind(style.punched).punch.scale(born, now, motion) * look.importance(style.importance).scale,
        }
    }
}

/// From 1 down to 0, over the last `fade` before `ends`.
#[inline]
pub(super) fn fading(ends: Moment, fade: Millis, now: Moment) -> f32 {
    (ends.since(now).0 / fade.0.max(1e-3)).clamp(0.0, 1.0)
}

/// The size of the fight's recent hits: a running geometric mean, so that one huge hit does not shrink all the rest.
#[derive(Debug, Default)]
pub(super) struct Recent {
    mean_log: f64,
    count: u32,
}

impl Recent {
    /// About how many hits it remembers.
    const MEMORY: u32 = 32;

    /// Counts a hit, and gives the [`weight`](Caption::weight) that makes a typical one as large as `typical`.
    pub(super) fn weigh(&mut self, amount: f64, typical: f64) -> f64 {
        if typical <= 0.0 || amount <= 0.0 {
            return 1.0;
        }
        self.count = (self.count + 1).min(Self::MEMORY);
        self.mean_log += (amount.ln() - self.mean_log) / f64::from(self.count);
        typical / self.mean_log.exp()
    }
}
