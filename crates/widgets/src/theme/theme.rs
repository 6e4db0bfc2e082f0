use std::{
    any::Any,
    path::Path,
    sync::{Arc, LazyLock},
};

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use super::{
    Looks, Palette, Section,
    art_files::{ArtFile, ArtFiles, Fetch, Fetched},
    doubts,
    images::{self, Images},
    loading,
    look::HudLook,
    names,
    overlay::{self, Scope},
    written::{Written, faulty_defaults, parse_defaults},
};
use crate::{
    FileError,
    builtin::{self, Declared, Plan},
    files,
};

const OTHER_PALETTES: [Palette; 3] = [Palette::Deuteranopia, Palette::Protanopia, Palette::HighContrast];
const READS_NO_FILES: &str = "`Theme::with` reads no files: use `Theme::load` or `Theme::from_files`";

/// Every colour, picture, size, position, timing, ease and font of the widgets. Clones are cheap.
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
    pub(super) written: Arc<Written>,
    game_sections: Arc<[Section]>,
    /// Every key with its default, which says what kind of value it takes.
    pub(super) defaults: Arc<Table>,
    pub(crate) art: Arc<ArtFiles>,
    /// In the standard palette.
    pub(crate) looks: AllLooks,
    pub(crate) fonts: files::FontFiles,
    declared: Declared,
    /// Its own file, and then those of the themes that it extends.
    pub(crate) sources: Arc<[files::shelf::Source]>,
}

/// A theme as it is read in one palette. The two are apart so that adding a game's section restyles no built-in widget.
#[derive(Clone, Debug)]
pub(crate) struct AllLooks {
    pub(crate) built_in: Arc<Looks>,
    pub(crate) game: Arc<Looks>,
    pub(crate) images: Arc<Images>,
    pub(crate) plan: Arc<Plan>,
}

impl Theme {
    /// The default theme as commented TOML, which is also the reference for the format.
    pub const DEFAULT_TOML: &str = builtin::DEFAULT_THEME;

    /// Whether it declares a value, so that a game can skip working out one that nothing shows.
    pub fn has_value(&self, name: &str) -> bool {
        self.looks.plan.has_value(name)
    }

    /// This theme with the changes that some TOML states. It reads no files: for fonts, new pictures and `extends`, use
    /// [`load`](Self::load) or [`from_files`](Self::from_files).
    pub fn with(&self, toml: &str) -> Result<Self, FileError> {
        let text = toml.trim_start_matches('\u{FEFF}');
        if text.len() <= files::TOML_BYTES
            && let Some((_, span)) = loading::base_named_in(text)
        {
            return Err(FileError::over(text, span, format!("`extends`: {READS_NO_FILES}")));
        }
        self.with_files(toml, None, &|names| self.art_files(names))
    }

    /// This theme with a section of a game's, `[game.NAME]`, which [`Skin::look`](crate::Skin::look) gives as an `L`.
    /// A [`Hud`](crate::Hud) does this itself for its elements: see [`Setup::section`](crate::Setup::section), which
    /// also says how to write `defaults`.
    ///
    /// What earlier files said of the section is checked now, and a fault names its file and line.
    ///
    /// ```
    /// use hitstop_widgets::{Skin, Theme, look::Length};
    ///
    /// #[derive(serde::Deserialize)]
    /// struct RadarLook { size: Length }
    ///
    /// let theme = Theme::default().with("game.radar.size = 200")?.with_section::<RadarLook>("radar", "size = 160")?;
    /// assert_eq!(Skin::from(theme.clone()).look::<RadarLook>().unwrap().size.0, 200.0);
    /// assert_eq!(theme.with("game.radar.size = -1").unwrap_err().line(), Some(1));
    /// # Ok::<(), hitstop_widgets::FileError>(())
    /// ```
    pub fn with_section<L: DeserializeOwned + Any + Send + Sync>(
        &self,
        name: &'static str,
        defaults: &str,
    ) -> Result<Self, FileError> {
        self.with_game_section(Section::opaque::<L>(name), defaults)
    }

    /// What loaded but is probably a mistake, such as a font that is not loaded, or a `[game.NAME]` that has not been
    /// [added](Self::with_section). [`Hud::warnings`](crate::Hud::warnings) also knows the game's own fonts and art.
    pub fn warnings(&self) -> Vec<FileError> {
        doubts::about_theme(self, &doubts::Stock::of(self, &[]))
    }

    /// Every key as it is kept. This and `as_read` are for the tests of released files, and are no part of the API.
    #[doc(hidden)]
    pub fn kept_toml(&self) -> String {
        self.written.table.to_string()
    }

