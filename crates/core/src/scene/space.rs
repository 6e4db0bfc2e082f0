//! The kinds of layer.

/// What a layer's positions are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Space {
    /// The canvas, within the safe area.
    Screen,
    /// The whole canvas, for flashes and backdrops.
    FullScreen,
    /// The world of a 2D camera. Under a 3D camera, pin each node with
    /// [`NodeMut::at_world`](crate::NodeMut::at_world) or [`NodeMut::on_ground`](crate::NodeMut::on_ground) instead.
    World,
}
