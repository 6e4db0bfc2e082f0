use hitstop_core::{Direction, Input, PointerButton, TouchPhase};
use serde::{Deserialize, Serialize};

/// A button or key, as a script presses it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Gesture {
    Press, Release, RightPress, RightRelease, Up, Down, Left, Right, Next, Previous, Confirm, Options, Cancel, Interrupt,
    MiddlePress, MiddleRelease,
}

impl Gesture {
    const ALL: [(Self, Input); 16] = [
        (Self::Press, Input::PointerDown(PointerButton::Primary)),
        (Self::Release, Input::PointerUp(PointerButton::Primary)),
        (Self::RightPress, Input::PointerDown(PointerButton::Secondary)),
        (Self::RightRelease, Input::PointerUp(PointerButton::Secondary)),
        (Self::Up, Input::Navigate(Direction::Up)),
        (Self::Down, Input::Navigate(Direction::Down)),
        (Self::Left, Input::Navigate(Direction::Left)),
        (Self::Right, Input::Navigate(Direction::Right)),
        (Self::Next, Input::Navigate(Direction::Next)),
        (Self::Previous, Input::Navigate(Direction::Previous)),
        (Self::Confirm, Input::Confirm),
        (Self::Options, Input::Options),
        (Self::Cancel, Input::Cancel),
        (Self::Interrupt, Input::Interrupted),
        (Self::MiddlePress, Input::PointerDown(PointerButton::Middle)),
        (Self::MiddleRelease, Input::PointerUp(PointerButton::Middle)),
    ];

    /// An input that carries a place or an amount has none.
    pub(super) fn of(input: Input) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, known)| *known == input).map(|(gesture, _)| gesture)
    }
}

impl From<Gesture> for Input {
    fn from(gesture: Gesture) -> Self {
        let (listed, input) = Gesture::ALL[gesture as usize];
        debug_assert_eq!(listed, gesture, "`ALL` is in the enum's order");
        input
    }
}

/// What a finger does in a script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Start,
    Move,
    End,
    Cancel,
}

impl From<TouchPhase> for Phase {
    fn from(phase: TouchPhase) -> Self {
        match phase {
            TouchPhase::Started => Self::Start,
            TouchPhase::Moved => Self::Move,
            TouchPhase::Ended => Self::End,
            _ => Self::Cancel,
        }
    }
}

impl From<Phase> for TouchPhase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Start => Self::Started,
            Phase::Move => Self::Moved,
            Phase::End => Self::Ended,
            Phase::Cancel => Self::Cancelled,
        }
    }
}
