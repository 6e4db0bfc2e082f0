use glam::UVec2;

use crate::{Color, Image, Insets, Material};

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
