#!/usr/bin/env bash
# Runs each adapter's chat example in a real window, and uses it with a mouse and a keyboard.
# Screenshots go to the folder that is given. It needs the Debian packages mesa-vulkan-drivers, xvfb,
# xauth, xdotool, x11-apps, imagemagick, libxcursor1, libxi6 and libxkbcommon-x11-0.
#
#     xvfb-run scripts/drive_examples.sh FOLDER
set -euo pipefail
out="$(realpath -m "${1:?give a folder for the screenshots}")"
mkdir -p "$out"
cd "$(dirname "$0")/../engines"
export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$out}"
cargo build --workspace --examples

shoot() { xwd -silent -id "$window" | convert xwd:- -strip "$out/$host-$1.png"; }
# Only the messages count, since a text field's caret blinks.
messages() { convert "$out/$host-$1.png" -crop 480x320+0+0 rgb:- | cksum; }
point() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.5; }
has_clicked() { grep -qx 'clicked item:42' "$out/$host.log"; }
has_moved_on() { shoot later && [ "$(messages first)" != "$(messages later)" ]; }
wait_for() {
    for _ in $(seq 30); do "$1" && return; sleep 0.3; done
    echo "$host: $1 never held" >&2
    exit 1
}

for host in wgpu egui bevy; do
    "${CARGO_TARGET_DIR:-target}/debug/examples/${host}_chat" >"$out/$host.log" 2>&1 &
    example=$!
    trap 'kill $example' EXIT
    window="$(timeout 60 xdotool search --sync --onlyvisible --name '^quadtext$')"
    xdotool windowfocus "$window" sleep 5

    shoot first
    wait_for has_moved_on
    # This is on the second line of the last message's link.
    point 60 314 && xdotool click 1
    wait_for has_clicked
    point 200 348 && xdotool click 1 sleep 0.5 type --delay 100 'mine! :wave: <b>not bold</b>'
    xdotool sleep 1 key Return sleep 1
    shoot typed
    point 200 100 && xdotool click --repeat 5 4 sleep 2
    shoot scrolled

    kill $example
    trap - EXIT
    wait $example || true
    echo "$host: an emote moved on, and the link was clicked"
done
