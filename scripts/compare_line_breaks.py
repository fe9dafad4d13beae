#!/usr/bin/env python3
"""Wraps real chat here and in Chromium, with the same fonts, and counts the differences by cause.

Usage: compare_line_breaks.py CHAT_FOLDER [LANGUAGE...]
Needs Debian's chromium, fonts-noto-core, fonts-noto-cjk and fonts-noto-color-emoji. With SHOW=n it prints n examples of
each cause. Only the first differing line of a message counts, since the later ones follow from it.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WIDTHS = [120, 240, 400]
NOTO = "/usr/share/fonts/truetype/noto/NotoSans{}-Regular.ttf"
CJK = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
EMOJI = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"
FONTS = {"en": "", "de": "", "ru": "", "ar": "Arabic", "he": "Hebrew", "hi": "Devanagari", "th": "Thai"}
LANGUAGES = [*FONTS, "zh", "ja", "ko"]

# Chromium's defaults, but for what makes it wrap as a label does. Korean pages ask for `keep-all`.
# It would also halve the width of adjacent full-width marks, which moves text and not breaks.
PAGE = """<!doctype html><meta charset=utf-8><style>{faces}
div {{ font: 16px/40px {families}; white-space: pre-wrap; overflow-wrap: anywhere; word-break: {word_break};
  text-spacing-trim: space-all; text-rendering: geometricPrecision; }}</style>
<div lang={language} dir=auto></div><script>
const [messages, widths] = {data}, box = document.querySelector("div"), range = new Range();
function lineStarts(message) {{
  box.textContent = message;
  const lineAt = (offset) => {{
    range.setStart(box.firstChild, offset);
    range.setEnd(box.firstChild, offset + 1);
    const rects = range.getClientRects();
    return rects.length ? Math.floor((rects[rects.length - 1].top + 10 - box.offsetTop) / 40) : 0;
  }};
  const starts = [];
  for (let line = 1, low = 0; line < box.offsetHeight / 40; line++) {{
    for (let high = message.length - 1; low < high; ) {{
      const middle = (low + high) >> 1;
      if (lineAt(middle) >= line) high = middle; else low = middle + 1;
    }}
    starts.push([...message.slice(0, low)].length);
  }}
  return starts;
}}
onload = () => {{
  const all = widths.map((width) => {{ box.style.width = width + "px"; return messages.map(lineStarts); }});
  document.documentElement.textContent = "RESULT" + JSON.stringify(all);
}};
</script><span style="font-family: f0">a</span><span style="font-family: f1">a</span><span style="font-family: f2">😀</span>"""


def fonts_for(language):
    return [NOTO.format(FONTS[language]) if language in FONTS else CJK, NOTO.format(""), EMOJI]


def in_chromium(messages, language):
    """The line starts of each message, for each width."""
    fonts = fonts_for(language)
    page = PAGE.format(
        faces="".join(f"@font-face {{ font-family: f{n}; src: url(file://{path}); }}" for n, path in enumerate(fonts)),
        families=", ".join(f"f{n}" for n in range(len(fonts))),
        word_break="keep-all" if language == "ko" else "normal",
        language=language,
        data=json.dumps([messages, WIDTHS]).replace("<", "\\u003c"),
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "page.html").write_text(page)
        flags = "headless no-sandbox disable-gpu disable-background-networking disable-component-update"
        flags += " no-first-run allow-file-access-from-files font-render-hinting=none dump-dom"
        command = ["chromium", *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder}/profile"]
        dom = subprocess.run([*command, f"file://{folder}/page.html"], capture_output=True, text=True).stdout
    return json.loads(re.search(r"RESULT(\[.*\])", dom)[1])


def here(path, language, width):
    command = ["cargo", "run", "--quiet", "--example", "line_starts", "--", path, language, str(width)]
    output = subprocess.check_output([*command, *fonts_for(language)], cwd=ROOT, text=True)
    return [json.loads(line) for line in output.splitlines()]


def is_word(character):
    return unicodedata.category(character)[0] in "LMN"


def in_script(name, *characters):
    return all(unicodedata.name(character, "").startswith(name) for character in characters)


def cause(message, start, ours, theirs):
    """Why the first lines to differ, which begin at `start`, end at `ours` and at `theirs`."""
    our_pair, their_pair = message[ours - 1 : ours + 1], message[theirs - 1 : theirs + 1]
    # The later end is a place where the other side does not break, or could not fit.
    later = our_pair if ours > theirs else their_pair
    before, after = later[0], later[1:]
    is_inside_word = lambda pair: len(pair) == 2 and all(is_word(c) and c < "\u0e00" or in_script("HANGUL", c) for c in pair)
    if theirs > ours and after and (after == "ー" or after > "\u3000" and "SMALL" in unicodedata.name(after, "")):
        return "Chromium starts a line with small kana or ー"
    if theirs > ours and after and (after in ".,:;!?)]}’”~…/؟،؛ๆ" or before.isspace() and message[ours:theirs].strip()[-1:] in "([{«"):
        return "Chromium strands punctuation"
    if in_script("THAI", before, after):
        return "Thai word boundaries"
    if is_inside_word(their_pair) and not is_inside_word(our_pair):
        return "Chromium breaks inside a word, and we at its punctuation"
    if ours > theirs and before in "/|}":
        return "we break after a slash"
    if theirs > ours and (before == "-" or (before + after).isascii() and not any(c.isalnum() or c.isspace() for c in later)):
        return "Chromium breaks inside an option, a range or an emoticon"
    if not after or before.isspace() or is_inside_word(later) or all(c > "\u2000" for c in later):
        return "the line fits in one and not the other"
    return "other"


def compare(path, language):
    messages = path.read_text().split("\n")[:-1]
    causes, breaks = defaultdict(list), 0
    for width, all_theirs in zip(WIDTHS, in_chromium(messages, language)):
        for message, ours, theirs in zip(messages, here(path, language, width), all_theirs, strict=True):
            breaks += len(ours)
            end = [len(message)]
            for start, a, b in zip([0, *ours], ours + end, theirs + end):
                if a != b:
                    shown = lambda at: f"{message[start:at]}|{message[at : max(a, b) + 8]}"
                    causes[cause(message, start, a, b)].append(f"{width}: {shown(a)}    Chromium: {shown(b)}")
                    break
    total = sum(map(len, causes.values()))
    print(f"{language}: {total} of {len(messages) * len(WIDTHS)} layouts differ ({breaks} breaks)", flush=True)
    for name, examples in sorted(causes.items(), key=lambda item: -len(item[1])):
        print(f"  {len(examples):5} {name}")
        for example in examples[: int(os.environ.get("SHOW", 0))]:
            print(f"          {example}")


for language in sys.argv[2:] or LANGUAGES:
    compare(Path(sys.argv[1]).resolve() / f"{language}.txt", language)
