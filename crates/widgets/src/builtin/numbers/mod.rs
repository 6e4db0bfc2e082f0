mod blizzard;
pub(super) mod events;
mod field;
mod floater;
mod lettering;
mod look;
mod number;
mod orderly;
mod placing;
mod remote;

use hitstop_core::{Falloff, NodeId, Pool, Rect, Result, Scene};
use hitstop_feel::Moment;
pub(crate) use look::NumbersLook;

use self::{
    blizzard::Blizzard,
    lettering::Lettering,
    number::{Arrival, Caption, Recent, Style, Word},
    orderly::{Orderly, Surroundings},
    remote::{Covers, Outlook},
};
use super::{BuiltIn, EnemyBars, Importance, check_emitter};
use crate::{
    Clock, Context, Element, Event, Hit, HudLayer, Name, Setup, ShownLabel, Skin, Widget, WorldPos,
    base::Base,
    crowd::{DeclutterLook, Players, ScreenHud},
    event::Kind,
    files,
    theme::{Looks, Section, Set, look::ImpactLook, scaling},
    wording::check_template,
};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<NumbersLook>("numbers")],
    words: include_str!("words.toml"),
    add: |hud| hud.add(HudLayer::Overhead, DamageNumbers::new).map(drop),
    adjust_theme,
    check_theme,
    check_event,
};

fn adjust_theme(theme: &mut toml::Table) {
    if let Some(scale) = scaling::scale_of(theme, "numbers") {
        scaling::scale_lengths(&mut theme["numbers"], scale);
    }
}

fn check_theme(looks: &Looks) -> Result<(), String> {
    check_emitter(&looks.of::<NumbersLook>().kill_burst, looks)?;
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
/// Unless the theme turns that off, each finds a place of its own, and in a crowd they shrink and join running totals. In a
/// [`Hud`](crate::Hud) they also keep clear of plates, players and the screen layer, and follow their targets.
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
    /// A number stays in the one that it was born in, even if the theme changes.
    blizzard: Blizzard,
    orderly: Orderly,
    /// The scene shrinks, fades and sorts the blizzard by distance. The others are in the root, and see to that
    /// themselves.
    blizzard_pool: NodeId,
    falloff: Falloff,
    covers: Covers,
    is_decluttering: bool,
    lettering: Lettering,
    are_words_stale: bool,
    recent: Recent,
    players: Players,
    screen_hud: ScreenHud,
    drawn_at: Moment,
}

