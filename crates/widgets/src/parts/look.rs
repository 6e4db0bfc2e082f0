use hitstop_core::{Color, Content, Shape, TextStyle, Vec2};
use hitstop_feel::Millis;

use crate::{
    Skin,
    gauge::BarLook,
    theme::{
        brush::{Brush, Run},
        look::{BoxLook, TextLook},
        looks,
    },
};

looks! {
    PartsLook {
        panel: BoxLook, menu: BoxLook, gap: f32 as Length, text: TextLook, heading: TextLook, control: BoxLook,
        hover: Brush, pressed: Brush, focus: Color, accent: Brush, track: Brush, knob: Brush,
        disabled_opacity: f32 as Share, toggle: Vec2 as Length, slider: Vec2 as Length, change_ms: Millis as Time,
        scrollbar: f32 as Length, progress: BarLook,
    }
    TooltipLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        panel: BoxLook, title: TextLook, text: TextLook, gap: f32 as Length, offset: f32 as Offset,
        max_width: f32 as Length, fade_ms: Millis as Time, delay_ms: Millis as Time,
    }
}

/// For a game's own widgets that should match the theme.
impl Skin {
    /// The box of the theme's panels. Where the theme draws them with an image, this is a dark stand-in, and
    /// [`panel_content`](Self::panel_content) has the image.
    pub fn panel(&self) -> Shape {
        let panel = &self.of::<PartsLook>().panel;
        let is_an_image = matches!(panel.background, Brush::Image(_));
        panel.form(Shape::new(if is_an_image {
            Color::BLACK.faded(0.7).into()
        } else {
            panel.background.fill(Run::Down)
        }))
    }

    /// The theme's panel as content for a node: its image, or else its box.
    pub fn panel_content(&self) -> Content {
        self.of::<PartsLook>().panel.content(self)
    }

    /// The style of a menu's words.
    pub fn menu_style(&self) -> TextStyle {
        self.style(&self.of::<PartsLook>().text)
    }

    /// The colour that marks the focus.
    pub fn focus_color(&self) -> Color {
        self.of::<PartsLook>().focus
    }
}
