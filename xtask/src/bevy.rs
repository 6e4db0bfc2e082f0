//! The Bevy plugin, which is a workspace of its own.

use std::process::Command;

use crate::{
    Result, builds, cargo, run,
    setup::{self, Need},
};

const MANIFEST: &str = "crates/bevy/Cargo.toml";

/// Bevy states a newer Rust than it needs.
fn in_its_workspace(args: &[&str]) -> Command {
    let mut command = cargo(args);
    command.args(["--manifest-path", MANIFEST, "--ignore-rust-version"]);
    command.env("CARGO_TARGET_DIR", builds().join("bevy"));
    command
}

pub(crate) fn check() -> Result {
    setup::ensure(&[Need::Build, Need::Draw])?;
    run(&mut cargo(&["fmt", "--manifest-path", MANIFEST, "--all", "--check"]))?;
    // Clippy compiles as rustc does, so linting this way does not go through Bevy a second time.
    let mut test = in_its_workspace(&["test", "--workspace"]);
    run(test.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings"))
}

pub(crate) fn example(name: &str) -> Result {
    setup::ensure(&[Need::Build, Need::Draw, Need::Window])?;
    run(&mut in_its_workspace(&["run", "--release", "--example", name]))
}

pub(crate) fn bench() -> Result {
    setup::ensure(&[Need::Build, Need::Draw])?;
    let pictures = builds().join("bevy");
    run(in_its_workspace(&["run", "--release", "--package", "bevy-hitstop-bench"]).arg("--").arg(pictures))
}
