//! What a node shows.

use glam::Vec2;

use super::{Space, items::Items};
use crate::{
    Content, Figure, Picture, Result, Shape, Text,
    content::Kind,
    text::{Bitmap, Fonts, LARGEST_BITMAP_EM, Shaped},
};

/// A node's [`Content`], with what the scene keeps for it.
pub(crate) enum Body {
    Group,
    Layer(Space),
    Shape(Shape),
    Picture(Picture),
    Figure(Figure),
    Text(Box<Label>),
    Pool(Box<Items>),
}

impl Body {
    pub(super) fn new(content: Content) -> Result<Self> {
        Ok(match content.0 {
            Kind::Group => Self::Group,
            Kind::Pool => Self::Pool(Box::default()),
            Kind::Shape(shape) => Self::Shape(shape),
            Kind::Picture(picture) => Self::Picture(picture),
            Kind::Figure(figure) => Self::Figure(figure),
            Kind::Text(text) => {
                Text::check_length(&text.string)?;
                Self::Text(Box::new(Label { text, shaped: None, bitmaps: None, painting: 0 }))
            }
        })
    }

    /// Whether it already shows exactly this.
    pub(super) fn shows(&self, content: &Content) -> bool {
        match (self, &content.0) {
            (Self::Group, Kind::Group) | (Self::Pool(_), Kind::Pool) => true,
            (Self::Shape(old), Kind::Shape(new)) => old == new,
            (Self::Picture(old), Kind::Picture(new)) => old == new,
            (Self::Figure(old), Kind::Figure(new)) => old == new,
            (Self::Text(old), Kind::Text(new)) => old.text == *new,
            _ => false,
        }
    }

    /// Takes a text that differs from its own only in colour, which needs no shaping or layout. It says whether it did.
    pub(super) fn recolor(&mut self, content: &Content) -> bool {
        let (Self::Text(label), Kind::Text(new)) = (self, &content.0) else { return false };
        let is_set_alike = label.text.is_set_like(new);
        if is_set_alike {
            label.text.style = new.style.clone();
        }
        is_set_alike
    }

    pub(super) fn draws(&self) -> bool {
        !matches!(self, Self::Group | Self::Layer(_))
    }

    /// The size it takes when given none, with text wrapped to `room`.
    pub(super) fn natural_size(&mut self, fonts: &mut Fonts, room: Option<f32>) -> Result<Vec2> {
        Ok(match self {
            Self::Picture(picture) => picture.natural_size(),
            Self::Figure(figure) => figure.size,
            Self::Text(label) => label.shape(fonts, room)?.size,
            _ => Vec2::ZERO,
        })
    }
}

/// A text, and how it was last shaped and painted.
pub(crate) struct Label {
    pub(crate) text: Text,
    pub(crate) shaped: Option<Shaped>,
    /// What glyphon would draw, in device pixels from the node's origin.
    pub(crate) bitmaps: Option<Vec<Bitmap>>,
    /// Differs after each repaint, so that a glyphon run knows when to prepare again.
    pub(crate) painting: u64,
}

impl Label {
    pub(super) fn shape(&mut self, fonts: &mut Fonts, room: Option<f32>) -> Result<&Shaped> {
        let room = if self.text.wraps { room } else { None };
        // Text that was wrapped to more room breaks the same way in exactly its own width.
        let fits = |shaped: &Shaped| shaped.room == room || room == Some(shaped.size.x);
        let shaped = match self.shaped.take().filter(fits) {
            Some(shaped) => shaped,
            None => fonts.shape(&self.text, room)?,
        };
        Ok(self.shaped.insert(shaped))
    }

    /// Whether glyphon, given an ordinary pose, draws this as the stream does.
    pub(super) fn suits_glyphon(&self, scale: f32) -> bool {
        let sizes = self.text.spans.iter().filter_map(|(_, span)| span.size).chain([self.text.style.size]);
        let mut colors =
            self.text.spans.iter().filter_map(|(_, span)| span.color).chain([self.text.style.fill.ends[0]]);
        !self.text.style.is_display
            && self.bitmaps.is_some()
            && sizes.fold(0.0, f32::max) * scale <= LARGEST_BITMAP_EM
            && colors.all(|color| color.alpha() == 255)
    }
}
