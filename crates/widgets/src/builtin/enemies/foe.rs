//! One enemy, and its health bar.

use std::sync::LazyLock;

use hitstop_core::{Color, PoolMut, Pose, Rect, Result, Scene, Shape, Vec2, Vec3};
use hitstop_feel::Moment;

use super::{
    berth::{BerthCell, Detail, Stance},
    events::Rank,
    look::{EnemiesLook, RankLook},
    overhead::Overhead,
    style::Style,
};
use crate::{
    Art, Skin,
    base::Slot,
    crowd::{Cover, DeclutterLook},
    gauge::{Gauge, Levels},
    theme::look::Motion,
};

/// A plate that has moved less than this needs no line back to its enemy.
const SHORTEST_STEM: f32 = 12.0;

/// What a frame reads of an enemy that only moves. The rest is in its [`Plate`].
#[derive(Debug)]
pub(super) struct Foe {
    pub(super) id: u64,
    pub(super) world: Vec3,
    /// Where it was when it was last looked at for a jump.
    pub(super) was_at: Vec3,
    pub(super) is_awake: bool,
    pub(super) is_bar_moving: bool,
    /// The bar's offset and opacity, while only a move can change how it looks.
    pub(super) steady: Option<(Vec2, f32)>,
    /// None of it is drawn, and neither time nor a move can change that.
    pub(super) is_unseen: bool,
    pub(super) slot: Slot,
    /// It has more than a bar to move.
    pub(super) has_extras: bool,
    pub(super) plate: Box<Plate>,
}

#[derive(Debug, Default)]
pub(super) struct Plate {
    pub(super) rank: Rank,
    pub(super) style: Style,
    /// A boss has a plate, for its marks and statuses, but its bar is elsewhere.
    pub(super) gauge: Option<Gauge>,
    hurt_at: Option<Moment>,
    pub(super) painted: Option<Levels>,
    /// Empty while it has nothing to show, or is far off the screen.
    pub(super) berth: BerthCell,
    pub(super) stem: Slot,
    pub(super) cover: Cover,
    /// Most minions never need one.
    overhead: Option<Box<Overhead>>,
}

impl Plate {
    /// As new, but with its memory.
    pub(super) fn empty(&mut self, retired: &mut Vec<Slot>) {
        if let Some(overhead) = &mut self.overhead {
            overhead.retire(retired);
        }
        retired.extend(self.stem.if_shown());
        self.berth.take();
        *self = Self { overhead: self.overhead.take(), berth: std::mem::take(&mut self.berth), ..Self::default() };
    }

    pub(super) fn overhead(&self) -> &Overhead {
        static EMPTY: LazyLock<Overhead> = LazyLock::new(Overhead::default);
        self.overhead.as_deref().unwrap_or(&EMPTY)
    }

    pub(super) fn has_overhead(&self) -> bool {
        self.overhead.is_some()
    }

    pub(super) fn overhead_mut(&mut self) -> &mut Overhead {
        self.overhead.get_or_insert_default()
    }

    pub(super) fn forget_shaping(&mut self) {
        if let Some(overhead) = &mut self.overhead {
            overhead.forget_shaping();
        }
    }

    pub(super) fn shape_name(&mut self, scene: &mut Scene, skin: &Skin) -> Result<()> {
        match &mut self.overhead {
            Some(overhead) => overhead.shape_name(scene, skin, || self.style.look(skin.of()).name_color),
            None => Ok(()),
        }
    }

    pub(super) fn set_health(&mut self, now: Moment, level: f32, max: f32, look: &EnemiesLook, motion: &Motion) {
        if level < self.gauge.map_or(1.0, |gauge| gauge.target()) {
            self.hurt_at = Some(now);
        }
        let bar = &self.rank_look(look).bar;
        let gauge = self.gauge.get_or_insert(Gauge::resting(level));
        gauge.set(now, level, motion, bar);
        if std::mem::replace(&mut gauge.max, max) != max {
            self.painted = None;
        }
    }

