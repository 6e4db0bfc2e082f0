//! What a player can choose.

use hitstop_feel::Comfort;
use serde::{Deserialize, Serialize};

/// Colours for a kind of eyesight. The theme's `[palettes]` say what each changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Palette {
    /// The theme as it is.
    #[default]
    Standard,
    /// For players who lack green cones.
    Deuteranopia,
    /// For players who lack red cones.
    Protanopia,
    /// Bright on black, with thick outlines.
    HighContrast,
}

impl Palette {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Deuteranopia => "deuteranopia",
            Self::Protanopia => "protanopia",
            Self::HighContrast => "high_contrast",
        }
    }
}

/// What a player can choose. It can be stored with serde: missing fields take their defaults.
///
/// ```
/// let mut settings = hitstop_widgets::Settings::default();
/// settings.comfort.shake = 0.0;
/// settings.ui_scale = 1.25;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The size of the UI, clamped to 0.25–4. The layout is made for 1 to 1.5.
    pub ui_scale: f32,
    /// The colours.
    pub palette: Palette,
    /// How much shake, flash, hit-stop and motion.
    pub comfort: Comfort,
}

impl Default for Settings {
    fn default() -> Self {
        Self { ui_scale: 1.0, palette: Palette::Standard, comfort: Comfort::default() }
    }
}
