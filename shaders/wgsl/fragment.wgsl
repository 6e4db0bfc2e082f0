// Colours one pixel of an instance.

fn fill_color(piece: Piece) -> vec4f {
#if GRADIENT
    let outward = (length(piece.ramp.xy) - piece.ramp.z) / (1.0 - piece.ramp.z);
    let along = saturate(select(piece.ramp.x, outward, (piece.ids.x & FLAG_RADIAL) != 0u));
#if RAMP
    if (piece.ids.x & FLAG_RAMP) != 0u {
        let start = vec2f(vec2u(piece.ids.y, piece.ids.y >> 12u) & vec2u(0xfffu)) + 0.5;
        return atlas_at(start + vec2f(along * (RAMP_WIDTH - 1.0), 0.0), piece.ids.y >> 24u) * piece.color;
    }
#end
    return mix(piece.color, piece.end_color, along);
#else
    return piece.color;
#end
}

#if PICTURE
// Keeps a sample inside its own texels. GL gives a texture one sampler, so nearest filtering is done here.
fn keep_inside(texels: vec2f, bounds: vec4f, head: u32) -> vec2f {
    let chosen = select(texels, floor(texels) + 0.5, (head & FLAG_NEAREST) != 0u);
    return min(max(chosen, bounds.xy + 0.5), bounds.zw - 0.5);
}

#if HOST
fn host_color(source: texture_2d<f32>, piece: Piece, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(source));
    return textureSampleLevel(source, smooth_sampler, keep_inside(uv * size, piece.corners * size.xyxy, piece.ids.x) / size, 0.0);
}
#end

fn picture_color(piece: Piece, uv: vec2f) -> vec4f {
    let source = u32(piece.style.x);
#if HOST
    if source >= FIRST_HOST_SOURCE {
        let slot = source - FIRST_HOST_SOURCE;
        var color: vec4f;
        switch slot {
            case 0u: { color = host_color(host_0, piece, uv); }
            case 1u: { color = host_color(host_1, piece, uv); }
            case 2u: { color = host_color(host_2, piece, uv); }
            default: { color = host_color(host_3, piece, uv); }
        }
        return select(saturate(color), to_srgb(saturate(color)), ((globals.linear_textures >> slot) & 1u) != 0u) * fill_color(piece);
    }
#end
    return atlas_at(keep_inside(uv, piece.corners, piece.ids.x), source) * fill_color(piece);
}
#end

#if PICTURE
// On a plane a pixel may span several texels, so it takes four samples. `steps` is how the place changes across and down.
fn filtered_picture_color(piece: Piece, steps: vec4f) -> vec4f {
#if EXTRA
    if is_on_plane(piece) {
        let a = steps.xy * 0.375 + steps.zw * 0.125;
        let b = steps.zw * 0.375 - steps.xy * 0.125;
        let pair = picture_color(piece, piece.uv + a) + picture_color(piece, piece.uv - a);
        return (pair + picture_color(piece, piece.uv + b) + picture_color(piece, piece.uv - b)) * 0.25;
    }
#end
    return picture_color(piece, piece.uv);
}
#end

#if BACKDROP
// A cubic B-spline, from four filtered samples.
fn backdrop_level(pixel: vec2f, level: f32) -> vec4f {
    let size = vec2f(textureDimensions(backdrop)) / exp2(level);
    let at = pixel / exp2(level + 1.0) - 0.5;
    let t = fract(at);
    let s = 1.0 - t;
    let second = 2.0 / 3.0 - 0.5 * t * t * (2.0 - t);
    let fourth = t * t * t / 6.0;
    let near = s * s * s / 6.0 + second;
    let low = (floor(at) - 0.5 + second / near) / size;
    let high = (floor(at) + 1.5 + fourth / (1.0 - near)) / size;
    let above = mix(backdrop_at(vec2f(high.x, low.y), level), backdrop_at(low, level), near.x);
    let below = mix(backdrop_at(high, level), backdrop_at(vec2f(low.x, high.y), level), near.x);
    return mix(below, above, near.y);
}

fn backdrop_at(uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(backdrop, smooth_sampler, uv, level);
}

// Each level is twice as blurred as the last. Two are mixed so that their variances give the one that is wanted.
fn backdrop_color(piece: Piece) -> vec4f {
    let finest = 1.5;
    let wanted = max(piece.ramp.z * sqrt(piece.extent.z * piece.extent.w) / finest, 1e-3);
    let level = clamp(floor(log2(wanted)), 0.0, BACKDROP_LEVELS - 2.0);
    let share = saturate((wanted * wanted / exp2(level * 2.0) - 1.0) / 3.0);
    let blurred = mix(backdrop_level(piece.pixel, level), backdrop_level(piece.pixel, level + 1.0), share);
    return blurred * piece.color * saturate(wanted * wanted);
}
#end

