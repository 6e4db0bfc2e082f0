use hitstop_core::{NodeId, Pool, PoolMut, Pose, Rect, Result, Scene, Vec2, Vec3};
use hitstop_feel::Moment;
use rustc_hash::FxHashMap;

use super::{
    bar::{Bar, Gauge, Levels, fraction},
    overhead::{Overhead, OverheadArt},
    statuses::Pools,
};
use crate::{
    Description, Enemy, Role, Skin, Status, WorldPos,
    event::Rank,
    limits,
    theme::{
        SkinChange,
        look::{EnemiesLook, Look, RankLook},
    },
    widget::{Base, Draw, Slot, seconds, widget},
};

/// What floats over each enemy: posture, health, name, statuses, stars and the warning mark, from the bottom up.
///
/// ```
/// use hitstop_widgets::{Enemy, EnemyBars, Skin, Widget, hitstop_core::Scene, hitstop_feel::Moment};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut enemies = EnemyBars::new(&mut scene, root, &Skin::default())?;
/// enemies.set(Moment::ZERO, Enemy::new(1, [300.0, 200.0], 70.0, 100.0).elite().name("Warden").posture(0.4));
/// enemies.update(&mut scene, Moment::ZERO)?;
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct EnemyBars {
    base: Base,
    /// Plain bars take the cheapest shader, so everything else has pools of its own.
    bars: NodeId,
    overheads: Pools,
    foes: Vec<Foe>,
    index_of: FxHashMap<u64, usize>,
    retired_bars: Vec<Slot>,
    retired_overheads: Vec<Slot>,
    /// Overheads that no enemy has now, with their memory.
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare: Vec<Box<Overhead>>,
    art: Option<OverheadArt>,
}

#[derive(Debug)]
struct Foe {
    id: u64,
    world: Vec3,
    rank: Rank,
    /// A boss has a place here, for its marks and statuses, but its bar is elsewhere.
    gauge: Option<Gauge>,
    hurt_at: Moment,
    is_awake: bool,
    /// The bar's opacity, while only a move can change how it looks.
    steady: Option<f32>,
    painted: Option<Levels>,
    slot: Slot,
    overhead: Option<Box<Overhead>>,
}

impl Foe {
    fn look<'a>(&self, look: &'a EnemiesLook) -> &'a RankLook {
        if self.rank == Rank::Elite { &look.elite } else { &look.minion }
    }

    #[inline]
    fn pose(&self, look: &EnemiesLook, opacity: f32) -> Pose {
        Pose::at_world(self.world, self.look(look).offset).opacity(opacity)
    }

    /// Says whether the bar will change by itself.
    #[inline(never)]
    fn draw_bar(&mut self, pool: &mut PoolMut, look: &Look, now: Moment) -> Result<bool> {
        let (rank, Some(gauge)) = (self.look(&look.enemies), &self.gauge) else { return Ok(false) };
        let levels = gauge.at(now, &look.motion, &rank.bar);
        let is_healed = levels.trail == 1.0 && gauge.target() == 1.0;
        let faded = if is_healed { 1.0 } else { now.progress(self.hurt_at + rank.hide_after_ms, rank.fade_ms) };
        let opacity = if rank.always { 1.0 } else { 1.0 - faded };
        let is_moving = gauge.is_moving(now, levels) || !rank.always && faded < 1.0;
        let bar = Bar { look: &rank.bar, rect: Rect::new(rank.bar.size * Vec2::new(-0.5, -1.0), rank.bar.size) };
        let (pose, has_changed) = (self.pose(&look.enemies, opacity), self.painted.replace(levels) != Some(levels));
        self.slot.show(pool, pose, has_changed, |paint| bar.paint(paint, levels))?;
        self.steady = (!is_moving).then_some(opacity);
        Ok(is_moving)
    }
}

