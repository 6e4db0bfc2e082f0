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

// How far past an edge a quad reaches. A pixel of art must be covered whole wherever its centre is.
fn edge_margin() -> f32 {
    return select(globals.margin, 1.0, is_on_grid());
}

// How far a point moves to the right for each unit that it is above the middle.
fn slant_of(form: u32) -> f32 {
    return f32(bitcast<i32>(form) >> SLANT_SHIFT) / SLANT_STEPS;
}

// The pixels in a unit across edges that lean.
fn leaning(scale: vec2f, slant: f32) -> vec2f {
    return vec2f(scale.x * inverseSqrt(1.0 + slant * slant), scale.y);
}

#if CARVED
fn unpack_part(part: u32, form: u32, half_size: vec2f) -> vec4f {
    let shares = unpack_pair(part);
    let is_down = (form & FORM_DOWN) != 0u;
    let reach = select(half_size.x, half_size.y, is_down);
    let strip = vec4f((shares.x * 2.0 + shares.y - 1.0) * reach, shares.y * reach, f32(is_down), 2.0);
    let turns = shares * 6.2831853;
    let middle = turns.x + turns.y * 0.5;
    return select(vec4f(sin(middle), -cos(middle), sin(turns.y * 0.5), cos(turns.y * 0.5)), strip, (form & FORM_STRIP) != 0u);
}
#end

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
    let slant = select(0.0, slant_of(in.a.z), HAS_CARVED);
    let scale = leaning(pose.scale, slant);
    let edge = edge_margin() / scale;
    var margin = edge + blur;
    if pose.snaps {
        rect = snap_rect(rect, pose, 1.0);
        border = max(floor(border * pose.scale.x + 0.501), sign(border)) / pose.scale.x;
        margin = blur + edge * vec2f(f32(slant != 0.0 || (is_on_grid() && blur > 0.0)), f32(is_on_grid() && blur > 0.0));
    } else if is_on_grid() {
        border = max(border, sign(border) / pose.scale.x);
    }
    let half_size = (rect.zw - rect.xy) * 0.5;
    (*piece).at = (corner * 2.0 - 1.0) * (half_size + margin);
    (*piece).extent = vec4f(half_size, scale);
#if ROUND
    (*piece).corners = vec4f(unpack_pair(in.b.x), unpack_pair(in.b.y)) * min(half_size.x, half_size.y);
    (*piece).style = vec4f(border, blur, bitcast<f32>(in.a.x), f32(in.a.y >> 16u));
#end
#if CARVED
    (*piece).sector = unpack_part(in.a.y, in.a.z, half_size);
    (*piece).corners *= select(1.0, -1.0, (in.a.z & FORM_CHAMFER) != 0u);
#end
    (*piece).ids.z = in.a.z & ROW_MASK;
    (*piece).ramp.z = bitcast<f32>(in.a.w);
    return rect.xy + half_size + (*piece).at - vec2f((*piece).at.y * slant, 0.0);
}
#end

#if GLYPH
fn place_glyph(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    let texels = bitcast<vec4f>(in.a);
    let lengths = bitcast<vec3f>(in.b.yzw);
    // The margin stops where the glyph's own field does, or a neighbour in the atlas would show.
    let slack = max((FIELD_WIDE - 1.0) * lengths.x - lengths.y - lengths.z, 0.0);
    // A blur has faded out by the quad's own edge, so it stands in for as much of the margin.
    let wanted = edge_margin() / pose.scale - select(lengths.z, 0.0, is_on_grid());
    let margin = (corner * 2.0 - 1.0) * clamp(wanted, vec2f(0.0), vec2f(slack));
    (*piece).uv = mix(texels.xy, texels.zw, corner) + margin / lengths.x;
    (*piece).style = vec4f(lengths * pose.fineness, f32(in.b.x & ROW_MASK));
    let local = mix(in.rect.xy, in.rect.zw, corner) + margin;
    return local + vec2f(((in.rect.y + in.rect.w) * 0.5 - local.y) * slant_of(in.b.x), 0.0);
}
#end

#if PICTURE
#if FLIPS
// From a flip-book's first frame to the one that shows now, in frames across and down.
fn frames_on(word: u32) -> vec2f {
    let frames = ((word >> 4u) & 0xffu) + 1u;
    let columns = ((word >> 12u) & 0xffu) + 1u;
    let frame = u32(globals.time * 1000.0 / f32(max(word >> 20u, 1u))) % frames;
    return vec2f(vec2u(frame % columns, frame / columns));
}
#end

