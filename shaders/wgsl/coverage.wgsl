// How much of a pixel each kind of outline covers.

#if EDGE PICTURE
// Exact for a rectangle, even one thinner than a pixel.
fn rect_coverage(at: vec2f, half_size: vec2f, scale: vec2f) -> f32 {
    let across = clamp((half_size - abs(at)) * scale + 0.5, vec2f(0.0), saturate(half_size * scale * 2.0));
    return across.x * across.y;
}
#end

#if ROUND
// Radii run clockwise from the top left.
fn radius_near(at: vec2f, radii: vec4f) -> f32 {
    let side = select(radii.xw, radii.yz, at.x > 0.0);
    return select(side.x, side.y, at.y > 0.0);
}
#end

#if ROUND CARVED
// The distance outside a rounded box, and the pixels in one unit in that direction.
fn box_distance(at: vec2f, half_size: vec2f, radius: f32, scale: vec2f) -> vec2f {
    let beyond = abs(at) - half_size + radius;
    let outward = max(beyond, vec2f(0.0));
    let reach = length(outward);
    let nearest_side = select(scale.y, scale.x, beyond.x > beyond.y);
    let pixels = select(nearest_side, reach / max(length(outward / scale), 1e-12), reach > 1e-6);
    return vec2f(reach + min(max(beyond.x, beyond.y), 0.0) - radius, pixels);
}
#end

#if ROUND
fn box_coverage(at: vec2f, half_size: vec2f, radius: f32, scale: vec2f) -> f32 {
    let straight = rect_coverage(at, half_size, scale);
    let away = box_distance(at, half_size, radius, scale);
    return select(straight, min(straight, saturate(0.5 - away.x * away.y)), radius > 0.0);
}
#end

#if CARVED
fn sector_distance(at: vec2f, sector: vec4f) -> f32 {
    let folded = vec2f(abs(at.x * sector.y - at.y * sector.x), dot(at, sector.xy));
    let side = sector.w * folded.x - sector.z * folded.y;
    let to_wedge = length(folded - sector.zw * max(dot(folded, sector.zw), 0.0)) * select(-1.0, 1.0, side > 0.0);
    return select(to_wedge, abs(select(at.x, at.y, sector.z > 0.5) - sector.x) - sector.y, sector.w > 1.5);
}

// As `box_distance`, with chamfers for a negative radius, and with the piece's ring and part cut out.
fn carved_distance(piece: Piece, at: vec2f, radius: f32) -> vec2f {
    var away = box_distance(at, piece.extent.xy, max(radius, 0.0), piece.extent.zw);
    if radius < 0.0 {
        let beyond = abs(at) - piece.extent.xy;
        away.x = max(away.x, (beyond.x + beyond.y - radius) * 0.70710678);
    }
    if piece.style.z > 0.0 {
        away.x = max(away.x, -away.x - piece.style.z);
    }
    if piece.style.w > 0.0 {
        away.x = max(away.x, sector_distance(at, piece.sector));
    }
    return away;
}
#end

#if PICTURE
fn picture_coverage(piece: Piece) -> f32 {
    var coverage = rect_coverage(piece.at, piece.extent.xy, piece.extent.zw);
#if CARVED
    let is_masked = (piece.ids.x & FLAG_MASKED) != 0u;
    if any(piece.style.yzw != vec3f(0.0)) {
        let away = carved_distance(piece, piece.at, select(piece.style.y, 0.0, is_masked));
        coverage = min(coverage, saturate(0.5 - away.x * away.y));
    }
    if is_masked {
        let size = piece.edge_color.zw;
        let texels = clamp((piece.at / piece.extent.xy + 1.0) * 0.5 * size, vec2f(0.5), size - 0.5);
        coverage *= atlas_at(piece.edge_color.xy + texels, u32(piece.style.y)).a;
    }
#end
    return hardened(coverage);
}
#end

