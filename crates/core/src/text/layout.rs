//! Lays a text out: paragraphs, their lines, and the order in which each line is seen.

use glam::Vec2;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{
    Fonts, Span, Text,
    clusters::{Cluster, Look, Mark, Typesetter},
    lines::{Ending, Room, break_lines, width_of},
    unicode::{self, SOFT_HYPHEN},
};
use crate::{Align, Result};

/// Text broken into lines of positioned glyphs.
pub(crate) struct Shaped {
    pub(crate) marks: Vec<Mark>,
    pub(crate) size: Vec2,
    /// From the text's own box to the top left of its first line.
    pub(crate) offset: Vec2,
    /// The share of a wider node's spare room that goes on the left.
    pub(crate) lean: f32,
    /// The width it was fitted to.
    pub(crate) room: Option<f32>,
}

/// The lines so far, each starting at the left.
#[derive(Default)]
struct Page {
    marks: Vec<Mark>,
    lines: Vec<SetLine>,
    height: f32,
    /// Of the first paragraph.
    direction: Option<Level>,
}

struct SetLine {
    /// Where its marks end.
    marks_end: usize,
    width: f32,
    baseline: f32,
}

impl Fonts {
    pub(crate) fn shape(&mut self, text: &Text, room: Option<f32>) -> Result<Shaped> {
        let style = &text.style;
        let room = room.filter(|_| text.wraps);
        let mut string = String::with_capacity(text.string.len());
        let mut looks = Vec::new();
        let mut look_starts = Vec::new();
        let plain = Span::new();
        let starts = std::iter::once((0, &plain)).chain(text.spans.iter().map(|(start, span)| (*start, span)));
        let ends = text.spans.iter().map(|(start, _)| *start).chain([text.string.len()]);
        for ((start, span), end) in starts.zip(ends) {
            let fonts = self.font_list(&style.families, span.weight.unwrap_or(style.weight))?;
            let size = span.size.unwrap_or(style.size);
            looks.push(Look { fonts, size, color: span.color, icon: span.icon.as_deref() });
            look_starts.push(string.len());
            string.extend(text.string[start..end].replace("\r\n", "\n").chars().filter_map(unicode::tamed));
        }
        let capitals = looks[0].fonts.first().cap_height * style.size;

        let mut setter = Typesetter { fonts: self, style, looks, marks: Vec::with_capacity(string.len()) };
        let mut page = Page::default();
        let mut start = 0;
        for paragraph in string.strip_suffix('\n').unwrap_or(&string).split('\n') {
            let look_at = |byte: usize| look_starts.partition_point(|&from| from <= start + byte) - 1;
            setter.set_paragraph(&mut page, paragraph, look_at, room, text.most_lines);
            start += paragraph.len() + 1;
        }

        let lean = match (text.align, page.direction.is_some_and(|level| level.is_rtl())) {
            (Align::Center, _) => 0.5,
            (Align::End, false) | (Align::Start, true) => 1.0,
            _ => 0.0,
        };
        // Lines are aligned within the widest, and the block is placed later, on a whole pixel.
        let widest = page.lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        let mut marks_start = 0;
        for line in &page.lines {
            for mark in &mut page.marks[marks_start..line.marks_end] {
                mark.pen.x += (widest - line.width) * lean;
            }
            marks_start = line.marks_end;
        }
        let (top, bottom) = match (page.lines.first(), page.lines.last()) {
            (Some(first), Some(last)) if style.trimmed => (first.baseline - capitals, last.baseline),
            _ => (0.0, page.height),
        };
        let size = Vec2::new(widest, bottom - top).max(Vec2::ZERO);
        Ok(Shaped { marks: page.marks, size, offset: Vec2::new(0.0, -top), lean, room })
    }
}

impl Typesetter<'_> {
    fn set_paragraph(
        &mut self,
        page: &mut Page,
        paragraph: &str,
        look_at: impl Fn(usize) -> usize,
        width: Option<f32>,
        most_lines: Option<usize>,
    ) {
        let (direction, levels) = if paragraph.is_ascii() {
            (Level::ltr(), Vec::new())
        } else {
            let bidi = ParagraphBidiInfo::new(paragraph, None);
            (bidi.paragraph_level, bidi.reordered_levels(0..paragraph.len()))
        };
        page.direction.get_or_insert(direction);
        let clusters = self.clusters(paragraph, |byte| levels.get(byte).copied().unwrap_or(direction), look_at);
        let Some(width) = width else { return self.set_line(page, &clusters) };

        let ellipsis = if most_lines.is_some() { self.ellipsis(direction) } else { Vec::new() };
        let hyphen =
            if paragraph.contains(SOFT_HYPHEN) { self.clusters("-", |_| direction, |_| 0) } else { Vec::new() };
        let room = Room {
            width,
            most_lines: most_lines.unwrap_or(usize::MAX),
            hyphen_width: width_of(&hyphen),
            ellipsis_width: width_of(&ellipsis),
        };
        for line in break_lines(paragraph, &clusters, &room) {
            let mut shown = clusters[line.clusters].to_vec();
            match (line.ending, shown.last()) {
                (Ending::Hyphen, Some(&Cluster { level, look, .. })) => {
                    shown.extend(self.clusters("-", |_| level, |_| look))
                }
                (Ending::Ellipsis, _) => shown.extend_from_slice(&ellipsis),
                _ => {}
            }
            self.set_line(page, &shown);
        }
    }

    fn ellipsis(&mut self, direction: Level) -> Vec<Cluster> {
        let dots = if self.fonts.face_for(&self.looks[0].fonts, "…").is_some() { "…" } else { "..." };
        self.clusters(dots, |_| direction, |_| 0)
    }

    fn set_line(&self, page: &mut Page, clusters: &[Cluster]) {
        let (above, below) = self.reach_of(clusters);
        let baseline = page.height + above;
        page.height = baseline + below;

        let levels: Vec<Level> = clusters.iter().map(|cluster| cluster.level).collect();
        let mut along = 0.0;
        let mut width = 0.0;
        for index in ParagraphBidiInfo::reorder_visual(&levels) {
            let cluster = &clusters[index];
            for mark in &self.marks[cluster.marks.clone()] {
                page.marks.push(Mark { pen: mark.pen + Vec2::new(along, 0.0), baseline, ..mark.clone() });
            }
            if cluster.advance != 0.0 {
                width = along + cluster.advance;
            }
            along += cluster.advance + cluster.spacing;
        }
        page.lines.push(SetLine { marks_end: page.marks.len(), width, baseline });
    }

    /// How far a line reaches above and below its baseline. As in CSS, a fallback font does not move the baseline.
    fn reach_of(&self, clusters: &[Cluster]) -> (f32, f32) {
        let mut above = f32::MIN;
        let mut below = f32::MIN;
        let mut include = |middle: f32, height: f32| {
            above = above.max(height * 0.5 + middle);
            below = below.max(height * 0.5 - middle);
        };
        let plain = &self.looks[0];
        let looks = clusters.iter().map(|cluster| &self.looks[cluster.look]);
        for look in looks.chain(clusters.is_empty().then_some(plain)) {
            let letters = if look.icon.is_some() { plain } else { look };
            include(letters.fonts.first().drop * letters.size, letters.size * self.style.line_height);
            if look.icon.is_some() && look.size > plain.size {
                include(plain.fonts.first().cap_height * plain.size * 0.5, look.size);
            }
        }
        (above, below)
    }
}
