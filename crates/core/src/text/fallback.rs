//! Chooses a font for each grapheme, as CSS does: the first of the listed families that can draw all of it, and failing
//! those any loaded font.

use std::sync::Arc;

use glyphon::{
    Weight,
    cosmic_text::{CacheKey, CacheKeyFlags, fontdb},
};
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::{
    Fonts,
    face::{Face, nearest_weight},
    fonts::is_named,
    shaper::Manner,
    unicode::{self, EMOJI_SELECTOR, TEXT_SELECTOR},
};
use crate::{Error, Result};

const MOST_FAMILIES: usize = 16;
const MOST_LISTS: usize = 1024;
const MOST_CHOICES: usize = 16_384;

/// A style's families, at one weight.
#[derive(Debug)]
pub(super) struct FontList {
    key: ListKey,
    /// Never empty. The first gives a line its measures.
    faces: Vec<Arc<Face>>,
}

impl FontList {
    pub(super) fn first(&self) -> &Arc<Face> {
        &self.faces[0]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct ListKey {
    families: Arc<str>,
    weight: u16,
}

/// What has been worked out from the loaded fonts. It is dropped when they change.
#[derive(Default)]
pub(super) struct Choices {
    faces: FxHashMap<Candidate, Option<Arc<Face>>>,
    lists: FxHashMap<ListKey, Arc<FontList>>,
    /// For each weight: every font, the likeliest first.
    everything: FxHashMap<u16, Arc<[Candidate]>>,
    graphemes: FxHashMap<(ListKey, String), Option<Arc<Face>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Candidate {
    id: fontdb::ID,
    weight: Weight,
}

/// How far a font is from what a style asks for. Earlier fields count for more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    is_slanted: bool,
    is_stretched: bool,
    is_monospaced: bool,
    weight: u16,
}

impl Fonts {
    pub(super) fn font_list(&mut self, families: &Arc<str>, weight: u16) -> Result<Arc<FontList>> {
        let key = ListKey { families: families.clone(), weight };
        if let Some(list) = self.choices.lists.get(&key) {
            return Ok(list.clone());
        }
        let mut faces = Vec::new();
        for name in families.split(',').take(MOST_FAMILIES) {
            let name = name.trim().trim_matches(['"', '\'']);
            let ranked = self.ranked(weight, |face| is_named(face, name));
            // A family for the web comes as several files of one weight, each with a part of the alphabet.
            for &(_, candidate) in ranked.iter().take_while(|(distance, _)| *distance == ranked[0].0) {
                faces.extend(self.face(candidate));
            }
        }
        if faces.is_empty() {
            faces.push(self.everything(weight).iter().find_map(|&any| self.face(any)).ok_or(Error::NoFont)?);
        }
        if self.choices.lists.len() >= MOST_LISTS {
            self.choices.lists.clear();
        }
        let list = Arc::new(FontList { key: key.clone(), faces });
        self.choices.lists.insert(key, list.clone());
        Ok(list)
    }

    /// `None` if no font can draw even its first character.
    pub(super) fn face_for(&mut self, list: &FontList, grapheme: &str) -> Option<Arc<Face>> {
        if let &[byte] = grapheme.as_bytes()
            && list.first().is_plain
            && list.first().has(byte.into())
        {
            return Some(list.first().clone());
        }
        let key = (list.key.clone(), grapheme.to_owned());
        if let Some(chosen) = self.choices.graphemes.get(&key) {
            return chosen.clone();
        }
        let chosen = self.choose(list, grapheme);
        if self.choices.graphemes.len() >= MOST_CHOICES {
            self.choices.graphemes.clear();
        }
        self.choices.graphemes.insert(key, chosen.clone());
        chosen
    }

    fn choose(&mut self, list: &FontList, grapheme: &str) -> Option<Arc<Face>> {
        let base = grapheme.chars().next()?;
        let selector = grapheme.chars().nth(1).filter(|&second| unicode::is_selector(second));
        let is_sequence =
            grapheme.chars().skip(1).any(|later| unicode::is_skin_tone(later) || unicode::is_emoji(later));
        let is_as_asked = |face: &Face| match selector {
            Some(EMOJI_SELECTOR) => face.has_color,
            Some(TEXT_SELECTOR) => !face.has_color,
            Some(selector) => face.has_variant(base, selector),
            None => face.has_color || !is_sequence,
        };
        if let Some(face) = self.search(list, grapheme, is_as_asked) {
            return Some(face);
        }
        if let Some(face) = self.search(list, grapheme, |_| true) {
            return Some(face);
        }
        // The letter is drawn, and its mark is reported.
        self.search(list, &grapheme[..base.len_utf8()], |_| true)
    }

    fn search(&mut self, list: &FontList, grapheme: &str, is_wanted: impl Fn(&Face) -> bool) -> Option<Arc<Face>> {
        if let Some(face) = list.faces.iter().find(|face| is_wanted(face) && self.can_draw(face, grapheme)) {
            return Some(face.clone());
        }
        let base = grapheme.chars().next()?;
        let mut second_best = None;
        for &candidate in self.everything(list.key.weight).iter() {
            if let Some(face) = self.face(candidate)
                && face.has(base)
                && is_wanted(&face)
                && self.can_draw(&face, grapheme)
            {
                // An emoji font has digits and arrows too, and a text font may have an emoji or two.
                if face.has_color == unicode::is_emoji(base) {
                    return Some(face);
                }
                second_best.get_or_insert(face);
            }
        }
        second_best
    }

    /// It is shaped to find out, since a font may have a letter and its accent only together, or only apart.
    fn can_draw(&mut self, face: &Face, grapheme: &str) -> bool {
        let script = grapheme.chars().find_map(unicode::script_of).unwrap_or(Script::Common);
        let glyphs = self.shaper.shape(face, &Manner::plain(script), grapheme, 0..grapheme.len());
        let ids: Vec<u16> = glyphs.glyph_infos().iter().map(|glyph| glyph.glyph_id as u16).collect();
        if ids.contains(&0) {
            return false;
        }
        let has_ink = |&id: &u16| {
            let (key, ..) = CacheKey::new(face.font.id(), id, 16.0, (0.0, 0.0), face.weight, CacheKeyFlags::empty());
            let image = self.swash.get_image_uncached(&mut self.system, key);
            image.is_some_and(|image| image.data.iter().any(|&byte| byte > 0))
        };
        face.is_plain || grapheme.starts_with(char::is_whitespace) || ids.iter().any(has_ink)
    }

    fn face(&mut self, candidate: Candidate) -> Option<Arc<Face>> {
        let load = || Face::load(&mut self.system, candidate.id, candidate.weight).map(Arc::new);
        self.choices.faces.entry(candidate).or_insert_with(load).clone()
    }

    fn everything(&mut self, weight: u16) -> Arc<[Candidate]> {
        if let Some(known) = self.choices.everything.get(&weight) {
            return known.clone();
        }
        let is_the_games = |face: &fontdb::FaceInfo| matches!(face.source, fontdb::Source::Binary(_));
        let mut ranked = self.ranked(weight, is_the_games);
        ranked.extend(self.ranked(weight, |face| !is_the_games(face)));
        let all: Arc<[Candidate]> = ranked.into_iter().map(|(_, candidate)| candidate).collect();
        self.choices.everything.insert(weight, all.clone());
        all
    }

    /// Some of the fonts, the nearest first.
    fn ranked(&self, wanted: u16, is_chosen: impl Fn(&fontdb::FaceInfo) -> bool) -> Vec<(Distance, Candidate)> {
        let database = self.system.db();
        let mut ranked = Vec::new();
        for face in database.faces().filter(|face| is_chosen(face)) {
            let weight = nearest_weight(database, face, wanted);
            let distance = Distance {
                is_slanted: face.style != fontdb::Style::Normal,
                is_stretched: face.stretch != fontdb::Stretch::Normal,
                is_monospaced: face.monospaced && !face.post_script_name.contains("Emoji"),
                weight: weight.0.abs_diff(wanted),
            };
            ranked.push((distance, Candidate { id: face.id, weight }));
        }
        ranked.sort_by_key(|(distance, _)| *distance);
        ranked
    }
}
