use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{FileError, Strings, Theme};

type Stamp = Option<(Option<SystemTime>, u64)>;

/// Reloads a theme or string table when its file is saved, also by editors that save by renaming.
///
/// ```no_run
/// # use hitstop_widgets::{Hud, Theme, Watched};
/// # let mut hud = Hud::new(Theme::default());
/// let mut file = Watched::theme("theme.toml");
/// // Every frame:
/// match file.poll() {
///     Some(Ok(theme)) => hud.set_theme(theme),
///     Some(Err(fault)) => eprintln!("{fault}"),
///     None => {}
/// }
/// ```
#[derive(Debug)]
pub struct Watched<T> {
    path: PathBuf,
    load: fn(&Path) -> Result<T, FileError>,
    loaded: Option<Stamp>,
    seen: Stamp,
}

impl Watched<Theme> {
    /// Watches a theme. The first poll loads it.
    pub fn theme(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), |path| Theme::load(path))
    }
}

impl Watched<Strings> {
    /// Watches a string table. The first poll loads it.
    pub fn strings(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), |path| Strings::load(path))
    }
}

impl<T> Watched<T> {
    fn new(path: PathBuf, load: fn(&Path) -> Result<T, FileError>) -> Self {
        Self { seen: stamp(&path), path, load, loaded: None }
    }

    /// The file's new contents, once it has changed and then stayed the same for two polls, so that a save is whole.
    pub fn poll(&mut self) -> Option<Result<T, FileError>> {
        let now = stamp(&self.path);
        let is_steady = std::mem::replace(&mut self.seen, now) == now;
        (is_steady && self.loaded.replace(now) != Some(now)).then(|| (self.load)(&self.path))
    }
}

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).ok().map(|facts| (facts.modified().ok(), facts.len()))
}
