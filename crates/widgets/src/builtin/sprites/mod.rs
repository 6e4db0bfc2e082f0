//! What the game applies to its own sprites. These elements draw nothing.

mod enemy;
pub(super) mod events;
mod look;
mod player;

pub use enemy::EnemyEffects;
use hitstop_core::Result;
pub use player::{Ghost, PlayerEffects};

use super::BuiltIn;
use crate::{Hud, HudLayer, theme::Section};

pub(super) const BUILT_IN: BuiltIn = BuiltIn {
    theme: include_str!("theme.toml"),
    sections: &[Section::of::<look::SpritesLook>("sprites")],
    add,
    ..BuiltIn::NOTHING
};

fn add(hud: &mut Hud) -> Result<()> {
    hud.add(HudLayer::Overhead, EnemyEffects::new)?;
    hud.add_to_each_seat(HudLayer::Overhead, PlayerEffects::new)
}
