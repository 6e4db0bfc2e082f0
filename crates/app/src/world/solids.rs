//! The convex solids that characters are made of. Each fits a cube of side 1, and stands along y.

use std::{collections::BTreeMap, f32::consts::TAU, sync::LazyLock};

use hitstop_core::{Vec2, Vec3};

#[derive(Clone, Copy)]
pub(crate) enum Solid {
    Block,
    /// A block that narrows upwards.
    Taper,
    Drum,
    Ball,
    Spike,
    /// Parallel edges, and then a point.
    Blade,
}

pub(super) const MOST_CORNERS: usize = 28;
pub(super) const MOST_FACES: usize = 23;

pub(super) struct Hull {
    pub(super) corners: Vec<Vec3>,
    /// Corners, anticlockwise from outside.
    pub(super) faces: Vec<Vec<usize>>,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) corners: [usize; 2],
    pub(super) faces: [usize; 2],
}

static HULLS: LazyLock<[Hull; 6]> = LazyLock::new(|| {
    let corner = std::f32::consts::FRAC_1_SQRT_2;
    [
        Hull::turned(4, 0.5, &[(corner, -0.5), (corner, 0.5)]),
        Hull::turned(4, 0.5, &[(corner, -0.5), (corner * 0.62, 0.5)]),
        Hull::turned(7, 0.5, &[(0.52, -0.5), (0.52, 0.5)]),
        Hull::turned(7, 0.5, &[(0.27, -0.5), (0.53, -0.18), (0.51, 0.22), (0.25, 0.5)]),
        Hull::turned(4, 0.0, &[(0.5, -0.5), (0.01, 0.5)]),
        Hull::turned(4, 0.0, &[(0.42, -0.5), (0.5, 0.27), (0.01, 0.5)]),
    ]
});

impl Solid {
    pub(super) fn hull(self) -> &'static Hull {
        &HULLS[self as usize]
    }
}

impl Hull {
    /// As on a lathe. Each ring is a radius and a height. `phase` turns it by a share of one side.
    fn turned(sides: usize, phase: f32, rings: &[(f32, f32)]) -> Self {
        let mut corners = Vec::new();
        for &(radius, height) in rings {
            for side in 0..sides {
                let around = Vec2::from_angle((side as f32 + phase) * TAU / sides as f32) * radius;
                corners.push(Vec3::new(around.y, height, around.x));
            }
        }
        let top = corners.len() - sides;
        let mut faces: Vec<Vec<usize>> = vec![(0..sides).rev().collect(), (top..corners.len()).collect()];
        for corner in 0..top {
            let next = corner - corner % sides + (corner + 1) % sides;
            faces.push(vec![corner, next, next + sides, corner + sides]);
        }
        debug_assert!(corners.len() <= MOST_CORNERS && faces.len() <= MOST_FACES);

        let mut faces_by_edge: BTreeMap<[usize; 2], Vec<usize>> = BTreeMap::new();
        for (index, face) in faces.iter().enumerate() {
            for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
                faces_by_edge.entry([from.min(to), from.max(to)]).or_default().push(index);
            }
        }
        let edges = faces_by_edge.into_iter().map(|(corners, faces)| Edge { corners, faces: [faces[0], faces[1]] });
        Self { corners, faces, edges: edges.collect() }
    }
}
