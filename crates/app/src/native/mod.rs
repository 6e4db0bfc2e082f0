//! The command line, and all that touches files.

mod cli;
mod fight;
mod film;
mod output;
mod reader;
mod render;
mod session;
mod store;
mod warnings;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Parser;
use hitstop_widgets::{FileError, Script, Skin, Strings, Theme};

use self::cli::{Cli, Command, Looks};
pub(crate) use self::reader::Reader;

pub(crate) fn run() -> Result<()> {
    let cli = Cli::parse();
    match cli.command {
        None => session::run(cli.session, None),
        Some(Command::Play { fight, session }) => session::run(session, Some(fight)),
        Some(Command::Render(job)) => render::run(&job),
        Some(Command::Film(job)) => film::run(&job),
        Some(Command::Theme { name: None }) => print(Theme::DEFAULT_TOML),
        Some(Command::Theme { name: Some(name) }) => {
            let files = [format!("{name}/theme.toml"), format!("{name}.toml")];
            let toml = files.iter().find_map(|file| hitstop_assets::themes::file(file));
            print(&String::from_utf8_lossy(toml.unwrap_or_default()))
        }
        Some(Command::Kit { piece }) => print(&kit(piece.as_deref())?),
        Some(Command::Schema) => print(&Theme::schema()),
        Some(Command::Strings { showcase: false }) => print(Strings::DEFAULT_TOML),
        Some(Command::Strings { showcase: true }) => {
            print(&format!("{}\n[game.showcase]\n{}", Strings::DEFAULT_TOML, crate::words::ENGLISH))
        }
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

/// A piece's TOML, or else a line about each.
fn kit(piece: Option<&str>) -> Result<String> {
    use hitstop_assets::kit;
    let mut pieces = kit::names().filter_map(|name| Some((name, kit::piece(name)?))).chain([("common", kit::COMMON)]);
    let Some(wanted) = piece else {
        let summary = |toml: &'static str| toml.trim_start_matches("# ").split(['.', '\n']).next().unwrap_or_default();
        return Ok(pieces.map(|(name, toml)| format!("{name:12}{}\n", summary(toml))).collect());
    };
    match pieces.find(|(name, _)| name.eq_ignore_ascii_case(wanted)) {
        Some((_, toml)) => Ok(toml.into()),
        None => bail!("the kit has no `{wanted}`: `hitstop kit` lists its pieces"),
    }
}

/// Scripts are checked against `--theme`, or else against each theme among the files, or else against the default.
fn check(files: &[PathBuf], looks: &Looks) -> Result<()> {
    let is_toml =
        |file: &&PathBuf| file.is_dir() || file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    let mut themes = vec![looks.skin()?.theme().clone()];
    let mut faults = 0;
    for file in files.iter().filter(is_toml).chain(files.iter().filter(|file| !is_toml(file))) {
        let outcome = if is_toml(&file) { check_toml(file, &mut themes) } else { check_script(file, &themes) };
        match outcome {
            Ok(()) => print(&format!("{}: ok\n", file.display()))?,
            Err(fault) => {
                eprintln!("{}", warnings::in_full(&fault));
                faults += 1;
            }
        }
    }
    if faults > 0 {
        bail!("{faults} of {} files are faulty", files.len());
    }
    Ok(())
}

/// A good theme is added to `themes`.
fn check_toml(file: &Path, themes: &mut Vec<Theme>) -> Result<(), FileError> {
    // A string table is known by keys that no theme has.
    let is_of_a_string_table = |fault: &FileError| {
        ["language", "words", "labels", "texts", "decimal", "group", "short"]
            .iter()
            .any(|key| fault.message().to_lowercase().starts_with(&format!("unknown key `{key}`")))
    };
    match Theme::load(file) {
        Ok(theme) => {
            warnings::print(theme.warnings());
            // A game loads the theme without it, so a fault there is only a warning.
            match Script::preview(&theme) {
                Ok(Some(script)) => warnings::about_script(Path::new(fight::PREVIEW), &script),
                Ok(None) => {}
                Err(fault) => warnings::print(vec![fault]),
            }
            themes.push(theme);
        }
        Err(fault) if is_of_a_string_table(&fault) => {
            // Its icons and fonts may come from a theme.
            let strings = crate::words::add_to(&Strings::load(file)?)?;
            let with_each =
                themes.iter().map(|theme| Skin::from(theme.clone()).with_strings(strings.clone()).warnings());
            let own = with_each.map(|all| all.into_iter().filter(|warning| warning.file() == Some(file)).collect());
            warnings::print(own.min_by_key(Vec::len).unwrap_or_default());
        }
        Err(fault) => return Err(fault),
    }
    Ok(())
}

/// It passes if it suits any of the themes, the last first. Otherwise the fault is the one that it has in the last.
fn check_script(file: &Path, themes: &[Theme]) -> Result<(), FileError> {
    let mut outcome = Ok(());
    for theme in themes.iter().rev() {
        match Script::load(file, theme) {
            // A theme that lacks a value takes any type for it, so that would hide the fault.
            Ok(script) if outcome.is_err() && sets_values(&script) && !script.warnings().is_empty() => {}
            Ok(script) => {
                warnings::about_script(file, &script);
                return Ok(());
            }
            Err(fault) => outcome = outcome.and(Err(fault)),
        }
    }
    outcome
}

fn sets_values(script: &Script) -> bool {
    script.events().any(|(_, event)| serde_json::json!(event)["event"] == "value")
}
