//! What buttons, toggles and sliders share: a labelled row that shows hover, press and focus.

use hitstop_core::{
    Align, Color, Group, Layout, NodeId, PointerButton, Result, Scene, Sense, Shape, UiEvent, UiEventKind,
    limits::SEATS,
};

use super::PartsLook;
use crate::{Description, RichText, Role, Skin, base::Base};

#[derive(Debug)]
pub(super) struct Control {
    pub(super) base: Base,
    label: RichText,
    label_node: NodeId,
    sense: Sense,
    is_enabled: bool,
    is_hovered: bool,
    is_pressed: bool,
    /// Whether each seat's focus is on it.
    focused_by: [bool; SEATS],
}

impl Control {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, label: &str, sense: Sense) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.sense(sense).snap(true);
        let label_node = scene.add(base.root, Group)?.grow(1.0).id();
        Ok(Self {
            base,
            label: RichText::from(label).clipped(),
            label_node,
            sense,
            is_enabled: true,
            is_hovered: false,
            is_pressed: false,
            focused_by: [false; SEATS],
        })
    }

    pub(super) fn set_label(&mut self, label: RichText) {
        let label = label.clipped();
        if self.label != label {
            self.label = label;
            self.base.is_stale = true;
        }
    }

    pub(super) fn set_enabled(&mut self, is_enabled: bool) {
        self.base.is_awake |= self.is_enabled != is_enabled;
        self.is_enabled = is_enabled;
    }

    /// Follows hover, press and focus, and gives back an event that is its own to act on.
    pub(super) fn track(&mut self, event: &UiEvent) -> Option<UiEventKind> {
        if event.node != self.base.root {
            return None;
        }
        match event.kind {
            UiEventKind::Enter | UiEventKind::Leave => self.is_hovered = event.kind == UiEventKind::Enter,
            UiEventKind::Focus | UiEventKind::Blur => {
                self.focused_by[event.seat.index()] = event.kind == UiEventKind::Focus
            }
            UiEventKind::Press(PointerButton::Primary) => self.is_pressed = true,
            UiEventKind::Release(PointerButton::Primary) => self.is_pressed = false,
            _ => {}
        }
        self.base.wake();
        self.is_enabled.then_some(event.kind)
    }

    pub(super) fn build(&self, scene: &mut Scene, align: Align) -> Result<()> {
        let skin = &self.base.skin;
        let look = skin.of::<PartsLook>();
        let padding = look.control.padding;
        let row = Layout::row().align(Align::Center).gap(padding * 2.0).padding([padding * 2.0, padding]);
        scene.edit(self.base.root)?.layout(row);
        scene.edit(self.label_node)?.content(skin.text(&self.label, &skin.style(&look.text))?.align(align))?;
        Ok(())
    }

    pub(super) fn draw(&self, scene: &mut Scene) -> Result<()> {
        let look = self.base.skin.of::<PartsLook>();
        let is_focused = self.focused_by.contains(&true);
        let veil = if self.is_enabled && self.is_pressed {
            look.pressed
        } else if self.is_enabled && (self.is_hovered || is_focused) {
            look.hover
        } else {
            Color::CLEAR
        };
        let [red, green, blue, strength] = veil.channels();
        let background = look.control.background.mix(Color::rgba(red, green, blue, 255), f32::from(strength) / 255.0);
        let face = Shape::new(background).radius(look.control.radius);
        // The focus is thicker as well as another colour.
        let face = if is_focused {
            face.border(look.control.border + 1.0, look.focus)
        } else {
            face.border(look.control.border, look.control.border_color)
        };
        let node = scene.edit(self.base.root)?.content(face)?;
        if self.is_enabled {
            node.opacity(1.0).sense(self.sense);
        } else {
            node.opacity(look.disabled_opacity).sense(Sense::BLOCK);
        }
        Ok(())
    }

    /// Whether an event is one that the control has used, so that the game need not see it.
    pub(super) fn uses(&self, event: &UiEvent) -> bool {
        event.node == self.base.root && event.kind != UiEventKind::Click(PointerButton::Secondary)
    }

    pub(super) fn description(&self, role: Role) -> Description {
        Description::new(self.base.root, role, self.label.plain()).enabled(self.is_enabled)
    }
}

/// The setters that every control has.
macro_rules! control_setters {
    () => {
        /// Changes its label.
        pub fn set_label(&mut self, label: &str) {
            self.control.set_label(label.into());
        }

        /// Changes its label to one with icons and colours.
        pub fn set_rich_label(&mut self, label: crate::RichText) {
            self.control.set_label(label);
        }

        /// A disabled one is dim, ignores input and is skipped by the focus.
        pub fn set_enabled(&mut self, is_enabled: bool) {
            self.control.set_enabled(is_enabled);
        }
    };
}
pub(super) use control_setters;
