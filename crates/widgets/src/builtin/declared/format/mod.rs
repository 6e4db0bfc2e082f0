//! Reads a theme's `include`, `[values]`, `[elements]`, `[templates]` and `[animations]` into a [`Plan`].
//!
//! The rest of a theme has fixed keys, and is checked against the default one. These have any names, and refer to each
//! other, so they are kept as they are written and checked once all of a theme's files are laid over each other.

mod animations;
mod conditions;
mod elements;
mod faces;
mod keys;
mod looks;
mod names;
mod placing;
mod schema;
mod stock;
mod templates;
mod tree;
mod values;
mod wordings;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use hitstop_assets::kit;
use hitstop_feel::{Moment, Spring};
pub(crate) use schema::add_to_schema;
use toml::Table;

use self::{
    elements::{Nest, as_used_by},
    names::Names,
    stock::Stock,
    templates::Templates,
    tree::{Checked, Entry},
    values::Scope,
};
use super::plan::{Animation, Curve, Part, Plan, Root, Tier};
use crate::{
    FileError,
    files::{self, MOST_WARNINGS},
    theme::{look::Icon, units::Choice},
};

/// The top-level keys of a theme that are read here.
pub(crate) const SECTIONS: [&str; 5] = ["include", "values", "elements", "templates", "animations"];

/// Those sections of all of a theme's files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    written: Option<Arc<Entry>>,
    /// Pieces of the kit.
    included: Vec<&'static str>,
    /// Those of `[colors]` that are meant to replace the kit's.
    kit_colors: Vec<Entry>,
}

impl Declared {
    /// This with one more file's.
    pub(crate) fn with(&self, toml: &str, file: Option<&Path>) -> Result<Self, FileError> {
        let mut newer = Entry::parse(toml.trim_start_matches('\u{FEFF}'), file, &SECTIONS)?;
        let mut declared = self.clone();
        if let Ok(own) = Entry::parse(toml.trim_start_matches('\u{FEFF}'), file, &["colors"]) {
            declared.kit_colors.extend(own.named("colors")?.filter(|color| color.key.starts_with("kit_")).cloned());
        }
        if newer.table()?.is_empty() {
            return Ok(declared);
        }
        if let Some(stray) =
            newer.named("palettes")?.find_map(|palette| palette.get("include").or(palette.get("values")))
        {
            return Err(stray.fault("a palette cannot change it"));
        }
        for piece in newer.remove("include").as_ref().map_or(&[][..], Entry::each) {
            let name = piece.text()?;
            files::known("piece of the kit", name, kit::names()).map_err(|why| piece.remark(why))?;
            let is_new = |known: &&str| known.eq_ignore_ascii_case(name) && !declared.included.contains(known);
            let new = kit::names().find(is_new);
            declared.included.extend(new);
        }
        match &mut declared.written {
            Some(written) => Arc::make_mut(written).merge(&newer),
            None => declared.written = Some(Arc::new(newer)),
        }
        Ok(declared)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.written.is_none()
    }

    /// Whether a palette, by its key, has elements of its own to check.
    pub(crate) fn differs_in(&self, palette: &str) -> bool {
        self.written.as_ref().and_then(|written| written.get("palettes")?.get(palette)).is_some()
    }

    /// `theme` is the rest of the theme in that palette.
    pub(crate) fn plan(&self, theme: &Table, palette: &str) -> Result<Plan, FileError> {
        let mut whole = Entry::parse(include_str!("animations.toml"), Some(Path::new("animations.toml")), &SECTIONS)?;
        let lay_over = |whole: &mut Entry, layer: &Entry| {
            whole.merge(layer);
            if let Some(changes) = layer.get("palettes").and_then(|palettes| palettes.get(palette)) {
                whole.merge(changes);
            }
        };
        let pieces = self.included.iter().filter_map(|&name| Some((name, kit::piece(name)?)));
        for (name, toml) in (!self.included.is_empty()).then_some(("common", kit::COMMON)).into_iter().chain(pieces) {
            let sections = [&SECTIONS[..], &["colors", "icons"]].concat();
            lay_over(&mut whole, &Entry::parse(toml, Some(Path::new(&format!("kit/{name}.toml"))), &sections)?);
        }
        let of_the_kit = values::read(whole.get("values"))?;
        if let Some(written) = &self.written {
            lay_over(&mut whole, written);
        }
        let mut reader = Reader::new(&whole, theme)?;
        for own in whole.named("values")? {
            let kinds =
                [&of_the_kit, &reader.names.values].map(|all| all.index_of(&own.key).map(|index| all[index].kind));
            if let [Some(kits), Some(stated)] = kinds
                && kits != stated
            {
                return Err(own.fault(format!("in the kit it is {kits}, so give {stated} another name")));
            }
        }
        let known: Vec<&str> = whole.named("colors")?.map(|color| &*color.key).collect();
        for color in &self.kit_colors {
            if let Some(meant) =
                files::misspelt(&color.key, known.iter().copied()).filter(|_| !known.contains(&&*color.key))
            {
                reader.doubt(color, &format!("the kit has no such colour: did you mean `{meant}`?"));
            }
        }
        reader.read(&whole)
    }
}

