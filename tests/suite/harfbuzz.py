"""Shapes runs with HarfBuzz itself, for harfbuzz.rs.

The arguments are font files. Each input line is tab-separated: font, script, direction, start and
end in UTF-8 bytes, text. Each output line lists id, cluster, advance and offsets for every glyph,
in text order.
"""

import sys

import uharfbuzz as hb

fonts = [hb.Font(hb.Face(hb.Blob.from_file_path(path))) for path in sys.argv[1:]]
for line in sys.stdin.buffer.read().decode().split("\n")[:-1]:
    font, script, direction, start, end, text = line.split("\t", 5)
    buffer = hb.Buffer()
    buffer.add_utf8(text.encode(), int(start), int(end) - int(start))
    buffer.script, buffer.direction = script, direction
    hb.shape(fonts[int(font)], buffer)
    glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions))[:: -1 if direction == "rtl" else 1]
    print([(info.codepoint, info.cluster, at.x_advance, at.x_offset, at.y_offset) for info, at in glyphs])
