//! Numbers that change without shaping or allocating: each digit and each fixed word is shaped once.

use hitstop_core::{NodeId, Painter, Phrase, Pool, Pose, Result, Scene, TextStyle, Vec2};

use crate::{
    Skin, Strings,
    theme::{Format, pieces},
    widget::Slot,
};

/// Stands for a template's nth fixed stretch, in a spelling.
const FIRST_WORD: u32 = 0xF_0000;

/// A template such as `DMG: {percent}%`, shaped in one style.
#[derive(Debug)]
pub(crate) struct Figures {
    /// The ten digits come first.
    phrases: Vec<(char, Phrase)>,
    /// Each fixed stretch, and the index of the value after it.
    pattern: Vec<(Option<char>, Option<usize>)>,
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
        let marks = ('0'..='9').chain(skin.strings.number_marks(skin.look.numbers.short_from > 0.0));
        let mut phrases: Vec<_> = marks
            .map(|mark| Ok((mark, scene.phrase(mark.encode_utf8(&mut [0; 4]), &style)?)))
            .collect::<Result<_>>()?;
        let mut pattern = Vec::new();
        for (stand_in, (word, name)) in (FIRST_WORD..).map(char::from_u32).zip(pieces(template)) {
            let stand_in = stand_in.filter(|_| !word.is_empty());
            if let Some(stand_in) = stand_in {
                phrases.push((stand_in, scene.phrase(word, &style)?));
            }
            pattern.push((
                stand_in,
                name.and_then(|name| names.iter().position(|known| known.eq_ignore_ascii_case(name))),
            ));
        }
        Ok(Self { phrases, pattern })
    }

    /// Replaces `spelling` with what [`paint`](Self::paint) takes.
    #[inline]
    pub(crate) fn spell(&self, spelling: &mut String, strings: &Strings, values: &[Format]) {
        spelling.clear();
        for &(word, value) in &self.pattern {
            spelling.extend(word);
            value.and_then(|index| values.get(index)).inspect(|&&value| strings.write(spelling, value));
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
        let (node, room) = (scene.add(parent, Pool)?.visible(false).id(), || String::with_capacity(64));
        Ok(Self { node, size: Vec2::ZERO, slot: Slot::default(), shown: room(), next: room() })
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
