//! What `play` and `render` show: a script, over a picture.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hitstop_core::{Image, NodeId, Picture, Scene, Space, Vec2, anchor};
use hitstop_widgets::{FileError, Script, Theme};

use super::{cli::Fight, warnings};

impl Fight {
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.script.iter().chain(&self.backdrop)
    }

    /// It prints the script's warnings.
    pub(super) fn load(&self, theme: &Theme) -> Result<Script, FileError> {
        let script = match &self.script {
            Some(file) => Script::load(file, theme)?,
            None => Script::preview(theme)?.map_or_else(|| Script::parse(hitstop_assets::DEMO_FIGHT, theme), Ok)?,
        };
        warnings::about_script(self.script.as_deref().unwrap_or(Path::new(PREVIEW)), &script);
        Ok(script)
    }

    /// The file that the script is in, or would be in once a designer writes it.
    pub(super) fn script_file(&self, theme: Option<&PathBuf>) -> Option<PathBuf> {
        let preview =
            |theme: &PathBuf| if theme.is_dir() { theme.join(PREVIEW) } else { theme.with_file_name(PREVIEW) };
        self.script.clone().or(theme.map(preview))
    }

    pub(super) fn add_backdrop(&self, scene: &mut Scene, frame: Vec2) -> Result<Option<Backdrop>> {
        let Some(file) = &self.backdrop else { return Ok(None) };
        Backdrop::add(scene, file, frame).map(Some).with_context(|| file.display().to_string())
    }
}

pub(super) const PREVIEW: &str = "preview.jsonl";

pub(super) struct Backdrop {
    node: NodeId,
    size: Vec2,
}

impl Backdrop {
    /// `frame` is in pixels.
    fn add(scene: &mut Scene, file: &Path, frame: Vec2) -> Result<Self> {
        let picture = Picture::new(&Image::from_png(&std::fs::read(file)?)?);
        let size = picture.natural_size();
        // A small picture is taken for pixel art.
        let picture = if (size / frame).min_element() <= 0.25 { picture.nearest() } else { picture };
        let layer = scene.add_layer(Space::FullScreen, i32::MIN)?;
        let backdrop = Self { node: scene.add(layer, picture)?.align(anchor::CENTER).id(), size };
        backdrop.cover(scene, frame)?;
        Ok(backdrop)
    }

    pub(super) fn cover(&self, scene: &mut Scene, frame: Vec2) -> Result<()> {
        let shares = self.size / frame;
        scene.edit(self.node)?.stretch(shares / shares.min_element());
        Ok(())
    }
}
