use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};

use super::{NodeId, Seat, Sense, Space, flow::Flow, items::Items};
use crate::{
    Color, Content, Figure, Picture, Rect, Result, Shape, Text,
    content::Kind,
    store::{
        atlas::Hold,
        span_traits::SpanTraits,
        stream::SpanId,
        table::{ROW_ADDITIVE, ROW_SNAP, ROW_TINT, Row, RowId, pose_row, strength},
    },
    text::{Fonts, LARGEST_BITMAP_EM, Shaped},
};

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
                Self::Text(Box::new(Label { text, shaped: None, corner: Vec2::ZERO, painting: 0 }))
            }
        })
    }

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

    pub(super) fn draws(&self) -> bool {
        !matches!(self, Self::Group | Self::Layer(_))
    }

    /// The size it takes when given none, with text wrapped to `room`.
    pub(super) fn natural_size(&mut self, fonts: &mut Fonts, room: Option<f32>) -> Result<Vec2> {
        Ok(match self {
            Self::Picture(picture) => picture.size.as_vec2(),
            Self::Figure(figure) => figure.size,
            Self::Text(label) => label.shape(fonts, room)?.size,
            _ => Vec2::ZERO,
        })
    }
}

pub(crate) struct Label {
    pub(crate) text: Text,
    pub(crate) shaped: Option<Shaped>,
    /// Where reading text's buffer starts, in whole device pixels from the node's origin.
    pub(crate) corner: Vec2,
    /// Differs after each repaint, so that a glyphon run knows when to prepare again.
    pub(crate) painting: u64,
}

impl Label {
    pub(super) fn shape(&mut self, fonts: &mut Fonts, room: Option<f32>) -> Result<&Shaped> {
        let room = room.filter(|_| self.text.wraps);
        // Text that was wrapped to more room breaks the same way in exactly its own width.
        let fits = |shaped: &Shaped| shaped.room == room || room == Some(shaped.size.x);
        Ok(match self.shaped.take().filter(fits) {
            Some(shaped) => self.shaped.insert(shaped),
            None => self.shaped.insert(fonts.shape(&self.text, room)?),
        })
    }

    /// Whether glyphon, given an ordinary pose, draws this as the stream does.
    fn suits_glyphon(&self, scale: f32) -> bool {
        let sizes = self.text.spans.iter().filter_map(|span| span.1.size).chain([self.text.style.size]);
        let opaque = self.text.spans.iter().filter_map(|span| span.1.color).chain([self.text.style.fill.ends[0]]);
        !self.text.style.is_display
            && self.shaped.as_ref().is_some_and(|shaped| !shaped.has_missing)
            && sizes.fold(0.0, f32::max) * scale <= LARGEST_BITMAP_EM
            && opaque.into_iter().all(|color| color.alpha() == 255)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pin {
    /// Keeps its size on screen.
    Facing(Vec3),
    /// Is drawn in world units, on the ground.
    Ground(Vec3),
}

/// What the game has said about a node.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placement {
    pub(super) position: Vec2,
    pub(super) anchor: Vec2,
    pub(super) pivot: Vec2,
    pub(super) scale: Vec2,
    pub(super) rotation: f32,
    pub(super) pin: Option<Pin>,
    pub(super) opacity: f32,
    pub(super) tint: Color,
    pub(super) snap: Option<bool>,
    pub(super) additive: bool,
    pub(super) visible: bool,
    pub(super) clip: Option<[f32; 4]>,
    pub(super) fixed: [Option<f32>; 2],
    pub(super) fraction: Vec2,
    pub(super) max_width: Option<f32>,
    pub(super) grow: f32,
    pub(super) floating: bool,
}

impl Placement {
    /// The size along one axis, if the game has set it.
    pub(super) fn extent(&self, axis: usize, parent: Vec2) -> Option<f32> {
        let given = self.fixed[axis].is_some() || self.fraction[axis] > 0.0;
        given.then(|| (self.fixed[axis].unwrap_or(0.0) + self.fraction[axis] * parent[axis]).max(0.0))
    }
}

/// What a node's ancestors and its own placement come to. Its children start from this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flat {
    pub(crate) to_pixels: Affine2,
    pub(crate) size: Vec2,
    pub(super) opacity: f32,
    pub(super) tint: Color,
    pub(super) snap: bool,
    pub(super) additive: bool,
    pub(super) shown: bool,
    pub(crate) clip: Clip,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clip {
    pub(super) row: RowId,
    /// The upright rectangle that all the clips leave, in pixels.
    pub(crate) bounds: Rect,
    /// The nearest rounded or turned clip, and how many there are.
    pub(super) shaped: (RowId, u8),
}

impl Flat {
    pub(super) const HIDDEN: Self = Self {
        to_pixels: Affine2::IDENTITY,
        size: Vec2::ZERO,
        opacity: 1.0,
        tint: Color::WHITE,
        snap: false,
        additive: false,
        shown: false,
        clip: Clip { row: RowId::NONE, bounds: Rect::EVERYTHING, shaped: (RowId::NONE, 0) },
    };

