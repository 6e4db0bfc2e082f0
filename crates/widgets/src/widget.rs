use std::ops::RangeInclusive;

use hitstop_core::{NodeId, Result, Scene};
use hitstop_feel::Moment;

use crate::Skin;

/// What every widget does. Its own methods change its state, and [`update`](Self::update) shows that in the scene.
///
/// Widgets read no clock. Give one the same clock in every call, or add it to a [`Hud`](crate::Hud) as an
/// [`Element`](crate::Element), which does all of that for it. An element that draws in its
/// [`tick`](crate::Element::tick), and moves only when it is told something, needs only [`node`](Self::node).
pub trait Widget {
    /// Its node. Remove that to remove the widget. Widgets that the theme places set this node's anchor and position,
    /// so to put one elsewhere, give it a parent of its own or another theme.
    fn node(&self) -> NodeId;

    /// Changes how it looks, and keeps its state. It is made again only if it shows something that has changed.
    fn set_skin(&mut self, skin: &Skin) {
        _ = skin;
    }

    /// Makes the scene show it as it is at `now`. At rest this does nothing.
    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()> {
        _ = (scene, now);
        Ok(())
    }

    /// Whether it will stay as it is until it is told something. By default it will.
    fn is_at_rest(&self) -> bool {
        true
    }

    /// Adds what a screen reader should be told about it.
    fn describe(&self, out: &mut Vec<Description>) {
        _ = out;
    }
}

/// One thing for a screen reader to announce.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The node that shows it.
    pub node: NodeId,
    /// What kind of thing it is.
    pub role: Role,
    /// Its name.
    pub label: String,
    /// Its state, in words.
    pub detail: String,
    /// Its value. A toggle's is 0 or 1.
    pub value: Option<f64>,
    /// The least and the most that the value can be.
    pub range: RangeInclusive<f64>,
    /// Whether it can be used.
    pub is_enabled: bool,
}

impl Description {
    /// A description with no state.
    pub fn new(node: NodeId, role: Role, label: impl Into<String>) -> Self {
        Self { node, role, label: label.into(), detail: String::new(), value: None, range: 0.0..=1.0, is_enabled: true }
    }

    /// This description, of something that can be used or not.
    #[must_use]
    pub fn with_enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// This description with its state, in words.
    #[must_use]
    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// This description with a value, which is kept within its range.
    #[must_use]
    pub fn with_value(self, value: f64, range: RangeInclusive<f64>) -> Self {
        Self { value: Some(value.max(*range.start()).min(*range.end())), range, ..self }
    }
}

/// What kind of thing a [`Description`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Text.
    Label,
    /// A bar that shows a level.
    Meter,
    /// Something to click, such as a card.
    Button,
    /// An on-off switch.
    Toggle,
    /// A value that can be stepped.
    Slider,
    /// A list of things.
    List,
    /// A modal menu.
    Menu,
    /// A tooltip.
    Tooltip,
}
