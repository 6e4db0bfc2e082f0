use hitstop_core::{Align, NodeId, Result, Scene, UiEvent, UiEventKind, Vec2};
use hitstop_feel::Moment;

use super::{Button, Panel};
use crate::{Action, Context, Description, Element, RichText, Role, Setup, Skin, Widget, base::Base};

/// A list of choices that keeps all input until one is made or it is dismissed.
#[derive(Debug)]
pub struct Menu {
    base: Base,
    open: Option<OpenMenu>,
}

#[derive(Debug)]
struct OpenMenu {
    panel: Panel,
    buttons: Vec<Button>,
    /// Where it was asked to be.
    at: Vec2,
}

/// How a [`Menu`] closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MenuOutcome {
    /// The entry at this index was chosen.
    Chosen(usize),
    /// The player cancelled, or pressed outside it.
    Dismissed,
}

impl Menu {
    /// A closed menu. Its parent should be a full-screen layer over the others.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, open: None })
    }

    /// Opens it with its corner at a point of the canvas, moved as far as it takes to be whole. The first entry gets
    /// the focus. With no entries it only closes.
    pub fn open(
        &mut self,
        scene: &mut Scene,
        at: impl Into<Vec2>,
        entries: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<()> {
        self.open_rich(scene, at, entries.into_iter().map(|entry| entry.as_ref().into()))
    }

    /// [Opens](Self::open) it with entries that have icons and colours.
    pub fn open_rich(
        &mut self,
        scene: &mut Scene,
        at: impl Into<Vec2>,
        entries: impl IntoIterator<Item = RichText>,
    ) -> Result<()> {
        self.close(scene)?;
        let skin = &self.base.skin;
        let panel = Panel::solid(scene, self.base.root, skin)?;
        let mut buttons = Vec::new();
        for entry in entries {
            let mut button = Button::new(scene, panel.node(), skin, "")?.aligned(Align::Start);
            button.set_rich_label(entry);
            buttons.push(button);
        }
        let Some(first) = buttons.first().map(Button::node) else { return self.close(scene) };
        let node = panel.node();
        let at = at.into();
        self.open = Some(OpenMenu { panel, buttons, at });
        self.draw(scene, Moment::ZERO)?;
        self.move_to(scene, at)?;
        scene.set_modal(node)?;
        scene.set_focus(Some(first))
    }

    /// Closes it, and gives the focus back.
    pub fn close(&mut self, scene: &mut Scene) -> Result<()> {
        self.open = None;
        scene.remove_children(self.base.root)
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Closes it and says how, if the event chose an entry or dismissed it.
    pub fn handle(&mut self, scene: &mut Scene, event: &UiEvent) -> Option<MenuOutcome> {
        let OpenMenu { panel, buttons, .. } = self.open.as_mut()?;
        self.base.wake();
        // The pointer takes the focus with it, so that only one entry is lit.
        if event.kind == UiEventKind::Enter && buttons.iter().any(|button| button.node() == event.node) {
            _ = scene.set_focus(Some(event.node));
        }
        let outcome = match buttons.iter_mut().position(|button| button.handle(event)) {
            Some(index) => MenuOutcome::Chosen(index),
            None if event.kind == UiEventKind::Dismiss && event.node == panel.node() => MenuOutcome::Dismissed,
            None => return None,
        };
        self.close(scene).ok().map(|()| outcome)
    }

    /// Moves an open menu's corner to a point of the canvas, and as far from there as it takes to be whole.
    pub fn move_to(&mut self, scene: &mut Scene, at: impl Into<Vec2>) -> Result<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        open.at = at.into();
        scene.settle();
        // Its parent may be a seat's part of the screen, which is moved and scaled.
        let root = scene.node(self.base.root)?;
        let [first, last] = [Vec2::ZERO, scene.canvas_size()].map(|corner| root.to_local(corner));
        let corner = root.to_local(open.at);
        let size = scene.node(open.panel.node())?.size();
        let shrunk = ((last - first) / size).min_element().min(1.0);
        scene.edit(open.panel.node())?.scale(shrunk).position(corner.min(last - size * shrunk).max(first));
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        for button in &mut open.buttons {
            button.update(scene, now)?;
        }
        open.panel.update(scene, now)
    }
}

impl Widget for Menu {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
        let Some(open) = &mut self.open else { return };
        for button in &mut open.buttons {
            button.set_skin(skin);
        }
        open.panel.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.draw(scene, now)?;
            self.base.is_awake = false;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let Some(open) = &self.open else { return };
        out.push(Description::new(open.panel.node(), Role::Menu, ""));
        for button in &open.buttons {
            button.describe(out);
        }
    }
}

/// It reports [`Action::MenuClosed`], and stays whole when the canvas changes size. Hiding it dismisses it.
impl Element for Menu {
    fn setup() -> Setup {
        Setup::new().watching()
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        if self.open.as_ref().is_some_and(|open| !context.scene().is_modal(open.panel.node())) {
            self.close(context.scene_mut())?;
            context.report(Action::MenuClosed { node: self.node(), outcome: MenuOutcome::Dismissed });
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.update(context.scene_mut(), now)?;
        match &self.open {
            Some(open) => self.move_to(context.scene_mut(), open.at),
            None => Ok(()),
        }
    }

    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        if let Some(outcome) = self.handle(context.scene_mut(), event) {
            context.report(Action::MenuClosed { node: self.node(), outcome });
        }
        Ok(true)
    }
}
