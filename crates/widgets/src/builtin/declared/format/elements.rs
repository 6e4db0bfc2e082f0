//! Reads an element, with its states, its list and all that is inside it.

use std::sync::Arc;

use hitstop_core::Sense;

use super::{
    Reader,
    faces::{self, FACES},
    keys,
    looks::{Look, changing_keys},
    placing::{self, LayoutName, order_of},
    tree::{Checked, Data, Entry},
};
use crate::{
    FileError,
    builtin::declared::{
        plan::{Button, FITS, Face, Listing, Origin, Part, Property, Reads, Shown, Sort, Speech, State},
        values::Type,
    },
    files::brief,
    limits,
    theme::units::{Count, Length},
};

/// Keys that do nothing unless the element has one of some others.
const NEEDS: [(&[&str], &[&str]); 11] = [
    (&["item", "filter", "sort", "most", "reverse", "slide", "apart"], &["each"]),
    (&["gap", "wrap", "align", "justify", "columns"], &["layout", "each"]),
    (&["padding"], &["layout", "each", "text", "children"]),
    (&["cancel_action"], &["modal"]),
    (&["with"], &["use"]),
    (&["edge_margin", "shrink"], &["at"]),
    (&["enabled", "on_click"], &["action"]),
    (&["hold_ms"], &["visible"]),
    (&["image_tint"], &["image", "states"]),
    (&["border_color"], &["border", "states"]),
    (&["style"], &["text", "children", "item"]),
];

/// What those who know CSS try first.
const GUESSES: [(&str, &str); 8] = [
    ("width", "`size = [width, height]`"),
    ("height", "`size = [width, height]`"),
    ("x", "`position = [x, y]`"),
    ("y", "`position = [x, y]`"),
    ("color", "`style.color` for text, or `background` for a box"),
    ("font", "`style.font`"),
    ("font_size", "`style.size`"),
    ("margin", "`position`, or the parent's `padding` or `gap`"),
];

/// Where an element is.
pub(super) struct Nest<'a> {
    pub(super) path: &'a str,
    pub(super) depth: usize,
    /// What those round it have said of text.
    pub(super) style: Option<&'a Entry>,
}

