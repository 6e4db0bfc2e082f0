"""Draws the stage that the `shooter` theme's preview is pictured over."""

import numpy as np

from tracer import Place, dice, draw, noise, rgb, unit, vector

solids = []
world = Place(solids)
SUN = unit(vector([-0.8, 0.5, 0.25]))
CONCRETE, YELLOW, DARK = "#A8A49C", "#E0A820", "#24282E"


def container(at, yaw, color):
    place = world.at(at, yaw)
    place.box((0, 1.3, 0), (2.36, 2.52, 6), color, shine=0.3)
    for side in (-1, 1):
        for y in (0.08, 2.52):
            place.box((side * 1.16, y, 0), (0.16, 0.16, 6.1), color, shade=0.7)
            place.box((0, y, side * 3), (2.44, 0.16, 0.16), color, shade=0.7)
        for z in (-3, 3):
            place.box((side * 1.16, 1.3, z), (0.16, 2.6, 0.16), color, shade=0.7)
        for x in (0.25, 0.75):
            place.drum((side * x, 1.3, 3.05), (0.05, 2.4, 0.05), "#B8B8B8", shine=1)
    for z in np.arange(-2.7, 2.8, 0.36):
        place.box((0, 1.3, z), (2.45, 2.3, 0.17), color, shine=0.3)


def crate(at, yaw, side=1.1):
    place = world.at(at, yaw, scale=side)
    place.box((0, 0.5, 0), 0.94, "#A07C4C")
    for one in (-0.45, 0.45):
        for other in (-0.45, 0.45):
            place.box((one, 0.5, other), (0.12, 1, 0.12), "#7A5A34")
        place.box((0, 0.5 + one, 0), (0.99, 0.12, 0.99), "#7A5A34")


def barrier(at, yaw):
    place = world.at(at, yaw)
    place.box((0, 0.14, 0), (2.2, 0.28, 0.7), CONCRETE)
    place.box((0, 0.55, 0), (2.2, 0.8, 0.32), CONCRETE)
    for stripe in range(7):
        place.box((stripe * 0.3 - 0.9, 0.72, 0), (0.3, 0.2, 0.33), DARK if stripe % 2 else YELLOW)


def soldier(at, yaw, accent):
    place = world.at(at, yaw, scale=1.05)
    for side, foot in [(-1, 0.3), (1, -0.25)]:
        place.limb([(side * 0.11, 0.92, 0), (side * 0.2, 0.5, foot + 0.14), (side * 0.25, 0.1, foot)], 0.2, "#3A4048")
        place.ball((side * 0.2, 0.5, foot + 0.2), 0.19, DARK)
        place.box((side * 0.25, 0.06, foot + 0.06), (0.15, 0.12, 0.3), DARK)
        place.limb([(side * 0.25, 1.42, 0.05), (side * 0.3, 1.18, 0.25), (0.05, 1.32, 0.42 - side * 0.12)], 0.14, "#3A4048")
        place.ball((side * 0.27, 1.45, 0.04), (0.24, 0.2, 0.24), accent, shine=0.6)
    place.ball((0, 1.18, 0.02), (0.48, 0.74, 0.34), "#3A4048")
    place.box((0, 1.26, 0.03), (0.38, 0.42, 0.36), DARK)
    place.ball((0, 1.68, 0.07), (0.28, 0.29, 0.3), DARK, shine=0.8)
    place.ball((0, 1.67, 0.17), (0.21, 0.08, 0.13), accent, glow=3)
    place.box((0.06, 1.38, 0.5), (0.06, 0.11, 0.8), "#14161A")


def sky(rays):
    height = np.clip(rays[:, 1:2], 0, 1)
    color = rgb("#F4DCC0") * 0.95 + (rgb("#4C88C8") - rgb("#F4DCC0") * 0.95) * (1 - np.exp(-height * 6))
    clouds = np.clip((noise(rays / (height + 0.12) * [1, 0, 1.6], 1.3) - 0.53) * 6, 0, 1)[:, None]
    return vector(color + (rgb("#FFF0E0") - color) * clouds * np.minimum(height * 4, 0.8))


world.box((0, -0.56, -100), (600, 1, 600), "#585450")
for x in range(-5, 6):
    for z in range(-12, 1):
        world.box((x * 4 + 1, -0.1, z * 4), (3.96, 0.2, 3.96), "#8C8882", shade=dice.uniform(0.7, 1), shine=0.3)
for z in range(14):
    for x in (-2.2, 3.6):
        world.box((x, 0, -z * 3 - 3), (0.14, 0.01, 1.9), YELLOW)
COLORS = ["#B8442C", "#2C6C94", "#D09028", "#38806C", "#C8C4B8"]
stacks = [(-6.4, -8, 4, 1), (-6.8, -14.5, 0, 2), (-7, -24, 80, 1), (8, -10, -6, 2), (8.4, -17, 0, 1), (6.5, -27, 70, 2)]
stacks += [(-12, -30, 90, 3), (-4, -44, 90, 2), (3, -50, 90, 1), (14, -34, 90, 3), (11, -52, 90, 3)]
for nth, (x, z, yaw, count) in enumerate(stacks):
    for level in range(count):
        container((x, level * 2.6, z), yaw + level * 3, COLORS[(nth + level * 2) % 5])
