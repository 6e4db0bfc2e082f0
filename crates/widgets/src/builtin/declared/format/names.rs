//! Finds the value that a name stands for, where it is written.

use std::sync::Arc;

use super::tree::{Checked, Entry};
use crate::{
    builtin::declared::{
        plan::{ButtonFlag, Facet, Origin, Reads, Source},
        values::{Declaration, Declarations, Fact, PLAYER_POS, Type},
    },
    files::{brief, suggestion},
    limits,
};

const BUTTON_FLAGS: [(&str, ButtonFlag); 4] = [
    ("hovered", ButtonFlag::Hovered),
    ("pressed", ButtonFlag::Pressed),
    ("focused", ButtonFlag::Focused),
    ("enabled", ButtonFlag::Enabled),
];

/// The names that an element can use.
pub(super) struct Names {
    pub(super) values: Declarations,
    /// The fields of the lists that it is in, from the outermost.
    pub(super) lists: Vec<Arc<Declarations>>,
    pub(super) is_in_a_button: bool,
    /// Of the marker that it is in.
    pub(super) edge_margin: f32,
    /// What it has named so far.
    pub(super) reads: Reads,
    /// Those of `hud.bars`, each with the first element that reads it.
    pub(super) bars: Vec<(String, Entry)>,
}

impl Names {
    pub(super) fn new(values: Declarations) -> Self {
        Self {
            values,
            lists: Vec::new(),
            is_in_a_button: false,
            edge_margin: 0.0,
            reads: Reads::default(),
            bars: Vec::new(),
        }
    }

    /// `known` is how many values there were before `element` was read.
    pub(super) fn note_bars_since(&mut self, known: usize, element: &Entry) {
        for declaration in &self.values[known..] {
            if let Some(Fact::Bar(bar, _)) = &declaration.fact {
                self.bars.push((bar.to_string(), element.clone()));
            }
        }
    }

    /// A key whose string is one name, with or without braces.
    pub(super) fn source_of(&mut self, entry: &Entry, kinds: &[Type]) -> Checked<Source> {
        let name = entry.as_text().ok_or_else(|| entry.fault("expected the name of a value, in quotes"))?;
        self.typed(name, kinds).map_err(|why| entry.fault(why))
    }

    pub(super) fn typed(&mut self, name: &str, kinds: &[Type]) -> Result<Source, String> {
        let source = self.source(name)?;
        if kinds.contains(&source.kind) {
            return Ok(source);
        }
        let name = brief(bare(name));
        let hint = match source.kind {
            Type::List if kinds.contains(&Type::Number) => format!(": `{name}.count` is one"),
            Type::Point if kinds.contains(&Type::Number) => format!(": `{name}.distance` is one"),
            Type::Timer if kinds.contains(&Type::Trigger) => format!(": `{name}.ended` is one"),
            Type::Flag if kinds.contains(&Type::Text) => ": give each wording a state".into(),
            _ => String::new(),
        };
        Err(format!("`{name}` is {}, but {} is needed here{hint}", source.kind, kinds[0]))
    }

    pub(super) fn source(&mut self, name: &str) -> Result<Source, String> {
        let name = bare(name);
        let source = match (self.whole(name), name.rsplit_once('.')) {
            (Some((origin, kind)), _) => Source { origin, facet: Facet::Itself, kind },
            (None, Some((owner, facet))) => {
                let (origin, kind) = self.whole(owner).ok_or_else(|| self.unknown(name))?;
                let facets = self.facets_of(kind);
                let Some(&(_, facet, kind)) = facets.iter().find(|(known, ..)| *known == facet) else {
                    let nearest = suggestion(facet, facets.iter().map(|(known, ..)| *known));
                    let lack = format!("`{}` is {kind}, which has no `{}`{nearest}", brief(owner), brief(facet));
                    return Err(if facets.is_empty() { self.unknown(name) } else { lack });
                };
                Source { origin, facet, kind }
            }
            (None, None) => return Err(self.unknown(name)),
        };
        self.note(source);
        Ok(source)
    }

    /// `None` for an item's key or index, or a button's flag.
    pub(super) fn declaration(&self, origin: Origin) -> Option<&Declaration> {
        match origin {
            Origin::Value(index) => self.values.get(index),
            Origin::Field { is_outer, index } => self.fields(is_outer)?.get(index),
            _ => None,
        }
    }

    fn fields(&self, is_outer: bool) -> Option<&Declarations> {
        self.lists.iter().nth_back(usize::from(is_outer)).map(Arc::as_ref)
    }

