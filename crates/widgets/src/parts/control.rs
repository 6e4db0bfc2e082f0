//! What buttons, toggles and sliders share: a labelled row that shows hover, press and focus.

use hitstop_core::{
    Align, Color, Layout, NodeId, PointerButton, Result, Scene, Sense, Shape, Text, UiEvent, UiEventKind,
};

use crate::{
    Description, Role, Skin,
    widget::{Base, clipped},
};

#[derive(Debug)]
pub(super) struct Control {
    pub(super) base: Base,
    label: String,
    label_node: NodeId,
    sense: Sense,
    is_enabled: bool,
    is_hovered: bool,
    is_pressed: bool,
    is_focused: bool,
}

impl Control {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, label: &str, sense: Sense) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.sense(sense).snap(true);
        let label_node = scene.add(base.root, hitstop_core::Group)?.grow(1.0).id();
        Ok(Self {
            base,
            label: label.into(),
            label_node,
            sense,
            is_enabled: true,
            is_hovered: false,
            is_pressed: false,
            is_focused: false,
        })
    }

    pub(super) fn set_label(&mut self, label: &str) {
        if self.label != label {
            label.clone_into(&mut self.label);
            self.base.is_stale = true;
        }
    }

    pub(super) fn set_enabled(&mut self, is_enabled: bool) {
        self.base.is_awake |= std::mem::replace(&mut self.is_enabled, is_enabled) != is_enabled;
    }

    /// Follows hover, press and focus, and gives back an event that is its own to act on.
    pub(super) fn track(&mut self, event: &UiEvent) -> Option<UiEventKind> {
        if event.node != self.base.root {
            return None;
        }
        match event.kind {
            UiEventKind::Enter | UiEventKind::Leave => self.is_hovered = event.kind == UiEventKind::Enter,
            UiEventKind::Focus | UiEventKind::Blur => self.is_focused = event.kind == UiEventKind::Focus,
            UiEventKind::Press(PointerButton::Primary) => self.is_pressed = true,
            UiEventKind::Release(PointerButton::Primary) => self.is_pressed = false,
            _ => {}
        }
        self.base.wake();
        self.is_enabled.then_some(event.kind)
    }

    pub(super) fn build(&self, scene: &mut Scene, align: Align) -> Result<()> {
        let (skin, look) = (&self.base.skin, &self.base.skin.look.parts);
        let padding = look.control.padding;
        scene
            .edit(self.base.root)?
            .layout(Layout::row().align(Align::Center).gap(padding * 2.0).padding([padding * 2.0, padding]));
        scene
            .edit(self.label_node)?
            .content(Text::new(clipped(&self.label), &skin.style(&look.text)).align(align))
            .map(drop)
    }

    pub(super) fn draw(&self, scene: &mut Scene) -> Result<()> {
        let look = &self.base.skin.look.parts;
        let veil = match (self.is_enabled, self.is_pressed, self.is_hovered || self.is_focused) {
            (true, true, _) => look.pressed,
            (true, _, true) => look.hover,
            _ => Color::CLEAR,
        };
        let [red, green, blue, strength] = veil.channels();
        let background = look.control.background.mix(Color::rgba(red, green, blue, 255), f32::from(strength) / 255.0);
        // The focus is thicker as well as another colour.
        let (width, color) = if self.is_focused {
            (look.control.border + 1.0, look.focus)
        } else {
            (look.control.border, look.control.border_color)
        };
        let node = scene
            .edit(self.base.root)?
            .content(Shape::new(background).radius(look.control.radius).border(width, color))?;
        node.opacity(if self.is_enabled { 1.0 } else { look.disabled_opacity }).sense(if self.is_enabled {
            self.sense
        } else {
            Sense::BLOCK
        });
        Ok(())
    }

    pub(super) fn description(&self, role: Role) -> Description {
        Description::new(self.base.root, role, &self.label)
    }
}

/// The setters that every control has.
macro_rules! control_setters {
    () => {
        /// Changes its label.
        pub fn set_label(&mut self, label: &str) {
            self.control.set_label(label);
        }

        /// A disabled one is dim, ignores input and is skipped by the focus.
        pub fn set_enabled(&mut self, is_enabled: bool) {
            self.control.set_enabled(is_enabled);
        }
    };
}
pub(super) use control_setters;
