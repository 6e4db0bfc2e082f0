// Rows that lie in the world. On a plane, a row's matrix gives the pixel times w.

#if EXTRA
struct Lift {
    w: vec3f,
    z: vec3f,
    // The first two columns of the inverse transform: what a step right and a step down do to x, y and 1, all over w.
    right: vec3f,
    down: vec3f,
    clip: u32,
    is_plane: bool,
    passes_camera: bool,
}

fn read_lift(axes: vec4f, rest: vec4u) -> Lift {
    let link = rest.w & ROW_MASK;
    if (rest.z & ROW_LIFTED) == 0u {
        return Lift(vec3f(0.0, 0.0, 1.0), vec3f(0.0), vec3f(0.0), vec3f(0.0), link, false, false);
    }
    let first = table_texel(link, 0u);
    let second = table_texel(link, 1u);
    let w = bitcast<vec3f>(first.xyz);
    let x = vec3f(axes.xz, bitcast<f32>(rest.x));
    let y = vec3f(axes.yw, bitcast<f32>(rest.y));
    let determinant = dot(x, cross(y, w));
    let right = cross(y, w) / determinant;
    let down = cross(w, x) / determinant;
    return Lift(w, bitcast<vec3f>(second.xyz), right, down, first.w, (second.w & 1u) != 0u, (second.w & 2u) != 0u);
}

// These are linear in the point, so they can be interpolated.
fn slopes_at(lift: Lift, local: vec2f) -> vec4f {
    let right = lift.right.xy - local * lift.right.z;
    let down = lift.down.xy - local * lift.down.z;
    return vec4f(right.x, down.x, right.y, down.y);
}

// The pixels in one unit that move a corner `outward` to where its two edges meet once each is a margin further out on
// screen. Behind the camera it is negative, which keeps the edge straight up to the near plane.
fn scale_at_corner(lift: Lift, local: vec2f, outward: vec2f) -> vec2f {
    let slopes = slopes_at(lift, local);
    let lengths = vec2f(length(slopes.xy), length(slopes.zw));
    // A margin that would cross the horizon stops short of it.
    let short = max(1.0 - dot(lift.w.xy, outward * lengths) * globals.margin, 0.1);
    let units = lengths * dot(lift.w, vec3f(local, 1.0));
    return short / select(units, vec2f(1e-15), abs(units) < vec2f(1e-15));
}

// The part of an edge whose dot product with `side` is not negative. If there is none, it is left to be clipped.
fn cut_edge(edge: vec4f, side: vec3f) -> vec4f {
    let start = dot(side, vec3f(edge.xy, 1.0));
    let end = dot(side, vec3f(edge.zw, 1.0));
    if start * end >= 0.0 {
        return edge;
    }
    let crossing = mix(edge.xy, edge.zw, start / (start - end));
    return select(vec4f(edge.xy, crossing), vec4f(crossing, edge.zw), start < 0.0);
}

// The unit vector on screen that is square to an edge with this normal.
fn normal_on_screen(slopes: vec4f, normal: vec2f) -> vec2f {
    let rising = normal.x * slopes.xy + normal.y * slopes.zw;
    return rising / max(length(rising), 1e-30);
}

// The pixels by which a corner of a path moves, to make room for its fringe.
fn path_nudge(lift: Lift, in: Instance, local: vec2f, corner: vec2f, miter: vec2f) -> vec2f {
    let slopes = slopes_at(lift, local);
    if lift.passes_camera {
        // The solid part stays put, since near the camera a move of a corner behind it is magnified without end.
        let edge = in.rect.zw - in.rect.xy;
        let normal = vec2f(-edge.y, edge.x);
        let is_outer = corner.y > 0.5 && (in.head.x & FLAG_FRINGE) != 0u;
        return select(vec2f(0.0), normal_on_screen(slopes, normal) * sign(dot(normal, miter)) * 0.75, is_outer);
    }
    // The miter's length tells the angle between its two edges. Each moves by half a pixel, unless that makes a spike.
    let across = vec2f(-miter.y, miter.x) * sqrt(max(dot(miter, miter) - 1.0, 0.0));
    let mean = (normal_on_screen(slopes, miter + across) + normal_on_screen(slopes, miter - across)) * 0.5;
    let shortness = max(length(mean), 1e-6);
    return mean / shortness * min(0.5 / shortness, 1.0);
}

fn is_on_plane(piece: Piece) -> bool {
    return any(piece.slopes != vec4f(0.0));
}

// Gives a piece its pixel, and on a plane the scale at that pixel.
fn flattened(given: Piece, is_glyph: bool) -> Piece {
    var piece = given;
    piece.pixel = piece.ray.xy / piece.ray.z;
    if is_on_plane(piece) {
        let scale = 1.0 / max(vec2f(length(piece.slopes.xy), length(piece.slopes.zw)) * piece.ray.z, vec2f(1e-15));
        piece.extent = vec4f(piece.extent.xy, scale);
        piece.style = select(piece.style, vec4f(piece.style.xyz * sqrt(scale.x * scale.y), piece.style.w), is_glyph);
    }
    return piece;
}
#end
