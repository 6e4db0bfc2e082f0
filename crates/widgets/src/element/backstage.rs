//! What a HUD shares with its elements' hooks.

use std::collections::VecDeque;

use hitstop_core::{Error, Result, Scene, Seat, Vec2, limits::SEATS};

use super::{Key, clocks::Clocks, impacts::Impacts};
use crate::{Action, Event, Skin, limits, parts::Tip};

#[derive(Debug)]
pub(crate) struct Backstage {
    pub(crate) scene: Scene,
    pub(crate) clocks: Clocks,
    pub(crate) impacts: Impacts,
    pub(crate) is_visible: bool,
    pub(crate) actions: VecDeque<(Seat, Action)>,
    /// Events from elements, which are delivered when the running hook has returned.
    pub(crate) sent: VecDeque<Event>,
    /// The elements that have asked for input to be followed at once.
    pub(crate) refreshing: Vec<Key>,
    /// What this update's ticks have asked for.
    pub(crate) motion_blur: Vec2,
    /// Each seat's tooltip. While `are_tips_current`, nothing has happened that could change one.
    pub(crate) tips: [Option<Tip>; SEATS],
    pub(crate) are_tips_current: bool,
    pub(crate) fault: Option<Error>,
}

impl Backstage {
    pub(crate) fn new(scene: Scene) -> Self {
        Self {
            scene,
            clocks: Clocks::default(),
            impacts: Impacts::default(),
            is_visible: true,
            actions: VecDeque::with_capacity(limits::ACTIONS),
            sent: VecDeque::with_capacity(16),
            refreshing: Vec::with_capacity(4),
            motion_blur: Vec2::ZERO,
            tips: Default::default(),
            are_tips_current: false,
            fault: None,
        }
    }

    pub(crate) fn report(&mut self, seat: Seat, action: Action) {
        if self.actions.len() == limits::ACTIONS {
            // A game that ignores sounds for a while should not lose a click for it.
            let oldest_sound = self.actions.iter().position(|(_, action)| matches!(action, Action::Sound { .. }));
            self.actions.remove(oldest_sound.unwrap_or(0));
        }
        self.actions.push_back((seat, action));
    }

    /// Keeps a fault for the game, so that the rest of the HUD can go on.
    #[inline]
    pub(crate) fn note(&mut self, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.fault = Some(fault);
        }
    }

    /// Whether a pointer or any seat's focus is on the screen.
    pub(crate) fn is_pointed_at(&self) -> bool {
        self.scene.pointer().is_some() || Seat::all().any(|seat| self.scene.focus_of(seat).is_some())
    }
}

/// The HUD's skin, and for each seat the same with how that seat is placed.
#[derive(Debug)]
pub(crate) struct Skins {
    pub(crate) common: Skin,
    pub(crate) seats: [Skin; SEATS],
}

impl Skins {
    #[inline]
    pub(crate) fn of(&self, seat: Option<Seat>) -> &Skin {
        match seat {
            Some(seat) => &self.seats[seat.index()],
            None => &self.common,
        }
    }
}
