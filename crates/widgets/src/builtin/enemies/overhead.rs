//! All that an enemy may have besides its health bar.

use std::{f32::consts::TAU, ops::Range};

use hitstop_core::{Color, Phrase, PoolMut, Pose, Rect, Result, Scene, Shape, Vec2, Vec3, anchor};
use hitstop_feel::Moment;

use super::{
    berth::Stance,
    look::{EnemiesLook, RankLook},
};
use crate::{
    Art, Name, Skin,
    base::{Slot, clipped},
    builtin::{Pools, StatusArt, Statuses, StatusesLook, Tiling},
    theme::look::or_else,
};

const MOST_STARS: usize = 6;

#[derive(Debug)]
pub(super) struct OverheadArt {
    /// One for each of the theme's looks.
    pub(super) icons: Vec<Option<Art>>,
    mark: Art,
    star: Art,
    statuses: StatusArt,
}

impl OverheadArt {
    pub(super) fn new(scene: &mut Scene, skin: &Skin) -> Result<Self> {
        let look = skin.of::<EnemiesLook>();
        let mut icons = Vec::new();
        for own in look.looks.values() {
            icons.push(if own.icon.is_empty() {
                None
            } else {
                Some(skin.icon(
                    &own.icon,
                    if own.color.picture(skin).is_some() {
                        Color::WHITE
                    } else {
                        or_else(own.color.color(), Color::WHITE)
                    },
                )?)
            });
        }
        Ok(Self {
            icons,
            mark: skin.icon("warning", look.mark.color)?,
            star: skin.icon("star", look.stars.color)?,
            statuses: StatusArt::new(scene, skin, skin.of::<StatusesLook>().overhead_size, false)?,
        })
    }
}

#[derive(Debug)]
pub(super) struct Overhead {
    pub(super) statuses: Statuses,
    pub(super) warned: Range<Moment>,
    pub(super) dizzy_until: Moment,
    name: Name,
    shaped_name: Option<Phrase>,
    /// Of `shaped_name`. A crowd is measured often, and this saves a look at each one's phrase.
    name_size: Vec2,
    is_name_unpainted: bool,
    posture: Option<f32>,
    /// The posture and the bar's width, as they were painted.
    painted_posture: [f32; 2],
    /// The statuses as they were drawn, from the enemy.
    pub(super) drawn_statuses: Option<(Tiling, Rect)>,
    posture_slot: Slot,
    name_slot: Slot,
    /// The mark or the stars were drawn last time.
    had_signs: bool,
    mark_slot: Slot,
    star_slots: [Slot; MOST_STARS],
}

/// Where each part that shows is. The origin is the middle of the bar's bottom edge.
pub(super) struct Stack {
    posture: Option<Rect>,
    name: Option<Rect>,
    statuses: Option<(Tiling, Rect)>,
    stars: Option<Rect>,
    mark: Option<Rect>,
    pub(super) extent: Option<Rect>,
}

/// Where a plate is in this frame.
#[derive(Clone, Copy)]
pub(super) struct Mount<'a> {
    pub(super) world: Vec3,
    pub(super) rank: &'a RankLook,
    pub(super) stance: Stance,
}

impl Mount<'_> {
    fn pose(&self, offset: Vec2) -> Pose {
        Pose::at_world(self.world, self.rank.offset + self.stance.shift + offset)
    }
}

impl Default for Overhead {
    fn default() -> Self {
        Self {
            statuses: Statuses::default(),
            warned: Moment::LONG_AGO..Moment::LONG_AGO,
            dizzy_until: Moment::LONG_AGO,
            name: Name::default(),
            shaped_name: None,
            name_size: Vec2::ZERO,
            is_name_unpainted: false,
            posture: None,
            painted_posture: [0.0; 2],
            drawn_statuses: None,
            posture_slot: Slot::default(),
            name_slot: Slot::default(),
            had_signs: false,
            mark_slot: Slot::default(),
            star_slots: Default::default(),
        }
    }
}

impl Overhead {
    pub(super) fn name_and_posture(&self) -> (Name, f32) {
        (self.name.clone(), self.posture.unwrap_or(0.0))
    }

