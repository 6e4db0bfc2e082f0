use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;
use serde::Deserialize;

use crate::theme::{brush::ImageName, looks};

looks! {
    ArcsLook {
        visible: bool, scale: f32 as WidgetScale, anchor: Vec2 as Share, position: Vec2 as Offset, image: ImageName,
        placement: Placement as Choice, color: Color, radius: f32 as Length, thickness: f32 as Length,
        degrees: f32 as Degrees, edge_inset: f32 as Length, fade_in_ms: Millis as Time, hold_ms: Millis as Time,
        fade_out_ms: Millis as Time, pulse_ms: Millis as Time, pulse_opacity: f32 as Share,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Placement {
    Ring,
    Edge,
}
