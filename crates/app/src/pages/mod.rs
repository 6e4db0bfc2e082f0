//! The showcase's pages.

mod chrome;
mod gallery;
mod settings;
mod stress;

use std::time::Duration;

pub(crate) use chrome::Chrome;
use hitstop_core::{NodeId, Result};
use hitstop_widgets::{Action, Event, HudFrame, Playback, Script, Widget};
pub(crate) use settings::SettingsMenu;

use crate::{arena::Arena, controls::Controls, stage::Stage};

/// The layers that a page may fill. They are emptied when it closes.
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

impl PageKind {
    pub(crate) fn open(self, stage: &mut Stage, venue: Venue, script: Option<&Script>) -> Result<Box<dyn Page>> {
        stage.send(Event::camera([640.0, 360.0], 1.0));
        Ok(match self {
            Self::Arena => Box::new(Arena::new(stage, venue)?),
            Self::Gallery => Box::new(gallery::Gallery::new(stage, venue)?),
            Self::Stress => Box::new(stress::Stress::new(stage, venue)?),
            Self::Script => {
                let script = script.cloned().unwrap_or_default();
                Box::new(Replay { playback: script.play(), script })
            }
        })
    }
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

    fn widgets(&mut self) -> Vec<&mut dyn Widget> {
        Vec::new()
    }

    fn is_paused(&self) -> bool {
        false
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
            let start = [
                Event::reset(),
                Event::visible(true),
                Event::strip_interactive(true),
                Event::camera([640.0, 360.0], 1.0),
            ];
            for event in start {
                stage.send(event);
            }
            self.playback = self.script.play();
        }
        Ok(())
    }

    fn advance(&mut self, stage: &mut Stage, real_dt: Duration) -> HudFrame {
        self.playback.update(&mut stage.hud, real_dt)
    }
}
