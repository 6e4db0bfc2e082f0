//! One number that keeps clear of other things.

use hitstop_core::{Rect, Vec2, Vec3};
use hitstop_feel::{Ease, Millis, Moment, Seed, Tween};

use super::{
    lettering::underline_height,
    look::NumbersLook,
    number::{Arrival, Caption, Flight, Style, fading},
    remote::Remoteness,
};
use crate::{
    Skin,
    base::Slot,
    crowd::{Course, DeclutterLook, Duck, Glide, scaled},
};

const SHRINKING: Millis = Millis(120.0);
/// One that must go early drops to this opacity at once, since another is taking its place, and then fades.
const LEAVING_OPACITY: f32 = 0.4;
const LEAVING: Millis = Millis(100.0);
/// A running total swells for a moment with each amount that joins it.
const BUMP: Millis = Millis(120.0);
const BUMP_SCALE: f32 = 0.1;
/// Over the last of the distance that a hit may be outside the screen, its number fades.
const BEYOND_FADE: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// It has no place yet. It stays so while it is far outside the screen.
    Homeless,
    Placed,
    /// It is fading early, and is in nobody's way.
    Leaving,
    Gone,
}

#[derive(Debug)]
pub(super) struct Floater {
    pub(super) state: State,
    /// Counted from 1.
    pub(super) birth: u64,
    pub(super) style: Style,
    pub(super) caption: Caption,
    pub(super) born: Moment,
    ends: Moment,
    /// When its amount last changed.
    pub(super) changed_at: Moment,
    pub(super) is_total: bool,
    pub(super) world: Vec3,
    /// From its target, while it follows that.
    pub(super) from_target: Option<Vec3>,
    pub(super) course: Course,
    /// Where its point of the world was on the canvas, when it was last drawn.
    pub(super) drawn_from: Option<Vec2>,
    /// Where it would start with no crowd, from its point of the world.
    pub(super) home: Vec2,
    /// Where its flight is measured from.
    pub(super) start: Glide,
    pub(super) duck: Duck,
    drift: f32,
    /// Of its letters, at full size.
    pub(super) size: Vec2,
    /// Its flight shrinks with it.
    pub(super) scale: Tween,
    /// How far it has shrunk and faded with distance and cover, when that was last looked at.
    pub(super) remoteness: Remoteness,
    /// It is new or has grown, and its place has not been looked at since.
    pub(super) needs_room: bool,
    pub(super) has_changed: bool,
    pub(super) slot: Slot,
    /// The index of the number before it on the same target.
    pub(super) older_sibling: Option<usize>,
}

/// A number at one moment.
pub(super) struct Sight {
    pub(super) rect: Rect,
    pub(super) scale: f32,
    pub(super) opacity: f32,
}

impl Floater {
    pub(super) fn new(arrival: Arrival, birth: u64, skin: &Skin) -> Self {
        let dice = Seed(birth);
        let Arrival { born, world, style, caption } = arrival;
        let look = skin.of::<NumbersLook>();
        let kind = look.kind(style.kind);
        let scatter = if kind.drift > 0.0 { dice.between(0, -look.scatter, look.scatter) } else { 0.0 };
        let home = look.offset + Vec2::X * scatter;
        Self {
            state: State::Homeless,
            birth,
            drawn_from: None,
            style,
            caption,
            born,
            ends: born + kind.life_ms,
            changed_at: born,
            is_total: false,
            world,
            from_target: None,
            course: Course::default(),
            home,
            start: Glide::resting(home, skin.of::<DeclutterLook>().glide_hertz),
            duck: Duck::NONE,
            drift: dice.between(1, -kind.drift, kind.drift),
            size: Vec2::ZERO,
            scale: Tween::resting(1.0),
            remoteness: Remoteness::NONE,
            needs_room: true,
            has_changed: true,
            slot: Slot::default(),
            older_sibling: None,
        }
    }

    pub(super) fn is_over(&self, now: Moment) -> bool {
        self.state == State::Gone || now >= self.ends
    }

    pub(super) fn is_seen(&self, now: Moment) -> bool {
        self.state != State::Homeless && !self.is_over(now)
    }

