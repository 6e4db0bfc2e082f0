use glam::Vec2;

/// Points on a box, as fractions of its size, for anchors and pivots.
pub mod anchor {
    use glam::Vec2;

    /// The top left corner.
    pub const TOP_LEFT: Vec2 = Vec2::new(0.0, 0.0);
    /// The middle of the top edge.
    pub const TOP: Vec2 = Vec2::new(0.5, 0.0);
    /// The top right corner.
    pub const TOP_RIGHT: Vec2 = Vec2::new(1.0, 0.0);
    /// The middle of the left edge.
    pub const LEFT: Vec2 = Vec2::new(0.0, 0.5);
    /// The centre.
    pub const CENTER: Vec2 = Vec2::new(0.5, 0.5);
    /// The middle of the right edge.
    pub const RIGHT: Vec2 = Vec2::new(1.0, 0.5);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Vec2 = Vec2::new(0.0, 1.0);
    /// The middle of the bottom edge.
    pub const BOTTOM: Vec2 = Vec2::new(0.5, 1.0);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Vec2 = Vec2::new(1.0, 1.0);
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    pub(crate) const EVERYTHING: Self = Self { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };

    /// A rectangle from its top left corner and its size.
    #[inline]
    pub fn new(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// A rectangle of this size round the origin.
    #[inline]
    pub fn centered(size: impl Into<Vec2>) -> Self {
        let half = size.into() * 0.5;
        Self { min: -half, max: half }
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The point at these fractions of the size, such as an [`anchor`].
    #[inline]
    pub fn at(self, fractions: impl Into<Vec2>) -> Vec2 {
        self.min + self.size() * fractions.into()
    }

    /// Whether the point is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// The rectangle with every edge moved out by `margin`.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The rectangle moved by `offset`.
    #[inline]
    #[must_use]
    pub fn moved(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Whether the two share more than an edge.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The rectangle round both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// False for an empty, inverted or non-finite rectangle.
    #[inline]
    pub(crate) fn has_area(self) -> bool {
        let size = self.size();
        size.cmpgt(Vec2::ZERO).all() && size.is_finite()
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(nothing, |rect, point| Self { min: rect.min.min(point), max: rect.max.max(point) })
    }

    #[inline]
    pub(crate) fn edges(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }
}

/// Distances in from the four edges of a box. Negative and non-finite ones count as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Insets {
    pub(crate) near: Vec2,
    pub(crate) far: Vec2,
}

impl Insets {
    /// Insets from each edge.
    pub fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { near: Vec2::new(length(left), length(top)), far: Vec2::new(length(right), length(bottom)) }
    }
}

/// The same on every side.
impl From<f32> for Insets {
    fn from(all: f32) -> Self {
        Self::new(all, all, all, all)
    }
}

/// At the sides, then above and below.
impl From<[f32; 2]> for Insets {
    fn from([across, down]: [f32; 2]) -> Self {
        Self::new(across, down, across, down)
    }
}

/// Makes a caller's number safe to use as a length: NaN and negatives give zero.
#[inline]
pub(crate) fn length(value: f32) -> f32 {
    if value > 0.0 { value.min(1e7) } else { 0.0 }
}

/// `value` clamped to a range, or `fallback` for NaN.
#[inline]
pub(crate) fn clamp_or(value: f32, low: f32, high: f32, fallback: f32) -> f32 {
    if value.is_nan() { fallback } else { value.clamp(low, high) }
}

/// How far something that leans by this angle moves sideways for each unit up, as finely as an instance holds it.
pub(crate) fn slope(radians: f32) -> f32 {
    use crate::paint::instance::SLANT_STEPS;
    let most = std::f32::consts::FRAC_PI_3;
    (clamp_or(radians, -most, most, 0.0).tan() * SLANT_STEPS).round() / SLANT_STEPS
}
