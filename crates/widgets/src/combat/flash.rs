use hitstop_core::{Color, Fill, NodeId, Result, Scene, Shape, anchor};
use hitstop_feel::Moment;

use crate::{
    Skin,
    widget::{Base, Draw, widget},
};

/// A colour over the whole of its parent, and another round the edges. Put it in a full-screen layer.
#[derive(Debug)]
pub struct ScreenFlash {
    base: Base,
    /// The vignette, then the flash.
    washes: [(NodeId, Color); 2],
}

impl ScreenFlash {
    /// Clear, which costs nothing to draw.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.stretch([1.0; 2]).snap(true);
        let mut wash = || {
            Ok((scene.add(base.root, Shape::new(Color::WHITE))?.stretch([1.0; 2]).visible(false).id(), Color::CLEAR))
        };
        Ok(Self { washes: [wash()?, wash()?], base })
    }

    /// Sets both colours. Their alpha is their strength.
    pub fn set(&mut self, flash: Color, vignette: Color) {
        for ((_, shown), color) in self.washes.iter_mut().zip([vignette, flash]) {
            let color = if color.alpha() == 0 { Color::CLEAR } else { color };
            self.base.is_awake |= std::mem::replace(shown, color) != color;
        }
    }
}

impl Draw for ScreenFlash {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let look = &self.base.skin.look.vignette;
        let clear = (look.clear * std::f32::consts::FRAC_1_SQRT_2 / look.reach).min(0.99);
        let edges = Fill::radial(anchor::CENTER, look.reach, &[(clear, Color::CLEAR), (1.0, Color::WHITE)]);
        scene.edit(self.washes[0].0)?.content(Shape::new(edges)).map(drop)
    }

    fn draw(&mut self, scene: &mut Scene, _: Moment) -> Result<bool> {
        for (node, color) in self.washes {
            scene.edit(node)?.visible(color != Color::CLEAR).tint(color);
        }
        Ok(false)
    }
}

widget!(ScreenFlash);
