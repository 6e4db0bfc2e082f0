use std::f32::consts::{FRAC_PI_2, TAU};

use hitstop_core::{Color, NodeId, Rect, Result, Scene, Shape, Vec2, anchor};
use hitstop_feel::{Millis, Moment};

use crate::{
    Skin, Telegraph,
    event::TelegraphShape,
    limits,
    widget::{Base, Draw, seconds, widget},
};

const USUAL_DEGREES: f32 = 90.0;
/// Of a lane, as a share of its length.
const USUAL_WIDTH: f32 = 0.25;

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
    /// Only its edges show, since filling it would pass the flash limit.
    is_hollow: bool,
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
        self.add_if_lit(now, telegraph, |_| true);
    }

    /// `may_fill` is given how long it will show. If it says no, the telegraph is drawn in outline.
    pub(crate) fn add_if_lit(&mut self, now: Moment, telegraph: Telegraph, may_fill: impl FnOnce(Millis) -> bool) {
        if !(telegraph.pos.0.is_finite() && telegraph.reach > 0.0 && telegraph.reach.is_finite()) {
            return;
        }
        let look = &self.base.skin.look.telegraph;
        let fills_in = telegraph.duration.filter(|duration| !duration.is_nan()).map_or(look.default_ms, seconds);
        let is_hollow = !may_fill(Millis(fills_in.0 + look.fade_ms.0));
        let mark = Mark { telegraph, born: now, fills_in, ends: now + fills_in, is_hollow, nodes: None };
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

/// The rectangle round a telegraph on the canvas, unless it is behind the camera.
pub(crate) fn telegraph_extent(scene: &Scene, telegraph: &Telegraph) -> Option<Rect> {
    let Telegraph { shape, pos, reach, degrees, width, direction, .. } = *telegraph;
    let ahead = direction.try_normalize().unwrap_or(Vec2::X) * reach;
    let opening = match shape {
        TelegraphShape::Cone => degrees.unwrap_or(USUAL_DEGREES).to_radians().abs().min(TAU),
        _ => TAU,
    };
    let side = ahead.perp() / reach * width.unwrap_or(reach * USUAL_WIDTH) * 0.5;
    // Points round its outline, on the ground.
    let outline: [Vec2; 14] = std::array::from_fn(|nth| match shape {
        TelegraphShape::Rectangle => [side, -side, ahead + side, ahead - side][nth % 4],
        _ if nth == 13 => Vec2::ZERO,
        _ => Vec2::from_angle(opening * (nth as f32 / 12.0 - 0.5)).rotate(ahead),
    });
    let (center, axes) = (scene.project(pos.0)?, scene.ground_axes(pos.0)?);
    let on_canvas = outline.map(|point| center + axes * point);
    Some(Rect { min: on_canvas.into_iter().reduce(Vec2::min)?, max: on_canvas.into_iter().reduce(Vec2::max)? })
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
            let opening = degrees.unwrap_or(USUAL_DEGREES).to_radians();
            let outline_of = |color| match shape {
                TelegraphShape::Circle => Shape::circle(color),
                TelegraphShape::Cone => Shape::circle(color).sector(opening * -0.5, opening),
                TelegraphShape::Rectangle => Shape::new(color),
            };
            let (size, pivot, grown) = match shape {
                TelegraphShape::Rectangle => {
                    (Vec2::new(width.unwrap_or(reach * USUAL_WIDTH), reach), anchor::BOTTOM, Vec2::new(1.0, filled))
                }
                _ => (Vec2::splat(reach * 2.0), anchor::CENTER, Vec2::splat(filled)),
            };
            let waiting = if mark.is_hollow { Color::CLEAR } else { look.waiting };
            // With no fill to show how soon it lands, the outline grows stronger.
            let strength = if mark.is_hollow { 0.5 + 0.5 * filled } else { 1.0 };
            let node = scene.edit(outline)?.content(outline_of(waiting).border(look.border, look.border_color))?;
            let node = node
                .on_ground(pos.0)
                .size(size * units)
                .scale(1.0 / units)
                .pivot(pivot)
                .opacity(strength * (1.0 - faded));
            node.rotation(direction.try_normalize().map_or(0.0, Vec2::to_angle) + FRAC_PI_2);
            scene.edit(fill)?.content(outline_of(look.fill))?.visible(!mark.is_hollow).align(pivot).scale_xy(grown);
        }
        Ok(is_any_shown)
    }
}

widget!(Telegraphs);
