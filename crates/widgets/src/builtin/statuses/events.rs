use serde::{Deserialize, Serialize};

use crate::event::{Event, Kind, Name, is_default, lasting, setters};

/// Applies a buff or debuff, on the player unless it has a target. It replaces one of the same name, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) target: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stacks: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) duration: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) description: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) priority: Option<i32>,
}

impl Status {
    /// One stack that lasts until it is removed. The theme's `[statuses.kinds]` gives its icon.
    pub fn new(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            target: None,
            stacks: None,
            duration: None,
            description: Name::default(),
            priority: None,
        }
    }

    setters! {
        /// Puts it over an enemy.
        target(id: u64) => target = Some(id);
        /// The number on its icon. Zero removes it.
        stacks(stacks: u32) => stacks = Some(stacks);
        /// Seconds until it ends. Infinity is never.
        duration(seconds: f32) => duration = (seconds != f32::INFINITY).then(|| lasting(seconds));
        /// The text of its tooltip.
        description(text: impl Into<Name>) => description = text.into();
        /// Higher ones come first, and are the last to be left out of a full row. It replaces its kind's.
        priority(priority: i32) => priority = Some(priority);
    }
}

impl From<Status> for Event {
    #[inline]
    fn from(event: Status) -> Self {
        Kind::Status(event).into()
    }
}
