//! The trigger strip and the combo panels.

mod card_view;
mod panels;
mod strip;
mod strip_input;

pub use panels::ComboPanels;
pub use strip::TriggerStrip;
