//! Gamepads, through gilrs: whose each is, what its buttons do, and its rumble.

use gilrs::{
    Axis, Button, EventType, GamepadId, Gilrs,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks},
};
use hitstop_core::{Direction, Input};

use crate::{
    controls::{Controls, Verb},
    page::Command,
    prompts::{Device, PadMake},
    showcase::Showcase,
    stage::{PLAYERS, seat},
};

const DEAD_ZONE: f32 = 0.2;
const LONGEST_PULSE_MS: u32 = 250;

pub(crate) struct Gamepads {
    gilrs: Gilrs,
    owners: Owners<GamepadId>,
    motors: [Motor; PLAYERS],
}

#[derive(Default)]
struct Motor {
    pad: Option<GamepadId>,
    effect: Option<Effect>,
    strength: f32,
}

/// Each player's pad.
struct Owners<Id>([Option<Id>; PLAYERS]);

#[derive(Clone, Copy)]
enum PadInput {
    Button(Button, bool),
    /// Across (0) or down (1).
    Stick(usize, f32),
    Unplugged,
}

impl Gamepads {
    /// `None` where the system has no gamepad support. The keyboard still works.
    pub(crate) fn open() -> Option<Self> {
        Gilrs::new().ok().map(|gilrs| Self { gilrs, owners: Owners([None; PLAYERS]), motors: Default::default() })
    }

    pub(crate) fn poll(&mut self, showcase: &mut Showcase) {
        while let Some(event) = self.gilrs.next_event() {
            let input = match event.event {
                EventType::ButtonPressed(button, _) => PadInput::Button(button, true),
                EventType::ButtonReleased(button, _) => PadInput::Button(button, false),
                EventType::AxisChanged(Axis::LeftStickX, value, _) => PadInput::Stick(0, value),
                EventType::AxisChanged(Axis::LeftStickY, value, _) => PadInput::Stick(1, -value),
                EventType::Disconnected => PadInput::Unplugged,
                _ => continue,
            };
            self.owners.route(showcase, event.id, PadMake::of_vendor(self.gilrs.gamepad(event.id).vendor_id()), input);
        }
    }

    /// Call it in every frame. The motor stops by itself if frames do, as while a window is dragged.
    pub(crate) fn set_rumble(&mut self, player: usize, strength: f32) {
        let (motor, pad) = (&mut self.motors[player], self.owners.0[player]);
        if motor.pad != pad {
            let strong = BaseEffect { kind: BaseEffectType::Strong { magnitude: u16::MAX }, ..Default::default() };
            let pulse = Repeat::For(Ticks::from_ms(LONGEST_PULSE_MS));
            // A pad with no motor gives no effect.
            let build = |pad| {
                EffectBuilder::new().add_effect(strong).repeat(pulse).gamepads(&[pad]).finish(&mut self.gilrs).ok()
            };
            *motor = Motor { pad, effect: pad.and_then(build), strength: 0.0 };
        }
        let was_running = std::mem::replace(&mut motor.strength, strength) > 0.0;
        if let Some(effect) = motor.effect.as_ref().filter(|_| was_running || strength > 0.0) {
            // A pad that has gone away needs no rumble.
            _ = effect.set_gain(strength).and_then(|()| if strength > 0.0 { effect.play() } else { effect.stop() });
        }
    }
}

impl<Id: Copy + PartialEq> Owners<Id> {
    /// Start, on a pad that the first player is not using, brings in the second. Otherwise a pad is the first player's.
    fn route(&mut self, showcase: &mut Showcase, pad: Id, make: PadMake, input: PadInput) {
        let owner = self.0.iter().position(|owned| *owned == Some(pad));
        let first_has_a_pad = matches!(showcase.stage.device(0), Device::Pad(_)) && self.0[0].is_some();
        let is_spare = self.0[1].is_none() && !(owner == Some(0) && first_has_a_pad);
        match (input, owner) {
            (PadInput::Unplugged, Some(1)) | (PadInput::Button(Button::Select, true), Some(1)) => {
                self.0[1] = None;
                showcase.set_players(1);
            }
            // A pad that is pulled out sends no releases.
            (PadInput::Unplugged, Some(_)) => {
                self.0[0] = None;
                showcase.controls[0] = Controls::default();
            }
            (PadInput::Unplugged, None) => {}
            (PadInput::Button(Button::Start, true), _)
                if is_spare && (first_has_a_pad || !showcase.is_playing_itself()) =>
            {
                self.0 = [self.0[0].filter(|first| *first != pad), Some(pad)];
                showcase.set_players(2);
                showcase.use_device(1, Device::Pad(make));
                showcase.act(1, Verb::Block, false);
            }
            (_, None) if first_has_a_pad => {}
            // A stick that drifts, or a button that comes up, is not a player picking up the pad.
            (PadInput::Stick(axis, value), _) if value.abs() <= DEAD_ZONE => {
                if let Some(player) = owner {
                    showcase.tilt_stick(player, axis, 0.0);
                }
            }
            (PadInput::Button(button, false), _) => {
                if let Some(player) = owner {
                    press(showcase, player, button, false);
                }
            }
            (PadInput::Stick(..) | PadInput::Button(..), _) => {
                let player = owner.unwrap_or(0);
                self.0[player] = Some(pad);
                showcase.use_device(player, Device::Pad(make));
                match input {
                    PadInput::Stick(axis, value) => showcase.tilt_stick(player, axis, value),
                    PadInput::Button(button, _) => press(showcase, player, button, true),
                    PadInput::Unplugged => {}
                }
            }
        }
    }
}

