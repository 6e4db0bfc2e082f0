//! Starts animations and particles, as far as the player's comfort settings allow.

use std::sync::Arc;

use hitstop_core::{Color, Vec2};
use hitstop_feel::{Comfort, Millis, Moment};

use super::{InstanceId, Stage, View, instance::Content, presence::Manner};
use crate::{
    Action, Impact,
    builtin::declared::plan::{Animation, Face, Offsets},
    latch::BETWEEN_BLINKS,
};

/// Under the flash limit, one flash of something large takes at least this long.
const LARGE_FLASH: Millis = Millis(500.0);
/// No loop comes round sooner.
const SHORTEST_LOOP: Millis = Millis(50.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Entrance,
    /// It keeps its last step until the instance is hidden.
    Exit,
    /// A reaction to a change.
    Accent,
    /// The element's own, or that of a state.
    Loop(Option<usize>),
    /// A loop from before a reload, which is kept only for its phase.
    Remembered,
}

#[derive(Clone, Debug)]
pub(super) struct Playing {
    pub(super) animation: Arc<Animation>,
    pub(super) role: Role,
    /// After its delay.
    start: Moment,
    length: Millis,
    /// Its impact and its sound are still to come.
    is_unheard: bool,
    /// It has to ask the flash limit, and a loop does for each round.
    is_paced: bool,
    /// The flash limit has refused this round.
    is_held: bool,
}

impl Playing {
    pub(super) fn end(&self) -> Moment {
        self.start + self.length
    }

    pub(super) fn is_over(&self, now: Moment) -> bool {
        matches!(self.role, Role::Entrance | Role::Accent) && now >= self.end() && !self.is_unheard
    }

    pub(super) fn is_moving(&self, now: Moment, comfort: Comfort) -> bool {
        let steps = &self.animation.steps;
        let is_seen = !comfort.reduced_motion || !steps.opacity.is_empty() || !steps.tint.is_empty();
        is_seen && (matches!(self.role, Role::Loop(_)) || now < self.end())
    }

    /// When its instance has to look at it again.
    pub(super) fn next_beat(&self) -> Option<Moment> {
        let repeats = matches!(self.role, Role::Loop(_)) && (self.is_paced || self.is_audible());
        if self.is_unheard { Some(self.start) } else { repeats.then(|| self.end()) }
    }

    pub(super) fn add_to(&self, sum: &mut Offsets, now: Moment, comfort: Comfort) {
        let progress = match self.role {
            _ if self.is_held => 0.0,
            Role::Loop(_) if now >= self.start => now.phase(self.start, self.length),
            _ => now.progress(self.start, self.length),
        };
        let own = self.animation.at(progress);
        let is_decoration = !matches!(self.role, Role::Entrance | Role::Exit);
        let (shake, flash) = if is_decoration {
            (comfort.shake_factor(), comfort.flash_factor())
        } else {
            (comfort.motion_factor(), 1.0)
        };
        sum.position += own.position * shake;
        sum.scale *= 1.0 + (own.scale - 1.0) * comfort.motion_factor();
        sum.rotation += own.rotation * comfort.motion_factor();
        sum.opacity *= 1.0 + (own.opacity - 1.0) * flash;
        sum.tint = times(sum.tint, Color::WHITE.mix(own.tint, flash));
    }

    fn is_audible(&self) -> bool {
        !self.animation.impact.is_empty() || !self.animation.sound.is_empty()
    }
}

impl Offsets {
    pub(super) const NONE: Self =
        Self { position: Vec2::ZERO, scale: 1.0, rotation: 0.0, opacity: 1.0, tint: Color::WHITE };
}

pub(super) fn times(one: Color, other: Color) -> Color {
    let [red, green, blue, alpha] =
        std::array::from_fn(|nth| (u16::from(one.channels()[nth]) * u16::from(other.channels()[nth]) / 255) as u8);
    Color::rgba(red, green, blue, alpha)
}

impl View {
    /// One that is playing already starts again.
    pub(super) fn play(&mut self, id: InstanceId, animations: &[Arc<Animation>], role: Role, stage: &mut Stage) {
        for animation in animations {
            let mut playing = self.paced(id, animation, role, stage);
            let is_refused = role == Role::Accent && playing.is_paced && !self.may_flash(id, stage).unwrap_or(false);
            let all = &mut self.instances[id].playing;
            let is_its_past = |old: &&Playing| old.role == Role::Remembered && old.animation.name == animation.name;
            if let Some(past) = all.iter().find(is_its_past).filter(|_| matches!(role, Role::Loop(_))) {
                playing.start = past.start;
                playing.is_unheard = false;
            }
            if playing.is_unheard && (playing.start == stage.now || is_refused) {
                playing.is_unheard = false;
                self.make_heard(id, animation, stage);
            }
            if is_refused {
                continue;
            }
            if let Some(due) = playing.next_beat() {
                self.disturb_at(due, id);
            }
            let instance = &mut self.instances[id];
            instance.playing.retain(|old| old.role != role || !Arc::ptr_eq(&old.animation, animation));
            instance.playing.push(playing);
            instance.stale.pose = true;
            self.redraw(id);
        }
    }

