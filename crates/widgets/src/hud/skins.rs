//! Changing the skin, and keeping the game's sections in it.

use std::any::TypeId;

use hitstop_core::{Canvas, Result};

use super::Hud;
use crate::{
    FileError, Setup, Skin, Theme,
    theme::{
        SkinChange,
        look::{HudLook, SeatsLook},
    },
};

/// The setups that add sections, one for each type of element. Every skin that the HUD is given gets them.
#[derive(Debug, Default)]
pub(super) struct Extensions(Vec<(TypeId, Setup)>);

impl Extensions {
    fn extend(&self, mut skin: Skin) -> Result<Skin, FileError> {
        for (_, setup) in &self.0 {
            skin = setup.extend(&skin)?;
        }
        Ok(skin)
    }
}

impl Hud {
    /// How it looks.
    pub fn skin(&self) -> &Skin {
        &self.skins.common
    }

    /// Changes its theme, language, settings or art. The fight goes on as it was. Another theme, palette or font
    /// makes every widget again, and any other change only those that show it. Font files that only the old skin named
    /// are unloaded.
    ///
    /// If the skin has a fault in the section of one of the game's elements, the HUD keeps the skin that it has, and
    /// [`take_error`](Self::take_error) gives the file and line.
    pub fn set_skin(&mut self, skin: Skin) {
        self.begin_work();
        self.skin_fault = self.replace_skin(skin).err();
    }

    /// Changes its theme, and keeps the language, the settings and the art. See [`set_skin`](Self::set_skin).
    pub fn set_theme(&mut self, theme: Theme) {
        self.set_skin(self.skin().with_theme(theme));
    }

    /// Changes one template of its string table, until it is given another table. See
    /// [`Strings::with_word`](crate::Strings::with_word). For a label that comes from a player, use
    /// [`Event::label`](crate::Event::label), which reads no markup.
    pub fn set_word(&mut self, key: &str, template: &str) -> Result<(), FileError> {
        let strings = self.skin().strings().with_word(key, template)?;
        self.set_skin(self.skin().with_strings(strings));
        Ok(())
    }

    /// What its theme, language, settings and art hold that is probably a mistake, such as a font that is not loaded.
    /// It also names the values that the game has sent and the theme lacks.
    pub fn warnings(&self) -> Vec<FileError> {
        let mut warnings = crate::theme::doubts::about_skin(self.skin(), Some(self.scene()));
        warnings.extend(self.doubts_about_values().into_iter().map(FileError::new));
        warnings
    }

    fn replace_skin(&mut self, skin: Skin) -> Result<()> {
        let skin = self.extensions.extend(skin.with_seating(0, None))?;
        let change = SkinChange { old: std::mem::replace(&mut self.skins.common, skin.clone()), new: &skin };
        self.apply_skin();
        self.replace_materials(&change);
        if change.font_files() {
            // Adding comes first, so that a file which both name stays loaded.
            let loaded = skin.add_fonts_to(&mut self.backstage.scene);
            self.backstage.note(loaded);
            for font in change.old.font_files() {
                self.backstage.scene.release_font(font);
            }
            // The old words must go before they are shaped again without their font, and reported as missing.
            self.tick_elements();
        }
        Ok(())
    }

    fn replace_materials(&mut self, change: &SkinChange) {
        for (_, material) in change.old.materials() {
            if change.new.materials().all(|(_, kept)| kept != material) {
                // Two files may have had the same text.
                _ = self.backstage.scene.remove_material(material);
            }
        }
        let added = change.new.add_materials_to(&mut self.backstage.scene);
        self.backstage.note(added);
    }

    /// Gives the skin the sections that a type of element asks for, the first time that one is added.
    pub(super) fn extend_skin(&mut self, element_type: TypeId, setup: &Setup) -> Result<()> {
        if setup.extends_skins() && self.extensions.0.iter().all(|(known, _)| *known != element_type) {
            self.skins.common = setup.extend(&self.skins.common)?;
            self.extensions.0.push((element_type, setup.clone()));
            self.apply_skin();
        }
        Ok(())
    }

    /// Brings the canvas, the feel, the seats and the elements into line with the skin and the number of players.
    pub(super) fn apply_skin(&mut self) {
        let skin = &self.skins.common;
        let look = skin.of::<HudLook>();
        let scene = &mut self.backstage.scene;
        scene.set_canvas(
            Canvas::design(look.canvas.x, look.canvas.y).ui_scale(skin.settings().ui_scale).pixel_art(look.pixel),
        );
        let feel = &mut self.backstage.impacts.feel;
        feel.set_view(look.canvas.into());
        feel.set_stop_budget(look.stop_budget_ms);
        feel.set_comfort(skin.comfort());

        // The root is the safe area, which is all that the widgets have.
        scene.settle();
        let width = scene.node(scene.root()).map_or(0.0, |root| root.size().x);
        let seats = skin.of::<SeatsLook>();
        self.skins.common.side_width = seats.side_width(self.seats.parts()) * seats.squeeze(width);
        self.skins.common.has_seats = self.seats.parts() > 1;
        let skin = &self.skins.common;
        match self.layers.arrange(scene, skin, self.seats.parts(), width) {
            Ok(seatings) => self.skins.seats = std::array::from_fn(|seat| skin.with_seating(seat, seatings[seat])),
            Err(fault) => self.backstage.fault = Some(fault),
        }
        // Widgets measure their parents.
        self.backstage.scene.settle();
        for entry in &mut self.elements.entries {
            entry.is_touched = true;
            if let Some(element) = &mut entry.element {
                element.set_skin(self.skins.of(entry.seat));
            }
        }
        self.watch();
    }
}
