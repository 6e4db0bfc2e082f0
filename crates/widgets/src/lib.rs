//! A complete combat HUD with its game feel, for any wgpu game.
//!
//! A game sends [`Event`]s to a [`Hud`], which turns them into widgets and feel. Each frame it calls
//! [`Hud::update`], applies the returned [`HudFrame`] to its camera and clock, and draws the HUD's scene with a
//! [`Renderer`](hitstop_core::Renderer).
//!
//! ```
//! use hitstop_widgets::{Enemy, Hit, Hud, Resource, Theme};
//! use std::time::Duration;
//!
//! let mut hud = Hud::new(Theme::default());
//! hud.send(Resource::health(80.0, 100.0));
//! hud.send(Enemy::new(7, [640.0, 360.0], 63.0, 100.0));
//! hud.send(Hit::new([640.0, 360.0], 37.0).target(7).critical());
//!
//! let frame = hud.update(Duration::from_millis(16));
//! assert_eq!(frame.time_scale, 0.0); // A critical hit stops the world for 80 ms.
//! ```
//!
//! Every [`Widget`] also works alone, in any scene. A [`Skin`] says how they all look.

#[cfg(feature = "accesskit")]
mod access;
mod cards;
mod combat;
mod event;
mod files;
mod hud;
mod inspector;
pub mod limits;
pub mod parts;
mod readout;
mod theme;
mod widget;

#[cfg(feature = "accesskit")]
pub use access::{access_action, access_tree};
#[cfg(feature = "accesskit")]
pub use accesskit;
pub use cards::{ComboPanels, TriggerStrip};
pub use combat::{
    BossBars, ComboCounter, DamageArcs, DamageNumbers, EnemyBars, Particles, ResourceBar, ScreenFlash, StatusRow,
    Telegraphs,
};
pub use event::{
    Bonus, BonusKind, Boss, Burst, Card, Combo, Enemy, Event, Hit, HudWidget, Hurt, Impact, Name, Resource, Status,
    Streak, Telegraph, WorldPos,
};
#[cfg(feature = "reload")]
pub use files::Watched;
pub use files::{FileError, Playback, Script};
pub use hitstop_core;
pub use hitstop_feel;
pub use hud::{Action, Ghost, Hud, HudFrame, HudLayer};
pub use inspector::Inspector;
pub use theme::{Art, Palette, Settings, Skin, Strings, Theme};
pub use widget::{Description, Role, Widget};
