#!/usr/bin/env python3
"""Compares what the command line draws with Pillow's resize and FreeType's light hinting.

    scripts/compare_pictures.py [FOLDER]

With a folder, it also saves each comparison there, side by side and enlarged. It needs `cargo build`,
`pip install pillow freetype-py fonttools`, and Debian's fonts-noto-core, fonts-noto-cjk and
fonts-noto-color-emoji.
"""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import freetype
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops, ImageStat

ROOT = Path(__file__).resolve().parent.parent
NOTO = Path("/usr/share/fonts/truetype/noto")
BACKGROUND = (29, 32, 41, 255)
PADDING = 8

ICONS = "😀😂😎🤖🐉🦊🍕🎲🎯🏆🗡🛡💎🔑🧭⚙🕸🏁📜🎮"
DIVISORS = (2, 3, 4, 5, 7, 10)
MOST_MEAN_DIFFERENCE = 8

LATIN = "The quick brown fox jumps over the lazy dog EFHT 0123456789"
HAN = "今天打副本明天休息我们一起去重量装备强化请帮忙谢谢"
TEXTS = (
    ("Latin", LATIN, ROOT / "fonts/NotoSans-Regular.ttf"),
    ("Latin, with instructions", LATIN, NOTO / "NotoSerif-Regular.ttf"),
    ("Han", HAN, ROOT / "crates/quadtext-cli/fonts/NotoSansCJKsc-Regular.otf"),
    ("Han, whole font", HAN, Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")),
)
SIZES = range(11, 19)
SOLID = 224
LEAST_SHARE_OF_FREETYPE = 0.9


def quadtext(*arguments):
    command = [ROOT / "target/debug/quadtext", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def render(scratch, *arguments):
    quadtext("render", "-o", scratch / "out.png", *arguments)
    return Image.open(scratch / "out.png").convert("RGBA")


def emoji_pictures():
    font = TTFont(NOTO / "NotoColorEmoji.ttf")
    strike = font["CBDT"].strikeData[0]
    for icon in ICONS:
        picture = Image.open(io.BytesIO(strike[font.getBestCmap()[ord(icon)]].imageData))
        yield picture.convert("RGBA").crop((4, 0, 132, 128))


def compare_images(scratch):
    """Returns the worst mean difference, and a pair of pictures for each icon."""
    worst, rows = 0, []
    for icon in emoji_pictures():
        icon.save(scratch / "icon.png")
        sides = [128 // divisor for divisor in DIVISORS]
        markup = "".join(f"<sprite=icon height={side} align=top>" for side in sides)
        ours = render(scratch, markup, "--sprites", scratch / "icon.png")
        theirs, left = Image.new("RGBA", ours.size, BACKGROUND), PADDING
        for side in sides:
            theirs.alpha_composite(icon.resize((side, side), Image.LANCZOS), (left, PADDING))
            box = (left, PADDING, left + side, PADDING + side)
            difference = ImageChops.difference(ours.crop(box), theirs.crop(box)).convert("RGB")
            worst, left = max(worst, sum(ImageStat.Stat(difference).mean) / 3), left + side
        rows.append((ours, theirs))
    return worst, rows


def freetype_picture(font, size, glyphs, picture_size):
    """The same glyphs at the same places, as FreeType draws them with light hinting."""
    face, picture = freetype.Face(str(font)), Image.new("L", picture_size)
    face.set_pixel_sizes(0, size)
    for glyph in glyphs:
        # Square characters stand on whole pixels.
        x = round(glyph["x"]) if glyph["advance"] == size else glyph["x"]
        face.set_transform(freetype.Matrix(1 << 16, 0, 0, 1 << 16), freetype.Vector(int(x % 1 * 64), 0))
        face.load_glyph(glyph["id"], freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_LIGHT)
        slot, bitmap = face.glyph, face.glyph.bitmap
        if bitmap.width:
            mask = Image.frombytes("L", (bitmap.width, bitmap.rows), bytes(bitmap.buffer), "raw", "L", bitmap.pitch)
            corner = (PADDING + int(x) + slot.bitmap_left, PADDING + round(glyph["y"]) - slot.bitmap_top)
            picture.paste(255, corner, mask)
    return picture


def solid_share(picture):
    counts = picture.histogram()
    return sum(counts[SOLID:]) / sum(counts[1:])


def compare_text(scratch, text, font):
    """Returns our share of solid pixels over FreeType's at each size, and the pairs of pictures."""
    ratios, rows = [], []
    for size in SIZES:
        options = (text, "--font", font, "--size", size)
        ours = render(scratch, *options, "--background", "black").convert("L")
        theirs = freetype_picture(font, size, json.loads(quadtext("layout", *options))["glyphs"], ours.size)
        ratios.append(solid_share(ours) / solid_share(theirs))
        rows.append((ours, theirs))
    return ratios, rows


def save_side_by_side(rows, name):
    if len(sys.argv) < 2:
        return
    width, top = max(ours.width for ours, _ in rows), 0
    sheet = Image.new("RGB", (2 * width, sum(ours.height for ours, _ in rows)))
    for ours, theirs in rows:
        sheet.paste(ours, (0, top))
        sheet.paste(theirs, (width, top))
        top += ours.height
    sheet.resize((2 * sheet.width, 2 * sheet.height), Image.NEAREST).save(Path(sys.argv[1]) / f"{name}.png")


def main():
    with tempfile.TemporaryDirectory() as folder:
        worst, rows = compare_images(Path(folder))
        print(f"Images: the worst mean difference from Pillow is {worst:.2f} of 255")
        save_side_by_side(rows, "Images")
        passes = worst <= MOST_MEAN_DIFFERENCE
        for name, text, font in TEXTS:
            ratios, rows = compare_text(Path(folder), text, font)
            print(f"{name}: solid pixels against FreeType's:", *(f"{ratio:.2f}" for ratio in ratios))
            save_side_by_side(rows, name)
            passes &= min(ratios) >= LEAST_SHARE_OF_FREETYPE
    sys.exit(0 if passes else 1)


main()
