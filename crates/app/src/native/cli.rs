use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use hitstop_core::Color;
use hitstop_widgets::{Skin, Strings, Theme, limits};

use crate::{stage::Stage, wardrobe, words};

/// A combat HUD with game feel. With no command, it opens the showcase.
#[derive(Parser)]
#[command(name = "hitstop", version, args_conflicts_with_subcommands = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) session: Session,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a fight script in a window, over and over. It reloads the script when that is saved
    Play {
        #[command(flatten)]
        fight: Fight,
        #[command(flatten)]
        session: Session,
    },
    /// Draw a fight script to a PNG or GIF, with no window, and print figures about its last frame
    Render(Render),
    /// Draw the showcase playing itself to a PNG or GIF, with no window
    Film(Film),
    /// Print the default theme, or a shipped one
    Theme {
        #[arg(value_parser = clap::builder::PossibleValuesParser::new(hitstop_assets::themes::NAMES))]
        name: Option<String>,
    },
    /// List the kit's pieces, which a theme can include, or print one
    Kit { piece: Option<String> },
    /// Print a JSON Schema of themes, with which an editor completes and explains their keys
    Schema,
    /// Print the English string table
    Strings {
        /// Add the showcase's own words
        #[arg(long)]
        showcase: bool,
    },
    /// Print a sample fight script
    Demo,
    /// Check themes (.toml or a folder), string tables (.toml) and fight scripts
    Check {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        looks: Looks,
    },
}

#[derive(Args)]
pub(super) struct Looks {
    /// A theme's folder or file, or `ember`, `dungeon`, `shooter`, `fighter`, `pixel`, `neon`, `storybook` or `default`. A window reloads it when it is saved
    #[arg(long, value_name = "THEME")]
    pub(super) theme: Option<PathBuf>,
    /// A string table, or `ru`. A window reloads the file when it is saved
    #[arg(long, value_name = "STRINGS.toml")]
    pub(super) strings: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Session {
    #[command(flatten)]
    pub(super) looks: Looks,
    /// Write all that the HUD is told to a fight script
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    /// Keep a JSON file up to date with what is on screen, for tests
    #[arg(long, value_name = "FILE")]
    pub(super) report: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Fight {
    /// The script. Without one it is the theme's `preview.jsonl`, or else the sample
    #[arg(value_name = "FIGHT")]
    pub(super) script: Option<PathBuf>,
    /// A picture behind the HUD, such as a screenshot of your game. It is cut to fill the frame
    #[arg(long, value_name = "FILE.png")]
    pub(super) backdrop: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Render {
    #[command(flatten)]
    pub(super) fight: Fight,
    /// The colour behind the HUD
    #[arg(long, default_value = "#000000")]
    pub(super) background: Color,
    #[command(flatten)]
    pub(super) shot: Shot,
}

#[derive(Args)]
pub(super) struct Film {
    #[arg(long, value_enum, default_value = "arena")]
    pub(super) page: FilmPage,
    /// The arena's wave to start at. The second is in daylight, and the third has the boss
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u32).range(1..=999))]
    pub(super) wave: u32,
    /// How many play in the arena
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u8).range(1..=2))]
    pub(super) players: u8,
    /// Play one of the gallery's exhibits, such as `hall` or `crowd_raw`
    #[arg(long, value_name = "NAME", conflicts_with = "page")]
    pub(super) exhibit: Option<String>,
    /// Show the inspector
    #[arg(long)]
    pub(super) inspector: bool,
    #[command(flatten)]
    pub(super) shot: Shot,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FilmPage {
    Arena,
    Gallery,
    Stress,
    Settings,
}

#[derive(Args)]
pub(super) struct Shot {
    /// The time of the one frame to draw
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, required_unless_present = "until", conflicts_with_all = ["until", "from"])]
    pub(super) at: Option<Duration>,
    /// When a clip starts
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) from: Option<Duration>,
    /// When a clip ends
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) until: Option<Duration>,
    /// The file to write: .png for a frame, and .gif or the lossless .apng for a clip
    #[arg(long, value_name = "FILE")]
    pub(super) out: PathBuf,
    /// Width and height in pixels
    #[arg(long, default_value = "1280x720", value_parser = size)]
    pub(super) size: [u32; 2],
    /// Steps in a second, from 1 to 1000
    #[arg(long, default_value = "60", value_parser = rate, allow_negative_numbers = true)]
    pub(super) fps: f64,
    #[command(flatten)]
    pub(super) looks: Looks,
}

impl Looks {
    /// The theme's file, unless it is one that is built in.
    pub(super) fn theme_file(&self) -> Option<&PathBuf> {
        self.theme.as_ref().filter(|path| shipped(path).is_none())
    }

    pub(super) fn strings_file(&self) -> Option<&PathBuf> {
        self.strings.as_ref().filter(|path| !is_russian(path))
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.theme_file().into_iter().chain(self.strings_file())
    }

    pub(super) fn skin(&self) -> Result<Skin> {
        self.skin_or(wardrobe::DEFAULT)
    }

    /// `usual` names the theme for when none is given.
    pub(super) fn stage(&self, usual: &str) -> Result<Stage> {
        let name = self.theme.as_ref().map_or(usual.into(), |path| match shipped(path) {
            Some(name) => name.into(),
            // Its path tells it from a shipped theme that has its name.
            None => Path::new(".").join(path.file_name().unwrap_or_default()).to_string_lossy().into_owned(),
        });
        Ok(Stage::new(self.skin_or(usual)?, &name)?)
    }

    fn skin_or(&self, usual: &str) -> Result<Skin> {
        let theme = match &self.theme {
            Some(path) => shipped(path).map_or_else(|| Theme::load(path), wardrobe::load)?,
            None => wardrobe::load(usual)?,
        };
        let strings = self.strings.as_ref().map(|path| {
            if is_russian(path) {
                Strings::default().with(hitstop_assets::strings::RUSSIAN)
            } else {
                Strings::load(path)
            }
        });
        let skin = Skin::from(theme).with_strings(words::add_to(&strings.transpose()?.unwrap_or_default())?);
        super::warnings::about_skin(&skin);
        Ok(skin)
    }
}

/// A theme on the disk comes before a shipped one of the same name.
fn shipped(path: &Path) -> Option<&str> {
    let is_on_disk = path.is_file() || path.join("theme.toml").is_file();
    path.to_str().filter(|name| !is_on_disk && wardrobe::names().any(|known| known == *name))
}

fn is_russian(path: &Path) -> bool {
    path == "ru" && !path.is_file()
}

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("it must be a number from {least} to {most}"))
}

fn seconds(text: &str) -> Result<Duration, String> {
    number(text, 0.0, limits::SCRIPT_TIME.as_secs_f64())
        .map(|seconds| Duration::from_nanos((seconds * 1e9).round() as u64))
}

fn rate(text: &str) -> Result<f64, String> {
    number(text, 1.0, 1000.0)
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=7680).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "it must be WIDTHxHEIGHT, each from 1 to 7680".into())
}
