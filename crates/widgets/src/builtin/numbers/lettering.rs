//! The shaped digits and words that numbers are painted with.

use hitstop_core::{Painter, Phrase, Result, Scene, Vec2};
use rustc_hash::FxHashMap;

use super::{
    look::{NumberKind, NumbersLook},
    number::{Caption, Kinds, Word},
};
use crate::{Skin, base::clipped, readout::Figures, theme::Format};

/// Free texts that stay shaped, besides those that are afloat.
const MOST_CACHED_TEXTS: usize = 256;

#[derive(Debug)]
pub(super) struct Lettering {
    /// One for each of the theme's kinds.
    digits: Vec<Digits>,
    /// By their kinds.
    texts: FxHashMap<(u16, Word), Phrase>,
    spelling: String,
}

/// A kind's figures, in each of its sizes.
#[derive(Debug)]
struct Digits {
    plain: Vec<Figures>,
    critical: Vec<Figures>,
}

impl Lettering {
    pub(super) fn new() -> Self {
        Self { digits: Vec::new(), texts: FxHashMap::default(), spelling: String::with_capacity(64) }
    }

    /// Shapes every kind's digits, and forgets the texts.
    pub(super) fn restyle(&mut self, scene: &mut Scene, skin: &Skin) -> Result<()> {
        let kinds = &skin.of::<NumbersLook>().kinds;
        let mut digits = Vec::new();
        for kind in kinds.values() {
            let plain = in_each_size(scene, skin, kind, kind.scale)?;
            let critical = in_each_size(scene, skin, kind, kind.scale * kinds.get("critical").scale)?;
            digits.push(Digits { plain, critical });
        }
        self.digits = digits;
        self.texts.clear();
        Ok(())
    }

    /// Forgets the texts if there are many more than the numbers afloat.
    pub(super) fn trim(&mut self, afloat: usize) {
        if self.texts.len() > MOST_CACHED_TEXTS + afloat {
            self.texts.clear();
        }
    }

    pub(super) fn has(&self, kind: u16, word: &Word) -> bool {
        self.texts.contains_key(&(kind, word.clone()))
    }

    pub(super) fn shape(&mut self, scene: &mut Scene, skin: &Skin, kind: u16, word: &Word) -> Result<()> {
        let text = match word {
            Word::Blocked => skin.word("blocked"),
            Word::Staggered => skin.word("staggered"),
            Word::Own(text) => text.as_ref(),
        };
        let look = skin.of::<NumbersLook>().kind(kind);
        let size = look.sizes.first().map_or(look.text.size, |&(_, size)| size) * look.scale;
        let phrase = scene.phrase(clipped(text), &skin.style(&look.text).size(size).trimmed())?;
        self.texts.insert((kind, word.clone()), phrase);
        Ok(())
    }

    #[inline]
    pub(super) fn paint(
        &mut self,
        paint: &mut Painter,
        skin: &Skin,
        look: &NumbersLook,
        caption: &Caption,
        kinds: Kinds,
    ) {
        if let Some(text) = &caption.text {
            return paint.phrases(self.texts.get(&(kinds.own, text.clone())), Vec2::ZERO);
        }
        let amount = caption.amount.round();
        let step = look.kind(kinds.own).sizes.iter().rposition(|&(from, _)| amount >= from).unwrap_or(0);
        let digits = &self.digits[usize::from(kinds.own)];
        let figures = if kinds.own == kinds.punched { &digits.plain[step] } else { &digits.critical[step] };
        let is_short = look.short_from > 0.0 && amount >= look.short_from;
        let format = if is_short { Format::Short(amount) } else { Format::Whole(amount) };
        figures.spell(&mut self.spelling, &skin.strings, &[format]);
        figures.paint(paint, &self.spelling, Vec2::ZERO);
    }
}

fn in_each_size(scene: &mut Scene, skin: &Skin, kind: &NumberKind, scale: f32) -> Result<Vec<Figures>> {
    let mut sizes: Vec<f32> = kind.sizes.iter().map(|&(_, size)| size).collect();
    if sizes.is_empty() {
        sizes.push(kind.text.size);
    }
    let style = skin.style(&kind.text);
    sizes
        .iter()
        .map(|size| Figures::new(scene, skin, &style.clone().size(size * scale), &kind.format, &["amount"]))
        .collect()
}
