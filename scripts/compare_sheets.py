#!/usr/bin/env python3
"""Draws every frame of every sheet under a folder with the command line, and compares the pixels
and the animations' timing with what Pillow makes of the same files.

    scripts/compare_sheets.py FOLDER [--quadtext target/debug/quadtext]

Needs `pip install pillow`. Exits with 1 if anything differs. A sheet that names a missing image
must be refused, and is then given the PNG with its own stem.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageSequence

TURN_LEFT, TURN_RIGHT = Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_270


@dataclass
class Reference:
    """What a file should give: pictures in file order, and clips of (sprite name, milliseconds)."""

    pictures: list
    clips: dict
    missing_image: str = ""


def cut(page, box, turn, offset, source_size):
    x, y, width, height = box
    part = page.crop((x, y, x + width, y + height))
    part = part if turn is None else part.transpose(turn)
    picture = Image.new("RGBA", source_size or part.size)
    picture.paste(part, offset)
    return picture


def open_page(sheet, name, reference):
    path = sheet.with_name(name)
    if not path.exists():
        reference.missing_image, path = name, sheet.with_suffix(".png")
    return Image.open(path).convert("RGBA")


def frame_number(name, place):
    """Aseprite's default names keep their numbers when empty frames are left out."""
    match = re.fullmatch(r"[^#]* (\d+)\.ase(prite)?", name)
    return int(match[1]) if match else place


def read_json(path):
    reference = Reference([], {})
    first = json.loads(path.read_bytes())
    others = [json.loads(path.with_name(name).read_bytes()) for name in first["meta"].get("related_multi_packs", [])]
    timed = []
    for pack in [first, *others]:
        page, frames = open_page(path, pack["meta"]["image"], reference), pack["frames"]
        for name, frame in frames.items() if isinstance(frames, dict) else [(f["filename"], f) for f in frames]:
            x, y, w, h = (frame["frame"][key] for key in "xywh")
            # Aseprite's inner padding is in the frame, and not in the kept part.
            padding = (w - frame.get("spriteSourceSize", frame["frame"])["w"]) // 2 if "duration" in frame else 0
            x, y, w, h = x + padding, y + padding, w - 2 * padding, h - 2 * padding
            box, turn = ((x, y, h, w), TURN_LEFT) if frame.get("rotated") else ((x, y, w, h), None)
            kept, size = frame.get("spriteSourceSize", {"x": 0, "y": 0}), frame.get("sourceSize", frame["frame"])
            reference.pictures.append(cut(page, box, turn, (kept["x"], kept["y"]), (size["w"], size["h"])))
            timed.append((name, frame.get("duration")))
        for name, frames in pack.get("animations", {}).items():
            reference.clips[name] = [(frame, 200) for frame in frames]
    for tag in first["meta"].get("frameTags", []):
        named = [frame for frame in timed if frame[0].startswith(tag["name"] + ":")]
        numbered = [frame for place, frame in enumerate(timed) if tag["from"] <= frame_number(frame[0], place) <= tag["to"]]
        if tag["direction"] == "forward":
            reference.clips[tag["name"]] = named or numbered
    if first["meta"].get("frameTags") == []:
        reference.clips[path.stem] = timed
    return reference


def read_atlas(path):
    reference, indexed = Reference([], {}), {}
    for text in path.read_text().strip().split("\n\n"):
        blocks = []
        for line in text.splitlines():
            key, colon, value = line.strip().partition(":")
            if colon:
                blocks[-1][key] = [int(part) if part.strip(" -").isdigit() else part.strip() for part in value.split(",")]
            else:
                blocks.append({"name": key})
        page = open_page(path, blocks[0]["name"], reference)
        for region in blocks[1:]:
            x, y, w, h = region.get("bounds") or region["xy"] + region["size"]
            left, bottom, *size = region.get("offsets") or region.get("offset", [0, 0]) + region.get("orig", [w, h])
            box, turn = ((x, y, h, w), TURN_RIGHT) if region.get("rotate") in (["true"], [90]) else ((x, y, w, h), None)
            reference.pictures.append(cut(page, box, turn, (left, size[1] - h - bottom), tuple(size)))
            if region.get("index", [-1])[0] >= 0:
                indexed.setdefault(region["name"], []).extend(region["index"])
    for name, numbers in indexed.items():
        reference.clips[name] = [(f"{name}_{number}", 200) for number in sorted(numbers)]
    return reference


def read_xml(path):
    reference, atlas = Reference([], {}), ElementTree.parse(path).getroot()
    page = open_page(path, atlas.get("imagePath"), reference)
    for element in atlas:
        keys = "x y width height frameX frameY frameWidth frameHeight".split()
        *box, left, top, width, height = (int(element.get(key, 0)) for key in keys)
        turn = TURN_LEFT if element.get("rotated") == "true" else None
        reference.pictures.append(cut(page, box, turn, (-left, -top), (width, height) if width else None))
    return reference


