//! Themes and string tables, and the [`Skin`] that joins them for the widgets.

mod art_files;
pub(crate) mod brush;
mod change;
pub(crate) mod doubts;
mod images;
mod loading;
pub(crate) mod look;
pub(crate) mod names;
pub(crate) mod overlay;
pub(crate) mod scaling;
mod schema;
mod section;
mod set;
mod settings;
mod skin;
mod strings;
#[cfg(feature = "svg")]
mod svg;
#[expect(clippy::module_inception, reason = "the folder holds all that styles a HUD, and this is the theme itself")]
mod theme;
pub(crate) mod units;
mod written;

pub(crate) use change::SkinChange;
pub(crate) use images::Sides;
pub(crate) use section::{Looks, Section};
pub(crate) use set::Set;
pub use settings::{Palette, Settings};
pub(crate) use skin::ArtKind;
pub use skin::{Art, Skin};
pub use strings::Strings;
pub use theme::Theme;
pub(crate) use units::looks;
