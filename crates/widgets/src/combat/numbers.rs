use std::{collections::VecDeque, f32::consts::TAU};

use hitstop_core::{NodeId, Painter, Phrase, Pool, Pose, Result, Scene, Vec2, Vec3};
use hitstop_feel::{Moment, Seed};
use rustc_hash::FxHashMap;

use crate::{
    Hit, Skin, WorldPos,
    event::Name,
    limits,
    readout::Figures,
    theme::{
        Format, SkinChange,
        look::{NumberKind, NumbersLook},
    },
    widget::{Base, Draw, Slot, clipped, widget},
};

/// Free texts that stay shaped.
const MOST_CACHED_TEXTS: usize = 256;

/// Numbers and words that float up from where blows land.
///
/// ```
/// use hitstop_widgets::{DamageNumbers, Hit, Skin, Widget, hitstop_core::Scene, hitstop_feel::Moment};
///
/// let mut scene = Scene::new();
/// let root = scene.root();
/// let mut numbers = DamageNumbers::new(&mut scene, root, &Skin::default())?;
/// numbers.hit(Moment::ZERO, &Hit::new([200.0, 200.0], 30.0).target(1));
/// numbers.hit(Moment::ZERO, &Hit::new([200.0, 200.0], 12.0).target(1));
/// numbers.update(&mut scene, Moment::ZERO)?;
/// scene.update()?;
/// assert_eq!(scene.texts(), ["42"]);
/// # Ok::<(), hitstop_widgets::hitstop_core::Error>(())
/// ```
#[derive(Debug)]
pub struct DamageNumbers {
    base: Base,
    /// In birth order. The last is the `births`th.
    numbers: VecDeque<Number>,
    /// What each of `numbers` says. It is apart because a frame that only moves them need not read it.
    captions: VecDeque<Caption>,
    retired: Vec<Slot>,
    births: u64,
    /// The newest number of a target: of one kind, or with `None` of any.
    newest: FxHashMap<(u64, Option<Kinds>), u64>,
    /// For each kind, plain then critical, and each of its sizes.
    figures: Vec<[Vec<Figures>; 2]>,
    texts: FxHashMap<(u16, Word), Phrase>,
    are_words_stale: bool,
    spelling: String,
}

/// The kind that colours a number, and the one that scales and punches it.
type Kinds = [u16; 2];

#[derive(Debug)]
struct Number {
    life: Life,
    world: Vec3,
    offset: Vec2,
    drift: f32,
    has_changed: bool,
    slot: Slot,
}

/// Numbers that share this move alike, as those of one sweeping blow do.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Life {
    born: Moment,
    kinds: Kinds,
    /// It has ended, and waits only for older numbers to leave the queue.
    is_over: bool,
}

/// Where a [`Life`] has got to.
struct Motion {
    shift: Vec2,
    /// The share of its own drift that each number has made.
    drifted: f32,
    opacity: f32,
    scale: f32,
}

#[derive(Debug)]
struct Caption {
    amount: f64,
    text: Option<Word>,
    target: Option<u64>,
    stack: u16,
}

