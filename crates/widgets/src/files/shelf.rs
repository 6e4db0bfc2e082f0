//! Where themes' files come from: the disk, a game's resolver, or the themes that ship with hitstop.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{FileError, Stamp, brief, check_size, read_bytes, stamp};

/// The file that a theme's folder starts from.
pub(crate) const THEME_FILE: &str = "theme.toml";

pub(crate) type Resolver<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// A theme's TOML file. The files that it names are found from its folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub(crate) store: Store,
    pub(crate) file: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Store {
    Disk,
    Resolver,
    Shipped,
}

impl Source {
    /// Where a theme of this name may be, best first. In `shelf`, a lone file counts only if `takes_lone_files`.
    pub(crate) fn candidates(store: Store, shelf: &Path, name: &str, takes_lone_files: bool) -> Vec<Self> {
        let mut found = vec![Self { store, file: shelf.join(name).join(THEME_FILE) }];
        if takes_lone_files {
            found.push(Self { store, file: shelf.join(format!("{name}.toml")) });
        }
        found
    }

    pub(crate) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    /// Where the theme that it extends may be: beside it, and then among the shipped ones.
    pub(crate) fn bases(&self, name: &str) -> Vec<Self> {
        let is_a_folder = self.file.ends_with(THEME_FILE);
        let shelf = match self.folder().parent() {
            _ if !is_a_folder => self.folder().into(),
            Some(parent) if self.folder().file_name().is_some() => parent.into(),
            _ => self.folder().join(".."),
        };
        // What lies beside a mod's folder need not be a theme, so a lone file there is not read.
        let mut bases = Self::candidates(self.store, &shelf, name, !is_a_folder);
        bases.extend(Self::candidates(Store::Shipped, Path::new(""), &name.to_ascii_lowercase(), true));
        bases
    }
}

/// Reads files, and remembers those that it has looked for on the disk.
#[derive(Default)]
pub(crate) struct Shelf<'a> {
    resolver: Option<Resolver<'a>>,
    /// Each as it was just before it was read.
    pub(crate) touched: Vec<(PathBuf, Stamp)>,
}

impl<'a> Shelf<'a> {
    pub(crate) fn of(resolver: Resolver<'a>) -> Self {
        Self { resolver: Some(resolver), touched: Vec::new() }
    }

    /// A file in a theme's folder, or `None` if it is not there.
    pub(crate) fn read_inside(&mut self, theme: &Source, name: &str, limit: usize) -> Result<Option<Vec<u8>>, String> {
        let path = theme.folder().join(inside(name)?);
        if theme.store == Store::Disk
            && let (Ok(real), Ok(folder)) = (path.canonicalize(), theme.folder().join(".").canonicalize())
            && !real.starts_with(folder)
        {
            self.touch(&path);
            return Err("it is a link that leads out of the theme's folder".into());
        }
        self.read(theme.store, &path, limit)
    }

    /// Any file, or `None` if it is not there.
    pub(crate) fn read(&mut self, store: Store, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, String> {
        let message = |fault: FileError| fault.message().to_owned();
        let with_slashes = path.to_string_lossy().replace('\\', "/");
        let bytes = match (store, &mut self.resolver) {
            (Store::Shipped, _) => hitstop_assets::themes::file(&with_slashes).map(Vec::from),
            (Store::Resolver, Some(resolver)) => match resolver(&with_slashes) {
                Ok(bytes) => Some(bytes),
                Err(cause) if cause.kind() == ErrorKind::NotFound => None,
                Err(cause) => return Err(format!("cannot read the file: {cause}")),
            },
            (Store::Resolver, None) => None,
            (Store::Disk, _) => {
                self.touch(path);
                // Opening a pipe would wait for ever.
                if path.exists() && !path.is_file() {
                    return Err("it is not a file".into());
                }
                path.exists().then(|| read_bytes(path, limit)).transpose().map_err(message)?
            }
        };
        check_size(bytes.as_ref().map_or(0, Vec::len), limit).map_err(message)?;
        Ok(bytes)
    }

    pub(crate) fn touch(&mut self, path: &Path) {
        if self.touched.iter().all(|(known, _)| known != path) {
            self.touched.push((path.into(), stamp(path)));
        }
    }
}

/// A path that stays inside a folder. Either slash parts it, on any system.
pub(crate) fn inside(name: &str) -> Result<PathBuf, String> {
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    if name.starts_with(['/', '\\', '~']) || name.contains(':') || parts.clone().any(|part| part.trim() == "..") {
        return Err("a theme reads only inside its own folder: copy the file there, and name it from there".into());
    }
    Ok(parts.collect())
}

/// Refuses a theme's name that is a path.
pub(crate) fn check_theme_name(name: &str) -> Result<(), String> {
    if name.is_empty() || name.starts_with('.') || name.contains(['/', '\\', ':']) || name.ends_with(".toml") {
        return Err(format!("`{}` is not a theme's name: write the name alone, with no path or ending", brief(name)));
    }
    Ok(())
}
