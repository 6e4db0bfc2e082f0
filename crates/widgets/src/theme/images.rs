//! A theme's `[images]`, as pictures.

use std::{collections::BTreeMap, sync::LazyLock, time::Duration};

use hitstop_core::{Color, Image, Insets, Picture, Rect, Vec2};
use hitstop_feel::Millis;
use serde::Deserialize;
use toml::Value;

use super::{
    art_files::{ArtFile, Fetch, Fetched, Sheet},
    looks,
};
use crate::files::brief;

const MOST_FRAMES: u32 = 256;
const LONGEST_FRAME: Millis = Millis(4000.0);

/// What a colour is drawn with, where only a picture will do.
pub(crate) static WHITE: LazyLock<Picture> =
    LazyLock::new(|| Picture::new(&Image::from_rgba(1, 1, &[255; 4]).expect("it is one pixel")));

looks! {
    ImageLook {
        file: String, region: [u32; 4] as Length, slice: Sides as Length, tile: bool, frames: u32 as Count,
        columns: u32 as Count, frame_ms: Millis as Time, nearest: bool, scale: f32 as Factor, tint: Color,
        material: String,
    }
}

/// Left, top, right and bottom. One number stands for all four, and two for across and down.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Sides(pub(crate) [f32; 4]);

impl Sides {
    /// Cuts a shape's corners by these, or if there are none, rounds them.
    pub(crate) fn corners(self, shape: hitstop_core::Shape, radius: f32) -> hitstop_core::Shape {
        if self.0 == [0.0; 4] { shape.radius(radius) } else { shape.chamfer(self.0) }
    }

    pub(crate) fn round(self, rect: Rect) -> Rect {
        let [left, top, right, bottom] = self.0;
        Rect { min: rect.min - Vec2::new(left, top), max: rect.max + Vec2::new(right, bottom) }
    }
}

impl TryFrom<Value> for Sides {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.clone().try_into::<f32>().map(|all| vec![all]).or(value.try_into()).as_deref() {
            Ok(&[all]) => Ok(Self([all; 4])),
            Ok(&[across, down]) => Ok(Self([across, down, across, down])),
            Ok(&[left, top, right, bottom]) => Ok(Self([left, top, right, bottom])),
            _ => Err("expected a number, or a list of two or four"),
        }
    }
}

#[derive(Debug)]
pub(crate) struct ThemeImage {
    pub(crate) picture: Picture,
    /// The same, but for a flip-book, which is held at its first frame.
    pub(crate) still: Picture,
    pub(crate) frames: u32,
    pub(crate) has_material: bool,
}

/// By their names, in small letters.
pub(crate) type Images = BTreeMap<String, ThemeImage>;

/// In pixel art, every image has hard pixels.
pub(super) fn read(table: Value, is_pixel_art: bool, fetch: Fetch) -> Result<Images, String> {
    let mut looks: BTreeMap<String, ImageLook> =
        table.try_into().map_err(|fault: toml::de::Error| fault.message().to_owned())?;
    looks.remove("default");
    // Every file is asked for before any fault is told, so that a resolver hears of them all at once.
    let names = looks.values().flat_map(|look| [look.file.as_str(), &look.material]).filter(|name| !name.is_empty());
    let files = fetch(&names.collect::<Vec<_>>());
    looks.into_iter().map(|(name, look)| Ok((name, look.image(is_pixel_art, &files)?))).collect()
}

impl ImageLook {
    fn image(&self, is_pixel_art: bool, files: &Fetched) -> Result<ThemeImage, String> {
        let [file, material] = [&self.file, &self.material].map(|name| files.get(name).cloned());
        let mut picture = match file.transpose()? {
            Some(ArtFile::Sheet(sheet)) => self.cut_from(&sheet)?,
            Some(ArtFile::Material { .. }) => {
                return Err(format!("that is no picture: write {{ material = \"{}\" }}", brief(&self.file)));
            }
            None => WHITE.clone(),
        };
        picture = picture.tint(self.tint);
        if self.nearest || is_pixel_art {
            picture = picture.nearest();
        }
        match material.transpose()? {
            Some(ArtFile::Material { material, .. }) => picture = picture.material(material),
            Some(ArtFile::Sheet(_)) => return Err("a material is a .wgsl file".into()),
            None => {}
        }
        let has_material = !self.material.is_empty();
        Ok(ThemeImage { still: picture.clone().still(0.0), picture, frames: self.frames.max(1), has_material })
    }

    fn cut_from(&self, sheet: &Sheet) -> Result<Picture, String> {
        let file = brief(&self.file);
        let [whole_width, whole_height] = sheet.image.size().map(|side| side / sheet.density);
        let [left, top, width, height] =
            if self.region == [0; 4] { [0, 0, whole_width, whole_height] } else { self.region };
        if width == 0 || height == 0 || left + width > whole_width || top + height > whole_height {
            return Err(format!(
                "a region is [x, y, width, height], and must lie inside `{file}`, which is {whole_width}×{whole_height}"
            ));
        }
        let Sides([near_x, near_y, far_x, far_y]) = self.slice;
        if near_x + far_x > width as f32 || near_y + far_y > height as f32 {
            return Err(format!("the slices are wider than the picture, which is {width}×{height} of `{file}`"));
        }
        let density = sheet.density as f32;
        let pixels = |units: u32| units * sheet.density;
        let mut picture = Picture::new(&sheet.image)
            .region(pixels(left), pixels(top), pixels(width), pixels(height))
            .scale(self.scale / density);
        let is_sliced = self.slice.0 != [0.0; 4];
        if is_sliced {
            picture =
                picture.nine_slice(Insets::new(near_x * density, near_y * density, far_x * density, far_y * density));
        }
        if self.tile {
            picture = picture.tiled();
        }
        if self.frames <= 1 {
            return Ok(picture);
        }
        let columns = if self.columns == 0 { self.frames } else { self.columns.min(self.frames) };
        let rows = self.frames.div_ceil(columns);
        if is_sliced || self.tile {
            Err("a flip-book can be neither sliced nor tiled".into())
        } else if self.frames > MOST_FRAMES || self.frame_ms > LONGEST_FRAME || self.frame_ms.0 < 1.0 {
            Err(format!("a flip-book has up to {MOST_FRAMES} frames, of 1 to {} ms each", LONGEST_FRAME.0))
        } else if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
            Err(format!(
                "{width}×{height} of `{file}` does not divide into {columns} by {rows} frames: set `columns` or `region`"
            ))
        } else {
            Ok(picture.flip_book(self.frames, columns, Duration::from_millis(self.frame_ms.0 as u64)))
        }
    }
}
