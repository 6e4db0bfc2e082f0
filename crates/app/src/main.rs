//! The `hitstop` program: a showcase, and tools for themes and fight scripts.

mod arena;
mod cast;
mod controls;
mod furniture;
mod gamepad;
mod layout;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod page;
mod pages;
mod prompts;
mod screen;
mod showcase;
mod sound;
mod stage;
mod wardrobe;
mod window;
mod words;
mod world;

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
        let (page, stage) = (showcase.page_kind, &showcase.stage);
        let title = format!("hitstop: {page:?}, combo {}, {}", stage.hud.combo(), stage.wardrobe.name());
        if let Some(document) = web_sys::window().and_then(|window| window.document())
            && stage.hud.ui_now().seconds() > 0.0
        {
            document.set_title(&title);
        }
    };
    let start = || -> anyhow::Result<()> {
        let stage = stage::Stage::new(wardrobe::load(wardrobe::FLAGSHIP)?.into(), wardrobe::FLAGSHIP)?;
        window::run(showcase::Showcase::new(stage, Default::default(), None)?, keep_title)
    };
    if let Err(fault) = start() {
        web_sys::console::error_1(&format!("{fault:#}").into());
    }
}
