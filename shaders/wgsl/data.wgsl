// What the CPU hands to the GPU. A test in hitstop-core holds these layouts to their Rust twins.

struct Globals {
    size: vec2f,
    atlas_texel: vec2f,
    // How far past an edge a quad reaches, in pixels, so that its antialiasing is not cut.
    margin: f32,
    time: f32,
    // One bit for each host texture whose samples are linear.
    linear_textures: u32,
    // Undoes the opacity of the isolated group that is being drawn. Otherwise it is 1.
    gain: f32,
    // Device pixels along a side of one pixel of art, or 0. Only variants with the extras read it.
    grid: f32,
    spare_0: f32,
    spare_1: f32,
    spare_2: f32,
}

// `head` is the row, the kind and flags, then three colours. The other words depend on the kind:
//           a                          b                                       c
// shape     ring, part, form, inner    radii, radii, border, blur              gradient
// glyph     atlas rectangle            form, texel size, outline, blur         gradient
// picture   source rectangle           source and frames, part, form, gradient whole picture
// mesh      third and fourth corner    four packed normals                     gradient
// A `form` is the row of the material's parameters, or a glyph's layer, then the FORM flags and the slant.
// A picture's third colour is its radius and ring. With a mask, that and its gradient are the mask's place and size.
struct Instance {
    @location(0) rect: vec4f,
    @location(1) head: vec4u,
    @location(2) a: vec4u,
    @location(3) b: vec4u,
    @location(4) c: vec4f,
}

const ROW_MASK = 0x7ffffu;
const KIND_SHIFT = 19u;
const KIND_SHAPE = 0u;
const KIND_GLYPH = 1u;
const KIND_PICTURE = 2u;
const KIND_MESH = 3u;
const FLAG_RADIAL = 0x200000u;
const FLAG_RAMP = 0x400000u;
const FLAG_UNDER = 0x800000u;
// On a shape, in place of FLAG_UNDER. Its `inner` is then how far it blurs.
const FLAG_BACKDROP = 0x800000u;
// On a picture, in place of FLAG_UNDER.
const FLAG_MASKED = 0x800000u;
const FLAG_NEAREST = 0x1000000u;
const FLAG_LOOSE = 0x2000000u;
const FLAG_FRINGE = 0x4000000u;
const MATERIAL_SHIFT = 27u;

// The `part` is where a strip starts and its width, and not a sector.
const FORM_STRIP = 0x80000u;
const FORM_DOWN = 0x100000u;
const FORM_CHAMFER = 0x200000u;
const SLANT_SHIFT = 22u;
const SLANT_STEPS = 256.0;
const SOURCE_MASK = 15u;

const ROW_SNAP = 0x1000000u;
const ROW_ADDITIVE = 0x2000000u;
// In place of its clip, the row names a companion. That holds how w and z follow from a point, and the clip.
const ROW_LIFTED = 0x4000000u;
const ROWS_PER_LINE = 256u;

const FIELD_NARROW = 4.0;
const FIELD_WIDE = 16.0;
const RAMP_WIDTH = 256.0;
const MITER_LIMIT = 4.0;
const FIRST_HOST_SOURCE = 8u;
const CLIP_CHAIN = 8u;
const FRAME_EXTRA = 0x80000000u;
const BACKDROP_LEVELS = 7.0;
// In pixels. On a plane that is seen at a slant, a border would otherwise vanish along its far edge.
const THINNEST_BORDER = 1.5;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var table: texture_2d<u32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var atlas: texture_2d_array<f32>;
#if HOST
@group(1) @binding(0) var host_0: texture_2d<f32>;
@group(1) @binding(1) var host_1: texture_2d<f32>;
@group(1) @binding(2) var host_2: texture_2d<f32>;
@group(1) @binding(3) var host_3: texture_2d<f32>;
#end
#if BACKDROP
@group(2) @binding(0) var backdrop: texture_2d<f32>;
#end

// A row of the table is two texels.
fn table_texel(row: u32, texel: u32) -> vec4u {
    return textureLoad(table, vec2u((row % ROWS_PER_LINE) * 2u + texel, row / ROWS_PER_LINE), 0);
}

#if GLYPH PICTURE RAMP CLIP
fn atlas_at(texels: vec2f, layer: u32) -> vec4f {
    return textureSampleLevel(atlas, smooth_sampler, texels * globals.atlas_texel, layer, 0.0);
}
#end

fn unpack_pair(bits: u32) -> vec2f {
    return vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 65535.0;
}

fn is_on_grid() -> bool {
    return HAS_EXTRA && globals.grid > 0.0;
}

// On the grid, a pixel of art is all in or all out.
fn hardened(coverage: f32) -> f32 {
    return select(coverage, step(0.499, coverage), is_on_grid());
}

fn is_kind(head: u32, kind: u32) -> bool {
    return !HAS_SEVERAL_KINDS || ((head >> KIND_SHIFT) & 3u) == kind;
}
