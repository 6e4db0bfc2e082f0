use hitstop_core::{Color, Vec2};

use crate::{
    Name,
    gauge::BarLook,
    theme::{
        look::{Punch, Spot, TextLook},
        looks,
    },
};

looks! {
    PanelsLook {
        visible: bool, scale: f32 as WidgetScale, mirror: bool,
        anchor: Vec2 as Share, position: Vec2 as Offset, shared: Spot, between: f32 as Length, gap: f32 as Length,
        icon_size: f32 as Length, text: TextLook, charges: TextLook, colors: [Color; 3], streak: CounterLook,
        heavy: CounterLook, timer: BarLook, pulse: Punch, highlight: Color, sound: Name, bonus_colors: BonusColors,
    }
    CounterLook { icon: String, steps: [u32; 2] as Amount }
    BonusColors { reduction: Color, bonus: Color, mass: Color }
}

impl CounterLook {
    /// Which of the panels' colours a count has reached.
    pub(super) fn step(&self, count: u32) -> usize {
        self.steps.iter().filter(|&&from| count >= from).count()
    }
}
