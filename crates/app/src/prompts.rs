//! Names the key or button for each thing that a player can do.

use std::collections::HashMap;

use winit::keyboard::KeyCode;

use crate::controls::Verb;

/// The keys whose letters depend on the layout, with those that they have in the US.
pub(crate) const LETTER_KEYS: [(KeyCode, &str); 11] = [
    (KeyCode::KeyW, "W"),
    (KeyCode::KeyA, "A"),
    (KeyCode::KeyS, "S"),
    (KeyCode::KeyD, "D"),
    (KeyCode::KeyJ, "J"),
    (KeyCode::KeyK, "K"),
    (KeyCode::KeyQ, "Q"),
    (KeyCode::KeyE, "E"),
    (KeyCode::KeyT, "T"),
    (KeyCode::KeyF, "F"),
    (KeyCode::KeyI, "I"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Touch,
    Pad(PadMake),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadMake {
    Xbox,
    PlayStation,
    Nintendo,
}

impl Device {
    /// As the HUD's `hud.device` has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Keyboard => "keyboard",
            Self::Touch => "touch",
            Self::Pad(_) => "gamepad",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Prompt {
    Move,
    Act(Verb),
    Theme,
    Feel,
    Inspector,
    Pause,
}

/// What is written on a key or button.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cap {
    Letters(String),
    /// One of the showcase's words.
    Word(&'static str),
}

impl Prompt {
    pub(crate) const FOR_A_FIGHT: [Self; 7] = [
        Self::Move,
        Self::Act(Verb::Strike),
        Self::Act(Verb::Heavy),
        Self::Act(Verb::Dash),
        Self::Act(Verb::Block),
        Self::Act(Verb::Nova),
        Self::Act(Verb::Push),
    ];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Act(Verb::Strike) => "strike",
            Self::Act(Verb::Heavy) => "heavy",
            Self::Act(Verb::Dash) => "dash",
            Self::Act(Verb::Block) => "block",
            Self::Act(Verb::Nova) => "nova",
            Self::Act(Verb::Push) => "push",
            Self::Move | Self::Act(_) => "move",
            Self::Theme => "next_theme",
            Self::Feel => "feel",
            Self::Inspector => "inspector",
            Self::Pause => "pause",
        }
    }
}

/// The letters on the player's keyboard.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Keyboard(HashMap<KeyCode, String>);

impl Default for Keyboard {
    fn default() -> Self {
        Self(LETTER_KEYS.into_iter().map(|(key, letter)| (key, letter.into())).collect())
    }
}

impl Keyboard {
    /// Says whether that is news.
    pub(crate) fn learn(&mut self, key: KeyCode, letter: &str) -> bool {
        let letter = letter.to_uppercase();
        match self.0.get_mut(&key) {
            Some(known) if *known != letter && !letter.trim().is_empty() && !letter.contains(char::is_control) => {
                *known = letter;
                true
            }
            _ => false,
        }
    }

    /// None where a device has no way to do it.
    pub(crate) fn caps(&self, prompt: Prompt, device: Device) -> Vec<Cap> {
        let keys = |keys: &[KeyCode]| keys.iter().map(|key| Cap::Letters(self.0[key].clone())).collect();
        match (device, prompt) {
            (Device::Pad(make), _) => make.cap(prompt).into_iter().collect(),
            (Device::Touch, Prompt::Act(Verb::Strike)) => vec![Cap::Word("key_tap")],
            (Device::Touch, _) => Vec::new(),
            (_, Prompt::Act(Verb::Strike)) => keys(&[KeyCode::KeyJ]),
            (_, Prompt::Act(Verb::Heavy)) => keys(&[KeyCode::KeyK]),
            (_, Prompt::Act(Verb::Dash)) => vec![Cap::Word("key_space")],
            (_, Prompt::Act(Verb::Block)) => vec![Cap::Letters("Shift".into())],
            (_, Prompt::Act(Verb::Nova)) => keys(&[KeyCode::KeyQ]),
            (_, Prompt::Act(Verb::Push)) => keys(&[KeyCode::KeyE]),
            (_, Prompt::Move | Prompt::Act(_)) => keys(&[KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD]),
            (_, Prompt::Theme) => keys(&[KeyCode::KeyT]),
            (_, Prompt::Feel) => keys(&[KeyCode::KeyF]),
            (_, Prompt::Inspector) => keys(&[KeyCode::KeyI]),
            (_, Prompt::Pause) => vec![Cap::Letters("Esc".into())],
        }
    }
}

impl PadMake {
    pub(crate) fn of_vendor(id: Option<u16>) -> Self {
        match id {
            Some(0x054C) => Self::PlayStation,
            Some(0x057E) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }

    fn cap(self, prompt: Prompt) -> Option<Cap> {
        let face = |xbox: &str, playstation, nintendo: &str| {
            [Cap::Letters(xbox.into()), Cap::Word(playstation), Cap::Letters(nintendo.into())]
        };
        let named = |names: [&str; 3]| names.map(|name| Cap::Letters(name.into()));
        let by_make = match prompt {
            Prompt::Act(Verb::Strike) => face("X", "key_square", "Y"),
            Prompt::Act(Verb::Heavy) => face("Y", "key_triangle", "X"),
            Prompt::Act(Verb::Dash) => face("A", "key_cross", "B"),
            Prompt::Act(Verb::Block) => named(["LB", "L1", "L"]),
            Prompt::Act(Verb::Nova) => named(["LT", "L2", "ZL"]),
            Prompt::Act(Verb::Push) => named(["RT", "R2", "ZR"]),
            Prompt::Move | Prompt::Act(_) => return Some(Cap::Word("key_stick")),
            Prompt::Theme => named(["RB", "R1", "R"]),
            Prompt::Feel => named(["View", "Share", "-"]),
            Prompt::Pause => named(["Start", "Options", "+"]),
            Prompt::Inspector => return None,
        };
        by_make.into_iter().nth(self as usize)
    }
}
