use std::{
    fmt,
    io::Cursor,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use glam::UVec2;
use image::{ImageDecoder, RgbaImage, codecs::png::PngDecoder};

use super::mipmap::Mipmap;
use crate::{Color, Error, Result, error::within, limits};

/// Pixels to show in a [`Picture`](crate::Picture). Clones share them, and any scene can use them.
///
/// An image takes room in the atlas at about the size that it is shown. Once no node shows it, that room is reused.
#[derive(Clone)]
pub struct Image {
    pub(crate) id: u64,
    pub(crate) size: UVec2,
    pub(crate) source: Source,
}

#[derive(Clone)]
pub(crate) enum Source {
    Pixels(Arc<Mipmap>),
    Host(Arc<HostSlot>),
}

/// A place for one of the host's textures. The scene, its pictures and the renderers share it.
pub(crate) struct HostSlot {
    pub(crate) index: usize,
    is_released: AtomicBool,
}

pub(crate) type HostSlots = [Option<Arc<HostSlot>>; limits::HOST_TEXTURES];

impl HostSlot {
    pub(crate) fn new(index: usize) -> Self {
        Self { index, is_released: AtomicBool::new(false) }
    }

    /// Whether a scene has another texture in this place. Any scene that has not can show it.
    pub(crate) fn is_displaced_in(&self, slots: &HostSlots) -> bool {
        slots[self.index].as_deref().is_some_and(|own| !std::ptr::eq(own, self))
    }

    pub(crate) fn release(&self) {
        self.is_released.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_released(&self) -> bool {
        self.is_released.load(Ordering::Relaxed)
    }
}

impl Image {
    /// An image from rows of sRGB pixels with straight alpha, four bytes each.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        check_length(width, height, rgba)?;
        Self::from_straight(width, height, rgba.to_vec())
    }

    /// As [`from_rgba`](Self::from_rgba), from pixels whose sRGB bytes are multiplied by their alpha already, as a
    /// rasteriser's are. They are not copied. A colour that is greater than its alpha adds light.
    ///
    /// ```
    /// use hitstop_core::Image;
    /// let half_clear_red = Image::from_premultiplied(1, 1, vec![128, 0, 0, 128])?;
    /// assert!(Image::from_premultiplied(2, 1, vec![0; 4]).is_err());
    /// # Ok::<(), hitstop_core::Error>(())
    /// ```
    pub fn from_premultiplied(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_length(width, height, &rgba)?;
        let pixels = RgbaImage::from_raw(width, height, rgba).expect("its length has been checked");
        Ok(Self::new(UVec2::new(width, height), Source::Pixels(Arc::new(Mipmap::new(pixels)))))
    }

    fn from_straight(width: u32, height: u32, mut rgba: Vec<u8>) -> Result<Self> {
        for pixel in rgba.as_chunks_mut().0 {
            let [red, green, blue, alpha] = *pixel;
            *pixel = Color::rgba(red, green, blue, alpha).premultiplied();
        }
        Self::from_premultiplied(width, height, rgba)
    }

    /// An image from the bytes of a PNG file.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(Error::image)?;
        let (width, height) = decoder.dimensions();
        check_size(width, height)?;
        let decoded = image::DynamicImage::from_decoder(decoder).map_err(Error::image)?;
        Self::from_straight(width, height, decoded.into_rgba8().into_raw())
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size.to_array()
    }

    pub(crate) fn new(size: UVec2, source: Source) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), size, source }
    }
}

fn check_length(width: u32, height: u32, rgba: &[u8]) -> Result<()> {
    check_size(width, height)?;
    let needed = width as usize * height as usize * 4;
    if rgba.len() != needed {
        return Err(Error::image(format!("{width}×{height} pixels take {needed} bytes, not {}", rgba.len())));
    }
    Ok(())
}

fn check_size(width: u32, height: u32) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::image(format!("{width}×{height} has no pixels")));
    }
    within(width.max(height) as usize, limits::IMAGE_SIDE, "pixels along a side of an image")
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Image({}×{})", self.size.x, self.size.y)
    }
}