/// A button goes to the UI first, and to the fight if the UI does not want it.
fn press(showcase: &mut Showcase, player: usize, button: Button, is_down: bool) {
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
        Button::Start if is_down => return showcase.command(Command::ToggleSettings),
        Button::RightTrigger if is_down => return showcase.command(Command::NextTheme),
        Button::Select if is_down => return showcase.command(Command::ToggleFeel),
        _ => return,
    };
    let is_consumed = input.filter(|_| is_down).is_some_and(|input| showcase.input(player, input));
    match (verb, input) {
        (Some(verb), _) if !is_consumed => showcase.act(player, verb, is_down),
        (None, Some(Input::Navigate(_))) if is_down && !is_consumed => showcase.command(Command::Focus(seat(player))),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Couch {
        showcase: Showcase,
        owners: Owners<char>,
    }

    impl Couch {
        fn new() -> Self {
            let mut showcase = Showcase::for_tests();
            showcase.run_for(0.1);
            Self { showcase, owners: Owners([None; PLAYERS]) }
        }

        fn give(&mut self, pad: char, input: PadInput) {
            self.owners.route(&mut self.showcase, pad, PadMake::Xbox, input);
        }

        fn hold(&mut self, pad: char, button: Button) {
            self.give(pad, PadInput::Button(button, true));
        }

        fn seats(&mut self) -> usize {
            self.showcase.run_for(0.1);
            self.showcase.stage.hud.seats().count()
        }
    }

    #[test]
    fn the_d_pad_reaches_the_cards_and_the_buttons_fight() {
        let mut couch = Couch::new();
        couch.hold('a', Button::DPadDown);
        couch.showcase.run_for(0.5);
        couch.hold('a', Button::DPadDown);
        let hud = &couch.showcase.stage.hud;
        assert_eq!(hud.scene().focus(), hud.strip().card_node(hud.strip().order().nth(1).unwrap()));

        couch.hold('a', Button::East);
        couch.hold('a', Button::West);
        couch.showcase.run_for(1.0);
        assert!(couch.showcase.stage.hud.combo() > 0);
    }

    #[test]
    fn unplugging_a_pad_lets_go_of_its_stick_and_buttons() {
        let mut couch = Couch::new();
        let held =
            |couch: &Couch| (couch.showcase.controls[0].heading().x, couch.showcase.controls[0].is_held(Verb::Block));
        couch.give('a', PadInput::Stick(0, 1.0));
        couch.hold('a', Button::LeftTrigger);
        assert_eq!(held(&couch), (1.0, true));
        couch.give('a', PadInput::Unplugged);
        assert_eq!(held(&couch), (0.0, false));
    }

    #[test]
    fn a_second_pad_joins_with_start_fights_for_itself_and_leaves() {
        let mut couch = Couch::new();
        couch.hold('a', Button::LeftTrigger);
        couch.hold('b', Button::West);
        assert_eq!(couch.seats(), 1);
        couch.hold('b', Button::Start);
        assert_eq!(couch.seats(), 2);
        couch.hold('b', Button::West);
        couch.showcase.run_for(3.0);
        let hud = &couch.showcase.stage.hud;
        assert!(hud.combo_of(seat(1)) > 0 && hud.combo() == 0);
        couch.give('b', PadInput::Unplugged);
        assert_eq!(couch.seats(), 1);
    }

    #[test]
    fn the_only_pad_joins_a_player_at_the_keyboard_but_pauses_for_its_own() {
        let mut couch = Couch::new();
        couch.hold('a', Button::West);
        couch.hold('a', Button::Start);
        assert!(couch.showcase.run_for(0.1).contains(&"PAUSED".into()) && couch.seats() == 1);
        couch.hold('a', Button::Start);
        couch.showcase.use_device(0, Device::Keyboard);
        couch.hold('a', Button::Start);
        assert_eq!((couch.seats(), couch.showcase.stage.device(0)), (2, Device::Keyboard));
        couch.hold('a', Button::Select);
        assert_eq!(couch.seats(), 1);
    }
}