impl Reader<'_> {
    /// `element` has its template filled in. It gives the index of its part.
    pub(super) fn element(&mut self, mut element: Entry, nest: &Nest) -> Checked<usize> {
        element.allow(keys::of("element")).map_err(|fault| hint_at_children(fault, &element))?;
        if nest.depth == limits::DECLARED_DEPTH {
            return Err(
                element.fault(format!("too many are inside each other: the limit is {}", limits::DECLARED_DEPTH))
            );
        }
        if self.parts.len() == limits::DECLARED_ELEMENTS {
            return Err(
                element.fault(format!("there are too many elements: the limit is {}", limits::DECLARED_ELEMENTS))
            );
        }
        self.doubt_idle_keys(&element);
        if let Some(scope) = element.get("scope").filter(|_| nest.depth > 0) {
            self.doubt(scope, "it does nothing but in an outermost element");
        }
        let index = self.parts.len();
        self.parts.push(None);
        let around = (std::mem::take(&mut self.names.reads), self.names.is_in_a_button, self.names.edge_margin);

        let style = self.inherit_style(&mut element, nest.style)?;
        let name = element.key.to_ascii_lowercase();
        let path = if nest.path.is_empty() { name } else { format!("{}.{name}", nest.path) };
        let inside = Nest { path: &path, depth: nest.depth + 1, style: style.as_ref() };
        let known = self.names.values.len();
        let mut part = self.part(&element, &inside)?;
        self.names.note_bars_since(known, &element);

        let mut children = Vec::new();
        for written in element.named("children")? {
            let mut child = self.templates.expand(written)?;
            inherit_outline(&mut child, &element);
            children.push((order_of(&child)?, child, written));
        }
        children.sort_by_key(|(order, ..)| *order);
        for (_, child, written) in children {
            part.children.push(self.element(child, &inside).map_err(|fault| as_used_by(written, fault))?);
        }
        part.reads = std::mem::replace(&mut self.names.reads, around.0);
        self.names.is_in_a_button = around.1;
        self.names.edge_margin = around.2;
        self.parts[index] = Some(part);
        Ok(index)
    }

    /// Gives the style that those inside it start from. An element with text is left with that as its own.
    fn inherit_style(&mut self, element: &mut Entry, inherited: Option<&Entry>) -> Checked<Option<Entry>> {
        let own = element.remove("style");
        if let Some(own) = &own {
            self.text_look(own)?;
        }
        let mut style = inherited.or(own.as_ref()).cloned();
        if let (Some(style), Some(own)) = (&mut style, &own) {
            style.merge(own);
        }
        if element.get("text").is_some()
            && let Data::Table(keys) = &mut element.data
        {
            keys.extend(style.clone());
        }
        Ok(style)
    }

    fn part(&mut self, element: &Entry, inside: &Nest) -> Checked<Part> {
        let mut look = Look::new();
        self.names.is_in_a_button |= ["action", "tooltip", "focusable"].iter().any(|key| element.get(key).is_some());
        let placing = self.placing(element, &mut look)?;
        let mut face = self.face(element, &mut look)?;
        let button = self.button(element)?;
        self.read_look(element, None, &mut look)?;
        let states = self.states(element, &mut look, &mut face)?;
        let listing = element.get("each").map(|list| self.listing(element, list, inside)).transpose()?;
        let is_in_the_world =
            |listing: &Listing| self.parts[listing.item].as_ref().is_some_and(|item| item.placing.pin.is_some());
        let usual_layout = listing.as_ref().filter(|listing| !is_in_the_world(listing)).map(|_| LayoutName::Column);
        let is_stated = |key| element.get(key).is_some();
        // A box with no size of its own would be nothing, so it fits its children.
        let has_no_size = !["size", "inset", "image", "each"].into_iter().any(is_stated);
        let fits_children = (is_stated("padding") || has_no_size && is_stated("background")) && is_stated("children");
        let usual_layout =
            usual_layout.or((fits_children && matches!(face, Face::Nothing)).then_some(LayoutName::Column));
        if let Face::Text(text) = &mut face {
            let fits = |side: Property| look.fixed[side as usize] == Shown::Number(FITS);
            text.wraps = is_stated("max_width") || !fits(Property::Width) && fits(Property::Height);
        }
        let is_boxed = element.get("padding").is_some() && matches!(face, Face::Text(_));
        let mut arrangement = placing::arrangement(element, usual_layout.or(is_boxed.then_some(LayoutName::Row)))?;
        if let (Some(arrangement), Face::Text(text), None) = (&mut arrangement, &face, element.get("justify")) {
            arrangement.justify = text.align;
        }
        Ok(Part {
            path: inside.path.into(),
            children: Vec::new(),
            placing,
            arrangement,
            form: placing::form(element, &look)?,
            listing,
            button,
            is_modal: element.flag("modal")?.unwrap_or(false),
            takes_focus: element.flag("autofocus")?.unwrap_or(false),
            speech: match element.stated("spoken") {
                None | Some(Entry { data: Data::Flag(true), .. }) => Speech::WhatItShows,
                Some(silence) if silence.is_removed() => Speech::Nothing,
                Some(words) => Speech::Words(self.wording(words)?),
            },
            fixed: look.fixed,
            tracks: look.tracks,
            transition: self.transition(element)?,
            visible: element.stated("visible").map(|when| self.names.switch(when, element)).transpose()?,
            states,
            on_enter: self.cues(element.get("on_enter"))?,
            on_exit: self.cues(element.get("on_exit"))?,
            loops: self.cues(element.get("loop"))?,
            watches: self.watches(element, &faces::sources_of(&face))?,
            face,
            reads: Reads::default(),
        })
    }

    fn button(&mut self, element: &Entry) -> Checked<Option<Button>> {
        let name = |key| match element.get(key) {
            Some(name) if name.text()?.contains('{') => {
                Err(name.fault("it is a plain name: an item's key comes back beside it"))
            }
            name => name.map(Entry::value).transpose(),
        };
        let (action, cancel_action) = (name("action")?, name("cancel_action")?);
        let is_focusable = element.flag("focusable")?.unwrap_or(action.is_some());
        element.flag("blocks_pointer")?;
        let senses = [
            (action.is_some(), Sense::CLICK),
            (is_focusable, Sense::FOCUS),
            (element.get("tooltip").is_some(), Sense::HOVER),
            (element.get("blocks_pointer").or(element.get("modal")).is_some(), Sense::BLOCK),
        ];
        let sense = senses.into_iter().filter(|(is_wanted, _)| *is_wanted).fold(Sense::NONE, |all, (_, one)| all | one);
        if sense == Sense::NONE {
            return Ok(None);
        }
        let enabled = element.stated("enabled").map(|when| self.names.condition(when)).transpose()?;
        let lines = element.get("tooltip").map_or(&[][..], Entry::each);
        let tooltip = lines.iter().map(|line| self.wording(line)).collect::<Checked<_>>()?;
        Ok(Some(Button {
            sense,
            is_focusable,
            action,
            cancel_action,
            enabled,
            tooltip,
            on_click: self.cues(element.get("on_click"))?,
        }))
    }

    fn states(&mut self, element: &Entry, look: &mut Look, face: &mut Face) -> Checked<Vec<State>> {
        let mut entries =
            element.named("states")?.map(|state| Ok((order_of(state)?, state))).collect::<Checked<Vec<_>>>()?;
        entries.sort_by_key(|(order, _)| *order);
        let mut states = Vec::new();
        for (index, (_, entry)) in entries.into_iter().enumerate() {
            if index == limits::DECLARED_STATES {
                return Err(entry.fault(format!("there are too many states: the limit is {}", limits::DECLARED_STATES)));
            }
            check_state(entry, element)?;
            self.read_look(entry, Some(index), look)?;
            if let (Some(words), Face::Text(text)) = (entry.get("text"), &mut *face) {
                text.in_states.push((index, self.wording(words)?));
            }
            let when = entry.stated("when").ok_or_else(|| entry.fault("missing key `when`"))?;
            let switch = self.names.switch(when, entry)?;
            states.push(State {
                name: entry.key.to_ascii_lowercase().into(),
                is_the_players: switch.when.reads(&|source| {
                    matches!(source.origin, Origin::Button(flag) if flag != crate::builtin::declared::plan::ButtonFlag::Enabled)
                }),
                switch,
                transition: self.transition(entry)?,
                on_enter: self.cues(entry.get("on_enter"))?,
                on_exit: self.cues(entry.get("on_exit"))?,
                loops: self.cues(entry.get("loop"))?,
            });
        }
        Ok(states)
    }

    fn listing(&mut self, element: &Entry, list: &Entry, inside: &Nest) -> Checked<Listing> {
        let source = self.names.source_of(list, &[Type::List])?;
        let fields = self.names.declaration(source.origin).map(|list| list.fields.clone()).unwrap_or_default();
        let item = self.templates.expand(element.require("item")?)?;

        // What its filter and its order read of an item is part of the list. What they read of `outer` is its own item's.
        let own = std::mem::take(&mut self.names.reads);
        self.names.lists.push(Arc::clone(&fields));
        let filter = element.stated("filter").filter(|when| !when.is_removed());
        let filter = filter.map(|when| self.names.condition(when)).transpose()?;
        let sort =
            element.get("sort").map_or(&[][..], Entry::each).iter().map(|by| self.sort(by)).collect::<Checked<_>>()?;
        let item =
            self.element(item, inside).map_err(|fault| as_used_by(element.get("item").unwrap_or(element), fault))?;
        self.names.lists.pop();
        let within = std::mem::replace(&mut self.names.reads, own);
        let reads = &mut self.names.reads;
        reads.item |= within.outer;
        reads.button |= within.button;
        reads.camera |= within.camera;
        for index in within.values {
            reads.add_value(index);
        }

        let apart = element.read("apart")?.map(|Length(gap)| gap);
        if apart.is_some() && self.parts[item].as_ref().is_some_and(|item| item.placing.pin.is_none()) {
            return Err(element.require("apart")?.fault("it is for items in the world: give the `item` an `at`"));
        }
        let slide = match element.stated("slide") {
            Some(none) if none.is_removed() => None,
            None | Some(Entry { data: Data::Flag(true), .. }) => Some(self.usual_slide),
            Some(curve) => {
                if matches!(curve.data, Data::Table(_)) {
                    curve.allow(keys::of("transition").filter(|key| !["only", "wrap"].contains(key)))?;
                }
                Some(self.curve(curve)?)
            }
        };
        Ok(Listing {
            list: source,
            item,
            filter,
            sort,
            most: element.read("most")?.map_or(usize::MAX, |Count(most): Count| most as usize),
            is_reversed: element.flag("reverse")?.unwrap_or(false),
            slide,
            apart,
        })
    }

    fn sort(&mut self, entry: &Entry) -> Checked<Sort> {
        let written = entry.text()?.trim();
        if written == "newest" {
            return Ok(Sort::Newest);
        }
        let field = super::names::bare(written.trim_start_matches(['-', '+']));
        let name = format!("item.{}", field.strip_prefix("item.").unwrap_or(field));
        let kinds = [Type::Number, Type::Timer, Type::Text, Type::Flag, Type::Key];
        let source = self.names.typed(&name, &kinds).map_err(|why| entry.fault(why))?;
        Ok(if written.starts_with('-') { Sort::Falling(source) } else { Sort::Rising(source) })
    }

    fn doubt_idle_keys(&mut self, element: &Entry) {
        for (keys, needed) in NEEDS {
            if needed.iter().all(|key| element.get(key).is_none()) {
                for idle in keys.iter().filter_map(|key| element.get(key)) {
                    self.doubt(idle, &format!("it does nothing in an element with no `{}`", needed[0]));
                }
            }
        }
    }
}