    /// What the widgets would be given after an unchecked change, or `None` if they could not read it.
    #[doc(hidden)]
    pub fn as_read(&self, change: &str, palette: &str) -> Option<String> {
        let mut table = self.written.table.clone();
        overlay::merge(&mut table, &change.parse().ok()?);
        let looks =
            self.reading(&|names| self.art_files(names)).all(&table, Value::from(palette).try_into().ok()?).ok()?;
        Some(format!("{looks:?}"))
    }

    pub(super) fn with_files(&self, toml: &str, file: Option<&Path>, fetch: Fetch) -> Result<Self, FileError> {
        let read = |table: &Table| in_every_palette(|palette| self.reading(fetch).all(table, palette));
        self.with_unhinted(toml, file, read).map_err(|fault| hint_at_the_top(fault, toml))
    }

    fn with_unhinted(
        &self,
        toml: &str,
        file: Option<&Path>,
        read: impl Fn(&Table) -> Result<AllLooks, String>,
    ) -> Result<Self, FileError> {
        let (written, looks) = self.written.with(toml, file, read)?;
        let declared = self.declared.with(toml, file)?;
        let mut theme = Self { written: Arc::new(written), looks, declared, ..self.clone() };
        for palette in OTHER_PALETTES.into_iter().filter(|palette| theme.declared.differs_in(palette.key())) {
            theme.plan_in(palette)?;
        }
        theme.looks.plan = theme.plan_in(Palette::Standard)?;
        Ok(theme)
    }

    fn plan_in(&self, palette: Palette) -> Result<Arc<Plan>, FileError> {
        if self.declared.is_empty() {
            return Ok(Arc::default());
        }
        let table = self.reading(&|names| self.art_files(names)).in_palette(&self.written.table, palette);
        self.declared.plan(&table.map_err(FileError::new)?, palette.key()).map(Arc::new)
    }

    fn reading<'a>(&'a self, fetch: Fetch<'a>) -> Reading<'a> {
        Reading { game_sections: &self.game_sections, defaults: &self.defaults, fetch }
    }

    fn art_files(&self, names: &[&str]) -> Fetched {
        names.iter().map(|&name| (name.into(), self.art_file(name))).collect()
    }

    fn art_file(&self, name: &str) -> Result<ArtFile, String> {
        self.art.get(name).cloned().ok_or_else(|| format!("`{}`: {READS_NO_FILES}", files::brief(name)))
    }

    /// The keys of the table at a path.
    pub(crate) fn names_in(&self, path: &[&str]) -> Vec<&str> {
        let table = path.iter().try_fold(&self.written.table, |table, key| table.get(*key)?.as_table());
        table.into_iter().flat_map(Table::keys).map(String::as_str).collect()
    }

    pub(super) fn with_game_section(&self, section: Section, defaults: &str) -> Result<Self, FileError> {
        let name = section.name;
        for known in self.game_sections.iter() {
            match (known.name == name, known.look_type == section.look_type) {
                (true, true) => return Ok(self.clone()),
                (true, false) => {
                    return Err(FileError::new(format!("`game.{name}` is already read into another type")));
                }
                (false, true) => {
                    return Err(FileError::new(format!("`game.{name}` needs another type than `game.{}`", known.name)));
                }
                (false, false) => {}
            }
        }
        let game_sections: Arc<[Section]> = self.game_sections.iter().copied().chain([section]).collect();
        let placed = self.placed(name, defaults)?;
        let mut defaults = Table::clone(&self.defaults);
        overlay::merge(&mut defaults, &placed);
        let defaults = Arc::new(overlay::resolved(defaults));
        let reading =
            Reading { game_sections: &game_sections, defaults: &defaults, fetch: &|names| self.art_files(names) };
        let read = |table: &Table| in_every_palette(|palette| reading.game(&reading.in_palette(table, palette)?));
        let (written, game) = self.written.with_section(name, &placed, read)?;
        let looks = AllLooks { game, ..self.looks.clone() };
        Ok(Self { written: Arc::new(written), game_sections, defaults, looks, ..self.clone() })
    }

    pub(super) fn looks_in(&self, palette: Palette) -> AllLooks {
        if palette == Palette::Standard {
            return self.looks.clone();
        }
        // Every palette was read when the theme was made, so this does not fail.
        let looks = self.reading(&|names| self.art_files(names)).all(&self.written.table, palette);
        let plan = self.plan_in(palette).unwrap_or_else(|_| self.looks.plan.clone());
        AllLooks { plan, ..looks.unwrap_or_else(|_| self.looks.clone()) }
    }

