use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use glam::Vec2;
use lyon::tessellation as tess;

use super::{
    mesh::{self, Facet},
    thinness::Thinness,
};
use crate::{
    Fill, Path, Rect, Result,
    geometry::{clamp_or, length},
};

/// Vector art: paths filled and stroked in order, tessellated once, and stretched over the node. Clones are cheap.
///
/// A part that is thinner than a pixel is faint in proportion.
///
/// ```
/// use hitstop_core::{Color, Figure, Path, Stroke};
/// let bolt = Path::from_svg("M13 2 4 14h7l-1 8 9-12h-7z")?;
/// let icon = Figure::new([24.0, 24.0]).fill(&bolt, Color::hex(0xFFD700))?.stroke(&bolt, Stroke::new(1.0), Color::BLACK)?;
/// # Ok::<(), hitstop_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) size: Vec2,
    pub(crate) layers: Arc<Vec<Layer>>,
    /// Round all of its triangles.
    pub(crate) ink: Rect,
    /// Differs between figures that differ.
    pub(crate) id: u64,
}

/// One fill or stroke.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) fill: Fill,
    pub(crate) facets: Vec<Facet>,
    pub(crate) thinness: Thinness,
}

/// Which parts of a path that crosses itself are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// Wherever the path winds round.
    #[default]
    NonZero,
    /// Wherever it winds round an odd number of times.
    EvenOdd,
}

/// How a stroke turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// To a point.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// Cut flat.
    Bevel,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Flat, half a width past the end point.
    Square,
}

/// The pen that strokes a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    width: f32,
    join: Join,
    cap: Cap,
}

impl Stroke {
    /// A pen this wide, up to 10,000 units.
    pub fn new(width: f32) -> Self {
        Self { width: length(width).min(1e4), join: Join::default(), cap: Cap::default() }
    }

    /// Sets how it turns corners.
    #[must_use]
    pub fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets how it ends.
    #[must_use]
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }
}

impl Figure {
    /// An empty figure whose paths are drawn on a sheet of this size, like an SVG's view box.
    pub fn new(size: impl Into<Vec2>) -> Self {
        Self {
            size: size.into().map(|side| clamp_or(side, 1e-3, 1e5, 1.0)),
            layers: Arc::default(),
            ink: Rect { min: Vec2::MAX, max: Vec2::MIN },
            id: 0,
        }
    }

    /// Fills a path by the non-zero rule. A gradient spans the whole sheet. A path that crosses itself tens of
    /// thousands of times is refused.
    pub fn fill(self, path: &Path, fill: impl Into<Fill>) -> Result<Self> {
        self.fill_by(path, FillRule::NonZero, fill)
    }

    /// Fills a path by a chosen rule.
    pub fn fill_by(self, path: &Path, rule: FillRule, fill: impl Into<Fill>) -> Result<Self> {
        let rule = match rule {
            FillRule::NonZero => tess::FillRule::NonZero,
            FillRule::EvenOdd => tess::FillRule::EvenOdd,
        };
        let facets = mesh::fill(&path.0, rule, self.tolerance(path, 0.0))?;
        Ok(self.with(fill.into(), facets))
    }

    /// Strokes a path. Where a translucent stroke crosses itself it is no darker, unless it does so many thousands of
    /// times.
    pub fn stroke(self, path: &Path, pen: Stroke, fill: impl Into<Fill>) -> Result<Self> {
        let join = match pen.join {
            Join::Miter => tess::LineJoin::Miter,
            Join::Round => tess::LineJoin::Round,
            Join::Bevel => tess::LineJoin::Bevel,
        };
        let cap = match pen.cap {
            Cap::Butt => tess::LineCap::Butt,
            Cap::Round => tess::LineCap::Round,
            Cap::Square => tess::LineCap::Square,
        };
        let options = tess::StrokeOptions::tolerance(self.tolerance(path, pen.width)).with_line_width(pen.width);
        let facets = mesh::stroke(&path.0, &options.with_line_join(join).with_line_cap(cap))?;
        Ok(self.with(fill.into(), facets))
    }

    /// The size of the sheet.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Curves stay within half a pixel until the figure is 400 pixels across.
    fn tolerance(&self, path: &Path, pen_width: f32) -> f32 {
        let reach = lyon::algorithms::aabb::fast_bounding_box(&path.0).size();
        self.size.max_element().max(reach.width).max(reach.height).max(pen_width) / 800.0
    }

    fn with(mut self, fill: Fill, facets: Vec<Facet>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        for corner in facets.iter().flat_map(|facet| facet.corners) {
            self.ink = Rect { min: self.ink.min.min(corner), max: self.ink.max.max(corner) };
        }
        let thinness = Thinness::of(&facets);
        Arc::make_mut(&mut self.layers).push(Layer { fill, facets, thinness });
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), ..self }
    }

    /// Whether its triangles would show too much ink when it is this many pixels across and down.
    pub(crate) fn is_too_fine_for(&self, pixels: Vec2) -> bool {
        let scale = (pixels / self.size).min_element();
        self.layers.iter().any(|layer| scale < layer.thinness.least_scale)
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layers, &other.layers)
    }
}
