//! The smallest host: a window with a health bar, where a click lands a hit. `cargo run --example minimal`

use std::{
    error::Error,
    sync::Arc,
    time::{Duration, Instant},
};

use hitstop_core::{Color, Input, PointerButton, Renderer};
use hitstop_widgets::{Hit, Hud, Resource, Theme};
use hitstop_winit::{
    InputTranslator, WindowSurface,
    winit::{application::ApplicationHandler, event::*, event_loop::*, window::*},
};

struct Game {
    surface: WindowSurface,
    renderer: Renderer,
    translator: InputTranslator,
    hud: Hud,
    /// `None` while it sleeps, since that time must not pass for the HUD.
    last_frame: Option<Instant>,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(events.create_window(Window::default_attributes().with_title("minimal"))?);
        let translator = InputTranslator::new(window.scale_factor());
        let surface = pollster::block_on(WindowSurface::new(events.owned_display_handle(), window))?;
        let renderer = Renderer::new(&surface.gpu().device, surface.target());
        let mut hud = Hud::new(Theme::default());
        hud.send(Resource::health(80.0, 100.0));
        Ok(Self { surface, renderer, translator, hud, last_frame: None })
    }

    fn handle(&mut self, events: &ActiveEventLoop, event: &WindowEvent) -> Result<(), Box<dyn Error>> {
        if let Some(input) = self.translator.translate(event)
            && !self.hud.input(input)
            && let (Input::PointerDown(PointerButton::Primary), Some(at)) = (input, self.hud.scene().pointer())
            && let Some(world) = self.hud.scene().unproject(at)
        {
            self.hud.send(Hit::new(world, 37.0));
        }
        if *event == WindowEvent::RedrawRequested {
            let Some(mut frame) = self.surface.acquire()? else {
                // The window is hidden. Look again soon, without spinning.
                events.set_control_flow(ControlFlow::wait_duration(Duration::from_millis(100)));
                return Ok(());
            };
            self.hud.scene_mut().set_viewport(frame.viewport);
            self.hud.update(self.last_frame.replace(Instant::now()).map_or(Duration::ZERO, |last| last.elapsed()));
            let gpu = self.surface.gpu();
            self.renderer.prepare(&gpu.device, &gpu.queue, self.hud.scene_mut(), frame.viewport)?;
            self.renderer.render(&mut frame.begin_pass(Color::hex(0x171B27)));
            self.surface.present(frame);
        }
        if self.hud.is_at_rest() {
            self.last_frame = None;
        } else if events.control_flow() == ControlFlow::Wait {
            self.surface.window().request_redraw();
        }
        Ok(())
    }
}

struct App(Option<Game>);

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0.get_or_insert_with(|| Game::new(events).expect("cannot start"));
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.0.iter_mut().for_each(|game| game.surface.suspend());
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if let (Some(game), StartCause::ResumeTimeReached { .. }) = (&self.0, cause) {
            events.set_control_flow(ControlFlow::Wait);
            game.surface.window().request_redraw();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.0, event) {
            (_, WindowEvent::CloseRequested) => events.exit(),
            (Some(game), event) => game.handle(events, &event).expect("cannot draw"),
            (None, _) => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
