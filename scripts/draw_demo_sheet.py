#!/usr/bin/env python3
"""Redraws the command line's demo sheet from Noto Color Emoji, in TexturePacker's format.

Needs Debian's fonts-noto-color-emoji and `pip install pillow`.
"""

import json
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ASSETS = Path(__file__).resolve().parent.parent / "crates/quadtext-cli/assets"
FONT = ImageFont.truetype("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf", 109)
LARGE, SIDE, GAP, COLUMNS = 136, 48, 2, 8


def emoji(char, stretch=(1, 1), turn=0):
    picture = Image.new("RGBA", (LARGE, LARGE))
    ImageDraw.Draw(picture).text((0, 4), char, font=FONT, embedded_color=True)
    picture = picture.rotate(turn, Image.BICUBIC, center=(LARGE * 0.6, LARGE * 0.7))
    size = (round(SIDE * stretch[0]), round(SIDE * stretch[1]))
    frame = Image.new("RGBA", (SIDE, SIDE))
    frame.paste(picture.resize(size, Image.LANCZOS), ((SIDE - size[0]) // 2, (SIDE - size[1]) // 2))
    return frame


stills = {
    "smile": "😀", "wink": "😉", "laugh": "😂", "sad": "😢", "cool": "😎", "thumbs_up": "👍",
    "sword": "🗡", "shield": "🛡", "potion": "🧪", "gem": "💎", "star": "⭐", "skull": "💀",
}
clips = {
    "wave": [emoji("👋", turn=turn) for turn in (0, -10, -20, -10)],
    "coin": [emoji("🪙", (width, 1)) for width in (1, 0.65, 0.2, 0.65)],
    "heart": [emoji("❤", (size, size)) for size in (1, 0.85, 0.75, 0.85)],
    "fire": [emoji("🔥", stretch) for stretch in ((1, 1), (0.9, 0.95), (1, 0.88), (0.88, 1))],
}
sprites = {name: emoji(char) for name, char in stills.items()}
sprites |= {f"{name}_{index}": frame for name, frames in clips.items() for index, frame in enumerate(frames)}

cell = SIDE + GAP
page = Image.new("RGBA", (COLUMNS * cell, -(-len(sprites) // COLUMNS) * cell))
frames = {}
for index, (name, picture) in enumerate(sprites.items()):
    x, y = index % COLUMNS * cell + 1, index // COLUMNS * cell + 1
    page.paste(picture, (x, y))
    frames[name] = {"frame": {"x": x, "y": y, "w": SIDE, "h": SIDE}}

page.save(ASSETS / "demo.png", optimize=True)
animations = {name: [f"{name}_{index}" for index in range(len(clip))] for name, clip in clips.items()}
sheet = {"frames": frames, "animations": animations, "meta": {"image": "demo.png"}}
(ASSETS / "demo.json").write_text(json.dumps(sheet) + "\n")
