//! Themes and string tables as assets.

use std::io::{self, ErrorKind};

use bevy::{
    asset::{
        AssetLoader, LoadContext, ReadAssetBytesError,
        io::{AssetReaderError, Reader},
    },
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use hitstop_widgets::{FileError, Strings, Theme};

use crate::HudCamera;

const THEME_FILE: &str = "theme.toml";

/// A theme, with its art and fonts. Load its TOML file.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct ThemeAsset(pub Theme);

/// A string table, with its fonts.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct StringsAsset(pub Strings);

/// Gives a [`HudCamera`] its theme, and again whenever that is reloaded. The HUD is not drawn until it has first loaded or failed.
#[derive(Component, Clone, Debug, Deref)]
#[require(HudCamera)]
pub struct HudTheme(pub Handle<ThemeAsset>);

/// Gives a [`HudCamera`] its language, and again whenever that is reloaded.
#[derive(Component, Clone, Debug, Deref)]
#[require(HudCamera)]
pub struct HudStrings(pub Handle<StringsAsset>);

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<ThemeAsset>().init_asset::<StringsAsset>();
    app.register_asset_loader(ThemeLoader).register_asset_loader(StringsLoader);
}

fn changed<A: Asset>(events: &mut MessageReader<AssetEvent<A>>) -> HashSet<AssetId<A>> {
    let id = |event: &AssetEvent<A>| match event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some(*id),
        _ => None,
    };
    events.read().filter_map(id).collect()
}

pub(crate) fn apply(
    mut huds: Query<(&mut HudCamera, Option<Ref<HudTheme>>, Option<Ref<HudStrings>>)>,
    mut theme_events: MessageReader<AssetEvent<ThemeAsset>>,
    mut table_events: MessageReader<AssetEvent<StringsAsset>>,
    themes: Res<Assets<ThemeAsset>>,
    tables: Res<Assets<StringsAsset>>,
    server: Res<AssetServer>,
) {
    let (new_themes, new_tables) = (changed(&mut theme_events), changed(&mut table_events));
    for (mut hud, theme, table) in &mut huds {
        let may_wait = hud.awaits_its_theme || hud.frame().is_none();
        hud.awaits_its_theme =
            may_wait && theme.as_ref().is_some_and(|theme| server.load_state(theme.id()).is_loading());
        let theme = theme.filter(|theme| may_wait || theme.is_changed() || new_themes.contains(&theme.id()));
        if let Some(theme) = theme.and_then(|theme| themes.get(theme.id())) {
            hud.set_theme(theme.0.clone());
            hud.log_warnings();
        }
        let table = table.filter(|table| may_wait || table.is_changed() || new_tables.contains(&table.id()));
        if let Some(table) = table.and_then(|table| tables.get(table.id())) {
            let skin = hud.skin().with_strings(table.0.clone());
            hud.set_skin(skin);
        }
    }
}

type Resolver<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Runs `parse` until it asks for no file that has not been fetched. `beside` turns a name into a path from the asset's folder.
/// Bevy reloads the asset when any of those files changes.
async fn with_files<T>(
    (name, reader): (String, &mut dyn Reader),
    context: &mut LoadContext<'_>,
    beside: impl Fn(&str) -> String,
    parse: impl Fn(Resolver) -> Result<T, FileError>,
) -> Result<T> {
    let mut own = Vec::new();
    reader.read_to_end(&mut own).await?;
    let mut files = HashMap::from([(name.clone(), Some(own))]);
    loop {
        let mut wanted = HashSet::new();
        let outcome = parse(&mut |name| {
            if !files.contains_key(name) {
                wanted.insert(name.to_owned());
            }
            files.get(name).cloned().flatten().ok_or(ErrorKind::NotFound.into())
        });
        if wanted.is_empty() {
            let told = |fault: FileError| {
                let with_its_real_name = fault.to_string().replacen(&name, &context.path().to_string(), 1);
                format!("{with_its_real_name}\n{}", fault.excerpt().unwrap_or_default()).into()
            };
            return outcome.map_err(told);
        }
        for name in wanted {
            let path = context.path().resolve_embed_str(&beside(&name))?;
            let bytes = match context.read_asset_bytes(path).await {
                Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => None,
                read => Some(read?),
            };
            files.insert(name, bytes);
        }
    }
}

#[derive(TypePath)]
struct ThemeLoader;

impl AssetLoader for ThemeLoader {
    type Asset = ThemeAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<ThemeAsset> {
        let path = context.path().path();
        // A lone file stands in for a folder of its name, and the themes that it can extend lie beside it.
        let folder = path.parent().and_then(|folder| folder.file_name()).filter(|_| path.ends_with(THEME_FILE));
        let shelf = if folder.is_some() { "../" } else { "" };
        let name = folder.or(path.file_stem()).unwrap_or_default().to_string_lossy().into_owned();
        let inside = format!("{name}/");
        let beside = |file: &str| file.strip_prefix(&inside).map_or_else(|| format!("{shelf}{file}"), String::from);
        let own = (format!("{inside}{THEME_FILE}"), reader);
        with_files(own, context, beside, |resolver| Theme::from_files(&name, resolver)).await.map(ThemeAsset)
    }
}

#[derive(TypePath)]
struct StringsLoader;

impl AssetLoader for StringsLoader {
    type Asset = StringsAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<StringsAsset> {
        let name = context.path().path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        let parse = |resolver: Resolver| Strings::from_files(&name, resolver);
        with_files((name.clone(), reader), context, |file| file.to_owned(), parse).await.map(StringsAsset)
    }
}
