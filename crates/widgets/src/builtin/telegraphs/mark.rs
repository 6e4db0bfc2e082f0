//! One telegraph on the ground.

use std::f32::consts::{FRAC_PI_2, TAU};

use hitstop_core::{Color, NodeId, Picture, Pool, Pose, Rect, Result, Scene, Shape, Vec2, Vec3, anchor, vec3};
use hitstop_feel::{Millis, Moment};
use smallvec::SmallVec;

use super::{
    events::{Telegraph, TelegraphShape},
    look::TelegraphLook,
};
use crate::{Skin, base::Slot};

pub(super) const USUAL_DEGREES: f32 = 90.0;
/// Of a lane, as a share of its length.
pub(super) const USUAL_WIDTH: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Mark {
    pub(super) telegraph: Telegraph,
    pub(super) born: Moment,
    pub(super) fills_in: Millis,
    /// When it lands or is cancelled, and starts to fade.
    pub(super) ends: Moment,
    /// Only its edges show, since filling it would pass the flash limit.
    pub(super) is_hollow: bool,
    /// They are reused by later marks.
    pub(super) nodes: Option<Nodes>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Nodes {
    outline: NodeId,
    /// The outline's child.
    fill: NodeId,
    /// Made when a theme first has an image for it.
    sigil: Option<Sigil>,
}

#[derive(Clone, Copy, Debug)]
struct Sigil {
    pool: NodeId,
    slot: Slot,
    /// The birth of the mark, and the size, that it was painted for.
    painted: Option<(Moment, Vec2)>,
}

impl Mark {
    /// How much it fills the ground, from 1 down to 0 as it fades.
    pub(super) fn weight(&self, look: &TelegraphLook, now: Moment) -> f32 {
        if self.is_hollow { 0.0 } else { 1.0 - now.progress(self.ends, look.fade_ms) }
    }

    /// Says whether it still shows. Where it lies in a pile, it covers at most `share` of what is under it.
    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        parent: NodeId,
        skin: &Skin,
        share: f32,
        now: Moment,
    ) -> Result<bool> {
        let look = skin.of::<TelegraphLook>();
        let Nodes { outline, fill, .. } = self.nodes(scene, parent)?;
        let faded = now.progress(self.ends, look.fade_ms);
        scene.edit(outline)?.visible(faded < 1.0);
        if faded == 1.0 {
            return Ok(false);
        }
        let Telegraph { shape, pos, reach, width, direction, .. } = self.telegraph;
        // It is drawn in canvas units and scaled to the world, so that its border is as wide in any game.
        let units =
            scale_in_view(scene, &self.telegraph).map_or(1.0, |scale| ((scale.log2() * 2.0).round() * 0.5).exp2());
        let filled = look.ease.at(now.min(self.ends).progress(self.born, self.fills_in));
        let (size, pivot, grown) = match shape {
            TelegraphShape::Rectangle => {
                (Vec2::new(width.unwrap_or(reach * USUAL_WIDTH), reach), anchor::BOTTOM, Vec2::new(1.0, filled))
            }
            _ => (Vec2::splat(reach * 2.0), anchor::CENTER, Vec2::splat(filled)),
        };
        let own = look.of(&self.telegraph);
        let clear = |color: Color| 1.0 - f32::from(color.alpha()) / 255.0;
        let thinned = (share / (1.0 - clear(own.fill) * clear(own.waiting))).min(1.0);
        let waiting = if self.is_hollow { Color::CLEAR } else { own.waiting.faded(thinned) };
        // With no fill to show how soon it lands, the outline grows stronger.
        let strength = if self.is_hollow { 0.5 + 0.5 * filled } else { 1.0 };
        scene
            .edit(outline)?
            .content(self.shape(waiting).border(own.border, own.border_color))?
            .on_ground(pos.0)
            .size(size * units)
            .scale(1.0 / units)
            .pivot(pivot)
            .opacity(strength * (1.0 - faded))
            .rotation(direction.try_normalize().map_or(0.0, Vec2::to_angle) + FRAC_PI_2);
        scene
            .edit(fill)?
            .content(self.shape(own.fill.faded(thinned)))?
            .visible(!self.is_hollow)
            .align(pivot)
            .scale_xy(grown);
        self.draw_sigil(scene, own.image.picture(skin).filter(|_| !self.is_hollow), size * units, thinned)?;
        Ok(true)
    }

    pub(super) fn forget_sigil(&mut self) {
        if let Some(Nodes { sigil: Some(sigil), .. }) = &mut self.nodes {
            sigil.painted = None;
        }
    }

    fn draw_sigil(&mut self, scene: &mut Scene, picture: Option<&Picture>, size: Vec2, opacity: f32) -> Result<()> {
        let shape = self.shape(Color::WHITE);
        let Some(nodes) = &mut self.nodes else { return Ok(()) };
        if picture.is_some() && nodes.sigil.is_none() {
            nodes.sigil =
                Some(Sigil { pool: scene.add(nodes.outline, Pool)?.id(), slot: Slot::default(), painted: None });
        }
        let Some(sigil) = &mut nodes.sigil else { return Ok(()) };
        scene.edit(sigil.pool)?.visible(picture.is_some()).opacity(opacity);
        let Some(picture) = picture else { return Ok(()) };
        let has_changed = sigil.painted.replace((self.born, size)) != Some((self.born, size));
        sigil.slot.show(&mut scene.pool(sigil.pool)?, Pose::at(Vec2::ZERO), has_changed, |paint| {
            paint.picture_in(picture, &shape, None, Rect::new(Vec2::ZERO, size));
        })
    }

    fn nodes(&mut self, scene: &mut Scene, parent: NodeId) -> Result<Nodes> {
        if let Some(nodes) = self.nodes {
            return Ok(nodes);
        }
        let outline = scene.add(parent, Shape::new(Color::CLEAR))?.id();
        let fill = scene.add(outline, Shape::new(Color::CLEAR))?.stretch([1.0; 2]).id();
        Ok(*self.nodes.insert(Nodes { outline, fill, sigil: None }))
    }

    fn shape(&self, color: Color) -> Shape {
        let opening = self.telegraph.degrees.unwrap_or(USUAL_DEGREES).to_radians();
        match self.telegraph.shape {
            TelegraphShape::Circle => Shape::circle(color),
            TelegraphShape::Cone => Shape::circle(color).sector(opening * -0.5, opening),
            TelegraphShape::Rectangle => Shape::new(color),
        }
    }
}

