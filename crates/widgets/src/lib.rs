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
//! A game's own widget joins the HUD as an [`Element`], just as the built-in ones do. Every [`Widget`] also works
//! alone, in any scene. A [`Skin`] says how they all look.

#[cfg(feature = "accesskit")]
mod access;
mod action;
mod base;
mod builtin;
mod crowd;
mod element;
mod event;
mod files;
mod gauge;
mod hud;
mod inspector;
mod latch;
pub mod limits;
pub mod parts;
mod readout;
mod theme;
mod widget;
mod wording;

/// Types for a game's [section](Setup::section) of a theme. A number outside its type's range is refused, with its line.
///
/// Colours, eases and plain Rust types need no wrapper.
///
/// ```
/// use hitstop_widgets::{hitstop_core::{Color, Vec2}, look::{Length, Offset, Share, TextLook, Time}};
///
/// #[derive(serde::Deserialize)]
/// struct RadarLook {
///     anchor: Share<Vec2>,
///     position: Offset<Vec2>,
///     radius: Length,
///     ping_ms: Time,
///     blip: Color,
///     label: TextLook,
/// }
/// ```
pub mod look {
    pub use crate::theme::{
        look::TextLook,
        units::{Length, Offset, Share, Time},
    };
}

#[cfg(feature = "accesskit")]
pub use access::{access_action, access_tree};
#[cfg(feature = "accesskit")]
pub use accesskit;
pub use action::Action;
pub use builtin::*;
pub use crowd::ShownLabel;
pub use element::{Clock, Context, Element, Handle, Setup};
pub use event::{Event, EventView, HudWidget, Impact, Name, WorldPos};
#[cfg(feature = "reload")]
pub use files::Watched;
pub use files::{FileError, Playback, Script};
pub use hitstop_core::{self, Seat};
pub use hitstop_feel;
pub use hud::{Hud, HudFrame, HudLayer, Place};
pub use inspector::Inspector;
pub use serde_json;
pub use theme::{Art, Palette, Settings, Skin, Strings, Theme};
pub use widget::{Description, Role, Widget};
pub use wording::RichText;
