//! The typed form of the tables that several widgets share. `shared.toml` has their defaults.

use hitstop_core::{Color, Content, Path, Shape, Vec2};
use hitstop_feel::{Ease, Millis, Moment};
use serde::Deserialize;

use super::{
    Sides,
    brush::{Brush, Colors},
    units::looks,
};
use crate::{Name, Skin};

/// A table of a theme that styles text, for [`Skin::style`](crate::Skin::style). It must have a `font`, and takes what
/// it leaves out from the theme's `[text]`.
#[derive(Clone, Debug)]
pub struct TextLook {
    pub(crate) font: String,
    pub(crate) size: f32,
    pub(crate) weight: u16,
    pub(crate) letter_spacing: f32,
    pub(crate) slant: f32,
    pub(crate) color: Colors,
    pub(crate) stroke: f32,
    pub(crate) stroke_color: Color,
    pub(crate) shadow: Color,
    pub(crate) shadow_offset: Vec2,
    pub(crate) shadow_blur: f32,
    pub(crate) shadow_spread: f32,
    pub(crate) glow: Color,
    pub(crate) glow_blur: f32,
}

looks!(@reading TextLook {
    font: String, size: f32 as Length, weight: u16 as FontWeight, letter_spacing: f32 as Offset, slant: f32 as Slant, color: Colors,
    stroke: f32 as Length, stroke_color: Color, shadow: Color, shadow_offset: Vec2 as Offset,
    shadow_blur: f32 as Length, shadow_spread: f32 as Length, glow: Color, glow_blur: f32 as Length,
});

looks! {
    HudLook {
        canvas: Vec2 as CanvasSide, shake_weight: f32 as Share, stop_budget_ms: Millis as Time,
        font_files: Vec<String>, mirror: bool, pixel: f32 as PixelSize, full_width: f32 as Length,
    }
    /// How every bar moves.
    Motion {
        change_ms: Millis as Time, change_ease: Ease, trail_delay_ms: Millis as Time, trail_speed: f32 as Speed,
    }
    /// Where a widget stands in its parent.
    Spot { anchor: Vec2 as Share, position: Vec2 as Offset }
    /// Starts at the scale `from`, and eases to 1.
    Punch { from: f32 as Amount, ms: Millis as Time, ease: Ease }
    Blink { color: Color, ms: Millis as Time }
    BoxLook {
        background: Brush, border_color: Color, border: f32 as Length, radius: f32 as Length, padding: f32 as Length,
        chamfer: Sides as Length,
    }

    SeatsLook { full_width: f32 as Length, two: TwoSeats, three: ThreeSeats, four: FourSeats }
    TwoSeats { scale: f32 as WidgetScale, side_width: f32 as Length, seat_0: SeatArea, seat_1: SeatArea }
    ThreeSeats {
        scale: f32 as WidgetScale, side_width: f32 as Length, seat_0: SeatArea, seat_1: SeatArea, seat_2: SeatArea,
    }
    FourSeats {
        scale: f32 as WidgetScale, side_width: f32 as Length, seat_0: SeatArea, seat_1: SeatArea, seat_2: SeatArea,
        seat_3: SeatArea,
    }
    SeatArea { corner: Vec2 as Share, size: Vec2 as Share, mirror: [bool; 2] }

    ImpactLook {
        flash: Wash, vignette: Wash, urgent: bool, shake: ImpactShake, stop_ms: Millis as Time, target_only: bool,
        zoom: Zoom, slow: TimedStrength, aberration: TimedStrength, rumble: TimedStrength, sound: Name,
    }
    /// A colour over the screen that fades.
    Wash { color: Color, alpha: f32 as Share, ms: Millis as Time, ease: Ease }
    ImpactShake { fraction: f32 as Share, ms: Millis as Time, horizontal: bool }
    Zoom { scale: f32 as Scale, ms: Millis as Time, ease: Ease }
    TimedStrength { fraction: f32 as Share, ms: Millis as Time }
}

/// The two ends of a pulse or of a random choice.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Between(f32, f32);

impl Between {
    #[inline]
    pub(crate) fn at(self, along: f32) -> f32 {
        self.0 + (self.1 - self.0) * along
    }
}

impl Punch {
    /// The scale now, for a punch that began at `start`. `motion` is 0 under reduced motion.
    #[inline]
    pub(crate) fn scale(&self, start: Moment, now: Moment, motion: f32) -> f32 {
        let progress = now.progress(start, self.ms);
        if progress < 1.0 && self.from != 1.0 {
            1.0 + (self.from - 1.0) * motion * (1.0 - self.ease.at(progress))
        } else {
            1.0
        }
    }
}

impl SeatsLook {
    /// How much smaller the seats are on a canvas of this width.
    pub(crate) fn squeeze(&self, width: f32) -> f32 {
        (width / self.full_width).clamp(0.1, 1.0)
    }

    pub(crate) fn side_width(&self, parts: usize) -> f32 {
        match parts {
            ..=1 => 0.0,
            2 => self.two.side_width,
            3 => self.three.side_width,
            _ => self.four.side_width,
        }
    }
}

/// A colour that is clear leaves another as it is.
pub(crate) fn or_else(color: Color, usual: Color) -> Color {
    if color.alpha() > 0 { color } else { usual }
}

impl BoxLook {
    pub(crate) fn form(&self, shape: Shape) -> Shape {
        self.chamfer.corners(shape.border(self.border, self.border_color), self.radius)
    }

    pub(crate) fn content(&self, skin: &Skin) -> Content {
        self.background.content(skin, |shape| self.form(shape))
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Icon(pub(crate) Path);

impl TryFrom<String> for Icon {
    type Error = hitstop_core::Error;

    fn try_from(data: String) -> Result<Self, Self::Error> {
        Path::from_svg(&data).map(Self)
    }
}
