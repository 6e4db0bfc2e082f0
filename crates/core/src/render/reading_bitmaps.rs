//! The bitmaps that glyphon has been told of. Its own layout cannot space by cluster, break Thai or hold an icon, so it
//! is given each glyph ready placed, by a number.

use std::sync::{Arc, Weak};

use glyphon::{ContentType, CustomGlyph, RasterizeCustomGlyphRequest, RasterizedCustomGlyph};
use rustc_hash::FxHashMap;

use crate::{store::atlas::Entry, text::Bitmap};

#[derive(Default)]
pub(super) struct KnownBitmaps {
    /// By the serial of an entry in the scene's atlas.
    numbers: FxHashMap<u64, u16>,
    entries: Vec<(Weak<Entry>, ContentType)>,
}

impl KnownBitmaps {
    /// Whether so many numbers are taken that it is time to start again.
    pub(super) fn is_nearly_full(&self) -> bool {
        self.entries.len() > usize::from(u16::MAX) / 2
    }

    /// `None` if the numbers have run out. The clear texel round the bitmap is left off.
    pub(super) fn glyph(&mut self, bitmap: &Bitmap) -> Option<CustomGlyph> {
        let entry = &bitmap.entry;
        let id = match self.numbers.get(&entry.serial) {
            Some(&known) => known,
            None => {
                let next = u16::try_from(self.entries.len()).ok()?;
                let kind = if entry.texels.colored { ContentType::Color } else { ContentType::Mask };
                self.entries.push((Arc::downgrade(entry), kind));
                self.numbers.insert(entry.serial, next);
                next
            }
        };
        let ink = bitmap.rect.grown(-1.0);
        Some(CustomGlyph {
            id,
            left: ink.min.x,
            top: ink.min.y,
            width: ink.size().x,
            height: ink.size().y,
            color: Some(bitmap.color.to_glyphon()),
            snap_to_physical_pixel: true,
            metadata: 0,
        })
    }

    /// When its atlas grows, glyphon asks again for every bitmap. One that the scene has dropped is given as clear.
    pub(super) fn pixels(&self, request: RasterizeCustomGlyphRequest) -> Option<RasterizedCustomGlyph> {
        let (entry, content_type) = self.entries.get(usize::from(request.id))?;
        let width = usize::from(request.width);
        let height = usize::from(request.height);
        let mut data = Vec::new();
        if let Some(entry) = entry.upgrade()
            && let Some(bytes) = entry.texels.bytes.get()
        {
            for row in bytes.as_chunks::<4>().0.chunks_exact(width + 2).skip(1).take(height) {
                for &[red, green, blue, alpha] in &row[1..=width] {
                    if *content_type == ContentType::Color {
                        let straight = |channel| (f32::from(channel) * 255.0 / f32::from(alpha)).round() as u8;
                        data.extend([red, green, blue].map(straight));
                    }
                    data.push(alpha);
                }
            }
        }
        data.resize(width * height * content_type.bytes_per_pixel(), 0);
        Some(RasterizedCustomGlyph { data, content_type: *content_type })
    }
}
