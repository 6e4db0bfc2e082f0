//! Works out layouts. taffy's own tree is not `Send`, so its algorithms run over our nodes.

use glam::Vec2;
use taffy::{AvailableSpace, Cache, Dimension, LayoutInput, LayoutOutput, Size, Style, style_helpers as css};

use super::{Body, Layout, Node, NodeId, Scene, layout::Kind};
use crate::geometry::length;

/// Kept for a node that has a layout or is in one.
#[derive(Default)]
pub(super) struct Flow {
    pub(super) layout: Option<Layout>,
    /// The children that the layout places. `None` once they may have changed.
    members: Option<Vec<taffy::NodeId>>,
    cache: Cache,
    corner: Vec2,
    size: Vec2,
    /// For a layout that is in no other: the size it was given.
    given: Option<[Option<f32>; 2]>,
}

impl Scene {
    pub(super) fn set_layout(&mut self, id: NodeId, layout: Option<Layout>) {
        if self.layout_of(id) != layout.as_ref() {
            self.flow(id).layout = layout;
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
            if let Some(flow) = &mut self.nodes[id].flow {
                flow.cache.clear();
                (flow.members, flow.given) = (None, None);
            }
            self.nodes_visited += 1;
            let Node { parent, ref place, .. } = self.nodes[id];
            if self.layout_of(parent).is_none() || place.floating {
                return self.mark_moved(id);
            }
            id = parent;
        }
    }

    /// A node's corner in its parent's layout, if it is in one, and its size.
    pub(super) fn arrange(&mut self, id: NodeId, parent_size: Vec2) -> (Option<Vec2>, Vec2) {
        let node = &self.nodes[id];
        if let Some(flow) = node.flow.as_ref().filter(|_| !node.place.floating && self.layout_of(node.parent).is_some())
        {
            return (Some(flow.corner), flow.size);
        }
        let whole = matches!(node.body, Body::Layer(_)).then_some(parent_size);
        let given = [0, 1].map(|axis| node.place.extent(axis, parent_size).or(whole.map(|whole| whole[axis])));
        if self.layout_of(id).is_some() {
            if self.flow(id).given != Some(given) {
                self.flow(id).given = Some(given);
                self.flow(id).cache.clear();
                taffy::compute_root_layout(&mut Flowing(self), to_taffy(id), css::max_content());
            }
            return (None, self.flow(id).size);
        }
        if let [Some(width), Some(height)] = given {
            return (None, Vec2::new(width, height));
        }
        let most = node.place.max_width;
        let natural = self.natural_size(id, given[0].or(most));
        (None, Vec2::new(given[0].unwrap_or(natural.x.min(most.unwrap_or(f32::MAX))), given[1].unwrap_or(natural.y)))
    }

    fn natural_size(&mut self, id: NodeId, room: Option<f32>) -> Vec2 {
        let size = self.nodes[id].body.natural_size(&mut self.fonts, room);
        self.report(size).unwrap_or_default()
    }

    #[inline]
    fn layout_of(&self, id: NodeId) -> Option<&Layout> {
        self.nodes[id].flow.as_ref()?.layout.as_ref()
    }

    fn flow(&mut self, id: NodeId) -> &mut Flow {
        self.nodes[id].flow.get_or_insert_default()
    }
}

fn to_taffy(id: NodeId) -> taffy::NodeId {
    id.to_bits().into()
}

fn from_taffy(id: taffy::NodeId) -> NodeId {
    NodeId::from_bits(id.into())
}

/// The scene, as taffy sees it.
struct Flowing<'a>(&'a mut Scene);

