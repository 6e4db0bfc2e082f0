//! Gives every plate on the screen a place of its own.
//!
//! Plates choose in order of priority, and then of nearness to a player, or in perspective to the camera. One keeps its place for as long as that is free.
//! It makes way for those before it, and comes back only into room that none of its equals has, so plates never trade
//! places. One that finds no room drops its name and statuses, and then hides.

use std::cmp::Reverse;

use hitstop_core::{Falloff, Rect, Result, Scene, Vec2, Vec3, anchor};
use hitstop_feel::{Millis, Moment, Seed};

use super::{
    berth::{Berth, Detail},
    events::Rank,
    foe::Foe,
    look::EnemiesLook,
};
use crate::{
    Skin,
    crowd::{DeclutterLook, Duck, Grid, Players, Search, USUAL_LABELS, offsets_that_touch, passage, scaled},
    element::step_of,
};

const TARGET_PRIORITY: i32 = i32::MAX;
const WARNING_PRIORITY: i32 = TARGET_PRIORITY - 1;
const ELITE_PRIORITY: i32 = 10;
/// Plates this far outside the screen are placed, so that they are apart when they come in.
const MARGIN: f32 = 100.0;
/// How many steps ahead plates that are closing on each other start to part.
const FORESIGHT: f32 = 3.0;
/// The least gain for which a plate moves back towards its enemy.
const WORTH_MOVING: f32 = 5.0;
/// A shorter glide is only a nudge, which dims nothing.
const LONG_GLIDE: f32 = 16.0;
/// How far down a plate may move, as a share of how far up.
const DOWNWARD_REACH: f32 = 0.2;

#[derive(Debug)]
pub(super) struct Stacker {
    /// The plates on the screen, in the order that they choose.
    claims: Vec<Claim>,
    /// Of `claims`.
    grid: Grid,
    near: Vec<usize>,
    search: Search,
    /// The ids of those that found room.
    pub(super) shown: Vec<u64>,
    /// When something last moved, came or went.
    pub(super) disturbed_at: Moment,
    /// A plate has left the screen, or has nothing more to show.
    has_let_go: bool,
    /// A plate will shrink or go by itself.
    has_timers: bool,
}

