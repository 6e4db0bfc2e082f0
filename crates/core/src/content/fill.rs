use std::sync::Arc;

use glam::{Vec2, Vec4};

use crate::{Color, geometry::clamp_or};

/// A colour or a gradient. Gradient points are fractions of the box that is filled.
///
/// ```
/// use hitstop_core::{Color, Fill, Shape};
/// let (red, gold) = (Color::hex(0xFF2020), Color::hex(0xFFD700));
/// let plain = Shape::new(red);
/// let flame = Shape::new(Fill::linear([0.0, 1.0], [0.0, 0.0], &[(0.0, red), (0.7, gold), (1.0, Color::WHITE)]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    pub(crate) ends: [Color; 2],
    pub(crate) spread: Spread,
    /// Present when the two ends cannot describe the gradient.
    pub(crate) stops: Option<Arc<[(f32, Color)]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spread {
    Solid,
    Linear { from: Vec2, to: Vec2 },
    Radial { center: Vec2, radius: f32 },
}

impl Fill {
    /// From the left edge to the right.
    pub fn horizontal(left: Color, right: Color) -> Self {
        Self { ends: [left, right], spread: Spread::Linear { from: Vec2::ZERO, to: Vec2::X }, stops: None }
    }

    /// From the top edge to the bottom.
    pub fn vertical(top: Color, bottom: Color) -> Self {
        Self { ends: [top, bottom], spread: Spread::Linear { from: Vec2::ZERO, to: Vec2::Y }, stops: None }
    }

    /// Along a line, through stops placed from 0 to 1 in any order. With no stops it is clear.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &[(f32, Color)]) -> Self {
        let (from, to) = (from.into(), to.into());
        Self::through(Spread::Linear { from, to }, (to - from).length(), stops)
    }

    /// Outward from `center`, through stops placed from 0 to 1. A radius of 0.5 reaches the edges of the box.
    pub fn radial(center: impl Into<Vec2>, radius: f32, stops: &[(f32, Color)]) -> Self {
        let center = center.into();
        Self::through(Spread::Radial { center, radius }, if center.is_finite() { radius } else { 0.0 }, stops)
    }

    /// The premultiplied colour at a point of the box, with channels up to 255.
    pub(crate) fn at(&self, point: Vec2) -> Vec4 {
        let along = match self.spread {
            Spread::Solid => 0.0,
            Spread::Linear { from, to } => (point - from).dot(to - from) / (to - from).length_squared(),
            Spread::Radial { center, radius } => point.distance(center) / radius,
        };
        color_among(self.stops.as_deref().unwrap_or(&[(0.0, self.ends[0]), (1.0, self.ends[1])]), along)
    }

    fn through(spread: Spread, reach: f32, stops: &[(f32, Color)]) -> Self {
        let has_reach = reach > 1e-6 && reach.is_finite();
        match *stops {
            [] => Color::CLEAR.into(),
            [.., (_, last)] if !has_reach || stops.len() == 1 => last.into(),
            [(0.0, first), (1.0, last)] => Self { ends: [first, last], spread, stops: None },
            _ => {
                let mut stops: Vec<_> = stops.iter().map(|&(at, color)| (clamp_or(at, 0.0, 1.0, 0.0), color)).collect();
                stops.sort_by(|a, b| a.0.total_cmp(&b.0));
                Self { ends: [stops[0].1, stops[stops.len() - 1].1], spread, stops: Some(stops.into()) }
            }
        }
    }
}

/// The premultiplied colour at a place along some stops, with channels up to 255.
pub(crate) fn color_among(stops: &[(f32, Color)], at: f32) -> Vec4 {
    let channels = |stop: (f32, Color)| Vec4::from(stop.1.premultiplied().map(f32::from));
    let next = stops.partition_point(|stop| stop.0 <= at);
    let before = stops[next.saturating_sub(1)];
    let after = stops[next.min(stops.len() - 1)];
    let along = ((at - before.0) / (after.0 - before.0).max(1e-6)).clamp(0.0, 1.0);
    channels(before).lerp(channels(after), along)
}

impl From<Color> for Fill {
    #[inline]
    fn from(color: Color) -> Self {
        Self { ends: [color; 2], spread: Spread::Solid, stops: None }
    }
}
