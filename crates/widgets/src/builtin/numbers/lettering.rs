//! The shaped digits and words that numbers are painted with.

use hitstop_core::{Color, Painter, Phrase, Rect, Result, Scene, Shape, Vec2};
use rustc_hash::FxHashMap;

use super::{
    look::{NumberKind, NumbersLook},
    number::{Caption, Style, Word},
};
use crate::{Skin, base::clipped, readout::Figures, wording::Format};

/// Free texts that stay shaped, besides those that are afloat.
const MOST_CACHED_TEXTS: usize = 256;
/// The dark edge of the line under a total.
const LINE_EDGE: f32 = 1.5;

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

    /// Forgets the texts if there are many more than the numbers afloat, and says whether it has.
    pub(super) fn trim(&mut self, afloat: usize) -> bool {
        let has_too_many = self.texts.len() > MOST_CACHED_TEXTS + afloat;
        if has_too_many {
            self.texts.clear();
        }
        has_too_many
    }

    pub(super) fn shape(&mut self, scene: &mut Scene, skin: &Skin, kind: u16, word: &Word) -> Result<()> {
        let text = match word {
            Word::Blocked => skin.say("blocked", &[]),
            Word::Staggered => skin.say("staggered", &[]),
            Word::Own(text) => clipped(text).into(),
        };
        let look = skin.of::<NumbersLook>().kind(kind);
        let size = look.sizes.first().map_or(look.text.size, |&(_, size)| size) * look.scale;
        let phrase = scene.phrase_of(&skin.text(&text, &skin.style(&look.text).size(size).trimmed())?)?;
        self.texts.insert((kind, word.clone()), phrase);
        Ok(())
    }

    /// Shapes a text that has not been seen before.
    pub(super) fn prepare(&mut self, scene: &mut Scene, skin: &Skin, style: Style, caption: &Caption) -> Result<()> {
        match &caption.text {
            Some(word) if !self.texts.contains_key(&(style.kind, word.clone())) => {
                self.shape(scene, skin, style.kind, word)
            }
            _ => Ok(()),
        }
    }

    /// Gives the size of its letters.
    #[inline]
    pub(super) fn paint(&mut self, paint: &mut Painter, skin: &Skin, caption: &Caption, style: Style) -> Vec2 {
        if let Some(text) = &caption.text {
            let phrase = self.texts.get(&(style.kind, text.clone()));
            paint.phrases(phrase, Vec2::ZERO);
            return phrase.map_or(Vec2::ZERO, Phrase::size);
        }
        let figures = spell(&self.digits, &mut self.spelling, skin, caption, style);
        figures.paint(paint, &self.spelling, Vec2::ZERO);
        figures.size(&self.spelling)
    }

    /// Of its letters, with their outline.
    pub(super) fn size(&mut self, skin: &Skin, caption: &Caption, style: Style) -> Vec2 {
        let letters = match &caption.text {
            Some(text) => self.texts.get(&(style.kind, text.clone())).map_or(Vec2::ZERO, Phrase::size),
            None => spell(&self.digits, &mut self.spelling, skin, caption, style).size(&self.spelling),
        };
        letters + skin.of::<NumbersLook>().kind(style.kind).text.stroke
    }
}

/// What the line under a running total adds to its height.
pub(super) fn underline_height(look: &NumbersLook) -> f32 {
    if look.total_line > 0.0 { look.total_line + LINE_EDGE * 2.0 } else { 0.0 }
}

/// Marks a running total, so that it does not read as one huge blow. `letters` is the size of its figures.
pub(super) fn underline(paint: &mut Painter, skin: &Skin, style: Style, letters: Vec2) {
    let look = skin.of::<NumbersLook>();
    let text = &look.kind(style.kind).text;
    let line = Rect::new([letters.x * -0.5, letters.y * 0.5 + text.stroke * 0.5], [letters.x, underline_height(look)]);
    paint.shape(&Shape::new(text.color.color()).border(LINE_EDGE, Color::BLACK), line);
}

/// Spells an amount, and gives the figures of its size.
#[inline]
fn spell<'a>(digits: &'a [Digits], spelling: &mut String, skin: &Skin, caption: &Caption, style: Style) -> &'a Figures {
    let look = skin.of::<NumbersLook>();
    // A hit that does any damage does not read as 0.
    let amount = caption.amount.round().max(f64::from(caption.amount > 0.0));
    let step = look.kind(style.kind).sizes.iter().rposition(|&(from, _)| amount * caption.weight >= from).unwrap_or(0);
    let digits = &digits[usize::from(style.kind)];
    let figures = if style.kind == style.punched { &digits.plain[step] } else { &digits.critical[step] };
    let is_short = look.short_from > 0.0 && amount >= look.short_from;
    figures.spell(spelling, &skin.strings, &[if is_short { Format::Short(amount) } else { Format::Whole(amount) }]);
    figures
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
