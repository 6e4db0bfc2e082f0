use std::f32::consts::PI;

use hitstop_core::{Group, Material, NodeId, Rect, Result, Scene, Sense, Vec2, anchor};
use hitstop_feel::{Moment, Spring};

use super::card_view::CardView;
use crate::{
    Card, Description, Role, Skin, limits,
    parts::{Tip, Tooltip},
    theme::{SkinChange, fill, look::StripLook},
    widget::{Base, Draw, widget},
};

/// Cards that peek from the left edge of its parent, and slide out in a wave under the pointer or the focus.
///
/// After each input, give it the scene's events with [`handle`](Self::handle), then call
/// [`follow_input`](Self::follow_input).
#[derive(Debug)]
pub struct TriggerStrip {
    pub(super) base: Base,
    /// In order, and after them the ones that are leaving.
    pub(super) cards: Vec<Entry>,
    pub(super) is_shown: bool,
    is_interactive: bool,
    /// Where the wave is centred, from the middle of the left edge.
    wave: Option<Vec2>,
    /// The card that the wave is nearest.
    crest: Option<u64>,
    pub(super) drag: Option<Drag>,
    height: f32,
    /// How far down other widgets reach on its edge.
    kept_clear: f32,
    tips_revised: bool,
    holo: Option<Material>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pub(super) id: u64,
    /// Where the card was picked up: its place in the order, and its centre.
    pub(super) from: (usize, Vec2),
    pub(super) by: Vec2,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) card: Card,
    pub(super) node: NodeId,
    view: Option<CardView>,
    is_new: bool,
    pub(super) is_leaving: bool,
    cooldown: f32,
    fired_at: Moment,
    /// Its centre's x and y, its scale, its turn, and its tilt across and down.
    pub(super) springs: [Spring; 6],
}

const TURN: usize = 3;

