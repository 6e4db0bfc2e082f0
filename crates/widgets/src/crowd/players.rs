//! Where the players are, for what must not cover them.

use hitstop_core::{Falloff, Rect, Scene, Seat, Vec3, limits::SEATS};

use super::{DeclutterLook, DistanceLook};
use crate::{Event, WorldPos, event::Kind};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Players([Option<Vec3>; SEATS]);

impl Players {
    /// `None` forgets the player, and NaN is ignored.
    pub(crate) fn set(&mut self, seat: Seat, pos: Option<WorldPos>) {
        let known = &mut self.0[seat.index()];
        *known = pos.and_then(|pos| pos.finite().or(*known));
    }

    /// Follows `player` and `leave` events.
    pub(crate) fn follow(&mut self, event: &Event) {
        match &event.kind {
            Kind::Player(player) => self.set(event.seat(), Some(player.pos)),
            Kind::Leave(_) => self.set(event.seat(), None),
            _ => {}
        }
    }

    /// How labels shrink and fade. Whatever is no further than the first player is at full size, in any units.
    pub(crate) fn falloff(&self, scene: &Scene, look: &DistanceLook) -> Falloff {
        let player = self.0.into_iter().flatten().next().and_then(|player| scene.depth(player));
        let full = look.full_within.max(player.unwrap_or(0.0));
        Falloff::new(full, look.smallest).fading(full * look.fade_from, full * look.fade_to, look.faintest)
    }

    /// The room of each that is in view, on the canvas.
    pub(crate) fn rooms(&self, scene: &Scene, look: &DeclutterLook) -> [Option<Rect>; SEATS] {
        // The player is part of the world, which the UI scale does not enlarge.
        let shrunk = scene.canvas_size().y / scene.world_size().y;
        let room = Rect::centered(look.player.size * shrunk).moved(look.player.offset * shrunk);
        self.0.map(|player| Some(room.moved(scene.project(player?)?)).filter(|_| room.size().min_element() > 0.0))
    }
}
