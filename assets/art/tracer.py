"""A small ray tracer for the stages that themes are pictured over. Needs NumPy, SciPy and Pillow.

Its camera is that of a script's `camera` event, so a script's positions fall on what it draws.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageColor
from scipy.ndimage import gaussian_filter, map_coordinates, maximum_filter, minimum_filter
from scipy.spatial.transform import Rotation

dice = np.random.default_rng(7)
LATTICE = dice.random((32, 32, 32), dtype=np.float32)


def vector(values):
    return np.array(values, np.float32)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rgb(color):
    return (vector(ImageColor.getrgb(color)) / 255) ** 2.2


def noise(points, scale):
    layers = (map_coordinates(LATTICE, points.T * scale * 2**n, order=1, mode="grid-wrap") / 1.5**n for n in range(4))
    return sum(layers) / 2.41


class Place:
    """A position, a turn and a scale, in which solids are added to a list."""

    def __init__(self, solids, origin=(0, 0, 0), axes=np.eye(3)):
        self.solids, self.origin, self.axes = solids, vector(origin), axes

    def point(self, at):
        return vector(self.origin + self.axes @ at)

    def at(self, at, yaw=0, pitch=0, roll=0, scale=1):
        turn = Rotation.from_euler("YXZ", [yaw, pitch, roll], degrees=True).as_matrix()
        return Place(self.solids, self.point(at), self.axes @ turn * scale)

    def solid(self, kind, at, size, color, turn=(), glow=0, shine=0.1, shade=1, churn=0, casts=True):
        """`churn` streaks its glow, as in lava. A floor that `casts` no shadow is drawn much sooner."""
        place = self.at(at, *turn)
        axes = vector(place.axes * (np.broadcast_to(size, 3) / 2))
        self.solids.append((kind, place.origin, axes, rgb(color) * shade, glow, shine, churn, casts and not glow))

    def box(self, *arguments, **options):
        self.solid("box", *arguments, **options)

    def ball(self, *arguments, **options):
        self.solid("ball", *arguments, **options)

    def drum(self, *arguments, **options):
        self.solid("drum", *arguments, **options)

    def limb(self, joints, width, color, kind="drum", **options):
        for start, end in zip(map(vector, joints), map(vector, joints[1:])):
            x, y, z = way = end - start
            turn = np.degrees([np.arctan2(x, z), np.arctan2(np.hypot(x, z), y)])
            self.solid(kind, (start + end) / 2, (width, np.linalg.norm(way), width), color, turn, **options)
            if kind == "drum":
                self.ball(end, width * 1.1, color, **options)


def entry(kind, origin, rays):
    """How far along each ray a solid of radius 1 starts."""
    round_axes = {"box": [], "drum": [0, 2], "ball": [0, 1, 2]}[kind]
    near, far = np.zeros(len(rays), np.float32), np.full(len(rays), np.inf, np.float32)
    with np.errstate(all="ignore"):
        for axis in {0, 1, 2} - set(round_axes):
            ends = [(side - origin[axis]) / rays[:, axis] for side in (-1, 1)]
            near, far = np.maximum(near, np.minimum(*ends)), np.minimum(far, np.maximum(*ends))
        if round_axes:
            start, way = origin[round_axes].astype(float), rays[:, round_axes].astype(float)
            square, along = (way * way).sum(1), way @ start
            root = np.sqrt(along**2 - square * (start @ start - 1))
            near, far = np.maximum(near, (-along - root) / square), np.minimum(far, (-along + root) / square)
        return np.where((near < far) & (near > 0), near, np.inf)


def cast(solids, origin, rays):
    """The distance to the first solid on each ray, and its index."""
    depth, found = np.full(len(rays), np.inf, np.float32), np.full(len(rays), -1)
    if not len(rays):
        return depth, found
    # Rays are bundled by their direction, so that a solid meets only the bundles near it.
    cell = rays.std(0).max() / 12 + 1e-6
    keys = np.floor(rays / cell).astype(np.int64) @ [1 << 42, 1 << 21, 1]
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=keys.min() - 1))
    bundles, leaders = np.split(order, starts[1:]), rays[order[starts]]
    for index, (kind, center, axes, *_) in enumerate(solids):
        distance, radius = np.linalg.norm(center - origin), np.linalg.norm(axes) * 1.02
        spread = np.arcsin(radius / distance) + cell * 1.8 if distance > radius else np.pi
        chosen = np.flatnonzero(leaders @ (center - origin) >= distance * np.cos(min(spread, np.pi)) - 1e-5)
        if not len(chosen):
            continue
        near = np.concatenate([bundles[bundle] for bundle in chosen])
        inverse = np.linalg.inv(axes)
        hit = entry(kind, inverse @ (origin - center), rays[near] @ inverse.T)
        is_first = hit < depth[near]
        depth[near[is_first]], found[near[is_first]] = hit[is_first], index
    return depth, found


def normals_at(solids, found, points):
    kinds, centers, axes = (np.array(column) for column in list(zip(*solids))[:3])
    inverses = np.linalg.inv(axes)[found]
    local = np.einsum("nij,nj->ni", inverses, points - centers[found])
    # Edges are bevelled by this much of the world, so that they catch the light.
    halves = np.linalg.norm(axes, axis=1)[found]
    bevel = np.minimum(0.035, halves.min(1, keepdims=True) * 0.3)
    faces = np.sign(local) * np.clip(1.001 - (1 - abs(local)) * halves / bevel, 0, 1) * halves
    drums = np.where(abs(local[:, 1:2]) > 0.998, local * [0, 1, 0], local * [1, 0, 1])
    kind = kinds[found][:, None]
    local = np.where(kind == "box", faces, np.where(kind == "drum", drums, local))
    return vector(unit(np.einsum("nji,nj->ni", inverses, local) + 1e-9))


def draw(name, solids, camera, lights, sky, ambient, haze, grain):
    """Saves a stage for the docs."""
    image = trace((1920, 1080), solids, camera, lights, sky, ambient, haze, grain).resize((1280, 720), Image.LANCZOS)
    image.save(Path(__file__).parents[2] / f"docs/pictures/stages/{name}.png", optimize=True)


def trace(size, solids, camera, lights, sky, ambient, haze, grain):
    """A light is a position, a colour and its width. `sky` gives the colours of rays, and `haze` is per metre."""
    width, height = size
    fineness = height / 1080
    eye, target, fov = vector(camera[0]), vector(camera[1]), camera[2]
    ahead = unit(target - eye)
    right = unit(np.cross(ahead, vector([0, 1, 0])))
    x, y = np.meshgrid((np.arange(width) + 0.5 - width / 2) / height * 2, 1 - (np.arange(height) + 0.5) / height * 2)
    across = x.reshape(-1, 1) * right + y.reshape(-1, 1) * np.cross(right, ahead)
    rays = vector(unit(ahead + across * np.tan(np.radians(fov / 2))))
    depth, found = cast(solids, eye, rays)
    picture, seen = sky(rays), found >= 0

    # What lies behind its surroundings is in a crevice.
    nearness = np.log(np.minimum(depth, 300)).reshape(height, width)
    edges = maximum_filter(nearness, int(70 * fineness)) - minimum_filter(nearness, int(70 * fineness))
    sunk = sum(np.clip((nearness - gaussian_filter(nearness, blur * fineness)) * 40, 0, 0.3) for blur in (4, 16))
    sunk = (sunk * gaussian_filter(np.exp(-edges * 2), 8)).ravel()[seen]
    points, view, found = eye + rays[seen] * depth[seen, None], rays[seen], found[seen]
    normals = normals_at(solids, found, points)
    colors, glows, shines, churns = (vector(column)[found] for column in list(zip(*solids))[3:7])
    wear = noise(points, grain)[:, None]
    surfaces = colors * (0.45 + 1.1 * wear) * (1 - churns[:, None] ** 4)
    lit = surfaces * ambient * (0.65 + 0.35 * normals[:, 1:2])
    casters = [solid for solid in solids if solid[7]]
    for position, color, breadth in lights:
        samples = 4 if breadth else 1
        for _ in range(samples):
            lamp = vector(position + dice.normal(0, breadth, 3))
            way = points + normals * 0.012 - lamp
            distance = np.linalg.norm(way, axis=1)
            way /= distance[:, None]
            light = np.maximum(-(way * normals).sum(1), 0) / (distance**2 + 1) / samples
            if breadth:
                wanted = np.flatnonzero(light * color.max() > 0.002)
                light[wanted] *= cast(casters, lamp, way[wanted])[0] > distance[wanted] - 0.01
            gleam = np.maximum(-(unit(way + view) * normals).sum(1), 0) ** 24 * shines
            lit += (surfaces + gleam[:, None] * wear) * light[:, None] * color
    churned = np.flatnonzero(churns)
    swirl = points[churned] + 2.5 * noise(points[churned], 0.5)[:, None]
    veins = np.exp(-abs(noise(swirl, 0.9) - 0.5) * 30)
    glows[churned] *= 1 + churns[churned] * (veins * 3 - 1)
    lit = lit * (1 - sunk[:, None]) + colors * glows[:, None]
    clear = np.exp(-depth[seen, None] * haze)
    picture[seen] = lit * clear + picture[seen] * (1 - clear)

    picture = picture.reshape(height, width, 3)
    glare = np.maximum(picture - 1, 0)
    picture += sum(gaussian_filter(glare, (blur * fineness, blur * fineness, 0)) * 0.3 for blur in (6, 22, 60))
    picture *= (1 - 0.14 * (x * x + y * y))[..., None]
    levels = (1 - np.exp(-picture * 1.3)) ** (1 / 2.2)
    return Image.fromarray((levels * 255).astype(np.uint8))