impl DamageNumbers {
    /// No numbers yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?;
        let (numbers, newest, texts) = (VecDeque::with_capacity(50), FxHashMap::default(), FxHashMap::default());
        Ok(Self {
            base,
            numbers,
            captions: VecDeque::with_capacity(50),
            retired: Vec::new(),
            births: 0,
            newest,
            figures: Vec::new(),
            texts,
            are_words_stale: true,
            spelling: String::with_capacity(64),
        })
    }

    /// Shows a hit's damage, or adds it to the target's newest number of that kind if that has only just appeared.
    pub fn hit(&mut self, now: Moment, hit: &Hit) {
        if hit.damage.is_nan() {
            return;
        }
        let (look, amount) = (&self.base.skin.look.numbers, hit.damage.clamp(0.0, 1e15));
        let index_of = |name: &str| look.kinds.index_of(name).unwrap_or(0) as u16;
        let is = |name| hit.kind.eq_ignore_ascii_case(name);
        let (kinds, text) = match (hit.critical, index_of(&hit.kind)) {
            _ if is("blocked") && amount < 0.5 => ([index_of("blocked_word"); 2], Some(Word::Blocked)),
            (true, _) if is("normal") => ([index_of("critical"); 2], None),
            (true, own) => ([own, index_of("critical")], None),
            (false, own) => ([own; 2], None),
        };
        let merge_ms = look.merge_ms;
        let newest = self.newest_of(hit.target, Some(kinds), now);
        match newest.filter(|&index| now.since(self.numbers[index].life.born) <= merge_ms) {
            Some(index) => {
                self.captions[index].amount += amount;
                self.numbers[index].has_changed = self.captions[index].text.is_none();
            }
            None => self.spawn(now, hit.pos, kinds, amount, text, hit.target),
        }
        self.base.wake();
    }

    /// Floats any text in the style of a kind, such as `"normal"`.
    pub fn text(&mut self, now: Moment, pos: impl Into<WorldPos>, text: impl Into<Name>, kind: &str) {
        self.word(now, pos.into(), Word::Own(text.into()), kind);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.retired.extend(self.numbers.drain(..).map(|number| number.slot));
        self.captions.clear();
        self.newest.clear();
        self.births = 0;
        self.base.wake();
    }

    pub(crate) fn stagger(&mut self, now: Moment, pos: WorldPos) {
        self.word(now, pos, Word::Staggered, "staggered");
    }

    fn word(&mut self, now: Moment, pos: WorldPos, word: Word, kind: &str) {
        let kind = self.base.skin.look.numbers.kinds.index_of(kind).unwrap_or(0) as u16;
        self.spawn(now, pos, [kind; 2], 0.0, Some(word), None);
    }

    fn first_birth(&self) -> u64 {
        self.births + 1 - self.numbers.len() as u64
    }

    /// Its index.
    fn newest_of(&self, target: Option<u64>, kinds: Option<Kinds>, now: Moment) -> Option<usize> {
        let index = self.newest.get(&(target?, kinds))?.checked_sub(self.first_birth())? as usize;
        self.numbers[index].life.is_going(&self.base.skin.look.numbers, now).then_some(index)
    }

    fn retire_oldest(&mut self) {
        let birth = self.first_birth();
        if let Some((number, caption)) = self.numbers.pop_front().zip(self.captions.pop_front()) {
            for key in caption.target.into_iter().flat_map(|target| [(target, None), (target, Some(number.life.kinds))])
            {
                if self.newest.get(&key) == Some(&birth) {
                    self.newest.remove(&key);
                }
            }
            self.retired.extend(number.slot.if_shown());
        }
    }

    fn spawn(
        &mut self,
        now: Moment,
        pos: WorldPos,
        kinds: Kinds,
        amount: f64,
        text: Option<Word>,
        target: Option<u64>,
    ) {
        if !pos.0.is_finite() {
            return;
        }
        if self.numbers.len() == limits::NUMBERS {
            self.retire_oldest();
        }
        let above = self.newest_of(target, None, now).map_or(0, |index| u32::from(self.captions[index].stack) + 1);
        let look = &self.base.skin.look.numbers;
        let (kind, stack) = (look.kinds.at(kinds[0].into()), above % look.stack_count.max(1));
        self.births += 1;
        let dice = Seed(self.births);
        let scatter = if kind.drift > 0.0 { dice.between(0, -look.scatter, look.scatter) } else { 0.0 };
        self.numbers.push_back(Number {
            life: Life { born: now, kinds, is_over: false },
            world: pos.0,
            offset: look.offset + Vec2::new(scatter, -look.stack_step * stack as f32),
            drift: dice.between(1, -kind.drift, kind.drift),
            has_changed: false,
            slot: Slot::default(),
        });
        self.captions.push_back(Caption { amount, text, target, stack: stack as u16 });
        if let Some(target) = target {
            self.newest.insert((target, None), self.births);
            self.newest.insert((target, Some(kinds)), self.births);
        }
        self.base.wake();
    }

    /// Shapes the string table's words, ahead of their use.
    fn shape_words(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        for (kind, word) in [("blocked_word", Word::Blocked), ("staggered", Word::Staggered)] {
            let key = (skin.look.numbers.kinds.index_of(kind).unwrap_or(0) as u16, word);
            self.texts.insert(key.clone(), phrase(scene, skin, &key)?);
        }
        for (number, caption) in self.numbers.iter_mut().zip(&self.captions) {
            number.has_changed |= matches!(caption.text, Some(Word::Blocked | Word::Staggered));
        }
        Ok(())
    }

    /// Shapes the texts that have not been seen before.
    fn shape_texts(&mut self, scene: &mut Scene) -> Result<()> {
        if self.texts.len() > MOST_CACHED_TEXTS + self.numbers.len() {
            self.texts.clear();
        }
        let skin = &self.base.skin;
        let newest_first = self.numbers.iter().zip(&self.captions).rev();
        let unshaped = newest_first.take_while(|(number, _)| number.slot.if_shown().is_none());
        for key in unshaped.filter_map(|(number, caption)| Some((number.life.kinds[0], caption.text.clone()?))) {
            if !self.texts.contains_key(&key) {
                self.texts.insert(key.clone(), phrase(scene, skin, &key)?);
            }
        }
        Ok(())
    }
}

/// What floats in place of an amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Word {
    Blocked,
    Staggered,
    Own(Name),
}

fn phrase(scene: &mut Scene, skin: &Skin, (kind, text): &(u16, Word)) -> Result<Phrase> {
    let text = match text {
        Word::Blocked => skin.words().blocked.as_str(),
        Word::Staggered => &skin.words().staggered,
        Word::Own(text) => text.as_ref(),
    };
    let kind = skin.look.numbers.kinds.at((*kind).into());
    let size = kind.sizes.first().map_or(kind.text.size, |size| size.1) * kind.scale;
    scene.phrase(clipped(text), &skin.style(&kind.text).size(size).trimmed())
}

impl Life {
    fn is_going(self, look: &NumbersLook, now: Moment) -> bool {
        !self.is_over && now < self.born + look.kinds.at(self.kinds[0].into()).life_ms
    }

