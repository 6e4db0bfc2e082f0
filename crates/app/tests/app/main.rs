//! Tests of the `hitstop` program, as a user runs it.

mod commands;
mod docs;
#[cfg(target_os = "linux")]
mod reader;
#[cfg(target_os = "linux")]
mod window;

use std::{
    path::{Path, PathBuf},
    process::{Command, Output},
};

/// An empty folder for one test.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

fn hitstop(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitstop"));
    command.args(words.split(' ')).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run(folder: &Path, words: &str) -> Output {
    hitstop(folder, words).output().unwrap()
}

fn render(folder: &Path, words: &str) -> serde_json::Value {
    let output = run(folder, &format!("render {words}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}
