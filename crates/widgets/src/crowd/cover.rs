//! Labels that fade while the world hides their enemy.

use hitstop_feel::{Ease, Moment, Tween};

use super::DistanceLook;

/// How far an enemy is hidden, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cover(Tween);

impl Default for Cover {
    fn default() -> Self {
        Self::resting(false)
    }
}

impl Cover {
    pub(crate) fn resting(is_hidden: bool) -> Self {
        Self(Tween::resting(is_hidden.into()))
    }

    /// Says whether that is a change.
    pub(crate) fn set(&mut self, now: Moment, is_hidden: bool, look: &DistanceLook) -> bool {
        let differs = self.is_hidden() != is_hidden;
        if differs {
            self.0.go(now, is_hidden.into(), look.hide_ms, Ease::LINEAR);
        }
        differs
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.0.target() == 1.0
    }

    #[inline]
    pub(crate) fn is_changing(&self, now: Moment) -> bool {
        now < self.0.end()
    }

    #[inline]
    pub(crate) fn opacity(&self, look: &DistanceLook, now: Moment) -> f32 {
        1.0 + (look.hidden - 1.0) * self.0.at(now)
    }
}
