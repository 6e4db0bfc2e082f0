//! Joins hitstop to winit: [`InputTranslator`] turns window events into UI input, and [`WindowSurface`] keeps a
//! window's surface usable through resizes, suspension and loss. `examples/minimal.rs` is a whole host.

mod input;
mod surface;

pub use input::InputTranslator;
pub use surface::{Frame, WindowSurface};
pub use winit;
