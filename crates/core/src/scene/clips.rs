//! The rows of a node's clip and mask.

use glam::{Affine2, Mat3, UVec2, Vec2};

use super::{
    NodeId, Scene,
    node::ClipRows,
    resolved::{Clip, Resolved},
    settle::picture_detail,
};
use crate::{
    Error, Rect, Result,
    content::{Level, Source},
    error::within,
    limits,
    paint::pack_radii,
    store::{
        atlas::Hold,
        table::{FRAME_EXTRA, Row, RowId},
    },
};

impl Scene {
    /// Upright square clips become one rectangle. The others, and masks, also join a chain that the shader walks.
    #[inline]
    pub(super) fn clip(&mut self, id: NodeId, resolved: &Resolved) -> Clip {
        let node = &mut self.nodes[id];
        if node.place.clip.is_none() && node.place.rare().mask.is_none() {
            node.mask_hold = None;
            return resolved.clip;
        }
        let own = self.own_clip(id, resolved);
        self.report(own).unwrap_or(resolved.clip)
    }

    fn own_clip(&mut self, id: NodeId, resolved: &Resolved) -> Result<Clip> {
        let above = resolved.clip;
        let radii = self.nodes[id].place.clip.unwrap_or_default();
        // A mask that cannot be had leaves the box.
        let mask = self.mask(id, resolved);
        let mask = self.report(mask).flatten();
        self.nodes[id].mask_hold.clone_from(&mask);
        let is_extra = mask.is_some() || resolved.plane().is_some();
        let rows = self.clip_rows(id, is_extra)?;

        let mut reach = resolved.pixel_bounds();
        let mut is_shaped = false;
        if !reach.has_area() {
            reach = Rect::default();
        } else if is_extra || radii != [0.0; 4] || !resolved.is_upright() {
            let links = usize::from(above.shaped_count) + 1;
            is_shaped = self.report(within(links, limits::SHAPED_CLIPS, "nested rounded or turned clips")).is_some();
        }
        if is_shaped {
            // Its edge is antialiased, so the rectangle must not cut it.
            reach = reach.grown(1.0);
        }
        let on_pixels = |corner: Vec2| (corner + 0.501).floor();
        let bounds = above.bounds.intersection(Rect { min: on_pixels(reach.min), max: on_pixels(reach.max) });

        let table = &mut self.store.table;
        let mut frame = 0;
        if is_shaped && is_extra {
            let [first, second] = extra_frame_rows(resolved, rows.extra, mask.as_ref());
            table.set(rows.frame, first);
            table.set(rows.extra, second);
            frame = rows.frame.0 | FRAME_EXTRA;
        } else if is_shaped {
            table.set(rows.frame, frame_row(resolved));
            frame = rows.frame.0;
        }
        let [left, top, right, bottom] = bounds.edges().map(f32::to_bits);
        let [upper, lower] = pack_radii(radii, resolved.size);
        table.set(rows.clip, [left, top, right, bottom, upper, lower, frame, above.nearest_shaped.0]);
        let mut clip = Clip { row: rows.clip, bounds, ..above };
        if is_shaped {
            clip.nearest_shaped = rows.clip;
            clip.shaped_count += 1;
            clip.is_extra |= is_extra;
        }
        Ok(clip)
    }

    /// A node's mask in the atlas, at about the size that it is shown.
    fn mask(&mut self, id: NodeId, resolved: &Resolved) -> Result<Option<Hold>> {
        let Some(image) = &self.nodes[id].place.rare().mask else { return Ok(None) };
        let Source::Pixels(mipmap) = &image.source else {
            return Err(Error::image("one of the host's textures cannot be a mask"));
        };
        let shown = resolved.size * picture_detail(resolved.axes(self.view.screen.pixels));
        self.store.atlas.image(image.id, mipmap, Level::covering(UVec2::ZERO, image.size, shown)).map(Some)
    }

    /// A node gets these when it first needs them, and keeps them.
    fn clip_rows(&mut self, id: NodeId, is_extra: bool) -> Result<ClipRows> {
        let rows = &mut self.nodes[id].clip_rows;
        self.store.table.ensure(&mut rows.clip)?;
        self.store.table.ensure(&mut rows.frame)?;
        if is_extra {
            self.store.table.ensure(&mut rows.extra)?;
        }
        Ok(*rows)
    }
}

/// The transform from pixels to a node's own units, measured from its centre, and then half of its size.
fn frame_row(resolved: &Resolved) -> Row {
    let half = resolved.size * 0.5;
    let to_centered = Affine2::from_translation(-half) * resolved.to_pixels.inverse();
    let [a, b, c, d, x, y] = to_centered.to_cols_array();
    [a, b, c, d, x, y, half.x, half.y].map(f32::to_bits)
}

/// The same with perspective, and the mask's place in the atlas. `coverage.wgsl` has the layout.
fn extra_frame_rows(resolved: &Resolved, second_row: RowId, mask: Option<&Hold>) -> [Row; 2] {
    let half = resolved.size * 0.5;
    let to_centered = (resolved.matrix() * Mat3::from_translation(half)).as_dmat3().inverse().as_mat3();
    let [[a, b, c], [d, e, f], [g, h, i]] =
        to_centered.transpose().to_cols_array_2d().map(|line| line.map(f32::to_bits));
    let packed = |pair: UVec2| pair.x | pair.y << 16;
    let [corner, size, layer] = mask.map_or([0; 3], |mask| [packed(mask.corner), packed(mask.texels.size), mask.layer]);
    [[a, b, c, half.x.to_bits(), d, e, f, second_row.0], [g, h, i, half.y.to_bits(), corner, size, layer, 0]]
}
