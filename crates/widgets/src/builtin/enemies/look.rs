use hitstop_core::{Color, Vec2};
use hitstop_feel::{Ease, Millis};

use crate::theme::{
    Set,
    look::{BarLook, TextLook},
    looks,
};

looks! {
    EnemiesLook {
        gap: f32 as Length, name: TextLook, mark: Mark, stars: Stars, minion: RankLook, elite: RankLook,
        posture: Posture, target: TargetLook, looks: Set<PlateLook>,
    }
    TargetLook { color: Color, size: f32 as Length }
    PlateLook {
        color: Color, border_color: Color, name_color: Color, icon: String, always: bool, priority: i32 as Offset,
    }
    Mark { color: Color, size: f32 as Length, scale: f32 as Scale, ms: Millis as Time, ease: Ease }
    Stars {
        color: Color, size: f32 as Length, count: u32 as Count, orbit: Vec2 as Length, turn_ms: Millis as Time,
        from_ms: Millis as Time,
    }
    RankLook { offset: Vec2 as Offset, always: bool, hide_after_ms: Millis as Time, fade_ms: Millis as Time, bar: BarLook }
    Posture {
        height: f32 as Length, background: Color, fill: Color, breaking: Color, threshold: f32 as Share,
        shake_distance: f32 as Length, shake_ms: Millis as Time, edge: Color,
    }
}
