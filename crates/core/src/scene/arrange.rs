//! Works out layouts. taffy's own tree is not `Send`, so its algorithms run over our nodes.

use glam::Vec2;
use taffy::{AvailableSpace, Dimension, LayoutInput, LayoutOutput, Size, Style, style_helpers as css};

use super::{
    Body, Layout, Node, NodeId, Scene,
    layout::{Kind, LayoutState},
    placement::{X, Y},
};
use crate::geometry::length;

/// The box that a node gets.
pub(super) struct Arranged {
    /// Its top left in its parent's layout, if it is in one.
    pub(super) corner: Option<Vec2>,
    pub(super) size: Vec2,
}

impl Scene {
    pub(super) fn set_layout(&mut self, id: NodeId, layout: Option<Layout>) {
        if self.layout_of(id) != layout.as_ref() {
            self.layout_state(id).layout = layout;
            self.mark_resized(id);
        }
    }

    pub(super) fn set_floating(&mut self, id: NodeId, floating: bool) {
        if self.nodes[id].place.floating != floating {
            // The parent's layout hears of it while the node is a member: before it leaves, or after it joins.
            self.mark_resized(id);
            self.nodes[id].place.floating = floating;
            self.mark_resized(id);
        }
    }

    /// Notes that a node's size may have changed, for it and for each layout that holds it.
    pub(super) fn mark_resized(&mut self, mut id: NodeId) {
        loop {
            if let Some(state) = &mut self.nodes[id].layout_state {
                state.cache.clear();
                state.members = None;
                state.given = None;
            }
            self.counters.nodes_visited += 1;
            let Node { parent, ref place, .. } = self.nodes[id];
            if self.layout_of(parent).is_none() || place.floating {
                self.mark_moved(id);
                return;
            }
            id = parent;
        }
    }

    /// Sizes a node. The outermost layout works out all that are in it, so it must be arranged before they are.
    pub(super) fn arrange(&mut self, id: NodeId, parent_size: Vec2) -> Arranged {
        let node = &self.nodes[id];
        if let Some(state) = &node.layout_state
            && !node.place.floating
            && self.layout_of(node.parent).is_some()
        {
            return Arranged { corner: Some(state.corner), size: state.size };
        }
        let is_layer = matches!(node.body, Body::Layer(_));
        let given = [X, Y].map(|axis| match node.place.extent(axis, parent_size) {
            None if is_layer => Some(parent_size[axis]),
            extent => extent,
        });
        let size = if self.layout_of(id).is_some() { self.lay_out(id, given) } else { self.size_alone(id, given) };
        Arranged { corner: None, size }
    }

    /// Works out a layout that is in no other, unless nothing has changed, and returns its size.
    fn lay_out(&mut self, id: NodeId, given: [Option<f32>; 2]) -> Vec2 {
        let state = self.layout_state(id);
        if state.given != Some(given) {
            state.given = Some(given);
            state.cache.clear();
            taffy::compute_root_layout(&mut TaffyTree { scene: self }, to_taffy(id), css::max_content());
        }
        self.layout_state(id).size
    }

    /// The size of a node that has no layout and is in none.
    fn size_alone(&mut self, id: NodeId, [width, height]: [Option<f32>; 2]) -> Vec2 {
        if let (Some(width), Some(height)) = (width, height) {
            return Vec2::new(width, height);
        }
        let max_width = self.nodes[id].place.max_width;
        let natural = self.natural_size(id, width.or(max_width));
        let natural_width = natural.x.min(max_width.unwrap_or(f32::MAX));
        Vec2::new(width.unwrap_or(natural_width), height.unwrap_or(natural.y))
    }

    fn natural_size(&mut self, id: NodeId, room: Option<f32>) -> Vec2 {
        let size = self.nodes[id].body.natural_size(&mut self.assets.fonts, room);
        self.report(size).unwrap_or_default()
    }

    #[inline]
    fn layout_of(&self, id: NodeId) -> Option<&Layout> {
        self.nodes[id].layout_state.as_ref()?.layout.as_ref()
    }

    fn layout_state(&mut self, id: NodeId) -> &mut LayoutState {
        self.nodes[id].layout_state.get_or_insert_default()
    }
}

fn to_taffy(id: NodeId) -> taffy::NodeId {
    id.to_bits().into()
}

fn from_taffy(id: taffy::NodeId) -> NodeId {
    NodeId::from_bits(id.into())
}

/// The scene, as taffy sees it.
struct TaffyTree<'a> {
    scene: &'a mut Scene,
}

