use hitstop_core::{Color, Shape, Vec2};
use hitstop_feel::Millis;
use serde::Deserialize;

use crate::theme::{
    Sides,
    brush::{Brush, ImageName},
    look::{Blink, Punch, TextLook},
    looks,
};

looks! {
    StripLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        edge: Edge as Choice, anchor: Vec2 as Share, position: Vec2 as Offset, overlay: ImageName,
        icon_size: f32 as Share, icon_fills: bool, show_name: bool,
        card: Vec2 as Length, gap: f32 as Length, peek: f32 as Offset, margin: f32 as Length,
        hover_zone: f32 as Length, wave_radius: f32 as Length, wave_slide: f32 as Offset, wave_scale: f32 as Scale,
        spring: SpringLook, jiggle: Jiggle, pop: Punch, flash: Blink, cooldown: Color, skew: f32 as Share,
        chamfer: Sides as Length,
        sheen: f32 as Share, radius: f32 as Length, border: f32 as Length, face: Brush, border_color: Color,
        icon_color: Color, shadow: Color, name: TextLook, tooltip_delay_ms: Millis as Time,
        smallest: f32 as Share, meter: Color,
    }
    SpringLook { hertz: f32 as Hertz, damping: f32 as Damping }
    Jiggle { hertz: f32 as Hertz, damping: f32 as Damping, focus: f32 as Factor, fired: f32 as Factor }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Edge {
    Auto,
    Left,
    Right,
    Top,
    Bottom,
}

impl StripLook {
    /// Gives a shape a card's corners.
    pub(super) fn outline(&self, shape: Shape) -> Shape {
        self.chamfer.corners(shape, self.radius)
    }

    /// The way from its edge into the screen, before any mirroring.
    pub(super) fn inward(&self) -> Vec2 {
        let from_middle = self.anchor - 0.5;
        match self.edge {
            Edge::Left => Vec2::X,
            Edge::Right => Vec2::NEG_X,
            Edge::Top => Vec2::Y,
            Edge::Bottom => Vec2::NEG_Y,
            Edge::Auto if from_middle.x.abs() > from_middle.y.abs() => Vec2::X * -from_middle.x.signum(),
            Edge::Auto => Vec2::Y * -from_middle.y.signum(),
        }
    }

    /// A card's size away from the edge, and along it.
    pub(super) fn span(&self) -> Vec2 {
        if self.inward().x == 0.0 { Vec2::new(self.card.y, self.card.x) } else { self.card }
    }

    /// How far from the edge a resting card's centre is.
    pub(super) fn resting(&self) -> f32 {
        self.peek + self.span().x * 0.5
    }

    /// The same for a card that is off screen.
    pub(super) fn away(&self) -> f32 {
        -self.span().x * 1.5
    }
}