#if ROUND
fn shape_distance(piece: Piece, at: vec2f) -> vec2f {
#if CARVED
    return carved_distance(piece, at, radius_near(at, piece.corners));
#else
    return box_distance(at, piece.extent.xy, radius_near(at, piece.corners), piece.extent.zw);
#end
}

// The coverage of a shape and of the part inside its border, from its distance.
fn soft_coverage(piece: Piece, away: vec2f) -> vec2f {
    var border = piece.style.x;
#if EXTRA
    border = select(border, max(border, sign(border) * max(THINNEST_BORDER, globals.grid) / away.y), is_on_plane(piece));
#end
    let soft = max(piece.style.y * away.y * 2.0, 1.0);
    let ramp = saturate(0.5 - vec2f(away.x, away.x + border) * away.y / soft);
    return select(ramp, ramp * ramp * (3.0 - 2.0 * ramp), piece.style.y > 0.0);
}

#if EXTRA
// On a plane the axes are not square on screen, so the pixels in a unit are found by stepping a part of a pixel each way.
fn plane_coverage(piece: Piece) -> vec2f {
    let step = piece.slopes * piece.ray.z * 0.25;
    let here = shape_distance(piece, piece.at).x;
    let change = vec2f(shape_distance(piece, piece.at + step.xz).x, shape_distance(piece, piece.at + step.yw).x) - here;
    let coverage = soft_coverage(piece, vec2f(here, 0.25 / max(length(change), 1e-9)));
    // One that is thinner than a pixel covers no more than its box does.
    return min(coverage, vec2f(select(rect_coverage(piece.at, piece.extent.xy, piece.extent.zw), 1.0, piece.style.y > 0.0)));
}
#end
#end

#if SHAPE
// The coverage of a whole shape, and of the part inside its border.
fn shape_coverage(piece: Piece) -> vec2f {
    let half_size = piece.extent.xy;
    let scale = piece.extent.zw;
#if ROUND
    let radius = radius_near(piece.at, piece.corners);
    let border = piece.style.x;
#if EXTRA
    if is_on_plane(piece) && (radius != 0.0 || any(piece.style.yzw > vec3f(0.0))) {
        return plane_coverage(piece);
    }
#end
#if CARVED
    if radius < 0.0 || any(piece.style.yzw > vec3f(0.0)) {
        return soft_coverage(piece, shape_distance(piece, piece.at));
    }
#end
    var inset = vec2f(border);
#if EXTRA
    inset = select(inset, max(inset, sign(border) * max(THINNEST_BORDER, globals.grid) / scale), is_on_plane(piece));
#end
    let inside = box_coverage(piece.at, half_size - inset, max(radius - border, 0.0), scale);
    return vec2f(box_coverage(piece.at, half_size, radius, scale), inside);
#else
#if EDGE
    return vec2f(rect_coverage(piece.at, half_size, scale));
#else
    return vec2f(1.0);
#end
#end
}
#end

#if GLYPH
// The coverage of a glyph with its outline, and of the letter alone.
fn glyph_coverage(piece: Piece) -> vec2f {
    let field = atlas_at(piece.uv, u32(piece.style.w)) * 2.0 - 1.0;
    // The colour channels keep corners sharp near the edge; alpha holds the true distance, and reaches further.
    let sharp = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
    let wide = field.a * FIELD_WIDE * piece.style.x;
    let letter = saturate(select(wide, sharp * FIELD_NARROW * piece.style.x, abs(field.a) < 0.2) + 0.5);
    if is_on_grid() && piece.style.z < 0.5 {
        // A corner's pixel is further from a square than an edge's is, and nearer than the next pixel out.
        let reach = max(round(piece.style.y), sign(piece.style.y));
        let outline = f32(wide + max(reach * 1.3 - 0.3, 0.0) > 0.0);
        return vec2f(max(outline, hardened(letter)), select(hardened(letter), 0.0, piece.style.z > 0.0));
    }
    let ramp = saturate((wide + piece.style.y) / max(piece.style.z * 2.0, 1.0) + 0.5);
    if piece.style.z > 0.0 {
        return vec2f(ramp * ramp * (3.0 - 2.0 * ramp), 0.0);
    }
    return vec2f(select(letter, max(ramp, letter), piece.style.y > 0.0), letter);
}
#end

