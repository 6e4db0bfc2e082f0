//! The pictures and materials that a theme's `[images]` name, read once each.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use hitstop_core::{Image, Material, share_out};

use crate::{
    files::{
        self, brief,
        shelf::{Shelf, Source},
    },
    limits,
};

const PNG_START: &[u8] = b"\x89PNG";

#[derive(Clone, Debug)]
pub(crate) enum ArtFile {
    Sheet(Sheet),
    Material { wgsl: Arc<str>, material: Material },
}

/// The pixels of a PNG, or those that an SVG was drawn to.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(super) image: Image,
    /// Pixels along one of the file's own units.
    pub(super) density: u32,
    /// What the file has that is not drawn.
    pub(super) omissions: Vec<&'static str>,
}

/// By their names in the theme.
pub(crate) type ArtFiles = BTreeMap<String, ArtFile>;
/// Each file by its name, or what is wrong with it.
pub(super) type Fetched = BTreeMap<String, Result<ArtFile, String>>;
/// Gives at least these files. They are asked for together, so that drawings can be made side by side.
pub(super) type Fetch<'a> = &'a dyn Fn(&[&str]) -> Fetched;

/// What is left to do to a file that has been read and found to fit. It needs nothing of the others.
type Finish = Box<dyn FnOnce() -> Result<ArtFile, String> + Send>;

pub(super) struct ArtReader<'a, 'b> {
    pub(super) shelf: &'a mut Shelf<'b>,
    /// A theme, and then those that it extends. The first that has a file gives it.
    themes: &'a [Source],
    read: Fetched,
    pixels: usize,
    materials: usize,
}

impl<'a, 'b> ArtReader<'a, 'b> {
    pub(super) fn new(shelf: &'a mut Shelf<'b>, themes: &'a [Source]) -> Self {
        Self { shelf, themes, read: BTreeMap::new(), pixels: 0, materials: 0 }
    }

    pub(super) fn fetch(&mut self, names: &[&str]) -> Fetched {
        let mut opened = BTreeMap::new();
        for &name in names {
            if !self.read.contains_key(name) && !opened.contains_key(name) {
                opened.insert(name, self.open(name));
            }
        }
        let read = Mutex::new(&mut self.read);
        share_out(opened.into_iter(), 1, |(name, opened)| {
            let file = opened.and_then(|finish| finish()).map_err(|why| format!("`{}`: {why}", brief(name)));
            read.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), file);
        });
        self.read.clone()
    }

    pub(super) fn finish(self) -> ArtFiles {
        self.read.into_iter().filter_map(|(name, file)| Some((name, file.ok()?))).collect()
    }

    pub(super) fn bytes(&mut self, name: &str, limit: usize) -> Result<Vec<u8>, String> {
        for theme in self.themes {
            if let Some(bytes) = self.shelf.read_inside(theme, name, limit)? {
                return Ok(bytes);
            }
        }
        Err("there is no such file in the theme's folder".into())
    }

    fn open(&mut self, name: &str) -> Result<Finish, String> {
        match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "png" => self.png(name),
            "svg" => self.svg(name),
            "wgsl" => self.material(name),
            _ => Err("a picture is a .png or an .svg file, and a material a .wgsl file".into()),
        }
    }

    fn text(&mut self, name: &str) -> Result<String, String> {
        let text = files::decode(self.bytes(name, limits::SVG_BYTES)?).map_err(|fault| fault.to_string())?;
        Ok(text.trim_start_matches('\u{FEFF}').into())
    }

    fn png(&mut self, name: &str) -> Result<Finish, String> {
        let bytes = self.bytes(name, limits::PNG_BYTES)?;
        if !bytes.starts_with(PNG_START) {
            return Err("it is named .png, but holds something else: export it as a PNG".into());
        }
        // The header has the size, so that is checked before any pixel is decoded.
        let side =
            |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |side| u32::from_be_bytes(*side));
        self.make_room([side(16), side(20)])?;
        Ok(Box::new(move || {
            let image = Image::from_png(&bytes).map_err(|fault| fault.to_string())?;
            Ok(ArtFile::Sheet(Sheet { image, density: 1, omissions: Vec::new() }))
        }))
    }

    #[cfg(feature = "svg")]
    fn svg(&mut self, name: &str) -> Result<Finish, String> {
        let drawing = super::svg::Drawing::parse(&self.text(name)?)?;
        self.make_room(drawing.pixels())?;
        Ok(Box::new(|| drawing.into_sheet().map(ArtFile::Sheet)))
    }

    #[cfg(not(feature = "svg"))]
    fn svg(&mut self, _: &str) -> Result<Finish, String> {
        Err("this program reads no SVG: export a PNG, or build it with the `svg` feature of hitstop-widgets".into())
    }

    fn material(&mut self, name: &str) -> Result<Finish, String> {
        self.materials += 1;
        if self.materials > limits::THEME_MATERIALS {
            return Err(format!("too many materials: the limit is {}", limits::THEME_MATERIALS));
        }
        let wgsl = self.text(name)?;
        Ok(Box::new(move || {
            let material = Material::from_wgsl(&wgsl).map_err(|fault| fault.to_string())?;
            Ok(ArtFile::Material { wgsl: wgsl.into(), material })
        }))
    }

    fn make_room(&mut self, size: [u32; 2]) -> Result<(), String> {
        check_sides(size)?;
        self.pixels += size[0] as usize * size[1] as usize;
        if self.pixels > limits::THEME_PIXELS {
            return Err(format!(
                "the theme's pictures are too large: the limit is {} million pixels in all",
                limits::THEME_PIXELS / 1_000_000
            ));
        }
        Ok(())
    }
}

pub(super) fn check_sides([width, height]: [u32; 2]) -> Result<(), String> {
    let most = hitstop_core::limits::IMAGE_SIDE;
    if width.max(height) as usize > most {
        return Err(format!("it is {width}×{height}, which is too large: the limit is {most} along a side"));
    }
    Ok(())
}