    fn whole(&mut self, name: &str) -> Option<(Origin, Type)> {
        let origin = match name.split_once('.') {
            Some((owner @ ("item" | "outer"), field)) => {
                let is_outer = owner == "outer";
                let fields = self.fields(is_outer)?;
                match field {
                    "key" => return Some((Origin::Key { is_outer }, Type::Key)),
                    "index" => return Some((Origin::Index { is_outer }, Type::Number)),
                    _ => Origin::Field { is_outer, index: fields.index_of(field)? },
                }
            }
            Some(("button", flag)) => {
                let (_, flag) = BUTTON_FLAGS.into_iter().find(|(known, _)| *known == flag && self.is_in_a_button)?;
                return Some((Origin::Button(flag), Type::Flag));
            }
            _ => Origin::Value(self.values.index_of(name).or_else(|| self.declare_fact(name))?),
        };
        Some((origin, self.declaration(origin)?.kind))
    }

    fn declare_fact(&mut self, name: &str) -> Option<usize> {
        let has_room = self.values.len() < limits::VALUES * 2;
        Fact::declare(name).filter(|_| has_room).map(|declaration| self.values.push(declaration))
    }

    fn facets_of(&self, kind: Type) -> Vec<(&'static str, Facet, Type)> {
        match kind {
            Type::Timer => vec![
                ("share", Facet::Share, Type::Number),
                ("progress", Facet::Progress, Type::Number),
                ("duration", Facet::Duration, Type::Number),
                ("ended", Facet::Ended, Type::Trigger),
            ],
            Type::List => vec![("count", Facet::Count, Type::Number)],
            Type::Point => vec![
                ("distance", Facet::Distance, Type::Number),
                ("off_screen", Facet::OffScreen { margin: self.edge_margin }, Type::Flag),
            ],
            _ => Vec::new(),
        }
    }

    fn note(&mut self, source: Source) {
        let (is_outer, bit) = match source.origin {
            Origin::Field { is_outer, index } => (is_outer, 1 << index),
            Origin::Index { is_outer } => (is_outer, Reads::INDEX),
            _ => (false, 0),
        };
        *(if is_outer { &mut self.reads.outer } else { &mut self.reads.item }) |= bit;
        if let Origin::Value(index) = source.origin {
            self.reads.add_value(index);
        }
        self.reads.button |= matches!(source.origin, Origin::Button(_));
        self.reads.camera |= matches!(source.facet, Facet::Distance | Facet::OffScreen { .. });
        if source.facet == Facet::Distance
            && let Some((Origin::Value(player), _)) = self.whole(PLAYER_POS)
        {
            self.reads.add_value(player);
        }
    }

    fn unknown(&self, name: &str) -> String {
        let owner = name.split('.').next().unwrap_or_default();
        let known: Vec<String> = match (owner, self.fields(owner == "outer")) {
            ("item", None) => {
                return format!("`{}` is known only inside the `item` of an element with `each`", brief(name));
            }
            ("outer", None) => return format!("`{}` is known only in a list that is inside another", brief(name)),
            ("button", _) if !self.is_in_a_button => {
                return format!("`{}` is known only inside an element with an `action` or a `tooltip`", brief(name));
            }
            ("item" | "outer", Some(fields)) => {
                fields.names().chain(["key", "index"]).map(|field| format!("{owner}.{field}")).collect()
            }
            ("button", _) => BUTTON_FLAGS.iter().map(|(flag, _)| format!("button.{flag}")).collect(),
            ("hud", _) => Fact::names().map(String::from).collect(),
            _ => {
                let fields = self.fields(false).into_iter().flat_map(Declarations::names);
                let own = self.values.names().filter(|name| !name.starts_with("hud.")).map(String::from);
                own.chain(fields.map(|field| format!("item.{field}"))).collect()
            }
        };
        let nearest = match known.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(known) => format!(": did you mean `{known}`?"),
            None => suggestion(name, known.iter().map(String::as_str)),
        };
        let advice = if nearest.is_empty() { ": declare it under `[values]`" } else { &nearest };
        format!("unknown value `{}`{advice}", brief(name))
    }
}

/// Where only a name can stand, braces round it are allowed.
pub(super) fn bare(name: &str) -> &str {
    let name = name.trim();
    name.strip_prefix('{').and_then(|inside| inside.strip_suffix('}')).map_or(name, str::trim)
}