    /// `None` once it is over.
    fn motion(self, look: &NumbersLook, motion: f32, now: Moment) -> Option<Motion> {
        let [kind, punched] = self.kinds.map(|index| look.kinds.at(index.into()));
        let age = now.since(self.born).0;
        let progress = age / kind.life_ms.0;
        let wobble =
            if kind.wobble > 0.0 { kind.wobble * (now.phase(self.born, kind.wobble_ms) * TAU).sin() } else { 0.0 };
        self.is_going(look, now).then(|| Motion {
            shift: Vec2::new(wobble * motion, -kind.rise * kind.ease.at(progress)),
            drifted: kind.drift_ease.at(progress) * motion,
            opacity: (kind.life_ms.0 - age) / kind.fade_ms.0.max(1e-3),
            scale: punched.punch.scale(self.born, now, motion),
        })
    }
}

impl Motion {
    #[inline(always)]
    fn pose(&self, number: &Number) -> Pose {
        let offset = number.offset + self.shift + Vec2::new(number.drift * self.drifted, 0.0);
        Pose::at_world(number.world, offset).opacity(self.opacity).scale(self.scale)
    }
}

impl Draw for DamageNumbers {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        let kinds = &skin.look.numbers.kinds;
        let mut in_each_size = |kind: &NumberKind, scale: f32| {
            let sizes = kind.sizes.iter().map(|size| size.1).chain(kind.sizes.is_empty().then_some(kind.text.size));
            let style = skin.style(&kind.text);
            sizes
                .map(|size| Figures::new(scene, skin, &style.clone().size(size * scale), &kind.format, &["amount"]))
                .collect::<Result<_>>()
        };
        let both = |kind: &NumberKind| {
            Ok([in_each_size(kind, kind.scale)?, in_each_size(kind, kind.scale * kinds.get("critical").scale)?])
        };
        self.figures = kinds.values().map(both).collect::<Result<_>>()?;
        self.texts.clear();
        self.are_words_stale = true;
        self.numbers.iter_mut().for_each(|number| number.slot = Slot::default());
        scene.pool(self.base.root)?.clear();
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        // Most end in birth order, and leaving by the front moves none of the others.
        while self.numbers.front().is_some_and(|oldest| !oldest.life.is_going(&self.base.skin.look.numbers, now)) {
            self.retire_oldest();
        }
        if self.are_words_stale {
            self.shape_words(scene)?;
            self.are_words_stale = false;
        }
        // A text that finds no room must not stop the numbers.
        let mut outcome = self.shape_texts(scene);
        let (skin, pool) = (&self.base.skin, &mut scene.pool(self.base.root)?);
        let look = &skin.look.numbers;
        self.retired.drain(..).for_each(|slot| slot.hide(pool));

        let mut paint_caption = |paint: &mut Painter, caption: &Caption, [kind, punched]: Kinds| {
            if let Some(text) = &caption.text {
                return paint.phrases(self.texts.get(&(kind, text.clone())), Vec2::ZERO);
            }
            let amount = caption.amount.round();
            let step = look.kinds.at(kind.into()).sizes.iter().rposition(|size| amount >= size.0).unwrap_or(0);
            let figures = &self.figures[usize::from(kind)][usize::from(kind != punched)][step];
            let is_short = look.short_from > 0.0 && amount >= look.short_from;
            let format = if is_short { Format::Short(amount) } else { Format::Whole(amount) };
            figures.spell(&mut self.spelling, &skin.strings, &[format]);
            figures.paint(paint, &self.spelling, Vec2::ZERO);
        };
        let ((older, newer), mut index) = (self.numbers.as_mut_slices(), 0);
        for alike in [older, newer].into_iter().flat_map(|part| part.chunk_by_mut(|a, b| a.life == b.life)) {
            let (life, first) = (alike[0].life, index);
            index += alike.len();
            let Some(motion) = life.motion(look, skin.motion(), now) else {
                for number in alike {
                    number.life.is_over = true;
                    number.slot.hide(pool);
                }
                continue;
            };
            let mut has_unpainted = false;
            for number in &*alike {
                has_unpainted |= !number.slot.shift(pool, motion.pose(number)) | number.has_changed;
            }
            for (index, number) in (first..).zip(alike).take_while(|_| has_unpainted) {
                let draw = |paint: &mut Painter| paint_caption(paint, &self.captions[index], life.kinds);
                let (pose, has_changed) = (motion.pose(number), std::mem::take(&mut number.has_changed));
                outcome = outcome.and(number.slot.show(pool, pose, has_changed, draw));
            }
        }
        outcome.map(|()| !self.numbers.is_empty())
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        if change.restyles() {
            let (old, new) = (&change.old.look.numbers.kinds, &change.new.look.numbers.kinds);
            self.newest.clear();
            for number in &mut self.numbers {
                number.life.kinds = number.life.kinds.map(|kind| old.index_in(kind.into(), new) as u16);
            }
        }
        self.are_words_stale |= change.words(|words| [&words.blocked, &words.staggered]);
        change.number_format()
    }
}

widget!(DamageNumbers);
