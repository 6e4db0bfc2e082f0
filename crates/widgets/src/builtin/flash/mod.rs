use hitstop_core::{Color, Fill, NodeId, Result, Scene, Shape, anchor};
use hitstop_feel::Moment;

use super::{BuiltIn, ResourceBars};
use crate::{
    Context, Element, HudLayer, Setup, Skin, Widget,
    base::Base,
    theme::{Section, looks},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<VignetteLook>("vignette")],
    add: |hud| hud.add(HudLayer::Flash, ScreenFlash::new).map(drop),
    ..BuiltIn::NOTHING
};

looks! {
    VignetteLook { clear: f32 as Share, reach: f32 as Factor }
}

/// A colour over the whole of its parent, and another round the edges. Put it in a full-screen layer.
#[derive(Debug)]
pub struct ScreenFlash {
    base: Base,
    vignette: Wash,
    flash: Wash,
}

#[derive(Debug)]
struct Wash {
    node: NodeId,
    color: Color,
}

impl Wash {
    fn new(scene: &mut Scene, parent: NodeId) -> Result<Self> {
        let node = scene.add(parent, Shape::new(Color::WHITE))?.stretch([1.0; 2]).visible(false).id();
        Ok(Self { node, color: Color::CLEAR })
    }
}

impl ScreenFlash {
    /// Clear, which costs nothing to draw.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.stretch([1.0; 2]).snap(true);
        Ok(Self { vignette: Wash::new(scene, base.root)?, flash: Wash::new(scene, base.root)?, base })
    }

    /// Sets both colours. Their alpha is their strength.
    pub fn set(&mut self, flash: Color, vignette: Color) {
        for (wash, color) in [(&mut self.flash, flash), (&mut self.vignette, vignette)] {
            let color = if color.alpha() == 0 { Color::CLEAR } else { color };
            self.base.is_awake |= wash.color != color;
            wash.color = color;
        }
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let look = self.base.skin.of::<VignetteLook>();
        let clear = (look.clear * std::f32::consts::FRAC_1_SQRT_2 / look.reach).min(0.99);
        let edges = Fill::radial(anchor::CENTER, look.reach, &[(clear, Color::CLEAR), (1.0, Color::WHITE)]);
        scene.edit(self.vignette.node)?.content(Shape::new(edges))?;
        Ok(())
    }

    fn draw(&self, scene: &mut Scene) -> Result<bool> {
        for wash in [&self.vignette, &self.flash] {
            scene.edit(wash.node)?.visible(wash.color != Color::CLEAR).tint(wash.color);
        }
        Ok(false)
    }
}

impl Widget for ScreenFlash {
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
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

/// It shows the impacts' flash, and the stronger of their vignette and that of any bar which is low.
impl Element for ScreenFlash {
    fn setup() -> Setup {
        Setup::new().watching()
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        let of_bars = context.elements::<ResourceBars>().map(|bars| bars.vignette(context.now()));
        let strongest = of_bars.chain([context.vignette()]).max_by_key(|color| color.alpha());
        self.set(context.flash(), strongest.unwrap_or_default());
        Ok(())
    }
}
