// A ring of runes that turns slowly.

fn material(in: MaterialIn) -> vec4f {
    let centered = in.uv * 2.0 - 1.0;
    let turn = atan2(centered.y, centered.x) + in.time * 0.6;
    let dashes = smoothstep(-0.2, 0.3, sin(turn * 9.0)) * (0.6 + 0.4 * sin(turn * 2.0 - in.time * 3.0));
    return vec4f(in.color.rgb, in.color.a * dashes);
}
