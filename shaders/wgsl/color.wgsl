// Colours are mixed as premultiplied sRGB on every target, and converted once at the end.

fn unpack_color(bits: u32) -> vec4f {
    return vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

#if LINEAR_TARGET MATERIAL HOST BLUR
fn unpremultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}
#end

#if LINEAR_TARGET
fn to_linear(color: vec4f) -> vec4f {
    let srgb = unpremultiply(color).rgb;
    let curve = pow((srgb + 0.055) / 1.055, vec3f(2.4));
    return premultiply(vec4f(select(curve, srgb / 12.92, srgb <= vec3f(0.04045)), color.a));
}
#end

#if HOST BLUR
fn to_srgb(color: vec4f) -> vec4f {
    let light = saturate(unpremultiply(color).rgb);
    let curve = 1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055;
    return premultiply(vec4f(select(curve, light * 12.92, light <= vec3f(0.0031308)), color.a));
}
#end

// With premultiplied blending, light that hides nothing is additive.
fn for_target(color: vec4f, solid: f32) -> vec4f {
    var out = color;
#if LINEAR_TARGET
    out = to_linear(color);
#end
    return vec4f(out.rgb, out.a * solid);
}
