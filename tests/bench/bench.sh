#!/usr/bin/env bash
# Times rendercli beside its peers, in interleaved rounds, and prints the medians. docs/speed.md has the method.
# Usage: [ROUNDS=N] [CPU=LEVEL] [BASELINE=PROGRAM] bench.sh BUILD_DIR [ROW...]
# BASELINE names another rendercli, such as the last release, which is timed in turn with ours and compared with it.
#
# To add a row, write a function row_NAME in rows.sh that takes one sample of each side and calls `record`,
# and list NAME in ALL_ROWS.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

readonly ALL_ROWS=(raycast portal sprites trace raster files diff load models thumbnail shadows room lights mirror
    leaves hall cores capture stream filter edit dump noise large_triangles small large_level threads startup tenfold
    memory long_dump)
readonly SLOW_ROWS=" cores capture memory long_dump " # sampled once, unless there is a baseline
readonly ROUNDS=${ROUNDS:-5} CPU=${CPU:-auto}
HERE=$(realpath "$(dirname "$0")")
EXAMPLES=$HERE/../../scenes

# shellcheck source=tests/bench/measure.sh
source "$HERE/measure.sh"
# shellcheck source=tests/bench/rows.sh
source "$HERE/rows.sh"
# shellcheck source=tests/bench/table.sh
source "$HERE/table.sh"

die() {
    echo "bench.sh: $1" >&2
    exit 2
}

cpu_name() {
    { lscpu 2>/dev/null | sed -n 's/^Model name: *//p' | grep -m 1 .; } ||
        sysctl -n machdep.cpu.brand_string 2>/dev/null || uname -m
}

# Into the current folder.
make_scenes() {
    local bunny=/usr/share/glmark2/models/bunny.obj engine mesh sprites
    [[ -e $bunny ]] || die "$bunny is missing; run: make setup bench"
    cp "$HERE"/scenes/* "$bunny" "$EXAMPLES/models/floor.obj" .
    "$build/bench/generate" noise
    "$build/bench/generate" torus 8 8 >torus.obj
    "$build/bench/generate" torus 200 100 >fine.obj
    "$build/bench/generate" torus 500 400 >finer.obj
    "$build/bench/generate" leaves 2000 >leaves.obj
    for engine in trace raster; do
        for mesh in torus fine finer; do
            sed "s/bunny.obj/$mesh.obj/" "bunny-$engine.json" >"$mesh-$engine.json"
        done
    done
    for sprites in 50 500 5000; do
        "$build/bench/generate" furniture $sprites | jq -s '.[0] * .[1]' level.json - >furnished-$sprites.json
    done
    jq '.trace.shadows = true' bunny-trace.json >bunny-shadows.json
    jq '.camera.keyframes[1].frame = 639' level.json >long.json
}

# An older program may lack what a row needs.
sample_baseline() {
    local status
    set +e
    (
        set -e
        program=$baseline samples=baseline-samples "row_$1"
    )
    status=$?
    set -e
    ((status == 0)) || echo "bench.sh: the baseline cannot run the row $1, which is not compared" >&2
}

(($# > 0)) || die "usage: [ROUNDS=N] [CPU=LEVEL] [BASELINE=PROGRAM] bench.sh BUILD_DIR [ROW...]; rows: ${ALL_ROWS[*]}"
[[ $ROUNDS =~ ^[1-9][0-9]*$ ]] || die "ROUNDS must be a whole number above 0"
[[ -z ${BASELINE:-} || -x $BASELINE ]] || die "BASELINE: $BASELINE is not a program"
build=$(realpath "$1") baseline=${BASELINE:+$(realpath "$BASELINE")}
shift
(($# > 0)) || set -- "${ALL_ROWS[@]}"
for row; do
    declare -F "row_$row" >/dev/null || die "no row named $row; rows: ${ALL_ROWS[*]}"
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
make_scenes

echo "CPU: $(cpu_name), level $CPU. Median of $ROUNDS rounds."
for ((round = 0; round < ROUNDS; round++)); do
    for row; do
        [[ $round == 0 || $baseline || $SLOW_ROWS != *" $row "* ]] || continue
        program=$build/rendercli samples=samples "row_$row"
        [[ -z $baseline ]] || sample_baseline "$row"
    done
done
print_table
[[ -z $baseline ]] || print_changes
