use hitstop_core::{NodeId, Result, Scene, Text};
use hitstop_feel::Moment;

use crate::{
    Description, Role, Skin,
    widget::{Base, Draw, widget},
};

/// Text in the theme's style. It wraps to the room that it has.
#[derive(Debug)]
pub struct Label {
    base: Base,
    text: String,
    is_heading: bool,
}

impl Label {
    /// Body text.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, text: &str) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, text: text.into(), is_heading: false })
    }

    /// A heading.
    pub fn heading(scene: &mut Scene, parent: NodeId, skin: &Skin, text: &str) -> Result<Self> {
        Ok(Self { is_heading: true, ..Self::new(scene, parent, skin, text)? })
    }

    /// Changes the text.
    pub fn set(&mut self, text: &str) {
        if self.text != text {
            text.clone_into(&mut self.text);
            self.base.is_stale = true;
        }
    }
}

impl Draw for Label {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let look = &self.base.skin.look.parts;
        let style = self.base.skin.style(if self.is_heading { &look.heading } else { &look.text });
        scene.edit(self.base.root)?.content(Text::new(&self.text, &style).wrap()).map(drop)
    }

    fn draw(&mut self, _: &mut Scene, _: Moment) -> Result<bool> {
        Ok(false)
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        out.push(Description::new(self.base.root, Role::Label, &self.text));
    }
}

widget!(Label);
