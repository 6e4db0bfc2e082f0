"""Draws the stage that the `dungeon` theme's preview is pictured over."""

import numpy as np

from tracer import Place, dice, draw, rgb

solids, lights = [], []
world = Place(solids)
hall = world.at((0, 0, 0), 45)
STONE, BONE, STEEL, GOLD = "#7A7670", "#D8CCB0", "#9AA2B0", "#E0A838"


def flame(place, at, size, color, count=14):
    for _ in range(count):
        rise = dice.random()
        offset = dice.normal(0, 0.2 * (1 - rise * 0.7), 3) * [1, 0, 1] + [0, rise * 0.9, 0]
        place.ball(at + offset * size, np.array([0.3, 0.6, 0.3]) * size * (1.15 - rise), color, glow=7 - rise * 5)


def brazier(at):
    place = world.at(at)
    for y, width, height in [(0.08, 0.7, 0.16), (0.5, 0.22, 0.8), (0.95, 0.6, 0.14), (1.06, 0.85, 0.12)]:
        place.drum((0, y, 0), (width, height, width), "#3A3430", shine=0.8)
    flame(place, np.array([0, 1.2, 0]), 0.9, "#FF8A28")
    lights.append((place.point((0, 2.1, 0)), rgb("#FFA050") * 24, 0.1))


def body(place, torso, limbs, width, hands, **options):
    for side, foot in [(-1, 0.3), (1, -0.25)]:
        place.limb([(side * 0.12, 0.95, 0), (side * 0.2, 0.5, foot + 0.1), (side * 0.24, 0.08, foot)], width * 1.15, limbs)
        place.ball((side * 0.24, 0.06, foot + 0.08), (width, 0.12, 0.32), limbs)
    for side, hand in zip((-1, 1), hands):
        place.limb([(side * 0.27, 1.45, 0), (side * 0.42, 1.2, hand[2] * 0.3), hand], width, limbs)
    if torso:
        place.ball((0, 1.28, 0), (0.56, 0.66, 0.38), torso, **options)
        place.drum((0, 0.9, 0), (0.46, 0.34, 0.36), torso)
        place.drum((0, 1.03, 0), (0.48, 0.07, 0.38), GOLD, shine=1)
        for side in (-1, 1):
            place.ball((side * 0.32, 1.52, 0), (0.32, 0.22, 0.3), torso, **options)


def cape(place, color):
    for fold in range(-2, 3):
        place.ball((fold * 0.13, 0.92, -0.36 - fold % 2 * 0.04), (0.24, 1.4, 0.12), color, (0, 20, fold * 7))


def sword(place, hand, tip, width=0.09, color=STEEL, **options):
    place.limb([hand, tip], width, color, "box", shine=1, **options)
    place.box(hand, (width * 4, width * 0.7, width * 0.7), GOLD, shine=1)


def skeleton(place, eyes="#FF4020"):
    body(place, None, BONE, 0.085, [(-0.35, 1.1, 0.45), (0.45, 1.7, 0.25)])
    place.limb([(0, 0.9, 0), (0, 1.6, 0.04)], 0.08, BONE)
    for y, width in [(1.47, 0.52), (1.35, 0.44), (1.23, 0.38), (0.96, 0.36)]:
        place.ball((0, y, 0.03), (width, 0.09, 0.3), BONE)
    place.ball((0, 1.76, 0.06), (0.27, 0.3, 0.3), BONE)
    for side in (-1, 1):
        place.ball((side * 0.065, 1.78, 0.19), 0.075, eyes, glow=9)
    sword(place, (0.45, 1.7, 0.25), (0.55, 2.4, -0.15), 0.07, "#8A7058")
    place.drum((-0.38, 1.1, 0.52), (0.55, 0.06, 0.55), "#5A3C28", (-20, 80))


for x in range(-11, 9):
    for z in range(-6, 13):
        tilt, is_aisle = dice.normal(0, 1.1, 3), abs(z + 0.5) < 1
        at = (x * 1.05 + z % 2 * 0.5, dice.normal(-0.2, 0.012), z * 1.05)
        hall.box(at, (1, 0.4, 1), "#86786A" if is_aisle else STONE, tilt, shade=dice.uniform(0.4, 0.85), shine=0.25)
hall.box((0, -0.3, 0), (60, 0.3, 60), "#14160E")
for course in range(7):
    for along in range(-9, 9):
        step, y = along * 1.2 + course % 2 * 0.6, course * 0.55 + 0.27
        for at, yaw in [((step, y, -6.6), 0), ((8.2, y, step + 3), 90)]:
            if yaw == 0 or abs(at[2] + 0.5) > 1.6:
                hall.box(at + dice.normal(0, 0.02, 3), (1.16, 0.52, 0.9), STONE, (yaw,), shade=dice.uniform(0.35, 0.8))
hall.box((9, 1.5, -0.5), (0.1, 4, 3.6), "#28D8B0", glow=0.25)
for x, z, height in [(-4, -5.7, 4), (0.5, -5.7, 4), (5, -5.7, 4), (7.4, -2.6, 4), (7.4, 1.6, 4), (7.4, 6, 4), (-7, -2.6, 1.2), (1.5, 7.6, 1)]:
    hall.box((x, 0.2, z), (1.3, 0.4, 1.3), STONE, shade=0.7)
    for drum in np.arange(0.4, height, 0.7):
        hall.drum((x, drum + 0.34, z), (0.92, 0.67, 0.92), STONE, dice.normal(0, 2, 3), shade=dice.uniform(0.6, 0.9))
