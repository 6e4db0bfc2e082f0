"""Writes the sprite sheet of the `pixel` theme, and the stage that its pictures are drawn over. Needs Pillow."""

import random
from pathlib import Path

from PIL import Image, ImageDraw

ROOT = Path(__file__).parent.parent.parent
COLORS = {
    ".": "#00000000", "k": "#1A1226", "w": "#FFFFFF", "l": "#C8CCE0", "g": "#7C80A0", "d": "#3C3858", "n": "#28243E",
    "r": "#F03848", "R": "#A01C3C", "p": "#FF9898", "o": "#FF8C28", "y": "#FFE060", "Y": "#C88820", "b": "#48A8FF",
    "B": "#2858C0", "c": "#B8F0FF", "e": "#70E060", "E": "#289048", "v": "#B070F0", "V": "#6838A8", "s": "#F8C090",
    "t": "#805030",
}


def sprites(text, outlined=True):
    """Drawings that stand side by side. An outline adds a pixel all round."""
    drawings = []
    for rows in zip(*(line.split() for line in text.strip().split("\n")), strict=True):
        image = Image.new("RGBA", (len(rows[0]) + 2 * outlined, len(rows) + 2 * outlined))
        draw = ImageDraw.Draw(image)
        cells = [(x + outlined, y + outlined, cell) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "."]
        for x, y, _ in cells if outlined else []:
            draw.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], COLORS["k"])
        for x, y, cell in cells:
            draw.point((x, y), COLORS[cell])
        drawings.append(image)
    return drawings


# default, flame, drop, snow, bolt, shield, blade, weight, star, warning, skull, flask, pointer
ICONS = sprites("""
...ww... ...o.... ...ee... ...c.... ....yyy. wllllllg ......ww ...ll... ...yy... ..yyyy.. .wwwwww. ..tttt.. ww......
..wccb.. ...oo... ...ee... .c.c.c.. ...yyy.. lbbbBBBg .....wwl ..l..g.. ...yy... ..ywyY.. wwwwwwwl ...cc... wwww....
.wccbbB. ..ooo.o. ..ewee.. ..cwc... ..ywy... lbbbBBBg ....wwl. ..lllg.. yyywyyyy ..ywyY.. wkkwwkkl ...cc... wwwwww..
wccbbbBB .ooyooo. .eweeeE. ccwwwcc. .yywyyy. lbbbBBBg .y.wwl.. .lwlllg. .yywyyY. ..yyyY.. wkrwwrkl ..cbbc.. wwwwwwww
cbbbbBBB ooyyyoor eweeeeEE ..cwc... ...yyY.. lBBBbbbg .yywl... .llllgg. ..yyyY.. ...yY... wwwkkwwl .cwbbbB. llllllll
.bbbBBB. ooywyyor eeeeeeEE .c.c.c.. ...yY... .lBBbbg. ..tyy... lllllggg .yyyyYY. ........ .wwwwll. cwbbbbBB llllll..
..bBBB.. royywyor .eeeeEE. ...c.... ..yY.... ..lBbg.. .tt.Y... llllgggg .yY..YY. ...yy... .wlwwlw. cbbbbBBB llll....
...BB... .rooyor. ..EEEE.. ........ ..Y..... ...lg... Yt...... gggggggg .Y....Y. ...yY... .wlwwlw. .BBBBBB. ll......
""")

# Full, empty, the two frames of a low one, and one that has just been lost.
HEARTS = sprites("""
.rrr.rrr. .nnn.nnn. .ppp.ppp. .rrr.rrr. .www.www.
rwprrrrrR ndddndddn pwwpppppr rwprrrrrR wwwwwwwwl
rprrrrrrR ndddddddn pwppppppr rprrrrrrR wwwwwwwwl
rrrrrrrrR ddddddddd ppppppppr rrrrrrrrR wwwwwwwwl
.rrrrrrR. .ddddddd. .ppppppr. .rrrrrrR. .wwwwwwl.
..rrrRR.. ..ddddd.. ..ppprr.. ..rrrRR.. ..wwwll..
...rRR... ...ddd... ...prr... ...rRR... ...wll...
....R.... ....d.... ....r.... ....R.... ....l....
""")

