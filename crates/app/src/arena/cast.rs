//! The characters' nodes. This is where a game applies the HUD's tints and ghosts to its own sprites.

use std::collections::HashMap;

use hitstop_core::{Color, Fill, Group, Material, NodeId, Result, Scene, Shape, Vec2, anchor};

use super::{
    Breed,
    art::{self, Portrait},
};
use crate::{page::Venue, stage::Stage};

const PLAYER_SIZE: f32 = 56.0;
const GHOSTS: usize = 4;

pub(crate) struct Cast {
    layer: NodeId,
    portraits: Vec<Portrait>,
    aura: Material,
    foes: HashMap<u64, Sprite>,
    player: Sprite,
    ghosts: Vec<NodeId>,
    blade: NodeId,
    slash: NodeId,
    guard: NodeId,
    wave: NodeId,
}

#[derive(Clone, Copy)]
struct Sprite {
    node: NodeId,
    body: NodeId,
    overlay: NodeId,
}

/// A swing of the blade.
#[derive(Clone, Copy)]
pub(crate) struct Swing {
    /// From 0 to 1.
    pub(crate) progress: f32,
    /// 1 or −1.
    pub(crate) side: f32,
    pub(crate) reach: f32,
    pub(crate) color: Color,
}

impl Sprite {
    fn new(scene: &mut Scene, layer: NodeId, portrait: &Portrait, size: f32) -> Result<Self> {
        let node = scene.add(layer, Group)?.id();
        let shade = Fill::radial(anchor::CENTER, 0.5, &[(0.4, Color::BLACK.faded(0.5)), (1.0, Color::CLEAR)]);
        scene.add(node, Shape::new(shade))?.size([size * 1.2; 2]).pivot(anchor::CENTER).position([2.0, 6.0]);
        let body = scene.add(node, portrait.body.clone())?.size([size; 2]).pivot(anchor::CENTER).id();
        Ok(Self { node, body, overlay: scene.add(body, portrait.silhouette.clone())?.size([size; 2]).id() })
    }

    fn draw(self, scene: &mut Scene, at: Vec2, facing: f32, tint: Color) -> Result<()> {
        scene.edit(self.node)?.position(at);
        scene.edit(self.body)?.rotation(facing);
        scene.edit(self.overlay)?.visible(tint.alpha() > 0).tint(tint);
        Ok(())
    }
}

impl Cast {
    pub(crate) fn new(scene: &mut Scene, venue: Venue) -> Result<Self> {
        art::lay_floor(scene, venue.floor)?;
        let (layer, portrait) = (venue.actors, art::player()?);
        let ghost = |_| {
            scene
                .add(layer, portrait.silhouette.clone())
                .map(|node| node.size([PLAYER_SIZE; 2]).pivot(anchor::CENTER).z(1).id())
        };
        let ghosts = (0..GHOSTS).map(ghost).collect::<Result<_>>()?;
        let player = Sprite::new(scene, layer, &portrait, PLAYER_SIZE)?;
        scene.edit(player.node)?.z(2);
        let blade = scene.add(player.body, art::blade()?)?.anchor(anchor::CENTER).pivot([-0.2, 0.5]).id();
        let arc = Shape::circle(Color::hex(0x9FE8FF)).ring(5.0).sector(0.5, std::f32::consts::PI - 1.0);
        let guard = scene.add(player.body, arc)?.size([84.0; 2]).align(anchor::CENTER).additive(true).id();
        let slash = scene.add(player.body, Group)?.align(anchor::CENTER).additive(true).id();
        let wave = scene.add(layer, Group)?.pivot(anchor::CENTER).additive(true).visible(false).z(3).id();
        let portraits = Breed::ALL.into_iter().map(art::foe).collect::<Result<_>>()?;
        let aura = scene.add_material(include_str!("aura.wgsl"))?;
        Ok(Self { layer, portraits, aura, foes: HashMap::new(), player, ghosts, blade, slash, guard, wave })
    }

