use hitstop_core::{Color, Rect, Vec2};
use serde::{Deserialize, Deserializer};

use crate::theme::{
    Sides,
    brush::{Brush, ImageName},
    looks,
    units::Length,
};

#[derive(Clone, Debug)]
pub(crate) struct BarLook {
    pub(crate) size: Vec2,
    pub(crate) border: f32,
    pub(crate) radius: f32,
    pub(crate) background: Brush,
    pub(crate) border_color: Color,
    pub(crate) fill: Brush,
    pub(crate) trail: Brush,
    pub(crate) form: Form,
    /// It is a box that fills to the right, which the cheapest shaders draw.
    pub(super) is_plain: bool,
}

looks! {
    /// The keys of `[gauge]`.
    #[derive(Clone, Default)]
    Form {
        shape: Outline as Choice, direction: Direction as Choice, start: f32 as Bearing, degrees: f32 as Degrees,
        thickness: f32 as Length, slant: f32 as Slant, chamfer: Sides as Length, gradient: Grain as Choice,
        mask: ImageName, overlay: ImageName, overlay_margin: Sides as Offset, smooth: bool, pips: PipsLook,
        edge: Color, edge_width: f32 as Length,
    }
    #[derive(Clone, Default)]
    PipsLook {
        worth: f32 as Amount, count: u32 as Count, size: Vec2 as Length, gap: f32 as Offset, steps: u32 as Count,
        align: f32 as Share,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outline {
    #[default]
    Bar,
    Orb,
    Ring,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    #[default]
    Auto,
    Right,
    Left,
    Up,
    Down,
    Outward,
    Clockwise,
    Counterclockwise,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grain {
    #[default]
    Along,
    Across,
}

impl<'de> Deserialize<'de> for BarLook {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Written {
            size: Length<Vec2>,
            border: Length,
            radius: Length,
            background: Brush,
            border_color: Color,
            fill: Brush,
            trail: Brush,
            #[serde(flatten)]
            form: Form,
        }

        let Written { size, border, radius, background, border_color, fill, trail, form } =
            Written::deserialize(input)?;
        let look = Self {
            size: size.0,
            border: border.0,
            radius: radius.0,
            background,
            border_color,
            fill,
            trail,
            form,
            is_plain: false,
        };
        Ok(look.settled())
    }
}

impl BarLook {
    /// With no border and no trail.
    pub(crate) fn thin(size: Vec2, background: Brush, fill: Brush, slant: f32) -> Self {
        let form = Form { slant, ..Form::default() };
        let border_color = if let Brush::Color(color) = background { color } else { Color::CLEAR };
        Self {
            size,
            border: 0.0,
            radius: 0.0,
            background,
            border_color,
            fill,
            trail: Color::CLEAR.into(),
            form,
            is_plain: false,
        }
        .settled()
    }

    pub(crate) fn repaint(&mut self, fill: Brush, trail: Brush, background: Brush, border_color: Color) {
        *self = Self { fill, trail, background, border_color, ..self.clone() }.settled();
    }

    fn settled(mut self) -> Self {
        let form = &mut self.form;
        let is_an_arc = form.shape == Outline::Ring && form.degrees < 360.0;
        form.direction = match (form.direction, form.shape) {
            // An arc can fill only along itself.
            (Direction::Left | Direction::Down, _) if is_an_arc => Direction::Counterclockwise,
            (Direction::Right | Direction::Up | Direction::Outward, _) if is_an_arc => Direction::Clockwise,
            (Direction::Auto, Outline::Bar) => Direction::Right,
            (Direction::Auto, Outline::Orb) => Direction::Up,
            (Direction::Auto, Outline::Ring) => Direction::Clockwise,
            (stated, _) => stated,
        };
        self.is_plain = form.shape == Outline::Bar
            && form.direction == Direction::Right
            && form.slant == 0.0
            && form.chamfer.0 == [0.0; 4]
            && form.mask.is_none()
            && !form.pips.are_used()
            && !matches!(self.fill, Brush::Image(_));
        self
    }

    /// How far the level travels from empty to full, at a size.
    #[inline]
    pub(crate) fn length(&self, size: Vec2) -> f32 {
        let inside = size - self.border * 2.0;
        let length = match self.form.direction {
            _ if self.form.pips.are_used() => size.max_element(),
            Direction::Up | Direction::Down => inside.y,
            Direction::Clockwise | Direction::Counterclockwise => {
                inside.min_element() * 0.5 * self.form.degrees.to_radians()
            }
            _ => inside.x,
        };
        length.max(1.0)
    }

    /// Its rectangle with all that its overlay covers.
    #[inline]
    pub(crate) fn with_overlay(&self, rect: Rect) -> Rect {
        if self.form.overlay.is_none() || self.form.pips.are_used() {
            rect
        } else {
            rect.union(self.form.overlay_margin.round(rect))
        }
    }

    /// Whether it has room in its middle, or is round.
    pub(crate) fn is_round(&self) -> bool {
        self.form.shape != Outline::Bar && !self.form.pips.are_used()
    }
}

impl PipsLook {
    #[inline]
    pub(super) fn are_used(&self) -> bool {
        self.worth > 0.0 || self.count > 0
    }
}
