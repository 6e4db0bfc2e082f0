use std::ops::RangeInclusive;

use hitstop_core::{Group, ItemId, NodeId, Painter, PoolMut, Pose, Result, Scene};
use hitstop_feel::{Millis, Moment};

use crate::{Skin, event::lasting, theme::SkinChange};

/// What every widget does. Its own methods change its state, and [`update`](Self::update) shows that in the scene.
///
/// Widgets read no clock. Give one the same clock in every call.
pub trait Widget {
    /// Its node. Remove that to remove the widget. Widgets that the theme places set this node's anchor and position,
    /// so to put one elsewhere, give it a parent of its own or another theme.
    fn node(&self) -> NodeId;

    /// Changes how it looks, and keeps its state. It is made again only if it shows something that has changed.
    fn set_skin(&mut self, skin: &Skin);

    /// Makes the scene show it as it is at `now`. At rest this does nothing.
    fn update(&mut self, scene: &mut Scene, now: Moment) -> Result<()>;

    /// Whether it will stay as it is until it is told something.
    fn is_at_rest(&self) -> bool;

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
}

impl Description {
    /// A description with no state.
    pub fn new(node: NodeId, role: Role, label: impl Into<String>) -> Self {
        Self { node, role, label: label.into(), detail: String::new(), value: None, range: 0.0..=1.0 }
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

/// What every widget of ours keeps.
#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) root: NodeId,
    pub(crate) skin: Skin,
    /// Its nodes are missing, or were made for another skin.
    pub(crate) is_stale: bool,
    pub(crate) is_awake: bool,
    /// Of the fonts that it was built with.
    pub(crate) font_revision: u64,
}

impl Base {
    pub(crate) fn new(scene: &mut Scene, parent: NodeId, skin: &Skin) -> Result<Self> {
        Ok(Self {
            root: scene.add(parent, Group)?.id(),
            skin: skin.clone(),
            is_stale: true,
            is_awake: true,
            font_revision: 0,
        })
    }

    #[inline]
    pub(crate) fn wake(&mut self) {
        self.is_awake = true;
    }
}

/// What differs between our widgets. [`widget!`] makes a [`Widget`] of it.
pub(crate) trait Draw {
    /// Makes the nodes that depend on the skin, in place of any it had.
    fn build(&mut self, scene: &mut Scene) -> Result<()>;

    /// Brings the nodes up to date, and says whether they will change again by themselves.
    fn draw(&mut self, scene: &mut Scene, now: Moment) -> Result<bool>;

    /// Carries state that points into the old skin over to the new one, and says whether to build again for a change
    /// of words or art. A change of look always does.
    fn adapt(&mut self, _change: SkinChange) -> bool {
        false
    }

    fn descriptions(&self, _out: &mut Vec<Description>) {}
}

macro_rules! widget {
    ($name:ty $(, $field:ident)?) => {
        impl $crate::Widget for $name {
            fn node(&self) -> hitstop_core::NodeId {
                self$(.$field)?.base.root
            }

            fn set_skin(&mut self, skin: &$crate::Skin) {
                let old = std::mem::replace(&mut self$(.$field)?.base.skin, skin.clone());
                let change = $crate::theme::SkinChange { old: &old, new: skin };
                let is_stale = $crate::widget::Draw::adapt(self, change) || change.restyles();
                self$(.$field)?.base.is_stale |= is_stale;
                self$(.$field)?.base.wake();
            }

            fn update(&mut self, scene: &mut hitstop_core::Scene, now: hitstop_feel::Moment) -> hitstop_core::Result<()> {
                if self$(.$field)?.base.is_stale || self$(.$field)?.base.font_revision != scene.font_revision() {
                    $crate::widget::Draw::build(self, scene)?;
                    self$(.$field)?.base.font_revision = scene.font_revision();
                    self$(.$field)?.base.is_stale = false;
                    self$(.$field)?.base.is_awake = true;
                }
                if self$(.$field)?.base.is_awake {
                    self$(.$field)?.base.is_awake = $crate::widget::Draw::draw(self, scene, now)?;
                }
                Ok(())
            }

            #[inline]
            fn is_at_rest(&self) -> bool {
                !self$(.$field)?.base.is_awake && !self$(.$field)?.base.is_stale
            }

            fn describe(&self, out: &mut Vec<$crate::Description>) {
                $crate::widget::Draw::descriptions(self, out);
            }
        }
    };
}
pub(crate) use widget;

/// A pool item that is made when first shown, and made again after its pool has been cleared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot(ItemId);

impl Slot {
    /// Places the item. `draw` is called only if it is new or `has_changed`.
    #[inline]
    pub(crate) fn show(
        &mut self,
        pool: &mut PoolMut,
        pose: Pose,
        has_changed: bool,
        draw: impl FnOnce(&mut Painter),
    ) -> Result<()> {
        match pool.set_pose(self.0, pose) {
            Ok(()) if has_changed => pool.repaint(self.0, draw),
            Ok(()) => Ok(()),
            Err(_) => pool.spawn(pose, draw).map(|item| self.0 = item),
        }
    }

    /// Only moves the item, and says whether there is one. A loop over thousands stays small with this.
    #[inline(always)]
    pub(crate) fn shift(self, pool: &mut PoolMut, pose: Pose) -> bool {
        pool.set_pose(self.0, pose).is_ok()
    }

    /// `None` if it has never been shown.
    #[inline]
    pub(crate) fn if_shown(self) -> Option<Self> {
        (self.0 != ItemId::default()).then_some(self)
    }

    #[inline]
    pub(crate) fn hide(&self, pool: &mut PoolMut) {
        _ = pool.remove(self.0);
    }
}

/// A game's duration in seconds. NaN and negative ones are zero, and none is longer than a day.
pub(crate) fn seconds(duration: f32) -> Millis {
    Millis(if duration > 0.0 { lasting(duration) * 1000.0 } else { 0.0 })
}

/// As much of a game's text as a widget shows: its first 2,000 bytes.
pub(crate) fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(2000)]
}
