//! Numbers that lie where they fall. There may be tens of thousands, so a frame does as little as it can for each.

use std::collections::VecDeque;

use hitstop_core::{Painter, PoolMut, Pose, Rect, Result, Scene, Vec2, Vec3};
use hitstop_feel::{Moment, Seed};
use rustc_hash::FxHashMap;

use super::{
    lettering::Lettering,
    look::NumbersLook,
    number::{Arrival, Caption, Flight, Style, Word, fading},
    remote::{Covers, Outlook},
};
use crate::{ShownLabel, Skin, base::Slot, crowd::scaled, limits};

#[derive(Debug, Default)]
pub(super) struct Blizzard {
    /// In birth order. The last is the `births`th.
    numbers: VecDeque<Number>,
    /// What each of `numbers` says. It is apart because a frame that only moves them need not read it.
    notes: VecDeque<Note>,
    retired: Vec<Slot>,
    births: u64,
    /// The birth of a target's newest number: of one style, or with `None` of any.
    newest: FxHashMap<(u64, Option<Style>), u64>,
}

#[derive(Debug)]
struct Number {
    life: Life,
    world: Vec3,
    offset: Vec2,
    drift: f32,
    has_changed: bool,
    slot: Slot,
}

#[derive(Debug)]
struct Note {
    caption: Caption,
    /// How many steps above its target's first number it starts.
    stack: u32,
    /// As it was painted.
    size: Vec2,
}

/// Numbers that share this move alike, as those of one sweeping blow do.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Life {
    born: Moment,
    style: Style,
    /// It has ended, and waits only for older numbers to leave the queue.
    is_over: bool,
}

impl Life {
    #[inline]
    fn is_going(self, look: &NumbersLook, now: Moment) -> bool {
        !self.is_over && now < self.born + look.kind(self.style.kind).life_ms
    }

    #[inline]
    fn opacity(self, look: &NumbersLook, now: Moment) -> f32 {
        let kind = look.kind(self.style.kind);
        fading(self.born + kind.life_ms, kind.fade_ms, now) * look.importance(self.style.importance).opacity
    }
}

impl Number {
    #[inline(always)]
    fn offset(&self, flight: &Flight) -> Vec2 {
        self.offset + flight.shift + Vec2::new(self.drift * flight.drifted, 0.0)
    }
}

impl Blizzard {
    pub(super) fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.retired.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn has_any_of(&self, id: u64) -> bool {
        self.newest.contains_key(&(id, None))
    }

    /// Shows a number, or adds it to the target's newest of that style if that has only just appeared.
    #[inline]
    pub(super) fn add(&mut self, arrival: Arrival, look: &NumbersLook) {
        let Arrival { born, world, style, caption } = arrival;
        if let Some(index) = self.newest_of(look, caption.target, Some(style), born)
            && born.since(self.numbers[index].life.born) <= look.merge_ms
        {
            self.notes[index].caption.amount += caption.amount;
            self.numbers[index].has_changed = self.notes[index].caption.text.is_none();
            return;
        }
        if self.numbers.len() == limits::NUMBERS {
            self.retire_oldest();
        }
        let below = self.newest_of(look, caption.target, None, born);
        let stack = below.map_or(0, |index| self.notes[index].stack + 1) % look.stack_count.max(1);
        let kind = look.kind(style.kind);
        self.births += 1;
        let dice = Seed(self.births);
        let scatter = if kind.drift > 0.0 { dice.between(0, -look.scatter, look.scatter) } else { 0.0 };
        self.numbers.push_back(Number {
            life: Life { born, style, is_over: false },
            world,
            offset: look.offset + Vec2::new(scatter, -look.stack_step * look.scale * stack as f32),
            drift: dice.between(1, -kind.drift, kind.drift),
            has_changed: false,
            slot: Slot::default(),
        });
        if let Some(target) = caption.target {
            self.newest.insert((target, None), self.births);
            self.newest.insert((target, Some(style)), self.births);
        }
        self.notes.push_back(Note { caption, stack, size: Vec2::ZERO });
    }

    pub(super) fn clear(&mut self) {
        self.retired.extend(self.numbers.drain(..).map(|number| number.slot));
        self.notes.clear();
        self.newest.clear();
        self.births = 0;
    }

    pub(super) fn restyle(&mut self, old: &NumbersLook, new: &NumbersLook) {
        self.newest.clear();
        for number in &mut self.numbers {
            number.life.style = number.life.style.carried(old, new);
        }
    }

    /// After its pool has been cleared.
    pub(super) fn forget_items(&mut self) {
        for number in &mut self.numbers {
            number.slot = Slot::default();
        }
    }

    /// After the language's words have changed.
    pub(super) fn repaint_words(&mut self) {
        for (number, note) in self.numbers.iter_mut().zip(&self.notes) {
            number.has_changed |= matches!(note.caption.text, Some(Word::Blocked | Word::Staggered));
        }
    }

