//! How fine a path's parts are. A mesh is antialiased by moving its outline half a pixel inwards, so a part that is
//! thinner than a pixel turns inside out, and shows too much ink.

use glam::Vec2;

use super::Facet;

/// The ink that may be gained along an outline, in pixels of width.
const TOLERATED: f32 = 0.01;
/// Scales are tried from where the path is this many pixels thick on average, down by steps of √2.
const THICKEST_TRIED: f32 = 256.0;
const STEPS: usize = 16;

/// In units of the figure's sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thinness {
    /// With fewer pixels in a unit than this, the mesh is visibly wrong.
    pub(crate) least_scale: f32,
    /// Of a strip with the same area and outline.
    pub(crate) mean_width: f32,
}

impl Thinness {
    pub(super) fn of(facets: &[Facet]) -> Self {
        let fringes = facets.iter().filter(|facet| facet.fringe);
        let outline: f32 = fringes.map(|facet| facet.corners[0].distance(facet.corners[1])).sum();
        let solid = || facets.iter().filter(|facet| !facet.fringe);
        let area: f32 = solid().map(|facet| area_inset(facet, 0.0)).sum();
        let mean_width = 2.0 * area.abs() / outline;
        if !mean_width.is_normal() {
            return Self { least_scale: 0.0, mean_width: 0.0 };
        }

        let mut least_scale = THICKEST_TRIED / mean_width;
        for _ in 0..STEPS {
            let scale = least_scale * std::f32::consts::FRAC_1_SQRT_2;
            let folded: f32 = solid().map(|facet| (-area_inset(facet, 0.5 / scale) * area.signum()).max(0.0)).sum();
            if folded * scale > outline * TOLERATED {
                break;
            }
            least_scale = scale;
        }
        Self { least_scale, mean_width }
    }
}

/// The signed area of a triangle whose corners have moved in with the outline.
fn area_inset(facet: &Facet, by: f32) -> f32 {
    let [a, b, c]: [Vec2; 3] = std::array::from_fn(|corner| facet.corners[corner] - facet.normals[corner] * by);
    (b - a).perp_dot(c - a) * 0.5
}
