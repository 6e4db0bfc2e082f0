// A card tilted under a light. `a` is the tilt across and down, the skew, and the strength of the sheen.

fn material(in: MaterialIn) -> vec4f {
    let centered = in.uv - 0.5;
    let nearness = 1.0 + dot(centered, in.a.xy) * in.a.z * 2.0;
    let face = image_at(centered / nearness + 0.5);
    let slant = centered.x * 0.8 + centered.y * 1.1 - in.a.x * 0.7 - in.a.y * 0.9 + 0.35;
    let rainbow = 0.6 + 0.4 * cos(6.2832 * (slant * 1.3 + vec3f(0.0, 0.33, 0.67)));
    let band = 1.0 - smoothstep(0.0, 0.42, abs(slant));
    let light = rainbow * band * in.a.w * (0.6 + length(in.a.xy));
    return vec4f(face.rgb * (0.5 + 0.5 * nearness) + light, face.a);
}
