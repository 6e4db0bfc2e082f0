//! The showcase in a window, on a desktop or in a browser.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use hitstop_core::{Input, PointerButton, TouchPhase};
use hitstop_widgets::HudFrame;
use hitstop_winit::{InputTranslator, WindowSurface};
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::{Key, KeyCode, PhysicalKey},
    window::{Window, WindowId},
};

use crate::{
    controls::Verb,
    gamepad::Gamepads,
    layout,
    page::{Command, PageKind},
    prompts::Device,
    screen::Screen,
    showcase::Showcase,
    sound::Speaker,
    stage::{PLAYERS, seat},
};

/// A stall, such as dragging the window, should not cost the player the fight.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// A driver that cannot keep a device going is not asked for ever.
const MOST_DEVICES_LOST_AT_ONCE: u32 = 5;

/// What arrives from other threads, or from a browser, which cannot wait for it.
enum Message {
    Opened(Box<hitstop_core::Result<WindowSurface>>),
    Letters(Vec<(KeyCode, String)>),
    #[cfg(not(target_arch = "wasm32"))]
    Reader(accesskit_winit::WindowEvent),
}

#[cfg(not(target_arch = "wasm32"))]
impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Reader(event.window_event)
    }
}

struct App<F> {
    showcase: Showcase,
    after_frame: F,
    proxy: EventLoopProxy<Message>,
    window: Option<Arc<Window>>,
    /// `None` while a device is being opened.
    view: Option<(WindowSurface, Screen, InputTranslator)>,
    gamepads: Option<Gamepads>,
    /// It is opened once, when sound is first allowed. Inside, `None` is no device.
    speaker: Option<Option<Speaker>>,
    #[cfg(not(target_arch = "wasm32"))]
    reader: Option<crate::native::Reader>,
    /// With one held, a key's letter may not be the one on its cap.
    has_modifier: bool,
    last_frame: Instant,
    is_suspended: bool,
    is_occluded: bool,
    /// Devices that were lost before they had drawn for a second.
    devices_lost_at_once: u32,
    opened_at: Instant,
    outcome: Result<()>,
}

/// Runs until the window closes. `after_frame` is the platform's turn, for files and the like.
pub(crate) fn run(showcase: Showcase, after_frame: impl FnMut(&mut Showcase) + 'static) -> Result<()> {
    let events = EventLoop::with_user_event()
        .build()
        .context("cannot open a window; `hitstop render` works without a display")?;
    let (proxy, gamepads) = (events.create_proxy(), Gamepads::open());
    let app = App {
        showcase,
        after_frame,
        proxy,
        window: None,
        view: None,
        gamepads,
        // A browser allows none until the player has pressed something.
        speaker: cfg!(not(target_arch = "wasm32")).then(Speaker::open),
        #[cfg(not(target_arch = "wasm32"))]
        reader: None,
        has_modifier: false,
        last_frame: Instant::now(),
        is_suspended: false,
        is_occluded: false,
        devices_lost_at_once: 0,
        opened_at: Instant::now(),
        outcome: Ok(()),
    };
    #[cfg(target_arch = "wasm32")]
    return Ok(winit::platform::web::EventLoopExtWebSys::spawn_app(events, app));
    #[cfg(not(target_arch = "wasm32"))]
    {
        let mut app = app;
        events.run_app(&mut app)?;
        app.outcome
    }
}

impl<F: FnMut(&mut Showcase)> App<F> {
    /// Says whether there was a picture to draw.
    fn frame(&mut self) -> Result<bool> {
        let Some((surface, screen, _)) = self.view.as_mut().filter(|_| !self.is_suspended && !self.is_occluded) else {
            return Ok(false);
        };
        let Some(mut frame) = surface.acquire()? else { return Ok(false) };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        if let Some(pads) = &mut self.gamepads {
            pads.poll(&mut self.showcase);
        }
        let feel = self.showcase.update(elapsed.min(LONGEST_FRAME), frame.viewport);
        for cue in self.showcase.stage.cues.drain(..) {
            if let Some(Some(speaker)) = &mut self.speaker {
                speaker.play(&cue, self.showcase.choices.volume);
            }
        }
        let drawn = screen.draw(&mut self.showcase, &feel, &mut frame.encoder, &frame.view);
        surface.present(frame);
        self.showcase.note(drawn);
        self.showcase.inspect(&screen.renderer, elapsed);
        self.showcase.count_frame(elapsed);
        surface.window().request_redraw();
        self.set_rumble(Some(&feel));
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(reader) = &mut self.reader {
            reader.tell(&self.showcase.stage.hud);
        }
        Ok(true)
    }