#if CLIP
#if EXTRA
// A frame that lies on a plane, or has a mask, takes two rows. They hold the three lines of its inverse transform, half
// of its size, and the mask's corner, size and layer in the atlas.
fn extra_frame_coverage(frame: u32, radii: vec4f, pixel: vec2f) -> f32 {
    let first = bitcast<vec4f>(table_texel(frame, 0u));
    let second = table_texel(frame, 1u);
    let across = bitcast<vec3f>(second.xyz);
    let third = bitcast<vec4f>(table_texel(second.w, 0u));
    let mask = table_texel(second.w, 1u);

    let nearness = max(dot(third.xyz, vec3f(pixel, 1.0)), 1e-15);
    let at = vec2f(dot(first.xyz, vec3f(pixel, 1.0)), dot(across, vec3f(pixel, 1.0))) / nearness;
    let half_size = vec2f(first.w, third.w);
    // Distances are measured to the nearer edges, since the horizon is as near in pixels as any edge far from the box.
    let edge = half_size * select(vec2f(-1.0), vec2f(1.0), at > vec2f(0.0));
    let steps = vec4f(first.xy - edge.x * third.xy, across.xy - edge.y * third.xy) / nearness;
    var coverage = rect_coverage(at, half_size, 1.0 / vec2f(length(steps.xy), length(steps.zw)));
    let radius = radius_near(at, radii * min(first.w, third.w));
    let beyond = abs(at) - half_size + radius;
    if all(beyond > vec2f(0.0)) && radius > 0.0 {
        let outward = normalize(beyond) * sign(at);
        coverage = min(coverage, saturate(0.5 - (length(beyond) - radius) / length(outward.x * steps.xy + outward.y * steps.zw)));
    }
    if mask.y != 0u {
        let corner = vec2f(vec2u(mask.x & 0xffffu, mask.x >> 16u));
        let size = vec2f(vec2u(mask.y & 0xffffu, mask.y >> 16u));
        coverage *= atlas_at(corner + clamp((at / half_size + 1.0) * 0.5 * size, vec2f(0.5), size - 0.5), mask.z).a;
    }
    return select(0.0, coverage, nearness > 1e-15);
}
#end

// A clip's row holds the upright rectangle that it and its ancestors leave, its radii, the row of its own frame if it
// is rounded or turned, and the next such clip above it.
fn clip_coverage(first: u32, pixel: vec2f) -> f32 {
    let bounds = bitcast<vec4f>(table_texel(first, 0u));
    var coverage = f32(all(pixel >= bounds.xy) && all(pixel < bounds.zw));
    var row = first;
    for (var link = 0u; link <= CLIP_CHAIN && row != 0u; link++) {
        let clip = table_texel(row, 1u);
#if EXTRA
        if clip.z >= FRAME_EXTRA {
            coverage *= extra_frame_coverage(clip.z & ROW_MASK, vec4f(unpack_pair(clip.x), unpack_pair(clip.y)), pixel);
        }
#end
        if clip.z != 0u && (!HAS_EXTRA || clip.z < FRAME_EXTRA) {
            let axes = bitcast<vec4f>(table_texel(clip.z, 0u));
            let frame = bitcast<vec4f>(table_texel(clip.z, 1u));
            let at = mat2x2f(axes.xy, axes.zw) * pixel + frame.xy;
            let radii = vec4f(unpack_pair(clip.x), unpack_pair(clip.y)) * min(frame.z, frame.w);
            coverage *= box_coverage(at, frame.zw, radius_near(at, radii), 1.0 / vec2f(length(axes.xz), length(axes.yw)));
        }
        row = clip.w;
    }
    return coverage;
}
#end
