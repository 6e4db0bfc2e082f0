//! Numbers that keep clear of each other, of plates, of the players and of the screen HUD.

use std::collections::VecDeque;

use hitstop_core::{PoolMut, Pose, Rect, Result, Scene, Vec2, Vec3, anchor};
use hitstop_feel::Moment;
use rustc_hash::FxHashMap;

use super::{
    field::{Field, Firmness, What},
    floater::{Floater, State, beyond},
    lettering::{Lettering, underline, underline_height},
    look::NumbersLook,
    number::Arrival,
    placing::{Placing, Seen},
    remote::Outlook,
};
use crate::{
    EnemyBars, ShownLabel, Skin,
    base::Slot,
    crowd::{DeclutterLook, Players, USUAL_LABELS},
    element::step_of,
    limits,
};

/// A target that moves further than this at once has jumped, and its numbers stay behind.
const LONGEST_FOLLOWED_MOVE: f32 = 64.0;

#[derive(Debug)]
pub(super) struct Orderly {
    /// They are placed together, once all the events of their moment have come.
    arrivals: VecDeque<Arrival>,
    /// In birth order.
    floaters: Vec<Floater>,
    retired: Vec<Slot>,
    births: u64,
    /// The birth of the number that has the latest hit.
    newest_birth: u64,
    /// The targets that have numbers.
    tracks: FxHashMap<u64, Track>,
    step: i64,
    /// As the plates last gave it.
    upsets: u64,
    /// A plate may have come upon a number, which cannot wait for the next step.
    is_upset: bool,
    /// The rest is only kept for its memory.
    newest_of: FxHashMap<u64, usize>,
    seen: Vec<Seen>,
    field: Field,
    scratch: Vec<usize>,
    pub(super) covered_plates: Vec<(u64, Moment)>,
}