impl EnemyBars {
    /// No enemies yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let mut pool = || scene.add(base.root, Pool).map(|pool| pool.snap(true).id());
        let (bars, overheads) = (pool()?, Pools { tiles: pool()?, timers: pool()? });
        let (foes, index_of) = (Vec::with_capacity(20), FxHashMap::default());
        Ok(Self {
            base,
            bars,
            overheads,
            foes,
            index_of,
            retired_bars: Vec::new(),
            retired_overheads: Vec::new(),
            spare: Vec::new(),
            art: None,
        })
    }

    /// Creates or updates an enemy.
    pub fn set(&mut self, now: Moment, enemy: Enemy) {
        let Some(index) = self.place(enemy.id, enemy.pos) else { return };
        let (look, foe) = (&self.base.skin.look, &mut self.foes[index]);
        foe.steady = None;
        if let Some(rank) = enemy.rank.filter(|rank| *rank != foe.rank) {
            (foe.rank, foe.painted) = (rank, None);
        }
        if let Some(level) = fraction(enemy.current, enemy.max) {
            if level < foe.gauge.map_or(1.0, |gauge| gauge.target()) {
                foe.hurt_at = now;
            }
            let bar = &foe.look(&look.enemies).bar;
            foe.gauge.get_or_insert(Gauge::resting(level)).set(now, level, &look.motion, bar);
        }
        let has_plate = enemy.name.is_some() || enemy.posture.is_some();
        if has_plate && let Some(overhead) = self.overhead(enemy.id) {
            overhead.set(enemy.name.clone(), enemy.posture);
        }
    }

    /// Moves an enemy. One that is not known yet gets a place with no bar, for its marks and statuses.
    #[inline]
    pub fn move_to(&mut self, id: u64, pos: impl Into<WorldPos>) {
        self.place(id, pos.into());
    }

    /// Where an enemy is.
    pub fn position(&self, id: u64) -> Option<Vec3> {
        self.index_of.get(&id).map(|&index| self.foes[index].world)
    }

    /// Shows the warning mark for some seconds.
    pub fn windup(&mut self, now: Moment, id: u64, duration: f32) {
        if let Some(overhead) = self.overhead(id) {
            overhead.warned = (now, now + seconds(duration));
        }
    }

    /// Takes the warning mark away, and shows stars if the stun is long.
    pub fn stun(&mut self, now: Moment, id: u64, duration: f32) {
        let is_long = seconds(duration) >= self.base.skin.look.enemies.stars.from_ms;
        if let Some(overhead) = self.overhead(id) {
            overhead.warned.1 = overhead.warned.1.min(now);
            overhead.dizzy_until =
                overhead.dizzy_until.max(if is_long { now + seconds(duration) } else { Moment::LONG_AGO });
        }
    }

    /// Adds, replaces or removes a status of its target.
    pub fn set_status(&mut self, now: Moment, status: Status) {
        if let Some(overhead) = status.target.and_then(|id| self.overhead(id)) {
            overhead.statuses.set(now, status);
        }
    }

    /// Removes an enemy.
    pub fn remove(&mut self, id: u64) {
        let Some(index) = self.index_of.remove(&id) else { return };
        let foe = self.foes.swap_remove(index);
        if let Some(moved) = self.foes.get(index) {
            self.index_of.insert(moved.id, index);
        }
        self.retired_bars.extend(foe.slot.if_shown());
        if let Some(mut overhead) = foe.overhead {
            overhead.retire(&mut self.retired_overheads);
            self.spare.push(overhead);
        }
        self.base.wake();
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        while let Some(id) = self.foes.last().map(|foe| foe.id) {
            self.remove(id);
        }
    }

    /// Moves an enemy if it is known, and says whether it is.
    #[inline]
    pub(crate) fn move_known(&mut self, id: u64, pos: WorldPos) -> bool {
        self.index_of.get(&id).copied().map(|index| self.shift(index, pos)).is_some()
    }

    /// The status at a point of the canvas, and its icon's rectangle.
    pub(crate) fn status_at(&self, scene: &Scene, point: Vec2) -> Option<(&Status, Rect)> {
        let overheads = self.foes.iter().filter_map(|foe| Some((foe.world, foe.overhead.as_ref()?)));
        overheads.rev().find_map(|(world, overhead)| overhead.status_at(&self.base.skin, scene.project(world)?, point))
    }

    #[inline]
    fn place(&mut self, id: u64, pos: WorldPos) -> Option<usize> {
        let index = match self.index_of.get(&id) {
            Some(&index) => index,
            None if self.foes.len() < limits::ENEMIES && pos.0.is_finite() => {
                let (rank, hurt_at, slot) = (Rank::Minion, Moment::LONG_AGO, Slot::default());
                self.foes.push(Foe {
                    id,
                    world: pos.0,
                    rank,
                    gauge: None,
                    hurt_at,
                    is_awake: true,
                    steady: None,
                    painted: None,
                    slot,
                    overhead: None,
                });
                *self.index_of.entry(id).or_insert(self.foes.len() - 1)
            }
            None => return None,
        };
        self.shift(index, pos);
        (self.foes[index].is_awake, self.base.is_awake) = (true, true);
        Some(index)
    }

    #[inline]
    fn shift(&mut self, index: usize, pos: WorldPos) {
        let foe = &mut self.foes[index];
        if pos.0.is_finite() && foe.world != pos.0 {
            (foe.world, foe.is_awake, self.base.is_awake) = (pos.0, true, true);
        }
    }

    fn overhead(&mut self, id: u64) -> Option<&mut Overhead> {
        let foe = &mut self.foes[*self.index_of.get(&id)?];
        (foe.is_awake, self.base.is_awake) = (true, true);
        Some(foe.overhead.get_or_insert_with(|| self.spare.pop().unwrap_or_default()))
    }
}

