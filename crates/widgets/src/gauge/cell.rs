//! Paints one outline of any form: a whole gauge, or one of its pips.

use std::ops::Range;

use hitstop_core::{Color, Painter, Picture, Rect, Shape, Vec2};

use super::look::{BarLook, Direction, Grain, Outline};
use crate::{
    Skin,
    theme::brush::{Brush, Cut, Run},
};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) look: &'a BarLook,
    pub(super) skin: &'a Skin,
    pub(super) rect: Rect,
}

impl<'a> Cell<'a> {
    pub(super) fn paint_empty(self, paint: &mut Painter, border_color: Color) {
        let BarLook { border, background, form, .. } = self.look;
        let has_border = *border > 0.0 && border_color.alpha() > 0;
        let whole = |shape| self.whole(self.outline(shape, 0.0));
        let cut = Cut { rect: self.rect, run: self.run(), mask: form.mask.picture(self.skin) };
        if cut.mask.is_some() {
            // The mask, and a smaller one inside it, leave a border.
            if has_border {
                Brush::from(border_color).paint_cut(paint, self.skin, cut, whole);
            }
            background.paint_cut(paint, self.skin, Cut { rect: self.rect.grown(-border), ..cut }, whole);
        } else if matches!(background, Brush::Image(_)) {
            background.paint_cut(paint, self.skin, cut, whole);
            if has_border {
                paint.shape(&whole(Shape::new(Color::CLEAR)).border(*border, border_color), self.rect);
            }
        } else {
            background.paint_cut(paint, self.skin, cut, |shape| whole(shape).border(*border, border_color));
        }
    }

    /// Paints between two shares of the way from empty to full. `height` is the share of a bar's that it takes.
    pub(super) fn paint_span(self, paint: &mut Painter, span: Range<f32>, brush: &Brush, height: f32) {
        let Range { start, end } = span;
        if end <= start {
            return;
        }
        let form = &self.look.form;
        let mask = self.mask_for(brush);
        let mut rect = self.rect.grown(-self.look.border);
        if form.shape == Outline::Bar
            && mask.is_none()
            && matches!(form.direction, Direction::Right | Direction::Left | Direction::Outward)
        {
            let margin = Vec2::Y * rect.size().y * (1.0 - height) * 0.5;
            rect = Rect { min: rect.min + margin, max: rect.max - margin };
        }
        let mut paint_part = |part: &dyn Fn(Shape) -> Shape| {
            brush.paint_cut(paint, self.skin, Cut { rect, run: self.run(), mask }, |shape| {
                part(self.outline(shape, self.look.border))
            });
        };
        match form.direction {
            Direction::Auto | Direction::Right => paint_part(&|shape| shape.strip(start, end)),
            Direction::Left => paint_part(&|shape| shape.strip(1.0 - end, 1.0 - start)),
            Direction::Down => paint_part(&|shape| shape.band(start, end)),
            Direction::Up => paint_part(&|shape| shape.band(1.0 - end, 1.0 - start)),
            Direction::Clockwise => paint_part(&|shape| self.sweep(shape, start, end)),
            Direction::Counterclockwise => paint_part(&|shape| self.sweep(shape, 1.0 - end, 1.0 - start)),
            Direction::Outward if start == 0.0 => paint_part(&|shape| shape.strip(0.5 - end * 0.5, 0.5 + end * 0.5)),
            Direction::Outward => {
                paint_part(&|shape| shape.strip(0.5 - end * 0.5, 0.5 - start * 0.5));
                paint_part(&|shape| shape.strip(0.5 + start * 0.5, 0.5 + end * 0.5));
            }
        }
    }

    pub(super) fn paint_overlay(self, paint: &mut Painter) {
        if let Some(overlay) = self.look.form.overlay.picture(self.skin) {
            let leaning = Shape::new(Color::WHITE).slant(self.look.form.slant.to_radians());
            paint.picture_in(overlay, &leaning, None, self.look.form.overlay_margin.round(self.rect));
        }
    }

