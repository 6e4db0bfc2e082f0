//! The HUD, with a record of all that it is told.

use hitstop_core::{Input, NodeId, Result, Scene};
use hitstop_widgets::{
    Event, Handle, Hud, Script,
    parts::{Button, Label},
};

pub(crate) struct Stage {
    pub(crate) hud: Hud,
    /// Script lines that have not been written out yet, while recording.
    pub(crate) recorded: Option<String>,
}

impl Stage {
    pub(crate) fn send(&mut self, event: impl Into<Event>) {
        let event = event.into();
        self.record(&event);
        self.hud.send(event);
    }

    pub(crate) fn input(&mut self, input: Input) -> bool {
        let is_consumed = self.hud.input(input);
        if let Some(event) = Event::replaying(input, self.hud.scene()) {
            self.record(&event);
        }
        is_consumed
    }

    pub(crate) fn scene(&mut self) -> &mut Scene {
        self.hud.scene_mut()
    }

    pub(crate) fn add_button(&mut self, parent: NodeId, label: &str) -> Result<Handle<Button>> {
        self.hud.add(parent, |scene, parent, skin| Button::new(scene, parent, skin, label))
    }

    pub(crate) fn add_label(&mut self, parent: NodeId, text: &str) -> Result<Handle<Label>> {
        self.hud.add(parent, |scene, parent, skin| Label::new(scene, parent, skin, text))
    }

    pub(crate) fn add_heading(&mut self, parent: NodeId, text: &str) -> Result<Handle<Label>> {
        self.hud.add(parent, |scene, parent, skin| Label::heading(scene, parent, skin, text))
    }

    fn record(&mut self, event: &Event) {
        if let Some(lines) = &mut self.recorded {
            *lines += &Script::line(std::time::Duration::from_secs_f64(self.hud.ui_now().seconds()), event);
            lines.push('\n');
        }
    }
}
