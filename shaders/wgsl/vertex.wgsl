// Places one corner of an instance's quad.

struct Pose {
    matrix: mat2x2f,
    shift: vec2f,
    // Pixels in one unit, measured across the left and right edges and across the top and bottom ones.
    scale: vec2f,
    // Pixels in one unit, for a glyph's field. On a plane it is 1, and each pixel works out its own.
    fineness: f32,
    snaps: bool,
}

#if SHAPE PICTURE
// Rounds edges, not sizes, so that neighbours stay joined. What had a size keeps at least a pixel.
fn snap_rect(rect: vec4f, pose: Pose, least: f32) -> vec4f {
    let scale = vec2f(pose.matrix[0].x, pose.matrix[1].y);
    let low = floor(rect.xy * scale + pose.shift + 0.501);
    var high = floor(rect.zw * scale + pose.shift + 0.501);
    high = select(high, low + sign(scale) * least, high == low);
    return (vec4f(low, high) - pose.shift.xyxy) / scale.xyxy;
}
#end

#if SHAPE
fn place_shape(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    var rect = in.rect;
    var border = bitcast<f32>(in.b.z);
    let blur = select(0.0, bitcast<f32>(in.b.w), HAS_CARVED);
    var margin = globals.margin / pose.scale + blur;
    if pose.snaps {
        rect = snap_rect(rect, pose, 1.0);
        border = max(floor(border * pose.scale.x + 0.501), sign(border)) / pose.scale.x;
        margin = vec2f(blur);
    }
    let half_size = (rect.zw - rect.xy) * 0.5;
    (*piece).at = (corner * 2.0 - 1.0) * (half_size + margin);
    (*piece).extent = vec4f(half_size, pose.scale);
#if ROUND
    (*piece).corners = vec4f(unpack_pair(in.b.x), unpack_pair(in.b.y)) * min(half_size.x, half_size.y);
    (*piece).style = vec4f(border, blur, bitcast<f32>(in.a.x), f32(in.a.y >> 16u));
#end
#if CARVED
    let turns = unpack_pair(in.a.y) * 6.2831853;
    let middle = turns.x + turns.y * 0.5;
    (*piece).sector = vec4f(sin(middle), -cos(middle), sin(turns.y * 0.5), cos(turns.y * 0.5));
    if (in.head.x & FLAG_STRIP) != 0u {
        let strip = unpack_pair(in.a.y);
        (*piece).sector = vec4f((strip.x * 2.0 + strip.y - 1.0) * half_size.x, strip.y * half_size.x, 0.0, 2.0);
    }
#end
    (*piece).ids.z = in.a.z;
    (*piece).ramp.z = bitcast<f32>(in.a.w);
    return rect.xy + half_size + (*piece).at;
}
#end

#if GLYPH
fn place_glyph(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    let texels = bitcast<vec4f>(in.a);
    let lengths = bitcast<vec3f>(in.b.yzw);
    // The margin stops where the glyph's own field does, or a neighbour in the atlas would show.
    let slack = max((FIELD_WIDE - 1.0) * lengths.x - lengths.y - lengths.z, 0.0);
    let margin = (corner * 2.0 - 1.0) * min(globals.margin / pose.scale, vec2f(slack));
    (*piece).uv = mix(texels.xy, texels.zw, corner) + margin / lengths.x;
    (*piece).style = vec4f(lengths * pose.fineness, f32(in.b.x));
    return mix(in.rect.xy, in.rect.zw, corner) + margin;
}
#end

#if PICTURE
fn place_picture(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    var rect = in.rect;
    var whole = in.c;
    // Only the picture's own border is antialiased: slices must meet without a seam.
    // GLSL ES 3.00 can select by component only between floats.
    let far = corner > vec2f(0.5);
    let outer = select(rect.xy, rect.zw, far) == select(whole.xy, whole.zw, far);
    var margin = select(vec2f(0.0), (corner * 2.0 - 1.0) * globals.margin / pose.scale, outer);
    if pose.snaps && (in.head.x & FLAG_LOOSE) == 0u {
        rect = snap_rect(rect, pose, 0.0);
        whole = snap_rect(whole, pose, 1.0);
        margin = vec2f(0.0);
    }
    let local = mix(rect.xy, rect.zw, corner) + margin;
    let texels = bitcast<vec4f>(in.a);
    (*piece).uv = mix(texels.xy, texels.zw, (local - rect.xy) / max(rect.zw - rect.xy, vec2f(1e-6)));
    (*piece).corners = texels;
    (*piece).at = local - (whole.xy + whole.zw) * 0.5;
    (*piece).extent = vec4f((whole.zw - whole.xy) * 0.5, pose.scale);
    (*piece).style.x = f32(in.b.x);
    (*piece).ids.z = in.b.z;
    return local;
}
#end

