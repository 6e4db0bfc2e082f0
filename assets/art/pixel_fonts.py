"""Writes the two fonts of the `pixel` theme. Needs fontTools. An em is 6 pixels, so a size of 24 shows them 1:1."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

OUT = Path(__file__).parent.parent / "themes" / "pixel"
UNIT = 128

# Each block is a line of characters, then their rows. The last row stands on the baseline.
SMALL = r"""
A   B   C   D   E   F   G   H   I   J   K   L   M     N    O   P   Q   R   S    T   U   V   W     X   Y   Z
.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#. ##. .### ### #.# #.# #...# #.# #.# ###
#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.# #.# #... .#. #.# #.# #...# #.# #.# ..#
### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.# ##. .##. .#. #.# #.# #.#.# .#. .#. .#.
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. ##. #.# ...# .#. #.# #.# ##.## #.# .#. #..
#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .## #.# ###. .#. ### .#. #...# #.# .#. ###

0   1   2   3   4   5   6   7   8   9   . ,  : ;  ! ?   ' "   -   +   =   /   \   %   (  )  [  ]  <   >   *   _   |
### .#. ### ### #.# ### ### ### ### ### . .. . .. # ##. # #.# ... ... ... ..# #.. #.# .# #. ## ## ..# #.. #.# ... #
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# . .. # .# # ..# # #.# ... .#. ### ..# #.. ..# #. .# #. .# .#. .#. .#. ... #
#.# .#. ### .## ### ### ### .#. ### ### . .. . .. # .#. . ... ### ### ... .#. .#. .#. #. .# #. .# #.. ..# #.# ... #
#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . .# # .# . ... . ... ... .#. ### #.. ..# #.. #. .# #. .# .#. .#. ... ... #
### ### ### ### ..# ### ### .#. ### ### # #. . #. # .#. . ... ... ... ... #.. ..# #.# .# #. ## ## ..# #.. ... ### #

#     $   &    @    ^   `  {   }   ~    ×   …     · ’ –   —
.#.#. .## .#.. .##. .#. #. .## ##. .... ... ..... . # ... .....
##### ##. #.#. #..# #.# .# .#. .#. .#.# #.# ..... . # ... .....
.#.#. .#. .#.# #.## ... .. ##. .## #.#. .#. ..... # . ### #####
##### .## #.#. #... ... .. .#. .#. .... #.# ..... . . ... .....
.#.#. ##. .#.# .##. ... .. .## ##. .... ... #.#.# . . ... .....

Б   Г   Д     Ж     З   И    Й    Л    П   У   Ф     Ц    Ч   Ш     Щ      Ъ    Ы     Ь   Э   Ю     Я
### ### ..##. #.#.# ##. #..# .##. ..## ### #.# .###. #.#. #.# #.#.# #.#.#. ##.. #...# #.. ##. #..#. .##
#.. #.. .#.#. #.#.# ..# #..# #..# .#.# #.# #.# #.#.# #.#. #.# #.#.# #.#.#. .#.. #...# #.. ..# #.#.# #.#
### #.. .#.#. .###. .#. #.## #.## .#.# #.# .## #.#.# #.#. .## #.#.# #.#.#. .### ###.# ### .## ###.# .##
#.# #.. ##### #.#.# ..# ##.# ##.# .#.# #.# ..# .###. #### ..# #.#.# ###### .#.# #.#.# #.# ..# #.#.# #.#
### #.. #...# #.#.# ##. #..# #..# #..# #.# ##. ..#.. ...# ..# ##### .....# .### ###.# ### ##. #..#. #.#
"""

BOLD = r"""
0      1    2      3      4      5      6      7      8      9      +      -    .  !  '  x
.####. .##. .####. #####. ...##. ###### .####. ###### .####. .####. ...... .... .. ## ## .....
##..## ###. ##..## ....## ..###. ##.... ##.... ....## ##..## ##..## ..##.. .... .. ## ## .....
##..## .##. ....## ....## .####. #####. #####. ...##. ##..## ##..## ..##.. .... .. ## #. ##.##
##..## .##. ..###. .####. ##.##. ....## ##..## ..##.. .####. .##### ###### #### .. ## .. .###.
##..## .##. .##... ....## ###### ....## ##..## ..##.. ##..## ....## ..##.. .... .. .. .. ..#..
##..## .##. ##.... ....## ...##. ##..## ##..## ..##.. ##..## ....## ..##.. .... ## ## .. .###.
.####. #### ###### #####. ...##. .####. .####. ..##.. .####. .####. ...... .... ## ## .. ##.##

