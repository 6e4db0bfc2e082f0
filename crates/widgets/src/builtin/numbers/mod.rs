pub(super) mod events;
mod lettering;
mod look;
mod number;

use std::collections::VecDeque;

use hitstop_core::{NodeId, Painter, Pool, Result, Scene, Vec2};
use hitstop_feel::{Moment, Seed};
pub(crate) use look::NumbersLook;
use rustc_hash::FxHashMap;

use self::{
    lettering::Lettering,
    number::{Caption, Kinds, Life, Number, Word},
};
use super::{BuiltIn, EnemyBars, check_emitter};
use crate::{
    Clock, Context, Element, Event, Hit, HudLayer, Name, Setup, Skin, Widget, WorldPos,
    base::{Base, Slot},
    event::Kind,
    files, limits,
    theme::{Looks, Section, Set, check_template, look::ImpactLook},
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<NumbersLook>("numbers")],
    words: include_str!("words.toml"),
    add: |hud| hud.add(HudLayer::Overhead, DamageNumbers::new).map(drop),
    check_theme,
    check_event,
};

fn check_theme(looks: &Looks) -> Result<(), String> {
    for kind in looks.of::<NumbersLook>().kinds.values() {
        check_emitter(&kind.burst, looks)?;
        if !kind.impact.is_empty() {
            files::known("impact", &kind.impact, looks.of::<Set<ImpactLook>>().names().chain(["by_weight"]))?;
        }
        check_template(&kind.format, "{amount}")?;
    }
    Ok(())
}

fn check_event(event: &Event, looks: &Looks) -> Result<(), String> {
    let kind = match &event.kind {
        Kind::Hit(hit) => &hit.kind,
        Kind::Text(text) => &text.kind,
        _ => return Ok(()),
    };
    files::known("kind", kind, looks.of::<NumbersLook>().kinds.names())
}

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
    /// The birth of a target's newest number: of one kind, or with `None` of any.
    newest: FxHashMap<(u64, Option<Kinds>), u64>,
    lettering: Lettering,
    are_words_stale: bool,
}