    pub(super) fn paint_backing(self, paint: &mut Painter, color: Color, margin: f32) {
        let cut = Cut { rect: self.rect.grown(margin), run: self.run(), mask: self.look.form.mask.picture(self.skin) };
        Brush::from(color).paint_cut(paint, self.skin, cut, |shape| self.whole(self.outline(shape, -margin)));
    }

    /// A soft light round it.
    pub(super) fn paint_halo(self, paint: &mut Painter, color: Color, blur: f32) {
        let is_drawn_in_art = self.mask_for(&color.into()).is_some()
            && self.rect.size().max_element() < self.rect.size().min_element() * 2.0;
        if is_drawn_in_art {
            paint.shape(&Shape::circle(color).blur(blur), self.rect);
        } else {
            paint.shape(
                &self.whole(self.outline(Shape::new(color), blur * -0.5)).blur(blur),
                self.rect.grown(blur * 0.5),
            );
        }
    }

    /// A colour over a fill that is an image takes that image's shape.
    fn mask_for(self, brush: &Brush) -> Option<&'a Picture> {
        let own = self.look.form.mask.picture(self.skin);
        // A mask is stretched, so a long picture, which may be sliced or tiled, would not match.
        let size = self.rect.size();
        let is_a_figure = self.look.form.pips.are_used() || size.max_element() < size.min_element() * 3.0;
        let takes_fills_shape =
            self.look.form.shape == Outline::Bar && is_a_figure && !matches!(brush, Brush::Image(_));
        own.or_else(|| self.look.fill.picture(self.skin).filter(|_| takes_fills_shape))
    }

    /// The gauge's outline, `inset` from its edge.
    fn outline(self, shape: Shape, inset: f32) -> Shape {
        let BarLook { radius, form, .. } = self.look;
        let round = self.rect.size().max_element() + inset.abs();
        let shape = shape.slant(form.slant.to_radians());
        match form.shape {
            // A cut across a corner comes in by less than the sides do.
            Outline::Bar if form.chamfer.0 != [0.0; 4] => {
                shape.chamfer(form.chamfer.0.map(|cut| if cut > 0.0 { cut - inset * 0.586 } else { 0.0 }))
            }
            Outline::Bar => shape.radius(radius - inset),
            Outline::Orb => shape.radius(round),
            Outline::Ring => shape.radius(round).ring((form.thickness - inset * 2.0).max(0.1)),
        }
    }

    /// Cuts an outline to as much of a turn as the gauge has.
    fn whole(self, shape: Shape) -> Shape {
        let form = &self.look.form;
        if form.degrees >= 360.0 || !matches!(form.direction, Direction::Clockwise | Direction::Counterclockwise) {
            return shape;
        }
        // An arc's ends have their border outside the track.
        let radius = (self.rect.size().min_element() - form.thickness).max(1.0) * 0.5;
        let ends = if form.shape == Outline::Ring { self.look.border / radius } else { 0.0 };
        shape.sector(form.start.to_radians() - ends, form.degrees.to_radians() + ends * 2.0)
    }

    fn sweep(self, shape: Shape, from: f32, to: f32) -> Shape {
        let form = &self.look.form;
        shape.sector((form.start + form.degrees * from).to_radians(), (form.degrees * (to - from)).to_radians())
    }

    pub(super) fn run(self) -> Run {
        match (self.look.form.gradient, self.look.form.direction) {
            (Grain::Along, Direction::Left | Direction::Counterclockwise) => Run::Left,
            (Grain::Along, Direction::Up) => Run::Up,
            (Grain::Along, Direction::Down) => Run::Down,
            (Grain::Along, _) | (Grain::Across, Direction::Up | Direction::Down) => Run::Right,
            (Grain::Across, _) => Run::Down,
        }
    }
}
