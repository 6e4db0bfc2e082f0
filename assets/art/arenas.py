"""Draws the showcase's two arenas: `python arenas.py forge` or `court`. A width after that makes a quick draft.

The camera is the one in the showcase's `world/lens.rs`, and the braziers' flames are drawn there, live.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image

from tracer import Place, dice, rgb, trace

CAMERA = ((0, 17, 19), (0, 0, -0.9), 35.4)
# The platform is an octagon, whose back side is the wall.
OUTLINE = [(-9.2, -7.4), (-9.2, 2.2), (-6.6, 4.8), (6.6, 4.8), (9.2, 2.2), (9.2, -7.4)]
BRAZIERS = [(-2, -6.2), (2, -6.2), (-8.5, 1.6), (8.5, 1.6)]
MIDDLE = (0, 0, -0.9)

solids, lights = [], []
world = Place(solids)


def is_on_platform(x, z, margin=0):
    return abs(x) < 9.2 - margin and -8.5 < z < 4.8 - margin and abs(x) + z < 11.4 - margin * 1.4


def ring(radius, count, depth, color, rise, gap=0.05, **options):
    for step in range(count):
        spoke = world.at(MIDDLE, step * 360 / count + radius * 31)
        length = 2 * np.pi * (radius + depth * 0.3) / count - gap
        at = (0, rise + dice.uniform(0, 0.006) - 0.1, radius)
        spoke.box(at, (length, 0.2, depth - gap), color, casts=False, **{"shade": dice.uniform(0.75, 1), **options})


def pave(stones, grout, inlay, seal):
    for z in np.arange(-7.4, 5, 1.15):
        reach = min(9.2, 11.2 - z)
        x = -reach
        while x < reach - 0.1:
            length = min(dice.choice([1.15, 1.7, 2.1]), reach - x)
            if np.hypot(x + length / 2, z - MIDDLE[2]) > 3:
                at, tilt = (x + length / 2, dice.normal(-0.24, 0.006), z), dice.normal(0, 0.45, 3)
                world.box(at, (length - 0.05, 0.4, 1.1), dice.choice(stones), tilt, shade=dice.uniform(0.72, 1), shine=0.3, casts=False)
            x += length
    world.box((0, -0.3, -3), (18, 0.4, 10.4), grout, casts=False)
    world.box((0, -0.3, 3), (13.4, 0.4, 3), grout, casts=False)
    for side in (-1, 1):
        world.box((side * 6.7, -0.3, 2.3), (3.2, 0.4, 3.2), grout, (45,), casts=False)
    world.drum((0, -0.11, MIDDLE[2]), (8.5, 0.2, 8.5), grout, casts=False)
    ring(4.16, 64, 0.13, inlay, 0.012, gap=-0.01, shine=1, shade=0.7)
    ring(3.55, 22, 1.05, stones[0], 0.01, shine=0.3)
    ring(2.6, 18, 0.85, stones[1], 0.01, shine=0.3)
    ring(2.12, 40, 0.1, inlay, 0.02, gap=-0.01, shine=1, shade=0.8)
    world.drum((0, -0.09, MIDDLE[2]), (4.1, 0.2, 4.1), seal, shine=0.4, casts=False)
    for turn in (0, 45):
        world.box((0, 0.01 + turn / 9000, MIDDLE[2]), (2.8, 0.02, 2.8), inlay, (turn,), shine=1, shade=0.6, casts=False)
        world.box((0, 0.022 + turn / 9000, MIDDLE[2]), (2.64, 0.02, 2.64), stones[0], (turn,), shade=0.85, casts=False)
    world.drum((0, 0.03, MIDDLE[2]), (1.3, 0.02, 1.3), inlay, shine=1, shade=0.6, casts=False)
    world.drum((0, 0.035, MIDDLE[2]), (1.14, 0.02, 1.14), seal, casts=False)


def edge(stone, trim):
    """The kerb round the platform, and the masonry under it."""
    for start, end in zip(np.array(OUTLINE), np.array(OUTLINE[1:])):
        length = np.linalg.norm(end - start)
        count, yaw = round(length / 1.3), np.degrees(np.arctan2(*(end - start))) + 90
        for step in range(count):
            x, z = start + (end - start) * (step + 0.5) / count
            for y, height, depth in [(-0.02, 0.36, 1.25), (-0.5, 0.56, 1), (-1.08, 0.56, 1.1)]:
                size = (length / count - 0.04, height, depth)
                world.box((x, y, z), size, stone, (yaw + dice.normal(0, 0.8),), shade=dice.uniform(0.6, 0.95), shine=0.3)
    for x, z in OUTLINE[1:-1]:
        world.box((x, -0.45, z), (1.45, 1.7, 1.45), stone, (22 * np.sign(x),), shade=0.8)
        world.box((x, 0.42, z), (1.1, 0.1, 1.1), trim, (22 * np.sign(x),), shine=1)
        world.box((x, 0.5, z), (0.9, 0.14, 0.9), stone, (22 * np.sign(x),))


def wall(stone, trim, cloth):
    for course in range(-2, 13):
        for along in range(-13, 14):
            x, y = along * 1.5 + course % 2 * 0.75, course * 0.66 + 0.33
            if not (abs(x) < 2.2 and 0 < y < 3.3):
                world.box((x, y, -8.6 + dice.normal(0, 0.03)), (1.46, 0.63, 1), stone, shade=dice.uniform(0.5, 0.9))
    for angle in np.arange(0, 181, 15):
        x, y = np.cos(np.radians(angle)) * 2.25, 1.3 + np.sin(np.radians(angle)) * 2.25
        world.box((x, y, -8.1), (0.95, 0.56, 1), stone, (0, 0, angle), shade=dice.uniform(0.8, 1.1))
    for side in (-1, 1):
        world.box((side * 2.25, 0.5, -8.1), (1.05, 1.05, 1.1), stone)
        for x in (side * 5.3, side * 9.3, side * 13.3):
            world.box((x, -0.4, -7.6), (1.7, 2, 1.6), stone, shade=0.8)
            world.box((x, 0.66, -7.6), (1.5, 0.12, 1.4), trim, shine=1)
            for y in np.arange(1.15, 8, 0.86):
                world.drum((x, y, -7.6), (1.15, 0.83, 1.15), stone, shade=dice.uniform(0.7, 1))
        for x in (side * 7.3, side * 11.3):
            for fold in range(-3, 4):
                drop = 3.9 - abs(fold) * 0.16
                world.drum((x + fold * 0.2, 4.5 - drop / 2, -7.98), (0.27, drop, 0.14), cloth, shade=1 - fold % 2 * 0.2)
            world.box((x, 1.75, -7.88), (0.62, 0.62, 0.05), trim, (0, 0, 45), shine=1)
            world.box((x, 1.75, -7.86), (0.42, 0.42, 0.05), cloth, (0, 0, 45))
            world.limb([(x - 0.9, 4.5, -7.9), (x + 0.9, 4.5, -7.9)], 0.12, trim, shine=1)
    for step in range(3):
        world.box((0, 0.06 + step * 0.14, -7.2 - step * 0.4), (5.4 - step * 0.5, 0.16, 1.2), stone, shade=0.9)


def braziers(metal, trim, glow):
    for x, z in BRAZIERS:
        for y, width, height, color in [(0.1, 1, 0.3, metal), (0.55, 0.36, 0.7, metal), (0.9, 0.7, 0.14, trim), (1.05, 1.05, 0.2, metal)]:
            world.drum((x, y, z), (width, height, width), color, shine=0.9)
        world.ball((x, 1.15, z), (0.8, 0.16, 0.8), "#FF6A18", glow=3, churn=0.7)
        lights.append((np.array([x, 2.1, z + 0.2]), rgb("#FF9440") * glow, 0.1 if glow > 10 else 0))


def litter(count, color, largest):
    """Rubble lies along the edges, and leaves the middle calm."""
    for _ in range(count):
        x, z = dice.uniform(-9, 9), dice.uniform(-7.4, 4.6)
        if is_on_platform(x, z, 0.5) and (not is_on_platform(x, z, 1.9) or z < -5.8 or dice.random() < 0.08):
            world.box((x, 0.02, z), dice.uniform(0.06, largest, 3), color, dice.uniform(0, 90, 3), shade=dice.uniform(0.6, 1))


def crack(x, z, heading, steps, color, width, **options):
    for step in range(steps):
        heading += dice.normal(0, 0.6)
        to = x + np.sin(heading) * 0.3, z + np.cos(heading) * 0.3
        size = (width * (1.15 - step / steps), 0.02, 0.32)
        world.box(((x + to[0]) / 2, -0.02, (z + to[1]) / 2), size, color, (np.degrees(heading),), casts=False, **options)
        x, z = to


def boulders(count, color, largest):
    for _ in range(count):
        x, z = dice.uniform(-17, 17), dice.uniform(-8, 11)
        if not is_on_platform(x, z, -1.4):
            size = dice.uniform(0.4, 1) * largest * (1.6 if not is_on_platform(x, z, -3.5) else 0.6)
            world.box((x, -1.35, z), size * dice.uniform(0.6, 1, 3), color, dice.uniform(0, 90, 3), shade=dice.uniform(0.6, 1))


def barrel(x, z, wood, metal):
    world.drum((x, 0.45, z), (0.8, 0.95, 0.8), wood)
    for y in (0.2, 0.74):
        world.drum((x, y, z), (0.85, 0.08, 0.85), metal, shine=1)


def forge():
    stone, iron, brass = "#6A6A76", "#34343C", "#C08A3C"
    pave(["#5A6478", "#525A6E", "#60667A"], "#1C1E28", "#7A6448", "#444A5E")
    edge(stone, brass)
    wall("#5C5A66", brass, "#8A1820")
    braziers(iron, brass, 11)
    litter(260, stone, 0.26)
    world.box((0, -1.5, 0), (60, 0.4, 40), "#FF4408", glow=0.62, churn=0.985)
    boulders(480, "#2C2428", 1.5)
    world.box((0, 1.6, -9), (5, 4.4, 0.2), "#FF7018", glow=2.4, churn=0.6)
    for x in np.arange(-1.6, 1.7, 0.53):
        world.box((x, 1.9, -8.35), (0.14, 3.2, 0.12), iron)
    for y in (1.1, 2.1):
        world.box((0, y, -8.3), (4, 0.14, 0.12), iron)
    for x, z, heading in [(-8.4, -2.5, 1.5), (8.4, -3.6, -1.4), (5.4, 4.1, -2.7), (-4.6, 4.1, 2.8), (-8.2, -1, 1), (8.3, -0.8, -1.8)]:
        crack(x, z, heading, 8, "#FF5A10", 0.07, glow=2.2)
        lights.append((np.array([x + np.sin(heading) * 0.7, 0.5, z + np.cos(heading) * 0.7]), rgb("#FF6020") * 1.2, 0))
    for _ in range(7):
        crack(dice.choice([-1, 1]) * dice.uniform(4.5, 7.5), dice.uniform(-6, 2.5), dice.uniform(0, 6), 5, "#20222C", 0.03)
    anvil = world.at((-7.2, 0, -6.1), 20)
    anvil.drum((0, 0.25, 0), (1.1, 0.5, 1.1), "#4A3222")
    for y, size in [(0.58, (0.8, 0.16, 0.5)), (0.78, (0.4, 0.3, 0.3)), (1.02, (1.2, 0.24, 0.46))]:
        anvil.box((0, y, 0), size, "#50545E", shine=1)
    anvil.ball((0.7, 1.04, 0), (0.8, 0.2, 0.3), "#50545E", shine=1)
    anvil.box((0, 1.16, 0), (0.9, 0.04, 0.12), "#FF8A30", (15,), glow=4)
    for x, z in [(7, -6.6), (7.9, -6.2), (-8.2, -4.9)]:
        barrel(x, z, "#5A3A24", iron)
    for x, z, lean in [(8.2, -4.6, 14), (7.7, -4.9, -10), (-6.9, 3.1, 18), (6.5, 3.6, -16)]:
        blade = world.at((x, 0, z), x * 9, 0, lean)
        blade.box((0, 0.45, 0), (0.16, 1, 0.04), "#9AA2B0", shine=1)
        blade.box((0, 0.95, 0), (0.5, 0.08, 0.09), brass, shine=1)
        blade.drum((0, 1.12, 0), (0.07, 0.3, 0.07), "#4A3222")
    for x, z in [(-11, -5), (-11, 0), (-9.6, 4.8), (-4, 6.6), (4, 6.6), (9.6, 4.8), (11, 0), (11, -5)]:
        lights.append((np.array([x, 0.1, z]), rgb("#FF5A18") * 9, 0))
    lights.append((np.array([0, 1.8, -7.5]), rgb("#FF7828") * 12, 0.15))
    lights.append((np.array([-2.5, 10, 2]), rgb("#8CB8FF") * 84, 0.25))
    return rgb("#46507A") * 0.55


def plant(x, y, z, size):
    for leaf in range(13):
        frond = world.at((x, y, z), leaf * 137.5, -dice.uniform(12, 62), 0, size)
        frond.ball((0, 0, 0.55), (0.3, 0.05, 1.1), dice.choice(["#4C9A3C", "#6CB040", "#38823C"]), shine=0.3)


def court():
    stone, gold = "#D8C09A", "#E0A838"
    pave(["#D8C4A2", "#CCB490", "#DCCCB0"], "#9A8464", "#68A8A0", "#C4A078")
    edge("#E4D8C0", gold)
    wall(stone, gold, "#1C7A94")
    braziers("#8A6034", gold, 2)
    litter(150, stone, 0.2)
    world.box((0, -1.25, 0), (60, 0.4, 40), "#22A8B0", glow=0.28, churn=0.55, shine=0.8)
    boulders(70, "#B8A484", 1.3)
    world.box((0, 1.6, -9), (5, 4.4, 0.2), "#1A2C30")
    for side in (-1, 1):
        world.box((side * 0.92, 1.9, -8.5), (1.78, 3.4, 0.16), "#24808C", shine=0.6)
        world.drum((side * 0.92, 1.5, -8.4), (0.7, 0.08, 0.7), gold, (0, 90), shine=1)
    for _ in range(150):
        x, z = dice.uniform(-15, 15), dice.uniform(-7, 10)
        if not is_on_platform(x, z, -1.1) and np.sin(x * 0.9) + np.sin(z * 1.3) > 0:
            width = dice.uniform(0.45, 0.9)
            world.drum((x, -1.04 + width / 50, z), (width, 0.02, width), "#58A444", shade=dice.uniform(0.7, 1))
            if dice.random() < 0.25:
                world.ball((x, -0.95, z), (0.26, 0.18, 0.26), "#FFB0CC")
    for x, z, size in [(-7.2, -6.4, 1.2), (7.3, -6.4, 1.25), (-8.3, -4.6, 0.9), (8.3, -4.4, 0.95)]:
        world.ball((x, 0.4 * size, z), np.array([0.95, 0.9, 0.95]) * size, "#B85C34", shine=0.4)
        world.drum((x, 0.8 * size, z), np.array([0.7, 0.12, 0.7]) * size, "#2C9AA0", shine=0.6)
        plant(x, 0.85 * size, z, size)
    for x, z in [(-6.6, 4.8), (6.6, 4.8), (-9.2, 2.2), (9.2, 2.2)]:
        plant(x, 0.55, z, 0.75)
    # A palm, out of sight, that dapples one corner.
    for x, z in [(-12.2, 3.2), (-12.6, -2)]:
        world.limb([(x - 0.6, -1.2, z), (x - 0.3, 3, z), (x, 6.5, z)], 0.4, "#8A6A44")
        plant(x, 6.5, z, 2.6)
    for _ in range(12):
        crack(dice.choice([-1, 1]) * dice.uniform(4.5, 7.5), dice.uniform(-6, 2.5), dice.uniform(0, 6), 5, "#8A7454", 0.035)
    lights.append((np.array([-42, 60, 18]), rgb("#FFE4B4") * 9000, 0.7))
    return rgb("#9CB8E8") * 0.62


name, width = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 2560
ambient = {"forge": forge, "court": court}[name]()
picture = trace((width, width * 5 // 8), solids, CAMERA, lights, lambda rays: rays * 0, ambient, haze=0, grain=1.6)
# The edges are dimmed, but for their fires, so that the fight and the HUD are the brightest things.
across, down = np.meshgrid(np.linspace(-1, 1, picture.width), np.linspace(-1, 1, picture.height))
dusk = np.clip((np.hypot(across / 0.72, (down - 0.03) / 0.68) - 0.4) / 0.62, 0, 1)[..., None]
shade = np.array({"forge": [0.5, 0.44, 0.54], "court": [0.88, 0.87, 0.88]}[name])
levels = np.array(picture)
fire = np.clip((levels[..., :1] - 205.0) / 45, 0, 1) * (name == "forge")
picture = Image.fromarray((levels * (1 + (shade - 1) * dusk * dusk * (3 - 2 * dusk) * (1 - fire * 0.85))).astype(np.uint8))
path = Path(__file__).parents[2] / f"crates/app/art/{name}.jpg"
picture.resize((2048, 1280), Image.LANCZOS).save(path, quality=88, subsampling=0, optimize=True)
