// Both stages work on a whole Piece. Only the members that a variant reads travel between them.

struct Piece {
    pixel: vec2f,
    // From the centre of a shape or picture. For a mesh, x is its coverage.
    at: vec2f,
    uv: vec2f,
    // The place along the gradient, and where a radial one starts.
    ramp: vec3f,
    color: vec4f,
    end_color: vec4f,
    // For a picture, its mask's corner and size.
    edge_color: vec4f,
    // Half the size, and the pixels in one unit across each pair of edges.
    extent: vec4f,
    // A shape's radii, which are negative for chamfers, or the part of the texture that a picture may sample.
    corners: vec4f,
    // Shape: border, blur, ring, part. Glyph: pixels in a texel, outline, blur, layer.
    // Picture: source, radius or its mask's layer, ring, part.
    style: vec4f,
    // The middle direction, and the sine and cosine of half the sweep. Or a strip's middle and half its width,
    // 1 if it runs down, and 2.
    sector: vec4f,
    // The head word, the ramp's place in the atlas, the material's row, the clip's row.
    ids: vec4u,
    // Tint and opacity, where they must wait until a material has run.
    late_tint: vec4f,
    solid: f32,
    // The pixel times w, and w.
    ray: vec3f,
    // On a plane of the world: how x changes from pixel to pixel, then y, both over w. Otherwise zero.
    slopes: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    @location(1) @interpolate(flat, either) solid: f32,
#if EDGE PICTURE MESH
    @location(2) at: vec2f,
#end
#if EDGE PICTURE
    @location(3) @interpolate(flat, either) extent: vec4f,
#end
#if GLYPH PICTURE
    @location(4) uv: vec2f,
#end
#if GRADIENT
    @location(5) ramp: vec3f,
    @location(6) @interpolate(flat, either) end_color: vec4f,
#end
#if ROUND GLYPH CARVED
    @location(7) @interpolate(flat, either) edge_color: vec4f,
#end
#if ROUND PICTURE
    @location(8) @interpolate(flat, either) corners: vec4f,
#end
#if ROUND GLYPH PICTURE
    @location(9) @interpolate(flat, either) style: vec4f,
#end
#if CARVED
    @location(10) @interpolate(flat, either) sector: vec4f,
#end
#if GRADIENT PICTURE UNDER
    @location(11) @interpolate(flat, either) ids: vec4u,
#end
#if EXTRA
    @location(12) ray: vec3f,
    @location(14) slopes: vec4f,
#else
#if CLIP
    @location(12) pixel: vec2f,
#end
#end
#if MATERIAL
    @location(13) @interpolate(flat, either) late_tint: vec4f,
#end
}

fn send(piece: Piece, z: f32) -> Varyings {
    var out: Varyings;
    let w = piece.ray.z;
    out.position = vec4f(piece.ray.xy / globals.size * vec2f(2.0, -2.0) + vec2f(-w, w), z, w);
#each out.MEMBER = piece.MEMBER;
    return out;
}

fn receive(in: Varyings) -> Piece {
    var piece: Piece;
#each piece.MEMBER = in.MEMBER;
    return piece;
}
