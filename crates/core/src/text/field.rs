//! Multi-channel distance fields, from unhinted outlines.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use glam::{FloatExt, UVec2};
use glyphux::{Bitmap, GeneratorConfig, Projection, Range, Transform};

use super::outline::Outline;
use crate::{
    paint::instance::{FIELD_NARROW, FIELD_WIDE},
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

/// Starting a thread pays only for this many fields.
const FIELDS_FOR_A_THREAD: usize = 8;
const MOST_THREADS: usize = 8;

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

    /// Generates them all. Many at once, as at the start, are shared among threads that end before this returns.
    #[inline]
    pub(crate) fn generate(&mut self) {
        let threads = match self.0.len() / FIELDS_FOR_A_THREAD {
            _ if self.0.is_empty() => return,
            0 | 1 => 1,
            useful => std::thread::available_parallelism().map_or(1, |cores| useful.min(cores.get()).min(MOST_THREADS)),
        };
        let waiting = Mutex::new(std::mem::take(&mut self.0));
        let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let work = || {
            while let Some((entry, outline)) = next() {
                if let Some(entry) = entry.upgrade() {
                    _ = entry.texels.bytes.set(generate(outline, entry.texels.size));
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // The system may refuse a thread. This one then does its share too.
                _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
}

fn generate(outline: Outline, size: UVec2) -> Vec<u8> {
    let corner = outline.ink.min.as_dvec2();
    let mut shape = outline.into_border();
    if shape.contours.is_empty() {
        return vec![0; size.element_product() as usize * 4];
    }
    glyphux::edge_coloring_simple(&mut shape, glyphux::DEFAULT_ANGLE_THRESHOLD, 0);
    // Overlaps are resolved already.
    let config = GeneratorConfig { overlap_support: false, ..GeneratorConfig::default().with_threads(1) };
    let window = |from: u32, texels: UVec2, step: f64| {
        let margin = f64::from(FIELD_WIDE) - f64::from(from);
        let shift = glyphux::Vec2::new(margin - corner.x, f64::from(texels.y) * step - margin + corner.y);
        Transform::new(Projection::uniform(1.0 / step, shift), Range::symmetric(f64::from(2.0 * FIELD_NARROW)))
    };

    // Corners matter only near the letter. Further out the distance is smooth, and a coarse grid is much quicker.
    let (near_size, far_size) = (size - 2 * FAR_BAND, size / FAR_STEP + 1);
    let (mut near, mut far) = (Bitmap::<4>::new(near_size.x, near_size.y), Bitmap::<1>::new(far_size.x, far_size.y));
    glyphux::generate_mtsdf(&mut near, &shape, &window(FAR_BAND, near_size, 1.0), &config);
    glyphux::generate_sdf(&mut far, &shape, &window(0, far_size, FAR_STEP.into()), &config);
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
        line.extend((0..far_size.x).map(|x| far.pixel(x, above)[0].lerp(far.pixel(x, above + 1)[0], down)));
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
