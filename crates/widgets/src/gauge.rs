//! The one bar that the player's, the enemies' and the menus' bars are all made of.

use hitstop_core::{Color, Fill, Painter, Rect, Shape, Vec2};
use hitstop_feel::{Moment, Tween};

use crate::theme::look::{BarLook, Motion};

/// The share of a bar that is filled, or `None` if the game sent NaN.
pub(crate) fn fraction(current: f64, max: f64) -> Option<f32> {
    let share = if max > 0.0 { current / max } else { 0.0 };
    (!current.is_nan() && !max.is_nan() && !share.is_nan()).then(|| share.clamp(0.0, 1.0) as f32)
}

/// A level that eases to its value, and the trail that a loss leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gauge {
    level: Tween,
    trail_from: f32,
    trail_leaves: Moment,
}

/// A [`Gauge`] at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Levels {
    pub(crate) value: f32,
    pub(crate) trail: f32,
}

impl Gauge {
    pub(crate) fn resting(value: f32) -> Self {
        Self { level: Tween::resting(value), trail_from: 0.0, trail_leaves: Moment::LONG_AGO }
    }

    pub(crate) fn target(&self) -> f32 {
        self.level.target()
    }

    pub(crate) fn set(&mut self, now: Moment, value: f32, motion: &Motion, look: &BarLook) {
        if value < self.target() {
            self.trail_from = self.at(now, motion, look).trail;
            self.trail_leaves = now + motion.trail_delay_ms;
        }
        if value != self.target() {
            self.level.go(now, value, motion.change_ms, motion.change_ease);
        }
    }

    #[inline]
    pub(crate) fn at(&self, now: Moment, motion: &Motion, look: &BarLook) -> Levels {
        let value = self.level.at(now).clamp(0.0, 1.0);
        let travelled = now.since(self.trail_leaves).seconds().max(0.0) * motion.trail_speed;
        let trail = self.trail_from - travelled / (look.size.x - look.border * 2.0).max(1.0);
        Levels { value, trail: trail.max(value) }
    }

    #[inline]
    pub(crate) fn is_moving(&self, now: Moment, levels: Levels) -> bool {
        now < self.level.end() || levels.trail > levels.value
    }
}

/// A bar at a place.
#[derive(Clone, Copy)]
pub(crate) struct Bar<'a> {
    pub(crate) look: &'a BarLook,
    pub(crate) rect: Rect,
}

impl Bar<'_> {
    /// The part of the inside between two shares of its width.
    pub(crate) fn part(self, from: f32, to: f32) -> Rect {
        let inside = self.rect.grown(-self.look.border);
        Rect {
            min: inside.at(Vec2::new(from.clamp(0.0, 1.0), 0.0)),
            max: inside.at(Vec2::new(to.clamp(0.0, 1.0), 1.0)),
        }
    }

    pub(crate) fn paint(self, paint: &mut Painter, levels: Levels) {
        self.paint_empty(paint);
        self.paint_levels(paint, levels, &self.look.fill.0);
    }

    pub(crate) fn paint_empty(self, paint: &mut Painter) {
        let BarLook { border, radius, background, border_color, .. } = *self.look;
        if radius == 0.0 && background.alpha() == 255 {
            // Two plain boxes take the cheapest shader, and a bordered one does not.
            paint.shape(&Shape::new(border_color), self.rect);
            paint.shape(&Shape::new(background), self.part(0.0, 1.0));
        } else {
            paint.shape(&Shape::new(background).border(border, border_color).radius(radius), self.rect);
        }
    }

    pub(crate) fn paint_levels(self, paint: &mut Painter, levels: Levels, fill: &Fill) {
        if levels.trail > levels.value {
            let from = if self.look.radius > 0.0 { 0.0 } else { levels.value };
            self.paint_color(paint, self.part(from, levels.trail), self.look.trail);
        }
        self.paint_part(paint, self.part(0.0, levels.value), fill.clone());
    }

    pub(crate) fn paint_color(self, paint: &mut Painter, part: Rect, color: Color) {
        if color.alpha() > 0 {
            self.paint_part(paint, part, color.into());
        }
    }

    fn paint_part(self, paint: &mut Painter, part: Rect, fill: Fill) {
        paint_in_track(paint, Shape::new(fill), part, self.part(0.0, 1.0), self.look.radius - self.look.border);
    }
}

/// Draws a stretch of a track with round corners.
pub(crate) fn paint_in_track(paint: &mut Painter, shape: Shape, part: Rect, track: Rect, radius: f32) {
    let radius = radius.min(track.size().min_element() * 0.5);
    let shape = shape.radius(radius);
    let width = radius * 2.0;
    if part.size().x >= width {
        return paint.shape(&shape, part);
    }
    // Corners shrink with a narrow box, which would then stick out of the track. So a wider one is cut.
    let left = part.min.x.min(track.max.x - width).max(track.min.x);
    let strip = shape.strip((part.min.x - left) / width, (part.max.x - left) / width);
    paint.shape(&strip, Rect::new([left, part.min.y], [width, part.size().y]));
}
