use std::{
    any::Any,
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use hitstop_core::{
    Color, Content, Error, Figure, FillRule, Material, NodeMut, Painter, Picture, Rect, Result, Scene, Seat, TextStyle,
    Vec2,
};
use hitstop_feel::Comfort;

use super::{
    Palette, Section, Set, Settings, Strings, Theme,
    art_files::ArtFile,
    images::ThemeImage,
    look::{HudLook, Icon, Spot, TextLook},
    theme::AllLooks,
};
use crate::{FileError, RichText, base::clipped, builtin::Plan, limits};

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
    pub(crate) fn size(&self) -> Vec2 {
        match &self.0 {
            ArtKind::Picture(picture) => picture.natural_size(),
            ArtKind::Figure(figure) => figure.size(),
        }
    }

    /// A figure is a flat sign that needs something dark behind it. A picture has its own edge.
    pub(crate) fn is_figure(&self) -> bool {
        matches!(self.0, ArtKind::Figure(_))
    }

    /// Draws it in a pool's item. For a node, it is content as it is.
    pub fn paint(&self, paint: &mut Painter, rect: Rect) {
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
    pub(super) looks: AllLooks,
    pub(crate) strings: Strings,
    settings: Settings,
    pub(super) art: Arc<BTreeMap<String, NamedArt>>,
    /// The game's own, by seats and the names of bars and statuses. The first seat's are everyone's.
    labels: Arc<BTreeMap<(usize, String), String>>,
    seat: usize,
    /// In a seat's part of a screen that players share: whether that part is mirrored, across and down.
    pub(super) seating: Option<[bool; 2]>,
    pub(crate) side_width: f32,
    /// Several players share the screen. Unlike `seating`, this is set for what is everyone's too.
    pub(crate) has_seats: bool,
}

#[derive(Clone, Debug)]
pub(super) struct NamedArt {
    pub(super) art: Art,
    /// Whether a widget has asked for it. Skins that share the art share this.
    pub(super) is_used: Arc<AtomicBool>,
}

impl Default for Skin {
    fn default() -> Self {
        Theme::default().into()
    }
}

impl From<Theme> for Skin {
    fn from(theme: Theme) -> Self {
        Self {
            looks: theme.looks.clone(),
            theme,
            strings: Strings::default(),
            settings: Settings::default(),
            art: Arc::default(),
            labels: Arc::default(),
            seat: 0,
            seating: None,
            side_width: 0.0,
            has_seats: false,
        }
    }
}

impl Skin {
    /// This skin with another theme.
    #[must_use]
    pub fn with_theme(&self, theme: Theme) -> Self {
        Self { looks: theme.looks_in(self.settings.palette), theme, ..self.clone() }
    }

    /// This skin in another language.
    #[must_use]
    pub fn with_strings(&self, strings: Strings) -> Self {
        Self { strings, ..self.clone() }
    }

    /// This skin with other settings.
    #[must_use]
    pub fn with_settings(&self, settings: Settings) -> Self {
        let looks = if settings.palette == self.settings.palette {
            self.looks.clone()
        } else {
            self.theme.looks_in(settings.palette)
        };
        Self { looks, settings, ..self.clone() }
    }

    /// This skin with art under a name, which cards and the theme's `icon` keys can use. A picture also replaces the
    /// theme's image of that name.
    #[must_use]
    pub fn with_art(&self, name: &str, art: impl Into<Art>) -> Self {
        let mut skin = self.clone();
        Arc::make_mut(&mut skin.art)
            .insert(name.to_ascii_lowercase(), NamedArt { art: art.into(), is_used: Arc::default() });
        skin
    }

    /// This skin with the game's own label for a bar or status, which is only text and stays when the language changes.
    /// It is one line, and is cut to its bar. `None` goes back to the string table's. Past 1,024 labels, a new one is ignored.
    #[must_use]
    pub fn with_label<'a>(&self, name: &str, label: impl Into<Option<&'a str>>) -> Self {
        self.with_label_for(Seat::FIRST, name, label.into())
    }

    pub(crate) fn with_label_for(&self, seat: Seat, name: &str, label: Option<&str>) -> Self {
        let mut skin = self.clone();
        let name = (seat.index(), clipped(name).to_ascii_lowercase());
        let labels = Arc::make_mut(&mut skin.labels);
        labels.remove(&name);
        if let Some(label) = label
            && labels.len() < limits::LABELS
        {
            labels.insert(
                name,
                clipped(label).replace(
                    |character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}'),
                    " ",
                ),
            );
        }
        skin
    }

    /// What a bar or status of this name is called.
    pub fn label(&self, name: &str) -> RichText {
        match self.own_label(name) {
            Some(own) => own.as_str().into(),
            None => self.strings.fill(self.strings.language.labels.get(name), &[("name", name)]).clipped(),
        }
    }

    /// What its theme, language, settings and art hold that is probably a mistake.
    /// [`Hud::warnings`](crate::Hud::warnings) also knows the fonts that the game has loaded.
    pub fn warnings(&self) -> Vec<FileError> {
        super::doubts::about_skin(self, None)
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
        let language = &self.strings.language.language;
        let fonts = self.of::<Set<String>>();
        let themed = fonts.find(name).map_or(name, String::as_str);
        if self.of::<HudLook>().pixel > 0.0 {
            // Only a pixel font can be read on the grid, so the language's are the last resort.
            return [themed, fonts.at(0), &language.families, &language.fallback].join(",");
        }
        [language.families.as_str(), themed, &language.fallback, fonts.at(0)].join(",")
    }

    /// A game's section of the theme, in the player's palette. It is an error if no element has
    /// [asked for](crate::Setup::section) a section of this type.
    pub fn look<L: Any>(&self) -> Result<&L> {
        let missing =
            || Error::widget(format!("the theme has no section that is read into `{}`", std::any::type_name::<L>()));
        self.looks.game.find().ok_or_else(missing)
    }

    /// Whether this is a seat's skin, on a screen that several players share.
    pub fn is_shared(&self) -> bool {
        self.seating.is_some()
    }

    /// −1 on each axis that widgets are mirrored on, by the seat, the theme or the language, and otherwise 1.
    #[inline]
    pub fn mirror(&self) -> Vec2 {
        let [across, down] = self.seating.unwrap_or_default();
        Vec2::from([across != self.is_all_mirrored(), down].map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 }))
    }

    /// How much of each side of the canvas the seats fill, which something that is everyone's should keep clear of.
    /// It is 0 for a player alone.
    pub fn side_width(&self) -> f32 {
        self.side_width
    }

    /// Tucks a node into a corner or edge of its parent and moves it from there, [mirrored](Self::mirror) as the others are.
    pub fn place<'a>(&self, node: NodeMut<'a>, anchor: impl Into<Vec2>, position: impl Into<Vec2>) -> NodeMut<'a> {
        let spot = self.mirrored(&Spot { anchor: anchor.into(), position: position.into() });
        node.align(spot.anchor).position(spot.position)
    }

    /// Its settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Loads the font files that the theme and the language name, and the theme's materials. [`Hud`](crate::Hud) does
    /// this itself.
    pub fn add_fonts_to(&self, scene: &mut Scene) -> Result<()> {
        for font in self.font_files() {
            scene.add_font(font)?;
        }
        self.add_materials_to(scene)
    }

    pub(crate) fn add_materials_to(&self, scene: &mut Scene) -> Result<()> {
        for (wgsl, _) in self.materials() {
            scene.add_material(wgsl)?;
        }
        Ok(())
    }

    pub(crate) fn materials(&self) -> impl Iterator<Item = (&str, Material)> {
        self.theme.art.values().filter_map(|file| match file {
            ArtFile::Material { wgsl, material } => Some((&**wgsl, *material)),
            ArtFile::Sheet(_) => None,
        })
    }

    #[inline]
    pub(crate) fn is_all_mirrored(&self) -> bool {
        self.of::<HudLook>().mirror || self.strings.language.language.mirror
    }

    /// −1 for a widget that is flipped from left to right, given its own `mirror` key, and otherwise 1.
    #[inline]
    pub(crate) fn facing(&self, is_mirrored: bool) -> f32 {
        if is_mirrored { -self.mirror().x } else { self.mirror().x }
    }

    /// A built-in section of the theme.
    #[inline]
    pub(crate) fn of<L: Any>(&self) -> &L {
        self.looks.built_in.of()
    }

    pub(crate) fn plan(&self) -> &Arc<Plan> {
        &self.looks.plan
    }

    /// Adds a game's section of the theme, and leaves the built-in ones as they are.
    pub(crate) fn add_section(&mut self, section: Section, defaults: &str) -> Result<(), FileError> {
        self.theme = self.theme.with_game_section(section, defaults)?;
        self.looks.game = match self.settings.palette {
            Palette::Standard => self.theme.looks.game.clone(),
            palette => self.theme.looks_in(palette).game,
        };
        Ok(())
    }

    pub(crate) fn has_own_label(&self, name: &str) -> bool {
        self.own_label(name).is_some()
    }

    fn own_label(&self, name: &str) -> Option<&String> {
        [self.seat, 0].into_iter().find_map(|seat| self.labels.get(&(seat, name.to_ascii_lowercase())))
    }

    pub(crate) fn has_labels_of(&self, other: &Self) -> bool {
        self.labels == other.labels
    }

    pub(crate) fn with_seating(&self, seat: usize, seating: Option<[bool; 2]>) -> Self {
        Self { seat, seating, ..self.clone() }
    }

    /// Where a widget stands: at `anchor` and `position` for a player alone, and otherwise at `shared`.
    pub(crate) fn spot(&self, anchor: Vec2, position: Vec2, shared: &Spot) -> Spot {
        if self.has_seats { self.mirrored(shared) } else { self.mirrored(&Spot { anchor, position }) }
    }

    fn mirrored(&self, spot: &Spot) -> Spot {
        let mirror = self.mirror();
        Spot {
            anchor: Vec2::select(mirror.cmplt(Vec2::ZERO), 1.0 - spot.anchor, spot.anchor),
            position: spot.position * mirror,
        }
    }

    pub(crate) fn font_files(&self) -> impl Iterator<Item = &[u8]> {
        self.theme.fonts.iter().chain(self.strings.fonts.iter()).map(Vec::as_slice)
    }

    pub(crate) fn word(&self, key: &'static str) -> &str {
        self.strings.template(key).expect("a built-in widget registers its words")
    }

    /// A built-in template, filled in.
    pub(crate) fn say(&self, key: &'static str, values: &[(&str, &str)]) -> RichText {
        self.strings.fill(self.word(key), values).clipped()
    }

    pub(crate) fn comfort(&self) -> Comfort {
        self.settings.comfort
    }

    /// 0 under reduced motion, and otherwise 1.
    pub(crate) fn motion(&self) -> f32 {
        self.settings.comfort.motion_factor()
    }

    /// The game's art of this name, or else the theme's image. Under reduced motion, a theme's flip-book is still.
    pub fn image(&self, name: &str) -> Option<Art> {
        let name = name.to_ascii_lowercase();
        self.games_art(&name).cloned().or_else(|| self.picture(&name).cloned().map(Art::from))
    }

    /// `name` is in small letters, as in the two that follow.
    pub(crate) fn games_art(&self, name: &str) -> Option<&Art> {
        let named = self.art.get(name)?;
        named.is_used.store(true, Ordering::Relaxed);
        Some(&named.art)
    }

    pub(crate) fn theme_image(&self, name: &str) -> Option<&ThemeImage> {
        self.looks.images.get(name)
    }

    pub(crate) fn picture(&self, name: &str) -> Option<&Picture> {
        if let Some(Art(ArtKind::Picture(picture))) = self.games_art(name) {
            return Some(picture);
        }
        self.theme_image(name).map(|image| if self.motion() > 0.0 { &image.picture } else { &image.still })
    }

    #[inline]
    pub(crate) fn has_images(&self) -> bool {
        !self.looks.images.is_empty()
    }

    /// The [image](Self::image) of this name, or else the theme's icon in a colour, or else its default icon.
    pub fn icon(&self, name: &str, color: Color) -> Result<Art> {
        match self.image(name) {
            Some(art) => Ok(art),
            None => Figure::new([24.0; 2])
                .fill_by(&self.of::<Set<Icon>>().get(name).0, FillRule::EvenOdd, color)
                .map(Art::from),
        }
    }

    /// The style that a table of the theme states, with the fonts that the language needs.
    pub fn style(&self, text: &TextLook) -> TextStyle {
        let language = &self.strings.language.language;
        let mut style = TextStyle::reading(&self.font(&text.font), text.size.max(language.least_size))
            .weight(text.weight)
            .language(&language.tag.language())
            .letter_spacing(if language.letter_spacing { text.letter_spacing } else { 0.0 })
            .slant(text.slant.to_radians())
            .color(text.color.fill());
        if text.stroke > 0.0 {
            style = style.outline(text.stroke * 0.5, text.stroke_color);
        }
        if text.shadow.alpha() > 0 {
            style = style.shadow(text.shadow_offset, text.shadow_blur, text.shadow).shadow_spread(text.shadow_spread);
        }
        if text.glow.alpha() > 0 {
            style = style.glow(text.glow_blur, text.glow);
        }
        style
    }
}
