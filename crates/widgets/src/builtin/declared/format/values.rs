//! Reads `[values]`.

use std::sync::Arc;

use super::{
    keys,
    tree::{Checked, Data, Entry},
};
use crate::{
    Clock, HudValue,
    builtin::declared::{
        events::Sent,
        values::{Declaration, Declarations, Type},
    },
    files::{self, brief},
    limits,
    theme::units::{Choice, Time},
};

/// What names start with that are not the game's.
const RESERVED: [&str; 4] = ["hud", "item", "outer", "button"];

#[derive(PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scope {
    Seat,
    All,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "lowercase")]
enum ClockName {
    Ui,
    Game,
    World,
}

pub(super) fn read(values: Option<&Entry>) -> Checked<Declarations> {
    let mut declarations = Declarations::default();
    for entry in values.map_or(Ok(&[][..]), Entry::table)? {
        if RESERVED.contains(&entry.key.split('.').next().unwrap_or_default()) {
            return Err(entry.fault("the names `hud`, `item`, `outer` and `button` are taken"));
        }
        add(entry, "", &mut declarations, limits::VALUES)?;
    }
    Ok(declarations)
}

/// A table with no `type` is a group, whose name starts those of the values in it.
fn add(entry: &Entry, group: &str, declarations: &mut Declarations, most: usize) -> Checked<()> {
    let name = format!("{group}{}", entry.key);
    if let Data::Table(members) = &entry.data
        && entry.stated("type").is_none()
        && entry.stated("default").is_none()
    {
        for member in members {
            add(member, &format!("{name}."), declarations, most)?;
        }
        return Ok(());
    }
    let is_plain = |character: char| character.is_alphanumeric() || "_-./".contains(character);
    let starts_as_a_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if !starts_as_a_name || !name.chars().all(is_plain) || ["true", "false"].contains(&name.as_str()) {
        return Err(entry.fault("a value's name starts with a letter, and has letters, digits, `_`, `-`, `/` and `.`"));
    }
    if declarations.index_of(&name).is_some() {
        return Err(entry.fault("it is declared twice"));
    }
    if declarations.len() == most {
        return Err(entry.fault(format!("there are too many: the limit is {most}")));
    }
    declarations.push(declare(entry, name)?);
    Ok(())
}

fn declare(entry: &Entry, name: String) -> Checked<Declaration> {
    let is_in_full = matches!(entry.data, Data::Table(_));
    if is_in_full {
        let as_a_member = "; a group cannot have a member called `type` or `default`";
        entry.read::<Choice<Type>>("type").map_err(|fault| fault.and(as_a_member))?;
        entry.allow(keys::of("value"))?;
    }
    let default = if is_in_full { entry.stated("default") } else { Some(entry) };
    let sent = default.map(sent_by).transpose()?;
    let kind = match (entry.read::<Choice<Type>>("type")?, &sent) {
        (Some(Choice(kind)), _) => kind,
        (None, Some(sent)) => type_of(sent),
        (None, None) => return Err(entry.fault("missing key `type`")),
    };
    let mut declaration = Declaration::new(name, kind);
    declaration.is_shared = entry.read("scope")?.is_some_and(|Choice(scope): Choice<Scope>| scope == Scope::All);
    if let Some(Choice(clock)) = entry.read("clock")? {
        declaration.clock = match clock {
            ClockName::Ui => Clock::Ui,
            ClockName::Game => Clock::Game,
            ClockName::World => Clock::World,
        };
    }
    if kind == Type::List {
        read_list(entry, sent.as_ref(), &mut declaration)?;
    } else if let Some(stray) = ["fields", "expire_ms", "expire_with"].iter().find_map(|key| entry.get(key)) {
        return Err(stray.fault(format!("only a list has it, and `{}` is {kind}", brief(&entry.key))));
    }
    if let (Some(default), Some(sent)) = (default, sent) {
        declaration.set_default(&sent).map_err(|why| default.remark(why))?;
    }
    Ok(declaration)
}

fn read_list(entry: &Entry, default: Option<&Sent>, list: &mut Declaration) -> Checked<()> {
    let mut fields = Declarations::default();
    for field in entry.get("fields").map_or(Ok(&[][..]), Entry::table)? {
        if ["key", "index"].contains(&&*field.key) {
            return Err(field.fault("every item has that already"));
        }
        add(field, "", &mut fields, limits::LIST_FIELDS)?;
    }
    if let Some(default) = default {
        infer_fields(default, &mut fields).map_err(|why| entry.fault(why))?;
    }
    list.expire_after = entry.read("expire_ms")?.map(|Time(life)| life);
    if let Some(timer) = entry.get("expire_with") {
        let name = timer.text()?;
        let timers = fields.iter().filter(|field| field.kind == Type::Timer).map(|field| field.name.as_str());
        let unknown = format!("the items have no timer `{}`{}", brief(name), files::suggestion(name, timers));
        let index = fields.index_of(name).filter(|&index| fields[index].kind == Type::Timer);
        list.expire_with = Some(index.ok_or_else(|| timer.fault(unknown))?);
    }
    list.fields = Arc::new(fields);
    Ok(())
}

/// Adds the fields that only a default's items have.
fn infer_fields(default: &Sent, fields: &mut Declarations) -> Result<(), String> {
    let items = match default {
        Sent::Item(item) => std::slice::from_ref(item),
        Sent::Items(items) => items,
        _ => return Ok(()),
    };
    for (name, sent) in items.iter().flat_map(|item| &item.fields) {
        if fields.index_of(name).is_some() {
            continue;
        }
        if name.as_str() == "index" {
            return Err("every item has an `index` already".into());
        }
        if fields.len() == limits::LIST_FIELDS {
            return Err(format!("its items have too many fields: the limit is {}", limits::LIST_FIELDS));
        }
        let mut inner = Declarations::default();
        infer_fields(sent, &mut inner)?;
        fields.push(Declaration { fields: Arc::new(inner), ..Declaration::new(name, type_of(sent)) });
    }
    Ok(())
}

fn sent_by(entry: &Entry) -> Checked<Sent> {
    entry.value::<HudValue>().map(|value| value.0)
}

fn type_of(sent: &Sent) -> Type {
    match sent {
        Sent::Nothing => Type::Trigger,
        Sent::Number(_) => Type::Number,
        Sent::Text(_) => Type::Text,
        Sent::Flag(_) => Type::Flag,
        Sent::Pair(_) | Sent::Triple(_) => Type::Point,
        Sent::Item(_) | Sent::Items(_) => Type::List,
    }
}
