//! A private X server, for tests of real windows.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use hitstop_core::Color;

/// A process that ends with the test.
#[derive(Debug)]
pub struct Running(Child);

impl Running {
    /// The processor time that it has used, in the kernel's ticks.
    pub fn cpu_ticks(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        status.rsplit(") ").next().unwrap().split(' ').skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// An Xvfb screen of 1280×720.
#[derive(Debug)]
pub struct Desktop {
    display: String,
    folder: PathBuf,
    _server: Running,
}

impl Desktop {
    /// Starts a server on a free display. It keeps its pixels in `folder`, which is emptied first.
    pub fn start(folder: &Path) -> Self {
        _ = std::fs::remove_dir_all(folder);
        std::fs::create_dir_all(folder).unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-fbdir"])
            .arg(folder);
        let mut server = xvfb.stdout(Stdio::piped()).spawn().expect("this test needs Xvfb: run `cargo xtask test`");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        Self { display: format!(":{number}"), folder: folder.into(), _server: Running(server) }
    }

    /// Starts a program on it, with its config folder inside the desktop's, and gives its window the keyboard.
    pub fn launch(&self, program: &mut Command, title: &str) -> Running {
        program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        let running = Running(program.env("XDG_CONFIG_HOME", &self.folder).spawn().unwrap());
        wait_until("the window opens", || {
            self.try_xdotool(&format!("search --onlyvisible --name ^{title}$ windowfocus"))
        });
        running
    }

    /// Its name, for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }

    /// Runs xdotool with these words.
    pub fn xdotool(&self, words: &str) {
        assert!(self.try_xdotool(words), "xdotool {words}");
    }

    fn try_xdotool(&self, words: &str) -> bool {
        let output = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display).output();
        output.expect("this test needs xdotool: run `cargo xtask test`").status.success()
    }

    /// How many pixels of a rectangle of the screen `is_wanted` accepts.
    pub fn count(&self, [left, top, width, height]: [usize; 4], is_wanted: impl Fn(Color) -> bool) -> usize {
        // The file is in XWD format, which ends with the pixels, as BGRX.
        let dump = std::fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 1280 * 720 * 4..].as_chunks::<4>().0;
        let inside = (top..top + height).flat_map(|y| &pixels[y * 1280 + left..][..width]);
        inside.filter(|&&[blue, green, red, _]| is_wanted(Color::rgba(red, green, blue, 255))).count()
    }
}

/// Fails unless something comes true within a minute.
#[track_caller]
pub fn wait_until(what: &str, mut is_true: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_true() {
        assert!(began.elapsed() < Duration::from_secs(60), "waited a minute, in vain, until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
