//! What a widget needs in order to live in a [`Hud`](crate::Hud).

mod backstage;
mod clocks;
mod footprint;
mod hooks;
mod impacts;
mod registry;
mod setup;

pub(crate) use backstage::{Backstage, Skins};
pub use clocks::Clock;
pub(crate) use clocks::{Clocks, STEP, step_of};
pub use hooks::{Context, Element};
pub(crate) use hooks::{Elements, run};
pub use registry::Handle;
pub(crate) use registry::{Entry, Key};
pub use setup::Setup;
