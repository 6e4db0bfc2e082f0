//! The thin bar that shows how near a guard is to breaking.

use hitstop_core::{Painter, Rect, Shape, Vec2};
use hitstop_feel::{Millis, Moment, Seed};

use super::look::Posture;
use crate::{
    Skin,
    gauge::{Bar, BarLook, Levels},
};

impl Posture {
    /// A bar of this width, with its top centre at the origin.
    pub(crate) fn paint(&self, paint: &mut Painter, skin: &Skin, width: f32, posture: f32) {
        let fill = if posture >= self.threshold { &self.breaking } else { &self.fill };
        let look = BarLook::thin(Vec2::new(width, self.height), self.background.clone(), fill.clone(), self.slant);
        let rect = Rect::new([width * -0.5, 0.0], look.size);
        if self.edge.alpha() > 0 {
            paint.shape(&Shape::new(self.edge).slant(self.slant.to_radians()), rect.grown(1.0));
        }
        Bar::new(skin, &look, rect, 1.0).paint(paint, Levels { value: posture, trail: posture });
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
