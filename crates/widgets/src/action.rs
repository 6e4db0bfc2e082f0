//! What elements hand back to the game.

use hitstop_core::{NodeId, UiEvent};
use serde_json::Value;

use crate::{ItemKey, Name, parts::MenuOutcome};

/// Something that the game should act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Play a sound. The theme names them: `hit_light`, `hit_critical`, `hurt` and so on.
    #[non_exhaustive]
    Sound {
        /// Its name.
        name: Name,
    },
    /// The player clicked or confirmed a card.
    #[non_exhaustive]
    CardClicked {
        /// The card.
        id: u64,
    },
    /// The player moved a card, by dragging or from its menu.
    #[non_exhaustive]
    CardMoved {
        /// The card.
        id: u64,
        /// Its place before, from 0 at the top.
        from: usize,
        /// Its place now.
        to: usize,
    },
    /// The player asked for a card's context menu.
    #[non_exhaustive]
    CardMenuOpened {
        /// The card.
        id: u64,
    },
    /// The player chose one of the game's own entries in a card's menu.
    #[non_exhaustive]
    CardMenuChosen {
        /// The card.
        id: u64,
        /// The entry's index in [`Card::menu`](crate::Card::menu).
        entry: usize,
    },
    /// Something happened to a node in the HUD's scene, and no element used it.
    Ui(UiEvent),
    /// The player clicked or confirmed a [`Button`](crate::parts::Button) that was added to the HUD.
    #[non_exhaustive]
    Pressed {
        /// Its [node](crate::Handle::node).
        node: NodeId,
    },
    /// The player switched a [`Toggle`](crate::parts::Toggle) that was added to the HUD.
    #[non_exhaustive]
    Toggled {
        /// Its [node](crate::Handle::node).
        node: NodeId,
        /// Its new state.
        is_on: bool,
    },
    /// The player moved a [`Slider`](crate::parts::Slider) that was added to the HUD.
    #[non_exhaustive]
    Slid {
        /// Its [node](crate::Handle::node).
        node: NodeId,
        /// Its new value.
        value: f32,
    },
    /// The player closed a [`Menu`](crate::parts::Menu) that was added to the HUD.
    #[non_exhaustive]
    MenuClosed {
        /// Its [node](crate::Handle::node).
        node: NodeId,
        /// What was chosen.
        outcome: MenuOutcome,
    },
    /// The player clicked or confirmed one of the theme's elements that has an `action`, or dismissed one that has a
    /// `cancel_action`.
    #[non_exhaustive]
    Named {
        /// That `action`.
        name: Name,
        /// The key of the list's item that the element is in, if it has one.
        key: Option<ItemKey>,
        /// Where that item is in the list as it was sent, from 0.
        index: Option<usize>,
        /// In a list inside a list, the key of the outer item.
        outer_key: Option<ItemKey>,
        /// It was the right mouse button, or [`Input::Options`](hitstop_core::Input::Options).
        is_secondary: bool,
    },
    /// Something that one of the game's own elements reports.
    #[non_exhaustive]
    Game {
        /// What the element calls it.
        name: Name,
        /// What goes with it.
        data: Value,
    },
}

impl Action {
    /// An action of the game's own, for an element to [report](crate::Context::report).
    pub fn game(name: impl Into<Name>, data: impl Into<Value>) -> Self {
        Self::Game { name: name.into(), data: data.into() }
    }

    /// A sound to play, or `None` for the empty name, by which a theme names no sound.
    pub fn sound(name: &Name) -> Option<Self> {
        if name.is_empty() { None } else { Some(Self::Sound { name: name.clone() }) }
    }
}
