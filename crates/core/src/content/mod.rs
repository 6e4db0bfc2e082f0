//! What a node can show.

mod figure;
mod fill;
mod image;
mod mesh;
mod mipmap;
mod path;
mod picture;
mod shape;
mod sweep;
mod thinness;

pub(crate) use figure::Layer;
pub use figure::{Cap, Figure, FillRule, Join, Stroke};
pub use fill::Fill;
pub(crate) use fill::{Spread, color_among};
pub use image::Image;
pub(crate) use image::{HostSlot, HostSlots, Source};
pub(crate) use mesh::Facet;
pub(crate) use mipmap::{Level, Mipmap};
pub use path::{Path, PathBuilder};
pub use picture::Picture;
pub use shape::Shape;
pub(crate) use shape::{Part, depth_in_box};

use crate::Text;

/// A node that draws nothing itself, and holds others.
#[derive(Clone, Copy, Debug)]
pub struct Group;

/// A node that holds many small items, such as particles. See [`PoolMut`](crate::PoolMut).
#[derive(Clone, Copy, Debug)]
pub struct Pool;

/// A WGSL function registered with [`Scene::add_material`](crate::Scene::add_material), for use in that scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// From 1. With 0 it is whichever was first given its source.
    pub(crate) slot: u8,
    /// These tell it from others that have had the slot, and from those of other scenes.
    pub(crate) generation: u32,
    pub(crate) first_source: u64,
}

/// Anything that a node can show. It is made with `into`.
#[derive(Clone, Debug)]
pub struct Content(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Group,
    Pool,
    Shape(Shape),
    Picture(Picture),
    Figure(Figure),
    Text(Text),
}

impl From<Group> for Content {
    fn from(_: Group) -> Self {
        Self(Kind::Group)
    }
}

impl From<Pool> for Content {
    fn from(_: Pool) -> Self {
        Self(Kind::Pool)
    }
}

macro_rules! content_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Content {
            fn from(content: $kind) -> Self {
                Self(Kind::$kind(content))
            }
        }
    )*};
}

content_from!(Shape, Picture, Figure, Text);