#if MATERIAL
var<private> material_piece: Piece;

// For materials: the image's colour at another place. On a box it is the fill's colour here.
fn image_at(uv: vec2f) -> vec4f {
    if is_kind(material_piece.ids.x, KIND_PICTURE) {
        return unpremultiply(picture_color(material_piece, mix(material_piece.corners.xy, material_piece.corners.zw, uv)));
    }
    return unpremultiply(fill_color(material_piece));
}
#end

fn with_material(piece: Piece, color: vec4f) -> vec4f {
#if MATERIAL
    let index = piece.ids.x >> MATERIAL_SHIFT;
    if index == 0u {
        return color;
    }
    material_piece = piece;
    let size = piece.extent.xy * 2.0;
    let a = bitcast<vec4f>(table_texel(piece.ids.z, 0u));
    let b = bitcast<vec4f>(table_texel(piece.ids.z, 1u));
    let in = MaterialIn(piece.at / size + 0.5, size, unpremultiply(color), globals.time, a, b);
    return premultiply(saturate(run_material(index, in)));
#else
    return color;
#end
}

#if GLYPH
fn glyph_color(piece: Piece) -> vec4f {
    let coverage = glyph_coverage(piece);
    let fill = fill_color(piece) * coverage.y;
    let outline = piece.edge_color * (coverage.x - coverage.y);
    if HAS_UNDER && (piece.ids.x & FLAG_UNDER) != 0u {
        // The fill comes later in a quad of its own. Blended over this, it gives what one quad would have.
        return outline / max(1.0 - fill.a, 1e-4);
    }
    return fill + outline;
}
#end

#if EXTRA
// The piece as it is at the centre of its pixel of art.
fn on_grid(given: Piece) -> Piece {
    var piece = given;
    piece.pixel = (floor(given.pixel / globals.grid) + 0.5) * globals.grid;
    // The y of some back ends runs up.
    let step = (piece.pixel - given.pixel) * vec2f(1.0, sign(dpdy(given.pixel.y)));
    piece.at += dpdx(given.at) * step.x + dpdy(given.at) * step.y;
    piece.uv += dpdx(given.uv) * step.x + dpdy(given.uv) * step.y;
    piece.ramp += dpdx(given.ramp) * step.x + dpdy(given.ramp) * step.y;
    return piece;
}
#end

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    if IS_FLAT {
        return in.color;
    }
#if EXTRA
    let received = receive(in);
    var piece = flattened(received, HAS_GLYPH && is_kind(received.ids.x, KIND_GLYPH));
    let steps = vec4f(dpdx(piece.uv), dpdy(piece.uv));
    if globals.grid > 0.0 {
        piece = on_grid(piece);
    }
#else
    let piece = receive(in);
    let steps = vec4f(0.0);
#end
    let head = piece.ids.x;
    var color = vec4f(0.0);
#if SHAPE
    if is_kind(head, KIND_SHAPE) {
        var coverage = shape_coverage(piece);
        if is_on_grid() && piece.style.y == 0.0 {
            coverage = vec2f(hardened(coverage.x), hardened(coverage.y));
        }
        color = with_material(piece, fill_color(piece)) * coverage.y;
#if BACKDROP
        if (head & FLAG_BACKDROP) != 0u {
            color = backdrop_color(piece) * coverage.y;
        }
#end
        if HAS_ROUND {
            color += piece.edge_color * max(coverage.x - coverage.y, 0.0);
        }
    }
#end
#if GLYPH
    if is_kind(head, KIND_GLYPH) {
        color = glyph_color(piece);
    }
#end
#if PICTURE
    if is_kind(head, KIND_PICTURE) {
        color = with_material(piece, filtered_picture_color(piece, steps)) * picture_coverage(piece);
    }
#end
#if MESH
    if is_kind(head, KIND_MESH) {
        color = fill_color(piece) * hardened(saturate(select(piece.at.x, piece.at.x / piece.ray.z, HAS_EXTRA)));
    }
#end
#if MATERIAL
    color *= piece.late_tint;
#end
#if CLIP
    if piece.ids.w != 0u {
        color *= hardened(clip_coverage(piece.ids.w, piece.pixel));
    }
#end
    return for_target(color, piece.solid);
}
