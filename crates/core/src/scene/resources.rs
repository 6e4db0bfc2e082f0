//! Fonts, phrases, materials and the host's textures.

use std::{path::Path, sync::Arc};

use glam::{UVec2, Vec2};
use hitstop_shaders::MaterialSource;

use super::{Body, NodeId, Scene};
use crate::{
    Error, Image, Material, Phrase, Result, Text, TextStyle, content::Source, error::within, limits, text::PhraseData,
};

impl Scene {
    /// Loads a TrueType or OpenType font or collection, and returns its family's name. Text nodes are shaped again,
    /// but a [`Phrase`] keeps the glyphs that it has.
    pub fn add_font(&mut self, bytes: impl Into<Vec<u8>>) -> Result<String> {
        self.fonts.add(bytes.into()).inspect(|_| self.reshape_all())
    }

    /// Loads a font from a file, as [`add_font`](Self::add_font) does.
    pub fn add_font_file(&mut self, path: impl AsRef<Path>) -> Result<String> {
        let path = path.as_ref();
        let unreadable = |cause: &dyn std::fmt::Display| Error::font(format!("{}: {cause}", path.display()));
        let facts = std::fs::metadata(path).map_err(|cause| unreadable(&cause))?;
        if !facts.is_file() {
            return Err(unreadable(&"not a file"));
        }
        within(facts.len().try_into().unwrap_or(usize::MAX), limits::FONT_BYTES, "bytes in a font")?;
        self.add_font(std::fs::read(path).map_err(|cause| unreadable(&cause))?).map_err(|fault| match fault {
            Error::Font { message } => unreadable(&message),
            other => other,
        })
    }

    /// Lets text use the system's fonts too. This scans the disk, and the picture will differ between machines.
    pub fn add_system_fonts(&mut self) {
        self.fonts.add_system_fonts();
        self.reshape_all();
    }

    /// Whether a family is loaded, in any letter case.
    pub fn has_font(&self, family: &str) -> bool {
        self.fonts.has_family(family)
    }

    /// The characters that no font had, which show as boxes. Each is reported once.
    pub fn take_missing_glyphs(&mut self) -> Vec<char> {
        std::mem::take(&mut self.fonts.newly_missing)
    }

    /// The size that a text would take, wrapped to `width` if it wraps.
    pub fn measure(&mut self, text: &Text, width: Option<f32>) -> Result<Vec2> {
        Text::check_length(&text.string)?;
        Ok(self.fonts.shape(text, width.map(crate::geometry::length))?.size)
    }

    /// Shapes a string as display text, for pool items.
    ///
    /// It also prepares glyphs ahead of a fight. They are generated in the next [`update`](Self::update), and while the
    /// phrase is kept, display text in the same font and weight, at any size, finds them ready.
    pub fn phrase(&mut self, string: &str, style: &TextStyle) -> Result<Phrase> {
        Text::check_length(string)?;
        let shaped = self.fonts.shape(&Text::new(string, style), None)?;
        let (glyphs, outcome) = self.fonts.display_glyphs(&mut self.atlas, &shaped);
        outcome?;
        let advance = if string.is_empty() { 0.0 } else { shaped.size.x + style.letter_spacing };
        Ok(Phrase(Arc::new(PhraseData {
            text: string.into(),
            style: style.clone(),
            glyphs,
            size: shaped.size,
            advance,
        })))
    }

    /// Registers WGSL that defines `fn material(in: MaterialIn) -> vec4f`, which returns sRGB with straight alpha.
    ///
    /// `in` has `uv` (0–1 over the node), `size`, `color` (the fill or image here), `time` in seconds, and the node's
    /// [`parameters`](crate::NodeMut::parameters) as `a` and `b`. `image_at(uv)` reads the image elsewhere. The same
    /// source gives the same material.
    ///
    /// ```
    /// use hitstop_core::{Color, Scene, Shape};
    /// let mut scene = Scene::new();
    /// let scanlines = scene.add_material(
    ///     "fn material(in: MaterialIn) -> vec4f {
    ///          return vec4f(in.color.rgb * (0.8 + 0.2 * sin(in.uv.y * in.size.y - in.time * 8.0)), in.color.a);
    ///      }",
    /// )?;
    /// scene.add(scene.root(), Shape::new(Color::hex(0x00AAFF)).material(scanlines))?.size([200.0, 100.0]);
    /// # Ok::<(), hitstop_core::Error>(())
    /// ```
    pub fn add_material(&mut self, wgsl: &str) -> Result<Material> {
        let source =
            MaterialSource::new(wgsl).map_err(|fault| Error::Material { line: fault.line, message: fault.message })?;
        let index = self.materials.iter().position(|known| *known == source).unwrap_or(self.materials.len());
        within(index + 1, limits::MATERIALS, "materials")?;
        if index == self.materials.len() {
            self.materials.push(source);
        }
        Ok(Material(index as u8 + 1))
    }

    /// Makes an image that stands for one of the host's textures, such as a minimap. It is clear until
    /// [`Renderer::set_texture`](crate::Renderer::set_texture) binds it. The size, clamped to at least 1, is what
    /// regions and natural sizes are measured against.
    pub fn add_texture(&mut self, width: u32, height: u32) -> Result<Image> {
        within(self.host_textures + 1, limits::HOST_TEXTURES, "host textures")?;
        self.host_textures += 1;
        Ok(Image::new(UVec2::new(width, height).max(UVec2::ONE), Source::Host { slot: self.host_textures - 1 }))
    }

    fn reshape_all(&mut self) {
        let mut texts: Vec<NodeId> = Vec::new();
        for (id, node) in self.nodes.iter_mut() {
            if let Body::Text(label) = &mut node.body {
                label.shaped = None;
                texts.push(id);
            }
        }
        for id in texts {
            self.mark_resized(id);
            self.mark_unpainted(id);
        }
    }
}
