//! Numbers that change without shaping or allocating: each digit and each fixed word is shaped once.

use hitstop_core::{NodeId, Painter, Phrase, Pool, Pose, Result, Scene, TextStyle, Vec2};

use crate::{
    Skin, Strings,
    base::Slot,
    builtin::NumbersLook,
    theme::{Format, look::TextLook, pieces},
};

/// Stands for a template's nth fixed stretch, in a spelling.
const FIRST_WORD: u32 = 0xF_0000;

/// A template such as `DMG: {percent}%`, shaped in one style.
#[derive(Debug)]
pub(crate) struct Figures {
    /// The ten digits come first.
    phrases: Vec<(char, Phrase)>,
    pattern: Vec<Piece>,
}

/// A fixed stretch of a template, and the value after it.
#[derive(Clone, Copy, Debug)]
struct Piece {
    stand_in: Option<char>,
    /// An index into the values.
    value: Option<usize>,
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
        let marks = ('0'..='9').chain(skin.strings.number_marks(skin.of::<NumbersLook>().short_from > 0.0));
        let mut phrases: Vec<_> = marks
            .map(|mark| Ok((mark, scene.phrase(mark.encode_utf8(&mut [0; 4]), &style)?)))
            .collect::<Result<_>>()?;
        let mut pattern = Vec::new();
        for (stand_in, (word, name)) in (FIRST_WORD..).map(char::from_u32).zip(pieces(template)) {
            let stand_in = stand_in.filter(|_| !word.is_empty());
            if let Some(stand_in) = stand_in {
                phrases.push((stand_in, scene.phrase(word, &style)?));
            }
            let value = name.and_then(|name| names.iter().position(|known| known.eq_ignore_ascii_case(name)));
            pattern.push(Piece { stand_in, value });
        }
        Ok(Self { phrases, pattern })
    }

    /// Replaces `spelling` with what [`paint`](Self::paint) takes.
    #[inline]
    pub(crate) fn spell(&self, spelling: &mut String, strings: &Strings, values: &[Format]) {
        spelling.clear();
        for piece in &self.pattern {
            spelling.extend(piece.stand_in);
            if let Some(&value) = piece.value.and_then(|index| values.get(index)) {
                strings.write(spelling, value);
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
            Some(digit) => Some(&self.phrases[digit as usize].1),
            None => self.phrases.iter().find(|(mark, _)| *mark == wanted).map(|(_, phrase)| phrase),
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

/// A [`Readout`] of one of the string table's templates, in one style.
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
        word: &'static str,
        names: &[&str],
    ) -> Result<Self> {
        let readout = Readout::new(scene, parent)?;
        Ok(Self { readout, figures: Figures::new(scene, skin, &skin.style(look), skin.word(word), names)? })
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
