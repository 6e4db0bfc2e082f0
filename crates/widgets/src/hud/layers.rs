//! The HUD's layers, and where in them an element goes.

use hitstop_core::{Group, NodeId, Result, Scene, Seat, Space, Vec2, limits::SEATS};

use crate::{
    Skin,
    theme::look::{HudLook, SeatArea, SeatsLook},
};

/// The HUD's layers, from the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HudLayer {
    /// Telegraphs. Draw it under the game's characters. Its z is −30.
    Ground,
    /// Enemy bars, particles and numbers. Its z is −20.
    Overhead,
    /// The flash and the vignette. Its z is −10.
    Flash,
    /// The bars, the combo, the cards and the panels. It is the scene's root, at z 0.
    Screen,
    /// Tooltips and menus. Its z is 100.
    Overlay,
}

/// Where an element is [added](crate::Hud::add). It is made with `into`.
///
/// | From | The element |
/// |---|---|
/// | A [`HudLayer`] | Is everyone's, and hides with the HUD |
/// | `(HudLayer, Seat)` | Is one player's, and hides with the HUD. In `Screen`, its parent is that seat's part of the screen |
/// | A [`NodeId`] | Belongs to, hides with and is removed with that node. Under [`Hud::layer`](crate::Hud::layer) it stays when the HUD hides, as a pause menu should |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place(pub(super) PlaceKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PlaceKind {
    Layer { layer: HudLayer, seat: Option<Seat> },
    Node(NodeId),
}

impl From<HudLayer> for Place {
    fn from(layer: HudLayer) -> Self {
        Self(PlaceKind::Layer { layer, seat: None })
    }
}

impl From<(HudLayer, Seat)> for Place {
    fn from((layer, seat): (HudLayer, Seat)) -> Self {
        Self(PlaceKind::Layer { layer, seat: Some(seat) })
    }
}

impl From<NodeId> for Place {
    fn from(node: NodeId) -> Self {
        Self(PlaceKind::Node(node))
    }
}

#[derive(Debug)]
pub(super) struct Layers {
    /// In the order of [`HudLayer`].
    pub(super) roots: [NodeId; 5],
    /// In each layer, the parent of what hides with the HUD. The game's own nodes are beside it.
    holders: [NodeId; 5],
    /// Each seat's part of the screen layer's holder.
    areas: [NodeId; SEATS],
}

impl Layers {
    pub(super) fn new(scene: &mut Scene) -> Result<Self> {
        let roots = [
            scene.add_layer(Space::FullScreen, -30)?,
            scene.add_layer(Space::FullScreen, -20)?,
            scene.add_layer(Space::FullScreen, -10)?,
            scene.root(),
            scene.add_layer(Space::FullScreen, 100)?,
        ];
        let mut layers = Self { roots, holders: roots, areas: [scene.root(); SEATS] };
        for holder in &mut layers.holders {
            *holder = scene.add(*holder, Group)?.stretch([1.0; 2]).id();
        }
        for seat in Seat::all() {
            layers.areas[seat.index()] = scene.add(layers.stage(), Group)?.seat(seat).id();
        }
        Ok(layers)
    }

    /// The parent of all that the HUD has on the screen layer. It shakes, and the game's own nodes do not.
    pub(super) fn stage(&self) -> NodeId {
        self.holders[HudLayer::Screen as usize]
    }

    pub(super) fn parent(&self, place: Place) -> NodeId {
        match place.0 {
            PlaceKind::Layer { layer: HudLayer::Screen, seat: Some(seat) } => self.areas[seat.index()],
            PlaceKind::Layer { layer, .. } => self.holders[layer as usize],
            PlaceKind::Node(node) => node,
        }
    }

    pub(super) fn hides_with_hud(&self, scene: &Scene, node: NodeId) -> bool {
        scene.lineage(node).any(|ancestor| self.holders.contains(&ancestor))
    }

    pub(super) fn set_visible(&self, scene: &mut Scene, is_visible: bool) -> Result<()> {
        for holder in self.holders {
            scene.edit(holder)?.visible(is_visible);
        }
        Ok(())
    }

    /// Shares the screen among the first `count` seats, and says how each is mirrored. A player alone has all of it.
    pub(super) fn arrange(
        &self,
        scene: &mut Scene,
        skin: &Skin,
        count: usize,
        width: f32,
    ) -> Result<[Option<[bool; 2]>; SEATS]> {
        let squeeze = (width / skin.of::<HudLook>().full_width).clamp(0.1, 1.0);
        scene.edit(self.stage())?.stretch(Vec2::ONE / squeeze).scale(squeeze);
        let look = skin.of::<SeatsLook>();
        let SeatsLook { two, three, four, .. } = look;
        let (scale, areas): (f32, &[&SeatArea]) = match count {
            ..=1 => (1.0, &[]),
            2 => (two.scale, &[&two.seat_0, &two.seat_1]),
            3 => (three.scale, &[&three.seat_0, &three.seat_1, &three.seat_2]),
            _ => (four.scale, &[&four.seat_0, &four.seat_1, &four.seat_2, &four.seat_3]),
        };
        let scale = if areas.is_empty() { scale } else { scale * look.squeeze(width / squeeze) };
        for (index, &node) in self.areas.iter().enumerate() {
            let mut corner = areas.get(index).map_or(Vec2::ZERO, |area| area.corner);
            let size = areas.get(index).map_or(Vec2::ONE, |area| area.size);
            if skin.is_all_mirrored() {
                corner.x = 1.0 - corner.x - size.x;
            }
            // It is laid out larger by as much as it is then scaled down.
            scene.edit(node)?.anchor(corner).stretch(size / scale).scale(scale);
        }
        Ok(std::array::from_fn(|index| areas.get(index).map(|area| area.mirror)))
    }
}