crane = world.at((2, 0, -78), 18)
for x in (-9, 9):
    for z in (-4, 4):
        crane.box((x, 11, z), (1, 22, 1), "#D85828")
    crane.limb([(x, 22, 0), (0, 32, 0), (x * 3, 22.5, 0)], 0.45, "#D85828", "box")
    crane.limb([(x, 12, 4), (0, 21, 4)], 0.6, "#D85828", "box")
for y, length in [(12, 18), (22, 58)]:
    crane.box((0, y, 4), (length, 1.3, 1.2), "#D85828")
crane.box((-14, 20, 4), (3.4, 2.6, 3), "#E8E4D8")
for _ in range(46):
    height = dice.uniform(14, 58)
    world.box((dice.uniform(-260, 260), height / 2, dice.uniform(-330, -220)), (dice.uniform(12, 26), height, 16), "#66748C", (25,))
for x, z in [(-4.6, -19), (5.4, -21)]:
    world.limb([(x, 0, z), (x, 8, z), (x * 0.75, 8.4, z)], 0.14, "#585C64")
for at, yaw in [((-3.7, 0, -6.6), 12), ((-3.9, 0, -7.9), -8), ((-3.8, 1.1, -7.3), 30), ((5.2, 0, -13), 20), ((-1.5, 0, -30), 0)]:
    crate(at, yaw)
for at, yaw in [((3.3, 0, -15.5), -12), ((-3, 0, -17), 15), ((0.5, 0, -36), 0)]:
    barrier(at, yaw)
for x, z, color in [(4.9, -7.4, "#2C6C94"), (5.5, -8, "#B8442C"), (4.7, -8.4, "#2C6C94")]:
    world.drum((x, 0.45, z), (0.6, 0.9, 0.6), color, shine=0.6)
    for y in (0.02, 0.3, 0.6, 0.89):
        world.drum((x, y, z), (0.63, 0.04, 0.63), color, shade=0.6)
soldier((0.05, 0.0, -9), -8, "#FF4030")
soldier((3.4, 0, -16.6), -20, "#FF4030")
soldier((-2.7, 0, -11), 165, "#40B8FF")

gun = world.at((0.21, 1.37, -0.56), 6, 1.5, -4)
METAL, TAN = "#30343C", "#A08C68"
gun.box((0, 0, 0), (0.062, 0.085, 0.36), METAL, shine=1)
gun.box((0, 0.002, -0.32), (0.066, 0.07, 0.3), TAN, shine=0.4)
gun.box((0, -0.11, -0.1), (0.04, 0.18, 0.085), TAN, (0, 12))
for z in np.arange(-0.45, 0.16, 0.022):
    gun.box((0, 0.047, z), (0.034, 0.012, 0.012), METAL, shine=1)
for z in np.arange(-0.43, -0.2, 0.055):
    gun.box((0, 0.006, z), (0.068, 0.016, 0.036), "#101214")
gun.box((0, 0.008, -0.06), (0.064, 0.006, 0.12), "#40E0FF", glow=2)
gun.limb([(0, 0.005, -0.45), (0, 0.005, -0.62)], 0.022, METAL, shine=1)
gun.drum((0, 0.005, -0.64), (0.034, 0.07, 0.034), METAL, (0, 90), shine=1)
gun.box((0, 0.06, -0.06), (0.05, 0.018, 0.09), METAL, shine=1)
for at, size in [((-0.024, 0.09, -0.08), (0.006, 0.05, 0.04)), ((0.024, 0.09, -0.08), (0.006, 0.05, 0.04)), ((0, 0.115, -0.08), (0.054, 0.006, 0.04))]:
    gun.box(at, size, METAL, shine=1)
gun.limb([(-0.3, -0.34, 0.1), (-0.07, -0.085, -0.25)], 0.085, "#4A5440")
gun.ball((-0.028, -0.04, -0.3), (0.075, 0.075, 0.12), DARK)
for finger in range(4):
    gun.limb([(-0.045, -0.03, -0.27 - finger * 0.024), (-0.04, 0.012, -0.285 - finger * 0.024)], 0.021, DARK, shine=0.4)
for petal in range(7):
    gun.at((0, 0.005, -0.74), roll=petal * 51).ball((0, 0.02, 0), (0.012, 0.04 + petal % 3 * 0.03, 0.05), "#FFA840", glow=5)

lights = [(SUN * 150, rgb("#FFE0B4") * 2.3 * 160**2, 0.7), (gun.point((-0.1, 0.15, -0.7)), rgb("#FFA840") * 0.7, 0)]
draw("docks", solids, ((0, 1.6, 0), (0, 1.36, -9), 52), lights, sky, rgb("#A8C0E8") * 0.62, haze=0.003, grain=1.6)
