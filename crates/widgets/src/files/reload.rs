use std::path::{Path, PathBuf};

use super::{Stamp, shelf::Shelf, stamp};
use crate::{FileError, Strings, Theme};

/// Reloads a theme or string table when it is saved, also by editors that save by renaming. Of a theme, it watches every
/// picture, material and font too, and the themes that it extends.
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
    load: fn(&Path, &mut Shelf) -> Result<T, FileError>,
    /// All that the last load looked for, found or not, as each was last seen.
    files: Vec<(PathBuf, Stamp)>,
    is_outdated: bool,
}

impl Watched<Theme> {
    /// Watches a theme's file or folder. The first poll loads it.
    pub fn theme(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), Theme::load_on)
    }
}

impl Watched<Strings> {
    /// Watches a string table. The first poll loads it.
    pub fn strings(path: impl Into<PathBuf>) -> Self {
        Self::new(path.into(), |path, shelf| {
            shelf.touch(path);
            Strings::load(path)
        })
    }
}

impl<T> Watched<T> {
    fn new(path: PathBuf, load: fn(&Path, &mut Shelf) -> Result<T, FileError>) -> Self {
        Self { files: vec![(path.clone(), stamp(&path))], path, load, is_outdated: true }
    }

    /// The new contents, once a file has changed and all have then stayed the same for two polls, so that a save is whole.
    pub fn poll(&mut self) -> Option<Result<T, FileError>> {
        let mut is_steady = true;
        for (path, seen) in &mut self.files {
            let now = stamp(path);
            is_steady &= std::mem::replace(seen, now) == now;
        }
        let was_outdated = std::mem::replace(&mut self.is_outdated, !is_steady);
        if !is_steady || !was_outdated {
            return None;
        }
        let mut shelf = Shelf::default();
        let loaded = (self.load)(&self.path, &mut shelf);
        self.files = shelf.touched;
        Some(loaded)
    }
}
