//! What buttons, toggles and sliders share: a labelled row that shows hover, press and focus.

use hitstop_core::{
    Align, Color, Group, Layout, NodeId, PointerButton, Result, Scene, Sense, UiEvent, UiEventKind, limits::SEATS,
};

use super::PartsLook;
use crate::{Description, RichText, Role, Skin, base::Base, theme::brush::Brush};

#[derive(Debug)]
pub(super) struct Control {
    pub(super) base: Base,
    label: RichText,
    label_node: NodeId,
    /// Shows hover, press and focus over a face that is not one colour. It is made when that is first needed.
    veil: Option<NodeId>,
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
            veil: None,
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
        scene
            .edit(self.label_node)?
            .content(skin.text(&self.label, &skin.style(&look.text))?.align(align))?
            .z(skin.is_all_mirrored().into());
        Ok(())
    }

    pub(super) fn draw(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        let look = skin.of::<PartsLook>();
        let is_focused = self.focused_by.contains(&true);
        let clear = Brush::from(Color::CLEAR);
        let veil = if self.is_enabled && self.is_pressed {
            &look.pressed
        } else if self.is_enabled && (self.is_hovered || is_focused) {
            &look.hover
        } else {
            &clear
        };
        let (background, veil) = match (&look.control.background, veil) {
            (Brush::Color(background), Brush::Color(veil)) => {
                let [red, green, blue, strength] = veil.channels();
                (background.mix(Color::rgba(red, green, blue, 255), f32::from(strength) / 255.0).into(), None)
            }
            (_, Brush::Image(_)) => (veil.clone(), Some(&clear)),
            (background, veil) => (background.clone(), Some(veil)),
        };
        // The focus is thicker as well as another colour.
        let focus = is_focused.then_some((look.control.border + 1.0, look.focus));
        let framed = |shape, (width, color)| look.control.form(shape).border(width, color);
        if veil.is_some() && self.veil.is_none() {
            self.veil = Some(scene.add(self.base.root, Group)?.floating(true).stretch([1.0; 2]).z(-1).id());
        }
        if let Some(node) = self.veil {
            let over = veil.unwrap_or(&clear).content(skin, |shape| framed(shape, focus.unwrap_or_default()));
            scene.edit(node)?.visible(veil.is_some()).content(over)?;
        }
        let usual = (look.control.border, look.control.border_color);
        let face = background.content(skin, |shape| framed(shape, focus.unwrap_or(usual)));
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
        Description::new(self.base.root, role, self.label.plain()).with_enabled(self.is_enabled)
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
