use hitstop_core::{Color, Shape, Vec2};
use hitstop_feel::Millis;

use crate::{
    Skin,
    theme::{
        look::{BarLook, BoxLook, TextLook},
        looks,
    },
};

looks! {
    PartsLook {
        panel: BoxLook, menu: BoxLook, gap: f32 as Length, text: TextLook, heading: TextLook, control: BoxLook,
        hover: Color, pressed: Color, focus: Color, accent: Color, track: Color, knob: Color,
        disabled_opacity: f32 as Share, toggle: Vec2 as Length, slider: Vec2 as Length, change_ms: Millis as Time,
        scrollbar: f32 as Length, progress: BarLook,
    }
    TooltipLook {
        panel: BoxLook, title: TextLook, text: TextLook, gap: f32 as Length, offset: f32 as Offset,
        max_width: f32 as Length, fade_ms: Millis as Time, delay_ms: Millis as Time,
    }
}

/// For a game's own widgets that should match the theme.
impl Skin {
    /// The box of the theme's panels.
    pub fn panel(&self) -> Shape {
        self.of::<PartsLook>().panel.shape()
    }

    /// The colour that marks the focus.
    pub fn focus_color(&self) -> Color {
        self.of::<PartsLook>().focus
    }
}
