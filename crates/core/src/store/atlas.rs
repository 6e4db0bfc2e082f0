use std::sync::{Arc, OnceLock};

use etagere::{AllocId, BucketedAtlasAllocator, size2};
use glam::{UVec2, Vec2};
use glyphon::cosmic_text::CacheKey;
use rustc_hash::FxHashMap;

use crate::{Error, Rect, Result};

/// The side and the layer count, as the atlas grows. GL needs two layers and takes six for a cube map, and WebGL2
/// promises 2048 texels.
const STAGES: [(u32, usize); 5] = [(512, 2), (1024, 2), (2048, 2), (2048, 4), (2048, 8)];
pub(crate) const LARGEST_ENTRY: u32 = 2048;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Field(CacheKey),
    Bitmap(CacheKey),
    Image { id: u64, corner: UVec2, size: UVec2, stored: UVec2 },
    Ramp(u64),
}

/// Premultiplied sRGB pixels, or a distance field, and what the painter needs to place them.
#[derive(Debug, Default)]
pub(crate) struct Texels {
    pub(crate) size: UVec2,
    /// A field's are set by the end of the scene's next update.
    pub(crate) bytes: OnceLock<Vec<u8>>,
    /// For a glyph, where its ink lies from the pen, in texels.
    pub(crate) ink: Rect,
    pub(crate) colored: bool,
}

/// The pixels stay here too, for a larger texture or a new device.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) texels: Texels,
    pub(crate) corner: UVec2,
    pub(crate) layer: u32,
    pub(crate) serial: u64,
    place: Option<AllocId>,
}

impl Entry {
    pub(crate) fn rect(&self) -> Rect {
        Rect::new(self.corner.as_vec2(), self.texels.size.as_vec2())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.place.is_none()
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.texels.size.as_vec2()
    }
}

/// Keeps an entry in the atlas.
pub(crate) type Hold = Arc<Entry>;

pub(crate) struct Atlas {
    entries: FxHashMap<Key, Hold>,
    layers: Vec<BucketedAtlasAllocator>,
    stage: usize,
    /// The serial of the newest entry.
    pub(crate) newest: u64,
}

impl Default for Atlas {
    fn default() -> Self {
        let mut atlas = Self { entries: FxHashMap::default(), layers: Vec::new(), stage: 0, newest: 0 };
        atlas.fit_stage();
        atlas
    }
}

impl Atlas {
    /// The side of each layer, and their number.
    pub(crate) fn extent(&self) -> (u32, usize) {
        STAGES[self.stage]
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Hold> {
        self.entries.values()
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn texels_in_use(&self) -> usize {
        self.layers.iter().map(|layer| layer.allocated_space() as usize).sum()
    }

    pub(crate) fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> Texels) -> Result<Hold> {
        if let Some(entry) = self.entries.get(&key) {
            return Ok(entry.clone());
        }
        let texels = make();
        let (place, corner, layer) = match texels.size == UVec2::ZERO {
            true => (None, UVec2::ZERO, 0),
            false => self.find_room(texels.size).map(|(id, corner, layer)| (Some(id), corner, layer))?,
        };
        self.newest += 1;
        let entry = Arc::new(Entry { texels, corner, layer, serial: self.newest, place });
        self.entries.insert(key, entry.clone());
        Ok(entry)
    }

    fn find_room(&mut self, size: UVec2) -> Result<(AllocId, UVec2, u32)> {
        let mut swept = false;
        loop {
            for (index, layer) in self.layers.iter_mut().enumerate() {
                if let Some(found) = layer.allocate(size2(size.x as i32, size.y as i32)) {
                    let corner = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
                    return Ok((found.id, corner, index as u32));
                }
            }
            if !std::mem::replace(&mut swept, true) {
                self.sweep();
            } else if self.stage + 1 < STAGES.len() && size.max_element() <= LARGEST_ENTRY {
                self.stage += 1;
                self.fit_stage();
            } else {
                return Err(Error::AtlasFull);
            }
        }
    }

    /// Frees what nothing holds, and says whether there was any.
    pub(crate) fn sweep(&mut self) -> bool {
        let before = self.entries.len();
        self.entries.retain(|_, entry| {
            let held = Arc::strong_count(entry) > 1;
            if let (false, Some(place)) = (held, entry.place) {
                self.layers[entry.layer as usize].deallocate(place);
            }
            held
        });
        self.entries.len() < before
    }

    fn fit_stage(&mut self) {
        let (side, count) = self.extent();
        let size = size2(side as i32, side as i32);
        self.layers.iter_mut().filter(|layer| layer.size() != size).for_each(|layer| layer.grow(size));
        self.layers.resize_with(count, || BucketedAtlasAllocator::new(size));
    }
}