#if MESH
fn place_mesh(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    let second = corner.x > 0.5;
    let far = corner.y > 0.5;
    let points = select(in.rect, bitcast<vec4f>(in.a), far);
    let normals = select(in.b.xy, in.b.zw, far);
    let normal = (unpack_pair(select(normals.x, normals.y, second)) * 65535.0 - 32768.0) * (MITER_LIMIT / 32767.0);
    // The solid part shrinks by half a pixel, and the fringe fades out over the pixel round it.
    let outside = far && (in.head.x & FLAG_FRINGE) != 0u;
    (*piece).at.x = select(1.0, 0.0, outside);
    let outward = normal * select(-0.5, 0.5, outside);
    // On a plane that is done on screen, once the corner has been projected.
    (*piece).pixel = outward;
    return select(points.xy, points.zw, second) + outward / pose.scale;
}
#end

fn place(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    var local = vec2f(0.0);
#if SHAPE
    if is_kind(in.head.x, KIND_SHAPE) {
        local = place_shape(in, pose, corner, piece);
    }
#end
#if GLYPH
    if is_kind(in.head.x, KIND_GLYPH) {
        local = place_glyph(in, pose, corner, piece);
    }
#end
#if PICTURE
    if is_kind(in.head.x, KIND_PICTURE) {
        local = place_picture(in, pose, corner, piece);
    }
#end
#if MESH
    if is_kind(in.head.x, KIND_MESH) {
        local = place_mesh(in, pose, corner, piece);
    }
#end
    return local;
}

@vertex
fn vertex(given: Instance, @builtin(vertex_index) index: u32) -> Varyings {
    var in = given;
    let head = in.head.x;
    let axes = bitcast<vec4f>(table_texel(head & ROW_MASK, 0u));
    let rest = table_texel(head & ROW_MASK, 1u);
    let shift = bitcast<vec2f>(rest.xy);
    let opacity = min(f32(rest.w >> 20u) / 4095.0 * globals.gain, 1.0);
    let corner = vec2f(vec2u(index & 1u, index >> 1u));
    var scale = abs(axes.x * axes.w - axes.y * axes.z) / vec2f(length(axes.zw), length(axes.xy));
    var fineness = sqrt(scale.x * scale.y);
    var clip = rest.w & ROW_MASK;
    var piece: Piece;
#if EXTRA
    let lift = read_lift(axes, rest);
    clip = lift.clip;
    var nudge = vec2f(0.0);
    if lift.is_plane {
        let is_path = HAS_MESH && is_kind(head, KIND_MESH);
        if is_path && lift.passes_camera && (head & FLAG_FRINGE) != 0u {
            // A fringe that went on behind the camera would be twisted.
            in.rect = cut_edge(cut_edge(in.rect, lift.z), lift.w - lift.z);
            in.a = bitcast<vec4u>(in.rect);
        }
        // The corner is placed once with no margin, to learn how large a pixel is there.
        let bare = place(in, Pose(mat2x2f(axes.xy, axes.zw), shift, vec2f(1e15), 1.0, false), corner, &piece);
        scale = select(scale_at_corner(lift, bare, corner * 2.0 - 1.0), vec2f(1e15), is_path);
        nudge = select(vec2f(0.0), path_nudge(lift, in, bare, corner, piece.pixel * 2.0), is_path);
        fineness = 1.0;
    }
#end
    // It is built in one expression, because naga's HLSL loses a write to a struct's 2×2 matrix.
    let pose = Pose(mat2x2f(axes.xy, axes.zw), shift, scale, fineness, (rest.z & ROW_SNAP) != 0u);
    let local = place(in, pose, corner, &piece);

    // Gaps in the stream, and whatever is invisible, collapse to a point outside the view.
    piece.pixel = select(vec2f(-8.0), pose.matrix * local + pose.shift, opacity > 0.0);
    piece.ray = vec3f(piece.pixel, 1.0);
    var z = 0.0;
#if EXTRA
    let w = dot(lift.w, vec3f(local, 1.0));
    piece.ray = vec3f(piece.pixel + nudge * w, w);
    // A fringe fades evenly on screen, and not along the plane.
    piece.at.x *= select(1.0, w, HAS_MESH && is_kind(head, KIND_MESH));
    piece.slopes = select(vec4f(0.0), slopes_at(lift, local), lift.is_plane);
    z = dot(lift.z, vec3f(local, 1.0));
#end

    var tint = vec4f(unpack_color(rest.z).rgb, 1.0) * opacity;
#if MATERIAL
    piece.late_tint = vec4f(1.0);
    if (head >> MATERIAL_SHIFT) != 0u {
        piece.late_tint = tint;
        tint = vec4f(1.0);
    }
#end
    piece.color = premultiply(unpack_color(in.head.y)) * tint;
    piece.solid = select(1.0, 0.0, (rest.z & ROW_ADDITIVE) != 0u);
#if ROUND GLYPH
    piece.edge_color = premultiply(unpack_color(in.head.w)) * tint;
#end
#if GRADIENT
    piece.end_color = premultiply(unpack_color(in.head.z)) * tint;
    let along = select(vec2f(dot(local, in.c.xy) + in.c.z, 0.0), (local - in.c.xy) * in.c.zw, (head & FLAG_RADIAL) != 0u);
    piece.ramp = vec3f(along, piece.ramp.z);
#end
    piece.ids = vec4u(head, in.head.z, piece.ids.z, clip);
    if IS_FLAT {
        piece.color = for_target(piece.color, piece.solid);
    }
    return send(piece, z);
}
