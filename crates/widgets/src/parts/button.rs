use hitstop_core::{Align, NodeId, PointerButton, Result, Scene, Sense, UiEvent, UiEventKind};
use hitstop_feel::Moment;

use super::control::{Control, control_setters};
use crate::{Action, Context, Description, Element, Role, Skin, Widget};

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
        self.control.track(event) == Some(UiEventKind::Click(PointerButton::Primary))
    }

    /// Where its label stands when it is wider than that. By default, in the middle.
    #[must_use]
    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Widget for Button {
    fn node(&self) -> NodeId {
        self.control.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.control.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, _: Moment) -> Result<()> {
        if self.control.base.needs_building(scene) {
            self.control.build(scene, self.align)?;
            self.control.base.mark_built(scene);
        }
        if self.control.base.is_awake {
            self.control.draw(scene)?;
            self.control.base.is_awake = false;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.control.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(self.control.description(Role::Button));
    }
}

/// It reports [`Action::Pressed`].
impl Element for Button {
    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if self.handle(event) {
            context.report(Action::Pressed { node: self.node() });
        }
        Ok(self.control.uses(event))
    }
}
