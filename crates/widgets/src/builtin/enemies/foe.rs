//! One enemy, and its health bar.

use hitstop_core::{PoolMut, Pose, Rect, Result, Vec2, Vec3};
use hitstop_feel::Moment;

use super::{
    events::Rank,
    look::{EnemiesLook, RankLook},
    overhead::Overhead,
};
use crate::{
    base::Slot,
    gauge::{Bar, Gauge, Levels},
    theme::look::Motion,
};

#[derive(Debug)]
pub(super) struct Foe {
    pub(super) id: u64,
    pub(super) world: Vec3,
    rank: Rank,
    /// A boss has a place here, for its marks and statuses, but its bar is elsewhere.
    pub(super) gauge: Option<Gauge>,
    hurt_at: Moment,
    pub(super) is_awake: bool,
    /// The bar's opacity, while only a move can change how it looks.
    pub(super) steady: Option<f32>,
    painted: Option<Levels>,
    pub(super) slot: Slot,
    pub(super) overhead: Option<Box<Overhead>>,
}

impl Foe {
    pub(super) fn new(id: u64, world: Vec3) -> Self {
        Self {
            id,
            world,
            rank: Rank::Minion,
            gauge: None,
            hurt_at: Moment::LONG_AGO,
            is_awake: true,
            steady: None,
            painted: None,
            slot: Slot::default(),
            overhead: None,
        }
    }

    pub(super) fn set_rank(&mut self, rank: Rank) {
        if self.rank != rank {
            self.rank = rank;
            self.painted = None;
        }
    }

    pub(super) fn set_health(&mut self, now: Moment, level: f32, look: &EnemiesLook, motion: &Motion) {
        if level < self.gauge.map_or(1.0, |gauge| gauge.target()) {
            self.hurt_at = now;
        }
        let bar = &self.look(look).bar;
        self.gauge.get_or_insert(Gauge::resting(level)).set(now, level, motion, bar);
    }

    #[inline]
    pub(super) fn look<'a>(&self, look: &'a EnemiesLook) -> &'a RankLook {
        if self.rank == Rank::Elite { &look.elite } else { &look.minion }
    }

    #[inline]
    pub(super) fn pose(&self, look: &EnemiesLook, opacity: f32) -> Pose {
        Pose::at_world(self.world, self.look(look).offset).opacity(opacity)
    }

    /// Says whether the bar will change by itself.
    #[inline(never)]
    pub(super) fn draw_bar(
        &mut self,
        pool: &mut PoolMut,
        look: &EnemiesLook,
        motion: &Motion,
        now: Moment,
    ) -> Result<bool> {
        let Some(gauge) = &self.gauge else { return Ok(false) };
        let rank = self.look(look);
        let levels = gauge.at(now, motion, &rank.bar);
        let is_healed = levels.trail == 1.0 && gauge.target() == 1.0;
        let faded = if is_healed { 1.0 } else { now.progress(self.hurt_at + rank.hide_after_ms, rank.fade_ms) };
        let opacity = if rank.always { 1.0 } else { 1.0 - faded };
        let is_moving = gauge.is_moving(now, levels) || !rank.always && faded < 1.0;
        let bar = Bar { look: &rank.bar, rect: Rect::new(rank.bar.size * Vec2::new(-0.5, -1.0), rank.bar.size) };
        let has_changed = self.painted.replace(levels) != Some(levels);
        self.slot.show(pool, self.pose(look, opacity), has_changed, |paint| bar.paint(paint, levels))?;
        self.steady = if is_moving { None } else { Some(opacity) };
        Ok(is_moving)
    }
}
