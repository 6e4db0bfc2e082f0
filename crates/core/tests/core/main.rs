//! Tests of the scene and renderer, through the public API.

mod bad_input;
mod budget;
mod color;
mod compositing;
mod content;
mod depth;
mod fonts;
mod growth;
mod hosts;
mod input;
mod layout;
mod model;
mod perspective;
mod refusals;
mod release;
mod retained;
mod samples;
mod scripts;
mod seats;
mod shapes;
mod text;
mod world;
