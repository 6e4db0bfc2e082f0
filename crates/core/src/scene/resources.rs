//! Fonts, phrases and the host's textures.

use std::{path::Path, sync::Arc};

use glam::{UVec2, Vec2};

use super::{Body, NodeId, Scene};
use crate::{
    Error, Image, Phrase, Result, Text, TextStyle,
    content::{HostSlot, Source},
    error::within,
    limits,
    paint::instance::Instance,
    text::{Fonts, PhraseData},
};

impl Scene {
    /// Loads a TrueType, OpenType, WOFF or WOFF2 font or collection, and returns its family's name. Text nodes are shaped again,
    /// but a [`Phrase`] keeps the glyphs that it has.
    pub fn add_font(&mut self, bytes: impl Into<Vec<u8>>) -> Result<String> {
        self.change_fonts(|fonts| fonts.add(bytes.into()))
    }

    /// Unloads a family, in any letter case, with the rest of the files that it came in, and says whether it was
    /// loaded. Text nodes fall back to the other fonts.
    pub fn remove_font(&mut self, family: &str) -> bool {
        self.change_fonts(|fonts| fonts.remove_family(family))
    }

    /// Undoes one [`add_font`](Self::add_font) of these bytes. The font stays while another such call still stands, so
    /// a theme can let go of its fonts without taking the game's.
    pub fn release_font(&mut self, bytes: &[u8]) {
        self.change_fonts(|fonts| fonts.release(bytes));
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
        self.change_fonts(Fonts::add_system_fonts);
    }

    /// Differs after any font has been loaded or unloaded, so that a widget knows to make its [`Phrase`]s again.
    #[inline]
    pub fn font_revision(&self) -> u64 {
        self.assets.fonts.revision
    }

    /// Whether a family is loaded, in any letter case.
    pub fn has_font(&self, family: &str) -> bool {
        self.assets.fonts.has_family(family)
    }

    /// The characters that no font could draw, which show as boxes. Each is reported once.
    pub fn take_missing_glyphs(&mut self) -> Vec<char> {
        std::mem::take(&mut self.assets.fonts.newly_missing)
    }

    /// The size that a text would take, wrapped to `width` if it wraps.
    pub fn measure(&mut self, text: &Text, width: Option<f32>) -> Result<Vec2> {
        Text::check_length(&text.string)?;
        Ok(self.assets.fonts.shape(text, width.map(crate::geometry::length))?.size)
    }

    /// Shapes a string as display text, for pool items.
    ///
    /// It also prepares glyphs ahead of a fight. They are generated in the next [`update`](Self::update), and while the
    /// phrase is kept, display text in the same font and weight, at any size, finds them ready.
    pub fn phrase(&mut self, string: &str, style: &TextStyle) -> Result<Phrase> {
        self.phrase_of(&Text::new(string, style))
    }

    /// A [`phrase`](Self::phrase) with spans and icons.
    pub fn phrase_of(&mut self, text: &Text) -> Result<Phrase> {
        let Text { string, style, .. } = text;
        Text::check_length(string)?;
        let shaped = self.assets.fonts.shape(text, None)?;
        let (glyphs, outcome) = self.assets.fonts.display_glyphs(&mut self.store.atlas, &shaped, style);
        outcome?;
        let advance = if string.is_empty() { 0.0 } else { shaped.size.x + style.letter_spacing };
        Ok(Phrase(Arc::new(PhraseData {
            atlas: self.store.atlas.id,
            text: string.clone(),
            style: style.clone(),
            glyphs,
            size: shaped.size,
            advance,
        })))
    }

    /// Makes an image that stands for one of the host's textures, such as a minimap. It is clear until
    /// [`Renderer::set_texture`](crate::Renderer::set_texture) binds it. The size, clamped to at least 1, is what
    /// regions and natural sizes are measured against.
    pub fn add_texture(&mut self, width: u32, height: u32) -> Result<Image> {
        let index = self.assets.host_textures.iter().position(Option::is_none);
        let index = index.ok_or(Error::limit("host textures", limits::HOST_TEXTURES))?;
        let slot = self.assets.host_textures[index].insert(Arc::new(HostSlot::new(index))).clone();
        Ok(Image::new(UVec2::new(width, height).max(UVec2::ONE), Source::Host(slot)))
    }

    /// Frees the place of an image from [`add_texture`](Self::add_texture) for another. Its pictures draw nothing, and a
    /// renderer lets go of the texture when it next prepares.
    pub fn remove_texture(&mut self, image: &Image) -> Result<()> {
        let Source::Host(slot) = &image.source else {
            return Err(Error::image("only an image from `Scene::add_texture` has to be removed"));
        };
        let Some(own) = self.assets.host_textures[slot.index].take_if(|own| Arc::ptr_eq(own, slot)) else {
            return Err(Error::Stale);
        };
        own.release();
        self.rewrite_instances(|instance| {
            if instance.host_textures() == 1 << slot.index {
                *instance = Instance::GAP;
            }
        });
        Ok(())
    }

    /// Shapes every text again, if the fonts are others afterwards.
    fn change_fonts<T>(&mut self, change: impl FnOnce(&mut Fonts) -> T) -> T {
        let revision = self.assets.fonts.revision;
        let outcome = change(&mut self.assets.fonts);
        if self.assets.fonts.revision != revision {
            self.reshape_all();
        }
        outcome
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
