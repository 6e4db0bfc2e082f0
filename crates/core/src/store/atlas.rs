use std::sync::{Arc, OnceLock};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use glyphon::cosmic_text::CacheKey;
use rustc_hash::FxHashMap;

use crate::{
    Error, Rect, Result,
    content::{Level, Mipmap},
};

/// The height and the layer count, as the atlas grows. It is always [`LARGEST_ENTRY`] wide, since its shelves cannot be
/// lengthened. GL needs two layers and takes six for a cube map, and WebGL2 promises 2048 texels.
const STAGES: [(u32, u32); 7] = [(192, 2), (384, 2), (768, 2), (1280, 2), (2048, 2), (2048, 4), (2048, 8)];
pub(crate) const LARGEST_ENTRY: u32 = 2048;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Field(CacheKey),
    Bitmap(CacheKey),
    Image { id: u64, level: Level },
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
    /// Its scene's.
    pub(crate) id: u64,
    entries: FxHashMap<Key, Hold>,
    /// Each covers a layer of the full height, and fills it from the top.
    layers: Vec<AtlasAllocator>,
    stage: usize,
    /// The serial of the newest entry.
    pub(crate) newest: u64,
    pub(crate) pixels_resampled: u64,
}

/// Room that has been found. A blank entry needs none.
#[derive(Default)]
struct Room {
    place: Option<AllocId>,
    corner: UVec2,
    layer: u32,
}

impl Atlas {
    pub(crate) fn new(id: u64) -> Self {
        Self { id, entries: FxHashMap::default(), layers: Vec::new(), stage: 0, newest: 0, pixels_resampled: 0 }
    }

    /// The width, the height and the number of layers.
    pub(crate) fn extent(&self) -> [u32; 3] {
        let (height, layers) = STAGES[self.stage];
        [LARGEST_ENTRY, height, layers]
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
        let room = if texels.size == UVec2::ZERO { Room::default() } else { self.find_room(texels.size)? };
        Ok(self.insert(key, texels, room))
    }

    /// Finds the room first, so that an image which has to wait costs nothing while it does.
    pub(crate) fn image(&mut self, id: u64, mipmap: &Mipmap, level: Level) -> Result<Hold> {
        let key = Key::Image { id, level };
        if let Some(entry) = self.entries.get(&key) {
            return Ok(entry.clone());
        }
        let room = self.find_room(level.stored)?;
        let bytes = Arc::unwrap_or_clone(mipmap.level(level, &mut self.pixels_resampled)).into_raw().into();
        Ok(self.insert(key, Texels { size: level.stored, bytes, ..Texels::default() }, room))
    }

    fn insert(&mut self, key: Key, texels: Texels, Room { place, corner, layer }: Room) -> Hold {
        self.newest += 1;
        let entry = Arc::new(Entry { texels, corner, layer, serial: self.newest, place });
        self.entries.insert(key, entry.clone());
        entry
    }

    fn find_room(&mut self, size: UVec2) -> Result<Room> {
        let mut swept = false;
        loop {
            let [side, height, layers] = self.extent();
            self.layers.resize_with(layers as usize, || AtlasAllocator::new(size2(side as i32, side as i32)));
            for (layer, shelves) in (0..).zip(&mut self.layers) {
                let Some(found) = shelves.allocate(size2(size.x as i32, size.y as i32)) else { continue };
                let corner = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
                if corner.y + size.y <= height {
                    return Ok(Room { place: Some(found.id), corner, layer });
                }
                shelves.deallocate(found.id);
            }
            if !std::mem::replace(&mut swept, true) {
                self.sweep();
            } else if self.stage + 1 < STAGES.len() && size.max_element() <= LARGEST_ENTRY {
                self.stage += 1;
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
}
