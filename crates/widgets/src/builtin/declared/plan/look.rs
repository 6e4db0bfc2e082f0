//! The keys that a state or a value can change.

use std::ops::RangeInclusive;

use hitstop_core::Color;

use super::{Operand, Source, Wording};
use crate::theme::brush::Brush;

/// The width or height of what is as large as its content.
pub(crate) const FITS: f32 = -1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    X,
    Y,
    ScaleX,
    ScaleY,
    Rotation,
    Opacity,
    Tint,
    Width,
    Height,
    /// Of the parent's.
    WidthShare,
    HeightShare,
    Background,
    Border,
    BorderColor,
    Radius,
    Glow,
    GlowBlur,
    Image,
    ImageTint,
    TextColor,
    TextSize,
    TextWeight,
    TextStroke,
    TextGlow,
    Fill,
    Trail,
    GaugeBackground,
    GaugeBorder,
}

impl Property {
    pub(crate) const COUNT: usize = Self::GaugeBorder as usize + 1;

    /// Of a number.
    pub(crate) fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::X | Self::Y => -10_000.0..=10_000.0,
            Self::ScaleX | Self::ScaleY => -16.0..=16.0,
            Self::Rotation => -36_000.0..=36_000.0,
            Self::Opacity => 0.0..=1.0,
            Self::WidthShare | Self::HeightShare => 0.0..=16.0,
            Self::TextWeight => 1.0..=1000.0,
            _ => 0.0..=4096.0,
        }
    }

    pub(crate) fn takes_images(self) -> bool {
        matches!(self, Self::Background | Self::Image | Self::Fill | Self::Trail | Self::GaugeBackground)
    }

    pub(crate) fn takes_gradients(self) -> bool {
        matches!(self, Self::Background | Self::TextColor | Self::Fill | Self::Trail | Self::GaugeBackground)
    }

    /// Under reduced motion it has no transition.
    pub(crate) fn is_motion(self) -> bool {
        use Property::{Height, HeightShare, Rotation, ScaleX, ScaleY, TextSize, Width, WidthShare, X, Y};
        matches!(self, X | Y | ScaleX | ScaleY | Rotation | Width | Height | WidthShare | HeightShare | TextSize)
    }

    pub(crate) fn is_a_size(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::WidthShare | Self::HeightShare | Self::TextSize)
    }

    /// The least swing of it that can look like a flash, on something large.
    pub(crate) fn flash_step(self) -> f32 {
        match self {
            Self::X | Self::Y | Self::Width | Self::Height | Self::Border | Self::Radius | Self::GlowBlur => 48.0,
            Self::Rotation | Self::TextSize => 20.0,
            Self::ScaleX | Self::ScaleY | Self::WidthShare | Self::HeightShare => 0.25,
            Self::TextWeight => f32::INFINITY,
            _ => 0.1,
        }
    }
}

/// A property's value at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shown {
    Number(f32),
    Paint(Brush),
}

impl Shown {
    pub(crate) const NOTHING: Self = Self::Paint(Brush::Color(Color::CLEAR));
    pub(crate) const WHITE: Self = Self::Paint(Brush::Color(Color::WHITE));

    #[inline]
    pub(crate) fn number(&self) -> f32 {
        if let Self::Number(number) = self { *number } else { 0.0 }
    }

    #[inline]
    pub(crate) fn brush(&self) -> &Brush {
        if let Self::Paint(brush) = self { brush } else { &Brush::Color(Color::CLEAR) }
    }

    /// Gradients and images do not mix, so they change at once.
    pub(crate) fn mix(&self, other: &Self, along: f32) -> Self {
        match (self, other) {
            (Self::Number(from), Self::Number(to)) => Self::Number(from + (to - from) * along),
            (&Self::Paint(Brush::Color(from)), &Self::Paint(Brush::Color(to))) => {
                // A colour fades in as itself, and not from black.
                let [from, to] =
                    [(from, to), (to, from)].map(|(own, other)| if own.alpha() == 0 { other.faded(0.0) } else { own });
                Self::Paint(from.mix(to, along).into())
            }
            _ => other.clone(),
        }
    }
}

/// What a theme says that a property is.
#[derive(Debug)]
pub(crate) enum Setting {
    Fixed(Shown),
    Number(Source),
    /// A colour or an image, whose name has values in it.
    Named(Wording),
    Range {
        value: Source,
        from: [Operand; 2],
        to: Vec<Shown>,
    },
}

/// A property that does not stay as it is.
#[derive(Debug)]
pub(crate) struct Track {
    pub(crate) property: Property,
    /// While none of its states is on. With `None` it has its fixed value.
    pub(crate) usual: Option<Setting>,
    /// By the states' indices. The last that is on counts.
    pub(crate) in_states: Vec<(usize, Setting)>,
}
