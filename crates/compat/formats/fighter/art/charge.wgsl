// Bands of light that run along the super meter.

fn material(in: MaterialIn) -> vec4f {
    let band = fract((in.uv.x * in.size.x + in.uv.y * in.size.y * 0.6) / 46.0 - in.time * 0.9);
    let blue = mix(vec3f(0.45, 0.92, 1.0), vec3f(0.08, 0.38, 1.0), in.uv.y);
    return vec4f(blue + 0.22 * band * band, in.color.a);
}
