//! What a player wants, from any device.

use hitstop_core::Vec2;
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verb {
    Strike,
    Heavy,
    Dash,
    Block,
    Nova,
    Push,
    Up,
    Down,
    Left,
    Right,
}

impl Verb {
    /// Keys go by where they lie, so the hand rests the same way in every layout.
    pub(crate) fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::KeyW | KeyCode::ArrowUp => Self::Up,
            KeyCode::KeyS | KeyCode::ArrowDown => Self::Down,
            KeyCode::KeyA | KeyCode::ArrowLeft => Self::Left,
            KeyCode::KeyD | KeyCode::ArrowRight => Self::Right,
            KeyCode::KeyJ => Self::Strike,
            KeyCode::KeyK => Self::Heavy,
            KeyCode::Space => Self::Dash,
            KeyCode::ShiftLeft | KeyCode::ShiftRight | KeyCode::KeyL => Self::Block,
            KeyCode::KeyQ => Self::Nova,
            KeyCode::KeyE => Self::Push,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    /// A bit for each verb.
    held: u16,
    /// Presses that have not been acted on, so that a tap during a swing or a hit-stop is not lost.
    pressed: u16,
    pub(crate) stick: Vec2,
    /// The point of the canvas that was last clicked, which the next attack goes for.
    pub(crate) aim: Option<Vec2>,
}

impl Controls {
    pub(crate) fn set(&mut self, verb: Verb, is_down: bool) {
        let bit = 1 << verb as u16;
        self.pressed |= if is_down { bit & !self.held } else { 0 };
        self.held = if is_down { self.held | bit } else { self.held & !bit };
    }

    pub(crate) fn tap(&mut self, verb: Verb) {
        self.pressed |= 1 << verb as u16;
    }

    pub(crate) fn is_held(&self, verb: Verb) -> bool {
        self.held >> verb as u16 & 1 == 1
    }

    pub(crate) fn take_press(&mut self, verb: Verb) -> bool {
        let was_pressed = self.pressed >> verb as u16 & 1 == 1;
        self.pressed &= !(1 << verb as u16);
        was_pressed
    }

    pub(crate) fn heading(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.is_held(more)) - f32::from(self.is_held(less));
        (self.stick + Vec2::new(axis(Verb::Left, Verb::Right), axis(Verb::Up, Verb::Down))).clamp_length_max(1.0)
    }
}