def read_animation(path):
    image = Image.open(path)
    hidden = 1 if image.info.get("default_image") else 0
    if image.format == "GIF":
        frames = list(gif_frames(image))
    else:
        frames = [frame_of(path, index) for index in range(hidden, image.n_frames)]
    timed = [(f"{path.stem}_{index}", ms if ms and ms > 10 else 100) for index, (_, ms) in enumerate(frames)]
    return Reference([picture for picture, _ in frames], {path.stem: timed} if len(frames) > 1 else {})


def frame_of(path, index):
    """From a file opened afresh: stepping through an APNG, Pillow fails to restore previous pixels."""
    image = Image.open(path)
    image.seek(index)
    return image.convert("RGBA"), image.info.get("duration")


def gif_frames(image):
    """Pillow paints what no frame covers in the background colour. Browsers leave it clear."""
    shown = Image.new("L", image.size)
    for frame in ImageSequence.Iterator(image):
        before, picture = shown.copy(), frame.convert("RGBA")
        shown.paste(255, frame.dispose_extent)
        yield Image.composite(picture, Image.new("RGBA", image.size), shown), frame.info.get("duration")
        if frame.disposal_method == 2:
            shown.paste(0, frame.dispose_extent)
        elif frame.disposal_method == 3:
            shown = before


class Quadtext:
    def __init__(self, program, sprites):
        self.program, self.sprites = program, sprites

    def run(self, *arguments):
        # With so small a font, the sprites alone set the baseline, which is then on a pixel's edge.
        command = [self.program, *arguments, "--sprites", self.sprites, "--size", "0.5"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def images(self, markup, milliseconds=0):
        return json.loads(self.run("layout", markup, "--time", str(milliseconds / 1000)))["images"]

    def draw(self, sizes):
        """Each sprite at its own size, cut out of one rendered line."""
        markup = "".join(f"<sprite={index} width={w} height={h} align=baseline>" for index, (w, h) in enumerate(sizes))
        with tempfile.TemporaryDirectory() as folder:
            self.run("render", markup, "-o", f"{folder}/line.png", "--background", "#00000000", "--padding", "0")
            line = Image.open(f"{folder}/line.png").convert("RGBA")
        return [line.crop((x, y, x + w, y + h)) for x, y, w, h in (image["rect"] for image in self.images(markup))]


def difference(ours, theirs):
    """The most by which a premultiplied channel differs."""
    return max(high for _, high in ImageChops.difference(ours.convert("RGBa"), theirs.convert("RGBa")).getextrema())


def faults_of(path, reference, program):
    quadtext = Quadtext(program, str(path))
    if reference.missing_image:
        try:
            quadtext.run("layout", "")
            yield "loads without its image"
        except subprocess.CalledProcessError as error:
            if not all(word in error.stderr for word in (path.name, reference.missing_image, "missing")):
                yield f"is refused with {error.stderr!r}"
        quadtext.sprites += f",image={path.with_suffix('.png')}"
    drawn = quadtext.draw([picture.size for picture in reference.pictures])
    for index, (ours, theirs) in enumerate(zip(drawn, reference.pictures, strict=True)):
        if worst := difference(ours, theirs):
            yield f"frame {index} differs by up to {worst}"
    if quadtext.images(f"<sprite={len(drawn)}>")[0]["sprite"] is not None:
        yield "has too many frames"
    for clip, frames in reference.clips.items():
        start = 0
        for name, milliseconds in frames:
            for time in (start + 1, start + milliseconds - 1):
                if (shown := quadtext.images(f'<sprite name="{clip}">', time)[0]["sprite"]) != name:
                    yield f"{clip} shows {shown} at {time} ms, not {name}"
            start += milliseconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quadtext", default="target/debug/quadtext")
    arguments = parser.parse_args()
    readers = {".json": read_json, ".atlas": read_atlas, ".xml": read_xml, ".gif": read_animation, ".webp": read_animation}
    sheets = frames = failed = 0
    for path in sorted(arguments.folder.rglob("*.*")):
        is_apng = path.suffix == ".png" and Image.open(path).is_animated
        if read := read_animation if is_apng else readers.get(path.suffix):
            reference = read(path)
            try:
                faults = list(faults_of(path, reference, arguments.quadtext))
            except subprocess.CalledProcessError as error:
                faults = [error.stderr.strip()]
            for fault in faults:
                print(f"{path}: {fault}")
            sheets, frames, failed = sheets + 1, frames + len(reference.pictures), failed + bool(faults)
    print(f"{sheets} sheets, {frames} frames; {failed} sheets differ")
    return 1 if failed or not sheets else 0


if __name__ == "__main__":
    sys.exit(main())
