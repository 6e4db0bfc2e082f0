//! The viewport, the canvas and the camera, and going between their units.

use glam::{Mat2, Mat3, Vec2, Vec3};

use super::{Body, NodeId, Scene};
use crate::{
    Camera, Canvas, Error, Result, Viewport,
    geometry::length,
    projector::{DepthOrder, Lens, Projector},
    viewport::Screen,
};

/// Where a marker for a point of the world goes. See [`Scene::edge`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// On the canvas.
    pub at: Vec2,
    /// The way to turn to see the point, as a unit vector on the canvas. `None` while it is in view.
    pub direction: Option<Vec2>,
    /// In world units: from the eye, or with no perspective from the ground in the middle of the screen.
    pub distance: f32,
}

impl Scene {
    /// Sets where the scene is drawn. [`Renderer::prepare`](crate::Renderer::prepare) does this too. An empty viewport
    /// leaves the layout as it was.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        if !viewport.is_empty() && self.view.viewport != viewport {
            self.view.viewport = viewport;
            self.fit_screen();
        }
    }

    /// Sets how units map to pixels.
    pub fn set_canvas(&mut self, canvas: Canvas) {
        self.view.canvas = canvas;
        self.fit_screen();
    }

    /// The whole viewport, in canvas units.
    pub fn canvas_size(&self) -> Vec2 {
        self.view.screen.pixels / self.view.screen.scale
    }

    /// The whole viewport, in units of a flat world at a zoom of 1. It is the canvas's size before any UI scale.
    pub fn world_size(&self) -> Vec2 {
        self.view.screen.pixels / self.view.screen.world_scale
    }

    /// Device pixels in one canvas unit.
    pub fn canvas_scale(&self) -> f32 {
        self.view.screen.scale
    }

    /// A point of the canvas, in device pixels of the target.
    pub fn to_pixels(&self, at: impl Into<Vec2>) -> Vec2 {
        at.into() * self.view.screen.scale + self.view.viewport.origin.unwrap_or_default().as_vec2()
    }

    /// Sets the camera that world layers and pinned nodes follow. With none, the world is the
    /// [design](Canvas::design) of the canvas, in the middle of the viewport. A camera that holds NaN is ignored.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        if camera.is_none_or(Camera::is_finite) {
            self.view.camera = camera;
            self.aim();
        }
    }

    /// The camera that was last set.
    pub fn camera(&self) -> Option<Camera> {
        self.view.camera
    }

    /// Where a world point is on the canvas, or `None` if it is behind the camera.
    pub fn project(&self, point: impl Into<Vec3>) -> Option<Vec2> {
        let at = self.view.projector.pixel(point.into())? / self.view.screen.scale;
        if at.is_finite() { Some(at) } else { None }
    }

    /// The point of the ground that is seen at a point of the canvas, such as the [`pointer`](Self::pointer), or `None`
    /// above the horizon. The [ground](Camera::ground) passes through the world's origin.
    pub fn unproject(&self, at: impl Into<Vec2>) -> Option<Vec3> {
        self.view.projector.ground_at(at.into() * self.view.screen.scale)
    }

    /// The direction on the canvas from one world point to another, even one behind the camera, as a unit vector. From
    /// a point that is not in view, as in first person, straight ahead along the ground is up, as on a map.
    pub fn bearing(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Option<Vec2> {
        self.view.projector.bearing(from.into(), to.into(), self.view.screen.pixels).try_normalize()
    }

    /// Whether things that are further from the camera look smaller.
    pub fn has_perspective(&self) -> bool {
        self.view.projector.lens == Lens::Perspective
    }

    /// How far ahead of the camera a point is, in world units along its line of sight. Behind it, that is negative. With
    /// no perspective it counts from the near plane. A [flat](Camera::flat) camera gives `None`.
    pub fn depth(&self, point: impl Into<Vec3>) -> Option<f32> {
        self.view.projector.depth(point.into()).filter(|depth| depth.is_finite())
    }

    /// Where a marker for a point goes so as to stay `margin` inside the safe area. For one that is off screen or behind
    /// the camera, that is on the side to which the camera would turn. For one straight behind, it is at the bottom,
    /// unless it is more overhead than behind.
    pub fn edge(&self, point: impl Into<Vec3>, margin: f32) -> Option<Edge> {
        let point = Some(point.into()).filter(|point| point.is_finite())?;
        let (pixel, direction) = self.view.projector.edge(point, self.view.screen.room_inside(length(margin)));
        let distance = self.view.projector.viewpoint().map_or(0.0, |viewpoint| viewpoint.distance(point));
        Some(Edge { at: pixel / self.view.screen.scale, direction, distance })
    }

    /// Has the host's depth buffer hide a layer's nodes that are pinned to the world. Nothing is written to it. Standard
    /// and reversed depth both work, as the [camera](Camera::reversed_depth) has it.
    ///
    /// It does nothing under a flat camera, or unless the [target](crate::TargetDesc::depth) has depth.
    pub fn set_depth_test(&mut self, layer: NodeId, is_on: bool) -> Result<()> {
        if !matches!(self.find(layer)?.body, Body::Layer(_)) {
            return Err(Error::WrongKind { wanted: "a layer" });
        }
        self.plan.is_stale |= self.nodes[layer].place.rare().tests_depth != is_on;
        self.edit(layer)?.rarely(is_on, |rare| &rare.tests_depth, |rare| &mut rare.tests_depth);
        Ok(())
    }

    /// How a layer tests depth, if it does.
    pub(super) fn depth_test(&self, layer: NodeId) -> Option<DepthOrder> {
        self.view.projector.depth_order.filter(|_| self.nodes[layer].place.rare().tests_depth)
    }

    pub(crate) fn projector(&self) -> &Projector {
        &self.view.projector
    }

    /// The exact projection of the level ground through a point. It takes (right, down, 1), in world units from there,
    /// to a point of the canvas times w, and w. Behind the camera, w is not positive.
    pub fn ground_projection(&self, point: impl Into<Vec3>) -> Mat3 {
        let projector = &self.view.projector;
        Mat3::from_scale(Vec2::splat(self.view.screen.scale.recip())) * projector.plane(point.into(), projector.ground)
    }

    /// About how many canvas units one world unit of the ground covers at a point, if the point is in view.
    pub fn ground_scale(&self, point: impl Into<Vec3>) -> Option<f32> {
        let axes = self.ground_axes(point)?;
        let scale = axes.x_axis.length().max(axes.y_axis.length());
        if scale.is_normal() { Some(scale) } else { None }
    }

    /// What one world unit right and one down along the ground become on the canvas at a point, if it is in view.
    pub fn ground_axes(&self, point: impl Into<Vec3>) -> Option<Mat2> {
        let point = point.into();
        // A point behind the camera has no pixel, and so no axes.
        self.view.projector.pixel(point)?;
        Some(self.view.projector.ground_axes(point) / self.view.screen.scale)
    }

    /// Follows a change of the viewport or the canvas.
    fn fit_screen(&mut self) {
        let screen = Screen::new(self.view.viewport, self.view.canvas);
        let old = std::mem::replace(&mut self.view.screen, screen);
        // The viewport may only have moved.
        self.map_pointers(old.scale);
        if screen == old {
            return;
        }
        self.plan.is_stale = true;
        self.aim();
        if screen.grid != old.grid {
            // No scale is zero, so each node is painted again.
            for (_, node) in self.nodes.iter_mut() {
                node.detail = 0.0;
            }
        }
        let layers: Vec<NodeId> = self.layers().collect();
        for layer in layers {
            self.mark_moved(layer);
        }
    }

    /// Follows a change of the screen or the camera.
    fn aim(&mut self) {
        let projector = Projector::new(self.view.camera, &self.view.screen);
        if projector == self.view.projector {
            return;
        }
        if std::mem::replace(&mut self.view.projector, projector).depth_order != projector.depth_order {
            let testing: Vec<NodeId> =
                self.layers().filter(|&layer| self.nodes[layer].place.rare().tests_depth).collect();
            for layer in testing {
                self.plan.is_stale = true;
                self.mark_moved(layer);
            }
        }
        let pinned = std::mem::take(&mut self.view.pinned);
        for &id in &pinned {
            self.mark_moved(id);
        }
        self.view.pinned = pinned;
    }
}
