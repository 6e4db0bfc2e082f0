//! What the showcase and its pages know of each other.

use std::time::Duration;

use hitstop_core::{Result, Seat, Vec2};
use hitstop_widgets::{Action, Hud, HudFrame};

use crate::{controls::Controls, stage::Stage, world::Mesh};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PageKind {
    Arena,
    Gallery,
    Stress,
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Open(PageKind),
    ToggleSettings,
    ToggleFeel,
    NextTheme,
    CycleInspector,
    /// Gives a player's focus to their first card, or else to the first control.
    Focus(Seat),
}

/// What a page is told in each frame.
pub(crate) struct Turn<'a> {
    /// One for each player.
    pub(crate) controls: &'a mut [Controls],
    /// Nobody is at them, so the page plays itself.
    pub(crate) is_left_alone: bool,
    pub(crate) real_dt: Duration,
    pub(crate) world_dt: Duration,
}

/// Its nodes go in a layer that is emptied when it closes, and its elements go with their nodes.
pub(crate) trait Page {
    /// Moves its world on, unless the settings are open.
    fn step(&mut self, stage: &mut Stage, turn: Turn) -> Result<()>;

    /// Fits its camera and its own nodes to the window, the theme and the language. `top` is what the tabs cover.
    fn arrange(&mut self, _stage: &mut Stage, _top: f32) -> Result<()> {
        Ok(())
    }

    fn advance(&mut self, stage: &mut Stage, real_dt: Duration) -> HudFrame {
        stage.hud.update(real_dt)
    }

    fn paint(&self, _hud: &Hud, _mesh: &mut Mesh) {}

    fn handle(&mut self, _stage: &mut Stage, _seat: Seat, _action: &Action, _controls: &mut [Controls]) -> Result<()> {
        Ok(())
    }

    /// What its own panels cover at a canvas's right and bottom, for the HUD to keep clear of.
    fn covers(&self, _canvas: Vec2) -> Vec2 {
        Vec2::ZERO
    }

    /// TOML that it lays over the theme.
    fn theme_changes(&self) -> &str {
        ""
    }

    fn is_paused(&self) -> bool {
        false
    }
}
