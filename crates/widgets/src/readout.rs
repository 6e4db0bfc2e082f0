//! Numbers that change without shaping or allocating: each digit and each fixed word is shaped once.

use hitstop_core::{NodeId, Painter, Phrase, Pool, Pose, Result, Scene, TextStyle, Vec2};

use crate::{
    RichText, Skin, Strings,
    base::Slot,
    builtin::NumbersLook,
    theme::look::TextLook,
    wording::{Format, Plurals, Selector, Stretch, choose, has_right_to_left, stretches},
};

/// In a spelling, characters from here on stand for fixed words.
const FIRST_WORD: u32 = 0xF_0000;

/// A template such as `DMG: {percent}%`, shaped in one style.
#[derive(Debug)]
pub(crate) struct Figures {
    /// The ten digits come first.
    phrases: Vec<(char, Phrase)>,
    plurals: Vec<Plural>,
    /// One for each wording, from left to right.
    patterns: Vec<Vec<Piece>>,
    /// One for each short form, if the theme uses them.
    units: Vec<Unit>,
}

#[derive(Clone, Copy, Debug)]
enum Piece {
    /// By what stands for it.
    Word(char),
    /// An index into the values.
    Value(usize),
}

#[derive(Debug)]
struct Plural {
    value: Option<usize>,
    selectors: Vec<Selector>,
}

#[derive(Clone, Copy, Debug)]
struct Unit {
    stand_in: char,
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    RightOfDigits,
    LeftOfDigits,
    /// So that a sign stays beside its digits.
    LeftOfAll,
}

impl Figures {
    /// `names` gives the order in which values are passed.
    pub(crate) fn new(
        scene: &mut Scene,
        skin: &Skin,
        style: &TextStyle,
        template: &str,
        names: &[&str],
    ) -> Result<Self> {
        let style = style.clone().trimmed();
        let numerals = &skin.strings.numerals;
        let mut phrases = Vec::new();
        for mark in numerals.digits.into_iter().chain(numerals.decimal.chars()).chain(numerals.group.chars()) {
            phrases.push((mark, scene.phrase(mark.encode_utf8(&mut [0; 4]), &style)?));
        }
        let mut add_word = |word: &RichText| -> Result<char> {
            let stand_in = char::from_u32(FIRST_WORD + phrases.len() as u32).unwrap_or_default();
            phrases.push((stand_in, scene.phrase_of(&skin.text(word, &style)?)?));
            Ok(stand_in)
        };

        let index_of = |name: &str| names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let cut = Plurals::of(template);
        let mut patterns = Vec::new();
        for index in 0..cut.wordings() {
            let wording = cut.wording(index);
            let mut pattern = Vec::new();
            for stretch in stretches(&wording, skin.strings.runs_right_to_left(&wording), numerals.digits[0]) {
                match stretch {
                    Stretch::Words(words) => pattern.push(Piece::Word(add_word(&words)?)),
                    Stretch::Value(name) => pattern.extend(index_of(name).map(Piece::Value)),
                }
            }
            patterns.push(pattern);
        }
        let mut units = Vec::new();
        for (_, unit) in numerals.short.iter().filter(|_| skin.of::<NumbersLook>().short_from > 0.0) {
            let side = match [unit.as_str(), template].map(|words| skin.strings.runs_right_to_left(words)) {
                [false, _] => Side::RightOfDigits,
                [true, true] => Side::LeftOfDigits,
                [true, false] => Side::LeftOfAll,
            };
            // In a table that is not in reading order, a short form's letters are written as they are seen.
            let as_seen = if has_right_to_left(unit) && side == Side::RightOfDigits { "\u{202D}" } else { "" };
            units.push(Unit { stand_in: add_word(&RichText::from(as_seen).text(unit))?, side });
        }
        let plurals =
            cut.blocks.into_iter().map(|block| Plural { value: index_of(block.name), selectors: block.selectors });
        Ok(Self { phrases, plurals: plurals.collect(), patterns, units })
    }