impl DamageNumbers {
    /// No numbers yet.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.content(Pool)?;
        Ok(Self {
            blizzard_pool: scene.add(base.root, Pool)?.id(),
            falloff: Players::default().falloff(scene, skin.of()),
            covers: Covers::default(),
            base,
            blizzard: Blizzard::default(),
            orderly: Orderly::default(),
            is_decluttering: skin.of::<DeclutterLook>().enabled,
            lettering: Lettering::new(),
            are_words_stale: true,
            recent: Recent::default(),
            players: Players::default(),
            screen_hud: ScreenHud::default(),
            drawn_at: Moment::ZERO,
        })
    }

    /// Shows a hit's damage, or adds it to the target's newest number of that kind if that has only just appeared.
    pub fn hit(&mut self, now: Moment, hit: &Hit) {
        if hit.damage.is_nan() {
            return;
        }
        let look = self.base.skin.of::<NumbersLook>();
        // Some games send a heal as damage with a minus sign.
        let is_heal = hit.damage < 0.0 && hit.kind.eq_ignore_ascii_case("heal");
        let amount = (if is_heal { -hit.damage } else { hit.damage }).clamp(0.0, 1e15);
        let is_all_blocked = amount < 0.5 && hit.kind.eq_ignore_ascii_case("blocked");
        let kinds = if is_all_blocked {
            Style::of_kind(look.index_of("blocked_word"))
        } else if !hit.critical {
            Style::of_kind(look.index_of(&hit.kind))
        } else if hit.kind.eq_ignore_ascii_case("normal") {
            Style::of_kind(look.index_of("critical"))
        } else {
            Style { punched: look.index_of("critical"), ..Style::of_kind(look.index_of(&hit.kind)) }
        };
        // A quiet critical looks like one, but has no more claim to room than the other quiet hits.
        let is_critical = hit.critical && !is_all_blocked && hit.importance == Importance::Normal;
        let style = Style { importance: hit.importance, is_critical, ..kinds };
        let weight = self.recent.weigh(amount, look.typical_amount);
        let caption = Caption { amount, weight, text: is_all_blocked.then_some(Word::Blocked), target: hit.target };
        self.add(Arrival { born: now, world: hit.pos.0, style, caption });
    }

    /// Floats any text in the style of a kind, such as `"normal"`.
    pub fn text(&mut self, now: Moment, pos: impl Into<WorldPos>, text: impl Into<Name>, kind: &str) {
        self.word(now, pos.into(), Word::Own(text.into()), kind);
    }

    /// Floats the word for a broken posture.
    pub fn stagger(&mut self, now: Moment, pos: impl Into<WorldPos>) {
        self.word(now, pos.into(), Word::Staggered, "staggered");
    }

    /// Removes them all, and forgets the players and the fight's recent amounts.
    pub fn clear(&mut self) {
        self.blizzard.clear();
        self.orderly.clear();
        self.covers.clear();
        self.recent = Recent::default();
        self.screen_hud.forget();
        self.players = Players::default();
        self.base.wake();
    }

    /// The numbers and words that were last drawn on the screen.
    pub fn shown<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = ShownLabel> + 'a {
        let screen = Rect::new([0.0; 2], scene.canvas_size());
        let outlook = Outlook { falloff: self.falloff, covers: &self.covers, look: self.base.skin.of() };
        let all = self.blizzard.shown(scene, &self.base.skin, outlook, self.drawn_at).chain(self.orderly.shown(
            scene,
            &self.base.skin,
            self.drawn_at,
        ));
        all.filter(move |label| label.opacity > 0.0 && label.rect.overlaps(screen))
    }

    /// Fades a target's numbers while the world hides it, or brings them back.
    pub fn set_hidden(&mut self, now: Moment, target: u64, is_hidden: bool) {
        self.covers.set(now, target, is_hidden, self.base.skin.of());
    }

    fn word(&mut self, now: Moment, pos: WorldPos, word: Word, kind: &str) {
        let style = Style::of_kind(self.base.skin.of::<NumbersLook>().index_of(kind));
        let caption = Caption { amount: 0.0, weight: 1.0, text: Some(word), target: None };
        self.add(Arrival { born: now, world: pos.0, style, caption });
    }

    #[inline]
    fn add(&mut self, arrival: Arrival) {
        if !arrival.world.is_finite() || !self.base.skin.of::<NumbersLook>().visible {
            return;
        }
        if self.is_decluttering {
            self.orderly.add(arrival);
        } else {
            self.blizzard.add(arrival, self.base.skin.of());
        }
        self.base.wake();
    }

    /// Shapes the digits and the string table's words ahead of their use.
    fn letter(&mut self, scene: &mut Scene) -> Result<()> {
        let skin = &self.base.skin.clone();
        if self.base.needs_building(scene) {
            self.lettering.restyle(scene, skin)?;
            self.are_words_stale = true;
            self.blizzard.forget_items();
            scene.pool(self.base.root)?.clear();
            scene.pool(self.blizzard_pool)?.clear();
            self.base.mark_built(scene);
        }
        for (kind, word) in [("blocked_word", Word::Blocked), ("staggered", Word::Staggered)] {
            self.lettering.shape(scene, skin, skin.of::<NumbersLook>().index_of(kind), &word)?;
        }
        self.blizzard.repaint_words();
        self.are_words_stale = false;
        self.orderly.reletter(scene, skin, &mut self.lettering)
    }

    #[inline]
    fn letter_if_stale(&mut self, scene: &mut Scene) -> Result<()> {
        if self.are_words_stale || self.base.needs_building(scene) { self.letter(scene) } else { Ok(()) }
    }

    /// Says whether places are to be chosen at this moment. A text that finds no room in the atlas is an error, but
    /// must not stop the numbers, so that comes beside the answer.
    fn prepare_to_arrange(&mut self, scene: &mut Scene, now: Moment) -> Result<(bool, Result<()>)> {
        if !self.orderly.follow(scene, self.base.skin.of(), now) {
            return Ok((false, Ok(())));
        }
        self.letter_if_stale(scene)?;
        Ok((true, self.orderly.shape_arrivals(scene, &self.base.skin, &mut self.lettering)))
    }

    fn place(&mut self, scene: &Scene, plates: Option<&EnemyBars>, now: Moment) {
        let skin = &self.base.skin;
        let outlook =
            Outlook { falloff: self.players.falloff(scene, skin.of()), covers: &self.covers, look: skin.of() };
        let around = Surroundings { plates, screen_hud: self.screen_hud.rects(), players: self.players, outlook };
        self.orderly.arrange(scene, skin, &mut self.lettering, around, now);
    }

    fn show(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        self.letter_if_stale(scene)?;
        self.drawn_at = now;
        if !self.base.is_awake {
            return Ok(());
        }
        let skin = &self.base.skin;
        self.falloff = self.players.falloff(scene, skin.of());
        let mut outcome = Ok(());
        if self.lettering.trim(self.blizzard.len() + self.orderly.len()) {
            outcome = self.orderly.reletter(scene, skin, &mut self.lettering);
        }
        if !self.blizzard.is_empty() {
            let prepared = self.blizzard.prepare(scene, skin, &mut self.lettering, now);
            scene.edit(self.blizzard_pool)?.falloff(self.falloff).sort_by_depth(true);
            let pool = &mut scene.pool(self.blizzard_pool)?;
            let drawn = self.blizzard.draw(pool, skin, &mut self.lettering, &self.covers, now);
            outcome = outcome.and(prepared).and(drawn);
        }
        if !self.orderly.is_empty() {
            let canvas = scene.canvas_size();
            self.orderly.aim(scene, Outlook { falloff: self.falloff, covers: &self.covers, look: skin.of() }, now);
            outcome = outcome.and(self.orderly.draw(
                &mut scene.pool(self.base.root)?,
                skin,
                &mut self.lettering,
                canvas,
                now,
            ));
        }
        if !self.covers.is_empty() {
            self.covers.tidy(now, |id| self.blizzard.has_any_of(id) || self.orderly.has_any_of(id));
        }
        self.base.is_awake = !self.blizzard.is_empty() || !self.orderly.is_empty();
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
            self.blizzard.restyle(change.old.of(), skin.of());
            self.orderly.restyle(change.old.of(), skin.of());
        }
        self.is_decluttering = skin.of::<DeclutterLook>().enabled;
        self.are_words_stale |= change.words(&["blocked", "staggered"]);
        self.base.is_stale |= change.number_format();
    }

    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let (is_due, shaped) = self.prepare_to_arrange(scene, now)?;
        if is_due {
            self.place(scene, None, now);
        }
        self.show(scene, now).and(shaped)
    }

    fn is_at_rest(&self) -> bool {
        self.base.is_at_rest()
    }
}

