# shellcheck shell=bash
# Checks a page's links and source names, and runs what it shows among the files that it takes for granted.

# prose PAGE: all but its code blocks.
prose() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

# anchors PAGE: those that GitHub makes of its headings. A repeated one gets a number.
anchors() {
    prose "$1" | sed -nE '/^#+ /{s///; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/; p}' |
        awk '{ print $0 (seen[$0]++ ? "-" seen[$0] - 1 : "") }'
}

# links PAGE: the targets of its links and pictures, but for those on the web.
links() {
    prose "$1" | { grep -oP '(\]\(|^\[[^]]+\]: *|\b(src|href)=")\K[^)"]+' || true; } | sed '/^https\?:/d'
}

check_links() {
    local target file
    while read -r target; do
        file=${1%/*}/${target%#*}
        [[ $target != \#* ]] || file=$1
        [[ -e $file ]] || fail "$1 links to $target, which is missing"
        [[ $target != *#* ]] || grep -qxF -- "${target#*#}" <(anchors "$file") || fail "$1 links to $target, which is no heading"
    done < <(links "$1")
}

# check_source_names PAGE: what it quotes as a path of the sources, or as a name in them, exists.
# shellcheck disable=SC2016 # the backticks are Markdown's
check_source_names() {
    local name
    [[ -e source_words ]] || grep -rhoIE '\w+' "$ROOT"/{cli,core,hdl} | LC_ALL=C sort -u >source_words
    while read -r name; do
        [[ -e $ROOT/$name ]] || fail "$1 names $name, which is missing"
    done < <(prose "$1" | grep -oP '`\K(\.ci|cli|core|docs|golden|hdl|scenes|tests)/[\w./-]*(?=`)' || true)
    while read -r name; do
        grep -qxF "$name" source_words || fail "$1 names $name, which is not in the sources"
    done < <(prose "$1" | grep -oP '`\K((rc|RC)_\w+(?=`)|\w+(?=\(\)`))' || true)
}

# blocks LANGUAGE PAGE FOLDER: a file for each block of that language. A line after "$ " is a block of sh.
blocks() {
    mkdir -p "$3"
    awk -v fence='```'"$1" -v folder="$3" '
        function start() { file = sprintf("%s/%04d.%s", folder, NR, substr(fence, 4)) }
        /^```/ { inside = $0 == fence; start(); next }
        inside { print >file }
        fence == "```sh" && sub(/^\$ /, "") { start(); print >file }' "$2"
}

# write_files FILTER: the examples, passed through that jq filter, and a scene, a bench and suites with their goldens.
write_files() {
    local scene
    cp -r "$ROOT"/{scenes,golden} .
    for scene in "$ROOT"/scenes/*.json; do jq "$1" "$scene" >"scenes/${scene##*/}"; done
    mkdir build src tests
    ln -s "$BUILD/rendercli" build/
    cp scenes/starter/sunset.v "$ROOT"/tests/sim/vhdl/pattern{,_tb}.vhd src/
    cp scenes/starter/crystal.obj model.obj
    cp "$ROOT/tests/sim/benches/plain.v" .
    jq '.frames = 4' "$ROOT/tests/sim/benches/plain.json" | tee bench.json >demo.json
    echo '{"size": [32, 24], "level": {"generate": {}}, "camera": {"tour": {}, "frames": 31}}' | tee scene.json >maze.json
    echo '{"golden": "approved", "cases": [{"name": "maze", "scene": "maze.json", "frames": "0-3"}]}' >suite.json
    cp maze.json demo.json plain.v tests/
    ln -s ../scenes tests/
    rendercli test suite.json --update
    rendercli sim bench.json -o golden/
    cp "$ROOT"/tests/compat/v1.2/tiled/{room.tmj,atlas.*,figure*} tests/
    touch tests/demo.v
}

# save_named_blocks PAGE: writes each block of JSON that follows "`NAME.json`:" under that name.
save_named_blocks() {
    awk '/^```/ { file = $0 == "```json" ? name : ""; next }
        file { print >file; next }
        NF { name = match($0, /`[a-z]+\.json`:$/) ? substr($0, RSTART + 1, RLENGTH - 3) : "" }' "$1"
}

# What a page's reader has done before its commands. Prints how many of them are to find a mismatch.
prepare() {
    local mismatches
    mismatches=$(grep -c '# exits with 1$' "$1" || true)
    save_named_blocks "$1"
    case ${1##*/} in
    comparing.md) rendercli sim bench.json -o out/ ;;
    testbench.md) sed s/dumped.vcd/tb.vcd/ "$ROOT/tests/sim/benches/dumped.v" >tb.v && iverilog -o tb.vvp tb.v && vvp tb.vvp ;;
    debugging.md) cp golden/frame_000{0,1}.png && mismatches=1 ;;
    esac >&2
    echo "$mismatches"
}

# run_blocks FILE...: in one shell, with stand-ins for the commands that would install, build or open a window.
# shellcheck disable=SC2317 # the blocks call these
run_blocks() (
    mismatches=$PWD/mismatches
    make() { env -u MAKEFLAGS make -C "$ROOT" --dry-run BUILD="$PWD/unbuilt" "$@" >/dev/null; }
    sudo() { [[ $1 == make ]] && make "${@:2}"; }
    gtkwave() { ls "$@"; }
    rendercli() { command rendercli "$@" || { (($? == 1)) && echo "$*" >>"$mismatches"; }; }
    for block in "${@/#/$PWD/}"; do
        # shellcheck disable=SC1090 # a block of a page
        source "$block"
        for job in $(jobs -p); do wait "$job"; done
    done
)

# run_pages FILTER PAGE...: each page's commands in order, in a folder of its own.
run_pages() {
    local page name expected
    mkdir files
    (cd files && write_files "$1")
    for page in "${@:2}"; do
        name=${page##*/}
        blocks sh "$page" "$name.blocks"
        [[ $(ls "$name.blocks") ]] || continue
        echo "== $name"
        cp -a files "$name"
        (
            cd "$name" || exit
            expected=$(prepare "$page")
            touch mismatches
            run_blocks "../$name.blocks"/*
            equal "$expected" "$(wc -l <mismatches)"
        )
        rm -r "$name"
    done
}