# A bar's frame, a panel, a card, a button, and a button that is pointed at.
BOXES = sprites("""
.kkkkkk. .kkkkkk. .kkkkkk. .kkkkkk. .kkkkkk.
kyyyyyYk kwllllgk kwwwwwlk kggggggk kbbbbbbk
kykkkkYk klnnnngk kwllllgk kddddddk kBBBBBBk
kyk..kYk klnnnngk kwllllgk kddddddk kBBBBBBk
kyk..kYk klnnnngk kwllllgk kddddddk kBBBBBBk
kykkkkYk klnnnngk kwllllgk kddddddk kBBBBBBk
kYYYYYYk kggggggk klgggggk knnnnnnk kddddddk
.kkkkkk. .kkkkkk. .kkkkkk. .kkkkkk. .kkkkkk.
""", outlined=False)

# The fills of the magic bar and of a boss's, then the four frames of a spark.
FILLS = sprites("""
cc pp
bb rr
bb rr
BB RR
""", outlined=False)
SPARK = sprites("""
..... ..w.. ..w.. w...w
..w.. ..w.. ..... .....
.www. wwwww w.w.w .....
..w.. ..w.. ..... .....
..... ..w.. ..w.. w...w
""", outlined=False)

sheet = Image.new("RGBA", (130, 33))
for top, left, row in [(0, 0, ICONS), (10, 0, HEARTS), (20, 0, BOXES), (20, 40, FILLS), (28, 0, SPARK)]:
    for index, sprite in enumerate(row):
        sheet.paste(sprite, (left + index * sprite.width, top))
sheet.save(ROOT / "assets/themes/pixel/sprites.png", optimize=True)

HERO, SLIME, KNIGHT, BUSH = sprites("""
....VVVV.... ............ .r........r. ....EEEE....
...VvvvvV... ............ .rr.gggg.rr. ..EEeeeeEE..
..VvvvvvvV.. ............ ..rgllllgr.. .EeeeeeEeeE.
..VssssssV.. ....vvvv.... ...gkkkkg... EeeEeeeeeeEE
..VskssksV.w ..vvwvvvvv.. ...gyggyg... EeeeeeEeeEEE
...ssssss..w .vvwvvvvvvV. .ddggggggdd. EEeeEeeeEEEE
..yyyyyyyy.w .vvkvvvkvvV. dggdllllddgd EEEeeeEEEeEE
.sBbbbbbbB.w vvvkvvvkvvVV dgddlrrlddgd .EEEEEEEEEE.
.sBbbbbbbBsy vvvvvvvvvVVV .ddgllllgdd. ..EEEEEEEE..
..BttyyttB.t vvvvvkkvvVVV ...gddddg... ....tttt....
...BB..BB... .VVVVVVVVVV. ...gg..gg... ............
...tt..tt... ............ ..ddd..ddd.. ............
""")

# 21:9. The middle 320 pixels are what the demo's positions refer to.
stage = Image.new("RGBA", (420, 180), "#4C8C4A")
draw = ImageDraw.Draw(stage)
dice = random.Random(1)
for _ in range(260):
    x, y = dice.randrange(420), dice.randrange(180)
    draw.point([(x, y), (x + 1, y + 1), (x + 2, y)], dice.choice(["#3C7444", "#3C7444", "#68A850"]))
for y in range(48, 144, 12):
    for x in range(102 + y % 24 // 2, 318, 12):
        if dice.random() > ((x - 210) / 118) ** 4 + ((y - 92) / 54) ** 4:
            draw.rectangle([x, y, x + 11, y + 11], "#6C6C70")
            draw.rectangle([x, y, x + 10, y + 10], dice.choice(["#94907C", "#8C8878", "#9C9884"]))
            draw.line([x, y, x + 10, y], "#B0AC94")
for x in range(-4, 420, 12):
    for y in (-6, 172):
        stage.alpha_composite(BUSH, (x, y + dice.randrange(3)))
for x, y in [(22, 60), (36, 120), (84, 100), (338, 132), (380, 70), (396, 112), (72, 66), (352, 44)]:
    stage.alpha_composite(BUSH, (x, y))
for sprite, x, y in [(HERO, 560, 400), (SLIME, 330, 310), (SLIME, 430, 500), (SLIME, 880, 480), (KNIGHT, 760, 290)]:
    x, y = 50 + x // 4, y // 4
    draw.ellipse([x - 6, y + 4, x + 5, y + 8], "#54545C")
    stage.alpha_composite(sprite, (x - 7, y - 7))
stage.convert("RGB").save(ROOT / "docs/pictures/stages/glade.png", optimize=True)