struct Reader<'a> {
    stock: Stock<'a>,
    templates: Templates<'a>,
    names: Names,
    animations: BTreeMap<String, Arc<Animation>>,
    usual_slide: Curve,
    /// One is `None` while what is inside it is being read.
    parts: Vec<Option<Part>>,
    plan: Plan,
}

impl<'a> Reader<'a> {
    fn new(written: &'a Entry, theme: &'a Table) -> Checked<Self> {
        let stock = Stock::new(theme);
        let mut plan = Plan::default();
        for color in written.named("colors")? {
            plan.colors.insert(color.key.to_string(), color.value()?);
        }
        plan.colors.extend(
            stock.entries_of("colors").filter_map(|(name, color)| Some((name.into(), color.clone().try_into().ok()?))),
        );
        for icon in written.named("icons")? {
            plan.icons.insert(icon.key.to_string(), icon.value::<Icon>()?.0);
        }
        let mut slide = Spring::new(0.0, 4.0, 1.0);
        slide.go(Moment::ZERO, 1.0);
        Ok(Self {
            stock,
            templates: Templates::new(written)?,
            names: Names::new(values::read(written.get("values"))?),
            animations: BTreeMap::new(),
            usual_slide: Curve::Sprung(slide),
            parts: Vec::new(),
            plan,
        })
    }

    fn read(mut self, written: &Entry) -> Checked<Plan> {
        for entry in written.named("animations")? {
            let name = entry.key.to_ascii_lowercase();
            let animation = self.animation(entry, &name)?;
            self.animations.insert(name, animation);
        }
        let mut roots = Vec::new();
        for entry in written.named("elements")? {
            let element = self.templates.expand(entry)?;
            let is_shared = element.read("scope")?.is_some_and(|Choice(scope): Choice<Scope>| scope == Scope::All);
            let part = self
                .element(element, &Nest { path: "", depth: 0, style: None })
                .map_err(|fault| as_used_by(entry, fault))?;
            if self.parts[part].as_ref().is_some_and(Part::does_nothing) {
                self.doubt_name(entry, written.named("elements")?, "it shows nothing");
            }
            roots.push((part, is_shared));
        }
        // One that is unlike any other may be there for a theme that extends this one.
        for entry in self.templates.unused() {
            if entry.table()?.iter().all(|key| !key.key.contains('$')) {
                entry.allow(keys::of("element").chain(["params"]))?;
            }
            let used = self.templates.used().map(|template| &*template.key);
            if let Some(meant) = files::misspelt(&entry.key, used) {
                self.doubt(entry, &format!("nothing uses this template: did you mean `{meant}`?"));
            }
        }

        for (bar, entry) in std::mem::take(&mut self.names.bars) {
            let known: Vec<&str> = self.stock.names_in("bars").collect();
            if let Some(meant) = files::misspelt(&bar, known.iter().copied()).filter(|_| !known.contains(&bar.as_str()))
            {
                self.doubt(&entry, &format!("it reads the bar `{}`: did you mean `{meant}`?", files::brief(&bar)));
            }
        }

        let mut plan = self.plan;
        plan.values = Arc::new(self.names.values);
        plan.parts = self.parts.into_iter().flatten().collect();
        for (part, is_shared) in roots {
            let own = &plan.parts[part];
            let item = own.listing.as_ref().map(|listing| &plan.parts[listing.item]);
            let tier = if own.placing.pin.is_some() || item.is_some_and(|item| item.placing.pin.is_some()) {
                Tier::World
            } else if own.placing.order < 0 {
                Tier::Under
            } else {
                Tier::Over
            };
            plan.roots.push(Root { part, tier, is_shared });
        }
        Ok(plan)
    }

    fn doubt_name<'e>(&mut self, entry: &Entry, all: impl Iterator<Item = &'e Entry>, why: &str) {
        let others: Vec<&str> = all.filter(|other| other.key != entry.key).map(|other| &*other.key).collect();
        let hint = files::misspelt(&entry.key, others.into_iter()).map(|meant| format!(": did you mean `{meant}`?"));
        self.doubt(entry, &format!("{why}{}", hint.unwrap_or_default()));
    }

    /// Keeps a warning, once however often its template is used.
    fn doubt(&mut self, entry: &Entry, why: &str) {
        if self.plan.doubts.len() < MOST_WARNINGS {
            let warning = entry.fault(why);
            if !self.plan.doubts.contains(&warning) {
                self.plan.doubts.push(warning);
            }
        }
    }
}