    pub(crate) fn draw_player(
        &self,
        stage: &mut Stage,
        at: Vec2,
        facing: f32,
        swing: Option<Swing>,
        is_blocking: bool,
    ) -> Result<()> {
        let (tint, ghosts): (_, Vec<_>) = (stage.hud.player_tint(), stage.hud.ghosts().collect());
        let scene = stage.scene();
        self.player.draw(scene, at, facing, tint)?;
        for (index, &node) in self.ghosts.iter().enumerate() {
            let node = scene.edit(node)?.visible(index < ghosts.len()).rotation(facing);
            ghosts.get(index).map(|ghost| node.position(ghost.position.truncate()).tint(ghost.color));
        }
        scene.edit(self.guard)?.visible(is_blocking);
        scene.edit(self.slash)?.visible(swing.is_some());
        let Some(Swing { progress, side, reach, color }) = swing else {
            return scene.edit(self.blade).map(|blade| _ = blade.rotation(if is_blocking { -0.3 } else { 0.9 }));
        };
        let swept = 2.6 * (1.0 - (1.0 - progress).powi(4));
        scene.edit(self.blade)?.rotation((swept - 1.3) * side);
        let crescent = Fill::radial(anchor::CENTER, 0.5, &[(0.5, Color::CLEAR), (1.0, color)]);
        let trail = Shape::circle(crescent).sector(std::f32::consts::FRAC_PI_2 - 1.3 * side, swept * side);
        scene.edit(self.slash)?.content(trail)?.size([reach * 2.0; 2]).opacity(1.2 - progress * 1.2);
        Ok(())
    }

    /// A power's shock wave, which spreads through `sweep` radians round `facing`.
    pub(super) fn draw_wave(
        &self,
        scene: &mut Scene,
        at: Vec2,
        facing: f32,
        sweep: f32,
        reach: f32,
        progress: f32,
    ) -> Result<()> {
        let rim = Fill::radial(anchor::CENTER, 0.5, &[(0.6, Color::CLEAR), (1.0, Color::hex(0x4488FF))]);
        let node = scene
            .edit(self.wave)?
            .visible(progress < 1.0)
            .content(Shape::circle(rim).sector(std::f32::consts::FRAC_PI_2 - sweep * 0.5, sweep))?;
        node.position(at)
            .rotation(facing)
            .size([reach * 2.0; 2])
            .scale(1.0 - 0.8 * (1.0 - progress).powi(3))
            .opacity(1.0 - progress);
        Ok(())
    }

    /// `own_tint` shows while the HUD asks for none.
    pub(crate) fn draw_foe(
        &mut self,
        stage: &mut Stage,
        id: u64,
        breed: Breed,
        at: Vec2,
        facing: f32,
        own_tint: Color,
    ) -> Result<()> {
        let tint = [stage.hud.enemy_tint(id), own_tint].into_iter().max_by_key(|tint| tint.alpha()).unwrap_or_default();
        let scene = stage.scene();
        if !self.foes.contains_key(&id) {
            let sprite = Sprite::new(scene, self.layer, &self.portraits[breed as usize], breed.radius() * 2.6)?;
            if breed == Breed::Boss {
                let ring = Shape::new(Fill::radial(
                    anchor::CENTER,
                    0.5,
                    &[(0.78, Color::CLEAR), (0.88, Color::hex(0xFF6010)), (1.0, Color::CLEAR)],
                ));
                scene
                    .add(sprite.node, ring.material(self.aura))?
                    .size([breed.radius() * 3.6; 2])
                    .pivot(anchor::CENTER)
                    .additive(true)
                    .z(-1);
            }
            self.foes.insert(id, sprite);
        }
        self.foes[&id].draw(scene, at, facing, tint)
    }

    pub(super) fn keep_foes(&mut self, scene: &mut Scene, is_kept: impl Fn(u64) -> bool) -> Result<()> {
        self.foes.extract_if(|id, _| !is_kept(*id)).try_for_each(|(_, sprite)| scene.remove(sprite.node))
    }
}
