//! The edge that the cards lie along. They are laid out with x pointing away from it and y along it.

use hitstop_core::{Vec2, anchor};

use super::look::StripLook;
use crate::Skin;

/// In the strip's parent, with all mirroring done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rail {
    pub(super) inward: Vec2,
    /// From the first card to the last.
    pub(super) along: Vec2,
    /// The middle of the rail, and how far it is moved from there.
    pub(super) anchor: Vec2,
    pub(super) position: Vec2,
    /// Where on it the cards gather, from 0 at the first one's end to 1.
    pub(super) align: f32,
}

impl Rail {
    pub(super) fn of(skin: &Skin) -> Self {
        let look = skin.of::<StripLook>();
        let mut from_middle = look.anchor - 0.5;
        // An anchor that is not on the side of a stated edge is that edge's middle.
        if from_middle.dot(look.inward()) >= 0.0 && look.anchor != anchor::CENTER {
            from_middle = look.inward() * -0.5;
        }
        let from_middle = from_middle * skin.mirror();
        let inward = look.inward() * skin.mirror();
        let along = if inward.x == 0.0 { Vec2::X * skin.facing(look.mirror) } else { Vec2::Y };
        Self {
            inward,
            along,
            anchor: 0.5 + from_middle * inward.abs(),
            position: look.position * skin.mirror(),
            align: 0.5 + from_middle.dot(along),
        }
    }

    pub(super) fn is_upright(&self) -> bool {
        self.inward.y == 0.0
    }

    pub(super) fn to_screen(self, place: Vec2) -> Vec2 {
        self.inward * place.x + self.along * place.y
    }

    pub(super) fn to_rail(self, offset: Vec2) -> Vec2 {
        Vec2::new(offset.dot(self.inward), offset.dot(self.along))
    }

    /// −1 if a turn on the rail is the other way on the screen.
    pub(super) fn handedness(&self) -> f32 {
        self.inward.perp_dot(self.along)
    }
}