    /// Says whether it may have grown.
    pub(super) fn set(&mut self, name: Option<&Name>, posture: Option<f32>) -> bool {
        let mut has_grown = false;
        if let Some(name) = name
            && *name != self.name
        {
            self.name = name.clone();
            self.shaped_name = None;
            has_grown = true;
        }
        if let Some(posture) = posture
            && !posture.is_nan()
        {
            has_grown |= self.posture.is_none_or(|before| before == 0.0 && posture > 0.0);
            self.posture = Some(posture.clamp(0.0, 1.0));
        }
        has_grown
    }

    pub(super) fn name(&self) -> Option<&str> {
        Some(self.name.as_ref()).filter(|name| !name.is_empty())
    }

    pub(super) fn has_timers(&self, now: Moment) -> bool {
        self.statuses.has_timers(now) || now < self.dizzy_until || now < self.warned.end
    }

    pub(super) fn forget_shaping(&mut self) {
        self.shaped_name = None;
    }

    /// A colour that is clear leaves the theme's.
    pub(super) fn shape_name(&mut self, scene: &mut Scene, skin: &Skin, color: impl FnOnce() -> Color) -> Result<()> {
        if self.shaped_name.is_none() && !self.name.is_empty() {
            let look = &skin.of::<EnemiesLook>().name;
            let style =
                skin.style(look).color(look.color.unless(Some(color()).filter(|own| own.alpha() > 0))).trimmed();
            self.name_size = self.shaped_name.insert(scene.phrase(clipped(&self.name), &style)?).size();
            self.is_name_unpainted = true;
        }
        Ok(())
    }

    /// Hands over its items to be removed, and becomes as new.
    pub(super) fn retire(&mut self, retired: &mut Vec<Slot>) {
        let own = [self.posture_slot, self.name_slot, self.mark_slot].into_iter().chain(self.star_slots);
        retired.extend(own.chain(self.statuses.slots()).filter_map(Slot::if_shown));
        *self = Self { statuses: std::mem::take(&mut self.statuses).emptied(), ..Self::default() };
    }

    /// Stacks its parts round the health bar. The name and the statuses take `details` of their room, from 0 to 1.
    pub(super) fn stack(&self, skin: &Skin, rank: &RankLook, details: f32, now: Moment) -> Stack {
        let look = skin.of::<EnemiesLook>();
        let mut top = -rank.bar.size.y;
        let mut next_up = |size: Vec2, share: f32| {
            top -= (look.gap + size.y) * share;
            Rect::new([size.x * -0.5, top], size)
        };
        let has_posture = self.posture.is_some_and(|posture| posture > 0.0 || rank.always);
        let posture =
            has_posture.then(|| Rect::new([rank.bar.size.x * -0.5, look.gap], [rank.bar.size.x, look.posture.height]));
        let mut name = None;
        let mut statuses = None;
        if details > 0.0 {
            name = self.shaped_name.is_some().then(|| next_up(self.name_size, details));
            let count = self.statuses.count(now);
            if count > 0 {
                let tiling = Tiling::overhead(skin.of(), count);
                statuses = Some((tiling, next_up(tiling.size(), details)));
            }
        }
        let stars_size = look.stars.orbit * Vec2::new(2.0, 1.0) + look.stars.size;
        let stars = (now < self.dizzy_until && look.stars.count > 0).then(|| next_up(stars_size, 1.0));
        let mark = (now < self.warned.end).then(|| next_up(Vec2::splat(look.mark.size * look.mark.scale), 1.0));
        // Letters reach a little past their trimmed box.
        let parts = [posture, name.map(|name| name.grown(2.0)), statuses.map(|(_, block)| block), stars, mark];
        Stack { posture, name, statuses, stars, mark, extent: parts.into_iter().flatten().reduce(Rect::union) }
    }

