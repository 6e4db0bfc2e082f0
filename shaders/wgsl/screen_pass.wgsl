// Chromatic aberration and motion blur over the host's picture.

struct Effects {
    // The whole length of the blur, as a fraction of the picture.
    blur: vec2f,
    aberration: f32,
    samples: u32,
}

@group(0) @binding(0) var<uniform> effects: Effects;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let uv = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
    return Varyings(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn split_color(uv: vec2f) -> vec4f {
    var color = textureSampleLevel(picture, smooth_sampler, uv, 0.0);
    if effects.aberration != 0.0 {
        let split = (uv - 0.5) * 2.0 * effects.aberration;
        color.r = textureSampleLevel(picture, smooth_sampler, uv + split, 0.0).r;
        color.b = textureSampleLevel(picture, smooth_sampler, uv - split, 0.0).b;
    }
    return color;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    var sum = vec4f(0.0);
    for (var index = 0u; index < effects.samples; index++) {
        sum += split_color(in.uv + effects.blur * ((f32(index) + 0.5) / f32(effects.samples) - 0.5));
    }
    return sum / f32(effects.samples);
}
