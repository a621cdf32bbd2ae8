#!/usr/bin/env bash
# Times rendercli beside its peers: one thread, 1080p, CPU time, medians of interleaved rounds.
# Usage: [ROUNDS=N] bench.sh BUILD_DIR [ROW...]
#
# To add a row, write a function row_NAME that takes one sample of each side and calls `record`,
# and list NAME in ALL_ROWS.
set -euo pipefail
export LC_ALL=C

readonly ALL_ROWS=(raycast_draw raycast_process png_encode png_size portal_draw portal_large portal_build trace_draw raster_draw capture)
readonly ROUNDS=${ROUNDS:-5}
SCENES=$(dirname "$0")/scenes
readonly LEVEL=$SCENES/level.json
readonly BUNNY=/usr/share/glmark2/models/bunny.obj
# Every fourth frame of the level: the 16 headings that peer_dda draws.
readonly PEER_FRAMES=0-60x4

row_raycast_draw() {
    render "$LEVEL"
    record "raycast, drawing" ms "$(per_frame render_ms)" "peer_dda" "$(peer_dda_ms)"
}

row_raycast_process() {
    local theirs
    render "$LEVEL"
    theirs=$({ peer_dda_ms && peer_png libpng-default cpu_med; } | sum)
    record "raycast, whole process" ms "$(process_ms)" "peer_dda + libpng default" "$theirs"
}

row_png_encode() {
    render "$LEVEL"
    record "PNG encoding" ms "$(per_frame encode_ms)" "UP filter + ISA-L 1" "$(peer_png isal-1-up cpu_med)"
}

row_png_size() {
    render "$LEVEL" --frames "$PEER_FRAMES"
    record "PNG size" kB "$(frame_kb)" "libpng default" "$(peer_png libpng-default kB)"
}

row_portal_draw() {
    render "$LEVEL" -e portal
    record "portal, drawing" ms "$(per_frame render_ms)" "peer_llvmpipe grid" "$(peer_llvmpipe_ms grid 3)"
}

row_portal_large() {
    local small
    render_generated 32 24
    small=$(per_frame render_ms)
    render_generated 1024 1024
    record "portal, 1024x1024 level" ms "$(per_frame render_ms)" "the same on 32x24" "$small"
}

row_portal_build() {
    render_generated 1024 1024 --frames 0
    record "building that level" ms "$(statistic load_ms)" "a second" 1000
}

row_trace_draw() {
    render_bunny bunny-trace.json
    record "trace, drawing" ms "$(per_frame render_ms)" "peer_embree, packets of 16" \
        "$("$build/bench/peer_embree" "$BUNNY" 1920 1080 16 1 9 | field cpu_med)"
}

row_raster_draw() {
    render_bunny bunny-raster.json
    record "raster, drawing" ms "$(per_frame render_ms)" "peer_llvmpipe" "$(peer_llvmpipe_ms "$BUNNY" 9)"
}

# Both sides compile the design and run it for the same clocks. Ours also decodes and writes the frames.
row_capture() {
    local TIMEFORMAT=$'%3U\n%3S' design=$SCENES/../../sim/benches/tt_um_vga
    { time "$build/rendercli" sim "$design.json" -o "$scratch/captured" 2>"$scratch/log"; } 2>"$scratch/seconds" ||
        die "rendercli failed: $(cat "$scratch/log")"
    { time { iverilog -g2012 -o "$scratch/bare.vvp" "$SCENES/bare.v" "$design.v" && vvp -n "$scratch/bare.vvp"; } \
        >"$scratch/log" 2>&1; } 2>"$scratch/bare_seconds" || die "Icarus failed: $(cat "$scratch/log")"
    record "sim, two VGA frames" "s " "$(sum <"$scratch/seconds")" "Icarus with only a clock" \
        "$(sum <"$scratch/bare_seconds")"
}

# Our side. `render SCENE [FLAG...]` runs; the others give a figure a frame for the latest run.

render() {
    local TIMEFORMAT=$'%3U\n%3S'
    rm -rf "$scratch/frames"
    { time "$build/rendercli" "$@" -j 1 -o "$scratch/frames" --stats "$scratch/stats.json" 2>"$scratch/log"; } \
        2>"$scratch/seconds" || die "rendercli failed: $(cat "$scratch/log")"
}

