//! The viewport, the canvas and the camera, and going between their units.

use glam::{Mat2, Vec2, Vec3};

use super::{NodeId, Scene};
use crate::{Camera, Canvas, Viewport, camera::Projector, viewport::Screen};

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
    /// a point that is not in view, as in first person, straight ahead is up.
    pub fn bearing(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Option<Vec2> {
        self.view.projector.bearing(from.into(), to.into(), self.view.screen.pixels * 0.5).try_normalize()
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
        if screen == self.view.screen {
            return;
        }
        self.view.screen = screen;
        self.plan.is_stale = true;
        self.aim();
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
        self.view.projector = projector;
        let pinned = std::mem::take(&mut self.view.pinned);
        for &id in &pinned {
            self.mark_moved(id);
        }
        self.view.pinned = pinned;
    }
}
