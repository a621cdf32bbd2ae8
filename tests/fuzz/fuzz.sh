#!/usr/bin/env bash
# fuzz.sh BUILD_DIR SECONDS [TARGET...]
# Runs each target in turn until it has had that much CPU time or finds something. BUILD_DIR/fuzz/TARGET keeps
# its corpus, its log and what it found. Inputs found earlier are tried again first.
set -euo pipefail

ROOT=$(cd "$(dirname "$0")/../.." && pwd) BUILD=$(cd "$1" && pwd) seconds=$2
PATH=$BUILD:$PATH
shift 2
(($#)) || set -- scene camera bench suite level tiled obj mtl mif gltf stl ply verilog vhdl simulator vcd png ppm bmp raw \
    hex report
# shellcheck source=tests/fuzz/seeds.sh
source "$ROOT/tests/fuzz/seeds.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
make_named_files

# libFuzzer counts wall time, so the kernel counts CPU time and SIGXCPU is passed on as a request to stop.
fuzz() {
    ulimit -S -t "$seconds"
    # A short quarantine saves page faults.
    export ASAN_OPTIONS=quarantine_size_mb=16:malloc_context_size=4 UBSAN_OPTIONS=print_stacktrace=1
    FUZZ_TARGET=$1 "$BUILD/fuzz/fuzzer" -dict="$kept/dictionary" -artifact_prefix="$kept/found/" -max_len=16384 \
        -timeout=60 -rss_limit_mb=2048 -print_final_stats=1 "$kept"/{corpus,seeds,found}
}

failed=0 TIMEFORMAT='%U %S'
for target in "$@"; do
    kept=$BUILD/fuzz/$target SEEDS=$BUILD/fuzz/$target/seeds verdict='nothing found'
    mkdir -p "$kept"/{corpus,seeds,found}
    "seed_$target"
    dictionary "$target" >"$kept/dictionary"
    { time (fuzz "$target" >"$kept/log" 2>&1); } 2>cpu || verdict="FOUND something; see $kept/log" failed=1
    printf '%-10s %4.0f s of CPU, %8d inputs: %s\n' "$target" "$(awk 'END { print $1 + $2 }' cpu)" \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "$kept/log")" "$verdict"
done
exit $failed
