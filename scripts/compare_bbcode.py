#!/usr/bin/env python3
"""Compares the plain text of BBCode here with `RichTextLabel.get_parsed_text` in a real Godot 4.

Usage: compare_bbcode.py GODOT [FILE...]
Each file has one string on a line, with line breaks as \\n. Generated strings are compared too.
It fails on any difference that docs/moving.md does not name.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GENERATED = 20_000
SCRIPT = """extends SceneTree
func _init() -> void:
	var texts: Array[String] = []
	var label := RichTextLabel.new()
	for source: String in JSON.parse_string(FileAccess.get_file_as_string("res://in.json")):
		label.parse_bbcode(source)
		texts.append(label.get_parsed_text())
	FileAccess.open("res://out.json", FileAccess.WRITE).store_string(JSON.stringify(texts))
	label.free()
	quit()
"""
COLORS = ["red", "#f80", "navy_blue", "ff000080", "", "bluish", '"dark red"', "Web Gray", "#12"]
NUMBERS = ["5", "2.5", "50,", "x", "", "12px", '"8"']
VALUES = {
    **dict.fromkeys(["color", "bgcolor", "fgcolor", "outline_color"], COLORS),
    "font_size": ["12", "24px", "20;", "2.5"],
    "outline_size": NUMBERS,
    "url": ["a", "a b", '{"id": "[x]"}', "https://example.com/?a=b", ""],
    "hint": ["Heals", "Heals 20 HP", '"a ] b"'],
    "font": ["res://a.ttf", "res://My Fonts/a b.ttf"],
    "lang": ["ja", "tr"],
    "otf": ["liga=0,zero"],
}
OPTIONS = {
    "wave": ["amp", "freq", "connected"],
    "shake": ["rate", "level"],
    "tornado": ["radius", "freq"],
    "rainbow": ["freq", "sat", "val", "speed"],
    "pulse": ["freq", "color", "ease"],
    "fade": ["start", "length"],
    "p": ["align", "dir", "lang", "tab_stops", "jst"],
    "u": ["color"],
    "s": ["color"],
    "url": ["href", "underline", "tooltip"],
    "font": ["name", "gl", "emb", "slant"],
}
PLAIN = ["b", "i", "u", "s", "code", "center", "left", "right", "fill", "p", "indent", "url", "wave"]
TEXTS = ["word", " two words ", "\n", "é漢", "[lb]", "[rb]", "[br]", "[char=2665]", "[zwj]", "[shy]", "[lrm]", "[hr]"]
TEXTS += ["[B]", "[LB]", "[Iron Sword]", "[9, 9]", "[]", "a[0]", "[b and c]", "[color]", "<b>", "]", "[key=jump]"]
TEXTS += ["[img]res://a.png[/img]", "[img=50% pad=true]res://a.png[/img]", "[img=wide]res://a.png[/img]"]


def generated(rng, depth=0):
    parts = []
    for _ in range(rng.randint(1, 3)):
        kind = rng.random()
        if kind < 0.4 or depth == 3:
            parts.append(rng.choice(TEXTS))
            continue
        if kind < 0.6:
            name = opener = rng.choice(PLAIN)
        elif kind < 0.8:
            name = rng.choice(list(VALUES))
            opener = f"{name}={rng.choice(VALUES[name])}"
        else:
            name = rng.choice(list(OPTIONS))
            keys = rng.sample(OPTIONS[name] + ["unknown"], rng.randint(1, 2))
            words = [key + rng.choice(["=" + rng.choice(NUMBERS + COLORS)] * 5 + [""]) for key in keys]
            opener = " ".join([name, *words])
        parts.append(f"[{opener}]{generated(rng, depth + 1)}[/{name}]")
    return "".join(parts)


def in_godot(godot, sources):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "project.godot").touch()
        Path(folder, "parse.gd").write_text(SCRIPT)
        Path(folder, "in.json").write_text(json.dumps(sources))
        subprocess.run([godot, "--headless", "--path", folder, "-s", "parse.gd"], capture_output=True, check=True)
        return json.loads(Path(folder, "out.json").read_text())


def here(sources):
    lines = "".join(source.replace("\\", "\\\\").replace("\n", "\\n") + "\n" for source in sources)
    command = "cargo run --quiet -- layout --file - --each-line --escapes --dialect bbcode".split()
    output = subprocess.run(command, cwd=ROOT, input=lines, text=True, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line)["text"] for line in output.split("\n")[:-1]]


def difference(source, ours, theirs):
    # The project has none of the images, so Godot's text has nothing for them.
    ours, theirs = ours.replace("\ufffc", ""), theirs.replace("\r", "\n")
    if ours == theirs:
        return "equal, but for images and the character of [br]"
    if re.search(r"\[(center|left|right|fill|p|indent|hr)\b", source):
        # Godot has a tab for an indent and a space for a rule, and starts paragraphs with no character.
        blank = r"\s" if "[hr" in source else r"[\n\t]"
        ours, theirs = re.sub(blank, "", ours), re.sub(blank, "", theirs)
        if ours == theirs:
            return "equal, but for the characters that start a paragraph"
    without_closers = lambda text: re.sub(r"\[/\w+\]", "", text)
    if without_closers(ours) == without_closers(theirs):
        return "Godot shows a closer that is stray or out of order"
    return None


def compare(name, godot, sources):
    sources = [source for source in sources if not re.search(r"\[/?(ul|ol|table|cell)\b", source)]
    counts = Counter()
    for source, ours, theirs in zip(sources, here(sources), in_godot(godot, sources), strict=True):
        kind = difference(source, ours, theirs)
        counts[kind or "unexplained"] += 1
        if not kind and counts["unexplained"] <= 10:
            print(f"  {source!r}\n    here:  {ours!r}\n    Godot: {theirs!r}")
    print(f"{name}: {len(sources)} strings, {dict(counts)}")
    return "unexplained" not in counts


rng = random.Random(1)
sets = {"generated": [generated(rng) for _ in range(GENERATED)]}
for path in map(Path, sys.argv[2:]):
    sets[path.name] = [line.replace("\\n", "\n") for line in path.read_text().splitlines()]
sys.exit(not all([compare(name, sys.argv[1], sources) for name, sources in sets.items()]))