A      B      C      D      E     F     G      H      I    J     K      L     M
.####. #####. .####. #####. ##### ##### .####. ##..## #### ...## ##..## ##... ##...##
##..## ##..## ##..## ##..## ##... ##... ##.... ##..## .##. ...## ##.##. ##... ###.###
##..## ##..## ##.... ##..## ##... ##... ##.... ##..## .##. ...## ####.. ##... #######
###### #####. ##.... ##..## ####. ####. ##.### ###### .##. ...## ###... ##... ##.#.##
##..## ##..## ##.... ##..## ##... ##... ##..## ##..## .##. ...## ####.. ##... ##...##
##..## ##..## ##..## ##..## ##... ##... ##..## ##..## .##. ##.## ##.##. ##... ##...##
##..## #####. .####. #####. ##### ##... .##### ##..## #### .###. ##..## ##### ##...##

N      O      P      Q      R      S      T      U      V      W       X      Y      Z
##..## .####. #####. .####. #####. .##### ###### ##..## ##..## ##...## ##..## ##..## ######
###.## ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## ##..## ##..## ....##
###### ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## .####. ##..## ...##.
##.### ##..## #####. ##..## #####. .####. ..##.. ##..## ##..## ##.#.## ..##.. .####. ..##..
##..## ##..## ##.... ##..## ##.##. ....## ..##.. ##..## ##..## ####### .####. ..##.. .##...
##..## ##..## ##.... ##.##. ##..## ....## ..##.. ##..## .####. ###.### ##..## ..##.. ##....
##..## .####. ##.... .##.## ##..## #####. ..##.. .####. ..##.. ##...## ##..## ..##.. ######
"""

LOOK_ALIKES = dict(zip("АВЕЁКМНОРСТХ", "ABEEKMHOPCTX"))


def read(sheet):
    glyphs = {}
    for block in sheet.strip().split("\n\n"):
        characters, *rows = (line.split() for line in block.split("\n"))
        glyphs.update(zip(characters, zip(*rows), strict=True))
    return glyphs


def outline(rows):
    """The edges between ink and paper, joined into loops, so that no two contours overlap."""
    ink = {(x, len(rows) - 1 - y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
    edges = set()
    for x, y in ink:
        corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
        edges.update(zip(corners, corners[1:] + corners[:1]))
    edges = sorted(edge for edge in edges if edge[::-1] not in edges)
    pen = TTGlyphPen(None)
    while edges:
        start, at = edges.pop(0)
        pen.moveTo((start[0] * UNIT, start[1] * UNIT))
        while at != start:
            pen.lineTo((at[0] * UNIT, at[1] * UNIT))
            edge = next(edge for edge in edges if edge[0] == at)
            edges.remove(edge)
            at = edge[1]
        pen.closePath()
    return pen.glyph()


def write(file, family, glyphs, space):
    height = len(glyphs["A"])
    glyphs = {**glyphs, " ": ["." * (space - 1)], ".notdef": ["###"] * height}
    names = {key: key if key == ".notdef" else f"uni{ord(key):04X}" for key in glyphs}
    characters = {key: name for key, name in names.items() if len(key) == 1}
    if "Б" in glyphs:
        characters |= {cyrillic: names[latin] for cyrillic, latin in LOOK_ALIKES.items()}
    characters = {key.lower(): name for key, name in characters.items()} | characters
    shapes = {names[key]: outline(rows) for key, rows in glyphs.items()}

    font = FontBuilder(6 * UNIT, isTTF=True)
    font.setupGlyphOrder(sorted(shapes))
    font.setupCharacterMap({ord(key): name for key, name in characters.items()})
    font.setupGlyf(shapes)
    metrics = {names[key]: ((len(rows[0]) + 1) * UNIT, getattr(shapes[names[key]], "xMin", 0)) for key, rows in glyphs.items()}
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=(height + 1) * UNIT, descent=-UNIT)
    font.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", ""), "licenseDescription": "MIT OR Apache-2.0"})
    font.setupOS2(version=4, sTypoAscender=(height + 1) * UNIT, sTypoDescender=-UNIT, sCapHeight=height * UNIT, sxHeight=height * UNIT, usWinAscent=(height + 1) * UNIT, usWinDescent=UNIT, fsType=0)
    font.setupPost()
    # The same drawing gives the same bytes.
    font.font.recalcTimestamp = False
    font.updateHead(created=3_800_000_000, modified=3_800_000_000)
    font.save(OUT / file)


write("small.ttf", "Hitstop Pixel", read(SMALL), space=2)
write("bold.ttf", "Hitstop Pixel Bold", read(BOLD), space=3)
