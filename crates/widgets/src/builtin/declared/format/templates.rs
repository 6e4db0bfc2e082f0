//! Fills in `[templates]`.

use super::tree::{Checked, Data, Entry};
use crate::{
    files::{brief, suggestion},
    limits,
};

/// Parameters can be handed on twice over at each level, so what they add up to is counted.
const MOST_KEYS_FILLED_IN: usize = 500_000;
const LONGEST_TEXT: usize = 4096;

pub(super) struct Templates<'a> {
    all: Vec<&'a Entry>,
    is_used: Vec<bool>,
    keys_filled_in: usize,
}

impl<'a> Templates<'a> {
    pub(super) fn new(theme: &'a Entry) -> Checked<Self> {
        let all: Vec<_> = theme.named("templates")?.collect();
        let templates = Self { is_used: vec![false; all.len()], all, keys_filled_in: 0 };
        let mut is_sound = vec![false; templates.all.len()];
        for index in 0..templates.all.len() {
            templates.refuse_cycles(&mut vec![index], &mut is_sound)?;
        }
        Ok(templates)
    }

    /// An element's keys, over those of the template that it uses.
    pub(super) fn expand(&mut self, element: &Entry) -> Checked<Entry> {
        element.table()?;
        let mut expanded = element.clone();
        for _ in 0..=limits::DECLARED_DEPTH {
            let Some(name) = expanded.remove("use") else { return Ok(expanded) };
            let arguments = expanded.remove("with");
            let index = self.index_of(&name)?;
            self.is_used[index] = true;
            let mut template = self.all[index].clone();
            let mut parameters =
                template.remove("params").map_or(Ok(Vec::new()), |all| all.table().map(<[_]>::to_vec))?;
            for argument in arguments.as_ref().map_or(Ok(&[][..]), Entry::table)? {
                let index = find(&parameters, &argument.key).map_err(|why| argument.remark(why))?;
                parameters[index] = argument.clone();
            }
            self.fill(&mut template, &parameters)?;
            template.merge(&expanded);
            template.key = element.key.clone();
            expanded = template;
        }
        Err(element.fault(format!("too many templates use each other: the limit is {}", limits::DECLARED_DEPTH)))
    }