    /// Says whether any part will change by itself.
    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        pools: Pools,
        skin: &Skin,
        art: &mut OverheadArt,
        mount: Mount,
        now: Moment,
    ) -> Result<bool> {
        let details = mount.stance.details;
        let stack = self.stack(skin, mount.rank, details, now);
        let pool = &mut scene.pool(pools.tiles)?;
        let is_shaking = self.draw_posture(pool, skin, mount, stack.posture, now)?;
        if let (Some(name), Some(rect)) = (&self.shaped_name, stack.name) {
            let pose = mount.pose(rect.at(anchor::CENTER)).opacity(details.min(mount.stance.opacity));
            let has_changed = std::mem::take(&mut self.is_name_unpainted);
            self.name_slot.show(pool, pose, has_changed, |paint| paint.phrases([name], Vec2::ZERO))?;
        } else {
            self.name_slot.hide(pool);
        }

        let (tiling, block) = stack.statuses.unwrap_or_else(|| (Tiling::overhead(skin.of(), 0), Rect::default()));
        self.drawn_statuses = stack.statuses.map(|_| (tiling, block.moved(mount.rank.offset + mount.stance.shift)));
        let place = |corner| mount.pose(block.min + corner).opacity(details.min(mount.stance.opacity));
        self.statuses.draw(scene, (pools, tiling), skin, &mut art.statuses, now, place)?;
        let has_signs = stack.stars.is_some() || stack.mark.is_some();
        if std::mem::replace(&mut self.had_signs, has_signs) || has_signs {
            self.draw_signs(&mut scene.pool(pools.tiles)?, skin, art, mount, &stack, now)?;
        }
        Ok(is_shaking || self.has_timers(now))
    }

    /// The stars and the warning mark.
    fn draw_signs(
        &mut self,
        pool: &mut PoolMut,
        skin: &Skin,
        art: &OverheadArt,
        mount: Mount,
        stack: &Stack,
        now: Moment,
    ) -> Result<()> {
        let look = skin.of::<EnemiesLook>();
        let stars = if stack.stars.is_some() { (look.stars.count as usize).min(MOST_STARS) } else { 0 };
        for slot in &self.star_slots[stars..] {
            slot.hide(pool);
        }
        for (index, slot) in self.star_slots[..stars].iter_mut().enumerate() {
            let turns = now.phase(Moment::ZERO, look.stars.turn_ms) * skin.motion() + index as f32 / stars as f32;
            let round = Vec2::from_angle(turns * TAU);
            let center = stack.stars.unwrap_or_default().at(anchor::CENTER);
            let pose = mount.pose(center + round * look.stars.orbit).scale(0.9 + 0.2 * round.y);
            slot.show(pool, pose.opacity(mount.stance.opacity), false, |paint| {
                let rect = Rect::centered([look.stars.size; 2]);
                if art.star.is_figure() {
                    paint.shape(&Shape::circle(Color::BLACK.faded(0.6)).blur(1.5), rect);
                }
                art.star.paint(paint, rect);
            })?;
        }

        // A warning shows even where there is no room for the plate.
        if let Some(rect) = stack.mark {
            let grown = look.mark.ease.at(now.progress(self.warned.start, look.mark.ms).max(1.0 - skin.motion()));
            let pose =
                mount.pose(rect.at(anchor::CENTER)).scale(look.mark.scale * grown).opacity(mount.stance.exposure);
            self.mark_slot.show(pool, pose, false, |paint| {
                let rect = Rect::centered([look.mark.size; 2]);
                if art.mark.is_figure() {
                    let shade = Shape::circle(Color::BLACK.faded(0.8)).blur(look.gap * 0.5);
                    paint.shape(&shade, Rect::centered(rect.size() * Vec2::new(0.55, 1.1)));
                }
                art.mark.paint(paint, rect);
            })?;
        } else {
            self.mark_slot.hide(pool);
        }
        Ok(())
    }

    /// Says whether it is shaking.
    fn draw_posture(
        &mut self,
        pool: &mut PoolMut,
        skin: &Skin,
        mount: Mount,
        rect: Option<Rect>,
        now: Moment,
    ) -> Result<bool> {
        let (Some(posture), Some(rect), true) = (self.posture, rect, mount.stance.opacity > 0.0) else {
            self.posture_slot.hide(pool);
            return Ok(false);
        };
        let look = &skin.of::<EnemiesLook>().posture;
        let shake = look.shake(posture, now, skin.comfort().shake_factor());
        let pose = mount.pose(rect.at(anchor::TOP) + shake.unwrap_or_default()).opacity(mount.stance.opacity);
        let pose = pose.scale_xy([skin.facing(skin.of::<EnemiesLook>().mirror), 1.0]);
        let width = rect.size().x;
        let has_changed = std::mem::replace(&mut self.painted_posture, [posture, width]) != [posture, width];
        self.posture_slot.show(pool, pose, has_changed, |paint| look.paint(paint, skin, width, posture))?;
        Ok(shake.is_some())
    }
}