    /// Replaces `spelling` with what [`paint`](Self::paint) takes.
    #[inline]
    pub(crate) fn spell(&self, spelling: &mut String, strings: &Strings, values: &[Format]) {
        let numerals = &strings.numerals;
        let counts = self.plurals.iter().map(|plural| {
            let value = plural.value.and_then(|index| values.get(index));
            (&*plural.selectors, value.map(|&value| numerals.operands(value)))
        });
        spelling.clear();
        for &piece in &self.patterns[choose(&numerals.plurals, counts)] {
            match piece {
                Piece::Word(stand_in) => spelling.push(stand_in),
                Piece::Value(index) => {
                    let start = spelling.len();
                    let unit = values.get(index).and_then(|&value| numerals.write(spelling, value));
                    if let Some(unit) = unit.and_then(|index| self.units.get(index)) {
                        let at = match unit.side {
                            Side::RightOfDigits => spelling.len(),
                            Side::LeftOfDigits => start,
                            Side::LeftOfAll => 0,
                        };
                        spelling.insert(at, unit.stand_in);
                    }
                }
            }
        }
    }

    #[inline]
    pub(crate) fn paint(&self, paint: &mut Painter, spelling: &str, center: Vec2) {
        paint.phrases(self.phrases_of(spelling), center);
    }

    pub(crate) fn size(&self, spelling: &str) -> Vec2 {
        self.phrases_of(spelling)
            .fold(Vec2::ZERO, |size, phrase| Vec2::new(size.x + phrase.advance(), size.y.max(phrase.size().y)))
    }

    #[inline]
    fn phrases_of<'a>(&'a self, spelling: &'a str) -> impl Iterator<Item = &'a Phrase> + Clone {
        spelling.chars().filter_map(|wanted| match wanted.to_digit(10) {
            Some(digit) if self.phrases[0].0 == '0' => Some(&self.phrases[digit as usize].1),
            _ => self.phrases.iter().find(|(mark, _)| *mark == wanted).map(|(_, phrase)| phrase),
        })
    }
}

/// A node that shows [`Figures`]. It is as large as they are, and hidden while it has no values.
#[derive(Debug)]
pub(crate) struct Readout {
    pub(crate) node: NodeId,
    pub(crate) size: Vec2,
    slot: Slot,
    shown: String,
    next: String,
}

impl Readout {
    pub(crate) fn new(scene: &mut Scene, parent: NodeId) -> Result<Self> {
        Ok(Self {
            node: scene.add(parent, Pool)?.visible(false).id(),
            size: Vec2::ZERO,
            slot: Slot::default(),
            shown: String::with_capacity(64),
            next: String::with_capacity(64),
        })
    }

    /// Makes the next [`show`](Self::show) paint, as it must when the figures are others.
    pub(crate) fn forget(&mut self) {
        self.shown.clear();
    }

    pub(crate) fn show(
        &mut self,
        scene: &mut Scene,
        figures: &Figures,
        strings: &Strings,
        values: &[Format],
    ) -> Result<()> {
        figures.spell(&mut self.next, strings, values);
        if values.is_empty() {
            self.next.clear();
        }
        if self.next != self.shown {
            std::mem::swap(&mut self.next, &mut self.shown);
            self.size = figures.size(&self.shown);
            let draw = |paint: &mut Painter| figures.paint(paint, &self.shown, self.size * 0.5);
            self.slot.show(&mut scene.pool(self.node)?, Pose::at(Vec2::ZERO), true, draw)?;
        }
        scene.edit(self.node)?.visible(!values.is_empty()).size(self.size);
        Ok(())
    }
}

/// A [`Readout`] of one template, in one style.
#[derive(Debug)]
pub(crate) struct TextReadout {
    readout: Readout,
    figures: Figures,
}

impl TextReadout {
    /// `names` gives the order in which values are passed.
    pub(crate) fn new(
        scene: &mut Scene,
        parent: NodeId,
        skin: &Skin,
        look: &TextLook,
        template: &str,
        names: &[&str],
    ) -> Result<Self> {
        let readout = Readout::new(scene, parent)?;
        Ok(Self { readout, figures: Figures::new(scene, skin, &skin.style(look), template, names)? })
    }

    pub(crate) fn node(&self) -> NodeId {
        self.readout.node
    }

    pub(crate) fn size(&self) -> Vec2 {
        self.readout.size
    }

    /// With no values it hides.
    pub(crate) fn show(&mut self, scene: &mut Scene, skin: &Skin, values: &[Format]) -> Result<()> {
        self.readout.show(scene, &self.figures, &skin.strings, values)
    }
}
