//! The shaders on back ends other than the one that the rest of the tests use.

mod command;
#[cfg(target_os = "linux")]
mod drawing;
mod materials;
mod translations;
