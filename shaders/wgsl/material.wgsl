// What a material's function receives. Colours are sRGB, not premultiplied.
struct MaterialIn {
    // From (0, 0) at the top left of the box or image to (1, 1) at its bottom right.
    uv: vec2f,
    // The size of the box or image, in its own units.
    size: vec2f,
    // The colour it would have had.
    color: vec4f,
    // Seconds, starting again every hour.
    time: f32,
    // The eight parameters.
    a: vec4f,
    b: vec4f,
}
