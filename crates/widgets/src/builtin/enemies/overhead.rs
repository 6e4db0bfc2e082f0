//! All that an enemy may have besides its health bar.

use std::{f32::consts::TAU, ops::Range};

use hitstop_core::{Color, Phrase, Pose, Rect, Result, Scene, Shape, Vec2, Vec3};
use hitstop_feel::Moment;

use super::look::{EnemiesLook, RankLook};
use crate::{
    Art, Name, Skin, Status,
    base::{Slot, clipped},
    builtin::{Pools, StatusArt, Statuses, StatusesLook},
};

const MOST_STARS: usize = 6;

#[derive(Debug)]
pub(super) struct OverheadArt {
    mark: Art,
    star: Art,
    statuses: StatusArt,
}

impl OverheadArt {
    pub(super) fn new(scene: &mut Scene, skin: &Skin) -> Result<Self> {
        let look = skin.of::<EnemiesLook>();
        let statuses = StatusArt::new(scene, skin, skin.of::<StatusesLook>().overhead_size, false)?;
        Ok(Self { mark: skin.icon("warning", look.mark.color)?, star: skin.icon("star", look.stars.color)?, statuses })
    }
}

#[derive(Debug)]
pub(super) struct Overhead {
    pub(super) is_awake: bool,
    pub(super) statuses: Statuses,
    pub(super) warned: Range<Moment>,
    pub(super) dizzy_until: Moment,
    name: Name,
    shaped_name: Option<Phrase>,
    posture: Option<f32>,
    /// The posture and the bar's width, as they were painted.
    painted_posture: [f32; 2],
    /// The top of the status row, from the enemy.
    statuses_top: Vec2,
    posture_slot: Slot,
    name_slot: Slot,
    mark_slot: Slot,
    star_slots: [Slot; MOST_STARS],
}

impl Default for Overhead {
    fn default() -> Self {
        Self {
            is_awake: true,
            statuses: Statuses::default(),
            warned: Moment::LONG_AGO..Moment::LONG_AGO,
            dizzy_until: Moment::LONG_AGO,
            name: Name::default(),
            shaped_name: None,
            posture: None,
            painted_posture: [0.0; 2],
            statuses_top: Vec2::ZERO,
            posture_slot: Slot::default(),
            name_slot: Slot::default(),
            mark_slot: Slot::default(),
            star_slots: Default::default(),
        }
    }
}

impl Overhead {
    pub(super) fn set(&mut self, name: Option<&Name>, posture: Option<f32>) {
        if let Some(name) = name
            && *name != self.name
        {
            self.name = name.clone();
            self.shaped_name = None;
        }
        if let Some(posture) = posture
            && !posture.is_nan()
        {
            self.posture = Some(posture.clamp(0.0, 1.0));
        }
    }

    pub(super) fn name(&self) -> Option<&str> {
        Some(self.name.as_ref()).filter(|name| !name.is_empty())
    }

    pub(super) fn forget_shaping(&mut self) {
        self.shaped_name = None;
    }

    /// Hands over its items to be removed, and becomes as new.
    pub(super) fn retire(&mut self, retired: &mut Vec<Slot>) {
        let own = [self.posture_slot, self.name_slot, self.mark_slot].into_iter().chain(self.star_slots);
        retired.extend(own.chain(self.statuses.slots()).filter_map(Slot::if_shown));
        *self = Self { statuses: std::mem::take(&mut self.statuses).emptied(), ..Self::default() };
    }

    pub(super) fn status_at(&self, skin: &Skin, enemy: Vec2, point: Vec2) -> Option<(&Status, Rect)> {
        let look = skin.of::<StatusesLook>();
        let corner = enemy + self.statuses_top - Vec2::X * self.statuses.width(look, look.overhead_size) * 0.5;
        self.statuses.at(look, look.overhead_size, corner, point)
    }

    /// Stacks its parts round the health bar, and says whether any will change by itself.
    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        pools: Pools,
        skin: &Skin,
        art: &mut OverheadArt,
        (world, rank): (Vec3, &RankLook),
        now: Moment,
    ) -> Result<bool> {
        let look = skin.of::<EnemiesLook>();
        let is_name_new = self.shaped_name.is_none() && !self.name.is_empty();
        if is_name_new {
            self.shaped_name = Some(scene.phrase(clipped(&self.name), &skin.style(&look.name).trimmed())?);
        }
        let pool = &mut scene.pool(pools.tiles)?;
        let at = |offset: Vec2| Pose::at_world(world, rank.offset + offset);

        let shake = self.posture.and_then(|posture| look.posture.shake(posture, now, skin.comfort().shake_factor()));
        match self.posture.filter(|posture| *posture > 0.0 || rank.always) {
            Some(posture) => {
                let pose = at(Vec2::Y * look.gap + shake.unwrap_or_default());
                let width = rank.bar.size.x;
                let has_changed = std::mem::replace(&mut self.painted_posture, [posture, width]) != [posture, width];
                self.posture_slot.show(pool, pose, has_changed, |paint| look.posture.paint(paint, width, posture))?;
            }
            None => self.posture_slot.hide(pool),
        }

        // Gives the centre of the next part up.
        let mut top = -rank.bar.size.y;
        let mut stack = |height: f32| {
            top -= look.gap + height;
            Vec2::Y * (top + height * 0.5)
        };
        match &self.shaped_name {
            Some(name) => self
                .name_slot
                .show(pool, at(stack(name.size().y)), is_name_new, |paint| paint.phrases([name], Vec2::ZERO))?,
            None => self.name_slot.hide(pool),
        }

        let size = skin.of::<StatusesLook>().overhead_size;
        let row = if self.statuses.any_live(now) { stack(size) - Vec2::Y * size * 0.5 } else { Vec2::ZERO };
        self.statuses_top = rank.offset + row;
        let has_timers = self.statuses.draw(scene, pools, skin, &mut art.statuses, now, |width, corner| {
            at(row + corner - Vec2::X * width * 0.5)
        })?;
        let pool = &mut scene.pool(pools.tiles)?;

        let stars = if now < self.dizzy_until { (look.stars.count as usize).min(MOST_STARS) } else { 0 };
        let orbit = if stars > 0 { stack(look.stars.size + look.stars.orbit.y) } else { Vec2::ZERO };
        for slot in &self.star_slots[stars..] {
            slot.hide(pool);
        }
        for (index, slot) in self.star_slots[..stars].iter_mut().enumerate() {
            let angle =
                (now.phase(Moment::ZERO, look.stars.turn_ms) * skin.motion() + index as f32 / stars as f32) * TAU;
            let round = Vec2::from_angle(angle);
            let pose = at(orbit + round * look.stars.orbit).scale(0.9 + 0.2 * round.y);
            slot.show(pool, pose, false, |paint| art.star.paint(paint, Rect::centered([look.stars.size; 2])))?;
        }

        let is_warning = now < self.warned.end;
        if is_warning {
            let grown = look.mark.ease.at(now.progress(self.warned.start, look.mark.ms).max(1.0 - skin.motion()));
            let pose = at(stack(look.mark.size * look.mark.scale)).scale(look.mark.scale * grown);
            self.mark_slot.show(pool, pose, false, |paint| {
                let rect = Rect::centered([look.mark.size; 2]);
                paint.shape(
                    &Shape::circle(Color::BLACK.faded(0.6)).blur(look.gap),
                    Rect::centered(rect.size() * Vec2::new(0.55, 1.05)),
                );
                art.mark.paint(paint, rect);
            })?;
        } else {
            self.mark_slot.hide(pool);
        }
        Ok(shake.is_some() || has_timers || stars > 0 || is_warning)
    }
}