/// Canvas units in one unit of the ground, in the middle of what shows of a telegraph.
fn scale_in_view(scene: &Scene, telegraph: &Telegraph) -> Option<f32> {
    if !scene.has_perspective() {
        return scene.ground_scale(telegraph.pos.0);
    }
    let projection = scene.ground_projection(telegraph.pos.0);
    let seen = extent(scene, telegraph)?.at(anchor::CENTER);
    // The inverse gives 1 / w.
    let nearness = (projection.inverse() * seen.extend(1.0)).z;
    let [right, down] = [projection.x_axis, projection.y_axis].map(|step| (step.truncate() - seen * step.z) * nearness);
    Some(right.length().max(down.length())).filter(|scale| scale.is_normal() && nearness > 0.0)
}

/// The rectangle round a telegraph on the canvas, unless it is behind the camera. In perspective it may have no end, so
/// it is cut to the canvas.
pub(super) fn extent(scene: &Scene, telegraph: &Telegraph) -> Option<Rect> {
    let Telegraph { shape, pos, reach, degrees, width, direction, .. } = *telegraph;
    let ahead = direction.try_normalize().unwrap_or(Vec2::X) * reach;
    let opening = match shape {
        TelegraphShape::Cone => degrees.unwrap_or(USUAL_DEGREES).to_radians().abs().min(TAU),
        _ => TAU,
    };
    let side = ahead.perp() / reach * width.unwrap_or(reach * USUAL_WIDTH) * 0.5;
    // Points round its outline, on the ground.
    let outline: [Vec2; 14] = std::array::from_fn(|nth| match shape {
        TelegraphShape::Rectangle => [side, -side, ahead - side, ahead + side][nth.min(3)],
        TelegraphShape::Cone if nth == 13 => Vec2::ZERO,
        _ => Vec2::from_angle(opening * (nth as f32 / 12.0 - 0.5)).rotate(ahead),
    });
    let projection = scene.ground_projection(pos.0);
    let mut corners: SmallVec<[Vec3; 24]> = outline.iter().map(|point| projection * point.extend(1.0)).collect();
    if scene.has_perspective() {
        let canvas = scene.canvas_size();
        for side in [Vec3::X, Vec3::Y, vec3(-1.0, 0.0, canvas.x), vec3(0.0, -1.0, canvas.y)] {
            if !corners.iter().all(|corner| corner.dot(side) >= 0.0) {
                corners = cut(&corners, side);
            }
        }
    }
    let on_canvas = corners.iter().filter(|corner| corner.z > 0.0).map(|corner| corner.truncate() / corner.z);
    Some(Rect { min: on_canvas.clone().reduce(Vec2::min)?, max: on_canvas.reduce(Vec2::max)? })
}

/// The part of an outline whose dot product with `side` is not negative.
fn cut(corners: &[Vec3], side: Vec3) -> SmallVec<[Vec3; 24]> {
    let mut kept = SmallVec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|corner| corner.dot(side));
        if start >= 0.0 {
            kept.push(from);
        }
        if (start >= 0.0) != (end >= 0.0) {
            kept.push(from.lerp(to, start / (start - end)));
        }
    }
    kept
}
