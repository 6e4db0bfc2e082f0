use std::f32::consts::FRAC_PI_2;

use hitstop_core::{Color, NodeId, Result, Scene, Shape, Vec2, anchor};
use hitstop_feel::{Millis, Moment};

use crate::{
    Skin, Telegraph,
    event::TelegraphShape,
    limits,
    widget::{Base, Draw, seconds, widget},
};

/// Circles, cones and lanes on the ground that fill until an attack lands.
#[derive(Debug)]
pub struct Telegraphs {
    base: Base,
    marks: Vec<Mark>,
}

#[derive(Debug)]
struct Mark {
    telegraph: Telegraph,
    born: Moment,
    fills_in: Millis,
    /// When it lands or is cancelled, and starts to fade.
    ends: Moment,
    /// The outline, and the fill inside it. They are reused by later marks.
    nodes: Option<[NodeId; 2]>,
}

impl Telegraphs {
    /// None yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self { base: Base::new(scene, parent, skin)?, marks: Vec::new() })
    }

    /// Starts one.
    pub fn add(&mut self, now: Moment, telegraph: Telegraph) {
        if !(telegraph.pos.0.is_finite() && telegraph.reach > 0.0 && telegraph.reach.is_finite()) {
            return;
        }
        let look = &self.base.skin.look.telegraph;
        let fills_in = telegraph.duration.filter(|duration| !duration.is_nan()).map_or(look.default_ms, seconds);
        let mark = Mark { telegraph, born: now, fills_in, ends: now + fills_in, nodes: None };
        let is_full = self.marks.len() == limits::TELEGRAPHS;
        match self.marks.iter_mut().min_by_key(|old| old.ends).filter(|old| is_full || old.ends + look.fade_ms <= now) {
            Some(old) => *old = Mark { nodes: old.nodes, ..mark },
            None => self.marks.push(mark),
        }
        self.base.wake();
    }

    /// Fades out an attacker's telegraphs.
    pub fn cancel(&mut self, now: Moment, id: u64) {
        for mark in self.marks.iter_mut().filter(|mark| mark.telegraph.attacker == Some(id)) {
            mark.ends = mark.ends.min(now);
        }
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.marks.iter_mut().for_each(|mark| mark.ends = Moment::LONG_AGO);
        self.base.wake();
    }
}

impl Draw for Telegraphs {
    fn build(&mut self, _: &mut Scene) -> Result<()> {
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (look, mut is_any_shown) = (&self.base.skin.look.telegraph, false);
        for mark in &mut self.marks {
            let [outline, fill] = match mark.nodes {
                Some(nodes) => nodes,
                None => {
                    let outline = scene.add(self.base.root, Shape::new(Color::CLEAR))?.id();
                    *mark.nodes.insert([outline, scene.add(outline, Shape::new(Color::CLEAR))?.stretch([1.0; 2]).id()])
                }
            };
            let faded = now.progress(mark.ends, look.fade_ms);
            scene.edit(outline)?.visible(faded < 1.0);
            if faded == 1.0 {
                continue;
            }
            is_any_shown = true;
            let Telegraph { shape, pos, reach, degrees, width, direction, .. } = mark.telegraph;
            // It is drawn in canvas units and scaled to the world, so that its border is as wide in any game.
            let units = scene.ground_scale(pos.0).map_or(1.0, |scale| ((scale.log2() * 2.0).round() * 0.5).exp2());
            let filled = look.ease.at(now.min(mark.ends).progress(mark.born, mark.fills_in));
            let opening = degrees.unwrap_or(90.0).to_radians();
            let outline_of = |color| match shape {
                TelegraphShape::Circle => Shape::circle(color),
                TelegraphShape::Cone => Shape::circle(color).sector(opening * -0.5, opening),
                TelegraphShape::Rectangle => Shape::new(color),
            };
            let (size, pivot, grown) = match shape {
                TelegraphShape::Rectangle => {
                    (Vec2::new(width.unwrap_or(reach * 0.25), reach), anchor::BOTTOM, Vec2::new(1.0, filled))
                }
                _ => (Vec2::splat(reach * 2.0), anchor::CENTER, Vec2::splat(filled)),
            };
            let node = scene.edit(outline)?.content(outline_of(look.waiting).border(look.border, look.border_color))?;
            let node = node.on_ground(pos.0).size(size * units).scale(1.0 / units).pivot(pivot).opacity(1.0 - faded);
            node.rotation(direction.try_normalize().map_or(0.0, Vec2::to_angle) + FRAC_PI_2);
            scene.edit(fill)?.content(outline_of(look.fill))?.align(pivot).scale_xy(grown);
        }
        Ok(is_any_shown)
    }
}

widget!(Telegraphs);
