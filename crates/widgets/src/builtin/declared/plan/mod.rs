//! A theme's elements, checked and ready to run: templates are filled in, and every name is an index.

mod animation;
mod binding;
mod look;
mod part;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub(super) use animation::{Animation, Curve, Offsets, Steps, Transition};
pub(super) use binding::{
    Blank, ButtonFlag, Comparison, Condition, Facet, NumberStyle, Operand, Origin, Reads, Source, Wording,
};
use hitstop_core::{Color, Path};
pub(super) use look::{FITS, Property, Setting, Shown, Track};
pub(super) use part::{
    Arrangement, Button, Cue, Cues, Face, Flow, Form, Level, Listing, Part, Pin, Placing, Root, Sort, Speech, State,
    Switch, TextFace, Tier, Watch,
};

use super::values::Declarations;
use crate::FileError;

#[derive(Default)]
pub(crate) struct Plan {
    pub(super) values: Arc<Declarations>,
    /// Each comes before all that is inside it.
    pub(super) parts: Vec<Part>,
    pub(super) roots: Vec<Root>,
    /// The theme's and the kit's, in the player's palette.
    pub(super) colors: BTreeMap<String, Color>,
    /// The kit's, for where the theme has no image or icon of that name.
    pub(super) icons: BTreeMap<String, Path>,
    /// What a string table's `[texts]` can translate, with the theme's own wording.
    pub(crate) texts: BTreeMap<String, String>,
    pub(crate) doubts: Vec<FileError>,
    /// The fonts that elements name, each with a warning for if it is not loaded.
    pub(crate) fonts: Vec<(String, FileError)>,
}

impl Plan {
    pub(crate) fn has_value(&self, name: &str) -> bool {
        self.values.index_of(name).is_some()
    }

    pub(crate) fn names_images_by_values(&self) -> bool {
        let tracks = self.parts.iter().flat_map(|part| &part.tracks).filter(|track| track.property.takes_images());
        let mut settings =
            tracks.flat_map(|track| track.usual.iter().chain(track.in_states.iter().map(|(_, own)| own)));
        settings.any(|setting| matches!(setting, Setting::Named(_)))
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.parts.iter().map(|part| &part.path)).finish()
    }
}
