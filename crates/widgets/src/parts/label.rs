use hitstop_core::{NodeId, Result, Scene};
use hitstop_feel::Moment;

use super::PartsLook;
use crate::{Description, Element, RichText, Role, Skin, Widget, base::Base};

/// Text in the theme's style. It wraps to the room that it has.
#[derive(Debug)]
pub struct Label {
    base: Base,
    text: RichText,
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
        self.set_rich(text.into());
    }

    /// Changes the text to one with icons and colours.
    pub fn set_rich(&mut self, text: RichText) {
        if self.text != text {
            self.text = text;
            self.base.is_stale = true;
        }
    }

    fn build(&self, scene: &mut Scene) -> Result<()> {
        let look = self.base.skin.of::<PartsLook>();
        let style = self.base.skin.style(if self.is_heading { &look.heading } else { &look.text });
        scene.edit(self.base.root)?.content(self.base.skin.text(&self.text, &style)?.wrap())?;
        Ok(())
    }
}

impl Widget for Label {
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

    fn describe(&self, out: &mut Vec<Description>) {
        out.push(Description::new(self.base.root, Role::Label, self.text.plain()));
    }
}

impl Element for Label {}
