//! Paints a gauge, layer by layer.

use std::ops::Range;

use hitstop_core::{Color, Painter, Rect, Shape, Vec2};

use super::{Levels, cell::Cell, look::BarLook, pips::Pips};
use crate::{Skin, theme::brush::Brush};

/// From one rib of a shield to the next.
const RIB_PITCH: f32 = 12.0;

/// A gauge at a place. Its spans are shares of the way from empty to full.
#[derive(Clone, Copy)]
pub(crate) struct Bar<'a> {
    whole: Cell<'a>,
    pips: Option<Pips>,
}

impl<'a> Bar<'a> {
    /// `max` is the amount that fills it.
    #[inline]
    pub(crate) fn new(skin: &'a Skin, look: &'a BarLook, rect: Rect, max: f32) -> Self {
        let pips = look.form.pips.are_used().then(|| Pips::new(&look.form, rect, max));
        Self { whole: Cell { look, skin, rect }, pips }
    }

    /// The share of it that some units of length are.
    pub(crate) fn share_of(&self, units: f32) -> f32 {
        units / self.whole.look.length(self.whole.rect.size())
    }

    /// All its layers, as the theme has them.
    pub(crate) fn paint(&self, paint: &mut Painter, levels: Levels) {
        self.paint_empty(paint, self.whole.look.border_color);
        self.paint_levels(paint, levels, &self.whole.look.fill);
        self.paint_overlay(paint);
    }

    pub(crate) fn paint_empty(&self, paint: &mut Painter, border_color: Color) {
        let Cell { look, rect, .. } = self.whole;
        match look.background {
            Brush::Color(background) if look.is_plain && look.radius == 0.0 && background.alpha() == 255 => {
                // Two plain boxes take the cheapest shader, and a bordered one does not.
                paint.shape(&Shape::new(border_color), rect);
                paint.shape(&Shape::new(background), self.part(0.0..1.0));
            }
            _ => self.each_cell(|_, cell| cell.paint_empty(paint, border_color)),
        }
    }

    pub(crate) fn paint_levels(&self, paint: &mut Painter, levels: Levels, fill: &Brush) {
        self.paint_trail(paint, levels, 1.0);
        self.paint_fill(paint, levels.value, fill);
    }

    /// The fill up to a level, with its leading edge.
    #[inline]
    pub(crate) fn paint_fill(&self, paint: &mut Painter, level: f32, fill: &Brush) {
        self.paint_span(paint, 0.0..level, fill);
        let form = &self.whole.look.form;
        if form.edge.alpha() > 0 && level > 0.0 && level < 1.0 && self.pips.is_none() {
            self.paint_span(paint, (level - self.share_of(form.edge_width)).max(0.0)..level, &form.edge.into());
        }
    }

    /// `height` is the share of a bar's that the trail takes.
    pub(crate) fn paint_trail(&self, paint: &mut Painter, levels: Levels, height: f32) {
        let look = self.whole.look;
        if levels.trail > levels.value {
            // Under a rounded bar's end, the trail has to start further back.
            let from = if look.is_plain && look.radius > 0.0 { 0.0 } else { levels.value };
            self.paint_stripe(paint, from..levels.trail, &look.trail, height);
        }
    }

    #[inline]
    pub(crate) fn paint_span(&self, paint: &mut Painter, span: Range<f32>, brush: &Brush) {
        self.paint_stripe(paint, span, brush, 1.0);
    }

    /// A line across it. Pips have none, since they are parted already.
    pub(crate) fn paint_line(&self, paint: &mut Painter, at: f32, width: f32, color: Color) {
        if self.whole.look.is_plain {
            let line = self.part(at..at);
            paint.shape(&Shape::new(color), Rect::new(line.min - Vec2::X * width * 0.5, [width, line.size().y]));
        } else if self.pips.is_none() {
            let reach = self.share_of(width * 0.5);
            self.paint_span(paint, at - reach..at + reach, &color.into());
        }
    }

