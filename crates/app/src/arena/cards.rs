//! The trigger cards, which fire by themselves when something happens, or when clicked.

use hitstop_core::{Color, Seat, Vec2};
use hitstop_widgets::{Card, Event, Status};

use super::{
    fight::Fight,
    foes::{Blow, BlowKind},
};
use crate::stage::Stage;

/// What fires a card. Its number is also the card's id.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Hit,
    Critical,
    Hurt,
    Kill,
}

struct Face {
    trigger: Trigger,
    word: &'static str,
    color: u32,
    icon: &'static str,
    cooldown: f32,
}

const CARDS: [Face; 4] = [
    Face { trigger: Trigger::Hit, word: "ember", color: 0xC8481C, icon: "flame", cooldown: 4.0 },
    Face { trigger: Trigger::Critical, word: "storm", color: 0x3450C8, icon: "bolt", cooldown: 5.0 },
    Face { trigger: Trigger::Hurt, word: "ward", color: 0x1F8790, icon: "shield", cooldown: 12.0 },
    Face { trigger: Trigger::Kill, word: "mend", color: 0xA82850, icon: "drop", cooldown: 6.0 },
];

/// The seconds that each card still has to cool.
#[derive(Default)]
pub(super) struct Deck([f32; 4]);

impl Deck {
    pub(super) fn deal(stage: &mut Stage, seat: Seat) {
        let cards = CARDS.map(|face| {
            let card =
                Card::new(face.trigger as u64, stage.word(face.word)).color(Color::hex(face.color)).icon(face.icon);
            card.description(stage.word(&format!("{}_text", face.word))).menu([stage.word("fire_now")])
        });
        stage.send_to(seat, Event::triggers(cards));
    }

    pub(super) fn cool(&mut self, stage: &mut Stage, seat: Seat, dt: f32) {
        for (left, face) in self.0.iter_mut().zip(CARDS).filter(|(left, _)| **left > 0.0) {
            *left = (*left - dt).max(0.0);
            stage.send_to(seat, Event::cooldown(face.trigger as u64, *left / face.cooldown));
        }
    }
}

impl Fight {
    pub(super) fn play_card_by_hand(&mut self, stage: &mut Stage, index: usize, id: u64) {
        let (Some(player), Some(face)) = (self.players.get(index), CARDS.get(id as usize)) else { return };
        let distance = |at: Vec2| at.distance(player.stance.at);
        let nearest = self.foes.iter().min_by(|a, b| distance(a.stance.at).total_cmp(&distance(b.stance.at)));
        self.trigger(stage, index, face.trigger, nearest.map(|foe| foe.id));
    }

    pub(super) fn trigger(&mut self, stage: &mut Stage, index: usize, trigger: Trigger, target: Option<u64>) {
        let (player, cooldown) = (&mut self.players[index], CARDS[trigger as usize].cooldown);
        let left = &mut player.deck.0[trigger as usize];
        if *left > 0.0 {
            return;
        }
        *left = cooldown;
        let (seat, at) = (player.seat, player.stance.at);
        stage.send_to(seat, Event::trigger_fired(trigger as u64));
        match trigger {
            Trigger::Hit => {
                for foe in self.foes.iter_mut().filter(|foe| Some(foe.id) == target) {
                    foe.burning = (3.0, index);
                    stage.send(Status::new("burn").target(foe.id).duration(3.0));
                }
            }
            Trigger::Critical => {
                for id in self.foes_within(at, Vec2::X, 4.0, 7.0).into_iter().filter(|id| Some(*id) != target) {
                    let blow =
                        Blow { player: index, kind: BlowKind::Energy, damage: 27.0, is_critical: false, shove: 1.4 };
                    self.hit_foe(stage, id, blow);
                }
            }
            Trigger::Hurt => {
                player.shield = 20.0;
                let description = stage.word("guard_text");
                stage.send_to(seat, Status::new("guard").duration(cooldown).description(description));
            }
            Trigger::Kill => player.mend(stage, 12.0),
        }
    }
}
