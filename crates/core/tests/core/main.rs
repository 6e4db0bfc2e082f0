//! Tests of the scene and renderer, through the public API.

mod bad_input;
mod budget;
mod color;
mod content;
mod hosts;
mod input;
mod layout;
mod model;
mod retained;
mod samples;
mod text;
mod world;
