//! Smaller copies of an image. Each is made once, from the nearest larger one.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, Vec2};
use image::{
    RgbaImage,
    imageops::{self, FilterType},
};
use rustc_hash::FxHashMap;

use crate::limits::ATLAS_SIDE;

/// A copy of at most this many pixels may lie between two halvings. A larger one would take too long to filter.
const MOST_FINELY_SIZED: u32 = 256 * 256;

/// A rectangle of an image, and the size at which it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Level {
    corner: UVec2,
    size: UVec2,
    pub(crate) stored: UVec2,
}

impl Level {
    /// The smallest level that is at least as large as the rectangle is `shown`, so that filtering skips no texel,
    /// or else as large as the atlas takes.
    pub(crate) fn covering(corner: UVec2, size: UVec2, shown: Vec2) -> Self {
        let halvings = (size.as_vec2() / shown).map(f32::log2).clamp(Vec2::ZERO, Vec2::splat(16.0));
        let after = |halvings: Vec2| (size.as_vec2() / halvings.map(f32::exp2)).ceil().as_uvec2().max(UVec2::ONE);
        let fine = after((halvings * 2.0).floor() * 0.5);
        let stored = if fine.element_product() <= MOST_FINELY_SIZED { fine } else { after(halvings.floor()) };
        Self { corner, size, stored: stored.min(UVec2::splat(ATLAS_SIDE)) }
    }

    /// The smallest size reached by halving that is larger than this level.
    fn parent(self) -> Self {
        let mut stored = self.size;
        loop {
            let half = (stored + 1) / 2;
            let next = UVec2::select(half.cmpge(self.stored), half, stored);
            if next == stored || next == self.stored {
                return Self { stored, ..self };
            }
            stored = next;
        }
    }
}

/// Premultiplied pixels, with the smaller copies that have been asked for.
pub(crate) struct Mipmap {
    whole: Arc<RgbaImage>,
    copies: Mutex<Copies>,
}

#[derive(Default)]
struct Copies {
    levels: FxHashMap<Level, Arc<RgbaImage>>,
    bytes: usize,
}

impl Mipmap {
    pub(crate) fn new(whole: RgbaImage) -> Self {
        Self { whole: Arc::new(whole), copies: Mutex::default() }
    }

    /// The alpha of the pixel at a place, given as fractions of the image.
    pub(crate) fn alpha_at(&self, place: Vec2) -> u8 {
        let size = UVec2::from(self.whole.dimensions());
        let pixel = (place * size.as_vec2()).as_uvec2().min(size - 1);
        self.whole.get_pixel(pixel.x, pixel.y)[3]
    }

    /// A level's pixels. Those that had to be worked out are added to `resampled`.
    pub(crate) fn level(&self, level: Level, resampled: &mut u64) -> Arc<RgbaImage> {
        if level.stored == level.size {
            return self.cut_out(level);
        }
        let copies = || self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = copies().levels.get(&level) {
            return known.clone();
        }
        let larger = self.level(level.parent(), resampled);
        let (from, to) = (UVec2::from(larger.dimensions()), level.stored);
        let is_halving = (to.cmpeq(from) | to.cmpeq((from + 1) / 2)).all();
        let pixels = if is_halving || to.element_product() > MOST_FINELY_SIZED {
            halved(&larger, to)
        } else {
            imageops::resize(&*larger, to.x, to.y, FilterType::Triangle)
        };
        *resampled += u64::from(to.element_product());

        let (pixels, mut copies) = (Arc::new(pixels), copies());
        // A region that moves over the image would otherwise keep a copy of every place.
        if copies.bytes > self.whole.len() * 2 {
            *copies = Copies::default();
        }
        copies.bytes += pixels.len();
        copies.levels.insert(level, pixels.clone());
        pixels
    }

    fn cut_out(&self, Level { corner, size, .. }: Level) -> Arc<RgbaImage> {
        if size == self.whole.dimensions().into() {
            return self.whole.clone();
        }
        let mut part = RgbaImage::new(size.x, size.y);
        let lines = self.whole.chunks_exact(self.whole.width() as usize * 4).skip(corner.y as usize);
        for (into, line) in part.chunks_exact_mut(size.x as usize * 4).zip(lines) {
            into.copy_from_slice(&line[corner.x as usize * 4..][..into.len()]);
        }
        Arc::new(part)
    }
}

/// Shrinks by at most half along each axis. `imageops` takes ten times as long over this, which a frame would show.
fn halved(larger: &RgbaImage, size: UVec2) -> RgbaImage {
    let (pixels, width) = (larger.as_chunks::<4>().0, larger.width() as usize);
    let columns = taps(larger.width(), size.x);
    let mut smaller = RgbaImage::new(size.x, size.y);
    for (line, row) in smaller.chunks_exact_mut(size.x as usize * 4).zip(taps(larger.height(), size.y)) {
        let (above, below) = (&pixels[row.first * width..], &pixels[row.second * width..]);
        for (pixel, column) in line.as_chunks_mut::<4>().0.iter_mut().zip(&columns) {
            let upper = mix(above[column.first], above[column.second], column.share);
            let lower = mix(below[column.first], below[column.second], column.share);
            *pixel = mix(upper, lower, row.share);
        }
    }
    smaller
}

/// The two pixels that a new one lies between, and the second's share in 256ths.
struct Tap {
    first: usize,
    second: usize,
    share: u32,
}

fn taps(from: u32, to: u32) -> Vec<Tap> {
    let tap = |index: u32| {
        let at = (index as f32 + 0.5) * from as f32 / to as f32 - 0.5;
        let first = at as usize;
        Tap { first, second: (first + 1).min(from as usize - 1), share: (at.fract() * 256.0).round() as u32 }
    };
    (0..to).map(tap).collect()
}

/// Mixes two channels at a time, each in sixteen bits of a word.
#[inline(always)]
fn mix(first: [u8; 4], second: [u8; 4], share: u32) -> [u8; 4] {
    const EVERY_OTHER: u32 = 0x00FF_00FF;
    const HALVES: u32 = 0x0080_0080;
    let (first, second) = (u32::from_ne_bytes(first), u32::from_ne_bytes(second));
    let pair =
        |a: u32, b: u32| ((a & EVERY_OTHER) * (256 - share) + (b & EVERY_OTHER) * share + HALVES) >> 8 & EVERY_OTHER;
    (pair(first, second) | pair(first >> 8, second >> 8) << 8).to_ne_bytes()
}
