//! Fonts, shaping and the two kinds of glyph.

mod clusters;
mod content;
mod distance;
mod face;
mod fallback;
mod field;
mod fonts;
mod glyphs;
mod layout;
mod lines;
mod outline;
mod shaper;
mod style;
mod unicode;

use std::sync::Arc;

pub(crate) use clusters::Symbol;
pub use content::{Span, Text};
pub(crate) use fonts::Fonts;
use glam::Vec2;
pub(crate) use glyphs::{Bitmap, Glyph, Ink, LARGEST_BITMAP_EM};
pub(crate) use layout::Shaped;
pub use style::TextStyle;

/// A word or digit of display text, shaped once by [`Scene::phrase`](crate::Scene::phrase) and then drawn into pool
/// items without shaping or allocating. Its glyphs stay in the atlas while it lives.
#[derive(Clone, Debug)]
pub struct Phrase(pub(crate) Arc<PhraseData>);

#[derive(Debug)]
pub(crate) struct PhraseData {
    /// The atlas that holds its glyphs.
    pub(crate) atlas: u64,
    pub(crate) text: String,
    pub(crate) style: TextStyle,
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) size: Vec2,
    pub(crate) advance: f32,
}

impl Phrase {
    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// How far along the next phrase starts: its width and one letter spacing.
    pub fn advance(&self) -> f32 {
        self.0.advance
    }
}
