use hitstop_core::{Color, Figure, FillRule, Join, Result, Span, Stroke, Text, TextStyle};

use crate::{
    Art, Skin,
    base::clipped,
    theme::{Set, look::Icon},
};

const MOST_RUNS: usize = 512;
/// The side of the sheet that a theme's icons are drawn on.
const ICON_SHEET: f32 = 24.0;

/// Words with colours, weights and icons, in no style yet. [`Strings::rich`](crate::Strings::rich) makes one from a
/// template, and [`Skin::text`] makes it content for a node. A string that is put in it is never read as markup.
///
/// ```
/// use hitstop_widgets::{RichText, hitstop_core::Color};
/// let cost = RichText::from("Costs ").colored("30 ", Color::hex(0x00AAFF)).icon("drop");
/// assert_eq!(cost.plain(), "Costs 30 drop");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText {
    plain: String,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    /// In `plain`. It starts where the one before ends.
    end: usize,
    emphasis: Emphasis,
    is_icon: bool,
}

/// How a stretch differs from its style.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Emphasis {
    pub(crate) color: Option<Color>,
    pub(crate) weight: Option<u16>,
}

impl From<&str> for RichText {
    fn from(text: &str) -> Self {
        Self::default().text(text)
    }
}

impl RichText {
    /// Appends text.
    #[must_use]
    pub fn text(mut self, text: &str) -> Self {
        self.push(text, Emphasis::default(), false);
        self
    }

    /// Appends text in a colour.
    #[must_use]
    pub fn colored(mut self, text: &str, color: Color) -> Self {
        self.push(text, Emphasis { color: Some(color), weight: None }, false);
        self
    }

    /// Appends the [icon](Skin::icon) of this name.
    #[must_use]
    pub fn icon(mut self, name: &str) -> Self {
        self.push(name, Emphasis::default(), true);
        self
    }

    /// What it says, with each icon as its name. That is what a screen reader is told.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub(crate) fn push(&mut self, text: &str, emphasis: Emphasis, is_icon: bool) {
        if text.is_empty() {
            return;
        }
        self.plain.push_str(text);
        let end = self.plain.len();
        match self.runs.last_mut() {
            Some(last) if last.emphasis == emphasis && !last.is_icon && !is_icon => last.end = end,
            _ => self.runs.push(Run { end, emphasis, is_icon }),
        }
    }

    /// As much of it as a widget shows.
    pub(crate) fn clipped(mut self) -> Self {
        self.runs.truncate(MOST_RUNS);
        let length = clipped(&self.plain).len().min(self.runs.last().map_or(0, |last| last.end));
        self.plain.truncate(length);
        self.runs.truncate(self.runs.partition_point(|run| run.end < length) + 1);
        if let Some(last) = self.runs.last_mut() {
            last.end = length;
        }
        self
    }
}

impl Skin {
    /// Content for a node, with this skin's icons. The theme's take the text's colour and outline, and the game's art
    /// keeps its own look.
    pub fn text(&self, words: &RichText, style: &TextStyle) -> Result<Text> {
        if words.runs.iter().all(|run| run.emphasis == Emphasis::default() && !run.is_icon) {
            return Ok(Text::new(words.plain(), style));
        }
        let mut text = Text::new("", style);
        let mut start = 0;
        for &Run { end, emphasis, is_icon } in &words.runs {
            let written = &words.plain[start..end];
            start = end;
            let mut span = Span::new();
            if let Some(color) = emphasis.color {
                span = span.color(color);
            }
            if let Some(weight) = emphasis.weight {
                span = span.weight(weight);
            }
            text = if is_icon {
                text.icon(self.icon_in_text(written, style, emphasis.color.unwrap_or(style.letter_color()))?, span)
            } else {
                text.span(written, span)
            };
        }
        Ok(text)
    }

    fn icon_in_text(&self, name: &str, style: &TextStyle, color: Color) -> Result<Art> {
        let (None, Some((reach, outline))) = (self.image(name), style.letter_outline()) else {
            return self.icon(name, color);
        };
        let Icon(path) = self.of::<Set<Icon>>().get(name);
        let pen = Stroke::new(2.0 * reach * ICON_SHEET / style.font_size()).join(Join::Round);
        Ok(Figure::new([ICON_SHEET; 2]).stroke(path, pen, outline)?.fill_by(path, FillRule::EvenOdd, color)?.into())
    }
}
