//! The values that a game sends, and their form in a script.

use std::{fmt, time::Duration};

use hitstop_core::{Color, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::event::{Event, Kind, Name};

/// What a game gives one of the theme's `[values]`, in [`Hud::set_value`](crate::Hud::set_value). It is made with `into`.
///
/// | The theme has a | The game sends |
/// |---|---|
/// | number | Any number. NaN is ignored |
/// | text | A string, or a [`Name`], which costs no allocation. A [`Color`] is the text `"#RRGGBBAA"` |
/// | flag | A `bool` |
/// | point | `[x, y]`, `[x, y, z]`, a `Vec2` or a `Vec3` of the world |
/// | trigger | `true` |
/// | timer | Seconds or a `Duration`, which starts it, or [`HudValue::timer`] |
/// | list | A `Vec` of [`ListItem`]s for all of it, or one to add or change |
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub struct HudValue(pub(crate) Sent);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sent {
    /// A script has left the value out, as it may for a trigger.
    Nothing,
    Number(f64),
    Text(Name),
    Flag(bool),
    /// A point, or a timer's seconds left and duration.
    Pair([f64; 2]),
    Triple([f64; 3]),
    Item(ListItem),
    Items(Vec<ListItem>),
}

impl HudValue {
    /// A timer that is part of the way through, in seconds. This one can be sent in every frame.
    pub fn timer(left: f32, duration: f32) -> Self {
        Self(Sent::Pair([left.into(), duration.into()]))
    }
}

macro_rules! value_from {
    ($($($kind:ty),+ => |$value:ident| $sent:expr;)*) => {$($(
        impl From<$kind> for HudValue {
            #[inline]
            fn from($value: $kind) -> Self {
                Self($sent)
            }
        }
    )+)*};
}

value_from! {
    f64 => |number| Sent::Number(number);
    f32, i32, u32, i16, u16, i8, u8 => |number| Sent::Number(number.into());
    i64, u64, usize => |number| Sent::Number(number as f64);
    Duration => |left| Sent::Number(left.as_secs_f64());
    bool => |flag| Sent::Flag(flag);
    &str => |text| Sent::Text(Name::new(text));
    String, &String, &Name => |text| Sent::Text(text.into());
    Name => |text| Sent::Text(text);
    Color => |color| Sent::Text(format!("#{:08X}", u32::from_be_bytes(color.channels())).into());
    [f32; 2], Vec2 => |point| Sent::Pair([point[0].into(), point[1].into()]);
    [f32; 3], Vec3 => |point| Sent::Triple([point[0].into(), point[1].into(), point[2].into()]);
    ListItem => |item| Sent::Item(item);
    Vec<ListItem> => |items| Sent::Items(items);
}

/// One item of a list. Sent alone, the fields that it leaves unsaid stay as they were. In a whole list they have their defaults.
///
/// ```
/// use hitstop_widgets::{Hud, ListItem, Theme};
///
/// let mut hud = Hud::new(Theme::default().with("include = ['party', 'feed']")?);
/// hud.set_value("party", ListItem::keyed(7).with("name", "Wren").with("health", 80).with("max", 100));
/// hud.set_value("party", ListItem::keyed(7).with("health", 55));
/// hud.set_value("feed", ListItem::new().with("who", "Wren").with("whom", "Ghoul"));
/// assert!(hud.take_error().is_none());
/// # Ok::<(), hitstop_widgets::FileError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ListItem {
    pub(crate) key: Option<ItemKey>,
    pub(crate) fields: Vec<(Name, Sent)>,
}

impl ListItem {
    /// An item with no key. Sent alone it is always a new one, as in a feed.
    pub fn new() -> Self {
        Self::default()
    }

    /// The item that has this key: an id, or a name.
    pub fn keyed(key: impl Into<ItemKey>) -> Self {
        Self { key: Some(key.into()), fields: Vec::new() }
    }

    /// This item with a field.
    #[must_use]
    pub fn with(mut self, field: impl Into<Name>, value: impl Into<HudValue>) -> Self {
        self.fields.push((field.into(), value.into().0));
        self
    }
}

/// The order of the fields does not count.
impl PartialEq for ListItem {
    fn eq(&self, other: &Self) -> bool {
        let has_all_of = |one: &Self, other: &Self| other.fields.iter().all(|field| one.fields.contains(field));
        self.key == other.key && has_all_of(self, other) && has_all_of(other, self)
    }
}

/// What tells a [`ListItem`] from the others of its list. It is made with `into`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a key is a text, or a whole number from 0")]
#[non_exhaustive]
pub enum ItemKey {
    /// A number, such as an entity's.
    Id(u64),
    /// A text.
    Name(Name),
}

