//! The smallest host, in a real window.

#![cfg(target_os = "linux")]

use std::{path::Path, process::Command, time::Duration};

mod held_frame;

use hitstop_core::Color;
use hitstop_testkit::{Desktop, wait_until};

#[test]
fn the_minimal_example_draws_takes_a_click_and_follows_a_resize() {
    let example = std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples/minimal");
    assert!(example.exists(), "a plain `cargo test` builds the example that this test runs");
    let desktop = Desktop::start(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("minimal"));
    let game = desktop.launch(&mut Command::new(example), "minimal");
    let is_red = |color: Color| matches!(color.channels(), [200..=255, 0..=40, 0..=40, _]);
    wait_until("the health bar shows", || desktop.count([0, 0, 400, 80], is_red) > 1000);

    desktop.xdotool("search --name ^minimal$ windowsize 1280 720");
    wait_until("the bar is four fifths of 274×22", || desktop.count([0, 0, 400, 80], is_red) == 219 * 22);
    wait_until("a click shows a number over the pointer", || {
        desktop.xdotool("mousemove 500 400 click 1 sleep 0.2");
        desktop.count([440, 270, 120, 130], |color| color == Color::WHITE) > 200
    });

    desktop.xdotool("search --name ^minimal$ windowunmap");
    wait_until("it uses no processor time while it is hidden", || {
        let before = game.cpu_ticks();
        std::thread::sleep(Duration::from_millis(500));
        game.cpu_ticks() == before
    });
}