impl Element for DamageNumbers {
    fn setup() -> Setup {
        let events = ["hit", "text", "stagger", "enemy", "enemy_moved", "enemy_gone", "player", "leave"];
        Setup::new().events(&events).clock(Clock::Game).arranging()
    }

    fn on_event(&mut self, event: &Event, context: &mut Context) -> Result<()> {
        match &event.kind {
            Kind::EnemyMoved(moved) if moved.pos.0.is_finite() => {
                self.orderly.target_moved(moved.id, Some(moved.pos.0))
            }
            Kind::Enemy(enemy) => {
                if enemy.pos.0.is_finite() {
                    self.orderly.target_moved(enemy.id, Some(enemy.pos.0));
                }
                self.covers.note_present(enemy.id);
                if let Some(is_hidden) = enemy.hidden {
                    self.set_hidden(context.now(), enemy.id, is_hidden);
                }
            }
            Kind::EnemyGone(gone) => {
                self.orderly.target_moved(gone.id, None);
                if self.covers.note_gone(gone.id) {
                    self.base.wake();
                }
            }
            Kind::Hit(hit) => self.hit(context.now(), hit),
            Kind::Text(text) => self.text(context.now(), text.pos, text.text.clone(), &text.kind),
            Kind::Stagger(stagger) => {
                if let Some(pos) = context.elements::<EnemyBars>().find_map(|enemies| enemies.position(stagger.id)) {
                    self.stagger(context.now(), pos);
                }
            }
            _ => self.players.follow(event),
        }
        Ok(())
    }

    fn arrange(&mut self, context: &mut Context) -> Result<()> {
        if self.orderly.is_empty() {
            return Ok(());
        }
        if let Some(plates) = context.elements::<EnemyBars>().next() {
            self.orderly.notice(plates);
        }
        let now = context.now();
        let (is_due, shaped) = self.prepare_to_arrange(context.scene_mut(), now)?;
        if !is_due {
            return Ok(());
        }
        self.screen_hud.refresh(context);
        self.place(context.scene(), context.elements::<EnemyBars>().next(), now);
        for (id, until) in self.orderly.covered_plates.drain(..) {
            if let Some(plates) = context.element_mut::<EnemyBars>() {
                plates.give_way(now, id, until);
            }
        }
        shaped
    }

    fn tick(&mut self, context: &mut Context) -> Result<()> {
        let now = context.now();
        self.show(context.scene_mut(), now)
    }

    fn reset(&mut self, _: &mut Context) -> Result<()> {
        self.clear();
        Ok(())
    }
}
