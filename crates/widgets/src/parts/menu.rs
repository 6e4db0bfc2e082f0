use hitstop_core::{Align, NodeId, Result, Scene, UiEvent, UiEventKind, Vec2};
use hitstop_feel::Moment;

use super::{Button, Panel};
use crate::{
    Description, Role, Skin, Widget,
    theme::SkinChange,
    widget::{Base, Draw, widget},
};

/// A list of choices that keeps all input until one is made or it is dismissed.
#[derive(Debug)]
pub struct Menu {
    base: Base,
    open: Option<(Panel, Vec<Button>)>,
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
        self.close(scene)?;
        let skin = &self.base.skin;
        let panel = Panel::solid(scene, self.base.root, skin)?;
        let mut button =
            |entry: &str| Button::new(scene, panel.node(), skin, entry).map(|button| button.aligned(Align::Start));
        let buttons: Vec<_> = entries.into_iter().map(|entry| button(entry.as_ref())).collect::<Result<_>>()?;
        let (node, first) = (panel.node(), buttons.first().map(Button::node));
        self.open = Some((panel, buttons));
        if first.is_none() {
            return self.close(scene);
        }
        self.draw(scene, Moment::ZERO)?;
        self.place(scene, at.into())?;
        scene.set_modal(node)?;
        scene.set_focus(first)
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
        let (panel, buttons) = self.open.as_mut()?;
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

    pub(crate) fn place(&self, scene: &mut Scene, at: Vec2) -> Result<()> {
        let Some((panel, _)) = &self.open else { return Ok(()) };
        scene.settle();
        let (size, canvas) = (scene.node(panel.node())?.size(), scene.canvas_size());
        let shrunk = (canvas / size).min_element().min(1.0);
        scene.edit(panel.node())?.scale(shrunk).position(at.min(canvas - size * shrunk).max(Vec2::ZERO));
        Ok(())
    }

    pub(crate) fn owns(&self, scene: &Scene, node: NodeId) -> bool {
        scene.lineage(node).any(|id| id == self.base.root)
    }

    fn parts(&mut self) -> impl Iterator<Item = &mut dyn Widget> {
        self.open.iter_mut().flat_map(|(panel, buttons)| {
            buttons.iter_mut().map(|button| button as &mut dyn Widget).chain([panel as &mut dyn Widget])
        })
    }
}

impl Draw for Menu {
    fn build(&mut self, _: &mut Scene) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        self.parts().try_for_each(|part| part.update(scene, now)).map(|()| false)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        self.parts().for_each(|part| part.set_skin(change.new));
        false
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        if let Some((panel, buttons)) = &self.open {
            out.push(Description::new(panel.node(), Role::Menu, ""));
            buttons.iter().for_each(|button| button.describe(out));
        }
    }
}

widget!(Menu);
