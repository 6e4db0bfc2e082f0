//! The trigger cards, which fire by themselves when something happens, or when clicked.

use hitstop_core::{Color, Vec2};
use hitstop_widgets::{Card, Event, Status};

use super::{Fight, foes::Blow};
use crate::stage::Stage;

/// What fires a card. Its number is also the card's id.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Hit,
    Critical,
    Hurt,
    Kill,
}

const CARDS: [(Trigger, &str, &str, u32, &str, f32); 4] = [
    (Trigger::Hit, "Ember", "A hit sets its target alight for three seconds.", 0xB8481C, "flame", 4.0),
    (Trigger::Critical, "Storm", "A critical hit arcs to every foe nearby.", 0x3450B8, "bolt", 5.0),
    (Trigger::Hurt, "Ward", "Being hurt raises a shield of 20.", 0x1F7F86, "shield", 12.0),
    (Trigger::Kill, "Mend", "A kill restores 12 vitality over time.", 0x37853F, "drop", 6.0),
];

/// The seconds that each card still has to cool.
pub(super) struct Deck([f32; 4]);

impl Deck {
    pub(super) fn deal(stage: &mut Stage) -> Self {
        stage.send(Event::triggers(CARDS.map(|(trigger, name, text, color, icon, _)| {
            Card::new(trigger as u64, name).description(text).color(Color::hex(color)).icon(icon).menu(["Fire now"])
        })));
        Self([0.0; 4])
    }

    pub(super) fn cool(&mut self, stage: &mut Stage, dt: f32) {
        for (left, (trigger, .., cooldown)) in self.0.iter_mut().zip(CARDS).filter(|(left, _)| **left > 0.0) {
            *left = (*left - dt).max(0.0);
            stage.send(Event::cooldown(trigger as u64, *left / cooldown));
        }
    }
}

impl Fight {
    pub(super) fn play_card_by_hand(&mut self, stage: &mut Stage, id: u64) {
        let nearest = self.foes.iter().min_by_key(|foe| foe.at.distance(self.player.at) as u32).map(|foe| foe.id);
        if let Some(card) = CARDS.get(id as usize) {
            self.trigger(stage, card.0, nearest);
        }
    }

    pub(super) fn trigger(&mut self, stage: &mut Stage, trigger: Trigger, target: Option<u64>) {
        let left = &mut self.deck.0[trigger as usize];
        if *left > 0.0 {
            return;
        }
        *left = CARDS[trigger as usize].5;
        stage.send(Event::trigger_fired(trigger as u64));
        match trigger {
            Trigger::Hit => {
                for foe in self.foes.iter_mut().filter(|foe| Some(foe.id) == target) {
                    foe.burning = 3.0;
                    stage.send(
                        Status::new("burn").target(foe.id).duration(3.0).description("Takes 6 damage twice a second."),
                    );
                }
            }
            Trigger::Critical => {
                for id in
                    self.foes_within(self.player.at, Vec2::X, 300.0, 7.0).into_iter().filter(|id| Some(*id) != target)
                {
                    self.hit_foe(
                        stage,
                        id,
                        Blow { damage: 27.0, kind: "energy", is_heavy: false, is_critical: false, shove: 80.0 },
                    );
                }
            }
            Trigger::Hurt => {
                self.player.shield = 20.0;
                stage.send(
                    Status::new("guard")
                        .duration(CARDS[trigger as usize].5)
                        .description("Ward has fired, and is recharging."),
                );
            }
            Trigger::Kill => self.mend_player(stage, 12.0),
        }
    }
}
