pub(super) mod events;
mod foe;
mod look;
mod overhead;
mod posture;

pub use events::Enemy;
pub(crate) use events::Rank;
use hitstop_core::{NodeId, Pool, Result, Scene, Vec3};
use hitstop_feel::Moment;
pub(crate) use look::EnemiesLook;
use rustc_hash::FxHashMap;

use self::{
    foe::Foe,
    overhead::{Overhead, OverheadArt},
};
use super::{BossBars, BuiltIn, Pools, Status, StatusTip, StatusesLook};
use crate::{
    Clock, Context, Description, Element, Event, HudLayer, Role, Setup, Skin, Widget, WorldPos,
    base::{Base, Slot, seconds},
    event::Kind,
    gauge::fraction,
    limits,
    parts::Tip,
    theme::Section,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<EnemiesLook>("enemies")],
    add: |hud| hud.add(HudLayer::Overhead, EnemyBars::new).map(drop),
    ..BuiltIn::NOTHING
};

/// How many named enemies a screen reader is told of.
const MOST_DESCRIBED: usize = 16;

/// What floats over each enemy: posture, health, name, statuses, stars and the warning mark, from the bottom up.
///
/// In a [`Hud`](crate::Hud), health follows the game clock, and wind-ups, stuns and statuses the [world's](Clock::World).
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
    /// The index after that of the enemy that moved last.
    likely_next: usize,
    retired_bars: Vec<Slot>,
    retired_overheads: Vec<Slot>,
    /// Overheads that no enemy has now, with their memory.
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare: Vec<Box<Overhead>>,
    art: Option<OverheadArt>,
    tip: StatusTip,
}

impl EnemyBars {
    /// No enemies yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let mut pool = || scene.add(base.root, Pool).map(|pool| pool.snap(true).id());
        Ok(Self {
            bars: pool()?,
            overheads: Pools { tiles: pool()?, timers: pool()? },
            base,
            foes: Vec::with_capacity(20),
            index_of: FxHashMap::default(),
            likely_next: 0,
            retired_bars: Vec::new(),
            retired_overheads: Vec::new(),
            spare: Vec::new(),
            art: None,
            tip: StatusTip::default(),
        })
    }

    /// Creates or updates an enemy.
    pub fn set(&mut self, now: Moment, enemy: Enemy) {
        self.apply(now, &enemy);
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
            overhead.warned = now..now + seconds(duration);
        }
    }

    /// Takes the warning mark away, and shows stars if the stun is long.
    pub fn stun(&mut self, now: Moment, id: u64, duration: f32) {
        let is_long = seconds(duration) >= self.base.skin.of::<EnemiesLook>().stars.from_ms;
        if let Some(overhead) = self.overhead(id) {
            overhead.warned.end = overhead.warned.end.min(now);
            if is_long {
                overhead.dizzy_until = overhead.dizzy_until.max(now + seconds(duration));
            }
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

    fn apply(&mut self, now: Moment, enemy: &Enemy) {
        let Some(index) = self.place(enemy.id, enemy.pos) else { return };
        let foe = &mut self.foes[index];
        foe.steady = None;
        if let Some(rank) = enemy.rank {
            foe.set_rank(rank);
        }
        if let Some(level) = fraction(enemy.current, enemy.max) {
            foe.set_health(now, level, self.base.skin.of(), self.base.skin.of());
        }
        let has_plate = enemy.name.is_some() || enemy.posture.is_some();
        if has_plate && let Some(overhead) = self.overhead(enemy.id) {
            overhead.set(enemy.name.as_ref(), enemy.posture);
        }
    }

    /// Moves or adds an enemy, wakes it, and gives its index.
    #[inline]
    fn place(&mut self, id: u64, pos: WorldPos) -> Option<usize> {
        let index = match self.index_of.get(&id) {
            Some(&index) => index,
            None if self.foes.len() < limits::ENEMIES && pos.0.is_finite() => {
                self.index_of.insert(id, self.foes.len());
                self.foes.push(Foe::new(id, pos.0));
                self.foes.len() - 1
            }
            None => return None,
        };
        self.shift(index, pos);
        self.foes[index].is_awake = true;
        self.base.wake();
        Some(index)
    }

    /// A game moves its enemies in much the same order in every frame, so most need no hashing.
    #[inline]
    fn find_moved(&mut self, id: u64) -> Option<usize> {
        let is_likely_one = self.foes.get(self.likely_next).is_some_and(|foe| foe.id == id);
        let index = if is_likely_one { self.likely_next } else { *self.index_of.get(&id)? };
        self.likely_next = index + 1;
        Some(index)
    }

    #[inline]
    fn shift(&mut self, index: usize, pos: WorldPos) {
        let foe = &mut self.foes[index];
        if pos.0.is_finite() && foe.world != pos.0 {
            foe.world = pos.0;
            foe.is_awake = true;
            self.base.wake();
        }
    }

    fn overhead(&mut self, id: u64) -> Option<&mut Overhead> {
        let foe = &mut self.foes[*self.index_of.get(&id)?];
        foe.is_awake = true;
        self.base.wake();
        Some(foe.overhead.get_or_insert_with(|| self.spare.pop().unwrap_or_default()))
    }

    /// Every event but the move of a known enemy. They are apart so that the thousands of those stay cheap.
    #[inline(never)]
    fn on_rare_event(&mut self, event: &Event, context: &Context) {
        let world_now = context.now_on(Clock::World);
        match &event.kind {
            Kind::Enemy(enemy) => self.apply(context.now(), enemy),
            Kind::EnemyMoved(moved) if context.elements::<BossBars>().any(|bosses| bosses.contains(moved.id)) => {
                self.move_to(moved.id, moved.pos);
            }
            Kind::EnemyGone(gone) => self.remove(gone.id),
            Kind::Windup(windup) if !windup.duration.is_nan() => self.windup(world_now, windup.id, windup.duration),
            Kind::Stun(stun) if !stun.duration.is_nan() => {
                if let Some(id) = stun.id {
                    self.stun(world_now, id, stun.duration);
                }
            }
            Kind::Status(status) if status.target.is_some() => self.set_status(world_now, status.clone()),
            _ => {}
        }
    }

    fn show(&mut self, scene: &mut Scene, bars_now: Moment, overheads_now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, bars_now, overheads_now)?;
        }
        Ok(())
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.art = Some(OverheadArt::new(scene, &self.base.skin)?);
        for foe in &mut self.foes {
            foe.is_awake = true;
            foe.steady = None;
            if let Some(overhead) = &mut foe.overhead {
                overhead.forget_shaping();
            }
        }
        for pool in [self.bars, self.overheads.tiles, self.overheads.timers] {
            scene.pool(pool)?.clear();
        }
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, bars_now: Moment, overheads_now: Moment) -> Result<bool> {
        debug_assert_eq!(self.foes.len(), self.index_of.len());
        let Some(art) = &mut self.art else { return Ok(false) };
        let skin = &self.base.skin;
        let look = skin.of::<EnemiesLook>();
        let motion = skin.of();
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
        let mut is_any_awake = false;
        let mut has_overheads = false;
        let pool = &mut scene.pool(self.bars)?;
        for slot in self.retired_bars.drain(..) {
            slot.hide(pool);
        }
        for foe in self.foes.iter_mut().filter(|foe| foe.is_awake) {
            let is_moving = match foe.steady {
                Some(opacity) if foe.slot.shift(pool, foe.pose(look, opacity)) => false,
                _ => foe.draw_bar(pool, look, motion, bars_now).unwrap_or_else(&mut try_again),
            };
            if let Some(overhead) = &mut foe.overhead {
                overhead.is_awake = true;
                has_overheads = true;
            }
            foe.is_awake = is_moving;
            is_any_awake |= is_moving;
        }

        if has_overheads {
            for foe in &mut self.foes {
                let rank = foe.look(look);
                if let Some(overhead) = &mut foe.overhead
                    && overhead.is_awake
                {
                    overhead.is_awake = false;
                    let drawn = overhead.draw(scene, self.overheads, skin, art, (foe.world, rank), overheads_now);
                    foe.is_awake |= drawn.unwrap_or_else(&mut try_again);
                    is_any_awake |= foe.is_awake;
                }
            }
        }
        outcome.map(|()| is_any_awake)
    }
}

