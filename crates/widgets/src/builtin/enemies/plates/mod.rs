mod arranging;
mod drawing;

use hitstop_core::{Falloff, NodeId, Pool, Rect, Result, Scene, Seat, Vec2, Vec3, limits::SEATS};
use hitstop_feel::{Millis, Moment};
use rustc_hash::FxHashMap;

use self::arranging::Stacked;
use super::{
    berth::Detail,
    events::Enemy,
    foe::{Foe, Plate},
    look::EnemiesLook,
    overhead::OverheadArt,
    stacking::Stacker,
};
use crate::{
    Description, Role, ShownLabel, Skin, Widget, WorldPos,
    base::{Base, Slot, seconds},
    builtin::{Pools, Status, StatusTip, StatusesLook},
    crowd::{Cover, DeclutterLook, Players, ScreenHud, scaled},
    gauge::fraction,
    limits,
    parts::Tip,
};

/// How many named enemies a screen reader is told of.
const MOST_DESCRIBED: usize = 16;

/// What floats over each enemy: posture, health, name, statuses, stars and the warning mark, from the bottom up.
/// Unless the theme turns that off, plates move apart so that none covers another or a player.
///
/// In a [`Hud`](crate::Hud), health follows the game clock, and wind-ups, stuns and statuses the [world's](crate::Clock::World).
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
    stems: NodeId,
    /// Plain bars take the cheapest shader, so everything else has pools of its own.
    bars: NodeId,
    overheads: Pools,
    /// Plates may overlap at many depths, so all their parts are in `bars`, which is sorted.
    is_sorted: bool,
    falloff: Falloff,
    foes: Vec<Foe>,
    index_of: FxHashMap<u64, usize>,
    /// The index after that of the enemy that moved last.
    likely_next: usize,
    retired_bars: Vec<Slot>,
    retired_extras: Vec<Slot>,
    /// Plates that no enemy has now, with their memory.
    #[expect(clippy::vec_box, reason = "the boxes themselves are what is reused")]
    spare: Vec<Box<Plate>>,
    art: Option<OverheadArt>,
    tip: StatusTip,
    targets: [Option<u64>; SEATS],
    players: Players,
    screen_hud: ScreenHud,
    stacker: Stacker,
    stacked: Stacked,
    drawn_at: Times,
}

/// The clock that never stops, and those of the bars and of what stands for the game's rules.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Times {
    pub(super) ui: Moment,
    pub(super) game: Moment,
    pub(super) world: Moment,
}

