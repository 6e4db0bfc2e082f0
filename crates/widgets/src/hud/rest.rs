//! Knowing when an update would change nothing.

use hitstop_core::{Camera, Rect, Vec2};

use super::{Clock, Hud, Widgets};
use crate::Widget;

/// What the widgets read that a host can change without telling the HUD.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Surroundings {
    pub(super) canvas: Vec2,
    pub(super) font_revision: u64,
    pointer: Option<Vec2>,
    /// While a tooltip may be following something on the screen.
    stage: Option<Rect>,
    /// While a tooltip or a telegraph may be following something in the world.
    camera: Option<Camera>,
}

impl Hud {
    /// Whether nothing is moving or waiting to, and the scene is as it was last prepared. In a pause, what has stopped
    /// with the game clock is at rest, and so are the bars of a hidden HUD. Until the next event, input or resize, a host need neither update nor redraw.
    /// One that has stopped updating should leave that time out of its next [`update`](Self::update), or the event that
    /// woke it will be over before it is seen.
    pub fn is_at_rest(&self) -> bool {
        let is_game_frozen = self.is_paused && self.is_drawn;
        let is_unseen = !self.is_visible && self.is_drawn;
        let mut are_widgets_still = true;
        each_widget!(&self.widgets, |widget, clock| {
            are_widgets_still &= widget.is_at_rest() || if clock == Clock::Game { is_game_frozen } else { is_unseen };
        });
        are_widgets_still
            && self.effects.is_feel_at_rest(self.ui_now)
            && (is_game_frozen || self.effects.are_sprites_at_rest(&self.skin, self.game_now))
            && self.surroundings() == self.drawn_in
            && !self.scene.has_events()
            && !self.scene.needs_redraw()
    }

    pub(super) fn surroundings(&self) -> Surroundings {
        let pointer = self.scene.pointer();
        let may_show_a_tooltip = pointer.is_some() || self.scene.focus().is_some();
        Surroundings {
            canvas: self.scene.canvas_size(),
            font_revision: self.scene.font_revision(),
            pointer,
            stage: self.scene.node(self.stage).ok().filter(|_| may_show_a_tooltip).map(|stage| stage.bounds()),
            camera: self.hosts_camera.filter(|_| pointer.is_some() || !self.widgets.telegraphs.is_at_rest()),
        }
    }
}
