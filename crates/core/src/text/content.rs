//! A string with its spans and icons.

use super::{TextStyle, style::font_size};
use crate::{Align, Color, Content, Result, content::Kind, error::within, limits};

/// How a stretch of a [`Text`] differs from the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub(crate) color: Option<Color>,
    pub(crate) weight: Option<u16>,
    pub(crate) size: Option<f32>,
    /// What stands in the place of its one character.
    pub(crate) icon: Option<Box<Kind>>,
}

impl Span {
    /// No difference yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Its own colour.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Its own weight.
    #[must_use]
    pub fn weight(self, weight: u16) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Its own size.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(font_size(size)), ..self }
    }
}

/// A string and its style. The string is never read as markup. A node with no size of its own takes the text's.
///
/// ```
/// use hitstop_core::{Color, Span, Text, TextStyle};
/// let style = TextStyle::reading("Rajdhani", 16.0);
/// let line = Text::new("Deals ", &style).span("40", Span::new().color(Color::hex(0xFF8800))).span(" damage.", Span::new()).wrap();
/// assert_eq!(line.as_str(), "Deals 40 damage.");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub(crate) string: String,
    /// Where each span starts. What comes before the first has the plain style.
    pub(crate) spans: Vec<(usize, Span)>,
    pub(crate) style: TextStyle,
    pub(crate) align: Align,
    pub(crate) wraps: bool,
    pub(crate) most_lines: Option<usize>,
}

impl Text {
    /// Text that breaks only at its own line ends.
    pub fn new(string: impl Into<String>, style: &TextStyle) -> Self {
        let style = style.clone();
        Self { string: string.into(), spans: Vec::new(), style, align: Align::Start, wraps: false, most_lines: None }
    }

    /// Appends a stretch with its own look.
    #[must_use]
    pub fn span(mut self, string: &str, span: Span) -> Self {
        self.spans.push((self.string.len(), span));
        self.string.push_str(string);
        self
    }

    /// Appends a picture, figure or shape, which wraps and aligns as a word does. It is as high as the span's size, or
    /// else the text's, and is centred on the capitals. It keeps its own colours, and takes no outline or glow. In
    /// the string it is U+FFFC. Any other content leaves a gap.
    ///
    /// ```
    /// use hitstop_core::{Color, Shape, Span, Text, TextStyle};
    /// let mana = Shape::circle(Color::hex(0x00AAFF));
    /// let cost = Text::new("Costs 30 ", &TextStyle::reading("Rajdhani", 16.0)).icon(mana, Span::new());
    /// ```
    #[must_use]
    pub fn icon(self, icon: impl Into<Content>, span: Span) -> Self {
        self.span("\u{FFFC}", Span { icon: Some(Box::new(icon.into().0)), ..span })
    }

    /// Places the lines across the node. The start of right-to-left text is on the right.
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines to fit the node's width.
    #[must_use]
    pub fn wrap(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Wraps, and ends with an ellipsis what does not fit in this many lines of a paragraph.
    #[must_use]
    pub fn ellipsis(self, lines: usize) -> Self {
        Self { wraps: true, most_lines: Some(lines.max(1)), ..self }
    }

    /// The whole string.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Whether the other has the same letters in the same places.
    pub(crate) fn is_set_like(&self, other: &Self) -> bool {
        let Self { string, spans, style, align, wraps, most_lines } = other;
        let recolored = || TextStyle {
            fill: style.fill.clone(),
            outline: (self.style.outline.0, style.outline.1),
            ..self.style.clone()
        };
        (&self.string, &self.spans, &self.align, &self.wraps, &self.most_lines)
            == (string, spans, align, wraps, most_lines)
            && recolored() == *style
    }

    pub(crate) fn has_icons(&self) -> bool {
        self.spans.iter().any(|(_, span)| span.icon.is_some())
    }

    pub(crate) fn check_length(string: &str) -> Result<()> {
        within(string.len(), limits::TEXT_BYTES, "bytes in a text")
    }
}