impl EnemyBars {
    /// No enemies yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        let falloff = Players::default().falloff(scene, skin.of());
        let mut pool = || scene.add(base.root, Pool).map(|pool| pool.snap(true).id());
        Ok(Self {
            stems: pool()?,
            bars: pool()?,
            overheads: Pools { tiles: pool()?, timers: pool()? },
            is_sorted: false,
            falloff,
            base,
            foes: Vec::with_capacity(20),
            index_of: FxHashMap::default(),
            likely_next: 0,
            retired_bars: Vec::new(),
            retired_extras: Vec::new(),
            spare: Vec::new(),
            art: None,
            tip: StatusTip::default(),
            targets: [None; SEATS],
            players: Players::default(),
            screen_hud: ScreenHud::default(),
            stacker: Stacker::default(),
            stacked: Stacked::default(),
            drawn_at: Times::default(),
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

    /// Whether the game has said that the world [hides](Enemy::hidden) an enemy.
    pub fn is_hidden(&self, id: u64) -> bool {
        self.index_of.get(&id).is_some_and(|&index| self.foes[index].plate.cover.is_hidden())
    }

    /// Where an enemy is.
    pub fn position(&self, id: u64) -> Option<Vec3> {
        self.index_of.get(&id).map(|&index| self.foes[index].world)
    }

    /// Shows the warning mark for some seconds.
    pub fn windup(&mut self, now: Moment, id: u64, duration: f32) {
        if let Some(plate) = self.growing_plate(id) {
            plate.overhead_mut().warned = now..now + seconds(duration);
        }
    }

    /// Takes the warning mark away, and shows stars if the stun is long.
    pub fn stun(&mut self, now: Moment, id: u64, duration: f32) {
        let is_long = seconds(duration) >= self.base.skin.of::<EnemiesLook>().stars.from_ms;
        if let Some(overhead) = self.growing_plate(id).map(Plate::overhead_mut) {
            overhead.warned.end = overhead.warned.end.min(now);
            if is_long {
                overhead.dizzy_until = overhead.dizzy_until.max(now + seconds(duration));
            }
        }
    }

    /// Adds, replaces or removes a status of its target.
    pub fn set_status(&mut self, now: Moment, status: Status) {
        let Some(&index) = status.target.and_then(|id| self.index_of.get(&id)) else { return };
        let foe = &mut self.foes[index];
        let statuses = &mut foe.plate.overhead_mut().statuses;
        let before = statuses.count(now);
        statuses.set(now, status, self.base.skin.of());
        let has_room = foe.plate.berth.get().is_none_or(|berth| berth.detail == Detail::Full);
        self.stacked.is_urgent |= has_room && foe.plate.overhead().statuses.count(now) > before;
        self.stacked.is_outdated = true;
        foe.has_extras = true;
        foe.is_awake = true;
        self.base.wake();
    }

    /// Makes an enemy one seat's target, or with `None` none. The enemy need not be known yet.
    pub fn set_target(&mut self, seat: Seat, id: Option<u64>) {
        let before = std::mem::replace(&mut self.targets[seat.index()], id);
        if before == id {
            return;
        }
        for id in [before, id].into_iter().flatten() {
            let is_target = self.targets.contains(&Some(id));
            if let Some(plate) = self.growing_plate(id) {
                plate.style.is_target = is_target;
                plate.painted = None;
            }
        }
    }

    /// Says where a player is, so that plates keep clear, or with `None` that there is none.
    pub fn set_player(&mut self, seat: Seat, pos: Option<WorldPos>) {
        self.players.set(seat, pos);
        self.stacked.is_outdated = true;
    }

    /// Hides a plate until some moment, to make room for something that matters more.
    pub fn give_way(&mut self, now: Moment, id: u64, until: Moment) {
        let Some(&index) = self.index_of.get(&id) else { return };
        let foe = &mut self.foes[index];
        if let Some(berth) = foe.plate.berth.get_mut() {
            berth.set_detail(now, Detail::Nothing, Millis(0.0));
            berth.held_until = berth.held_until.max(until);
            foe.unsettle();
            self.stacked.is_outdated = true;
            self.base.wake();
        }
    }

    /// Removes an enemy. It stops being anyone's target.
    pub fn remove(&mut self, id: u64) {
        for target in &mut self.targets {
            target.take_if(|target| *target == id);
        }
        let Some(index) = self.index_of.remove(&id) else { return };
        let mut foe = self.foes.swap_remove(index);
        if let Some(moved) = self.foes.get(index) {
            self.index_of.insert(moved.id, index);
        }
        self.retired_bars.extend(foe.slot.if_shown());
        foe.plate.empty(&mut self.retired_extras);
        self.spare.push(foe.plate);
        self.stacked.is_outdated = true;
        self.base.wake();
    }

    /// Removes them all, and forgets the targets and the players.
    pub fn clear(&mut self) {
        while let Some(id) = self.foes.last().map(|foe| foe.id) {
            self.remove(id);
        }
        self.targets = [None; SEATS];
        self.players = Players::default();
        self.screen_hud.forget();
        self.stacked = Stacked { upsets: self.stacked.upsets, ..Stacked::default() };
        self.stacker.shown.clear();
    }

    /// The plates that were last drawn on the screen, each with its name, statuses and marks.
    pub fn shown<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = ShownLabel> + 'a {
        let screen = Rect::new(Vec2::ZERO, scene.canvas_size());
        self.foes.iter().filter_map(move |Foe { id, world, plate, .. }| {
            let stance = plate.stance(&self.base.skin, self.drawn_at.game);
            let detail = if stance.details > 0.5 { Detail::Full } else { Detail::Bar };
            let extent = plate.extent(&self.base.skin, detail, self.drawn_at.game, self.drawn_at.world)?;
            let rect =
                scaled(extent.moved(stance.shift), self.falloff.scale(scene, *world)).moved(scene.project(*world)?);
            let label = ShownLabel {
                rect,
                opacity: stance.opacity * self.falloff.opacity(scene, *world),
                target: Some(*id),
                amount: 0.0,
            };
            (label.opacity > 0.0 && rect.overlaps(screen)).then_some(label)
        })
    }

    pub(crate) fn target(&self, seat: Seat) -> Option<u64> {
        self.targets[seat.index()]
    }

    pub(crate) fn facts(&self, id: u64) -> Option<crate::builtin::TargetFacts> {
        let plate = &self.foes[*self.index_of.get(&id)?].plate;
        let (share, max) = plate.gauge.map_or((0.0, 0.0), |gauge| (f64::from(gauge.target()), f64::from(gauge.max)));
        // A plate keeps only the share, so what was a whole number comes back a hair off.
        let whole = (share * max).round();
        let health = if (share * max - whole).abs() < max * 2e-7 { whole } else { share * max };
        let (name, posture) = plate.overhead().name_and_posture();
        Some(crate::builtin::TargetFacts { id, name, health, max, posture })
    }

    pub(super) fn apply(&mut self, now: Moment, enemy: &Enemy) {
        let Some(index) = self.place(enemy.id, enemy.pos) else { return };
        let skin = &self.base.skin;
        let foe = &mut self.foes[index];
        foe.unsettle();
        let plate = &mut *foe.plate;
        let mut is_restyled = plate.style.apply(enemy);
        if is_restyled {
            plate.forget_shaping();
        }
        if let Some(rank) = enemy.rank {
            is_restyled |= std::mem::replace(&mut plate.rank, rank) != rank;
        }
        if is_restyled {
            plate.painted = None;
        }
        if let Some(is_hidden) = enemy.hidden {
            if plate.gauge.is_none() {
                plate.cover = Cover::resting(is_hidden);
            } else if plate.cover.set(now, is_hidden, skin.of()) {
                self.stacked.is_urgent |= !is_hidden;
            }
        }
        let had_bar = plate.own_opacity(skin.of(), skin.of(), now) > 0.0;
        if let Some(level) = fraction(enemy.current, enemy.max) {
            plate.set_health(now, level, enemy.max as f32, skin.of(), skin.of());
        }
        let has_more = enemy.name.is_some() || enemy.posture.is_some();
        let has_grown = has_more && plate.overhead_mut().set(enemy.name.as_ref(), enemy.posture);
        self.stacked.is_urgent |=
            is_restyled || has_grown || !had_bar && plate.own_opacity(skin.of(), skin.of(), now) > 0.0;
        foe.has_extras |= has_more;
    }

    /// Moves an enemy if it is known, and says whether it is. A game moves its enemies in much the same order in every
    /// frame, so most need no hashing.
    #[inline]
    pub(super) fn move_known(&mut self, id: u64, pos: WorldPos) -> bool {
        let is_likely_one = self.foes.get(self.likely_next).is_some_and(|foe| foe.id == id);
        let Some(index) = (if is_likely_one { Some(self.likely_next) } else { self.index_of.get(&id).copied() }) else {
            return false;
        };
        self.likely_next = index + 1;
        self.shift(index, pos);
        true
    }

    pub(super) fn tip(&mut self, scene: &Scene) -> Option<Tip> {
        let pointer = StatusTip::free_pointer(scene).filter(|_| self.base.skin.of::<EnemiesLook>().visible)?;
        for foe in self.foes.iter().rev().filter(|foe| foe.has_extras && !foe.plate.cover.is_hidden()) {
            let overhead = foe.plate.overhead();
            let scale = self.falloff.scale(scene, foe.world);
            if let Some((tiling, block)) = overhead.drawn_statuses
                && let Some(enemy) = scene.project(foe.world)
                && let Some(tip) = self.tip.at(
                    &self.base.skin,
                    &overhead.statuses,
                    (tiling.scaled(scale), scaled(block, scale).moved(enemy)),
                    pointer,
                )
            {
                return Some(tip);
            }
        }
        None
    }

    fn is_decluttering(&self) -> bool {
        self.base.skin.of::<DeclutterLook>().enabled
    }

    /// Moves or adds an enemy, wakes it, and gives its index.
    #[inline]
    fn place(&mut self, id: u64, pos: WorldPos) -> Option<usize> {
        let index = match self.index_of.get(&id) {
            Some(&index) => index,
            None if self.foes.len() < limits::ENEMIES && pos.0.is_finite() => {
                let mut plate = self.spare.pop().unwrap_or_default();
                plate.style.is_target = self.targets.contains(&Some(id));
                self.index_of.insert(id, self.foes.len());
                self.foes.push(Foe::new(id, pos.0, plate));
                self.foes.len() - 1
            }
            None => return None,
        };
        self.shift(index, pos);
        self.foes[index].is_awake = true;
        self.stacked.is_outdated = true;
        self.base.wake();
        Some(index)
    }

    #[inline]
    fn shift(&mut self, index: usize, pos: WorldPos) {
        let foe = &mut self.foes[index];
        if pos.0.is_finite() && foe.world != pos.0 {
            foe.world = pos.0;
            self.stacked.has_moved = true;
            foe.is_awake = true;
            self.stacked.is_outdated = true;
            self.base.wake();
        }
    }

    /// A plate that is about to get something more than its bar.
    fn growing_plate(&mut self, id: u64) -> Option<&mut Plate> {
        let foe = &mut self.foes[*self.index_of.get(&id)?];
        foe.unsettle();
        foe.has_extras = true;
        self.stacked.is_urgent = true;
        self.base.wake();
        Some(&mut foe.plate)
    }
}

impl Widget for EnemyBars {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        let look = skin.of::<EnemiesLook>();
        self.base.is_stale |= skin.of::<StatusesLook>().is_changed_by(&change)
            || ["warning", "star"]
                .into_iter()
                .chain(look.looks.values().map(|look| look.icon.as_str()))
                .any(|name| change.art(name));
        self.stacked.is_urgent |= change.restyles();
        let is_decluttering = self.is_decluttering();
        for foe in &mut self.foes {
            // A posture bar that was held still may have to shake.
            foe.is_awake |= foe.has_extras && change.old.comfort().shake_factor() == 0.0;
            if !is_decluttering {
                foe.plate.berth.take();
                foe.is_unseen = false;
            }
        }
        self.tip = StatusTip::default();
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let now = Times { ui: now, game: now, world: now };
        let stacked = self.stack(scene, now);
        self.show(scene, now).and(stacked)
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest() && !((self.stacked.is_outdated || self.stacked.is_unfinished) && self.is_decluttering())
    }

    fn describe(&self, out: &mut Vec<Description>) {
        let targets = self.foes.iter().filter(|foe| foe.plate.style.is_target);
        let others = self.foes.iter().filter(|foe| !foe.plate.style.is_target);
        let named = targets.chain(others).filter_map(|foe| {
            let percent = (foe.plate.gauge?.target() * 100.0).ceil();
            Some(format!("{} {percent}%", foe.plate.overhead().name()?))
        });
        let named: Vec<_> = named.take(MOST_DESCRIBED).collect();
        if !named.is_empty() {
            out.push(Description::new(self.base.root, Role::Label, named.join(", ")));
        }
    }
}
