//! Knowing when an update would change nothing.

use hitstop_core::{Camera, Rect, Vec2};

use super::Hud;
use crate::{Clock, base::picture_step, theme::look::HudLook};

/// What elements read that a host can change without telling the HUD.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Surroundings {
    room: Room,
    pointer: Option<Vec2>,
    /// While a tooltip may be following something on the screen.
    stage: Option<Rect>,
    /// While a tooltip, or an element that a pause has frozen, may be following something in the world.
    camera: Option<Camera>,
}

/// What elements are laid out for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Room {
    canvas: Vec2,
    /// The canvas, within the safe area.
    stage: Vec2,
    font_revision: u64,
    picture_step: i32,
}

impl Hud {
    /// Whether nothing is moving or waiting to, and the scene is as it was last prepared. In a pause, what has stopped
    /// with its clock is at rest, and so are the bars of a hidden HUD. Until the next event, input or resize, a host
    /// need neither update nor redraw.
    ///
    /// One that has stopped updating should leave that time out of its next [`update`](Self::update), or the event that
    /// woke it will be over before it is seen.
    pub fn is_at_rest(&self) -> bool {
        !self.scene().needs_redraw()
            && !self.scene().has_events()
            && self.backstage.impacts.is_at_rest(self.ui_now())
            && self.are_elements_still()
            && self.surroundings() == self.drawn_in
    }

    fn are_elements_still(&self) -> bool {
        self.living().all(|(entry, element)| {
            let cannot_be_seen_moving = match entry.clock {
                Clock::Ui => entry.hides_with_hud && !self.backstage.is_visible,
                Clock::Game | Clock::World => self.backstage.clocks.is_paused,
            };
            element.is_at_rest() && !entry.is_touched || self.is_drawn && cannot_be_seen_moving
        })
    }

    /// Has every element ticked if the room that it has, or the fonts, have changed.
    pub(super) fn follow_surroundings(&mut self) {
        if self.room() != self.drawn_in.room {
            if self.seats.parts() > 1 || self.skin().of::<HudLook>().full_width > 0.0 {
                self.apply_skin();
            }
            self.backstage.scene.settle();
            for entry in &mut self.elements.entries {
                entry.is_touched = true;
            }
        }
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        let pointer = self.scene().pointer();
        let mut surroundings = Surroundings { room: self.room(), pointer, stage: None, camera: None };
        if self.backstage.is_pointed_at() {
            surroundings.stage = self.scene().node(self.layers.stage()).ok().map(|stage| stage.bounds());
        }
        if pointer.is_some() || self.was_moving {
            surroundings.camera = self.hosts_camera;
        }
        surroundings
    }

    fn room(&self) -> Room {
        let scene = self.scene();
        let stage = scene.node(self.layers.stage()).map_or(Vec2::ZERO, |stage| stage.size());
        Room {
            canvas: scene.canvas_size(),
            stage,
            font_revision: scene.font_revision(),
            picture_step: picture_step(scene, self.skin()),
        }
    }
}
