//! One node of the tree.

use std::collections::BTreeMap;

use super::{Body, NodeId, Seat, Sense, layout::LayoutState, placement::Placement, resolved::Resolved};
use crate::{
    Color, Rect,
    store::{atlas::Hold, span_traits::SpanTraits, stream::SpanId, table::RowId},
    viewport::Screen,
};

/// A node's key among its siblings. Lower is painted first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SiblingOrder {
    pub(super) z: i32,
    /// When it joined its parent. No two nodes share one.
    pub(super) birth: u64,
}

/// The rows of the table that a node's own clip takes.
#[derive(Clone, Copy, Default)]
pub(super) struct ClipRows {
    /// Its rectangle in pixels, its radii, and the link to the clip above.
    pub(super) clip: RowId,
    /// Takes pixels to the node's own units. Only a rounded or turned clip reads it.
    pub(super) frame: RowId,
    /// The rest of the frame of one that lies on a plane, or has a mask.
    pub(super) extra: RowId,
}

pub(crate) struct Node {
    pub(crate) body: Body,
    pub(super) place: Placement,
    pub(super) sense: Sense,
    pub(super) seat: Option<Seat>,
    pub(super) tab_order: Option<i32>,
    pub(super) layout_state: Option<Box<LayoutState>>,

    pub(super) parent: NodeId,
    pub(super) children: BTreeMap<SiblingOrder, NodeId>,
    /// Its key in its parent's `children`.
    pub(super) order: SiblingOrder,
    /// A layer is at depth 1.
    pub(super) depth: u8,
    /// Its layer's bit in a summary. This says nothing of the order of layers.
    pub(super) layer: u8,

    pub(crate) resolved: Resolved,
    /// Device pixels in a unit, as its images and bitmaps were last stored.
    pub(super) detail: f32,
    pub(super) row: RowId,
    /// The row of its lift. It gets one when it first needs it, and keeps it.
    pub(super) companion: RowId,
    pub(super) parameters: RowId,
    pub(super) clip_rows: ClipRows,
    /// Only a node that is shown has one.
    pub(super) span: Option<SpanId>,
    /// Keeps what its instances show in the atlas.
    pub(super) holds: Vec<Hold>,
    pub(super) mask_hold: Option<Hold>,
    /// It waits to be settled.
    pub(super) is_moved: bool,
    /// It waits to be painted.
    pub(super) is_unpainted: bool,
    pub(super) is_protected: bool,
}

impl Node {
    pub(super) fn new(body: Body) -> Self {
        Self {
            body,
            place: Placement::default(),
            sense: Sense::NONE,
            seat: None,
            tab_order: None,
            layout_state: None,
            parent: NodeId::default(),
            children: BTreeMap::new(),
            order: SiblingOrder::default(),
            depth: 0,
            layer: 0,
            resolved: Resolved::HIDDEN,
            detail: 0.0,
            row: RowId::NONE,
            companion: RowId::NONE,
            parameters: RowId::NONE,
            clip_rows: ClipRows::default(),
            span: None,
            holds: Vec::new(),
            mask_hold: None,
            is_moved: false,
            is_unpainted: false,
            is_protected: false,
        }
    }

    pub(super) fn traits(&self, screen: &Screen) -> SpanTraits {
        let scale = screen.scale;
        let resolved = &self.resolved;
        let is_plain = resolved.opacity == 1.0
            && resolved.tint == Color::WHITE
            && !resolved.additive
            && resolved.lift.is_none()
            && resolved.clip.shaped_count == 0;
        let is_near = resolved.to_pixels.translation.abs().max_element() < 1e5;
        let reading = match &self.body {
            Body::Text(label) => is_plain && is_near && resolved.is_unscaled(scale) && label.suits_glyphon(scale),
            _ => false,
        };
        let has_turned_items = matches!(&self.body, Body::Pool(items) if items.kinds.has_turned());
        SpanTraits {
            layer: self.layer,
            snapped: resolved.snaps() && !has_turned_items,
            clipped: resolved.clip.row != RowId::NONE,
            extra: resolved.lift.is_some() || resolved.clip.is_extra || screen.grid > 0.0,
            magnification: if resolved.plane().is_some() { self.magnification(screen) } else { 0 },
            reading,
        }
    }

    /// It is coarse, since the planner must look again whenever it changes.
    fn magnification(&self, screen: &Screen) -> i8 {
        let seen = self.resolved.pixel_bounds().intersection(Rect::new([0.0; 2], screen.pixels));
        let ratio = seen.size().element_product() / self.resolved.size.element_product();
        if seen.has_area() && ratio.is_finite() { (ratio.log2() * 0.5).round().clamp(-16.0, 16.0) as i8 } else { 0 }
    }
}