impl TaffyTree<'_> {
    fn members(&self, id: taffy::NodeId) -> &[taffy::NodeId] {
        let Some(state) = &self.scene.nodes[from_taffy(id)].layout_state else { return &[] };
        state.members.as_deref().unwrap_or_default()
    }

    fn style(&self, id: taffy::NodeId) -> Style {
        let node = &self.scene.nodes[from_taffy(id)];
        let given = node.layout_state.as_ref().and_then(|state| state.given);
        let side = |axis: usize| -> Dimension {
            let fraction = node.place.fraction[axis];
            let fixed = match given {
                Some(given) => given[axis],
                None if fraction > 0.0 => return css::percent(fraction),
                None => node.place.fixed[axis],
            };
            fixed.map_or(css::auto(), |fixed| css::length(length(fixed)))
        };
        let layout = self.scene.layout_of(from_taffy(id));
        let can_shrink = matches!(&node.body, Body::Text(label) if label.text.wraps) || layout.is_some();
        let mut style = Style {
            size: Size { width: side(X), height: side(Y) },
            max_size: Size { width: node.place.max_width.map_or(css::auto(), css::length), height: css::auto() },
            flex_grow: node.place.grow,
            flex_shrink: f32::from(can_shrink && node.place.fixed == [None; 2]),
            ..Style::DEFAULT
        };
        if let Some(layout) = layout {
            layout.apply(&mut style);
        }
        style
    }

    fn compute(&mut self, id: taffy::NodeId, mut inputs: LayoutInput) -> LayoutOutput {
        let own = from_taffy(id);
        self.scene.counters.nodes_laid_out += 1;
        let Some(kind) = self.scene.layout_of(own).map(|layout| layout.kind) else {
            return self.compute_leaf(id, inputs);
        };
        if self.scene.layout_state(own).members.is_none() {
            self.list_members(own);
        }
        if let Some(most) = self.scene.nodes[own].place.max_width {
            // taffy would clamp the box alone, and leave the text inside it unwrapped.
            let room = inputs.available_space.width;
            if room != AvailableSpace::MinContent {
                inputs.available_space.width = AvailableSpace::Definite(room.unwrap_or(most).min(most));
            }
        }
        match kind {
            Kind::Line(_) => taffy::compute_flexbox_layout(self, id, inputs),
            Kind::Grid(_) => taffy::compute_grid_layout(self, id, inputs),
        }
    }

    fn compute_leaf(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        let own = from_taffy(id);
        taffy::compute_leaf_layout(
            inputs,
            &self.style(id),
            |_, _| 0.0,
            |known, available| {
                let room = known.width.or(match available.width {
                    AvailableSpace::Definite(width) => Some(width),
                    AvailableSpace::MinContent => Some(0.0),
                    AvailableSpace::MaxContent => self.scene.nodes[own].place.max_width,
                });
                let size = self.scene.natural_size(own, room);
                Size { width: size.x, height: size.y }
            },
        )
    }

    fn list_members(&mut self, own: NodeId) {
        let nodes = &self.scene.nodes;
        let is_placed = |child: &NodeId| nodes[*child].place.visible && !nodes[*child].place.floating;
        let placed: Vec<NodeId> = nodes[own].children.values().copied().filter(is_placed).collect();
        for &child in &placed {
            // It may have been a layout on its own until now.
            if self.scene.layout_state(child).given.take().is_some() {
                self.scene.layout_state(child).cache.clear();
            }
        }
        self.scene.layout_state(own).members = Some(placed.into_iter().map(to_taffy).collect());
    }
}

/// Implements a trait's getters, all of which give the same style.
macro_rules! styles {
    ($($kind:ident $getter:ident),*) => {$(
        type $kind<'a> = Style where Self: 'a;

        fn $getter(&self, id: taffy::NodeId) -> Style {
            self.style(id)
        }
    )*};
}

impl taffy::TraversePartialTree for TaffyTree<'_> {
    type ChildIter<'a>
        = std::iter::Copied<std::slice::Iter<'a, taffy::NodeId>>
    where
        Self: 'a;

    fn child_ids(&self, parent: taffy::NodeId) -> Self::ChildIter<'_> {
        self.members(parent).iter().copied()
    }

    fn child_count(&self, parent: taffy::NodeId) -> usize {
        self.members(parent).len()
    }

    fn get_child_id(&self, parent: taffy::NodeId, index: usize) -> taffy::NodeId {
        self.members(parent)[index]
    }
}

impl taffy::LayoutPartialTree for TaffyTree<'_> {
    type CustomIdent = String;
    styles!(CoreContainerStyle get_core_container_style);

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let state = self.scene.layout_state(from_taffy(id));
        state.corner = Vec2::new(layout.location.x, layout.location.y);
        state.size = Vec2::new(layout.size.width, layout.size.height);
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        taffy::compute_cached_layout(self, id, inputs, Self::compute)
    }
}

/// Floating nodes are placed outside taffy, so nothing is ever hoisted.
impl taffy::LayoutContainingBlock for TaffyTree<'_> {
    styles!(OofItemStyle get_oof_item_style);

    fn clear_hoisted_children(&mut self, _: taffy::NodeId) {}

    fn add_hoisted_children(&mut self, _: taffy::NodeId, _: &[taffy::NodeId]) {}
}

impl taffy::CacheTree for TaffyTree<'_> {
    fn cache_get(&self, id: taffy::NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.scene.nodes[from_taffy(id)].layout_state.as_ref()?.cache.get(input)
    }

    fn cache_store(&mut self, id: taffy::NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.scene.layout_state(from_taffy(id)).cache.store(input, output);
    }

    fn cache_clear(&mut self, id: taffy::NodeId) {
        self.scene.layout_state(from_taffy(id)).cache.clear();
    }
}

impl taffy::LayoutFlexboxContainer for TaffyTree<'_> {
    styles!(FlexboxContainerStyle get_flexbox_container_style, FlexboxItemStyle get_flexbox_child_style);
}

impl taffy::LayoutGridContainer for TaffyTree<'_> {
    styles!(GridContainerStyle get_grid_container_style, GridItemStyle get_grid_child_style);
}
