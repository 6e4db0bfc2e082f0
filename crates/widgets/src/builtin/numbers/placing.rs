//! Finds each number a place, and decides what gives way when there is none.
//!
//! A number first looks for free room, at smaller and smaller sizes. Failing that, the newest hit and criticals push
//! others aside, from the least firm. One that is pushed aside, or finds no room, joins a running total on its own
//! target. If there is none it fades once it has been read, and until then joins the nearest number like it. So no amount
//! goes unshown.

use hitstop_core::{Rect, Vec2, anchor};
use hitstop_feel::{Millis, Moment};
use rustc_hash::FxHashMap;

use super::{
    field::{AHEAD, Field, Firmness, Obstacle, Path, What, envelope, lead},
    floater::{Floater, State, kept_inside},
    lettering::Lettering,
    look::NumbersLook,
};
use crate::{
    Skin,
    builtin::Importance,
    crowd::{DeclutterLook, Duck, Search, passage, scaled},
};

/// A number that is fainter than this is in nobody's way.
const FAINT: f32 = 0.3;
/// A number would sooner shrink than go further than this share of its reach. Only the newest and criticals go
/// further at all, so that a crowd's numbers join up near it and do not spread round it.
const NEAR: f32 = 0.75;
/// No number shrinks to less than this, with its outline.
const LEAST_HEIGHT: f32 = 17.0;
/// One that already shows moves at most this share of its reach, each way.
const STEP_ASIDE: f32 = 0.55;
/// As a last resort, it goes this many times its reach.
const FAR: f32 = 1.6;

/// What is known of a number while places are being chosen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    /// Where its point of the world is on the canvas, unless that is far outside.
    pub(super) at: Option<Vec2>,
    /// Its index in the field.
    pub(super) obstacle: usize,
}

/// One round of choosing.
pub(super) struct Placing<'a> {
    pub(super) floaters: &'a mut [Floater],
    /// One for each of `floaters`.
    pub(super) seen: &'a [Seen],
    /// The index of each target's newest number.
    pub(super) newest_of: &'a FxHashMap<u64, usize>,
    /// The number that has the latest hit.
    pub(super) newest: Option<usize>,
    pub(super) field: &'a mut Field,
    /// The plates that have to hide, and until when.
    pub(super) covered_plates: &'a mut Vec<(u64, Moment)>,
    pub(super) scratch: &'a mut Vec<usize>,
    pub(super) lettering: &'a mut Lettering,
    pub(super) skin: &'a Skin,
    pub(super) canvas: Vec2,
    pub(super) now: Moment,
}

/// A place that has been found.
#[derive(Clone, Copy)]
struct Spot {
    start: Vec2,
    scale: f32,
}

