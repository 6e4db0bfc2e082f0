"""Makes the fonts in this folder. It needs fontTools and brotli."""
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument


def box(left, bottom, right, top):
    return [(left, bottom), (left, top), (right, top), (right, bottom)]


def font(family, glyphs, variants=None):
    """`glyphs` maps a character, or the name of a glyph that has none, to its contours."""
    names = {key: key if len(key) > 1 else f"u{ord(key):04X}" for key in glyphs}
    outlines = {".notdef": TTGlyphPen(None).glyph()}
    for key, contours in glyphs.items():
        pen = TTGlyphPen(None)
        for first, *rest in contours:
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
        outlines[names[key]] = pen.glyph()
    made = FontBuilder(1000)
    made.updateHead(created=0, modified=0)
    made.font.recalcTimestamp = False
    made.setupGlyphOrder(list(outlines))
    made.setupCharacterMap({ord(key): names[key] for key in glyphs if len(key) == 1}, uvs=variants)
    made.setupGlyf(outlines)
    made.setupHorizontalMetrics({name: (800, getattr(glyph, "xMin", 0)) for name, glyph in outlines.items()})
    made.setupHorizontalHeader(ascent=800, descent=-200)
    made.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    made.setupOS2()
    made.setupPost()
    return made.font


cells = [(x, y) for x in range(6) for y in range(6)]
pixels = lambda is_set: [box(x * 125, y * 125, x * 125 + 125, y * 125 + 125) for x, y in cells if is_set(x, y)]
awkward = font("Awkward", {
    "a": pixels(lambda x, y: True),
    "b": pixels(lambda x, y: (x + y) % 2),
    "c": pixels(lambda x, y: (x * 7 + y * y * 3) % 5 < 3),
    "d": [box(0, 0, 375, 700), box(375, 200, 700, 500)[::-1]],
    "e": [box(0, 0, 700, 700), box(0, 0, 700, 700), box(200, 200, 500, 500)],
    "f": [[(0, 0), (700, 700), (700, 0), (0, 700)]],
    "g": [box(0, 0, 700, 700), box(0, 200, 400, 500)[::-1], [(100, 100), (600, 100), (300, 100)]],
    "h": [box(0, 300, 700, 400), box(300, 0, 400, 700), box(300, 300, 700, 400)],
})
awkward.save("awkward.ttf")
for awkward.flavor in ["woff", "woff2"]:
    awkward.save(f"awkward.{awkward.flavor}")

colr = font("Flame COLR", {"\U0001F525": [], "shape": [box(100, 0, 700, 700)]})
solid = {"Format": 2, "PaletteIndex": 0, "Alpha": 1.0}
colr["COLR"] = buildCOLR({"u1F525": {"Format": 10, "Glyph": "shape", "Paint": solid}}, version=1)
colr["CPAL"] = buildCPAL([[(1.0, 0.5, 0.0, 1.0)]])
colr.save("colr1.ttf")

svg = font("Flame SVG", {"\U0001F525": [], "shape": [box(100, 0, 700, 700)]})
svg["SVG "] = newTable("SVG ")
picture = '<svg xmlns="http://www.w3.org/2000/svg"><path id="glyph1" d="M100 0H700V-700H100Z" fill="#F80"/></svg>'
svg["SVG "].docList = [SVGDocument(picture, 1, 1)]
svg.save("svg.ttf")

font("Variants", {"\u845B": [box(0, 0, 700, 700)], "other": [box(0, 0, 200, 700)]}, [(0x845B, 0xE0105, "other")]).save("variants.ttf")
