//! Turns a run of one font, script and direction into glyphs, with the HarfBuzz port that glyphon brings.

use std::{ops::Range, sync::Arc};

use glyphon::{
    Weight,
    cosmic_text::{
        fontdb,
        harfrust::{self, Direction, Feature, GlyphBuffer, ShapePlan, Tag, UnicodeBuffer},
    },
};
use rustc_hash::FxHashMap;
use unicode_script::Script;

use super::face::Face;

const MOST_PLANS: usize = 256;

/// All but the font that decides how a run is shaped.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub(super) script: Script,
    pub(super) is_right_to_left: bool,
    pub(super) language: Option<Arc<str>>,
    pub(super) kerns: bool,
    pub(super) has_optional_ligatures: bool,
}

impl Manner {
    pub(super) fn plain(script: Script) -> Self {
        Self { script, is_right_to_left: false, language: None, kerns: true, has_optional_ligatures: true }
    }

    fn features(&self) -> Vec<Feature> {
        let mut left_out = Vec::new();
        if !self.kerns {
            left_out.push(b"kern");
        }
        if !self.has_optional_ligatures {
            left_out.extend([b"liga", b"clig"]);
        }
        left_out.into_iter().map(|name| Feature::new(Tag::new(name), 0, ..)).collect()
    }
}

/// A plan takes longer to make than a label takes to shape, so plans are kept.
#[derive(Default)]
pub(super) struct Shaper {
    plans: FxHashMap<(fontdb::ID, Weight, Manner), ShapePlan>,
}

impl Shaper {
    /// The glyphs from left to right, each with its cluster's place in `paragraph`. Letters join across the run's ends.
    pub(super) fn shape(&mut self, face: &Face, manner: &Manner, paragraph: &str, run: Range<usize>) -> GlyphBuffer {
        let mut buffer = UnicodeBuffer::new();
        buffer.set_pre_context(&paragraph[..run.start]);
        for (at, character) in paragraph[run.clone()].char_indices() {
            buffer.add(if character == '\t' { ' ' } else { character }, (run.start + at) as u32);
        }
        buffer.set_post_context(&paragraph[run.end..]);
        buffer.set_direction(if manner.is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        let script = harfrust::Script::from_iso15924_tag(Tag::from_u32(manner.script.as_iso15924_tag()));
        buffer.set_script(script.unwrap_or(harfrust::script::COMMON));

        if self.plans.len() >= MOST_PLANS {
            self.plans.clear();
        }
        let shaper = face.font.shaper();
        let features = manner.features();
        let plan = self.plans.entry((face.font.id(), face.weight, manner.clone())).or_insert_with(|| {
            let language = manner.language.as_ref().and_then(|tag| tag.parse().ok());
            ShapePlan::new(shaper, buffer.direction(), Some(buffer.script()), language.as_ref(), &features)
        });
        shaper.shape_with_plan(plan, buffer, &features)
    }
}