    pub(super) fn used(&self) -> impl Iterator<Item = &'a Entry> + Clone + use<'a, '_> {
        self.all.iter().zip(&self.is_used).filter(|(_, is_used)| **is_used).map(|(template, _)| *template)
    }

    pub(super) fn unused(&self) -> Vec<&'a Entry> {
        self.all.iter().zip(&self.is_used).filter(|(_, is_used)| !**is_used).map(|(template, _)| *template).collect()
    }

    fn index_of(&self, name: &Entry) -> Checked<usize> {
        let wanted = name.text()?;
        self.all.iter().position(|template| template.is(wanted)).ok_or_else(|| {
            let nearest = suggestion(wanted, self.all.iter().map(|template| &*template.key));
            name.remark(format!("unknown template `{}`{nearest}", brief(wanted)))
        })
    }

    /// Follows what the last of `chain` uses.
    fn refuse_cycles(&self, chain: &mut Vec<usize>, is_sound: &mut [bool]) -> Checked<()> {
        let last = chain[chain.len() - 1];
        let mut uses = Vec::new();
        gather_uses(self.all[last], &mut uses)?;
        for name in uses {
            let used = self.index_of(name)?;
            if let Some(start) = chain.iter().position(|&earlier| earlier == used) {
                let names: Vec<_> =
                    chain[start..].iter().chain([&used]).map(|&index| brief(&self.all[index].key)).collect();
                return Err(name.remark(format!("the template `{}` includes itself: {}", names[0], names.join(" → "))));
            }
            if chain.len() > limits::DECLARED_DEPTH {
                return Err(
                    name.fault(format!("too many templates use each other: the limit is {}", limits::DECLARED_DEPTH))
                );
            }
            if !is_sound[used] {
                chain.push(used);
                self.refuse_cycles(chain, is_sound)?;
                chain.pop();
            }
        }
        is_sound[last] = true;
        Ok(())
    }

    fn fill(&mut self, entry: &mut Entry, parameters: &[Entry]) -> Checked<()> {
        self.count(entry, 1)?;
        if entry.key.contains('$') {
            entry.key = filled(&entry.key, parameters).map_err(|why| entry.fault(why))?.into();
        }
        match &mut entry.data {
            Data::List(entries) | Data::Table(entries) => {
                for entry in entries {
                    self.fill(entry, parameters)?;
                }
            }
            Data::Text(text) if text.contains('$') => {
                let text = text.clone();
                if let Some((name, "")) = text.strip_prefix('$').and_then(parameter_in) {
                    // Alone, it brings its type, and a fault in it is traced to where it was given.
                    let mut given = parameters[find(parameters, name).map_err(|why| entry.fault(why))?].clone();
                    self.count(entry, size_of(&given))?;
                    given.key = entry.key.clone();
                    *entry = given;
                } else {
                    entry.data = Data::Text(filled(&text, parameters).map_err(|why| entry.fault(why))?.into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn count(&mut self, entry: &Entry, keys: usize) -> Checked<()> {
        self.keys_filled_in += keys;
        if self.keys_filled_in > MOST_KEYS_FILLED_IN {
            return Err(entry.fault(format!("templates give too many keys: the limit is {MOST_KEYS_FILLED_IN}")));
        }
        Ok(())
    }
}

/// The `use` keys of an element and of all inside it, but for those that a parameter decides.
fn gather_uses<'a>(element: &'a Entry, uses: &mut Vec<&'a Entry>) -> Checked<()> {
    uses.extend(element.get("use").filter(|name| !name.as_text().is_some_and(|name| name.contains('$'))));
    let children = element.get("children").and_then(|children| children.table().ok()).unwrap_or_default();
    for inner in children.iter().chain(element.get("item")) {
        gather_uses(inner, uses)?;
    }
    Ok(())
}

fn size_of(entry: &Entry) -> usize {
    match &entry.data {
        Data::List(entries) | Data::Table(entries) => 1 + entries.iter().map(size_of).sum::<usize>(),
        _ => 1,
    }
}

fn find(parameters: &[Entry], name: &str) -> Result<usize, String> {
    parameters.iter().position(|parameter| parameter.is(name)).ok_or_else(|| {
        let nearest = suggestion(name, parameters.iter().map(|parameter| &*parameter.key));
        format!("the template's `params` have no `{}`{nearest}", brief(name))
    })
}

/// The name that follows a `$`, and what comes after it.
fn parameter_in(text: &str) -> Option<(&str, &str)> {
    if let Some(inside) = text.strip_prefix('(') {
        return inside.split_once(')');
    }
    let end = text.find(|character: char| !character.is_alphanumeric() && character != '_').unwrap_or(text.len());
    text.starts_with(|first: char| first.is_alphabetic() || first == '_').then(|| text.split_at(end))
}

fn filled(mut text: &str, parameters: &[Entry]) -> Result<String, String> {
    let mut whole = String::new();
    while let Some((before, after)) = text.split_once('$') {
        whole.push_str(before);
        let Some((name, rest)) = parameter_in(after) else {
            whole.push('$');
            text = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        match &parameters[find(parameters, name)?].data {
            Data::Text(given) => whole.push_str(given),
            Data::Number(given) => whole.push_str(&given.to_string()),
            Data::Flag(given) => whole.push_str(&given.to_string()),
            Data::List(_) | Data::Table(_) => {
                return Err(format!("`${name}` is a list or a table, so it must stand alone"));
            }
        }
        if whole.len() > LONGEST_TEXT {
            return Err(format!("with its parameters it is too long: the limit is {LONGEST_TEXT} bytes"));
        }
        text = rest;
    }
    Ok(whole + text)
}
