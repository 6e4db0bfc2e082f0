//! The command line, and all that touches files.

mod cli;
mod film;
mod output;
mod render;
mod session;
mod store;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use clap::Parser;
use hitstop_widgets::{Script, Strings, Theme};

use self::cli::{Cli, Command, Looks};

pub(crate) fn run() -> Result<()> {
    let cli = Cli::parse();
    match cli.command {
        None => session::run(cli.session, None),
        Some(Command::Play { fight, session }) => session::run(session, Some(fight)),
        Some(Command::Render(job)) => render::run(&job),
        Some(Command::Film(job)) => film::run(&job),
        Some(Command::Theme) => print(Theme::DEFAULT_TOML),
        Some(Command::Strings) => print(Strings::DEFAULT_TOML),
        Some(Command::Demo) => print(hitstop_assets::DEMO_FIGHT),
        Some(Command::Check { files, looks }) => check(&files, &looks),
    }
}

/// A reader that has gone away, as `head` does, is no fault.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(fault) if fault.kind() != std::io::ErrorKind::BrokenPipe => Err(fault.into()),
        _ => Ok(()),
    }
}

/// Scripts are checked against `--theme`, or else against each theme among the files, or else against the default.
fn check(files: &[PathBuf], looks: &Looks) -> Result<()> {
    let is_toml = |file: &&PathBuf| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let mut themes = vec![looks.skin()?.theme().clone()];
    let mut faults = 0;
    for file in files.iter().filter(is_toml).chain(files.iter().filter(|file| !is_toml(file))) {
        let outcome = if is_toml(&file) {
            // A string table is known by keys that no theme has.
            let as_theme = Theme::load(file).map(|theme| themes.push(theme));
            let is_foreign = |fault: &hitstop_widgets::FileError| {
                ["language", "words", "labels", "decimal", "group", "short"]
                    .iter()
                    .any(|key| fault.message().to_lowercase().starts_with(&format!("unknown key `{key}`")))
            };
            as_theme.or_else(|fault| if is_foreign(&fault) { Strings::load(file).map(drop) } else { Err(fault) })
        } else {
            themes
                .iter()
                .rev()
                .map(|theme| Script::load(file, theme).map(drop))
                .reduce(|first, next| next.or(first))
                .unwrap_or(Ok(()))
        };
        match outcome {
            Ok(()) => print(&format!("{}: ok\n", file.display()))?,
            Err(fault) => {
                eprintln!("{fault}");
                faults += 1;
            }
        }
    }
    if faults > 0 {
        bail!("{faults} of {} files are faulty", files.len());
    }
    Ok(())
}