impl TriggerStrip {
    /// An empty strip.
    pub fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        let base = Base::new(scene, parent, skin)?;
        scene.edit(base.root)?.anchor(anchor::LEFT);
        let height = scene.canvas_size().y;
        Ok(Self {
            base,
            cards: Vec::new(),
            is_shown: true,
            is_interactive: true,
            wave: None,
            crest: None,
            drag: None,
            height,
            kept_clear: 0.0,
            tips_revised: false,
            holo: None,
        })
    }

    /// Makes it hold these cards, in this order, and shows it. A card that stays keeps its cooldown and its motion, and
    /// the others slide in and out. Of cards with one id, the first is kept.
    pub fn set_cards(&mut self, scene: &mut Scene, now: Moment, cards: impl IntoIterator<Item = Card>) -> Result<()> {
        self.drop_departed(scene, now)?;
        let is_first = self.cards.is_empty() && self.is_shown;
        let mut kept = 0;
        for card in cards {
            match self.cards.iter().position(|entry| entry.card.id == card.id) {
                Some(index) if index < kept => continue,
                _ if kept == limits::CARDS => break,
                Some(index) => self.cards[kept..=index].rotate_right(1),
                None => {
                    let (node, springs) =
                        (scene.add(self.base.root, Group)?.id(), springs(&self.base.skin.look.strip, [0.0; 6]));
                    let entry = Entry {
                        card: card.clone(),
                        node,
                        view: None,
                        is_new: true,
                        is_leaving: false,
                        cooldown: 0.0,
                        fired_at: Moment::LONG_AGO,
                        springs,
                    };
                    self.cards.insert(kept, entry);
                }
            }
            let entry = &mut self.cards[kept];
            if entry.card != card {
                (entry.card, entry.view, self.tips_revised) = (card, None, true);
            }
            entry.is_leaving = false;
            kept += 1;
        }
        self.cards[kept..].iter_mut().for_each(|entry| entry.is_leaving = true);
        self.drag = self.drag.filter(|drag| self.index_of(drag.id).is_some());
        (self.is_shown, self.height) = (true, scene.canvas_size().y);
        self.aim(now, is_first);
        Ok(())
    }

    /// Slides the cards in or out.
    pub fn set_visible(&mut self, now: Moment, is_visible: bool) {
        self.is_shown = is_visible;
        self.drag = self.drag.filter(|_| is_visible);
        self.aim(now, false);
    }

    /// Cards that are not interactive still wave and show tooltips, but take no clicks, drags or focus.
    pub fn set_interactive(&mut self, is_interactive: bool) {
        self.is_interactive = is_interactive;
        self.base.wake();
    }

    /// Dims a card clockwise through this share of a turn, clamped to 0–1.
    pub fn set_cooldown(&mut self, id: u64, progress: f32) {
        if let Some(index) = self.index_of(id).filter(|_| !progress.is_nan()) {
            let progress = progress.clamp(0.0, 1.0);
            self.base.is_awake |= std::mem::replace(&mut self.cards[index].cooldown, progress) != progress;
        }
    }

    /// Flashes, pops and jiggles a card.
    pub fn fire(&mut self, now: Moment, id: u64) {
        if let Some(index) = self.index_of(id) {
            self.cards[index].fired_at = now;
            self.jiggle(now, index, self.base.skin.look.strip.jiggle.fired);
        }
    }

    /// Removes every card at once.
    pub fn clear(&mut self, scene: &mut Scene) -> Result<()> {
        self.cards.clear();
        (self.is_shown, self.drag, self.crest) = (true, None, None);
        scene.remove_children(self.base.root)
    }

    /// The ids of its cards, from the top.
    pub fn order(&self) -> impl Iterator<Item = u64> {
        self.cards.iter().filter(|entry| !entry.is_leaving).map(|entry| entry.card.id)
    }

    /// A card's node, for example to give it the focus.
    pub fn card_node(&self, id: u64) -> Option<NodeId> {
        self.index_of(id).map(|index| self.cards[index].node)
    }

    /// Moves the wave to the scene's focus or pointer, and follows the size of the canvas.
    pub fn follow_input(&mut self, scene: &Scene, now: Moment) {
        let (look, height) = (&self.base.skin.look.strip, scene.canvas_size().y);
        let focused = self.cards.iter().position(|entry| !entry.is_leaving && scene.focus() == Some(entry.node));
        let origin = scene.node(self.base.root).map_or(Vec2::ZERO, |root| root.bounds().min);
        let pointed = scene.pointer().map(|at| at - origin).filter(|at| at.x < look.hover_zone);
        let wave = match focused {
            _ if scene.modal().is_some() => self.wave,
            Some(index) => Some(Vec2::new(look.wave_slide, self.row(index))),
            None => pointed,
        };
        if (wave, height) != (self.wave, self.height) {
            (self.wave, self.height) = (wave, height);
            self.aim(now, false);
        }
    }

    /// Asks for the tooltip of the card under the wave, and says whether there is one.
    pub fn show_tooltip(&mut self, scene: &Scene, now: Moment, tooltip: &mut Tooltip) -> bool {
        let crest =
            self.crest.and_then(|id| self.index_of(id)).filter(|_| self.drag.is_none() && scene.modal().is_none());
        let (Some(index), Ok(root)) = (crest, scene.node(self.base.root)) else { return false };
        let (look, card) = (&self.base.skin.look.strip, &self.cards[index].card);
        // Beside where the card is at its largest, so that the tooltip holds still while the card moves.
        let center = root.bounds().min + Vec2::new(look.peek + look.card.x * 0.5 + look.wave_slide, self.row(index));
        let (beside, tip) = (Rect::centered(look.card * (1.0 + look.wave_scale)).moved(center), || {
            Tip::new(&card.name).line(&card.description, None)
        });
        let key = hitstop_feel::Seed(card.id).with(0xCA2D).0;
        tooltip.show(now, key, beside, look.tooltip_delay_ms, tip);
        if std::mem::take(&mut self.tips_revised) {
            tooltip.revise(key, tip);
        }
        true
    }

    pub(crate) fn keep_clear(&mut self, now: Moment, above: f32) {
        if std::mem::replace(&mut self.kept_clear, above) != above {
            self.aim(now, false);
        }
    }

    pub(super) fn index_of(&self, id: u64) -> Option<usize> {
        self.order().position(|known| known == id)
    }

    /// From one card's centre to the next. It shrinks when the cards would not fit.
    pub(super) fn pitch(&self) -> f32 {
        let (look, gaps) = (&self.base.skin.look.strip, self.order().count().saturating_sub(1).max(1) as f32);
        let room = (self.height - look.margin.max(self.kept_clear) * 2.0).max(self.height / 3.0) - look.card.y;
        (look.card.y + look.gap).min(room / gaps).max(1.0)
    }

    pub(super) fn row(&self, index: usize) -> f32 {
        (index as f32 - (self.order().count() as f32 - 1.0) * 0.5) * self.pitch()
    }

    fn drop_departed(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        let mut departed = self.cards.extract_if(.., |entry| entry.is_leaving && now >= entry.springs[0].end());
        departed.try_for_each(|entry| scene.remove(entry.node))
    }

    fn jiggle(&mut self, now: Moment, index: usize, speed: f32) {
        self.cards[index].springs[TURN].kick(now, speed * self.base.skin.motion());
        self.base.wake();
    }

    /// Points every spring at where its card should now be. A new card starts off screen, unless it is to `appear`.
    pub(super) fn aim(&mut self, now: Moment, appear: bool) {
        let skin = self.base.skin.clone();
        let (look, count, pitch) = (&skin.look.strip, self.order().count(), self.pitch());
        let (rest, away) = (look.peek + look.card.x * 0.5, -look.card.x * 1.5);
        let row = |index: usize| (index as f32 - (count as f32 - 1.0) * 0.5) * pitch;
        // Compressed cards get a wave as much narrower, so that one still stands out.
        let radius = look.wave_radius * (pitch / (look.card.y + look.gap)).max(0.25);
        let wave = self.wave.filter(|_| self.is_shown && self.drag.is_none());
        let distance = |index: usize| wave.map_or(f32::INFINITY, |wave| (row(index) - wave.y).abs());

        let nearest =
            (0..count).filter(|&index| distance(index) < radius).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let crest = nearest.map(|index| self.cards[index].card.id);
        if let (true, Some(index)) = (std::mem::replace(&mut self.crest, crest) != crest, nearest) {
            self.jiggle(now, index, look.jiggle.focus);
        }
        for (index, entry) in self.cards.iter_mut().enumerate() {
            let influence = if index < count && distance(index) < radius {
                0.5 + 0.5 * (distance(index) / radius * PI).cos()
            } else {
                0.0
            };
            let drag = self.drag.filter(|drag| drag.id == entry.card.id);
            let center = match drag {
                Some(drag) => drag.from.1 + drag.by,
                None if entry.is_leaving => Vec2::new(away, entry.springs[1].target()),
                None => Vec2::new(if self.is_shown { rest + look.wave_slide * influence } else { away }, row(index)),
            };
            let tilt = wave.map_or(Vec2::ZERO, |wave| {
                ((wave - center) / look.card * 2.0).clamp_length_max(1.0) * influence * skin.motion()
            });
            let targets = [
                center.x,
                center.y,
                1.0 + look.wave_scale * if drag.is_some() { 1.0 } else { influence },
                0.0,
                tilt.x,
                tilt.y,
            ];
            if std::mem::take(&mut entry.is_new) {
                entry.springs = springs(look, targets);
                entry.springs[0].jump(if appear { center.x } else { away });
            }
            for (axis, (spring, target)) in entry.springs.iter_mut().zip(targets).enumerate() {
                match skin.motion() == 0.0 || drag.is_some() && axis < 2 {
                    true => spring.jump(target),
                    false if spring.target() != target => spring.go(now, target),
                    false => {}
                }
            }
        }
        self.base.wake();
    }
}

