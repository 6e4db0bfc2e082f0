//! The fonts that are loaded.

use std::{
    collections::hash_map::Entry,
    hash::{Hash, Hasher},
    sync::Arc,
};

use glyphon::{FontSystem, SwashCache, cosmic_text::fontdb};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{face::Face, fallback::Choices, field::PendingFields, shaper::Shaper, unicode};
use crate::{Error, Result, error::within, limits};

struct FontFile {
    family: String,
    faces: Vec<fontdb::ID>,
    times_added: usize,
}

pub(crate) struct Fonts {
    pub(crate) system: FontSystem,
    pub(crate) swash: SwashCache,
    /// Counts the changes to which fonts are loaded.
    pub(crate) revision: u64,
    pub(crate) glyphs_made: u64,
    /// The area of all the bitmaps among those.
    pub(crate) texels_rasterised: u64,
    pub(crate) pending_fields: PendingFields,
    pub(crate) newly_missing: Vec<char>,
    missing: FxHashSet<char>,
    /// Each file that was added, by its hash, so that adding one again costs no memory.
    loaded: FxHashMap<u64, FontFile>,
    pub(super) choices: Choices,
    pub(super) shaper: Shaper,
}

impl Default for Fonts {
    fn default() -> Self {
        #[cfg_attr(not(feature = "bundled-fonts"), expect(unused_mut))]
        let mut database = fontdb::Database::new();
        #[cfg(feature = "bundled-fonts")]
        for &font in hitstop_assets::fonts::ALL {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        Self {
            system: system_over(database),
            swash: SwashCache::new(),
            revision: 0,
            glyphs_made: 0,
            texels_rasterised: 0,
            pending_fields: PendingFields::default(),
            newly_missing: Vec::new(),
            missing: FxHashSet::default(),
            loaded: FxHashMap::default(),
            choices: Choices::default(),
            shaper: Shaper::default(),
        }
    }
}

impl Fonts {
    /// Loads every face in a font file, and returns the name of the first one's family.
    pub(crate) fn add(&mut self, bytes: Vec<u8>) -> Result<String> {
        within(bytes.len(), limits::FONT_BYTES, "bytes in a font")?;
        let hash = hash_of(&bytes);
        if let Some(file) = self.loaded.get_mut(&hash) {
            file.times_added += 1;
            return Ok(file.family.clone());
        }
        let (mut family, mut faces, mut broken) = (None, Vec::new(), Vec::new());
        for id in self.system.db_mut().load_font_source(fontdb::Source::Binary(Arc::new(unpacked(bytes)?))) {
            match self.family_if_sound(id) {
                Some(name) => {
                    family.get_or_insert(name);
                    faces.push(id);
                }
                None => broken.push(id),
            }
        }
        self.unload(&broken);
        let family = family.ok_or_else(|| Error::font("the data is not a whole TrueType, OpenType or WOFF font"))?;
        self.loaded.insert(hash, FontFile { family: family.clone(), faces, times_added: 1 });
        self.note_change();
        Ok(family)
    }

    pub(crate) fn release(&mut self, bytes: &[u8]) {
        let Entry::Occupied(mut file) = self.loaded.entry(hash_of(bytes)) else { return };
        file.get_mut().times_added -= 1;
        if file.get().times_added == 0 {
            let faces = file.remove().faces;
            self.unload(&faces);
        }
    }

    /// Says whether there was such a family.
    pub(crate) fn remove_family(&mut self, name: &str) -> bool {
        let named: Vec<_> = self.system.db().faces().filter(|face| is_named(face, name)).map(|face| face.id).collect();
        let files = self.loaded.extract_if(|_, file| file.faces.iter().any(|face| named.contains(face)));
        let faces: Vec<_> = files.flat_map(|(_, file)| file.faces).chain(named.iter().copied()).collect();
        self.unload(&faces);
        !faces.is_empty()
    }

    pub(crate) fn add_system_fonts(&mut self) {
        self.system.db_mut().load_system_fonts();
        self.note_change();
    }

    fn unload(&mut self, faces: &[fontdb::ID]) {
        if faces.is_empty() {
            return;
        }
        let mut database = std::mem::take(self.system.db_mut());
        for &face in faces {
            database.remove_face(face);
        }
        // cosmic-text keeps every font that it has used, for as long as its font system lives.
        self.system = system_over(database);
        self.note_change();
    }

    fn note_change(&mut self) {
        self.choices = Choices::default();
        self.shaper = Shaper::default();
        self.revision += 1;
    }

    pub(crate) fn has_family(&self, name: &str) -> bool {
        self.system.db().faces().any(|face| is_named(face, name))
    }

    pub(super) fn note_missing(&mut self, characters: impl IntoIterator<Item = char>) {
        for character in characters {
            if !unicode::is_invisible(character) && self.missing.insert(character) {
                self.newly_missing.push(character);
            }
        }
    }

    fn family_if_sound(&mut self, id: fontdb::ID) -> Option<String> {
        let info = self.system.db().face(id)?;
        let family = info.families.first()?.0.clone();
        let weight = info.weight;
        Face::load(&mut self.system, id, weight).map(|_| family)
    }
}

/// A font for the web, as the font that was packed in it.
fn unpacked(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let damaged = |format: &str| Error::font(format!("the data is a damaged {format} font"));
    if bytes.starts_with(b"wOF2") {
        wuff::decompress_woff2(&bytes).map_err(|_| damaged("WOFF2"))
    } else if bytes.starts_with(b"wOFF") {
        within(woff_size(&bytes).ok_or_else(|| damaged("WOFF"))?, limits::FONT_BYTES, "bytes in a font")?;
        wuff::decompress_woff1(&bytes).map_err(|_| damaged("WOFF"))
    } else {
        Ok(bytes)
    }
}

/// What its tables claim to unpack to. wuff limits that only for WOFF2.
fn woff_size(bytes: &[u8]) -> Option<usize> {
    let tables = u16::from_be_bytes(*bytes.get(12..)?.first_chunk()?);
    let mut size: usize = 0;
    for entry in bytes.get(44..)?.chunks_exact(20).take(tables.into()) {
        size = size.saturating_add(u32::from_be_bytes(*entry[12..].first_chunk()?) as usize);
    }
    Some(size)
}

fn system_over(database: fontdb::Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("en-US".into(), database)
}

fn hash_of(bytes: &[u8]) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// Many variable fonts are named after their default weight, as "Montserrat Thin" is, and answer to the plain name too.
pub(super) fn is_named(face: &fontdb::FaceInfo, name: &str) -> bool {
    const WEIGHTS: [&str; 6] = ["", " Thin", " ExtraLight", " Light", " Medium", " Regular"];
    face.families.iter().any(|(family, _)| {
        family
            .split_at_checked(name.len())
            .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(name) && WEIGHTS.contains(&rest))
    })
}
