//! Gamepads, through gilrs.

use gilrs::{
    Axis, Button, EventType, Gilrs,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks},
};
use hitstop_core::{Direction, Input};

use crate::{controls::Verb, page::Command, showcase::Showcase};

const DEAD_ZONE: f32 = 0.2;
const LONGEST_PULSE_MS: u32 = 250;

pub(crate) struct Gamepads {
    gilrs: Gilrs,
    motor: Option<Effect>,
    rumble: f32,
}

impl Gamepads {
    /// `None` where the system has no gamepad support. The keyboard still works.
    pub(crate) fn open() -> Option<Self> {
        Gilrs::new().ok().map(|gilrs| Self { gilrs, motor: None, rumble: 0.0 })
    }

    pub(crate) fn poll(&mut self, showcase: &mut Showcase) {
        while let Some(event) = self.gilrs.next_event() {
            if matches!(event.event, EventType::Connected | EventType::Disconnected) {
                self.motor = None;
                self.rumble = 0.0;
            }
            handle(showcase, event.event);
        }
    }

    /// Call it in every frame. The motor stops by itself if frames do, as while a window is dragged.
    pub(crate) fn set_rumble(&mut self, strength: f32) {
        if std::mem::replace(&mut self.rumble, strength) == 0.0 && strength == 0.0 {
            return;
        }
        if self.motor.is_none() {
            let pads: Vec<_> =
                self.gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
            let strong = BaseEffect { kind: BaseEffectType::Strong { magnitude: u16::MAX }, ..Default::default() };
            self.motor = (!pads.is_empty())
                .then(|| {
                    EffectBuilder::new()
                        .add_effect(strong)
                        .repeat(Repeat::For(Ticks::from_ms(LONGEST_PULSE_MS)))
                        .gamepads(&pads)
                        .finish(&mut self.gilrs)
                        .ok()
                })
                .flatten();
        }
        if let Some(motor) = &self.motor {
            // A pad that has gone away needs no rumble.
            _ = motor.set_gain(strength).and_then(|()| if strength > 0.0 { motor.play() } else { motor.stop() });
        }
    }
}

fn handle(showcase: &mut Showcase, event: EventType) {
    match event {
        EventType::ButtonPressed(button, _) => press(showcase, button, true),
        EventType::ButtonReleased(button, _) => press(showcase, button, false),
        EventType::AxisChanged(axis @ (Axis::LeftStickX | Axis::LeftStickY), value, _) => {
            let value = if value.abs() > DEAD_ZONE { value } else { 0.0 };
            showcase.tilt_stick(
                usize::from(axis == Axis::LeftStickY),
                if axis == Axis::LeftStickY { -value } else { value },
            );
        }
        // A pad that is pulled out sends no releases.
        EventType::Disconnected => showcase.release_controls(),
        _ => {}
    }
}

/// A button goes to the UI first, and to the fight if the UI does not want it.
fn press(showcase: &mut Showcase, button: Button, is_down: bool) {
    let (input, verb) = match button {
        Button::DPadUp => (Some(Input::Navigate(Direction::Up)), None),
        Button::DPadDown => (Some(Input::Navigate(Direction::Down)), None),
        Button::DPadLeft => (Some(Input::Navigate(Direction::Left)), None),
        Button::DPadRight => (Some(Input::Navigate(Direction::Right)), None),
        Button::South => (Some(Input::Confirm), Some(Verb::Dash)),
        Button::East => (Some(Input::Cancel), None),
        Button::West => (None, Some(Verb::Strike)),
        Button::North => (Some(Input::Options), Some(Verb::Heavy)),
        Button::LeftTrigger => (None, Some(Verb::Block)),
        Button::LeftTrigger2 => (None, Some(Verb::Nova)),
        Button::RightTrigger2 => (None, Some(Verb::Push)),
        Button::Start if is_down => return showcase.command(Command::NextPage),
        Button::Select if is_down => return showcase.command(Command::ToggleFeel),
        _ => return,
    };
    let is_consumed = input.filter(|_| is_down).is_some_and(|input| showcase.input(input));
    match (verb, input) {
        (Some(verb), _) if !is_consumed => showcase.act(verb, is_down),
        (None, Some(Input::Navigate(_))) if is_down && !is_consumed => showcase.command(Command::Focus),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_d_pad_reaches_the_cards_and_the_buttons_fight() {
        let mut showcase = Showcase::new(Default::default(), None).unwrap();
        showcase.update(Duration::ZERO);
        press(&mut showcase, Button::DPadDown, true);
        press(&mut showcase, Button::DPadDown, true);
        let hud = &showcase.stage.hud;
        assert_eq!(hud.scene().focus(), hud.strip().card_node(hud.strip().order().nth(1).unwrap()));

        press(&mut showcase, Button::East, true);
        press(&mut showcase, Button::West, true);
        (0..20).for_each(|_| _ = showcase.update(Duration::from_millis(16)));
        assert!(showcase.stage.hud.combo() > 0);
    }

    #[test]
    fn unplugging_a_pad_lets_go_of_its_stick_and_buttons() {
        let mut showcase = Showcase::new(Default::default(), None).unwrap();
        let held = |showcase: &Showcase| (showcase.controls().heading().x, showcase.controls().is_held(Verb::Block));
        showcase.tilt_stick(0, 1.0);
        press(&mut showcase, Button::LeftTrigger, true);
        assert_eq!(held(&showcase), (1.0, true));
        handle(&mut showcase, EventType::Disconnected);
        assert_eq!(held(&showcase), (0.0, false));
    }
}
