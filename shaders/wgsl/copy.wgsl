// Copies a picture over the whole viewport. It fades an isolated group, or with BLUR halves a level of the backdrop.

struct Copy {
    // The corner and size of what is copied, and the part that may be sampled, as fractions of the picture.
    source: vec4f,
    bounds: vec4f,
    // How far from its middle a pixel takes its four samples.
    spread: vec2f,
    opacity: f32,
    is_linear: u32,
}

@group(0) @binding(0) var<uniform> copy: Copy;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
    return Varyings(vec4f(corner * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), corner);
}

fn color_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(picture, smooth_sampler, clamp(uv, copy.bounds.xy, copy.bounds.zw), 0.0);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let uv = copy.source.xy + in.uv * copy.source.zw;
#if BLUR
    let other = copy.spread * vec2f(1.0, -1.0);
    let sum = color_at(uv + copy.spread) + color_at(uv - copy.spread) + color_at(uv + other) + color_at(uv - other);
    let mean = vec4f(saturate(sum.rgb * 0.25), 1.0);
    return select(mean, to_srgb(mean), copy.is_linear != 0u);
#else
    return color_at(uv) * copy.opacity;
#end
}
