struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) along: vec2f,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

@vertex
fn place(@location(0) clip: vec4f, @location(1) color: vec4f, @location(2) along: vec2f) -> Corner {
    return Corner(clip, color, along);
}

@fragment
fn stage(in: Corner) -> @location(0) vec4f {
    return textureSampleLevel(picture, filtering, in.along, 0.0);
}

@fragment
fn plain(in: Corner) -> @location(0) vec4f {
    return in.color;
}

@fragment
fn line_or_wash(in: Corner) -> @location(0) vec4f {
    return in.color * saturate(in.along.y - abs(in.along.x));
}
