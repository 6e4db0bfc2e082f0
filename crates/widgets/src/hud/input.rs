//! Hands the players' input to the elements that it reaches.

use hitstop_core::{Input, Seat, TouchPhase, UiEvent, Vec2, limits};

use super::Hud;
use crate::{Action, Event, Name, builtin::DEVICE};

/// An element that answers input, as by opening a menu, moves the focus, which others answer in turn. What is left
/// after this many rounds waits for the next update.
const MOST_ROUNDS: usize = 4;

impl Hud {
    /// Gives the HUD an input, and says whether it consumed it. If so, the game should ignore it.
    pub fn input(&mut self, input: Input) -> bool {
        self.input_from(Seat::FIRST, input)
    }

    /// Gives the HUD one player's input. Keys and pads move that seat's focus, among its own elements and those that
    /// are everyone's. The mouse and fingers reach any seat's.
    pub fn input_from(&mut self, seat: Seat, input: Input) -> bool {
        self.begin_work();
        if self.has_unbuilt {
            self.tick_round();
        }
        // Only the host can tell a key from a pad's button.
        match input {
            Input::PointerDown(_) | Input::Wheel(_) => self.send_to(seat, Event::value(DEVICE, Name::from("keyboard"))),
            Input::Touch(_, TouchPhase::Started, _) => self.send_to(seat, Event::value(DEVICE, Name::from("touch"))),
            _ => {}
        }
        let is_consumed = self.backstage.scene.input_from(seat, input);
        self.follow_input();
        self.finish_work();
        is_consumed
    }

    /// A script's pointer, on the canvas.
    pub(super) fn replay_pointer(&mut self, seat: Seat, at: Option<Vec2>) {
        let input = at.map_or(Input::PointerLeft, |at| Input::PointerMoved(self.scene().to_pixels(at)));
        self.replay(seat, input);
    }

    /// A script's input meets the elements where they are at this very moment, so that the frame rate cannot change
    /// what it hits.
    pub(super) fn replay(&mut self, seat: Seat, input: Input) {
        self.tick_round();
        self.backstage.scene.input_from(seat, input);
        self.follow_input();
    }

    /// Answers [`Context::refresh`](crate::Context::refresh).
    pub(super) fn refresh(&mut self) {
        // With no pointer, nothing can be hovered, and drawing can wait for the update.
        if self.scene().pointer().is_some() {
            for nth in 0..self.backstage.refreshing.len() {
                if let Some(index) = self.elements.index_of(self.backstage.refreshing[nth]) {
                    self.tick(index);
                }
            }
        }
        self.backstage.refreshing.clear();
        self.follow_input();
    }

    /// Routes what has happened to nodes, and lets the watchers look.
    pub(super) fn follow_input(&mut self) {
        for _ in 0..MOST_ROUNDS {
            self.settle_if_pointed_at();
            for _ in 0..limits::EVENTS {
                let Some(event) = self.backstage.scene.next_event() else { break };
                self.route(&event);
                self.backstage.scene.settle();
            }
            self.watch();
            self.settle_if_pointed_at();
            if !self.scene().has_events() {
                return;
            }
        }
    }

    pub(super) fn watch(&mut self) {
        for nth in 0..self.elements.watchers.len() {
            self.run_hook(self.elements.watchers[nth], Seat::FIRST, |element, context| element.watch(context));
        }
    }

    /// Hover and focus change as nodes settle. With neither, that can wait until the scene is prepared.
    fn settle_if_pointed_at(&mut self) {
        if self.backstage.is_pointed_at() {
            self.backstage.scene.settle();
        }
    }

    fn route(&mut self, event: &UiEvent) {
        self.backstage.are_tips_current = false;
        let mut is_used = false;
        // A hook may remove the node, so the owners are looked for again after each.
        for depth in 0.. {
            let Some(index) = self.elements.owners(self.scene(), event.node).nth(depth) else { break };
            self.elements.entries[index].is_touched = true;
            self.run_hook(index, event.seat, |element, context| {
                is_used |= element.on_input(event, context)?;
                Ok(())
            });
        }
        if !is_used && self.scene().node(event.node).is_ok() {
            self.backstage.report(event.seat, Action::Ui(*event));
        }
    }
}
