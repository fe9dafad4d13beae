#!/usr/bin/env python3
"""Rebuilds the bundled fonts from Debian's Noto packages, keeping every layout feature.

Needs fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji and `pip install fonttools`.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
NOTO = Path("/usr/share/fonts/truetype/noto")
NOTO_CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
SIMPLIFIED_CHINESE_FACE = 2
LIBRARY = ROOT / "fonts"
COMMAND_LINE = ROOT / "crates/quadtext-cli/fonts"


def code_points(*ranges):
    return {code for first, last in ranges for code in range(first, last + 1)}


def common_in(encoding, first_lead, last_lead):
    """The characters in a national standard's block of frequent characters."""
    pairs = (bytes([lead, trail]) for lead in range(first_lead, last_lead + 1) for trail in range(0xA1, 0xFF))
    return {ord(char) for pair in pairs for char in pair.decode(encoding, "ignore")}


def write_subset(source, target, unicodes=None, face=0):
    font = TTFont(source, fontNumber=face, recalcTimestamp=False)
    # Light hinting follows a PostScript font's hints, and never runs a TrueType font's instructions.
    options = subset.Options(layout_features=["*"], name_IDs=["*"], hinting="CFF " in font, notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=unicodes or font.getBestCmap())
    subsetter.subset(font)
    font.save(target)


european = code_points(
    (0x20, 0x24F), (0x2B0, 0x52F), (0x1E00, 0x1EFF), (0x2000, 0x22FF), (0x25CC, 0x25CC), (0xFEFF, 0xFEFF),
    (0xFFFD, 0xFFFD),
)
for weight in ("Regular", "Bold"):
    write_subset(NOTO / f"NotoSans-{weight}.ttf", LIBRARY / f"NotoSans-{weight}.ttf", european)

for script in ("Arabic", "Hebrew", "Devanagari", "Thai"):
    name = f"NotoSans{script}-Regular.ttf"
    write_subset(NOTO / name, COMMAND_LINE / name)

east_asian = (
    code_points((0x20, 0x7E), (0x2010, 0x203B), (0x2190, 0x2199), (0x25A0, 0x266F), (0x3000, 0x30FF))
    | code_points((0x3131, 0x3163), (0xFF01, 0xFF9F), (0xFFE0, 0xFFE6))
    | common_in("gb2312", 0xB0, 0xD7)
    | common_in("euc_jp", 0xB0, 0xCF)
    | common_in("euc_kr", 0xB0, 0xC8)
)
write_subset(NOTO_CJK, COMMAND_LINE / "NotoSansCJKsc-Regular.otf", east_asian, SIMPLIFIED_CHINESE_FACE)

# Faces, hands, people, hearts, flags and game things, with the sequences that they form.
emoji = code_points(
    (0x23, 0x39), (0x200D, 0x200D), (0x20E3, 0x20E3), (0x2600, 0x27BF), (0x2B50, 0x2B55), (0xFE0F, 0xFE0F),
    (0x1F1E6, 0x1F1FF), (0x1F381, 0x1F389), (0x1F3AE, 0x1F3B2), (0x1F3C6, 0x1F3C6), (0x1F3FB, 0x1F3FF),
    (0x1F440, 0x1F451), (0x1F466, 0x1F469), (0x1F47B, 0x1F480), (0x1F48B, 0x1F4B0), (0x1F525, 0x1F525),
    (0x1F600, 0x1F644), (0x1F64C, 0x1F64C), (0x1F64F, 0x1F64F), (0x1F680, 0x1F680), (0x1F910, 0x1F917),
    (0x1F920, 0x1F925), (0x1F970, 0x1F97A),
)
write_subset(NOTO / "NotoColorEmoji.ttf", COMMAND_LINE / "NotoColorEmoji.ttf", emoji)
