#!/usr/bin/env python3
"""Shapes the lines of tests/suite/recorded_shaping.txt with HarfBuzz, and writes its glyphs under each.

Needs `pip install uharfbuzz`. Each line goes to HarfBuzz whole, which works out its script and
direction. To add one, write its font's file name, a tab and its text.
"""

from pathlib import Path

import uharfbuzz as hb

ROOT = Path(__file__).resolve().parent.parent
RECORD = ROOT / "tests/suite/recorded_shaping.txt"

record = [f"# From HarfBuzz {hb.version_string()}, by scripts/record_shaping.py. Glyphs run from left to right, as id=cluster@x,y."]
for case in (line for line in RECORD.read_text().splitlines() if "\t" in line):
    name, text = case.split("\t")
    path = next(folder / name for folder in [ROOT / "fonts", ROOT / "crates/quadtext-cli/fonts"] if (folder / name).exists())
    buffer = hb.Buffer()
    buffer.add_utf8(text.encode())
    buffer.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(hb.Blob.from_file_path(path))), buffer)
    pen, glyphs = 0, []
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions):
        assert info.codepoint, f"{name} lacks a character of {text}"
        glyphs.append(f"{info.codepoint}={info.cluster}@{pen + at.x_offset},{at.y_offset}")
        pen += at.x_advance
    record += [case, " ".join(glyphs)]
RECORD.write_text("\n".join(record) + "\n")