/// A fault in a template may come from what it was given, so this says where that was.
pub(super) fn as_used_by(user: &Entry, fault: FileError) -> FileError {
    let Some(place) = user.get("with").map(|with| with.fault("")) else { return fault };
    if (place.file(), place.line()) == (fault.file(), fault.line()) || fault.message().contains(" (as used by ") {
        return fault;
    }
    let file = place.file().filter(|&file| Some(file) != fault.file()).map(|file| format!(" of {}", file.display()));
    fault.and(&format!(
        " (as used by `{}`, on line {}{})",
        brief(&user.key),
        place.line().unwrap_or(0),
        file.unwrap_or_default()
    ))
}

/// An unknown key may be another toolkit's, and an unknown table is probably meant as a child.
fn hint_at_children(fault: FileError, element: &Entry) -> FileError {
    let unknown =
        element.table().unwrap_or_default().iter().find(|entry| !keys::of("element").any(|key| entry.is(key)));
    if let Some((entry, (_, instead))) =
        unknown.and_then(|entry| Some((entry, GUESSES.iter().find(|(guess, _)| entry.is(guess))?)))
    {
        return entry.remark(format!("unknown key `{}` in `{}`: write {instead}", entry.key, brief(&element.key)));
    }
    match unknown.filter(|entry| matches!(entry.data, Data::Table(_))) {
        Some(entry) => fault.and(&format!("; for an element inside it, write `children.{}`", brief(&entry.key))),
        None => fault,
    }
}

