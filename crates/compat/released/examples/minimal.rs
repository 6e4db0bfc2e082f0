//! The smallest host: a window with a health bar, where a click lands a hit. `cargo run --example minimal`

use std::{error::Error, sync::Arc, time::Instant};

use hitstop_core::{Color, Input, PointerButton, Renderer};
use hitstop_widgets::{Hit, Hud, Resource, Theme};
use hitstop_winit::{
    InputTranslator, WindowSurface,
    winit::{application::ApplicationHandler, event::WindowEvent, event_loop::*, window::*},
};

struct Game {
    surface: WindowSurface,
    renderer: Renderer,
    translator: InputTranslator,
    hud: Hud,
    last_frame: Instant,
}

impl Game {
    fn new(events: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(events.create_window(Window::default_attributes().with_title("minimal"))?);
        let translator = InputTranslator::new(window.scale_factor());
        let surface = pollster::block_on(WindowSurface::new(events.owned_display_handle(), window))?;
        let renderer = Renderer::new(&surface.gpu().device, surface.target());
        let mut hud = Hud::new(Theme::default());
        hud.send(Resource::health(80.0, 100.0));
        Ok(Self { surface, renderer, translator, hud, last_frame: Instant::now() })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<(), Box<dyn Error>> {
        if let Some(input) = self.translator.translate(event)
            && !self.hud.input(input)
            && let (Input::PointerDown(PointerButton::Primary), Some(at)) = (input, self.hud.scene().pointer())
            && let Some(world) = self.hud.scene().unproject(at)
        {
            self.hud.send(Hit::new(world, 37.0));
        }
        if *event == WindowEvent::RedrawRequested {
            self.surface.window().request_redraw();
            let Some(mut frame) = self.surface.acquire()? else { return Ok(()) };
            self.hud.update(std::mem::replace(&mut self.last_frame, Instant::now()).elapsed());
            let gpu = self.surface.gpu();
            self.renderer.prepare(&gpu.device, &gpu.queue, self.hud.scene_mut(), frame.viewport)?;
            self.renderer.render(&mut frame.begin_pass(Color::hex(0x171B27)));
            self.surface.present(frame);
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

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&mut self.0, event) {
            (_, WindowEvent::CloseRequested) => events.exit(),
            (Some(game), event) => game.handle(&event).expect("cannot draw"),
            (None, _) => {}
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    Ok(EventLoop::new()?.run_app(&mut App(None))?)
}
