//! The one texture that holds glyphs, images and gradients. An entry stays for as long as something holds it.

use std::sync::{Arc, OnceLock};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, Vec2};
use glyphon::cosmic_text::CacheKey;
use rustc_hash::FxHashMap;

use crate::{
    Error, Rect, Result,
    content::{Level, Mipmap},
    limits::ATLAS_SIDE,
};

/// The size of the atlas's texture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Extent {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) layers: u32,
}

/// The sizes that the atlas grows through. Its width is fixed, since its shelves cannot be lengthened. GL needs two
/// layers, and takes six for a cube map.
const STAGES: [Extent; 7] = [
    Extent { width: ATLAS_SIDE, height: 192, layers: 2 },
    Extent { width: ATLAS_SIDE, height: 384, layers: 2 },
    Extent { width: ATLAS_SIDE, height: 768, layers: 2 },
    Extent { width: ATLAS_SIDE, height: 1280, layers: 2 },
    Extent { width: ATLAS_SIDE, height: 2048, layers: 2 },
    Extent { width: ATLAS_SIDE, height: 2048, layers: 4 },
    Extent { width: ATLAS_SIDE, height: 2048, layers: 8 },
];

/// In texels. Few glyphs are taller.
const TALL: u32 = 128;

/// What an entry was made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Field(CacheKey),
    Bitmap(CacheKey),
    Image {
        id: u64,
        level: Level,
    },
    /// At a size in pixels, as bits.
    Figure {
        id: u64,
        pixels: [u32; 2],
        is_hard: bool,
    },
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
    /// For a glyph that its font could not give.
    pub(crate) is_damaged: bool,
    /// For a field whose glyph has lines too thin for it.
    pub(crate) has_hairlines: bool,
}

impl Texels {
    pub(crate) fn damaged() -> Self {
        Self { is_damaged: true, ..Self::default() }
    }
}

/// The pixels stay here too, for a larger texture or a new device.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) texels: Texels,
    pub(crate) corner: UVec2,
    pub(crate) layer: u32,
    /// Counts up with each entry, so that a renderer can tell which it lacks.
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
    /// An index into [`STAGES`].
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

    pub(crate) fn extent(&self) -> Extent {
        STAGES[self.stage]
    }

    /// The bytes of the whole texture.
    pub(crate) fn bytes(&self) -> usize {
        let Extent { width, height, layers } = self.extent();
        (width * height * layers) as usize * 4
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
        let replaced = self.entries.insert(key, entry.clone());
        debug_assert!(replaced.is_none(), "a replaced entry would never give its room back");
        entry
    }

    /// If there is none, it first frees what nothing holds, and then grows.
    fn find_room(&mut self, size: UVec2) -> Result<Room> {
        let mut swept = false;
        loop {
            let Extent { width, height, layers } = self.extent();
            self.layers.resize_with(layers as usize, || AtlasAllocator::new(size2(width as i32, ATLAS_SIDE as i32)));
            // Each kind keeps to its own half until a sweep has failed to make room there.
            for nth in 0..if swept { layers } else { layers / 2 } {
                // One letter that stays can keep a shelf from a tall picture, so the two start from opposite ends.
                let layer = if size.y > TALL { layers - 1 - nth } else { nth };
                let shelves = &mut self.layers[layer as usize];
                let Some(found) = shelves.allocate(size2(size.x as i32, size.y as i32)) else { continue };
                let corner = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
                if corner.y + size.y <= height {
                    return Ok(Room { place: Some(found.id), corner, layer });
                }
                shelves.deallocate(found.id);
            }
            if !swept {
                swept = true;
                self.sweep();
            } else if self.stage + 1 < STAGES.len() && size.max_element() <= ATLAS_SIDE {
                self.stage += 1;
            } else {
                return Err(Error::AtlasFull);
            }
        }
    }

    /// Frees what nothing holds, and says whether there was any.
    pub(crate) fn sweep(&mut self) -> bool {
        let mut unheld: Vec<_> = self.entries.extract_if(|_, entry| Arc::strong_count(entry) == 1).collect();
        // The order shapes the free room. The map's own follows images' ids, which depend on which thread loaded first.
        unheld.sort_unstable_by_key(|(_, entry)| entry.serial);
        for (_, entry) in &unheld {
            if let Some(place) = entry.place {
                self.layers[entry.layer as usize].deallocate(place);
            }
        }
        !unheld.is_empty()
    }
}