fn springs(look: &StripLook, values: [f32; 6]) -> [Spring; 6] {
    std::array::from_fn(|axis| match axis {
        TURN => Spring::new(values[axis], look.jiggle.hertz, look.jiggle.damping),
        _ => Spring::new(values[axis], look.spring.hertz, look.spring.damping),
    })
}

impl Draw for TriggerStrip {
    fn build(&mut self, scene: &mut Scene) -> Result<()> {
        self.cards.iter_mut().for_each(|entry| entry.view = None);
        scene.add_material(include_str!("holo.wgsl")).map(|holo| self.holo = Some(holo))
    }

    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool> {
        let (skin, look, mut is_moving) = (&self.base.skin, &self.base.skin.look.strip, false);
        for (index, entry) in self.cards.iter_mut().enumerate() {
            let view = match (&entry.view, self.holo) {
                (Some(view), _) => view,
                (None, Some(holo)) => entry.view.insert(CardView::new(scene, entry.node, skin, &entry.card, holo)?),
                (None, None) => continue,
            };
            let [x, y, scale, turn, tilt_x, tilt_y] = entry.springs.map(|spring| spring.at(now));
            let flash = 1.0 - now.progress(entry.fired_at, look.flash.ms);
            let has_focus = scene.focus() == Some(entry.node);
            view.draw(
                scene,
                skin,
                Vec2::new(tilt_x + turn * 4.0, tilt_y),
                entry.cooldown,
                flash * skin.comfort().flash_factor(),
                has_focus,
            )?;

            view.reveal(scene, x / look.card.x + 0.5)?;
            let is_settled = entry.springs.iter().all(|spring| now >= spring.end());
            let is_present = self.is_shown && !entry.is_leaving;
            let is_raised = self.crest == Some(entry.card.id) || self.drag.is_some_and(|drag| drag.id == entry.card.id);
            let node = scene
                .edit(entry.node)?
                .position([x, y])
                .rotation(turn)
                .scale(scale * look.pop.scale(entry.fired_at, now, skin.motion()));
            let node = node.visible(is_present || !is_settled).z(if is_raised { i32::MAX } else { index as i32 });
            node.tab_order(index as i32).sense(if is_present && self.is_interactive {
                Sense::CLICK | Sense::DRAG | Sense::FOCUS
            } else {
                Sense::NONE
            });
            is_moving |= !is_settled || flash > 0.0 || now.progress(entry.fired_at, look.pop.ms) < 1.0;
        }
        self.drop_departed(scene, now).map(|()| is_moving)
    }

    fn adapt(&mut self, change: SkinChange) -> bool {
        for entry in &mut self.cards {
            entry.view.take_if(|_| entry.card.icon.as_deref().is_some_and(|name| change.art(name)));
        }
        if change.restyles() || change.old.motion() != change.new.motion() {
            for entry in &mut self.cards {
                entry.springs = springs(&change.new.look.strip, entry.springs.map(|spring| spring.target()));
            }
            // Springs that were aimed long ago are already there.
            self.aim(Moment::LONG_AGO, false);
        }
        false
    }

    fn descriptions(&self, out: &mut Vec<Description>) {
        let words = self.base.skin.words();
        out.extend(self.cards.iter().filter(|entry| self.is_shown && !entry.is_leaving).map(|entry| {
            let percent = (entry.cooldown * 100.0).ceil().to_string();
            let detail = if entry.cooldown > 0.0 {
                fill(&words.cooldown, &[("percent", &percent)])
            } else {
                words.ready.clone()
            };
            Description { detail, ..Description::new(entry.node, Role::Button, entry.card.name.as_ref()) }
        }));
    }
}

widget!(TriggerStrip);
