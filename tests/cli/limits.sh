# shellcheck shell=bash source=tests/cli/scenes.sh
# What the tests of limits share.
source "$ROOT/tests/cli/scenes.sh"

# capped KB COMMAND...: within that much address space. The sanitizers need more to start.
capped() (
    grep -qa '__[at]san_init' "$(command -v rendercli)" || ulimit -v "$1"
    "${@:2}"
)

# past 'TEXT|TEXT...' ARGUMENT...
past() { capped 1000000 refused "$@"; }

scene_past() {
    echo "{$2}" >scene.json
    past "$1" scene.json -o out
}

scene_fits() {
    echo "{$1}" >scene.json
    expect 0 rendercli scene.json -o fits.png "${@:2}"
}

# lines COUNT TEXT, and items COUNT TEXT with commas between. A & in the TEXT of `numbered` is its number.
lines() { head -n "$1" < <(yes -- "$2"); }
items() { lines "$1" "$2" | paste -sd ,; }
numbered() { seq "$1" | sed "s|.*|$2|"; }

# big_endian NUMBER...: as escapes for printf %b.
big_endian() { printf %08x "$@" | sed 's/../\\x&/g'; }

# claiming_png FILE WIDTH HEIGHT: a sound header for RGBA, and hardly any pixels. gzip ends with the same CRC.
claiming_png() {
    local chunk sum
    {
        printf '\x89PNG\r\n\x1a\n'
        for chunk in "IHDR$(big_endian "$2" "$3")\x08\x06\0\0\0" 'IDAT\x78\x9c\x03\0\0\0\0\x01' IEND; do
            sum=$(printf %b "$chunk" | gzip | tail -c 8 | od -An -N4 -tu4)
            printf %b "$(big_endian $(($(printf %b "$chunk" | wc -c) - 4)))$chunk$(big_endian $((sum)))"
        done
    } >"$1"
}
