//! A number on its way somewhere, on an ease or a spring.

use hitstop_core::Vec2;
use hitstop_feel::{Moment, Spring, Tween};

use crate::builtin::declared::plan::Curve;

#[derive(Clone, Copy, Debug)]
pub(super) enum Glide {
    Eased(Tween),
    Sprung(Spring),
}

impl Glide {
    pub(super) fn new(curve: Curve, now: Moment, from: f32, to: f32) -> Self {
        match curve {
            Curve::Eased(length, ease) => {
                let mut tween = Tween::resting(from);
                tween.go(now, to, length, ease);
                Self::Eased(tween)
            }
            Curve::Sprung(mut spring) => {
                spring.jump(from);
                spring.go(now, to);
                Self::Sprung(spring)
            }
        }
    }

    /// A spring keeps its speed.
    pub(super) fn redirected(self, curve: Curve, now: Moment, to: f32) -> Self {
        match (self, curve) {
            (Self::Sprung(mut spring), Curve::Sprung(_)) if now < spring.end() => {
                spring.go(now, to);
                Self::Sprung(spring)
            }
            _ => Self::new(curve, now, self.at(now), to),
        }
    }

    pub(super) fn at(&self, now: Moment) -> f32 {
        match self {
            Self::Eased(tween) => tween.at(now),
            Self::Sprung(spring) => spring.at(now),
        }
    }

    pub(super) fn is_over(&self, now: Moment) -> bool {
        now >= match self {
            Self::Eased(tween) => tween.end(),
            Self::Sprung(spring) => spring.end(),
        }
    }
}

/// How far an item is from the place that its list gives it.
#[derive(Debug, Default)]
pub(super) struct Drift {
    pub(super) target: Vec2,
    /// It has been given a place clear of the others.
    pub(super) is_placed: bool,
    glides: Option<[Glide; 2]>,
}

impl Drift {
    pub(super) fn at(&self, now: Moment) -> Vec2 {
        self.glides.map_or(self.target, |glides| glides.map(|glide| glide.at(now)).into())
    }

    pub(super) fn is_moving(&self, now: Moment) -> bool {
        self.glides.is_some_and(|glides| glides.iter().any(|glide| !glide.is_over(now)))
    }

    /// Puts it further off at once, to make its way back.
    pub(super) fn displace(&mut self, curve: Curve, now: Moment, by: Vec2) {
        let from = self.at(now) + by;
        self.glides = Some([0, 1].map(|axis| Glide::new(curve, now, from[axis], self.target[axis])));
    }

    /// With no curve it is there at once.
    pub(super) fn head_for(&mut self, curve: Option<Curve>, now: Moment, target: Vec2) {
        let glide = |curve, axis: usize| match self.glides {
            Some(glides) => glides[axis].redirected(curve, now, target[axis]),
            None => Glide::new(curve, now, self.target[axis], target[axis]),
        };
        self.glides = curve.map(|curve| [0, 1].map(|axis| glide(curve, axis)));
        self.target = target;
    }
}
