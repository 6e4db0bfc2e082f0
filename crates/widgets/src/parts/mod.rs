//! The pieces of menus, which work by pointer, keyboard and gamepad.
//!
//! Give each interactive part every [`UiEvent`](hitstop_core::UiEvent) of its scene. It ignores those of other nodes.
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
mod menu;
mod panel;
mod progress;
mod slider;
mod toggle;
mod tooltip;

pub use button::Button;
pub use label::Label;
pub use list::ScrollList;
pub use menu::{Menu, MenuOutcome};
pub use panel::Panel;
pub use progress::ProgressBar;
pub use slider::Slider;
pub use toggle::Toggle;
pub use tooltip::{Tip, Tooltip};
