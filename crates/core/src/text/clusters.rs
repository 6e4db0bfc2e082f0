//! Shapes a paragraph into clusters: the smallest pieces that can be spaced, reordered or put on another line.

use std::{ops::Range, sync::Arc};

use glam::Vec2;
use glyphon::{Weight, cosmic_text::fontdb};
use unicode_bidi::Level;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::{Fonts, TextStyle, face::Face, fallback::FontList, shaper::Manner, unicode};
use crate::{Color, Rect, content::Kind};

/// In ems.
const MISSING_WIDTH: f32 = 0.6;
const SPACES_IN_A_TAB: f32 = 8.0;
/// An icon is at most this many times as wide as it is high.
const WIDEST_ICON: f32 = 16.0;

/// A span, with what it leaves to the style filled in.
pub(super) struct Look<'a> {
    pub(super) fonts: Arc<FontList>,
    pub(super) size: f32,
    pub(super) color: Option<Color>,
    pub(super) icon: Option<&'a Kind>,
}

/// One thing to draw.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub(crate) symbol: Symbol,
    /// From the start of its line's baseline.
    pub(crate) pen: Vec2,
    /// Below the top of the first line.
    pub(crate) baseline: f32,
    pub(crate) size: f32,
    pub(crate) color: Option<Color>,
}

#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    /// `character` is what to report if the font turns out to be damaged there.
    Glyph {
        font: fontdb::ID,
        weight: Weight,
        id: u16,
        character: char,
    },
    Missing,
    /// `rect` is from the pen.
    Icon {
        art: Arc<Kind>,
        rect: Rect,
    },
}

impl Mark {
    /// The box that stands for a glyph which cannot be drawn, from the pen.
    pub(crate) fn missing_rect(&self) -> Rect {
        let width = MISSING_WIDTH * self.size;
        Rect::new([width * 0.1, self.size * -0.7], [width * 0.8, self.size * 0.7])
    }
}

#[derive(Clone)]
pub(super) struct Cluster {
    /// In its paragraph.
    pub(super) bytes: Range<usize>,
    pub(super) level: Level,
    pub(super) look: usize,
    pub(super) advance: f32,
    /// The letter spacing on its right.
    pub(super) spacing: f32,
    /// Their pens count from its left edge.
    pub(super) marks: Range<usize>,
}

/// A stretch that is shaped in one go.
struct Run {
    bytes: Range<usize>,
    level: Level,
    script: Script,
    look: usize,
    /// `None` for one icon, or one grapheme that no font has.
    face: Option<Arc<Face>>,
}

/// Shapes the paragraphs of one text.
pub(super) struct Typesetter<'a> {
    pub(super) fonts: &'a mut Fonts,
    pub(super) style: &'a TextStyle,
    /// The first is the style's own.
    pub(super) looks: Vec<Look<'a>>,
    pub(super) marks: Vec<Mark>,
}