for x in (-1.8, 2.8):
    hall.box((x, 0.35, -5), (1.1, 0.7, 2.1), STONE, shade=0.6)
    lid = hall.at((x, 0.8, -5), x * 5)
    lid.box((0, 0, 0), (1.25, 0.2, 2.25), "#A09A8C")
    lid.ball((0, 0.12, 0.15), (0.6, 0.36, 1.5), "#A09A8C")
    lid.ball((0, 0.2, -0.72), 0.34, "#A09A8C")
    hall.box((x, 2.5, -6.1), (1.1, 2.2, 0.05), "#7A1420")
for _ in range(110):
    at = (dice.uniform(-10, 10), 0.04, dice.uniform(-7, 5))
    if dice.random() < 0.3:
        world.limb([at, at + dice.normal(0, 0.2, 3) * [1, 0, 1]], 0.06, BONE)
    else:
        world.box(at, dice.uniform(0.05, 0.24, 3), STONE, dice.uniform(0, 90, 3), shade=0.7)
for _ in range(70):
    world.drum(dice.normal((3.9, 0.06, 2.3), (0.5, 0.02, 0.35)), (0.12, 0.02, 0.12), GOLD, dice.normal(0, 20, 3), glow=0.5, shine=1)
chest = world.at((5.4, 0, 1.9), -50)
chest.box((0, 0.28, 0), (1.1, 0.56, 0.7), "#6A4022")
chest.box((0, 0.88, -0.45), (1.1, 0.7, 0.14), "#6A4022", (0, -20))
chest.ball((0, 0.56, 0), (1, 0.25, 0.6), GOLD, glow=1.3)
for x in (-0.4, 0.4):
    chest.box((x, 0.28, 0), (0.1, 0.58, 0.73), GOLD, shine=1)
lights.append((chest.point((0, 1.4, 0.6)), rgb(GOLD) * 3, 0))
brazier((-5.4, 0, -0.9))
brazier((7.2, 0, -0.6))

mage = world.at((-1.4, 0, 1.3), 125, scale=1.1)
body(mage, "#9A1C24", "#4A2A2A", 0.15, [(-0.2, 1.35, 0.65), (0.45, 1.15, 0.3)])
cape(mage, "#B02028")
mage.ball((0, 1.74, 0), (0.36, 0.4, 0.4), "#B02028")
mage.ball((0, 1.72, 0.1), 0.25, "#E0B090")
mage.limb([(0.5, 0.1, 0.15), (0.42, 2, 0.45)], 0.06, "#7A5030")
mage.ball((0.42, 2.08, 0.46), 0.2, "#FF8A28", glow=9)
for ember in range(46):
    along = ember / 45
    spread = dice.normal(0, 0.015 + 0.12 * (1 - along) * along * 3, 3)
    mage.ball((-0.1, 1.3, 0.8 + along * 1.5) + spread, 0.04 + along**4 * 0.34, "#FF7018", glow=3 + along * 5)
lights.append((mage.point((0, 1.7, 2)), rgb("#FF9040") * 9, 0.1))
knight = world.at((-1.7, 0, -2), 100, scale=1.1)
body(knight, STEEL, "#606878", 0.18, [(-0.3, 1.15, 0.5), (0.4, 1.6, 0.4)], shine=1)
cape(knight, "#28488C")
knight.ball((0, 1.74, 0), (0.32, 0.38, 0.34), STEEL, shine=1)
sword(knight, (0.4, 1.6, 0.4), (0.3, 2.3, 1.1))
knight.ball((-0.35, 1.1, 0.58), (0.65, 0.9, 0.12), "#28488C", shine=1)
archer = world.at((-4.2, 0, 1.7), 110, scale=1.05)
body(archer, "#3C6A38", "#5A4028", 0.14, [(-0.1, 1.45, 0.7), (0.12, 1.5, 0.1)])
cape(archer, "#2E5A30")
archer.ball((0, 1.74, 0), (0.34, 0.38, 0.38), "#2E5A30")
archer.limb([(-0.1, 0.8, 0.4), (-0.1, 1.1, 0.66), (-0.1, 1.45, 0.74), (-0.1, 1.8, 0.66), (-0.1, 2.1, 0.4)], 0.045, "#B08850")

for at, yaw in [((1.5, 0, -0.7), -55), ((-0.1, 0, -2.5), -75), ((1.9, 0, 1.6), -90)]:
    skeleton(world.at(at, yaw, scale=1.05))
warden = world.at((3.7, 0, -2.6), -45, scale=1.65)
body(warden, "#3A4448", "#2A3034", 0.18, [(-0.5, 1.1, 0.4), (0.5, 1.3, 0.45)], shine=1)
cape(warden, "#1C3A38")
warden.ball((0, 1.76, 0.04), (0.3, 0.34, 0.32), BONE)
for side in (-1, 1):
    warden.ball((side * 0.07, 1.79, 0.18), 0.08, "#30FFC8", glow=9)
    warden.limb([(side * 0.12, 1.86, 0), (side * 0.3, 1.95, 0), (side * 0.33, 2.2, 0.06)], 0.065, BONE)
warden.ball((0, 1.33, 0.17), 0.13, "#30FFC8", glow=6)
sword(warden, (0.5, 1.3, 0.45), (1.1, 2.2, 0.8), 0.1, "#30E8B8", glow=2.2)
lights.append((warden.point((0.5, 1.9, 1.1)), rgb("#30FFC8") * 7, 0))
lights.append((hall.point((7.6, 1.8, -0.5)), rgb("#30FFC8") * 8, 0.15))
lights.append((np.array([-3, 12, 6]), rgb("#A8B8FF") * 50, 0.4))

camera = ((0, 13, 12), (0, 0, -0.4), 32)
draw("crypt", solids, camera, lights, lambda rays: rays * 0, rgb("#485478") * 0.65, haze=0.002, grain=2.5)
