//! What a theme may add to the combo: a rank for each tier, and a gauge of the time that is left.

use hitstop_core::{Content, Group, NodeId, Pool, Pose, Rect, Result, Scene, Vec2, anchor};
use hitstop_feel::Moment;

use super::look::{ComboLook, Tier};
use crate::{
    Skin,
    base::{Slot, faced, stand_beside},
    gauge::Bar,
};

#[derive(Debug)]
pub(super) struct Ranks {
    /// As large as the counter, for the ranks to stand beside.
    frame: NodeId,
    /// One for each tier.
    nodes: Vec<Option<NodeId>>,
    tier: usize,
    risen_at: Moment,
}

impl Ranks {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let look = skin.of::<ComboLook>();
        let facing = skin.facing(look.mirror);
        let frame = scene.add(parent, Group)?.id();
        let mut nodes = Vec::new();
        for tier in look.tiers.values() {
            let node = rank_of(skin, tier)?.map(|rank| scene.add(frame, rank)).transpose()?;
            let shift = look.rank_position * Vec2::new(facing, 1.0);
            nodes.push(node.map(|node| stand_beside(node, faced(look.rank_anchor, facing), look.gap, shift).id()));
        }
        Ok(Self { frame, nodes, tier: 0, risen_at: Moment::LONG_AGO })
    }

    pub(super) fn draw(&mut self, scene: &mut Scene, skin: &Skin, tier: usize, block: Rect, now: Moment) -> Result<()> {
        if std::mem::replace(&mut self.tier, tier) != tier {
            self.risen_at = now;
        }
        let punch = skin.of::<ComboLook>().punch.scale(self.risen_at, now, skin.motion());
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(node) = node {
                scene.edit(*node)?.visible(index == tier).scale(punch * punch);
            }
        }
        if self.nodes[tier].is_some() {
            scene.edit(self.frame)?.size(block.size()).position([block.size().x * -0.5, block.min.y]);
        }
        Ok(())
    }
}

fn rank_of(skin: &Skin, tier: &Tier) -> Result<Option<Content>> {
    if let Some(art) = tier.image.name().and_then(|name| skin.image(name)) {
        return Ok(Some(art.into()));
    }
    if tier.rank.is_empty() {
        return Ok(None);
    }
    let look = &skin.of::<ComboLook>().rank_text;
    let colors = if look.color.0.is_clear() { &tier.color } else { &look.color };
    Ok(Some(skin.text(&skin.label(&tier.rank), &skin.style(look).color(colors.fill()).trimmed())?.into()))
}

#[derive(Debug)]
pub(super) struct Timer {
    pool: NodeId,
    slot: Slot,
}

impl Timer {
    pub(super) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let look = skin.of::<ComboLook>();
        let pool = scene.add(parent, Pool)?.size(look.timer.size).pivot(anchor::CENTER);
        Ok(Self { pool: pool.scale_xy([skin.facing(look.mirror), 1.0]).id(), slot: Slot::default() })
    }

    /// `down` is how far under the number's centre it is, and `left` the share of the time that is left.
    pub(super) fn draw(&mut self, scene: &mut Scene, skin: &Skin, tier: &Tier, down: f32, left: f32) -> Result<()> {
        let look = skin.of::<ComboLook>();
        scene
            .edit(self.pool)?
            .position(look.timer_position * Vec2::new(skin.facing(look.mirror), 1.0) + Vec2::Y * down);
        self.slot.show(&mut scene.pool(self.pool)?, Pose::at(Vec2::ZERO), true, |paint| {
            let bar = Bar::new(skin, &look.timer, Rect::new(Vec2::ZERO, look.timer.size), look.timeout_ms.seconds());
            bar.paint_empty(paint, look.timer.border_color);
            bar.paint_fill(paint, left, look.timer.fill.or(&tier.color.0));
            bar.paint_overlay(paint);
        })
    }
}