impl Typesetter<'_> {
    /// In reading order. The two functions are asked about a byte of the paragraph.
    pub(super) fn clusters(
        &mut self,
        paragraph: &str,
        level_at: impl Fn(usize) -> Level,
        look_at: impl Fn(usize) -> usize,
    ) -> Vec<Cluster> {
        let mut clusters = Vec::with_capacity(paragraph.len());
        for run in self.runs(paragraph, level_at, &look_at) {
            match &run.face {
                Some(face) => self.shape_run(paragraph, &run, face, &look_at, &mut clusters),
                None => clusters.push(self.stand_in(paragraph, &run)),
            }
        }
        if paragraph.contains('\t') {
            set_tab_stops(paragraph, &mut clusters);
        }
        clusters
    }

    fn runs(
        &mut self,
        paragraph: &str,
        level_at: impl Fn(usize) -> Level,
        look_at: impl Fn(usize) -> usize,
    ) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut script = paragraph.chars().find_map(unicode::script_of).unwrap_or(Script::Common);
        for (start, grapheme) in paragraph.grapheme_indices(true) {
            let end = start + grapheme.len();
            let level = level_at(start);
            let look = look_at(start);
            script = grapheme.chars().find_map(unicode::script_of).unwrap_or(script);
            let face = self.face_for(grapheme, look, level, runs.last());
            // A change of colour alone does not end a run, so that letters kern and join across it.
            match runs.last_mut() {
                Some(run)
                    if run.face.as_ref().zip(face.as_ref()).is_some_and(|(a, b)| Arc::ptr_eq(a, b))
                        && run.level == level
                        && run.script == script
                        && self.looks[run.look].size == self.looks[look].size =>
                {
                    run.bytes.end = end;
                }
                _ => runs.push(Run { bytes: start..end, level, script, look, face }),
            }
        }
        runs
    }

    fn face_for(&mut self, grapheme: &str, look: usize, level: Level, before: Option<&Run>) -> Option<Arc<Face>> {
        let Look { fonts: list, icon, .. } = &self.looks[look];
        if icon.is_some() {
            return None;
        }
        if grapheme.chars().all(unicode::is_invisible) {
            return Some(before.and_then(|run| run.face.as_ref()).unwrap_or(list.first()).clone());
        }
        if level.is_rtl()
            && let Some(mirrored) = grapheme.chars().next().and_then(unicode::mirrored)
            && let Some(face) = self.fonts.face_for(list, mirrored.encode_utf8(&mut [0; 4]))
        {
            return Some(face);
        }
        self.fonts.face_for(list, if grapheme == "\t" { " " } else { grapheme })
    }

    fn shape_run(
        &mut self,
        paragraph: &str,
        run: &Run,
        face: &Face,
        look_at: impl Fn(usize) -> usize,
        clusters: &mut Vec<Cluster>,
    ) {
        let is_cursive = unicode::is_cursive(run.script) && !paragraph[run.bytes.clone()].is_ascii();
        let manner = Manner {
            script: run.script,
            is_right_to_left: run.level.is_rtl(),
            language: self.style.language.clone(),
            kerns: !self.style.digit_cells,
            // An emoji font makes its flags and families by ligature.
            has_optional_ligatures: self.style.letter_spacing == 0.0 || is_cursive || face.has_color,
        };
        let shaped = self.fonts.shaper.shape(face, &manner, paragraph, run.bytes.clone());
        let glyphs: Vec<_> = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).collect();
        let mut groups: Vec<_> = glyphs.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
        if run.level.is_rtl() {
            groups.reverse();
        }

        let size = self.looks[run.look].size;
        let unit = size / face.units_per_em;
        for (index, group) in groups.iter().enumerate() {
            let start = group[0].0.cluster as usize;
            let end = groups.get(index + 1).map_or(run.bytes.end, |next| next[0].0.cluster as usize).max(start);
            let characters = &paragraph[start..end];
            let character = characters.chars().next().unwrap_or_default();
            let look = look_at(start);
            let color = self.looks[look].color;
            let first_mark = self.marks.len();
            let mut advance = 0.0;
            for (glyph, position) in *group {
                let id = glyph.glyph_id as u16;
                let pen = Vec2::new(advance + position.x_offset as f32 * unit, -position.y_offset as f32 * unit);
                if id == 0 {
                    self.fonts.note_missing(characters.chars().filter(|&wanted| !face.has(wanted)));
                    self.marks.push(Mark { symbol: Symbol::Missing, pen, baseline: 0.0, size, color });
                } else if id != face.space {
                    let symbol = Symbol::Glyph { font: face.font.id(), weight: face.weight, id, character };
                    self.marks.push(Mark { symbol, pen, baseline: 0.0, size, color });
                }
                advance += if id == 0 { MISSING_WIDTH * size } else { position.x_advance as f32 * unit };
            }
            if self.style.digit_cells && characters.len() == character.len_utf8() && unicode::is_digit(character) {
                let cell = face.widest_digit(character) * size;
                for mark in &mut self.marks[first_mark..] {
                    mark.pen.x += (cell - advance) * 0.5;
                }
                advance = cell;
            }
            let joins = is_cursive && !character.is_ascii() && !character.is_whitespace();
            let is_spaced = !joins && !characters.chars().all(unicode::is_invisible);
            let spacing = if is_spaced { self.style.letter_spacing } else { 0.0 };
            let marks = first_mark..self.marks.len();
            clusters.push(Cluster { bytes: start..end, level: run.level, look, advance, spacing, marks });
        }
    }

    /// The cluster for a run that has no font.
    fn stand_in(&mut self, paragraph: &str, run: &Run) -> Cluster {
        let Look { size, color, icon, .. } = self.looks[run.look];
        let (symbol, advance) = if let Some(art) = icon {
            let natural = match art {
                Kind::Picture(picture) => picture.natural_size(),
                Kind::Figure(figure) => figure.size,
                _ => Vec2::ONE,
            };
            let width = size * (natural.x / natural.y.max(1e-3)).min(WIDEST_ICON);
            let capitals = self.looks[0].fonts.first().cap_height * self.style.size;
            let rect = Rect::new([0.0, (capitals + size) * -0.5], [width, size]);
            (Symbol::Icon { art: Arc::new(art.clone()), rect }, width)
        } else {
            self.fonts.note_missing(paragraph[run.bytes.clone()].chars());
            (Symbol::Missing, MISSING_WIDTH * size)
        };
        let marks = self.marks.len()..self.marks.len() + 1;
        self.marks.push(Mark { symbol, pen: Vec2::ZERO, baseline: 0.0, size, color });
        let spacing = self.style.letter_spacing;
        Cluster { bytes: run.bytes.clone(), level: run.level, look: run.look, advance, spacing, marks }
    }
}

/// A tab has been shaped as a space.
fn set_tab_stops(paragraph: &str, clusters: &mut [Cluster]) {
    let mut along = 0.0;
    for cluster in clusters {
        let between_stops = (cluster.advance + cluster.spacing) * SPACES_IN_A_TAB;
        if &paragraph[cluster.bytes.clone()] == "\t" && between_stops > 0.0 {
            cluster.advance = between_stops - f32::rem_euclid(along, between_stops);
            cluster.spacing = 0.0;
        }
        along += cluster.advance + cluster.spacing;
    }
}
