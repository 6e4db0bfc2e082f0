//! Breaks a paragraph into lines, as CSS does with `white-space: pre-wrap` and `overflow-wrap: anywhere`.

use std::{ops::Range, sync::LazyLock};

use icu_segmenter::{LineBreakOptions, LineBreakStrictness, LineSegmenter};

use super::{
    clusters::Cluster,
    unicode::{self, SOFT_HYPHEN},
};

/// Without this, text that is given exactly its own width could wrap by rounding.
const LEEWAY: f32 = 0.01;

/// It also finds the words of Thai, Lao, Khmer and Burmese, which have no spaces.
static SEGMENTER: LazyLock<LineSegmenter> = LazyLock::new(|| {
    let mut options = LineBreakOptions::default();
    options.strictness = LineBreakStrictness::Normal;
    LineSegmenter::new_auto_with_options(options)
});

pub(super) struct Line {
    pub(super) clusters: Range<usize>,
    pub(super) ending: Ending,
}

/// What is added at the end of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Nothing,
    Hyphen,
    Ellipsis,
}

/// What a paragraph has to fit.
pub(super) struct Room {
    pub(super) width: f32,
    pub(super) most_lines: usize,
    pub(super) hyphen_width: f32,
    pub(super) ellipsis_width: f32,
}

pub(super) fn width_of(clusters: &[Cluster]) -> f32 {
    let whole: f32 = clusters.iter().map(|cluster| cluster.advance + cluster.spacing).sum();
    whole - clusters.last().map_or(0.0, |last| last.spacing)
}

/// Gives at least one line.
pub(super) fn break_lines(paragraph: &str, clusters: &[Cluster], room: &Room) -> Vec<Line> {
    let limit = room.width + LEEWAY;
    if width_of(clusters) <= limit {
        return vec![Line { clusters: 0..clusters.len(), ending: Ending::Nothing }];
    }
    let opportunities: Vec<usize> = SEGMENTER.segment_str(paragraph).collect();
    let hangs = |cluster: &Cluster| paragraph[cluster.bytes.clone()].chars().all(unicode::hangs);
    let without_spaces = |mut line: Range<usize>| {
        while clusters[line.clone()].last().is_some_and(hangs) {
            line.end -= 1;
        }
        line
    };

    let mut lines = Vec::new();
    let mut start = 0;
    while start < clusters.len() {
        let mut width = 0.0;
        let mut end = start;
        let mut best = None;
        for cluster in &clusters[start..] {
            if width + cluster.advance > limit && end > start && cluster.advance > 0.0 && !hangs(cluster) {
                break;
            }
            width += cluster.advance + cluster.spacing;
            end += 1;
            if opportunities.binary_search(&cluster.bytes.end).is_err() {
                continue;
            }
            if !paragraph[..cluster.bytes.end].ends_with(SOFT_HYPHEN) {
                best = Some((end, Ending::Nothing));
            } else if width + room.hyphen_width <= limit {
                best = Some((end, Ending::Hyphen));
            }
        }

        let mut ending = Ending::Nothing;
        if end < clusters.len() && lines.len() + 1 == room.most_lines {
            while end > start && width + room.ellipsis_width > limit {
                end -= 1;
                width -= clusters[end].advance + clusters[end].spacing;
            }
            lines.push(Line { clusters: without_spaces(start..end), ending: Ending::Ellipsis });
            break;
        }
        if end < clusters.len()
            && let Some(best) = best
        {
            (end, ending) = best;
        }
        lines.push(Line { clusters: without_spaces(start..end), ending });
        start = end;
    }
    lines
}