impl DamageNumbers {
    /// No numbers yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?;
        Ok(Self {
            base,
            numbers: VecDeque::with_capacity(50),
            captions: VecDeque::with_capacity(50),
            retired: Vec::new(),
            births: 0,
            newest: FxHashMap::default(),
            lettering: Lettering::new(),
            are_words_stale: true,
        })
    }

    /// Shows a hit's damage, or adds it to the target's newest number of that kind if that has only just appeared.
    pub fn hit(&mut self, now: Moment, hit: &Hit) {
        if hit.damage.is_nan() {
            return;
        }
        let look = self.base.skin.of::<NumbersLook>();
        let amount = hit.damage.clamp(0.0, 1e15);
        let is_all_blocked = amount < 0.5 && hit.kind.eq_ignore_ascii_case("blocked");
        let kinds = if is_all_blocked {
            Kinds::only(look.index_of("blocked_word"))
        } else if !hit.critical {
            Kinds::only(look.index_of(&hit.kind))
        } else if hit.kind.eq_ignore_ascii_case("normal") {
            Kinds::only(look.index_of("critical"))
        } else {
            Kinds { own: look.index_of(&hit.kind), punched: look.index_of("critical") }
        };
        if let Some(index) = self.newest_of(look, hit.target, Some(kinds), now)
            && now.since(self.numbers[index].life.born) <= look.merge_ms
        {
            self.captions[index].amount += amount;
            self.numbers[index].has_changed = self.captions[index].text.is_none();
        } else {
            let text = is_all_blocked.then_some(Word::Blocked);
            self.spawn(now, hit.pos, kinds, Caption { amount, text, target: hit.target, stack: 0 });
        }
        self.base.wake();
    }

    /// Floats any text in the style of a kind, such as `"normal"`.
    pub fn text(&mut self, now: Moment, pos: impl Into<WorldPos>, text: impl Into<Name>, kind: &str) {
        self.word(now, pos.into(), Word::Own(text.into()), kind);
    }

    /// Floats the word for a broken posture.
    pub fn stagger(&mut self, now: Moment, pos: impl Into<WorldPos>) {
        self.word(now, pos.into(), Word::Staggered, "staggered");
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.retired.extend(self.numbers.drain(..).map(|number| number.slot));
        self.captions.clear();
        self.newest.clear();
        self.births = 0;
        self.base.wake();
    }

    fn word(&mut self, now: Moment, pos: WorldPos, word: Word, kind: &str) {
        let kinds = Kinds::only(self.base.skin.of::<NumbersLook>().index_of(kind));
        self.spawn(now, pos, kinds, Caption { amount: 0.0, text: Some(word), target: None, stack: 0 });
    }

    fn first_birth(&self) -> u64 {
        self.births + 1 - self.numbers.len() as u64
    }

    /// Its index.
    fn newest_of(&self, look: &NumbersLook, target: Option<u64>, kinds: Option<Kinds>, now: Moment) -> Option<usize> {
        let index = self.newest.get(&(target?, kinds))?.checked_sub(self.first_birth())? as usize;
        self.numbers[index].life.is_going(look, now).then_some(index)
    }

    fn retire_oldest(&mut self) {
        let birth = self.first_birth();
        let (Some(number), Some(caption)) = (self.numbers.pop_front(), self.captions.pop_front()) else { return };
        if let Some(target) = caption.target {
            for key in [(target, None), (target, Some(number.life.kinds))] {
                if self.newest.get(&key) == Some(&birth) {
                    self.newest.remove(&key);
                }
            }
        }
        self.retired.extend(number.slot.if_shown());
    }

    /// It works out the caption's `stack`.
    fn spawn(&mut self, now: Moment, pos: WorldPos, kinds: Kinds, caption: Caption) {
        if !pos.0.is_finite() {
            return;
        }
        if self.numbers.len() == limits::NUMBERS {
            self.retire_oldest();
        }
        let look = self.base.skin.of::<NumbersLook>();
        let below = self.newest_of(look, caption.target, None, now);
        let stack = below.map_or(0, |index| u32::from(self.captions[index].stack) + 1) % look.stack_count.max(1);
        let kind = look.kind(kinds.own);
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
        if let Some(target) = caption.target {
            self.newest.insert((target, None), self.births);
            self.newest.insert((target, Some(kinds)), self.births);
        }
        self.captions.push_back(Caption { stack: stack as u16, ..caption });
        self.base.wake();
    }

    /// Shapes the string table's words, ahead of their use.
    fn shape_words(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin;
        for (kind, word) in [("blocked_word", Word::Blocked), ("staggered", Word::Staggered)] {
            self.lettering.shape(scene, skin, skin.of::<NumbersLook>().index_of(kind), &word)?;
        }
        for (number, caption) in self.numbers.iter_mut().zip(&self.captions) {
            number.has_changed |= matches!(caption.text, Some(Word::Blocked | Word::Staggered));
        }
        Ok(())
    }

    /// Shapes the texts that have not been seen before.
    fn shape_texts(&mut self, scene: &mut Scene) -> Result<()> {
        self.lettering.trim(self.numbers.len());
        for (number, caption) in self.numbers.iter().zip(&self.captions).rev() {
            if number.slot.if_shown().is_some() {
                break;
            }
            let kind = number.life.kinds.own;
            if let Some(word) = &caption.text
                && !self.lettering.has(kind, word)
            {
                self.lettering.shape(scene, &self.base.skin, kind, word)?;
            }
        }
        Ok(())
    }

    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.lettering.restyle(scene, &self.base.skin)?;
        self.are_words_stale = true;
        for number in &mut self.numbers {
            number.slot = Slot::default();
        }
        scene.pool(self.base.root)?.clear();
        Ok(())
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        debug_assert_eq!(self.numbers.len(), self.captions.len());
        // Most end in birth order, and leaving by the front moves none of the others.
        let look = self.base.skin.of::<NumbersLook>();
        let ended = self.numbers.iter().take_while(|number| !number.life.is_going(look, now)).count();
        for _ in 0..ended {
            self.retire_oldest();
        }
        if self.are_words_stale {
            self.shape_words(scene)?;
            self.are_words_stale = false;
        }
        // A text that finds no room must not stop the numbers.
        let shaped = self.shape_texts(scene);
        let placed = self.place_all(scene, now);
        shaped.and(placed)?;
        Ok(!self.numbers.is_empty())
    }

    /// A number that fails does not stop the others.
    fn place_all(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let skin = &self.base.skin;
        let look = skin.of::<NumbersLook>();
        let pool = &mut scene.pool(self.base.root)?;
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
            let Some(progress) = life.progress(look, skin.motion(), now) else {
                for number in alike {
                    number.life.is_over = true;
                    number.slot.hide(pool);
                }
                continue;
            };
            // Nearly all only move, and this loop stays small by doing nothing else.
            let mut has_unpainted = false;
            for number in &*alike {
                has_unpainted |= !number.slot.shift(pool, progress.pose(number)) | number.has_changed;
            }
            if !has_unpainted {
                continue;
            }
            for (index, number) in (first_index..).zip(alike) {
                let draw =
                    |paint: &mut Painter| self.lettering.paint(paint, skin, look, &self.captions[index], life.kinds);
                let pose = progress.pose(number);
                let has_changed = std::mem::take(&mut number.has_changed);
                outcome = outcome.and(number.slot.show(pool, pose, has_changed, draw));
            }
        }
        outcome
    }
}

impl Widget for DamageNumbers {
    fn node(&self) -> NodeId {
        self.base.root
    }

    fn set_skin(&mut self, skin: &Skin) {
        let change = self.base.set_skin(skin);
        if change.restyles() {
            let old = &change.old.of::<NumbersLook>().kinds;
            let renumbered = |kind: u16| old.index_in(kind.into(), &skin.of::<NumbersLook>().kinds) as u16;
            self.newest.clear();
            for number in &mut self.numbers {
                let Kinds { own, punched } = number.life.kinds;
                number.life.kinds = Kinds { own: renumbered(own), punched: renumbered(punched) };
            }
        }
        self.are_words_stale |= change.words(&["blocked", "staggered"]);
        self.base.is_stale |= change.number_format();
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        if self.base.needs_building(scene) {
            self.build(scene)?;
            self.base.mark_built(scene);
        }
        if self.base.is_awake {
            self.base.is_awake = self.draw(scene, now)?;
        }
        Ok(())
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

impl Element for DamageNumbers {
    fn setup() -> Setup {
        Setup::new().events(&["hit", "text", "stagger"]).clock(Clock::Game)
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        let now = context.now();
        match &event.kind {
            Kind::Hit(hit) => self.hit(now, hit),
            Kind::Text(text) => self.text(now, text.pos, text.text.clone(), &text.kind),
            Kind::Stagger(stagger) => {
                if let Some(pos) = context.elements::<EnemyBars>().find_map(|enemies| enemies.position(stagger.id)) {
                    self.stagger(now, pos);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
