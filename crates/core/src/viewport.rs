use glam::{UVec2, Vec2};

use crate::{
    Result,
    error::within,
    geometry::{Insets, Rect, clamp_or},
};

/// The part of the target that a scene is drawn into, in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub(crate) size: UVec2,
    pub(crate) origin: Option<UVec2>,
    pub(crate) scale_factor: f32,
    safe_area: Insets,
}

impl Viewport {
    /// A whole target of this size. With a side of zero, nothing is drawn.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: UVec2::new(width, height), origin: None, scale_factor: 1.0, safe_area: Insets::default() }
    }

    /// Places the viewport inside a larger target, as in split screen. Rendering then sets the pass's viewport.
    #[must_use]
    pub fn origin(self, left: u32, top: u32) -> Self {
        Self { origin: Some(UVec2::new(left, top)), ..self }
    }

    /// The window's scale factor, clamped to 0.25–16. A [`Canvas::design`] ignores it and follows the size.
    #[must_use]
    pub fn scale_factor(self, factor: f32) -> Self {
        Self { scale_factor: clamp_or(factor, 0.25, 16.0, 1.0), ..self }
    }

    /// Keeps [`Space::Screen`](crate::Space::Screen) layers this many pixels clear of the edges.
    #[must_use]
    pub fn safe_area(self, insets: impl Into<Insets>) -> Self {
        Self { safe_area: insets.into(), ..self }
    }

    /// Width and height.
    pub fn size(self) -> [u32; 2] {
        self.size.to_array()
    }

    /// Refuses one that reaches past the largest target that the device can have.
    pub(crate) fn check(self, device: &wgpu::Device) -> Result<()> {
        let Some(origin) = self.origin else { return Ok(()) };
        let largest = device.limits().max_texture_dimension_2d as usize;
        within(self.size.max_element() as usize, largest, "pixels along a side of the viewport")?;
        // wgpu lets a viewport hang over the edge by almost as much again.
        let far_edge = origin.saturating_add(self.size).max_element() as usize;
        within(far_edge, largest * 2 - 1, "pixels from the target's corner to the viewport's far edge")
    }

    pub(crate) fn is_empty(self) -> bool {
        self.size.min_element() == 0
    }
}

/// How canvas units map to device pixels. By default a unit is one logical pixel.
///
/// ```
/// use hitstop_core::{Canvas, Scene, Viewport};
/// let mut scene = Scene::new();
/// scene.set_canvas(Canvas::design(1280.0, 720.0));
/// scene.set_viewport(Viewport::new(3440, 1440));
/// assert_eq!(scene.canvas_size().to_array(), [1720.0, 720.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    design: Option<Vec2>,
    ui_scale: f32,
    /// Units along a side of one pixel of art, or 0.
    pixel: f32,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { design: None, ui_scale: 1.0, pixel: 0.0 }
    }
}

impl Canvas {
    /// A canvas that scales with the window's height and is as wide as the window allows. In a window narrower than
    /// three quarters of the design, it scales with the width.
    pub fn design(width: f32, height: f32) -> Self {
        let side = |value| clamp_or(value, 16.0, 16384.0, 720.0);
        Self { design: Some(Vec2::new(side(width), side(height))), ..Self::default() }
    }

    /// Enlarges the UI, but not the world, by a factor clamped to 0.25–4.
    #[must_use]
    pub fn ui_scale(self, factor: f32) -> Self {
        Self { ui_scale: clamp_or(factor, 0.25, 4.0, 1.0), ..self }
    }

    /// Draws the whole scene as pixel art, with pixels of this many units, up to 64. Zero turns that off.
    ///
    /// The canvas is scaled so that each is a whole number of device pixels. Every edge is then hard and on that grid,
    /// all text is display text, and its outlines are square. The world keeps its scale.
    #[must_use]
    pub fn pixel_art(self, units: f32) -> Self {
        Self { pixel: if units > 0.0 { units.clamp(0.25, 64.0) } else { 0.0 }, ..self }
    }
}

/// A canvas fitted to a viewport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    pub(crate) pixels: Vec2,
    /// Pixels in a canvas unit.
    pub(crate) scale: f32,
    /// Device pixels along a side of one pixel of art, or 0.
    pub(crate) grid: f32,
    /// Pixels in a unit of a flat world, before zoom.
    pub(crate) world_scale: f32,
    /// The world point in the middle of the screen when there is no camera.
    pub(crate) world_center: Vec2,
    /// In pixels.
    pub(crate) safe: Rect,
}

impl Screen {
    /// The safe area, less a margin in canvas units. It never turns inside out.
    pub(crate) fn room_inside(&self, margin: f32) -> Rect {
        self.safe.grown(-(margin * self.scale).min(self.safe.size().min_element() * 0.5))
    }

    pub(crate) fn new(viewport: Viewport, canvas: Canvas) -> Self {
        let pixels = viewport.size.max(UVec2::ONE).as_vec2();
        let (world_scale, world_center) = match canvas.design {
            Some(design) => ((pixels.y / design.y).min(pixels.x / (design.x * 0.75)), design * 0.5),
            None => (viewport.scale_factor, pixels * 0.5 / viewport.scale_factor),
        };
        let min = viewport.safe_area.near.min(pixels);
        let safe = Rect { min, max: (pixels - viewport.safe_area.far).max(min) };
        let mut scale = world_scale * canvas.ui_scale;
        let mut grid = 0.0;
        if canvas.pixel > 0.0 {
            grid = (scale * canvas.pixel + 1e-3).floor().max(1.0);
            scale = grid / canvas.pixel;
        }
        Self { pixels, scale, grid, world_scale, world_center, safe }
    }
}
