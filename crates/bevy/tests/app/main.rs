//! Real Bevy apps, with no window.

mod assets;
mod feel;
mod input;
mod pictures;
mod plates;
mod rig;
