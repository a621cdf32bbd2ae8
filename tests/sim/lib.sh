# shellcheck shell=bash
# Benches for card.sv, and the pictures that it should give.

SYNCS='"hsync": "hs", "vsync": "vs", "size": [8, 6], "back_porch": [4, 3]'
# shellcheck disable=SC2034 # for the tests
ENABLE='"enable": "~blank", "size": [8, 6]'

# bench [VIDEO_KEYS [OTHER_KEYS]]: writes bench.json, of two frames.
bench() {
    [[ -e card.sv ]] || cp "$ROOT/tests/sim/card.sv" .
    cat >bench.json <<END
{"top": "card", "sources": ["card.sv"], "reset": {"port": "rst"}, "frames": 2, ${2:+$2,}
 "video": {"red": "rgb[24:17]", "green": "rgb[16:9]", "blue": "rgb[8:1]", ${1:-$SYNCS}}}
END
}

# cards BLUE...: a PPM stream with a card for each blue.
cards() {
    local blue x y pixel
    for blue; do
        printf 'P6\n8 6\n255\n'
        for y in {0..5}; do
            for x in {0..7}; do
                printf -v pixel '\\x%02x' "$x" "$y" "$blue"
                printf %b "$pixel"
            done
        done
    done
}

# shows "BLUE..." [FLAG...]: bench.json gives exactly those cards.
shows() {
    local blues
    read -ra blues <<<"$1"
    expect 0 rendercli sim bench.json -o - "${@:2}"
    cards "${blues[@]}" | cmp - stdout || fail "not the cards $1: $(cat bench.json)"
}

# Scratch folders go to ./scratch, where left_nothing looks for them and for programs that run from them.
watch_scratch() {
    mkdir scratch
    export TMPDIR=$PWD/scratch
}

left_nothing() {
    equal "" "$(ls -A scratch)"
    equal "" "$(grep -lsaF "$TMPDIR/rendercli-" /proc/[0-9]*/environ || true)"
}

# tiny SOURCES [VIDEO_KEYS]: a bench for one pixel of the module `top`.
tiny() {
    echo "{\"top\": \"top\", \"sources\": [$1], \"video\": {\"enable\": \"de\", \"size\": [1, 1],
           ${2:-\"red\": \"r\", \"green\": \"g\", \"blue\": \"b\"}}}" >bench.json
}

# pixel "RED GREEN BLUE" [FLAG...]
pixel() {
    expect 0 rendercli sim bench.json -o - "${@:2}"
    equal "$1" "$(tail -c 3 stdout | od -An -tu1 | xargs)"
}

# top_with BODY
top_with() {
    printf 'module top (input clk, output reg de = 0, output [7:0] r, g, b);\nalways @(posedge clk) de <= !de;\n%b\nendmodule\n' "$1"
}

# A build cache in ./cache, with no design but with what all designs share, as that takes long to build.
own_cache() {
    mkdir -p cache/rendercli warming
    (cd warming && bench "$SYNCS" && expect 0 rendercli sim bench.json --simulator verilator)
    ln -s "$XDG_CACHE_HOME"/rendercli/*{-sim,.gch} cache/rendercli/
    rm -r warming
    export XDG_CACHE_HOME=$PWD/cache
}

cached_designs() {
    find "$XDG_CACHE_HOME" -name '*-sim.so' | wc -l
}
