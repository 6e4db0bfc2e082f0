use std::sync::Arc;

use glam::Vec2;

use crate::{
    Align, Color, Fill, Result,
    error::within,
    geometry::{clamp_or, length},
    limits,
};

/// How text looks. Clones are cheap.
///
/// **Reading** text is hinted and sharp at small sizes. **Display** text is drawn from distance fields: it stays sharp
/// at any scale and angle, and takes effects. Adding an effect or a gradient makes a style a display style. An outline
/// and a blur together reach at most 0.31 of the font size, and are narrowed to that.
///
/// ```
/// use hitstop_core::{Color, TextStyle};
/// let label = TextStyle::reading("Rajdhani", 14.0).color(Color::hex(0xCCCCCC));
/// let score = TextStyle::display("Orbitron, Oswald", 48.0).weight(900).outline(2.0, Color::BLACK).digit_cells();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    pub(crate) families: Arc<str>,
    pub(crate) size: f32,
    pub(crate) weight: u16,
    pub(crate) fill: Fill,
    pub(crate) letter_spacing: f32,
    pub(crate) line_height: f32,
    pub(crate) is_display: bool,
    pub(crate) digit_cells: bool,
    pub(crate) trimmed: bool,
    pub(crate) outline: (f32, Color),
    pub(crate) shadow: Option<Halo>,
    pub(crate) glow: Option<Halo>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Halo {
    pub(crate) offset: Vec2,
    pub(crate) blur: f32,
    pub(crate) spread: f32,
    pub(crate) color: Color,
}

fn font_size(size: f32) -> f32 {
    clamp_or(size, 1.0, 2048.0, 1.0)
}

impl TextStyle {
    /// White reading text. `families` is a list such as `"Oswald, Noto Sans"`: each character takes the first that has
    /// it, then any other loaded font. The size is clamped to 1–2048.
    pub fn reading(families: &str, size: f32) -> Self {
        Self {
            families: families.into(),
            size: font_size(size),
            weight: 400,
            fill: Color::WHITE.into(),
            letter_spacing: 0.0,
            line_height: 1.25,
            is_display: false,
            digit_cells: false,
            trimmed: false,
            outline: (0.0, Color::CLEAR),
            shadow: None,
            glow: None,
        }
    }

    /// White display text, with families and size as for [`reading`](Self::reading).
    pub fn display(families: &str, size: f32) -> Self {
        Self { is_display: true, ..Self::reading(families, size) }
    }

    /// Changes the size.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size: font_size(size), ..self }
    }

    /// From 100 to 900, with 700 for bold. The family's nearest weight is used.
    #[must_use]
    pub fn weight(self, weight: u16) -> Self {
        Self { weight, ..self }
    }

    /// The colour of the letters, or a gradient over the whole text.
    #[must_use]
    pub fn color(self, fill: impl Into<Fill>) -> Self {
        let fill = fill.into();
        Self { is_display: self.is_display || fill != fill.ends[0].into(), fill, ..self }
    }

    /// Extra room after each letter, in units.
    #[must_use]
    pub fn letter_spacing(self, spacing: f32) -> Self {
        Self { letter_spacing: clamp_or(spacing, -1024.0, 1024.0, 0.0), ..self }
    }

    /// The distance between lines as a multiple of the size, clamped to 0.5–10. It starts at 1.25.
    #[must_use]
    pub fn line_height(self, multiple: f32) -> Self {
        Self { line_height: clamp_or(multiple, 0.5, 10.0, 1.25), ..self }
    }

    /// Gives every digit the width of the widest, so that a counter does not jitter.
    #[must_use]
    pub fn digit_cells(self) -> Self {
        Self { digit_cells: true, ..self }
    }

    /// Makes the text's box run from the top of its capitals to its last baseline, so that it centres as it looks.
    #[must_use]
    pub fn trimmed(self) -> Self {
        Self { trimmed: true, ..self }
    }

    /// An outline that reaches this far outside the letters.
    #[must_use]
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: (length(width), color), is_display: true, ..self }
    }

    /// A soft copy under the letters.
    #[must_use]
    pub fn shadow(self, offset: impl Into<Vec2>, blur: f32, color: Color) -> Self {
        let offset = offset.into().map(|along| clamp_or(along, -1e4, 1e4, 0.0));
        let shadow = (color.alpha() > 0).then_some(Halo { offset, blur: length(blur), spread: 0.0, color });
        Self { shadow, is_display: true, ..self }
    }

    /// Makes the [shadow](Self::shadow) that it already has this much larger all round. With little offset and blur, that
    /// is a second outline.
    #[must_use]
    pub fn shadow_spread(self, spread: f32) -> Self {
        Self { shadow: self.shadow.map(|shadow| Halo { spread: length(spread), ..shadow }), ..self }
    }

    /// A halo that reaches this far past the letters and their outline.
    #[must_use]
    pub fn glow(self, reach: f32, color: Color) -> Self {
        let glow = (color.alpha() > 0 && reach > 0.0).then_some(Halo {
            offset: Vec2::ZERO,
            blur: length(reach),
            spread: 0.0,
            color,
        });
        Self { glow, is_display: true, ..self }
    }
}

/// How a stretch of a [`Text`] differs from the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub(crate) color: Option<Color>,
    pub(crate) weight: Option<u16>,
    pub(crate) size: Option<f32>,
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

    pub(crate) fn check_length(string: &str) -> Result<()> {
        within(string.len(), limits::TEXT_BYTES, "bytes in a text")
    }
}