    /// Whether it still counts: it can take amounts, and wants a place.
    pub(super) fn is_live(&self) -> bool {
        matches!(self.state, State::Homeless | State::Placed)
    }

    pub(super) fn add(&mut self, now: Moment, amount: f64) {
        if self.caption.text.is_none() {
            self.caption.amount += amount;
            self.changed_at = now;
            self.needs_room = true;
            self.has_changed = true;
        }
    }

    /// Takes another's amount, and lives on for as long as it is fed. Its digits keep their size.
    pub(super) fn absorb(&mut self, now: Moment, amount: f64, look: &NumbersLook) {
        let before = self.caption.amount;
        self.add(now, amount);
        if before > 0.0 {
            self.caption.weight *= before / self.caption.amount;
        }
        self.is_total = true;
        self.ends = self.ends.max(now + look.kind(self.style.kind).life_ms);
    }

    pub(super) fn leave(&mut self, now: Moment) {
        self.state = if self.state == State::Placed && self.born < now { State::Leaving } else { State::Gone };
        self.changed_at = now;
        self.ends = self.ends.min(now + LEAVING);
    }

    /// One that has not been seen yet need not glide.
    pub(super) fn go(&mut self, now: Moment, start: Vec2, scale: f32, look: &DeclutterLook) {
        if self.state == State::Homeless || self.born == now {
            self.start = Glide::resting(start, look.glide_hertz);
            self.scale = Tween::resting(scale);
        } else {
            self.start.go(now, start);
            if self.scale.target() != scale {
                self.scale.go(now, scale, SHRINKING, Ease::LINEAR);
            }
        }
        self.state = State::Placed;
    }

    #[inline]
    pub(super) fn opacity(&self, look: &NumbersLook, now: Moment) -> f32 {
        let usual = fading(self.ends, look.kind(self.style.kind).fade_ms, now);
        if self.state == State::Leaving { LEAVING_OPACITY * fading(self.ends, LEAVING, now) } else { usual }
    }

    /// Its rectangle from its start and its scale, before it is shrunk to fit.
    #[inline]
    pub(super) fn in_flight(&self, look: &NumbersLook, motion: f32, now: Moment) -> (Rect, f32) {
        let flight = Flight::at(look, self.style, motion, self.born, now);
        // A quiet number also has a shorter flight.
        let shift = (flight.shift + Vec2::X * self.drift * flight.drifted)
            * look.importance(self.style.importance).scale.min(1.0);
        let line = if self.is_total { underline_height(look) } else { 0.0 };
        let near = Rect::centered((self.size + Vec2::Y * line) * flight.scale).moved(shift);
        (scaled(near, self.remoteness.scale), flight.scale * self.remoteness.scale)
    }

    /// `at` is where its point of the world is on the canvas.
    #[inline]
    pub(super) fn sight(&self, skin: &Skin, at: Vec2, canvas: Vec2, now: Moment) -> Sight {
        let look = skin.of::<NumbersLook>();
        let (rect, flight_scale) = self.in_flight(look, skin.motion(), now);
        let shrunk = self.scale.at(now);
        let rect = scaled(rect, shrunk).moved(at + self.start.at(now));
        let bump =
            if self.is_total { BUMP_SCALE * (1.0 - now.progress(self.changed_at, BUMP)) * skin.motion() } else { 0.0 };
        let nearness = (skin.of::<DeclutterLook>().numbers.beyond - beyond(at, canvas)) / BEYOND_FADE;
        let nearness = if beyond(at, canvas) > 0.0 { nearness.clamp(0.0, 1.0) } else { 1.0 };
        let opacity = self.opacity(look, now)
            * look.importance(self.style.importance).opacity
            * nearness
            * self.remoteness.opacity
            * self.duck.opacity(now);
        Sight { rect: kept_inside(rect, canvas), scale: flight_scale * shrunk * (1.0 + bump), opacity }
    }
}

/// How far a point is outside the canvas.
#[inline]
pub(super) fn beyond(at: Vec2, canvas: Vec2) -> f32 {
    (-at).max(at - canvas).max_element().max(0.0)
}

#[inline]
pub(super) fn kept_inside(rect: Rect, canvas: Vec2) -> Rect {
    rect.moved((canvas - rect.max).min(Vec2::ZERO).max(-rect.min))
}
