//! Clicking, dragging and reordering the strip's cards.

use hitstop_core::{PointerButton, UiEvent, UiEventKind, Vec2};
use hitstop_feel::Moment;

use super::{TriggerStrip, strip::Drag};
use crate::{Action, Card};

impl TriggerStrip {
    /// Acts on an event of one of its cards. A finished drag has already reordered the cards when it is reported.
    pub fn handle(&mut self, now: Moment, event: &UiEvent) -> Option<Action> {
        let index = self.cards.iter().position(|entry| entry.node == event.node && !entry.is_leaving)?;
        let id = self.cards[index].card.id;
        self.base.wake();
        let action = match (event.kind, self.drag.filter(|drag| drag.id == id)) {
            (UiEventKind::Click(PointerButton::Primary), _) => return Some(Action::CardClicked { id }),
            (UiEventKind::Click(PointerButton::Secondary), _) => return Some(Action::CardMenuOpened { id }),
            (UiEventKind::DragStart, _) if self.drag.is_none() => {
                let [x, y, ..] = self.cards[index].springs.map(|spring| spring.at(now));
                self.drag = Some(Drag { id, from: (index, Vec2::new(x, y)), by: Vec2::ZERO });
                None
            }
            (UiEventKind::Drag(by), Some(drag)) => {
                self.drag = Some(Drag { by, ..drag });
                self.shift(index, ((drag.from.1.y + by.y - self.row(0)) / self.pitch()).round() as usize);
                None
            }
            (UiEventKind::DragEnd, Some(drag)) => {
                self.drag = None;
                (index != drag.from.0).then_some(Action::CardMoved { id, from: drag.from.0, to: index })
            }
            (UiEventKind::DragCancel, Some(drag)) => {
                self.drag = None;
                self.shift(index, drag.from.0);
                None
            }
            _ => return None,
        };
        self.aim(now, false);
        action
    }

    /// Moves a card to another place in the order, as a drag does, and reports it if that is a change.
    pub fn move_card(&mut self, now: Moment, id: u64, to: usize) -> Option<Action> {
        let from = self.index_of(id)?;
        let to = self.shift(from, to);
        self.aim(now, false);
        (from != to).then_some(Action::CardMoved { id, from, to })
    }

    pub(crate) fn card(&self, id: u64) -> Option<(usize, &Card)> {
        self.index_of(id).filter(|_| self.is_shown).map(|index| (index, &self.cards[index].card))
    }

    pub(crate) fn owns(&self, event: &UiEvent) -> bool {
        self.cards.iter().any(|entry| entry.node == event.node)
    }

    fn shift(&mut self, from: usize, to: usize) -> usize {
        let to = to.min(self.order().count().saturating_sub(1));
        let entry = self.cards.remove(from);
        self.cards.insert(to, entry);
        to
    }
}
