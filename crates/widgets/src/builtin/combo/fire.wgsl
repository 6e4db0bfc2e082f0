// Flames that rise from the bottom edge, and die out before they reach any other. `a` is the cool colour and the seconds passed, and `b` is the hot colour.

fn speckle(cell: vec2f) -> f32 {
    // The rows repeat, so the clock can wrap without a jump.
    let spun = fract(vec3f(cell.x, cell.y % 64.0, cell.x) * vec3f(0.1731, 0.1379, 0.2113));
    let folded = spun + dot(spun, spun.yzx + 19.19);
    return fract((folded.x + folded.y) * folded.z);
}

fn cloud(at: vec2f) -> f32 {
    let cell = floor(at);
    let along = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let above = mix(speckle(cell), speckle(cell + vec2f(1.0, 0.0)), along.x);
    let below = mix(speckle(cell + vec2f(0.0, 1.0)), speckle(cell + vec2f(1.0)), along.x);
    return mix(above, below, along.y);
}

fn material(in: MaterialIn) -> vec4f {
    let at = in.uv * in.size * vec2f(0.07, 0.022);
    let tongues = cloud(at + vec2f(0.0, in.a.w * 2.0)) * 0.65 + cloud(at * 2.3 + vec2f(7.0, in.a.w * 4.0)) * 0.35;
    let across = abs(in.uv.x * 2.0 - 1.0);
    let fuel = in.uv.y * 1.25 - pow(across, 4.0) * 1.3 - smoothstep(0.82, 1.0, in.uv.y) * 1.4;
    let heat = fuel + tongues * 0.85 - 0.85;
    let flame = mix(in.a.rgb, in.b.rgb, smoothstep(0.08, 0.42, heat));
    return vec4f(flame, smoothstep(0.0, 0.1, heat) * in.color.a);
}
