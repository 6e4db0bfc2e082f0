//! The place that one plate has been given in a crowd, and how it gets there.

use hitstop_core::{Rect, Vec2};
use hitstop_feel::{Ease, Millis, Moment, Tween};

use crate::crowd::{Course, DeclutterLook, Duck, Glide};

/// How much of a plate there is room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Nothing,
    /// With its posture, stars and mark, but with no name or statuses.
    Bar,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Berth {
    pub(super) detail: Detail,
    /// From where the plate would be with no crowd. It is in the plate's own units, which shrink with distance.
    pub(super) shift: Glide,
    pub(super) duck: Duck,
    bar_opacity: Tween,
    details_opacity: Tween,
    /// Until then it moves only if it has to, and shows no more.
    pub(super) held_until: Moment,
    /// From the nearest player, as it was when it last changed by much.
    pub(super) distance: f32,
    pub(super) course: Course,
    /// What it covers at its detail, from its enemy and before its shift, on the canvas.
    pub(super) extent: Rect,
    /// How far it had shrunk then.
    pub(super) scale: f32,
}

/// A [`Berth`] at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stance {
    pub(super) shift: Vec2,
    pub(super) opacity: f32,
    /// How far its name and statuses have unfolded, from 0 to 1.
    pub(super) details: f32,
    /// What is left of it while the world hides its enemy. It is a part of `opacity`.
    pub(super) exposure: f32,
}

impl Stance {
    pub(super) const HOME: Self = Self { shift: Vec2::ZERO, opacity: 1.0, details: 1.0, exposure: 1.0 };
}

impl Berth {
    /// Already there.
    pub(super) fn new(shift: Vec2, detail: Detail, look: &DeclutterLook) -> Self {
        Self {
            detail,
            shift: Glide::resting(shift, look.glide_hertz),
            duck: Duck::NONE,
            bar_opacity: Tween::resting(f32::from(detail >= Detail::Bar)),
            details_opacity: Tween::resting(f32::from(detail == Detail::Full)),
            held_until: Moment::LONG_AGO,
            distance: f32::INFINITY,
            course: Course::default(),
            extent: Rect::default(),
            scale: 1.0,
        }
    }

    pub(super) fn set_detail(&mut self, now: Moment, detail: Detail, fade: Millis) {
        self.detail = detail;
        for (opacity, is_shown) in
            [(&mut self.bar_opacity, detail >= Detail::Bar), (&mut self.details_opacity, detail == Detail::Full)]
        {
            if opacity.target() != f32::from(is_shown) {
                opacity.go(now, f32::from(is_shown), fade, Ease::LINEAR);
            }
        }
    }

    /// One that cannot be seen need not glide.
    pub(super) fn move_to(&mut self, now: Moment, shift: Vec2, look: &DeclutterLook) {
        if self.bar_opacity.at(now) == 0.0 {
            self.shift = Glide::resting(shift, look.glide_hertz);
        } else {
            self.shift.go(now, shift);
        }
    }

    /// Is at once where it was going.
    pub(super) fn arrive(&mut self, look: &DeclutterLook) {
        let Self { held_until, distance, extent, scale, .. } = *self;
        *self = Self { held_until, distance, extent, scale, ..Self::new(self.shift.target(), self.detail, look) };
    }

    #[inline]
    pub(super) fn at(&self, now: Moment) -> Stance {
        let ducked = self.duck.opacity(now);
        Stance {
            shift: self.shift.at(now),
            opacity: self.bar_opacity.at(now) * ducked,
            details: self.details_opacity.at(now),
            exposure: 1.0,
        }
    }

    #[inline]
    pub(super) fn is_moving(&self, now: Moment) -> bool {
        self.shift.is_moving(now)
            || self.duck.is_going(now)
            || now < self.bar_opacity.end()
            || now < self.details_opacity.end()
    }
}

/// An optional [`Berth`] that takes no memory until it is first used, and then keeps it.
#[derive(Debug, Default)]
pub(super) struct BerthCell(Option<Box<Option<Berth>>>);

impl BerthCell {
    #[inline]
    pub(super) fn get(&self) -> Option<&Berth> {
        self.0.as_deref()?.as_ref()
    }

    pub(super) fn get_mut(&mut self) -> Option<&mut Berth> {
        self.0.as_deref_mut()?.as_mut()
    }

    pub(super) fn get_or_insert_with(&mut self, new: impl FnOnce() -> Berth) -> &mut Berth {
        self.0.get_or_insert_default().get_or_insert_with(new)
    }

    pub(super) fn take(&mut self) -> Option<Berth> {
        self.0.as_deref_mut()?.take()
    }
}
