# shellcheck shell=bash
# Runs what the pages show, among the files that they take for granted.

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
    cp scenes/starter/sunset.v src/
    cp scenes/starter/crystal.obj model.obj
    cp "$ROOT/tests/sim/benches/plain.v" .
    jq '.frames = 4' "$ROOT/tests/sim/benches/plain.json" | tee bench.json >demo.json
    echo '{"size": [32, 24], "level": {"generate": {}}, "camera": {"tour": {}, "frames": 31}}' | tee scene.json >maze.json
    echo '{"golden": "approved", "cases": [{"name": "maze", "scene": "maze.json", "frames": "0-3"}]}' >suite.json
    cp maze.json demo.json plain.v tests/
    rendercli test suite.json --update
    rendercli sim bench.json -o golden/
    touch tests/demo.v
}

# What a page's reader has done before its commands. Prints how many of them are to find a mismatch.
prepare() {
    local shard mismatches=0
    case $1 in
    README.md)
        blocks json "$ROOT/$1" shown
        cp shown/*.json tests/suite.json
        [[ $2 == . ]] || rendercli scenes/maze.json --frames 0 -o golden/maze/
        ;;
    comparing.md) rendercli sim bench.json -o out/ ;;
    reports.md) for shard in 1 3 4; do rendercli test suite.json --shard $shard/4 --json shards/$shard.json; done ;;
    debugging.md) cp golden/frame_000{0,1}.png && mismatches=1 ;;
    your-design.md) mismatches=1 ;;
    esac >&2
    echo $mismatches
}

# Stand-ins for the commands that would install, build or open a window.
# shellcheck disable=SC2317 # the blocks call these
run_block() (
    make() { env -u MAKEFLAGS make -C "$ROOT" --dry-run BUILD="$PWD/unbuilt" "$@" >/dev/null; }
    sudo() { [[ $1 == make ]] && make "${@:2}"; }
    gtkwave() { ls "$@"; }
    rendercli() { command rendercli "$@" || { (($? == 1)) && echo "$*" >>mismatches; }; }
    # shellcheck disable=SC1090 # a block of a page
    source "$1"
    for job in $(jobs -p); do wait "$job"; done
)

# run_pages FILTER PAGE...: each page's commands in order, in a folder of its own.
run_pages() {
    local page name block expected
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
            expected=$(prepare "$name" "$1")
            touch mismatches
            for block in "../$name.blocks"/*; do run_block "$block"; done
            equal "$expected" "$(wc -l <mismatches)"
        )
        rm -r "$name"
    done
}
