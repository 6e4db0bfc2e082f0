use std::{
    collections::hash_map::Entry,
    hash::{Hash, Hasher},
    sync::Arc,
};

use glyphon::{
    FontSystem, SwashCache, Weight,
    cosmic_text::{Fallback, fontdb},
};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_script::Script;

use super::field::PendingFields;
use crate::{Error, Result, error::within, limits};

/// cosmic-text's own lists differ by system. With none, every system falls back alike, through the loaded fonts.
struct LoadedFontsOnly;

impl Fallback for LoadedFontsOnly {
    fn common_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn script_fallback(&self, _: Script, _: &str) -> &[&'static str] {
        &[]
    }
}

/// One weight of one family, with its measures in ems.
#[derive(Debug)]
pub(super) struct Face {
    pub(super) id: fontdb::ID,
    pub(super) family: String,
    pub(super) weight: Weight,
    pub(super) cap_height: f32,
    pub(super) digit_widths: [f32; 10],
}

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
    resolved: FxHashMap<(Arc<str>, u16), Arc<[Face]>>,
}

impl Default for Fonts {
    fn default() -> Self {
        let mut database = fontdb::Database::new();
        #[cfg(feature = "bundled-fonts")]
        for &font in hitstop_assets::fonts::ALL {
            database.load_font_source(fontdb::Source::Binary(Arc::new(font)));
        }
        database.set_sans_serif_family("Rajdhani");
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
            resolved: FxHashMap::default(),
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
        for id in self.system.db_mut().load_font_source(fontdb::Source::Binary(Arc::new(bytes))) {
            match self.measure(id) {
                Some(face) => {
                    family.get_or_insert(face.family);
                    faces.push(id);
                }
                None => broken.push(id),
            }
        }
        self.unload(&broken);
        let family = family.ok_or_else(|| Error::font("the data is not a whole TrueType or OpenType font"))?;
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
        self.resolved.clear();
        self.revision += 1;
    }

    pub(crate) fn has_family(&self, name: &str) -> bool {
        self.system.db().faces().any(|face| is_named(face, name))
    }

    pub(super) fn note_missing(&mut self, character: char) {
        if self.missing.insert(character) {
            self.newly_missing.push(character);
        }
    }

    /// The loaded families in a list, each at its nearest weight. Never empty: it falls back to any font.
    pub(super) fn resolve(&mut self, families: &Arc<str>, weight: u16) -> Result<Arc<[Face]>> {
        let key = (families.clone(), weight);
        if let Some(faces) = self.resolved.get(&key) {
            return Ok(faces.clone());
        }
        let named = families.split(',').take(16).map(|name| name.trim().trim_matches(['"', '\'']));
        let mut faces: Vec<Face> = named.filter_map(|name| self.nearest(Some(name), weight)).collect();
        if faces.is_empty() {
            faces.push(self.nearest(None, weight).ok_or(Error::NoFont)?);
        }
        if self.resolved.len() >= 1024 {
            self.resolved.clear();
        }
        Ok(self.resolved.entry(key).or_insert(faces.into()).clone())
    }

    pub(super) fn covers(&mut self, face: &Face, character: char) -> bool {
        self.system.get_font(face.id, face.weight).is_some_and(|font| font.as_swash().charmap().map(character) != 0)
    }

    fn nearest(&mut self, family: Option<&str>, weight: u16) -> Option<Face> {
        let candidates = self.system.db().faces().filter(|face| family.is_none_or(|name| is_named(face, name)));
        let distance = |face: &&fontdb::FaceInfo| {
            (
                face.style != fontdb::Style::Normal,
                face.stretch != fontdb::Stretch::Normal,
                face.weight.0.abs_diff(weight),
            )
        };
        self.measure(candidates.min_by_key(distance)?.id)
    }

    fn measure(&mut self, id: fontdb::ID) -> Option<Face> {
        let info = self.system.db().face(id)?;
        let (family, weight) = (info.families.first()?.0.clone(), info.weight);
        let font = self.system.get_font(id, weight)?;
        let font = font.as_swash();
        let metrics = Some(font.metrics(&[])).filter(|metrics| metrics.units_per_em > 0 && metrics.glyph_count > 0)?;
        let em = f32::from(metrics.units_per_em);
        let advance = |digit: usize| font.glyph_metrics(&[]).advance_width(font.charmap().map(b'0' + digit as u8)) / em;
        let cap_height = if metrics.cap_height > 0.0 { metrics.cap_height / em } else { 0.7 };
        Some(Face { id, family, weight, cap_height, digit_widths: std::array::from_fn(advance) })
    }
}

fn system_over(database: fontdb::Database) -> FontSystem {
    FontSystem::new_with_locale_and_db_and_fallback("en-US".into(), database, LoadedFontsOnly)
}

fn hash_of(bytes: &[u8]) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

fn is_named(face: &fontdb::FaceInfo, name: &str) -> bool {
    face.families.iter().any(|(family, _)| family.eq_ignore_ascii_case(name))
}
