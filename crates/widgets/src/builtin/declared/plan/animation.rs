//! How things move: animations, which play, and transitions, which follow a change.

use std::sync::Arc;

use hitstop_core::{Color, Vec2};
use hitstop_feel::{Ease, Millis, Moment, Spring};

use super::Property;
use crate::Name;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Eased(Millis, Ease),
    /// It has left 0 for 1 at time zero.
    Sprung(Spring),
}

impl Curve {
    pub(crate) fn length(self) -> Millis {
        match self {
            Self::Eased(length, _) => length,
            Self::Sprung(spring) => spring.end().since(Moment::ZERO),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub(crate) curve: Curve,
    /// With none, it is for all.
    pub(crate) properties: Vec<Property>,
    /// A rotation takes the shorter way round.
    pub(crate) wraps: bool,
}

impl Transition {
    pub(crate) fn is_for(&self, property: Property) -> bool {
        self.properties.is_empty() || self.properties.contains(&property)
    }
}

#[derive(Debug)]
pub(crate) struct Animation {
    /// By which it is known again after a reload.
    pub(crate) name: Arc<str>,
    pub(crate) curve: Curve,
    pub(crate) delay: Millis,
    pub(crate) steps: Steps,
    pub(crate) impact: Name,
    pub(crate) sound: Name,
    /// How many times it goes from dark to bright, or moves far enough to look so.
    pub(crate) flashes: f32,
}

/// For each thing that it changes, values that are spread evenly over its time.
#[derive(Debug, Default)]
pub(crate) struct Steps {
    pub(crate) x: Vec<f32>,
    pub(crate) y: Vec<f32>,
    pub(crate) scale: Vec<f32>,
    /// In degrees.
    pub(crate) rotation: Vec<f32>,
    pub(crate) opacity: Vec<f32>,
    pub(crate) tint: Vec<Color>,
}

/// What animations add to an element's own look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offsets {
    pub(crate) position: Vec2,
    pub(crate) scale: f32,
    pub(crate) rotation: f32,
    pub(crate) opacity: f32,
    pub(crate) tint: Color,
}

impl Animation {
    /// `progress` runs from 0 to 1.
    pub(crate) fn at(&self, progress: f32) -> Offsets {
        let number = |steps: &[f32], rest: f32| {
            self.between(steps, progress).map_or(rest, |(from, to, along)| from + (to - from) * along)
        };
        let Steps { x, y, scale, rotation, opacity, tint } = &self.steps;
        Offsets {
            position: Vec2::new(number(x, 0.0), number(y, 0.0)),
            scale: number(scale, 1.0).max(0.0),
            rotation: number(rotation, 0.0),
            opacity: number(opacity, 1.0).clamp(0.0, 1.0),
            tint: self.between(tint, progress).map_or(Color::WHITE, |(from, to, along)| from.mix(to, along)),
        }
    }

    /// An ease shapes the way from each step to the next. A spring runs through them all, and swings round the last.
    fn between<T: Copy>(&self, steps: &[T], progress: f32) -> Option<(T, T, f32)> {
        let last = steps.len().checked_sub(1)?;
        let place = match self.curve {
            Curve::Eased(..) => progress,
            Curve::Sprung(spring) => spring.at(Moment::ZERO + Millis(self.curve.length().0 * progress)),
        } * last as f32;
        let from = (place as usize).min(last.saturating_sub(1));
        let along = place - from as f32;
        let along = if let Curve::Eased(_, ease) = self.curve { ease.at(along) } else { along };
        Some((steps[from], steps[(from + 1).min(last)], along))
    }
}
