//! How one card moves.

use hitstop_core::Vec2;
use hitstop_feel::{Moment, Spring};

use super::look::StripLook;

/// Where a card is, or is going.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CardPose {
    /// From the middle of the strip's edge. Its x points away from that edge.
    pub(super) center: Vec2,
    pub(super) scale: f32,
    pub(super) turn: f32,
    /// How its face leans to the pointer.
    pub(super) tilt: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Springs {
    pub(super) x: Spring,
    pub(super) y: Spring,
    scale: Spring,
    pub(super) turn: Spring,
    tilt_x: Spring,
    tilt_y: Spring,
}

impl Springs {
    pub(super) fn resting(look: &StripLook, pose: CardPose) -> Self {
        let spring = |value| Spring::new(value, look.spring.hertz, look.spring.damping);
        Self {
            x: spring(pose.center.x),
            y: spring(pose.center.y),
            scale: spring(pose.scale),
            turn: Spring::new(pose.turn, look.jiggle.hertz, look.jiggle.damping),
            tilt_x: spring(pose.tilt.x),
            tilt_y: spring(pose.tilt.y),
        }
    }

    pub(super) fn at(&self, now: Moment) -> CardPose {
        self.read(|spring| spring.at(now))
    }

    pub(super) fn target(&self) -> CardPose {
        self.read(|spring| spring.target())
    }

    pub(super) fn is_settled(&self, now: Moment) -> bool {
        [&self.x, &self.y, &self.scale, &self.turn, &self.tilt_x, &self.tilt_y].iter().all(|spring| now >= spring.end())
    }

    /// Sets off for a pose. The centre of a card that `is_held` gets there at once.
    pub(super) fn go(&mut self, now: Moment, pose: CardPose, is_held: bool) {
        if is_held {
            self.x.jump(pose.center.x);
            self.y.jump(pose.center.y);
        }
        for (spring, target) in [
            (&mut self.x, pose.center.x),
            (&mut self.y, pose.center.y),
            (&mut self.scale, pose.scale),
            (&mut self.turn, pose.turn),
            (&mut self.tilt_x, pose.tilt.x),
            (&mut self.tilt_y, pose.tilt.y),
        ] {
            if spring.target() != target {
                spring.go(now, target);
            }
        }
    }

    fn read(&self, value: impl Fn(&Spring) -> f32) -> CardPose {
        CardPose {
            center: Vec2::new(value(&self.x), value(&self.y)),
            scale: value(&self.scale),
            turn: value(&self.turn),
            tilt: Vec2::new(value(&self.tilt_x), value(&self.tilt_y)),
        }
    }
}
