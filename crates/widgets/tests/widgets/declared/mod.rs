//! Elements that a theme declares, and the values that they show.

mod buttons;
mod costs;
mod faults;
mod kit;
mod layout;
mod lists;
mod motion;
mod values;

use hitstop_widgets::*;

use crate::rig::Rig;

const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;

impl Rig {
    fn set(&mut self, name: &'static str, value: impl Into<HudValue>) -> &mut Self {
        self.send(Event::value(name, value))
    }

    fn reload(&mut self, toml: &str) -> &mut Self {
        self.0.set_theme(Theme::default().with(toml).unwrap());
        self
    }

    /// Once it has been drawn.
    fn rests(&mut self) -> bool {
        self.picture();
        self.0.is_at_rest()
    }

    /// Of the label that starts so.
    fn top_of(&mut self, text: &str) -> f32 {
        self.described(Role::Label, text).unwrap().min.y
    }
}
