//! Elements that a theme declares, bound to the values that a game sends.
//!
//! `format` reads a theme into a `plan`. `values` holds what the game has sent. `view` makes nodes of the plan, and
//! keeps them in line with the values. `runner` is the element that joins those to a HUD.

pub(super) mod events;
mod format;
mod mount;
mod plan;
mod runner;
mod values;
mod view;

pub use events::{HudValue, ItemKey, ListItem};
pub(crate) use format::{Declared, SECTIONS as DECLARED_SECTIONS, add_to_schema};
use hitstop_core::Result;
pub(crate) use plan::Plan;
pub(crate) use runner::Runner;
pub(crate) use values::{DEVICE, StatusFacts, TargetFacts};

use self::events::Change;
use super::BuiltIn;
use crate::{Event, Hud, HudLayer, event::Kind};

pub(super) const BUILT_IN: BuiltIn = BuiltIn { add, ..BuiltIn::NOTHING };

fn add(hud: &mut Hud) -> Result<()> {
    hud.add(HudLayer::Screen, Runner::new)?;
    mount::add_all(hud)
}

impl Plan {
    /// Refuses a script's event that gives a value the wrong type. It may also have a warning about it.
    pub(crate) fn check(&self, event: &Event) -> Result<Option<String>, String> {
        let Kind::Value(value) = &event.kind else { return Ok(None) };
        self.values.check(&value.name, &value.change)?;
        let sent = if let Change::Set(sent) = &value.change { sent } else { &events::Sent::Nothing };
        Ok(self.values.doubt(&value.name, sent))
    }
}
