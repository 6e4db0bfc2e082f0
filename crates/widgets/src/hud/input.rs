//! Routes the player's input to the cards, the panels, the menu and the tooltip.

use hitstop_core::{Input, NodeId, Result, UiEvent, Vec2, anchor};
use hitstop_feel::Seed;

use super::{Action, Hud};
use crate::{
    Card, TriggerStrip, Widget,
    event::{Gesture, Name},
    parts::{MenuOutcome, Tip},
};

/// What the open menu was made from. It closes if any of this changes, since its entries would then mislead.
#[derive(Debug)]
pub(super) struct CardMenu {
    id: u64,
    index: usize,
    count: usize,
    entries: Vec<Name>,
}

impl CardMenu {
    fn is_current(&self, strip: &TriggerStrip) -> bool {
        let is_same = |(index, card): (usize, &Card)| index == self.index && card.menu == self.entries;
        strip.card(self.id).is_some_and(is_same) && strip.order().count() == self.count
    }
}

impl Hud {
    /// Gives the HUD an input, and says whether it consumed it. If so, the game should ignore it.
    pub fn input(&mut self, input: Input) -> bool {
        self.begin_work();
        let is_consumed = self.scene.input(input);
        self.follow_input();
        is_consumed
    }

    pub(super) fn point(&mut self, at: Option<Vec2>) {
        self.draw_widgets();
        self.input(at.map_or(Input::PointerLeft, |at| Input::PointerMoved(self.scene.to_pixels(at))));
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        // Input meets the widgets where they are at this very moment, so the frame rate cannot change what it hits.
        self.draw_widgets();
        Gesture::ALL.into_iter().filter(|(known, _)| *known == gesture).for_each(|(_, input)| _ = self.input(input));
    }

    /// Lets a panel or status that appears under a still pointer be hovered from this moment, not from the next frame.
    pub(super) fn rehover(&mut self) -> Result<()> {
        if self.scene.pointer().is_some() {
            self.widgets.panels.update(&mut self.scene, self.game_now)?;
            self.widgets.statuses.update(&mut self.scene, self.game_now)?;
            self.follow_input();
        }
        Ok(())
    }

    pub(super) fn follow_input(&mut self) {
        if self.card_menu.take_if(|menu| !self.is_visible || !menu.is_current(&self.widgets.strip)).is_some() {
            let closed = self.widgets.menu.close(&mut self.scene);
            self.note(closed);
        }
        if self.scene.pointer().is_some() || self.scene.focus().is_some() {
            self.scene.settle();
        }
        while let Some(event) = self.scene.next_event() {
            let action = self.route(&event);
            self.report(action);
            self.scene.settle();
        }
        self.widgets.strip.follow_input(&self.scene, self.ui_now);
        if !self.offer_tooltip() {
            self.widgets.tooltip.hide();
        }
    }

    fn route(&mut self, event: &UiEvent) -> Option<Action> {
        let is_in_menu = self.widgets.menu.owns(&self.scene, event.node);
        if let Some(outcome) = self.widgets.menu.handle(&mut self.scene, event) {
            let (CardMenu { id, index, entries, .. }, MenuOutcome::Chosen(entry)) = (self.card_menu.take()?, outcome)
            else {
                return None;
            };
            return match entry.checked_sub(entries.len()) {
                None => Some(Action::CardMenuChosen { id, entry }),
                Some(0) if index > 0 => self.widgets.strip.move_card(self.ui_now, id, index - 1),
                Some(_) => self.widgets.strip.move_card(self.ui_now, id, index + 1),
            };
        }
        if !self.widgets.strip.owns(event) {
            let is_the_games =
                !is_in_menu && !self.widgets.panels.owns(event.node) && self.scene.node(event.node).is_ok();
            return is_the_games.then_some(Action::Ui(*event));
        }
        let action = self.widgets.strip.handle(self.ui_now, event);
        if let Some(Action::CardMenuOpened { id }) = action {
            let opened = self.open_menu(id, event);
            self.note(opened);
        }
        action
    }

    /// The game's own entries, then the moves that are possible.
    fn open_menu(&mut self, id: u64, event: &UiEvent) -> Result<()> {
        let (strip, words) = (&self.widgets.strip, self.skin.words());
        let Some((index, card)) = strip.card(id) else { return Ok(()) };
        let moves = [(index > 0, &words.move_up), (index + 1 < strip.order().count(), &words.move_down)];
        let moves = moves.into_iter().filter(|(is_possible, _)| *is_possible).map(|(_, words)| words.as_str());
        let corner = self.beside(event.node)?;
        self.widgets.menu.open(&mut self.scene, corner, card.menu.iter().map(AsRef::as_ref).chain(moves))?;
        let (count, entries) = (strip.order().count(), card.menu.clone());
        self.card_menu = self.widgets.menu.is_open().then_some(CardMenu { id, index, count, entries });
        Ok(())
    }

    /// Where a card's menu opens.
    fn beside(&self, card: NodeId) -> Result<Vec2> {
        Ok(self.scene.node(card)?.bounds().at(anchor::TOP_RIGHT) + Vec2::X * self.skin.look.tooltip.offset)
    }

    /// Keeps the tooltip and the menu whole on a canvas of another size.
    pub(super) fn place_overlays(&mut self) -> Result<()> {
        self.widgets.tooltip.follow_canvas();
        self.widgets.tooltip.update(&mut self.scene, self.ui_now)?;
        let Some(card) = self.card_menu.as_ref().and_then(|menu| self.widgets.strip.card_node(menu.id)) else {
            return Ok(());
        };
        self.scene.settle();
        let corner = self.beside(card)?;
        self.widgets.menu.place(&mut self.scene, corner)
    }

    /// Says whether anything wants the tooltip.
    fn offer_tooltip(&mut self) -> bool {
        let (scene, now, widgets) = (&self.scene, self.ui_now, &mut self.widgets);
        if !self.is_visible {
            return false;
        }
        if widgets.panels.show_tooltip(scene, now, &mut widgets.tooltip)
            || widgets.strip.show_tooltip(scene, now, &mut widgets.tooltip)
        {
            return true;
        }
        let pointer = scene.pointer().filter(|_| scene.hovered().is_none() && scene.modal().is_none());
        let found =
            pointer.and_then(|at| widgets.statuses.at(scene, at).or_else(|| widgets.enemies.status_at(scene, at)));
        let Some((status, beside)) = found else { return false };
        let key = status
            .name
            .bytes()
            .chain(status.description.bytes())
            .fold(Seed(status.target.map_or(0, |id| !id)), |key, byte| key.with(byte.into()))
            .0;
        let delay = self.skin.look.strip.tooltip_delay_ms;
        widgets.tooltip.show(now, key, beside, delay, || {
            Tip::new(&self.skin.strings.label(&status.name)).line(&status.description, None)
        });
        true
    }
}
