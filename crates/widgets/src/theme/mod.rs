//! Themes and string tables, and the [`Skin`] that joins them for the widgets.

mod change;
pub(crate) mod doubts;
pub(crate) mod look;
mod overlay;
mod section;
mod set;
mod settings;
mod skin;
mod strings;
#[expect(clippy::module_inception, reason = "the folder holds all that styles a HUD, and this is the theme itself")]
mod theme;
pub(crate) mod units;
mod written;

pub(crate) use change::SkinChange;
pub(crate) use section::{Looks, Section};
pub(crate) use set::Set;
pub use settings::{Palette, Settings};
pub(crate) use skin::ArtKind;
pub use skin::{Art, Skin};
pub use strings::Strings;
pub use theme::Theme;
pub(crate) use units::looks;
