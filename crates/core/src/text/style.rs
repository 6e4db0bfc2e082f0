use std::sync::Arc;

use glam::Vec2;

use crate::{
    Color, Fill,
    geometry::{clamp_or, length, slope},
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
    pub(crate) language: Option<Arc<str>>,
    pub(crate) size: f32,
    pub(crate) weight: u16,
    pub(crate) fill: Fill,
    pub(crate) letter_spacing: f32,
    pub(crate) line_height: f32,
    /// How far letters move to the right for each unit up.
    pub(crate) slant: f32,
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

pub(super) fn font_size(size: f32) -> f32 {
    clamp_or(size, 1.0, 2048.0, 1.0)
}

impl TextStyle {
    /// White reading text. `families` is a list such as `"Oswald, Noto Sans"`: each character takes the first that has
    /// it, then any other loaded font. The size is clamped to 1–2048.
    pub fn reading(families: &str, size: f32) -> Self {
        Self {
            families: families.into(),
            language: None,
            size: font_size(size),
            weight: 400,
            fill: Color::WHITE.into(),
            letter_spacing: 0.0,
            line_height: 1.25,
            slant: 0.0,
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

    /// Its size.
    pub fn font_size(&self) -> f32 {
        self.size
    }

    /// The colour of its letters, or the first of their gradient.
    pub fn letter_color(&self) -> Color {
        self.fill.ends[0]
    }

    /// The reach and colour of its [outline](Self::outline), if it has one.
    pub fn letter_outline(&self) -> Option<(f32, Color)> {
        Some(self.outline).filter(|&(reach, _)| reach > 0.0)
    }

    /// How far its outline and halos go past the letters.
    pub(crate) fn reach(&self) -> f32 {
        let halos = [self.shadow, self.glow].into_iter().flatten();
        self.outline.0 + halos.fold(0.0, |reach, halo| f32::max(reach, halo.spread + halo.blur))
    }

    /// Changes the size.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size: font_size(size), ..self }
    }

    /// From 100 to 900, with 700 for bold. A variable font takes any weight in its range, and another
    /// family its nearest.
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

    /// The language, as a tag such as `"ja"` or `"sr"`, for fonts whose letters differ by language.
    #[must_use]
    pub fn language(self, tag: &str) -> Self {
        Self { language: (!tag.is_empty()).then(|| tag.into()), ..self }
    }

    /// Extra room between letters, in units. As in CSS, a letter keeps its marks, optional ligatures are left out, and
    /// scripts that join, such as Arabic, are not spaced.
    #[must_use]
    pub fn letter_spacing(self, spacing: f32) -> Self {
        Self { letter_spacing: clamp_or(spacing, -1024.0, 1024.0, 0.0), ..self }
    }

    /// The distance between lines as a multiple of the size, clamped to 0.5–10. It starts at 1.25.
    #[must_use]
    pub fn line_height(self, multiple: f32) -> Self {
        Self { line_height: clamp_or(multiple, 0.5, 10.0, 1.25), ..self }
    }

    /// Leans the letters to the right, by up to 60° either way. That is an effect, and takes no more room.
    #[must_use]
    pub fn slant(self, radians: f32) -> Self {
        Self { slant: slope(radians), is_display: self.is_display || slope(radians) != 0.0, ..self }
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