impl Placing<'_> {
    /// Puts a number that has a place into the field, as it now is.
    pub(super) fn enter(&mut self, index: usize) {
        let floater = &self.floaters[index];
        let Seen { at: Some(_), obstacle } = self.seen[index] else { return };
        if floater.state == State::Placed {
            let spot = Spot { start: floater.start.target(), scale: floater.scale.target() };
            self.field.obstacles[obstacle].firmness = self.firmness(index);
            self.field.set_path(obstacle, self.path(index, spot));
        }
    }

    /// Sees that a number has a place which is clear, or else that its amount shows elsewhere.
    pub(super) fn settle(&mut self, index: usize) {
        self.floaters[index].needs_room = false;
        let Seen { at: Some(_), obstacle } = self.seen[index] else { return };
        match self.floaters[index].state {
            State::Leaving | State::Gone => return,
            State::Homeless => {}
            State::Placed => {
                let path = self.field.obstacles[obstacle].path;
                self.field.look_at(envelope(&path).unwrap_or_default(), obstacle);
                if !self.field.is_met_soon(&path) {
                    return;
                }
            }
        }
        let firmness = self.firmness(index);
        let far = if firmness < Firmness::Critical { NEAR } else { 1.0 };
        if self.stands_out(index) && self.take_full_room(index) || self.move_to_free_room(index, far) {
            return;
        }
        if firmness < Firmness::Critical {
            let may_push_the_read = firmness > Firmness::Read && self.floaters[index].state == State::Homeless;
            if may_push_the_read && self.push_in(index, Firmness::Read, far) || self.dissolve(index) {
                return;
            }
        }
        // It goes further before it pushes a critical aside.
        let resorts = [(Firmness::Read, 1.0), (Firmness::Number, 1.0), (Firmness::Plate, 1.0), (Firmness::Plate, FAR)];
        for (firmest, far) in resorts {
            if self.push_in(index, firmest, far) {
                return;
            }
        }
        // A critical that has had its moment does not take that of a newer one.
        let has_shown = self.floaters[index].state == State::Placed && self.floaters[index].born < self.now;
        if has_shown && firmness < Firmness::Foremost && self.dissolve(index) {
            return;
        }
        if !self.push_in(index, Firmness::Critical, 1.0) {
            self.push_in(index, Firmness::Fixed, 1.0);
        }
    }

    /// Adds the oldest numbers of a target to its running totals, until it has no more than the theme allows.
    pub(super) fn thin_out(&mut self, index: usize) {
        let most = self.skin.of::<DeclutterLook>().numbers.count.max(1) as usize;
        // Quiet hits keep only the newest beside their total.
        let style = self.floaters[index].style;
        let alike = self.siblings(index).filter(|&other| self.floaters[other].style == style).count();
        let is_crowded = self.siblings(index).count() > most || style.importance != Importance::Normal && alike > 2;
        if !is_crowded {
            return;
        }
        let is_spare =
            |other: usize| other != index && !self.floaters[other].is_total && self.total_for(other).is_some();
        let by_worth = |other: usize| {
            let style = self.floaters[other].style;
            (style.importance == Importance::Normal, style.is_critical, other)
        };
        let spare = self.siblings(index).filter(|&other| is_spare(other) && !self.is_unread_critical(other));
        if let Some(least) = spare.min_by_key(|&other| by_worth(other))
            && let Some(total) = self.total_for(least)
        {
            // The older of the two holds the total, since it has finished rising.
            let is_older = least < total && !self.floaters[total].is_total;
            if is_older { self.fold(total, least) } else { self.fold(least, total) }
        }
    }

    fn is_read(&self, index: usize) -> bool {
        self.now.since(self.floaters[index].changed_at) >= self.skin.of::<DeclutterLook>().numbers.read_ms
    }

    fn is_unread_critical(&self, index: usize) -> bool {
        self.floaters[index].style.is_critical && !self.is_read(index)
    }

    fn firmness(&self, index: usize) -> Firmness {
        let style = self.floaters[index].style;
        if self.is_read(index) {
            if style.is_critical { Firmness::Number } else { Firmness::Read }
        } else if self.newest == Some(index) {
            Firmness::Foremost
        } else if style.is_critical {
            Firmness::Critical
        } else {
            Firmness::Number
        }
    }

    /// Its path from its start, at full size.
    fn own_path(&self, index: usize) -> Path {
        let floater = &self.floaters[index];
        let look = self.skin.of::<NumbersLook>();
        std::array::from_fn(|nth| {
            let then = self.now + Millis(AHEAD[nth]);
            (nth == 0 || floater.opacity(look, then) > FAINT)
                .then(|| floater.in_flight(look, self.skin.motion(), then).0)
        })
    }

    /// A path from [`own_path`](Self::own_path), on the canvas.
    fn placed(&self, index: usize, own_path: &Path, spot: Spot) -> Path {
        let at = self.seen[index].at.unwrap_or_default() + spot.start;
        let per_step = self.floaters[index].course.per_step;
        std::array::from_fn(|nth| Some(scaled(own_path[nth]?, spot.scale).moved(at + lead(per_step, nth))))
    }

    /// Its path as it would be drawn.
    fn path(&self, index: usize, spot: Spot) -> Path {
        self.placed(index, &self.own_path(index), spot).map(|rect| Some(kept_inside(rect?, self.canvas)))
    }

    /// The nearest place that is clear of what is firm. `far` multiplies the theme's reach. It also gives how far that
    /// is, as a share of the reach.
    fn find(
        &mut self,
        index: usize,
        own_path: &Path,
        scale: f32,
        far: f32,
        is_firm: impl Fn(&Obstacle) -> bool,
    ) -> Option<(Spot, f32)> {
        let look = self.skin.of::<DeclutterLook>();
        let floater = &self.floaters[index];
        let path = self.placed(index, own_path, Spot { start: Vec2::ZERO, scale });
        let swept = envelope(&path)?;
        // The starts that keep its whole flight inside the screen.
        let least = look.gap - swept.min;
        let most = (self.canvas - look.gap - swept.max).max(least);
        let home = (floater.home * floater.remoteness.scale).clamp(least, most);
        let reach = look.numbers.reach * far * floater.remoteness.scale;
        let mut allowed = Rect { min: (home - reach).max(least), max: (home + reach).min(most) };
        let mut wanted = home;
        if floater.state == State::Placed && floater.born < self.now {
            // One that is being read may step aside, but does not dart across the fight.
            wanted = floater.start.target().clamp(allowed.min, allowed.max);
            allowed = Rect {
                min: allowed.min.max(wanted - reach * STEP_ASIDE),
                max: allowed.max.min(wanted + reach * STEP_ASIDE),
            };
        }
        let reached = Rect { min: swept.min + allowed.min, max: swept.max + allowed.max };
        self.field.look_at(reached.grown(look.gap + swept.size().y * 0.3), self.seen[index].obstacle);
        let start = self.field.nearest(&path, wanted, allowed, look.gap, is_firm)?;
        Some((Spot { start, scale }, Search::cost(start - wanted) / reach.max(1.0)))
    }

    /// The sizes that a number may take, from the largest. A critical does not become the smallest.
    fn scales(&self, index: usize) -> [f32; 3] {
        let floater = &self.floaters[index];
        let smallest = self.skin.of::<DeclutterLook>().numbers.smallest.max(0.1);
        let quiet = self.skin.of::<NumbersLook>().importance(floater.style.importance).scale.clamp(0.1, 1.0);
        let smallest = smallest.max(LEAST_HEIGHT / (floater.size.y * quiet * floater.remoteness.scale)).min(1.0);
        let smallest = if floater.style.is_critical { smallest.sqrt() } else { smallest };
        [1.0, smallest.sqrt(), smallest].map(|scale| scale.min(floater.scale.target()))
    }

    fn move_to_free_room(&mut self, index: usize, far: f32) -> bool {
        let own_path = self.own_path(index);
        let scales = self.scales(index);
        let mut best: Option<(Spot, f32)> = None;
        // Where the smallest does not fit, none does.
        for scale in scales.into_iter().rev() {
            if best.is_some_and(|(spot, _)| spot.scale == scale) {
                continue;
            }
            match self.find(index, &own_path, scale, far, |_| true) {
                Some((spot, distance)) if distance <= best.map_or(1.0, |(_, smaller)| NEAR.max(smaller + 0.1)) => {
                    best = Some((spot, distance))
                }
                _ => break,
            }
        }
        if let Some((spot, _)) = best {
            self.take(index, spot);
        }
        best.is_some()
    }

    /// Whether it is a new hit of at least twice any other single one that shows on its target.
    fn stands_out(&self, index: usize) -> bool {
        let own = &self.floaters[index];
        let others = self.siblings(index).filter(|&other| other != index && !self.floaters[other].is_total);
        let largest = others.map(|other| self.floaters[other].caption.amount).reduce(f64::max);
        let is_new_hit = own.changed_at == self.now && !own.is_total && own.style.importance == Importance::Normal;
        is_new_hit && largest.is_some_and(|largest| own.caption.amount >= largest * 2.0)
    }

    /// Takes a place at full size: a free one, or else one that lesser numbers have.
    fn take_full_room(&mut self, index: usize) -> bool {
        if let Some((spot, _)) = self.find(index, &self.own_path(index), 1.0, NEAR, |_| true) {
            self.take(index, spot);
            return true;
        }
        self.push_in_at(index, Firmness::Number, 1.0, 1.0)
    }

    fn take(&mut self, index: usize, spot: Spot) {
        let floater = &mut self.floaters[index];
        if self.newest == Some(index) && floater.changed_at == self.now {
            // It has just been hit again, so it appears at its new place as a new number would.
            floater.state = State::Homeless;
            floater.duck = Duck::NONE;
        } else if floater.state == State::Placed
            && floater.born < self.now
            && let Some(at) = self.seen[index].at
        {
            let from = floater.sight(self.skin, at, self.canvas, self.now).rect;
            if passage(from, spot.start - floater.start.at(self.now)).iter().any(|&rect| self.field.is_covered(rect)) {
                floater.duck = Duck::at_once(self.now, self.skin.of::<DeclutterLook>().glide_hertz);
            }
        }
        floater.go(self.now, spot.start, spot.scale, self.skin.of());
        self.enter(index);
    }

    /// Takes a place from whatever is no firmer than `firmest`, if there is one to take.
    fn push_in(&mut self, index: usize, firmest: Firmness, far: f32) -> bool {
        self.push_in_at(index, firmest, far, self.scales(index)[2])
    }

    fn push_in_at(&mut self, index: usize, firmest: Firmness, far: f32, scale: f32) -> bool {
        let own_plate = self.floaters[index].caption.target.map(What::Plate);
        // It never hides the plate that it explains, unless nothing else is left.
        let is_firm = |obstacle: &Obstacle| {
            obstacle.firmness > firmest || Some(obstacle.what) == own_plate && firmest < Firmness::Fixed
        };
        let Some((spot, _)) = self.find(index, &self.own_path(index), scale, far, is_firm) else { return false };
        self.take(index, spot);

        let path = self.field.obstacles[self.seen[index].obstacle].path;
        let first = self.scratch.len();
        for nth in 0..self.field.near.len() {
            let other = self.field.near[nth];
            let Obstacle { what, firmness, .. } = self.field.obstacles[other];
            if firmness > Firmness::Critical || !self.field.is_met_by(&path, other) {
                continue;
            }
            match what {
                What::Number(number) => self.scratch.push(number),
                What::Plate(id) => self
                    .covered_plates
                    .push((id, self.now + self.skin.of::<NumbersLook>().kind(self.floaters[index].style.kind).life_ms)),
                What::Scenery => {}
            }
            self.field.remove(other);
        }
        while self.scratch.len() > first
            && let Some(pushed) = self.scratch.pop()
        {
            // A critical that has not been read would rather move. What can do neither stays until the next step.
            let has_moved = self.is_unread_critical(pushed) && self.move_to_free_room(pushed, FAR);
            if !has_moved && !self.dissolve(pushed) && !self.move_to_free_room(pushed, FAR) {
                self.enter(pushed);
            }
        }
        true
    }

    /// Takes a number away if that loses nothing, and says whether it has.
    fn dissolve(&mut self, index: usize) -> bool {
        let is_word = self.floaters[index].caption.text.is_some();
        if let Some(total) = self.total_for(index) {
            self.fold(index, total);
        } else if is_word || self.is_read(index) {
            self.floaters[index].leave(self.now);
            self.field.remove(self.seen[index].obstacle);
        } else if let Some(neighbour) = self.nearest_alike(index) {
            self.fold(index, neighbour);
        } else {
            return false;
        }
        true
    }

    /// The live numbers on the same target, with this one, from the newest.
    fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        let newest = self.floaters[index].caption.target.and_then(|target| self.newest_of.get(&target).copied());
        std::iter::successors(newest, |&other| self.floaters[other].older_sibling)
            .filter(|&other| self.floaters[other].is_live())
    }

    /// Whether one number may take another's amount. The newest hit is to be read by itself, and so is a new critical.
    fn may_absorb(&self, taker: usize, given: usize) -> bool {
        let [own, other] = [taker, given].map(|index| &self.floaters[index]);
        let are_amounts = own.caption.text.is_none() && other.caption.text.is_none();
        let is_shown = own.state == State::Placed || self.seen[given].at.is_none();
        let stands_alone =
            self.newest == Some(taker) || given < taker && !own.is_total && self.is_unread_critical(taker);
        taker != given && !stands_alone && are_amounts && is_shown && own.style == other.style
    }

    /// The running total on a number's own target, or else the oldest there that could become one.
    fn total_for(&self, index: usize) -> Option<usize> {
        let takers = self.siblings(index).filter(|&other| self.may_absorb(other, index));
        takers.min_by_key(|&other| (!self.floaters[other].is_total, other))
    }

    fn nearest_alike(&mut self, index: usize) -> Option<usize> {
        let Seen { at, obstacle } = self.seen[index];
        let at = at? + self.floaters[index].home;
        self.field
            .look_at(Rect::centered([self.skin.of::<DeclutterLook>().numbers.reach * 2.5; 2]).moved(at), obstacle);
        let takers = self.field.near.iter().filter_map(|&other| match self.field.obstacles[other] {
            Obstacle { what: What::Number(number), path: [Some(rect), ..], .. } if self.may_absorb(number, index) => {
                Some((number, rect.at(anchor::CENTER).distance_squared(at)))
            }
            _ => None,
        });
        takers.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
    }

    fn fold(&mut self, given: usize, taker: usize) {
        let amount = self.floaters[given].caption.amount;
        self.floaters[given].state = State::Gone;
        self.field.remove(self.seen[given].obstacle);
        let total = &mut self.floaters[taker];
        total.absorb(self.now, amount, self.skin.of());
        total.size = self.lettering.size(self.skin, &total.caption, total.style);
        self.enter(taker);
    }
}