    #[inline]
    pub(super) fn rank_look<'a>(&self, look: &'a EnemiesLook) -> &'a RankLook {
        if self.rank == Rank::Elite { &look.elite } else { &look.minion }
    }

    #[inline]
    pub(super) fn stance(&self, skin: &Skin, now: Moment) -> Stance {
        let stance = self.berth.get().map_or(Stance::HOME, |berth| berth.at(now));
        let exposure = self.cover.opacity(skin.of(), now);
        Stance { opacity: stance.opacity * exposure, exposure, ..stance }
    }

    pub(super) fn always_shows(&self, look: &EnemiesLook) -> bool {
        self.rank_look(look).always || self.style.is_target || self.style.look(look).always
    }

    /// How much its bar would show with no crowd.
    pub(super) fn own_opacity(&self, look: &EnemiesLook, motion: &Motion, now: Moment) -> f32 {
        let Some(gauge) = &self.gauge else { return 0.0 };
        let rank = self.rank_look(look);
        if self.always_shows(look) {
            return 1.0;
        }
        match self.hurt_at {
            Some(_) if gauge.target() == 1.0 && gauge.at(now, motion, &rank.bar).trail == 1.0 => 0.0,
            Some(hurt_at) => 1.0 - now.progress(hurt_at + rank.hide_after_ms, rank.fade_ms),
            None => 0.0,
        }
    }

    /// What it covers at a detail, from its enemy. `None` if it has nothing to show.
    pub(super) fn extent(&self, skin: &Skin, detail: Detail, game_now: Moment, world_now: Moment) -> Option<Rect> {
        let look = skin.of::<EnemiesLook>();
        if !look.visible {
            return None;
        }
        let rank = self.rank_look(look);
        let has_bar = self.own_opacity(look, skin.of(), game_now) > 0.0;
        let mut bar = has_bar.then(|| self.style.extent(look, rank));
        if skin.facing(look.mirror) < 0.0 {
            bar = bar.map(|bar| bar.moved([-bar.min.x - bar.max.x, 0.0]));
        }
        let rest = self.overhead().stack(skin, rank, f32::from(detail == Detail::Full), world_now).extent;
        Some([bar, rest].into_iter().flatten().reduce(Rect::union)?.moved(rank.offset))
    }
}

impl Foe {
    pub(super) fn new(id: u64, world: Vec3, plate: Box<Plate>) -> Self {
        Self {
            id,
            world,
            was_at: world,
            is_awake: true,
            is_bar_moving: false,
            steady: None,
            is_unseen: false,
            slot: Slot::default(),
            has_extras: false,
            plate,
        }
    }

    /// Has its bar looked at again in the next update.
    pub(super) fn unsettle(&mut self) {
        self.is_awake = true;
        self.steady = None;
        self.is_unseen = false;
    }

    /// Says whether the bar will change by itself. `icons` has one for each of the theme's looks.
    #[inline(never)]
    pub(super) fn draw_bar(
        &mut self,
        pool: &mut PoolMut,
        skin: &Skin,
        icons: &[Option<Art>],
        now: Moment,
    ) -> Result<bool> {
        let plate = &mut *self.plate;
        let stance = plate.stance(skin, now);
        let mut is_moving = plate.berth.get().is_some_and(|berth| berth.is_moving(now)) || plate.cover.is_changing(now);
        self.has_extras |= stance.shift != Vec2::ZERO;
        let Some(gauge) = &plate.gauge else { return Ok(is_moving) };
        if stance.opacity == 0.0 {
            // In a crowd most plates may be hidden, and should cost nothing.
            std::mem::take(&mut self.slot).hide(pool);
            self.steady = None;
            return Ok(is_moving);
        }
        let look = skin.of::<EnemiesLook>();
        let rank = plate.rank_look(look);
        let levels = gauge.at(now, skin.of(), &rank.bar);
        let own_opacity = plate.own_opacity(look, skin.of(), now);
        is_moving |= gauge.is_moving(now, levels) || own_opacity > 0.0 && !plate.always_shows(look);

        let offset = rank.offset + stance.shift;
        let opacity = own_opacity * stance.opacity;
        let has_changed = plate.painted.replace(levels) != Some(levels);
        let icon = icons[plate.style.index(look)].as_ref();
        let pose = Pose::at_world(self.world, offset).opacity(opacity).scale_xy([skin.facing(look.mirror), 1.0]);
        self.slot
            .show(pool, pose, has_changed, |paint| plate.style.paint(paint, skin, rank, icon, levels, gauge.max))?;
        self.steady = if is_moving { None } else { Some((offset, opacity)) };
        Ok(is_moving)
    }

    /// The line from where its plate has moved back to where it would have been.
    pub(super) fn draw_stem(&mut self, pool: &mut PoolMut, skin: &Skin, stance: Stance, now: Moment) -> Result<()> {
        let plate = &mut *self.plate;
        let length = stance.shift.length();
        if length <= SHORTEST_STEM || stance.opacity == 0.0 {
            std::mem::take(&mut plate.stem).hide(pool);
            return Ok(());
        }
        let look = skin.of::<EnemiesLook>();
        let color = skin.of::<DeclutterLook>().plates.stem;
        let own_opacity = if plate.overhead().name().is_some() { 1.0 } else { plate.own_opacity(look, skin.of(), now) };
        let opacity = (length / SHORTEST_STEM - 1.0).min(1.0) * stance.opacity * own_opacity;
        let pose = Pose::at_world(self.world, plate.rank_look(look).offset).opacity(opacity);
        plate.stem.show(pool, pose.rotation(stance.shift.to_angle()).scale_xy([length, 1.0]), false, |paint| {
            paint.shape(&Shape::new(Color::rgba(0, 0, 0, color.alpha() / 2)), Rect::new([0.0, -1.5], [1.0, 3.0]));
            paint.shape(&Shape::new(color), Rect::new([0.0, -0.5], [1.0, 1.0]));
        })
    }
}
