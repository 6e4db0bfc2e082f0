//! Rows, columns and grids: what the game asks for, and what a node remembers of the result.

use glam::Vec2;
use taffy::{AlignContent, AlignItems, Cache, Display, FlexDirection, FlexWrap, Style, style_helpers as css};

use crate::{Insets, geometry::length};

/// Where things sit in the room that they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At the start.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the end.
    End,
    /// Across a layout, each child fills the room. Along it, the room goes between them.
    Stretch,
}

/// How a node arranges its children. Only a layout whose content changed is worked out again.
///
/// ```
/// use hitstop_core::{Color, Layout, Scene, Shape};
///
/// let mut scene = Scene::new();
/// let bag = scene.add(scene.root(), Shape::new(Color::BLACK))?.layout(Layout::grid(4).gap(2.0).padding(8.0)).id();
/// for _ in 0..8 {
///     scene.add(bag, Shape::new(Color::WHITE))?.size([32.0, 32.0]);
/// }
/// scene.update()?;
/// assert_eq!(scene.node(bag)?.size().to_array(), [150.0, 82.0]);
/// # Ok::<(), hitstop_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(super) kind: Kind,
    gap: f32,
    padding: Insets,
    across: Align,
    along: Align,
    wraps: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Line(FlexDirection),
    Grid(u16),
}

impl Layout {
    /// Left to right.
    pub fn row() -> Self {
        let kind = Kind::Line(FlexDirection::Row);
        Self { kind, gap: 0.0, padding: Insets::default(), across: Align::Start, along: Align::Start, wraps: false }
    }

    /// Top to bottom.
    pub fn column() -> Self {
        Self { kind: Kind::Line(FlexDirection::Column), ..Self::row() }
    }

    /// Rows of this many columns, clamped to 1–1000. Each column is as wide as its widest child.
    pub fn grid(columns: usize) -> Self {
        Self { kind: Kind::Grid(columns.clamp(1, 1000) as u16), ..Self::row() }
    }

    /// The room between children.
    #[must_use]
    pub fn gap(self, gap: f32) -> Self {
        Self { gap: length(gap), ..self }
    }

    /// The room inside the node's edges.
    #[must_use]
    pub fn padding(self, padding: impl Into<Insets>) -> Self {
        Self { padding: padding.into(), ..self }
    }

    /// Places each child across the row or column, or within its cell.
    #[must_use]
    pub fn align(self, across: Align) -> Self {
        Self { across, ..self }
    }

    /// Places the children together along the row or column.
    #[must_use]
    pub fn justify(self, along: Align) -> Self {
        Self { along, ..self }
    }

    /// Starts a new row or column when one is full.
    #[must_use]
    pub fn wrap(self) -> Self {
        Self { wraps: true, ..self }
    }

    pub(super) fn apply(&self, style: &mut Style) {
        let Insets { near, far } = self.padding;
        style.padding = taffy::Rect { left: near.x, top: near.y, right: far.x, bottom: far.y }.map(css::length);
        style.gap = css::length(self.gap);
        style.flex_wrap = if self.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap };
        style.align_content = AlignContent::START;
        let items = match self.across {
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Stretch => AlignItems::STRETCH,
        };
        style.align_items = items;
        style.justify_items = items;
        style.justify_content = match self.along {
            Align::Start => AlignContent::START,
            Align::Center => AlignContent::CENTER,
            Align::End => AlignContent::END,
            Align::Stretch => AlignContent::SPACE_BETWEEN,
        };
        match self.kind {
            Kind::Line(direction) => style.flex_direction = direction,
            Kind::Grid(columns) => {
                style.display = Display::Grid;
                style.grid_template_columns = vec![css::auto(); columns.into()];
            }
        }
    }
}

/// Kept for a node that has a layout or is in one.
#[derive(Default)]
pub(super) struct LayoutState {
    pub(super) layout: Option<Layout>,
    /// The children that the layout places. `None` once they may have changed.
    pub(super) members: Option<Vec<taffy::NodeId>>,
    pub(super) cache: Cache,
    /// Its top left in its parent's layout.
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
    /// For a layout that is in no other: the size it was given, along each axis.
    pub(super) given: Option<[Option<f32>; 2]>,
}