impl Flowing<'_> {
    fn members(&self, id: taffy::NodeId) -> &[taffy::NodeId] {
        self.0.nodes[from_taffy(id)].flow.as_ref().and_then(|flow| flow.members.as_deref()).unwrap_or_default()
    }

    fn style(&self, id: taffy::NodeId) -> Style {
        let node = &self.0.nodes[from_taffy(id)];
        let given = node.flow.as_ref().and_then(|flow| flow.given);
        let side = |axis: usize| -> Dimension {
            match (given.map_or(node.place.fixed[axis], |given| given[axis]), node.place.fraction[axis]) {
                (_, fraction) if fraction > 0.0 && given.is_none() => css::percent(fraction),
                (Some(fixed), _) => css::length(length(fixed)),
                (None, _) => css::auto(),
            }
        };
        let is_pliant =
            matches!(&node.body, Body::Text(label) if label.text.wraps) || self.0.layout_of(from_taffy(id)).is_some();
        let mut style = Style {
            size: Size { width: side(0), height: side(1) },
            max_size: Size { width: node.place.max_width.map_or(css::auto(), css::length), height: css::auto() },
            flex_grow: node.place.grow,
            flex_shrink: f32::from(is_pliant && node.place.fixed == [None; 2]),
            ..Style::DEFAULT
        };
        self.0.layout_of(from_taffy(id)).inspect(|layout| layout.apply(&mut style));
        style
    }

    fn compute(&mut self, id: taffy::NodeId, mut inputs: LayoutInput) -> LayoutOutput {
        let own = from_taffy(id);
        self.0.laid_out += 1;
        let Some(kind) = self.0.layout_of(own).map(|layout| layout.kind) else {
            return taffy::compute_leaf_layout(
                inputs,
                &self.style(id),
                |_, _| 0.0,
                |known, available| {
                    let room = known.width.or(match available.width {
                        AvailableSpace::Definite(width) => Some(width),
                        AvailableSpace::MinContent => Some(0.0),
                        AvailableSpace::MaxContent => self.0.nodes[own].place.max_width,
                    });
                    let size = self.0.natural_size(own, room);
                    Size { width: size.x, height: size.y }
                },
            );
        };
        if self.0.flow(own).members.is_none() {
            let nodes = &self.0.nodes;
            let is_placed = |child: &NodeId| nodes[*child].place.visible && !nodes[*child].place.floating;
            let placed: Vec<NodeId> = nodes[own].children.values().copied().filter(is_placed).collect();
            for &child in &placed {
                // It may have been a layout on its own until now.
                if self.0.flow(child).given.take().is_some() {
                    self.0.flow(child).cache.clear();
                }
            }
            self.0.flow(own).members = Some(placed.into_iter().map(to_taffy).collect());
        }
        if let Some(most) = self.0.nodes[own].place.max_width {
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

impl taffy::TraversePartialTree for Flowing<'_> {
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

impl taffy::LayoutPartialTree for Flowing<'_> {
    type CustomIdent = String;
    styles!(CoreContainerStyle get_core_container_style);

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        let flow = self.0.flow(from_taffy(id));
        flow.corner = Vec2::new(layout.location.x, layout.location.y);
        flow.size = Vec2::new(layout.size.width, layout.size.height);
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, inputs: LayoutInput) -> LayoutOutput {
        taffy::compute_cached_layout(self, id, inputs, Self::compute)
    }
}

/// Floating nodes are placed outside taffy, so nothing is ever hoisted.
impl taffy::LayoutContainingBlock for Flowing<'_> {
    styles!(OofItemStyle get_oof_item_style);

    fn clear_hoisted_children(&mut self, _: taffy::NodeId) {}

    fn add_hoisted_children(&mut self, _: taffy::NodeId, _: &[taffy::NodeId]) {}
}

impl taffy::CacheTree for Flowing<'_> {
    fn cache_get(&self, id: taffy::NodeId, input: &LayoutInput) -> Option<LayoutOutput> {
        self.0.nodes[from_taffy(id)].flow.as_ref()?.cache.get(input)
    }

    fn cache_store(&mut self, id: taffy::NodeId, input: &LayoutInput, output: LayoutOutput) {
        self.0.flow(from_taffy(id)).cache.store(input, output);
    }

    fn cache_clear(&mut self, id: taffy::NodeId) {
        self.0.flow(from_taffy(id)).cache.clear();
    }
}

impl taffy::LayoutFlexboxContainer for Flowing<'_> {
    styles!(FlexboxContainerStyle get_flexbox_container_style, FlexboxItemStyle get_flexbox_child_style);
}

impl taffy::LayoutGridContainer for Flowing<'_> {
    styles!(GridContainerStyle get_grid_container_style, GridItemStyle get_grid_child_style);
}
