use std::{collections::BTreeMap, sync::Arc};

use hitstop_core::{Color, Content, Figure, FillRule, Painter, Picture, Rect, Result, Scene, TextStyle};
use hitstop_feel::Comfort;
use serde::{Deserialize, Serialize};

use super::{
    Strings, Theme, Words,
    look::{Look, TextLook},
};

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

/// A game's own picture or figure, for a card, a status or the boss's frame. It is made with `into`.
#[derive(Clone, Debug)]
pub struct Art(pub(crate) ArtKind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ArtKind {
    Picture(Picture),
    Figure(Figure),
}

impl From<Picture> for Art {
    fn from(picture: Picture) -> Self {
        Self(ArtKind::Picture(picture))
    }
}

impl From<Figure> for Art {
    fn from(figure: Figure) -> Self {
        Self(ArtKind::Figure(figure))
    }
}

impl From<Art> for Content {
    fn from(art: Art) -> Self {
        match art.0 {
            ArtKind::Picture(picture) => picture.into(),
            ArtKind::Figure(figure) => figure.into(),
        }
    }
}

impl Art {
    pub(crate) fn paint(&self, paint: &mut Painter, rect: Rect) {
        match &self.0 {
            ArtKind::Picture(picture) => paint.picture(picture, rect),
            ArtKind::Figure(figure) => paint.figure(figure, rect),
        }
    }
}

/// All that decides how widgets look: a theme, a language, the player's settings and the game's art. Clones are cheap.
///
/// ```
/// use hitstop_widgets::{Skin, Strings, Theme};
/// let skin = Skin::from(Theme::default()).with_strings(Strings::default().with("labels.health = 'LIFE'")?);
/// # Ok::<(), hitstop_widgets::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skin {
    theme: Theme,
    pub(crate) look: Arc<Look>,
    pub(crate) strings: Strings,
    settings: Settings,
    art: Arc<BTreeMap<String, Art>>,
}

impl Default for Skin {
    fn default() -> Self {
        Theme::default().into()
    }
}

impl From<Theme> for Skin {
    fn from(theme: Theme) -> Self {
        Self {
            look: theme.look.clone(),
            theme,
            strings: Strings::default(),
            settings: Settings::default(),
            art: Arc::default(),
        }
    }
}

impl Skin {
    /// This skin with another theme.
    #[must_use]
    pub fn with_theme(&self, theme: Theme) -> Self {
        Self { look: theme.look_in(self.settings.palette), theme, ..self.clone() }
    }

    /// This skin in another language.
    #[must_use]
    pub fn with_strings(&self, strings: Strings) -> Self {
        Self { strings, ..self.clone() }
    }

    /// This skin with other settings.
    #[must_use]
    pub fn with_settings(&self, settings: Settings) -> Self {
        let look = if settings.palette == self.settings.palette {
            self.look.clone()
        } else {
            self.theme.look_in(settings.palette)
        };
        Self { look, settings, ..self.clone() }
    }

    /// This skin with art under a name, which cards and the theme's `icon` keys can use.
    #[must_use]
    pub fn with_art(&self, name: &str, art: impl Into<Art>) -> Self {
        let mut skin = self.clone();
        Arc::make_mut(&mut skin.art).insert(name.to_ascii_lowercase(), art.into());
        skin
    }

    /// Its theme.
    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    /// Its language.
    pub fn strings(&self) -> &Strings {
        &self.strings
    }

    /// The families for a [`TextStyle`] in one of the theme's fonts, such as `"primary"`, `"numbers"` or `"body"`, with
    /// those that the language needs.
    pub fn font(&self, name: &str) -> String {
        let (language, themed) = (&self.strings.language.language, self.look.fonts.find(name));
        [language.families.as_str(), themed.map_or(name, String::as_str), &language.fallback, self.look.fonts.at(0)]
            .join(",")
    }

    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Loads the font files that the theme and the language name. [`Hud`](crate::Hud) does this itself.
    pub fn add_fonts_to(&self, scene: &mut Scene) -> Result<()> {
        self.font_files().try_for_each(|font| scene.add_font(font).map(drop))
    }

    pub(crate) fn font_files(&self) -> impl Iterator<Item = &[u8]> {
        self.theme.fonts.iter().chain(self.strings.fonts.iter()).map(Vec::as_slice)
    }

    pub(crate) fn words(&self) -> &Words {
        &self.strings.language.words
    }

    pub(crate) fn comfort(&self) -> Comfort {
        self.settings.comfort
    }

    /// 0 under reduced motion, and otherwise 1.
    pub(crate) fn motion(&self) -> f32 {
        self.settings.comfort.motion_factor()
    }

    pub(crate) fn own_art(&self, name: &str) -> Option<&Art> {
        self.art.get(&name.to_ascii_lowercase())
    }

    /// The game's art of this name, or else the theme's icon in a colour, or else its default icon.
    pub(crate) fn icon(&self, name: &str, color: Color) -> Result<Art> {
        match self.own_art(name) {
            Some(art) => Ok(art.clone()),
            None => {
                Figure::new([24.0; 2]).fill_by(&self.look.icons.get(name).0, FillRule::EvenOdd, color).map(Art::from)
            }
        }
    }

    pub(crate) fn style(&self, text: &TextLook) -> TextStyle {
        let mut style = TextStyle::reading(&self.font(&text.font), text.size)
            .weight(text.weight)
            .letter_spacing(text.letter_spacing)
            .color(text.color);
        if text.stroke > 0.0 {
            style = style.outline(text.stroke * 0.5, text.stroke_color);
        }
        if text.shadow.alpha() > 0 {
            style = style.shadow(text.shadow_offset, text.shadow_blur, text.shadow);
        }
        if text.glow.alpha() > 0 {
            style = style.glow(text.glow_blur, text.glow);
        }
        style
    }
}
