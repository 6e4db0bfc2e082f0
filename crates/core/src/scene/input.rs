//! What a player does, and what that does to a node.

use std::ops::BitOr;

use glam::Vec2;

use super::{NodeId, Seat};

/// Which input a node takes. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sense(u8);

impl Sense {
    /// Input passes through.
    pub const NONE: Self = Self(0);
    /// Reports the pointer entering and leaving, and lets clicks through to the game.
    pub const HOVER: Self = Self(1);
    /// Also keeps the pointer from what is under it, and from the game.
    pub const BLOCK: Self = Self(1 | 2);
    /// Also reports presses and clicks.
    pub const CLICK: Self = Self(1 | 2 | 4);
    /// Also reports drags, wherever the pointer then goes.
    pub const DRAG: Self = Self(1 | 2 | 8);
    /// Also reports the wheel, for the node and all under it. With [`DRAG`](Self::DRAG) too, the node scrolls: it takes
    /// over a swipe that starts on a button or across a slider under it.
    pub const WHEEL: Self = Self(1 | 2 | 16);
    /// Can be reached by keyboard and gamepad.
    pub const FOCUS: Self = Self(32);
    /// While focused, takes left and right as [`UiEventKind::Step`], as a slider does.
    pub const STEP: Self = Self(32 | 64);

    pub(super) fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Sense {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A pointer's button. A touch is the primary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerButton {
    /// Usually the left.
    Primary,
    /// Usually the right.
    Secondary,
    /// The wheel.
    Middle,
}

/// A way to move the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// To the nearest node above.
    Up,
    /// To the nearest node below.
    Down,
    /// To the nearest node on the left.
    Left,
    /// To the nearest node on the right.
    Right,
    /// To the next in the tree, wrapping round.
    Next,
    /// To the one before in the tree, wrapping round.
    Previous,
}

/// What a finger has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It came down.
    Started,
    /// It moved.
    Moved,
    /// It lifted.
    Ended,
    /// The system took it away. No click follows.
    Cancelled,
}

/// What the player did. Positions are device pixels of the target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The mouse is now here.
    PointerMoved(Vec2),
    /// A mouse button went down.
    PointerDown(PointerButton),
    /// A mouse button came up.
    PointerUp(PointerButton),
    /// The mouse left the window. A drag goes on.
    PointerLeft,
    /// The wheel turned by this many pixels. Positive y moves the content down.
    Wheel(Vec2),
    /// A finger, by its id, did something at a place.
    Touch(u64, TouchPhase, Vec2),
    /// An arrow key, the tab key or the d-pad.
    Navigate(Direction),
    /// Enter, or a pad's confirm button: the focused node gets a primary click.
    Confirm,
    /// The menu key, or a pad's options button: the focused node gets a secondary click.
    Options,
    /// Escape, or a pad's back button: the modal node is told, or else the focus is dropped.
    Cancel,
    /// A screen reader gives the focused node a value.
    SetValue(f64),
    /// The window lost the keyboard. Presses and drags end without a click.
    Interrupted,
}

/// Something that happened to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiEvent {
    /// The node.
    pub node: NodeId,
    /// What happened.
    pub kind: UiEventKind,
    /// Where on the canvas: the pointer's place, or for keys and pads the node's centre.
    pub at: Vec2,
    /// The player who did it.
    pub seat: Seat,
    /// The id of the finger that did it, if one did.
    pub finger: Option<u64>,
}

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiEventKind {
    /// A pointer came over it.
    Enter,
    /// The pointer went off it.
    Leave,
    /// A button went down on it.
    Press(PointerButton),
    /// That button came up, anywhere.
    Release(PointerButton),
    /// A button went down and came up on it, with no drag between.
    Click(PointerButton),
    /// The mouse moved four units with the primary button down, or a finger twelve.
    DragStart,
    /// The pointer is this far from where it went down, in canvas units.
    Drag(Vec2),
    /// The button came up and ended the drag.
    DragEnd,
    /// The drag was interrupted.
    DragCancel,
    /// The wheel turned by this many canvas units.
    Wheel(Vec2),
    /// It got the focus.
    Focus,
    /// It lost the focus.
    Blur,
    /// Left or right was pressed on a node with [`Sense::STEP`].
    Step(Direction),
    /// A screen reader gave it a value.
    SetValue(f64),
    /// It is the modal node, and the player cancelled or pressed outside it.
    Dismiss,
}
