//! Themes and string tables, and the [`Skin`] that joins them for the widgets.

mod change;
pub(crate) mod look;
mod overlay;
mod skin;
mod strings;

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

pub(crate) use change::SkinChange;
pub(crate) use skin::ArtKind;
pub use skin::{Art, Palette, Settings, Skin};
pub use strings::Strings;
pub(crate) use strings::{Format, Words, fill, pieces};
use toml::Table;

use self::look::Look;
use crate::{FileError, files};

/// Every colour, size, position, timing, ease and font of the widgets. Clones are cheap.
///
/// ```
/// use hitstop_widgets::Theme;
/// let theme = Theme::default().with("[bars.health.bar]\nsize = [400, 16]\nfill = '#0f8'")?;
///
/// let fault = theme.with("[combo]\ntimeout = 2000").unwrap_err();
/// assert_eq!(fault.to_string(), "line 2: unknown key `timeout` in `combo`: did you mean `timeout_ms`?");
/// # Ok::<(), hitstop_widgets::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Theme {
    written: Arc<Table>,
    pub(crate) look: Arc<Look>,
    pub(crate) fonts: files::FontFiles,
}

impl Theme {
    /// The default theme as commented TOML, which is also the reference for the format.
    pub const DEFAULT_TOML: &str = include_str!("default.toml");

    /// This theme with the changes that some TOML states. Font files are read only by [`load`](Self::load).
    pub fn with(&self, toml: &str) -> Result<Self, FileError> {
        let (written, look) = overlay::apply(&self.written, toml, |written| {
            for palette in [Palette::Deuteranopia, Palette::Protanopia, Palette::HighContrast] {
                read(written, palette)?;
            }
            read(written, Palette::Standard)
        })?;
        Ok(Self { written: Arc::new(written), look: Arc::new(look), fonts: self.fonts.clone() })
    }

    /// The default theme with a file's changes and fonts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        files::load(path.as_ref(), files::TOML_BYTES, |text| {
            let theme = Self::default().with(text)?;
            Ok(Self { fonts: files::read_fonts(path.as_ref(), text, &theme.look.hud.font_files)?, ..theme })
        })
    }

    /// Every key as it is kept. This and `as_read` are for the tests of released files, and are no part of the API.
    #[doc(hidden)]
    pub fn kept_toml(&self) -> String {
        self.written.to_string()
    }

    /// What the widgets would be given after an unchecked change, or `None` if they could not read it.
    #[doc(hidden)]
    pub fn as_read(&self, change: &str, palette: &str) -> Option<String> {
        let mut written = Table::clone(&self.written);
        overlay::merge(&mut written, &change.parse().ok()?);
        Some(format!("{:?}", read(&written, toml::Value::from(palette).try_into().ok()?).ok()?))
    }

    fn look_in(&self, palette: Palette) -> Arc<Look> {
        // Every palette was read when the theme was made.
        let own = (palette != Palette::Standard).then(|| read(&self.written, palette).ok()).flatten();
        own.map_or_else(|| self.look.clone(), Arc::new)
    }
}

impl Default for Theme {
    fn default() -> Self {
        static DEFAULT: LazyLock<Theme> = LazyLock::new(|| {
            let written: Table = Theme::DEFAULT_TOML.parse().expect("the default theme is TOML");
            let look = read(&written, Palette::Standard).expect("the default theme is whole");
            Theme { written: Arc::new(written), look: Arc::new(look), fonts: Default::default() }
        });
        DEFAULT.clone()
    }
}

fn read(written: &Table, palette: Palette) -> Result<Look, String> {
    let mut table = written.clone();
    if let Some(changes) = table.remove("palettes").as_ref().and_then(|all| all.get(palette.key())?.as_table()) {
        overlay::merge(&mut table, changes);
    }
    let look: Look =
        overlay::resolved(&table).try_into().map_err(|fault: toml::de::Error| fault.message().to_owned())?;
    check_references(&look).map(|()| look)
}

fn check_references(look: &Look) -> Result<(), String> {
    let kinds = || look.numbers.kinds.values();
    let bursts = kinds().map(|kind| &kind.burst).chain(look.combo.tiers.values().map(|tier| &tier.burst));
    bursts.filter(|name| !name.is_empty()).try_for_each(|name| files::known("emitter", name, look.emitters.names()))?;
    let mut impacts = kinds().map(|kind| &kind.impact).filter(|name| !name.is_empty());
    impacts.try_for_each(|name| files::known("impact", name, look.impacts.names().chain(["by_weight"])))?;
    kinds().try_for_each(|kind| strings::check_template(&kind.format, "{amount}"))
}
