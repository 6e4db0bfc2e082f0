//! Turns content into instances.

mod figure;
pub(crate) mod instance;
mod painter;
mod picture;
mod text;

pub(crate) use figure::FineFigure;
pub use painter::Painter;
pub(crate) use painter::{PaintOutput, pack_radii};
