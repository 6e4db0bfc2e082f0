//! The `hitstop` program: a showcase, and tools for themes and fight scripts.

mod arena;
mod controls;
mod gamepad;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod page;
mod pages;
mod screen;
mod showcase;
mod stage;
mod window;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    match native::run() {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("error: {fault:#}");
            std::process::ExitCode::FAILURE
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    console_error_panic_hook::set_once();
    // The page's title says how the showcase is doing, for anything that drives the browser.
    let keep_title = |showcase: &mut showcase::Showcase| {
        let document = web_sys::window().and_then(|window| window.document());
        document.inspect(|document| {
            document.set_title(&format!("hitstop: {:?}, combo {}", showcase.page_kind, showcase.stage.hud.combo()))
        });
    };
    let started = showcase::Showcase::new(Default::default(), None)
        .map_err(anyhow::Error::from)
        .and_then(|showcase| window::run(showcase, keep_title));
    if let Err(fault) = started {
        web_sys::console::error_1(&format!("{fault:#}").into());
    }
}
