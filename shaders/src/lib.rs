//! The WGSL of the hitstop renderer. This crate is a part of `hitstop-core`, and has no stable interface of its own.
//!
//! One source serves every shader. A [`Variant`] names the [`Features`] that it keeps; the code and the varyings
//! of the rest are left out. The general variant keeps them all, and so can draw anything.

mod material;
mod source;
mod variant;

pub use material::MaterialSource;
pub use source::{ShaderError, Source};
pub use variant::{Features, Variant};
