#!/usr/bin/env python3
"""Draws the small fonts in tests/fonts. Needs `pip install fonttools brotli`."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from fontTools.ttLib.tables.TupleVariation import TupleVariation

FOLDER = Path(__file__).resolve().parent.parent / "tests/fonts"
EM, PIXEL = 1000, 125
# Rows from the top, down to the baseline. Each letter is followed by one clear column.
LETTERS = {
    "H": ["#..#", "#..#", "####", "#..#", "#..#"],
    "e": [".##.", "####", "#...", ".###"],
    "l": ["#", "#", "#", "#", "#", "#"],
    "o": [".##.", "#..#", "#..#", ".##."],
    "m": ["#####", "#.#.#", "#.#.#", "#.#.#"],
    " ": [".."],
}


def squares(rows, curved):
    pen = TTGlyphPen(None)
    for y, row in enumerate(reversed(rows)):
        for x in (x for x, pixel in enumerate(row) if pixel == "#"):
            pen.moveTo((x * PIXEL, y * PIXEL))
            for right, up in ((0, 1), (1, 1), (1, 0)):
                corner = ((x + right) * PIXEL, (y + up) * PIXEL)
                if curved:
                    pen.qCurveTo(corner, corner)
                else:
                    pen.lineTo(corner)
            pen.closePath()
    return pen.glyph()


def build(family, letters, bearing=0, curved=False):
    names = {f"u{ord(letter):04X}": rows for letter, rows in letters.items()}
    glyphs = {".notdef": ["..."], **names}
    builder = FontBuilder(EM)
    builder.updateHead(created=0x7C25B080, modified=0x7C25B080)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(zip(map(ord, letters), names)))
    builder.setupGlyf({name: squares(rows, curved) for name, rows in glyphs.items()})
    builder.setupHorizontalMetrics({name: ((len(rows[0]) + 1) * PIXEL, bearing) for name, rows in glyphs.items()})
    builder.setupHorizontalHeader(ascent=7 * PIXEL, descent=-2 * PIXEL)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    # Thinner than a pixel, as font editors leave it.
    builder.setupPost(underlinePosition=-100, underlineThickness=50)
    return builder.font


pixel = build("Test Pixel", LETTERS)
for flavor in (None, "woff", "woff2"):
    pixel.flavor = flavor
    pixel.save(FOLDER / f"pixel.{flavor or 'ttf'}")

# Half a pixel off its origin, and with straight edges written as curves.
build("Test Converted", LETTERS, bearing=PIXEL // 2, curved=True).save(FOLDER / "converted_pixel.ttf")

emoji = build("Test SVG", {"😀": ["......."]})
emoji["SVG "] = newTable("SVG ")
disc = '<svg xmlns="http://www.w3.org/2000/svg"><circle id="glyph1" cx="500" cy="-400" r="400"/></svg>'
emoji["SVG "].docList = [SVGDocument(disc, 1, 1, False)]
emoji.save(FOLDER / "svg.ttf")

# Two faces of one family, of which older programs know the narrow one as a family of its own.
for style, legacy, width in [("Regular", "Test Faces", 5), ("Condensed", "Test Faces Condensed", 3)]:
    builder = FontBuilder(font=build(legacy, {"H": LETTERS["H"]}))
    names = {"familyName": legacy, "styleName": "Regular", "psName": f"TestFaces-{style}"}
    builder.setupNameTable({**names, "typographicFamily": "Test Faces", "typographicSubfamily": style})
    builder.setupOS2(usWidthClass=width)
    builder.save(FOLDER / f"face{width}.ttf")

# Its H advances 100 units further for each step of `opsz` above 10.
optical = FontBuilder(font=build("Test Optical", {"H": LETTERS["H"]}))
optical.setupFvar([("opsz", 10, 10, 20, "Optical size")], [])
points = len(optical.font["glyf"]["u0048"].coordinates)
optical.setupGvar({"u0048": [TupleVariation({"opsz": (0, 1, 1)}, [(0, 0)] * (points + 1) + [(1000, 0), (0, 0), (0, 0)])]})
optical.save(FOLDER / "optical.ttf")
