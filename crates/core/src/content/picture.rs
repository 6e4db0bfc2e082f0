use std::time::Duration;

use glam::{UVec2, Vec2};

use crate::{Color, Image, Insets, Material, geometry::clamp_or};

/// An [`Image`] stretched over its node. A node with no size of its own takes one unit for each pixel.
///
/// ```
/// use hitstop_core::{Image, Picture};
/// let sheet = Image::from_rgba(32, 16, &[255; 32 * 16 * 4])?;
/// let sprite = Picture::new(&sheet).region(16, 0, 16, 16).nearest();
/// let frame = Picture::new(&sheet).nine_slice(4.0);
/// # Ok::<(), hitstop_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub(crate) image: Image,
    pub(crate) corner: UVec2,
    pub(crate) size: UVec2,
    pub(crate) tint: Color,
    pub(crate) slices: Option<Insets>,
    pub(crate) nearest: bool,
    pub(crate) material: Option<Material>,
    /// Units in one pixel.
    pub(crate) scale: f32,
    pub(crate) is_tiled: bool,
    pub(crate) book: Option<FlipBook>,
}

/// Each number is at least 1, and fits its part of an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FlipBook {
    pub(crate) frames: u32,
    pub(crate) columns: u32,
    pub(crate) millis: u32,
}

impl Picture {
    /// The whole image, smoothly filtered.
    pub fn new(image: &Image) -> Self {
        Self {
            image: image.clone(),
            corner: UVec2::ZERO,
            size: image.size,
            tint: Color::WHITE,
            slices: None,
            nearest: false,
            material: None,
            scale: 1.0,
            is_tiled: false,
            book: None,
        }
    }

    /// Shows only these pixels, cut to the image. Their neighbours never bleed in.
    #[must_use]
    pub fn region(self, left: u32, top: u32, width: u32, height: u32) -> Self {
        let corner = UVec2::new(left, top).min(self.image.size);
        Self { corner, size: UVec2::new(width, height).min(self.image.size - corner), ..self }
    }

    /// Multiplies every pixel by a colour.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Keeps this many pixels along each edge from stretching across it. In a node too small for them, they shrink
    /// evenly.
    #[must_use]
    pub fn nine_slice(self, border: impl Into<Insets>) -> Self {
        Self { slices: Some(border.into()), ..self }
    }

    /// Makes one pixel this many units, in its own size, its slices and its tiles. Clamped to 1/256–256.
    #[must_use]
    pub fn scale(self, units: f32) -> Self {
        Self { scale: clamp_or(units, 1.0 / 256.0, 256.0, 1.0), ..self }
    }

    /// Repeats it, or the edges and middle of a nine-slice, in place of stretching. Past 64 along a side, tiles grow.
    #[must_use]
    pub fn tiled(self) -> Self {
        Self { is_tiled: true, ..self }
    }

    /// Takes it for up to 256 frames of one size, in rows of `columns`, and plays them over and over by the scene's
    /// [time](crate::Scene::set_time). Each shows for 1 to 4,095 ms. It is then neither sliced nor tiled.
    #[must_use]
    pub fn flip_book(self, frames: u32, columns: u32, each: Duration) -> Self {
        let frames = frames.clamp(1, 256);
        let book =
            FlipBook { frames, columns: columns.clamp(1, frames), millis: each.as_millis().clamp(1, 4095) as u32 };
        Self { book: (frames > 1).then_some(book), ..self }
    }

    /// The still picture that a flip-book shows a share of the way through. Any other picture gives itself.
    #[must_use]
    pub fn still(self, progress: f32) -> Self {
        let Some(FlipBook { frames, columns, .. }) = self.book else { return self };
        let frame = ((progress * frames as f32) as u32).min(frames - 1);
        let size = self.frame_size();
        Self { corner: self.corner + UVec2::new(frame % columns, frame / columns) * size, size, book: None, ..self }
    }

    /// The size that it takes when it is given none.
    pub fn natural_size(&self) -> Vec2 {
        self.frame_size().as_vec2() * self.scale
    }

    /// In pixels.
    pub(crate) fn frame_size(&self) -> UVec2 {
        match self.book {
            Some(book) => self.size / UVec2::new(book.columns, book.frames.div_ceil(book.columns)),
            None => self.size,
        }
    }

    /// Enlarges pixels as hard squares, for pixel art.
    #[must_use]
    pub fn nearest(self) -> Self {
        Self { nearest: true, ..self }
    }

    /// Passes the image through a material.
    #[must_use]
    pub fn material(self, material: Material) -> Self {
        Self { material: Some(material), ..self }
    }
}