render_bunny() {
    [[ -e $BUNNY ]] || die "$BUNNY is missing; run: make setup bench"
    cp "$SCENES/$1" "$BUNNY" "$scratch"
    render "$scratch/$1"
}

# render_generated WIDTH DEPTH [FLAG...]
render_generated() {
    echo '{"engine": "portal", "size": [1920, 1080], "camera": {"tour": {}, "frames": 120},
           "level": {"generate": {"seed": 7, "size": ['"$1, $2"']}}}' >"$scratch/generated.json"
    render "$scratch/generated.json" "${@:3}"
}

statistic() { awk -F '[:,]' -v key="\"$1\"" 'index($1, key) { print $2 + 0 }' "$scratch/stats.json"; }
share_among_frames() { awk -v scale="$1" -v frames="$(statistic frames)" '{ print $1 * scale / frames }'; }
per_frame() { statistic "$1" | share_among_frames 1; }
process_ms() { sum <"$scratch/seconds" | share_among_frames 1000; }
frame_kb() { cat "$scratch"/frames/*.png | wc -c | share_among_frames 0.001; }

# The peers' side, also a frame.

peer_dda_ms() { "$build/bench/peer_dda" 1920 1080 3 | field cpu_med; }

# peer_llvmpipe_ms MESH|grid SAMPLES
peer_llvmpipe_ms() { LP_NUM_THREADS=0 "$build/bench/peer_llvmpipe" "$1" 1920 1080 "$2" | field cpu_med; }

# peer_png METHOD FIELD
peer_png() {
    local frame
    [[ -e $scratch/level.ppm ]] || make_peer_frames
    for frame in "$scratch"/peer_frame_*; do
        "$build/bench/peer_png" "$frame" 1 "$1" || exit
    done | field "$2" | mean
}

make_peer_frames() {
    "$build/rendercli" "$LEVEL" --frames "$PEER_FRAMES" -o - >"$scratch/level.ppm" 2>"$scratch/log" ||
        die "rendercli failed: $(cat "$scratch/log")"
    split -b $(($(wc -c <"$scratch/level.ppm") / 16)) "$scratch/level.ppm" "$scratch/peer_frame_"
}

# Samples and the table.

field() { sed -n "s/.* $1=\([0-9.]*\).*/\1/p"; }
sum() { awk '{ total += $1 } END { print total }'; }
mean() { awk '{ total += $1 } END { if (NR) print total / NR }'; }

# record WORK UNIT OURS PEER THEIRS
record() {
    [[ -n $3 && -n $5 ]] || die "$1: a measurement failed"
    printf '%s\t%s\t%s\t%s\t%s\n' "$@" >>"$scratch/$row.samples"
}

# median ROW COLUMN
median() {
    cut -f "$2" "$scratch/$1.samples" | sort -g | awk '{ sorted[NR] = $1 } END { print sorted[int(NR / 2) + 1] }'
}

print_row() {
    awk -F '\t' -v ours="$(median "$1" 3)" -v theirs="$(median "$1" 5)" 'NR == 1 {
        printf "%-24s %8.2f %s   %-26s %8.2f %s %8.2f\n", $1, ours, $2, $4, theirs, $2, theirs / ours
    }' "$scratch/$1.samples"
}

cpu_name() {
    { lscpu 2>/dev/null | sed -n 's/^Model name: *//p' | grep -m 1 .; } ||
        sysctl -n machdep.cpu.brand_string 2>/dev/null || uname -m
}

die() {
    echo "bench.sh: $1" >&2
    exit 2
}

(($# > 0)) || die "usage: [ROUNDS=N] bench.sh BUILD_DIR [ROW...]; rows: ${ALL_ROWS[*]}"
[[ $ROUNDS =~ ^[1-9][0-9]*$ ]] || die "ROUNDS must be a whole number above 0"
build=$1
shift
(($# > 0)) || set -- "${ALL_ROWS[@]}"
for row; do
    declare -F "row_$row" >/dev/null || die "no row named $row; rows: ${ALL_ROWS[*]}"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

echo "CPU: $(cpu_name)"
echo "One thread, 1920x1080, CPU time a frame, median of $ROUNDS rounds. Ratio is peer / ours: above 1, we lead."
for ((round = 0; round < ROUNDS; round++)); do
    for row; do "row_$row"; done
done
printf '\n%-24s %11s   %-26s %11s %8s\n' work ours peer theirs ratio
for row; do print_row "$row"; done