/// What covers its parent has that one's corners and lean, unless it states its own.
fn inherit_outline(child: &mut Entry, parent: &Entry) {
    let Some(inset) = child.get("inset").and_then(|inset| inset.each().first()) else { return };
    let inset = if let Data::Number(inset) = inset.data { inset } else { 0.0 };
    for key in ["radius", "chamfer", "slant"] {
        let Some(mut inherited) = parent.get(key).filter(|_| child.stated(key).is_none()).cloned() else { continue };
        if let (Data::Number(radius), "radius") = (&mut inherited.data, key) {
            *radius = (*radius - inset).clamp(0.0, 4096.0);
        }
        if let Data::Table(keys) = &mut child.data {
            keys.push(inherited);
        }
    }
}

fn check_state(state: &Entry, element: &Entry) -> Checked<()> {
    for entry in state.table()? {
        let key = entry.key.to_ascii_lowercase();
        if key == "visible" {
            return Err(entry.fault("a state cannot change it: give the element's own `visible` a condition"));
        }
        if keys::of("element").any(|known| known == key) && !keys::of("state").any(|known| known == key) {
            return Err(entry.fault("a state cannot change it"));
        }
        let face = if key == "style" { "text" } else { &key };
        if FACES.contains(&face) && !entry.is_removed() && element.get(face).is_none() {
            let advice = if key == "style" { ": put the state on the text, or use `tint`" } else { "" };
            return Err(entry.fault(format!("`{}` has no `{face}` of its own to change{advice}", brief(&element.key))));
        }
        if ["style", "gauge", "cooldown"].contains(&key.as_str()) && !entry.is_removed() {
            let changing: Vec<&str> = changing_keys(&key).collect();
            if let Some(fixed) = entry.table()?.iter().find(|inner| !changing.iter().any(|known| inner.is(known))) {
                return Err(fixed.fault(format!("of `{key}`, a state can change only `{}`", changing.join("`, `"))));
            }
        }
    }
    state.allow(keys::of("state"))
}
