//! What a theme paints an area with: a colour, a gradient or an image.

use std::sync::{Arc, OnceLock};

use hitstop_core::{Color, Content, Fill, Image, Painter, Picture, Rect, Shape, Vec2};
use serde::Deserialize;
use toml::Value;

use super::{images::WHITE, names::is_name};
use crate::Skin;

/// The length of the picture that stands for a gradient under a mask.
const RAMP_PIXELS: u32 = 64;
/// More than half of any length in a theme.
const PILL_RADIUS: f32 = 4096.0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) enum Brush {
    Color(Color),
    Gradient(Arc<Gradient>),
    Image(ImageName),
}

/// The way that a gradient runs.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Run {
    Right,
    Left,
    Down,
    Up,
}

/// Colours spread evenly. It is made ready for each [`Run`], so that painting allocates nothing.
#[derive(Debug)]
pub(crate) struct Gradient {
    colors: Vec<Color>,
    fills: [Fill; 4],
    pictures: [OnceLock<Picture>; 4],
}

impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors
    }
}

/// One of the theme's images, or none.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct ImageName(Option<Arc<str>>);

impl From<String> for ImageName {
    fn from(name: String) -> Self {
        Self((!name.is_empty()).then(|| name.to_ascii_lowercase().into()))
    }
}

impl ImageName {
    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.0.as_deref()
    }

    #[inline]
    pub(crate) fn picture<'a>(&self, skin: &'a Skin) -> Option<&'a Picture> {
        skin.picture(self.0.as_deref()?)
    }
}

impl TryFrom<Value> for Brush {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(name) if is_name(&name) => Ok(Self::Image(name.into())),
            colors => Colors::try_from(colors).map(|colors| colors.0),
        }
    }
}

/// A [`Brush`] that is no image.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Colors(pub(crate) Brush);

impl TryFrom<Value> for Colors {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let colors: Result<Vec<Color>, _> =
            if value.is_array() { value.try_into() } else { value.try_into().map(|only| vec![only]) };
        Self::of(colors.map_err(|fault| fault.message().to_owned())?)
    }
}

impl Colors {
    pub(crate) fn of(colors: Vec<Color>) -> Result<Self, String> {
        Ok(Self(match *colors {
            [] => return Err("a fill needs at least one colour".into()),
            [only] => Brush::Color(only),
            _ => Brush::Gradient(Arc::new(Gradient::new(colors))),
        }))
    }

    /// From the top down, as letters are filled.
    pub(crate) fn fill(&self) -> Fill {
        self.0.fill(Run::Down)
    }

    pub(crate) fn color(&self) -> Color {
        self.0.color()
    }

    /// Its fill, unless there is another colour for it.
    pub(crate) fn unless(&self, other: Option<Color>) -> Fill {
        other.map_or_else(|| self.fill(), Fill::from)
    }
}

impl Gradient {
    fn new(colors: Vec<Color>) -> Self {
        let last = (colors.len() - 1) as f32;
        let stops: Vec<_> = colors.iter().enumerate().map(|(index, &color)| (index as f32 / last, color)).collect();
        let ends = [(Vec2::ZERO, Vec2::X), (Vec2::X, Vec2::ZERO), (Vec2::ZERO, Vec2::Y), (Vec2::Y, Vec2::ZERO)];
        Self { fills: ends.map(|(from, to)| Fill::linear(from, to, &stops)), colors, pictures: Default::default() }
    }

    fn at(&self, share: f32) -> Color {
        let place = share * (self.colors.len() - 1) as f32;
        let before = (place as usize).min(self.colors.len() - 2);
        self.colors[before].mix(self.colors[before + 1], place - before as f32)
    }

    fn picture(&self, run: Run) -> &Picture {
        self.pictures[run as usize].get_or_init(|| {
            let shares = (0..RAMP_PIXELS).map(|index| index as f32 / (RAMP_PIXELS - 1) as f32);
            let is_reversed = matches!(run, Run::Left | Run::Up);
            let rgba: Vec<u8> =
                shares.flat_map(|share| self.at(if is_reversed { 1.0 - share } else { share }).channels()).collect();
            let (width, height) =
                if matches!(run, Run::Right | Run::Left) { (RAMP_PIXELS, 1) } else { (1, RAMP_PIXELS) };
            Picture::new(&Image::from_rgba(width, height, &rgba).expect("it has that many pixels"))
        })
    }
}

impl From<Color> for Brush {
    #[inline]
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl Brush {
    #[inline]
    pub(crate) fn is_clear(&self) -> bool {
        matches!(self, Self::Color(color) if color.alpha() == 0)
    }

    /// This, or another if this is clear.
    pub(crate) fn or<'a>(&'a self, usual: &'a Self) -> &'a Self {
        if self.is_clear() { usual } else { self }
    }

    /// One colour that stands for it. An image's is black.
    pub(crate) fn color(&self) -> Color {
        match self {
            Self::Color(color) => *color,
            Self::Gradient(gradient) => gradient.at(0.5),
            Self::Image(_) => Color::BLACK,
        }
    }

    /// An image's is white, which leaves it as it is.
    #[inline]
    pub(crate) fn fill(&self, run: Run) -> Fill {
        match self {
            Self::Color(color) => (*color).into(),
            Self::Gradient(gradient) => gradient.fills[run as usize].clone(),
            Self::Image(_) => Color::WHITE.into(),
        }
    }

    #[inline]
    pub(crate) fn picture<'a>(&self, skin: &'a Skin) -> Option<&'a Picture> {
        match self {
            Self::Image(name) => name.picture(skin),
            _ => None,
        }
    }

    /// Content for a node: its image as it is drawn, or else what `form` makes of a shape in its colours.
    pub(crate) fn content(&self, skin: &Skin, form: impl FnOnce(Shape) -> Shape) -> Content {
        match self.picture(skin) {
            Some(picture) => picture.clone().into(),
            None => form(Shape::new(self.fill(Run::Down))).into(),
        }
    }

    /// Content that is as round as can be, unless it is an image.
    pub(crate) fn pill(&self, skin: &Skin) -> Content {
        self.content(skin, |shape| shape.radius(PILL_RADIUS))
    }

    /// As [`content`](Self::content), in a pool's item.
    pub(crate) fn paint(&self, paint: &mut Painter, skin: &Skin, rect: Rect, form: impl FnOnce(Shape) -> Shape) {
        match self.picture(skin) {
            Some(picture) => paint.picture(picture, rect),
            None => paint.shape(&form(Shape::new(self.fill(Run::Down))), rect),
        }
    }

    /// Paints it cut to a form, and to a mask if there is one.
    pub(crate) fn paint_cut(&self, paint: &mut Painter, skin: &Skin, cut: Cut, form: impl FnOnce(Shape) -> Shape) {
        let Cut { rect, run, mask } = cut;
        let (picture, fill) = match (self, mask) {
            (Self::Image(name), _) => (name.picture(skin), Color::WHITE.into()),
            (Self::Gradient(gradient), Some(_)) => (Some(gradient.picture(run)), Color::WHITE.into()),
            (_, mask) => (mask.map(|_| &*WHITE), self.fill(run)),
        };
        let shape = form(Shape::new(fill));
        match picture {
            Some(picture) => paint.picture_in(picture, &shape, mask, rect),
            None => paint.shape(&shape, rect),
        }
    }
}

/// Where a [`Brush`] is painted.
#[derive(Clone, Copy)]
pub(crate) struct Cut<'a> {
    pub(crate) rect: Rect,
    pub(crate) run: Run,
    pub(crate) mask: Option<&'a Picture>,
}