impl Default for Orderly {
    fn default() -> Self {
        Self {
            arrivals: VecDeque::with_capacity(USUAL_LABELS),
            floaters: Vec::with_capacity(USUAL_LABELS),
            retired: Vec::with_capacity(USUAL_LABELS),
            births: 0,
            newest_birth: 0,
            tracks: FxHashMap::with_capacity_and_hasher(USUAL_LABELS, Default::default()),
            step: 0,
            upsets: 0,
            is_upset: false,
            newest_of: FxHashMap::with_capacity_and_hasher(USUAL_LABELS, Default::default()),
            seen: Vec::with_capacity(USUAL_LABELS),
            field: Field::default(),
            scratch: Vec::with_capacity(USUAL_LABELS),
            covered_plates: Vec::with_capacity(USUAL_LABELS),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Track {
    /// Where its numbers have followed it to.
    followed: Vec3,
    /// `None` once it has gone.
    latest: Option<Vec3>,
}

/// What else is on the screen.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub(super) plates: Option<&'a EnemyBars>,
    pub(super) screen_hud: &'a [Rect],
    pub(super) players: Players,
    pub(super) outlook: Outlook<'a>,
}

impl Orderly {
    pub(super) fn is_empty(&self) -> bool {
        self.floaters.is_empty() && self.arrivals.is_empty() && self.retired.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.floaters.len() + self.arrivals.len()
    }

    pub(super) fn has_any_of(&self, id: u64) -> bool {
        let captions = self.floaters.iter().map(|floater| &floater.caption);
        captions.chain(self.arrivals.iter().map(|arrival| &arrival.caption)).any(|caption| caption.target == Some(id))
    }

    pub(super) fn add(&mut self, arrival: Arrival) {
        if self.arrivals.len() == limits::NUMBERS {
            self.arrivals.pop_front();
        }
        self.arrivals.push_back(arrival);
    }

    /// `None` if it has gone.
    #[inline]
    pub(super) fn target_moved(&mut self, id: u64, to: Option<Vec3>) {
        if let Some(track) = self.tracks.get_mut(&id) {
            track.latest = track.latest.and(to);
        }
    }

    pub(super) fn clear(&mut self) {
        self.retired.extend(self.floaters.drain(..).map(|floater| floater.slot));
        self.arrivals.clear();
        self.tracks.clear();
        self.births = 0;
    }

    pub(super) fn restyle(&mut self, old: &NumbersLook, new: &NumbersLook) {
        let arriving = self.arrivals.iter_mut().map(|arrival| &mut arrival.style);
        for style in arriving.chain(self.floaters.iter_mut().map(|floater| &mut floater.style)) {
            *style = style.carried(old, new);
        }
    }

    /// Shapes and measures every number again, after a change of look or language.
    pub(super) fn reletter(&mut self, scene: &mut Scene, skin: &Skin, lettering: &mut Lettering) -> Result<()> {
        for floater in &mut self.floaters {
            lettering.prepare(scene, skin, floater.style, &floater.caption)?;
            floater.size = lettering.size(skin, &floater.caption, floater.style);
            floater.has_changed = true;
        }
        Ok(())
    }

    pub(super) fn shape_arrivals(&mut self, scene: &mut Scene, skin: &Skin, lettering: &mut Lettering) -> Result<()> {
        for arrival in &self.arrivals {
            lettering.prepare(scene, skin, arrival.style, &arrival.caption)?;
        }
        Ok(())
    }

    pub(super) fn notice(&mut self, plates: &EnemyBars) {
        self.is_upset |= std::mem::replace(&mut self.upsets, plates.upsets()) != plates.upsets();
    }

    /// Moves numbers with their targets, and says whether places are to be chosen at this moment.
    pub(super) fn follow(&mut self, scene: &Scene, look: &DeclutterLook, now: Moment) -> bool {
        self.floaters.retain(|floater| {
            if floater.is_over(now) {
                self.retired.extend(floater.slot.if_shown());
            }
            !floater.is_over(now)
        });
        if self.tracks.values().any(|track| track.latest != Some(track.followed)) {
            self.tracks.retain(|_, track| {
                let Some(latest) = track.latest else { return false };
                let ends = scene.project(track.followed).zip(scene.project(latest));
                track.followed = latest;
                ends.is_none_or(|(from, to)| from.distance(to) <= LONGEST_FOLLOWED_MOVE)
            });
            for floater in &mut self.floaters {
                match (floater.from_target, floater.caption.target.and_then(|id| self.tracks.get(&id))) {
                    (Some(from_target), Some(track)) => floater.world = track.followed + from_target,
                    _ => floater.from_target = None,
                }
            }
        }
        if self.floaters.is_empty() {
            self.tracks.clear();
        }
        for floater in self.floaters.iter_mut().filter(|floater| floater.state == State::Homeless) {
            let has_come_into_view =
                scene.project(floater.world).is_some_and(|at| beyond(at, scene.canvas_size()) <= look.numbers.beyond)
                    && floater.remoteness.opacity > 0.0;
            floater.needs_room |= has_come_into_view;
            self.is_upset |= has_come_into_view;
        }
        !self.arrivals.is_empty() || !self.floaters.is_empty() && (self.is_upset || self.step != step_of(now))
    }

    /// Places the numbers that have come, and at a step moves those that something has come upon.
    pub(super) fn arrange(
        &mut self,
        scene: &Scene,
        skin: &Skin,
        lettering: &mut Lettering,
        around: Surroundings,
        now: Moment,
    ) {
        let is_step = std::mem::replace(&mut self.step, step_of(now)) != step_of(now);
        let is_upset = std::mem::take(&mut self.is_upset);
        let first_new = self.floaters.len();
        self.admit(skin, lettering, around.plates, now);
        self.survey(scene, skin, around, now);
        let newest = self.floaters.iter().rposition(|floater| floater.birth == self.newest_birth);
        let count = self.floaters.len();
        let mut placing = Placing {
            floaters: &mut self.floaters,
            seen: &self.seen,
            newest_of: &self.newest_of,
            newest,
            field: &mut self.field,
            covered_plates: &mut self.covered_plates,
            scratch: &mut self.scratch,
            lettering,
            skin,
            canvas: scene.canvas_size(),
            now,
        };
        for index in 0..count {
            placing.enter(index);
        }
        for index in first_new..count {
            placing.thin_out(index);
        }
        // The newest hit chooses first, then criticals, and then the rest from the newest.
        let new = (first_new..count).rev();
        if let Some(index) = newest
            && placing.floaters[index].needs_room
        {
            placing.settle(index);
        }
        for index in new.clone() {
            if placing.floaters[index].style.is_critical && placing.floaters[index].needs_room {
                placing.settle(index);
            }
        }
        for index in new {
            if placing.floaters[index].needs_room {
                placing.settle(index);
            }
        }
        // Where two meet, it is the older that moves. Totals that have just grown are looked at too.
        for index in 0..count {
            if is_step || is_upset || placing.floaters[index].needs_room {
                placing.settle(index);
            }
        }
    }

    /// Notes where each is on the canvas, before it is drawn.
    pub(super) fn aim(&mut self, scene: &Scene, outlook: Outlook, now: Moment) {
        for floater in &mut self.floaters {
            floater.remoteness = outlook.of(scene, floater.world, floater.caption.target, now);
            floater.drawn_from = scene.project(floater.world);
        }
    }

    /// A number that fails does not stop the others.
    pub(super) fn draw(
        &mut self,
        pool: &mut PoolMut,
        skin: &Skin,
        lettering: &mut Lettering,
        canvas: Vec2,
        now: Moment,
    ) -> Result<()> {
        for slot in self.retired.drain(..) {
            slot.hide(pool);
        }
        let mut outcome = Ok(());
        for floater in &mut self.floaters {
            let Some(at) = floater.drawn_from.filter(|_| floater.is_seen(now)) else {
                std::mem::take(&mut floater.slot).hide(pool);
                continue;
            };
            let sight = floater.sight(skin, at, canvas, now);
            // It is pinned to the world, so that it follows a camera which the host moves after the update.
            let line = if floater.is_total { underline_height(skin.of()) * sight.scale } else { 0.0 };
            let pose = Pose::at_world(floater.world, sight.rect.at(anchor::CENTER) - at - Vec2::Y * line * 0.5)
                .scale(sight.scale)
                .opacity(sight.opacity);
            let has_changed = std::mem::take(&mut floater.has_changed);
            let shown = floater.slot.show(pool, pose, has_changed, |paint| {
                let letters = lettering.paint(paint, skin, &floater.caption, floater.style);
                if floater.is_total {
                    underline(paint, skin, floater.style, letters);
                }
            });
            outcome = outcome.and(shown);
        }
        outcome
    }

    pub(super) fn shown<'a>(
        &'a self,
        scene: &'a Scene,
        skin: &'a Skin,
        now: Moment,
    ) -> impl Iterator<Item = ShownLabel> + 'a {
        self.floaters.iter().filter(move |floater| floater.is_seen(now)).filter_map(move |floater| {
            let at = floater.drawn_from?;
            let sight = floater.sight(skin, at, scene.canvas_size(), now);
            let rect = sight.rect.moved(scene.project(floater.world)? - at);
            Some(ShownLabel {
                rect,
                opacity: sight.opacity,
                target: floater.caption.target,
                amount: floater.caption.amount,
            })
        })
    }