impl Default for Stacker {
    fn default() -> Self {
        Self {
            claims: Vec::with_capacity(USUAL_LABELS),
            grid: Grid::default(),
            near: Vec::with_capacity(USUAL_LABELS),
            search: Search::default(),
            shown: Vec::with_capacity(USUAL_LABELS),
            disturbed_at: Moment::LONG_AGO,
            has_let_go: false,
            has_timers: false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Claim {
    /// Into the enemies. A player's room has none, and nor has a part of the screen HUD.
    foe: Option<usize>,
    id: u64,
    priority: i32,
    distance: f32,
    /// Where its enemy is on the canvas, and how far that is about to move.
    at: Vec2,
    lead: Vec2,
    /// How far it has shrunk with distance. All else here is on the canvas.
    scale: f32,
    full_extent: Rect,
    /// What it holds on the canvas.
    rect: Option<Rect>,
}

/// The moment that plates are placed at.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) skin: &'a Skin,
    pub(super) players: Players,
    pub(super) falloff: Falloff,
    pub(super) screen_hud: &'a [Rect],
    pub(super) game_now: Moment,
    pub(super) world_now: Moment,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub(super) has_changed: bool,
    /// The next steps may change something, even if nothing moves.
    pub(super) is_unfinished: bool,
}

/// Whose places a search keeps clear of.
#[derive(Clone, Copy, PartialEq)]
enum Respect {
    Earlier,
    EarlierAndEquals,
}

impl Stacker {
    /// A name that cannot be shaped does not stop the others.
    pub(super) fn arrange(&mut self, scene: &mut Scene, foes: &mut [Foe], setting: Setting) -> Result<Outcome> {
        let look = setting.skin.of::<DeclutterLook>();
        let gathered = self.gather(scene, foes, setting);
        self.claims.sort_unstable_by(|a, b| {
            let class = |claim: &Claim| (claim.foe.is_some(), Reverse(claim.priority));
            class(a).cmp(&class(b)).then(a.distance.total_cmp(&b.distance)).then(a.id.cmp(&b.id))
        });
        let canvas = scene.canvas_size();
        self.grid.reset(canvas);
        for (index, claim) in self.claims.iter().enumerate() {
            if let Some(rect) = claim.rect {
                self.grid.add(index, rect.union(rect.moved(claim.lead)));
            }
        }

        self.shown.clear();
        let mut spare_area = canvas.element_product() * look.plates.coverage;
        let mut outcome = Outcome::default();
        for index in 0..self.claims.len() {
            let Some(foe) = self.claims[index].foe.map(|foe| &mut foes[foe]) else { continue };
            let (detail, shift, extent) = self.choose(index, foe, canvas, spare_area, setting);
            self.duck_if_crossing(index, foe, (shift, extent), setting);
            let claim = &mut self.claims[index];
            let has_changed = settle(foe, claim, (detail, shift, extent), setting);
            let is_waiting = foe.plate.berth.get().is_some_and(|berth| setting.game_now < berth.held_until);
            if has_changed || claim.lead != Vec2::ZERO {
                self.disturbed_at = setting.game_now;
            }
            outcome.has_changed |= has_changed;
            outcome.is_unfinished |= is_waiting;
            let rect = (detail != Detail::Nothing).then(|| extent.moved(claim.at + shift));
            if let Some(rect) = rect {
                if claim.rect != Some(rect) {
                    self.grid.add(index, rect.union(rect.moved(claim.lead)));
                }
                spare_area -= rect.size().element_product();
                self.shown.push(claim.id);
            }
            claim.rect = rect;
        }
        // Those that found no room look again for ever. Once each has had its turn in a still crowd, that is no news.
        outcome.is_unfinished &= setting.game_now < self.disturbed_at + Millis(look.plates.hold_ms.0 * 3.0);
        outcome.is_unfinished |= std::mem::take(&mut self.has_timers);
        outcome.has_changed |= std::mem::take(&mut self.has_let_go);
        gathered.map(|()| outcome)
    }

    /// Lists the players, the screen HUD, and the plates that have something to show on the screen.
    fn gather(&mut self, scene: &mut Scene, foes: &mut [Foe], setting: Setting) -> Result<()> {
        let Setting { skin, game_now, world_now, .. } = setting;
        let look = skin.of::<EnemiesLook>();
        let screen = Rect::new(Vec2::ZERO, scene.canvas_size());
        let rooms = setting.players.rooms(scene, skin.of());
        self.claims.clear();
        for (id, &room) in (0..).zip(rooms.iter().flatten().chain(setting.screen_hud)) {
            let (at, lead) = (Vec2::ZERO, Vec2::ZERO);
            self.claims.push(Claim {
                foe: None,
                id,
                priority: 0,
                distance: 0.0,
                at,
                lead,
                scale: 1.0,
                full_extent: room,
                rect: Some(room),
            });
        }
        let mut outcome = Ok(());
        for (index, foe) in foes.iter_mut().enumerate() {
            let plate = &mut *foe.plate;
            let is_unseen = plate.cover.opacity(skin.of(), game_now) * setting.falloff.opacity(scene, foe.world) == 0.0;
            self.has_timers |= plate.cover.is_changing(game_now);
            let at = scene.project(foe.world).filter(|&at| !is_unseen && screen.grown(MARGIN).contains(at));
            if at.is_some() {
                outcome = outcome.and(plate.shape_name(scene, skin));
            }
            let Some((at, full_extent)) =
                at.and_then(|at| Some((at, plate.extent(skin, Detail::Full, game_now, world_now)?)))
            else {
                if plate.berth.take().is_some() {
                    foe.unsettle();
                    self.has_let_go = true;
                    self.disturbed_at = game_now;
                }
                continue;
            };
            self.has_timers |= plate.overhead().has_timers(world_now)
                || !plate.always_shows(look) && plate.own_opacity(look, skin.of(), game_now) > 0.0;
            let scale = setting.falloff.scale(scene, foe.world);
            let distance = distance_of(scene, foe.world, at, &rooms);
            let rank_priority = if plate.rank == Rank::Elite || plate.gauge.is_none() { ELITE_PRIORITY } else { 0 };
            let priority = if plate.style.is_target {
                TARGET_PRIORITY
            } else if plate.cover.is_hidden() {
                i32::MIN
            } else if world_now < plate.overhead().warned.end {
                WARNING_PRIORITY
            } else {
                plate.style.look(look).priority + rank_priority
            };
            let mut claim = Claim {
                foe: Some(index),
                id: foe.id,
                priority,
                distance,
                at,
                lead: Vec2::ZERO,
                scale,
                full_extent: scaled(full_extent, scale),
                rect: None,
            };
            if let Some(berth) = plate.berth.get_mut() {
                berth.course.observe(step_of(game_now), at);
                claim.lead = berth.course.per_step * FORESIGHT;
                // Two that are about as near must not keep changing their order.
                if (distance - berth.distance).abs() < berth.distance * 0.2 {
                    claim.distance = berth.distance;
                }
                claim.rect = (berth.detail != Detail::Nothing)
                    .then(|| scaled(berth.extent, scale / berth.scale).moved(at + berth.shift.target() * scale));
            }
            self.claims.push(claim);
        }
        outcome
    }

    /// The most detail that there is room for, with the shift and the extent that go with it.
    fn choose(
        &mut self,
        index: usize,
        foe: &Foe,
        canvas: Vec2,
        spare_area: f32,
        setting: Setting,
    ) -> (Detail, Vec2, Rect) {
        let Setting { skin, game_now, world_now, .. } = setting;
        let look = skin.of::<DeclutterLook>();
        let claim = self.claims[index];
        let berth = foe.plate.berth.get();
        let is_target = foe.plate.style.is_target;
        let must_show = claim.priority >= WARNING_PRIORITY;
        let is_held = !must_show && berth.is_some_and(|berth| game_now < berth.held_until);
        let kept_shift = berth.map_or(Vec2::ZERO, |berth| berth.shift.target() * claim.scale);
        for detail in [Detail::Full, Detail::Bar] {
            let is_upgrade = berth.is_some_and(|berth| detail > berth.detail);
            if is_upgrade && is_held {
                continue;
            }
            let bare_extent =
                || foe.plate.extent(skin, Detail::Bar, game_now, world_now).map(|bare| scaled(bare, claim.scale));
            let Some(extent) = (if detail == Detail::Full { Some(claim.full_extent) } else { bare_extent() }) else {
                continue;
            };
            // It takes more room to come back than to stay, or a plate on the edge would blink.
            let gap = if is_upgrade { look.gap * 2.0 } else { look.gap };
            let wanted_area = extent.size().element_product() * if is_upgrade { 4.0 } else { 1.0 };
            if detail == Detail::Full && !is_target && wanted_area > spare_area {
                continue;
            }
            let home = extent.moved(claim.at);
            let is_kept_in_view = must_show && Rect::new(Vec2::ZERO, canvas).contains(claim.at);
            let allowed =
                if is_kept_in_view { shifts_in_view(home, canvas, look) } else { allowed_shifts(home, canvas, look) };
            let reached = Rect { min: home.min + allowed.min, max: home.max + allowed.max };
            self.grid.near(reached.union(reached.moved(claim.lead)).grown(gap), &mut self.near);

            let has_this_place = berth.is_some_and(|berth| berth.detail != Detail::Nothing) && !is_upgrade;
            let may_stay = !is_kept_in_view || allowed.grown(0.01).contains(kept_shift);
            if has_this_place && may_stay && self.is_free(index, home, kept_shift, look.gap * 0.5) {
                let mut shift = kept_shift;
                if !is_held
                    && shift != Vec2::ZERO
                    && let Some(nearer) = self.find(index, home, Vec2::ZERO, allowed, gap, Respect::EarlierAndEquals)
                    && (nearer == Vec2::ZERO || Search::cost(nearer) + WORTH_MOVING < Search::cost(shift))
                {
                    shift = nearer;
                }
                return (detail, shift, extent);
            }
            // One that is pushed stays on the side that it is on.
            let wanted = if has_this_place { kept_shift * 0.7 } else { Vec2::ZERO };
            let mut found = self.find(index, home, wanted, allowed, gap, Respect::EarlierAndEquals);
            if found.is_none() && !is_upgrade {
                found = self.find(index, home, wanted, allowed, gap, Respect::Earlier);
            }
            if found.is_none() && (is_target || must_show && detail == Detail::Bar) {
                found = Some(Vec2::ZERO.clamp(allowed.min, allowed.max));
            }
            if let Some(shift) = found {
                return (detail, shift, extent);
            }
        }
        (Detail::Nothing, kept_shift, claim.full_extent)
    }

    /// For a plate whose neighbours have just been looked at.
    fn duck_if_crossing(&self, index: usize, foe: &mut Foe, (shift, extent): (Vec2, Rect), setting: Setting) {
        let Some(berth) = foe.plate.berth.get_mut() else { return };
        let scale = self.claims[index].scale;
        if (berth.shift.target() * scale).distance(shift) < LONG_GLIDE {
            return;
        }
        let from = berth.shift.at(setting.game_now) * scale;
        let others = self.near.iter().filter(|&&other| other != index).filter_map(|&other| self.claims[other].rect);
        let is_covered = |rect: Rect| others.clone().any(|other| rect.overlaps(other));
        let hertz = setting.skin.of::<DeclutterLook>().glide_hertz;
        let from_rect = extent.moved(self.claims[index].at + from);
        if is_covered(from_rect) {
            berth.duck = Duck::at_once(setting.game_now, hertz);
        } else if passage(from_rect, shift - from).into_iter().any(is_covered) {
            berth.duck.ease_in(setting.game_now, hertz);
        }
    }

    /// The shifts that a neighbour rules out, now or a little later.
    fn ruled_out(&self, index: usize, other: usize, home: Rect, gap: f32, respect: Respect) -> Option<Rect> {
        let (own, neighbour) = (&self.claims[index], &self.claims[other]);
        let is_equal = respect == Respect::EarlierAndEquals && neighbour.priority == own.priority;
        let rect = neighbour.rect.filter(|_| other < index || other > index && is_equal)?;
        // The course of a player or of the screen HUD is not followed.
        let closing = if neighbour.foe.is_some() { neighbour.lead - own.lead } else { Vec2::ZERO };
        Some(offsets_that_touch(home, rect.union(rect.moved(closing)), Vec2::splat(gap)))
    }

    fn is_free(&self, index: usize, home: Rect, shift: Vec2, gap: f32) -> bool {
        let mut ruled_out =
            self.near.iter().filter_map(|&other| self.ruled_out(index, other, home, gap, Respect::Earlier));
        !ruled_out.any(|shifts| shifts.grown(-0.01).contains(shift))
    }

    fn find(
        &mut self,
        index: usize,
        home: Rect,
        wanted: Vec2,
        allowed: Rect,
        gap: f32,
        respect: Respect,
    ) -> Option<Vec2> {
        self.search.clear();
        for &other in &self.near {
            if let Some(shifts) = self.ruled_out(index, other, home, gap, respect) {
                self.search.block(shifts);
            }
        }
        self.search.nearest(wanted, allowed)
    }
}

/// Of equals, the least chooses first. In perspective it is the depth. Otherwise it is how far the enemy is over the
/// canvas from the nearest player, or from the middle, and a little more, since it is compared by shares.
fn distance_of(scene: &Scene, world: Vec3, at: Vec2, players: &[Option<Rect>]) -> f32 {
    if scene.has_perspective() {
        return scene.depth(world).unwrap_or(f32::MAX);
    }
    let from_players = players.iter().flatten().map(|room| room.at(anchor::CENTER).distance(at)).reduce(f32::min);
    from_players.unwrap_or((scene.canvas_size() * 0.5).distance(at)) + 200.0
}

/// A plate is not pushed off the screen, though its enemy may carry it off.
fn allowed_shifts(home: Rect, canvas: Vec2, look: &DeclutterLook) -> Rect {
    let reach = look.plates.reach;
    Rect {
        min: (-home.min).min(Vec2::ZERO).max(-reach),
        max: (canvas - home.max).max(Vec2::ZERO).min(reach * Vec2::new(1.0, DOWNWARD_REACH)),
    }
}

/// One that must show stays wholly on the screen, and goes as far as the others in any direction, and half as far again.
fn shifts_in_view(home: Rect, canvas: Vec2, look: &DeclutterLook) -> Rect {
    let least = look.gap - home.min;
    let most = (canvas - look.gap - home.max).max(least);
    let nearest = Vec2::ZERO.clamp(least, most);
    let reach = look.plates.reach.max_element() * 1.5;
    Rect { min: (nearest - reach).max(least), max: (nearest + reach).min(most) }
}

/// Sends a plate to what was chosen for it, and says whether that is a change.
fn settle(foe: &mut Foe, claim: &Claim, (detail, shift, extent): (Detail, Vec2, Rect), setting: Setting) -> bool {
    let look = setting.skin.of::<DeclutterLook>();
    let now = setting.game_now;
    let before = foe.plate.berth.get().map_or((Detail::Full, Vec2::ZERO), |berth| (berth.detail, berth.shift.target()));
    // Going to the canvas and back must not count as a move.
    let shift = if before.1 * claim.scale == shift { before.1 } else { shift / claim.scale };
    if before != (detail, shift) {
        foe.unsettle();
    }
    let berth = foe.plate.berth.get_or_insert_with(|| Berth::new(shift, detail, look));
    berth.distance = claim.distance;
    berth.extent = extent;
    berth.scale = claim.scale;
    berth.move_to(now, shift, look);
    berth.set_detail(now, detail, look.plates.fade_ms);
    let has_given_way = detail < before.0 || Search::cost(shift) > Search::cost(before.1);
    if has_given_way || detail < Detail::Full && now >= berth.held_until {
        // Those that wait for room look again at different steps, which spreads the cost.
        let wait = look.plates.hold_ms.0 * Seed(claim.id).between(0, 1.0, 1.5);
        berth.held_until = now + Millis(wait);
    }
    before != (detail, shift)
}
