use glam::Vec2;
use lyon::{math::point, path::builder::WithSvg};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use crate::{Error, Result, error::within, limits};

/// An outline to fill or stroke in a [`Figure`](crate::Figure).
///
/// ```
/// use hitstop_core::Path;
/// let arrow = Path::from_svg("M0 0 L10 5 L0 10 Z")?;
/// let same = Path::builder().move_to([0.0, 0.0]).line_to([10.0, 5.0]).line_to([0.0, 10.0]).close().build()?;
/// # Ok::<(), hitstop_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Path(pub(crate) lyon::path::Path);

impl Path {
    /// Starts an empty path.
    pub fn builder() -> PathBuilder {
        PathBuilder { path: lyon::path::Path::svg_builder(), segments: 0, fault: Ok(()) }
    }

    /// A closed path through these corners.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        corners.into_iter().take(limits::PATH_SEGMENTS + 1).fold(Self::builder(), PathBuilder::line_to).close().build()
    }

    /// Reads the `d` attribute of an SVG path.
    pub fn from_svg(data: &str) -> Result<Self> {
        let at = |x: f64, y: f64| Vec2::new(x as f32, y as f32);
        let mut path = Self::builder();
        for segment in SimplifyingPathParser::from(data) {
            path = match segment.map_err(Error::path)? {
                SimplePathSegment::MoveTo { x, y } => path.move_to(at(x, y)),
                SimplePathSegment::LineTo { x, y } => path.line_to(at(x, y)),
                SimplePathSegment::Quadratic { x1, y1, x, y } => path.quadratic_to(at(x1, y1), at(x, y)),
                SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => path.cubic_to(at(x1, y1), at(x2, y2), at(x, y)),
                SimplePathSegment::ClosePath => path.close(),
            };
            path.fault.clone()?;
        }
        path.build()
    }
}

/// Collects the segments of a [`Path`]. A bad point is reported by [`build`](Self::build).
#[must_use]
pub struct PathBuilder {
    path: WithSvg<lyon::path::BuilderImpl>,
    segments: usize,
    fault: Result<()>,
}

impl PathBuilder {
    /// Lifts the pen and starts again at a point.
    pub fn move_to(self, to: impl Into<Vec2>) -> Self {
        self.segment([to.into()], |path, [to]| _ = path.move_to(to))
    }

    /// A straight line.
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        self.segment([to.into()], |path, [to]| _ = path.line_to(to))
    }

    /// A curve with one control point.
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.segment([control.into(), to.into()], |path, [control, to]| _ = path.quadratic_bezier_to(control, to))
    }

    /// A curve with two control points.
    pub fn cubic_to(self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        self.segment([first.into(), second.into(), to.into()], |path, [a, b, to]| _ = path.cubic_bezier_to(a, b, to))
    }

    /// A straight line back to where the pen was last put down.
    pub fn close(self) -> Self {
        self.segment([], |path, []| path.close())
    }

    /// The path, unless it is too long or a point is NaN or more than 100,000 units from the origin.
    pub fn build(self) -> Result<Path> {
        self.fault.map(|()| Path(self.path.build()))
    }

    fn segment<const N: usize>(
        mut self,
        points: [Vec2; N],
        add: impl FnOnce(&mut WithSvg<lyon::path::BuilderImpl>, [lyon::math::Point; N]),
    ) -> Self {
        self.segments += 1;
        self.fault = self.fault.and(within(self.segments, limits::PATH_SEGMENTS, "segments in a path"));
        if let Some(bad) = points.iter().find(|at| !at.abs().cmple(Vec2::splat(1e5)).all()) {
            self.fault = self.fault.and(Err(Error::path(format!("the point {bad} is out of range"))));
        }
        if self.fault.is_ok() {
            add(&mut self.path, points.map(|at| point(at.x, at.y)));
        }
        self
    }
}

impl std::fmt::Debug for PathBuilder {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("PathBuilder").finish_non_exhaustive()
    }
}