    fn redraw(&mut self, events: &ActiveEventLoop) {
        match self.frame() {
            Ok(true) => {}
            // Minimised or hidden: look again soon, without spinning.
            Ok(false) => {
                self.set_rumble(None);
                events.set_control_flow(ControlFlow::wait_duration(LONGEST_FRAME));
            }
            Err(fault) if self.view.as_ref().is_some_and(|(surface, ..)| surface.is_lost()) => {
                let was_at_once = self.opened_at.elapsed() < Duration::from_secs(1);
                self.devices_lost_at_once = if was_at_once { self.devices_lost_at_once + 1 } else { 0 };
                if self.devices_lost_at_once > MOST_DEVICES_LOST_AT_ONCE {
                    return self.stop(events, fault);
                }
                self.set_rumble(None);
                self.showcase.devices_lost += 1;
                self.open_device(events);
            }
            Err(fault) => self.stop(events, fault),
        }
        (self.after_frame)(&mut self.showcase);
    }

    fn open_device(&mut self, events: &ActiveEventLoop) {
        // A window can have only one surface, so the old one goes first.
        self.view = None;
        let Some(window) = self.window.clone() else { return };
        let display = events.owned_display_handle();
        self.fetch(async move { Message::Opened(Box::new(WindowSurface::new(display, window).await)) });
    }

    fn fetch(&self, message: impl Future<Output = Message> + 'static) {
        let proxy = self.proxy.clone();
        let send = async move { _ = proxy.send_event(message.await) };
        #[cfg(target_arch = "wasm32")]
        wasm_bindgen_futures::spawn_local(send);
        #[cfg(not(target_arch = "wasm32"))]
        pollster::block_on(send);
    }

    /// `known` has just been pressed, which is surer than what the system says.
    fn ask_for_letters(&self, known: Option<KeyCode>) {
        self.fetch(async move {
            let mut letters = layout::letters().await.unwrap_or_default();
            letters.retain(|(key, _)| Some(*key) != known);
            Message::Letters(letters)
        });
    }

    fn set_rumble(&mut self, feel: Option<&HudFrame>) {
        self.showcase.rumble = feel.map_or(0.0, |feel| feel.rumble);
        if let Some(pads) = &mut self.gamepads {
            for player in 0..PLAYERS {
                pads.set_rumble(player, feel.map_or(0.0, |feel| feel.rumble_of(seat(player))));
            }
        }
    }

    /// Notes the device that a press came from, and the letter on its key.
    fn notice(&mut self, event: &WindowEvent) {
        let device = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                if let KeyEvent { physical_key: PhysicalKey::Code(key), logical_key: Key::Character(letter), .. } =
                    event
                    && !self.has_modifier
                    && self.showcase.stage.learn_key(*key, letter)
                {
                    // The layout has changed, so the other keys have too.
                    self.ask_for_letters(Some(*key));
                }
                Device::Keyboard
            }
            WindowEvent::MouseInput { .. } => Device::Keyboard,
            WindowEvent::Touch(_) => Device::Touch,
            _ => return,
        };
        self.showcase.use_device(0, device);
        self.speaker.get_or_insert_with(Speaker::open);
    }

    fn key(&mut self, key: KeyCode, is_down: bool) {
        let command = match key {
            KeyCode::KeyF => Command::ToggleFeel,
            KeyCode::KeyT => Command::NextTheme,
            KeyCode::KeyI => Command::CycleInspector,
            KeyCode::F9 => {
                if let Some((surface, ..)) = self.view.as_ref().filter(|_| is_down) {
                    surface.gpu().device.destroy();
                }
                return;
            }
            KeyCode::Digit1 => Command::Open(PageKind::Arena),
            KeyCode::Digit2 => Command::Open(PageKind::Gallery),
            KeyCode::Digit3 => Command::Open(PageKind::Stress),
            KeyCode::Digit4 | KeyCode::Escape => Command::ToggleSettings,
            _ => {
                if let Some(verb) = Verb::of_key(key) {
                    self.showcase.act(0, verb, is_down);
                }
                return;
            }
        };
        if is_down {
            self.showcase.command(command);
        }
    }

    fn stop(&mut self, events: &ActiveEventLoop, fault: anyhow::Error) {
        #[cfg(target_arch = "wasm32")]
        web_sys::console::error_1(&format!("{fault:#}").into());
        self.outcome = Err(fault);
        events.exit();
    }
}

