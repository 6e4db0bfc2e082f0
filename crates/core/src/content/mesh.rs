//! Turns paths into triangles with a fringe round the outside, which antialiases them without MSAA.

use glam::Vec2;
use lyon::{
    math::point,
    path::{Path, Polygon, iterator::PathIterator},
    tessellation::{
        BuffersBuilder, FillOptions, FillRule, FillTessellator, FillVertex, Orientation, StrokeOptions,
        StrokeTessellator, StrokeVertex, VertexBuffers,
    },
};
use rustc_hash::FxHashSet;

use super::sweep::{self, Sweep};
use crate::{Error, Result, error::within, limits, paint::instance::MITER_LIMIT};

/// A solid triangle, whose last corner is repeated, or a strip of fringe along one edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub(crate) corners: [Vec2; 4],
    /// Which way is out at each corner, long enough to move both of its edges by one.
    pub(crate) normals: [Vec2; 4],
    pub(crate) fringe: bool,
}

type Mesh = VertexBuffers<Vec2, u32>;

/// The edges that a sweep may look at. A stroke has another way to be drawn, so it gives up sooner.
const MOST_WORK_FOR_A_FILL: u64 = 60_000_000;
const MOST_WORK_FOR_A_STROKE: u64 = 15_000_000;

pub(super) fn fill(path: &Path, rule: FillRule, tolerance: f32) -> Result<Vec<Facet>> {
    let sweep = sweep::cheapest(path, tolerance, MOST_WORK_FOR_A_FILL)
        .ok_or_else(|| Error::path("it crosses itself too often to be filled; split it or simplify it"))?;
    fill_swept(path, sweep, FillOptions::tolerance(tolerance).with_fill_rule(rule))
}

/// A stroke's triangles overlap at joins and crossings, so they are filled again as one shape, unless they are too
/// tangled for that.
pub(super) fn stroke(path: &Path, options: &StrokeOptions) -> Result<Vec<Facet>> {
    let mut mesh = Mesh::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: StrokeVertex| vertex.position().to_array().into());
    StrokeTessellator::new().tessellate_path(path, options, &mut output).map_err(Error::path)?;

    let mut union = Path::builder();
    for triangle in mesh.indices.chunks_exact_mut(3) {
        let corners = |triangle: &[u32]| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
        let [a, b, c] = corners(triangle);
        let area = (b - a).perp_dot(c - a);
        if area < 0.0 {
            triangle.swap(1, 2);
        }
        if area.is_normal() {
            let points = corners(triangle).map(|corner| point(corner.x, corner.y));
            union.add_polygon(Polygon { points: &points, closed: true });
        }
    }
    let (union, tolerance) = (union.build(), options.tolerance * 0.01);
    match sweep::cheapest(&union, tolerance, MOST_WORK_FOR_A_STROKE) {
        Some(sweep) => fill_swept(&union, sweep, FillOptions::tolerance(tolerance).with_fill_rule(FillRule::NonZero)),
        None => facets(&mesh),
    }
}

fn fill_swept(path: &Path, sweep: Sweep, options: FillOptions) -> Result<Vec<Facet>> {
    let mut mesh = Mesh::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex| vertex.position().to_array().into());
    // lyon joins edges that are within its tolerance of each other. That loses hairlines, and in a dense path takes seconds.
    let orientation = if sweep == Sweep::Across { Orientation::Horizontal } else { Orientation::Vertical };
    let exact = options.with_sweep_orientation(orientation).with_tolerance(options.tolerance * 0.001);
    FillTessellator::new()
        .tessellate(path.iter().flattened(options.tolerance), &exact, &mut output)
        .map_err(Error::path)?;
    facets(&mesh)
}

fn facets(mesh: &Mesh) -> Result<Vec<Facet>> {
    within(mesh.indices.len() / 3, limits::INSTANCES, "triangles in a path")?;
    Ok(with_fringe(mesh))
}

fn with_fringe(mesh: &Mesh) -> Vec<Facet> {
    let at = |index: u32| mesh.vertices[index as usize];
    let triangles = || mesh.indices.chunks_exact(3).map(|corners| [corners[0], corners[1], corners[2]]);
    let edges = || triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);

    // Every triangle winds alike, so an edge with no twin running the other way is on the outline.
    let all: FxHashSet<(u32, u32)> = edges().collect();
    let outline: Vec<(u32, u32)> = edges().filter(|&(from, to)| !all.contains(&(to, from))).collect();
    let winding = triangles().map(|[a, b, c]| (at(b) - at(a)).perp_dot(at(c) - at(a))).sum::<f32>().signum();
    let outward = |from: u32, to: u32| (at(from) - at(to)).perp().normalize_or_zero() * winding;

    let mut sums = vec![(Vec2::ZERO, 0u32); mesh.vertices.len()];
    for &(from, to) in &outline {
        for end in [from, to] {
            sums[end as usize].0 += outward(from, to);
            sums[end as usize].1 += 1;
        }
    }
    let miter = |index: u32| match sums[index as usize] {
        (sum, 2) => Some((sum * 2.0 / sum.length_squared().max(1e-6)).clamp_length_max(MITER_LIMIT * 0.5)),
        _ => None,
    };
    let inner = |index| miter(index).unwrap_or_default();

    let solid = triangles().map(|[a, b, c]| Facet {
        corners: [a, b, c, c].map(at),
        normals: [a, b, c, c].map(inner),
        fringe: false,
    });
    let fringe = outline.iter().map(|&(from, to)| {
        let outer = |index| miter(index).unwrap_or(outward(from, to));
        let normals = [inner(from), inner(to), outer(from), outer(to)];
        Facet { corners: [from, to, from, to].map(at), normals, fringe: true }
    });
    solid.chain(fringe).collect()
}
