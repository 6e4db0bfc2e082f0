// Boxes, lit from above, with tiles on whatever is level.

struct Block { center: vec4f, size: vec4f, color: vec4f }
struct World { matrix: mat4x4f, blocks: array<Block, 40> }
@group(0) @binding(0) var<uniform> world: World;

struct Face {
    @builtin(position) position: vec4f,
    @location(0) place: vec3f,
    @location(1) color: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) nth: u32) -> Face {
    let block = world.blocks[nth];
    let corner = (0x321210u >> (index % 6u * 4u)) & 3u;
    let flat = vec3f(vec3u(corner & 1u, corner >> 1u, index / 18u)) - 0.5;
    let axis = index / 6u % 3u;
    let place = block.center.xyz + block.size.xyz * select(select(flat.zxy, flat.yzx, axis == 1u), flat, axis == 2u);
    let light = select(select(0.35, 1.0, axis == 1u), 0.6, axis == 2u);
    return Face(world.matrix * vec4f(place, 1.0), place, block.color.rgb * light);
}

@fragment
fn fragment(face: Face) -> @location(0) vec4f {
    let is_dark_tile = face.place.y < 0.001 && (floor(face.place.x / 2.0) + floor(face.place.z / 2.0)) % 2.0 == 0.0;
    let haze = smoothstep(20.0, 90.0, -face.place.z);
    return vec4f(mix(face.color * select(1.0, 0.8, is_dark_tile), vec3f(0.02, 0.03, 0.06), haze), 1.0);
}
