# shellcheck shell=bash
# Small scenes for the tests of the command line.

# room FILE FRAMES: a small room, seen by a camera that turns, so that neighbouring frames differ.
room() {
    cat >"$1" <<END
{
  "size": [32, 24],
  "level": {"rows": ["1212", "2..1", "1..2", "2121"], "walls": {"1": "#c04020", "2": "#2040c0"}},
  "camera": {"position": [1.7, 0.5, 1.9], "keyframes": [
    {"frame": 0, "yaw": 0},
    {"frame": $(($2 - 1)), "yaw": $((17 * ($2 - 1)))}]}
}
END
}

# listed FOLDER: its files on one line, hidden ones too.
listed() {
    find "$1" -mindepth 1 -printf '%P\n' | LC_ALL=C sort | paste -sd ' '
}

# refused 'TEXT|TEXT...' ARGUMENT...: rendercli exits 2, says each text and writes no picture.
refused() {
    local texts
    IFS='|' read -ra texts <<<"$1"
    expect 2 rendercli "${@:2}"
    said "${texts[@]}"
    [[ ! -e out && ! -s stdout ]] || fail "wrote something: $*"
}
