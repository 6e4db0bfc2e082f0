use hitstop_core::Color;
use hitstop_feel::{Ease, Millis};

use super::events::Telegraph;
use crate::theme::{Set, brush::ImageName, look::or_else, looks};

looks! {
    TelegraphLook {
        visible: bool, image: ImageName,
        fill: Color, waiting: Color, border_color: Color, border: f32 as Length, ease: Ease,
        default_ms: Millis as Time, fade_ms: Millis as Time, looks: Set<MarkLook>,
    }
    MarkLook { fill: Color, waiting: Color, border_color: Color, border: f32 as Length, image: ImageName }
}

impl TelegraphLook {
    /// With its named look and its own colour laid over the usual.
    pub(super) fn of(&self, telegraph: &Telegraph) -> MarkLook {
        let named = self.looks.get(telegraph.look.as_deref().unwrap_or_default());
        let recolored = |named: Color, usual: Color| {
            let themed = or_else(named, usual);
            match telegraph.color {
                Some(own) if own.alpha() > 0 => own.faded(f32::from(themed.alpha()) / 255.0),
                _ => themed,
            }
        };
        MarkLook {
            image: if named.image.is_none() { &self.image } else { &named.image }.clone(),
            fill: recolored(named.fill, self.fill),
            waiting: recolored(named.waiting, self.waiting),
            border_color: recolored(named.border_color, self.border_color),
            border: if named.border > 0.0 { named.border } else { self.border },
        }
    }
}