    /// A section's defaults where a theme would have them: under `game.NAME`, and `palettes.PALETTE.game.NAME`.
    fn placed(&self, name: &str, defaults: &str) -> Result<Table, FileError> {
        let mut own = parse_defaults(name, defaults)?;
        let palettes = own.remove("palettes");
        let placed = overlay::nested(&["game", name], own.into());
        let Some(palettes) = palettes else { return Ok(placed) };

        let mut changes = Table::new();
        for (palette, keys) in palettes.as_table().ok_or_else(|| faulty_defaults(name, "`palettes` must be a table"))? {
            overlay::merge(&mut changes, &overlay::nested(&["palettes", palette, "game", name], keys.clone()));
        }
        // They are checked as a file is, so that a slip in a palette's name or key does not pass unseen.
        let mut schema = self.written.table.clone();
        overlay::merge(&mut schema, &placed);
        overlay::apply(&schema, &changes.to_string(), Scope::Everything, |_| Ok(()))
            .map_err(|fault| faulty_defaults(name, fault.message()))?;
        overlay::merge(&mut changes, &placed);
        Ok(changes)
    }
}

impl Default for Theme {
    fn default() -> Self {
        static DEFAULT: LazyLock<Theme> = LazyLock::new(|| {
            let table: Table = Theme::DEFAULT_TOML.parse().expect("the default theme is TOML");
            let defaults = Arc::new(overlay::resolved(table.clone()));
            let reading = Reading { game_sections: &[], defaults: &defaults, fetch: &|_| Fetched::new() };
            Theme {
                looks: reading.all(&table, Palette::Standard).expect("the default theme is whole"),
                defaults,
                art: Arc::default(),
                written: Arc::new(Written::new(table)),
                game_sections: Arc::default(),
                fonts: Arc::default(),
                declared: Declared::default(),
                sources: Arc::default(),
            }
        });
        DEFAULT.clone()
    }
}

/// Reads each palette, so that no choice of a player's can fail, and gives the standard one.
fn in_every_palette<T>(read: impl Fn(Palette) -> Result<T, String>) -> Result<T, String> {
    for palette in OTHER_PALETTES {
        read(palette)?;
    }
    read(Palette::Standard)
}

/// All that a table is read beside.
struct Reading<'a> {
    game_sections: &'a [Section],
    defaults: &'a Table,
    fetch: Fetch<'a>,
}

impl Reading<'_> {
    /// The table with a palette laid over it, and all that is inherited or named filled in.
    fn in_palette(&self, written: &Table, palette: Palette) -> Result<Table, String> {
        let mut table = written.clone();
        if let Some(palettes) = table.remove("palettes")
            && let Some(Value::Table(changes)) = palettes.get(palette.key())
        {
            let mut changes = changes.clone();
            if let Some(Value::Table(stock)) = self.defaults.get("palettes").and_then(|all| all.get(palette.key())) {
                names::spare_images(&mut changes, stock, written, written.get("images").and_then(Value::as_table));
            }
            overlay::merge(&mut table, &changes);
        }
        let mut table = overlay::resolved(table);
        names::resolve(&mut table, self.defaults)?;
        Ok(table)
    }

    fn all(&self, written: &Table, palette: Palette) -> Result<AllLooks, String> {
        let mut table = self.in_palette(written, palette)?;
        let game = self.game(&table)?;
        let images = table.remove("images").unwrap_or_else(|| Table::new().into());
        for widget in builtin::ALL {
            (widget.adjust_theme)(&mut table);
        }
        let built_in = Looks::read(table, builtin::ALL.iter().flat_map(|widget| widget.sections).copied())?;
        for widget in builtin::ALL {
            (widget.check_theme)(&built_in)?;
        }
        let images = images::read(images, built_in.of::<HudLook>().pixel > 0.0, self.fetch)?;
        Ok(AllLooks { built_in: Arc::new(built_in), game, images: Arc::new(images), plan: Arc::default() })
    }

    fn game(&self, table: &Table) -> Result<Arc<Looks>, String> {
        let tables = table.get("game").and_then(Value::as_table).cloned().unwrap_or_default();
        Looks::read(tables, self.game_sections.iter().copied()).map(Arc::new)
    }
}

/// TOML puts a key into the table above it, which surprises whoever adds one of these at the end of a file.
fn hint_at_the_top(fault: FileError, toml: &str) -> FileError {
    let mut lines = toml.lines().take(fault.line().unwrap_or(0)).map(str::trim_start).collect::<Vec<_>>().into_iter();
    let key = lines.next_back().and_then(|line| line.split('=').next()).unwrap_or_default().trim();
    if ["include", "extends"].contains(&key) && lines.any(|line| line.starts_with('[')) {
        return fault.and(&format!("; `{key}` goes at the top of the file, above every table"));
    }
    fault
}
