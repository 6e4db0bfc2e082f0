//! Set-up, checks and benchmarks for the workspace. It has no dependencies, so that it compiles at once.

mod bevy;
mod browser;
mod compat;
mod packaging;
mod pictures;
mod setup;
mod snapshots;
mod web;

use std::{
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use setup::Need;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
cargo xtask COMMAND

  run [ARGS]            Install what is missing and open the showcase. With no display, draw a fight to fight.png
  test [ARGS]           Install what is missing and run the tests. ARGS go to `cargo test`
  lint                  rustfmt, clippy and the docs, with warnings denied
  shaders [FILES]       Validate every shader, or a game's materials, and translate them for every back end.
                        With --browser, compile them in Chromium's WebGPU too
  compat                Check that programs and files from the release keep working
  snapshots [--accept]  List the reference pictures that differ, or replace them
  bench [ARGS]          Measure hitstop beside its peers. See `bench --help`. `bench --test` tests its examples
  bevy [EXAMPLE|bench]  Build, lint and test the Bevy plugin, or run `fight` or `minimal`, or measure it beside bevy_ui
  clip                  Draw the README's clip and the docs' pictures again
  web [--test]          Build the showcase for the browser and serve it, or click through it in headless Chromium
  package               Package the crates, then install the app and build a game from outside the checkout";

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    let (command, rest) = (args.next(), args.collect::<Vec<_>>());
    let rest: Vec<&str> =
        rest.iter().map(String::as_str).skip_while(|arg| *arg == "--" && command.as_deref() != Some("test")).collect();
    let outcome = match (command.as_deref(), rest.as_slice()) {
        _ if let Some(outcome) = compat::stand_in_for_rustdoc() => outcome,
        (Some("run"), args) => showcase(args),
        (Some("test"), args) => {
            setup::ensure(&[Need::Build, Need::Draw, Need::Test]).and_then(|()| run(cargo(&["test"]).args(args)))
        }
        (Some("lint"), []) => lint(),
        (Some("shaders"), args) => shaders(args),
        (Some("compat"), []) => compat::check(),
        (Some("snapshots"), args @ ([] | ["--accept"])) => snapshots::review(!args.is_empty()),
        (Some("bench"), args) => bench(args),
        (Some("bevy"), []) => bevy::check(),
        (Some("bevy"), ["bench"]) => bevy::bench(),
        (Some("bevy"), [example]) => bevy::example(example),
        (Some("clip"), []) => pictures::draw(),
        (Some("web"), args @ ([] | ["--test"])) => web::run(!args.is_empty()),
        (Some("package"), []) => packaging::check(),
        (None | Some("help" | "--help" | "-h"), _) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("unknown command or argument\n\n{USAGE}").into()),
    };
    outcome.map_or_else(
        |fault| {
            eprintln!("error: {fault}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn root() -> PathBuf {
    let own = std::env::var_os("CARGO_MANIFEST_DIR").map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    own.parent().map_or(own.clone(), Path::to_owned)
}

/// Cargo, in the workspace's root.
fn cargo(args: &[&str]) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args).current_dir(root());
    // Mesa complains on every start when this is not set.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        command.env("XDG_RUNTIME_DIR", std::env::temp_dir());
    }
    command
}

/// Where everything is built. The benchmark and the checks from outside share it with the workspace.
fn builds() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Cargo for code that has only to compile, or to run for a moment. All such builds share their dependencies.
fn unoptimised(args: &[&str]) -> Command {
    let mut command = cargo(args);
    for setting in ["opt-level=0", "debug=false", r#"package."*".opt-level=0"#] {
        command.args(["--config", &format!("profile.dev.{setting}")]);
    }
    command.env("CARGO_TARGET_DIR", builds());
    command
}

/// Builds a program from crates.io, unless that version is there already, and gives its path.
fn install_tool(package: &[&str], program: &str) -> Result<PathBuf> {
    let tools = builds().join("tools");
    run(unoptimised(&["install", "--debug", "--bin", program]).args(package).arg("--root").arg(&tools))?;
    Ok(tools.join("bin").join(program))
}

/// What a command prints.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).trim().into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn run(command: &mut Command) -> Result {
    let words = std::iter::once(command.get_program())
        .chain(command.get_args())
        .map(|word| word.to_string_lossy().into_owned());
    let line = words.collect::<Vec<_>>().join(" ");
    let status = command.status().map_err(|cause| format!("cannot run `{line}`: {cause}"))?;
    if status.success() { Ok(()) } else { Err(format!("`{line}` failed ({status})").into()) }
}

/// Runs one of the workspace's programs where the user is, so that their relative paths hold.
fn program(manifest: &str, flags: &[&str], args: &[&str]) -> Result {
    let mut command = cargo(&["run", "--manifest-path"]);
    run(command.arg(root().join(manifest)).args(flags).arg("--").args(args).current_dir(std::env::current_dir()?))
}

fn showcase(args: &[&str]) -> Result {
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    setup::ensure(if has_display { &[Need::Build, Need::Draw, Need::Window] } else { &[Need::Build, Need::Draw] })?;
    if has_display || args.first().is_some_and(|first| !first.starts_with('-') || *first == "--help") {
        return program("Cargo.toml", &[], args);
    }
    let picture = root().join("fight.png");
    // Options are those of `render`.
    let shot = if args.is_empty() {
        "film --wave 3 --at 9.9"
    } else {
        "render assets/fights/demo.jsonl --at 2.7 --background #171B27"
    };
    run(cargo(&["run", "--"]).args(shot.split(' ')).arg("--out").arg(&picture).args(args))?;
    println!("There is no display, so a moment of the fight was drawn to {}", picture.display());
    Ok(())
}

fn bench(args: &[&str]) -> Result {
    setup::ensure(&[Need::Draw])?;
    if args == ["--test"] {
        return run(&mut unoptimised(&[
            "test",
            "--manifest-path",
            "crates/bench/Cargo.toml",
            "--example",
            "beside_egui",
            "--example",
            "in_eframe",
        ]));
    }
    program("crates/bench/Cargo.toml", &["--release"], args)
}

fn shaders(args: &[&str]) -> Result {
    let in_browser = args.contains(&"--browser");
    setup::ensure(if in_browser { &[Need::Build, Need::Browser] } else { &[Need::Build] })?;
    program("Cargo.toml", &["--quiet", "--bin", "check-shaders"], args).map_err(|_| "the shaders did not pass")?;
    if args == ["--browser"] {
        run(&mut cargo(&["test", "--test", "backends", "--", "--ignored"]))?;
    }
    Ok(())
}

fn lint() -> Result {
    setup::ensure(&[Need::Build])?;
    for workspace in ["Cargo.toml", "crates/bench/Cargo.toml"] {
        run(&mut cargo(&["fmt", "--manifest-path", workspace, "--all", "--check"]))?;
    }
    let strictly = ["--workspace", "--all-targets", "--", "-D", "warnings"];
    run(cargo(&["clippy"]).args(strictly))?;
    run(unoptimised(&["clippy", "--manifest-path", "crates/bench/Cargo.toml"]).args(strictly))?;
    run(cargo(&["doc", "--workspace", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings"))
}