impl Widget for EnemyBars {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        // A posture bar that was held still may have to shake.
        if change.old.comfort().shake_factor() == 0.0 {
            for foe in &mut self.foes {
                foe.is_awake |= foe.overhead.is_some();
            }
        }
        self.base.is_stale |=
            skin.of::<StatusesLook>().is_changed_by(&change) || change.art("warning") || change.art("star");
        self.tip = StatusTip::default();
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        self.show(scene, now, now)
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let named = self.foes.iter().filter_map(|foe| {
            let percent = (foe.gauge?.target() * 100.0).ceil();
            Some(format!("{} {percent}%", foe.overhead.as_ref()?.name()?))
        });
        let named: Vec<_> = named.take(MOST_DESCRIBED).collect();
        if !named.is_empty() {
            out.push(Description::new(self.base.root, Role::Label, named.join(", ")));
        }
    }
}

impl Element for EnemyBars {
    fn setup() -> Setup {
        Setup::new()
            .events(&["enemy", "enemy_moved", "enemy_gone", "windup", "stun", "status"])
            .clock(Clock::Game)
            .tooltips_anywhere()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        if let Kind::EnemyMoved(moved) = &event.kind
            && let Some(index) = self.find_moved(moved.id)
        {
            self.shift(index, moved.pos);
        } else {
            self.on_rare_event(event, context);
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let game_now = context.now();
        let world_now = context.now_on(Clock::World);
        self.show(context.scene_mut(), game_now, world_now)
    }

    fn tooltip(&mut self, _: NodeId, context: &Context) -> Option<Tip> {
        let scene = context.scene();
        let pointer = StatusTip::free_pointer(scene)?;
        for foe in self.foes.iter().rev() {
            if let Some(overhead) = &foe.overhead
                && let Some(enemy) = scene.project(foe.world)
                && let Some((status, tile)) = overhead.status_at(&self.base.skin, enemy, pointer)
            {
                return Some(self.tip.of(&self.base.skin, status, tile));
            }
        }
        None
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