    /// Plays the sounds whose delay is over, and starts the next round of the loops that need it.
    pub(super) fn keep_beat(&mut self, id: InstanceId, stage: &mut Stage) {
        for nth in 0..self.instances[id].playing.len() {
            let mut playing = self.instances[id].playing[nth].clone();
            if playing.next_beat().is_none_or(|due| due > stage.now) {
                continue;
            }
            if !std::mem::take(&mut playing.is_unheard) {
                playing.start = stage.now;
                playing.is_held = playing.is_paced && !self.may_flash(id, stage).unwrap_or(false);
            }
            self.make_heard(id, &playing.animation, stage);
            if let Some(due) = playing.next_beat() {
                self.disturb_at(due, id);
            }
            if let Some(own) = self.instances[id].playing.get_mut(nth) {
                *own = playing;
            }
        }
    }

    pub(super) fn follow_particles(&mut self, id: InstanceId, manner: Manner, stage: &mut Stage) {
        let Face::Particles { on, every, .. } = &stage.plan.parts[self.instances[id].part].face else { return };
        let reader = self.reader(self.instances[id].site, stage);
        let Content::Particles(sparkling) = &mut self.instances[id].content else { return };
        let mark = on.map(|source| reader.mark(source));
        let is_cued = mark != sparkling.seen
            && (manner == Manner::Following || mark.as_ref().is_some_and(|mark| reader.has_just_fired(mark)));
        sparkling.seen = mark;
        // Under reduced motion there are none, so the HUD need not wake for them.
        let next = every.filter(|_| sparkling.next_burst <= stage.now && stage.context.skin().motion() > 0.0);
        if let Some(every) = next {
            sparkling.next_burst = stage.now + every;
            self.disturb_at(stage.now + every, id);
        }
        if is_cued || next.is_some() {
            self.burst(id, stage);
        }
    }

    /// Particles that nothing else starts play when they appear.
    pub(super) fn greet_with_particles(&mut self, id: InstanceId, is_new: bool, stage: &mut Stage) {
        if is_new
            && matches!(stage.plan.parts[self.instances[id].part].face, Face::Particles { on: None, every: None, .. })
        {
            self.burst(id, stage);
        }
    }

    fn burst(&mut self, id: InstanceId, stage: &mut Stage) {
        let instance = &mut self.instances[id];
        let (Face::Particles { emitter, .. }, Content::Particles(sparkling)) =
            (&stage.plan.parts[instance.part].face, &mut instance.content)
        else {
            return;
        };
        let center = stage.context.scene().node(instance.nodes.own).ok().map(|node| node.bounds().at([0.5; 2]));
        if sparkling.particles.may_burst(emitter, center, stage.context) {
            sparkling.particles.burst_here(stage.now, emitter, Vec2::ZERO, None);
            self.redraw(id);
        }
    }

    /// Under the flash limit, one that would flash too fast is slowed down.
    fn paced(&mut self, id: InstanceId, animation: &Arc<Animation>, role: Role, stage: &mut Stage) -> Playing {
        let is_a_loop = matches!(role, Role::Loop(_));
        let mut length = animation.curve.length();
        let mut is_paced = false;
        if stage.context.skin().comfort().flash_limit && animation.flashes > 0.0 {
            let repeats = is_a_loop || animation.flashes > 1.0;
            let is_large = repeats && self.is_large(id, stage).unwrap_or(true);
            is_paced = role == Role::Accent || is_a_loop && is_large;
            let each = if is_large { LARGE_FLASH } else { BETWEEN_BLINKS };
            // Small things that loop, or blink, may be many and in time with each other.
            if repeats
                && (is_large || is_a_loop || !animation.steps.opacity.is_empty() || !animation.steps.tint.is_empty())
            {
                length = Millis(length.0.max(each.0 * animation.flashes));
            }
        }
        if is_a_loop {
            length = Millis(length.0.max(SHORTEST_LOOP.0));
        }
        let start = stage.now + animation.delay;
        let mut playing =
            Playing { animation: animation.clone(), role, start, length, is_unheard: false, is_paced, is_held: false };
        playing.is_unheard = playing.is_audible();
        playing
    }

    fn make_heard(&self, id: InstanceId, animation: &Animation, stage: &mut Stage) {
        if !stage.context.is_visible() {
            return;
        }
        let seat = self.seat_of(id);
        if !animation.impact.is_empty() {
            stage.context.send_to(seat, Impact::new(&animation.impact));
        }
        if let Some(sound) = Action::sound(&animation.sound) {
            stage.context.report_from(seat, sound);
        }
    }
}
