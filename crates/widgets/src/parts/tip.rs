use std::sync::Arc;

use hitstop_core::{Color, NodeId, Rect};
use hitstop_feel::{Millis, Seed};

use crate::base::clipped;

const MOST_LINES: usize = 24;

/// What a [`Tooltip`](super::Tooltip) says. A clone allocates nothing.
///
/// One that an [element](crate::Element::tooltip) gives can also say where and when it opens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tip {
    words: Arc<Words>,
    subject: Option<u64>,
    place: Option<Rect>,
    wait: Option<Millis>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Words {
    title: String,
    lines: Vec<(String, Option<Color>)>,
}

impl Tip {
    /// A title alone.
    pub fn new(title: &str) -> Self {
        let words = Arc::new(Words { title: clipped(title).into(), lines: Vec::new() });
        Self { words, subject: None, place: None, wait: None }
    }

    /// Adds a line, in the theme's colour or its own. Empty lines, and any past 24, are left out.
    #[must_use]
    pub fn line(mut self, text: &str, color: impl Into<Option<Color>>) -> Self {
        if !text.is_empty() && self.words.lines.len() < MOST_LINES {
            Arc::make_mut(&mut self.words).lines.push((clipped(text).into(), color.into()));
        }
        self
    }

    /// Names what it is about, for an element with several things in one node. While the subject stays the same, the
    /// tooltip stays open and its words may change. By default the subject is the node.
    #[must_use]
    pub fn about(self, subject: u64) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Opens it beside this rectangle of the canvas, and not beside the node.
    #[must_use]
    pub fn beside(self, place: Rect) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Opens it after this long, and not after the theme's `tooltip.delay_ms`.
    #[must_use]
    pub fn delay(self, wait: Millis) -> Self {
        Self { wait: Some(wait), ..self }
    }

    /// Its title.
    pub fn title(&self) -> &str {
        &self.words.title
    }

    /// Its lines, each with its own colour if it has one.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<Color>)> {
        self.words.lines.iter().map(|(line, color)| (line.as_str(), *color))
    }

    /// What it is [about](Self::about).
    pub fn subject(&self) -> Option<u64> {
        self.subject
    }

    /// What it opens [beside](Self::beside).
    pub fn place(&self) -> Option<Rect> {
        self.place
    }

    /// Its [delay](Self::delay).
    pub fn wait(&self) -> Option<Millis> {
        self.wait
    }

    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.words, &other.words) || self.words == other.words
    }

    /// With a place, and with a subject that no other element's tip has.
    pub(crate) fn completed(self, element: u64, node: NodeId, bounds: Rect) -> Self {
        let subject = Seed(element).with(self.subject.unwrap_or(node.to_bits()));
        Self { subject: Some(subject.0), place: self.place.or(Some(bounds)), ..self }
    }
}
