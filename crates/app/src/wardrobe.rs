//! The themes that one key goes through.

use hitstop_widgets::{FileError, Theme};

/// The showcase's own look.
pub(crate) const FLAGSHIP: &str = "ember";
pub(crate) const DEFAULT: &str = "default";

pub(crate) struct Wardrobe {
    /// Each is loaded when it is first worn.
    themes: Vec<(String, Option<Theme>)>,
    worn: usize,
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    hitstop_assets::themes::NAMES.iter().copied().chain([DEFAULT])
}

pub(crate) fn load(name: &str) -> Result<Theme, FileError> {
    if name == DEFAULT { Ok(Theme::default()) } else { Theme::shipped(name) }
}

impl Wardrobe {
    /// A theme with a name that no shipped one has is put before them.
    pub(crate) fn wearing(name: &str, theme: Theme) -> Self {
        let mut themes: Vec<_> = names().map(|name| (name.to_owned(), None)).collect();
        let worn = names().position(|known| known == name).unwrap_or_else(|| {
            themes.insert(0, (name.into(), None));
            0
        });
        themes[worn].1 = Some(theme);
        Self { themes, worn }
    }

    pub(crate) fn name(&self) -> &str {
        &self.themes[self.worn].0
    }

    pub(crate) fn theme(&mut self) -> Result<Theme, FileError> {
        let (name, theme) = &mut self.themes[self.worn];
        match theme {
            Some(theme) => Ok(theme.clone()),
            None => Ok(theme.insert(load(name)?).clone()),
        }
    }

    pub(crate) fn next(&mut self) {
        self.worn = (self.worn + 1) % self.themes.len();
    }

    /// Goes back to the designer's own theme, which has just been saved.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn replace_own(&mut self, theme: Theme) {
        self.worn = 0;
        self.themes[0].1 = Some(theme);
    }
}
