use hitstop_core::{Align, Layout, NodeId, Result, Scene, Sense};
use hitstop_feel::Moment;

use crate::{
    Skin,
    widget::{Base, Draw, widget},
};

/// A box that stacks its children in a column, fits round them, and keeps clicks from the game.
#[derive(Debug)]
pub struct Panel {
    base: Base,
    is_solid: bool,
}

impl Panel {
    /// A panel that the game shows through. Add children to its [`node`](crate::Widget::node).
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, is_solid: false })
    }

    /// A panel with a menu's darker background.
    pub fn solid(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { is_solid: true, ..Self::new(scene, parent, skin)? })
    }
}

impl Draw for Panel {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let look = &self.base.skin.look.parts;
        let frame = if self.is_solid { &look.menu } else { &look.panel };
        let column = Layout::column().gap(look.gap).padding(frame.padding).align(Align::Stretch);
        scene.edit(self.base.root)?.content(frame.shape())?.layout(column).sense(Sense::BLOCK).snap(true);
        Ok(())
    }

    fn draw(&mut self, _: &mut Scene, _: Moment) -> Result<bool> {
        Ok(false)
    }
}

widget!(Panel);