    #[inline]
    pub(super) fn is_upright(&self) -> bool {
        self.to_pixels.matrix2.x_axis.y == 0.0 && self.to_pixels.matrix2.y_axis.x == 0.0
    }

    #[inline]
    pub(super) fn snaps(&self) -> bool {
        self.snap && self.is_upright()
    }

    #[inline]
    pub(super) fn flags(&self) -> u32 {
        (if self.snaps() { ROW_SNAP } else { 0 }) | if self.additive { ROW_ADDITIVE } else { 0 }
    }

    #[inline]
    pub(super) fn row(&self) -> Row {
        let strength = strength(self.opacity, self.tint, self.to_pixels.matrix2.determinant());
        pose_row(self.to_pixels, self.tint.bits() & ROW_TINT | self.flags(), strength, self.clip.row)
    }

    /// Whether a bitmap made for `scale` lands on the pixels one for one.
    pub(super) fn is_unscaled(&self, scale: f32) -> bool {
        let axes = self.to_pixels.matrix2;
        self.is_upright() && axes.x_axis.x == scale && axes.y_axis.y == scale
    }

    pub(crate) fn pixel_bounds(&self) -> Rect {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Rect::around(corners.map(|corner| self.to_pixels.transform_point2(corner * self.size)))
    }
}

pub(crate) struct Node {
    pub(crate) body: Body,
    pub(super) place: Placement,
    pub(super) sense: Sense,
    pub(super) seat: Option<Seat>,
    pub(super) tab_order: Option<i32>,
    pub(super) flow: Option<Box<Flow>>,

    pub(super) parent: NodeId,
    pub(super) children: BTreeMap<(i32, u64), NodeId>,
    /// Its key among its siblings: z, then age.
    pub(super) order: (i32, u64),
    pub(super) depth: u8,
    pub(super) layer: u8,

    pub(crate) flat: Flat,
    /// Device pixels in a unit, as its images and bitmaps were last stored.
    pub(super) detail: f32,
    pub(super) row: RowId,
    pub(super) parameters: RowId,
    pub(super) clip_rows: [RowId; 2],
    pub(super) span: Option<SpanId>,
    pub(super) holds: Vec<Hold>,
    pub(super) is_moved: bool,
    pub(super) is_unpainted: bool,
    pub(super) is_protected: bool,
}

impl Node {
    pub(super) fn new(body: Body) -> Self {
        let place = Placement {
            position: Vec2::ZERO,
            anchor: Vec2::ZERO,
            pivot: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            pin: None,
            opacity: 1.0,
            tint: Color::WHITE,
            snap: None,
            additive: false,
            visible: true,
            clip: None,
            fixed: [None; 2],
            fraction: Vec2::ZERO,
            max_width: None,
            grow: 0.0,
            floating: false,
        };
        Self {
            body,
            place,
            sense: Sense::NONE,
            seat: None,
            tab_order: None,
            flow: None,
            parent: NodeId::default(),
            children: BTreeMap::new(),
            order: (0, 0),
            depth: 0,
            layer: 0,
            flat: Flat::HIDDEN,
            detail: 0.0,
            row: RowId::NONE,
            parameters: RowId::NONE,
            clip_rows: [RowId::NONE; 2],
            span: None,
            holds: Vec::new(),
            is_moved: false,
            is_unpainted: false,
            is_protected: false,
        }
    }

    pub(super) fn traits(&self, scale: f32) -> SpanTraits {
        let flat = &self.flat;
        let is_plain = flat.opacity == 1.0 && flat.tint == Color::WHITE && !flat.additive && flat.clip.shaped.1 == 0;
        let is_near = flat.to_pixels.translation.abs().max_element() < 1e5;
        let reading = matches!(&self.body, Body::Text(label) if is_plain && is_near && flat.is_unscaled(scale) && label.suits_glyphon(scale));
        let has_turned_items = matches!(&self.body, Body::Pool(items) if items.kinds.has_turned());
        SpanTraits {
            layer: self.layer,
            snapped: flat.snaps() && !has_turned_items,
            clipped: flat.clip.row != RowId::NONE,
            reading,
        }
    }
}
