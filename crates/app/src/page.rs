//! What the showcase and its pages know of each other.

use std::time::Duration;

use hitstop_core::{NodeId, Result};
use hitstop_widgets::{Action, HudFrame};

use crate::{controls::Controls, stage::Stage};

/// The layers that a page may fill. They are emptied when it closes, and its elements go with their nodes.
#[derive(Clone, Copy)]
pub(crate) struct Venue {
    pub(crate) floor: NodeId,
    pub(crate) actors: NodeId,
    pub(crate) ui: NodeId,
}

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
    NextPage,
    ToggleSettings,
    ToggleFeel,
    CycleInspector,
    /// Gives the focus to the first card, or else the first control.
    Focus,
}

pub(crate) trait Page {
    /// Moves its world on. With no controls, it plays itself.
    fn step(
        &mut self,
        stage: &mut Stage,
        controls: Option<&mut Controls>,
        real_dt: Duration,
        world_dt: Duration,
    ) -> Result<()>;

    fn advance(&mut self, stage: &mut Stage, real_dt: Duration) -> HudFrame {
        stage.hud.update(real_dt)
    }

    /// Brings its own nodes up to date, after the HUD's.
    fn draw(&mut self, _stage: &mut Stage) -> Result<()> {
        Ok(())
    }

    fn handle(&mut self, _stage: &mut Stage, _action: &Action) -> Result<()> {
        Ok(())
    }

    fn is_paused(&self) -> bool {
        false
    }
}
