//! The cards' order, and where the wave and a drag put each.

use std::f32::consts::PI;

use hitstop_core::{NodeId, Vec2};
use hitstop_feel::Moment;

use super::{
    card_view::CardView,
    events::Card,
    look::StripLook,
    rail::Rail,
    springs::{CardPose, Springs},
};
use crate::{Skin, parts::Tip};

/// Cards shrink before they come closer than this.
const LEAST_GAP: f32 = 4.0;

/// Positions here are from the middle of the strip's edge, with x pointing away from it.
#[derive(Debug)]
pub(super) struct Hand {
    /// In order, and after them the ones that are leaving.
    pub(super) cards: Vec<Entry>,
    pub(super) is_shown: bool,
    /// Where the wave is centred.
    pub(super) wave: Option<Vec2>,
    /// The card that the wave is nearest.
    pub(super) crest: Option<u64>,
    pub(super) drag: Option<Drag>,
    pub(super) rail: Rail,
    /// The length of the rail.
    pub(super) length: f32,
    /// How far down other widgets reach on its edge.
    pub(super) kept_clear: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pub(super) id: u64,
    /// The card's place in the order, and its centre, when it was picked up.
    pub(super) first_index: usize,
    pub(super) first_center: Vec2,
    pub(super) by: Vec2,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) card: Card,
    pub(super) node: NodeId,
    pub(super) view: Option<CardView>,
    pub(super) tip: Option<Tip>,
    /// It has not been aimed yet.
    is_new: bool,
    pub(super) is_leaving: bool,
    pub(super) cooldown: f32,
    pub(super) fired_at: Moment,
    pub(super) springs: Springs,
}

impl Entry {
    pub(super) fn new(card: Card, node: NodeId, look: &StripLook) -> Self {
        let springs = Springs::resting(look, CardPose::default());
        Self {
            card,
            node,
            view: None,
            tip: None,
            is_new: true,
            is_leaving: false,
            cooldown: 0.0,
            fired_at: Moment::LONG_AGO,
            springs,
        }
    }
}

/// How cards that are new come in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entrance {
    Slide,
    Appear,
}

impl Hand {
    pub(super) fn new(rail: Rail) -> Self {
        Self {
            cards: Vec::new(),
            is_shown: true,
            wave: None,
            crest: None,
            drag: None,
            rail,
            length: 0.0,
            kept_clear: 0.0,
        }
    }

    /// Those that are not leaving.
    pub(super) fn held(&self) -> &[Entry] {
        debug_assert!(self.cards.is_sorted_by_key(|entry| entry.is_leaving));
        &self.cards[..self.cards.partition_point(|entry| !entry.is_leaving)]
    }

    pub(super) fn index_of(&self, id: u64) -> Option<usize> {
        self.held().iter().position(|entry| entry.card.id == id)
    }

    /// The size of a resting card, which is under 1 if they would not fit.
    fn fit(&self, look: &StripLook) -> f32 {
        let count = self.held().len().max(1) as f32;
        let without_gaps = self.room(look) - look.gap.min(LEAST_GAP) * (count - 1.0);
        (without_gaps / (count * look.span().y)).min(1.0).max(look.smallest)
    }

    fn room(&self, look: &StripLook) -> f32 {
        let kept_clear = if self.rail.is_upright() { self.kept_clear / look.scale } else { 0.0 };
        (self.length - look.margin.max(kept_clear) * 2.0).max(self.length / 3.0)
    }

    /// From one card's centre to the next.
    pub(super) fn pitch(&self, look: &StripLook) -> f32 {
        let gaps = self.held().len().saturating_sub(1).max(1) as f32;
        (look.span().y + look.gap).min((self.room(look) - look.span().y * self.fit(look)) / gaps).max(1.0)
    }

    /// The y of a place in the order.
    pub(super) fn row(&self, look: &StripLook, index: usize) -> f32 {
        let last = self.held().len() as f32 - 1.0;
        let spare = (self.room(look) - last * self.pitch(look) - look.span().y * self.fit(look)).max(0.0);
        (index as f32 - last * 0.5) * self.pitch(look) + spare * (self.rail.align - 0.5)
    }

    /// Moves a card in the order, as far as there are places, and gives its new place.
    pub(super) fn shift(&mut self, from: usize, to: usize) -> usize {
        let to = to.min(self.held().len().saturating_sub(1));
        let entry = self.cards.remove(from);
        self.cards.insert(to, entry);
        to
    }

    /// Points every spring at where its card should now be.
    pub(super) fn aim(&mut self, skin: &Skin, now: Moment, entrance: Entrance) {
        let look = skin.of::<StripLook>();
        let count = self.held().len();
        let pitch = self.pitch(look);
        let fit = self.fit(look);
        let first = self.row(look, 0);
        let row = |index: usize| first + index as f32 * pitch;
        // Compressed cards get a wave as much narrower, so that one still stands out.
        let radius = look.wave_radius * (pitch / (look.span().y + look.gap)).max(0.25);
        let wave = self.wave.filter(|_| self.is_shown && self.drag.is_none());
        let distance = |index: usize| wave.map_or(f32::INFINITY, |wave| (row(index) - wave.y).abs());

        let nearest =
            (0..count).filter(|&index| distance(index) < radius).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let crest = nearest.map(|index| self.cards[index].card.id);
        if let Some(index) = nearest
            && self.crest != crest
        {
            self.cards[index].springs.turn.kick(now, look.jiggle.focus * skin.motion());
        }
        self.crest = crest;

        for (index, entry) in self.cards.iter_mut().enumerate() {
            let is_in_wave = index < count && distance(index) < radius;
            let influence = if is_in_wave { 0.5 + 0.5 * (distance(index) / radius * PI).cos() } else { 0.0 };
            let drag = self.drag.filter(|drag| drag.id == entry.card.id);
            let center = match drag {
                Some(drag) => drag.first_center + drag.by,
                None if entry.is_leaving => Vec2::new(look.away(), entry.springs.y.target()),
                None if self.is_shown => Vec2::new(look.resting() + look.wave_slide * influence, row(index)),
                None => Vec2::new(look.away(), row(index)),
            };
            let lean = wave.map_or(Vec2::ZERO, |wave| ((wave - center) / look.span() * 2.0).clamp_length_max(1.0));
            let growth = if drag.is_some() { 1.0 } else { influence };
            let pose = CardPose {
                center,
                scale: fit + (1.0 + look.wave_scale - fit) * growth,
                turn: 0.0,
                tilt: lean * influence * skin.motion(),
            };
            let is_new = std::mem::take(&mut entry.is_new);
            if is_new || skin.motion() == 0.0 {
                entry.springs = Springs::resting(look, pose);
            }
            if is_new && entrance == Entrance::Slide && skin.motion() > 0.0 {
                entry.springs.x.jump(look.away());
            }
            entry.springs.go(now, pose, drag.is_some());
        }
    }
}
