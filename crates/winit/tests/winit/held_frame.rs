//! A host that asks for frames in the wrong order, or on a lost device.

use std::{path::Path, process::Command, sync::Arc};

use hitstop_core::{Color, Error};
use hitstop_testkit::{Desktop, wait_until};
use hitstop_winit::{
    WindowSurface,
    winit::{
        application::ApplicationHandler, dpi::PhysicalSize, event::WindowEvent, event_loop::*,
        platform::x11::EventLoopBuilderExtX11, window::*,
    },
};

struct Host;

fn show_a_frame(surface: &mut WindowSurface) {
    let mut frame = (0..9).find_map(|_| surface.acquire().unwrap()).unwrap();
    drop(frame.begin_pass(Color::BLACK));
    surface.present(frame);
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let window = Arc::new(events.create_window(Window::default_attributes()).unwrap());
        let open = || pollster::block_on(WindowSurface::new(events.owned_display_handle(), window.clone())).unwrap();
        let resize = |width| {
            _ = window.request_inner_size(PhysicalSize::new(width, 200));
            wait_until("the window is resized", || window.inner_size().width == width);
        };
        let mut surface = open();
        for width in [200, 200, 500] {
            let held = (0..9).find_map(|_| surface.acquire().unwrap()).unwrap();
            resize(width);
            assert!(matches!(surface.acquire(), Err(Error::Gpu { .. })));
            drop(held);
            show_a_frame(&mut surface);
        }

        for width in [500, 300] {
            assert!(!surface.is_lost());
            surface.gpu().device.destroy();
            resize(width);
            assert!(surface.acquire().unwrap_err().to_string().contains("was lost") && surface.is_lost());
            drop(surface);
            surface = open();
            show_a_frame(&mut surface);
        }
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
fn a_held_frame_or_a_lost_device_is_an_error_that_a_host_can_recover_from() {
    // winit finds its display in the environment, so the test runs itself again on the private one.
    if std::env::var_os("HITSTOP_TEST_ALONE").is_some() {
        return EventLoop::builder().with_x11().with_any_thread(true).build().unwrap().run_app(&mut Host).unwrap();
    }
    let desktop = Desktop::start(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("held_frame"));
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args([std::thread::current().name().unwrap(), "--exact"]).env("HITSTOP_TEST_ALONE", "1");
    let output = again.env("DISPLAY", desktop.display()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
}