fn place_picture(in: Instance, pose: Pose, corner: vec2f, piece: ptr<function, Piece>) -> vec2f {
    var rect = in.rect;
    var whole = in.c;
    let slant = select(0.0, slant_of(in.b.z), HAS_CARVED);
    let scale = leaning(pose.scale, slant);
    // Only the picture's own border is antialiased: slices must meet without a seam.
    // GLSL ES 3.00 can select by component only between floats.
    let far = corner > vec2f(0.5);
    let outer = select(rect.xy, rect.zw, far) == select(whole.xy, whole.zw, far);
    var margin = select(vec2f(0.0), (corner * 2.0 - 1.0) * edge_margin() / scale, outer);
    if pose.snaps && (in.head.x & FLAG_LOOSE) == 0u {
        rect = snap_rect(rect, pose, 0.0);
        whole = snap_rect(whole, pose, 1.0);
        margin *= vec2f(f32(slant != 0.0), 0.0);
    }
    let local = mix(rect.xy, rect.zw, corner) + margin;
    var texels = bitcast<vec4f>(in.a);
#if FLIPS
    if in.b.x > SOURCE_MASK {
        // A flip-book is never sliced, so its first frame is as large as every other.
        texels += (frames_on(in.b.x) * (texels.zw - texels.xy)).xyxy;
    }
#end
    let half_size = (whole.zw - whole.xy) * 0.5;
    let at = local - (whole.xy + whole.zw) * 0.5;
    (*piece).uv = mix(texels.xy, texels.zw, (local - rect.xy) / max(rect.zw - rect.xy, vec2f(1e-6)));
    (*piece).corners = texels;
    (*piece).at = at;
    (*piece).extent = vec4f(half_size, scale);
    (*piece).style.x = f32(in.b.x & SOURCE_MASK);
    (*piece).ids.z = in.b.z & ROW_MASK;
#if CARVED
    var outline = unpack_pair(in.head.w) * min(half_size.x, half_size.y);
    outline.x *= select(1.0, -1.0, (in.b.z & FORM_CHAMFER) != 0u);
    outline = select(outline, vec2f(f32(in.head.w >> 24u), 0.0), (in.head.x & FLAG_MASKED) != 0u);
    (*piece).style = vec4f((*piece).style.x, outline, f32(in.b.y >> 16u));
    (*piece).sector = unpack_part(in.b.y, in.b.z, half_size);
#end
#if GRADIENT
    let ends = vec4f(vec4u(in.b.w, in.b.w >> 8u, in.b.w >> 16u, in.b.w >> 24u) & vec4u(0xffu)) / 128.0;
    let from_start = at / half_size * 0.5 + 0.5 - ends.xy;
    let line = ends.zw - ends.xy;
    let along = vec2f(dot(from_start, line) / max(dot(line, line), 1e-6), 0.0);
    (*piece).ramp = vec3f(select(along, from_start / max(ends.z, 1e-3), (in.head.x & FLAG_RADIAL) != 0u), 0.0);
#end
    return local - vec2f(at.y * slant, 0.0);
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
    var snaps = (rest.z & ROW_SNAP) != 0u;
    // On the grid, a corner is placed in pixels of art.
    var cell = 1.0;
    var origin = shift;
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
    if is_on_grid() {
        scale /= globals.grid;
        snaps = !lift.is_plane && axes.y == 0.0 && axes.z == 0.0;
        if !lift.is_plane {
            cell = globals.grid;
            origin = floor(shift / cell + 0.501);
            fineness /= cell;
        }
    }
#end
    // It is built in one expression, because naga's HLSL loses a write to a struct's 2×2 matrix.
    let pose = Pose(mat2x2f(axes.xy / cell, axes.zw / cell), origin, scale, fineness, snaps);
    let local = place(in, pose, corner, &piece);

    // Gaps in the stream, and whatever is invisible, collapse to a point outside the view.
    piece.pixel = select(vec2f(-8.0), (pose.matrix * local + pose.shift) * cell, opacity > 0.0);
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
#if CARVED
    if HAS_PICTURE && is_kind(head, KIND_PICTURE) {
        piece.edge_color = vec4f(vec4u(in.head.w, in.head.w >> 12u, in.b.w, in.b.w >> 12u) & vec4u(0xfffu));
    }
#end
#if GRADIENT
    piece.end_color = premultiply(unpack_color(in.head.z)) * tint;
    let along = select(vec2f(dot(local, in.c.xy) + in.c.z, 0.0), (local - in.c.xy) * in.c.zw, (head & FLAG_RADIAL) != 0u);
    piece.ramp = select(vec3f(along, piece.ramp.z), piece.ramp, HAS_PICTURE && is_kind(head, KIND_PICTURE));
#end
    piece.ids = vec4u(head, in.head.z, piece.ids.z, clip);
    if IS_FLAT {
        piece.color = for_target(piece.color, piece.solid);
    }
    return send(piece, z);
}
