use hitstop_core::{Color, Vec2};
use hitstop_feel::{Ease, Millis};

use crate::{
    gauge::BarLook,
    theme::{
        Set,
        brush::{Brush, ImageName},
        look::TextLook,
        looks,
    },
};

looks! {
    EnemiesLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        gap: f32 as Length, name: TextLook, mark: Mark, stars: Stars, minion: RankLook, elite: RankLook,
        posture: Posture, target: TargetLook, looks: Set<PlateLook>,
    }
    TargetLook { color: Color, size: f32 as Length, image: ImageName }
    PlateLook {
        color: Brush, border_color: Color, name_color: Color, icon: String, always: bool, priority: i32 as Offset,
    }
    Mark { color: Color, size: f32 as Length, scale: f32 as Scale, ms: Millis as Time, ease: Ease }
    Stars {
        color: Color, size: f32 as Length, count: u32 as Count, orbit: Vec2 as Length, turn_ms: Millis as Time,
        from_ms: Millis as Time,
    }
    RankLook { offset: Vec2 as Offset, always: bool, hide_after_ms: Millis as Time, fade_ms: Millis as Time, bar: BarLook }
    Posture {
        height: f32 as Length, background: Brush, fill: Brush, breaking: Brush, slant: f32 as Slant,
        threshold: f32 as Share,
        shake_distance: f32 as Length, shake_ms: Millis as Time, edge: Color,
    }
}
