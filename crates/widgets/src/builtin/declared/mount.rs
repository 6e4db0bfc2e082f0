//! The nodes that declared elements hang from: under and over the built-in widgets, for each seat and for everyone.

use hitstop_core::{Group, NodeId, Result, Scene, Seat, UiEvent, Vec2};

use super::{plan::Tier, runner::Runner};
use crate::{Context, Element, Hud, HudLayer, Skin, Widget, parts::Tip};

/// Below the bosses' bars.
const UNDER_ALL: i32 = -2;

pub(super) fn add_all(hud: &mut Hud) -> Result<()> {
    for tier in [Tier::Under, Tier::Over] {
        hud.add_to_each_seat(HudLayer::Screen, move |scene, parent, skin| Mount::new(scene, parent, skin, tier))?;
        hud.add(HudLayer::Screen, |scene, parent, skin| Mount::new(scene, parent, skin, tier))?;
    }
    hud.add(HudLayer::Overhead, |scene, parent, skin| Mount::new(scene, parent, skin, Tier::World)).map(drop)
}

/// Input goes to the element that a node is under, so each of these is one. They hand all of it to the [`Runner`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mount {
    pub(super) node: NodeId,
    pub(super) tier: Tier,
    pub(super) seat: Option<Seat>,
    pub(super) mirror: Vec2,
}

impl Mount {
    fn new(scene: &mut Scene, parent: NodeId, skin: &Skin, tier: Tier) -> Result<Self> {
        let node = scene.add(parent, Group)?.stretch([1.0; 2]).z(if tier == Tier::Under { UNDER_ALL } else { 0 }).id();
        Ok(Self { node, tier, seat: scene.seat_of(parent), mirror: skin.mirror() })
    }
}

impl Widget for Mount {
    fn node(&self) -> NodeId {
        self.node
    }

    fn set_skin(&mut self, skin: &Skin) {
        self.mirror = skin.mirror();
    }
}

impl Element for Mount {
    fn on_input(&mut self, event: &UiEvent, context: &mut Context) -> Result<bool> {
        let Some(runner) = context.element_mut::<Runner>() else { return Ok(false) };
        let action = runner.view_mut().handle(event);
        context.report(action);
        Ok(true)
    }

    fn tooltip(&mut self, node: NodeId, context: &Context) -> Option<Tip> {
        context.elements::<Runner>().next()?.view().tooltip(node, context.skin())
    }
}