    /// Makes numbers of the arrivals. One joins its target's newest of that style if that has only just appeared.
    fn admit(&mut self, skin: &Skin, lettering: &mut Lettering, plates: Option<&EnemyBars>, now: Moment) {
        self.newest_of.clear();
        for (index, floater) in self.floaters.iter_mut().enumerate() {
            floater.older_sibling = floater.caption.target.and_then(|target| self.newest_of.insert(target, index));
        }
        self.tracks.retain(|id, _| self.newest_of.contains_key(id));
        let merge_ms = skin.of::<NumbersLook>().merge_ms;
        while let Some(arrival) = self.arrivals.pop_front() {
            let target = arrival.caption.target;
            let newest = target.and_then(|target| self.newest_of.get(&target).copied());
            let siblings = std::iter::successors(newest, |&index| self.floaters[index].older_sibling);
            let mut recent = siblings.take_while(|&index| arrival.born.since(self.floaters[index].born) <= merge_ms);
            if let Some(index) =
                recent.find(|&index| self.floaters[index].style == arrival.style && self.floaters[index].is_live())
            {
                self.floaters[index].add(now, arrival.caption.amount);
                self.newest_birth = self.floaters[index].birth;
                continue;
            }
            self.births += 1;
            self.newest_birth = self.births;
            let mut floater = Floater::new(arrival, self.births, skin);
            if let Some(target) = target {
                floater.older_sibling = self.newest_of.insert(target, self.floaters.len());
                if let Some(position) = plates.and_then(|plates| plates.position(target)) {
                    floater.from_target = Some(floater.world - position);
                    self.tracks.insert(target, Track { followed: position, latest: Some(position) });
                }
            }
            self.floaters.push(floater);
        }
        let excess = self.floaters.len().saturating_sub(limits::NUMBERS);
        for floater in &mut self.floaters[..excess] {
            floater.state = State::Gone;
        }
        for floater in self.floaters.iter_mut().filter(|floater| floater.needs_room) {
            floater.size = lettering.size(skin, &floater.caption, floater.style);
        }
    }

    /// Fills the field with all that is in the way. The numbers get their entries, but not yet their paths.
    fn survey(&mut self, scene: &Scene, skin: &Skin, around: Surroundings, now: Moment) {
        let look = skin.of::<DeclutterLook>();
        let canvas = scene.canvas_size();
        self.field.reset(canvas);
        for &rect in around.screen_hud.iter().chain(around.players.rooms(scene, look).iter().flatten()) {
            self.field.add_steady(What::Scenery, Firmness::Fixed, rect, Vec2::ZERO);
        }
        for plate in around.plates.into_iter().flat_map(|plates| plates.in_way(scene, now)) {
            let firmness = if plate.is_target { Firmness::Foremost } else { Firmness::Plate };
            self.field.add_steady(What::Plate(plate.id), firmness, plate.rect, plate.per_step);
        }
        self.seen.clear();
        for (index, floater) in self.floaters.iter_mut().enumerate() {
            floater.remoteness = around.outlook.of(scene, floater.world, floater.caption.target, now);
            // One that cannot be seen takes no room, and no other's amount.
            let is_seen = |&at: &Vec2| beyond(at, canvas) <= look.numbers.beyond && floater.remoteness.opacity > 0.0;
            let at = scene.project(floater.world).filter(is_seen);
            if let Some(at) = at {
                floater.course.observe(step_of(now), at);
            }
            self.seen
                .push(Seen { at, obstacle: self.field.add(What::Number(index), Firmness::Number, Default::default()) });
        }
    }
}
