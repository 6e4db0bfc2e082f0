use hitstop_core::{Group, NodeId, Result, Scene, Seat};
use hitstop_feel::Moment;

use super::BuiltIn;
use crate::{
    Context, Description, Element, Hud, HudLayer, Setup, Skin, Widget,
    parts::{Tooltip, TooltipLook},
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<TooltipLook>("tooltip")],
    add,
    ..BuiltIn::NOTHING
};

fn add(hud: &mut Hud) -> Result<()> {
    // It does not hide with the HUD, and it is over the game's own nodes, so that a pause menu can have tooltips.
    let tooltips = hud.add(hud.layer(HudLayer::Overlay), Tooltips::new)?;
    hud.scene_mut().edit(tooltips.node())?.z(1);
    Ok(())
}

/// Shows each seat the [tooltip](Element::tooltip) that its pointer or focus calls for.
#[derive(Debug)]
pub struct Tooltips {
    root: NodeId,
    skin: Skin,
    /// A seat gets one when it first needs it.
    tooltips: Vec<(Seat, Tooltip)>,
}

impl Tooltips {
    /// None shows yet. Its parent should be a full-screen layer over the others.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let root = scene.add(parent, Group)?.id();
        Ok(Self { root, skin: skin.clone(), tooltips: vec![(Seat::FIRST, Tooltip::new(scene, root, skin)?)] })
    }

    fn of(&mut self, seat: Seat) -> Option<&mut Tooltip> {
        self.tooltips.iter_mut().find(|(owner, _)| *owner == seat).map(|(_, tooltip)| tooltip)
    }
}

impl Widget for Tooltips {
    fn node(&self) -> NodeId {
        self.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.skin = skin.clone();
        for (_, tooltip) in &mut self.tooltips {
            tooltip.set_skin(skin);
        }
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        for (_, tooltip) in &mut self.tooltips {
            tooltip.update(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.tooltips.iter().all(|(_, tooltip)| tooltip.is_at_rest())
    }

    fn describe(&self, out: &mut Vec<Description>) {
        for (_, tooltip) in &self.tooltips {
            tooltip.describe(out);
        }
    }
}

impl Element for Tooltips {
    fn setup() -> Setup {
        Setup::new().watching()
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        for (_, tooltip) in &mut self.tooltips {
            tooltip.tick(context)?;
        }
        Ok(())
    }

    fn watch(&mut self, context: &mut Context) -> Result<()> {
        for seat in Seat::all() {
            let tip = context.tip(seat);
            if tip.is_some() && self.of(seat).is_none() {
                self.tooltips.push((seat, Tooltip::new(context.scene_mut(), self.root, &self.skin)?));
            }
            if let Some(tooltip) = self.of(seat) {
                tooltip.follow(context.now(), tip);
            }
        }
        Ok(())
    }
}
