use hitstop_core::{Align, NodeId, Result, Scene, Sense, UiEvent, UiEventKind};
use hitstop_feel::Moment;

use super::control::{Control, control_setters};
use crate::{
    Description, Role, Skin,
    widget::{Draw, widget},
};

/// A label to click or confirm.
#[derive(Debug)]
pub struct Button {
    control: Control,
    align: Align,
}

impl Button {
    /// A button as large as its label.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, label: &str) -> Result<Self> {
        Ok(Self {
            control: Control::new(scene, parent, skin, label, Sense::CLICK | Sense::FOCUS)?,
            align: Align::Center,
        })
    }

    control_setters!();

    /// Says whether the event clicked it.
    pub fn handle(&mut self, event: &UiEvent) -> bool {
        self.control.track(event) == Some(UiEventKind::Click(hitstop_core::PointerButton::Primary))
    }

    pub(super) fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Draw for Button {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.control.build(scene, self.align)
    }

    fn draw(&mut self, scene: &mut Scene, _: Moment) -> Result<bool> {
        self.control.draw(scene).map(|()| false)
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        out.push(self.control.description(Role::Button));
    }
}

widget!(Button, control);
