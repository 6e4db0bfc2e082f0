use hitstop_core::{Align, Layout, NodeId, Result, Scene, Sense};
use hitstop_feel::Moment;

use super::PartsLook;
use crate::{Element, Skin, Widget, base::Base};

/// A box that stacks its children in a column, fits round them, and keeps clicks from the game.
#[derive(Debug)]
pub struct Panel {
    base: Base,
    is_solid: bool,
}

impl Panel {
    /// A panel that the game shows through. Add children to its [`node`](Widget::node).
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, is_solid: false })
    }

    /// A panel with a menu's darker background.
    pub fn solid(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { is_solid: true, ..Self::new(scene, parent, skin)? })
    }

    fn build(&self, scene: &mut Scene) -> Result<()> {
        let look = self.base.skin.of::<PartsLook>();
        let frame = if self.is_solid { &look.menu } else { &look.panel };
        let column = Layout::column().gap(look.gap).padding(frame.padding).align(Align::Stretch);
        scene
            .edit(self.base.root)?
            .content(frame.content(&self.base.skin))?
            .layout(column)
            .sense(Sense::BLOCK)
            .snap(true);
        Ok(())
    }
}

impl Widget for Panel {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.base.set_skin(skin);
    }

    fn update(&mut self, scene: &mut Scene, _: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        self.base.is_awake = false;
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

impl Element for Panel {}
