use std::{fmt, panic::RefUnwindSafe, sync::Arc};

use hitstop_core::{Color, NodeId, Rect, Result, Scene};
use hitstop_feel::{Millis, Seed};

use crate::{RichText, Skin};

const MOST_LINES: usize = 24;

/// What a [`Tooltip`](super::Tooltip) says. A clone allocates nothing.
///
/// One that an [element](crate::Element::tooltip) gives can also say where and when it opens.
///
/// ```
/// use hitstop_widgets::{RichText, hitstop_core::{Color, Shape}, parts::Tip};
///
/// let tip = Tip::new("Emberbrand")
///     .title_color(Color::hex(0xFF8000))
///     .rich_line(RichText::from("Deals ").colored("40 ", Color::hex(0xFF4444)).icon("flame"), None)
///     .nodes(0, |scene, row, _| {
///         scene.add(row, Shape::new(Color::hex(0x40C040)))?.size([120.0, 4.0]);
///         Ok(())
///     });
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tip {
    words: Arc<Words>,
    subject: Option<u64>,
    place: Option<Rect>,
    wait: Option<Millis>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Words {
    title: RichText,
    title_color: Option<Color>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    Line { text: RichText, color: Option<Color> },
    Nodes(OwnNodes),
}

type Build = dyn Fn(&mut Scene, NodeId, &Skin) -> Result<()> + Send + Sync + RefUnwindSafe;

/// Two of one revision are taken to build the same.
#[derive(Clone)]
pub(super) struct OwnNodes {
    revision: u64,
    pub(super) build: Arc<Build>,
}

impl PartialEq for OwnNodes {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl fmt::Debug for OwnNodes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("OwnNodes").field("revision", &self.revision).finish_non_exhaustive()
    }
}

impl Tip {
    /// A title alone.
    pub fn new(title: &str) -> Self {
        Self::rich(title.into())
    }

    /// A title alone, with icons and colours.
    pub fn rich(title: RichText) -> Self {
        Self { words: Arc::new(Words { title: title.clipped(), ..Words::default() }), ..Self::default() }
    }

    /// Gives the title its own colour, such as an item's rarity.
    #[must_use]
    pub fn title_color(mut self, color: Color) -> Self {
        Arc::make_mut(&mut self.words).title_color = Some(color);
        self
    }

    /// Adds a line, in the theme's colour or its own. Empty lines, and any past 24, are left out.
    #[must_use]
    pub fn line(self, text: &str, color: impl Into<Option<Color>>) -> Self {
        self.rich_line(text.into(), color)
    }

    /// Adds a [`line`](Self::line) with icons and colours.
    #[must_use]
    pub fn rich_line(self, text: RichText, color: impl Into<Option<Color>>) -> Self {
        if text.plain().is_empty() { self } else { self.with(Row::Line { text: text.clipped(), color: color.into() }) }
    }

    /// Adds a line of the game's own nodes. `build` is given a parent, which is laid out as a row. It is called when the
    /// tooltip is made, and again if its words, its skin or `revision` change. The tooltip removes the nodes.
    #[must_use]
    pub fn nodes(
        self,
        revision: u64,
        build: impl Fn(&mut Scene, NodeId, &Skin) -> Result<()> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.with(Row::Nodes(OwnNodes { revision, build: Arc::new(build) }))
    }

    /// Names what it is about, for an element with several things in one node. While the subject stays the same, the
    /// tooltip stays open and its words may change. By default the subject is the node.
    #[must_use]
    pub fn with_subject(self, subject: u64) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Opens it beside this rectangle of the canvas, and not beside the node.
    #[must_use]
    pub fn with_place(self, place: Rect) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Opens it after this long, and not after the theme's `tooltip.delay_ms`.
    #[must_use]
    pub fn with_delay(self, wait: Millis) -> Self {
        Self { wait: Some(wait), ..self }
    }

    /// Its title.
    pub fn title(&self) -> &str {
        self.words.title.plain()
    }

    /// Its lines, each with its own colour if it has one.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<Color>)> {
        self.words.rows.iter().filter_map(|row| match row {
            Row::Line { text, color } => Some((text.plain(), *color)),
            Row::Nodes(_) => None,
        })
    }

    /// What it is [about](Self::with_subject).
    pub fn subject(&self) -> Option<u64> {
        self.subject
    }

    /// What it opens [beside](Self::with_place).
    pub fn place(&self) -> Option<Rect> {
        self.place
    }

    /// Its [delay](Self::with_delay).
    pub fn delay(&self) -> Option<Millis> {
        self.wait
    }

    pub(super) fn heading(&self) -> (&RichText, Option<Color>) {
        (&self.words.title, self.words.title_color)
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.words.rows
    }

    fn with(mut self, row: Row) -> Self {
        if self.words.rows.len() < MOST_LINES {
            Arc::make_mut(&mut self.words).rows.push(row);
        }
        self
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
