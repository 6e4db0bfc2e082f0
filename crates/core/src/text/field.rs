//! Multi-channel distance fields, from unhinted outlines.

use std::sync::{Arc, Weak};

use glam::{FloatExt, UVec2, Vec2};
use glyphux::{GeneratorConfig, Projection, Range, Transform};

use super::{distance::Border, outline::Outline};
use crate::{
    paint::instance::{FIELD_NARROW, FIELD_WIDE},
    share_out,
    store::atlas::{Entry, Hold, Texels},
};

/// Texels in one em.
pub(super) const EM: f32 = 48.0;
/// For a glyph with hairlines, which fall between the texels of the usual field.
pub(super) const FINE_EM: f32 = 96.0;
/// In ems: how far effects can go in such a field. With more, a glyph keeps the usual one.
pub(super) const FINE_REACH: f32 = (FIELD_WIDE - 1.0) / FINE_EM;
/// In smaller text a hairline is too faint to be worth the time.
pub(super) const LEAST_FINE_SIZE: f32 = 28.0;
/// Only a damaged font has a glyph of more texels than this.
const LARGEST_GLYPH: f32 = 16.0 * EM;

/// The outer texels of a field, which are filled from a grid of every `FAR_STEP`th.
const FAR_BAND: u32 = (FIELD_WIDE - FIELD_NARROW) as u32;
const FAR_STEP: u32 = 3;

const FIELDS_FOR_A_THREAD: usize = 8;

/// A field as yet without bytes, so that it can have a place in the atlas before it is generated. The ink's top left lies
/// exactly [`FIELD_WIDE`] texels in.
pub(super) fn texels_for(outline: &Outline) -> Texels {
    let ink = outline.ink;
    if !ink.has_area() {
        Texels::default()
    } else if ink.size().max_element() > LARGEST_GLYPH {
        Texels::damaged()
    } else {
        let size = (ink.size() + 2.0 * FIELD_WIDE).ceil().as_uvec2();
        let has_hairlines = ink.size().max_element() * FINE_EM / EM <= LARGEST_GLYPH && outline.has_hairlines();
        Texels { size, ink, has_hairlines, ..Texels::default() }
    }
}

/// Atlas entries whose fields are still to be generated.
#[derive(Default)]
pub(crate) struct PendingFields(Vec<(Weak<Entry>, Outline)>);

impl PendingFields {
    pub(super) fn push(&mut self, entry: &Hold, outline: Outline) {
        self.0.push((Arc::downgrade(entry), outline));
    }

    /// Generates them all. Many at once, as at the start, are shared among threads.
    #[inline]
    pub(crate) fn generate(&mut self) {
        if self.0.is_empty() {
            return;
        }
        share_out(std::mem::take(&mut self.0).into_iter(), FIELDS_FOR_A_THREAD, |(entry, outline)| {
            if let Some(entry) = entry.upgrade() {
                _ = entry.texels.bytes.set(generate(outline, entry.texels.size));
            }
        });
    }
}

fn generate(outline: Outline, size: UVec2) -> Vec<u8> {
    let corner = outline.ink.min;
    let mut shape = outline.into_border();
    if shape.contours.is_empty() {
        return vec![0; size.element_product() as usize * 4];
    }
    glyphux::edge_coloring_simple(&mut shape, glyphux::DEFAULT_ANGLE_THRESHOLD, 0);
    let border = Border::new(&shape);

    // Corners matter only near the letter. Further out the distance is smooth, and a coarse grid is much quicker.
    let (near_size, far_size) = (size - 2 * FAR_BAND, size / FAR_STEP + 1);
    let mut near = border.field(corner - FIELD_NARROW, near_size, 1.0);
    let far = border.field(corner - FIELD_WIDE, far_size, FAR_STEP as f32);
    // Overlaps are resolved already.
    let config = GeneratorConfig { overlap_support: false, ..GeneratorConfig::default().with_threads(1) };
    glyphux::msdf_error_correction(&mut near, &shape, &window(corner - FIELD_NARROW, near_size), &config);

    let between = |texel: u32, cells: u32| {
        let at = ((texel as f32 + 0.5) / FAR_STEP as f32 - 0.5).clamp(0.0, cells as f32 - 1.001);
        (at as u32, at - (at as u32) as f32)
    };
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    let wide = |distance: f32| byte((distance - 0.5) * FIELD_NARROW / FIELD_WIDE + 0.5);
    let columns: Vec<_> = (0..size.x).map(|x| between(x, far_size.x)).collect();
    let (mut texels, mut line) = (Vec::with_capacity(size.element_product() as usize), Vec::new());
    for y in 0..size.y {
        let (above, down) = between(y, far_size.y);
        line.clear();
        line.extend((0..far_size.x).map(|x| far.pixel(x, above)[3].lerp(far.pixel(x, above + 1)[3], down)));
        let far_at = |&(x, along): &(u32, f32)| [0, 0, 0, wide(line[x as usize].lerp(line[x as usize + 1], along))];
        let Some(y) = y.checked_sub(FAR_BAND).filter(|y| *y < near_size.y) else {
            texels.extend(columns.iter().map(far_at));
            continue;
        };
        let near_at = |x| near.pixel(x, y);
        texels.extend(columns[..FAR_BAND as usize].iter().map(far_at));
        texels.extend((0..near_size.x).map(near_at).map(|at| [byte(at[0]), byte(at[1]), byte(at[2]), wide(at[3])]));
        texels.extend(columns[(FAR_BAND + near_size.x) as usize..].iter().map(far_at));
    }
    texels.into_flattened()
}

/// Where a field with this top left lies, as glyphux sees it: with y up.
pub(super) fn window(corner: Vec2, size: UVec2) -> Transform {
    let shift = glyphux::Vec2::new(f64::from(-corner.x), f64::from(size.y) + f64::from(corner.y));
    Transform::new(Projection::uniform(1.0, shift), Range::symmetric(f64::from(2.0 * FIELD_NARROW)))
}