impl<F: FnMut(&mut Showcase)> ApplicationHandler<Message> for App<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.is_suspended = false;
        if self.window.is_some() {
            return;
        }
        let attributes = Window::default_attributes().with_title("hitstop");
        #[cfg(target_arch = "wasm32")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);
        #[cfg(not(target_arch = "wasm32"))]
        let attributes = attributes.with_inner_size(winit::dpi::LogicalSize::new(1280, 720)).with_visible(false);
        let window = match events.create_window(attributes) {
            Ok(window) => window,
            Err(fault) => return self.stop(events, fault.into()),
        };
        // AccessKit must meet a window before it is seen.
        #[cfg(not(target_arch = "wasm32"))]
        {
            let adapter = accesskit_winit::Adapter::with_event_loop_proxy(events, &window, self.proxy.clone());
            self.reader = Some(crate::native::Reader::new(adapter));
            window.set_visible(true);
        }
        self.window = Some(Arc::new(window));
        self.ask_for_letters(None);
        self.open_device(events);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, message: Message) {
        let opened = match message {
            Message::Opened(opened) => *opened,
            Message::Letters(letters) => {
                for (key, letter) in letters {
                    self.showcase.stage.learn_key(key, &letter);
                }
                return;
            }
            #[cfg(not(target_arch = "wasm32"))]
            Message::Reader(request) => {
                if let Some(reader) = &mut self.reader {
                    reader.answer(request, &mut self.showcase);
                }
                return;
            }
        };
        match opened {
            Ok(surface) => {
                surface.window().request_redraw();
                let (screen, translator) = (
                    Screen::new(surface.gpu(), surface.format()),
                    InputTranslator::new(surface.window().scale_factor()),
                );
                self.view = Some((surface, screen, translator));
                self.opened_at = Instant::now();
            }
            Err(fault) => self.stop(events, fault.into()),
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = true;
        self.set_rumble(None);
        self.view.iter_mut().for_each(|(surface, ..)| surface.suspend());
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: winit::event::StartCause) {
        if let (winit::event::StartCause::ResumeTimeReached { .. }, Some((surface, ..))) = (cause, &self.view) {
            events.set_control_flow(ControlFlow::Wait);
            surface.window().request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        #[cfg(not(target_arch = "wasm32"))]
        if let (Some(reader), Some(window)) = (&mut self.reader, &self.window) {
            reader.follow(window, &event);
        }
        self.notice(&event);
        let input = self.view.as_mut().and_then(|(.., translator)| translator.translate(&event));
        let is_consumed = input.is_some_and(|input| self.showcase.input(0, input));
        match (event, input) {
            (WindowEvent::CloseRequested, _) => events.exit(),
            (WindowEvent::Focused(true), _) => self.ask_for_letters(None),
            (WindowEvent::ModifiersChanged(modifiers), _) => self.has_modifier = !modifiers.state().is_empty(),
            (WindowEvent::RedrawRequested, _) => self.redraw(events),
            (WindowEvent::Occluded(is_occluded), _) => {
                self.is_occluded = is_occluded;
                // A hidden window may be sent no redraw, so the pads are stilled here.
                self.redraw(events);
            }
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _) if !is_consumed && !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.key(key, event.state.is_pressed() && !is_synthetic);
                }
            }
            (_, Some(Input::PointerDown(button))) if !is_consumed => {
                let verb = if button == PointerButton::Primary { Verb::Strike } else { Verb::Heavy };
                self.showcase.click(verb, self.showcase.stage.hud.scene().pointer());
            }
            (_, Some(Input::Touch(_, TouchPhase::Started, at))) if !is_consumed => {
                self.showcase.click(Verb::Strike, Some(at / self.showcase.stage.hud.scene().canvas_scale()))
            }
            _ => {}
        }
    }
}
