//! The thin bar that shows how near a guard is to breaking.

use hitstop_core::{Color, Painter, Rect, Shape, Vec2};
use hitstop_feel::{Millis, Moment, Seed};

use super::look::Posture;
use crate::{
    gauge::{Bar, Levels},
    theme::look::{BarLook, Gradient},
};

impl Posture {
    /// A bar of this width, with its top centre at the origin.
    pub(crate) fn paint(&self, paint: &mut Painter, width: f32, posture: f32) {
        let fill = if posture >= self.threshold { self.breaking } else { self.fill };
        let plain = BarLook {
            size: Vec2::new(width, self.height),
            border: 0.0,
            radius: 0.0,
            background: self.background,
            border_color: self.background,
            fill: Gradient(fill.into()),
            trail: Color::CLEAR,
        };
        let bar = Bar { look: &plain, rect: Rect::new([width * -0.5, 0.0], plain.size) };
        if self.edge.alpha() > 0 {
            paint.shape(&Shape::new(self.edge), bar.rect.grown(1.0));
        }
        bar.paint(paint, Levels { value: posture, trail: posture });
    }

    /// How far a bar that is about to break has shaken, or `None` if it is still.
    pub(crate) fn shake(&self, posture: f32, now: Moment, strength: f32) -> Option<Vec2> {
        if posture < self.threshold || strength <= 0.0 {
            return None;
        }
        // The phase wraps after 1,024 shakes, so that it stays precise.
        let shakes = now.phase(Moment::ZERO, Millis(self.shake_ms.0 * 1024.0)) * 1024.0;
        let swing = |axis| Seed(axis).swing(shakes * 2.0) * self.shake_distance * strength;
        Some(Vec2::new(swing(0), swing(1) * 0.5))
    }
}
