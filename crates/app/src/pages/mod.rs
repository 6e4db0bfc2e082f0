//! The showcase's pages.

mod chrome;
mod gallery;
mod settings;
mod stress;

use std::time::Duration;

pub(crate) use chrome::{Chrome, Hint, Status};
pub(crate) use gallery::Gallery;
use hitstop_core::{NodeId, Result};
use hitstop_widgets::{Event, HudFrame, Playback, Script};
pub(crate) use settings::{Choices, SettingsMenu};

use crate::{
    arena::Arena,
    page::{Page, PageKind, Turn},
    stage::Stage,
};

pub(crate) fn open(kind: PageKind, stage: &mut Stage, layer: NodeId, script: Option<&Script>) -> Result<Box<dyn Page>> {
    Ok(match kind {
        PageKind::Arena => Box::new(Arena::new(stage, layer, 1)),
        PageKind::Gallery => Box::new(Gallery::new(stage, layer)?),
        PageKind::Stress => Box::new(stress::Stress::new(stage, layer)?),
        PageKind::Script => {
            stage.send(Event::camera([640.0, 360.0], 1.0));
            let script = script.cloned().unwrap_or_default();
            Box::new(Replay { playback: script.play(), script })
        }
    })
}

/// Clears what another script has left.
pub(crate) fn replay(stage: &mut Stage, script: Script) -> Box<dyn Page> {
    rewind(stage);
    Box::new(Replay { playback: script.play(), script })
}

fn rewind(stage: &mut Stage) {
    let camera = Event::camera([640.0, 360.0], 1.0);
    for event in [Event::reset(), Event::visible(true), Event::strip_interactive(true), camera] {
        stage.send(event);
    }
}

/// A fight script, over and over.
struct Replay {
    script: Script,
    playback: Playback,
}

impl Page for Replay {
    fn step(&mut self, stage: &mut Stage, _: Turn) -> Result<()> {
        if self.playback.time() > self.script.duration() + Duration::from_secs(4) {
            rewind(stage);
            self.playback = self.script.play();
        }
        Ok(())
    }

    fn advance(&mut self, stage: &mut Stage, real_dt: Duration) -> HudFrame {
        self.playback.update(&mut stage.hud, real_dt)
    }
}
