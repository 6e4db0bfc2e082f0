//! The pieces of menus, which work by pointer, keyboard and gamepad.
//!
//! Each is an [`Element`](crate::Element). [Add](crate::Hud::add) one to a HUD, and what the player does with it comes
//! back as an [`Action`](crate::Action).
//!
//! They also work alone, in any scene. Then give each interactive part every [`UiEvent`](hitstop_core::UiEvent) of its scene. It ignores those of other nodes.
//!
//! ```
//! use hitstop_widgets::{Skin, Widget, hitstop_core::*, hitstop_feel::Moment, parts::{Button, Panel}};
//!
//! let (mut scene, skin) = (Scene::new(), Skin::default());
//! let root = scene.root();
//! let mut panel = Panel::new(&mut scene, root, &skin)?;
//! let mut resume = Button::new(&mut scene, panel.node(), &skin, "Resume")?;
//! panel.update(&mut scene, Moment::ZERO)?;
//! resume.update(&mut scene, Moment::ZERO)?;
//!
//! scene.input(Input::Navigate(Direction::Next));
//! scene.input(Input::Confirm);
//! let was_clicked = std::iter::from_fn(|| scene.next_event()).any(|event| resume.handle(&event));
//! assert!(was_clicked);
//! # Ok::<(), Error>(())
//! ```

mod button;
mod control;
mod label;
mod list;
mod look;
mod menu;
mod panel;
mod progress;
mod slider;
mod swipe;
mod tip;
mod toggle;
mod tooltip;

pub use button::Button;
pub use label::Label;
pub use list::ScrollList;
pub(crate) use look::{PartsLook, TooltipLook};
pub use menu::{Menu, MenuOutcome};
pub use panel::Panel;
pub use progress::ProgressBar;
pub use slider::Slider;
pub use tip::Tip;
pub use toggle::Toggle;
pub use tooltip::Tooltip;

/// −1 if the theme or the language mirrors everything, and otherwise 1. A seat on the right reads its menus as usual.
fn facing(skin: &crate::Skin) -> f32 {
    if skin.is_all_mirrored() { -1.0 } else { 1.0 }
}
