//! A retained game-UI renderer for wgpu that draws any scene in at most 40 calls.
//!
//! A [`Scene`] is a tree of nodes, each showing a [`Shape`], [`Picture`], [`Figure`], [`Text`] or [`Pool`]. It works
//! without a device. Everything it shows becomes an instance in one stream, in paint order, and every transform becomes
//! a row in one table, so moving or fading a node rewrites 32 bytes for it and for each node under it that draws.
//! A [`Renderer`] uploads what changed and draws the stream
//! into the host's pass, cut into as many runs as the budget allows so that each gets the cheapest shader.
//!
//! ```
//! use hitstop_core::{Color, Gpu, Offscreen, Scene, Shape, anchor};
//!
//! let mut scene = Scene::new();
//! scene.add(scene.root(), Shape::new(Color::hex(0xFF2020)).radius(4.0))?.size([40.0, 20.0]).align(anchor::CENTER);
//!
//! let picture = Offscreen::new(&Gpu::headless()?, 64, 64)?.draw(&mut scene, Color::BLACK)?;
//! assert_eq!(picture.pixel(32, 32), Some(Color::hex(0xFF2020)));
//! # Ok::<(), hitstop_core::Error>(())
//! ```
//!
//! Lengths are in canvas units, with y down and angles in radians, clockwise. A [`Canvas`] says how many device pixels
//! a unit is. Colours are sRGB.

mod camera;
mod color;
mod content;
mod error;
mod falloff;
mod geometry;
mod lift;
pub mod limits;
mod paint;
mod projector;
mod render;
mod scene;
mod store;
mod text;
mod threads;
mod viewport;

pub use camera::Camera;
pub use color::Color;
pub use content::{
    Cap, Content, Figure, Fill, FillRule, Group, Image, Join, Material, Path, PathBuilder, Picture, Pool, Shape, Stroke,
};
pub use error::{Error, Result};
pub use falloff::Falloff;
pub use geometry::{Insets, Rect, anchor};
pub use glam::{self, Vec2, Vec3, vec2, vec3};
pub use paint::Painter;
#[doc(hidden)]
pub use render::set_shader_compiler;
pub use render::{
    ColorSpace, DrawStats, FrameStats, Gpu, Offscreen, Renderer, ScreenEffects, ScreenPass, Screenshot, TargetDesc,
    begin_pass,
};
pub use scene::{
    Align, Direction, Edge, Input, ItemId, Layout, NodeId, NodeMut, NodeRef, PointerButton, PoolMut, Pose, Scene,
    SceneStats, Seat, Sense, Space, TouchPhase, UiEvent, UiEventKind,
};
pub use text::{Phrase, Span, Text, TextStyle};
#[doc(hidden)]
pub use threads::share_out;
pub use viewport::{Canvas, Viewport};
pub use wgpu;