impl From<u64> for ItemKey {
    fn from(id: u64) -> Self {
        Self::Id(id)
    }
}

macro_rules! key_from {
    ($($kind:ty),*) => {$(
        impl From<$kind> for ItemKey {
            fn from(name: $kind) -> Self {
                Self::Name(name.into())
            }
        }
    )*};
}

key_from!(&'static str, String, &String, Name, &Name);

impl fmt::Display for ItemKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub(crate) struct Value {
    pub(crate) name: Name,
    pub(crate) change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Set(Sent),
    Remove(ItemKey),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<HudValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remove: Option<ItemKey>,
}

impl TryFrom<Written> for Value {
    type Error = &'static str;

    fn try_from(Written { name, value, remove }: Written) -> Result<Self, Self::Error> {
        let change = match (value, remove) {
            (Some(_), Some(_)) => return Err("`value` and `remove` go in events of their own"),
            (None, Some(key)) => Change::Remove(key),
            (value, None) => Change::Set(value.map_or(Sent::Nothing, |value| value.0)),
        };
        Ok(Self { name, change })
    }
}

impl From<Value> for Written {
    fn from(Value { name, change }: Value) -> Self {
        match change {
            Change::Set(Sent::Nothing) => Self { name, value: None, remove: None },
            Change::Set(sent) => Self { name, value: Some(HudValue(sent)), remove: None },
            Change::Remove(key) => Self { name, value: None, remove: Some(key) },
        }
    }
}

impl TryFrom<Json> for HudValue {
    type Error = String;

    fn try_from(json: Json) -> Result<Self, String> {
        Ok(Self(match json {
            Json::Null => Sent::Nothing,
            Json::Bool(flag) => Sent::Flag(flag),
            Json::Number(number) => Sent::Number(number.as_f64().unwrap_or_default()),
            Json::String(text) => Sent::Text(text.into()),
            Json::Object(fields) => Sent::Item(read_item(fields)?),
            Json::Array(entries) => read_array(entries)?,
        }))
    }
}

fn read_array(entries: Vec<Json>) -> Result<Sent, String> {
    let numbers: Option<Vec<f64>> = entries.iter().map(Json::as_f64).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => return Ok(Sent::Pair([x, y])),
        Some(&[x, y, z]) => return Ok(Sent::Triple([x, y, z])),
        _ => {}
    }
    let mut items = Vec::new();
    for entry in entries {
        let Json::Object(fields) = entry else {
            return Err("between [ ] go two or three numbers, or items with their fields in { }".into());
        };
        items.push(read_item(fields)?);
    }
    Ok(Sent::Items(items))
}

fn read_item(fields: Map<String, Json>) -> Result<ListItem, String> {
    let mut item = ListItem::new();
    for (name, value) in fields {
        if value.is_null() {
            continue;
        }
        if name == "key" {
            // Some writers of JSON give every number a point.
            let whole = value.as_f64().filter(|number| value.is_f64() && number.fract() == 0.0);
            let key = whole.map_or(value, |whole| (whole as i64).into());
            item.key = Some(ItemKey::deserialize(key).map_err(|fault| fault.to_string())?);
        } else {
            item.fields.push((name.into(), HudValue::try_from(value)?.0));
        }
    }
    Ok(item)
}

impl From<HudValue> for Json {
    fn from(value: HudValue) -> Self {
        match value.0 {
            Sent::Nothing => Json::Null,
            Sent::Number(number) => number.into(),
            Sent::Text(text) => text.as_str().into(),
            Sent::Flag(flag) => flag.into(),
            Sent::Pair(numbers) => numbers.as_slice().into(),
            Sent::Triple(numbers) => numbers.as_slice().into(),
            Sent::Items(items) => items.into_iter().map(HudValue::from).collect(),
            Sent::Item(ListItem { key, fields }) => {
                let key = key.map(|key| ("key".to_owned(), serde_json::json!(key)));
                let fields = fields.into_iter().map(|(name, sent)| (name.to_string(), Json::from(HudValue(sent))));
                key.into_iter().chain(fields).collect()
            }
        }
    }
}

impl Event {
    /// Sets one of the theme's `[values]`. See [`Hud::set_value`](crate::Hud::set_value).
    #[inline]
    pub fn value(name: impl Into<Name>, value: impl Into<HudValue>) -> Self {
        Kind::Value(Value { name: name.into(), change: Change::Set(value.into().0) }).into()
    }

    /// Takes an item out of a list of the theme's `[values]`.
    pub fn remove_item(list: impl Into<Name>, key: impl Into<ItemKey>) -> Self {
        Kind::Value(Value { name: list.into(), change: Change::Remove(key.into()) }).into()
    }
}
