//! Makes a theme from its files, and from those of the themes that it extends.

use std::{
    cell::RefCell,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use hitstop_core::limits::FONT_BYTES;
use toml::de::{DeTable, DeValue};

use super::{Theme, art_files::ArtReader, look::HudLook};
use crate::{
    FileError,
    files::{
        self,
        shelf::{Shelf, Source, Store, THEME_FILE, check_theme_name},
    },
    limits,
};

/// A theme's TOML, and where it is from.
struct Layer {
    source: Source,
    text: String,
}

impl Theme {
    /// A theme from the disk, with its pictures, materials and fonts. The path is a folder that has a `theme.toml`, or a
    /// TOML file. The theme that it `extends` is looked for beside it, and then among the [shipped](Self::shipped) ones.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::load_on(path.as_ref(), &mut Shelf::default())
    }

    /// One of the themes that come with hitstop: `ember`, `dungeon`, `shooter`, `fighter`, `pixel`, `neon` or
    /// `storybook`. The first four need the `svg` feature.
    pub fn shipped(name: &str) -> Result<Self, FileError> {
        let places = Source::candidates(Store::Shipped, Path::new(""), &name.to_ascii_lowercase(), true);
        let mut shelf = Shelf::default();
        let top = first_of(&places, &mut shelf)?.ok_or_else(|| FileError::new(no_theme(name)))?;
        assemble(top, &mut shelf)
    }

    /// The theme in the folder `name`, from files that a game has embedded or fetched.
    ///
    /// `resolver` is given paths such as `mine/theme.toml` and `mine/art/heart.png`, which never leave a theme's folder.
    /// It answers [`NotFound`](io::ErrorKind::NotFound) for a file that there is not. It is asked for all the pictures
    /// before any is reported missing, so a browser can note the paths, fetch them together and call this again.
    ///
    /// ```
    /// use std::io::ErrorKind;
    /// let theme = hitstop_widgets::Theme::from_files("mine", |path| match path {
    ///     "mine/theme.toml" => Ok(b"extends = 'pixel'\ncombo.visible = false".to_vec()),
    ///     _ => Err(ErrorKind::NotFound.into()),
    /// })?;
    /// # Ok::<(), hitstop_widgets::FileError>(())
    /// ```
    pub fn from_files(name: &str, mut resolver: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self, FileError> {
        check_theme_name(name).map_err(FileError::new)?;
        let places = Source::candidates(Store::Resolver, Path::new(""), name, false);
        let mut shelf = Shelf::of(&mut resolver);
        let missing = || FileError::new("there is no such file").in_file(Some(places[0].file.clone()));
        assemble(first_of(&places, &mut shelf)?.ok_or_else(missing)?, &mut shelf)
    }

    pub(crate) fn load_on(path: &Path, shelf: &mut Shelf) -> Result<Self, FileError> {
        let file = if path.is_dir() { path.join(THEME_FILE) } else { path.into() };
        shelf.touch(&file);
        let text = files::load(&file, files::TOML_BYTES, |text| Ok(text.to_owned()))?;
        assemble(Layer { source: Source { store: Store::Disk, file }, text }, shelf)
    }
}

fn assemble(top: Layer, shelf: &mut Shelf) -> Result<Theme, FileError> {
    let layers = with_bases(top, shelf)?;
    let sources: Vec<Source> = layers.iter().map(|layer| layer.source.clone()).collect();
    let reader = RefCell::new(ArtReader::new(shelf, &sources));
    let mut theme = Theme::default();
    for Layer { source, text } in layers.iter().rev() {
        // A change here can show up a fault in an element of a base's, which names its own file.
        let in_file =
            |fault: FileError| if fault.file().is_some() { fault } else { fault.in_file(Some(source.file.clone())) };
        let fonts_before = theme.looks.built_in.of::<HudLook>().font_files.clone();
        theme =
            theme.with_files(text, Some(&source.file), &|names| reader.borrow_mut().fetch(names)).map_err(in_file)?;

        // A base's text still needs its fonts, so a theme's own are added to them.
        let names = &theme.looks.built_in.of::<HudLook>().font_files;
        if *names != fonts_before {
            let fonts = files::check_fonts(text, names, |name| read_font(&mut reader.borrow_mut(), source, name));
            theme.fonts = theme.fonts.iter().chain(fonts.map_err(in_file)?.iter()).cloned().collect();
        }
    }
    theme.art = Arc::new(reader.into_inner().finish());
    theme.sources = sources.into();
    Ok(theme)
}

/// `font_files` may leave the folder of a theme on the disk, as it always could.
fn read_font(reader: &mut ArtReader, source: &Source, name: &str) -> Result<Vec<u8>, String> {
    let path: PathBuf = source.folder().join(name);
    if source.store != Store::Disk {
        return reader.bytes(name, FONT_BYTES);
    }
    reader.shelf.touch(&path);
    files::read_bytes(&path, FONT_BYTES)
        .or_else(|fault| reader.bytes(name, FONT_BYTES).map_err(|_| fault.message().into()))
}

/// A theme, then the one that it extends, and so on.
fn with_bases(top: Layer, shelf: &mut Shelf) -> Result<Vec<Layer>, FileError> {
    let mut layers = vec![top];
    loop {
        let Layer { source, text } = &layers[layers.len() - 1];
        let text = text.trim_start_matches('\u{FEFF}');
        let Some((name, span)) = base_named_in(text) else { return Ok(layers) };
        let refuse = |why: String| {
            FileError::over(text, span.clone(), format!("`extends`: {why}")).in_file(Some(source.file.clone()))
        };
        check_theme_name(&name).map_err(refuse)?;
        if layers.len() == limits::THEME_DEPTH {
            return Err(refuse(format!("too many themes extend each other: the limit is {}", limits::THEME_DEPTH)));
        }
        // A folder named `pixel` that extends `pixel` means the shipped one.
        let (taken, places): (Vec<_>, Vec<_>) =
            source.bases(&name).into_iter().partition(|place| layers.iter().any(|layer| layer.source == *place));
        match first_of(&places, shelf)? {
            Some(base) => layers.push(base),
            None if taken.is_empty() => return Err(refuse(no_theme(&name))),
            None => return Err(refuse(format!("`{}` would extend itself", files::brief(&name)))),
        }
    }
}

/// A text that is not TOML names none. Its fault is reported when it is read whole.
pub(super) fn base_named_in(text: &str) -> Option<(String, std::ops::Range<usize>)> {
    let document = DeTable::parse(text).ok()?;
    let (_, value) = document.get_ref().iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("extends"))?;
    match value.get_ref() {
        DeValue::String(name) if !name.is_empty() && name != "default" => Some((name.to_string(), value.span())),
        _ => None,
    }
}

fn first_of(places: &[Source], shelf: &mut Shelf) -> Result<Option<Layer>, FileError> {
    for source in places {
        let in_file = |fault: FileError| fault.in_file(Some(source.file.clone()));
        let bytes =
            shelf.read(source.store, &source.file, files::TOML_BYTES).map_err(|why| in_file(FileError::new(why)))?;
        if let Some(bytes) = bytes {
            return Ok(Some(Layer { source: source.clone(), text: files::decode(bytes).map_err(in_file)? }));
        }
    }
    Ok(None)
}

fn no_theme(name: &str) -> String {
    let shipped = hitstop_assets::themes::NAMES.iter().copied();
    format!(
        "there is no theme `{}` beside this one, or shipped{}",
        files::brief(name),
        files::suggestion(name, shipped)
    )
}
