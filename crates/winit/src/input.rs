use hitstop_core::{Direction, Input, PointerButton, TouchPhase, Vec2};
use winit::{
    dpi::PhysicalPosition,
    event::{self, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, NamedKey},
};

/// What one notch of a wheel scrolls, in logical pixels.
const LINE: f32 = 40.0;

/// Turns winit's window events into [`Input`].
///
/// Arrows and tab move the focus, enter and space confirm, escape cancels, and the menu key asks for options.
#[derive(Clone, Debug)]
pub struct InputTranslator {
    is_shifted: bool,
    scale_factor: f32,
}

impl InputTranslator {
    /// A translator for a window with this scale factor. It follows changes itself.
    pub fn new(scale_factor: f64) -> Self {
        Self { is_shifted: false, scale_factor: scale_factor as f32 }
    }

    /// The input that an event stands for, if any. Give it every event of the window.
    pub fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.is_shifted = modifiers.state().shift_key(),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.scale_factor = *scale_factor as f32,
            _ => {}
        }
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => Input::PointerMoved(pixels(*position)),
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                Input::PointerDown(button_of(*button)?)
            }
            WindowEvent::MouseInput { button, .. } => Input::PointerUp(button_of(*button)?),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => {
                Input::Wheel(Vec2::new(*x, *y) * LINE * self.scale_factor)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => Input::Wheel(pixels(*by)),
            WindowEvent::Touch(touch) => Input::Touch(touch.id, phase_of(touch.phase), pixels(touch.location)),
            WindowEvent::Focused(false) => Input::Interrupted,
            // winit replays the keys that are held when a window gains the focus. Those are not presses.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                self.key(&event.logical_key, event.repeat)?
            }
            _ => return None,
        })
    }

    fn key(&self, key: &Key, is_repeat: bool) -> Option<Input> {
        let Key::Named(key) = key else { return None };
        Some(match key {
            NamedKey::ArrowUp => Input::Navigate(Direction::Up),
            NamedKey::ArrowDown => Input::Navigate(Direction::Down),
            NamedKey::ArrowLeft => Input::Navigate(Direction::Left),
            NamedKey::ArrowRight => Input::Navigate(Direction::Right),
            NamedKey::Tab => Input::Navigate(if self.is_shifted { Direction::Previous } else { Direction::Next }),
            _ if is_repeat => return None,
            NamedKey::Enter | NamedKey::Space => Input::Confirm,
            NamedKey::Escape => Input::Cancel,
            NamedKey::ContextMenu => Input::Options,
            NamedKey::F10 if self.is_shifted => Input::Options,
            _ => return None,
        })
    }
}

fn pixels(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

fn button_of(button: MouseButton) -> Option<PointerButton> {
    match button {
        MouseButton::Left => Some(PointerButton::Primary),
        MouseButton::Right => Some(PointerButton::Secondary),
        MouseButton::Middle => Some(PointerButton::Middle),
        _ => None,
    }
}

fn phase_of(phase: event::TouchPhase) -> TouchPhase {
    match phase {
        event::TouchPhase::Started => TouchPhase::Started,
        event::TouchPhase::Moved => TouchPhase::Moved,
        event::TouchPhase::Ended => TouchPhase::Ended,
        event::TouchPhase::Cancelled => TouchPhase::Cancelled,
    }
}

#[cfg(test)]
mod tests {
    use winit::{event::DeviceId, keyboard::ModifiersState};

    use super::*;

    #[test]
    fn pointer_events_keep_their_pixels_and_buttons() {
        let (mut translator, device_id) = (InputTranslator::new(2.0), DeviceId::dummy());
        let location = PhysicalPosition::new(3.0, 4.0);
        let touch = event::Touch { device_id, phase: event::TouchPhase::Cancelled, location, force: None, id: 9 };
        let (delta, phase) = (MouseScrollDelta::LineDelta(0.0, -1.0), event::TouchPhase::Moved);
        let cases = [
            (
                WindowEvent::CursorMoved { device_id, position: location },
                Some(Input::PointerMoved(Vec2::new(3.0, 4.0))),
            ),
            (
                WindowEvent::MouseInput { device_id, state: event::ElementState::Released, button: MouseButton::Right },
                Some(Input::PointerUp(PointerButton::Secondary)),
            ),
            (
                WindowEvent::MouseInput { device_id, state: event::ElementState::Pressed, button: MouseButton::Back },
                None,
            ),
            (WindowEvent::MouseWheel { device_id, delta, phase }, Some(Input::Wheel(Vec2::new(0.0, -80.0)))),
            (WindowEvent::Touch(touch), Some(Input::Touch(9, TouchPhase::Cancelled, Vec2::new(3.0, 4.0)))),
            (WindowEvent::Focused(false), Some(Input::Interrupted)),
            (WindowEvent::Focused(true), None),
        ];
        for (event, wanted) in cases {
            assert_eq!(translator.translate(&event), wanted);
        }
    }

    #[test]
    fn shift_reverses_tab_and_only_navigation_repeats() {
        let mut translator = InputTranslator::new(1.0);
        translator.translate(&WindowEvent::ModifiersChanged(ModifiersState::SHIFT.into()));
        assert_eq!(translator.key(&Key::Named(NamedKey::Tab), true), Some(Input::Navigate(Direction::Previous)));
        assert_eq!(
            [false, true].map(|is_repeat| translator.key(&Key::Named(NamedKey::Enter), is_repeat)),
            [Some(Input::Confirm), None]
        );
    }
}
