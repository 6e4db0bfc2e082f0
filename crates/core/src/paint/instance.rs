//! The one vertex format. `shaders/wgsl/data.wgsl` says what each word means for each kind.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use hitstop_shaders::Features;

pub(crate) const ROW_MASK: u32 = 0x7_FFFF;
pub(crate) const KIND_SHIFT: u32 = 19;
pub(crate) const KIND_SHAPE: u32 = 0;
pub(crate) const KIND_GLYPH: u32 = 1;
pub(crate) const KIND_PICTURE: u32 = 2;
pub(crate) const KIND_MESH: u32 = 3;
pub(crate) const FLAG_RADIAL: u32 = 0x20_0000;
pub(crate) const FLAG_RAMP: u32 = 0x40_0000;
pub(crate) const FLAG_UNDER: u32 = 0x80_0000;
/// On a shape, in place of [`FLAG_UNDER`].
pub(crate) const FLAG_BACKDROP: u32 = FLAG_UNDER;
/// On a picture, in place of [`FLAG_UNDER`].
pub(crate) const FLAG_MASKED: u32 = FLAG_UNDER;
pub(crate) const FLAG_NEAREST: u32 = 0x100_0000;
pub(crate) const FLAG_LOOSE: u32 = 0x200_0000;
pub(crate) const FLAG_FRINGE: u32 = 0x400_0000;
pub(crate) const MATERIAL_SHIFT: u32 = 27;
pub(crate) const FORM_STRIP: u32 = 0x8_0000;
pub(crate) const FORM_DOWN: u32 = 0x10_0000;
pub(crate) const FORM_CHAMFER: u32 = 0x20_0000;
pub(crate) const SLANT_SHIFT: u32 = 22;
pub(crate) const SLANT_STEPS: f32 = 256.0;
pub(crate) const SOURCE_MASK: u32 = 15;
pub(crate) const FIELD_NARROW: f32 = 4.0;
pub(crate) const FIELD_WIDE: f32 = 16.0;
pub(crate) const RAMP_WIDTH: f32 = 256.0;
pub(crate) const MITER_LIMIT: f32 = 4.0;
pub(crate) const FIRST_HOST_SOURCE: u32 = 8;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Instance {
    pub(crate) rect: [f32; 4],
    pub(crate) head: u32,
    pub(crate) color: u32,
    pub(crate) end_color: u32,
    pub(crate) edge_color: u32,
    pub(crate) a: [u32; 4],
    pub(crate) b: [u32; 4],
    pub(crate) c: [f32; 4],
}

impl Instance {
    pub(crate) const GAP: Self =
        Self { rect: [0.0; 4], head: 0, color: 0, end_color: 0, edge_color: 0, a: [0; 4], b: [0; 4], c: [0.0; 4] };

    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
        wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x4, 2 => Uint32x4, 3 => Uint32x4, 4 => Float32x4];

    #[inline]
    pub(crate) fn is_gap(&self) -> bool {
        self.head & ROW_MASK == 0
    }

    #[inline]
    pub(crate) fn material(&self) -> u8 {
        (self.head >> MATERIAL_SHIFT) as u8
    }

    /// A bit for the host's texture that it shows, if it shows one.
    #[inline]
    pub(crate) fn host_textures(&self) -> u8 {
        if self.kind() == KIND_PICTURE && self.b[0] & SOURCE_MASK >= FIRST_HOST_SOURCE {
            1 << ((self.b[0] & SOURCE_MASK) - FIRST_HOST_SOURCE)
        } else {
            0
        }
    }

    #[inline]
    pub(super) fn kind(&self) -> u32 {
        self.head >> KIND_SHIFT & 3
    }

    #[inline]
    pub(crate) fn features(&self, snapped: bool) -> Features {
        let only_if = |needed: bool, features: Features| if needed { features } else { Features::NONE };
        let has = |flag: u32| self.head & flag != 0;
        let own = match self.kind() {
            KIND_SHAPE => {
                let carved = self.a[0] | self.a[1] | self.a[2] & !ROW_MASK | self.b[3] != 0;
                let round = carved || self.b[0] | self.b[1] | self.b[2] != 0;
                Features::SHAPE
                    | only_if(round || !snapped, Features::EDGE)
                    | only_if(round, Features::ROUND)
                    | only_if(carved, Features::CARVED)
                    | only_if(has(FLAG_BACKDROP), Features::EXTRAS)
            }
            KIND_GLYPH => Features::GLYPH | only_if(has(FLAG_UNDER), Features::UNDER),
            KIND_PICTURE => {
                let carved = self.edge_color | self.b[1] | self.b[2] & !ROW_MASK != 0 || has(FLAG_MASKED);
                Features::PICTURE
                    | only_if(self.b[0] & SOURCE_MASK >= FIRST_HOST_SOURCE, Features::HOST)
                    | only_if(self.b[0] > SOURCE_MASK, Features::FLIPS)
                    | only_if(carved, Features::CARVED)
            }
            _ => Features::MESH,
        };
        own | only_if(self.color != self.end_color || has(FLAG_RAMP), Features::GRADIENT)
            | only_if(has(FLAG_RAMP), Features::RAMP)
            | only_if(self.material() != 0, Features::MATERIAL)
    }

    /// In the node's own units, which is near enough for planning.
    #[inline]
    pub(crate) fn area(&self) -> f32 {
        let [left, top, right, bottom] = self.rect;
        let span = Vec2::new(right - left, bottom - top);
        match self.kind() {
            KIND_MESH => {
                span.perp_dot(Vec2::new(f32::from_bits(self.a[0]) - left, f32::from_bits(self.a[1]) - top)).abs() * 0.5
            }
            _ => span.x * span.y,
        }
    }
}

/// Two fractions of one in sixteen bits each.
#[inline]
pub(crate) fn pack_pair(first: f32, second: f32) -> u32 {
    let pack = |fraction: f32| (fraction.min(1.0) * 65535.0 + 0.5) as u32;
    pack(first) | pack(second) << 16
}

/// A slant's part of a `form` word.
#[inline]
pub(crate) fn pack_slant(slant: f32) -> u32 {
    (((slant * SLANT_STEPS) as i32) << SLANT_SHIFT) as u32
}
