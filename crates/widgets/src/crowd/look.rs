use hitstop_core::{Color, Vec2};
use hitstop_feel::Millis;

use crate::theme::looks;

looks! {
    DeclutterLook {
        enabled: bool, gap: f32 as Length, glide_hertz: f32 as Hertz, player: PlayerRoom, numbers: NumberRoom,
        plates: PlateRoom, telegraph_opacity: f32 as Share,
    }
    DistanceLook {
        full_within: f32 as Depth, smallest: f32 as Share, fade_from: f32 as Factor, fade_to: f32 as Factor,
        faintest: f32 as Share, hidden: f32 as Share, hide_ms: Millis as Time, unit: f32 as Depth,
    }
    PlayerRoom { size: Vec2 as Length, offset: Vec2 as Offset, combo_opacity: f32 as Share }
    NumberRoom {
        reach: f32 as Length, smallest: f32 as Share, count: u32 as Count, read_ms: Millis as Time,
        beyond: f32 as Length,
    }
    PlateRoom {
        reach: Vec2 as Length, coverage: f32 as Share, hold_ms: Millis as Time, fade_ms: Millis as Time, stem: Color,
    }
}
