//! The setters of a node.

use glam::{Vec2, Vec3};

use super::{
    Body, Layout, NodeId, Scene, Seat, Sense,
    node::SiblingOrder,
    placement::{Pin, Placement, Rare, X, Y},
};
use crate::{Color, Content, Error, Falloff, Image, Result, Text, geometry::length};

/// Changes one node. Setters chain, and ignore a value that is unchanged, NaN or infinite.
///
/// A node is a box. Its `pivot` sits at its parent's `anchor`, moved by `position`, and it scales and turns round that
/// pivot. Changing those, or opacity or tint, writes no instances and lays nothing out.
pub struct NodeMut<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) id: NodeId,
}

impl NodeMut<'_> {
    /// The node's handle.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// The offset from the anchor, or from the place that a layout gives.
    #[inline]
    pub fn position(self, position: impl Into<Vec2>) -> Self {
        let position = position.into();
        self.moving(position.is_finite(), position, |place| &mut place.position)
    }

    /// The point of the parent that the node is placed from, as fractions of the parent's size.
    pub fn anchor(self, anchor: impl Into<Vec2>) -> Self {
        let anchor = anchor.into();
        self.moving(anchor.is_finite(), anchor, |place| &mut place.anchor)
    }

    /// The point of the node that is placed, and that it scales and turns round, as fractions of its size.
    pub fn pivot(self, pivot: impl Into<Vec2>) -> Self {
        let pivot = pivot.into();
        self.moving(pivot.is_finite(), pivot, |place| &mut place.pivot)
    }

    /// Sets anchor and pivot alike, which tucks the node into that corner or edge of its parent.
    pub fn align(self, point: impl Into<Vec2>) -> Self {
        let point = point.into();
        self.anchor(point).pivot(point)
    }

    /// Scales both axes.
    pub fn scale(self, scale: f32) -> Self {
        self.scale_xy([scale; 2])
    }

    /// Scales each axis. A negative scale mirrors.
    pub fn scale_xy(self, scale: impl Into<Vec2>) -> Self {
        let scale = scale.into();
        self.moving(scale.is_finite(), scale, |place| &mut place.scale)
    }

    /// Turns the node clockwise, in radians.
    pub fn rotation(self, radians: f32) -> Self {
        self.moving(radians.is_finite(), radians, |place| &mut place.rotation)
    }

    /// Fades the node and all under it. Clamped to 0–1.
    pub fn opacity(self, opacity: f32) -> Self {
        self.moving(!opacity.is_nan(), opacity.clamp(0.0, 1.0), |place| &mut place.opacity)
    }

    /// Multiplies the colours of the node and all under it.
    pub fn tint(self, tint: Color) -> Self {
        self.moving(true, tint, |place| &mut place.tint)
    }

    /// Adds light to what is behind, in place of covering it. Children inherit this.
    pub fn additive(self, additive: bool) -> Self {
        self.moving(true, additive, |place| &mut place.additive)
    }

    /// Puts the edges of boxes and images on whole device pixels while they are upright. Children inherit this.
    pub fn snap(self, snap: bool) -> Self {
        self.moving(true, Some(snap), |place| &mut place.snap)
    }

    /// Cuts the node and all under it to its box, with corners of this radius. `None` cuts nothing.
    pub fn clip(self, radius: impl Into<Option<f32>>) -> Self {
        self.moving(true, radius.into().map(|radius| [length(radius); 4]), |place| &mut place.clip)
    }

    /// Cuts the node and all under it to the alpha of an image, which is stretched over its box, so give a group
    /// a size. The pointer meets it where that alpha is at least half. `None` cuts nothing.
    pub fn mask<'i>(self, image: impl Into<Option<&'i Image>>) -> Self {
        self.rarely(image.into().cloned(), |rare| &rare.mask, |rare| &mut rare.mask)
    }

    /// Has the node and all under it fade as one picture, so that its parts do not show through each other. That needs
    /// [`Renderer::encode`](crate::Renderer::encode), and is not done in a layer that tests depth.
    pub fn isolate(self, isolates: bool) -> Self {
        let isolated = &mut self.scene.plan.isolated;
        self.scene.plan.is_stale |= if isolates { isolated.insert(self.id) } else { isolated.remove(&self.id) };
        self
    }

    /// Places the node from a world point, in place of its anchor. It keeps its size, and hides behind the camera.
    pub fn at_world(self, point: impl Into<Vec3>) -> Self {
        let point = point.into();
        self.pinning(point.is_finite(), Some(Pin::Facing(point)))
    }

    /// Lays the node on the ground at a world point, measured in world units. It is drawn in true perspective, and cut
    /// at the camera's near plane.
    pub fn on_ground(self, point: impl Into<Vec3>) -> Self {
        let point = point.into();
        self.pinning(point.is_finite(), Some(Pin::Ground(point)))
    }

    /// Lays the node on any plane of the world. One of its units to the right is the vector `right`, and one down is
    /// `down`, so short vectors let it be laid out in canvas units. From behind it is seen mirrored. If they span
    /// no plane or hold NaN, it is not seen at all.
    pub fn on_plane(self, point: impl Into<Vec3>, right: impl Into<Vec3>, down: impl Into<Vec3>) -> Self {
        let point = point.into();
        let axes = [right.into(), down.into()].map(|axis| if axis.is_finite() { axis } else { Vec3::ZERO });
        self.pinning(point.is_finite(), Some(Pin::Plane(point, axes)))
    }

    /// As [`at_world`](Self::at_world), but it stays `margin` inside the safe area, at the [edge](Scene::edge) towards
    /// a point that is off screen or behind the camera.
    pub fn at_edge(self, point: impl Into<Vec3>, margin: f32) -> Self {
        let point = point.into();
        self.pinning(point.is_finite(), Some(Pin::Edge(point, length(margin))))
    }

    /// Turns the node, on top of its rotation, so that its right points the way of the [`at_edge`](Self::at_edge)
    /// marker that it is or is in. While that one's point is in view, it points down.
    pub fn pointing(self, is_pointing: bool) -> Self {
        self.rarely(is_pointing, |rare| &rare.is_pointing, |rare| &mut rare.is_pointing)
    }

    /// Shrinks and fades with distance a node that faces the camera at a world point, or a pool's items that do.
    pub fn falloff(self, falloff: impl Into<Option<Falloff>>) -> Self {
        self.rarely(falloff.into(), |rare| &rare.falloff, |rare| &mut rare.falloff)
    }

    /// Has a pool draw its items from the furthest to the nearest. Those at one depth keep their order, and those that
    /// are not in the world come last. Each change of order uploads the whole pool.
    pub fn sort_by_depth(self, sorts: bool) -> Self {
        self.rarely(sorts, |rare| &rare.sorts_by_depth, |rare| &mut rare.sorts_by_depth)
    }

    /// Places the node from its anchor again.
    pub fn unpin(self) -> Self {
        self.pinning(true, None)
    }

    /// Shows or hides the node and all under it. A hidden node costs nothing, and takes no room in a layout.
    #[inline]
    pub fn visible(self, visible: bool) -> Self {
        self.resizing(true, visible, |place| &mut place.visible)
    }

    /// Sets width and height. With [`stretch`](Self::stretch) they are added, so negative ones inset.
    pub fn size(self, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        self.resizing(size.is_finite(), [Some(size.x), Some(size.y)], |place| &mut place.fixed)
    }

    /// Sets the width, or with `None` leaves it to the content.
    pub fn width(self, width: impl Into<Option<f32>>) -> Self {
        let width = width.into();
        self.resizing(width.is_none_or(f32::is_finite), width, |place| &mut place.fixed[X])
    }

    /// Sets the height, or with `None` leaves it to the content.
    pub fn height(self, height: impl Into<Option<f32>>) -> Self {
        let height = height.into();
        self.resizing(height.is_none_or(f32::is_finite), height, |place| &mut place.fixed[Y])
    }

    /// Sizes the node as fractions of its parent: `[1.0, 1.0]` covers it.
    pub fn stretch(self, fractions: impl Into<Vec2>) -> Self {
        let fractions = fractions.into();
        self.resizing(fractions.is_finite(), fractions.map(length), |place| &mut place.fraction)
    }

    /// Limits a width that comes from the content. Text that wraps, wraps there.
    pub fn max_width(self, width: f32) -> Self {
        self.resizing(!width.is_nan(), Some(length(width)), |place| &mut place.max_width)
    }

    /// In a row or column, takes this share of the room left over.
    pub fn grow(self, share: f32) -> Self {
        self.resizing(share.is_finite(), length(share), |place| &mut place.grow)
    }

    /// Leaves the parent's layout, to be placed by anchor and position.
    pub fn floating(self, floating: bool) -> Self {
        self.scene.set_floating(self.id, floating);
        self
    }

    /// Arranges the children, and fits the node round them unless it has a size. `None` places them by anchor.
    pub fn layout(self, layout: impl Into<Option<Layout>>) -> Self {
        self.scene.set_layout(self.id, layout.into());
        self
    }

    /// Orders the node among its siblings: higher is drawn later, and comes later in a layout.
    pub fn z(self, z: i32) -> Self {
        let node = &self.scene.nodes[self.id];
        if node.order.z != z {
            self.scene.reorder(self.id, node.parent, SiblingOrder { z, ..node.order });
        }
        self
    }

    /// Orders the node among its siblings for the tab key, in place of its z.
    pub fn tab_order(self, order: i32) -> Self {
        self.scene.nodes[self.id].tab_order = Some(order);
        self
    }

    /// Says which input the node takes.
    pub fn sense(self, sense: Sense) -> Self {
        self.scene.nodes[self.id].sense = sense;
        self.scene.input.set_sensing(self.id, sense != Sense::NONE);
        self
    }

    /// Says how much of a scrolling node's content lies beyond each of its edges. The wheel or a swipe towards an edge
    /// with none goes on to the scrolling node round it. Until this is called, there is always more.
    pub fn scroll_room(self, room: crate::Insets) -> Self {
        self.scene.nodes[self.id].place.rare.get_or_insert_default().scroll_room = Some(room);
        self
    }

    /// Gives the node and all under it to one seat: only that seat's keys and pad reach it, and if it is modal it holds
    /// only that seat. With `None`, as at first, it is its parent's, or else everyone's.
    pub fn seat(self, seat: impl Into<Option<Seat>>) -> Self {
        let seat = seat.into();
        let node = &mut self.scene.nodes[self.id];
        self.scene.input.is_stale |= node.seat != seat;
        node.seat = seat;
        self
    }

    /// The eight numbers that the node's material reads as `in.a` and `in.b`.
    pub fn parameters(self, numbers: [f32; 8]) -> Self {
        if numbers.iter().all(|number| number.is_finite()) {
            let row = self.scene.parameters_row(self.id);
            self.scene.store.table.set(row, numbers.map(f32::to_bits));
        }
        self
    }

    /// Replaces what the node shows.
    pub fn content(self, content: impl Into<Content>) -> Result<Self> {
        let content = content.into();
        let node = &self.scene.nodes[self.id];
        if matches!(node.body, Body::Layer(_)) {
            return Err(Error::WrongKind { wanted: "one that shows content: it is a layer" });
        }
        if node.body.shows(&content) {
            return Ok(self);
        }
        if self.scene.nodes[self.id].body.recolor(&content) {
            return Ok(self.repainted());
        }
        let body = Body::new(content)?;
        let node = &mut self.scene.nodes[self.id];
        if body.draws() {
            self.scene.store.table.ensure(&mut node.row)?;
        }
        // A shape has no size of its own, so one in place of another lays nothing out.
        let keeps_size = matches!((&node.body, &body), (Body::Shape(_), Body::Shape(_)));
        if let Body::Pool(items) = &mut node.body {
            items.clear(&mut self.scene.store.table);
        }
        node.body = body;
        if !keeps_size {
            self.scene.mark_resized(self.id);
        }
        Ok(self.repainted())
    }

    /// Replaces a text node's string and drops its spans. The style stays.
    pub fn text(self, string: &str) -> Result<Self> {
        let Body::Text(label) = &mut self.scene.nodes[self.id].body else {
            return Err(Error::WrongKind { wanted: "a text" });
        };
        if label.text.string == string && label.text.spans.is_empty() {
            return Ok(self);
        }
        Text::check_length(string)?;
        string.clone_into(&mut label.text.string);
        label.text.spans.clear();
        label.shaped = None;
        self.scene.mark_resized(self.id);
        Ok(self.repainted())
    }

    fn repainted(self) -> Self {
        self.scene.mark_unpainted(self.id);
        self
    }

    /// Says whether the value is new.
    #[inline]
    fn assign<T: PartialEq>(&mut self, value: T, field: impl FnOnce(&mut Placement) -> &mut T) -> bool {
        let field = field(&mut self.scene.nodes[self.id].place);
        let differs = *field != value;
        *field = value;
        differs
    }

    /// Sets a field that no layout reads, if the value is `valid`.
    #[inline]
    fn moving<T: PartialEq>(mut self, valid: bool, value: T, field: impl FnOnce(&mut Placement) -> &mut T) -> Self {
        if valid && self.assign(value, field) {
            self.scene.mark_moved(self.id);
        }
        self
    }

    /// Sets a field that a layout reads, if the value is `valid`.
    #[inline]
    fn resizing<T: PartialEq>(mut self, valid: bool, value: T, field: impl FnOnce(&mut Placement) -> &mut T) -> Self {
        if valid && self.assign(value, field) {
            self.scene.mark_resized(self.id);
        }
        self
    }

    /// Sets a field that few nodes have, and that no layout reads.
    pub(super) fn rarely<T: PartialEq>(self, value: T, read: fn(&Rare) -> &T, write: fn(&mut Rare) -> &mut T) -> Self {
        let place = &mut self.scene.nodes[self.id].place;
        if *read(place.rare()) != value {
            *write(place.rare.get_or_insert_default()) = value;
            self.scene.mark_moved(self.id);
        }
        self
    }

    fn pinning(self, valid: bool, pin: Option<Pin>) -> Self {
        if valid && pin.is_some() && self.scene.nodes[self.id].place.pin.is_none() {
            self.scene.view.pinned.insert(self.id);
        }
        self.moving(valid, pin, |place| &mut place.pin)
    }
}

impl std::fmt::Debug for NodeMut<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("NodeMut").field(&self.id).finish()
    }
}