impl Draw for EnemyBars {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.art = Some(OverheadArt::new(scene, &self.base.skin)?);
        for foe in &mut self.foes {
            (foe.is_awake, foe.steady) = (true, None);
            foe.overhead.iter_mut().for_each(|overhead| overhead.forget_shaping());
        }
        [self.bars, self.overheads.tiles, self.overheads.timers]
            .into_iter()
            .try_for_each(|pool| scene.pool(pool).map(|mut pool| pool.clear()))
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (skin, Some(art)) = (&self.base.skin, &mut self.art) else { return Ok(false) };
        let (look, mut is_any_awake) = (&skin.look, false);
        // Each is in one of the two, and the other refuses it.
        for slot in self.retired_overheads.drain(..) {
            slot.hide(&mut scene.pool(self.overheads.tiles)?);
            slot.hide(&mut scene.pool(self.overheads.timers)?);
        }

        // An enemy that meets a limit tries again in the next frame, and does not stop the others.
        let mut outcome = Ok(());
        let mut try_again = |fault| {
            outcome = Err(fault);
            true
        };
        let mut has_overheads = false;
        let pool = &mut scene.pool(self.bars)?;
        self.retired_bars.drain(..).for_each(|slot| slot.hide(pool));
        for foe in self.foes.iter_mut().filter(|foe| foe.is_awake) {
            let is_moving = match foe.steady {
                Some(opacity) if foe.slot.shift(pool, foe.pose(&look.enemies, opacity)) => false,
                _ => foe.draw_bar(pool, look, now).unwrap_or_else(&mut try_again),
            };
            if let Some(overhead) = &mut foe.overhead {
                (overhead.is_awake, has_overheads) = (true, true);
            }
            foe.is_awake = is_moving;
            is_any_awake |= is_moving;
        }

        for foe in self.foes.iter_mut().filter(|_| has_overheads) {
            let rank = foe.look(&look.enemies);
            if let Some(overhead) = foe.overhead.as_mut().filter(|overhead| overhead.is_awake) {
                overhead.is_awake = false;
                foe.is_awake |= overhead
                    .draw(scene, self.overheads, skin, art, (foe.world, rank), now)
                    .unwrap_or_else(&mut try_again);
                is_any_awake |= foe.is_awake;
            }
        }
        outcome.map(|()| is_any_awake)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        // A posture bar that was held still may have to shake.
        if change.old.comfort().shake_factor() == 0.0 {
            for foe in &mut self.foes {
                foe.is_awake |= foe.overhead.is_some();
            }
        }
        change.status_icons() || change.art("warning") || change.art("star") || change.number_format()
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let named = self.foes.iter().filter_map(|foe| {
            let percent = (foe.gauge?.target() * 100.0).ceil();
            Some(format!("{} {percent}%", foe.overhead.as_ref()?.name()?))
        });
        let named = named.take(16).collect::<Vec<_>>();
        out.extend((!named.is_empty()).then(|| Description::new(self.base.root, Role::Label, named.join(", "))));
    }
}

widget!(EnemyBars);