    /// A colour is a glass case with ribs, through which the fill still shows.
    pub(crate) fn paint_shield(&self, paint: &mut Painter, share: f32, brush: &Brush) {
        let Cell { look, rect, .. } = self.whole;
        let &Brush::Color(color) = brush else { return self.paint_span(paint, 0.0..share, brush) };
        if !look.is_plain {
            self.paint_span(paint, 0.0..share, &color.faded(if self.pips.is_some() { 0.75 } else { 0.45 }).into());
            let pitch = self.share_of(RIB_PITCH);
            for nth in 1..(share / pitch).ceil() as usize {
                self.paint_line(paint, nth as f32 * pitch, 1.0, color.faded(0.7));
            }
            return self.paint_line(paint, share - self.share_of(1.5), 3.0, color);
        }
        let case = self.part(0.0..share).grown(look.border);
        let frame = (case.size().y / 8.0).clamp(1.0, 3.0);
        paint_in_track(paint, Shape::new(color.faded(0.3)).border(frame, color), case, rect, look.radius);
        for nth in 1..(case.size().x / RIB_PITCH).ceil() as usize {
            let rib =
                Rect::new(case.min + Vec2::new(nth as f32 * RIB_PITCH, frame), [1.0, case.size().y - frame * 2.0]);
            paint.shape(&Shape::new(color.faded(0.6)), rib);
        }
    }

    #[inline]
    pub(crate) fn paint_overlay(&self, paint: &mut Painter) {
        if !self.whole.look.form.overlay.is_none() {
            self.each_cell(|_, cell| cell.paint_overlay(paint));
        }
    }

    /// A plate under it that reaches `margin` further.
    pub(crate) fn paint_backing(&self, paint: &mut Painter, color: Color, margin: f32) {
        if self.whole.look.is_plain || self.pips.is_some() {
            paint.shape(&Shape::new(color), self.whole.rect.grown(margin));
        } else {
            self.whole.paint_backing(paint, color, margin);
        }
    }

    /// A soft light round it. Round a plain bar, that is `margin` larger and has this `radius`.
    pub(crate) fn paint_halo(&self, paint: &mut Painter, color: Color, blur: f32, [margin, radius]: [f32; 2]) {
        if color.alpha() == 0 {
            return;
        }
        if self.whole.look.is_plain {
            paint.shape(&Shape::new(color).blur(blur).radius(radius), self.whole.rect.grown(margin));
        } else {
            self.each_cell(|_, cell| cell.paint_halo(paint, color, blur));
        }
    }

    fn paint_stripe(&self, paint: &mut Painter, span: Range<f32>, brush: &Brush, height: f32) {
        let look = self.whole.look;
        if brush.is_clear() {
            return;
        }
        if look.is_plain && !matches!(brush, Brush::Image(_)) {
            let part = self.part(span);
            let margin = Vec2::Y * part.size().y * (1.0 - height) * 0.5;
            let part = Rect { min: part.min + margin, max: part.max - margin };
            let shape = Shape::new(brush.fill(self.whole.run()));
            return paint_in_track(paint, shape, part, self.part(0.0..1.0), look.radius - look.border);
        }
        self.each_cell(|index, cell| {
            let share = |level: f32| self.pips.map_or(level.clamp(0.0, 1.0), |pips| pips.share(index, level));
            cell.paint_span(
                paint,
                share(span.start)..share(span.end),
                brush,
                if self.pips.is_some() { 1.0 } else { height },
            );
        });
    }

    fn each_cell(&self, mut visit: impl FnMut(usize, Cell)) {
        let Some(pips) = &self.pips else { return visit(0, self.whole) };
        for index in 0..pips.count {
            visit(index, Cell { rect: pips.rect(index), ..self.whole });
        }
    }

    /// A span of a plain bar's inside.
    fn part(&self, span: Range<f32>) -> Rect {
        let inside = self.whole.rect.grown(-self.whole.look.border);
        Rect {
            min: inside.at(Vec2::new(span.start.clamp(0.0, 1.0), 0.0)),
            max: inside.at(Vec2::new(span.end.clamp(0.0, 1.0), 1.0)),
        }
    }
}

/// Draws a stretch of a track with round corners.
fn paint_in_track(paint: &mut Painter, shape: Shape, part: Rect, track: Rect, radius: f32) {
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
