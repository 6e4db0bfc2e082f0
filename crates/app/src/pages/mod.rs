//! The showcase's pages.

mod chrome;
mod gallery;
mod settings;
mod stress;

use std::time::Duration;

pub(crate) use chrome::Chrome;
use hitstop_core::Result;
use hitstop_widgets::{Event, HudFrame, Playback, Script};
pub(crate) use settings::SettingsMenu;

use crate::{
    arena::Arena,
    controls::Controls,
    page::{Page, PageKind, Venue},
    stage::Stage,
};

pub(crate) fn open(kind: PageKind, stage: &mut Stage, venue: Venue, script: Option<&Script>) -> Result<Box<dyn Page>> {
    stage.send(Event::camera([640.0, 360.0], 1.0));
    Ok(match kind {
        PageKind::Arena => Box::new(Arena::new(stage, venue)?),
        PageKind::Gallery => Box::new(gallery::Gallery::new(stage, venue)?),
        PageKind::Stress => Box::new(stress::Stress::new(stage, venue)?),
        PageKind::Script => {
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
    fn step(&mut self, stage: &mut Stage, _: Option<&mut Controls>, _: Duration, _: Duration) -> Result<()> {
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
