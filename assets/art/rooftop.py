"""Draws the stage that the `fighter` theme's pictures are drawn over. Needs Pillow."""

import random
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

WIDTH, HEIGHT, FINE = 1680, 720, 3
image = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE))
draw = ImageDraw.Draw(image)
dice = random.Random(4)


def fine(points):
    """From the 1280 units in the middle."""
    return [((x + 200) * FINE, y * FINE) for x, y in points]


def box(left, top, right, bottom, color):
    draw.rectangle(fine([(left, top), (right, bottom)]), color)


def disc(x, y, radius, color):
    draw.ellipse(fine([(x - radius, y - radius), (x + radius, y + radius)]), color)


def wash(top, bottom, colors):
    colors = [ImageColor.getrgb(color) for color in colors]
    for y in range(top, bottom):
        step, share = divmod((y - top) / (bottom - top) * (len(colors) - 1), 1)
        mixed = (round(a + (b - a) * share) for a, b in zip(colors[int(step)], colors[int(step) + 1]))
        box(-200, y, 1480, y + 1, tuple(mixed))


def limb(joints, color):
    """Each joint is x, y and a radius."""
    for start, end in zip(joints, joints[1:]):
        for step in range(41):
            disc(*(a + (b - a) * step / 40 for a, b in zip(start, end)), color)


def fighter(parts, rim):
    for shift, color in [(-3, rim), (0, None)]:
        for own, joints in parts:
            limb([(x, y + shift, radius - shift / 2) for x, y, radius in joints], color or own)


wash(0, 540, ["#16123A", "#43205E", "#B03A62", "#FF9A5A"])
disc(650, 400, 170, "#FFD29A")
for color, low, high, lights in [("#8A3462", 400, 470, 0), ("#4A2050", 430, 510, 9)]:
    x = -200
    while x < 1480:
        width, top = dice.randrange(40, 100), dice.randrange(low, high) - int(abs(x - 620) * 0.16)
        box(x, top, x + width, 540, color)
        for _ in range(lights):
            left, up = x + dice.randrange(6, width - 8, 8), dice.randrange(top + 6, 545, 10)
            box(left, up, left + 3, up + 4, "#FFB870")
        x += width + dice.randrange(8)
box(-200, 506, 1480, 511, "#1C1230")
for x in range(-200, 1480, 60):
    box(x, 506, x + 5, 540, "#1C1230")
wash(540, 720, ["#7A3858", "#3A2044", "#1A122C"])
for x in range(-1400, 2700, 110):
    draw.line(fine([(x, 540), (650 + (x - 650) * 2.4, 720)]), "#241634", 2 * FINE)
for y in [540, 562, 596, 650]:
    box(-200, y, 1480, y + 1, "#241634")
for left, right in [(380, 640), (720, 930)]:
    draw.ellipse(fine([(left, 610), (right, 640)]), "#160E26")

DARK, DARKER = "#1C1230", "#140C24"
fighter([
    (DARKER, [(515, 465, 30), (462, 540, 23), (415, 608, 14), (400, 618, 11), (428, 620, 8)]),
    (DARKER, [(535, 372, 20), (478, 400, 15), (520, 428, 14)]),
    ("#E8243F", [(556, 318, 5), (515, 306, 5), (478, 322, 3), (452, 312, 1)]),
    (DARK, [(522, 468, 32), (598, 520, 25), (592, 606, 14), (592, 620, 11), (624, 622, 8)]),
    (DARK, [(520, 462, 32), (532, 425, 32), (552, 385, 40)]),
    (DARK, [(560, 365, 15), (575, 330, 22), (574, 322, 25)]),
    (DARK, [(578, 376, 23), (634, 382, 16), (676, 384, 12), (690, 384, 17)]),
], "#FFC890")
fighter([
    (DARKER, [(800, 470, 25), (850, 535, 19), (892, 606, 11), (896, 619, 9), (870, 621, 7)]),
    (DARKER, [(795, 375, 15), (850, 400, 11), (892, 376, 10)]),
    ("#8C4CF0", [(800, 352, 12), (760, 330, 8), (726, 300, 6), (690, 296, 1)]),
    (DARK, [(792, 470, 26), (738, 520, 20), (752, 596, 11), (750, 610, 9), (726, 602, 7)]),
    (DARK, [(796, 466, 28), (778, 425, 23), (784, 385, 30)]),
    (DARK, [(794, 365, 11), (818, 334, 20), (824, 328, 22)]),
    (DARK, [(838, 312, 9), (822, 282, 11), (786, 268, 7), (760, 274, 1)]),
    (DARK, [(776, 378, 16), (738, 428, 12), (700, 448, 10)]),
], "#FFC890")

small = image.resize((WIDTH, HEIGHT), Image.LANCZOS)
small.save(Path(__file__).parent.parent.parent / "docs/pictures/stages/rooftop.png", optimize=True)
