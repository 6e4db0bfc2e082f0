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

impl Settings {
    /// What is out of its range, and so is clamped. A percentage where a share belongs is the usual cause.
    pub fn warnings(self) -> Vec<crate::FileError> {
        self.doubts().into_iter().map(|(key, why)| crate::FileError::new(format!("`{key}`: {why}"))).collect()
    }

    pub(crate) fn doubts(self) -> Vec<(&'static str, String)> {
        let Comfort { shake, flash, hit_stop, rumble, .. } = self.comfort;
        let ranges = [
            ("ui_scale", self.ui_scale, 0.25, 4.0),
            ("shake", shake, 0.0, 1.0),
            ("flash", flash, 0.0, 1.0),
            ("hit_stop", hit_stop, 0.0, 1.0),
            ("rumble", rumble, 0.0, 1.0),
        ];
        let mut doubts = Vec::new();
        for (key, value, least, most) in ranges {
            if value < least || value > most {
                let mut why =
                    format!("{value} counts as {}, since it runs from {least} to {most}", value.clamp(least, most));
                if value >= 5.0 {
                    why += &format!("; if it is a percentage, write {}", value / 100.0);
                }
                doubts.push((key, why));
            }
        }
        doubts
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { ui_scale: 1.0, palette: Palette::Standard, comfort: Comfort::default() }
    }
}