    /// Ends those whose time is up, and shapes the texts of those that are new.
    pub(super) fn prepare(
        &mut self,
        scene: &mut Scene,
        skin: &Skin,
        lettering: &mut Lettering,
        now: Moment,
    ) -> Result<()> {
        debug_assert_eq!(self.numbers.len(), self.notes.len());
        // Most end in birth order, and leaving by the front moves none of the others.
        let look = skin.of::<NumbersLook>();
        while self.numbers.front().is_some_and(|oldest| !oldest.life.is_going(look, now)) {
            self.retire_oldest();
        }
        for (number, note) in self.numbers.iter().zip(&self.notes).rev() {
            if number.slot.if_shown().is_some() {
                break;
            }
            lettering.prepare(scene, skin, number.life.style, &note.caption)?;
        }
        Ok(())
    }

    /// A number that fails does not stop the others.
    pub(super) fn draw(
        &mut self,
        pool: &mut PoolMut,
        skin: &Skin,
        lettering: &mut Lettering,
        covers: &Covers,
        now: Moment,
    ) -> Result<()> {
        let look = skin.of::<NumbersLook>();
        for slot in self.retired.drain(..) {
            slot.hide(pool);
        }
        let mut outcome = Ok(());
        let mut next_index = 0;
        let (older, newer) = self.numbers.as_mut_slices();
        for alike in [older, newer].into_iter().flat_map(|part| part.chunk_by_mut(|a, b| a.life == b.life)) {
            let life = alike[0].life;
            let first_index = next_index;
            next_index += alike.len();
            if !life.is_going(look, now) {
                for number in alike {
                    number.life.is_over = true;
                    number.slot.hide(pool);
                }
                continue;
            }
            let flight = Flight::at(look, life.style, skin.motion(), life.born, now);
            let opacity = life.opacity(look, now);
            let pose_of = |number: &Number| {
                Pose::at_world(number.world, number.offset(&flight)).opacity(opacity).scale(flight.scale)
            };
            // Nearly all only move, and this loop stays small by doing nothing else.
            let mut has_unpainted = !covers.is_empty();
            for number in &*alike {
                has_unpainted |= !number.slot.shift(pool, pose_of(number)) | number.has_changed;
            }
            if !has_unpainted {
                continue;
            }
            for (index, number) in (first_index..).zip(alike) {
                let note = &mut self.notes[index];
                let exposure = covers.opacity(note.caption.target, skin.of(), now);
                let draw = |paint: &mut Painter| note.size = lettering.paint(paint, skin, &note.caption, life.style);
                let pose = pose_of(number).opacity(opacity * exposure);
                let has_changed = std::mem::take(&mut number.has_changed);
                outcome = outcome.and(number.slot.show(pool, pose, has_changed, draw));
            }
        }
        outcome
    }

    pub(super) fn shown<'a>(
        &'a self,
        scene: &'a Scene,
        skin: &'a Skin,
        outlook: Outlook<'a>,
        now: Moment,
    ) -> impl Iterator<Item = ShownLabel> + 'a {
        let look = skin.of::<NumbersLook>();
        let going = self.numbers.iter().zip(&self.notes).filter(move |(number, _)| number.life.is_going(look, now));
        going.filter_map(move |(number, Note { caption, size, .. })| {
            let flight = Flight::at(look, number.life.style, skin.motion(), number.life.born, now);
            let remoteness = outlook.of(scene, number.world, caption.target, now);
            let near = Rect::centered(*size * flight.scale).moved(number.offset(&flight));
            Some(ShownLabel {
                rect: scaled(near, remoteness.scale).moved(scene.project(number.world)?),
                opacity: number.life.opacity(look, now) * remoteness.opacity,
                target: caption.target,
                amount: caption.amount,
            })
        })
    }

    fn first_birth(&self) -> u64 {
        self.births + 1 - self.numbers.len() as u64
    }

    /// Its index.
    fn newest_of(&self, look: &NumbersLook, target: Option<u64>, style: Option<Style>, now: Moment) -> Option<usize> {
        let index = self.newest.get(&(target?, style))?.checked_sub(self.first_birth())? as usize;
        self.numbers[index].life.is_going(look, now).then_some(index)
    }

    fn retire_oldest(&mut self) {
        let birth = self.first_birth();
        let (Some(number), Some(note)) = (self.numbers.pop_front(), self.notes.pop_front()) else { return };
        if let Some(target) = note.caption.target {
            for key in [(target, None), (target, Some(number.life.style))] {
                if self.newest.get(&key) == Some(&birth) {
                    self.newest.remove(&key);
                }
            }
        }
        self.retired.extend(number.slot.if_shown());
    }
}
